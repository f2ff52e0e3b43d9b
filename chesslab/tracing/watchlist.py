"""Which variables to follow: each container that the learner's code can reach by a name."""

import inspect
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from types import FrameType, MemberDescriptorType, SimpleNamespace
from typing import Any, NoReturn

from chesslab.core.errors import brief
from chesslab.tracing.functions import Effect, Function
from chesslab.tracing.variable import CONTAINERS, Variable

SCALARS = {int, bool, float, str, type(None)}
Bindings = dict[str, Any]


class Watchlist:
    """`only` limits it to some names. `compute` makes a board out of the variables in scope."""

    def __init__(self, only: Collection[str] = (), compute: Callable[..., Any] | None = None):
        self.only, self.compute = only, compute
        self.live: list[Variable] = []
        self.compute_error = "no line ran"
        self.bound: dict[Function, Bindings] = {}
        self._known: dict[tuple[Function | None, str], Variable] = {}
        self._computed: Any = None
        if compute:
            self._wanted = list(inspect.signature(compute).parameters)
            self.live.append(Variable("board=", lambda: self._computed))

    def meet(self, function: Function, frame: FrameType) -> None:
        """On the first call of a function, note the globals and closure variables that it uses."""
        self.bound[function] = {}
        code, namespace = function.code, frame.f_globals
        for name in code.co_names:
            self._follow(None, name, partial(namespace.get, name))
        for name in code.co_freevars:
            self._follow(None, name, _constant(frame.f_locals.get(name)))
        if self.compute:
            function.effects = {line or 0: Effect(changes=True) for *_, line in code.co_lines()}

    def bind(self, function: Function, name: str, value: Any, undo: Bindings) -> None:
        """A local name has a new value. `undo` gets the one that an outer call had."""
        bound = self.bound[function]
        if name in bound and function.open_calls > 1:
            undo.setdefault(name, bound[name])
        bound[name] = value
        self._follow(function, name, _constant(value))

    def after_line(
        self, function: Function, frame: FrameType, effect: Effect, undo: Bindings, now: int
    ) -> None:
        if not (effect.stores or effect.writes or effect.sets_attribute or self.compute):
            return self.look(now)
        local, namespace = frame.f_locals, frame.f_globals
        for name in list(effect.stores):
            value = local.get(name, namespace.get(name))
            is_square = type(value) is tuple and len(value) == 2
            if isinstance(value, int) or is_square and (function, name) not in self._known:
                effect.stores.remove(name)  # A line that stores a number will go on doing so.
            elif name not in local:
                self._follow(None, name, partial(namespace.get, name))
            elif name in function.code.co_freevars:
                self._follow(None, name, _constant(value))
            else:
                self.bind(function, name, value, undo)
        if effect.sets_attribute:
            for name, value in self.bound[function].items():
                self._follow_attributes(function, name, value)
        if self.compute:
            self._compute({**namespace, **local})
        if not effect.writes:
            return self.look(now)
        *owner, name, index = effect.writes
        written = local.get(name, namespace.get(name))
        if written is None and owner:
            written = getattr(local.get(owner[0]), name, None)
        if type(position := local.get(index)) is int:
            return self.look(now, written, position)
        self.look(now)

    def look(self, now: int, written: Any = None, index: Any = None) -> None:
        for variable in self.live:
            try:
                variable.look(now, written, index)
            except Exception:  # It holds things that no board holds, or that cannot be compared.
                self.live = [other for other in self.live if other is not variable]

    def _follow(self, function: Function | None, name: str, fetch: Callable[[], Any]) -> None:
        value = fetch()
        if self.compute or type(value) in SCALARS:
            return
        if not isinstance(value, CONTAINERS) or hasattr(type(value), "_fields"):
            self._follow_attributes(function, name, value)
        elif variable := self._known.get((function, name)):
            variable.is_copied |= variable.fetch() is not value
            variable.fetch = fetch
        elif self._is_new(function, name, value):
            is_argument = function is not None and name.split(".")[0] in function.parameters
            variable = self._known[function, name] = Variable(name, fetch, is_argument)
            self.live.append(variable)

    def _is_new(self, function: Function | None, name: str, value: Any) -> bool:
        if self.only:
            wanted = name in self.only or name.split(".")[-1] in self.only
            if not wanted:
                return False
        elif type(value) is tuple and len(value) == 2:
            return False
        elsewhere = (each for (owner, _), each in self._known.items() if owner is not function)
        return type(value) is tuple or all(each.fetch() is not value for each in elsewhere)

    def _follow_attributes(self, function: Function | None, name: str, value: Any) -> None:
        is_holder = not (callable(value) or inspect.ismodule(value)) and (
            type(value).__module__ != "builtins" or isinstance(value, SimpleNamespace)
        )
        if not is_holder or name.count(".") > 1 or isinstance(value, CONTAINERS[2:]):
            return
        of_class = [
            attribute
            for attribute, item in vars(type(value)).items()
            if isinstance(item, (*CONTAINERS, MemberDescriptorType))
        ]
        with suppress(Exception):  # An object's own __getattr__ must not end the call.
            own = value._fields if isinstance(value, tuple) else getattr(value, "__dict__", ())  # type: ignore[attr-defined]
            for attribute in (*own, *of_class):
                if not attribute.startswith("__"):
                    fetch = partial(getattr, value, attribute, None)
                    self._follow(function, f"{name}.{attribute}", fetch)

    def _compute(self, variables: Bindings) -> None:
        """Pass the variables that the function names, or else all of them as one dict."""
        assert self.compute
        by_name = [variables[name] for name in self._wanted if name in variables]
        for arguments in (by_name, [_Variables(variables)]):
            try:
                board = self.compute(*arguments)
                self._computed = board if isinstance(board, CONTAINERS) else list(board)
                return
            except Exception as error:  # On most lines the board is not in scope.
                self.compute_error = brief(error)


class _Variables(dict[str, Any]):
    def __iter__(self) -> NoReturn:  # A function that expects a board must not get far with this.
        raise TypeError("the variable that it names is not in scope")


def _constant(value: Any) -> Callable[[], Any]:
    return lambda: value
