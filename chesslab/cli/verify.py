"""Say whether a file holds a valid placement or tour."""

from chesslab.core.board import Board
from chesslab.core.results import Placement, Tour
from chesslab.core.words import plural
from chesslab.diagrams.boards import InvalidTour, Thing, fault, read_all


def verdict(text: str, piece: str | None) -> tuple[bool, str, Thing | None]:
    """Whether it is valid, a sentence, and what to draw. A listing is verified board by board."""
    count = 0
    try:
        for count, thing in enumerate(read_all(text, piece), 1):
            if not isinstance(thing, Board) and (problem := fault(thing)):
                is_assumed = "queens" in problem and not (piece or {*"qQ♕♛"} & {*text})
                advice = " If they are not queens, say so with --piece." if is_assumed else ""
                if thing.board.rows != thing.board.cols:  # It may be two, side by side.
                    advice += f" It was read as one board of {thing.board}."
                return False, f"Not valid{_where(count)}. {problem}{advice}", thing
    except InvalidTour as error:
        return False, f"Not valid{_where(count + 1)}. {error}", None
    times = f"{count:,} diagrams, the last " if count > 1 else ""
    return True, f"Valid: {times}{_name(thing)}.", thing


def _where(number: int) -> str:
    return f" in diagram {number}" if number > 1 else ""


def _name(thing: Thing) -> str:
    if isinstance(thing, Placement):
        return f"a placement of {plural(len(thing), thing.piece.name)} on {thing.board}"
    if isinstance(thing, Tour):
        return (
            f"{'a closed' if thing.closed else 'an open'} tour on {thing.board} from {thing.start}"
        )
    return f"an empty board, {thing}"
