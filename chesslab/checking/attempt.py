"""One guarded call of the learner's function."""

import random
from collections import Counter
from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

from chesslab.checking.endings import is_raised_on_purpose, judge_ending
from chesslab.checking.prints import judge_print
from chesslab.core.lazy import lazy
from chesslab.core.process.guests import set_trace, stop_guest
from chesslab.core.words import brief
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.forms import plain
from chesslab.judging.task import Case, Task
from chesslab.reading.printout import Printout
from chesslab.recording.functions import is_learners, namespace_of
from chesslab.recording.guard import is_inert, run_guarded
from chesslab.scripts.script import Script

_SOLVERS = ("chesslab.solve.", "chesslab.fast.", "chesslab.taught.")


@dataclass
class Entry:
    """A function that is being checked, and what is known of it from the cases so far."""

    function: Callable[..., Any]
    task: Task
    own_work: bool = False
    habits: Counter[Any] = field(default_factory=Counter)
    has_answered: bool = False  # with something other than None
    reads_print: bool = False  # Is the answer what it prints?

    @property
    def is_fresh_each_time(self) -> bool:
        return isinstance(self.function, Script)


class Attempt:
    """One call.

    `answer` is a plain copy of its result, and `diagnosis` is None if that is right.
    """

    def __init__(self, entry: Entry, case: Case, seconds: float) -> None:
        self.entry, self.function, self.task, self.case = entry, entry.function, entry.task, case
        self.seconds = seconds
        self.namespace = namespace_of(self.function)
        self.result: Any = None
        self.borrowed = False
        self.remark = ""  # what a pass does not cover
        self.lines_run: Callable[[], int] = int  # They are counted if the task limits them.
        dice = random.getstate()
        self.outcome = run_guarded(self._call, seconds, self.namespace, self._doing)
        self.used_chance = random.getstate() != dice
        # Everything but the judge gets an answer that is safe to compare and to print.
        answers: tuple[Any, Any] = self.outcome.result or (None, None)
        self._as_given, self.answer = answers
        is_program = entry.is_fresh_each_time and entry.reads_print
        if is_program and self.task._takes_start and not self.outcome.console.took_start:
            self.case = case[:1]  # It chose a start of its own.

    def taken_for(self, case: Case) -> "Attempt":
        """The same run, judged for another case. Some programs show their size only by running."""
        other = copy(self)
        other.case = case
        vars(other).pop("diagnosis", None)
        return other

    def _doing(self) -> str:
        return f"Checking the case ({', '.join(map(brief, self.case))})"

    def _call(self) -> Any:
        arguments = deepcopy(self.case)
        if self.entry.own_work or self.task.max_lines:
            set_trace(self._tracer())
        result = self.function(*arguments)
        if self.entry.is_fresh_each_time:
            result = _without_trimmings(result, self.task)
        self.result = self.task._answer(result, arguments)
        answer = plain(self.result)
        set_trace(None)
        return answer, answer if is_inert(answer) else _defused(answer)

    def _tracer(self) -> Callable[[FrameType, str, Any], Any]:
        """Count the learner's lines, and notice a call of the kit's solvers."""
        left = limit = self.task.max_lines or 0
        forbidden = (*_SOLVERS, *self.task._also_forbidden)

        self.lines_run = lambda: limit - left

        def on_line(_frame: FrameType, event: str, _value: Any) -> Any:
            nonlocal left
            left -= event == "line"
            if left < 0:
                stop_guest(f"It ran more than the {limit:,} lines that this task allows.")
            return on_line

        def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
            module, code = str(frame.f_globals.get("__name__")), frame.f_code
            if self.entry.own_work and module.startswith(forbidden) and code.co_name[0] != "_":
                self.borrowed = True
                stop_guest("It calls the kit's own solver.")
            return on_line if limit and is_learners(code, frame.f_globals, self.namespace) else None

        return on_call

    @lazy
    def diagnosis(self) -> Diagnosis | None:
        if self.borrowed:
            return Diagnosis("borrowed", "It calls the kit's own solver.")
        ending = judge_ending(self.outcome, self.namespace)
        if ending and not self._raises_that_there_is_none:
            return ending
        habits = Counter() if self.entry.reads_print else self.entry.habits
        judge = self.task._judge_of(self.case, habits)
        if ending:
            return judge([]) and ending
        # A function that was picked out of a program may give its answer in either way.
        is_bare = self.result is None or isinstance(self.result, bool)
        has_printed = self.entry.is_fresh_each_time and is_bare and self.printout.tables
        if self.entry.reads_print or has_printed:
            diagnosis, self.remark = judge_print(self.outcome.console, self.task, self.case, judge)
            return diagnosis
        if (
            self.entry.is_fresh_each_time
            and self.answer is True
            and (diagnosis := judge(True))
            and judge([])
        ):
            return replace(diagnosis, is_bare_yes=True)
        if self.answer is self._as_given:
            return self._quoting_the_result(judge(self.answer))
        # An object of the learner's own class runs the learner's code when it is compared.
        judged = run_guarded(lambda: judge(self._as_given), self.seconds, self.namespace)
        if trouble := judged.trouble:
            sentence = f"It gives {brief(self.answer)}, which cannot be compared. {trouble}"
            return Diagnosis("unreadable", sentence, hint="Return plain lists, tuples and numbers.")
        return judged.result  # type: ignore[no-any-return]

    @property
    def _raises_that_there_is_none(self) -> bool:
        """Does it answer by raising, as in `raise ValueError("No solution")`?"""
        if not (self.entry.is_fresh_each_time and is_raised_on_purpose(self.outcome.error, {})):
            return False
        is_sized = self.task._side(self.case) is not None  # There it may be refusing the size.
        return not is_sized or Printout(self.outcome.trouble or "").says_none

    def _quoting_the_result(self, diagnosis: Diagnosis | None) -> Diagnosis | None:
        """Quote the result as it really came. A judge sees every tuple and set as a list."""
        if not (diagnosis and is_inert(self.result)):
            return diagnosis
        quotes = (f"It gives {brief(each)}," for each in (self.answer, self.result))
        return replace(diagnosis, sentence=diagnosis.sentence.replace(next(quotes), next(quotes)))

    @lazy
    def printout(self) -> Printout:
        return Printout(self.outcome.console.output)

    @property
    def refuses(self) -> bool:
        """Does it decline this case on purpose, by exiting, raising or saying why?"""
        if not self.task._may_refuse(self.case) or self._has_doubtful_start:
            return False
        if self.outcome.error:
            return is_raised_on_purpose(self.outcome.error, self.namespace)
        printout, ending = self.printout, self.outcome.exit
        is_silent = self.answer is None and not (printout.boards or printout.says_none)
        return is_silent and (printout.refuses or bool(ending and ending.code))

    @property
    def _has_doubtful_start(self) -> bool:
        """Did we type (0, 0) for 1 x 1? A program that counts from 1 has no such square."""
        return self.outcome.console.took_start and self.case == (1, 0, 0)

    @property
    def is_unfair(self) -> bool:
        """Did it fail only because the board is smaller than any that it was written for?"""
        if not (self.diagnosis and self.task._is_small(self.case)):
            return False
        program, mistake = self.function, self.diagnosis.mistake
        text = program.outline.text if isinstance(program, Script) else ""
        if self.task._is_written_for_larger(self.outcome.error, text):
            return True
        if not self.entry.reads_print:
            return False
        # On one square, a board looks like a count.
        is_doubtful = self.case[0] == 1 and mistake == "unreadable" or self._has_doubtful_start
        is_resized = isinstance(program, Script) and not program.outline.asks
        # After saying that there is none, many go on to print the board that they do not have.
        has_answered = mistake == "crash" and self.printout.says_none
        is_stuck = mistake in ("crash", "endless") or self.shows_a_stuck_board
        return is_doubtful or has_answered or is_resized and is_stuck

    @property
    def shows_a_stuck_board(self) -> bool:
        """Where there is no solution, does it give the board as its search left it?"""
        is_unfinished = self.diagnosis is not None and self.diagnosis.mistake == "incomplete"
        return is_unfinished and not self.task._judge_of(self.case, Counter())([])

    @property
    def prints_instead(self) -> bool:
        """Does it print boards, and return nothing or just True or False?"""
        is_bare = self.answer is None or isinstance(self.answer, bool)
        is_about_answer = self.diagnosis and self.diagnosis.mistake in ("no-result", "unreadable")
        return is_bare and bool(is_about_answer and self.printout.tables)

    def as_refusal_of_all(self) -> Diagnosis:
        """The diagnosis for a program that has refused every case."""
        if self.outcome.error and self.diagnosis:
            return self.diagnosis
        said = self.printout.quoted
        hint = "A check gives it just the size, and for a tour the start. What else does it need?"
        return Diagnosis("no-result", f"It ends without an answer, and prints {said}.", hint=hint)


def _without_trimmings(result: Any, task: Task) -> Any:
    """The bare answer. A function may add statistics to it, or say "YES" for True."""
    if type(result) is dict:
        named = [key for key in ("solutions", "solution", "board", "path") if key in result]
        return result[named[0]] if named else result
    if type(result) is tuple and len(lists := [each for each in result if type(each) is list]) == 1:
        return False if any(each is False for each in result) else lists[0]
    if type(result) in (str, int) and not task._wants_all:
        return {"yes": True, "no": False, "1": True, "0": False, "-1": False}.get(
            str(result).lower(), result
        )
    return result


class _Foreign(str):
    """Stands for an object of a learner's class, by the words that show it."""

    __repr__ = str.__str__


def _defused(answer: Any) -> Any:
    """Replace the learner's own objects by words, so that printing them runs no one's code."""
    if type(answer) is list:
        return [_defused(item) for item in answer]
    if type(answer) is dict:
        return {_defused(key): _defused(item) for key, item in answer.items()}
    return answer if is_inert(answer) else _Foreign(f"<{_kind_of(answer)}>")


def _kind_of(value: Any) -> str:
    return "a huge number" if type(value) is int else f"{type(value).__name__} object"
