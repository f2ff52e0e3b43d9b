"""Judge what a program prints, by the same judges as what a function returns."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.errors import is_integer
from chesslab.core.words import plural
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.forms import plain
from chesslab.judging.task import Case, Task
from chesslab.judging.tours import judge_tour_from
from chesslab.puzzles.colouring import Colouring
from chesslab.puzzles.maze import Maze
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.sequences import Subsets
from chesslab.puzzles.sudoku import Sudoku
from chesslab.puzzles.touring import Touring
from chesslab.reading.printout import Form, Printout
from chesslab.recording.guard import Console
from chesslab.solve.lazy_placements import Placements

Judge = Callable[[Any], Diagnosis | None]
_FORMS = "Print each answer as a grid, as a list of (row, col) pairs, or as a list of columns."
_WAY_FORMS = "Print the way as (row, col) pairs, as moves such as DDRR, or marked on a grid."
_COLOUR_FORMS = "Print the colours in one row, or on a line for each node."


def judge_printed(console: Console, task: Task, case: Case, judge: Judge) -> Diagnosis | None:
    text = console.output
    printout, puzzle = Printout(text), task._puzzle_of(case)
    expected = task._expected(case) if task.reference or task.answers else None
    if is_integer(expected):
        return _judge_count(printout, text, case, puzzle, judge)
    if isinstance(puzzle, Touring):
        if console.took_start and len(case) > 2:
            starts = _meant_by(*case[:3], says_row="row" in console.text.lower())
            judge = partial(judge_tour_from, starts, puzzle.board)
        return _judge_one(printout, text, printout.tours(puzzle.board), judge)
    if isinstance(puzzle, Placing) and puzzle.k == puzzle.board.rows == puzzle.board.cols:
        if (forms := printout.placements(puzzle.board.rows)) is None:
            return _misshapen(printout, text, puzzle.board)
        if isinstance(expected, Placements) and task._wants_all:
            return _judge_all(printout, text, forms, judge, expected)
        return _judge_one(printout, text, forms, judge)
    if isinstance(puzzle, Sudoku):  # The puzzle itself is usually printed first.
        grids = [each for each in printout.grids(len(case[0])) if each != case[0]]
        return _judge_one(printout, text, [Form([*grids[-1:]], [])] if grids else [], judge)
    if isinstance(puzzle, Maze):
        return _with_forms(_judge_ways(printout, text, puzzle.board, judge), _WAY_FORMS)
    if isinstance(puzzle, Colouring):
        nodes = len(puzzle.neighbours)
        return _with_forms(_judge_colourings(printout, text, nodes, judge), _COLOUR_FORMS)
    if isinstance(puzzle, Subsets):
        if not (rows := printout.sequences()):
            return _unreadable(text, "Print each answer on a line of its own.")
        if not judge(Printout(text.strip().splitlines()[-1]).sequences()):
            return None  # The lines before the whole list only show the search at work.
        return judge(rows) or _judge_total(printout.totals(0, is_worded=True), len(rows))
    with suppress(ValueError, SyntaxError, IndexError, MemoryError, RecursionError):
        return judge(plain(ast.literal_eval(text.strip().splitlines()[-1].strip())))
    return _unreadable(text, "Print the answer on the last line, as Python would write it.")


def _with_forms(diagnosis: Diagnosis | None, forms: str) -> Diagnosis | None:
    return replace(diagnosis, hint=forms) if diagnosis and diagnosis.hint == _FORMS else diagnosis


def _judge_colourings(printout: Printout, text: str, nodes: int, judge: Judge) -> Diagnosis | None:
    """If the last line lists them all, the lines before it only show the search at work."""
    last = text.strip().rpartition("\n")[2]
    found = Printout(last).colourings(nodes)
    if len(found) > 1 or "[]" in last:
        return judge(found)
    found = printout.colourings(nodes)
    is_cleared = not any(each for colours in found for each in colours if each != -1)
    if not judge([]) and (printout.says_none or is_cleared) or not found:
        return _without_answers(printout, text, judge)
    return judge(found) or _contradiction(printout)


def _judge_ways(printout: Printout, text: str, board: Board, judge: Judge) -> Diagnosis | None:
    """Many programs print the maze first, and an empty grid if there is no way."""

    def has_marks(way: Any, walls: frozenset[Square]) -> bool:
        is_grid = isinstance(way, list) and len(way[0]) == board.cols
        squares = product(range(board.rows), range(board.cols)) if is_grid else ()
        return is_grid and walls == {(r, c) for r, c in squares if way[r][c] != way[0][0]}

    printed = [each for each in printout.ways(board) if not has_marks(each, frozenset())]
    ways = [each for each in printed if not has_marks(each, board.blocked)]
    if ways and not (printout.says_none and not judge([])):
        return judge(ways) or _contradiction(printout)
    if printed and not printout.says_none and judge([]) and not printout.ends_on_an_empty_board:
        fault = judge(printed)  # There is none if the maze is just one corridor.
        return fault and replace(fault, sentence="It prints every open square, and no single way.")
    if printout.ends_on_an_empty_board:
        return judge([])
    return _without_answers(printout, text, judge)


def _meant_by(n: int, row: int, col: int, *, says_row: bool) -> list[Square]:
    """A program may count from 1, or from the bottom. Its x and y may be either way round."""
    typed = [(row, col)] if says_row else [(row, col), (col, row)]
    return [(r, b - by) for a, b in typed for by in (0, 1) for r in (a - by, n - 1 - a + by)]


def quoted(text: str) -> str:
    words = " ".join(text[:2_000].split())
    shown = words if len(words) <= 70 else words[:70] + "…"
    return f'"{shown}"' if words else "nothing"


def _unreadable(text: str, hint: str = _FORMS) -> Diagnosis:
    if not text.strip():
        return Diagnosis(
            "no-result", "It prints nothing.", hint="Print the answer once it is found."
        )
    return Diagnosis(
        "unreadable", f"No answer can be read from what it prints: {quoted(text)}.", hint=hint
    )


def _misshapen(printout: Printout, text: str, board: Board) -> Diagnosis:
    cells = printout.boards[0].cells if printout.boards else []
    if len(cells) < 2 or len({*map(len, cells)}) > 1 or len(cells[0]) in (2, board.cols):
        return _unreadable(text)
    sentence = f"It prints rows of {len(cells[0])} squares, but the board is {board}."
    return Diagnosis("wrong-answer", sentence, hint="Does every loop use the size that was given?")


def _contradiction(printout: Printout) -> Diagnosis | None:
    sentence = "It prints a right answer, and then says that there is none."
    hint = "Is a return or an else missing before that last print?"
    return Diagnosis("wrong-answer", sentence, hint=hint) if printout.ends_by_saying_none else None


def _judge_total(totals: list[int], right: int) -> Diagnosis | None:
    if not totals or right in totals:
        return None
    return Diagnosis(
        "wrong-number", f"It prints a total of {totals[-1]:,}, but the answer is {right:,}."
    )


def _without_answers(printout: Printout, text: str, judge: Judge) -> Diagnosis | None:
    """That is right if there are none. Otherwise it may have said so, or said something else."""
    if not (diagnosis := judge([])):
        sentence = f"It prints {quoted(text)}, but there is no solution."
        is_claimed = printout.says_found or printout.says_only_yes
        return Diagnosis("wrong-answer", sentence) if is_claimed else None
    if not printout.says_none:
        return replace(_unreadable(text), scene=diagnosis.scene, is_bare_yes=printout.says_only_yes)
    return replace(
        diagnosis, sentence=diagnosis.sentence.replace("gives []", "says that there is none")
    )


def _judge_one(printout: Printout, text: str, forms: list[Form], judge: Judge) -> Diagnosis | None:
    """Boards on the way to an answer, or beside a true "none", only show the search at work."""
    if printout.says_none and not judge([]):
        return None
    if whole := [answer for form in forms for answer in form.whole]:
        return next(
            filter(None, map(judge, whole[:50] + whole[50:][-1:])), _contradiction(printout)
        )
    has_cleared_up = printout.ends_on_an_empty_board
    if forms and not (printout.says_none or has_cleared_up):
        return judge(forms[0].unfinished[-1])
    return _without_answers(printout, text, judge)


def _judge_all(
    printout: Printout, text: str, forms: list[Form], judge: Judge, expected: Placements
) -> Diagnosis | None:
    n, total = expected.board.rows, expected.total
    totals = printout.totals(n) if n > 1 else []
    whole = [each for form in forms if form.whole for each in _listings(form.whole, total)]
    unfinished = [each for form in forms for each in form.unfinished]
    if not forms and total and totals[-1:] == [total]:
        sentence = "It prints the right number of solutions, but none of them can be read."
        return Diagnosis(
            "unreadable", sentence, hint=f'{_FORMS} If it only counts, use "count-queens".'
        )
    if not whole and unfinished and not printout.says_none:
        return judge(unfinished)
    diagnosis = next(filter(None, map(judge, whole)), _contradiction(printout)) if whole else None
    if diagnosis or not whole and (diagnosis := _without_answers(printout, text, judge)):
        return diagnosis
    if whole and unfinished:
        others = f"{plural(len(unfinished), 'unfinished one')}, such as {unfinished[0]}"
        sentence = f"Its whole boards are right, but it also prints {others}."
        return Diagnosis("unreadable", sentence, hint="Print a board only when it is a solution.")
    return _judge_total(totals, total)


def _listings(answers: list[object], total: int) -> list[list[object]]:
    """A program that compares two or three methods prints the whole list for each."""
    if total > 1 and len(answers) in (2 * total, 3 * total):
        parts = [answers[first : first + total] for first in range(0, len(answers), total)]
        if all(len({*map(repr, part)}) == total for part in parts):
            return parts
    return [answers]


def _judge_count(
    printout: Printout, text: str, case: Case, puzzle: Any, judge: Judge
) -> Diagnosis | None:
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
