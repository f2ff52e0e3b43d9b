"""What can be known about a function before it runs: whose it is, and what each line may change."""

import dis
import inspect
import linecache
import re
import site
import sysconfig
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from operator import itemgetter
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from chesslab.core.lazy import lazy

KIT = str(Path(__file__).parents[2] / "_")[:-1]
_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    KIT,
    "<frozen",
    "<string>",
)
COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
_NAMING = {*dis.hasname, *dis.haslocal, *dis.hasfree}
TOP_LEVEL = "<module>"
_STORES = tuple(f"{do}_{to}" for do in ("STORE", "DELETE") for to in ("FAST", "DEREF", "NAME"))
_REBINDS = {"STORE_ATTR", "DELETE_ATTR", "STORE_GLOBAL", "DELETE_GLOBAL"}
_CHANGES = {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR", *_REBINDS}
# Calls that change nothing. Any other call may, and costs one look at the variables.
_HARMLESS = {
    *("len", "range", "abs", "min", "max", "sum", "all", "any", "sorted", "enumerate", "zip"),
    *("list", "tuple", "set", "int", "str", "divmod", "reversed", "print", "copy", "index"),
    *("count", "get", "items", "keys", "values", "join", "attacks", "count_step"),
}


def namespace_of(function: Any) -> dict[str, Any]:
    """The globals of the function behind any decorator, partial, class or bound method."""
    while isinstance(function := inspect.unwrap(function), partial):
        function = function.func
    if type(function).__module__.startswith("chesslab."):
        return {}  # Each run of a whole program has new globals.
    for part in (function, getattr(function, "__init__", None), type(function).__call__):
        if hasattr(part, "__globals__"):
            return part.__globals__  # type: ignore[union-attr]
    return {}


def is_learners(code: CodeType, its_globals: dict[str, Any], namespace: dict[str, Any]) -> bool:
    return its_globals is namespace or not code.co_filename.startswith(_LIBRARIES)


def remember_source(file: str, text: str) -> None:
    """Let code that is in no real file be quoted. To Python, a form feed ends no line."""
    linecache.cache[file] = 1, None, [f"{line}\n" for line in text.split("\n")], file


def mentions(code: CodeType) -> set[str]:
    """The global and attribute names that this code uses, its inner functions included."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names}.union(*map(mentions, inner))


Getter = Callable[[Any], tuple[Any, ...]]  # It picks some values out of a call's locals.


def _getter(names: tuple[str, ...]) -> Getter:
    # For a single name, itemgetter would give the bare value. Asked for it twice, it gives a tuple.
    return itemgetter(*names * (2 if len(names) == 1 else 1)) if names else lambda _: ()


@dataclass(frozen=True, slots=True)
class Effect:
    """What one line may do. The recorder looks at the variables only after such lines."""

    stores: Getter | None = None  # for the local names that it gives a value
    changes: bool = False  # It may change something from within, or a global.
    rebinds: bool = False  # It sets an attribute or a global.
    calls_out: bool = False  # It calls something that could do any of that unseen.
    writes: tuple[str, ...] = ()  # the names in `a[i] =` or `self.a[i] =`
    write_at: int = 0  # where that is in the bytecode, since a call may come before or after it


class Loop(NamedTuple):
    line: int
    body: frozenset[int]  # its lines
    names: tuple[str, ...]  # the loop's own variables


class Function:
    def __init__(self, code: CodeType) -> None:
        self.code, self.is_top_level = code, code.co_name == TOP_LEVEL
        self.name = "the program" if self.is_top_level else _name_of(code)
        ops, inner_ops = list(dis.get_instructions(code)), list(_with_comprehensions(code))
        starred = (code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)).bit_count()
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        own = [op.argval for op in ops if op.opname == "STORE_NAME" and op.argval != "__doc__"]
        own += code.co_varnames + code.co_cellvars + code.co_freevars
        self.names: tuple[str, ...] = tuple(dict.fromkeys(own))
        self.bound_at_first = _getter(self.parameters + code.co_freevars)
        self.bound_later = _getter(self.names)
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.pauses = {op.offset for op in ops if op.opname in ("YIELD_VALUE", "RESUME")}
        self.returns = {op.offset for op in ops if op.opname.startswith("RETURN")}
        self.effects = _effects(ops, self.name)
        self.loops = list(_loops(ops))
        self.mentions = {op.argval for op in inner_ops if op.opcode in dis.hasname}
        self.global_names = [*dict.fromkeys(op.argval for op in inner_ops if "GLOBAL" in op.opname)]
        self.calls_itself = self.name in self.mentions or self.name in code.co_freevars
        self.sets_nonlocal = any(
            op.opname == "STORE_DEREF" and op.argval in code.co_freevars for op in ops
        )
        self.calls = self.open_calls = 0
        self.is_recursive = False  # Has it been seen to be called from within itself?

    def loops_round(self, line: int) -> list[Loop]:
        """The loops that enclose this line, outermost first."""
        return [loop for loop in self.loops if line in loop.body]

    @lazy
    def source(self) -> tuple[int, list[str]]:
        """The number of the first line, and the lines. Code made by `exec` has none."""
        if self.is_top_level:
            return 1, [line.rstrip() for line in linecache.getlines(self.code.co_filename)]
        try:
            lines, first = inspect.getsourcelines(self.code)
        except (OSError, TypeError, SyntaxError):
            return self.code.co_firstlineno, []
        return first, textwrap.dedent("".join(lines)).rstrip("\n").split("\n")

    def text_of(self, line: int) -> str:
        first, lines = self.source
        return lines[line - first].strip() if 0 <= line - first < len(lines) else ""


def _name_of(code: CodeType) -> str:
    """A lambda is called by the name that it is given."""
    line = linecache.getline(code.co_filename, code.co_firstlineno) * (code.co_name == "<lambda>")
    given = re.match(r"\s*(\w+) = lambda\b(?!.*\blambda\b)", line)
    return given[1] if given else code.co_name


def _with_comprehensions(code: CodeType) -> Iterator[dis.Instruction]:
    for op in dis.get_instructions(code):
        yield op
        if isinstance(op.argval, CodeType) and op.argval.co_name in COMPREHENSIONS:
            yield from _with_comprehensions(op.argval)


def _line_of(op: dis.Instruction) -> int:
    return op.positions and op.positions.lineno or 0


def _names_in(op: dis.Instruction) -> tuple[str, ...]:
    """The variables that an instruction names. From Python 3.13 on, there can be two."""
    return tuple(map(str, op.argval)) if isinstance(op.argval, tuple) else (str(op.argval),)


def _effects(ops: list[dis.Instruction], own_name: str) -> dict[int, Effect]:
    """Read from the bytecode what each line may change."""
    effects: dict[int, dict[str, Any]] = defaultdict(dict)
    loaded: tuple[str, ...] = ()
    # A call begins at the same column as the name that it calls, and that is how it is found.
    name_at: dict[Any, str] = {}
    for op in ops:
        line, place = _line_of(op), op.positions and (op.positions.lineno, op.positions.col_offset)
        loads_name = op.opname.startswith("LOAD") and op.opcode in _NAMING
        if loads_name:
            name_at[place] = _names_in(op)[0]
        if op.opname.startswith(_STORES):
            effects[line]["stores"] = (*effects[line].get("stores", ()), *_names_in(op))
        is_call = op.opname in ("CALL", "CALL_KW", "CALL_FUNCTION_EX")
        is_in_place = op.opname == "BINARY_OP" and op.argrepr.endswith("=")
        is_risky = is_call and name_at.get(place) not in (*_HARMLESS, own_name)
        if op.opname in _CHANGES or is_in_place or is_risky:
            effects[line]["changes"] = True
        if is_risky:
            effects[line]["calls_out"] = True
        if op.opname in _REBINDS:
            effects[line]["rebinds"] = True
        if op.opname == "STORE_SUBSCR" and len(loaded) >= 2:
            effects[line] |= {"writes": loaded[-3:], "write_at": op.offset}
        loaded = loaded + _names_in(op) if loads_name else ()
    for effect in effects.values():
        effect["stores"] = _getter(effect["stores"]) if "stores" in effect else None
    return {line: Effect(**effect) for line, effect in effects.items()}


def _loops(ops: list[dis.Instruction]) -> Iterator[Loop]:
    for index, loop in enumerate(ops):
        if loop.opname == "FOR_ITER":
            inside = [op for op in ops[index + 1 :] if op.offset < loop.argval]
            head = takewhile(lambda op: op.opname.startswith(("STORE", "UNPACK")), inside)
            names = [name for op in head if "STORE" in op.opname for name in _names_in(op)]
            body = frozenset(map(_line_of, inside)) - {_line_of(loop), 0}
            yield Loop(_line_of(loop), body, tuple(dict.fromkeys(names)))
