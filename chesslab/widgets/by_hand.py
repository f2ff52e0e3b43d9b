"""The panel in which the learner makes each move of a run."""

from collections.abc import Callable
from functools import partial
from inspect import isfunction, unwrap
from typing import Any

import ipywidgets as widgets

from chesslab.assessment.calling import Calling
from chesslab.assessment.exercise import Choosing
from chesslab.assessment.moves import MAX_LINES, require_end
from chesslab.assessment.repeatable import IN_ORDER, Repeatable
from chesslab.checking.report import Report
from chesslab.checking.traced import trace
from chesslab.core.errors import InputError
from chesslab.drawing.canvas import png
from chesslab.drawing.movie import step_sheet
from chesslab.puzzles.boards import OnSquares
from chesslab.puzzles.search import search
from chesslab.stepping.run import Run
from chesslab.stepping.taught import is_taught
from chesslab.widgets.controls import button, row, set_visible
from chesslab.widgets.panel import Panel, as_text
from chesslab.widgets.panes import panes_html
from chesslab.widgets.picture import Picture
from chesslab.widgets.wired import Line

_MOST_STEPS = 500
_WHOLE_VALUE = 200  # characters. The next move may depend on any part of a value.


def by_hand(function: Any, /, *args: Any, **options: Any) -> Panel:
    """You are the computer: make each move of this call. It takes what `watch` takes."""
    is_own = isfunction(unwrap(function)) and not is_taught(function)
    code = Repeatable(function) if is_own else None
    if isinstance(function, Report | Run):
        run = function.run if isinstance(function, Report) else function
    else:
        options.setdefault("max_lines", MAX_LINES)
        run = trace(code.fresh(args) if code else function, *args, **options)
    if run is None:
        raise InputError("This report has no failing call to follow by hand.")
    require_end(run, "This call")
    if len(run) == 1:
        raise InputError(f"There is no move to make. {run.note}")
    if run.setting.call.function is search and not run.search.rules:
        raise InputError("The search of this puzzle makes no choice, so there is no move to make.")
    if len(run) > _MOST_STEPS:
        raise InputError(f"{len(run):,} steps are too many to do by hand. Choose a smaller case.")
    remark = f" {IN_ORDER}" if code and code.has_sorted else ""
    if run.chosen and run.search.rules:
        remark += run.chosen.how_to_read
    return ByHand(Choosing(run.search) if run.search.rules else Calling(run), remark)


class ByHand(Panel):
    def __init__(self, exercise: Choosing | Calling, remark: str) -> None:
        super().__init__()
        self.exercise = exercise
        self.click = self.guarded(partial(self._answer, True))
        self.has_squares = isinstance(exercise.search.rules, OnSquares)
        self.picture = Picture(262, square=self.click) if self.has_squares else Picture(262)
        self.prompt, self.panes = widgets.HTML(), widgets.HTML().add_class("chesslab-panes")
        self.reveal = button("Show me", "Make this move for me")
        self.on(self.reveal, lambda: self._move(exercise.show))
        self.options: list[Any] = []
        self.buttons = row()
        if isinstance(exercise, Calling):
            controls = self._for_calls(exercise)
        else:
            controls = self._for_choices()
        self.task += remark
        self.controls = row(*controls, self.reveal)
        self.status.layout.min_height = "38px"
        stage = widgets.Box([self.picture.add_class("chesslab-board"), self.panes])
        room = widgets.VBox([stage.add_class("chesslab-stage")]).add_class("chesslab-room")
        self.lay_out(self._show, self.prompt, self.controls, self.status, room)

    def _for_choices(self) -> list[widgets.Widget]:
        self.task = (
            "Click the square that the code chooses"
            if self.has_squares
            else "Press what the code chooses"
        )
        self.task += ", or press Undo if it takes one back."
        self.task += " On the board, the arrow keys and Enter work too." * self.has_squares
        self.undo = button("Undo", "Take the newest choice back", "undo")
        self.on(self.undo, partial(self._answer, False))
        return [self.undo, self.buttons]

    def _for_calls(self, exercise: Calling) -> list[widgets.Widget]:
        tree = exercise.tree
        is_brief = any(tree.asked(call) != [*call.arguments] for call in tree.calls.values())
        self.task = f"Type the next call, as {tree.forms} with its values. "
        self.task += "Its other arguments may be left out. " * is_brief
        self.task += "Or, if this call ends first, type return and what it returns. Press Enter."
        self.task += " If an exception ends it, type raise." * bool(tree.raising)
        self.task += tree.search.unseen
        self.enter = self.guarded(lambda text: self._move(partial(exercise.answer_text, text)))
        return [Line(self.enter, description="your move")]

    def _answer(self, is_forward: bool, said: Any = None) -> None:
        self._move(partial(self.exercise.answer, is_forward, said))

    def _move(self, make: Callable[[], str]) -> None:
        if not self.exercise.is_over:
            done = self.exercise.done
            self.say(make())
            if self.exercise.done > done:
                self._show()

    def _show(self) -> None:
        exercise = self.exercise
        if scene := exercise.scene:
            self.picture.show(scene)
        set_visible(self.picture, bool(scene))
        self.panes.value = panes_html(exercise.step, exercise.step.time, _WHOLE_VALUE)
        asking = f"Move {exercise.done + 1} of {len(exercise.turns)}. {self.task}"
        self.prompt.value = as_text(
            "Run the cell again for another go." if exercise.is_over else asking
        )
        set_visible(self.controls, not exercise.is_over)
        if isinstance(exercise, Choosing) and not self.has_squares:
            self._offer_choices(exercise)

    def _offer_choices(self, exercise: Choosing) -> None:
        """The buttons are used again, so that the keyboard's focus stays on one."""
        self.options = exercise.options
        for at in range(len(self.buttons.children), len(self.options)):
            self.buttons.children += (button(""),)
            self.on(self.buttons.children[at], partial(self._press, at))
        for each, choice in zip(self.buttons.children, self.options, strict=False):
            each.description = exercise.rules.name_of(choice)
        for at, each in enumerate(self.buttons.children):
            set_visible(each, at < len(self.options))

    def _press(self, at: int) -> None:
        self._answer(True, self.options[at])

    def still(self) -> tuple[bytes, str]:
        sheet = step_sheet(self.exercise.step, None)
        return png(sheet), sheet.description
