"""The verdict of a check."""

import linecache
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module

from chesslab.checking.causes.edits import Place
from chesslab.checking.causes.explaining import function_at
from chesslab.checking.causes.shown import Cause
from chesslab.core.lazy import lazy
from chesslab.core.process.progress import is_person_in_notebook
from chesslab.core.scene import Scene
from chesslab.core.showable import Showable
from chesslab.puzzles.task import Case
from chesslab.stepping.blanks import NOT_STARTED
from chesslab.stepping.run import Run
from chesslab.stepping.step import Step

_LONGEST_LINE = 1_500  # characters that one would still copy: the squares of 12 x 12
NO_LINE = "The kit cannot tell which line is at fault."


@dataclass(frozen=True, repr=False)
class Report(Showable):
    """`mistake` and `case` are None if the answer is right. `watch` is a line of code."""

    message: str
    mistake: str | None = None
    case: Case | None = None
    hint: str | None = None
    watch: str | None = None
    started: bool = True
    verdict: str = "right"  # or "wrong", or "unjudged"
    _scene: Scene | None = field(default=None, compare=False)
    _caption: str = field(default="", compare=False)
    _record: Callable[[bool], Run] | None = field(default=None, compare=False)  # True: in full
    _find_cause: Callable[[], Cause | None] | None = field(default=None, compare=False)

    @lazy
    def run(self) -> Run | None:
        """The failing case, if any. Its board is the variable that is at fault."""
        if not self._record:
            return None
        # The recording that showed the cause is long enough, and a longer one could take 30 s.
        has_moment = bool(self._cause and self._cause.time)
        run, name = self._record(not has_moment), self._cause and self._cause.variable
        at_fault = (each for each in run.setting.candidates if each.variable.name == name)
        return next((Run(run.setting, each) for each in at_fault), run)

    @lazy
    def _cause(self) -> Cause | None:
        return self._find_cause() if self._find_cause else None

    @lazy
    def _moment(self) -> Step | None:
        time = self._cause and self._cause.time
        return Step(self.run.search, time) if time and self.run else None

    @property
    def line(self) -> int | None:
        """Where it first goes wrong, in the learner's cell or file. None if that is not known."""
        return self._cause.place[1] if self._cause else None

    @property
    def step(self) -> int | None:
        """The index of that step in `run`."""
        return self._moment.search.tree.step_at(self._moment.time) if self._moment else None

    @property
    def cause(self) -> str | None:
        return self._cause.kind if self._cause else None

    @property
    def why(self) -> str | None:
        return self._cause.why if self._cause else None

    @property
    def where(self) -> str | None:
        """That line in words, and any other at which the fault may be just as well."""
        if not self._cause:
            return NO_LINE if self._find_cause else None
        places = self._cause.place, *self._cause.rivals
        return "Line " + "\nor line ".join(map(self._quoted, places))

    def _quoted(self, place: Place) -> str:
        helper = ""
        recording = self._moment.search.recording if self._moment else None
        if recording and recording.functions[0].code.co_filename != place[0]:
            helper = function_at(place, recording)
        return f"{place[1]}{helper and f', in {helper}'}: {linecache.getline(*place).strip()}"

    @property
    def ok(self) -> bool:
        return self.verdict == "right"

    def assert_ok(self) -> None:
        """Raise an AssertionError with the same text, for pytest and nbgrader."""
        if not self.ok:
            raise AssertionError(self)

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """Where a person can click, a report with a line comes with a button."""
        if not (is_person_in_notebook() and self.line):
            return None
        return partial(import_module("chesslab.widgets.watch").show_with_button, self)

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        watch = self._watch_line
        lines = [self._headline, self.hint and f"Hint: {self.hint}", watch and f"Watch it: {watch}"]
        return "\n".join(filter(None, lines))

    @property
    def _watch_line(self) -> str | None:
        is_long = len(self.watch or "") > _LONGEST_LINE
        return "cl.watch(report), after report = cl.check(...)" if is_long else self.watch

    @property
    def _headline(self) -> str:
        mistake = "endless, or too slow" if self.mistake == "endless" else self.mistake
        words = {"right": "Right.", "wrong": f"Not yet ({mistake}).", "unjudged": "Unjudged."}
        return f"{words[self.verdict]} {self.message}" if self.started else self.message


def unjudged(
    message: str, mistake: str | None, hint: str | None = None, case: Case | None = None
) -> Report:
    return Report(message, mistake, case, hint, verdict="unjudged")


def not_started(case: Case, what_is_left: str = NOT_STARTED) -> Report:
    hint = (
        "Write your answer, then check again."
        if what_is_left == NOT_STARTED
        else "Then check again."
    )
    return Report(what_is_left, "no-result", case, hint, started=False, verdict="unjudged")
