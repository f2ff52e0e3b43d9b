"""An attribute that is worked out when it is first read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Like `functools.cached_property`, but with no lock.

    On Python 3.11 that holds one lock for all the objects of a class while it computes. A search
    that paused in there would block every other search for good.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, owner: Any, _class: Any = None) -> Value:
        if owner is None:  # It is read from the class, as by help().
            return self  # type: ignore[return-value]
        value = vars(owner)[self.compute.__name__] = self.compute(owner)
        return value
