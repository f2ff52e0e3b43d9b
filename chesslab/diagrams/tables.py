"""Find the tables in a text, and take off what is no square: titles, borders and labels."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, chain, pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple

from chesslab.core.board import MAX_SIDE
from chesslab.core.errors import InputError
from chesslab.core.pieces import SYMBOLS
from chesslab.diagrams.cells import as_cell, cells_in, has_words, is_border, values_in
from chesslab.puzzles.forms import BLANKS

TOO_LARGE = f"The table is too large: a side of the board is at most {MAX_SIDE}."
_ONE_OR_TWO = "A blank line stands between two rows. Is this one board or two?"
Rows = list[list[Any]]


class Table(NamedTuple):
    rows: Rows
    bracket: str = ""  # the one that opens its rows


def tables(text: str, is_listing: bool) -> Iterator[Table]:
    """Words may stand before each, and after the last. In a listing, each blank line ends one."""
    lines = text.strip("\n").split("\n")
    if max(map(len, lines)) > 10**6 or len(lines) > MAX_SIDE**2 and not is_listing:
        raise InputError(TOO_LARGE)
    rows = [*map(_row_in, lines)]
    used = [at for at, row in enumerate(rows) if row and row.strip(" ") and not is_border(row)]
    prose = {at: line for at, line in enumerate(lines) if rows[at] is None}
    body = [row or "" for row in rows[used[0] : used[-1] + 1]] if used else []
    is_spaced_out = all(later > at + 1 for at, later in pairwise(used))

    @cache  # Each of many tables may have a title, and they mostly have one shape.
    def require_no_lost_row(held: frozenset[Any], width: int) -> None:
        for at, line in prose.items():
            is_title = not (is_spaced_out or lines[at - 1].strip())  # of the next table
            if used[0] < at < used[-1] and not is_title or _could_be_row(line, held, width):
                raise InputError(f"Line {at + 1} could be a row, but has words in it too.")

    heights, widths = [], set()
    for table in _tables_in(body, is_listing):
        if prose:
            require_no_lost_row(frozenset(chain(*table.rows)), len(table.rows[0]))
        heights.append(len(table.rows))
        widths.add(len(table.rows[0]))
        yield table
    are_parted = is_listing or any(used[0] < at < used[-1] for at in prose if used)
    if heights[1:] and widths == {sum(heights)} and not are_parted:  # They make one square.
        raise InputError(_ONE_OR_TWO)


def _row_in(line: str) -> str | None:
    """The line, or what follows its label, as in "Board: Q . .". None if it is prose."""
    label, _, rest = line.rpartition(":")
    if not has_words(label):
        return None if has_words(line) or re.fullmatch(r"\W*\d+ ?[x×] ?\d+\W*", line) else line
    is_one_value = len(cells_in(rest)) < 3 and "[" not in rest
    return None if has_words(rest) or is_one_value else rest


def _could_be_row(line: str, held: frozenset[Any], width: int) -> bool:
    """A row with a remark must not be lost, or the rest would pass as a smaller board."""
    marks, cells = held | {*SYMBOLS, "*", 1}, cells_in(line)
    words = cells if line.split()[1:] else [line.strip()]  # One slip can make a word of a row.
    runs = [[*each] for each in words if len(each) == width > 2 and 2 not in marks]
    named = cells_in(re.sub(r"[^\W\d_]{2,}\w*", "q", line))  # Its pieces may be words, as "Kt" is.
    blanks, is_numbered = BLANKS & held & {*named}, sum(map(str.isdigit, named)) == width - 1 > 2
    # In a spreadsheet a title has blank cells too, but only after it.
    if len(named) == width and (is_numbered or any(blanks) or blanks and not named[0]):
        return True
    counts = (sum(as_cell(cell) in marks for cell in row) for row in [cells, *runs] if any(row))
    return max(counts, default=0) >= max(2, width - (width > 3 or "" in marks))


def _tables_in(lines: list[str], is_listing: bool) -> Iterator[Table]:
    text = "\n".join(lines)
    if values := values_in(text):
        if len([*_beside_brackets(lines)]) > 1:
            raise InputError("The text holds both a list and a grid. Give them one at a time.")
        yield from _in_brackets(values, "(" if re.search(r"\(\d|\{", text) else "[")
        return
    blocks = [block.split("\n") for block in re.split(r"\n(?: *\n)+", text) if text]
    if not is_listing and min(map(len, blocks), default=2) < 2:
        is_square = sum(map(len, blocks)) == len(first := cells_in(lines[0]))
        if len(blocks) > 1 and (max(map(len, blocks)) > 1 and not is_square or "" in first):
            raise InputError(_ONE_OR_TWO)
        blocks = [sum(blocks, [])]  # It is only spaced out.
    yield from (_as_grid(block, is_listing) for block in blocks)


def _beside_brackets(lines: list[str]) -> Iterator[str]:
    """The lines outside all lists that could be rows."""
    depths = accumulate(sum(map(e.count, "[({")) - sum(map(e.count, "])}")) for e in lines)
    for line, depth in zip(lines, depths, strict=True):
        is_inside = depth or re.search(r"[])}]", line)
        if not (is_inside or is_border(line, "-_*#")) and "".join(cells_in(line))[1:]:
            yield line


def _in_brackets(values: list[Any], bracket: str) -> Iterator[Table]:
    while len(values) == 1 and values[0] and all(isinstance(each, list) for each in values[0]):
        values = values[0]
    cells = [cell for row in values for cell in row]
    if any(isinstance(cell, list) for cell in cells):
        if len(values) == 1:
            raise InputError("A list holds both rows and single values. Give the rows alone.")
        for each in values:
            yield from _in_brackets([each], bracket)
    elif len(values) == 1 and cells and all(re.search(r"\D\D", str(cell)) for cell in cells):
        yield Table([[*row] for row in cells])  # a string for each row
    else:
        yield Table(values, bracket)


def _without_rules(lines: list[str]) -> list[str]:
    """A line of dashes is a row if it is as long as the others, and they have no other blank."""
    full = {"".join(cells_in(line)) for line in lines if not is_border(line, "-_*#")}
    widths, has_blanks = {*map(len, full)}, BLANKS & {*"".join(full)} - {"-"}
    is_boxed = any(line.lstrip().startswith("|") for line in lines)

    def is_row(line: str) -> bool:
        if is_boxed and re.fullmatch("[-_ ]+", line):
            return False
        fits = not full or len(line.strip()) in widths and not (has_blanks and "-" in line)
        return not is_border(line, "" if fits else "-_*#")

    second = "".join(lines[1:2]).replace(" ", "")
    if re.fullmatch(r"(\|-)+\|", second) and second.count("-") != len(lines):
        raise InputError("The second line could be a row or a rule. Write a rule as |---|.")
    if re.search("rr-+rr|r--+r", "".join("-r"[is_row(line)] for line in lines)):
        raise InputError(
            "A rule stands between two rows. If it parts boards, make it a blank line."
        )
    return [*filter(is_row, lines)]


def _as_grid(lines: list[str], is_listing: bool) -> Table:
    lines = _without_rules(lines)
    rows = [cells_in(line) or [""] for line in lines]
    words = {word for row in rows for word in row}
    unlabelled = {as_cell(word) for row in rows[1:] or rows for word in row[1:]} - {1}
    if words & BLANKS - {"", "0"} or any(type(cell) is int for cell in unlabelled):
        filled = [kept for row in rows if (kept := [*filter(None, row)])]  # Blanks are only layout,
        rows = rows if len({*map(len, rows)}) < len({*map(len, filled)}) else filled  # or squares.
    indents = {len(line) - len(line.lstrip(" ")) for line in lines}
    if words <= {*SYMBOLS, "*"} and len(indents) > 1:
        raise InputError("Spaces cannot stand for empty squares. Write . for each of them.")
    is_number_or_name = re.compile(r".*[2-9].*|[a-z]\d+|\d\.\d.*|true|false").fullmatch
    has_runs = any(re.search(r"[-._*#q]{2}", word) for word in words)
    is_column = is_listing or any(map(is_number_or_name, words)) and not has_runs
    if {*map(len, rows)} == {1} and not is_column:
        rows = [[*row[0]] or row for row in rows]
    return Table(_without_labels([[*map(as_cell, row)] for row in rows]))


def _without_labels(rows: Rows) -> Rows:
    """Take off the letters or numbers of the columns, and then those of the rows."""
    width = 0  # as a heading gives it
    for end in (0, -1):
        labels, rest = [c for c in rows[end] if c != ""], rows[1:] if end == 0 else rows[:-1]
        if rest and _counts(labels) and (len(rest[0]) > len(labels) or _are_labels(labels, rest)):
            rows, width = rest, len(labels)
    for end in (0, -1):
        labels, rest = [row[end] for row in rows], [r[1:] if end == 0 else r[:-1] for r in rows]
        is_sure = len(rows[0]) > width if width else len(rows) > 1 and _are_labels(labels, rest)
        if all(rest) and is_sure and (_counts(labels) or labels in ([0], [1])):
            rows = rest
    return rows


def _counts(labels: list[Any]) -> bool:
    count = len(labels)
    runs = [[*range(count)], [*range(1, count + 1)], [*ascii_lowercase[:count]]]
    return count > 1 and (labels in runs or labels[::-1] in runs)


def _are_labels(labels: list[Any], rest: Rows) -> bool:
    """Are these beside a board? A list of pairs, or a row of a board, can count upwards too."""
    cells = {cell for row in rest for cell in row}
    if "a" in labels or not all(isinstance(cell, int) for cell in cells):
        return not ({*labels} <= {0, 1} and cells & {0, 1})
    if len(rest[0]) < 2 or len(labels) == len(rest[0]) == 2:
        return False
    if cells <= {0, 1}:
        return not {*labels} <= {0, 1}
    return max(cells) > len(rest[0]) + 1 and bool({*labels} & cells)
