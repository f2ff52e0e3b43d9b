"""Gather rows into tables, and take off what is no square: borders, labels and padding."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from chesslab.core.board import MAX_SIDE
from chesslab.core.errors import InputError
from chesslab.core.lazy import lazy
from chesslab.reading.lines import TOO_LARGE, Break, Row, scan

EMPTY = {*".-_0o·•□◻☐⬜⬛■", ""}
UNNAMED_PIECE = {*"*1x👑"}
SQUARE_NAME = re.compile(r"[a-z][1-9]\d?")
Cells = list[list[str]]


@dataclass(frozen=True)
class Table:
    """A grid of cells, each a string. The rows can differ in length."""

    cells: Cells
    rows: list[Row]  # as they were written

    @property
    def lead(self) -> str:
        return self.rows[0].lead

    @lazy
    def marks(self) -> set[str]:
        return {cell for row in self.cells for cell in row}

    @property
    def words(self) -> list[str]:
        return [cell for row in self.cells for cell in row]

    @lazy
    def is_names(self) -> bool:
        """Is every cell the name of a square, such as "a1"?"""
        return all(map(SQUARE_NAME.fullmatch, self.marks))

    @property
    def is_aside(self) -> bool:
        """Is it a remark in brackets after some words, such as "(4x4)" or "O(n!)"?"""
        is_short = bool(self.lead) and self.rows[0].bracket == "(" and self.widths <= {1, 2, 3}
        return is_short and not (self.numbers or self.is_names)

    @property
    def widths(self) -> set[int]:
        return {*map(len, self.cells)}

    @property
    def numbers(self) -> list[list[int]] | None:
        """The cells, if every one is a whole number."""
        is_numeric = all(map(is_number, self.marks))
        return [[*map(int, row)] for row in self.cells] if is_numeric else None


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,9}", cell))


def tables(text: str, every_gap_ends_one: bool = False) -> Iterator[Table]:
    """The tables in a text.

    A gap parts two tables if what lies on each side has the same height, of two rows or more. Any
    other gap is spacing within one table.
    """
    held: list[Row] = []
    height = 0  # of the last table, if a gap ended it
    for block, after in _blocks(text):
        is_next = len(block) > 1 and len(block) == (len(held) or height)
        if held and (
            is_next or every_gap_ends_one or block and not _go_together(block[0], held[0])
        ):
            yield from _table(held)
            held = []
        held += block
        if len(held) > MAX_SIDE**2:
            raise InputError(TOO_LARGE)
        height = len(block) * (is_next and after is Break.GAP)
        if is_next or after is Break.END:
            yield from _table(held)
            held = []


def _go_together(row: Row, other: Row) -> bool:
    """Do two rows belong to one table? The first may follow a prompt on the same line."""
    goes_on = not row.lead and len(row.cells) == len(other.cells) > 2
    return (goes_on or row.lead == other.lead) and bool(row.bracket) == bool(other.bracket)


def _blocks(text: str) -> Iterator[tuple[list[Row], Break]]:
    block: list[Row] = []
    size = 0
    for part in scan(text):
        if isinstance(part, Break) or block and not _go_together(part, block[0]):
            yield block, part if isinstance(part, Break) else Break.END
            block, size = [], 0
        if isinstance(part, Row):
            block.append(part)
            size += len(part.cells)
            if size > 20 * MAX_SIDE**2 or len(block) > MAX_SIDE**2:
                raise InputError(TOO_LARGE)
    yield block, Break.END


def _table(rows: list[Row]) -> Iterator[Table]:
    """Strip these rows down to their squares. A border between them may part two boards."""
    if not rows:
        return
    cells = _whole_numbers([row.cells for row in rows])
    borders = _borders(cells)
    runs: list[list[int]] = [[]]
    for index in range(len(rows)):
        if index in borders:
            runs.append([])
        else:
            runs[-1].append(index)
    runs = [run for run in runs if run]
    if len({*map(len, runs)}) > 1 or runs and len(runs[0]) == 1:
        runs = [[index for run in runs for index in run]]
    for run in runs:
        bare = [cells[index] for index in run]
        bare = bare if rows[0].bracket else _without_labels(bare)
        if bare := _one_mark_each(_without_padding(bare)):
            yield Table(bare, [rows[index] for index in run])


def _whole_numbers(cells: Cells) -> Cells:
    """Write each number plainly. NumPy gives 1 as "1." or "1.0e+00"."""
    words = {cell for row in cells for cell in row if cell}
    has_exponent = any("e" in word for word in words)
    number = r"-?\d{1,9}(\.\d*)?(e[-+]0\d)?" if has_exponent else r"-?\d{1,9}\.\d*"
    if all(re.fullmatch(number, word) for word in words):
        return [[cell and f"{float(cell):g}" for cell in row] for row in cells]
    return cells


def _borders(cells: Cells) -> set[int]:
    """Which lines are borders? One such as "----" is a row if it looks like the other rows."""
    lines = {i for i, row in enumerate(cells) if re.fullmatch(r"([-_*#])\1+|", "".join(row))}
    others = [row for index, row in enumerate(cells) if index not in lines]
    if not others:
        is_board = len({*map(len, cells)}) == 1 and any(map(any, cells)) or len(cells[0]) > 1
        return set() if is_board else {i for i in lines if len(cells[i]) < 2}
    shapes = {(len(row), len("".join(row))) for row in others}
    marks = {mark for row in others for mark in "".join(row)}
    words = {cell for row in others for cell in row}
    blank_is_layout = "" not in words and _marks_its_empty_squares(words)

    def is_row(row: list[str]) -> bool:
        text = "".join(row)
        if not text:  # a spreadsheet's empty row
            return not blank_is_layout and any(len(row) == length for length, _ in shapes)
        is_other_empty = text[0] in EMPTY and text[0] not in marks and bool(marks & EMPTY)
        return (len(row), len(text)) in shapes and not is_other_empty

    return {index for index in lines if not is_row(cells[index])}


def _without_labels(cells: Cells) -> Cells:
    """Take off the letters or numbers of the columns, and then those of the rows."""
    width = 0  # as a heading gives it
    for end in (0, -1):
        rest = cells[1:] if end == 0 else cells[:-1]
        if rest and _is_heading(labels := [cell for cell in cells[end] if cell], rest):
            cells, width = rest, len(labels if len(labels) > 1 else labels[0])
    if width:  # The number of a row may touch its marks, as in "8..q.....".
        cells = [re.sub(r"^(\d+)(?=[^\d,])", r"\1,", ",".join(row)).split(",") for row in cells]
    for end in (0, -1):
        labels = [row[end] for row in cells if row]
        rest = [row[1:] if end == 0 else row[:-1] for row in cells]
        if width:
            is_sure = len(cells[0]) != width or len(labels) > 1 and not all(map(is_number, rest[0]))
        else:
            is_sure = len(labels) > 1 and _is_board(rest, labels)
        if is_sure and count_up_or_down(labels) and all(rest):
            cells = rest
    return cells


def _is_heading(labels: list[str], rest: Cells) -> bool:
    if len(text := "".join(labels)) > 1 and ascii_lowercase.startswith(text):
        return True
    is_counting = len(labels) > 1 and labels[0] in "01" and count_up_or_down(labels)
    has_row_labels = len(rest[0]) > len(labels) and count_up_or_down([r[0] for r in rest if r])
    return is_counting and labels[0] < labels[1] and (has_row_labels or _is_board(rest, labels))


def count_up_or_down(labels: list[str]) -> bool:
    count = len(labels)
    runs = [[*map(str, range(first, first + count))] for first in (0, 1)]
    runs.append([*ascii_lowercase[:count]])
    labels = [label.rstrip(".)") for label in labels]
    return any(run in (labels, labels[::-1]) for run in runs)


def _is_board(rest: Cells, labels: list[str]) -> bool:
    """Are these labels beside a board? A list of pairs, or of columns, can count upwards too."""
    words = [cell for row in rest for cell in row]
    if not all(map(is_number, words)):
        is_binary = {*labels} <= {"0", "1"} and {*words} & {"0", "1"}
        return not is_binary
    if len(rest[0]) < 2 or len(labels) == len(rest[0]) == 2:  # a list of pairs
        return False
    if all({*word} <= {"0", "1"} and len(word) == 1 for word in words):
        return not {*labels} <= {"0", "1"}
    return max(map(int, words)) > len(rest[0]) + 1 and bool({*labels} & {*words})


def _without_padding(cells: Cells) -> Cells:
    """Drop the blank columns. Where empty squares have a mark, those are only layout."""
    words = {cell for row in cells for cell in row}
    if "" not in words or not _marks_its_empty_squares(words):
        return cells
    used = Counter(col for row in cells for col, cell in enumerate(row) if cell)
    return [[cell for col, cell in enumerate(row) if used[col]] for row in cells]


def _marks_its_empty_squares(words: set[str]) -> bool:
    return any(word[:1] in EMPTY or is_number(word) and word != "1" for word in words - {""})


def _one_mark_each(cells: Cells) -> Cells:
    """Split each word such as ".q.." into cells, unless the table holds numbers or names."""
    words = {cell for row in cells for cell in row}
    is_spaced = any(len(row) > 1 for row in cells)
    has_numbers = any(re.search(r"[2-9]|-1$" if is_spaced else "[2-9]", word) for word in words)
    is_padded = is_spaced and words <= {"00", "01", "##"}
    if has_numbers or is_padded or any(re.fullmatch("[a-z]1[01]?", word) for word in words):
        return cells
    return [[mark for cell in row for mark in cell or [""]] for row in cells]
