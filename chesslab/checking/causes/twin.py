"""A copy of the learner's code to edit and run. It shares no state with the original."""

import ast
import linecache
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from symtable import SymbolTable, symtable
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from chesslab.checking.causes.metering import printable, small, ticking
from chesslab.checking.programs.outline import functions_of, uses
from chesslab.checking.programs.program import Program
from chesslab.stepping.recording.functions import is_learners, mentions
from chesslab.stepping.recording.guard import is_inert

# An edited program could use any other module, or these names, to change a file.
_HARMLESS = {"chesslab", "numpy", "sys", "time", "random", "math", "copy", "typing", "argparse"}
_HARMLESS |= {"itertools", "functools", "collections", "operator", "heapq", "dataclasses", "pprint"}
_HARMLESS |= {"builtins", "__future__", "string", "enum", "datetime", "timeit", "re"}
_RISKY = ("open", "exec", "eval", "__import__", "save", "savez", "savetxt", "tofile", "modules")
Trees = list[tuple[str, ast.Module]]  # each with its file


def _copy(value: Any, levels: int = 2) -> Any:
    """Unlike deepcopy, it parts rows that are one list, and stops there."""
    if type(value) in (list, tuple):
        return type(value)(_copy(each, levels - 1) for each in value) if levels else value
    return deepcopy(value) if type(value).__name__ in ("set", "dict", "ndarray", "deque") else value


def _undo(container: Any, old: Any) -> None:
    if isinstance(container, set | dict):
        container.clear()
        container.update(old)
    else:
        container[:] = old


class Twin(NamedTuple):
    trees: Trees
    fresh: Callable[[], Any]  # It makes the function anew, of the trees as they then are.
    function: Callable[..., Any]  # Each call is that of a fresh one.
    helpers: dict[str, Any]  # further globals, for edits to use


def twin_of(function: Any) -> Twin | None:
    """None if it cannot be copied, or if an edit could do harm."""
    helpers: dict[str, Any] = {"__copy__": _copy, "__undo__": _undo}
    helpers |= {"__small__": small, "__printable__": printable, "__ticking__": ticking}
    helpers["__same__"] = lambda one, other: np.all(one == other)
    if isinstance(function, Program):
        program = replace(function, given=helpers)
        twin = Twin([(program.file, program.prepared)], lambda: program, program, helpers)
    elif found := _twin_of_function(function, helpers):
        twin = found
    else:
        return None
    return None if any(_is_risky(tree) for _, tree in twin.trees) else twin


def _is_risky(tree: ast.Module) -> bool:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    for line, alias in ((node, alias) for node in imports for alias in node.names):
        module = (getattr(line, "module", None) or alias.name).split(".")[0]
        is_used = alias.name == "*" or uses(tree, alias.asname or alias.name.split(".")[0])
        if module not in _HARMLESS and (is_used or module not in sys.stdlib_module_names):
            return True
    return uses(tree, *_RISKY)


