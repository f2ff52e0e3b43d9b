"""Slide through all the placements of k pieces."""

from contextlib import suppress

import ipywidgets as widgets

from chesslab.core.board import Board, BoardLike
from chesslab.core.errors import GaveUp, one_of, plural
from chesslab.core.limits import TIME_LIMIT, Budget
from chesslab.core.pieces import PieceLike
from chesslab.core.results import Placement
from chesslab.core.scene import Scene
from chesslab.drawing import charts
from chesslab.drawing.canvas import figure_png
from chesslab.drawing.layers import short
from chesslab.drawing.painter import PIXELS
from chesslab.solve import surveys
from chesslab.solve.placements import Placements
from chesslab.solve.placing import counts_by_k, find_placement, placements
from chesslab.solve.question import Question
from chesslab.widgets.controls import (
    Slider,
    column,
    columns,
    piece_slider,
    row,
    size_slider,
    with_number,
)
from chesslab.widgets.panel import Panel
from chesslab.widgets.picture import Picture

VIEWS = ("placement", "heat map", "count for each k")
_LONGEST_SLIDER = 10**15  # A browser holds whole numbers exactly only this far.


class PlacementsExplorer(Panel):
    def __init__(self, piece: PieceLike, size: BoardLike, k: int | str | None, view: str) -> None:
        super().__init__()
        self.piece, self.size = piece_slider(piece), size_slider(size)
        question = Question(self.piece.value, self.size.value)
        with Budget(TIME_LIMIT) as budget:
            self._wanted_k = None if k is None else question.read_k(k, budget)
        self.k = Slider(0, 0, 1, description="k", readout=False)
        self.view = widgets.Dropdown(
            options=VIEWS, value=one_of(view, "view", VIEWS), description="show"
        )
        self.index = Slider(1, 1, 1, description="placement", readout=False)
        self.picture = Picture(400)
        self._found: Placements | None = None  # once they are counted
        self.on(self.piece, self._ask)
        self.on(self.size, self._ask)
        self.on(self.k, self._choose_k)
        self.on(self.view, self._ask)
        self.on(self.index, self._show_chosen)
        self.lay_out(
            self._ask,
            row(with_number(self.size)),
            row(self.piece, with_number(self.k)),
            row(with_number(self.index, width=110), self.view),
            columns(self.picture, column([self.status, row(self.go_on)], 240)),
        )

    @property
    def _board(self) -> Board:
        return Board(self.size.value)

    @property
    def _name(self) -> str:
        return f"{plural(self.k.value, self.piece.value.name)} on {self._board}"

    def _choose_k(self) -> None:
        self._wanted_k = self.k.value
        self._ask()

    def _ask(self) -> None:
        """Unless k has been chosen it follows the size. The slider ends at one too many."""
        piece, board = self.piece.value, self._board
        ceiling = Question(piece, board).ceiling
        self.k.max = ceiling + 1
        self.k.value = k = min(board.rows, ceiling) if self._wanted_k is None else self._wanted_k
        self._found, self.index.max, self.index.disabled = None, 1, True
        is_small, k = board.rows <= 8, self.k.value

        def count(seconds: float) -> Placements:
            found = placements(piece, board, k, time_limit=seconds)
            _ = found.total  # counted here, in the background
            return found

        def heat(seconds: float) -> Scene:
            return surveys.heat(placements(piece, board, k, time_limit=seconds))

        def chart(seconds: float) -> tuple[bytes, str]:
            by_k = dict(enumerate(counts_by_k(piece, board, time_limit=seconds)))
            title = f"{piece}s on {board}"
            picture = figure_png(
                PIXELS, lambda ax: charts.log_chart(ax, {"placements": by_k}, "pieces, k", title)
            )
            return picture, charts.describe_counts(by_k, title)

        if self.view.value == "placement":
            self.search(count, self._counted, self._show_any, self._gave_up, is_small)
        elif self.view.value == "heat map":
            self.search(heat, self._show_heat, self._show_any, self._gave_up, is_small)
        else:
            self.search(chart, self._show_chart, self._show_any, self._gave_up)

    def _show_any(self) -> None:
        """The board comes first, and the count follows."""
        found = None
        with suppress(GaveUp):
            found = find_placement(self.piece.value, self._board, self.k.value, time_limit=0.1)
        self.picture.show(Scene(self._board, self.piece.value, found.squares if found else ()))
        self.say(f"{'One placement of ' if found else ''}{self._name}. Counting…")

    def _gave_up(self, error: GaveUp) -> None:
        self.say(f"{self._name}: too many to count in this time. {error}")

    def _counted(self, found: Placements) -> None:
        if not found.total:
            self.picture.show(Scene(found.board, found.piece, ()))
            return self.say(f"There is no placement of {self._name}: they do not fit.")
        self._found = found
        self.index.max, self.index.disabled = min(found.total, _LONGEST_SLIDER), False
        self._show_chosen()

    def _show_chosen(self) -> None:
        if (found := self._found) is None:
            return
        number, total = int(self.index.value), found.total
        count = f"{total:,}" if total < 10**60 else f"about {short(total)} (exactly {total})"
        rest = " The slider holds the first of them." if total > _LONGEST_SLIDER else ""

        def fetch(seconds: float) -> Placement:
            found._seconds = seconds
            return found[number - 1]

        def done(placement: Placement) -> None:
            self.picture.show(Scene(placement.board, placement.piece, placement.squares))
            self.say(f"{self._name}: placement {number:,} of {count}.{rest}")

        def say(state: str) -> None:
            self.say(f"{self._name}: there are {count} placements. {state}")

        self.search(
            fetch,
            done,
            lambda: say(f"Looking for number {number:,}…"),
            lambda _: say(f"Number {number:,} takes longer to find, so another one is shown."),
            is_quick=found.board.rows <= 8,
        )

    def _show_heat(self, scene: Scene) -> None:
        self.picture.show(scene)
        self.say(f"{self._name}: how many of the placements hold each square.")

    def _show_chart(self, chart: tuple[bytes, str]) -> None:
        self.picture.show_png(*chart)
        self.say(chart[1])
