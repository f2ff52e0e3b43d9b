"""Judge the queens and the tours that a program prints."""

from functools import partial
from typing import Any

from chesslab.core.board import Board
from chesslab.core.words import plural
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.printed import (
    BOARD_FORMS,
    Judge,
    contradiction,
    judge_one,
    judge_total,
    unread,
    without_answers,
)
from chesslab.judging.tours import judge_tour_from
from chesslab.reading.printout import Printout


def judge_printed_tour(printout: Printout, board: Board, judge: Judge) -> Diagnosis | None:
    if printout.starts:
        judge = partial(judge_tour_from, printout.starts, board)
    forms = printout.tours(board)
    if forms and not forms[0].whole and _has_only_the_start(forms[0].unfinished[-1]):
        # Followed by words, in whatever language, that is the board before the search.
        if printout.ends_on_words or printout.says_none:
            return without_answers(printout, judge, BOARD_FORMS)
        return judge(forms[0].unfinished[-1])
    diagnosis = judge_one(printout, forms, judge, BOARD_FORMS)
    return diagnosis and (not forms and _other_size(printout, board) or diagnosis)


def _has_only_the_start(grid: Any) -> bool:
    return len({str(cell) for row in grid for cell in row}) == 2


def judge_any_queens(printout: Printout, board: Board, judge: Judge) -> Diagnosis | None:
    if (forms := printout.placements(board.rows)) is None:
        return _other_size(printout, board) or unread(printout, BOARD_FORMS)
    return judge_one(printout, forms, judge, BOARD_FORMS)


def judge_all_queens(
    printout: Printout, board: Board, total: int, judge: Judge
) -> Diagnosis | None:
    if (forms := printout.placements(board.rows)) is None:
        return _other_size(printout, board) or unread(printout, BOARD_FORMS)
    totals = printout.totals(board.rows) if board.rows > 1 else []
    whole = [each for form in forms if form.whole for each in _listings(form.whole, total)]
    unfinished = [each for form in forms for each in form.unfinished]
    if not forms and total and totals[-1:] == [total]:
        sentence = "It prints the right number of solutions, but none of them can be read."
        hint = f'{BOARD_FORMS} If it only counts, use "count-queens".'
        return Diagnosis("unreadable", sentence, hint=hint)
    if not whole and unfinished and not printout.says_none:
        return judge(unfinished)
    if not whole:
        return without_answers(printout, judge, BOARD_FORMS) or judge_total(totals, total)
    if diagnosis := next(filter(None, map(judge, whole)), contradiction(printout)):
        return diagnosis
    if unfinished:
        others = f"{plural(len(unfinished), 'unfinished one')}, such as {unfinished[0]}"
        sentence = f"Its whole boards are right, but it also prints {others}."
        return Diagnosis("unreadable", sentence, hint="Print a board only when it is a solution.")
    return judge_total(totals, total)


def _listings(answers: list[object], total: int) -> list[list[object]]:
    """Split a list that is printed two or three times, as by a program that compares methods."""
    if total > 1 and len(answers) in (2 * total, 3 * total):
        parts = [answers[first : first + total] for first in range(0, len(answers), total)]
        if all(len({*map(repr, part)}) == total for part in parts):
            return parts
    return [answers]


def _other_size(printout: Printout, board: Board) -> Diagnosis | None:
    cells = printout.boards[0].cells if printout.boards else []
    if len(cells) < 2 or len({*map(len, cells)}) > 1 or len(cells[0]) in (2, board.cols):
        return None
    sentence = f"It prints rows of {len(cells[0])} squares, but the board is {board}."
    return Diagnosis("wrong-answer", sentence, hint="Does every loop use the size that was given?")
