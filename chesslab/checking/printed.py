"""Judge what a program prints, by the same judges as what a function returns."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from chesslab.checking.finding import Finding
from chesslab.checking.forms import plain
from chesslab.checking.task import Case, Task
from chesslab.checking.tours import judge_tour_from
from chesslab.core.errors import is_integer, plural
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.sequences import Subsets
from chesslab.puzzles.sudoku import Sudoku
from chesslab.puzzles.touring import Touring
from chesslab.reading.printout import Form, Printout
from chesslab.solve.placements import Placements

Judge = Callable[[Any], Finding | None]
_FORMS = "Print each answer as a grid, as a list of (row, col) pairs, or as a list of columns."


def judge_printed(
    text: str, task: Task, case: Case, judge: Judge, is_typed: bool
) -> Finding | None:
    """With `is_typed`, the program was given a start but may count from 1, or from the bottom."""
    printout, puzzle = Printout(text), task._puzzle_of(case)
    expected = task._expected(case) if task.reference or task.answers else None
    if is_integer(expected):
        return _judge_count(printout, text, case, puzzle, judge)
    if isinstance(puzzle, Touring):
        if is_typed:
            row, col = case[1:3]
            top = puzzle.board.rows - 1
            starts = [(r, col - by) for by in (0, 1) for r in (row - by, top - row + by)]
            judge = partial(judge_tour_from, starts, puzzle.board)
        return _judge_one(printout, text, printout.tours(puzzle.board), judge)
    if isinstance(puzzle, Placing) and puzzle.k == puzzle.board.rows == puzzle.board.cols:
        if (forms := printout.placements(puzzle.board.rows)) is None:
            return _unreadable(text)
        if isinstance(expected, Placements) and task._wants_all:
            return _judge_all(printout, text, forms, judge, expected)
        return _judge_one(printout, text, forms, judge)
    if isinstance(puzzle, Sudoku):  # The puzzle itself is usually printed first.
        grids = [each for each in printout.grids(len(case[0])) if each != case[0]]
        return _judge_one(printout, text, [Form([*grids[-1:]], [])] if grids else [], judge)
    if isinstance(puzzle, Subsets):
        return judge(printout.sequences()) if printout.sequences() else _unreadable(text)
    with suppress(ValueError, SyntaxError, IndexError, MemoryError, RecursionError):
        return judge(plain(ast.literal_eval(text.strip().splitlines()[-1].strip())))
    return _unreadable(text, "Print the answer on the last line, as Python would write it.")


def quoted(text: str) -> str:
    words = " ".join(text[:2_000].split())
    return f'"{words[:70]}{"…" * (len(words) > 70)}"' if words else "nothing"


def _unreadable(text: str, hint: str = _FORMS) -> Finding:
    if not text.strip():
        return Finding("no-result", "It prints nothing.", hint="Print the answer once it is found.")
    return Finding(
        "unreadable", f"No answer can be read from what it prints: {quoted(text)}.", hint=hint
    )


def _without_answers(printout: Printout, text: str, judge: Judge) -> Finding | None:
    """That is right if there are none. Otherwise it may have said so, or said something else."""
    if not (finding := judge([])):
        return None
    if not printout.says_none:
        return replace(_unreadable(text), scene=finding.scene)
    return replace(
        finding, sentence=finding.sentence.replace("gives []", "says that there is none")
    )


def _judge_one(printout: Printout, text: str, forms: list[Form], judge: Judge) -> Finding | None:
    """Unfinished boards on the way to a whole one only show the search at work."""
    if whole := [answer for form in forms for answer in form.whole]:
        return next(filter(None, map(judge, whole[:50] + whole[50:][-1:])), None)
    if forms and not printout.says_none and not printout.ends_on_an_empty_board:
        return judge(forms[0].unfinished[-1])
    return _without_answers(printout, text, judge)


def _judge_all(
    printout: Printout, text: str, forms: list[Form], judge: Judge, expected: Placements
) -> Finding | None:
    n, total = expected.board.rows, expected.total
    totals = printout.totals(n) if n > 1 else []
    whole = [form.whole for form in forms if form.whole]
    unfinished = [each for form in forms for each in form.unfinished]
    if not forms and total and totals[-1:] == [total]:
        sentence = "It prints the right number of solutions, but none of them can be read."
        return Finding(
            "unreadable", sentence, hint='If it only counts, check it with "count-queens".'
        )
    if not whole and unfinished and not printout.says_none:
        return judge(unfinished)
    finding = next(filter(None, map(judge, whole)), None) if whole else None
    if finding or not whole and (finding := _without_answers(printout, text, judge)):
        return finding
    if whole and unfinished:
        others = f"{plural(len(unfinished), 'unfinished one')}, such as {unfinished[0]}"
        sentence = f"Its whole boards are right, but it also prints {others}."
        return Finding("unreadable", sentence, hint="Print a board only when it is a solution.")
    if totals and total not in totals:
        sentence = f"It says that there are {totals[-1]:,} solutions, but the answer is {total:,}."
        return Finding("wrong-number", sentence)
    return None


def _judge_count(
    printout: Printout, text: str, case: Case, puzzle: Any, judge: Judge
) -> Finding | None:
    n = next((each for each in case if is_integer(each)), 0)
    forms = printout.placements(n) if isinstance(puzzle, Placing) and n > 1 else []
    if totals := printout.totals(n):
        return judge(totals[-1])
    if forms:
        return judge(len(forms[0].whole))
    if printout.says_none:
        return judge(0)
    numbers = printout.numbers(n)
    if len({*numbers}) == 1:
        return judge(numbers[0])
    return _unreadable(text, 'Print the number on a line of its own, or after "Total:".')
