"""The history of one variable that might be a board, kept as a log of what changed."""

from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable
from copy import copy
from enum import Enum
from itertools import compress, count
from operator import ne
from typing import Any

import numpy as np

from chesslab.core.board import MAX_SIDE, is_pair
from chesslab.core.process import stop_guest

CONTAINERS = (list, tuple, set, frozenset, dict, deque, bytearray, np.ndarray)
MAX_CHANGES = 700_000
TOO_MANY_CHANGES = f"It reached the limit of {MAX_CHANGES:,} changes of one variable."
GONE: Any = ...  # in the log: this key has been removed
_SCALARS = (int, str, float, type(None), Enum, np.generic)
_LONGEST_ROW = MAX_SIDE + 4  # Some programs put a margin round the board.
_CHANGES_PER_KEYFRAME = 2_000

Change = tuple[tuple[Any, Any], ...]  # (index or key, the item that is there now)


class NotABoard(Exception):
    pass


class Variable:
    def __init__(self, name: str, fetch: Callable[[], Any], is_argument: bool = False) -> None:
        self.name, self.fetch, self.is_argument = name, fetch, is_argument
        self.times = array("I")
        self.changes: list[Change] = []
        self.distinct: dict[Change, Change] = {}  # A search repeats itself, so changes are shared.
        self.is_copied = False  # a new object on each call, not one that changes in place
        self.shares_rows = False
        self.seen: Any = None  # a copy of the value, two levels deep
        self._keyframes: list[dict[Any, Any]] = [{}]

    def look(self, now: int, written: Any = None, index: Any = None) -> None:
        """Log any change. A write to `written[index]` counts even if it left the same value."""
        value = held = self.fetch()
        if type(value) is not list:
            if not isinstance(value, CONTAINERS):
                return
            value = _plain(value)
        if value != self.seen:
            self._log(now, self._catch_up(value))
        elif held is written and index in (range(len(value)) if type(value) is list else value):
            self._log(now, ((index, _frozen(value[index])),))

    def so_far(self) -> "Variable":
        part = copy(self)
        part.changes, part.times = self.changes[:], self.times[:]
        part.distinct, part._keyframes = self.distinct.copy(), [{}]
        return part

    def at(self, time: int) -> dict[Any, Any]:
        """The items at some time, by index or key."""
        keyframe, rest = divmod(bisect_right(self.times, time), _CHANGES_PER_KEYFRAME)
        while len(self._keyframes) <= keyframe:
            self._keyframes.append(self._replay(len(self._keyframes) - 1, _CHANGES_PER_KEYFRAME))
        return self._replay(keyframe, rest)

    def _replay(self, keyframe: int, changes: int) -> dict[Any, Any]:
        items, first = dict(self._keyframes[keyframe]), keyframe * _CHANGES_PER_KEYFRAME
        for change in self.changes[first : first + changes]:
            items.update(change)
        return {key: item for key, item in items.items() if item is not GONE}

    def _log(self, now: int, change: Change) -> None:
        if len(self.times) == MAX_CHANGES:
            stop_guest(TOO_MANY_CHANGES)
        self.times.append(now)
        self.changes.append(self.distinct.setdefault(change, change))

    def _catch_up(self, value: Any) -> Change:
        kind = next(kind for kind in (list, set, dict) if isinstance(value, kind))
        if self.seen is None:
            self.seen = kind()
        seen: Any = self.seen
        if not isinstance(self.seen, kind) or len(value) > _LONGEST_ROW**2:
            raise NotABoard
        if kind is set:
            self.seen = set(value)
            return tuple((_frozen(key), key in value or GONE) for key in seen ^ value)
        if kind is dict:
            self.seen = {key: _copied(item) for key, item in value.items()}
            keys = [key for key in value if seen.get(key, GONE) != value[key]]
            gone: Iterable[Any] = seen.keys() - value.keys()
        else:
            keys = [*compress(count(), map(ne, seen, value)), *range(len(seen), len(value))]
            gone = range(len(value), len(seen))
            del seen[len(value) :]
            for key in keys:
                seen[key : key + 1] = [_copied(value[key])]
            if len(keys) > 1 and type(value[0]) is list and value[0] is value[1]:
                self.shares_rows = True
            if len(value) > _LONGEST_ROW and np.size(value[-1]) > 2:
                raise NotABoard
        return (*[(key, _frozen(value[key])) for key in keys], *[(key, GONE) for key in gone])


def _plain(value: Any) -> Any:
    """Any container as a list, a set or a dict."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, set | dict):
        return value
    return set(value) if isinstance(value, frozenset) else list(value)


def _copied(item: Any) -> Any:
    return item.copy() if isinstance(item, list | bytearray) else item


def _frozen(item: Any) -> Any:
    if isinstance(item, _SCALARS):
        return item
    if is_pair(fields := tuple(getattr(item, "__dict__", {}).values())):
        return fields  # an object that holds just a row and a column
    is_row = isinstance(item, list | tuple | bytearray) and len(item) <= _LONGEST_ROW
    if is_row and all(issubclass(kind, _SCALARS) for kind in set(map(type, item))):
        return tuple(item)
    raise NotABoard
