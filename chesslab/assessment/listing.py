"""The code on a paper. A student has nothing else, so it must be all that the run depends on."""

import ast
import linecache
import re
import textwrap
from collections.abc import Iterator
from inspect import ismethod, ismodule, isroutine
from itertools import takewhile
from typing import Any

from chesslab.assessment.moves import MAX_LINES
from chesslab.assessment.repeatable import TO_DEFINE, Repeatable
from chesslab.checking.causes.twin import parsed, span_of
from chesslab.checking.programs.outline import functions_of
from chesslab.checking.traced import trace
from chesslab.core.errors import InputError
from chesslab.puzzles.search import search
from chesslab.puzzles.task import Case
from chesslab.stepping.calls import Call
from chesslab.stepping.recording.functions import Function, namespace_of, remember_source
from chesslab.stepping.recording.guard import is_inert, run_guarded
from chesslab.stepping.recording.recorder import Recording

_PAPER = "<paper>"  # in place of a file name
_THE_KITS = "# solutions() runs this"
_ADVICE = "Give a function that makes its own objects and values, and cases whose repr shows all."


def listing(recording: Recording) -> list[str]:
    used = (each for each in recording.functions if each.code is search.__code__)
    kits = [line for each in used for line in (_THE_KITS, *each.source[1])]
    return [*_own_lines(recording), *kits]


def _own_lines(recording: Recording) -> Iterator[str]:
    """The globals that it reads, but for objects, and the definition of all that ran."""
    first_values: dict[str, Any] = {}
    for function, start in zip(recording.function[1:], recording.began[1:], strict=True):
        for each in recording.watchlist.globals[function]:
            if each.name not in first_values:
                first_values[each.name] = each.at(start)
    for name, value in first_values.items():
        yield from [f"{name} = {value!r}"] * (is_inert(value) or "<" not in repr(value))
    own = (each for each in recording.functions if each.code is not search.__code__)
    entry = [each.__code__ for each in functions_of(recording.subject)]
    definitions = (_definition(each, entry) for each in own)
    for _, text in sorted({*definitions}):
        yield from filter(str.strip, text.splitlines())


def _definition(function: Function, entry: list[Any]) -> tuple[int, str]:
    """Its first line and its text. A method comes with its class, and a wrapper with its maker."""
    file, line = function.code.co_filename, function.code.co_firstlineno
    starts = [code.co_firstlineno for code in entry if code.co_filename == file]
    for node in ast.walk(parsed(file)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign):
            span = span_of(node)
            is_round_it = type(node) is ast.FunctionDef and any(at in span[1:] for at in starts)
            if line in span and not is_round_it:
                return span[0], textwrap.dedent("".join(linecache.getline(file, at) for at in span))
    return line, f"# The source of {function.name} is not known."


def require_whole(code: list[str], calls: list[Call], function: Any, case: Case) -> None:
    """Run just what is printed. It may use what has been imported, but no other value."""
    name, arguments = _name_of(function), _written(case)
    own = takewhile(lambda line: line not in ("", _THE_KITS), code)
    source = "\n".join([*own, f"__call__ = {name}, [{arguments}]"])
    remember_source(_PAPER, source)
    known = namespace_of(function)
    names = {k: v for k, v in known.items() if k != name and (callable(v) or ismodule(v))}
    defining = run_guarded(lambda: exec(compile(source, _PAPER, "exec"), names), TO_DEFINE, {})
    if not (trouble := defining.trouble):
        printed, given = names["__call__"]
        again = trace(Repeatable(printed).fresh(given), *given, max_lines=MAX_LINES)
        trouble = again.stopped or "It makes other calls." * (again.calls != calls)
    if trouble:
        lacks = f"The paper would not show all that {name}({arguments}) depends on."
        raise InputError(f"{lacks} When just its code is run: {trouble.rstrip('.')}. {_ADVICE}")


def as_typed(function: Any, case: Case) -> str:
    return f"{_name_of(function)}({_written(case)})"


def _written(case: Case) -> str:
    return ", ".join(_name_of(each) if isroutine(each) else repr(each) for each in case)


def _name_of(function: Any) -> str:
    """A method goes by its object, or by a new one if that has no repr of its own."""
    names = [Function(each.__code__).name for each in functions_of(function)]
    name = names[0] if names else getattr(function, "__name__", "run")
    owner = getattr(function, "__qualname__", "").rpartition(".")[0]
    if ismethod(function):
        owner = re.sub(r"^<.*", f"{owner}()", repr(function.__self__))
    return f"{owner}.{name}" if owner and "<" not in owner else name
