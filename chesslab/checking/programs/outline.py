"""Where a program could take a case, as far as the shape of its code shows. No name is read."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, FunctionType
from typing import Any

from chesslab.core.board import MAX_SIDE
from chesslab.stepping.recording.functions import mentions

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def does_work(statement: ast.stmt, tree: ast.Module) -> bool:
    """Is it part of the driver, which asks, searches or prints?"""
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    called = (each.func for each in ast.walk(statement) if isinstance(each, ast.Call))
    names = {getattr(each, "id", None) or getattr(each, "attr", None) for each in called}
    is_work = names & {*own, "print", "input"} or isinstance(statement, ast.For | ast.While)
    is_work = is_work or reads_arguments(statement)
    return bool(is_work) and not isinstance(statement, _DEFINITIONS)


def without_driver(tree: ast.Module) -> tuple[list[ast.stmt], set[str]]:
    """The statements that need nothing of the driver, and the names that are lost with it."""
    kept, known, lost = [], set[str](), set[str]()
    for statement in tree.body:
        nodes = () if isinstance(statement, _DEFINITIONS) else ast.walk(statement)
        names = [node for node in nodes if isinstance(node, ast.Name)]
        given = {each.id for each in names if isinstance(each.ctx, ast.Store)}
        needed = {each.id for each in names if isinstance(each.ctx, ast.Load)}
        if does_work(statement, tree) or _is_self_test(statement) or needed & lost - known - given:
            lost |= given
        else:
            kept.append(statement)
            known |= given
    return kept, lost - known


def _is_self_test(statement: ast.stmt) -> bool:
    """An assert, or a call such as unittest.main() that runs only in the main program."""
    inner = statement.body if isinstance(statement, ast.If) and uses(statement, "__name__") else []
    return type(statement) is ast.Assert or any(type(e) in (ast.Expr, ast.Assert) for e in inner)


def uses(tree: ast.AST, *names: str) -> bool:
    return any(getattr(node, "id", getattr(node, "attr", None)) in names for node in ast.walk(tree))


def reads_arguments(tree: ast.AST) -> bool:
    """Does it look at its command line?"""
    return uses(tree, "argv", "parse_args")


def entries(tree: ast.Module) -> list[ast.FunctionDef]:
    """The functions that no other one uses."""
    own = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name[:2] != "__"]
    return [f for f in own if not any(uses(other, f.name) for other in own if other is not f)]


def asks(tree: ast.Module) -> bool:
    """Does it read input, other than to pause?"""
    pauses = {
        getattr(node.value, "func", None) for node in ast.walk(tree) if isinstance(node, ast.Expr)
    }
    names = (node for node in ast.walk(tree) if getattr(node, "id", None) == "input")
    return uses(tree, "stdin") or any(node not in pauses for node in names)


def settings(tree: ast.Module) -> Iterator[tuple[Any, Any, Any]]:
    """Each value that is assigned or passed: its name if any, the node above it, and itself."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = (getattr(node, "targets", None) or [node.target])[0]  # type: ignore[union-attr]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = zip(target.elts, node.value.elts, strict=False)
                yield from ((ast.unparse(name), node.value, value) for name, value in pairs)
            yield ast.unparse(target), node, node.value
        elif isinstance(node, ast.keyword):
            yield node.arg, node, node.value
        elif isinstance(node, ast.arguments):
            yield from ((None, node, value) for value in node.defaults)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) not in ("range", "print"):
            yield from ((None, node, value) for value in node.args)


def literals_like(example: Any, nodes: Any) -> dict[str, Any]:
    """The values that are typed in and could be such a case, by their text."""
    found: dict[str, Any] = {}
    for node in nodes:
        with suppress(ValueError, TypeError, SyntaxError):
            value = ast.literal_eval(node)
            if type(example) is int:
                fits = type(value) is int and 3 < value <= MAX_SIDE
            elif any(isinstance(row, list) for row in example):
                fits = {len(value), *map(len, value)} == {len(example)}
            else:
                fits = type(value) is list and len({*value}) > 1 and len(value) < 8
                needs_text = any(type(each) is str for each in example)  # as a maze's rows are
                fits = fits and (type(value[0]) is str or not needs_text)
            found |= {ast.unparse(node): value} if fits else {}
    return found


def takes(function: Any, count: int) -> bool:
    """Can it be called with so many arguments? If that cannot be told, we have to try."""
    code = getattr(function, "__code__", None)
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:  # A decorator's wrapper may fill in the others itself.
        return bool(hasattr(function, "__wrapped__") and code and code.co_argcount == count)
    except ValueError:
        pass
    return True


def functions_of(thing: Any) -> list[FunctionType]:
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    parts = [inspect.unwrap(getattr(each, "__func__", each)) for each in parts]
    return [_undecorated(each) for each in parts if isinstance(each, FunctionType)]


def _undecorated(outer: FunctionType) -> FunctionType:
    """A home-made wrapper may not say what it wraps. But it has taken that function's name."""
    held = (cell.cell_contents for cell in outer.__closure__ or () if cell != CellType())
    inner = (each for each in held if isinstance(each, FunctionType))
    return next((each for each in inner if each.__globals__.get(each.__name__) is outer), outer)


def calls_into(things: dict[str, Any], count: int, arguments: str) -> list[str]:
    """The calls of each outermost function or method that takes so many arguments."""
    every = [each for thing in things.values() for each in functions_of(thing)]
    found = []
    for name, thing in things.items():
        for function in functions_of(thing):
            own, is_method = function.__name__, isinstance(thing, type)
            callers = [f for f in every if f is not function and own in mentions(f.__code__)]
            if own[0] == "_" or any(each.__code__.co_argcount for each in callers):
                continue
            if not is_method and takes(thing, count):
                found.append(f"{name}({arguments})")
            has_self = is_method and isinstance(vars(thing).get(own), FunctionType)
            for a, b in ((0, count), (count, 0), (count, count)) if is_method else ():
                if takes(thing, a) and takes(function, b + has_self):
                    found.append(f"{name}({arguments * bool(a)}).{own}({arguments * bool(b)})")
                    break
    return found
