"""Values and numbers as a message puts them."""

import re
import reprlib
import textwrap
from decimal import Decimal

_NO_BREAK = re.compile(r"(?<=\d,) (?=\d+\))|(?<= at line) ")  # in a square, or before a line number


def brief(value: object) -> str:
    """A value as a message can quote it, however large it is."""
    shortener = reprlib.Repr()
    shortener.maxlevel, shortener.maxlist, shortener.maxtuple, shortener.maxset = 4, 9, 9, 9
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


def amount(count: int) -> str:
    """A number exactly, or roughly if it is too long to read."""
    return f"{count:,}" if count < 10**15 else f"about {roughly(count)}"


def folded(line: str, width: int) -> list[str]:
    """A line of code in parts that fit. A mark keeps the later ones from looking like a block."""
    indent = " " * min(len(line) - len(line.lstrip(" 0123456789")), width // 2)
    parts = textwrap.wrap(_NO_BREAK.sub("\xa0", line), width, subsequent_indent=f"{indent}  ↪ ")
    return [part.replace("\xa0", " ") for part in parts] or [""]


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip(".") + "…"
