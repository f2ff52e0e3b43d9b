"""Look for a small edit after which every case is right."""

import ast
import gc
import linecache
import re
import time
from copy import copy
from dataclasses import replace
from heapq import heappop, heappush
from itertools import repeat
from operator import length_hint
from typing import NamedTuple

from chesslab.checking.attempt import ARGUMENT, RETURNED, Attempt, attempt
from chesslab.checking.causes.edits import OF_ONE_VALUE, Edit, applied
from chesslab.checking.causes.metering import meters
from chesslab.checking.causes.twin import Twin
from chesslab.checking.judge import Judge
from chesslab.checking.trial import Trial, is_excused, is_small
from chesslab.puzzles.task import Case
from chesslab.stepping.recording.guard import is_inert, run_guarded

# Work is counted in ticks, one for each call and each pass of a loop.
_NO_CHANCE = 3_000  # So much work does not come right by chance.
_LONGEST_TRY = 1_000_000
_FEWEST_CASES, _MOST_CASES = 3, 25  # Fewer small ones can all come right by chance.
# A copy of what is stored changes no search. Of the thousands of exchanges, one may fit by chance.
_CASES_FOR = {"stored": 0, "part": 5}
_ROOM = 30_000_000  # bytes. An edit that doubles a list in each call takes few ticks, but seconds.
_SECOND_LOOK, _BATCH, _ONE_TRY = 0.4, 0.2, 2  # seconds


class _Try(NamedTuple):
    turn: int
    at: int  # which edit
    ticks: int


