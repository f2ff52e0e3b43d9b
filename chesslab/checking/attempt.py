"""One guarded call of the learner's function."""

import random
import traceback
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from chesslab.checking.finding import Finding
from chesslab.checking.forms import plain
from chesslab.checking.task import Case, Task
from chesslab.core import process
from chesslab.core.errors import brief
from chesslab.recording.functions import is_learners, namespace_of
from chesslab.recording.guard import TOO_DEEP, describe_error, is_inert, run_guarded

_SOLVERS = ("chesslab.solve.", "chesslab.fast.", "chesslab.taught.")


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
        self.outcome = run_guarded(self._call, seconds, self.namespace, self._doing)
        self.used_chance = random.getstate() != dice
        # Everything but the judge gets an answer that is safe to compare and to print.
        answers: tuple[Any, Any] = self.outcome.result or (None, None)
        self._as_given, self.answer = answers
        self.finding = self._judge()

    def _doing(self) -> str:
        return f"Checking the case ({', '.join(map(brief, self.case))})"

    def _call(self) -> Any:
        arguments = deepcopy(self.case)
        if self.entry.own_work or self.task.max_lines:
            process.set_trace(self._tracer())
        self.result = self.task._answer(self.function(*arguments), arguments)
        answer = plain(self.result)
        process.set_trace(None)
        return answer, answer if is_inert(answer) else _defused(answer)

    def _tracer(self) -> Callable[[FrameType, str, Any], Any]:
        """Count the learner's lines, and notice a call of the kit's solvers."""
        left = limit = self.task.max_lines or 0
        forbidden = (*_SOLVERS, *self.task._also_forbidden)

        def on_line(_frame: FrameType, event: str, _value: Any) -> Any:
            nonlocal left
            left -= event == "line"
            if left < 0:
                process.stop_guest(f"It ran more than the {limit:,} lines that this task allows.")
            return on_line

        def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
            module, code = str(frame.f_globals.get("__name__")), frame.f_code
            if self.entry.own_work and module.startswith(forbidden) and code.co_name[0] != "_":
                self.borrowed = True
                process.stop_guest("It calls the kit's own solver.")
            return on_line if limit and is_learners(code, frame.f_globals, self.namespace) else None

        return on_call

    def _judge(self) -> Finding | None:
        error, limit = self.outcome.error, self.outcome.limit
        if self.borrowed:
            return Finding("borrowed", "It calls the kit's own solver.")
        if limit == TOO_DEEP:
            hint = "Is there a base case, and does each call come closer to it?"
            return Finding("endless", limit, hint=hint)
        if limit:
            return Finding("endless", f"{limit} It may never end, or it may be right but too slow.")
        if error:
            return Finding("crash", self._describe(error))
        judge = self.task._judge_of(self.case, self.entry.habits)
        if self.answer is self._as_given:
            return judge(self.answer)
        # An object of the learner's own class runs the learner's code when it is compared.
        judged = run_guarded(lambda: judge(self._as_given), self.seconds, self.namespace)
        if trouble := judged.limit or judged.error and describe_error(judged.error):
            sentence = f"It gives {brief(self.answer)}, which cannot be compared. {trouble}"
            return Finding("unreadable", sentence, hint="Return plain lists, tuples and numbers.")
        return judged.result  # type: ignore[no-any-return]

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


class _Foreign(str):
    """Stands for an object of a learner's class, by the words that show it."""

    __repr__ = str.__str__


def _defused(answer: Any) -> Any:
    if type(answer) is list:
        return [_defused(item) for item in answer]
    if type(answer) is dict:
        return {_defused(key): _defused(item) for key, item in answer.items()}
    return answer if is_inert(answer) else _Foreign(f"<{_kind_of(answer)}>")


def _kind_of(value: Any) -> str:
    return "a huge number" if type(value) is int else f"{type(value).__name__} object"
