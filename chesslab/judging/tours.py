"""Judge a knight's tour. Any valid one is right."""

from dataclasses import replace
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.faults import describe_jump, fault, illegal_jump
from chesslab.core.pieces import KNIGHT
from chesslab.core.results import Tour
from chesslab.core.scene import Scene
from chesslab.judging.diagnosis import Diagnosis, absent, unreadable
from chesslab.judging.forms import is_none, tour_readings, without_flag
from chesslab.solve.tours import knights_tour

FORMS = (
    "a tour: a list of (row, col) pairs, or a grid of move numbers from 1 (or from 0, with -1 "
    "for a free square). For no tour, give None, False or []"
)


def judge_tour_from(starts: list[Square] | None, board: Board, answer: Any) -> Diagnosis | None:
    """Judge a tour that may begin on any of these squares, or anywhere if there are none."""
    firsts = [moves[0][1] for moves in tour_readings(answer, board) if moves]
    allowed = [each for each in starts or [*firsts, (0, 0)] if each in board] or [(0, 0)]
    chosen = [each for each in allowed if each in firsts] or allowed[:1]
    diagnoses = [judge_tour(answer, knights_tour(board, start)) for start in chosen]
    return diagnoses[0] if all(diagnoses) else None


def judge_tour(answer: Any, expected: Tour) -> Diagnosis | None:
    answer = without_flag(answer)
    if is_none(answer):
        scene = Scene(expected.board, KNIGHT, path=expected.path)
        return absent(answer, f"there is a tour from {expected.start}", scene) if expected else None
    readings = list(tour_readings(answer, expected.board))
    if not readings and isinstance(answer, list):  # perhaps a list of tours
        readings = list(tour_readings(answer[0], expected.board))
    if not readings:
        return unreadable(answer, FORMS)
    readings.sort(key=lambda moves: moves[:1] != [(1, expected.start)])
    diagnoses = [_diagnose(moves, expected) for moves in readings]
    size, first = len(expected.board.squares), diagnoses[0]
    if not expected and first and first.mistake == "incomplete" and len(readings[0]) < size:
        sentence = (
            f"It gives a path over {len(readings[0])} of the {size} squares, but "
            f"{expected.board} has no tour from {expected.start}: there is none to find."
        )
        hint = "Where the search fails, give None, or say that there is no tour."
        return replace(first, sentence=sentence, hint=hint)
    return diagnoses[0] if all(diagnoses) else None


def _diagnose(moves: list[tuple[int, Square]], expected: Tour) -> Diagnosis | None:
    board, path = expected.board, tuple(square for _, square in moves)
    scene = Scene(board, KNIGHT, path=path, numbers={square: number for number, square in moves})
    if off := [square for square in path if square not in board]:
        where = "a blocked square" if off[0] in board.blocked else "which is off the board"
        return Diagnosis("illegal-move", f"The knight lands on {off[0]}, {where}.", scene)
    if not path or path[0] != expected.start:
        begins = f"begins at {path[0]}, not" if path else "is empty, but should begin"
        return Diagnosis("incomplete", f"The tour {begins} at {expected.start}.", scene)
    for due, (number, square) in enumerate(moves, 1):
        if number != due:
            sentence = f"The move numbers skip or repeat one, at the square {square}."
            return Diagnosis("incomplete", sentence, scene)
    if jump := illegal_jump(path):
        (row, col), there = jump
        wraps = any(
            ((row + r) % board.rows, (col + c) % board.cols) == there for r, c in KNIGHT.leaps
        )
        hint = "It leaves by one edge and comes in by the other. What does an index below 0 do?"
        scene = replace(scene, clashes=[jump])
        return Diagnosis("illegal-move", describe_jump(jump), scene, hint if wraps else None)
    if twice := [square for index, square in enumerate(path) if square in path[:index]]:
        return Diagnosis(
            "incomplete", f"The knight visits {twice[0]} twice.", replace(scene, wrong=twice)
        )
    if gap := fault(Tour(board, expected.start, path)):
        left_out = set(board.squares) - set(path)
        return Diagnosis("incomplete", gap, replace(scene, missing=left_out))
    return None
