"""The ways in which a variable can be read as the choices of a search."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from math import isqrt
from operator import itemgetter
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square, is_pair
from chesslab.core.errors import is_integer
from chesslab.recording.values import FrozenList, Opaque
from chesslab.recording.variable import GONE, Change, Variable

Choice = tuple[Any, Any]  # a place, such as a square, and what the program has put there
Move = tuple[int, list[Choice], list[Choice]]  # a time, the choices that went, and those that came
Cells = Callable[[Any, Any], Iterable[tuple[Square, Any]]]
COLUMNS, SQUARE_NUMBERS = "one column per row", "a list of square numbers"
TAKEN_COLUMNS = "the columns that are taken, row after row"
_ENOUGH_CHANGES = 5_000  # to see how a variable is used
_SINGLE = (int, float, str, type(None), Opaque)


@dataclass(frozen=True)
class Reading:
    """One way to take a variable's items for choices. `form` says it in words."""

    form: str
    choices: Callable[[Any, Any], list[Choice]]  # what one item of the variable stands for
    shape: tuple[int, int] | None = None
    overwrites: bool = False  # Writing a slot gives up the later ones, whatever they still hold.
    margin: int = 0
    is_selective: bool = False  # It takes one of a grid's several marks, such as Q beside x.

    @property
    def is_by_rows(self) -> bool:
        return self.form in (COLUMNS, TAKEN_COLUMNS)

    def without_margin(self, margin: int, side: int) -> "Reading":
        """The same reading, for a board that has a border or counts from 1."""

        def choices(key: Any, item: Any) -> list[Choice]:
            moved = [((r - margin, c - margin), what) for (r, c), what in self.choices(key, item)]
            # Whatever fills the border of a grid is no choice.
            return [
                each for each in moved if not self.shape or 0 <= min(each[0]) <= max(each[0]) < side
            ]

        return replace(self, choices=choices, shape=(side, side), margin=margin)

    def moves(
        self, log: Iterable[tuple[int, Change]], undo_times: Container[int] = ()
    ) -> Iterator[Move]:
        """Turn a variable's changes into moves. A write at one of `undo_times` is an undo."""
        choices = cache(self.choices)
        held: dict[Any, list[Choice]] = {}
        for index, (time, entries) in enumerate(groupby(log, itemgetter(0))):
            items = {key: item for _, change in entries for key, item in change}
            if self.overwrites and items:
                if index == 0:
                    continue  # only the filling
                slot = min(items)
                item = GONE if time in undo_times else items[slot]
                items = {later: GONE for later in held if later > slot} | {slot: item}
            went, came = [], []
            for key, item in items.items():
                old, new = held.get(key, []), [] if item is GONE else choices(key, item)
                if self.form == TAKEN_COLUMNS and new:  # The order of arrival gives the row.
                    new = old or [((sum(map(len, held.values())), key), None)]
                held[key] = new
                went += [choice for choice in old if choice not in new]
                came += [choice for choice in new if choice not in old]
            if went or came:
                yield time, went, came


def entries_of(variable: Variable) -> set[tuple[Any, Any]]:
    """Every (index or key, item) that it ever holds."""
    return {entry for change in variable.distinct for entry in change if entry[1] is not GONE}


def is_single(value: Any) -> bool:
    return isinstance(value, _SINGLE)


def _with_leftovers(literal: Reading, variable: Variable) -> Reading:
    """Let a write give up the later slots, if the program never clears them.

    Many right programs leave their old entries in place. Those are harmless, because each call
    looks only at the slots before its own.
    """
    length = len({key for key, _ in entries_of(variable)})
    is_filled = len(variable.changes[0]) == length and not variable.is_copied
    writes = {entry for change in variable.changes[1:_ENOUGH_CHANGES] for entry in change}
    clears = any(item is GONE or not literal.choices(key, item) for key, item in writes)
    has_slots = is_filled or variable.kind is dict
    return replace(literal, overwrites=has_slots and not clears)


