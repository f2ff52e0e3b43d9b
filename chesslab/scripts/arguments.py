"""What a search would be started with, going by its parameters' names and what it does with them.

Each value is code, in terms of a task's own parameters such as n, row and col.
"""

import ast
import inspect
import re
from contextlib import suppress
from textwrap import dedent
from typing import Any

from chesslab.recording.functions import Function
from chesslab.scripts.names import is_size_name

_FROM_ZERO = re.compile(
    r"(?i)(cur(rent)?_?)?(r|c|i|k|row|col(umn)?|idx|index|depth|level|start|count)"
)
_SQUARE = re.compile(r"(?i)(start(ing)?|initial)?_?(start|pos(ition)?|square|point|coordinates?)")
_COORDINATE = re.compile(r"(?i)(?:start(?:ing)?|initial)?_?(x|y|row|col)(?:umn|_?start|0)?")


def parameters(function: Any) -> list[str]:
    """The names of the parameters that have no default."""
    try:
        own = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    is_plain = [each for each in own if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [each.name for each in is_plain if each.default is each.empty]


def source_of(function: Any) -> str:
    """The function's source, spaced in the usual way so that patterns can match it."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    source = dedent("\n".join(Function(code).source[1])) if code else ""
    with suppress(SyntaxError):
        return ast.unparse(ast.parse(source))
    return source


def arguments_by_name(function: Any, given: tuple[str, ...]) -> dict[str, str] | None:
    """Code for each argument, given a size and perhaps a start. None if one is unclear."""
    source, needed = source_of(function), parameters(function)
    found: dict[str, str] = {}
    for name in [each for each in inspect.signature(function).parameters if each != "self"]:
        value = _start(name) if "row" in given else None
        if name in needed:
            value = value or first_value(name, ("n",), source)
        elif not value:
            value = "n" if is_size_name(name) and name != "board" else ""
        if value is None:
            return None
        found |= {name: value} if value else {}
    return found


def _start(name: str) -> str | None:
    if coordinate := _COORDINATE.fullmatch(name):
        return "row" if coordinate[1].lower() in ("x", "row") else "col"
    return "(row, col)" if _SQUARE.fullmatch(name) else None


def first_value(name: str, given: tuple[str, ...], source: str) -> str | None:
    """Code for the value that this parameter would have at first, such as "[-1] * n"."""

    def does(pattern: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){pattern.format(name)}", source))

    empty = '"."' if re.search("['\"]Q['\"]", source) else "0"
    grid = f"[[{empty}] * n for _ in range(n)]"
    if does(r"{}\[[^]]*\]\["):
        return grid
    if does(r"{}\.add\(") or does(r"{} \| \{{"):
        return "set()"
    if does(r"{}\.append\(") or does(r"{} \+ \[") or does(r"\[\*{},"):
        return "[]"
    if does(r"{} \+ \(") or does(r"\(\*{},"):
        return "()"
    if does(r"{}\[[^]]*\] = (\w+\[.*\] = )*(True|False)"):
        return "[False] * 2 * n"
    if does(r"{}\[[^]]*\] ="):
        return "[-1] * n"
    if name in given and not (name in ("row", "col") and "row" not in given):
        return name
    if _FROM_ZERO.fullmatch(name):
        return "0"
    if "n" not in given or not is_size_name(name):
        return None
    return "n" if name != "board" else grid if does(r"len\({}\)") else None
