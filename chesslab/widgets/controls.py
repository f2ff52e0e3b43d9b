"""The controls that the explorers share."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from chesslab.core.board import MAX_SIDE, BoardLike, as_board
from chesslab.core.errors import InputError
from chesslab.core.pieces import STANDARD, PieceLike, as_piece


class Slider(widgets.IntSlider):
    def get_state(self, *args: Any, **options: Any) -> dict[str, Any]:
        """`max` must come before `value`, or the browser clamps a new value to the old range."""
        return dict(sorted(super().get_state(*args, **options).items()))


def piece_slider(piece: PieceLike) -> widgets.SelectionSlider:
    pieces = dict.fromkeys([*STANDARD.values(), as_piece(piece)])
    options = [(each.name, each) for each in pieces]
    return widgets.SelectionSlider(options=options, value=as_piece(piece), description="piece")


def size_slider(size: BoardLike) -> Slider:
    board = as_board(size)
    if board.rows != board.cols or board.blocked:
        raise InputError(f"The size slider needs a plain square board, such as 8, not {board}.")
    return Slider(board.rows, 1, MAX_SIDE, description="size", readout=False)


def with_number(slider: Slider, width: int = 64) -> widgets.HBox:
    """A slider beside a box in which its value can be typed."""
    number = widgets.BoundedIntText(
        slider.value, slider.min, slider.max, description=slider.description
    )
    number.layout.width = f"{width}px"
    widgets.dlink((slider, "max"), (number, "max"))
    widgets.link((slider, "value"), (number, "value"))
    return widgets.HBox([slider, number.add_class("chesslab-number")]).add_class("chesslab-sized")


def button(words: str, tooltip: str = "", icon: str = "") -> widgets.Button:
    return widgets.Button(description=words, tooltip=tooltip or words, icon=icon)


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class("chesslab-row")


def columns(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class("chesslab-columns")


def column(children: Sequence[Any], width: int) -> widgets.VBox:
    """It takes at least this width, and moves to a line of its own in a narrow window."""
    return widgets.VBox(children, layout={"flex": f"1 1 {width}px", "min_width": "0"})


def set_visible(widget: widgets.Widget, visible: bool) -> None:
    """A hidden control keeps its room, so that the page does not jump."""
    widget.layout.visibility = "visible" if visible else "hidden"
