"""The exercises of lessons 8 to 11."""

from dataclasses import replace
from itertools import pairwise, product
from math import prod
from typing import Any

from chesslab.core.board import Board
from chesslab.core.pieces import KING, QUEEN, Piece
from chesslab.core.scene import Scene
from chesslab.course.warm_ups import SMALL_SUMS
from chesslab.puzzles import colouring, maze, sudoku
from chesslab.puzzles.boards import BY_COLUMNS, Holes
from chesslab.puzzles.forms import Form, as_choice
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.sequences import Brackets, SubsetSum
from chesslab.puzzles.sudoku import SUDOKUS, Sudoku, easier, grid_of
from chesslab.puzzles.task import Prediction, Task
from chesslab.solvers.placements import count_placements, find_placement, placements


def _one_row_back(n: int) -> int:
    """The count if diagonals are tested against the previous row only."""
    rooks = (each.squares for each in placements("rook", n))
    return sum(all(abs(a[1] - b[1]) > 1 for a, b in zip(s, s[1:], strict=False)) for s in rooks)


class _QueensByRows(Placing):
    """Read by columns, a search that mixes up a hole's row and column would look right."""

    def __init__(self, n: int, holes: Holes) -> None:
        super().__init__(QUEEN, Board(n, blocked=holes), n)

    def forms(self) -> dict[str, Form]:
        return {name: form for name, form in super().forms().items() if name != BY_COLUMNS}


Grid = list[list[int]]


def _options(grid: Grid, row: int, col: int) -> set[int]:
    puzzle, emptied = Sudoku(grid), [((row, col), digit) for digit in range(1, len(grid) + 1)]
    return {choice[1] for choice in emptied if not puzzle.conflict((), choice)}


def _judge_tightest(answer: Any, grid: Grid) -> str | None:
    counts = {square: len(_options(grid, *square)) for square in Sudoku(grid).empty}
    if not counts:
        return None if answer is None else f"It gives {answer}, but no square is empty."
    best = min(counts, key=counts.__getitem__)
    if answer is None or tuple(answer) not in counts:
        return f"It gives {as_choice(answer)}, which is no empty square."
    if (count := counts[tuple(answer)]) > counts[best]:
        return f"It gives {tuple(answer)}, with {count} options, but {best} has {counts[best]}."
    return None


def _grid_scene(grid: Grid, *square: int) -> Scene:
    asked = [(square[0], square[1])] if square else None
    return replace(Sudoku(grid).picture(()), came=asked, words={"values": "", "came": "asked for"})


_GRIDS = [[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]], *(grid for (grid,) in SUDOKUS)]
# The square with no option, or with the fewest, is in many places among these.
_TRICKY = ["1200 0030 0040 0000", "0120 3000 4000 0000", "0000 0004 0003 0210"]
_TRICKY += ["3000 2003 0001 0400", "3020 0010 1302 0000", "3021 0400 0000 0000"]
# Taking the first empty square, a search makes over 60,000 calls here.
_HARD = "000020000 003500104 000000209 802000030 300005900 010000052 270610008 009008006 000400000"


