"""A way through a maze, from the top left to the bottom right."""

from collections.abc import Iterable, Sequence

from chesslab.core.board import Board
from chesslab.core.scene import Scene
from chesslab.puzzles.decoders import Choice, Reading, square_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle, nowhere_to_stand, places
from chesslab.recording.variable import Variable


class Maze(Puzzle):
    """The rules of a maze whose `rows` have `#` for a wall. A step goes up, down, left or right."""

    shows_case = is_ordered = True
    needs_undo = False  # A square that led nowhere may rightly stay marked as visited.

    def __init__(self, rows: Sequence[str]) -> None:
        walls = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"]
        self.board = Board(len(rows), len(rows[0]), walls)
        self.goal = self.board.rows - 1, self.board.cols - 1

    def readings(self, variable: Variable) -> Iterable[Reading]:
        """Only lists of squares. A set does not say in which order they were walked."""
        found = square_readings(variable, self.board)
        return [each for each in found if each.form == "a list of squares" and not each.margin]

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        square = choice[0]
        if square not in self.board:
            where = "a wall" if square in self.board.blocked else "outside the maze"
            return nowhere_to_stand("illegal-move", square, where)
        if square in places(path):
            sentence = f"The way has been on {square} before."
            return Conflict("incomplete", sentence, (square,), "the way has been there")
        if not path and square != (0, 0):
            sentence = f"The way must begin at (0, 0), not at {square}."
            return Conflict("incomplete", sentence, (square,), "it is not the way in")
        if not path:
            return None
        before = path[-1][0]
        if abs(before[0] - square[0]) + abs(before[1] - square[1]) != 1:
            sentence = f"The squares {before} and {square} are no neighbours."
            return Conflict("illegal-move", sentence, (before, square), "it is no neighbour")
        return None

    def is_solution(self, path: Path) -> bool:
        return places(path[-1:]) == [self.goal]

    def lacks_only_last(self, path: Path) -> bool:
        return not self.conflict(path, (self.goal, None))

    def scene(self, path: Path, look: Look) -> Scene:
        ends = {(0, 0): "in", self.goal: "out"}
        words = {"blocked": "wall", "clashes": "no step", "givens": ""}
        return Scene(self.board, style="plain", route=places(path), givens=ends, words=words)

    def put(self, choice: Choice, depth: int) -> str:
        return f"The way goes on to {choice[0]}"

    def lift(self, choice: Choice) -> str:
        return f"the way backs off {choice[0]}"
