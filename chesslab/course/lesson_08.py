"""Lesson 8: counting without listing."""

from math import prod

from chesslab.core.board import Board
from chesslab.core.pieces import KING, QUEEN
from chesslab.core.scene import Scene
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.puzzle import drawn_as
from chesslab.solve.placements import count_placements, placements

EXERCISES: list[Task | Prediction] = [
    Prediction(
        "families-of-six",
        lambda: len(placements("queen", 6).up_to_symmetry()),
        "Each looks the same after a half turn, so their one family has 4 members, not 8.",
        "Draw them with cl.placements('queen', 6). Turn the first, and mirror it.",
    ),
    Task(
        "mirror",
        [([col for _, col in each.squares],) for n in (4, 5, 6) for each in placements(QUEEN, n)],
        reference=lambda cols: [len(cols) - 1 - col for col in cols],
        puzzle=drawn_as(lambda cols: Scene(Board(len(cols) or 1), QUEEN, [*enumerate(cols)])),
        hints={"any": "In a mirror column 0 becomes column n - 1, and the rows stay as they are."},
    ),
    Task(
        "kings-in-a-row",
        [*range(1, 13), 40, 100],
        reference=lambda n: sum(count_placements(KING, (1, n), k) for k in range(n + 1)),
        hints={"endless": "The same n is asked for again and again. Remember each answer."},
        max_lines=20_000,
    ),
    Task(
        "guess-nodes",
        [([],), ([4],), ([4, 2],), ([5, 2, 1, 1, 1],), ([8, 5, 3, 0],)],
        reference=lambda choices: sum(prod(choices[:depth]) for depth in range(len(choices) + 1)),
        hints={"any": "Add up the nodes of every level, the root too."},
    ),
]
