"""Say where a placement or a tour goes wrong."""

from collections.abc import Sequence
from itertools import pairwise

from chesslab.core.board import Board, Square
from chesslab.core.errors import InputError
from chesslab.core.pieces import KNIGHT, Piece, attacking_pair, reaches
from chesslab.core.results import Placement, Tour
from chesslab.core.words import plural


class InvalidTour(InputError):
    """A diagram can be read, but its numbers or squares make no path."""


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
