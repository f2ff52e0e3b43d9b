"""Run someone else's function so that a crash or an endless loop ends the call, not the kernel.

It needs no signals and no fork. It is no sandbox: it guards against mistakes, not against malice.
"""

import gc
import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import FrameType
from typing import Any

from chesslab.core.process.guests import Guest, stop_guest
from chesslab.core.process.jobs import clock, is_giving_way, is_told_to_stop
from chesslab.core.process.memory import memory
from chesslab.core.process.threads import this_guest
from chesslab.core.words import brief
from chesslab.stepping.recording.functions import KIT

MAX_PRINTED = 20_000  # characters that the stepper shows
MAX_READ = 2_000_000  # characters that are kept, to read answers from
MAX_NEW_MEMORY = 250_000_000  # bytes. One last doubling of that still leaves us under 1 GB.
TOO_DEEP = "The calls went deeper than Python allows. The recursion may never end."
TOO_LARGE = "It was filling the memory."
STOPPED = "It was stopped."
ASKS_MORE = "It asks for more input than it was given."


class Console(io.TextIOBase):
    """What a function has in place of a terminal. `clock` dates what it prints."""

    encoding = "utf-8"

    def __init__(self, clock: Callable[[], int] = int) -> None:
        self.printed: list[tuple[int, str]] = []  # (when, text)
        self.lines: list[tuple[Any, str]] = []  # (the place in the code that ended it, a line)
        self.clock, self.length, self.open_line = clock, 0, ""
        self.keys: list[str] | None = None  # the lines that are still to be typed, if any are
        self.asked = 0

    def write(self, text: str) -> int:
        text = str.__str__(text)
        if text and (room := MAX_PRINTED - self.length) > 0:
            rest = "\n[further output is not kept]" if len(text) >= room else ""
            self.printed.append((self.clock(), text[:room] + rest))
        if self.length < MAX_READ:
            *ended, self.open_line = (self.open_line + text).split("\n")
            place = _place(sys._getframe(1)) if ended else ()
            self.lines += [(place, line) for line in ended]
        self.length += len(text)
        return len(text)

    @property
    def is_cut(self) -> bool:
        return self.length > MAX_READ

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        if self.keys is None:
            return ""
        if not self.keys:
            stop_guest(ASKS_MORE)
        self.asked += 1
        self.printed.append((self.clock(), reply := self.keys.pop(0) + "\n"))
        self.open_line = ""  # A prompt is no part of the answer.
        return reply

    def read(self, _size: int | None = -1) -> str:
        return "".join(self)

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        """To read to the end is not to ask for more."""
        while self.keys:
            yield self.readline()

    def reconfigure(self, **_: Any) -> None:
        """Do nothing. A program that prints chess glyphs on Windows calls this first."""

    def close(self) -> None:
        """Stay open. The built-in exit() closes stdin, and what is printed later still counts."""


def _place(frame: FrameType | None) -> tuple[Any, ...]:
    """The places that led to a print, from the search on. Each kind of output has its own."""
    lines = []
    while frame and not (code := frame.f_code).co_filename.startswith(KIT):
        lines.append(next(islice(code.co_positions(), frame.f_lasti // 2, None)))
        frame = None if code.co_name in code.co_names + code.co_freevars else frame.f_back
    return tuple(dict.fromkeys(lines))


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    limit: str | None = None  # the limit that was reached, as a sentence
    seconds: float = 0.0
    console: Console = field(default_factory=Console)
    exit: SystemExit | None = None  # A call of exit() is an ordinary ending.

    @property
    def trouble(self) -> str | None:
        """Why the call gave no result, if it gave none."""
        if self.error:
            return describe_error(self.error)
        return self.limit or ("It calls exit()." if self.exit else None)

    @property
    def is_late(self) -> bool:
        return bool(self.limit and self.limit.startswith("It was still running"))

    @property
    def printed(self) -> list[tuple[int, str]]:
        return self.console.printed


def run_guarded(
    call: Callable[[], Any],
    seconds: float,
    namespace: dict[str, Any] | None,
    doing: Callable[[], str] = lambda: "Running",
    console: Console | None = None,
    room: int = MAX_NEW_MEMORY,
) -> Outcome:
    """Make the call. `namespace` holds its globals, and `doing` says what to show as progress."""
    console = console or Console()
    guest, began, held = Guest(console, namespace), clock(), memory()
    grown = 0

    def reason_to_end() -> str | None:
        nonlocal held, grown
        before, held = held, memory()
        leap = 0 if is_giving_way() else held - before
        grown += leap
        if is_told_to_stop():
            return STOPPED
        if grown + leap > room:  # On a busy machine it may leap again before it ends.
            return TOO_LARGE
        is_late = clock() - began > seconds
        return f"It was still running after {seconds:.3g} s." if is_late else None

    guest.run(call, reason_to_end, lambda: f"{doing()}, for {clock() - began:.0f} s.")
    limit = guest.reason or (TOO_DEEP if type(guest.error) is RecursionError else None)
    if guest.error and is_told_to_stop():  # A search of the kit's noticed it first.
        limit = STOPPED
    outcome = _ended(None, None, console) if limit else _ended(guest.result, guest.error, console)
    outcome.limit, outcome.seconds = limit, clock() - began
    guest.result = guest.error = None
    if limit == TOO_LARGE:
        gc.collect()  # An inner function refers to itself, and so keeps its lists alive.
    return outcome


def run_inside_guard(call: Callable[[], Any]) -> Outcome:
    """Make one of many small calls. It has its own console, but shares the limits of the rest."""
    console = this_guest.get().console = Console()
    try:
        return _ended(call(), None, console)
    except (Exception, SystemExit) as error:
        return _ended(None, error.with_traceback(None), console)  # That would hold its memory.


def _ended(result: Any, error: BaseException | None, console: Console) -> Outcome:
    ending = error if isinstance(error, SystemExit) else None
    if ending and type(ending.code) is str:
        console.write(f"{ending.code}\n")
    console.lines += [((), console.open_line)] if console.open_line else []
    return Outcome(result, None if ending else error, console=console, exit=ending)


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
