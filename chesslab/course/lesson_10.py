"""Lesson 10: your own puzzle."""

from itertools import combinations

from chesslab.core.board import Board
from chesslab.core.pieces import QUEEN, Piece
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.sequences import Brackets, SubsetSum
from chesslab.solve.placements import find_placement, placements


def _subsets_with_sum(numbers: list[int], target: int) -> set[tuple[int, ...]]:
    sizes = range(len(numbers) + 1)
    return {each for k in sizes for each in combinations(numbers, k) if sum(each) == target}


def _balanced(n: int) -> set[str]:
    return {f"({a}){b}" for k in range(n) for a in _balanced(k) for b in _balanced(n - 1 - k)} or {
        ""
    }


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "camels-on-three",
        lambda: len(find_placement(Piece("camel", [(1, 3)]), 3, "max") or ()),
        "The leap does not fit on the board, so no camel attacks another.",
        "Put a camel in a corner of 3 x 3. Where can it go?",
    ),
    Task(
        "queens-with-holes",
        [(1, [(0, 0)]), (4, []), (4, [(0, 1)]), (5, [(0, 1), (2, 2)]), (6, [(1, 3), (4, 4)])],
        reference=lambda n, holes: placements(QUEEN, Board(n, blocked=holes)),
    ),
    Task(
        "subset-sum",
        [([1], 1), ([1], 2), ([1, 2], 2), ([1, 2, 3], 3), ([2, 3, 5, 7, 8, 10], 15)],
        reference=_subsets_with_sum,
        puzzle=SubsetSum,
        hints={"any": "Use each number once at most, keep their order, and store a copy."},
    ),
    Task(
        "brackets",
        range(1, 7),
        reference=_balanced,
        puzzle=Brackets,
        hints={"any": "When may a bracket be closed, and when is the string complete?"},
    ),
]
