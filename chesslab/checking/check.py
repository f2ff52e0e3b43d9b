"""Try a learner's function or program on a task, from the smallest case up."""

import inspect
import json
import random
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from chesslab.checking import ways
from chesslab.checking.attempt import Attempt, Way
from chesslab.checking.judge import Judge
from chesslab.checking.programs.program import Program
from chesslab.checking.report import Report, not_started, unjudged
from chesslab.checking.traced import task_option
from chesslab.checking.trial import Trial
from chesslab.checking.verdict import report_of
from chesslab.checking.whole import check_program
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import as_seconds
from chesslab.core.words import brief
from chesslab.course.catalogue import PREDICTIONS, TASKS
from chesslab.puzzles.forms import plain
from chesslab.puzzles.puzzle import Puzzle
from chesslab.puzzles.task import Case, Prediction, Task, as_case, barred, parameters_of
from chesslab.stepping.blanks import NOT_STARTED, what_is_left
from chesslab.stepping.run import Run
from chesslab.stepping.trace import require_function

_RANDOM_CASES = 6  # of each kind


def check(
    function: Any,
    task: str | Task,
    *,
    vary: str | Iterable[str] = (),
    seed: int | str = 0,
    own_work: bool = False,
    time_limit: float | None = None,
    locate: bool = True,
    recursive: bool = False,
    without: Iterable[str] = (),
) -> Report:
    """Say whether it is right, wrong or unjudged, with the first case that fails.

    It may also be a class, a program from `cl.script`, or one call from `cl.trace`.
    `vary` adds random cases from `seed`: "sizes", "blocked" or "pieces". `own_work` refuses a
    function that calls the kit's solvers. `time_limit` replaces the task's seconds for each case.
    With `locate=False`, the report does not say which line is at fault.
    `recursive` demands recursion, and `without` bars "loops", or built-ins or modules by name.
    """
    if isinstance(task, type | Puzzle):
        raise InputError('A puzzle needs cases. Give cl.Task("name", cases, puzzle=ItsClass).')
    if not isinstance(task, Task):
        name = one_of(task, "task", [*TASKS, *PREDICTIONS])
        if name in PREDICTIONS:
            return _check_prediction(function, PREDICTIONS[name])
        task = TASKS[name]
    name = _name_of(function, sys._getframe(1).f_globals)
    way = Way(function, name, own_work=own_work, recursive=recursive or task.recursive)
    way = replace(way, without=(*task.without, *barred(without)))
    if isinstance(function, Run):
        return _check_call(function, task, way)
    if isinstance(function, str) and function.endswith(".py"):
        raise InputError(f"To check a file, give cl.script({json.dumps(function)}).")
    require_function(function)
    if not (cases := [*task.cases, *_random_cases(task, vary, seed)]):
        raise InputError(f"The task {task.name!r} has only random cases: choose some with vary=.")
    checker = check_program if isinstance(function, Program) else check_function
    limit = None if time_limit is None else as_seconds(time_limit)
    report = checker(way, task, cases, limit)
    return report if locate else replace(report, _find_cause=None)


def _check_prediction(value: Any, prediction: Prediction) -> Report:
    """Judge a guess. A wrong one is not told which way to go, or trying again would find it."""
    if value is ... or value is None:
        return not_started(())
    guess, answer = plain(value), prediction.answer()
    if not isinstance(guess, int | float):
        return unjudged(f"{brief(value)} is no number.", "unreadable", "Write a whole number.", ())
    if guess == answer:
        return Report(prediction.why)
    return Report(
        f"It is not {brief(guess)}.", "wrong-number", (), prediction.hint, verdict="wrong"
    )


def check_function(way: Way, task: Task, cases: list[Case], limit: float | None = None) -> Report:
    task_option(way.function, task)  # A "Watch it" line must still run once the fault is mended.
    example = cases[len(task.cases) - 1]
    own = [*ways.ways_of_function(way, task, example)]
    longest = max(cases, key=len)
    if own and len(longest) > len(example) and not [*ways.ways_of_function(way, task, longest)]:
        raise InputError("For blocked squares the function needs one more parameter, blocked=().")
    trial = ways.best_trial(own, task, cases, limit)
    # A crash on arguments that we have made up says only that they do not fit.
    if not trial or own[0].dialect and not trial.is_sure and trial.attempts[0].outcome.error:
        given = ", ".join(parameters_of(task, example))
        sentence = f"The task calls a function as f({given}), and {way.name} does not take that."
        asked, own_names = given.split(", "), inspect.signature(way.function).parameters
        call = f"{way.name}({', '.join(each if each in asked else '...' for each in own_names)})"
        hint = (
            "Make it take just that. Or check a second function that calls it, with values in "
            f"place of the dots: def start({given}): return {call}"
        )
        return unjudged(sentence, "signature", hint, cases[0])
    if not ((failure := trial.failure) and trial.mistake):
        # An empty function gives None, and that is right wherever there is no solution.
        is_empty = what_is_left(way.function, None) == NOT_STARTED
        return not_started(cases[0]) if is_empty else report_of(trial)
    if left := what_is_left(way.function, failure.outcome.error):
        return not_started(failure.given, left)
    if isinstance(failure.answer, bool | None) and failure.outcome.printed and not failure.ending:
        printing = Trial(replace(trial.way, reads_print=True), task, limit).run(cases)
        if printing.verdict == "right":
            sentence = "What it prints is right, but it does not return that."
            trial.mistake = trial.mistake._replace(name="no-result", sentence=sentence)
    return report_of(trial)


def _check_call(run: Run, task: Task, way: Way) -> Report:
    """Judge one call by what it returned, printed, or left in its arguments."""
    call, outcome = run.setting.call, run.search.recording.outcome
    example, before = task.cases[-1], tuple(call.before)
    values: list[Any] = [before[: len(example)]]
    if type(example[0]) is int and task.refusable_below:
        sizes = [len(each) if isinstance(each, list | tuple) else each for each in before]
        sizes += [each.sample.height for each in run.setting.candidates]
        found = [call.size.rows] if call.size else [n for n in sizes if type(n) is int and n > 1]
        values = [*dict.fromkeys(found)]
    way = replace(way, function=call.function, reads_print=True)
    copied = replace(outcome, result=plain(outcome.result))
    made = Attempt(way, Judge(task, example), before, copied, plain(call.arguments), outcome.result)
    if not (before or values) or not (trial := ways.on_likeliest_case(made, task, values)):
        raise InputError(
            f"This call shows no case such as {brief(example)}. For a board, give trace a size=."
        )
    return report_of(trial, "Only this one call was judged.", run)


def _random_cases(task: Task, vary: str | Iterable[str], seed: int | str) -> list[Case]:
    cases: list[Case] = []
    for kind in [vary] if isinstance(vary, str) or not isinstance(vary, Iterable) else vary:
        if not task.vary:
            raise InputError(f"The task {task.name!r} has no random cases.")
        kind = one_of(kind, f"kind of case for the task {task.name!r}:", task.vary)
        rng = random.Random(f"{kind} {seed}")
        cases += [as_case(task.vary[kind](rng)) for _ in range(_RANDOM_CASES)]
    return cases


def _name_of(thing: Any, names: dict[str, Any]) -> str:
    """What the caller would type to get this function."""
    own = getattr(thing, "__name__", "<lambda>").replace("<lambda>", "your_function")
    target = getattr(thing, "__self__", thing)
    found = [name for name, value in names.items() if value is target and name[0] != "_"]
    if inspect.ismethod(thing):
        return f"{found[0] if found else f'{type(target).__name__}()'}.{own}"
    return own if own in found or not found else found[0]
