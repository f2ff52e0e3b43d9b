"""The ordinary ways to write a placement or a tour. An answer may use any of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from chesslab.core.board import Board, Square, as_square, is_pair
from chesslab.core.errors import is_integer
from chesslab.core.pieces import SYMBOLS
from chesslab.core.results import Placement, Tour
from chesslab.reading.tables import EMPTY

Form = Callable[[Any, Board], list[Square]]


class OtherForm(ValueError):
    pass


def plain(value: Any, within: tuple[int, ...] = ()) -> Any:
    """A whole copy, made of lists, dicts and single values."""
    if type(value) is int or type(value) is str:
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Placement | Tour):
        value = value.squares if isinstance(value, Placement) else value.path
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) or not isinstance(value, Iterable):
        return value
    if id(value) in within:  # It holds itself.
        return ...
    within = (*within, id(value))
    if isinstance(value, Mapping):
        return {key: plain(item, within) for key, item in value.items()}
    return [plain(item, within) for item in value]


def is_none(answer: Any) -> bool:
    return answer is None or answer is False or answer == [] or answer == {}


def without_flag(answer: Any) -> Any:
    """The board in an answer such as (True, board), or False for (False, board)."""
    is_flagged = isinstance(answer, list) and len(answer) == 2 and isinstance(answer[0], bool)
    return answer[0] and answer[1] if is_flagged else answer


def cells(answer: Any, board: Board) -> dict[Square, Any]:
    """A grid of any kind, as a dict."""
    if isinstance(answer, dict) and all(map(is_pair, answer)):
        return {(int(row), int(col)): cell for (row, col), cell in answer.items()}
    rows = answer.strip("\n").splitlines() if isinstance(answer, str) else answer
    if not isinstance(rows, list):
        raise OtherForm
    if len(rows) == board.rows * board.cols and not any(isinstance(row, list) for row in rows):
        rows = [rows[first : first + board.cols] for first in range(0, len(rows), board.cols)]
    rows = [r.split() if isinstance(r, str) and len(r) != board.cols else r for r in rows]
    if len(rows) != board.rows or any(len(row) != board.cols for row in rows):
        raise OtherForm
    grid = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    if not all(isinstance(cell, int | str | None) and len(str(cell)) < 7 for cell in grid.values()):
        raise OtherForm
    return grid


def _pairs(base: int, answer: Any, board: Board) -> list[Square]:
    if not isinstance(answer, list):
        raise OtherForm
    if answer and all(isinstance(item, str) and item[:1].isalpha() for item in answer):
        return [as_square(name, board) for name in answer]
    if not all(map(is_pair, answer)):
        raise OtherForm
    return [(row - base, col - base) for row, col in answer]


def _columns(base: int, answer: Any, board: Board) -> list[Square]:
    if isinstance(answer, list):
        answer = dict(enumerate(answer, 0 if len(answer) > board.rows else base))
    if not all(is_integer(r) and (c is None or is_integer(c)) for r, c in answer.items()):
        raise OtherForm
    return [(r - base, c - base) for r, c in answer.items() if c is not None and c >= base]


def _rows(answer: Any, board: Board) -> list[Square]:
    return [(row, col) for col, row in _columns(0, answer, board)]


def _square_numbers(answer: Any, board: Board) -> list[Square]:
    if not isinstance(answer, list) or not all(map(is_integer, answer)):
        raise OtherForm
    return [divmod(number, board.cols) for number in answer]


def _grid(is_piece: Callable[[Any], bool], answer: Any, board: Board) -> list[Square]:
    grid = cells(answer, board)
    return [square for square in grid if square not in board.blocked and is_piece(grid[square])]


def _is_filled(cell: Any) -> bool:
    return cell.strip() not in EMPTY if isinstance(cell, str) else (cell or 0) > 0


def _is_letter(cell: Any) -> bool:
    return cell.strip().lower() in SYMBOLS


_FROM_ONE = partial(_pairs, 1)
# The likelier forms come first, since a tie between two readings of a wrong answer goes to them.
PLACEMENT_FORMS: list[Form] = [
    partial(_pairs, 0),
    partial(_columns, 0),
    partial(_grid, _is_filled),
    partial(_grid, _is_letter),
    partial(_columns, 1),
    _FROM_ONE,
    _rows,
    _square_numbers,
]
SQUARES_FORMS: list[Form] = [partial(_pairs, 0), partial(_grid, _is_filled)]


def read_each(form: Form, answers: Any, board: Board) -> list[list[Square]] | None:
    with suppress(ValueError, TypeError, AttributeError):
        return [form(answer, board) for answer in answers] if isinstance(answers, list) else None
    return None


def tour_readings(answer: Any, board: Board) -> Iterator[list[tuple[int, Square]]]:
    """Each reading is a list of (move number, square), with the numbers counted from 1."""
    with suppress(ValueError, TypeError):
        grid = {s: n for s, n in cells(answer, board).items() if s in board and n is not None}
        grid = {square: int(n) for square, n in grid.items() if n not in (".", "-", "", " ")}
        for first in (1, 0) if list(grid.values()).count(0) == 1 else (1,):
            yield sorted((n + 1 - first, square) for square, n in grid.items() if n >= first)
    for form in (partial(_pairs, 0), _FROM_ONE, _square_numbers):
        for path in read_each(form, [answer], board) or []:
            if form is not _FROM_ONE or all(min(square) >= 0 for square in path):
                yield list(enumerate(path, 1))
