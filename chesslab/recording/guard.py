"""Run someone else's function so that a crash or an endless loop ends the call, not the kernel.

It needs no signals and no fork. It is no sandbox: it guards against mistakes, not against malice.
"""

import gc
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from chesslab.core import process
from chesslab.core.errors import brief

MAX_PRINTED = 20_000  # characters
MAX_NEW_MEMORY = 250_000_000  # bytes. One last doubling of that still leaves us under 1 GB.
TOO_DEEP = "The calls went too deep: the recursion does not seem to end."
TOO_LARGE = "It was filling the memory."
STOPPED = "It was stopped."


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    limit: str | None = None  # the limit that was reached, as a sentence
    seconds: float = 0.0
    printed: list[tuple[int, str]] = field(default_factory=list)  # (when, text)


def run_guarded(
    call: Callable[[], Any],
    seconds: float,
    namespace: dict[str, Any] | None,
    doing: Callable[[], str] = lambda: "Running",
    console: "Console | None" = None,
) -> Outcome:
    """Make the call. `namespace` holds its globals, and `doing` says what to show as progress."""
    console = console or Console()
    guest, began, held = process.Guest(console, namespace), process.clock(), process.memory()
    grown = 0

    def reason_to_end() -> str | None:
        nonlocal held, grown
        before, held = held, process.memory()
        grown += 0 if process.is_giving_way() else held - before
        if process.is_told_to_stop():
            return STOPPED
        if grown > MAX_NEW_MEMORY:
            return TOO_LARGE
        is_late = process.clock() - began > seconds
        return f"It was still running after {seconds:.3g} s." if is_late else None

    guest.run(call, reason_to_end, lambda: f"{doing()}, for {process.clock() - began:.0f} s.")
    limit = guest.reason or (TOO_DEEP if type(guest.error) is RecursionError else None)
    if guest.error and process.is_told_to_stop():  # A search of the kit's noticed it first.
        limit = STOPPED
    result, error = (None, None) if limit else (guest.result, guest.error)
    guest.result = guest.error = None
    if limit == TOO_LARGE:
        gc.collect()  # An inner function refers to itself, and so keeps its lists alive.
    return Outcome(result, error, limit, process.clock() - began, console.printed)


def drained(result: Any) -> Any:
    """Run a generator to its end."""
    # Not list(result): a loop in Python can be broken into, but one in C cannot.
    return [item for item in result] if isinstance(result, Iterator) else result  # noqa: C416


def is_inert(value: Any, depth: int = 100) -> bool:
    """Is it made of built-in values only? Comparing or printing those runs no one's code."""
    kind = type(value)
    if kind is int:
        return bool(value.bit_length() < 10_000)  # Python refuses to print a much longer one.
    if kind in (list, tuple, set, frozenset, dict):
        parts = [*value, *value.values()] if kind is dict else value
        return depth > 0 and all(is_inert(part, depth - 1) for part in parts)
    return value is None or value is ... or kind in (bool, float, str, bytes)


def shown(value: Any, show: Callable[[Any], str] = brief) -> str:
    """A learner's value in a few words. Its own `__repr__` may crash or never end."""
    outcome = run_guarded(lambda: str.__str__(show(value)), 1, {})
    return outcome.result or f"<{type(value).__name__} that cannot be printed>"


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {shown(error, lambda e: f'{e} ')[:300]}".rstrip(": ")


class Console(io.TextIOBase):
    """What a function has in place of a terminal. `clock` dates what it prints."""

    encoding = "utf-8"

    def __init__(self, clock: Callable[[], int] = int) -> None:
        self.printed: list[tuple[int, str]] = []
        self.clock, self.room = clock, MAX_PRINTED

    def write(self, text: str) -> int:
        text = str.__str__(text)
        if self.room > 0 and text:
            rest = "\n[further output is not kept]" if len(text) >= self.room else ""
            self.printed.append((self.clock(), text[: self.room] + rest))
            self.room -= len(text)
        return len(text)

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        return ""

    def close(self) -> None:
        """The built-in exit() closes stdin. What is printed after that still counts."""
