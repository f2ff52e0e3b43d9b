"""Lessons 0 and 1: how pieces attack."""

from chesslab.core.board import Board
from chesslab.core.pieces import KING, KNIGHT, Piece, attacks
from chesslab.course.chess_tasks import every_square
from chesslab.judging.placements import judge_attacks
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.attacked import Attacked


def _attacks_of(piece: Piece) -> Task:
    return Task(
        f"{piece}-attacks",
        every_square(6),
        valid=lambda answer, n, row, col: judge_attacks(answer, piece, Board(n), (row, col)),
        puzzle=lambda n, row, col: Attacked(piece, Board(n), (row, col)),
    )


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "queen-in-the-middle",
        lambda: len(attacks("queen", 5, (2, 2))),
        "Eight directions, with two squares in each.",
        "Count the directions first, then the squares in each. Her own square does not count.",
    ),
    Prediction(
        "knight-on-the-edge",
        lambda: len(attacks("knight", 8, (0, 1))),
        "The other five of its eight leaps end off the board.",
        "Add each of the eight moves to (0, 1). Drop those with a row or a column below 0.",
    ),
    _attacks_of(KNIGHT),
    _attacks_of(KING),
]
