"""The ways in which a variable can be read as pieces on squares."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from math import isqrt
from operator import itemgetter
from typing import Any

from chesslab.core.board import MAX_SIDE, Square, is_pair
from chesslab.core.errors import is_integer
from chesslab.tracing.variable import GONE, Variable

Mark = tuple[Square, int | None]  # a square, and the number that the program gives it
Cells = Callable[[Any, Any], Iterable[tuple[Square, Any]]]
COLUMNS, SQUARE_NUMBERS = "one column per row", "a list of square numbers"
TAKEN_COLUMNS = "the columns that are taken, row after row"


@dataclass(frozen=True)
class Reading:
    form: str
    marks: Callable[[Any, Any], list[Mark]]  # what one item of the variable puts on the board
    shape: tuple[int, int] | None = None
    overwrites: bool = False  # Writing a row gives up the later rows, whatever they still hold.

    def without_margin(self, margin: int, side: int) -> "Reading":
        def marks(key: Any, item: Any) -> list[Mark]:
            return [((r - margin, c - margin), number) for (r, c), number in self.marks(key, item)]

        return Reading(self.form, marks, (side, side))

    def changes(self, variable: Variable) -> Iterator[tuple[int, list[Mark], list[Mark]]]:
        """Each change of the board: its time, the marks that went and the marks that came."""
        marks = cache(self.marks)
        held: dict[Any, list[Mark]] = {}
        log = groupby(zip(variable.times, variable.changes, strict=True), itemgetter(0))
        for time, entries in log:
            items = {key: item for _, change in entries for key, item in change}
            if self.overwrites and items:
                if time == variable.times[0] and len(items) > 1:
                    continue  # only the filling
                row = min(items)
                items = {later: GONE for later in held if later > row} | {row: items[row]}
            went, came = [], []
            for key, item in items.items():
                old, new = held.get(key, []), [] if item is GONE else marks(key, item)
                if self.form == TAKEN_COLUMNS and new:  # The order of arrival gives the row.
                    new = old or [((sum(map(len, held.values())), key), None)]
                held[key] = new
                went += [mark for mark in old if mark not in new]
                came += [mark for mark in new if mark not in old]
            if went or came:
                yield time, went, came


def readings(variable: Variable, side: int | None) -> Iterator[Reading]:
    """Every reading that the variable's values allow. `side` is the likely size of the board."""
    for reading in _readings(variable, side):
        spare = reading.shape[0] - side if reading.shape and side else 0
        if side and 0 < spare <= 4 and reading.form != COLUMNS:  # a border, or counting from 1
            yield reading.without_margin((spare + 1) // 2, side)
        yield reading
        if side and not reading.shape and reading.form not in (COLUMNS, TAKEN_COLUMNS):
            yield reading.without_margin(1, side)


def _readings(variable: Variable, side: int | None) -> Iterator[Reading]:
    entries = {entry for change in variable.distinct for entry in change if entry[1] is not GONE}
    keys, items = {key for key, _ in entries}, {item for _, item in entries}
    if not entries:
        return
    if all(map(is_pair, keys)):
        yield from _grids("a set of squares", variable, entries, lambda *entry: [entry], None)
    if side and 2 < side <= MAX_SIDE and keys == set(range(side)) and items <= {0, 1}:
        yield Reading(TAKEN_COLUMNS, lambda col, flag: [((0, col), None)] * int(flag), (side, side))
    if not all(map(is_integer, keys)) or isinstance(variable.seen, set):
        return
    length = max(keys) + 1
    if all(is_pair(item) or item is None for item in items):
        yield Reading("a list of squares", _listed_square)
    if all(isinstance(item, tuple | str) for item in items):
        width = max(map(len, items))
        is_too_narrow = width <= 2 and not length == width == side  # letters, or pairs
        if not is_too_narrow and (width >= length or len(variable.changes[0]) == length):
            shape = (length if len(variable.changes[0]) == length else width, width)
            yield from _grids("a grid", variable, entries, _row_cells, shape)
    width = isqrt(length)
    if width == side and width**2 == length and not any(isinstance(i, tuple) for i in items):
        cells = partial(_flat_cell, width)
        yield from _grids("a grid in one list", variable, entries, cells, (width, width))
    if all(is_integer(item) or item is None for item in items):
        yield from _columns(variable, entries, length)
        numbers = items - {None, -1}
        if side and numbers and min(numbers) >= 0 and side < max(numbers) < side * side:
            yield Reading(SQUARE_NUMBERS, partial(_numbered_square, side), (side, side))


def _listed_square(index: int, pair: Any) -> list[Mark]:
    return [] if pair in (None, (-1, -1)) else [((int(pair[0]), int(pair[1])), index + 1)]


def _numbered_square(side: int, index: int, number: Any) -> list[Mark]:
    return [] if number in (None, -1) else [(divmod(int(number), side), index + 1)]


def _row_cells(row: int, cells: Any) -> Iterable[tuple[Square, Any]]:
    return (((row, col), cell) for col, cell in enumerate(cells))


def _flat_cell(width: int, index: int, cell: Any) -> Iterable[tuple[Square, Any]]:
    return [(divmod(index, width), cell)]


def _grids(
    form: str,
    variable: Variable,
    entries: set[tuple[Any, Any]],
    cells: Cells,
    shape: tuple[int, int] | None,
) -> Iterator[Reading]:
    """Which values of a cell mean a piece? Offer each likely answer."""
    values = {value for entry in entries for _, value in cells(*entry)}
    first = [entry for entry in next(filter(None, variable.changes)) if entry[1] is not GONE]
    filling = Counter(value for entry in first for _, value in cells(*entry))
    free = [value for value, times in filling.most_common(1) if shape or times > 1]
    free += [value for value in (-1, 0, ".") if value in values and value not in free]
    numbered = len(values) > 3 or -1 in filling

    def reading(is_piece: Callable[[Any], bool]) -> Reading:
        def marks(key: Any, item: Any) -> list[Mark]:
            return [
                ((int(row), int(col)), int(value) if numbered and _is_whole(value) else None)
                for (row, col), value in cells(key, item)
                if is_piece(value)
            ]

        return Reading(form, marks, shape)

    for empty in free if shape or len(filling) == 1 and len(first) > 1 else [GONE, *free]:
        yield reading(partial(lambda empty, value: value != empty, empty))
    if len(values) > 2 and len(filling) <= 3:  # A grid that begins with many numbers is no chess.
        yield reading(lambda value: _is_whole(value) and value > 0)
        for piece in sorted(values - set(free[:1]), key=str) if len(values) < 16 else ():
            yield reading(partial(lambda piece, value: value == piece, piece))


def _is_whole(value: Any) -> bool:
    return is_integer(value) or isinstance(value, float) and value.is_integer()


def _columns(variable: Variable, entries: set[tuple[Any, Any]], length: int) -> Iterator[Reading]:
    first, later = variable.changes[0], variable.changes[1:]
    is_filled = len(first) == length
    written = {entry for change in later for entry in change if entry[1] is not GONE}
    columns = {col for _, col in written or entries if col is not None}
    # Textbooks often count from 1, and leave index 0 unused.
    row_base = int(length > 1 and all(row > 0 for row, _ in written or entries))
    side = length - row_base
    filler = {0} if is_filled and {col for _, col in first} == {0} else set()
    from_one = side > 1 and min(columns - filler, default=0) == 1 and max(columns) >= side

    def reading(col_base: int) -> Reading:
        def marks(row: int, col: Any) -> list[Mark]:
            if col is None or row < row_base or col < col_base:
                return []
            on_board = not is_filled or col - col_base < side
            return [((row - row_base, int(col) - col_base), None)] if on_board else []

        return Reading(COLUMNS, marks, (side, side) if is_filled else None)

    for col_base in (1, 0) if from_one else (0,):
        literal = reading(col_base)
        yield literal
        if is_filled and not variable.is_copied or isinstance(variable.seen, dict):
            yield replace(literal, overwrites=True)
