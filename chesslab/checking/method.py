"""Is a right answer got in the way that is asked for? That is judged from its runs."""

import ast
import builtins
import dis
import linecache
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, wraps
from types import CodeType
from typing import Any

from chesslab.checking.attempt import Attempt, attempt
from chesslab.checking.causes.edits import applied, code_at
from chesslab.checking.causes.twin import Twin
from chesslab.checking.mistakes import is_none
from chesslab.checking.programs.program import Program
from chesslab.checking.report import Report, unjudged
from chesslab.checking.traced import plan_case
from chesslab.checking.trial import Trial
from chesslab.puzzles.task import HINTS
from chesslab.stepping.recording.functions import namespace_of
from chesslab.stepping.recording.recorder import Recording

_LINES = 30_000  # of each case. They are enough to see how it works.
_CASES = 6
_EMPTY_IT = "Run the cell that makes its memo again, and then check it before any other call."
_has_recursed = set[CodeType]()  # the code that ran in the checks that have seen recursion


def breach(trial: Trial) -> Report | None:
    """The report on a demand that it does not meet."""
    way = trial.way
    if not (way.recursive or way.without):
        return None
    case, recordings = trial.attempts[-1].judge.case, []
    wrong = partial(Report, mistake="method", case=case, hint=HINTS["method"], verdict="wrong")
    for recording in _recorded(trial):
        recordings.append(recording)
        if _recursive_calls(recording) > 2 and not way.without:
            break  # Larger cases would show nothing new.
    codes = dict.fromkeys(each.code for recording in recordings for each in recording.functions)
    own_methods = {call for each in recordings for call in _calls_of_methods(each)}
    for code in codes:
        for what, line in _uses(code, namespace_of(way.function)):
            if what in way.without and (what, line) not in own_methods:
                text = linecache.getline(code.co_filename, line).strip()
                return wrong(f"It must do without {what}, but line {line} is: {text}")
    if not way.recursive:
        return None
    if not (lack := _lack_of_recursion(trial, recordings)):
        _has_recursed.update(codes)
        return None
    if isinstance(way.function, Program) or not (memo := _memo_of(trial.attempts[-1])):
        return wrong(lack)
    doubt = f"No recursion was seen to do the work, but {memo} may have held the answers already."
    return None if _has_recursed.issuperset(codes) else unjudged(doubt, "method", _EMPTY_IT, case)


def _memo_of(made: Attempt) -> str | None:
    """A name that its code stores values under, and that none of its calls has made."""
    recording = _recording(made.way.function, made)
    source = "\n".join(line for each in recording.functions for line in each.source[1])
    codes = (each.code for each in recording.functions)
    own = {name for code in codes for name in (*code.co_varnames, *code.co_cellvars)}
    stored = re.findall(r"([\w.]+?)(?:\[[^=\n]*\] *=[^=]|\.(?:append|setdefault)\()", source)
    return next((name for name in stored if name not in own), None)


def _recording(function: Callable[..., Any], made: Attempt) -> Recording:
    recording, _ = plan_case(function, made.judge, made.given, 5, _LINES)
    recording.record()
    return recording


def _recorded(trial: Trial) -> Iterator[Recording]:
    """A fresh copy is run if there is one, since the first runs may have filled a memo."""
    functions = [trial.twin.function, trial.way.function] if trial.twin else [trial.way.function]
    for made in trial.attempts[:: -1 - len(trial.attempts) // _CASES][::-1]:
        for function in functions:
            recording = _recording(function, made)
            if not recording.outcome.error:
                break
        yield recording


def _uses(code: CodeType, names: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Each loop, built-in, module and method that this code uses, under whatever name."""
    for op in dis.get_instructions(code):
        line = op.positions and op.positions.lineno or code.co_firstlineno
        text = linecache.getline(code.co_filename, line)
        if op.opname == "FOR_ITER" or re.match(r"\s*while\b", text):
            yield "loops", line
        elif isinstance(op.argval, CodeType):
            yield from _uses(op.argval, names)
        elif op.opname in ("IMPORT_NAME", "IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD"):
            yield op.argval, line
        elif op.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            value = names.get(op.argval, vars(builtins).get(op.argval))
            module = str(getattr(value, "__module__", "")).lstrip("_")
            if module != names.get("__name__", "").lstrip("_"):  # A function of one's own is fine.
                yield from ((str(getattr(value, "__name__", "")), line), (module, line))


def _calls_of_methods(recording: Recording) -> Iterator[tuple[str, int]]:
    """Each by its name and its line. A `sort` of one's own is not that of a list."""
    for function, began in zip(recording.function[1:], recording.began[1:], strict=True):
        if function.code.co_qualname.split(".")[-2:-1] not in ([], ["<locals>"]):
            yield function.name, recording.where(began - 1)[1]


def _recursive_calls(recording: Recording) -> int:
    return sum(each.calls for each in recording.functions if each.is_recursive)


def _lack_of_recursion(trial: Trial, recordings: list[Recording]) -> str | None:
    # The first runs may have filled a memo, and so be the only ones that have recursed.
    at_first = (each.recursions and each.recursions + 1 for each in trial.attempts)
    calls = max(map(_recursive_calls, recordings)) or max(at_first)
    if not calls and not all(each.outcome.limit for each in recordings):
        return "It must use recursion, but no function of it ever calls itself."
    if 0 < calls <= 2 and len(recordings) > 2:
        return "It must use recursion, but it calls itself just once, however large the case."
    if trial.twin and _is_right_without_recursion(trial, trial.twin, calls > 0):
        return "It must use recursion, but its answers do not come from any call of itself."
    return None


def _is_right_without_recursion(trial: Trial, twin: Twin, has_recursed: bool) -> bool:
    """Run it with each call of itself left out."""
    skipped: list[Any] = []

    def shallow(function: Callable[..., Any]) -> Callable[..., Any]:
        running: list[Any] = []

        @wraps(function)
        def call(*args: Any, **options: Any) -> Any:
            if running:
                return skipped.append(function)
            running.append(function)
            try:
                return function(*args, **options)
            except TypeError:  # It misses what its calls give. But is its own result ever used?
                return None
            finally:
                running.pop()

        return call

    twin.helpers["__shallow__"] = shallow
    nodes = [n for _, tree in twin.trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
    way = replace(trial.way, function=twin.function)
    decorator = code_at("__shallow__", ast.Name("_", lineno=1))
    with applied([(node, "decorator_list", [*node.decorator_list, decorator]) for node in nodes]):
        again = (attempt(way, e.judge, e.given, trial.task.time_limit) for e in trial.attempts)
        is_right = not any(each.is_wrong for each in again)
    # A search that does nothing is right wherever there is nothing to find.
    has_found = any(each.outcome.printed or not is_none(each.answer) for each in trial.attempts)
    # A generator makes its calls only once it has returned, so they cannot be left out.
    return is_right and has_found and (bool(skipped) or not has_recursed)
