"""Find a knight's tour, slide along it, or watch the plain search as it runs."""

from collections.abc import Sequence

import ipywidgets as widgets

from chesslab.core.board import Board, BoardLike, Square, SquareLike, as_square
from chesslab.core.errors import GaveUp, one_of, plural
from chesslab.core.pieces import KNIGHT
from chesslab.core.results import Tour
from chesslab.core.scene import Scene
from chesslab.drawing import charts
from chesslab.drawing.canvas import figure_png
from chesslab.drawing.painter import PIXELS
from chesslab.fast.plain_tour import LiveSearch
from chesslab.solve import surveys
from chesslab.solve.tours import METHODS, knights_tour, read_course
from chesslab.widgets.controls import Slider, button, column, columns, row, size_slider, with_number
from chesslab.widgets.panel import Panel
from chesslab.widgets.picture import Picture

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
        self.move = Slider(1, 1, 1, description="move")
        self.speed = widgets.SelectionSlider(
            options=[(f"{n:,}/s", n) for n in _SPEEDS], value=10, description="speed"
        )
        self.run = button("Run the plain search", "Watch the plain search as it runs", "play")
        self.stop = button("Stop", icon="stop")
        self.click = self.guarded(self._start_at)
        self.picture = Picture(400, on_click=self.click)
        self._path: Sequence[Square] = ()
        self._live: LiveSearch | None = None
        for control in (self.size, self.method, self.closed, self.view):
            self.on(control, self._ask)
        self.on(self.move, lambda: self._draw(self._path[: self.move.value]))
        self.on(self.run, self._run)
        self.on(self.stop, self._stop)
        side = [
            row(self.move),
            row(self.run, self.stop),
            row(self.speed),
            self.status,
            row(self.go_on),
        ]
        self.lay_out(
            self._ask,
            row(with_number(self.size)),
            row(self.method, self.view, self.closed),
            columns(self.picture, column(side, 280)),
        )

    @property
    def _board(self) -> Board:
        return Board(self.size.value)

    def _start_at(self, square: Square) -> None:
        self.start = square
        self._ask()

    def _ask(self) -> None:
        board, method, closed = self._board, self.method.value, self.closed.value
        self.start = start = (
            min(self.start[0], board.rows - 1),
            min(self.start[1], board.cols - 1),
        )
        self._live, self.clock.running, self.move.disabled = None, False, True

        def tour(seconds: float) -> Tour:
            return knights_tour(board, start, method, closed=closed, time_limit=seconds)

        def starts(seconds: float) -> Scene:
            return Scene(board, starts=surveys.tour_starts(board, seconds))

        def race(seconds: float) -> tuple[bytes, str]:
            results = surveys.race(board, start, surveys.METHODS, seconds / 2)
            title = f"Open tours on {board} from {start}"
            picture = figure_png(PIXELS, lambda ax: charts.race_chart(ax, results, title))
            return picture, charts.describe_race(results)

        def meanwhile() -> None:
            self._draw([start])
            self.say(f"Searching on {board} from {start}…")

        if self.view.value == "tour":
            is_quick = method in ("auto", "warnsdorff") or board.rows <= 4
            self.search(tour, self._show_tour, meanwhile, self._gave_up, is_quick)
        elif self.view.value == "starts":
            self.search(starts, self._show_starts, meanwhile, self._gave_up, board.rows <= 8)
        else:
            self.search(race, self._show_race, meanwhile, self._gave_up)

    def _draw(self, path: Sequence[Square]) -> None:
        self.picture.show(Scene(self._board, KNIGHT, path=path or [self.start]))

    def _show_path(self, path: Sequence[Square]) -> None:
        self._path = path
        self.move.max = self.move.value = max(len(path), 1)
        self.move.disabled = not path
        self._draw(path)

    def _show_tour(self, tour: Tour) -> None:
        self._show_path(tour.path)
        work = plural(tour.visits, "visit")
        work += f", {plural(tour.calls, 'call')}" if self.method.value == "plain" else ""
        if tour:
            outcome = (
                f"A {'closed ' * tour.closed}tour from {tour.start} to {tour.path[-1]}: {work}."
            )
        else:
            outcome = f"There is no tour from {tour.start}. {tour.reason}" + f" ({work})" * bool(
                tour.visits
            )
        self.say(f"{outcome} Click a square to start there, or use the arrow keys and Enter.")

    def _gave_up(self, error: GaveUp) -> None:
        if error.partial is not None:
            self._show_path(error.partial.path)
        self.say(str(error))

    def _show_starts(self, scene: Scene) -> None:
        self.picture.show(scene)
        count = sum(map(bool, (scene.starts or {}).values()))
        self.say(
            f"An open tour can start on {count:,} of the {len(scene.board.squares):,} squares."
        )

    def _show_race(self, chart: tuple[bytes, str]) -> None:
        self.picture.show_png(*chart)
        self.say(chart[1])

    def _run(self) -> None:
        self.offer(None)
        if not self._live or self._live.finished:
            self._live = LiveSearch(read_course(self._board, self.start, self.closed.value))
        self.move.disabled, self.clock.running = True, True
        self.tick()

    def _stop(self) -> None:
        if self._live and self.clock.running:
            self.clock.running = False
            self._show_live(self._live, "Stopped. Run it again to go on")
        elif self._thread and self._thread.is_alive():
            self.offer(self._ask)
            self.say("Stopped before an answer was found.")

    def tick(self) -> None:
        assert self._live
        frames_a_second = min(self.speed.value, 10)
        self.clock.interval = 1000 / frames_a_second
        self._live.advance(self.speed.value // frames_a_second)
        self.clock.running = not self._live.finished
        ending = "A tour is found" if self._live.path else "There is no tour"
        self._show_live(self._live, ending if self._live.finished else "Running")

    def _show_live(self, live: LiveSearch, state: str) -> None:
        path = [live.course.square(cell) for cell in live.path]
        if self.clock.running:
            self._draw(path)
        else:
            self._show_path(path)
        work = f"{plural(live.calls, 'call')}, {plural(live.visits, 'visit')}"
        self.say(f"{state}: {work}, depth {len(path):,}.")
