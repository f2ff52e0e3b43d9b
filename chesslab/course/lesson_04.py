"""Lesson 4: each placement once."""

from chesslab.judging.task import Prediction, Task
from chesslab.solve.placements import count_placements

EXERCISES: list[Task | Prediction] = [
    Prediction(
        "copies-without-marks",
        lambda: 3 * 2 * count_placements("rook", 3),
        "Each of the 6 placements comes once for each of the 3! = 6 orders of its rooks.",
        "How many placements are there? In how many orders can three rooks be put down?",
    ),
]
