"""Chess pieces of one kind, of which none may attack another."""

from collections.abc import Iterable
from functools import partial

from chesslab.core.board import Board, Square
from chesslab.core.pieces import Piece, reaches
from chesslab.core.scene import Scene
from chesslab.puzzles.board_puzzle import BoardPuzzle
from chesslab.puzzles.decoders import Reading, square_readings
from chesslab.puzzles.puzzle import Look, Path, places
from chesslab.recording.variable import Variable


class Placing(BoardPuzzle):
    """A solution has k pieces. If k is None, nothing is called a solution."""

    shows_case = False

    def __init__(self, piece: Piece, board: Board, k: int | None, fixed: Iterable[Square] = ()):
        def is_solved(squares: Iterable[Square]) -> bool:
            return len([*squares]) == k

        super().__init__(board, piece.name, partial(reaches, piece), is_solved, fixed=fixed)
        self.piece, self.k, self.counts_solutions = piece, k, k is not None

    def readings(self, variable: Variable) -> Iterable[Reading]:
        has_own_row = (0, 1) in self.piece.rides
        found = square_readings(variable, self.board)
        return [each for each in found if has_own_row or not each.is_by_rows]

    def is_solution(self, path: Path) -> bool:
        return len(path) >= (self.k or 0) - len(self.fixed) and super().is_solution(path)

    def lacks_only_last(self, path: Path) -> bool:
        return len(path) + 1 == self.k and any(
            not self.conflict(path, (square, None)) for square in self.board.squares
        )

    def scene(self, path: Path, look: Look) -> Scene:
        return Scene(
            self.board,
            self.piece,
            [each for each in places(path) if each in self.board or each in self.board.blocked],
        )
