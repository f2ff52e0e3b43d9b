"""Say whether a file holds a valid placement or tour."""

import codecs
import re

from chesslab.core.board import Board
from chesslab.core.diagrams import LISTING_FOOTER, InvalidTour, fault, read
from chesslab.core.errors import plural
from chesslab.core.results import Placement, Tour

Thing = Board | Placement | Tour


def decode(content: bytes) -> str:
    """Windows saves text as UTF-16 or in its own code page, too."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def verdict(text: str, piece: str | None) -> tuple[bool, str, Thing | None]:
    """Is it valid, in a sentence, and what to draw. A whole listing is verified board by board."""
    text = "\n".join(text.splitlines())
    is_listing = re.search(LISTING_FOOTER, text)
    diagrams = (
        re.split(r"\n\s*\n", re.sub(LISTING_FOOTER, "", text).strip()) if is_listing else [text]
    )
    for number, diagram in enumerate(diagrams, 1):
        where = f" in diagram {number}" if len(diagrams) > 1 else ""
        try:
            thing = read(diagram, piece)
        except InvalidTour as error:
            return False, f"Not valid{where}. {error}", None
        if problem := fault(thing):
            is_unnamed = isinstance(thing, Placement) and not piece and re.search("[*1]", diagram)
            advice = " If they are not queens, say so with --piece." if is_unnamed else ""
            return False, f"Not valid{where}. {problem}{advice}", thing
    times = f"{len(diagrams):,} diagrams, the last " if len(diagrams) > 1 else ""
    return True, f"Valid: {times}{_name(thing)}.", thing


def _name(thing: Thing) -> str:
    if isinstance(thing, Placement):
        return f"a placement of {plural(len(thing), thing.piece.name)} on {thing.board}"
    if isinstance(thing, Tour):
        return (
            f"{'a closed' if thing.closed else 'an open'} tour on {thing.board} from {thing.start}"
        )
    return f"an empty board, {thing}"
