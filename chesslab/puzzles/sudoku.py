"""Sudoku, on 4 x 4 or 9 x 9. A choice is a square and a digit."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import chain, product
from math import isqrt
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.scene import Scene
from chesslab.puzzles.forms import BLANKS, Form, cells, require
from chesslab.puzzles.puzzle import Choices, Conflict, Puzzle
from chesslab.puzzles.task import Case, Task

_KEPT = 3  # The first squares stay empty, so that a run still shows a search.


def _digit(cell: Any) -> int:
    return 0 if cell in (None, -1, *BLANKS) else int(cell)


class Sudoku(Puzzle):
    is_ordered = False

    def __init__(self, grid: Sequence[Sequence[Any]]) -> None:
        self.board, self.box = Board(len(grid)), isqrt(len(grid))
        require(self.box**2 == len(grid))
        self.given = {(r, c): d for r, c in self.board.squares if (d := _digit(grid[r][c]))}
        self.empty = [square for square in self.board.squares if square not in self.given]

    def options(self, path: Choices) -> Iterable[tuple[Square, int]]:
        return product(self.empty[len(path) : len(path) + 1], range(1, self.board.rows + 1))

    def conflict(self, path: Choices, choice: tuple[Square, int]) -> Conflict | None:
        (row, col), digit = square, _ = choice
        if square in self.given:
            return Conflict(f"a given digit is written over at {square}")
        if digit not in range(1, self.board.rows + 1):
            return Conflict(f"{digit!r} is no digit of this sudoku")
        for (r, c), other in chain(self.given.items(), path):
            if other == digit:
                in_box = (r // self.box, c // self.box) == (row // self.box, col // self.box)
                if unit := "row" if r == row else "column" if c == col else in_box and "box":
                    words = f"the {digit}s at {(r, c)} and {square} share a {unit}"
                    return Conflict(words, "attacking", ((r, c), other))
        return None

    def is_solution(self, path: Choices) -> bool:
        return len(path) == len(self.empty)

    def lack(self, path: Choices) -> Conflict:
        square = min({*self.empty} - {*dict(path)}, default=None)
        return Conflict(f"the square {square} is left empty", "incomplete")

    def forms(self) -> dict[str, Form]:
        def written(key: Any, item: Any) -> list[tuple[Square, int]]:
            digits = [(square, _digit(cell)) for square, cell in cells(self.board, key, item)]
            return [(at, digit) for at, digit in digits if digit != self.given.get(at, 0)]

        return {"a grid": written}

    def read_answer(self, answer: Any) -> dict[str, Choices]:
        is_whole = isinstance(answer, list) and len(answer) == self.board.rows
        return super().read_answer(answer) if is_whole else {}

    def picture(self, path: Choices) -> Scene:
        values = {square: str(digit)[:3] for square, digit in path}
        givens = {at: str(digit) for at, digit in self.given.items() if at not in values}
        words = {"values": "chosen", "clashes": "the same digit"}
        return Scene(
            self.board, style="plain", boxes=self.box, givens=givens, values=values, words=words
        )

    def spot(self, choice: tuple[Square, int], index: int) -> Square:
        return choice[0]

    def name_of(self, choice: tuple[Square, int]) -> str:
        return f"{choice[1]} at {choice[0]}"

    def sentence_for(self, choice: tuple[Square, int]) -> str:
        return f"A {choice[1]} goes on {choice[0]}"


def _large_only(blank: object, grid: list[list[int]]) -> Case | None:
    write = str if isinstance(blank, str) else int
    return ([[write(d) if d else blank for d in row] for row in grid],) if len(grid) == 9 else None


def easier(grid: list[list[int]]) -> Iterator[Case]:
    """The same sudoku with a part of its solution filled in: a half, then a quarter, and so on."""
    solution = next(Sudoku(grid).solutions(), ())[_KEPT:]
    size = len(solution)
    while size := size // 2:
        for start in range(0, len(solution), size):
            filled = deepcopy(grid)
            for (row, col), digit in solution[start : start + size]:
                filled[row][col] = digit
            yield (filled,)


def grid_of(rows: str) -> list[list[int]]:
    return [[*map(int, row)] for row in rows.split()]


_SUDOKUS = [
    "1234 3412 2143 4320",
    "0234 3412 2103 4301",
    "0034 3400 0043 4300",
    "1000 0000 3201 0123",  # The first digit that fits must be taken back.
    "0000 0012 0100 3000",
    "1000 0020 0300 0004",
    "0230 1000 0000 4000",  # It has no solution.
    "0000 0000 0000 0000",
    "362145879 847329516 915768324 174583962 638207451 259614738 786931245 591472683 423856197",
    "062145879 847329516 915768324 174583962 638297451 259614738 786931245 591472683 423856190",
    # These few squares need the row, the column, the box and an undo, from 1 up or from 9 down.
    "362145879 807329506 905760300 174583962 638297451 259614738 706930205 591472683 420806197",
    "107000000 204070000 569008100 312007005 050091073 098325014 603080901 000002040 941030780",
    # A solver that overlooks any one row or column of a box goes wrong on the next two.
    "607213084 304060092 125098076 201046037 470130800 839052041 563974218 710080000 948020053",
    "362145879 847329516 015000300 104580960 038207401 250010700 080031245 591470600 400806100",
    # With the next, so does one that overlooks any one place of a row or a column.
    "147502090 293701500 568943100 832694700 974315268 651827439 716250843 309470615 485130927",
    # This one has no solution, and the last is hard.
    "107200000 204070000 569008100 312007005 050091073 098325014 603080901 000002040 941030780",
    "008002701 900006580 000070004 500700400 300000000 009650000 203000000 000040300 007000060",
]
SUDOKUS = [(grid_of(rows),) for rows in _SUDOKUS]
_DIALECTS = {
    f"9 x 9 grids only, with {blank!r} for empty": partial(_large_only, blank)
    for blank in (0, ".", -1, None)
}
TASKS = [
    Task(
        "sudoku",
        SUDOKUS,
        puzzle=Sudoku,
        wants="one",
        time_limit=20,
        easier=easier,
        dialects=_DIALECTS,
    )
]
