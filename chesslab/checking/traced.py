"""The public `trace`. It is here, above the tasks, because a task can say what the puzzle is."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

from chesslab.checking.attempt import Attempt, Way, answer_of
from chesslab.checking.judge import Judge
from chesslab.checking.programs.program import Program
from chesslab.core.board import BoardLike
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.pieces import PieceLike
from chesslab.core.words import brief
from chesslab.course.catalogue import TASKS
from chesslab.puzzles.forms import MISFIT, plain
from chesslab.puzzles.task import Case, Task, parameters_of
from chesslab.stepping.recording.guard import Outcome, run_guarded
from chesslab.stepping.recording.recorder import MAX_LINES, Recording
from chesslab.stepping.run import Plan, Run
from chesslab.stepping.trace import plan

proven = WeakKeyDictionary[CodeType, Task]()  # the functions that have passed, and what
_reported: dict[str, Task] = {}  # an instructor's tasks, by the names that "Watch it" lines use
_OPTIONS = ("board", "piece", "size", "time_limit", "max_lines")


def trace(
    function: Any,
    /,
    *args: Any,
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
    **kwargs: Any,
) -> Run:
    """Call the function, or search a `Puzzle`, and record every step.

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
    shared = {"piece", "size"}.intersection(_parameters(function)[len(args) :])
    kwargs |= {name: options[name] for name in shared if options.get(name) is not None}
    task = None if "task" in _parameters(function) else kwargs.pop("task", None)
    if task is not None and not isinstance(task, Task):
        own = _reported.get(task) if isinstance(task, str) else None
        try:
            task = own or TASKS[one_of(task, "task", TASKS)]
        except InputError as error:
            raise InputError(f"If this line is from a check, run that first. {error}") from None
    if isinstance(function, Program):
        names = parameters_of(task, task.cases[-1]) if task else function.parameters
        function = replace(function, parameters=names).for_values(args)
    if task is None:
        return plan(function, args, kwargs, **options)
    given = args
    with suppress(TypeError, ValueError):
        given = inspect.signature(function).bind(*args, **kwargs).args if kwargs else args
    ways = [lambda *case: case, *task.dialects.values()]
    known = (case for case in task.cases for write in ways if repr(write(*case)) == repr(given))
    try:
        judge = Judge(task, next(known, deepcopy(given)))
    except MISFIT:
        example = "".join(f", as with {brief(each)}" for each in task.cases[-1:])
        raise InputError(
            f"The task {task.name!r} cannot tell its puzzle from the arguments {brief(given)}. "
            f"Call the function as the task does{example}, or give piece= and size= instead."
        ) from None
    return plan(function, args, kwargs, **options, **_told_by(judge, function, given))


def plan_case(
    function: Any, judge: Judge, given: Case, seconds: float, most: int = MAX_LINES
) -> Plan:
    """Plan the recording of one case of a task."""
    args = deepcopy(given)
    # A recording also counts the beginning and the end of each call, so it needs more room.
    lines = min(most, 3 * (judge.task.max_lines or MAX_LINES))
    # If it is one of the kit's own, the wrapper keeps the taught search from taking its place.
    told = _told_by(judge, function, args)
    return plan(partial(function), args, {}, time_limit=seconds, max_lines=lines, **told)


def _told_by(judge: Judge, function: Any, args: Case) -> dict[str, Any]:
    """What the task tells the tracer: the puzzle or a picture, and a way to judge the result."""
    before, way = deepcopy(args), Way(function, "", reads_print=isinstance(function, Program))

    def is_right(outcome: Outcome) -> bool | None:
        def judged() -> bool:
            copied = replace(outcome, result=plain(answer_of(judge, outcome.result, args)))
            return not Attempt(way, judge, before, copied, plain(args)).is_wrong

        return run_guarded(judged, 2, {}).result  # type: ignore[no-any-return]

    def are_enough(solutions: int) -> bool:
        is_one_enough = solutions > 0 and judge.wants == "one"
        return is_one_enough or not judge.by_rules or solutions >= len(judge.solutions)

    # One that has passed a task with no puzzle, such as a flood fill, is not the search.
    helpers = [code for code, task in proven.items() if judge.puzzle and not task.puzzle]
    judging = {"is_right": is_right, "are_enough": are_enough, "helpers": helpers}
    return {"told": judge.puzzle, "picture": judge.task.picture, **judging}


def _parameters(function: Any) -> list[str]:
    with suppress(TypeError, ValueError):
        return [*inspect.signature(function).parameters]
    return []


def task_option(function: Any, task: Task) -> list[str]:
    """How a "Watch it" line names this task."""
    name = task.name
    if TASKS.get(name) is not task:
        name += " (your own)" if name in TASKS else ""
        _reported[name] = task
    return (
        [] if "task" in _parameters(function) else [f"task={json.dumps(name, ensure_ascii=False)}"]
    )
