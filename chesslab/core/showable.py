"""Lets a result draw itself as the last line of a notebook cell."""

from typing import Any


class Showable:
    def _repr_mimebundle_(self, **_: Any) -> Any:
        # The only import that points upwards. It waits until a picture is wanted.
        from chesslab.drawing.draw import mimebundle

        return mimebundle(self)
