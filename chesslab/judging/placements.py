"""Judge a list of placements, and a list of attacked squares."""

from collections import Counter
from dataclasses import replace
from math import factorial
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.pieces import Piece, attacking_pair, attacks
from chesslab.core.scene import Scene
from chesslab.core.words import plural
from chesslab.judging.diagnosis import Diagnosis, absent, unreadable
from chesslab.judging.forms import PLACEMENT_FORMS, SQUARES_FORMS, is_none, read_each, without_flag
from chesslab.solve.lazy_placements import Placements
from chesslab.solve.placements import find_placement

FORMS = (
    "a list of placements. A placement is a list of (row, col) pairs, a list or dict with one "
    "column for each row, or a grid of 0 and 1, of booleans, or of '.' and 'Q'"
)
Squares = tuple[Square, ...]


def judge_placements(answer: Any, expected: Placements, habits: Counter[Any]) -> Diagnosis | None:
    """Judge a list of all the placements.

    `habits` counts the forms of earlier right answers, so that a wrong one is read in the same way.
    """
    board, right = expected.board, {each.squares for each in expected}
    if is_none(answer):
        if not right:
            return None
        scene = Scene(board, expected.piece, missing=min(right))
        return absent(answer, f"there {_there_are(len(right), 'placement')}", scene)
    if not (readings := _readings(answer, board)):
        return unreadable(answer, FORMS)
    if fitting := [way for way, found in readings.items() if sorted(found) == sorted(right)]:
        habits.update(fitting)
        return None

    def plausibility(way: Any) -> tuple[int, int, bool]:
        found = set(readings[way])
        on_board = all(square in board for squares in found for square in squares)
        return habits[way], len(found & right), on_board

    return _diagnose(readings[max(readings, key=plausibility)], right, expected)


def judge_any_placement(
    answer: Any, question: Placements, habits: Counter[Any]
) -> Diagnosis | None:
    """Judge an answer where one placement is enough. If it gives several, each must be right."""
    board, piece = question.board, question.piece
    answer = without_flag(answer)
    if is_none(answer):
        if (example := find_placement(piece, board, question.k)) is None:
            return None
        return absent(answer, "there is a solution", Scene(board, piece, missing=example.squares))
    if not (readings := _readings(answer, board)):
        return unreadable(answer, FORMS.replace("a list of placements. A", "a placement. A"))
    faults = {way: _first_fault(found, question) for way, found in readings.items()}
    if fitting := [way for way in readings if not faults[way]]:
        habits.update(fitting)
        return None

    def plausibility(way: Any) -> tuple[int, bool, bool, bool]:
        squares, (is_alone, _) = readings[way][0], way
        is_board = len({*filter(board.__contains__, squares)}) == len(squares)
        return habits[way], is_alone, is_board, len(squares) == question.k

    way = max(readings, key=plausibility)
    if len(readings[way][0]) < question.k and not find_placement(piece, board, question.k):
        sentence = (
            f"It gives an unfinished board, but {board} has no solution: there is none to find."
        )
        hint = "Where the search fails, give None, or say that there is no solution."
        return Diagnosis("incomplete", sentence, Scene(board, piece, readings[way][0]), hint)
    return faults[way]


def _readings(answer: Any, board: Board) -> dict[Any, list[Squares]]:
    return {
        (is_alone, form): [tuple(sorted(squares)) for squares in found]
        for is_alone in (False, True)  # One placement on its own counts as a list of one.
        for form in PLACEMENT_FORMS
        if (found := read_each(form, [answer] if is_alone else answer, board))
    }


def _first_fault(found: list[Squares], question: Placements) -> Diagnosis | None:
    board, piece, k = question.board, question.piece, question.k
    for squares in found:
        scene = Scene(board, piece, squares)
        if off := [square for square in squares if square not in board]:
            where = "a blocked square" if off[0] in board.blocked else "off the board"
            hint = "Which squares does your loop try? Look at both ends of its range."
            return Diagnosis("incomplete", f"One {piece} is at {off[0]}, {where}.", scene, hint)
        if twice := [square for square, times in Counter(squares).items() if times > 1]:
            hint = "A piece does not attack its own square. What keeps the next one off it?"
            return Diagnosis("incomplete", f"Two {piece}s stand on {twice[0]}.", scene, hint)
        if len(squares) != k:
            have = plural(len(squares), piece.name)
            return Diagnosis("incomplete", f"One answer has {have}, but {k} should be down.", scene)
        if pair := attacking_pair(piece, squares):
            sentence = f"In one answer the {piece}s at {pair[0]} and {pair[1]} attack each other."
            return Diagnosis(
                "attacking", sentence, replace(scene, clashes=[pair]), _why(pair, piece, found)
            )
        if not {*question._question.fixed} <= {*squares}:
            return Diagnosis("incomplete", "One answer leaves out a fixed piece.", scene)
    return None


