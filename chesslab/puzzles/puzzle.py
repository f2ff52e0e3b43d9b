"""A puzzle is its rules. The right answers, the verdict and the search are derived from them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square, is_pair
from chesslab.core.errors import InputError
from chesslab.core.scene import Scene
from chesslab.core.words import brief, clipped
from chesslab.puzzles.forms import MISFIT, Form, as_choice, as_listed, read_as, with_none
from chesslab.puzzles.search import Choices as Choices
from chesslab.puzzles.search import search

_MOST_ORDERS = 1_000  # that are followed at once


class Conflict(str):
    """A broken rule in words, which also knows its mistake and the choice that is in the way."""

    mistake: str
    other: Any

    def __new__(cls, words: str, mistake: str = "wrong-answer", other: Any = None) -> "Conflict":
        conflict = super().__new__(cls, words)
        conflict.mistake, conflict.other = mistake, other
        return conflict

    @property
    def sentence(self) -> str:
        return f"{self[0].upper()}{self[1:].rstrip('.')}."


class Puzzle:
    """Write `options`, `conflict` and `is_solution`. All the other methods may stay as they are."""

    is_ordered = True  # False if the same choices in another order are the same answer.
    solution_name = "solution"

    def __init_subclass__(cls) -> None:
        if callable(cls.is_ordered):
            raise InputError("is_ordered is no method. Write is_ordered = False in the class.")

    def options(self, path: Choices) -> Iterable[Any]:
        """What could come next, allowed or not."""
        raise NotImplementedError(f"{type(self).__name__} needs a method options(self, path).")

    def conflict(self, path: Choices, choice: Any) -> str | None:
        """The rule that this choice breaks, in words, or None."""
        needs = f"{type(self).__name__} needs a method conflict(self, path, choice)."
        raise NotImplementedError(f"{needs} If no choice breaks a rule, it returns None.")

    def is_solution(self, path: Choices) -> bool:
        raise NotImplementedError(f"{type(self).__name__} needs a method is_solution(self, path).")

    def lack(self, path: Choices) -> Conflict:
        """Why a path that breaks no rule is no solution."""
        return Conflict(f"the answer {self.written(path)} is no whole solution", "incomplete")

    def solutions(self) -> Iterator[Choices]:
        return search(self)

    def forms(self) -> dict[str, Form]:
        """The ways to write a path. Each turns one index and its item into a list of choices."""
        return {"a list of choices": as_listed, "a list of choices, None too": with_none}

    def read_answer(self, answer: Any) -> dict[str, Choices]:
        """The path that an answer stands for, in each form that it fits."""
        found = {name: read_as(form, answer) for name, form in self.forms().items()}
        return {name: path for name, path in found.items() if path is not None}

    def picture(self, path: Choices) -> Scene:
        return row_picture(dict(enumerate(path)), range(max(len(path), 1)))

    def spot(self, choice: Any, index: int) -> Square:
        """Where the choice with this index in the path is in the picture."""
        return row_spot(index)

    def written(self, path: Choices) -> str:
        return brief([*path])

    def name_of(self, choice: Any) -> str:
        return brief(choice)

    def sentence_for(self, choice: Any) -> str:
        return f"It chooses {self.name_of(choice)}"


def objection(puzzle: Puzzle, path: Choices, choice: Any) -> Conflict | None:
    """Why a program's choice cannot follow the path. It may be one that the rules never offer."""
    words = None
    with suppress(*MISFIT):
        words = puzzle.conflict(path, choice)
    if isinstance(words, Conflict):
        return words
    if words:
        which = f": {words}" if isinstance(words, str) else ""
        return Conflict(f"{puzzle.name_of(choice)} breaks a rule{which}")
    if puzzle.is_ordered and choice not in offered(puzzle, path):
        return Conflict(f"{puzzle.name_of(choice)} is no option after {puzzle.written(path)}")
    return None


def first_objection(puzzle: Puzzle, path: Choices) -> tuple[int, Conflict] | None:
    """The index of the first choice that cannot follow those before it, and why."""
    for at, choice in enumerate(path):
        if conflict := objection(puzzle, path[:at], choice):
            return at, conflict
    return None


def offered(puzzle: Puzzle, path: Choices) -> list[Any]:
    """The options after a program's path, which may hold things that the rules cannot read."""
    with suppress(*MISFIT):
        return [*map(as_choice, puzzle.options(path))]
    return []


def solves(puzzle: Puzzle, path: Choices) -> bool:
    with suppress(*MISFIT):
        return bool(puzzle.is_solution(path))
    return False


def is_only_rules(puzzle: Puzzle) -> bool:
    """Then any list could be taken for its path, and it may forbid a choice by not offering it."""
    return puzzle.forms() == Puzzle.forms(puzzle)


def identity(puzzle: Puzzle, path: Choices) -> Any:
    """What tells one answer from another."""
    return path if puzzle.is_ordered else frozenset(Counter(path).items())


def solves_in_another_order(puzzle: Puzzle, answer: Choices) -> bool:
    """Rules may fix an order just to avoid repeats, as with "no part is larger than the last"."""
    is_possible = not puzzle.is_ordered and solves(puzzle, answer)
    return is_possible and any(solves(puzzle, path) for path in legal_orders(puzzle, answer))


def legal_orders(puzzle: Puzzle, choices: Choices) -> list[Choices]:
    """Orders in which the rules allow these choices: one for each that can come last."""
    paths: list[Choices] = [()]
    for _ in choices:
        longer = {
            (identity(puzzle, path), choice): (*path, choice)
            for path in paths[:_MOST_ORDERS]
            for choice in offered(puzzle, path)
            if path.count(choice) < choices.count(choice) and not objection(puzzle, path, choice)
        }
        paths = [*longer.values()]
    return paths


def marked(puzzle: Puzzle, path: Choices, conflict: Conflict | None = None, at: int = -1) -> Scene:
    """The picture, with the conflict of the choice at this index."""
    scene = puzzle.picture(path)
    if not conflict:
        return scene
    spot = puzzle.spot(path[at], at % len(path))
    if conflict.other is None:
        return replace(scene, wrong=[spot])
    return replace(scene, clashes=[(spot_of(puzzle, path, conflict.other), spot)])


def spot_of(puzzle: Puzzle, path: Choices, choice: Any) -> Square:
    return puzzle.spot(choice, path.index(choice) if choice in path else len(path))


def row_spot(index: int, length: int = 0) -> Square:
    row, col = divmod(index, _across(length))
    return 2 * row + 1, col  # Each row of cells has a row of captions above it.


def _across(length: int) -> int:
    return min(MAX_SIDE, max(6, ceil(sqrt(2 * length))))


def row_picture(values: dict[int, Any], captions: Iterable[Any], length: int = 0) -> Scene:
    """A row of cells, each with a caption and perhaps a value."""
    cells = {row_spot(index, length): cell_text(each) for index, each in enumerate(captions)}
    texts = {row_spot(index, length): cell_text(value) for index, value in values.items()}
    board = Board(min(MAX_SIDE, max([6, *(row + 1 for row, _ in cells)])), _across(length))
    return Scene(board, style="bare", words={"clashes": "in conflict"}, cells=cells, values=texts)


def cell_text(value: Any, width: int = 9) -> str:
    if type(value) is tuple and len(value) == 2 and not is_pair(value):
        return "\n".join(cell_text(half, 7) for half in value)
    text = value if isinstance(value, str) else brief(value).replace(" ", "")
    return clipped(text.strip("()") if is_pair(value) else text, width)
