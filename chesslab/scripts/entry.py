"""Among some functions and classes, find the one that solves the puzzle, and how to call it."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from chesslab.scripts.arguments import arguments_by_name

_HELPER = re.compile(
    r"(?i)^_|print|input|show|display|draw|valid|safe|attack|main$|test"
    r"|(generate|create|make|read)_?(maze|board|grid|graph|sudoku)"
)
SIZE_AND_START = ("n", "row", "col")


class Way(NamedTuple):
    """A way to call a solver.

    `code` is the call as typed: {0} is all the arguments, {n} just one.
    """

    call: Callable[..., Any]
    code: str
    function: Any

    def written(self, arguments: str, each: Sequence[Any] = SIZE_AND_START) -> str:
        return self.code.format(arguments, **dict(zip(SIZE_AND_START, each, strict=False)))


def takes(function: Any, count: int) -> bool:
    """Can it be called with so many arguments? If that cannot be told, we have to try."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return hasattr(function, "__wrapped__") and _has_own_parameters(function, count)
    except ValueError:
        pass
    return True


def _has_own_parameters(wrapper: Any, count: int) -> bool:
    """Does a decorator's wrapper take so many? It may fill in the others itself."""
    code = getattr(wrapper, "__code__", None)
    return bool(code and code.co_argcount == count)


def way_in(things: dict[str, Any], count: int, is_size: bool = False) -> Way | None:
    """The outermost solver that can be given so many values. `things` has each by its name.

    A size, and a start, go to the parameters whose names ask for them.
    """
    every = [each for thing in things.values() for each in functions_of(thing)]
    inner = {
        name
        for each in every
        if each.__name__ != "main"
        for name in mentions(each.__code__) - {each.__name__}
    }
    ways = [way for name, thing in things.items() for way in _ways(name, thing, count)]
    by_name = [way for each in things.items() if is_size for way in _ways_by_name(*each, count)]
    ways = [way for way in by_name if way.function.__name__ not in inner] + ways
    ways = [way for way in ways if not _is_helper(way.function, every)]
    outermost = [way for way in ways if way.function.__name__ not in inner]
    solvers = [way for way in outermost or ways if "solve" in way.function.__name__.lower()]
    return max(solvers or outermost, key=lambda way: _size_of(way.function, every), default=None)


def _is_helper(function: FunctionType, every: list[FunctionType]) -> bool:
    """Does it look like a test of one square, a printer, or other code beside the search?"""
    takes_a_square = function.__code__.co_varnames[:1] in (("i",), ("r",), ("row",), ("col",))
    misses_the_search = any(map(_recurses, every)) and not any(
        map(_recurses, _reached(function, every))
    )
    is_solver = "solve" in function.__name__.lower()
    is_named_so = bool(_HELPER.search(function.__name__))
    return takes_a_square or is_named_so or misses_the_search and not is_solver


def _recurses(function: FunctionType) -> bool:
    return function.__name__ in mentions(function.__code__) - {"__init__"} or any(
        isinstance(each, CodeType) and each.co_name in each.co_freevars
        for each in function.__code__.co_consts
    )


def mentions(code: CodeType) -> set[str]:
    """The global and attribute names that this code uses, its inner functions included."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names}.union(*map(mentions, inner))


def _reached(function: FunctionType, every: list[FunctionType]) -> list[FunctionType]:
    reached = [function]
    for each in reached:
        names = mentions(each.__code__)
        reached += [other for other in every if other.__name__ in names and other not in reached]
    return reached


def _size_of(function: FunctionType, every: list[FunctionType]) -> int:
    """How much code it leads to. The solver leads to more than a helper that nothing calls."""
    return sum(len(each.__code__.co_code) for each in _reached(function, every))


def functions_of(thing: Any) -> list[FunctionType]:
    parts = vars(thing).values() if isinstance(thing, type) else [thing]
    parts = [getattr(each, "__func__", each) for each in parts]
    return [each for each in parts if isinstance(each, FunctionType)]


def _ways(name: str, thing: Any, count: int) -> Iterator[Way]:
    if isinstance(thing, FunctionType) and takes(thing, count):
        yield Way(thing, f"{name}({{0}})", thing)
    if isinstance(thing, type):
        ways = (method_way(name, thing, each, count) for each in functions_of(thing))
        yield from filter(None, ways)


def method_way(name: str, kind: type, method: FunctionType, count: int) -> Way | None:
    """Call the method on a new object. The arguments go to it, to the class, or to both."""
    own = method.__name__
    has_self = isinstance(vars(kind).get(own), FunctionType)
    for for_class, for_method in ((0, count), (count, 0), (count, count)):
        if takes(kind, for_class) and takes(getattr(kind, own, method), for_method + has_self):

            def call(*values: Any, a: int = for_class, b: int = for_method) -> Any:
                return getattr(kind(*values[:a]), own)(*values[:b])

            call.__wrapped__ = method  # type: ignore[attr-defined]
            slots = ["{0}" if each else "" for each in (for_class, for_method)]
            return Way(call, f"{name}({slots[0]}).{own}({slots[1]})", method)
    return None


def _ways_by_name(name: str, thing: Any, count: int) -> Iterator[Way]:
    """Calls that pass a size and a start by name, as in `Tour(rows=n, cols=n).solve()`."""
    given, is_class = SIZE_AND_START[:count], isinstance(thing, type)
    made = [vars(thing)["__init__"]] if is_class and "__init__" in vars(thing) else []
    for function in functions_of(thing):
        found = [arguments_by_name(each, given) for each in [*made, function]]
        calls = [
            ", ".join(f"{key}={each[key]}" for key in each) for each in found if each is not None
        ]
        if len(calls) < len(found):
            continue
        code = f"{name}({calls[0] if made else ''}).{function.__name__}" if is_class else name
        code += f"({calls[-1]})"
        template = re.sub(r"\b(n|row|col)\b(?!=)", r"{\1}", code)
        if all(f"{{{each}}}" in template for each in given):
            call = eval(f"lambda {', '.join(given)}: {code}", {name: thing})
            call.__wrapped__ = function
            yield Way(call, template, function)
