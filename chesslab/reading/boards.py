"""Read a table as a board, a placement or a tour. What could mean two things is refused."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise

from chesslab.core.board import MAX_SIDE, Board, Square, as_square
from chesslab.core.errors import InputError
from chesslab.core.pieces import KNIGHT, QUEEN, STANDARD, SYMBOLS, Piece, PieceLike, as_piece
from chesslab.core.results import Placement, Tour
from chesslab.core.words import brief, plural
from chesslab.reading.lines import TOO_LARGE, tidy
from chesslab.reading.tables import EMPTY, Table, is_number, tables

Thing = Board | Placement | Tour
UNNAMED_PIECE = {*"*1x👑"}
SQUARE_NAME = re.compile(r"[a-z][1-9]\d?")
_FEN = re.compile(r"((?:[1-8kqrbnp]{1,8}/){7}[1-8kqrbnp]{1,8})(?: [wb] .*)?")
_NEARLY_FULL = 0.75  # A list of squares that covers this share of its rectangle is a path.
_LISTING_FOOTER = re.compile(r"(?m)^ *[\d,]+ placements?$|^stopped a.* placements?\.$")
_TOUR_FOOTER = re.compile(r"res *= *[01] *, *steps *= *(\d{1,30})$")


class InvalidTour(InputError):
    """The diagram can be read, but its numbers make no path."""


def read(text: str, piece: PieceLike | None = None) -> Thing:
    """Read a diagram. Pieces drawn as `*` or `1` are queens unless `piece` says otherwise."""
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
    if "/" in text:
        text = _FEN.sub(_fen_as_grid, text)
    titled = {STANDARD[name] for name in STANDARD if name in text[:200]}
    usual = next(iter(titled)) if len(titled) == 1 else QUEEN
    is_listing = bool(_LISTING_FOOTER.search(ending))
    footer, last = _TOUR_FOOTER.search(ending), None
    is_titled_tour, lines = "tour" in text[:200], cache(lambda: text.split("\n"))
    for table in tables(text, is_listing):
        if len(titled) > 1 and not given and table.marks - EMPTY <= UNNAMED_PIECE:
            names = " and ".join(sorted(f"{each}s" for each in titled))
            raise InputError(f"The text speaks of {names}. Say which piece is meant.")
        if footer or is_titled_tour and table.marks <= {"0", "1"}:
            yield _tour(table, int(footer[1]) if footer else 0)
        else:
            _refuse_doubtful_gap(table, None if is_listing else last, lines)
            yield _thing(table, given, usual)
        last = table
    if not last:
        what = "The text holds no diagram" if ending else "The diagram is empty"
        raise InputError(f"{what}. Give one line for each row of the board.")


def _fen_as_grid(fen: re.Match[str]) -> str:
    return re.sub(r"\d", lambda run: "." * int(run[0]), fen[1]).replace("/", "\n") + "\n"


def _thing(table: Table, given: Piece | None, usual: Piece) -> Thing:
    if listed := _listed_squares(table):
        return _from_squares(*listed, given, usual)
    if any(
        is_number(mark) and len(mark.strip("-")) > 1 or "2" <= mark <= "9" for mark in table.marks
    ):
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
    squares = tuple(square for square, mark in marks.items() if mark not in EMPTY)
    return Placement(kinds.pop() if kinds else usual, board, squares)


def _refuse_doubtful_gap(table: Table, last: Table | None, lines: Callable[[], list[str]]) -> None:
    """Refuse a wide board that may have lost a row, or be part of a larger one."""
    if len(table.cells) >= max(table.widths) or table.rows[0].bracket or _listed_squares(table):
        return
    before = last.rows[-1:] if last and last.widths == table.widths else []
    for above, below in pairwise(before + table.rows):
        between = lines()[above.line + 1 : below.line]
        is_blank_row = "" in table.marks and between and not "".join(between).strip()
        is_part = above in before and max(table.widths) % len(table.cells) == 0
        if is_blank_row or is_part or re.search(r"[^\W\d_]", "".join(between)):
            raise InputError(
                f"Line {above.line + 2} is no row, but stands between two. Is this one board or "
                "two? Give one board at a time, with a cell for each of its squares."
            )


def _refuse_doubtful_layout(table: Table) -> None:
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


def _listed_squares(table: Table) -> tuple[list[Square], int] | None:
    """The squares of a list of names, of pairs or of columns, and the side of their board."""
    if table.marks and all(map(SQUARE_NAME.fullmatch, table.marks)):
        names = [name for row in table.cells for name in row]
        side = max(max(int(name[1:]), ord(name[0]) - ord("a") + 1) for name in names)
        side = side if len(names) in (side, side * side) and side > 3 else max(side, 8)
        return [as_square(name, Board(side)) for name in names], side
    if not (numbers := table.numbers) or not table.marks:
        return None
    first, width = table.rows[0], len(numbers[0])
    is_binary = table.marks <= {"0", "1"}
    is_one_line = bool(first.bracket) and first.line == table.rows[-1].line
    if table.widths == {2} and not (first.bracket or is_binary or any(n > 1 for _, n in numbers)):
        raise InputError("The first numbers could label rows. Write each square as (row, col).")
    if table.widths == {2} and (first.bracket == "(" or not is_binary and len(numbers) > 1):
        base = int(min(map(min, numbers)) == 1 and max(map(max, numbers)) ** 2 >= len(numbers))
        base &= max(map(max, numbers)) in (len(numbers), len(numbers) ** 0.5)
        squares = [(row - base, col - base) for row, col in numbers]
        return squares, 1 + max(map(max, squares))
    if is_binary and is_one_line and (len(numbers) == 1 or width == 2 and len(numbers) <= 4):
        raise InputError(
            f"{brief(numbers)} could be a grid of 0 and 1, or a list of squares. Write the grid "
            "with a line for each row and no brackets, or the squares as (row, col)."
        )
    if len(numbers) == 1 and not is_binary and width > 1:
        base = int(min(numbers[0]) == 1 and max(numbers[0]) == width)
        squares = [(row, col - base) for row, col in enumerate(numbers[0]) if col != -1]
        return squares, max(width, max(numbers[0]) + 1 - base)
    if width > 2 and all(sorted(row) == sorted({*numbers[0]}) for row in numbers):
        raise InputError("Each row looks like a list of columns. Give one placement at a time.")
    return None


def _from_squares(squares: list[Square], side: int, given: Piece | None, usual: Piece) -> Thing:
    if off := [square for square in squares if min(square) < 0]:
        raise InputError(f"The square {off[0]} is off the board: rows and columns count from 0.")
    rows, cols = (1 + max(each) for each in zip(*squares or [(0, 0)], strict=True))
    if (
        given in (None, KNIGHT)
        and len(squares) > max(8, _NEARLY_FULL * rows * cols)
        and min(rows, cols) > 2
    ):
        return Tour(Board(rows, cols), squares[0], tuple(_each_once(squares, InvalidTour)))
    return Placement(given or usual, Board(side), tuple(sorted(_each_once(squares, InputError))))


def _each_once(squares: list[Square], error: type[InputError]) -> list[Square]:
    for square, times in Counter(squares).most_common(1):
        if times > 1:
            raise error(f"The square {square} comes twice.")
    return squares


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
