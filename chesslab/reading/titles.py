"""What the words round a diagram say about it."""

import re

from chesslab.core.errors import InputError
from chesslab.core.pieces import QUEEN, STANDARD, Piece
from chesslab.core.results import Placement, Tour

_LONGEST_TITLE = 200  # characters
_NAMES = "|".join(STANDARD)
# Only whole words count: there is a king in "backtracking", and a tour in "contour".
_PIECE = re.compile(rf"(?<![a-z])n?({_NAMES})(s?)(?![a-z])")
_TOUR = re.compile(r"(?<![a-z])(knights?)?tours?(?![a-z])")
_COUNT = re.compile(rf"(?<![\dx×] )(?<![\dx×])(\d{{1,5}})[- ]?(?:{_NAMES})s\b")
_SIDES = re.compile(r"\b(\d{1,3}) ?[x×] ?(\d{1,3})\b(?! ?[x×\d.])")


class Title:
    """The beginning of a tidy text. It may name the piece, their number, the size or a tour."""

    def __init__(self, text: str) -> None:
        self.text = text[:_LONGEST_TITLE]
        self.says_tour = bool(_TOUR.search(self.text))

    def piece(self) -> Piece:
        """The piece that marks such as `*` and `1` stand for."""
        found = _PIECE.findall(self.text)
        names = sorted({name for name, _ in found})
        if len(names) > 1:
            both = " and ".join(f"{name}s" for name in names)
            raise InputError(f"The text speaks of {both}. Say which piece is meant.")
        if names not in ([], ["queen"]) and not any(is_plural for _, is_plural in found):
            raise InputError(f"{names[0]!r} could be the piece or a name. Say which is meant.")
        return STANDARD[names[0]] if names else QUEEN

    def require_fit(self, thing: Placement | Tour, has_sides: bool) -> None:
        """Refuse a diagram that is not what the title announces. Part of it may have been lost."""
        counts = [*map(int, _COUNT.findall(self.text))]
        if isinstance(thing, Placement) and counts and len(thing) not in counts:
            raise InputError(f"The title says {counts[0]} pieces, but {len(thing)} are shown.")
        sizes = [sorted(map(int, sides)) for sides in _SIDES.findall(self.text)]
        if has_sides and sizes and sorted([thing.board.rows, thing.board.cols]) not in sizes:
            size = "{} x {}".format(*sizes[0])
            raise InputError(f"The title speaks of {size}, but the diagram is {thing.board}.")
        if isinstance(thing, Tour) and thing.found and not thing.closed and "closed" in self.text:
            raise InputError("The title speaks of a closed tour, but this one is not closed.")
