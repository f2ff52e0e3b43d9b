"""The task "maze". A way may be given as its squares, as its moves, or marked on a grid."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from random import Random
from textwrap import wrap
from typing import Any

from chesslab.core.board import Board, Square, is_pair
from chesslab.course.dialects import dialect
from chesslab.judging.by_rules import fault_in, judge_several, picture_of, unless_none
from chesslab.judging.diagnosis import Diagnosis, unreadable
from chesslab.judging.forms import cells, is_none
from chesslab.judging.printed import Judge, contradiction, without_answers
from chesslab.judging.task import Case, Task
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.maze import Maze
from chesslab.puzzles.puzzle import Path
from chesslab.reading.printout import Printout, in_groups
from chesslab.reading.tables import is_number

_MOVES = {"r": (0, 1), "d": (1, 0), "l": (0, -1), "u": (-1, 0)}  # right and down come first
_MOST_WALKS = 20_000
_FORMS = "a list of (row, col) pairs, or None if there is no way"
_PRINT_FORMS = "Print the way as (row, col) pairs, as moves such as DDRR, or marked on a grid."


def _steps(path: Path) -> list[Choice]:
    if not path:
        return [((0, 0), None)]
    row, col = path[-1][0]
    return [((row + r, col + c), None) for r, c in _MOVES.values()]


def _judge(answer: Any, rows: list[str]) -> Diagnosis | None:
    puzzle = Maze(rows)
    if is_none(answer) or answer in ([-1], ["-1"]):  # Practice sites ask for that.
        diagnosis = unless_none(answer, puzzle, _steps)
        if diagnosis and not unless_none(answer, puzzle, lambda path: _steps(path)[:2]):
            return replace(
                diagnosis, hint="Every way here has a step up or to the left. Can yours?"
            )
        return diagnosis
    ways = [_way(answer, puzzle)]
    if ways == [None] and isinstance(answer, list):
        ways = [_way(each, puzzle) for each in answer]
    paths: list[Path] = []
    for way in ways:
        if way is None:
            return unreadable(answer, _FORMS)
        if isinstance(way, set):
            sentence = "The squares that it marks make no single way from the start to the end."
            return Diagnosis("incomplete", sentence, replace(picture_of(puzzle, []), wrong=way))
        paths.append([(square, None) for square in way])
        if fault := fault_in(
            puzzle, paths[-1], f"The way ends at {way[-1]}, not at {puzzle.goal}."
        ):
            return fault
    return judge_several(paths, puzzle, _steps)


def _way(answer: Any, puzzle: Maze) -> list[Square] | set[Square] | None:
    """The answer's squares in order, or a set of them if its marks make no single way."""
    if isinstance(answer, str) and {*answer.lower()} <= _MOVES.keys():
        way = [(0, 0)]
        for down, across in map(_MOVES.__getitem__, answer.lower()):
            way.append((way[-1][0] + down, way[-1][1] + across))
        return way
    with suppress(ValueError, TypeError):
        if puzzle.board.cols > 2 and answer and all(isinstance(row, list) for row in answer):
            grid = cells(answer, puzzle.board)
            is_numbered = grid[0, 0] != grid[puzzle.goal]
            marked = {s for s in grid if grid[s] == grid[0, 0] or is_numbered and grid[s]}
            return _in_order(marked, puzzle.goal)
    if isinstance(answer, list) and answer and all(map(is_pair, answer)):
        return [(row, col) for row, col in answer]
    return None


def _in_order(marked: set[Square], goal: Square) -> list[Square] | set[Square] | None:
    """Walk through all the marked squares. None if there are too many orders to try."""
    tried = 0
    for way in islice(_walks([(0, 0)], marked, goal), _MOST_WALKS):
        if way[-1] == goal and len(way) == len(marked):
            return way
        tried += 1
    return marked if tried < _MOST_WALKS else None


def _walks(way: list[Square], marked: set[Square], goal: Square) -> Iterator[list[Square]]:
    yield way
    for square, _ in _steps([(way[-1], None)]):
        if way[-1] != goal and square in marked and square not in way:
            yield from _walks([*way, square], marked, goal)


