"""Read a board, a placement or a tour back from text, and say what is wrong with it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase

from chesslab.core.board import Board, Square
from chesslab.core.errors import InputError, brief, plural
from chesslab.core.pieces import (
    KNIGHT,
    QUEEN,
    SYMBOLS,
    Piece,
    PieceLike,
    as_piece,
    attacking_pair,
    reaches,
)
from chesslab.core.results import Placement, Tour

EMPTY = set(".-_0·□")
UNNAMED_PIECE = set("*1x")
LISTING_FOOTER = r"(?m)^\s*[\d,]+ placements?\s*\Z"


def read(text: str, piece: PieceLike | None = None) -> Board | Placement | Tour:
    """Read a diagram. Pieces drawn as `*` or `1` are queens unless `piece` says otherwise."""
    if not isinstance(text, str):
        raise InputError(f"A diagram is a string, not {brief(text)}.")
    text = re.sub("[\ufeff\ufe0e\ufe0f\u200b\x1a]", "", text).lower()
    text = re.sub(LISTING_FOOTER, "", text)
    footer = re.search(r"res\s*=\s*[01]\s*,\s*steps\s*=\s*(\d{1,30})\s*$", text)
    rows = _rows(text[: footer.start() if footer else None])
    numbered = bool(footer) or _holds_move_numbers(rows)
    cells = _cells(rows if numbered else [list("".join(row)) for row in rows])
    blocked = [square for square, cell in cells.items() if set(cell) == {"#"}]
    board = Board(len(rows), len(cells) // len(rows), blocked)
    marks = {square: cells[square] for square in board.squares}
    if numbered:
        return _tour(board, marks, int(footer[1]) if footer else 0)
    if piece is None and set(marks.values()) <= {"."}:
        return board
    return _placement(board, marks, piece)


def _rows(text: str) -> list[list[str]]:
    """The words of each row, without borders, the punctuation of lists, or chess coordinates."""
    lines = re.sub(r"[][|,;'\"`]", " ", text).splitlines()
    rows = [
        line.split() for line in lines if line.strip() and not re.match(r"\s*\+[-+]+\s*$", line)
    ]
    files = [
        row for row in rows if len("".join(row)) > 1 and ascii_lowercase.startswith("".join(row))
    ]
    if not files:
        return rows
    return [
        re.sub(r"^\d+|\s\d+$", "", " ".join(row), count=1 + (row[0] == row[-1])).split()
        for row in rows
        if row not in files
    ]


def _holds_move_numbers(rows: list[list[str]]) -> bool:
    words = [word for row in rows for word in row]
    if any(re.search("[2-9]", word) for word in words):
        return all(re.search(r"[\d#.-]", word) for word in words)
    return words == ["01"]


def _cells(rows: list[list[str]]) -> dict[Square, str]:
    if not rows:
        raise InputError("The diagram is empty. Give one line for each row of the board.")
    widths = [len(row) for row in rows]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for row, width in enumerate(widths):
        if width != usual:
            raise InputError(
                f"Row {row} (counting from 0) has {plural(width, 'square')}, "
                f"but row {widths.index(usual)} has {usual}."
            )
    return {(row, col): cell for row, cells in enumerate(rows) for col, cell in enumerate(cells)}


def _placement(board: Board, marks: dict[Square, str], piece: PieceLike | None) -> Placement:
    for square, mark in marks.items():
        if mark not in EMPTY | UNNAMED_PIECE | SYMBOLS.keys():
            raise InputError(
                f"{mark!r} at {square} means nothing here. A piece is K, Q, R, B, N, * or 1; "
                "an empty square is ., - or 0; a blocked square is #."
            )
    kinds = {SYMBOLS[mark] for mark in marks.values() if mark in SYMBOLS}
    kinds |= set() if piece is None else {as_piece(piece)}
    if len(kinds) > 1:
        names = " and ".join(sorted(f"{kind}s" for kind in kinds))
        raise InputError(f"A placement holds one kind of piece, but here are {names}.")
    squares = tuple(square for square, mark in marks.items() if mark not in EMPTY)
    return Placement(kinds.pop() if kinds else QUEEN, board, squares)


def _tour(board: Board, marks: dict[Square, str], calls: int) -> Tour:
    numbers = {}
    for square, mark in marks.items():
        if re.fullmatch(r"\d{1,9}", mark):
            numbers[square] = int(mark)
        elif mark not in {".", "-", "-1"}:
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


class InvalidTour(InputError):
    """The diagram can be read, but its numbers make no path."""


def fault(thing: Board | Placement | Tour) -> str | None:
    """Where a placement or a tour goes wrong, or None if it is valid."""
    if isinstance(thing, Placement) and (pair := attacking_pair(thing.piece, thing.squares)):
        return describe_attack(thing.piece, pair)
    if isinstance(thing, Tour):
        if jump := illegal_jump(thing.path):
            return describe_jump(jump)
        if left_out := sorted(set(thing.board.squares) - set(thing.path)):
            return f"The path leaves out {plural(len(left_out), 'square')}, first {left_out[0]}."
    return None


def describe_attack(piece: Piece, pair: tuple[Square, Square]) -> str:
    return f"The {piece}s at {pair[0]} and {pair[1]} attack each other."


def describe_jump(jump: tuple[Square, Square]) -> str:
    return f"The step from {jump[0]} to {jump[1]} is no knight's move."


def illegal_jump(path: Sequence[Square]) -> tuple[Square, Square] | None:
    return next((step for step in pairwise(path) if not reaches(KNIGHT, *step)), None)
