"""Runs that a reader can repeat from the page: each begins afresh, and takes sets in order."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from inspect import ismethod
from types import SimpleNamespace
from typing import Any

from chesslab.checking.causes.twin import twin_of
from chesslab.core.board import Board
from chesslab.core.pieces import Piece
from chesslab.stepping.recording.guard import is_inert, run_guarded

IN_ORDER = "Go through each set in sorted order."
TO_DEFINE = 5  # seconds
_GOING_THROUGH = {"list", "tuple", "iter", "enumerate", "sorted", "min", "max"}


class Repeatable:
    """Code that cannot be copied runs as it is."""

    def __init__(self, function: Any) -> None:
        self.function, self.twin = function, None if ismethod(function) else twin_of(function)
        self.has_sorted = False
        if self.twin:
            self.twin.helpers.update(__in_order__=self._in_order, __popping__=self._popping)
            for helper, node in [e for _, tree in self.twin.trees for e in _gone_through(tree)]:
                inner = type(node)(**vars(node))
                node.__class__, node.args, node.keywords = ast.Call, [inner], []
                node.func = ast.copy_location(ast.Name(helper, ast.Load()), inner)

    def fresh(self, arguments: Any) -> Any:
        """An object among the arguments would still belong to the original code."""
        if not (self.twin and all(isinstance(e, Piece | Board) or is_inert(e) for e in arguments)):
            return deepcopy(self.function)  # A method gets a copy of its object.
        return run_guarded(self.twin.fresh, TO_DEFINE, {}).result or self.function

    def _in_order(self, items: Any) -> Any:
        """No one can know the order that Python gives a set."""
        if isinstance(items, set | frozenset):
            with suppress(TypeError):
                items = sorted(items)
                self.has_sorted |= len(items) > 1
        return items

    def _popping(self, items: Any) -> Any:
        """The same, with a `pop` that takes the smallest of a set."""
        if not (isinstance(items, set) and items):
            return items
        items.remove(first := next(iter(self._in_order(items))))
        return SimpleNamespace(pop=lambda: first)


def _gone_through(tree: ast.AST) -> Iterator[tuple[str, Any]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.comprehension):
            yield "__in_order__", node.iter
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in _GOING_THROUGH:
            yield from (("__in_order__", e) for e in node.args[:1] if type(e) is not ast.Starred)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "pop":
            yield "__popping__", node.func.value  # type: ignore[attr-defined]
