"""Put pieces down, lift them, and see the attack counters change."""

from chesslab.core.board import Board, BoardLike, Square, as_squares
from chesslab.core.diagrams import describe_attack
from chesslab.core.errors import plural
from chesslab.core.pieces import PieceLike, attacking_pair
from chesslab.core.scene import Scene
from chesslab.drawing.draw import with_attacks
from chesslab.solve.question import Fixed
from chesslab.widgets.controls import (
    button,
    column,
    columns,
    piece_slider,
    row,
    size_slider,
    with_number,
)
from chesslab.widgets.panel import Panel
from chesslab.widgets.picture import Picture


class AttacksExplorer(Panel):
    def __init__(self, piece: PieceLike, size: BoardLike, squares: Fixed) -> None:
        super().__init__()
        self.piece, self.size = piece_slider(piece), size_slider(size)
        self.undo, self.clear = button("Undo", icon="undo"), button("Clear")
        self.click = self.guarded(self._toggle)
        self.picture = Picture(400, on_click=self.click)
        side = self.size.value
        first = (
            [(side // 2, side // 2)]
            if squares is None
            else as_squares(squares, Board(side), "squares")
        )
        self.history: list[list[Square]] = [[], list(dict.fromkeys(first))]
        self.on(self.piece, self._show)
        self.on(self.size, self._show)
        self.on(self.undo, self._undo)
        self.on(self.clear, lambda: self._change([]))
        self.lay_out(
            self._show,
            row(with_number(self.size)),
            columns(
                self.picture,
                column([row(self.piece), row(self.undo, self.clear), self.status], 240),
            ),
        )

    def _toggle(self, square: Square) -> None:
        down = self.history[-1]
        self._change([s for s in down if s != square] if square in down else [*down, square])

    def _change(self, squares: list[Square]) -> None:
        self.history.append(squares)
        self._show()

    def _undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
        self._show()

    def _show(self) -> None:
        piece, board = self.piece.value, Board(self.size.value)
        down = [square for square in self.history[-1] if square in board]  # The rest wait outside.
        clash = attacking_pair(piece, down)
        scene = with_attacks(Scene(board, piece, down, clash=clash), "counters")
        self.picture.show(scene)
        free = sum(
            not count and square not in down for square, count in (scene.counters or {}).items()
        )
        fault = f" {describe_attack(piece, clash)}" if clash else ""
        self.undo.disabled = len(self.history) == 1
        self.say(
            f"{plural(len(down), piece.name)} down, {plural(free, 'square')} free.{fault} "
            "Click a square to put a piece down or lift it, or use the arrow keys and Enter."
        )
