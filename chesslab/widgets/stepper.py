"""Step forward and back through a recorded search: board, code, stack and tree together."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from chesslab.core.errors import plural
from chesslab.core.pieces import attacks
from chesslab.core.scene import Scene
from chesslab.drawing import tree as tree_picture
from chesslab.drawing.canvas import png
from chesslab.drawing.movie import step_sheet
from chesslab.tracing.run import Run
from chesslab.tracing.step import Step
from chesslab.widgets.controls import button, column, columns, row
from chesslab.widgets.listing import code_html
from chesslab.widgets.panel import Panel
from chesslab.widgets.picture import Picture
from chesslab.widgets.wired import Slider

_CODE_LINES, _STACK_LINES = 15, 6
_SPEEDS = (1, 3, 10, 30)  # steps in a second


class Stepper(Panel):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run, self.time = run, 0
        self.slider = Slider("step", 0, 0, 1, digits=7)
        self.unit = widgets.Dropdown(options=("move", "line"), description="by")
        self.speed = widgets.Dropdown(
            options=[(f"{n}/s", n) for n in _SPEEDS], value=3, description="speed"
        )
        self.play = button("Play", "Play or pause", "play")
        self.back, self.forward = (
            button("Back", icon="step-backward"),
            button("Step", icon="step-forward"),
        )
        self.to_choice = button("Back to choice", "Back to the choice that led here")
        self.over = button("Over subtree", "Over this subtree")
        self.to_solution = button("Next solution")
        self.note = widgets.HTML(layout={"flex": "1 1 300px"})
        self.picture, self.tree = Picture(290), Picture(520, tree_picture.PIXELS)
        self.code, self.stack = widgets.HTML(), widgets.HTML()
        self.status.layout.min_height = "38px"
        self.search_row.layout.flex = "1 1 300px"
        self.play.layout.width = "78px"

        self.on(self.slider, lambda: self._go(self._time_at(self.slider.value)))
        self.on(self.unit, lambda: self._go(self.time))
        self.on(self.play, self._play_or_pause)
        self.on(self.back, partial(self._step, -1))
        self.on(self.forward, partial(self._step, 1))
        self.on(self.to_choice, lambda: self._jump(self.run._search.choice_before))
        self.on(self.over, lambda: self._jump(self.run._search.after_subtree))
        self.on(self.to_solution, lambda: self._jump(self.run._search.next_solution))
        jumps = (self.to_choice, self.over, self.to_solution)
        self.lay_out(
            lambda: self.load(self.run),
            *self._settings(),
            row(self.play, self.back, self.forward, *jumps, self.unit, self.speed),
            row(self.slider),
            self.status,
            columns(column([self.picture, self.stack], 295), column([self.code, self.tree], 520)),
            row(self.note, self.search_row),
        )

    def _settings(self) -> list[widgets.Widget]:
        return []

    def extend(self, run: Run) -> None:
        """Take a longer recording of the same search, and stay at the same step."""
        self.load(run if run._search.end >= self.run._search.end else self.run, self.time)

    def load(self, run: Run, time: int = 0) -> None:
        self.run, self._tree = run, tree_picture.TreeView(run._search)
        self._set_playing(self.clock.running and time > 0)
        self.picture.layout.display = None if run._search.rules else "none"
        self._go(min(time, run._search.end))

    def _time_at(self, position: int) -> int:
        """By move, one more position after the last move shows how the run ends."""
        search = self.run._search
        if self.unit.value == "line":
            return min(position, search.end)
        return search.tree.times[position] if position < len(self.run) else search.end

    def _position_at(self, time: int) -> int:
        tree = self.run._search.tree
        if self.unit.value == "line":
            return time
        return tree.move_at(time) + (time == self.run._search.end > tree.times[-1])

    def _jump(self, find: Callable[[int], int | None]) -> None:
        self._set_playing(False)
        time = find(self.time)
        self._go(self.time if time is None else time)

    def _step(self, by: int) -> None:
        position = self._position_at(self.time)
        is_between = self._time_at(position) < self.time
        self._jump(lambda _: self._time_at(max(0, position + by + (is_between and by < 0))))

    def _play_or_pause(self) -> None:
        if self.time == self.run._search.end:
            self._go(0)
        self._set_playing(not self.clock.running)

    def _set_playing(self, playing: bool) -> None:
        self.clock.interval, self.clock.running = 1000 / self.speed.value, playing
        self.play.description, self.play.icon = ("Pause", "pause") if playing else ("Play", "play")

    def tick(self) -> None:
        self._go(self._time_at(self._position_at(self.time) + 1))
        self._set_playing(self.time < self.run._search.end)

    def _go(self, time: int) -> None:
        search = self.run._search
        self.time, step = time, Step(search, time)
        scene = search.scene(time)
        if scene:
            self.picture.show(scene)
        self.tree.show_sheet(self._tree.sheet(time))
        self.slider.max = self._position_at(search.end)
        self.slider.value = self._position_at(time)
        self.to_solution.disabled = search.next_solution(time) is None
        here = [trouble.sentence for trouble in self.run.trouble if trouble.time == time]
        self.say(" ".join(each for each in here if each not in step.sentence) or step.sentence)
        self.code.value = _pane(code_html(step._code(_CODE_LINES), step.line), _CODE_LINES)
        self.stack.value = self._stacks(step, scene)

    def _stacks(self, step: Step, scene: Scene | None) -> str:
        search, extra = self.run._search, ""
        room = _STACK_LINES if scene else 4 * _STACK_LINES
        if search.method == "counters" and scene and scene.piece:
            pushed = [attacks(scene.piece, scene.board, square) for square in step.squares]
            rows = [
                f"{len(each):2} by {square}: {_squares(each)}"
                for square, each in zip(step.squares, pushed, strict=True)
            ]
            title = f"Undo stack, newest first: {plural(sum(map(len, pushed)), 'square')}"
            extra, room = _section(title, rows[::-1][:3]), 4
        elif search.recording.outcome.printed:
            extra, room = _section("Printed", step.printed.splitlines()[-3:]), room - 2
        calls = _section("Call stack, newest first", step._innermost(room), room)
        return _pane(calls + extra, 8.5 if scene else 28)

    def still(self) -> tuple[bytes, str]:
        """The first trouble or solution says more than the empty board does."""
        search = self.run._search
        times = [each.time for each in self.run.trouble] + [search.next_solution(0)]
        telling = times[0] or search.tree.times[len(self.run) // 2]
        sheet = step_sheet(Step(search, self.time or telling), self._tree)
        return png(sheet), sheet.description

    def close(self) -> None:
        super().close()
        with suppress(AttributeError):
            del self.run, self._tree  # A notebook's history may hold on to the stepper itself.


def _squares(squares: Sequence[Any]) -> str:
    shown = " ".join(f"{row},{col}" for row, col in squares[::-1][:5])
    return shown + " …" * (len(squares) > 5)


def _section(title: str, lines: Sequence[str], room: int = 0) -> str:
    padded = [*lines, *[" "] * (room - len(lines))]
    return f"<b>{title}</b>" + "".join(f"<div>{escape(line[:200])}</div>" for line in padded)


def _pane(html: str, lines: float) -> str:
    classes = "chesslab-pane tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="height: {15 * lines + 12}px">{html}</div>'
