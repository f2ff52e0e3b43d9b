"""Lesson 7: pruning and ordering."""

from typing import Any

from chesslab.core.board import Board, Square, colour
from chesslab.core.pieces import KNIGHT
from chesslab.core.scene import Scene
from chesslab.course.chess_tasks import every_square
from chesslab.course.lesson_06 import onward, path_scene, paths
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.puzzle import drawn_as
from chesslab.solve.tours import knights_tour


def _judge_ordering(answer: Any, n: int, path: list[Square]) -> str | None:
    options = onward(n, path, path[-1])
    if sorted(map(tuple, answer)) != options:
        return f"It gives {answer}, but the moves on to unvisited squares are {options}."
    ways = [len(onward(n, path, tuple(square))) for square in answer]
    return None if ways == sorted(ways) else f"In its order the numbers of ways on are {ways}."


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "stack-on-forty",
        lambda: len(knights_tour(40).path),
        "One open call for each square. Python's usual limit is 1,000.",
        "When the last square is visited, how many of the calls have returned?",
    ),
    Task(
        "colours-allow",
        every_square(6),
        reference=lambda n, row, col: n % 2 == 0 or colour((row, col)) == 0,
        puzzle=drawn_as(lambda n, row, col: Scene(Board(n), KNIGHT, path=[(row, col)])),
        hints={"any": "Only an odd board has more squares of one colour. Which colour is that?"},
    ),
    Task(
        "fewest-first",
        paths(),
        valid=_judge_ordering,
        puzzle=drawn_as(path_scene),
        hints={"any": "Sort by the ways on from each."},
    ),
    Task(
        "large-tour",
        [(5, 0, 0), (6, 0, 0), (8, 0, 0), (8, 3, 4), (12, 0, 0), (20, 0, 0)],
        reference=lambda n, row, col: knights_tour(n, (row, col)),
        hints={"endless": "Does the search try the squares in the order of fewest_first?"},
    ),
]
