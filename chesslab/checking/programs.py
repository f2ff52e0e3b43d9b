"""Check a whole program. Which cases it is tried on depends on how it can be given one."""

import re
from dataclasses import replace

from chesslab.checking.attempt import Attempt, Entry
from chesslab.checking.program_sizes import try_sizes
from chesslab.checking.program_starts import (
    LAST_LOOK_SECONDS,
    may_rightly_find_none,
    try_other_starts_of_a_function,
)
from chesslab.checking.trial import Trial
from chesslab.core.errors import InputError, is_integer
from chesslab.core.process.jobs import clock
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.task import Case
from chesslab.scripts.script import Script

_SHORT_WORD = ("abc",)  # A program that asks for a word is given a case of this length.
_LIKE_ITS_OWN = " The cases took the place of its own puzzle. No other size was tried."


def try_program(entry: Entry, cases: list[Case], time_limit: float | None) -> Trial:
    program, trial = entry.function, Trial(entry)
    assert isinstance(program, Script)
    first = cases[0]
    if entry.task._takes_start and not program.function_for(first):
        cases = (
            [*dict.fromkeys(each[:1] for each in cases)]
            if program.function_for(first[:1])
            else cases
        )
    if program.function_for(cases[0]):
        trial = _try_its_function(trial, program, cases, time_limit)
    elif first and is_integer(first[0]):
        _require_only_a_size(entry, first)
        trial = try_sizes(Trial(replace(entry, reads_print=True)), program, cases, time_limit)
    else:
        trial = _try_other_puzzles(
            Trial(replace(entry, reads_print=True)), program, cases, time_limit
        )
    if entry.task._takes_start and program.outline.speaks_of_closed_tours:
        trial.gaps.add(" Whether a tour is closed is not checked.")
    if trial.passed and "random" in program.outline.text:
        _try_again_and_again(trial)
    return trial


def _require_only_a_size(entry: Entry, case: Case) -> None:
    if len(case) > 1 and not entry.task._takes_start:
        raise InputError(
            f"The task {entry.task.name!r} is for a function f({', '.join(entry.task._parameters)})"
            ', and a whole program can be given only a size, or a start for the task "tour".'
        )


def _try_its_function(
    trial: Trial, program: Script, cases: list[Case], time_limit: float | None
) -> Trial:
    """Check the program's solver. If that is right, check what the rest prints too."""
    way = program.function_for(cases[0])
    assert way
    has_x = re.search(r"(?i)x(_?start|0)?=\{row", way.code)
    if has_x:  # An x may be the row or the column.
        cases = [(n, row, col) for n, row, col in cases if row == col]
    checked = f" What was checked is {way.written('...')}"
    trial.run(cases, time_limit)
    if not has_x:
        try_other_starts_of_a_function(trial)
    failure = trial.failure
    is_misfit = failure and isinstance(failure.outcome.error, TypeError | AttributeError)
    if failure and failure.diagnosis and is_misfit and failure.case == cases[0]:
        sentence = "That call was a guess, and may not be how it is meant to be called."
        hint = f"If so, add a function f({', '.join(trial.entry.task._parameters)}) that calls it."
        failure.diagnosis = Diagnosis(
            "signature", f"{sentence} {failure.diagnosis.sentence}", hint=hint
        )
    if failure or not program.outline.has_driver:
        return trial.with_remark(f"{checked}.")
    whole = replace(trial.entry, function=program.as_a_whole(), reads_print=True)
    own = _SHORT_WORD if program.asks_for_word(cases[0]) else program.own_case(cases[0])
    if case := next((each for each in trial.passed if own and len(each[0]) == len(own[0])), None):
        attempt = Attempt(whole, case, whole.task.time_limit)
        if not attempt.diagnosis:
            return trial.with_remark(f"{checked}, and what the program prints.{attempt.remark}")
        if attempt.diagnosis.mistake != "unreadable":
            blame = " Its function is right, so look at the rest."
            return Trial(whole, failure=attempt).with_remark(blame)
    return trial.with_remark(f"{checked}, but not what the program prints.")


def _try_other_puzzles(
    trial: Trial, program: Script, cases: list[Case], time_limit: float | None
) -> Trial:
    """Give it each case through `input()`, or in place of the puzzle typed into it."""
    program.require_fit(cases[0])
    own = program.own_case(cases[0])
    trial.run(trial.entry.task._cases_like(own) if own else cases, time_limit)
    return trial.with_remark(_LIKE_ITS_OWN if program.has_map_like(cases[0]) else "")


def _try_again_and_again(trial: Trial) -> None:
    """Repeat the last case, since a program that uses chance may seldom go wrong."""
    deadline = clock() + LAST_LOOK_SECONDS
    while not trial.failure and (left := deadline - clock()) > 0:
        attempt = Attempt(trial.entry, trial.passed[-1], left)
        if attempt.outcome.limit or attempt.is_unfair or may_rightly_find_none(attempt):
            continue
        if attempt.diagnosis and not attempt.diagnosis.is_bare_yes:
            trial.failure = attempt
