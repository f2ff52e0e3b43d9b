"""A picture that keeps its place on the page, and can take clicks."""

from collections.abc import Callable

import anywidget
import traitlets

from chesslab.core.board import Square
from chesslab.core.scene import Scene
from chesslab.drawing.canvas import Sheet, png
from chesslab.drawing.painter import PIXELS, board_area, board_sheet
from chesslab.widgets.wired import read_files


class Picture(anywidget.AnyWidget):
    _esm = read_files("picture.js")
    value = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    pixels = traitlets.Tuple(PIXELS).tag(sync=True)
    # If it takes clicks: the rows, the columns, and where they are in the picture.
    grid = traitlets.Tuple(()).tag(sync=True)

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