def _twin_of_function(entry: Any, helpers: dict[str, Any]) -> Twin | None:
    owner, entry = getattr(entry, "__self__", None), getattr(entry, "__func__", entry)
    reached: dict[str, Any] = {"__entry__": type(owner) if owner else entry}
    trees: dict[Any, tuple[str, Any]] = {}
    for thing in (to_do := [*reached.values()]):
        own = [thing] if getattr(thing, "__name__", "") == "<lambda>" else functions_of(thing)
        own = [f for f in own if is_learners(f.__code__, {}, f.__globals__) or f is entry]
        home = getattr(thing, "__module__", None) or type(thing).__module__
        home = thing.__name__ if isinstance(thing, ModuleType) else home
        is_exception = isinstance(thing, type) and issubclass(thing, Exception)
        if not (own or is_exception or home.lstrip("_").split(".")[0] in _HARMLESS):
            return None
        if own and own[0].__name__ != "<lambda>":
            if not (tree := _definition(thing, own[0])) or not _stands_alone(tree):
                return None
            trees[thing] = own[0].__code__.co_filename, tree
        # Its decorators and defaults need names too, and so do lines that can never run.
        table = (
            symtable(ast.unparse(trees[thing][1]), "", "exec") if own and thing in trees else None
        )
        for each in own:
            outer = zip(each.__code__.co_freevars, each.__closure__ or (), strict=True)
            used = globals_of(table) if table else mentions(each.__code__)
            needed = {*used} & each.__globals__.keys()
            names = {name: each.__globals__[name] for name in sorted(needed)}
            filled = ((name, cell) for name, cell in outer if cell != CellType())
            names |= {name: cell.cell_contents for name, cell in filled if name != "__class__"}
            to_do += [value for name, value in names.items() if name not in reached]
            trees |= _tables(names, each.__code__.co_filename)
            reached |= names

    data = {k: v for k, v in reached.items() if not (callable(v) or isinstance(v, ModuleType))}
    data |= {k: deepcopy(v) for k, v in data.items() if is_inert(v)}  # as they are now

    def fresh() -> Any:
        names: dict[str, Any] = reached | deepcopy(data) | helpers | {"__name__": "__main__"}
        for file, tree in reversed(trees.values()):
            exec(compile(tree, file, "exec", dont_inherit=True), names)
        for name, thing in reached.items():
            if callable(thing) and thing in trees:
                names[name] = names[trees[thing][1].body[0].name]
                own = vars(thing).items() if type(thing) is FunctionType else ()
                for key, value in (each for each in own if is_inert(each)):  # as fib.calls
                    setattr(names[name], key, deepcopy(value))
            elif getattr(thing, "__name__", "") == "<lambda>":
                names[name] = FunctionType(thing.__code__, names, None, thing.__defaults__)
        if not owner:
            return names["__entry__"]
        vars(made := object.__new__(names["__entry__"])).update(deepcopy(vars(owner)))
        return getattr(made, entry.__name__)

    def run(*arguments: Any) -> Any:
        return fresh()(*arguments)

    vars(run)["__wrapped__"] = entry  # Or the lines of `run` would be taken for the learner's.
    return Twin([*trees.values()], fresh, run, helpers)


def _stands_alone(tree: ast.Module) -> bool:
    """It does not if it shares a `nonlocal` with a function that is left behind."""
    with suppress(SyntaxError):
        return bool(compile(tree, "", "exec"))
    return False


def globals_of(table: SymbolTable) -> Iterator[str]:
    """Only these may be copied. In a notebook even `_` is a global, and may hold a widget."""
    used = (
        each for each in table.get_symbols() if each.is_referenced() or each.is_declared_global()
    )
    yield from (each.get_name() for each in used if each.is_global())
    for inner in table.get_children():
        yield from globals_of(inner)


def _definition(thing: Any, inside: FunctionType) -> ast.Module | None:
    """None if that would make something else, as after `fib = cache(fib)`."""
    code, is_class = inside.__code__, isinstance(thing, type)
    name = (thing if is_class else inside).__name__
    for node in ast.walk(parsed(code.co_filename)):
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        if node.name == name and code.co_firstlineno in span_of(node):
            is_alike = is_class or bool(node.decorator_list) == (thing is not inside)
            return ast.Module([node], []) if is_alike else None
    return None


def span_of(node: ast.stmt) -> range:
    """Its lines, with those of its decorators."""
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def _tables(names: dict[str, Any], file: str) -> dict[str, tuple[str, ast.Module]]:
    """The lines that spell out its constants, such as the knight's moves. They can be wrong too.

    The line that makes an empty dict or list is run again too, so that it begins afresh.
    """
    found, top = {}, parsed(file).body
    running = ast.Module([e for e in top if not isinstance(e, ast.FunctionDef | ast.ClassDef)], [])
    mentioned = Counter(node.id for node in ast.walk(running) if isinstance(node, ast.Name))
    for node in (each for each in top if isinstance(each, ast.Assign)):
        name = ast.unparse(node.targets[0])
        with suppress(ValueError):  # It is no plain list of values.
            value = ast.literal_eval(node.value)
            is_memo = value in ({}, []) and mentioned[name] == 1
            if name in names and is_inert(names[name]) and (is_memo or value == names[name]):
                found[name] = file, ast.Module([node], [])
    return found


def parsed(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # The file has been changed since it was run.
        return ast.Module([], [])
