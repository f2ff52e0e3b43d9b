"""Values as the recorder keeps them: copies that cannot change, and that run no one's code."""

import sys
from collections import deque
from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace
from typing import Any

import numpy as np

from chesslab.core.board import MAX_SIDE, Board, is_pair
from chesslab.core.pieces import Piece
from chesslab.core.words import plural

LONGEST_ROW = MAX_SIDE + 4  # Some programs put a margin round the board.
_MOST_KEPT = (LONGEST_ROW,) * 3 + (4, 4, 0)  # items of a container, by how deep it lies
ROWS = (list, tuple, deque, bytearray)
CONTAINERS = (*ROWS, set, frozenset, dict, np.ndarray)
SIMPLE = frozenset({int, bool, float, type(None)})
_LIBRARIES = sys.stdlib_module_names | {"numpy", "matplotlib", "IPython", "ipywidgets", "pandas"}


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for a value that is not kept, with a few words about it."""

    words: str

    def __repr__(self) -> str:
        return self.words


class FrozenList(tuple[Any, ...]):
    """A tuple that was a list, and is shown as one again."""


@dataclass(frozen=True)
class _FrozenDict:
    items: tuple[tuple[Any, Any], ...]


def frozen(value: Any, level: int = 0) -> Any:
    """A copy that cannot change. What is too large, too deep or foreign becomes a few words."""
    kind = type(value)
    if kind in SIMPLE:
        return value
    if kind is list and len(value) <= LONGEST_ROW and SIMPLE.issuperset(map(type, value)):
        return FrozenList(value)
    if kind is str:
        return value if len(value) <= 300 else Opaque(f"{value[:30]!r}…")
    if issubclass(kind, np.number | np.bool_ | np.str_):
        return value.item()
    if not issubclass(kind, CONTAINERS):
        fields = tuple(attributes(value).values()) if is_learners_object(value) else ()
        # An object that holds just a row and a column is as good as a square.
        return fields if is_pair(fields) else described(value)
    if issubclass(kind, np.ndarray) or len(value) > _MOST_KEPT[level]:
        return described(value)
    if issubclass(kind, dict):
        return _FrozenDict(tuple((frozen(k), frozen(v, level + 1)) for k, v in value.items()))
    items = [item if type(item) is int else frozen(item, level + 1) for item in value]
    if issubclass(kind, set | frozenset):
        return frozenset(items)
    return tuple(items) if issubclass(kind, tuple) else FrozenList(items)


def thawed(value: Any) -> Any:
    """Make ordinary lists, sets and dicts of a frozen value."""
    kind = type(value)
    if kind is _FrozenDict:
        return {key: thawed(item) for key, item in value.items}
    if kind is frozenset:
        return set(value)
    if kind is tuple or kind is FrozenList:
        items = [thawed(item) for item in value]
        return tuple(items) if kind is tuple else items
    return value


def described(value: Any) -> Opaque:
    kind = type(value)
    if kind in (Piece, Board, range) or value is ...:
        return Opaque(repr(value)[:80])
    if issubclass(kind, Enum):
        return Opaque(f"{kind.__name__}.{value._name_}")
    if issubclass(kind, CONTAINERS):
        size = value.size if issubclass(kind, np.ndarray) else len(value)
        return Opaque(f"<{kind.__name__} of {plural(size, 'item')}>")
    return Opaque(f"<{kind.__name__}>")


def is_learners_object(value: Any) -> bool:
    """Is it worth looking into, as `self` is?"""
    kind = type(value)
    package = str(kind.__module__).split(".")
    is_ours = package[0] == "chesslab" and "taught" not in package
    is_foreign = is_ours or package[0] in _LIBRARIES or issubclass(kind, Enum | type)
    return kind is SimpleNamespace or not is_foreign


def attribute(value: Any, name: str, otherwise: Any = None) -> Any:
    """Like getattr, but it never calls a learner's `__getattr__`."""
    try:
        return object.__getattribute__(value, name)
    except AttributeError:
        return otherwise


def attributes(value: Any) -> dict[str, Any]:
    """What an object holds: its own attributes, its slots or fields, and its class's containers."""
    shared = vars(type(value))
    names = [*attribute(value, "__dict__", ()), *shared.get("_fields", shared.get("__slots__", ()))]
    names += [name for name in shared if issubclass(type(shared[name]), CONTAINERS)]
    hidden = ("__", "_field")
    return {name: attribute(value, name) for name in names if not name.startswith(hidden)}
