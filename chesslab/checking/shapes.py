"""Fit a class or a method to a task, or say which line would check a function that does not fit."""

import inspect
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from operator import not_
from typing import Any

from chesslab.checking.attempt import Attempt, Entry
from chesslab.judging.task import Task
from chesslab.recording.functions import namespace_of
from chesslab.scripts.arguments import first_value, parameters, source_of
from chesslab.scripts.entry import Way, mentions, method_way, takes, way_in
from chesslab.scripts.names import is_size_name
from chesslab.scripts.script import Script

_EXAMPLE_SIZE = 5
_GLANCE = 0.5  # seconds for a case


def fits(function: Any, count: int) -> bool:
    is_direct = takes(function, count) and parameters(function)[:1] != ["self"]
    return is_direct or bool(way_through_class(function, count))


def in_its_dialect(function: Any, task: Task) -> Task:
    """The form of the task in which the function gets furthest. A tie goes to the usual one."""
    is_whole = isinstance(function, Script) and function.outline.has_driver
    dialects = task._dialects(_signature_of(function, task))
    if not dialects or is_whole and function.has_map_like([*task.cases][0]):
        return task
    best, furthest = task, _progress(function, task)
    for dialect in dialects:
        if furthest[0] == len([*task.cases]):
            break
        # The first case is so small that a function can get it right by chance.
        if (progress := _progress(function, dialect)) > furthest and progress[0] > 1:
            best, furthest = dialect, progress
    return best


def _signature_of(function: Any, task: Task) -> str:
    """The parameters of the function that would get the task's cases, with their annotations."""
    case = next(iter(task.cases), ())
    is_program = isinstance(function, Script)
    way = function.function_for(case) if is_program else way_through_class(function, len(case))
    with suppress(TypeError, ValueError):
        return str(inspect.signature(way.function if way else function)).partition("->")[0]
    return ""


def _progress(function: Any, task: Task) -> tuple[int, int, int]:
    """Count the cases passed before the first failure, all those passed, and the near misses."""
    cases, mistakes, reads_print = [*task.cases], [], False
    if isinstance(function, Script):
        reads_print = not function.function_for(cases[0])
        cases = [] if reads_print and not function.asks_for_grid(cases[0]) else cases
    elif not fits(function, len(cases[0])):
        cases = []
    elif way := way_through_class(function, len(cases[0])):
        function = way.call
    for case in cases:
        attempt = Attempt(Entry(function, task, reads_print=reads_print), case, _GLANCE)
        diagnosis = None if attempt.is_unfair else attempt.diagnosis
        mistakes.append(diagnosis.mistake if diagnosis and not diagnosis.is_bare_yes else "")
        if attempt.outcome.limit or any(mistakes[:2]):
            break
    streak = len([*takewhile(not_, mistakes)])
    return streak, mistakes.count(""), mistakes.count("attacking")


def way_through_class(function: Any, count: int) -> Way | None:
    """How to call a class, or a method that is given without an object."""
    if isinstance(function, type):
        is_the_answer = issubclass(function, Iterable) and takes(function, count)
        return None if is_the_answer else way_in({function.__name__: function}, count)
    if not inspect.isfunction(function) or function.__code__.co_varnames[:1] != ("self",):
        return None
    name = function.__qualname__.split(".")[-2:][0]
    kind = namespace_of(function).get(name)
    return method_way(name, kind, function, count) if isinstance(kind, type) else None


def line_that_fits(function: Any, name: str, task: Task, task_code: str) -> str:
    """A line that would check this function, worked out from its text without calling it."""
    namespace, given = namespace_of(function), task._parameters
    own = getattr(function, "__name__", name)
    callers = {
        key: each
        for key, each in namespace.items()
        if inspect.isfunction(each) and each is not function and own in mentions(each.__code__)
    }
    if way := way_in(callers, len(given)):
        return f"Check the function that calls it: cl.check({way.code.split('(')[0]}, {task_code})"
    code = getattr(inspect.unwrap(function), "__code__", None)
    source = source_of(function)
    values = {each: first_value(each, given, source) for each in parameters(function)}
    call = ", ".join(value or each for each, value in values.items())
    if None in values.values() or task._takes_start or not values:
        return (
            "To judge one call, give it the values that your own program starts with: "
            f"cl.check(cl.trace({', '.join([name, *values])}), {task_code})"
        )
    fixed = (
        [namespace[each] for each in mentions(code) if _is_size(each, namespace)] if code else []
    )
    gives = set(re.findall(r"\b(?:return|yield) +(\w+|\S)", source))
    if gives - {"None"} and not (fixed or gives & {"True", "False"}):
        return f"Try: cl.check(lambda {', '.join(given)}: {name}({call}), {task_code})"
    if given != ("n",):
        return f"Wrap it in a function that takes {', '.join(given)} and returns the answer."
    call = re.sub(r"\bn\b", str(fixed[0] if fixed else _EXAMPLE_SIZE), call)
    return f"Try: cl.check(cl.trace({name}, {call}), {task_code})"


def _is_size(name: str, namespace: dict[str, Any]) -> bool:
    return type(namespace.get(name)) is int and is_size_name(name)
