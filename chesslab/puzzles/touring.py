"""The knight's tour."""

from collections.abc import Iterable

from chesslab.core.board import Board
from chesslab.core.faults import describe_jump
from chesslab.core.pieces import KNIGHT, reaches
from chesslab.core.scene import Scene
from chesslab.puzzles.decoders import Choice, Reading, square_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle, nowhere_to_stand, places
from chesslab.recording.variable import Variable

_REMEMBERED = 400  # squares. Looking further back at each of a million visits would take minutes.


class Touring(Puzzle):
    """A choice is a square, and the number that the program gives it if it gives one."""

    may_be_greedy = is_ordered = True

    def __init__(self, board: Board, closed: bool = False) -> None:
        self.board, self.closed = board, closed

    def readings(self, variable: Variable) -> Iterable[Reading]:
        found = square_readings(variable, self.board)
        return [each for each in found if not (each.is_by_rows or each.is_selective)]

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        square, number = choice
        if square not in self.board:
            where = "blocked" if square in self.board.blocked else "off the board"
            return nowhere_to_stand("illegal-move", square, where)
        for other, _ in path[-_REMEMBERED:]:
            if other == square:
                sentence = f"The knight has been on {square} before."
                return Conflict("incomplete", sentence, (square,), "the knight has been there")
        if not path:
            return None
        before, its_number = path[-1]
        # After a forgotten undo, the newest square on the board is not where the knight stands.
        follows = number is None or its_number is None or number == its_number + 1
        if follows and not reaches(KNIGHT, before, square):
            jump = before, square
            return Conflict("illegal-move", describe_jump(jump), jump, "that is no knight's move")
        return None

    def is_solution(self, path: Path) -> bool:
        if len(path) != len(self.board.squares):
            return False
        squares = places(path)
        steps = zip(squares, squares[1:] + squares[: self.closed], strict=False)
        return len({*squares}) == len(path) and all(reaches(KNIGHT, *step) for step in steps)

    def lacks_only_last(self, path: Path) -> bool:
        if len(path) + 1 != len(self.board.squares):
            return False
        left = {*self.board.squares} - {*places(path)}
        return any(self.is_solution([*path, (square, None)]) for square in left)

    def scene(self, path: Path, look: Look) -> Scene:
        numbers = {square: number for square, number in path if number is not None}
        closed = self.closed and self.is_solution(path)
        return Scene(self.board, KNIGHT, path=places(path), numbers=numbers or None, closed=closed)

    def put(self, choice: Choice, depth: int) -> str:
        return f"The knight visits {choice[0]}, its square number {depth}"

    def lift(self, choice: Choice) -> str:
        return f"the knight backs off {choice[0]}"
