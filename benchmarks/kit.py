"""The kit on its own: how far the counts reach, the sweep of tours, frames and recordings."""

import io
import random
import statistics
import subprocess
import sys
import time
from itertools import pairwise, product

import matplotlib

import chesslab as cl
from chesslab.drawing.canvas import png
from chesslab.drawing.draw import scene_of, with_attacks
from chesslab.drawing.painter import board_sheet

PIECES = ["king", "queen", "rook", "bishop", "knight"]
RECORDING = """
import random, re, time, chesslab as cl
from tests.programs.right import queens_minus_one
cl.watch(cl.placements)
began = time.perf_counter()
stepper = cl.watch({})
recorded, steps = time.perf_counter() - began, []
for _ in range(300):
    began = time.perf_counter()
    stepper.slider.value = random.randrange(stepper.slider.max)
    steps.append(time.perf_counter() - began)
steps.sort()
megabytes = int(re.findall("VmHWM:(.*)kB", open("/proc/self/status").read())[0]) / 1000
print(f"recorded in {{recorded:.2f}} s; a step in {{1000 * steps[150]:.0f}} ms, at worst",
      f"{{1000 * steps[-1]:.0f}} ms; whole process {{megabytes:.0f}} MB")
"""


def timed(function, *args, **options):
    began = time.perf_counter()
    return function(*args, **options), time.perf_counter() - began


def reach():
    print("| every k, for | largest side within 1 s | seconds |\n|---|--:|--:|")
    counts = {
        f"{piece}s": lambda n, p=piece: cl.counts_by_k(p, n, time_limit=1) for piece in PIECES
    }
    counts["n queens only"] = lambda n: cl.count_placements("queen", n, time_limit=1.25)
    for name, count in counts.items():
        try:
            for side in range(1, 129):
                best = side, timed(count, side)[1]
        except cl.GaveUp:
            pass
        print(f"| {name} | {best[0]} | {best[1]:.2f} |", flush=True)


def worst_cases():
    first, later = [], []
    for piece, n in product(PIECES, range(1, 9)):
        for k in range(cl.max_pieces(piece, n) + 1):
            found = cl.placements(piece, n, k)
            first.append(timed(found.sample, 1)[1])
            later.append(timed(found.sample, 2)[1])
    print(
        f"\nA placement up to 8 x 8, at worst: first {max(first):.3f} s, later {max(later):.4f} s"
    )
    finds = [
        timed(cl.find_placement, piece, n, "max")[1] for piece in PIECES for n in range(1, 129)
    ]
    print(f"find_placement of the maximum up to 128 x 128, at worst: {max(finds):.3f} s")
    boards = [cl.Board(size) for size in [(5, 6), (3, 10), (4, 7)]]
    tours = [timed(cl.count_tours, board, start)[1] for board in boards for start in board.squares]
    print(f"count_tours from one start of up to 30 squares, at worst: {max(tours):.2f} s")


def sweep():
    """Every start on boards up to 12 x 20, and a few on every square size and on 150 rectangles."""
    rng, times = random.Random(0), []
    small = [
        (rows, cols) for rows in range(1, 21) for cols in range(1, 21) if min(rows, cols) <= 12
    ]
    large = [(n, n) for n in range(13, 129)] + [
        (rng.randint(5, 128), rng.randint(5, 128)) for _ in range(150)
    ]
    for size in small + large:
        board = cl.Board(size)
        starts = board.squares if size in small else [(0, 0), *rng.sample(board.squares, 9)]
        for start, closed in [*((start, False) for start in starts), (starts[-1], True)]:
            tour, seconds = timed(cl.knights_tour, board, start, closed=closed)
            times.append((seconds, size, start, closed))
            steps = pairwise(tour.path + tour.path[:closed])
            assert all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in steps)
            assert tour.reason or (tour.path[0], sorted(tour.path)) == (start, list(board.squares))
            is_odd = len(board.squares) % 2
            assert min(size) < 5 or tour.found == (not is_odd or not (closed or sum(start) % 2))
    slow = sum(seconds > 0.2 for seconds, *_ in times)
    print(
        f"\n{len(times):,} tours settled, {slow} in over 0.2 s. The slowest: {max(times)}",
        flush=True,
    )


def frames():
    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    def new_figure(scene):
        """The usual way: a new figure of the same size, with one text for each mark."""
        n = scene.board.rows
        figure, ax = plt.subplots(figsize=(4.4, 4.9), dpi=100)
        ax.imshow([[(r + c) % 2 for c in range(n)] for r in range(n)])
        for (row, col), mark in (scene.counters | dict.fromkeys(scene.pieces, "♛")).items():
            if mark:
                ax.text(col, row, mark, ha="center", va="center")
        figure.savefig(io.BytesIO())
        plt.close(figure)

    print("\n| queens with counters (ms) | kit | new pyplot figure | ratio |\n|---|--:|--:|--:|")
    for n in (8, 16):
        scenes = [
            with_attacks(scene_of(cl.find_placement("queen", n, 3 + i % 4)), "counters")
            for i in range(30)
        ]
        kit = statistics.median(timed(lambda s=scene: png(board_sheet(s)))[1] for scene in scenes)
        usual = statistics.median(timed(new_figure, scene)[1] for scene in scenes)
        print(
            f"| {n} x {n} | {1000 * kit:.1f} | {1000 * usual:.0f} | {usual / kit:.1f} |", flush=True
        )


def recordings():
    for call in ("cl.knights_tour, 5", "queens_minus_one, 8"):
        print(f"\nwatch({call}): ", end="", flush=True)
        subprocess.run([sys.executable, "-c", RECORDING.format(call)], check=True)
    command = [sys.executable, "-m", "chesslab", "max", "king", "8"]
    seconds = statistics.median(timed(subprocess.check_output, command)[1] for _ in range(9))
    print(f"chesslab max king 8: {seconds:.2f} s")
