"""What a recording says about one moment: the calls, the variables and the code."""

from collections.abc import Container
from typing import Any

from chesslab.core.lazy import lazy
from chesslab.core.words import brief
from chesslab.puzzles.puzzle import Puzzle
from chesslab.stepping.recording.functions import Function
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.recording.values import thawed
from chesslab.stepping.recording.variable import GONE, Variable
from chesslab.stepping.recording.watchlist import Fixed

_LONGEST_ARGUMENT = 12  # items; of a longer one, a call's label shows just the name


class Moment:
    """The moment just after a line has run. Nothing here depends on a puzzle."""

    def __init__(self, recording: Recording, time: int) -> None:
        self.recording, self.time = recording, time
        self.call, self.line = recording.where(time)
        self.function: Function | None = recording.function[self.call]

    @lazy
    def variables(self) -> dict[str, Any]:
        """The innermost call's variables, then the outer ones and attributes that it uses."""
        if not self.function:
            return {}
        entries = dict(zip(self.function.names, self.recording.states[self.time], strict=True))
        entries |= {each.name: each for each in self.recording.watchlist.globals[self.function]}
        found = [pair for name in entries for pair in self._unfolded(name, entries[name])]
        return {name: value for name, value in found if value is not GONE}

    def value_of(self, name: str) -> Any:
        """The value of one of the innermost call's own variables."""
        assert self.function
        return self._value(self.recording.states[self.time][self.function.names.index(name)])

    def _value(self, entry: Any) -> Any:
        if isinstance(entry, Variable):
            return entry.at(self.time)
        return thawed(entry.value) if isinstance(entry, Fixed) else entry

    def _unfolded(self, name: str, entry: Any) -> list[tuple[str, Any]]:
        """Show an object by the attributes that the function names, and those that change."""
        assert self.function
        parts = dict(entry.parts) if isinstance(entry, Variable) else {}
        used = [key for key in parts if key in self.function.mentions or len(parts[key].times) > 1]
        is_puzzle = isinstance(entry, Variable) and isinstance(entry.held, Puzzle)
        used = used or [*parts] * is_puzzle  # Its search names none of them, but they are its case.
        unfolded = [pair for key in used for pair in self._unfolded(f"{name}.{key}", parts[key])]
        is_object = any(value is not GONE for _, value in unfolded)
        return unfolded if is_object else [(name, self._value(entry))]

    @lazy
    def changed(self) -> set[str]:
        """The variables to which this very event gave a new value."""
        recording, now = self.recording, self.variables
        if not self.function or recording.began[self.call] == self.time:
            return set(self.function.parameters) if self.function else set()
        previous = recording.where(self.time - 1)[0]
        was_waiting = previous != self.call and recording.caller[previous] == self.call
        before = Moment(recording, recording.began[previous] - 1 if was_waiting else self.time - 1)
        if before.call != self.call:  # A generator has been resumed.
            return set()
        return {name for name in now if before.variables.get(name, GONE) != now[name]}

    @lazy
    def calls(self) -> list[int]:
        """The calls that are open, outermost first."""
        calls, call = [], self.call
        while call:
            calls.append(call)
            call = self.recording.caller[call]
        return calls[::-1]

    def stack(self, most: int) -> list[str]:
        """A row for each call, newest first. One that waits shows its line and loop variables."""
        calls = self.calls[::-1]
        shown = calls if len(calls) <= most else calls[: most - 1]
        rows = [label(self.recording, call) for call in shown]
        for index, callee in enumerate(shown[:-1], 1):
            waiting = Moment(self.recording, self.recording.began[callee] - 1)
            rows[index] += waiting._position() if waiting.call == shown[index] else ""
        return [*rows, f"... and {len(calls) - len(shown):,} more"] if len(calls) > most else rows

    def _position(self) -> str:
        assert self.function
        names = [name for loop in self.function.loops_round(self.line) for name in loop.names]
        loops = "".join(f", {name}={brief(self.value_of(name))}" for name in dict.fromkeys(names))
        return f" at line {self.line}{loops}"

    def code(self, most: int) -> list[tuple[int, str]]:
        """Numbered lines of the function that is running, round the current one."""
        if len(self.recording.function) < 2:
            return []
        first, lines = self.recording.function[self.call or 1].source
        if not lines:
            return [(self.line, "# The source of this function is not available.")]
        # Turning half a page at a time keeps the text still while the lit line moves.
        half = max(1, most // 2)
        top = max(0, min((self.line - first - most // 4) // half * half, len(lines) - most))
        return list(enumerate(lines, first))[top : top + most]

    @property
    def printed(self) -> str:
        """All that the function has printed up to here."""
        return "".join(text for time, text in self.recording.outcome.printed if time <= self.time)


def arguments(recording: Recording, call: int) -> dict[str, str | None]:
    """Each argument in a few characters, or None if it is a grid, an object or long."""
    start, shown = Moment(recording, recording.began[call]), dict[str, str | None]()
    for name in recording.function[call].parameters:
        value = start.value_of(name)
        items = value if isinstance(value, list | tuple | set) else [value]
        is_plain = all(isinstance(item, int | float | str | None) for item in items)
        shown[name] = brief(value) if is_plain and len(items) <= _LONGEST_ARGUMENT else None
    return shown


def label(recording: Recording, call: int, known: Container[Any] = ()) -> str:
    """An argument that is long, or is `known` with its value, is shown by its name alone."""
    if recording.function[call].is_top_level:
        return str(recording.function[call].name)
    own = arguments(recording, call).items()
    shown = [f"{k}={text}" if text and (k, text) not in known else k for k, text in own]
    return f"{recording.function[call].name}({', '.join(shown)})"
