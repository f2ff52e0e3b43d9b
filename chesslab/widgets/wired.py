"""Widgets that ask the kernel at its own pace. Those of ipywidgets wait for each round trip."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from chesslab.core.process.threads import drawing_lock


def read_files(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)


class _Wired(anywidget.AnyWidget):
    """The kernel's end of wire.js: it answers a request, and says how long that took."""

    answered = traitlets.Dict().tag(sync=True)

    def __init__(self, answer: Callable[[Any], None], **traits: Any) -> None:
        super().__init__(**traits)

        def receive(_widget: Any, request: dict[str, Any], _buffers: Any) -> None:
            began = time.perf_counter()
            # Each message delays the picture, so this one goes with the new value, and goes last.
            with drawing_lock, self.hold_sync():
                answer(request["value"])
                self.answered = request | {"took": 1000 * (time.perf_counter() - began)}

        self.on_msg(receive)


class Slider(_Wired):
    """`middle` is the value halfway along the track, if the scale is not to be even."""

    _esm = read_files("wire.js", "slider.js")
    value = traitlets.Int().tag(sync=True)
    min = traitlets.Int().tag(sync=True)
    max = traitlets.Int().tag(sync=True)
    middle = traitlets.Int().tag(sync=True)
    digits = traitlets.Int(3).tag(sync=True)
    names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)

    def __init__(self, description: str, value: int, low: int, high: int, **traits: Any) -> None:
        super().__init__(self._move, description=description, min=low, max=high, **traits)
        self.value = value

    def _move(self, value: int) -> None:
        if not self.disabled:
            self.value = int(value)

    @traitlets.validate("value")
    def _within_range(self, proposal: Any) -> int:
        return int(max(self.min, min(self.max, proposal.value)))

    @traitlets.observe("max")
    def _keep_within_range(self, _change: Any) -> None:
        self.value = self.value


class ChoiceSlider(Slider):
    """A slider over some things, each with a name."""

    def __init__(self, description: str, options: Sequence[Any], chosen: Any, name: Any = str):
        self.options, names = options, [name(each) for each in options]
        digits = min(12, max(map(len, names)) + 1)
        super().__init__(
            description, options.index(chosen), 0, len(options) - 1, names=names, digits=digits
        )

    @property
    def chosen(self) -> Any:
        return self.options[self.value]


class Line(_Wired):
    """A line to type in. The text of an ipywidgets box can reach the kernel after its Enter."""

    _esm = read_files("line.js")
    description = traitlets.Unicode().tag(sync=True)


class Clock(_Wired):
    """A timer that ticks in the browser, so that the kernel is free between two frames."""

    _esm = read_files("wire.js", "clock.js")
    running = traitlets.Bool(False).tag(sync=True)
    interval = traitlets.Float(100).tag(sync=True)  # milliseconds

    def __init__(self, on_tick: Callable[[], None]) -> None:
        super().__init__(self.tick)
        self._on_tick = on_tick

    def tick(self, *_: Any) -> None:
        if self.running:
            self._on_tick()
