"""From a key press on a slider to the new picture on the screen, in a real JupyterLab."""

import statistics
from tempfile import TemporaryDirectory

from tests import lab

CASES = [  # the cell, the slider, and the notches to go down and up again
    ("cl.explore.attacks('queen', 16)", "size", 12),
    ("cl.explore.placements('knight', 16)", "size", 12),
    ("cl.explore.placements('king', 8, 16)", "placement", -12),
    ("cl.explore.maximum('king', 16)", "size", 12),
    ("cl.explore.tour(16)", "size", 11),
    ("cl.watch(cl.placements, 'queen', 5)", "step", -12),
    ("cl.explore.attacks('queen', 128)", "size", 4),
    ("cl.explore.placements('knight', 128, 'max')", "size", 4),
    ("cl.explore.maximum('knight', 128)", "size", 4),
    ("cl.explore.tour(128)", "size", 4),
]
MOVES = 72
ONE_MOVE = """(panel, [name, key]) => new Promise((done) => {
  const began = performance.now();
  const stop = () => done(performance.now() - began);
  const painted = () => requestAnimationFrame(() => setTimeout(stop));
  panel.querySelector("img").addEventListener("load", painted, { once: true });
  const handle = panel.querySelector(`[role=slider][aria-label=${name}]`);
  handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def main():
    print("\n| explorer (ms) | slider | median | 95th percentile |\n|---|---|--:|--:|")
    with TemporaryDirectory() as folder, lab.serve(folder) as server, lab.browser() as chromium:
        for number, (cell, name, notches) in enumerate(CASES):
            lab.write_notebook(f"{folder}/{number}.ipynb", "import chesslab as cl", cell)
            page = lab.run_notebook(chromium, server, f"{number}.ipynb")
            panel, times = page.locator(".chesslab"), []
            lab.slider(panel, name).wait_for()
            for move in range(MOVES):
                page.wait_for_timeout(100)
                is_down = (move // abs(notches) % 2 == 0) == (notches > 0)
                times.append(
                    panel.evaluate(ONE_MOVE, [name, "ArrowLeft" if is_down else "ArrowRight"])
                )
            median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| `{cell}` | {name} | {median:.0f} | {high:.0f} |", flush=True)
            page.close()