class Mender:
    """It tries the edits in their order, with more work for each in each round."""

    def __init__(self, trial: Trial, twin: Twin, edits: list[Edit], is_long: bool) -> None:
        assert (failure := trial.failure)
        self.twin, self.task = twin, replace(trial.task, max_lines=None)
        self.way = replace(trial.way, function=twin.function, dialect="", own_work=False)
        if trial.reading and trial.reading[0] == RETURNED:
            self.way = replace(self.way, reads_print=False)  # A print for debugging mends nothing.
        # Nor does it mend a wrong print to return the answers as well.
        self.only_prints = trial.reading and trial.reading[0] not in (RETURNED, ARGUMENT)
        if not self.way.reads_print:
            twin.helpers["print"] = lambda *_, **__: None
        failure = failure if failure.is_wrong else trial.attempts[-1]  # That leaves no doubt.
        self.trial, self.given, self.judge = trial, failure.given, copy(failure.judge)
        self.judge.task, self.others = self.task, _other_cases(trial)
        nodes = [node for _, tree in twin.trees for node in ast.walk(tree)]
        self.metered = [node for node, _, _ in meters(nodes)]
        self.unedited = [(node, {**vars(node)}) for node in nodes]
        self.refuted: set[int] = set()
        self.hurdle: tuple[Judge, Case] | None = None  # the case that has refuted the last edit
        self.edits = [Edit("", 0, []), *edits]
        is_endless = trial.failure.outcome.limit  # Most edits leave it so.
        ticks = _NO_CHANCE // 10 if is_endless else _NO_CHANCE
        self.waiting = [_Try(at + 1, at, ticks) for at in range(len(self.edits))]
        # Many edits never end. In a short search that shows soon.
        self.enough = _LONGEST_TRY if is_long else 10 * _NO_CHANCE
        self.patience = _ONE_TRY if is_long else _ONE_TRY / 4

    def mend(self, seconds: float, most: float) -> Edit | None:
        """It gets so many seconds of the processor, or up to `most` to try each edit once."""
        self.spent_at, self.last_at = time.process_time() + seconds, time.process_time() + most
        late = time.monotonic() + 1.5 * most  # on a busy machine
        while self._goes_on() and time.monotonic() < late:
            # One guard serves a batch of edits, since that is quicker.
            batch = run_guarded(self._next_hopeful, _BATCH + self.patience, {}, room=_ROOM)
            found: _Try | None = batch.result
            for node, fields in self.unedited:  # The guard may have ended it with an edit in place.
                vars(node).update(fields)
            if found and not found.at:
                return None  # The copy is right with no edit, so no edit proves anything.
            if found and self._confirms(found):
                return self.edits[found.at]
        return None

    def with_rivals(self, first: Edit) -> list[Edit]:
        """Other lines may mend it too: a count from 1 and a test for n do not agree."""
        found, edits, end = [first], self.edits, time.process_time() + _SECOND_LOOK
        has_rivals = first.kind in (*OF_ONE_VALUE, "end")
        while has_rivals and (seconds := end - time.process_time()) > 0:
            lines = {each.place for each in found}
            kinds = (*OF_ONE_VALUE, "flow", "undo")  # In another order a search may need no undo.
            rivals = [e.kind in kinds and e.place not in lines for e in edits]
            left = [each for each in self.waiting if rivals[each.at]]
            left.sort(key=lambda e: (edits[e.at].kind != "undo", e.ticks, edits[e.at].growth))
            self.waiting = [each._replace(turn=turn) for turn, each in enumerate(left, 1)]
            if not (rival := self.mend(seconds, seconds)):
                break
            found.append(rival)
        own = self.twin.trees[0][0]  # A helper in another cell has had a check of its own.
        crash = getattr(self.trial.failure and self.trial.failure.crash_site, "lineno", 0)

        def doubt(edit: Edit) -> tuple[bool, bool, bool, int, int]:
            # To return something else can pass by the lines that are at fault.
            is_bare = bool(re.fullmatch(r"\s*return [^\W\d]\w*\s*", linecache.getline(*edit.place)))
            return edit.file != own, edit.line != crash, is_bare, edit.growth, -edit.line

        return sorted(found, key=doubt)

    def _goes_on(self) -> bool:
        if not self.waiting:
            return False
        is_first_round = self.waiting[0].turn <= len(self.edits)
        return time.process_time() < (self.last_at if is_first_round else self.spent_at)

    def _next_hopeful(self) -> _Try | None:
        """The next edit of this batch that makes the failing case right."""
        end = time.monotonic() + _BATCH
        while self._goes_on() and time.monotonic() < end:
            this = heappop(self.waiting)
            made, self.work = self._attempt(this, self.judge, self.given, None)
            if self.work == this.ticks:
                if this.ticks < self.enough:
                    self._try_again(this)
            elif not made.outcome.error and is_inert(made.answer) and not _miscounts(made):
                # Most edits change nothing that shows, and reading a print takes long.
                shown = hash(repr((made.answer, made.outcome.console.lines, made.left)))
                if shown in self.refuted or made.is_wrong:
                    self.refuted.add(shown)
                elif not self._fails_the_hurdle(this):
                    return this
        return None

    def _fails_the_hurdle(self, this: _Try) -> bool:
        """Hundreds of edits find nothing, and so are right where there is nothing to find."""
        if not self.hurdle:
            return False
        made, ticks = self._attempt(this, *self.hurdle, None)
        has_answered = ticks < this.ticks and not made.outcome.error and is_inert(made.answer)
        return has_answered and made.is_wrong and not is_excused(made)

    def _confirms(self, this: _Try) -> bool:
        """One case can come right by chance, so the others must too, as far as they are quick."""
        # A broken search too can find that there is no solution, so that work does not count.
        # Nor does that for the failing case if it asks for a number: one of many edits will hit it.
        is_hard_to_hit = self.judge.by_rules and self.judge.wants != "count"
        work = self.work if is_hard_to_hit and self.judge.is_solvable else 0
        known = [self.given, *(each.given for each in self.trial.attempts if not each.is_wrong)]
        longer = this._replace(ticks=max(this.ticks, 10 * _NO_CHANCE))
        kind = self.edits[this.at].kind
        is_complete = len(self.others) >= _CASES_FOR.get(kind, _FEWEST_CASES)
        for at, (case, given) in enumerate(self.others):
            made, more = self._attempt(longer, Judge(self.task, case), given, _ONE_TRY)
            if more == longer.ticks or made.outcome.is_late:
                is_complete = False
                if made.outcome.is_late or time.process_time() > self.last_at:
                    break
                if work > _NO_CHANCE or time.process_time() > self.spent_at:
                    longer = this._replace(ticks=10 * _NO_CHANCE)
            elif made.is_wrong and not is_excused(made):
                self.hurdle = made.judge, given
                self.others.insert(0, self.others.pop(at))
                return False
            elif made.judge.is_solvable and given not in known:
                work += more
        self._try_again(this)
        return (is_complete or work > _NO_CHANCE) and self._mends_the_harder_case(this)

    def _mends_the_harder_case(self, this: _Try) -> bool:
        """The failing case may have been made so easy that an edit can dodge the fault in it."""
        harder = self.trial.attempts[-1]
        if self.trial.failure in self.trial.attempts:
            return True
        longest = this._replace(ticks=_LONGEST_TRY)
        return not self._attempt(longest, harder.judge, harder.given, _ONE_TRY)[0].is_wrong

    def _try_again(self, this: _Try) -> None:
        """With ten times the ticks. The likelier the edit, the sooner that is."""
        if this.ticks < min(_LONGEST_TRY, self.trial.task.max_lines or _LONGEST_TRY):
            heappush(self.waiting, _Try(10 * this.turn, this.at, 10 * this.ticks))
        if this.ticks >= _LONGEST_TRY // 10:
            gc.collect()  # An inner function refers to itself, and so keeps its lists alive.

    def _attempt(
        self, this: _Try, judge: Judge, given: Case, seconds: float | None
    ) -> tuple[Attempt, int]:
        """The attempt, and the ticks that it took. When none is left, the next raises an error."""
        fuel = repeat(True, this.ticks)
        self.twin.helpers["__tick__"] = fuel.__next__
        with applied(self.edits[this.at].changes), applied([*meters(self.metered)]):
            made = attempt(self.way, judge, given, seconds)
        if self.only_prints and isinstance(made.outcome.result, list):
            made.outcome.result = None
        return made, this.ticks - length_hint(fuel)


def _miscounts(made: Attempt) -> bool:
    """That is far quicker to see than what is wrong with each answer."""
    judge, answers = made.judge, made.answer
    if made.reads_print or not (judge.by_rules and judge.wants == "all" and type(answers) is list):
        return False
    return 1 < len(judge.solutions) != len(answers)


def _other_cases(trial: Trial) -> list[tuple[Case, Case]]:
    """Some of each size, with the arguments that they make."""
    task, way = trial.task, trial.way
    every = [case[: way.count] for case in (*task.cases, *task.further_cases[:3])]
    fair = [case for case in every if not (way.is_guess and is_small(task, case))]
    some = fair[:: 1 + len(fair) // _MOST_CASES] if trial.may_call_again else []
    return [(case, given) for case in some if (given := way.arguments(task, case)) is not None]
