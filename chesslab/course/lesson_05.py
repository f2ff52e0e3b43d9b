"""Lesson 5: how many fit."""

from chesslab.core.pieces import KING
from chesslab.course.chess_tasks import PIECES
from chesslab.judging.task import Prediction, Task
from chesslab.solve.placements import max_pieces

EXERCISES: list[Task | Prediction] = [
    Prediction(
        "kings-on-seven",
        lambda: max_pieces("king", 7),
        "The blocks along two edges are cut short, but each still holds a king.",
        "Cut the board into 2 x 2 blocks. What happens in the last row and the last column?",
    ),
    Task(
        "king-formula",
        range(1, 21),
        reference=lambda n: max_pieces(KING, n),
        hints={
            "any": "Count the 2 x 2 blocks along one side, a cut one too. Then the whole board."
        },
    ),
    Task(
        "most-with-a-bound",
        [(piece, n) for n in range(1, 5) for piece in PIECES] + [("knight", 5), ("knight", 6)],
        reference=lambda piece, n: max_pieces(piece, n),
        max_lines=5_000_000,
        time_limit=60,
        hints={
            "endless": "The cut saves too little. How many pieces could there be at the very most?",
            "wrong-number": "The cut drops a best board. Is your bound never below the truth?",
        },
    ),
]
