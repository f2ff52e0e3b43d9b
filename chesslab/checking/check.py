"""Try a learner's function on a task, from the smallest case up."""

import inspect
import random
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from chesslab.checking.attempt import Attempt, Entry
from chesslab.checking.evidence import explain, is_unstarted
from chesslab.checking.finding import HINTS, Finding
from chesslab.checking.predictions import PREDICTIONS, check_prediction
from chesslab.checking.report import Report, not_started
from chesslab.checking.standard import STANDARD_TASKS
from chesslab.checking.task import Case, Task
from chesslab.checking.traced import TASKS, plan_case, watch_option
from chesslab.core.board import Board
from chesslab.core.errors import InputError, brief, one_of, plural
from chesslab.core.limits import TIME_LIMIT, as_seconds
from chesslab.core.pieces import Piece
from chesslab.tracing.trace import require_function

_RANDOM_CASES = 6  # of each kind
_NOT_ABOUT_THE_ANSWER = ("no-result", "endless", "crash", "stale-state", "borrowed")
_SLOW = 0.25  # seconds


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

    `vary` adds random cases from `seed`: "sizes", "blocked" or "pieces". `own_work` refuses a
    function that calls the kit's solvers. `time_limit` replaces the task's seconds for each case.
    """
    if not isinstance(task, Task):
        name = one_of(task, "task", [*TASKS, *PREDICTIONS])
        if name in PREDICTIONS:
            return check_prediction(function, PREDICTIONS[name])
        task = TASKS[name]
    require_function(function)
    cases = [*task.cases, *_random_cases(function, task, vary, seed)]
    if not cases:
        raise InputError(f"The task {task.name!r} has only random cases: choose some with vary=.")
    name = _name_of(function, sys._getframe(1).f_globals)
    entry, slowest, skipped = Entry(function, task, own_work), 0.0, 0
    for case in cases:
        if slowest > _SLOW and task._is_optional(case) and case in task.cases:
            skipped += 1
            continue
        seconds = task._seconds(case, slowest) if time_limit is None else as_seconds(time_limit)
        attempt = Attempt(entry, case, seconds)
        if attempt.finding and is_unstarted(function, attempt):
            return not_started(case)
        if finding := _second_call(attempt, seconds) or attempt.finding and explain(attempt):
            return _report(finding, function, task, name, case)
        slowest = max(slowest, attempt.outcome.seconds)
        entry.has_answered |= attempt.answer is not None
    slow = f" It is slow, so the {plural(skipped, 'largest case')} went untried." if skipped else ""
    return Report(f"It passes {plural(len(cases) - skipped, 'case')}.{slow}")


def _second_call(first: Attempt, seconds: float) -> Finding | None:
    """Make the same call again. Two different right answers are fine, as with random tours."""
    if first.outcome.limit or first.borrowed or first.outcome.seconds > _SLOW:
        return None
    second = Attempt(first.entry, first.case, seconds)
    if not (first.finding or second.finding) or second.used_chance:
        return None if first.finding else second.finding
    if first.finding and (
        first.finding.mistake in ("unreadable", "crash") or first.answer == second.answer
    ):
        return None
    then = (
        "fails" if second.outcome.error or second.outcome.limit else f"gives {brief(second.answer)}"
    )
    return Finding(
        "stale-state", f"It gives {brief(first.answer)}, and the same call again {then}."
    )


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
        if kind == "blocked" and task.name in STANDARD_TASKS:
            try:
                inspect.signature(function).bind(*cases[-1])
            except TypeError:
                raise InputError(
                    "For cases with blocked squares the function needs one more parameter, "
                    "blocked=(), which gets a list of squares."
                ) from None
    return cases


def _report(finding: Finding, function: Any, task: Task, name: str, case: Case) -> Report:
    arguments = [f"cl.{each!r}" if isinstance(each, Piece | Board) else repr(each) for each in case]
    mistake = finding.mistake
    usual = None if mistake in _NOT_ABOUT_THE_ANSWER else task.hints.get("any")
    hint = task.hints.get(mistake) or finding.hint or usual or HINTS[mistake]
    message = f"{name}({', '.join(arguments)}): {finding.sentence}"
    puzzle, scene = task._puzzle_of(case), finding.scene
    told = watch_option(function, task) if puzzle else []
    told += [f"max_lines={task.max_lines}"] if mistake == "endless" and task.max_lines else []
    watch = f"cl.watch({', '.join([name, *arguments, *told])})"
    if not scene and puzzle and puzzle.shows_case:
        scene = puzzle.scene([], case.__getitem__)
    plan = partial(plan_case, function, task, case, TIME_LIMIT)
    return Report(message, mistake, case, hint, watch, _scene=scene, _plan=plan)


def _name_of(function: Callable[..., Any], namespace: dict[str, Any]) -> str:
    """What the caller would type to get this function."""
    own = getattr(function, "__name__", "<lambda>").replace("<lambda>", "your_function")
    target = getattr(function, "__self__", function)
    names = [name for name, value in namespace.items() if value is target and name[0] != "_"]
    if inspect.ismethod(function):
        return f"{names[0] if names else f'{type(target).__name__}()'}.{own}"
    return own if own in names or not names else names[0]
