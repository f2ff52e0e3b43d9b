"""Lesson 9: the bug hunt."""

from chesslab.judging.task import Prediction, Task
from chesslab.solve.placements import count_placements, placements


def _one_row_back(n: int) -> int:
    """The count if diagonals are tested against the previous row only."""
    rooks = (each.squares for each in placements("rook", n))
    return sum(all(abs(a[1] - b[1]) > 1 for a, b in zip(s, s[1:], strict=False)) for s in rooks)


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "smallest-failing-board",
        lambda: next(n for n in range(1, 9) if _one_row_back(n) != count_placements("queen", n)),
        "Smaller boards leave no room for two queens to clash at a distance.",
        "Compare len(bug_one(n)) with cl.count_placements('queen', n) for n = 1, 2, 3 and so on.",
    ),
    Task("n-rooks", range(1, 6), reference=lambda n: placements("rook", n)),
]
