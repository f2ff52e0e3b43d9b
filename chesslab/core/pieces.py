"""Pieces, and the squares that they attack."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from chesslab.core.board import (
    MAX_SIDE,
    Board,
    BoardLike,
    Square,
    SquareLike,
    as_board,
    as_square,
    is_pair,
)
from chesslab.core.errors import InputError, one_of
from chesslab.core.lazy import lazy
from chesslab.core.words import brief

Move = tuple[int, int]


@dataclass(frozen=True, init=False, repr=False)
class Piece:
    """A piece makes a leap once, and repeats a ride as far as the edge.

    Every reflection and rotation of a move is implied: `leaps` and `rides` hold them all.
    """

    name: str
    leaps: tuple[Move, ...]
    rides: tuple[Move, ...]

    def __init__(self, name: str, leaps: Iterable[Move] = (), rides: Iterable[Move] = ()) -> None:
        if not isinstance(name, str) or not name.strip():
            raise InputError(f'A piece needs a name, such as "camel", not {brief(name)}.')
        object.__setattr__(self, "name", name.strip())
        object.__setattr__(self, "leaps", _in_all_directions(leaps))
        object.__setattr__(self, "rides", _in_all_directions(rides))
        if not self.leaps + self.rides:
            raise InputError(f"The {name} needs a move: give leaps=[(1, 2)] or rides=[(0, 1)].")

    @lazy
    def _reach(self) -> frozenset[Move]:
        rides = {(down * n, across * n) for down, across in self.rides for n in range(1, MAX_SIDE)}
        return frozenset(self.leaps) | rides

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        leaps, rides = ([m for m in ms if 0 <= m[0] <= m[1]] for ms in (self.leaps, self.rides))
        return f"Piece({self.name!r}, leaps={leaps}, rides={rides})"


def _in_all_directions(moves: Iterable[Move]) -> tuple[Move, ...]:
    found: set[Move] = set()
    for move in moves if isinstance(moves, Iterable) else [moves]:
        if not is_pair(move) or not any(move):
            raise InputError(
                "Moves are a list of pairs of whole numbers, not both 0, such as [(1, 2)]. "
                f"{brief(move)} is no such pair."
            )
        a, b = map(int, move)
        found |= {(x * s, y * t) for x, y in ((a, b), (b, a)) for s in (1, -1) for t in (1, -1)}
    return tuple(sorted(found))


KING = Piece("king", leaps=[(0, 1), (1, 1)])
QUEEN = Piece("queen", rides=[(0, 1), (1, 1)])
ROOK = Piece("rook", rides=[(0, 1)])
BISHOP = Piece("bishop", rides=[(1, 1)])
KNIGHT = Piece("knight", leaps=[(1, 2)])
STANDARD = {piece.name: piece for piece in (KING, QUEEN, ROOK, BISHOP, KNIGHT)}
LETTERS = dict(zip(STANDARD.values(), "KQRBN", strict=True))
GLYPHS = dict(zip(STANDARD.values(), "♚♛♜♝♞", strict=True))
SYMBOLS = {
    symbol: piece
    for symbols in ("kqrbn", "♚♛♜♝♞", "♔♕♖♗♘")
    for symbol, piece in zip(symbols, STANDARD.values(), strict=True)
}
PieceLike = Piece | str


def as_piece(value: PieceLike) -> Piece:
    """Read a name in any letter case, a plural, a letter or a glyph."""
    if isinstance(value, Piece):
        return value
    # A pasted glyph often brings an invisible variation selector along.
    word = value.strip().lower().rstrip("\ufe0e\ufe0f") if isinstance(value, str) else ""
    known = SYMBOLS.get(word) or STANDARD.get(word.removesuffix("s"))
    return known or STANDARD[one_of(value, "piece", STANDARD)]


def attacks(piece: PieceLike, board: BoardLike, square: SquareLike) -> list[Square]:
    """The squares that a piece attacks from a square, in row order."""
    board = as_board(board)
    square = as_square(square, board)
    if square in board.blocked:
        raise InputError(f"No piece can stand on {square}: it is blocked.")
    return [*_in_row_order(as_piece(piece), board, square)]


@lru_cache(maxsize=512)  # A learner's search asks about the same few squares at every step.
def _in_row_order(piece: Piece, board: Board, square: Square) -> tuple[Square, ...]:
    return tuple(sorted(set(attacked_from(piece, board, square))))


def attacked_from(piece: Piece, board: Board, square: Square) -> Iterator[Square]:
    """Follow every move of the piece. A square that two moves reach comes twice."""
    for down, across in piece.leaps:
        if (target := (square[0] + down, square[1] + across)) in board:
            yield target
    for down, across in piece.rides:
        row, col = square[0] + down, square[1] + across
        while 0 <= row < board.rows and 0 <= col < board.cols:
            if (row, col) not in board.blocked:
                yield row, col
            row, col = row + down, col + across


def reaches(piece: Piece, here: Square, there: Square) -> bool:
    return (there[0] - here[0], there[1] - here[1]) in piece._reach


def attacking_pair(piece: Piece, squares: Iterable[Square]) -> tuple[Square, Square] | None:
    """The first two of these pieces that attack each other."""
    return next(_pairs(piece, squares), None)


def attacking_pairs(piece: Piece, squares: Iterable[Square]) -> list[tuple[Square, Square]]:
    """All such pairs, or as many as a picture could ever show."""
    return list(islice(_pairs(piece, squares), 2_000))


def _pairs(piece: Piece, squares: Iterable[Square]) -> Iterator[tuple[Square, Square]]:
    earlier: set[Square] = set()
    for square in sorted(squares):
        nearby = ((square[0] + down, square[1] + across) for down, across in piece._reach)
        for other in earlier if len(earlier) < len(piece._reach) else nearby:
            if other in earlier and reaches(piece, square, other):
                yield other, square
        earlier.add(square)
