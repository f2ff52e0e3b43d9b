"""What the searches return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise, product

import numpy as np
from numpy.typing import NDArray

from chesslab.core.board import Board, Square, diagram
from chesslab.core.errors import InputError, one_of
from chesslab.core.pieces import KNIGHT, LETTERS, Piece, reaches
from chesslab.core.showable import Showable
from chesslab.core.words import plural

STYLES = ("stars", "binary", "letters")
Squares = tuple[Square, ...]
Turn = Callable[[Iterable[Square]], Squares]  # It gives the turned squares in row order.


@dataclass(frozen=True, repr=False, slots=True)
class Placement(Showable):
    """Pieces of one kind on a board. `squares` is in row order."""

    piece: Piece
    board: Board
    squares: tuple[Square, ...]

    @property
    def grid(self) -> NDArray[np.int_]:
        """1 where a piece stands, and 0 elsewhere."""
        return np.sign(_numbered(self.board, self.squares))

    def text(self, style: str = "stars") -> str:
        """A diagram of `*` and `-` ("stars"), `1` and `0` ("binary") or `Q` and `.` ("letters")."""
        marks = {"stars": "*-", "binary": "10", "letters": LETTERS.get(self.piece, "*") + "."}
        piece, empty = tuple(marks[one_of(style, "style", STYLES)])
        return diagram(self.board, dict.fromkeys(self.squares, piece), empty)

    def fen(self) -> str:
        """The position in Forsyth-Edwards Notation, as white pieces."""
        if self.board != Board(8) or self.piece not in LETTERS:
            raise InputError("FEN holds only the standard pieces on a plain 8 x 8 board.")
        ranks = [
            "".join(str(len([*run])) if mark == "." else "".join(run) for mark, run in groupby(row))
            for row in self.text("letters").replace(" ", "").splitlines()
        ]
        return "/".join(ranks) + " w - - 0 1"

    def images(self) -> list["Placement"]:
        """The different placements that turning or reflecting the board makes of this one."""
        found = sorted({turn(self.squares) for turn in turns(self.board)})
        return [Placement(self.piece, self.board, squares) for squares in found]

    def __len__(self) -> int:
        return len(self.squares)

    def __bool__(self) -> bool:
        return True  # Even with no pieces it is an answer. "There is none" is None.

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        where = f": {', '.join(map(str, self.squares))}" if 0 < len(self) <= 16 else ""
        return f"<{plural(len(self), self.piece.name)} on {self.board}{where}>"


@dataclass(frozen=True, repr=False)
class Tour(Showable):
    """A knight's tour, or the reason why there is none."""

    board: Board
    start: Square
    path: tuple[Square, ...] = ()
    calls: int = 0
    visits: int = 0
    reason: str | None = None

    @property
    def found(self) -> bool:
        return len(self.path) == len(self.board.squares)

    @property
    def closed(self) -> bool:
        """Is the end one move from the start?"""
        return self.found and len(self.path) > 2 and reaches(KNIGHT, self.path[-1], self.start)

    @property
    def grid(self) -> NDArray[np.int_]:
        """Each square's move number, from 1. A square that was not visited holds 0."""
        return _numbered(self.board, self.path)

    def text(self) -> str:
        width = max(2, len(str(len(self.board.squares))))
        numbers = {square: f"{n:0{width}}" for n, square in enumerate(self.path, 1)}
        return f"{diagram(self.board, numbers, '0' * width)}\nRes={self.found:d},Steps={self.calls}"

    def __bool__(self) -> bool:
        return self.found

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        where = f"on {self.board} from {self.start}"
        if not all(reaches(KNIGHT, *step) for step in pairwise(self.path)):  # A diagram can be so.
            return f"<path {where}, with a step that is no knight's move>"
        if self.found:
            return (
                f"<{'closed tour' if self.closed else 'tour'} {where}, ending at {self.path[-1]}>"
            )
        if self.path:
            return f"<unfinished path {where}: {plural(len(self.path), 'square')}>"
        return f"<no tour {where}: {self.reason}>"


def _numbered(board: Board, squares: tuple[Square, ...]) -> NDArray[np.int_]:
    grid = np.zeros((board.rows, board.cols), dtype=int)
    for number, square in enumerate(squares, 1):
        grid[square] = number
    return grid


def turns(board: Board) -> list[Turn]:
    """The rotations and reflections that leave the holes as they are."""

    def turn(row_to: range, col_to: range, swap: bool, squares: Iterable[Square]) -> Squares:
        flipped = [(row_to[row], col_to[col]) for row, col in squares]
        return tuple(sorted([(col, row) for row, col in flipped] if swap else flipped))

    rows, cols = range(board.rows), range(board.cols)
    ways = product((rows, rows[::-1]), (cols, cols[::-1]), {False, board.rows == board.cols})
    holes = tuple(sorted(board.blocked))
    return [each for each in (partial(turn, *way) for way in ways) if each(holes) == holes]
