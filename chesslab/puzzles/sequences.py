"""Puzzles whose answer is a row of values: orders, subsets, sums and brackets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.decoders import Choice, Reading, row_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle
from chesslab.recording.variable import Variable


class Slots(Puzzle):
    """A choice is a numbered place, such as a position or a node, and the value that goes there."""

    has_squares = False

    def parts(self, choice: Choice) -> tuple[Any, ...]:
        return choice

    def from_parts(self, parts: tuple[Any, ...]) -> Choice:
        return parts[0], parts[1]

    def label(self, choice: Choice) -> str:
        return cell_text(choice[1])


class Row(Slots):
    """A puzzle that is drawn as a row of `length` cells."""

    def __init__(self, length: int) -> None:
        self.length = length
        self.across = min(MAX_SIDE, max(6, ceil(sqrt(2 * length))))

    def spot(self, place: Any) -> Square:
        row, col = divmod(place, self.across)
        return 2 * row + 1, col  # Each row of cells has a row of captions above it.

    def drawn(self, values: Mapping[Any, Any], captions: Mapping[Any, Any]) -> Scene:
        return Scene(
            Board(self.across),
            style="bare",
            words={"clashes": "used twice"},
            cells={self.spot(place): cell_text(each) for place, each in captions.items()},
            values={self.spot(place): cell_text(value) for place, value in values.items()},
        )

    def scene(self, path: Path, look: Look) -> Scene:
        return self.drawn(dict(path), {i: i for i in range(max(self.length, len(path)))})

    def name(self, choice: Choice) -> str:
        return brief(choice[1])

    def put(self, choice: Choice, depth: int) -> str:
        return f"The next value is {brief(choice[1])}"


def cell_text(value: Any) -> str:
    text = value if isinstance(value, str) else brief(value).replace(" ", "")
    return text if len(text) <= 9 else text[:8] + "…"


class Subsets(Row):
    """Each item may be used once. Every board on the way is a subset, and so a solution."""

    def __init__(self, items: Sequence[Any]) -> None:
        super().__init__(len(items))
        self.items = Counter(items)

    def readings(self, variable: Variable) -> Iterable[Reading]:
        return row_readings(variable, allowed=self.items)

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        same = [place for place, value in path if value == choice[1]]
        if len(same) < self.items[choice[1]] or not same:
            return None
        sentence = f"{brief(choice[1])} is in use already."
        return Conflict("wrong-answer", sentence, (same[0], choice[0]), "it is in use already")

    def is_solution(self, path: Path) -> bool:
        return True


class Permutations(Subsets):
    def is_solution(self, path: Path) -> bool:
        return len(path) == self.length

    def lacks_only_last(self, path: Path) -> bool:
        return len(path) + 1 == self.length


class SubsetSum(Subsets):
    def __init__(self, numbers: Sequence[int], target: int) -> None:
        super().__init__(numbers)
        self.target = target

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        if (total := sum(value for _, value in [*path, choice])) > self.target:
            sentence = f"With {choice[1]} the sum is {total}, which is over {self.target}."
            return Conflict("wrong-answer", sentence, (choice[0],), f"the sum would be {total}")
        return super().conflict(path, choice)

    def is_solution(self, path: Path) -> bool:
        return bool(sum(value for _, value in path) == self.target)

    def lacks_only_last(self, path: Path) -> bool:
        left = self.items - Counter(value for _, value in path)
        return self.target - sum(value for _, value in path) in left


class Brackets(Row):
    def __init__(self, pairs: int) -> None:
        super().__init__(2 * pairs)

    def readings(self, variable: Variable) -> Iterable[Reading]:
        return row_readings(variable, allowed=("(", ")"))

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        used = Counter(value for _, value in [*path, choice])
        if used[")"] > used["("]:
            sentence = "There is no open bracket to close."
            return Conflict("wrong-answer", sentence, (choice[0],), "none is open")
        if 2 * used["("] > self.length:
            sentence = "That opens one bracket too many."
            return Conflict("wrong-answer", sentence, (choice[0],), "all are opened")
        return None

    def is_solution(self, path: Path) -> bool:
        return len(path) == self.length

    def lacks_only_last(self, path: Path) -> bool:
        return len(path) + 1 == self.length
