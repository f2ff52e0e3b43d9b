"""What keeps a search bounded: time, memory and the depth of the stack."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Real
from typing import Any

from chesslab.core.board import MAX_SIDE
from chesslab.core.errors import GaveUp, InputError, brief, plural

TIME_LIMIT = 30.0
MEMORY_LIMIT = 400_000_000  # bytes that one table may hold; the process stays under 1 GB

# Whoever runs a search can listen in: a widget to cancel it, a check to notice that it was used.
listener: ContextVar[Callable[[], None] | None] = ContextVar("listener", default=None)


def as_seconds(time_limit: Any) -> float:
    if time_limit is None:
        return math.inf
    is_number = isinstance(time_limit, Real) and not isinstance(time_limit, bool)
    if not (is_number and time_limit > 0):
        raise InputError(f"The time limit is seconds above 0, or None, not {brief(time_limit)}.")
    return float(time_limit) if time_limit < 1e9 else math.inf


def kernel_request() -> dict[str, Any]:
    """The message that a notebook's kernel is answering. It allows stdin if a person is there."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}


class Budget:
    """Counts the steps of one search, and ends it with GaveUp when the time is spent.

    Use it in a `with` block. Time outside the block is not charged.
    """

    def __init__(self, time_limit: float | None, unit: str = "step") -> None:
        self.seconds = as_seconds(time_limit)
        self.unit = unit
        self.steps = 0
        self.spent = 0.0
        self.where = ""  # how far the search has got, if the engine can say
        self._next_look = 0.0
        self._shown = ""

    def __enter__(self) -> "Budget":
        self._began = time.monotonic() - self.spent
        self._listener = listener.get()
        if self._listener:
            self._listener()
        return self

    def __exit__(self, *_: object) -> None:
        self.spent = time.monotonic() - self._began
        if self._shown:
            self._show("")

    def step(self, steps: int = 1) -> None:
        self.steps += steps
        elapsed = time.monotonic() - self._began
        if elapsed < self._next_look:
            return
        self._next_look = min(
            elapsed + (0.25 if elapsed > 1 and not self._listener else 0.005), self.seconds
        )
        if elapsed >= self.seconds:
            error = self.give_up(
                f"after {elapsed:.3g} s", "Allow more time or try a smaller board."
            )
            error._is_timeout = True
            raise error
        if self._listener:
            self._listener()
        elif elapsed > 1 and (
            sys.stderr.isatty() or kernel_request().get("content", {}).get("allow_stdin")
        ):
            self._show(f"Searching for {elapsed:.0f} s: {self.progress()}")

    def hold(self, size: int) -> None:
        """Declare that the search holds about this many bytes."""
        if size > MEMORY_LIMIT:
            raise self.give_up("before memory ran out", "Try a smaller board.")

    def progress(self) -> str:
        return f"{plural(self.steps, self.unit)} so far{self.where and ', '}{self.where}"

    def give_up(self, when: str, advice: str) -> GaveUp:
        error = GaveUp(f"Gave up {when}: {self.progress()}. {advice}")
        error._steps = self.steps
        return error

    def _show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
        else:
            # A display can be taken back without a trace. Printed text would stay in the notebook.
            from IPython.display import display

            bundle = {"text/plain": text} if text else {}
            display(bundle, raw=True, display_id=f"progress-{id(self)}", update=bool(self._shown))
        self._shown = text


_ROOM = MAX_SIDE * MAX_SIDE + 100
_recursion_lock = threading.Lock()


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Make room for one call a square. From Python 3.11 on, plain calls use no C stack."""
    with _recursion_lock:  # Add and take away, so that searches in two threads can overlap.
        sys.setrecursionlimit(sys.getrecursionlimit() + _ROOM)
    try:
        yield
    finally:
        with _recursion_lock:
            sys.setrecursionlimit(sys.getrecursionlimit() - _ROOM)
