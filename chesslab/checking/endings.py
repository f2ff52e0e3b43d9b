"""Calls that end without an answer: by a limit, by a crash, or on purpose."""

import dis
import traceback
from types import FrameType
from typing import Any

from chesslab.judging.diagnosis import Diagnosis
from chesslab.recording.functions import TOP_LEVEL, is_learners
from chesslab.recording.guard import TOO_DEEP, Outcome, describe_error
from chesslab.scripts.keyboard import Unanswered


def judge_ending(outcome: Outcome, namespace: dict[str, Any]) -> Diagnosis | None:
    """Diagnose a call that did not end. A crash names the learner's line, never ours."""
    error, limit = outcome.error, outcome.limit
    if limit == TOO_DEEP:
        hint = "Is there a base case, and does each call come closer to it?"
        return Diagnosis("endless", limit, hint=hint)
    if limit:
        return Diagnosis("endless", f"{limit} It may never end, or it may be right but too slow.")
    if isinstance(error, Unanswered):
        return Diagnosis("signature", f"{error}.")
    if error is None:
        return None
    if not (own := _own_frames(error, namespace)):
        return Diagnosis("crash", f"The call fails with {describe_error(error)}.")
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    where = "" if place.name == TOP_LEVEL else f"in {place.name} "
    text = f": {place.line}" if place.line else ""
    sentence = f"It crashes with {describe_error(error)}, {where}on line {place.lineno}{text}"
    return Diagnosis("crash", sentence)


def _own_frames(error: BaseException, namespace: dict[str, Any]) -> list[tuple[FrameType, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    return [(f, line) for f, line in frames if is_learners(f.f_code, f.f_globals, namespace)]


def is_raised_on_purpose(error: BaseException | None, namespace: dict[str, Any]) -> bool:
    last = error and error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not last or isinstance(error, NotImplementedError):
        return False
    frame = last.tb_frame
    is_raise = dis.opname[frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return is_raise and is_learners(frame.f_code, frame.f_globals, namespace)
