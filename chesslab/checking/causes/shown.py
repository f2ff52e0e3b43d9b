"""A cause that the run shows by itself: a crash, a sign with a line, or the learner's only line."""

import linecache
from types import CodeType
from typing import NamedTuple

import numpy as np

from chesslab.checking.causes.edits import KINDS, Place
from chesslab.checking.causes.signs import Sign
from chesslab.checking.causes.timing import last_run, lines_of
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.recording.variable import GONE


class Cause(NamedTuple):
    kind: str
    place: Place
    time: int  # in the recording, or 0 if that ends too soon
    why: str
    seen: int  # the time at which its effect shows
    variable: str = ""  # the one to draw, if one is at fault
    rivals: tuple[Place, ...] = ()  # other lines at which it can be mended


def shown_by(sign: Sign, recording: Recording, given: set[Place]) -> Cause | None:
    """A line that is given can crash, or lack its undo. But it cannot be wrong."""
    call, line = recording.where(sign.made)
    file = recording.function[call].code.co_filename
    place, *rivals = ((file, each) for each in sign.lines or [line])
    if place in given and sign.kind not in ("a crash", "a missing undo"):
        return None
    why = joined(sign.why, sign.blame)
    return Cause(sign.kind, place, sign.made, why, sign.time, rivals=(*rivals,))


def only_line(recording: Recording, given: set[Place], sign: Sign | None) -> Cause | None:
    """In all the functions that ran, the learner may have written just one line."""
    own = {place for each in recording.functions for place in lines_in(each.code)} - given
    # A global may have been changed in any cell, so each must be as the exercise gives it.
    values = ((v.name, v.at(len(recording))) for v in recording.variables if v.owner is None)
    outer = {f"{name} = {value!r}\n" for name, value in values if value is not GONE}
    if len(own) != 1 or outer - {linecache.getline(*place) for place in given}:
        return None
    place, seen = own.pop(), sign.time if sign else len(recording) - 1
    why = "No other line is yours." if given else "No other line runs."
    why += " So this one is wrong, or a value that it uses is."
    if sign:
        why = joined(sign.why, why)
    elif np.count_nonzero(lines_of(recording) == place[1]) > 1:
        why += " The kit cannot tell when it first goes wrong, and shows the last time that it ran."
    return Cause(KINDS["value"][0], place, last_run(recording, place, seen), why, seen)


def lines_in(code: CodeType) -> set[Place]:
    """Its lines, with those of its comprehensions. The first is its `def`, if there are others."""
    lines = {line for *_, line in code.co_lines() if line}
    inner = (lines_in(each) for each in code.co_consts if isinstance(each, CodeType))
    is_def = len(lines) > 1 and code.co_name[0] != "<"
    return {(code.co_filename, at) for at in lines - {code.co_firstlineno * is_def}}.union(*inner)


def joined(first: str, second: str) -> str:
    return f"{first}{'' if first[-1] in '.?' else '.'} {second}".strip()
