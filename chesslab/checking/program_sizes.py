"""The sizes that a program is tried on: any that it asks for or has as a constant, or its own."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chesslab.checking.attempt import Attempt
from chesslab.checking.program_starts import (
    LAST_LOOK_SECONDS,
    try_every_start_while_quick,
    try_usual_starts,
)
from chesslab.checking.trial import Trial
from chesslab.core.errors import InputError
from chesslab.judging.task import Case
from chesslab.scripts.script import Script

_ONE_SIZE_SECONDS = 60.0
_ADVICE = "Let it take the size from input(), or from a line N = 8."


def try_sizes(trial: Trial, program: Script, cases: list[Case], time_limit: float | None) -> Trial:
    outline = program.outline
    if not outline.has_driver:
        program.require_fit(cases[0])
    if not outline.is_resizable:
        _try_only_size(trial, program, time_limit or _ONE_SIZE_SECONDS)
        return trial.with_remark(
            " That size is written into the program, so it is judged on that size only."
        )
    if trial.entry.task._takes_start:
        try_usual_starts(trial, time_limit)
        try_every_start_while_quick(trial, range(5, 9) if outline.asks else [])
    else:
        trial.run(cases, time_limit)
    if not outline.asks:
        return trial.with_remark(_try_own_size_too(trial, program))
    return _try_without_arguments(trial, program) or trial


def _try_only_size(trial: Trial, program: Script, seconds: float) -> None:
    """Run it once as it is written, and take its size from its text or from its print."""
    task, written = trial.entry.task, program.outline.size
    built_in = [size for size, _ in Counter(program.outline.built_in_sizes).most_common(1)]
    unfit = InputError(f"{program.name} has a size that {task.name!r} cannot judge. {_ADVICE}")
    if written and not task._can_judge((written,)):
        raise unfit
    run = Attempt(trial.entry, _own_case(trial, program, written or [*built_in, 8][0]), seconds)
    shown = [n for n in [*run.printout.sides(), *built_in] if program.mentions(n)]
    if not (size := written or next(iter(shown), None)):
        raise InputError(f"{program.name} does not show its size. {_ADVICE}")
    if not task._can_judge((size,)):
        raise unfit
    ways_round = [size, size[::-1]] if isinstance(size, tuple) else [size]
    attempts = [run.taken_for((each, *run.case[1:])) for each in ways_round]
    trial.add(next((each for each in attempts if not each.diagnosis), attempts[0]))
    if task._takes_start and isinstance(size, int) and not program.outline.starts:
        try_every_start_while_quick(trial, [size])


def _try_without_arguments(trial: Trial, program: Script) -> Trial | None:
    """If it did not understand our arguments, see whether it runs with none."""
    fault = trial.failure and trial.failure.diagnosis
    is_understood = trial.has_passed_a_real_case or fault and fault.mistake != "unreadable"
    if is_understood or not program.outline.arguments:
        return None
    bare = program.without_arguments()
    own = Trial(replace(trial.entry, function=bare))
    with suppress(InputError):
        _try_only_size(own, bare, LAST_LOOK_SECONDS)
    remark = " It was run with no arguments, so it is judged on that size only."
    return own.with_remark(remark) if own.has_passed_a_real_case else None


def _try_own_size_too(trial: Trial, program: Script) -> str:
    """Try the size that its author wrote, and give a sentence on that for the report."""
    failure, case = trial.failure, _own_case(trial, program, size := program.outline.size)
    if trial.entry.task._takes_start and "input(" in program.outline.text:
        case = (size, 1, 1)  # It may ask for a start, although it has one as a constant too.
    is_settled = failure.case[0] == size if failure else size in {c[0] for c in trial.passed}
    if is_settled or not trial.entry.task._can_judge(case):
        return ""
    attempt = Attempt(trial.entry, case, LAST_LOOK_SECONDS)
    if not failure and attempt.outcome.limit and attempt.outcome.seconds >= LAST_LOOK_SECONDS:
        return f" With its own size, {size}, it was not done after {LAST_LOOK_SECONDS:g} s."
    if not failure:
        trial.add(attempt)
    if not failure or attempt.diagnosis:
        return ""
    if not isinstance(failure.outcome.error, IndexError):
        return f" With its own size, {size}, its answer is right."
    trial.failure, trial.passed = None, [case]  # Some table in it fits that size only.
    return f" With size {failure.case[0]} it runs off a list, so it is judged on its own size only."


def _own_case(trial: Trial, program: Script, size: Any) -> Case:
    """The case for a run with its own constants. It may still ask for a start."""
    may_ask = trial.entry.task._takes_start and not program.outline.starts
    return (size, 1, 1) if may_ask and isinstance(size, int) else (size,)
