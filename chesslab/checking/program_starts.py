"""The starts that a tour is tried from. Whether a program takes one shows only when it asks."""

from collections.abc import Iterable, Iterator
from itertools import product, takewhile

from chesslab.checking.attempt import Attempt
from chesslab.checking.traced import trace
from chesslab.checking.trial import Trial
from chesslab.core.board import Board, colour
from chesslab.core.errors import is_integer
from chesslab.core.process.jobs import clock
from chesslab.judging.task import Case
from chesslab.scripts.script import Script

LAST_LOOK_SECONDS = 3.0  # for cases beyond the usual ones
_QUICK_SECONDS = 0.1
# A program may count its squares from 0 or from 1. Either way, these starts on 5 x 5 have tours.
_USUAL = [(1, 0, 0), (2, 1, 1), (3, 1, 1), (4, 1, 1), (5, 1, 1), (5, 2, 2), (5, 1, 3)]
_LARGER = [(6, 1, 1), (8, 1, 1)]  # for a program that could be judged on none of those
_FINDS_NONE = ("missing", "incomplete", "unreadable", "no-result", "endless")
_LINES_TO_BEGIN = 20_000


def try_usual_starts(trial: Trial, time_limit: float | None) -> None:
    for case in [*_USUAL, *_LARGER]:
        if trial.failure or case in _LARGER and trial.has_passed_a_real_case:
            return
        if trial.has_tried(case[:1]):
            continue
        trial.run([case], time_limit)
        if trial.failure and may_rightly_find_none(trial.failure):
            trial.set_aside.append(trial.failure.case)
            trial.failure = None


def try_every_start_while_quick(trial: Trial, sizes: Iterable[int]) -> None:
    """Try more starts: a rule such as Warnsdorff's fails from only a few."""
    every = [(n, r, c) for n in sizes for r, c in product(range(1, n), repeat=2)]
    deadline = clock() + LAST_LOOK_SECONDS
    in_time = takewhile(lambda _: clock() <= deadline, every)
    for attempt in _while_quick(trial, (each for each in in_time if not trial.has_tried(each[:1]))):
        if not (attempt.refuses or may_rightly_find_none(attempt)):
            trial.add(attempt)


def try_other_starts_of_a_function(trial: Trial) -> None:
    """Try a quick function from the rest of 5 x 5. Only a failure shows in the report."""
    if trial.entry.task._takes_start and trial.passed and len(trial.passed[-1]) == 3:
        for attempt in _while_quick(trial, [(5, *square) for square in Board(5).squares]):
            trial.failure = attempt if attempt.diagnosis and not attempt.refuses else None


def _while_quick(trial: Trial, cases: Iterable[Case]) -> Iterator[Attempt]:
    """Attempt each new start that has a tour, until one fails or takes long."""
    for case in cases:
        if trial.failure or trial.slowest > _QUICK_SECONDS:
            return
        has_no_tour = case[0] % 2 == 1 and colour(case[1:]) == 1
        if not (has_no_tour or trial.has_tried(case)):
            attempt = Attempt(trial.entry, case, 5 * _QUICK_SECONDS)
            if attempt.outcome.limit:
                return
            yield attempt


def may_rightly_find_none(attempt: Attempt) -> bool:
    """Could its "no tour" be true? An odd board has none closed or from a dark square."""
    diagnosis, (n, *start) = attempt.diagnosis, attempt.case
    if not (attempt.task._takes_start and is_integer(n) and n % 2 == 1):
        return False
    mistake, program = diagnosis and diagnosis.mistake, attempt.function
    if isinstance(program, Script) and program.outline.speaks_of_closed_tours:
        return mistake in (*_FINDS_NONE, "crash")  # It is judged on the even boards instead.
    if mistake not in _FINDS_NONE:
        return False
    if start or n == 1:
        return False
    if attempt.used_chance:
        return True
    run = trace(attempt.function, n, task=attempt.task, max_lines=_LINES_TO_BEGIN)
    first = next((step.squares[0] for step in run[:3] if step.squares), None)
    return first is not None and colour(first) == 1
