"""Record a function from the outside: each line that ran, each call, each change of a variable."""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from inspect import CO_OPTIMIZED
from types import CodeType, FrameType
from typing import Any

from chesslab.core.board import MAX_SIDE
from chesslab.core.process.guests import Stop, set_trace, stop_guest
from chesslab.core.process.jobs import give_way
from chesslab.core.words import plural
from chesslab.puzzles.search import search
from chesslab.stepping.recording.functions import (
    COMPREHENSIONS,
    TOP_LEVEL,
    Effect,
    Function,
    is_learners,
    namespace_of,
)
from chesslab.stepping.recording.guard import TOO_DEEP, Console, Outcome, drained, run_guarded
from chesslab.stepping.recording.values import frozen
from chesslab.stepping.recording.variable import GONE, Variable
from chesslab.stepping.recording.watchlist import State, Undo, Watchlist

MAX_LINES = 5_000_000
LINE_BITS = 32


class Recording:
    """All that one call did. Time is an index into `events`.

    An event is a call and one of its lines. A call has one when it begins, one for each line that
    it runs, and one whenever a call that it made returns. Time 0 and call 0 stand for "before the
    call". A change is dated to the event that caused it. With `only`, no other function's lines are
    recorded.
    """

    def __init__(
        self,
        call: Callable[[], Any],
        function: Any,
        seconds: float,
        max_lines: int = MAX_LINES,
        compute: Callable[..., Any] | None = None,
        only: CodeType | None = None,
    ) -> None:
        self.subject, self.watchlist = function, Watchlist(compute)
        self.variables: list[Variable] = []  # the lists, sets, dicts and objects
        self.events = array("Q", [0])
        self.states: list[State] = [()]  # for each event, the names of its call
        self.caller, self.began, self.ended = array("I", [0]), array("I", [0]), array("I", [0])
        self.function: list[Any] = [None]
        self.returned: list[Any] = [GONE]
        self.functions: list[Function] = []
        self.is_drained = False  # Is the result a list of what an iterator has given?
        self._namespace, self._only = namespace_of(function), only
        self._raised: tuple[BaseException | None, int] = (None, 0)
        self._call, self._seconds, self._max_lines = call, seconds, max_lines
        self._console = Console(lambda: len(self.events) - 1)
        self.outcome = Outcome(limit="More of it is on its way.", console=self._console)

    def record(self) -> None:
        tracer = self._tracer(self._max_lines)

        def traced() -> Any:
            set_trace(tracer)
            result = drained(returned := self._call())
            self.is_drained = result is not returned
            if sys.gettrace() is not tracer:
                stop_guest("The function switched the recorder off.")
            return result

        self.outcome = run_guarded(
            traced,
            self._seconds,
            None if self._only else self._namespace,
            lambda: f"Recording: {plural(len(self), 'line')} so far",
            self._console,
        )
        error, when = self._raised
        is_last = error is self.outcome.error or error is self.outcome.exit
        if error is not None and (is_last or isinstance(error, Stop)):
            del self.events[when:]  # End on the line at fault, not on the way out from it.
        self._raised = (None, 0)
        self._drop_half_made_entries()

    def so_far(self) -> "Recording":
        """A copy that stays as it is, while the recording goes on in another thread."""
        part = copy(self)
        for name in ("events", "returned", "caller", "began", "ended", "function"):
            setattr(part, name, getattr(self, name)[:])
        part._drop_half_made_entries()
        return part

    def _drop_half_made_entries(self) -> None:
        """Drop whatever is dated later than the last event.

        A Stop can land anywhere in the recorder, and another thread can look at any time. An event
        is appended after all that belongs to it, so anything later is half made.
        """
        del self.events[len(self.states) :]
        calls = min(len(self.returned), bisect_left(self.began, len(self.events)))
        for column in (self.caller, self.began, self.ended, self.function, self.returned):
            del column[calls:]
        self.variables = [variable.before(len(self)) for variable in self.watchlist.variables]

    def __len__(self) -> int:
        return len(self.events)

    def where(self, time: int) -> tuple[int, int]:
        """The call and the line of the event at this time."""
        return divmod(self.events[time], 1 << LINE_BITS)

    def _meet(self, frame: FrameType) -> Function | None:
        """Study a function on its first call. None if its lines are not to be recorded."""
        code = frame.f_code
        # Without the search that calls them, the calls of a puzzle's rules make no sense.
        wanted = is_learners(code, frame.f_globals, self._namespace) or code is search.__code__
        if not (code is self._only if self._only else wanted) or code.co_name in COMPREHENSIONS:
            return None
        if not code.co_flags & CO_OPTIMIZED and code.co_name != TOP_LEVEL:
            return None  # The body of a class only defines things.
        function = Function(code)
        self.watchlist.meet(function, frame.f_globals, len(self.events))
        self.functions.append(function)
        return function

    def _tracer(self, max_lines: int) -> Callable[[FrameType, str, Any], Any]:
        """Make the function for `sys.settrace`. Closure variables are its quickest state."""
        events, states, watchlist = self.events, self.states, self.watchlist
        met: dict[int, tuple[CodeType, Function | None]] = {}
        paused: dict[FrameType, tuple[int, Undo]] = {}  # generators that have yielded
        waiting: list[tuple[Any, ...]] = []  # for each outer call, these five:
        here: int = 0  # the call, shifted to make room for a line
        function: Any = None
        running: Any = None  # its frame
        undo: Undo = {}
        state: State = ()
        effects: dict[int, Effect] = {}
        pending: Effect | None = None  # of the line that is running
        deepest = next_look = 0
        any_sets_nonlocal = False

        def check_limits() -> None:
            nonlocal next_look
            if len(events) > max_lines:
                stop_guest(f"It reached the limit of {max_lines:,} recorded lines.")
            give_way()
            next_look = min(len(events) + 1_000, max_lines)

        def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
            nonlocal here, function, running, undo, state, effects, pending
            nonlocal deepest, any_sets_nonlocal
            code, now = frame.f_code, len(events)
            if (known := met.get(id(code))) is None:
                known = met[id(code)] = code, self._meet(frame)
                any_sets_nonlocal = any(each.sets_nonlocal for each in self.functions)
            if (called := known[1]) is None:
                return None
            if called.is_generator and frame.f_lasti in called.returns:
                return None  # Python 3.11 closes one that has never run by a call.
            if len(waiting) >= deepest:
                deepest += 1
                if _is_nearly_too_deep():
                    stop_guest(TOO_DEEP)
            # The calling line may have changed something already, as in `cols.append(c) or go()`.
            if pending is not None and pending.changes and not self._only:
                is_due = pending.writes and running.f_lasti < pending.write_at
                so_far = replace(pending, writes=()) if is_due else pending
                watchlist.after_change(so_far, running, now - 1)
            waiting.append((here, function, running, undo, state))
            if paused and frame in paused:
                (call, undo), names = paused.pop(frame), called.bound_later
            else:
                call, undo, names = len(self.began), {}, called.bound_at_first
                self.caller.append(here >> LINE_BITS)
                self.began.append(now)
                self.ended.append(0)
                self.function.append(called)
                self.returned.append(GONE)
                called.calls += 1
                called.open_calls += 1
                if called.open_calls > 1:
                    called.is_recursive = True
                else:
                    watchlist.open(called, now)
            here, function, running, effects = call << LINE_BITS, called, frame, called.effects
            state = watchlist.state(function, frame, undo, now, function, names)
            states.append(state)
            events.append(here | frame.f_lineno)
            pending = effects.get(frame.f_lineno)
            return on_event

        def on_event(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal here, function, running, undo, state, effects, pending
            if pending is not None:
                if pending.stores:
                    now, names = len(events) - 1, pending.stores
                    state = states[-1] = watchlist.state(function, frame, undo, now, state, names)
                if pending.changes:
                    watchlist.after_change(pending, frame, len(events) - 1)
            if event == "line":
                if len(events) > next_look:
                    check_limits()
                line = frame.f_lineno
                states.append(state)
                events.append(here | line)
                pending = effects.get(line)
            elif event == "return":
                call, last = here >> LINE_BITS, len(events) - 1
                now = last + (len(waiting) > 1)
                if function.is_generator and frame.f_lasti in function.pauses:
                    paused[frame] = call, undo
                else:
                    self.ended[call] = last
                    self.returned[call] = value if type(value) is bool else frozen(value)
                    if self._raised[0] is not None and frame.f_lasti not in function.returns:
                        self.returned[call] = GONE  # An exception has ended it.
                    function.open_calls -= 1
                    if not function.open_calls:
                        watchlist.close(function)
                    elif undo:
                        watchlist.restore(undo, now)
                here, function, running, undo, state = waiting.pop()
                pending = None
                if here:
                    if any_sets_nonlocal or function.is_top_level:
                        state = watchlist.state(
                            function, running, undo, now, state, function.bound_later
                        )
                    effects, line = function.effects, running.f_lineno
                    states.append(state)
                    events.append(here | line)
                    pending = effects.get(line)
                    if pending is not None and 0 < pending.write_at < running.f_lasti:
                        pending = replace(pending, writes=())  # It came before the call.
            elif value[1] is not self._raised[0]:
                self._raised = value[1], len(events)
            return on_event

        return on_call


def _is_nearly_too_deep() -> bool:
    """Is the stack nearly full? A RecursionError would switch the recorder off."""
    try:
        return bool(sys._getframe(min(sys.getrecursionlimit() - 60, MAX_SIDE**2 + 500)))
    except ValueError:
        return False
