"""Try a learner's function or program on a task, from the smallest case up."""

import inspect
import json
import random
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from chesslab.checking.attempt import Entry
from chesslab.checking.blanks import what_is_left
from chesslab.checking.evidence import explain
from chesslab.checking.one_call import case_of, judge_call
from chesslab.checking.program_starts import try_other_starts_of_a_function
from chesslab.checking.programs import try_program
from chesslab.checking.report import Report, not_started
from chesslab.checking.shapes import fits, in_its_dialect, line_that_fits, way_through_class
from chesslab.checking.traced import plan_case, watch_option
from chesslab.checking.trial import Trial
from chesslab.core.board import Board
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.pieces import Piece
from chesslab.core.words import brief
from chesslab.course.catalogue import PREDICTIONS, TASKS
from chesslab.judging.diagnosis import HINTS, Diagnosis
from chesslab.judging.forms import plain
from chesslab.judging.task import Case, Prediction, Task
from chesslab.scripts.arguments import parameters
from chesslab.scripts.entry import takes
from chesslab.scripts.script import Script
from chesslab.tracing.run import Run
from chesslab.tracing.trace import require_function

_RANDOM_CASES = 6  # of each kind
_NOT_ABOUT_THE_ANSWER = ("no-result", "endless", "crash", "stale-state", "borrowed")
_LONGEST_CASE, _LONGEST_SENTENCE = 160, 500  # characters
Names = dict[str, Any]  # the variables of whoever called `check`


def check(
    function: Any,
    task: str | Task,
    *,
    vary: str | Iterable[str] = (),
    seed: int | str = 0,
    own_work: bool = False,
    time_limit: float | None = None,
) -> Report:
    """Report the first case that the function gets wrong, with the name of the mistake.

    It may also be a class, a program from `cl.script`, or one call from `cl.trace`.
    `vary` adds random cases from `seed`: "sizes", "blocked" or "pieces". `own_work` refuses a
    function that calls the kit's solvers. `time_limit` replaces the task's seconds for each case.
    """
    if not isinstance(task, Task):
        name = one_of(task, "task", [*TASKS, *PREDICTIONS])
        if name in PREDICTIONS:
            return _check_prediction(function, PREDICTIONS[name])
        task = TASKS[name]
    names = sys._getframe(1).f_globals
    if isinstance(function, Run):
        return _check_call(function, task, names)
    if isinstance(function, str) and function.endswith(".py"):
        raise InputError(f"To check a file, give cl.script({json.dumps(function)}).")
    require_function(function)
    task = in_its_dialect(function, task)
    cases = [*task.cases, *_random_cases(function, task, vary, seed)]
    if not cases:
        raise InputError(f"The task {task.name!r} has only random cases: choose some with vary=.")
    if isinstance(function, Script):
        trial = try_program(Entry(function, task, own_work), cases, time_limit)
        return _verdict(trial, _name_of(function, names))
    return _check_function(Entry(function, task, own_work), cases, time_limit, names)


def check_as(name: str, function: Any, task: Task) -> Report:
    """Check an assignment's answer, and call it by this name in the report."""
    entry = Entry(function, task, own_work=True)
    return _check_function(entry, [*task.cases], None, {name: function})


def _check_prediction(value: Any, prediction: Prediction) -> Report:
    """Judge a guess. A wrong one is told which way to go, but not the answer."""
    if value is ... or value is None:
        return not_started(())
    guess, answer = plain(value), prediction.answer()
    if not isinstance(guess, int | float):
        return Report(f"{brief(value)} is no number.", "unreadable", (), "Write a whole number.")
    if guess == answer:
        return Report(prediction.why)
    side = "high" if guess > answer else "low"
    return Report(f"{brief(guess)} is too {side}.", "wrong-number", (), prediction.hint)


