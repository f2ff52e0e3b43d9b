"""Judge an answer that is no board: a number, a set of things, or any other value."""

from collections import Counter
from collections.abc import Set
from math import isnan
from typing import Any

from chesslab.checking.finding import Finding, absent, unreadable
from chesslab.checking.forms import is_none, plain
from chesslab.core.errors import brief, is_integer


def judge_value(answer: Any, expected: Any) -> Finding | None:
    if isinstance(expected, Set):
        return _judge_set(answer, expected)
    if answer == plain(expected) or is_none(answer) and is_integer(expected) and expected == 0:
        return None
    if answer is None:
        return absent(answer, f"the answer is {brief(expected)}")
    if not is_integer(expected):
        return Finding("wrong-answer", f"It gives {brief(answer)}, not {brief(plain(expected))}.")
    if not isinstance(answer, int | float) or isinstance(answer, float) and isnan(answer):
        return unreadable(answer, "a whole number")
    return Finding("wrong-number", f"It gives {brief(answer)}, but the answer is {expected:,}.")


def _judge_set(answer: Any, expected: Set[Any]) -> Finding | None:
    """Any order will do."""
    if is_none(answer):
        return (
            absent(answer, f"{brief(min(expected, key=repr))} is an answer") if expected else None
        )
    if not isinstance(answer, list):
        return unreadable(answer, "a list of answers")
    right = {repr(plain(each)) for each in expected}
    found = Counter(map(repr, answer))
    if extra := [each for each in found if each not in right]:
        return Finding("wrong-answer", f"It gives {extra[0][:200]}, which does not belong.")
    if repeated := [each for each in found if found[each] > 1]:
        return Finding("repeated", f"It gives {repeated[0]} {found[repeated[0]]} times.")
    if lost := sorted(right - set(found)):
        return Finding("missing", f"It finds {len(found)} of {len(right)}, and misses {lost[0]}.")
    return None
