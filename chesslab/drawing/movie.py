"""A step as one still picture, and a run as a GIF or an HTML player."""

import re
import textwrap
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import matplotlib
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backends.backend_agg import FigureCanvasAgg

from chesslab.core.errors import InputError, brief
from chesslab.drawing import ink
from chesslab.drawing.canvas import DPI, Sheet, new_figure, paint
from chesslab.drawing.gallery import placed
from chesslab.drawing.ink import BLACK, GREY, Ink
from chesslab.drawing.painter import board_sheet
from chesslab.drawing.tree import TreeView
from chesslab.tracing.step import Step

MAX_FRAMES = 1_000
PIXELS = (880, 540)
# matplotlib's player loads its icons from the web. These stand in for them.
_ICONS = {
    "minus": "−", "plus": "+", "fast-backward": "|◁◁", "step-backward": "|◁", "play": "▷",
    "play fa-flip-horizontal": "◁", "pause": "||", "step-forward": "▷|", "fast-forward": "▷▷|",
}  # fmt: skip


def step_sheet(step: Step, tree: TreeView) -> Sheet:
    """The sentence, the board, the stack, the code and the tree."""

    def lines(words: Sequence[str], x: float, y: float, size: float, font: str) -> Ink:
        rows = [ink.text(w, (x, y + 1.35 * size * n), size, 0, font) for n, w in enumerate(words)]
        return Ink(ink.joined(rows), BLACK)

    scene = step._search.scene(step._time)
    inks = placed(board_sheet(scene), (4, 48), 330) if scene else []
    inks += placed(tree.sheet(step._time), (345, 312), 530)
    code = step._code(16)
    for row, (number, _) in enumerate(code):
        if number == step.line:
            inks.append(Ink(ink.box(345, 52 + 14.7 * row, 876, 67 + 14.7 * row), ink.YELLOW + "90"))
    stack = [label[:46] for label in step._innermost(6)]
    inks += [
        lines(textwrap.wrap(step.sentence, 105, max_lines=2), 10, 16, 14, "Sans"),
        lines([f"{number:3} {text[:76]}" for number, text in code], 348, 60, 10.9, "SansMono"),
        Ink(ink.text("Call stack, newest first", (10, 428), 12, 0), GREY),
        lines(stack, 10, 446, 11.5, "SansMono"),
    ]
    description = f"{step.sentence} {scene.describe() if scene else ''}"
    return Sheet(PIXELS, (0, PIXELS[0], 0, PIXELS[1]), inks, description)


def save_movie(steps: Sequence[Step], path: str | PathLike[str], fps: float) -> None:
    file = Path(path)
    if file.suffix.lower() not in (".gif", ".html"):
        raise InputError(f"A run is saved as .gif or .html, not as {brief(file.name)}.")
    if not 0 < len(steps) <= MAX_FRAMES:
        raise InputError(
            f"A film holds 1 to {MAX_FRAMES:,} steps, not {len(steps):,}. Choose some with "
            "start= and stop=."
        )
    if not (isinstance(fps, int | float) and 0.1 <= fps <= 50):
        raise InputError(f"fps is a number from 0.1 to 50, not {brief(fps)}.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {str(file.parent)!r} to save in.")
    figure, tree = FigureCanvasAgg(new_figure(PIXELS)).figure, TreeView(steps[0]._search)
    ax = figure.add_axes((0, 0, 1, 1))

    def show(index: int) -> list[matplotlib.artist.Artist]:
        for patch in list(ax.patches):
            patch.remove()
        paint(step_sheet(steps[index], tree), ax)
        return []

    animation = FuncAnimation(figure, show, len(steps), interval=1000 / fps)
    with matplotlib.rc_context(
        {"animation.embed_limit": 1e4, "savefig.dpi": DPI, "animation.frame_format": "png"}
    ):
        if file.suffix.lower() == ".gif":
            return animation.save(file, PillowWriter(fps))  # type: ignore[arg-type]
        player = re.sub(r"<link[^>]*>", "", animation.to_jshtml())
    player = re.sub(r'<i class="fa fa-([^"]*)"></i>', lambda icon: _ICONS.get(icon[1], "?"), player)
    player = player.replace("<img ", '<img alt="A search, step by step" ')
    file.write_text(
        f'<!doctype html><meta charset="utf-8"><title>chesslab</title>{player}', "utf-8"
    )
