"""The two errors that the kit raises, and the checks of simple arguments."""

import difflib
import operator
import re
import reprlib
from collections.abc import Collection
from decimal import Decimal
from numbers import Integral
from typing import Any


class InputError(ValueError):
    """Bad input. The message names the cause and what is allowed."""


class GaveUp(Exception):
    """A search stopped without an answer. That says nothing about whether there is one.

    `partial` is the best that it had found, and `estimate` a guess at a count. Either may be None.
    """

    _steps = 0
    _could_go_on = False

    def __init__(self, message: str, partial: Any = None, estimate: int | None = None) -> None:
        super().__init__(message)
        self.partial = partial
        self.estimate = estimate

    @classmethod
    def _for_now(cls, message: str, partial: Any = None) -> "GaveUp":
        """It was stopped or ran out of time, so another try could get further."""
        error = cls(message, partial)
        error._could_go_on = True
        return error


def brief(value: object) -> str:
    """A value as a message can quote it, however large it is."""
    shortener = reprlib.Repr()
    shortener.maxlevel, shortener.maxlist, shortener.maxtuple, shortener.maxset = 3, 9, 9, 9
    shortener.maxstring = shortener.maxother = 60
    try:
        return shortener.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def roughly(count: int) -> str:
    """A number to two digits: 46, 93,000 or 4.6 × 10^12."""
    digits, _, power = f"{Decimal(count):.1e}".partition("e")
    return (
        f"{int(Decimal(f'{digits}e{power}')):,}"
        if count < 10**12
        else f"{digits} × 10^{int(power)}"
    )


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """Read an int, a NumPy integer or digits, from `low` to `high`."""
    allowed = f"from {low} to {high}" if high is not None else f"from {low} up"
    number = None
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,100}\s*", value):
        number = int(value)
    elif is_integer(value):
        number = operator.index(value)
    if number is None or number < low or (high is not None and number > high):
        raise InputError(f"{what} must be a whole number {allowed}, not {brief(value)}.")
    return number


def is_integer(value: object) -> bool:
    return type(value) is int or isinstance(value, Integral) and not isinstance(value, bool)


def one_of(value: object, what: str, options: Collection[str]) -> str:
    """Read one of some words, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word in options:
        return word
    close = difflib.get_close_matches(word[:60], list(options), n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise InputError(f"Unknown {what} {brief(value)}.{guess} Choose from: {', '.join(options)}.")
