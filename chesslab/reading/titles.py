"""What the words round a diagram say about it."""

import re

from chesslab.core.errors import InputError
from chesslab.core.pieces import LETTERS, QUEEN, STANDARD, Piece
from chesslab.core.results import Placement, Tour

_LONGEST_TITLE = 200  # characters
_LONGEST_HEADING = 6  # words
_NAMES = "|".join(STANDARD)
# Only whole words count: there is a king in "backtracking", and a tour in "contour".
_PIECE = re.compile(rf"(?<![a-z])n?({_NAMES})(s?)(?![a-z])")
_TOUR = re.compile(r"(?<![a-z])(knights?)?tours?(?![a-z])")
_CLOSED = re.compile(r"\b(closed|re-?entrant)\b")
_DOUBT = re.compile(r"\b(no|not|like|open|false)\b|\?")
_COUNT = re.compile(rf"(?<![\dx×] )(?<![\dx×])(\d{{1,5}})[- ]?(?:{_NAMES})s\b")
_SIDES = re.compile(r"\b(\d{1,3}) ?[x×] ?(\d{1,3})\b(?! ?[x×\d.])")


class Title:
    """The beginning of a tidy text. It may name the piece, their number, the size or a tour."""

    def __init__(self, text: str) -> None:
        self.text = text[:_LONGEST_TITLE]
        self.names = sorted({name for name, _ in _PIECE.findall(self.text)})
        self.says_tour = bool(_TOUR.search(self.text)) and self.names in ([], ["knight"])

    def piece(self) -> Piece:
        """The piece that marks such as `*` and `1` stand for."""
        if self.names in ([], ["queen"]):
            return QUEEN
        if len(self.names) > 1 or not any(map(_is_heading, self.text.split("\n"))):
            both = " and ".join(f"{name}s" for name in self.names)
            raise InputError(f"The text speaks of {both}. Say which piece is meant.")
        return STANDARD[self.names[0]]

    def require_piece(self, piece: Piece) -> None:
        """Refuse letters that stand for another piece than the title's, as K does for knights."""
        named = sorted({name for name, is_plural in _PIECE.findall(self.text) if is_plural})
        if named and piece.name not in self.names:
            raise InputError(
                f"The text speaks of {named[0]}s, but the diagram shows {piece}s. "
                f"Write {LETTERS[STANDARD[named[0]]]} for a {named[0]}."
            )

    def require_fit(self, thing: Placement | Tour, has_sides: bool) -> None:
        """Refuse a diagram that is not what the title announces. Part of it may have been lost."""
        counts = [*map(int, _COUNT.findall(self.text))]
        if isinstance(thing, Placement) and counts and len(thing) not in counts:
            raise InputError(f"The title says {counts[0]} pieces, but {len(thing)} are shown.")
        sizes = [sorted(map(int, sides)) for sides in _SIDES.findall(self.text)]
        if has_sides and sizes and sorted([thing.board.rows, thing.board.cols]) not in sizes:
            size = "{} x {}".format(*sizes[0])
            raise InputError(f"The title speaks of {size}, but the diagram is {thing.board}.")
        if isinstance(thing, Tour) and thing.found and not thing.closed and self._says_closed:
            raise InputError("The title speaks of a closed tour, but this one is not closed.")

    @property
    def _says_closed(self) -> bool:
        return bool(_CLOSED.search(self.text)) and not _DOUBT.search(self.text)


def _is_heading(line: str) -> bool:
    """Does it name the pieces as "Five rooks" does? A longer sentence may only mention them."""
    is_short = len(re.findall(r"[a-z]{2,}", line)) <= _LONGEST_HEADING
    return is_short and not _DOUBT.search(line) and any(s for _, s in _PIECE.findall(line))
