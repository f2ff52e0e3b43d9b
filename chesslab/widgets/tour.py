"""Find a knight's tour, slide along it, or watch the plain search as it runs."""

from collections.abc import Sequence
from functools import partial

import ipywidgets as widgets

from chesslab.core.board import Board, BoardLike, Square, SquareLike, as_square
from chesslab.core.errors import GaveUp, one_of
from chesslab.core.pieces import KNIGHT, reaches
from chesslab.core.results import Tour
from chesslab.core.scene import Scene
from chesslab.core.words import plural
from chesslab.drawing import charts
from chesslab.solvers import surveys
from chesslab.solvers.fast.plain_tour import LiveSearch
from chesslab.solvers.tours import METHODS, knights_tour, read_tour_grid
from chesslab.widgets.controls import button, column, columns, row, size_slider
from chesslab.widgets.panel import Panel
from chesslab.widgets.picture import Picture
from chesslab.widgets.wired import ChoiceSlider, Slider

Starts = dict[Square, bool | None]
Race = dict[str, tuple[int, str]]
VIEWS = ("tour", "starts", "race")
_SPEEDS = (2, 10, 100, 1_000, 10_000, 100_000)  # changes of the board in a second


class TourExplorer(Panel):
    def __init__(
        self, size: BoardLike, start: SquareLike, method: str, closed: bool, view: str
    ) -> None:
        super().__init__()
        self.size = size_slider(size)
        self.start = as_square(start, Board(self.size.value))
        self.method = widgets.Dropdown(
            options=METHODS, value=one_of(method, "method", METHODS), description="method"
        )
        self.closed = widgets.Checkbox(bool(closed), description="closed", indent=False)
        self.view = widgets.Dropdown(
            options=VIEWS, value=one_of(view, "view", VIEWS), description="show"
        )
        self.move = Slider("move", 1, 1, 1, digits=5)
        self.speed = ChoiceSlider("speed", _SPEEDS, 10, "{:,}/s".format)
        self.run = button("Run the plain search", "Watch the plain search as it runs", "play")
        self.click = self.guarded(self._start_at)
        self.picture = Picture(380, square=self.click)
        self._path: Sequence[Square] = ()
        self._race: Race = {}
        self._live: LiveSearch | None = None
        for control in (self.size, self.method, self.closed, self.view):
            self.on(control, self._ask)
        self.on(self.move, self._draw)
        self.on(self.run, self._run)
        menus = row(self.method, self.view, self.closed)
        controls = [self.size, menus, self.move, self.speed, row(self.run), self.search_row]
        self.lay_out(self._ask, columns(self.picture, column(*controls, self.status)))

    @property
    def _board(self) -> Board:
        return Board(self.size.value)

    @property
    def _wanted(self) -> str:
        return "closed tour" if self.closed.value else "tour"

    def _start_at(self, square: Square) -> None:
        self.start = square
        if self.view.value == "starts":
            self.view.value = "tour"
        self._ask()

    def _ask(self) -> None:
        board, method, closed = self._board, self.method.value, self.closed.value
        last = board.rows - 1
        self.start = start = min(self.start[0], last), min(self.start[1], last)
        self._live, self.clock.running = None, False
        self.method.disabled = self.view.value != "tour"  # The other views choose their own.
        self.move.disabled = True

        def tour(seconds: float) -> Tour:
            return knights_tour(board, start, method, closed=closed, time_limit=seconds)

        def starts(_: float) -> Starts:
            return surveys.tour_starts(board, None, closed)

        def race(seconds: float) -> Race:
            quickest_first = dict(reversed([*surveys.METHODS.items()]))
            finished.update(surveys.race(board, start, quickest_first, seconds, closed))
            return finished

        self._race = finished = Race()
        doing, bare = f"Searching for a {self._wanted} on {board}", partial(self._show_path, ())
        if self.view.value == "tour":
            quick = method in ("auto", "warnsdorff") or board.rows <= 4
            self.search(tour, self._show_tour, f"{doing} from {start}", bare, quick)
        elif self.view.value == "starts":
            self.search(starts, self._show_starts, doing, bare, board.rows <= 8)
        else:
            self.search(race, self._show_race, f"{doing} from {start}", bare)

    def _show_path(self, path: Sequence[Square]) -> None:
        self._path = path
        self.move.max = self.move.value = max(len(path), 1)
        self.move.disabled = not path or self.clock.running
        self._draw()

    def _draw(self) -> None:
        path = self._path[: self.move.value] or [self.start]
        closed = len(path) == self.size.value**2 and reaches(KNIGHT, path[-1], path[0])
        self.picture.show(Scene(self._board, KNIGHT, path=path, closed=closed))

    def _show_tour(self, tour: Tour) -> None:
        self._show_path(tour.path)
        work = plural(tour.visits, "visit")
        work += f", {plural(tour.calls, 'call')}" if self.method.value == "plain" else ""
        if tour:
            kind = "closed tour" if tour.closed else "tour"
            outcome = f"A {kind} from {tour.start} to {tour.path[-1]}: {work}."
        else:
            outcome = f"There is no {self._wanted} from {tour.start}. {tour.reason}"
            outcome += f" ({work})" if tour.visits else ""
        self.say(f"{outcome} Click a square to start there, or use the arrow keys and Enter.")

    def unfinished(self, error: GaveUp) -> None:
        if self.view.value == "race":
            running = [name for name in surveys.METHODS if name not in self._race][-1]
            self._show_race(self._race | {running: (error._steps, "not finished")})
        elif error.partial is None:
            super().unfinished(error)
        else:
            self._show_path(error.partial.path)
            self.say(str(error))

    def _show_starts(self, starts: Starts) -> None:
        self.picture.show(Scene(self._board, starts=starts))
        count = f"{sum(map(bool, starts.values())):,} of the {len(starts):,}"
        self.say(f"A {self._wanted} can start on {count} squares. Click a square to try it.")

    def _show_race(self, results: Race) -> None:
        title = f"{self._wanted.capitalize()}s on {self._board} from {self.start}"
        self.say(charts.describe_race(results))
        plot = partial(charts.race_chart, results=results, title=title)
        self.picture.show_chart(plot, f"{title}. {self.message}")

    def _run(self) -> None:
        self.drop_search()
        self.view.value, self.method.value, self.method.disabled = "tour", "plain", False
        if not self._live or self._live.finished:
            self._live = LiveSearch(read_tour_grid(self._board, self.start, self.closed.value))
        self._play(True)

    def _play(self, is_running: bool) -> None:
        assert self._live
        self.clock.running = is_running
        self.offer("Stop" if is_running else "Go on", partial(self._play, not is_running))
        if is_running:
            self.tick()
        else:
            self._show_live(self._live, "Paused")

    def tick(self) -> None:
        assert self._live
        frames_a_second = min(self.speed.chosen, 10)
        self.clock.interval = 1000 / frames_a_second
        self._live.advance(self.speed.chosen // frames_a_second)
        self.clock.running = not self._live.finished
        wanted = f"{self._wanted} from {self.start}"
        ending = f"A {wanted} is found" if self._live.path else f"There is no {wanted}"
        self._show_live(self._live, ending if self._live.finished else "Running")

    def _show_live(self, live: LiveSearch, state: str) -> None:
        self._show_path([live.grid.square(cell) for cell in live.path])
        if live.finished:
            self.offer()
        work = f"{plural(live.calls, 'call')}, {plural(live.visits, 'visit')}"
        self.say(f"{state}: {work}, depth {len(live.path):,}.")
