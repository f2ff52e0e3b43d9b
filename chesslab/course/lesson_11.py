"""Lesson 11: sudoku, mazes and maps."""

from dataclasses import replace
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.scene import Scene
from chesslab.course.sudoku_task import SUDOKUS, SudokuTask, judge_sudoku
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.puzzle import drawn_as
from chesslab.puzzles.sudoku import Sudoku

Grid = list[list[int]]


def _options(grid: Grid, row: int, col: int) -> set[int]:
    puzzle, emptied = Sudoku(grid), [((row, col), digit) for digit in range(1, len(grid) + 1)]
    return {choice[1] for choice in emptied if not puzzle.conflict([], choice)}


def _empty_squares(grid: Grid) -> list[Square]:
    return [(row, col) for row, col in Board(len(grid)).squares if not grid[row][col]]


def _judge_tightest(answer: Any, grid: Grid) -> str | None:
    counts = {square: len(_options(grid, *square)) for square in _empty_squares(grid)}
    if not counts:
        return None if answer is None else f"It gives {answer}, but no square is empty."
    best = min(counts, key=counts.__getitem__)
    if tuple(answer) not in counts:
        return f"It gives {tuple(answer)}, which is no empty square."
    if (count := counts[tuple(answer)]) > counts[best]:
        return f"It gives {tuple(answer)}, with {count} options, but {best} has {counts[best]}."
    return None


def _grid_scene(grid: Grid, *square: int) -> Scene:
    return replace(Sudoku(grid).scene([], str), came=[(square[0], square[1])] if square else [])


_GRIDS = [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]], *(grid for (grid,) in SUDOKUS)]
# Taking the first empty square, a search makes over 60,000 calls here.
_HARD = "000020000 003500104 000000209 802000030 300005900 010000052 270610008 009008006 000400000"


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "options-of-a-square",
        lambda: len(_options([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]], 0, 1)),
        "Its row has the 1 and its column has the 3. That leaves 2 and 4.",
        "Cross off the digits of its row, of its column, and of its 2 x 2 box.",
    ),
    Task(
        "sudoku-options",
        [(grid, *square) for grid in _GRIDS[1:] for square in _empty_squares(grid)[::3]],
        reference=_options,
        puzzle=drawn_as(_grid_scene),
        hints={
            "any": "A digit is ruled out by the row, by the column, and by every square of the box."
        },
    ),
    Task(
        "tightest-square",
        [(grid,) for grid in _GRIDS],
        valid=_judge_tightest,
        puzzle=drawn_as(_grid_scene),
        hints={"any": "Look at every empty square. One with no option at all is the tightest."},
    ),
    SudokuTask(
        "hard-sudoku",
        [*SUDOKUS, ([[*map(int, row)] for row in _HARD.split()],)],
        valid=judge_sudoku,
        puzzle=Sudoku,
        max_lines=10_000_000,
        time_limit=60,
        hints={"endless": "Does the search go on with the square that tightest gives?"},
    ),
]
