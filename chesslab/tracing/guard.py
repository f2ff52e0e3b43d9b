"""Run someone else's function so that a crash or an endless loop ends the call, not the kernel.

It needs no signals and no fork. It is no sandbox: it guards against mistakes, not against malice.
"""

import builtins
import ctypes
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NoReturn

MAX_PRINTED = 20_000  # characters
MAX_NEW_OBJECTS = 4_000_000  # about 300 MB of small lists
TOO_DEEP = "The calls went too deep: the recursion does not seem to end."


class Stop(BaseException):
    """Ends the call. It is no Exception, so a learner's `except Exception` lets it through."""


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
    namespace: dict[str, Any],
    clock: Callable[[], int] = int,
) -> Outcome:
    """Make the call. `namespace` holds its globals, and `clock` dates what it prints."""
    outcome, began = Outcome(), time.monotonic()
    watchdog = _Watchdog(seconds, outcome)
    with _contained(_Printout(outcome.printed, clock), namespace):
        try:
            try:
                watchdog.start()
                outcome.result = call()
            finally:
                watchdog.armed = False  # No call comes first: a Stop could land in it.
                watchdog.dismiss()
        except Stop as stop:
            outcome.limit = outcome.limit or str(stop)
        except RecursionError:
            outcome.limit = TOO_DEEP
        except (Exception, SystemExit) as error:
            outcome.error = error
    outcome.seconds = time.monotonic() - began
    return outcome


def drained(result: Any) -> Any:
    """Run a generator to its end."""
    # Not list(result): the watchdog can break into a loop in Python, but not into one in C.
    return [item for item in result] if isinstance(result, Iterator) else result  # noqa: C416


class _Watchdog(threading.Thread):
    """Raises Stop in the calling thread, again and again in case a bare `except` swallows it."""

    def __init__(self, seconds: float, outcome: Outcome) -> None:
        super().__init__(daemon=True)
        self.seconds, self.outcome = seconds, outcome
        self.watched = ctypes.c_ulong(threading.get_ident())
        self.armed = True
        self.dismissed = threading.Event()

    def run(self) -> None:
        deadline = time.monotonic() + self.seconds
        most_objects = sys.getallocatedblocks() + MAX_NEW_OBJECTS
        while not self.dismissed.wait(0.001 if self.outcome.limit else 0.03) and self.armed:
            if time.monotonic() > deadline:
                self.outcome.limit = f"It was still running after {self.seconds:.3g} s."
            elif sys.getallocatedblocks() > most_objects:
                self.outcome.limit = "It was filling the memory."
            if self.outcome.limit and self.armed:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(self.watched, ctypes.py_object(Stop))

    def dismiss(self) -> None:
        self.dismissed.set()
        self.join()


class _Printout(io.StringIO):
    def __init__(self, printed: list[tuple[int, str]], clock: Callable[[], int]) -> None:
        super().__init__()
        self.printed, self.clock, self.room = printed, clock, MAX_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0 and text:
            rest = "\n[further output is not kept]" if len(text) >= self.room else ""
            self.printed.append((self.clock(), text[: self.room] + rest))
            self.room -= len(text)
        return len(text)


def _no_input(*_: object) -> NoReturn:
    raise EOFError("input() cannot be answered here. Take the value as an argument.")


@contextmanager
def _contained(printout: _Printout, namespace: dict[str, Any]) -> Iterator[None]:
    # In a notebook, exit() would shut the kernel down.
    exits = {
        name: namespace[name]
        for name in ("exit", "quit")
        if type(namespace.get(name)).__name__.endswith("ExitAutocall")
    }
    with redirect_stdout(printout), redirect_stderr(printout), ExitStack() as afterwards:
        afterwards.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        afterwards.callback(setattr, builtins, "input", builtins.input)
        afterwards.callback(namespace.update, exits)
        afterwards.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
        builtins.input = _no_input
        sys.unraisablehook = id  # A Stop can land in a generator that is being cleared away.
        namespace.update(dict.fromkeys(exits, sys.exit))
        yield