def _check_function(entry: Entry, cases: list[Case], limit: float | None, names: Names) -> Report:
    function, task = entry.function, entry.task
    name, count = _name_of(function, names), len(cases[0])
    watch_option(function, task)  # A "Watch it" line must still run once the fault is mended.
    if task._takes_start and not fits(function, count) and fits(function, 1):
        cases, count = [*dict.fromkeys(case[:1] for case in cases)], 1  # It chooses its own start.
    if not fits(function, count):
        return _misfit(function, name, task, names)
    if way := way_through_class(function, count):
        entry.function, given = way.call, ", ".join(task._parameters[:count])
        name = f"(lambda {given}: {way.written(given)})"
    trial = Trial(entry).run(cases, limit)
    try_other_starts_of_a_function(trial)
    failure = trial.failure
    if failure and (left := what_is_left(function, failure.outcome.error)):
        return not_started(failure.case, left)
    if failure and failure.prints_instead:
        failure.diagnosis = _with_word_on_its_print(entry, cases, limit)
        return _report(failure.diagnosis, entry, name, failure.case)
    return _verdict(trial, name)


def _with_word_on_its_print(entry: Entry, cases: list[Case], limit: float | None) -> Diagnosis:
    """Tell a function that prints but does not return whether its print is right."""
    trial = Trial(replace(entry, reads_print=True)).run(cases, limit)
    hint = "It prints, but a caller gets only what is returned."
    word = f"What it prints is right.{trial.sizes}"
    if trial.failure and (diagnosis := trial.failure.diagnosis):
        word = (
            f"What it prints for {_in_brief(trial.failure.case)} is wrong too. {diagnosis.sentence}"
        )
        word = "What it prints cannot be judged." if diagnosis.mistake == "unreadable" else word
    return Diagnosis("no-result", f"It does not return its answer. {word}", hint=hint)


def _misfit(function: Any, name: str, task: Task, names: Names) -> Report:
    """The report for a function whose parameters do not fit the task."""
    sentence = (
        f"The task calls a function as f({', '.join(task._parameters)}), "
        f"but {name} takes ({', '.join(parameters(function))})."
    )
    if isinstance(function, type):
        sentence = (
            f"{name} has no method that the task can call as f({', '.join(task._parameters)})."
        )
    code = json.dumps(task.name) if TASKS.get(task.name) is task else _name_of(task, names, "task")
    return Report(
        sentence,
        "signature",
        next(iter(task.cases), ()),
        line_that_fits(function, name, task, code),
    )


def _verdict(trial: Trial, name: str) -> Report:
    task, failure = trial.entry.task, trial.failure
    if failure:
        diagnosis = explain(failure)
    elif trial.has_passed_a_real_case or trial.passed and all(map(task._is_small, task.cases)):
        return Report(trial.summary + trial.remark)
    elif trial.refused:
        failure = trial.refused[-1]
        diagnosis = failure.as_refusal_of_all()
    else:
        raise InputError(
            f"{name} could not be judged on a board with a search to do.{trial.sizes}{trial.remark}"
        )
    is_plain = not (trial.entry.is_fresh_each_time or trial.refused or trial.set_aside)
    sizes = "" if is_plain else trial.sizes
    return _report(diagnosis, trial.entry, name, failure.case, sizes + trial.remark)


def _check_call(run: Run, task: Task, names: Names) -> Report:
    case = case_of(run, task)
    diagnosis, source = judge_call(run, task, case)
    assert (call := run.setting.call)
    about = f"n = {case[0]}" if task._parameters[:1] == ("n",) else _in_brief(case)
    remark = f"It was judged {source and 'by '}{source}{source and ', '}for {about} only."
    if not diagnosis:
        return Report(f"This one call is right. {remark}")
    hint = next((each.sentence for each in run.trouble if each.kind == "forgotten-undo"), None)
    hint = task.hints.get(diagnosis.mistake) or hint or diagnosis.hint or HINTS[diagnosis.mistake]
    name = _name_of(call.function, names)
    told = [f"{name}", *map(repr, call.before.values())]
    watch = f"cl.watch({_name_of(run, names, '') or ', '.join(told)})"
    message = f"{name}({_in_brief((*call.before.values(),))}): {diagnosis.sentence} {remark}"
    return Report(message, diagnosis.mistake, case, hint, watch, _scene=diagnosis.scene, _run=run)