def row_readings(variable: Variable, allowed: Collection[Any] | None = None) -> list[Reading]:
    """Read it as a value for each index, in a list that grows or is filled from the start."""
    entries = entries_of(variable)
    first = {item for _, item in variable.changes[0]}
    written = {item for change in variable.changes[1:] for _, item in change if item is not GONE}
    # With colours counted from 1, a 0 is a blank. So is the filler of any list of given values.
    is_from_one = first == {0} and allowed is None and _only_clears_with(0, variable)
    blanks = {None, -1, "", *(first if is_from_one or allowed and len(first) == 1 else ())}
    blanks -= {*(allowed or ())}
    values = {item for _, item in entries} - blanks
    is_row = all(is_integer(key) for key, _ in entries) and variable.kind is not set
    if not (written and is_row and all(is_single(v) and type(v) is not bool for v in values)):
        return []
    if allowed is not None and not values <= {*allowed}:
        return []
    reading = Reading("a row of values", lambda key, item: [] if item in blanks else [(key, item)])
    return [_with_leftovers(reading, variable)]


def _only_clears_with(filler: Any, variable: Variable) -> bool:
    """Is the filler a blank? If it were a choice, it would be the first one written."""
    return all(item != filler for change in variable.changes[1:2] for _, item in change)


def written_cells(start: Sequence[Sequence[Any]]) -> Reading:
    """The cells of a grid that differ from how it began."""

    def choices(row: int, cells: Any) -> list[Choice]:
        pairs = enumerate(zip(cells, start[row], strict=False)) if row < len(start) else ()
        return [((row, col), cell) for col, (cell, first) in pairs if cell != first]

    return Reading("a grid", choices, (len(start), len(start[0])))


