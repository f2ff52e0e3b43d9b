"""Read a list of names, of pairs or of columns as a placement or a tour."""

from collections import Counter

from chesslab.core.board import Board, Square
from chesslab.core.errors import InputError
from chesslab.core.faults import InvalidTour, describe_jump, illegal_jump
from chesslab.core.pieces import Piece
from chesslab.core.results import Placement, Tour
from chesslab.core.words import brief
from chesslab.reading.tables import Table

_NEARLY_FULL = 0.75  # A list of squares that covers this share of its rectangle is a path.


def listed_squares(table: Table) -> list[Square] | None:
    """The squares as they are numbered in the list, or None if the table is a grid."""
    if table.marks and table.is_names:
        return [(int(name[1:]), ord(name[0]) - ord("a") + 1) for name in table.words]
    if not (numbers := table.numbers) or not table.marks:
        return None
    first, width = table.rows[0], len(numbers[0])
    is_binary = table.marks <= {"0", "1"}
    is_one_line = bool(first.bracket) and first.line == table.rows[-1].line
    if table.widths == {2} and not (first.bracket or is_binary or any(n > 1 for _, n in numbers)):
        raise InputError("The first numbers could label rows. Write each square as (row, col).")
    if table.widths == {2} and (first.bracket == "(" or not is_binary and len(numbers) > 1):
        return [(row, col) for row, col in numbers]
    if is_binary and is_one_line and (len(numbers) == 1 or width == 2 and len(numbers) <= 4):
        raise InputError(
            f"{brief(numbers)} could be a grid of 0 and 1, or a list of squares. Write the grid "
            "with a line for each row and no brackets, or the squares as (row, col)."
        )
    if len(numbers) == 1 and not is_binary and width > 1:
        return _one_for_each_row(numbers[0])
    if width > 2 and all(sorted(row) == sorted({*numbers[0]}) for row in numbers):
        raise InputError("Each row looks like a list of columns. Give one placement at a time.")
    return None


def _one_for_each_row(columns: list[int]) -> list[Square]:
    base = int(min(columns) == 1 and max(columns) == len(columns))
    if max(columns) - base >= len(columns):
        raise InputError(
            f"A list of {len(columns)} columns has no column {max(columns)}. If the board is "
            "larger than that, write each square as (row, col)."
        )
    return [(row, col - base) for row, col in enumerate(columns) if col != -1]


def fills_its_rectangle(squares: list[Square]) -> bool:
    """Only a path does. No placement on three or more rows and columns is so crowded."""
    rows, cols = (max(each) - min(each) + 1 for each in zip(*squares, strict=True))
    return min(rows, cols) > 2 and len(squares) > max(8, _NEARLY_FULL * rows * cols)


def as_tour(table: Table, squares: list[Square]) -> Tour:
    """The path, on the smallest board that holds it. A closed one may repeat its start."""
    base = int(table.is_names or min(map(min, squares)) == 1 and fills_its_rectangle(squares))
    rows, cols = (max(each) + 1 - base for each in zip(*squares, strict=True))
    path = _from_zero(table, squares, base, rows)
    if len(path) > 2 and path[-1] == path[0]:
        if jump := illegal_jump(path[-2:]):
            raise InvalidTour(describe_jump(jump))
        path.pop()
    return Tour(Board(rows, cols), path[0], tuple(_each_once(path, InvalidTour)))


def as_placement(table: Table, squares: list[Square], piece: Piece) -> Placement:
    """The pieces, on the smallest square board that holds them. Names mean 8 x 8 if in doubt."""
    low, high = min(map(min, squares)), max(map(max, squares))
    if table.is_names:
        base, side = 1, high if len(squares) == high > 3 else max(high, 8)
    elif len(table.cells) == 1 and table.widths != {2}:  # one column for each row
        base, side = 0, len(table.cells[0])
    else:
        base = int(low == 1 and high == len(squares))
        side = high + 1 - base
    pieces = _each_once(_from_zero(table, squares, base, side), InputError)
    return Placement(piece, Board(side), tuple(sorted(pieces)))


def _from_zero(table: Table, squares: list[Square], base: int, rows: int) -> list[Square]:
    """Count from 0 at the top left. Names count their rows from the bottom."""
    if off := [square for square in squares if min(square) < 0]:
        raise InputError(f"The square {off[0]} is off the board: rows and columns count from 0.")
    return [(rows - row if table.is_names else row - base, col - base) for row, col in squares]


def _each_once(squares: list[Square], error: type[InputError]) -> list[Square]:
    for square, times in Counter(squares).most_common(1):
        if times > 1:
            raise error(f"The square {square} comes twice.")
    return squares
