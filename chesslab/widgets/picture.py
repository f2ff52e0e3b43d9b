"""The two widgets that ipywidgets lacks: a picture that takes clicks, and a clock."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from chesslab.core.board import Square
from chesslab.core.scene import Scene
from chesslab.drawing.canvas import Sheet, png
from chesslab.drawing.painter import PIXELS, board_area, board_sheet


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class Picture(anywidget.AnyWidget):
    _esm = _read("picture.js")
    value = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    pixels = traitlets.Tuple(PIXELS).tag(sync=True)
    grid = traitlets.Tuple(()).tag(
        sync=True
    )  # rows, columns and where they are, if it takes clicks

    def __init__(
        self,
        width: int,
        pixels: tuple[int, int] = PIXELS,
        on_click: Callable[[Square], None] | None = None,
    ) -> None:
        super().__init__(pixels=pixels, layout={"width": f"{width}px"})
        self._on_click = on_click
        if on_click:
            self.on_msg(lambda _, square, __: on_click((square[0], square[1])))

    def show(self, scene: Scene) -> None:
        board = scene.board
        grid = (board.rows, board.cols, *board_area(board)) if self._on_click else ()
        self.show_sheet(board_sheet(scene), grid)

    def show_sheet(self, sheet: Sheet, grid: tuple[float, ...] = ()) -> None:
        self.show_png(png(sheet), sheet.description, grid)

    def show_png(self, picture: bytes, description: str, grid: tuple[float, ...] = ()) -> None:
        with self.hold_sync():
            self.value, self.alt, self.grid = picture, description, grid


class Clock(anywidget.AnyWidget):
    """It ticks in the browser, so the kernel is free between two frames."""

    _esm = _read("clock.js")
    _css = _read("panel.css")
    running = traitlets.Bool(False).tag(sync=True)
    interval = traitlets.Float(100).tag(sync=True)  # milliseconds

    def __init__(self, on_tick: Callable[[], None]) -> None:
        super().__init__()
        self._on_tick = on_tick
        self.on_msg(self.tick)

    def tick(self, *_: Any) -> None:
        if self.running:
            self._on_tick()
            self.send("ready")
