"""The task "sudoku"."""

import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from chesslab.core.errors import is_integer
from chesslab.core.words import plural
from chesslab.course.dialects import dialect
from chesslab.judging.by_rules import fault_in, unless_none
from chesslab.judging.diagnosis import Diagnosis, unreadable
from chesslab.judging.forms import is_none, plain
from chesslab.judging.printed import Judge, judge_one
from chesslab.judging.task import Case, Task
from chesslab.puzzles.sudoku import Sudoku
from chesslab.reading.printout import Form, Printout, in_groups

_BLANKS = (0, -1, None, ".")
_DIGITS = {str(digit): digit for digit in range(1, 10)} | dict.fromkeys(_BLANKS, 0)


def judge_sudoku(answer: Any, grid: list[list[int]]) -> Diagnosis | None:
    puzzle, side = Sudoku(grid), len(grid)
    empty = [(row, col) for row, col in puzzle.board.squares if not grid[row][col]]
    if is_none(answer):
        return unless_none(
            answer, puzzle, lambda path: product([empty[len(path)]], range(1, side + 1))
        )
    with suppress(TypeError):  # Practice sites keep the digits as text.
        answer = _as_numbers(answer)
    is_grid = isinstance(answer, list) and len(answer) == side
    if not (
        is_grid
        and all(
            isinstance(row, list) and len(row) == side and all(map(is_integer, row))
            for row in answer
        )
    ):
        return unreadable(answer, f"{side} rows of {side} digits, or None if there is no solution")
    path = [((r, c), answer[r][c]) for r, c in puzzle.board.squares if answer[r][c] != grid[r][c]]
    return fault_in(puzzle, path, f"It leaves {plural(len(empty) - len(path), 'square')} empty.")


def _as_numbers(grid: Any) -> list[list[Any]]:
    return [[_DIGITS.get(cell, cell) for cell in row] for row in grid]


class SudokuTask(Task):
    _wants_all = False

    def _side(self, case: Case) -> int:
        return len(case[0])

    def _is_small(self, case: Case) -> bool:
        return len(case[0]) < 9

    def _may_refuse(self, case: Case) -> bool:
        return self._is_small(case)

    def _is_written_for_larger(self, error: BaseException | None, program: str) -> bool:
        """Does it have the 9 and the 3 typed in? Then it runs off a 4 x 4 grid."""
        if "// 3" in program or "% 3" in program:
            return True
        frames = traceback.walk_tb(error.__traceback__) if isinstance(error, IndexError) else ()
        found = [
            (*f.f_code.co_consts, *f.f_globals.values())
            for f, _ in frames
            if "chesslab." not in f.f_globals["__name__"]
        ]
        return any(type(value) is int and value in (3, 9) for each in found for value in each)

    def _answer(self, result: Any, arguments: Case) -> Any:
        """The grid as it is returned, or as a function that gives True or None leaves it."""
        result = next(result, False) if isinstance(result, Iterator) else plain(result)
        is_filled = not any(cell in _BLANKS for row in arguments[0] for cell in row)
        return arguments[0] if result is True or result is None and is_filled else result

    def _judge_print(self, printout: Printout, case: Case, judge: Judge) -> Diagnosis | None:
        """Judge the last grid that it prints, other than the puzzle itself."""
        grids = [
            each for each in _printed_grids(printout, len(case[0])) if each != _as_numbers(case[0])
        ]
        forms = [Form([*grids[-1:]], [])] if grids else []
        return judge_one(printout, forms, judge, "Print the grid, with a line for each row.")

    def _dialects(self, signature: str) -> list[Task]:
        forms = {"as text": ".", "with -1 for empty": -1, "with None for empty": None}
        others = (dialect(self, words, partial(_with_blank, forms[words])) for words in forms)
        return [*others] if self is SUDOKU else []


def _printed_grids(printout: Printout, side: int) -> list[list[list[int]]]:
    rows = [[*row[0]] if len(row) == 1 else row for each in printout.tables for row in each.cells]
    return in_groups([[_DIGITS.get(c, 0) for c in row] for row in rows if len(row) == side], side)


def _with_blank(blank: object, grid: list[list[int]]) -> Case:
    write = str if isinstance(blank, str) else int
    return ([[write(digit) if digit else blank for digit in row] for row in grid],)


def _grid(rows: str) -> tuple[list[list[int]]]:
    return ([[int(digit) for digit in row] for row in rows.split()],)


_SUDOKUS = [
    "1234 3412 2143 4320",
    "0234 3412 2103 4301",
    "0034 3400 0043 4300",
    "1000 0000 3201 0123",  # The first digit that fits must be taken back.
    "0000 0012 0100 3000",
    "1000 0020 0300 0004",
    "0230 1000 0000 0004",  # It has no solution.
    "0000 0000 0000 0000",
    "107000000 204070000 569008100 312007005 050091073 098325014 603080901 000002040 941030780",
    # A solver that overlooks any one row or column of a box goes wrong on the next two.
    "607213084 304060092 125098076 201046037 470130800 839052041 563974218 710080000 948020053",
    "362145879 847329516 015000300 104580960 038207401 250010700 080031245 591470600 400806100",
    # This one has no solution, and the last is hard.
    "137000000 204070000 569008100 312007005 050091073 098325014 603080901 000002040 941030780",
    "008002701 900006580 000070004 500700400 300000000 009650000 203000000 000040300 007000060",
]
SUDOKUS = [*map(_grid, _SUDOKUS)]
SUDOKU = SudokuTask("sudoku", SUDOKUS, valid=judge_sudoku, puzzle=Sudoku, time_limit=20)
