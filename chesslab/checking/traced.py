"""The public `trace`. It is here, above the tasks, because a task can say what the puzzle is."""

import inspect
import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

from chesslab.core.board import BoardLike
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.pieces import PieceLike
from chesslab.core.words import brief
from chesslab.course.catalogue import TASKS
from chesslab.judging.forms import plain
from chesslab.judging.task import Case, Task
from chesslab.recording.functions import namespace_of
from chesslab.recording.guard import run_guarded
from chesslab.recording.recorder import MAX_LINES, Recording
from chesslab.scripts.script import Script
from chesslab.tracing.run import Plan, Run
from chesslab.tracing.trace import plan

_reported: dict[str, Task] = {}  # an instructor's tasks, by the names that "Watch it" lines use
_OPTIONS = ("board", "piece", "size", "time_limit", "max_lines")


def trace(
    function: Callable[..., Any],
    /,
    *args: Any,
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
    **kwargs: Any,
) -> Run:
    """Call the function, and record every step.

    `task=`, a name or a Task, says what the puzzle is. So do `piece` and `size` for chess pieces.
    The board is found by itself. To settle it, `board` is a variable's name, or a function that
    makes a board of the variables that it names.
    For `placements`, `count_placements`, `max_pieces` and `knights_tour`, the taught search runs.
    """
    options = dict(zip(_OPTIONS, (board, piece, size, time_limit, max_lines), strict=True))
    return record(*plan_call(function, args, kwargs | options))


def record(recording: Recording, read: Callable[[Recording], Run]) -> Run:
    recording.record()
    return read(recording)


def plan_call(function: Any, args: Case, kwargs: dict[str, Any]) -> Plan:
    options = {name: kwargs.pop(name) for name in _OPTIONS if name in kwargs}
    task = None if _takes_task(function) else kwargs.pop("task", None)
    if task is None:
        return plan(function, args, kwargs, **options)
    if not isinstance(task, Task):
        own = _reported.get(task) if isinstance(task, str) else None
        task = own or TASKS[one_of(task, "task", TASKS)]
    return plan(function, args, kwargs, **options, **_told_by(task, function, args, kwargs))


def plan_case(function: Any, task: Task, case: Case, seconds: float) -> Plan:
    """Plan the recording of one case of a task."""
    args = deepcopy(case)
    # If it is one of the kit's own, the wrapper keeps the taught search from taking its place.
    as_it_is = function if isinstance(function, Script) else partial(function)
    # A recording also counts the beginning and the end of each call, so it needs more room.
    lines = min(MAX_LINES, 3 * (task.max_lines or MAX_LINES))
    told = _told_by(task, function, args, {}, case)
    return plan(as_it_is, args, {}, time_limit=seconds, max_lines=lines, **told)


def _told_by(
    task: Task, function: Any, args: Case, kwargs: dict[str, Any], case: Case | None = None
) -> dict[str, Any]:
    """What the task tells the tracer: the puzzle, and a way to judge the result."""
    with suppress(TypeError, ValueError):
        args = inspect.signature(function).bind(*args, **kwargs).args if kwargs else args
    if case is None:
        case = next((each for each in task.cases if repr(each) == repr(args)), deepcopy(args))
    try:
        puzzle = task._puzzle_of(case)
    except (TypeError, ValueError, LookupError):
        example = "".join(f", as with {brief(each)}" for each in [*task.cases][-1:])
        raise InputError(
            f"The task {task.name!r} cannot tell its puzzle from the arguments {brief(args)}. Call "
            f"the function as the task does{example}, or give piece= and size= instead."
        ) from None

    def is_right(result: Any) -> bool | None:
        def judged() -> bool | None:
            if isinstance(function, Script) and not function.function_for(args):
                return None  # Its answer is what it prints.
            return not task._judge_of(case, Counter())(plain(task._answer(result, args)))

        return run_guarded(judged, 2, namespace_of(function)).result  # type: ignore[no-any-return]

    return {"told": puzzle, "is_right": is_right}


def _takes_task(function: Any) -> bool:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return False
    return "task" in parameters


def watch_option(function: Any, task: Task) -> list[str]:
    """How a "Watch it" line names this task."""
    name = task.name
    if TASKS.get(name) is not task:
        name += " (your own)" if name in TASKS else ""
        _reported[name] = task
    return [] if _takes_task(function) else [f"task={json.dumps(name, ensure_ascii=False)}"]
