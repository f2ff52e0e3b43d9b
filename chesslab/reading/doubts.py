"""Refuse a grid that could mean two things, and say why. A refusal is better than a guess."""

import re
from collections.abc import Callable
from itertools import pairwise
from string import digits

from chesslab.core.errors import InputError
from chesslab.core.pieces import SYMBOLS
from chesslab.reading.tables import (
    EMPTY,
    UNNAMED_PIECE,
    Table,
    count_up_or_down,
)
from chesslab.reading.titles import Title


def refuse_lost_row(table: Table, last: Table | None, lines: Callable[[], list[str]]) -> None:
    """Refuse a wide board that may have lost a row, or be part of a larger one."""
    width = max(table.widths)
    last = last if last and last.widths == table.widths else None
    if all(len(each.cells) >= width for each in (table, last or table)):
        return
    top, bottom = table.rows[0].line, table.rows[-1].line
    for number in (top - 2, top - 1, bottom + 1, bottom + 2):  # A border may lie between.
        beside = lines()[number] if 0 <= number < len(lines()) else ""
        if _is_row_with_remark(beside, [lines()[row.line] for row in table.rows]):
            raise InputError(f"Line {number + 1} could be a row, but has words in it too.")
    if table.rows[0].bracket:
        return
    before = last.rows[-1:] if last else []
    for above, below in pairwise(before + table.rows):
        between = lines()[above.line + 1 : below.line]
        is_blank_row = "" in table.marks and between and not "".join(between).strip()
        is_part = above in before and width % len(table.cells) == 0
        if is_blank_row or is_part or re.search(r"[^\W\d_]", "".join(between)):
            raise InputError(
                f"Line {above.line + 2} is no row, but stands between two. Is this one board or "
                "two? Give one board at a time, with a cell for each of its squares."
            )


def _is_row_with_remark(line: str, rows: list[str]) -> bool:
    """Does the line hold a word, and also begin or end with a row's length of these rows' marks?"""
    marks, length = {*"".join(rows), *SYMBOLS, *UNNAMED_PIECE, *digits}, min(map(len, rows))
    parts = [(line[:length], line[length:]), (line[-length:], line[:-length])]
    return any({*row} <= marks and re.search(r"[^\W\d_]", rest) for row, rest in parts)


def refuse_doubtful_numbers(table: Table, title: Title) -> None:
    """Refuse numbers that are as likely something else as the moves of a tour."""
    if len(table.cells) == 1 or table.widths == {1}:
        raise InputError(
            "These numbers could be the pieces' columns, or a tour. Write columns as a list, "
            "such as [1, 3, 0, 2]."
        )
    firsts = [row[0] for row in table.cells if row]
    if table.widths == {3} and len(firsts) > 3 and count_up_or_down(firsts):
        raise InputError("The first numbers could label rows. Write each square as (row, col).")
    filled = [[cell for cell in row if cell not in EMPTY | {"-1", "00"}] for row in table.cells]
    if not title.says_tour and {*map(len, filled)} == {1}:
        raise InputError(
            "With one number in each row, these could be numbered pieces or the beginning of a "
            'tour. Write 1 for each piece, or put "tour" in a title.'
        )


def refuse_doubtful_layout(table: Table) -> None:
    if table.marks == {"x", "o"} and 2 * table.words.count("x") > len(table.words):
        raise InputError("Either x or o could be the piece. Write . for the empty squares.")
    if not table.marks & EMPTY and len({row.indent for row in table.rows}) > 1:
        raise InputError("Spaces cannot stand for empty squares. Write . for each of them.")
    if table.rows[0].bracket and len(table.cells) == 1 < len(table.cells[0]):
        raise InputError("A flat list could be a row or a column. Give one line for each row.")
    first, last = table.rows[0].cells, table.rows[-1].cells
    is_framed = first == last and len(first) == 1 and re.fullmatch("--+|__+", first[0])
    if is_framed and table.widths == {len(table.cells) - 2}:
        raise InputError(
            f"The lines {first[0]!r} could be borders or empty rows. Leave borders out, or write "
            "empty squares as dots."
        )
