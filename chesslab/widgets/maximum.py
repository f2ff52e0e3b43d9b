"""How many pieces fit: the formula and the taught search, side by side."""

import ipywidgets as widgets

from chesslab.core.board import Board, BoardLike
from chesslab.core.errors import GaveUp, plural
from chesslab.core.limits import Budget
from chesslab.core.pieces import PieceLike, as_piece
from chesslab.core.results import Placement
from chesslab.core.scene import Scene
from chesslab.drawing.canvas import png
from chesslab.drawing.gallery import gallery_sheet
from chesslab.solve import plainly, surveys
from chesslab.solve.placing import max_pieces
from chesslab.solve.question import Question
from chesslab.widgets.controls import column, columns, piece_slider, row, size_slider, with_number
from chesslab.widgets.panel import Panel, as_text
from chesslab.widgets.picture import Picture

_FORMULAS = {
    "king": "ceil(n / 2)²",
    "queen": "n, but n − 1 for n = 2 or 3",
    "rook": "n",
    "bishop": "2n − 2, but 1 for n = 1",
    "knight": "ceil(n² / 2), but 4 for n = 2",
}


class MaximumExplorer(Panel):
    def __init__(self, piece: PieceLike, size: BoardLike) -> None:
        super().__init__()
        max_pieces(as_piece(piece), 1, method="formula")  # It refuses a piece with no formula.
        self.piece, self.size = piece_slider(piece), size_slider(size)
        self.picture, self.searched = Picture(360), Picture(360)
        self.formula = widgets.HTML().add_class("chesslab-status")
        self.status.layout.min_height = "60px"
        self._scenes: list[Scene] = []
        self.on(self.piece, self._ask)
        self.on(self.size, self._ask)
        self.lay_out(
            self._ask,
            row(with_number(self.size)),
            row(self.piece),
            columns(
                column([self.picture, self.formula], 300),
                column([self.searched, self.status, row(self.go_on)], 300),
            ),
        )

    def _ask(self) -> None:
        piece, board = self.piece.value, Board(self.size.value)
        self._scenes = [surveys.why_no_more(piece, board, None), Scene(board, piece, ())]
        self.picture.show(self._scenes[0])
        most = plural(max_pieces(piece, board), piece.name)
        self.formula.value = as_text(f"By formula: {most}. It is {_FORMULAS[piece.name]}.")

        def work(seconds: float) -> tuple[Placement, int]:
            with Budget(seconds) as budget:
                return plainly.maximum(Question(piece, board), budget)[1], budget.steps

        def done(outcome: tuple[Placement, int]) -> None:
            best, steps = outcome
            self._show(
                best, f"{plural(len(best), piece.name)}, after {plural(steps, 'piece')} put down."
            )

        def gave_up(error: GaveUp) -> None:
            best, steps = error.partial, plural(error._steps, "piece")
            self._show(
                best,
                f"not finished after {steps} put down. The best so far is {len(best):,}.",
            )

        def meanwhile() -> None:
            self._show(Placement(piece, board, ()), "searching…")

        self.search(work, done, meanwhile, gave_up, is_quick=board.rows <= 4)

    def _show(self, best: Placement, words: str) -> None:
        self._scenes[1] = Scene(best.board, best.piece, best.squares)
        self.searched.show(self._scenes[1])
        self.say(f"By search: {words}")

    def still(self) -> tuple[bytes, str]:
        sheet = gallery_sheet(self._scenes, "Left: by formula. Right: by search.")
        return png(sheet), sheet.description
