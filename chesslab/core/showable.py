"""Lets a result draw itself as the last line of a notebook cell."""

from typing import Any, ClassVar


class Showable:
    _pictures: ClassVar["staticmethod[[str], Any]"]  # It imports a module of chesslab.drawing.

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self._pictures("draw").mimebundle(self)
