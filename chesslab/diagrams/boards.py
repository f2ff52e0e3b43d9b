"""Read a table as a board, a placement or a tour. A refusal is better than a guess."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square, by_square
from chesslab.core.errors import InputError
from chesslab.core.pieces import (
    KNIGHT,
    QUEEN,
    STANDARD,
    SYMBOLS,
    Piece,
    PieceLike,
    as_piece,
    reaches,
)
from chesslab.core.results import Placement, Tour
from chesslab.core.words import brief, clipped, plural
from chesslab.diagrams.cells import tidy
from chesslab.diagrams.tables import TOO_LARGE, Rows, Table, tables
from chesslab.puzzles.forms import BLANKS
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.touring import Touring

Thing = Board | Placement | Tour
_UNNAMED = {*"*x👑", 1}
_FEN = re.compile(r"((?:[1-8kqrbnp]{1,8}/){7}[1-8kqrbnp]{1,8})(?: [wb] .*)?")
# Markdown's blank heading or fence, or the name of a variable
_WRAPPING = re.compile(r"(?m)\A\|[| ]*\n(?=\| *(:-|-[-:]))|^```\w*$|\A\w+ *= *(?=\[)")
_DECIMAL_COMMAS = re.compile(r"\d+,0+[;\t]\d+,0+(?:[;\t\n]\d+,0+)*")
_FOOTER = re.compile(
    r"(?m)^ *[\d,]+ placements?$|^stopped a.* placements?\.$|res *= *[01] *, *steps *= *(\d{1,30})$"
)


class InvalidTour(InputError):
    """A diagram can be read, but its numbers or squares make no path."""


def fault(thing: Thing) -> str | None:
    """Where a placement or a tour goes wrong, or None if it is valid."""
    if not isinstance(thing, Thing):
        raise InputError(f"Give a placement or a tour, as cl.read makes, not {brief(thing)}.")
    if isinstance(thing, Board):
        return None
    puzzle: Touring | Placing
    if isinstance(thing, Tour):  # No square comes twice in one, so each step is judged alone.
        puzzle, path = Touring(thing.board), thing.path
        conflicts = (puzzle.conflict(path[max(0, at - 1) : at], s) for at, s in enumerate(path))
    else:
        puzzle, path = Placing(thing.piece, thing.board, None), thing.squares
        conflicts = (puzzle.conflict(path[:at], square) for at, square in enumerate(path))
    found = next(filter(None, conflicts), None if puzzle.is_solution(path) else puzzle.lack(path))
    return found and found.sentence


def read(text: str, piece: PieceLike | None = None) -> Thing:
    """Read a diagram. `*` and `1` are queens unless `piece` or a title names another."""
    first, *more = islice(read_all(text, piece), 2)
    if more:
        raise InputError("The text holds more than one diagram. Give them one at a time.")
    return first


def read_all(text: str, piece: PieceLike | None = None) -> Iterator[Thing]:
    if not isinstance(text, str):
        raise InputError(f"A diagram is a string, not {brief(text)}. Put str() round a grid.")
    if "\0" in text:
        raise InputError("That is no text. It may be a picture or a PDF.")
    text = _WRAPPING.sub("", _FEN.sub(_fen_as_grid, tidy(text)))
    text = re.sub(",0+", "", text) if _DECIMAL_COMMAS.fullmatch(text.strip()) else text
    footer, given = _FOOTER.search(text[-200:]), None if piece is None else as_piece(piece)
    titled = {
        name for name in STANDARD if re.search(rf"(?<![a-z])(n?{name}s|one {name})\b", text[:200])
    }
    is_tour = bool(
        footer and footer[1] or re.search(r"(?<![a-z])tour", text[:200]) and titled <= {"knight"}
    )
    if not given and len(titled) > 1:
        raise InputError(
            f"The text speaks of {'s and '.join(sorted(titled))}s. Say which is meant."
        )
    given = given or (STANDARD[titled.pop()] if titled else None)
    count = 0
    for count, table in enumerate(tables(_FOOTER.sub("", text), bool(footer)), 1):  # noqa: B007
        if squares := _listed_squares(table):
            yield _from_list(*squares, given, is_tour)
        elif is_tour or any(type(cell) is int and cell > 1 for row in table.rows for cell in row):
            yield _numbered(table.rows, is_tour, int(footer and footer[1] or 0))
        else:
            yield _marked(table, given, bool(footer))
    if not count:
        what = "The text holds no diagram" if text.strip() else "The diagram is empty"
        raise InputError(
            f"{what}. Give a line for each row, or a list of squares with no other words."
        )


def _fen_as_grid(fen: re.Match[str]) -> str:
    return re.sub(r"\d", lambda run: "." * int(run[0]), fen[1]).replace("/", "\n") + "\n"


def _listed_squares(table: Table) -> tuple[list[Square], bool] | None:
    """The squares as they are numbered, and whether they are named. None if it is a grid."""
    rows, cells = table.rows, [cell for row in table.rows for cell in row]
    if table.bracket and {*cells} <= {-1}:
        raise InputError("The list holds no square, so there is nothing to read.")
    if cells and all(re.fullmatch(r"[a-z][1-9]\d?", str(cell)) for cell in cells):
        return [(int(name[1:]), ord(name[0]) - ord("a") + 1) for name in cells], True
    if not cells or any(type(cell) is not int for cell in cells):
        return None
    is_binary, widths = {*cells} <= {0, 1}, {*map(len, rows)}
    if widths == {2} and not (table.bracket or is_binary or any(n > 1 for _, n in rows)):
        raise InputError("The first numbers could label rows. Write each square as (row, col).")
    if widths == {2} and (table.bracket == "(" or not is_binary and len(rows) > 1):
        return [(row, col) for row, col in rows], False
    if is_binary and table.bracket and (len(rows) == 1 or widths == {2} and len(rows) <= 4):
        raise InputError(
            f"{brief(rows)} could be a grid, or a list of squares. Write those as (row, col)."
        )
    may_be_labels = is_binary or cells == sorted(cells)  # or one row of a grid
    if len(rows) == 1 and (table.bracket or not may_be_labels):
        if max(cells) - (first := int(min(cells) == 1 and max(cells) == len(cells))) >= len(cells):
            may_repeat = min(cells) > 0 and max(cells) == len(cells)
            other = " If it counts from 1, one comes twice." * may_repeat
            raise InputError(f"A list of {len(cells)} columns has no column {max(cells)}.{other}")
        return [(row, col - first) for row, col in enumerate(cells) if col != -1], False
    if len(rows[0]) > 2 and all(sorted(row) == sorted({*rows[0]}) for row in rows[1:] or [[]]):
        raise InputError("Each row looks like a list of columns. Give one placement at a time.")
    return None


def _from_list(squares: list[Square], are_named: bool, piece: Piece | None, is_tour: bool) -> Thing:
    """On the smallest board that holds them. Names count rows from the bottom, and mean 8 x 8."""
    low, high = min(map(min, squares)), max(map(max, squares))
    if low < 0:
        raise InputError(
            f"{min(squares, key=min)} is off the board: rows and columns count from 0."
        )
    rows, cols = (max(each) - min(each) + 1 for each in zip(*squares, strict=True))
    is_full = min(rows, cols) > 2 and len(squares) > max(8, 0.75 * rows * cols)  # Only a path is.
    is_tour = piece in (None, KNIGHT) and (is_tour or is_full)
    first = int(are_named or low == 1 and (is_full if is_tour else high == len(squares)))
    side = high + 1 - first if not are_named or len(squares) == high > 3 else max(high, 8)
    rows, cols = (
        (max(e) + 1 - first for e in zip(*squares, strict=True)) if is_tour else (side, side)
    )
    path = [(rows - row if are_named else row - first, col - first) for row, col in squares]
    is_closed = is_tour and len(path) > 2 and path[-1] == path[0]
    if is_closed and (conflict := Touring(Board(rows, cols)).conflict((path[-2],), path.pop())):
        raise InvalidTour(conflict.sentence)
    square, times = Counter(path).most_common(1)[0]
    if times > 1:
        raise (InvalidTour if is_tour else InputError)(f"The square {square} comes twice.")
    if is_tour:
        return Tour(Board(rows, cols), path[0], tuple(path))
    return Placement(piece or QUEEN, Board(side), tuple(sorted(path)))


def _grid(rows: Rows, is_listing: bool = False) -> tuple[Board, dict[Square, Any]]:
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise InputError(TOO_LARGE)
    for at, row in enumerate(rows):
        if len(row) != len(rows[0]) or not row:
            has, first = plural(len(row), "square"), clipped(" ".join(map(str, rows[0])), 40)
            raise InputError(
                f"Row {at} (counting from 0) has {has}, but row 0 has {len(rows[0])}: {first}"
            )
    cells = by_square(rows)
    board = Board(len(rows), len(rows[0]), [at for at in cells if {*str(cells[at])} == {"#"}])
    for side in () if is_listing else (rows, [*zip(*rows, strict=True)]):
        counts = [sum(str(cell) not in BLANKS for cell in row[:-1]) for row in side]
        if len(side) > 2 < len(side[0]) and sum(counts) > 1 and counts == [row[-1] for row in side]:
            advice = "Take them off, or if they are squares, write letters and dots."
            raise InputError(f"The last row or column could be totals. {advice}")
    return board, {square: cells[square] for square in board.squares}


def _marked(table: Table, given: Piece | None, is_listing: bool) -> Thing:
    board, cells = _grid(table.rows, is_listing)
    if table.bracket and board.rows == 1 < board.cols:
        raise InputError("A flat list could be a row or a column. Give one line for each row.")
    if given is None and {*cells.values()} <= {".", ""}:
        return board
    marks = {square: cell for square, cell in cells.items() if str(cell) not in BLANKS}
    for square, mark in marks.items():
        if mark not in _UNNAMED | SYMBOLS.keys():
            raise InputError(
                f"{brief(mark)} at {square} means nothing here. A piece is K, Q, R, B, N, * or 1; "
                "an empty square is ., - or 0; a blocked square is #."
            )
    if {*cells.values()} == {"x", "o"} and 2 * len(marks) > len(cells):
        raise InputError("Either x or o could be the piece. Write . for the empty squares.")
    if not marks and {"o"} < {*cells.values()}:
        raise InputError("An o could be a piece or an empty square. Write Q or * for a piece.")
    kinds = {SYMBOLS.get(mark, mark) for mark in marks.values()}
    if kinds & _UNNAMED and len(kinds) > 1:
        raise InputError("One mark could be a piece or an attacked square. Write all pieces alike.")
    if len(kinds := kinds - _UNNAMED | {given} - {None}) > 1:
        names = " and ".join(sorted(f"{kind}s" for kind in kinds))
        raise InputError(
            f"A placement holds one kind of piece, but here are {names}. N is a knight."
        )
    return Placement(kinds.pop() if kinds else QUEEN, board, tuple(marks))


def _numbered(rows: Rows, is_tour: bool, calls: int) -> Tour:
    board, cells = _grid(rows)
    filled = (at for at in cells if cells[at] not in BLANKS)
    if bad := [at for at in filled if not re.fullmatch(r"-1|\d+", str(cells[at]))]:
        raise InputError(f"{brief(cells[bad[0]])} at {bad[0]} is not a move number.")
    numbers = {at: int(cell) for at, cell in cells.items() if str(cell).isdigit()}
    first = int([*numbers.values()].count(0) != 1 or len(cells) in numbers.values())
    visited = sorted((number, square) for square, number in numbers.items() if number >= first)
    has_one_in_each_row = len({row for _, (row, _) in visited}) == len(visited)
    is_sparse = has_one_in_each_row or 1 in (board.rows, board.cols)
    if not is_tour and (is_sparse or _counts_up(rows)):
        raise InputError(
            'These numbers could be pieces, columns or labels. For a tour, put "tour" in a title.'
        )
    for due, (number, square) in enumerate(visited, first):
        if number != due:
            gap = f"{due} is missing" if number > due else f"{number} comes twice"
            raise InvalidTour(f"Move {gap}: the next number is the {number} at {square}.")
    path = tuple(square for _, square in visited)
    jumps = [reaches(KNIGHT, *step) for step in pairwise(path)]
    if not first and not all(jumps) and all(jumps[1:]):
        path = path[1:]  # The 0 is no start, but the one square that a stuck knight has left.
    reason = None if path else "The diagram holds no moves."
    return Tour(board, path[0] if path else (0, 0), path, calls, reason=reason)


def _counts_up(rows: Rows) -> bool:
    firsts = [row[0] for row in rows]
    return len(rows) > 3 and firsts in ([*range(len(rows))], [*range(1, len(rows) + 1)])
