"""The squares that one piece attacks, as a function collects them."""

from collections.abc import Iterable

from chesslab.core.board import Board, Square
from chesslab.core.pieces import Piece, attacks
from chesslab.core.scene import Scene
from chesslab.puzzles.decoders import Choice, Reading, square_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle, places
from chesslab.recording.variable import Variable


class Attacked(Puzzle):
    collects, needs_undo, counts_solutions = True, False, False

    def __init__(self, piece: Piece, board: Board, square: Square) -> None:
        self.piece, self.board, self.square = piece, board, square
        self.right = set(attacks(piece, board, square))

    def readings(self, variable: Variable) -> Iterable[Reading]:
        found = square_readings(variable, self.board)
        return [each for each in found if each.form.endswith("of squares") and not each.margin]

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        if choice[0] in self.right:
            return None
        sentence = f"The {self.piece} at {self.square} does not attack {choice[0]}."
        return Conflict("illegal-move", sentence, (choice[0],), "it is not attacked")

    def scene(self, path: Path, look: Look) -> Scene:
        listed = set(places(path))
        return Scene(
            self.board,
            self.piece,
            [self.square],
            attacked=sorted(listed & self.right),
            missing=sorted(self.right - listed),
            words={"attacked": "listed", "missing": "attacked, not listed"},
        )

    def put(self, choice: Choice, depth: int) -> str:
        return f"The square {choice[0]} is listed"
