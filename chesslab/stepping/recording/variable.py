"""The history of one variable that can change from within, kept as a log of what changed."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from copy import copy
from itertools import compress, count
from operator import ne
from typing import Any

import numpy as np

from chesslab.core.process.guests import stop_guest
from chesslab.stepping.recording.functions import Function
from chesslab.stepping.recording.values import (
    CONTAINERS,
    LONGEST_ROW,
    ROWS,
    SIMPLE,
    Opaque,
    described,
    frozen,
    is_learners_object,
    thawed,
)

MAX_CHANGES = 700_000
TOO_MANY_CHANGES = f"It reached the limit of {MAX_CHANGES:,} changes of one variable."
GONE: Any = Opaque("<gone>")  # This key has been removed, or this name has no value.
_NOTHING = object()
_CHANGES_PER_KEYFRAME = 500

Difference = tuple[tuple[Any, Any], ...]  # (index or key, the item that is there now)


class Variable:
    """One variable's log. `owner` is the function that it lives in, or None for a global.

    A local name follows the innermost call: `held` is swapped as calls begin and return. For a
    global or an attribute, `fetch` gives what it should hold now.
    """

    def __init__(self, name: str, owner: Function | None, fetch: Callable[[], Any] | None = None):
        self.name, self.owner, self.fetch = name, owner, fetch
        self.held: Any = GONE
        self.parts: dict[str, Variable] = {}  # the attributes, if it is an object such as `self`
        self.times = array("I")
        self.changes: list[Difference] = []
        self.distinct: dict[Difference, Difference] = {}  # A search repeats its changes.
        self.kind: Any = None  # list, set or dict: how the items are logged
        self.is_copied = False  # a new object on each call, not one that changes in place
        self.shares_rows = False
        self.is_whole = True  # False once its items are no longer all logged
        self._unchanging: Any = _NOTHING  # the value last seen, if it cannot change from within
        self._seen: Any = None  # a deep copy of the items
        # What it is as a whole: the type that holds the items, or else the value itself.
        self._shell_times = array("I", [0])
        self._shells: list[Any] = [GONE]
        self._keyframes: list[dict[Any, Any]] = [{}]

    def look(self, now: int, written: Any = None, index: Any = None) -> None:
        """Log any change. A write to `written[index]` counts even if it left the same value."""
        if self.held is not self._unchanging:
            try:
                self._look(now, written, index)
            except Exception:  # A container of the learner's own can fail when it is read.
                self.is_whole = False
                self._note(now, Opaque(f"<{type(self.held).__name__}>"))

    def _look(self, now: int, written: Any, index: Any) -> None:
        value = held = self.held
        shell, self._unchanging = type(value), _NOTHING
        if shell is not list and shell is not set and shell is not dict:
            if not (issubclass(shell, CONTAINERS) or shell is str and not self.fetch):
                self._unchanging = value  # What changes within an object is in its `parts`.
                has_parts = self.parts and is_learners_object(value)
                whole = described(value) if has_parts else frozen(value)
                return self._note(now, GONE if value is GONE else whole)
            if shell is tuple and _is_hashable(value):
                self._unchanging = value
            value = _plain(value)
        try:
            is_same = value == self._seen
        except Exception:  # Arrays among the items, for example, cannot be compared like that.
            is_same = False
        if not is_same and _cannot_be_logged(value):
            self.is_whole = False
            return self._note(now, described(held))
        if shell is not self._shells[-1]:
            self._note(now, shell)
        if not is_same:
            self._log(now, self._catch_up(value))
        elif held is written and index in (range(len(value)) if type(value) is list else value):
            self._log(now, ((index, frozen(value[index])),))

    @property
    def entries(self) -> set[tuple[Any, Any]]:
        """Every index or key with each item that it ever holds. None, unless all were logged."""
        logged = self.distinct if self.is_whole and self.times else ()
        return {entry for change in logged for entry in change if entry[1] is not GONE}

    def items_at(self, time: int) -> dict[Any, Any]:
        """The items at some time, frozen, by index or key."""
        keyframe, rest = divmod(bisect_right(self.times, time), _CHANGES_PER_KEYFRAME)
        while len(self._keyframes) <= keyframe:
            self._keyframes.append(self._replay(len(self._keyframes) - 1, _CHANGES_PER_KEYFRAME))
        return self._replay(keyframe, rest)

    def at(self, time: int) -> Any:
        """The value at some time, made afresh of built-in types. An array comes as lists."""
        shell = self._shells[bisect_right(self._shell_times, time) - 1]
        if not isinstance(shell, type):
            return thawed(shell)
        items = self.items_at(time)
        if issubclass(shell, set | frozenset):
            return set(items)
        if issubclass(shell, dict):
            return {key: thawed(item) for key, item in items.items()}
        row = [thawed(items[index]) for index in sorted(items)]
        return "".join(row) if shell is str else tuple(row) if issubclass(shell, tuple) else row

    def before(self, end: int) -> "Variable":
        """A copy that stays as it is, and has only the changes before some time."""
        part = copy(self)
        part.times = self.times[: bisect_left(self.times, end)]
        part.changes, part.distinct = self.changes[: len(part.times)], self.distinct.copy()
        return part

    def _replay(self, keyframe: int, changes: int) -> dict[Any, Any]:
        items, first = dict(self._keyframes[keyframe]), keyframe * _CHANGES_PER_KEYFRAME
        for change in self.changes[first : first + changes]:
            for key, item in change:
                if item is GONE:
                    items.pop(key, None)
                else:
                    items[key] = item
        return items

    def _note(self, now: int, shell: Any) -> None:
        if type(shell) is not type(self._shells[-1]) or shell != self._shells[-1]:
            self._shells.append(shell)
            self._shell_times.append(now)

    def _log(self, now: int, change: Difference) -> None:
        if len(self.times) == MAX_CHANGES:
            stop_guest(TOO_MANY_CHANGES)
        if change or not self.times:
            self.changes.append(self.distinct.setdefault(change, change))
            self.times.append(now)

    def _catch_up(self, value: Any) -> Difference:
        """Bring our copy of the items up to date, and give what has changed in them."""
        kind, seen = type(value), self._seen
        gone: Iterable[Any] = ()
        if kind is not self.kind:
            self.is_whole &= self.kind is None
            gone = range(len(seen)) if self.kind is list else seen or ()
            self.kind, seen = kind, kind()
        cleared = [(frozen(key), GONE) for key in gone]
        if kind is set:
            self._seen = set(value)
            return (*cleared, *[(frozen(key), key in value or GONE) for key in seen ^ value])
        if kind is dict:
            keys = [key for key in value if _differ(seen.get(key, GONE), value[key])]
            gone = seen.keys() - value.keys()
            for key in gone:
                del seen[key]
        else:
            try:
                keys = [*compress(count(), map(ne, seen, value))]
            except Exception:
                keys = [*compress(count(), map(_differ, seen, value))]
            keys += range(len(seen), len(value))
            gone = range(len(value), len(seen))
            seen[len(value) :] = []
            seen += [None] * (len(value) - len(seen))
            if not self.times and len(keys) > 1 and type(value[0]) is list and value[0] is value[1]:
                self.shares_rows = True
        for key in keys:
            seen[key] = _copied(value[key])
        self._seen = seen
        changed = [(frozen(key), frozen(value[key])) for key in keys]
        return (*cleared, *changed, *[(frozen(key), GONE) for key in gone])


def _plain(value: Any) -> Any:
    """Any container as a list, a set or a dict."""
    if isinstance(value, np.ndarray):
        return np.atleast_1d(value).tolist() if value.size <= LONGEST_ROW**2 else range(value.size)
    if isinstance(value, dict):
        return dict(value)
    return set(value) if isinstance(value, set | frozenset) else list(value)


def _is_hashable(value: Any) -> bool:
    try:
        return hash(value) is not None
    except Exception:
        return False


def _cannot_be_logged(value: Any) -> bool:
    """Is it larger than any board, or keyed by objects that the log cannot tell apart?"""
    if type(value) is not list and type(frozen(next(iter(value), None))) is Opaque:
        return True
    if len(value) <= LONGEST_ROW:
        return False
    last = value[-1] if type(value) is list else None
    return len(value) > LONGEST_ROW**2 or issubclass(type(last), CONTAINERS) and len(last) > 2  # type: ignore[arg-type]


def _differ(old: Any, new: Any) -> bool:
    try:
        return old is not new and bool(old != new)
    except Exception:
        return True


def _copied(item: Any, depth: int = 3) -> Any:
    kind = type(item)
    if kind is int or not depth or not issubclass(kind, (*ROWS, set, dict)):
        return item
    if kind is dict:
        return {key: _copied(each, depth - 1) for key, each in item.items()}
    if kind is list and SIMPLE.issuperset(map(type, item)):
        return item.copy()
    if kind is list or kind is tuple:
        return kind([each if type(each) is int else _copied(each, depth - 1) for each in item])
    return copy(item)


def last_part(variable: str) -> str:
    """Among the names on a line, `self.board` comes as `board`."""
    return variable.rpartition(".")[2]
