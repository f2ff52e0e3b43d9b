"""Record a function from the outside: each line that ran, each call, each change of a variable."""

import sys
from array import array
from collections.abc import Callable
from copy import copy
from types import CodeType, FrameType
from typing import Any

from chesslab.core import process
from chesslab.core.board import MAX_SIDE
from chesslab.core.errors import brief, plural
from chesslab.tracing.functions import Effect, Function, is_learners, namespace_of
from chesslab.tracing.guard import TOO_DEEP, Console, Outcome, drained, run_guarded
from chesslab.tracing.watchlist import SCALARS, Bindings, Watchlist

MAX_LINES = 5_000_000
_LINE_BITS = 20
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


class Recording:
    """Time is an index into `events`. Time 0 and call 0 stand for "before the call".

    An event is a call and one of its lines. A call has one when it begins, one for each line that
    it runs, and one whenever a call that it made returns. A change is dated to the event that
    caused it.
    """

    def __init__(
        self,
        call: Callable[[], Any],
        function: Any,
        watchlist: Watchlist,
        seconds: float,
        max_lines: int = MAX_LINES,
        only: CodeType | None = None,
    ) -> None:
        self.watchlist = watchlist
        self.events = array("Q", [0])
        self.caller, self.began, self.ended = array("I", [0]), array("I", [0]), array("I", [0])
        self.function: list[Any] = [None]
        self.arguments: list[tuple[Any, ...]] = [()]
        self.returned: list[Any] = [None]
        self.functions: list[Function] = []
        self._namespace, self._only = namespace_of(function), only
        self._raised: tuple[BaseException | None, int] = (None, 0)
        self._call, self._seconds, self._max_lines = call, seconds, max_lines
        self._console = Console(lambda: len(self.events) - 1)
        self.outcome = Outcome(limit="It is still being recorded.", printed=self._console.printed)

    def record(self) -> None:
        tracer = self._tracer(self._max_lines)

        def traced() -> Any:
            process.set_trace(tracer)
            result = drained(self._call())
            if sys.gettrace() is not tracer:
                process.stop_guest("The function switched the recorder off.")
            return result

        self.outcome = run_guarded(
            traced,
            self._seconds,
            None if self._only else self._namespace,
            lambda: f"Recording: {plural(len(self), 'line')} so far",
            self._console,
        )
        error, when = self._raised
        if error is not None and (error is self.outcome.error or isinstance(error, process.Stop)):
            del self.events[when:]  # End on the line at fault, not on the way out from it.
        self._raised = (None, 0)
        self._drop_half_made_entries()

    def so_far(self) -> "Recording":
        """A copy that stays as it is, while the recording goes on in another thread."""
        part = copy(self)
        for name in ("events", "returned", "caller", "began", "ended", "function", "arguments"):
            setattr(part, name, getattr(self, name)[:])
        part.watchlist = copy(self.watchlist)
        part.watchlist.live = [each.so_far() for each in self.watchlist.live]
        part._drop_half_made_entries()
        return part

    def _drop_half_made_entries(self) -> None:
        """A Stop can land between two appends."""
        for column in (self.caller, self.began, self.ended, self.function, self.arguments):
            del column[len(self.returned) :]
        for variable in self.watchlist.live:
            del variable.times[len(variable.changes) :]

    def __len__(self) -> int:
        return len(self.events)

    def where(self, time: int) -> tuple[int, int]:
        """The call and the line."""
        return divmod(self.events[time], 1 << _LINE_BITS)

    def label(self, call: int) -> str:
        function = self.function[call]
        pairs = zip(function.parameters, self.arguments[call], strict=True)
        shown = [name if value is ... else f"{name}={brief(value)}" for name, value in pairs]
        return f"{function.name}({', '.join(shown)})"

    def _meet(self, frame: FrameType) -> Function | None:
        code = frame.f_code
        wanted = is_learners(code, frame.f_globals, self._namespace)
        if not (code is self._only if self._only else wanted) or code.co_name in _COMPREHENSIONS:
            return None
        self.functions.append(function := Function(code))
        self.watchlist.meet(function, frame)
        return function

    def _tracer(self, max_lines: int) -> Callable[[FrameType, str, Any], Any]:
        """Millions of events pass through here, so its state is in closure variables."""
        events, watchlist = self.events, self.watchlist
        met: dict[int, tuple[CodeType, Function | None]] = {}
        shared: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        paused: dict[FrameType, tuple[int, Bindings]] = {}  # generators that have yielded
        stack: list[Any] = [(0, None, None, {})]  # (call, function, frame, bindings to undo)
        here, deepest = 0, 0
        effects: dict[int, Effect] = {}
        pending: Effect | None = None

        next_look = 0

        def look_up() -> None:
            nonlocal next_look
            if len(events) > max_lines:
                process.stop_guest(f"It reached the limit of {max_lines:,} recorded lines.")
            process.give_way()
            next_look = min(len(events) + 1_000, max_lines)

        def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
            nonlocal here, effects, pending, deepest
            code = frame.f_code
            if id(code) not in met:
                met[id(code)] = code, self._meet(frame)
            if (function := met[id(code)][1]) is None:
                return None
            if len(stack) > deepest:
                deepest = len(stack)
                if _is_nearly_too_deep():
                    process.stop_guest(TOO_DEEP)
            if paused and frame in paused:
                call, undo = paused.pop(frame)
                events.append(call << _LINE_BITS | frame.f_lineno)
            else:
                call, undo = begin(function, frame)
            stack.append((call, function, frame, undo))
            here, effects = call << _LINE_BITS, function.effects
            pending = effects.get(frame.f_lineno)
            return on_event

        def begin(function: Function, frame: FrameType) -> tuple[int, Bindings]:
            call, now, local = len(self.began), len(events), frame.f_locals
            function.open_calls += 1
            function.is_recursive |= function.open_calls > 1
            bound, rebound = watchlist.bound[function], len(self.began) == 1
            undo: Bindings = {}
            values = []
            for name in function.parameters:
                value = local[name]
                if type(value) not in SCALARS:
                    if bound.get(name) is not value:
                        watchlist.bind(function, name, value, undo)
                        rebound = True
                    value = _summary(value)
                values.append(value)
            arguments = tuple(values)
            self.caller.append(stack[-1][0])
            self.began.append(now)
            self.ended.append(0)
            self.function.append(function)
            self.arguments.append(shared.setdefault(arguments, arguments))
            self.returned.append(...)
            events.append(call << _LINE_BITS | frame.f_lineno)
            if rebound:
                watchlist.look(now)
            return call, undo

        def on_event(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal here, effects, pending
            if pending and (pending.changes or pending.stores):
                _, function, _, undo = stack[-1]
                watchlist.after_line(function, frame, pending, undo, len(events) - 1)
            if event == "line":
                if len(events) > next_look:
                    look_up()
                line = frame.f_lineno
                events.append(here | line)
                pending = effects.get(line)
            elif event == "return":
                call, function, _, undo = stack.pop()
                now = len(events) - 1
                outer, outer_function, outer_frame, _ = stack[-1]
                if outer:
                    line, here, effects = (
                        outer_frame.f_lineno,
                        outer << _LINE_BITS,
                        outer_function.effects,
                    )
                    events.append(here | line)
                    pending = effects.get(line)
                if function.is_generator and frame.f_lasti in function.pauses:
                    paused[frame] = call, undo
                    return on_event
                self.ended[call] = now
                self.returned[call] = value if type(value) in SCALARS else _summary(value)
                function.open_calls -= 1
                if undo:  # An outer call's own copy of the board is the board again.
                    for name, outer_value in undo.items():
                        watchlist.bind(function, name, outer_value, {})
                    watchlist.look(len(events) - 1)
            elif value[1] is not self._raised[0]:
                self._raised = value[1], len(events)
            return on_event

        return on_call


def _is_nearly_too_deep() -> bool:
    """Stop before Python does, since a RecursionError would switch the recorder off."""
    try:
        return bool(sys._getframe(min(sys.getrecursionlimit() - 60, MAX_SIDE**2 + 500)))
    except ValueError:
        return False


class _List(tuple[Any, ...]):
    def __repr__(self) -> str:
        return repr(list(self))


def _summary(value: Any) -> Any:
    """A short list or tuple of plain values as it is now, and `...` for anything else."""
    kind = type(value)
    if (
        (kind is list or kind is tuple)
        and len(value) <= 12
        and SCALARS.issuperset(map(type, value))
    ):
        return _List(value) if kind is list else value
    return ...
