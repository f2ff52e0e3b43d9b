"""The tasks that are not chess: orders, subsets, sudoku, mazes and maps."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import Any

from chesslab.core.board import Square, is_pair
from chesslab.core.errors import is_integer
from chesslab.core.scene import Scene
from chesslab.core.words import brief, plural
from chesslab.judging.diagnosis import Diagnosis, absent, unreadable
from chesslab.judging.forms import is_none, plain
from chesslab.judging.task import Case, Task
from chesslab.puzzles.colouring import Colouring
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.maze import Maze
from chesslab.puzzles.puzzle import Path, Puzzle
from chesslab.puzzles.sequences import Permutations, Subsets
from chesslab.puzzles.sudoku import Sudoku


def _picture(puzzle: Puzzle, path: Path) -> Scene:
    return puzzle.marked(puzzle.scene(path, str), puzzle.first_conflict(path))


def _fault(puzzle: Puzzle, path: Path, if_unfinished: str) -> Diagnosis | None:
    """Judge one answer by the same rules that the stepper uses."""
    if conflict := puzzle.first_conflict(path):
        return Diagnosis(conflict.kind, conflict.sentence, _picture(puzzle, path))
    if not puzzle.is_solution(path):
        return Diagnosis("incomplete", if_unfinished, _picture(puzzle, path))
    return None


def _judge_all(
    answer: Any, puzzle: Subsets, right: list[Any], key: Callable[..., Any]
) -> Diagnosis | None:
    """`key` makes two answers that count as the same equal."""
    if answer is None:
        return absent(
            answer, f"{list(right[-1])} is an answer", _picture(puzzle, [*enumerate(right[-1])])
        )
    if not (isinstance(answer, list) and all(isinstance(each, list) for each in answer)):
        return unreadable(answer, "a list of answers, each a list, a tuple or a set of items")
    for each in answer:
        if strangers := [item for item in each if item not in [*puzzle.items]]:
            return Diagnosis(
                "wrong-answer", f"One answer holds {brief(strangers[0])}, which is no item."
            )
        if fault := _fault(puzzle, [*enumerate(each)], f"The answer {each} leaves out an item."):
            return fault
    found = Counter(map(key, answer))
    for each in right:
        scene, times = _picture(puzzle, [*enumerate(each)]), found[key(each)]
        if times > 1:
            return Diagnosis("repeated", f"The answer {list(each)} comes {times} times.", scene)
    for each in right:
        if not found[key(each)]:
            sentence = f"It finds {len(found)} of the {len(right)}, and misses {list(each)}."
            return Diagnosis("missing", sentence, _picture(puzzle, [*enumerate(each)]))
    return None


def _judge_orders(answer: Any, items: list[int]) -> Diagnosis | None:
    return _judge_all(answer, Permutations(items), [*permutations(items)], tuple)


def _judge_subsets(answer: Any, items: list[int]) -> Diagnosis | None:
    right = [each for k in range(len(items) + 1) for each in combinations(items, k)]
    return _judge_all(answer, Subsets(items), right, frozenset)


def _solve(
    puzzle: Puzzle, options: Callable[[Path], Iterable[Choice]], path: Path = ()
) -> Path | None:
    """Plain backtracking. The cases are small enough for it."""
    if puzzle.is_solution(path):
        return path
    allowed = (choice for choice in options(path) if not puzzle.conflict(path, choice))
    return next(filter(None, (_solve(puzzle, options, [*path, each]) for each in allowed)), None)


def _unless_none(
    answer: Any, puzzle: Puzzle, options: Callable[[Path], Iterable[Choice]]
) -> Diagnosis | None:
    solution = _solve(puzzle, options)
    return (
        None
        if solution is None
        else absent(answer, "there is a solution", _picture(puzzle, solution))
    )


def judge_sudoku(answer: Any, grid: list[list[int]]) -> Diagnosis | None:
    puzzle, side = Sudoku(grid), len(grid)
    empty = [(row, col) for row, col in puzzle.board.squares if not grid[row][col]]
    if is_none(answer):
        return _unless_none(
            answer, puzzle, lambda path: product([empty[len(path)]], range(1, side + 1))
        )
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
    return _fault(puzzle, path, f"It leaves {plural(len(empty) - len(path), 'square')} empty.")


class SudokuTask(Task):
    def _side(self, case: Case) -> int:
        return len(case[0])

    def _is_small(self, case: Case) -> bool:
        return len(case[0]) < 9

    def _may_refuse(self, case: Case) -> bool:
        return self._is_small(case)

    def _is_written_for_larger(self, error: BaseException | None) -> bool:
        """Most solvers have the 9 and the 3 typed in, and so run off a 4 x 4 grid."""
        frames = traceback.walk_tb(error.__traceback__) if isinstance(error, IndexError) else ()
        found = [
            (*f.f_code.co_consts, *f.f_globals.values())
            for f, _ in frames
            if "chesslab." not in f.f_globals["__name__"]
        ]
        return any(type(value) is int and value in (3, 9) for each in found for value in each)

    def _answer(self, result: Any, arguments: Case) -> Any:
        """The grid may be returned, or left in place by a function that gives True or nothing."""
        result = next(result, False) if isinstance(result, Iterator) else plain(result)
        is_filled = all(all(row) for row in arguments[0])
        return arguments[0] if result is True or result is None and is_filled else result


def _steps_from(square: Square) -> list[Choice]:
    return [((square[0] + r, square[1] + c), None) for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0))]


def _judge_maze(answer: Any, rows: list[str]) -> Diagnosis | None:
    puzzle = Maze(rows)
    if is_none(answer):
        return _unless_none(
            answer, puzzle, lambda path: _steps_from(path[-1][0]) if path else [((0, 0), None)]
        )
    if not (isinstance(answer, list) and all(map(is_pair, answer))):
        return unreadable(answer, "a list of (row, col) pairs, or None if there is no way")
    path = [(tuple(square), None) for square in answer]
    return _fault(puzzle, path, f"The way ends at {path[-1][0]}, not at {puzzle.goal}.")


def _judge_colouring(answer: Any, neighbours: list[list[int]], k: int) -> Diagnosis | None:
    puzzle, nodes = Colouring(neighbours, k), range(len(neighbours))
    if is_none(answer):
        return _unless_none(answer, puzzle, lambda path: product([len(path)], range(k)))
    colours = dict(enumerate(answer)) if isinstance(answer, list) else answer
    is_readable = isinstance(colours, dict) and colours.keys() <= {*nodes}
    if not (is_readable and all(isinstance(each, int | str | None) for each in colours.values())):
        return unreadable(
            answer, "a list or dict with a colour for each node, or None if k are too few"
        )
    path = [(node, colours[node]) for node in nodes if colours.get(node) not in (None, -1)]
    return _fault(
        puzzle, path, f"It leaves {plural(len(nodes) - len(path), 'node')} with no colour."
    )


def _grid(rows: str) -> tuple[list[list[int]]]:
    return ([[int(digit) for digit in row] for row in rows.split()],)


def _graph(edges: str, k: int) -> tuple[list[list[int]], int]:
    pairs = [(int(edge[0]), int(edge[1])) for edge in edges.split()]
    nodes: Sequence[int] = range(1 + max(map(max, pairs), default=0))
    return [[b for b in nodes if (a, b) in pairs or (b, a) in pairs] for a in nodes], k


_ITEMS = [([7, 4, 9, 5, 8][:n],) for n in range(1, 6)]  # None of them could be an index.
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
]
_GRAPHS = [
    _graph("", 1),
    _graph("01", 1),
    _graph("01", 2),
    _graph("01 12 02", 2),
    _graph("01 12 02", 3),
    _graph("02 23 31", 2),  # The first colour that fits node 1 must be taken back.
    _graph("01 12 23 34 40", 2),
    _graph("03 05 12 14 25 34", 2),
    _graph("05 15 25 35 45 01 12 23 34 40", 3),
    _graph("05 15 25 35 45 01 12 23 34 40", 4),
    _graph("03 05 07 12 14 16 25 27 34 36 47 56 02", 3),
]
_ROWS = "The maze comes as strings, with # for a wall, and need not be square. Step to the crash."
_LISTS = "neighbours[i] lists the neighbours of node i: it is no matrix. Step to the crash."
_TASKS = [
    Task("permutations", _ITEMS, valid=_judge_orders, puzzle=Permutations),
    Task("subsets", [([],), *_ITEMS], valid=_judge_subsets, puzzle=Subsets),
    SudokuTask("sudoku", SUDOKUS, valid=judge_sudoku, puzzle=Sudoku, time_limit=20),
    Task(
        "maze",
        [(rows.split(),) for rows in _MAZES],
        valid=_judge_maze,
        puzzle=Maze,
        hints={"crash": _ROWS},
    ),
    Task("colouring", _GRAPHS, valid=_judge_colouring, puzzle=Colouring, hints={"crash": _LISTS}),
]
OTHER_TASKS = {task.name: task for task in _TASKS}
