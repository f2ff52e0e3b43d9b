"""Lesson 2: recursion."""

from chesslab.core.board import Board
from chesslab.core.pieces import QUEEN, attacking_pair, reaches
from chesslab.core.scene import Scene
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.puzzle import drawn_as
from chesslab.solve.placements import count_placements, placements


def _test_scene(cols: list[int], col: int) -> Scene:
    queens, tested = [(r, c) for r, c in enumerate(cols) if type(c) is int], (len(cols), col)
    blocker = next(([queen, tested] for queen in queens if reaches(QUEEN, queen, tested)), None)
    return Scene(Board(5), QUEEN, queens, came=[tested], blocker=blocker, words={"came": "tested"})


def _partial_queens() -> list[tuple[list[int], int]]:
    boards = [(), *(p.squares for rows in (1, 2, 3) for p in placements("queen", (rows, 5)))]
    return [([col for _, col in squares], col) for squares in boards for col in range(5)]


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "calls-for-three-rooks",
        lambda: 1 + sum(count_placements("rook", (rows, 3)) for rows in (1, 2, 3)),
        "One first call, then 3, then 3 x 2, then 3 x 2 x 1.",
        "Draw the tree row by row. Count the first call, and those that only report, too.",
    ),
    Task(
        "is-safe",
        _partial_queens(),
        reference=lambda cols, col: not attacking_pair(QUEEN, enumerate([*cols, col])),
        hints={
            "any": "Take each earlier queen in turn. Is she in the same column? "
            "Is she as many columns away as rows, to the left or to the right?"
        },
        puzzle=drawn_as(_test_scene),
    ),
]
