"""Read a table as a board, a placement or a tour."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from chesslab.core.board import MAX_SIDE, Board, Square
from chesslab.core.errors import InputError
from chesslab.core.faults import InvalidTour
from chesslab.core.pieces import KNIGHT, SYMBOLS, Piece, PieceLike, as_piece
from chesslab.core.results import Placement, Tour
from chesslab.core.words import brief, plural
from chesslab.reading import doubts, lists
from chesslab.reading.lines import TOO_LARGE, tidy
from chesslab.reading.tables import (
    EMPTY,
    SQUARE_NAME,
    UNNAMED_PIECE,
    Table,
    is_number,
    tables,
)
from chesslab.reading.titles import Title

Thing = Board | Placement | Tour
_FEN = re.compile(r"((?:[1-8kqrbnp]{1,8}/){7}[1-8kqrbnp]{1,8})(?: [wb] .*)?")
_BLANK_MARKDOWN_HEADING = re.compile(r"(?m)^\|[| ]*\n(?=\|[: ]*--)")
_NOTEBOOK_PROMPT = re.compile(r"(?m)^(out|in) ?\[ ?\d*\]:")
_LISTING_FOOTER = re.compile(r"(?m)^ *[\d,]+ placements?$|^stopped a.* placements?\.$")
_TOUR_FOOTER = re.compile(r"res *= *[01] *, *steps *= *(\d{1,30})$")


def read(text: str, piece: PieceLike | None = None) -> Thing:
    """Read a diagram. `*` and `1` are queens unless `piece` or a title names another."""
    first, *more = islice(read_all(text, piece), 2)
    if more:
        raise InputError("The text holds more than one diagram. Give them one at a time.")
    return first


def read_all(text: str, piece: PieceLike | None = None) -> Iterator[Thing]:
    if not isinstance(text, str):
        raise InputError(f"A diagram is a string, not {brief(text)}.")
    given = None if piece is None else as_piece(piece)
    text = tidy(text)
    ending = text.rstrip()[-200:]
    text = _NOTEBOOK_PROMPT.sub("", text) if "]:" in text else text
    if "/" in text:
        text = _FEN.sub(_fen_as_grid, text)
    if text.count("-|\n") + text.count("- |\n") == 1:
        text = _BLANK_MARKDOWN_HEADING.sub("\n", text, count=1)
    title, lines = Title(text), cache(lambda: text.split("\n"))
    is_listing = bool(_LISTING_FOOTER.search(ending))
    footer, last = _TOUR_FOOTER.search(ending), None
    for table in tables(text, is_listing):
        if _is_remark(table):
            continue
        squares = None if footer else lists.listed_squares(table)
        if last and squares and len(squares) == 2:
            raise InputError("Each line could be a move. Give a tour as one list of its squares.")
        if squares:
            thing = _from_list(table, squares, given, title)
        elif footer or title.says_tour and table.marks <= {"0", "1"}:
            thing = _tour(table, int(footer[1]) if footer else 0)
        else:
            doubts.refuse_lost_row(table, None if is_listing else last, lines)
            thing = _from_grid(table, given, title)
        if not (last or isinstance(thing, Board)):
            title.require_fit(thing, has_sides=isinstance(thing, Tour) or not squares)
        yield thing
        last = table
    if not last:
        what = "The text holds no diagram" if ending else "The diagram is empty"
        raise InputError(
            f"{what}. Give one line for each row of the board, or a list of squares with no "
            "words among them."
        )


def _is_remark(table: Table) -> bool:
    """Is it one value after some words, as in "Closed: True", "Start: (2, 2)" or "Tour (5x5)"?"""
    is_pair = table.rows[0].bracket and table.widths == {2} and table.numbers
    is_one_value = table.is_aside or table.widths == {1} or is_pair
    return bool(table.lead and len(table.cells) == 1 and is_one_value)


def _fen_as_grid(fen: re.Match[str]) -> str:
    return re.sub(r"\d", lambda run: "." * int(run[0]), fen[1]).replace("/", "\n") + "\n"


def _from_list(table: Table, squares: list[Square], given: Piece | None, title: Title) -> Thing:
    if given in (None, KNIGHT) and (title.says_tour or lists.fills_its_rectangle(squares)):
        return lists.as_tour(table, squares)
    return lists.as_placement(table, squares, given or title.piece())


def _from_grid(table: Table, given: Piece | None, title: Title) -> Thing:
    if any(map(SQUARE_NAME.fullmatch, table.marks)):
        raise InputError("Give the names of the squares with no other words among them.")
    if any(is_number(m) and len(m.strip("-")) > 1 or "2" <= m <= "9" for m in table.marks):
        doubts.refuse_doubtful_numbers(table, title)
        return _tour(table, 0)
    doubts.refuse_doubtful_layout(table)
    board, marks = _grid(table)
    if given is None and {*marks.values()} <= {".", ""}:
        return board
    for square, mark in marks.items():
        if mark not in EMPTY | UNNAMED_PIECE | SYMBOLS.keys():
            raise InputError(
                f"{brief(mark)} at {square} means nothing here. A piece is K, Q, R, B, N, * or 1; "
                "an empty square is ., - or 0; a blocked square is #."
            )
    kinds = {SYMBOLS[mark] for mark in marks.values() if mark in SYMBOLS}
    if kinds and (unnamed := table.marks & UNNAMED_PIECE):
        raise InputError(
            f"Beside named pieces, {min(unnamed)!r} could be a piece or an attacked square. "
            "Write every piece in the same way, and . for the other squares."
        )
    kinds |= {given} if given else set()
    if len(kinds) > 1:
        names = " and ".join(sorted(f"{kind}s" for kind in kinds))
        raise InputError(f"A placement holds one kind of piece, but here are {names}.")
    if kinds and not given:
        title.require_piece(*kinds)
    squares = tuple(square for square, mark in marks.items() if mark not in EMPTY)
    return Placement(kinds.pop() if kinds else title.piece(), board, squares)


def _grid(table: Table) -> tuple[Board, dict[Square, str]]:
    widths = [*map(len, table.cells)]
    if max(len(widths), *widths) > MAX_SIDE:
        raise InputError(TOO_LARGE)
    usual = Counter(widths).most_common(1)[0][0]
    for row, width in enumerate(widths):
        if width != usual or not width:
            raise InputError(
                f"Row {row} (counting from 0) has {plural(width, 'square')}, "
                f"but row {widths.index(usual)} has {usual}."
            )
    cells = {(r, c): cell for r, row in enumerate(table.cells) for c, cell in enumerate(row)}
    board = Board(len(widths), usual, [at for at, cell in cells.items() if {*cell} == {"#"}])
    return board, {square: cells[square] for square in board.squares}


def _tour(table: Table, calls: int) -> Tour:
    if table.widths != {1} and all(len(row.cells) == 1 for row in table.rows):  # as in "01"
        table = Table([row.cells for row in table.rows], table.rows)
    board, marks = _grid(table)
    numbers = {}
    for square, mark in marks.items():
        if is_number(mark) and int(mark) >= 0:
            numbers[square] = int(mark)
        elif mark not in EMPTY | {"-1"}:
            raise InputError(f"{brief(mark)} at {square} is not a move number.")
    first = 0 if list(numbers.values()).count(0) == 1 and len(marks) not in numbers.values() else 1
    visited = sorted((number, square) for square, number in numbers.items() if number >= first)
    for expected, (number, square) in enumerate(visited, first):
        if number != expected:
            fault = f"{expected} is missing" if number > expected else f"{number} comes twice"
            raise InvalidTour(f"Move {fault}: the next number is the {number} at {square}.")
    path = tuple(square for _, square in visited)
    reason = None if path else "The diagram holds no moves."
    return Tour(board, path[0] if path else (0, 0), path, calls, reason=reason)
