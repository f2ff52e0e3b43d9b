"""Lesson 6: the knight's tour."""

from collections.abc import Sequence

from chesslab.core.board import Board, Square, is_pair
from chesslab.core.pieces import KNIGHT, attacks
from chesslab.core.scene import Scene
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.puzzle import drawn_as
from chesslab.puzzles.touring import Touring
from chesslab.solve.tours import count_tours, knights_tour


def path_scene(n: int, path: list[Square]) -> Scene:
    path = [square for square in path if is_pair(square)]
    ways_on = onward(n, path, path[-1]) if path else []
    return Scene(Board(n), KNIGHT, path=path, attacked=ways_on, words={"attacked": "way on"})


def paths() -> list[tuple[int, list[Square]]]:
    tours = [knights_tour(n, start).path for n, start in ((5, (0, 0)), (5, (2, 2)), (6, (1, 2)))]
    return [(6 if len(t) > 25 else 5, list(t[:length])) for t in tours for length in range(1, 20)]


def onward(n: int, path: Sequence[Square], square: Square) -> list[Square]:
    return [target for target in attacks(KNIGHT, n, square) if target not in path]


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "starts-on-five",
        lambda: sum(knights_tour(5, start).found for start in Board(5).squares),
        "Every light square has a tour, and no dark square can.",
        "A tour of 25 squares changes colour 24 times. Which colour does it need more of?",
    ),
    Task(
        "next-squares",
        paths(),
        puzzle=drawn_as(path_scene),
        reference=lambda n, path: set(onward(n, path, path[-1])),
        hints={
            "any": "A square must be a knight's move from path[-1], on the board, and not in path."
        },
    ),
    Task(
        "count-tours",
        [(1, 1, 0, 0), (2, 3, 0, 0), (3, 4, 0, 0), (3, 4, 1, 0), (3, 4, 1, 1), (4, 5, 0, 0)],
        reference=lambda rows, cols, row, col: count_tours((rows, cols), (row, col)),
        puzzle=lambda rows, cols, row, col: Touring(Board(rows, cols)),
    ),
]