def square_readings(variable: Variable, board: Board | int | None) -> Iterator[Reading]:
    """Every reading as squares that its values allow. A number for `board` is a guess at a side."""
    side = board.cols if isinstance(board, Board) else board
    side = side or _side_if_counted_from_one(variable)
    for reading in _readings(variable, side):
        spare = reading.shape[0] - side if reading.shape and side else 0
        is_square = reading.shape is not None and reading.shape[0] == reading.shape[1]
        if side and 0 < spare <= 4 and is_square and not reading.is_by_rows:
            yield reading.without_margin((spare + 1) // 2, side)  # a border, or counting from 1
        if not isinstance(board, Board) or reading.shape in (None, (board.rows, board.cols)):
            yield reading
        if side and not reading.shape and not reading.is_by_rows:
            yield reading.without_margin(1, side)


def _side_if_counted_from_one(variable: Variable) -> int | None:
    """The side of a grid that is never written in row 0 or column 0."""
    by_row = defaultdict(set)
    for row, cells in entries_of(variable):
        by_row[row].add(cells)
    is_grid = variable.kind is list and all(
        type(each) is FrozenList and len(each) == len(by_row) > 2
        for row in by_row.values()
        for each in row
    )
    if not is_grid or len(by_row[0]) > 1 or len(by_row[len(by_row) - 1]) < 2:
        return None
    is_margin = all(len({cells[0] for cells in row}) == 1 for row in by_row.values())
    return len(by_row) - 1 if is_margin else None


def _readings(variable: Variable, side: int | None) -> Iterator[Reading]:
    entries = entries_of(variable)
    keys, items = {key for key, _ in entries}, {item for _, item in entries}
    if not entries:
        return
    if all(map(is_pair, keys)) and all(map(is_single, items)):
        yield from _grids("a set of squares", variable, entries, lambda *entry: [entry], None)
    is_flags = variable.kind is set or items == {0, 1} and len(variable.changes[0]) == side
    if side and 2 < side <= MAX_SIDE and keys == set(range(side)) and is_flags:
        yield Reading(TAKEN_COLUMNS, lambda col, on: [((0, col), None)] if on else [], (side, side))
    if not all(map(is_integer, keys)) or variable.kind is set:
        return
    length = max(keys) + 1
    if all(is_pair(item) or item is None for item in items):
        yield Reading("a list of squares", _listed_square)
    if all(isinstance(item, tuple | str) and all(map(is_single, item)) for item in items):
        width = max(map(len, items))
        is_too_narrow = width <= 2 and not length <= width == side  # letters, or pairs
        is_even = variable.kind is list and len({*map(len, items)} - {0}) == 1
        if (
            is_even
            and not is_too_narrow
            and (width >= length or len(variable.changes[0]) == length)
        ):
            shape = (length if len(variable.changes[0]) == length else width, width)
            yield from _grids("a grid", variable, entries, _row_cells, shape)
    width = isqrt(length)
    if width == side and width**2 == length > 1 and all(map(is_single, items)):
        cells = partial(_flat_cell, width)
        yield from _grids("a grid in one list", variable, entries, cells, (width, width))
    if all(is_integer(item) or item is None for item in items):
        yield from _columns(variable, entries, length)
        numbers = items - {None, -1}
        if side and numbers and min(numbers) >= 0 and side <= max(numbers) < side * side:
            yield Reading(SQUARE_NUMBERS, partial(_numbered_square, side), (side, side))


def _listed_square(index: int, pair: Any) -> list[Choice]:
    return [] if pair in (None, (-1, -1)) else [((int(pair[0]), int(pair[1])), index + 1)]


def _numbered_square(side: int, index: int, number: Any) -> list[Choice]:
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
    """A reading for each likely answer to the question: which values of a cell mean a piece?"""
    values = {value for entry in entries for _, value in cells(*entry)}
    first = [entry for entry in next(filter(None, variable.changes)) if entry[1] is not GONE]
    filling = Counter(value for entry in first for _, value in cells(*entry))
    free = [value for value, times in filling.most_common(1) if shape or times > 1]
    free += [value for value in (-1, 0, ".") if value in values and value not in free]
    numbered = len(values) > 3 or -1 in filling

    def reading(is_piece: Callable[[Any], bool]) -> Reading:
        def choices(key: Any, item: Any) -> list[Choice]:
            return [
                ((int(row), int(col)), int(value) if numbered and _is_whole(value) else None)
                for (row, col), value in cells(key, item)
                if is_piece(value)
            ]

        return Reading(form, choices, shape)

    for empty in free if shape or len(filling) == 1 and len(first) > 1 else [GONE, *free]:
        yield reading(partial(lambda empty, value: value != empty, empty))
    if len(values) > 2 and len(filling) <= 3:  # A grid that begins with many numbers is no chess.
        yield reading(lambda value: _is_whole(value) and value > 0)
        marks = values - set(free[:1]) - _counts_in(variable, cells) if len(values) < 16 else set()
        for piece in sorted(marks, key=str):
            just_that = reading(partial(lambda piece, value: value == piece, piece))
            yield replace(just_that, is_selective=True)


def _counts_in(variable: Variable, cells: Cells) -> set[Any]:
    """The values that are counters and not pieces: a cell has gone up to them by one."""
    held: dict[Square, Any] = {}
    counts = set()
    for change in variable.changes[:_ENOUGH_CHANGES]:
        for square, value in (c for entry in change if entry[1] is not GONE for c in cells(*entry)):
            if type(value) is int and value > 1 and held.get(square) == value - 1:
                counts |= {value - 1, value}
            held[square] = value
    return counts


def _is_whole(value: Any) -> bool:
    return is_integer(value) or isinstance(value, float) and value.is_integer()


def _columns(variable: Variable, entries: set[tuple[Any, Any]], length: int) -> Iterator[Reading]:
    """Read it as one column for each row, counted from 0 or from 1."""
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
        def choices(row: int, col: Any) -> list[Choice]:
            if col is None or row < row_base or col < col_base:
                return []
            on_board = not is_filled or col - col_base < side
            return [((row - row_base, int(col) - col_base), None)] if on_board else []

        return Reading(COLUMNS, choices, (side, side) if is_filled else None)

    for col_base in (1, 0) if from_one else (0,):
        yield _with_leftovers(reading(col_base), variable)