def _printed_ways(printout: Printout, board: Board) -> list[Any]:
    text = re.sub(r"\b(down|left|right|up)\b", lambda word: word[0][0], printout.text)
    text = re.sub(r"\b([dlru])\b[-> ,']+(?=[dlru]\b)", r"\1", text)  # as in "D -> R"
    if moves := re.findall(rf"\b[dlru]{{{board.rows + board.cols - 2},}}\b", text):
        return moves
    rows = [row for each in printout.boards if each.widths == {board.cols} for row in each.cells]
    numbers = [[int(cell) if is_number(cell) else cell for cell in row] for row in rows]
    grids = in_groups(numbers, board.rows) if len(rows) % board.rows == 0 else []
    paths = [each.numbers for each in printout.boards if each.widths == {2} and each.numbers]
    return [*grids, *(each for each in paths if len(each) > 1)]


def _unlike_the_start(way: Any, board: Board) -> set[Square] | None:
    """For a grid, the squares with another mark than the top left one."""
    if not (isinstance(way, list) and len(way[0]) == board.cols):
        return None
    return {(r, c) for r, row in enumerate(way) for c, mark in enumerate(row) if mark != way[0][0]}


class _MazeTask(Task):
    _wants_all = False

    def _judge_print(self, printout: Printout, case: Case, judge: Judge) -> Diagnosis | None:
        """Judge the printed ways, but not the maze itself or an empty grid beside them."""
        puzzle = self._puzzle_of(case)
        assert isinstance(puzzle, Maze)
        board = puzzle.board
        shown = [w for w in _printed_ways(printout, board) if _unlike_the_start(w, board) != set()]
        if ways := [way for way in shown if _unlike_the_start(way, board) != {*board.blocked}]:
            return judge(ways) or contradiction(printout)
        if printout.ends_on_an_empty_board:
            return judge([])
        if shown and not printout.says_none and judge([]):
            fault = judge(shown)  # There is none if the maze is just one corridor.
            sentence = "It prints every open square, and no single way."
            return fault and replace(fault, sentence=sentence)
        return without_answers(printout, judge, _PRINT_FORMS)

    def _dialects(self, signature: str) -> list[Task]:
        """The mazes as grids of numbers. They are square, as such functions mostly assume."""
        square = replace(self, cases=[(_widened(rows, 5, 5),) for (rows,) in self.cases])
        extras = {
            "": (),
            " and its size": (5,),
            " and two squares": ((0, 0), (4, 4)),
            " and four numbers": (0, 0, 4, 4),
        }
        return [
            dialect(square, f"with {wall} for a wall{words}", partial(_as_numbers, wall, extra))
            for wall, (words, extra) in product((0, 1), extras.items())
        ]

    def _cases_like(self, own: Case) -> list[Case]:
        rng, height, width = Random(0), len(own[0]), len(own[0][0])
        mazes = [rows for (rows,) in self.cases if len(rows) <= height and len(rows[0]) <= width]
        mazes = [rows for rows in mazes if rows[-1][-1] == "."]
        for _ in range(20):  # Open ground has so many ways that a right search may take too long.
            across = min(width, 5)
            marks = "".join([".", *rng.choices("..#", k=min(height, 5) * across - 2), "."])
            mazes.append(wrap(marks, across))
        walled_up = [*own[0][:-1], own[0][-1][:-1] + "#"]
        return [own, *((_widened(rows, height, width),) for rows in mazes), (walled_up,)]


def _widened(rows: list[str], height: int, width: int) -> list[str]:
    """Enlarge a maze, with a corridor from its way out to the new corner."""
    rows = [*(row.ljust(width, "#") for row in rows[:-1]), rows[-1].ljust(width, ".")]
    return rows + [".".rjust(width, "#")] * (height - len(rows))


def _as_numbers(wall: int, extra: Case, rows: list[str]) -> Case:
    return [[wall if cell == "#" else 1 - wall for cell in row] for row in rows], *extra


_MAZES = [
    ".",
    "..",
    ". .",
    ".# #.",
    ".. #.",
    "... .#. .#.",
    "... .## ...",
    "... ..# .#.",
    ".#... .#.#. ...#.",
    "..... ####. ..... .#### .....",
    ".... .##. .#.. .#.# .#..",
    "...## ##.## ##... ##... ##...",  # It has 12 ways, and they end from both sides.
    "..... .###. .###. .###. ....#",  # The way out is a wall.
]
_HINTS = {
    "crash": "The maze is strings, with # for a wall, and need not be square. Step to the crash."
}
MAZE = _MazeTask(
    "maze", [(rows.split(),) for rows in _MAZES], valid=_judge, puzzle=Maze, hints=_HINTS
)
