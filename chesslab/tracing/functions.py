"""What can be known about a function before it runs: whose it is, and what each line may change."""

import dis
import inspect
import site
import sysconfig
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from chesslab.core.lazy import lazy

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parents[1] / "_")[:-1],
    "<frozen",
    "<string>",
)
_STORES = ("STORE_FAST", "STORE_DEREF", "STORE_GLOBAL")
_CHANGES = {"STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR", "STORE_ATTR"}
_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "insert", "pop", "popleft", "popitem", "remove", "clear"),
    *("add", "discard", "update", "difference_update", "setdefault", "fill", "put", "lift"),
}


def namespace_of(function: Any) -> dict[str, Any]:
    """The globals of the function behind any decorator, partial, class or bound method."""
    while isinstance(function := inspect.unwrap(function), partial):
        function = function.func
    for part in (function, getattr(function, "__init__", None), type(function).__call__):
        if hasattr(part, "__globals__"):
            return part.__globals__  # type: ignore[union-attr]
    return {}


def is_learners(code: CodeType, its_globals: dict[str, Any], namespace: dict[str, Any]) -> bool:
    return its_globals is namespace or not code.co_filename.startswith(_LIBRARIES)


@dataclass
class Effect:
    """What one line may do. The recorder looks at the variables only after such lines."""

    stores: set[str] = field(default_factory=set)
    changes: bool = False
    sets_attribute: bool = False
    writes: list[str] = field(default_factory=list)  # the names in `a[i] =` or `self.a[i] =`


class Function:
    def __init__(self, code: CodeType) -> None:
        self.code, self.name = code, code.co_name
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.pauses = {
            op.offset for op in dis.get_instructions(code) if op.opname in ("YIELD_VALUE", "RESUME")
        }
        self.effects = _effects(code)
        self.open_calls = 0
        self.is_recursive = False

    @lazy
    def source(self) -> tuple[int, list[str]]:
        """The number of the first line, and the lines. Code made by `exec` has none."""
        try:
            lines, first = inspect.getsourcelines(self.code)
        except (OSError, TypeError, SyntaxError):
            return self.code.co_firstlineno, []
        return first, textwrap.dedent("".join(lines)).splitlines()

    def text_of(self, line: int) -> str:
        first, lines = self.source
        return lines[line - first].strip() if 0 <= line - first < len(lines) else ""


def _effects(code: CodeType) -> dict[int, Effect]:
    effects: dict[int, Effect] = defaultdict(Effect)
    loaded: list[str] = []
    for op in dis.get_instructions(code):
        line = op.positions.lineno or 0 if op.positions else 0
        # From Python 3.13 on, one instruction can name two variables.
        names = list(op.argval) if isinstance(op.argval, tuple) else [op.argval]
        loads_name = op.opname.startswith("LOAD") and op.opcode not in dis.hasconst
        if op.opname.startswith(_STORES):
            effects[line].stores.update(names[:1] if "LOAD" in op.opname else names)
        elif op.opname in _CHANGES or loads_name and _CHANGING_METHODS.intersection(names):
            effects[line].changes = True
            effects[line].sets_attribute |= op.opname == "STORE_ATTR"
            if op.opname == "STORE_SUBSCR" and len(loaded) >= 2:
                effects[line].writes = loaded[-3:]
        loaded = [*loaded, *map(str, names)] if loads_name else []
    return dict(effects)
