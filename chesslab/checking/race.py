"""Measure the work of a learner's functions in lines, which do not depend on the machine."""

import sys
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from chesslab.checking.attempt import Attempt, Entry
from chesslab.checking.blanks import what_is_left
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import as_seconds
from chesslab.course.catalogue import TASKS
from chesslab.judging.task import Case, Task
from chesslab.tracing.trace import require_function


def lines_run(
    functions: Iterable[Callable[..., Any]], case: Case, task: str | Task, limit: float | None
) -> dict[str, tuple[int, str]]:
    """For each function, its lines and how it ended. A quick wrong answer must not win."""
    counted = copy(task if isinstance(task, Task) else TASKS[one_of(task, "task", TASKS)])
    counted.max_lines = sys.maxsize
    if not isinstance(functions, list | tuple) or not functions:
        raise InputError("Give a list of functions, as in cl.plot.work([plain, better], ...).")
    if len(case) < len(counted._parameters):
        raise InputError(f"After the functions, give a case: {', '.join(counted._parameters)}.")
    results: dict[str, tuple[int, str]] = {}
    for function in functions:
        require_function(function)
        attempt = Attempt(Entry(function, counted), case, as_seconds(limit))
        ending = "gave up" if attempt.outcome.limit else "wrong" if attempt.diagnosis else "right"
        if attempt.diagnosis and what_is_left(function, attempt.outcome.error):
            ending = "not written yet"
        name = getattr(function, "__name__", "function")
        name = f"{name} {len(results) + 1}" if name in results else name
        results[name] = attempt.lines_run(), ending
    return results