def _random_cases(
    function: Any, task: Task, vary: str | Iterable[str], seed: int | str
) -> list[Case]:
    cases: list[Case] = []
    for kind in [vary] if isinstance(vary, str) or not isinstance(vary, Iterable) else vary:
        if not task.vary:
            raise InputError(f"The task {task.name!r} has no random cases.")
        kind = one_of(kind, f"kind of case for the task {task.name!r}:", task.vary)
        rng = random.Random(f"{kind} {seed}")
        for _ in range(_RANDOM_CASES):
            case = task.vary[kind](rng)
            cases += [] if case in cases else [case if isinstance(case, tuple) else (case,)]
        is_short = isinstance(function, Script) or not takes(function, len(cases[-1]))
        if kind == "blocked" and TASKS.get(task.name) is task and is_short:
            raise InputError(
                "For cases with blocked squares the function needs one more parameter, "
                "blocked=(), which gets a list of squares."
            )
    return cases


def _report(diagnosis: Diagnosis, entry: Entry, name: str, case: Case, remark: str = "") -> Report:
    function, task, mistake = entry.function, entry.task, diagnosis.mistake
    usual = None if mistake in _NOT_ABOUT_THE_ANSWER else task.hints.get("any")
    # A task's hint on a crash explains the form of its cases, but a program keeps its own form.
    own = None if mistake == "crash" and entry.reads_print else task.hints.get(mistake)
    hint = own or diagnosis.hint or usual or HINTS[mistake]
    call = f"{name}({_in_brief(case)})"
    if isinstance(function, Script):
        if not function.path and "NameError" in diagnosis.sentence:
            hint = "This cell runs alone, as a whole program. Copy what it needs into it."
        call = f"{function.name}, with {function.describe(case, _in_brief(case))}"
    sentence = diagnosis.sentence
    if len(sentence) > _LONGEST_SENTENCE:
        sentence = textwrap.shorten(sentence, _LONGEST_SENTENCE, placeholder=" …")
    puzzle, scene = task._puzzle_of(case), diagnosis.scene
    told = watch_option(function, task) if puzzle else []
    told += [f"max_lines={task.max_lines}"] if mistake == "endless" and task.max_lines else []
    watch = f"cl.watch({', '.join([name, *map(_as_code, case), *told])})"
    if name == "%%":
        watch = f"%%watch {', '.join([*map(_as_code, case), *told])}"
    if not scene and puzzle and puzzle.shows_case:
        scene = puzzle.scene([], case.__getitem__)
    plan = partial(plan_case, function, task, case, TIME_LIMIT)
    message = f"{call}: {sentence} ({remark.strip()})" if remark else f"{call}: {sentence}"
    return Report(message, mistake, case, hint, watch, _scene=scene, _plan=plan)


def _as_code(value: Any) -> str:
    return f"cl.{value!r}" if isinstance(value, Piece | Board) else repr(value)


def _in_brief(case: Case) -> str:
    text = ", ".join(map(_as_code, case))
    if len(text) > _LONGEST_CASE:
        text = ", ".join(textwrap.shorten(brief(each), 60, placeholder=" …") for each in case)
    return text


def _name_of(thing: Any, names: Names, otherwise: str = "your_function") -> str:
    """What the caller would type to get this function."""
    own = getattr(thing, "__name__", "<lambda>").replace("<lambda>", otherwise)
    target = getattr(thing, "__self__", thing)
    found = [name for name, value in names.items() if value is target and name[0] != "_"]
    if inspect.ismethod(thing):
        return f"{found[0] if found else f'{type(target).__name__}()'}.{own}"
    if isinstance(thing, Script) and not found:
        return (
            f"cl.script({json.dumps(str(thing.path), ensure_ascii=False)})" if thing.path else "%%"
        )
    return own if own in found or not found else found[0]
