"""One guarded call of the learner's function."""

import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain
from types import FrameType
from typing import Any

from chesslab.checking.finding import Finding
from chesslab.checking.forms import plain
from chesslab.checking.task import Case, Task
from chesslab.core.board import is_pair
from chesslab.tracing.functions import is_learners, namespace_of
from chesslab.tracing.guard import TOO_DEEP, Stop, drained, run_guarded
from chesslab.tracing.search import describe_error

_SOLVERS = ("chesslab.solve.", "chesslab.fast.", "chesslab.taught.")
_DEEPEST = 3_000  # calls; with a far higher limit, a runaway recursion can take Python down


@dataclass
class Entry:
    """A function that is being checked, and what is known of it from the cases so far."""

    function: Callable[..., Any]
    task: Task
    own_work: bool = False
    habits: Counter[Any] = field(default_factory=Counter)
    has_answered: bool = False  # with something other than None


class Attempt:
    """`answer` is a plain copy of what came back, and `finding` is None if that is right."""

    def __init__(self, entry: Entry, case: Case, seconds: float) -> None:
        self.entry, self.function, self.task, self.case = entry, entry.function, entry.task, case
        self.seconds = seconds
        self.namespace = namespace_of(self.function)
        self.result: Any = None
        self.borrowed = False
        dice = random.getstate()
        self.outcome = run_guarded(self._call, seconds, self.namespace)
        self.used_chance = random.getstate() != dice
        self.answer = self.outcome.result
        self.finding = self._judge()

    def _call(self) -> Any:
        arguments, before = deepcopy(self.case), sys.gettrace()
        sys.setrecursionlimit(min(sys.getrecursionlimit(), _DEEPEST))
        try:
            if self.entry.own_work or self.task.max_lines:
                sys.settrace(self._tracer())
            result = self.function(*arguments)
            if self.task.name == "tour" and isinstance(result, Iterator):
                result = _first_tour(result)
            self.result = drained(result)
            if self.task.in_place is not None:
                self.result = arguments[self.task.in_place]
            return plain(self.result)
        finally:
            sys.settrace(before)

    def _tracer(self) -> Callable[[FrameType, str, Any], Any]:
        """Count the learner's lines, and notice a call of the kit's solvers."""
        left = limit = self.task.max_lines or 0
        forbidden = (*_SOLVERS, "chesslab.core.pieces") if self.task.name == "attacks" else _SOLVERS

        def on_line(_frame: FrameType, event: str, _value: Any) -> Any:
            nonlocal left
            left -= event == "line"
            if left < 0:
                raise Stop(f"It ran more than the {limit:,} lines that this task allows.")
            return on_line

        def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
            module, code = str(frame.f_globals.get("__name__")), frame.f_code
            if self.entry.own_work and module.startswith(forbidden) and code.co_name[0] != "_":
                self.borrowed = True
                raise Stop
            return on_line if limit and is_learners(code, frame.f_globals, self.namespace) else None

        return on_call

    def _judge(self) -> Finding | None:
        error, limit = self.outcome.error, self.outcome.limit
        if self.borrowed:
            return Finding("borrowed", "It calls the kit's own solver.")
        if limit == TOO_DEEP:
            return Finding("endless", limit)
        if limit:
            return Finding("endless", f"{limit} It may never end, or it may be right but too slow.")
        if error:
            return Finding("crash", self._describe(error))
        return self.task._judge(self.answer, self.case, self.entry.habits)

    def _describe(self, error: BaseException) -> str:
        """Name the learner's line, not ours."""
        own = [
            (frame, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if is_learners(frame.f_code, frame.f_globals, self.namespace)
        ]
        if not own:
            return f"The call fails with {describe_error(error)}."
        place = traceback.StackSummary.extract(iter(own[-1:]))[0]
        text = f": {place.line}" if place.line else ""
        return (
            f"It crashes with {describe_error(error)}, in {place.name} on line {place.lineno}{text}"
        )


def _first_tour(items: Iterator[Any]) -> Any:
    """A generator may yield the squares of one tour, or tour after tour."""
    for first in items:
        is_part = is_pair(first) or all(isinstance(each, int) for each in plain([*first]))
        return chain([first], items) if is_part else first
    return None