def _diagnose(found: list[Squares], right: set[Squares], expected: Placements) -> Diagnosis:
    board, piece, k = expected.board, expected.piece, expected.k
    hint: str | None
    if not right.issuperset(found) and (fault := _first_fault(found, expected)):
        return fault
    squares, times = Counter(found).most_common(1)[0]
    if times > 1:
        sentence = (
            f"The same placement comes {times} times: it gives {plural(len(found), 'answer')}, "
            f"but there {_there_are(len(right), 'placement')}."
        )
        hint = "A placement is a set. Can your search reach the same squares in another order?"
        if set(Counter(found).values()) == {factorial(k)}:
            hint = (
                f"Each comes {k}! times, once for each order of its pieces. Allow just one order."
            )
        return Diagnosis("repeated", sentence, Scene(board, piece, squares), hint)
    lost = sorted(right - set(found))
    sentence = (
        f"It finds {len(found):,} of the {len(right):,} placements, and misses {list(lost[0])}."
    )
    hint = None
    if all(_shares_a_row(each) for each in lost) and not any(map(_shares_a_row, found)):
        hint = f"All that are missing have two {piece}s in one row. Does your search allow that?"
    return Diagnosis("missing", sentence, Scene(board, piece, missing=lost[0]), hint, len(found))


def _why(pair: tuple[Square, Square], piece: Piece, found: list[Squares]) -> str | None:
    """A hint on which test let these two pieces attack each other."""
    (row, col), (other_row, other_col) = pair
    down, across = other_row - row, other_col - col
    if down > 1 and piece.rides:
        neighbours = (two for each in found[:500] for two in zip(each, each[1:], strict=False))
        if not any(attacking_pair(piece, two) for two in neighbours):
            return "Pieces in neighbouring rows never clash. Does your test look further back?"
    line = "row" if down == 0 else "column" if across == 0 else "diagonal"
    if line != "diagonal" or down == abs(across):
        return f"They share a {line}. Try your test for that {line} on these two squares by hand."
    return None


def _shares_a_row(squares: Squares) -> bool:
    return len({row for row, _ in squares}) < len(squares)


def _there_are(count: int, noun: str) -> str:
    return f"{'is' if count == 1 else 'are'} {plural(count, noun)}"


def judge_attacks(answer: Any, piece: Piece, board: Board, square: Square) -> Diagnosis | None:
    right = set(attacks(piece, board, square))
    scene = Scene(board, piece, [square])
    if is_none(answer):
        what = f"the {piece} attacks {plural(len(right), 'square')}"
        return absent(answer, what, replace(scene, missing=right)) if right else None
    readings = [set(r[0]) for form in SQUARES_FORMS if (r := read_each(form, [answer], board))]
    if not readings:
        return unreadable(
            answer, "squares: a list or set of (row, col) pairs, or a grid of 0 and 1"
        )
    if right in readings:
        return None
    extra, lost = sorted(readings[0] - right), sorted(right - readings[0])
    scene = replace(scene, attacked=right & readings[0], wrong=extra or None, missing=lost or None)
    if not extra:
        hint = "Follow the move that leads there by hand. Which loop or test leaves it out?"
        return Diagnosis(
            "missing", f"The {piece} attacks {lost[0]}, which is left out.", scene, hint
        )
    why, cause = "which it cannot reach", None
    if extra[0] == square:
        why, cause = "its own square", "A piece does not attack the square that it stands on."
    elif extra[0] not in board:
        why = "which is blocked" if extra[0] in board.blocked else "which is off the board"
        cause = "Check the edge tests: rows and columns run from 0 to n - 1."
    return Diagnosis("illegal-move", f"It has the {piece} attack {extra[0]}, {why}.", scene, cause)
