"""Any puzzle in which things go on squares, and no two may be in each other's way."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from chesslab.core.board import BoardLike, Square, SquareLike, as_board, as_squares
from chesslab.core.errors import InputError
from chesslab.core.pieces import Piece
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.decoders import Choice, Reading, square_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle, nowhere_to_stand, places
from chesslab.recording.variable import Variable


class BoardPuzzle(Puzzle):
    """A picture and rules for a task of your own.

    `reaches(a, b)` says whether a thing on square a reaches b. No two may reach each other.
    `is_solved(squares)` says whether things on these squares are a solution. Without it, the
    picture is just the board and the `fixed` things.
    `words` is how to say it, as in ("light", "lit"): they light each other, and a square is lit.
    """

    shows_case = True

    def __init__(
        self,
        board: BoardLike,
        thing: str,
        reaches: Callable[[Square, Square], bool],
        is_solved: Callable[[Sequence[Square]], bool] | None = None,
        *,
        words: tuple[str, str] = ("attack", "attacked"),
        fixed: Iterable[SquareLike] = (),
    ) -> None:
        if not callable(reaches) or not (is_solved is None or callable(is_solved)):
            raise InputError(
                f"reaches and is_solved are functions, not {brief((reaches, is_solved))}."
            )
        self.board, self.thing, self.words = as_board(board), str(thing), words
        self.reaches, self.is_solved, self.has_rules = reaches, is_solved, is_solved is not None
        self.fixed = as_squares(fixed, self.board, "fixed")
        self._reached = cache(lambda a: {b for b in self.board.squares if b != a and reaches(a, b)})

    def readings(self, variable: Variable) -> Iterable[Reading]:
        found = square_readings(variable, self.board) if self.has_rules else ()
        return list(found)

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        square = choice[0]
        if square not in self.board:
            where = "blocked" if square in self.board.blocked else "off the board"
            return nowhere_to_stand("incomplete", square, where)
        for other in places(path):
            if other == square:
                sentence = f"The square {square} has a {self.thing} already."
                return Conflict("incomplete", sentence, (square,), "it is taken")
            if self.reaches(other, square):
                sentence = f"The {self.thing}s at {other} and {square} {self.words[0]} each other."
                why_not = f"the {self.thing} at {other} {self.words[0]}s it"
                return Conflict("attacking", sentence, (other, square), why_not)
        return None

    def is_solution(self, path: Path) -> bool:
        return bool(self.is_solved and self.is_solved([*{*self.fixed, *places(path)}]))

    def scene(self, path: Path, look: Look) -> Scene:
        down = [*self.fixed, *places(path)]
        down = [square for square in down if square in self.board]
        reached = {other for square in down for other in self._reached(square)} - {*down}
        words = {"attacked": self.words[1], "clashes": f"they {self.words[0]} each other"}
        thing = Piece(self.thing, leaps=[(0, 1)])  # The painter needs only its name.
        return Scene(self.board, thing, down, sorted(reached), words=words)

    def put(self, choice: Choice, depth: int) -> str:
        return f"The next {self.thing} goes on {choice[0]}"

    def lift(self, choice: Choice) -> str:
        return f"the {self.thing} at {choice[0]} is lifted"
