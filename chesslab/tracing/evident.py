"""Which puzzle a search is evidently solving, when no one has said.

The search must be seen to keep the puzzle's rules. If it keeps those of several, as it may on a
small board, a name in its code picks one. Comments and strings count for nothing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square
from chesslab.core.errors import is_integer
from chesslab.core.pieces import KNIGHT, QUEEN, ROOK, STANDARD, Piece, reaches
from chesslab.puzzles.decoders import Reading, entries_of
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import Puzzle
from chesslab.puzzles.sudoku import Sudoku
from chesslab.puzzles.touring import Touring
from chesslab.recording.functions import Function
from chesslab.recording.variable import Variable
from chesslab.tracing.tree import Tree

_ENOUGH_STEPS = 4  # So many choices in a row do not keep a rule by chance.
# A faulty program strays off the board now and then. A table of moves lies mostly off it.
_MOSTLY_ON_THE_BOARD = 0.5
_MOSTLY_ROW_BY_ROW = 0.7  # A list of columns is filled in order. A list of flags is not.
_MANY_JUMPS = 1 / 3  # Even a tour that wraps round the edges has this share of true jumps.
Step = tuple[Square, Square]


@dataclass(frozen=True)
class Clues:
    """What the call and its code say about the puzzle."""

    numbers: tuple[int, ...]  # the whole-number arguments
    size: Board | None
    piece: Piece | None  # given as an option, or as an argument
    takes_piece: bool  # Is it an argument? Then another one probably says how many.
    names: str  # those of the functions and their variables, as lower-case words

    @classmethod
    def of(
        cls,
        arguments: Sequence[Any],
        functions: list[Function],
        size: Board | None,
        piece: Piece | None,
    ) -> "Clues":
        pieces = [STANDARD.get(each.lower()) if type(each) is str else each for each in arguments]
        argument = next((each for each in pieces if type(each) is Piece), None)
        size = size or next((each for each in arguments if type(each) is Board), None)
        names = " ".join(
            name for each in functions for name in (each.code.co_qualname, *each.names)
        )
        words = re.sub(r"([a-z])([A-Z])", r"\1 \2", names).lower()
        numbers = tuple(int(each) for each in arguments if is_integer(each))
        return cls(numbers, size, piece or argument, argument is not None, words)

    @property
    def side(self) -> int | None:
        likely = (n for n in self.numbers if 1 < n <= MAX_SIDE)
        return self.size.cols if self.size else next(likely, 1 if 1 in self.numbers else None)

    def mention(self, word: str) -> bool:
        return bool(re.search(f"(?<![a-z])n?{word}", self.names))


def board_of(variable: Variable, reading: Reading, clues: Clues) -> tuple[Board, bool]:
    """The board, and whether its size is known. If not, it is just large enough."""
    if clues.size or reading.shape:
        return clues.size or Board([min(side, MAX_SIDE) or 1 for side in reading.shape or ()]), True
    squares = {s for entry in entries_of(variable) for s, _ in reading.choices(*entry)} or {(0, 0)}
    rows, cols = (max(0, *(square[axis] for square in squares)) + 1 for axis in (0, 1))
    reach = cols if reading.is_by_rows else max(rows, cols)  # A list may outgrow the board.
    if (rows, cols) == clues.numbers[:2] and max(rows, cols) <= MAX_SIDE:
        return Board(rows, cols), True
    side = next((n for n in clues.numbers if reach - 1 <= n <= MAX_SIDE and n > 0), None)
    return Board(side or min(max(rows, cols), MAX_SIDE)), side is not None


def evident(
    tree: Tree, reading: Reading, board: Board, is_size_known: bool, clues: Clues
) -> Puzzle | None:
    """The tour or the placing whose rules this tree keeps, or None if that is in doubt."""
    steps = list(_steps(tree, kept_only=False))
    if (
        not (reading.is_by_rows or reading.is_selective)
        and clues.piece in (None, KNIGHT)
        and _is_tour(steps, board, clues)
    ):
        return Touring(board)

    def placing(piece: Piece) -> Placing:
        return Placing(piece, board, _goal(piece, tree, board, is_size_known, clues))

    if clues.piece:
        return placing(clues.piece)
    kept = list(_steps(tree, kept_only=True))
    if tree.height > 2 and reading.is_by_rows and not _zigzags(steps):
        return None  # Numbers that only rise are more likely a subset than columns.
    # A few numbers that lie far apart keep off each other's diagonals by chance.
    is_crowded = len(kept) >= _ENOUGH_STEPS and 2 * tree.height > board.cols
    for piece in (QUEEN, ROOK) if reading.is_by_rows else (QUEEN, *STANDARD.values()):
        is_plain = piece == QUEEN and is_crowded and _zigzags(steps)
        if (is_plain or clues.mention(piece.name)) and obedience(tree, placing(piece)) == 1:
            return placing(piece)
    if clues.mention("queen") and obedience(tree, placing(ROOK)) == 1 and is_crowded:
        # If it also avoids one of the two diagonals, these are queens with a faulty test.
        # If it avoids neither, it may be a right program for permutations.
        slants = {(b[0] - a[0]) * (b[1] - a[1]) for a, b in kept}
        return None if slants >= {1, -1} else placing(QUEEN)
    return None


def obedience(tree: Tree, puzzle: Puzzle) -> float:
    """The share of choices that keep the rules, of those that the search went on from."""
    kept = [
        not puzzle.conflict(above, tree.choice[node])
        for node, above in tree.walk()
        if not tree.is_leaf(node)
    ]
    return sum(kept) / len(kept) if kept else 1


def evident_sudoku(tree: Tree, variable: Variable, since: int) -> Puzzle | None:
    """The sudoku, if it is 9 x 9. A smaller Latin square may keep its rules by chance."""
    grid = variable.at(since)
    is_grid = isinstance(grid, list) and [len(row) for row in grid if type(row) is list] == [9] * 9
    if not (is_grid and all(type(cell) is int and 0 <= cell <= 9 for row in grid for cell in row)):
        return None
    is_digits = all(digit in range(1, 10) for _, digit in tree.choice[1:])
    is_kept = is_digits and tree.height > 9 and obedience(tree, Sudoku(grid)) == 1
    return Sudoku(grid) if is_kept else None


def tidiness(tree: Tree, reading: Reading, puzzle: Puzzle) -> float:
    """The share of the squares that are where they should be, or 0 if that is too few."""
    board = getattr(puzzle, "board", None)
    if board is None or puzzle.collects or len(tree) == 1:
        return 1
    if not reading.is_by_rows:
        inside = [square in board or square in board.blocked for square, _ in tree.choice[1:]]
        return fmean(inside) if fmean(inside) >= _MOSTLY_ON_THE_BOARD else 0
    levels = [(tree.depth[node], *tree.choice[node][0]) for node in range(1, len(tree))]
    levels = [level for level in levels if level[0] <= board.rows]
    if board.cols > 2 and len(levels) > 3 and all(col < 2 for _, _, col in levels):
        return 0  # A list of nothing but 0 and 1 holds flags, not columns.
    rows = [(depth, row) for depth, row, col in levels if 0 <= col < board.cols]
    downwards = sum(row == depth - 1 for depth, row in rows)
    upwards = sum(row == board.rows - depth for depth, row in rows)
    share = max(downwards, upwards) / len(levels)
    return float(share) if share > _MOSTLY_ROW_BY_ROW else 0


def _steps(tree: Tree, kept_only: bool) -> Iterator[Step]:
    for node, above in tree.walk():
        if above and not (kept_only and tree.is_leaf(node)):
            yield above[-1][0], tree.choice[node][0]


def _zigzags(steps: list[Step], axis: int | None = None) -> bool:
    """Does it go both ways along this axis, or along either?"""
    if axis is None:
        return _zigzags(steps, 0) or _zigzags(steps, 1)
    return len({b[axis] > a[axis] for a, b in steps if a[axis] != b[axis]}) == 2


def _is_tour(steps: list[Step], board: Board, clues: Clues) -> bool:
    """Are these a knight's steps? Queens are often a jump apart too, but they go row by row."""
    is_named = clues.mention("knight") or clues.mention("tour") or clues.piece == KNIGHT
    wanders = len(steps) >= _ENOUGH_STEPS and _zigzags(steps, 0) and _zigzags(steps, 1)
    if not steps:
        return is_named and not clues.takes_piece and len(clues.numbers) != 2

    def is_jump(a: Square, b: Square) -> bool:  # An index below 0 wraps round the board.
        down, across = (b[0] - a[0]) % board.rows, (b[1] - a[1]) % board.cols
        return any((r % board.rows, c % board.cols) == (down, across) for r, c in KNIGHT.leaps)

    jumps = sum(reaches(KNIGHT, *step) for step in steps) / len(steps)
    if is_named:
        return jumps == 1 or wanders and jumps > _MANY_JUMPS
    return wanders and jumps > _MANY_JUMPS and all(is_jump(*step) for step in steps)


def _goal(piece: Piece, tree: Tree, board: Board, is_size_known: bool, clues: Clues) -> int | None:
    """How many pieces make a solution, if that can be told."""
    others, side = list(clues.numbers), min(board.rows, board.cols)
    if board.rows in others:
        others.remove(board.rows)
    if clues.takes_piece or piece not in (QUEEN, ROOK):
        return others[0] if len(others) == 1 and tree.height <= others[0] else None
    return side if is_size_known or tree.height == side else None
