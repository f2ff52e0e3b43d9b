"""Step forward and back through a recorded search: board, code, variables, stack and tree."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import ipywidgets as widgets
import numpy as np

from chesslab.core.errors import GaveUp
from chesslab.core.process.jobs import Job
from chesslab.core.words import plural
from chesslab.drawing import tree as tree_picture
from chesslab.drawing.canvas import png
from chesslab.drawing.movie import KINDS, save_movie, step_sheet
from chesslab.stepping.run import Run
from chesslab.stepping.step import Step
from chesslab.widgets.controls import button, row, set_visible
from chesslab.widgets.panel import Panel
from chesslab.widgets.panes import panes_html
from chesslab.widgets.picture import Picture
from chesslab.widgets.wired import Slider

_SPEEDS = (1, 3, 10, 30)  # steps in a second
_FILM = 200  # steps


class Stepper(Panel):
    """It stops at each "move" of the board, each "try" with the refused ones, or each "line"."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run, self.time = run, 0
        self.slider = Slider("step", 0, 0, 1, digits=7)
        has_steps = len(run) > 3 or run.search.has_choices
        self.unit = widgets.Dropdown(
            options=("move", "try", "line"), value="move" if has_steps else "line", description="by"
        )
        self.speed = widgets.Dropdown(
            options=[(f"{n}/s", n) for n in _SPEEDS], value=3, description="speed"
        )
        self.play = button("Play", "Play or pause", "play")
        self.back = button("Back", icon="step-backward")
        self.forward = button("Step", icon="step-forward")
        self.to_choice = button("Back to choice", "Back to the choice that led here")
        self.over = button("Over subtree", "Over this subtree")
        self.to_solution = button("Next solution")
        tip = f"Save up to {_FILM} steps from here, beside the notebook"
        self.savers = {kind: button(kind[1:].upper(), tip, "download") for kind in KINDS}
        self.note = widgets.HTML(layout={"flex": "1 1 300px"})
        self.click_tree = self.guarded(self._to_node_at)
        self.key_on_tree = self.guarded(self._to_neighbour)
        self.picture = Picture(262)
        self.tree = Picture(352, tree_picture.PIXELS, point=self.click_tree, key=self.key_on_tree)
        self.panes = widgets.HTML().add_class("chesslab-panes")
        self.status.layout.min_height = "38px"
        self.search_row.children = [self.note, *self.search_row.children]
        self.play.layout.width = "78px"

        self.on(self.slider, lambda: self._go(self._time_at(self.slider.value)))
        self.on(self.unit, lambda: self._show(self.time))
        self.on(self.play, self._play_or_pause)
        self.on(self.back, partial(self._step, -1))
        self.on(self.forward, partial(self._step, 1))
        self.on(self.to_choice, lambda: self._jump(self._tree.search.choice_before))
        self.on(self.over, lambda: self._jump(self._tree.search.after_subtree))
        self.on(self.to_solution, self._to_solution)
        for kind, saver in self.savers.items():
            self.on(saver, partial(self._save, kind))
        jumps = (self.to_choice, self.over, self.to_solution)
        parts = [
            self.picture.add_class("chesslab-board"),
            self.panes,
            self.tree.add_class("chesslab-tree"),
        ]
        stage = widgets.Box(parts).add_class("chesslab-stage")
        self.lay_out(
            lambda: self.load(self.run),
            row(*self._settings()),
            row(self.play, self.back, self.forward, *jumps, self.unit, self.speed),
            row(self.slider, *self.savers.values()),
            self.status,
            widgets.VBox([stage]).add_class("chesslab-room"),
            self.search_row,
        )

    def _settings(self) -> list[widgets.Widget]:
        return []

    def extend(self, run: Run) -> None:
        """Take a longer recording of the same search, and stay at the same step."""
        self.load(run if run.search.end >= self.run.search.end else self.run, self.time)

    def load(self, run: Run, time: int = 0) -> None:
        self.run, self._tree = run, tree_picture.TreeView(run.search)
        self._set_playing(self.clock.running and time > 0)
        self.to_solution.description = f"Next {run.search.solution_name}"
        self.to_solution.tooltip = self.to_solution.description
        set_visible(self.to_solution, bool(run.search.solutions))
        set_visible(self.picture, run[0].scene is not None)
        self._show(min(time, run.search.end))

    def _show(self, time: int) -> None:
        """Work out the times at which it stops. The last one shows how the run ends."""
        search = self.run.search
        stops = [np.array(search.tree.times), np.array([search.end], np.uint32)]
        stops += [search.refusals.times] if self.unit.value == "try" else []
        self._stops = (
            range(search.end + 1) if self.unit.value == "line" else np.unique(np.concatenate(stops))
        )
        self.slider.max = len(self._stops) - 1
        self._go(time)

    def go_to_line(self, time: int) -> None:
        self.unit.value = "line"
        self._show(time)

    def _time_at(self, position: int) -> int:
        return int(self._stops[max(0, min(position, len(self._stops) - 1))])

    def _position_at(self, time: int) -> int:
        return bisect_right(self._stops, time) - 1

    def _jump(self, find: Callable[[int], int | None]) -> None:
        self._set_playing(False)
        time = find(self.time)
        self._go(self.time if time is None else time)

    def _step(self, by: int) -> None:
        position = self._position_at(self.time)
        is_between = self._time_at(position) < self.time
        self._jump(lambda _: self._time_at(position + by + (is_between and by < 0)))

    def _to_solution(self) -> None:
        search = self.run.search
        is_last = search.next_solution(self.time) is None
        self._jump(search.next_solution)
        if is_last:
            self.say(f"{self.message} No later {search.solution_name} is recorded.")

    def _to_node_at(self, point: tuple[float, float]) -> None:
        node = self._tree.node_near(*point)
        self._jump(lambda _: None if node is None else self._tree.tree.time_of(node))

    def _to_neighbour(self, key: tuple[int, int]) -> None:
        """Up is the parent, down the first child, and sideways a sibling."""
        (down, across), tree = key, self._tree.tree
        node = tree.node_at(self.time)
        if down:
            node = tree.parent[node] if down < 0 else next(tree.children(node), node)
        elif node:
            siblings = list(tree.children(tree.parent[node]))
            node = siblings[max(0, min(siblings.index(node) + across, len(siblings) - 1))]
        self._jump(lambda _: tree.time_of(node))

    def _play_or_pause(self) -> None:
        if self.time == self.run.search.end:
            self._go(0)
        self._set_playing(not self.clock.running)

    def _set_playing(self, playing: bool) -> None:
        self.clock.interval, self.clock.running = 1000 / self.speed.value, playing
        self.play.description, self.play.icon = ("Pause", "pause") if playing else ("Play", "play")

    def tick(self) -> None:
        self._go(self._time_at(self._position_at(self.time) + 1))
        self._set_playing(self.time < self.run.search.end)

    def _go(self, time: int) -> None:
        search = self.run.search
        self.time, step = time, Step(search, time)
        if step.scene:
            self.picture.show(step.scene)
        self.tree.show_sheet(self._tree.sheet(time))
        self.slider.value = self._position_at(time)
        here = [trouble.sentence for trouble in self.run.trouble if trouble.time == time]
        self.say(" ".join(each for each in here if each not in step.sentence) or step.sentence)
        self.panes.value = panes_html(step, self._time_at(self.slider.value - 1))

    def _save(self, suffix: str) -> None:
        if self._job:
            return self.say("Wait for the work that is running, or stop it. Then save.")
        first = 0 if self.time == self.run.search.end else self._position_at(self.time)
        steps = [Step(self.run.search, int(time)) for time in self._stops[first : first + _FILM]]
        names = (Path(f"search-{number}{suffix}") for number in count(1))
        file = next(name for name in names if not name.exists())
        saved = f"Saved {plural(len(steps), 'step')} as {file}, in the notebook's folder."
        job = Job(partial(save_movie, steps, file, self.speed.value))
        self.follow(job, lambda _: self._end_saving(saved))

    def unfinished(self, error: GaveUp) -> None:
        self._end_saving(f"{error} Nothing was saved.")

    def _end_saving(self, news: str) -> None:
        self.load(self.run, self.time)  # It may offer to record more again.
        self.say(news)

    def still(self) -> tuple[bytes, str]:
        """The first trouble or solution says more than the empty board does."""
        search = self.run.search
        times = [each.time for each in self.run.trouble] + [search.next_solution(0)]
        telling = times[0] or self._time_at(len(self._stops) // 2)
        sheet = step_sheet(Step(search, self.time or telling), tree_picture.TreeView(search))
        return png(sheet), sheet.description

    def close(self) -> None:
        super().close()
        with suppress(AttributeError):
            del self.run, self._tree  # A notebook's history may hold on to the stepper itself.
