"""Try the cases in turn, until one fails."""

from dataclasses import dataclass, field
from itertools import groupby

from chesslab.checking.attempt import Attempt, Entry
from chesslab.checking.traced import plan_case, record
from chesslab.core.limits import as_seconds
from chesslab.core.words import brief, plural
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.task import Case

_SLOW = 0.25  # seconds
_STUCK = " Where there is no solution to find, it prints an unfinished board."
_SHOWS_NONE = " It only says whether there is a solution, and shows none."


@dataclass
class Trial:
    """The cases that have been tried so far.

    `failure` is the attempt that went wrong, if one did.
    """

    entry: Entry
    passed: list[Case] = field(default_factory=list)
    refused: list[Attempt] = field(default_factory=list)  # declined by the program
    set_aside: list[Case] = field(default_factory=list)  # unfair to judge it on
    skipped: int = 0  # the large cases that it was too slow for
    failure: Attempt | None = None
    slowest: float = 0
    gaps: set[str] = field(default_factory=set)  # sentences on what its passes do not cover
    remark: str = ""  # on how a program was given its cases

    def run(self, cases: list[Case], time_limit: float | None) -> "Trial":
        task = self.entry.task
        for case in cases:
            is_slow = self.slowest > _SLOW and self.has_passed_a_real_case
            if is_slow and task._is_optional(case) and case in task.cases:
                self.skipped += 1
                continue
            seconds = task._seconds(case, self.slowest)
            self.add(
                Attempt(self.entry, case, seconds if time_limit is None else as_seconds(time_limit))
            )
            if self.failure:
                break
        return self

    def add(self, attempt: Attempt) -> None:
        """File an attempt as refused, set aside, failed or passed."""
        may_refuse = self.entry.task._is_small(attempt.case) or not self.has_passed_a_real_case
        if may_refuse and attempt.refuses:
            self.refused.append(attempt)
            return
        if attempt.is_unfair:
            self.set_aside.append(attempt.case)
            self.gaps.add(_STUCK if attempt.shows_a_stuck_board else "")
            return
        if _bare_yes_counts(attempt):
            attempt.diagnosis, attempt.remark = None, _SHOWS_NONE
        attempt.diagnosis = _second_call(attempt) or attempt.diagnosis
        if attempt.diagnosis:
            self.failure = attempt
            return
        self.passed.append(attempt.case)
        self.gaps.add(attempt.remark)
        self.slowest = max(self.slowest, attempt.outcome.seconds)
        self.entry.has_answered |= attempt.answer is not None

    def with_remark(self, remark: str) -> "Trial":
        self.remark = remark
        return self

    def has_tried(self, case: Case) -> bool:
        return case in [*self.passed, *self.set_aside, *(each.case for each in self.refused)]

    @property
    def has_passed_a_real_case(self) -> bool:
        """Has it passed on a board that is large enough to need a search?"""
        return not all(map(self.entry.task._is_small, self.passed))

    @property
    def sizes(self) -> str:
        """A sentence or two on the sizes that were tried, if the task has sizes."""
        failed = [self.failure.case] if self.failure else []
        sentences = {
            " Sizes tried: {}.": [*self.passed, *failed],
            " It refuses n = {}.": [each.case for each in self.refused],
            " On n = {} it could not be judged.": [] if failed else self.set_aside,
        }
        sides = {words: {*map(self.entry.task._side, cases)} for words, cases in sentences.items()}
        found = {words: sorted(filter(None, each)) for words, each in sides.items()}
        return "".join(words.format(_runs(found[words])) for words in found if found[words])

    @property
    def summary(self) -> str:
        slow = f" It is slow, so the {plural(self.skipped, 'largest case')} went untried."
        passes = f"It passes {plural(len(self.passed), 'case')}.{self.sizes}"
        passes += "".join(sorted(self.gaps))
        return passes + slow if self.skipped else passes


def _runs(numbers: list[int]) -> str:
    """Write numbers as ranges, as in "1 to 5, 8"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    return ", ".join(f"{r[0]} to {r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs)


def _bare_yes_counts(attempt: Attempt) -> bool:
    """Does a program's bare "yes" count? One solution must be enough, and be reached."""
    task, diagnosis = attempt.task, attempt.diagnosis
    if task._wants_all or not (
        diagnosis and diagnosis.is_bare_yes and attempt.entry.is_fresh_each_time
    ):
        return False
    reached = record(*plan_case(attempt.function, task, attempt.case, attempt.seconds)).solutions
    # Mazes and graphs come with and without solutions, so there the words alone are a fair test.
    return bool(reached) or reached is None and task._side(attempt.case) is None


def _second_call(first: Attempt) -> Diagnosis | None:
    """Make the same call again. Two different right answers are fine, as with random tours."""
    if first.outcome.limit or first.borrowed or first.outcome.seconds > _SLOW:
        return None
    if first.entry.is_fresh_each_time or first.entry.reads_print:
        return None
    second = Attempt(first.entry, first.case, first.seconds)
    if not (first.diagnosis or second.diagnosis) or second.used_chance:
        return None if first.diagnosis else second.diagnosis
    if first.diagnosis and (
        first.diagnosis.mistake in ("unreadable", "crash") or first.answer == second.answer
    ):
        return None
    has_failed = second.outcome.error or second.outcome.limit
    then = "fails" if has_failed else f"gives {brief(second.answer)}"
    sentence = f"It gives {brief(first.answer)}, and the same call again {then}."
    return Diagnosis("stale-state", sentence)
