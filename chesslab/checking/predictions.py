"""The lessons' questions that are answered with a value. The kit works each answer out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from chesslab.checking.forms import plain
from chesslab.checking.report import Report, not_started
from chesslab.core.board import Board
from chesslab.core.errors import brief
from chesslab.core.pieces import Piece, attacks
from chesslab.solve.placing import count_placements, find_placement, max_pieces, placements
from chesslab.solve.tours import knights_tour


@dataclass(frozen=True)
class Prediction:
    answer: Callable[[], int]
    why: str  # shown once the answer is right
    hint: str


def check_prediction(value: Any, prediction: Prediction) -> Report:
    """A wrong guess is told which way to go, but not the answer."""
    if value is ... or value is None:
        return not_started(())
    guess, answer = plain(value), prediction.answer()
    if not isinstance(guess, int | float):
        return Report(f"{brief(value)} is no number.", "unreadable", (), "Write a whole number.")
    if guess == answer:
        return Report(prediction.why)
    side = "high" if guess > answer else "low"
    return Report(f"{brief(guess)} is too {side}.", "wrong-number", (), prediction.hint)


PREDICTIONS = {
    "queen-in-the-middle": Prediction(
        lambda: len(attacks("queen", 5, (2, 2))),
        "Eight directions, with two squares in each.",
        "Count the directions first, then the squares in each. Her own square does not count.",
    ),
    "knight-on-the-edge": Prediction(
        lambda: len(attacks("knight", 8, (0, 1))),
        "The other five of its eight leaps end off the board.",
        "Add each of the eight moves to (0, 1). Drop those with a row or a column below 0.",
    ),
    "calls-for-three-rooks": Prediction(
        lambda: 1 + sum(count_placements("rook", (rows, 3)) for rows in (1, 2, 3)),
        "One first call, then 3, then 3 x 2, then 3 x 2 x 1.",
        "Draw the tree row by row. Count the first call, and those that only report, too.",
    ),
    "counter-after-lift": Prediction(
        lambda: sum((1, 1) in attacks("queen", 4, queen) for queen in [(0, 0), (1, 2)]),
        "The two queens that stay both attack it. A flag would now say that it is free.",
        "Which of the queens that are still on the board attack (1, 1)?",
    ),
    "copies-without-marks": Prediction(
        lambda: 3 * 2 * count_placements("rook", 3),
        "Each of the 6 placements comes once for each of the 3! = 6 orders of its rooks.",
        "How many placements are there? In how many orders can three rooks be put down?",
    ),
    "kings-on-seven": Prediction(
        lambda: max_pieces("king", 7),
        "The blocks along two edges are cut short, but each still holds a king.",
        "Cut the board into 2 x 2 blocks. What happens in the last row and the last column?",
    ),
    "starts-on-five": Prediction(
        lambda: sum(knights_tour(5, start).found for start in Board(5).squares),
        "Every light square has a tour, and no dark square can.",
        "A tour of 25 squares changes colour 24 times. Which colour does it need more of?",
    ),
    "stack-on-forty": Prediction(
        lambda: len(knights_tour(40).path),
        "One open call for each square. Python's usual limit is 1,000.",
        "When the last square is visited, how many of the calls have returned?",
    ),
    "families-of-six": Prediction(
        lambda: len(placements("queen", 6).up_to_symmetry()),
        "Each looks the same after a half turn, so their one family has 4 members, not 8.",
        "Draw them with cl.placements('queen', 6). Turn the first, and mirror it.",
    ),
    "smallest-failing-board": Prediction(
        lambda: next(n for n in range(1, 9) if _one_row_back(n) != count_placements("queen", n)),
        "Smaller boards leave no room for two queens to clash at a distance.",
        "Compare len(bug_one(n)) with cl.count_placements('queen', n) for n = 1, 2, 3 and so on.",
    ),
    "camels-on-three": Prediction(
        lambda: len(find_placement(Piece("camel", [(1, 3)]), 3, "max") or ()),
        "The leap does not fit on the board, so no camel attacks another.",
        "Put a camel in a corner of 3 x 3. Where can it go?",
    ),
}


def _one_row_back(n: int) -> int:
    """The count if diagonals are tested against the previous row only."""
    rooks = (each.squares for each in placements("rook", n))
    return sum(all(abs(a[1] - b[1]) > 1 for a, b in zip(s, s[1:], strict=False)) for s in rooks)
