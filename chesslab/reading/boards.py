"""Read a table as a board, a placement or a tour. What could mean two things is refused."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise
from string import digits

from chesslab.core.board import MAX_SIDE, Board, Square
from chesslab.core.errors import InputError
from chesslab.core.faults import InvalidTour
from chesslab.core.pieces import KNIGHT, SYMBOLS, Piece, PieceLike, as_piece
from chesslab.core.results import Placement, Tour
from chesslab.core.words import brief, plural
from chesslab.reading import lists
from chesslab.reading.lines import TOO_LARGE, tidy
from chesslab.reading.tables import EMPTY, SQUARE_NAME, Table, count_up_or_down, is_number, tables
from chesslab.reading.titles import Title

Thing = Board | Placement | Tour
UNNAMED_PIECE = {*"*1x👑"}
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
        if table.is_aside or table.lead and len(table.words) == 1:  # as in "Closed: True"
            continue
        squares = None if footer else lists.listed_squares(table)
        if last and squares and len(squares) == 2:
            raise InputError("Each line could be a move. Give a tour as one list of its squares.")
        if squares:
            thing = _from_list(table, squares, given, title)
        elif footer or title.says_tour and table.marks <= {"0", "1"}:
            thing = _tour(table, int(footer[1]) if footer else 0)
        else:
            _refuse_lost_row(table, None if is_listing else last, lines)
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
        _refuse_doubtful_numbers(table, title)
        return _tour(table, 0)
    _refuse_doubtful_layout(table)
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


def _refuse_lost_row(table: Table, last: Table | None, lines: Callable[[], list[str]]) -> None:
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


def _refuse_doubtful_numbers(table: Table, title: Title) -> None:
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


def _refuse_doubtful_layout(table: Table) -> None:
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