EXERCISES: list[Task | Prediction] = [
    # Lesson 8: counting without listing.
    Prediction(
        "families-of-six",
        lambda: len(placements("queen", 6).up_to_symmetry()),
        "Each looks the same after a half turn, so their one family has 4 members, not 8.",
        "Draw them with cl.placements('queen', 6). Turn the first, and mirror it.",
    ),
    Task(
        "mirror",
        [([col for _, col in each.squares],) for n in (4, 5, 6) for each in placements(QUEEN, n)],
        reference=lambda cols: [len(cols) - 1 - col for col in cols],
        picture=lambda cols: Scene(Board(len(cols) or 1), QUEEN, [*enumerate(cols)]),
        hints={"any": "In a mirror column 0 becomes column n - 1, and the rows stay as they are."},
    ),
    Task(
        "kings-in-a-row",
        [*range(1, 13), 40, 100],
        reference=lambda n: sum(count_placements(KING, (1, n), k) for k in range(n + 1)),
        hints={"endless": "Does every n come to a base case? Do all the calls share one memo?"},
        max_lines=20_000,
    ),
    Task(
        "guess-nodes",
        [([],), ([4],), ([4, 2],), ([5, 2, 1, 1, 1],), ([8, 5, 3, 0],)],
        reference=lambda choices: sum(prod(choices[:depth]) for depth in range(len(choices) + 1)),
        hints={"any": "Add up the nodes of every level, the root too."},
    ),
    # Lesson 9: the bug hunt.
    Prediction(
        "smallest-failing-board",
        lambda: next(n for n in range(1, 9) if _one_row_back(n) != count_placements("queen", n)),
        "On a smaller board, all that gets past its test happens to be right.",
        "Compare len(bug_one(n)) with cl.count_placements('queen', n) for n = 1, 2, 3 and so on.",
    ),
    Task("n-rooks", range(1, 6), reference=lambda n: placements("rook", n)),
    # Lesson 10: your own puzzle.
    Prediction(
        "camels-on-three",
        lambda: len(find_placement(Piece("camel", [(1, 3)]), 3, "max") or ()),
        "The leap does not fit on the board, so no camel attacks another.",
        "Put a camel in a corner of 3 x 3. Where can it go?",
    ),
    Task(
        "queens-with-holes",
        [(4, []), (4, [(0, 1)]), (1, [(0, 0)]), (5, [(0, 1), (2, 2)]), (6, [(1, 3), (4, 4)])],
        puzzle=_QueensByRows,
    ),
    Task(
        "subset-sum",
        [*SMALL_SUMS, ([5, 1, 3, 2], 4), ([2, 3, 5, 7, 8, 10], 15)],
        puzzle=SubsetSum,
        hints={"any": "After a choice, which numbers are left, and how much of the target?"},
    ),
    Task(
        "brackets",
        range(1, 7),
        puzzle=Brackets,
        hints={"any": "When may a bracket be closed, and when is the string complete?"},
    ),
    Task(
        "ones-apart",
        range(1, 6),
        reference=lambda n: {
            row for row in product((0, 1), repeat=n) if (1, 1) not in pairwise(row)
        },
        hints={"any": "Does conflict give words for a digit that breaks the rule, and else None?"},
    ),
    # Lesson 11: sudoku, mazes and maps.
    Prediction(
        "options-of-a-square",
        lambda: len(_options([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]], 0, 1)),
        "Its row has the 1 and its column has the 3. That leaves 2 and 4.",
        "Cross off the digits of its row, of its column, and of its 2 x 2 box.",
    ),
    Task(
        "sudoku-options",
        [(grid, *square) for grid in _GRIDS[1:] for square in Sudoku(grid).empty[::3]],
        reference=_options,
        picture=_grid_scene,
        hints={
            "any": "A digit is ruled out by the row, by the column, and by every square of the box."
        },
    ),
    # The lesson says how each case is passed, so no other dialect is tried.
    replace(sudoku.TASKS[0], name="plain-sudoku", dialects={}),
    replace(maze.TASKS[0], name="way-out", dialects={}),
    replace(colouring.TASKS[0], name="colour-map", dialects={}),
    Task(
        "tightest-square",
        [(grid,) for grid in (*_GRIDS, *map(grid_of, [*_TRICKY, " ".join(["0" * 9] * 9)]))],
        valid=_judge_tightest,
        picture=_grid_scene,
        hints={"any": "Look at every empty square. One with no option at all is the tightest."},
    ),
    Task(
        "hopeless-sudoku",
        [(grid,) for grid in (*_GRIDS[:2], *map(grid_of, _TRICKY), *_GRIDS[2:])],
        reference=lambda grid: not all(_options(grid, *each) for each in Sudoku(grid).empty),
        picture=_grid_scene,
        hints={"any": "Is there an empty square for which options gives an empty list?"},
    ),
    Task(
        "hard-sudoku",
        [*SUDOKUS, (grid_of(_HARD),)],
        wants="one",
        puzzle=Sudoku,
        easier=easier,
        max_lines=10_000_000,
        time_limit=60,
        hints={
            "endless": "Does every call, not just the first, take the square that tightest gives?"
        },
    ),
]
