"""The stepper for a learner's function, and the one for a taught search, with its sliders."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from chesslab.core.board import Board, as_board, as_square
from chesslab.core.errors import plural
from chesslab.solve.placing import max_pieces
from chesslab.solve.question import Question
from chesslab.solve.tours import knights_tour
from chesslab.tracing.recorder import MAX_LINES
from chesslab.tracing.run import Run
from chesslab.tracing.trace import trace
from chesslab.widgets.controls import Slider, button, piece_slider, row, size_slider, with_number
from chesslab.widgets.panel import as_text
from chesslab.widgets.stepper import Stepper

_WHILE_DRAGGING = 40_000  # lines, which take a few hundredths of a second to record


def watch(function: Callable[..., Any] | Run, /, *args: Any, **options: Any) -> Stepper:
    """The stepper for a call, which is given as to `trace`, or for a run that is recorded."""
    run = function if isinstance(function, Run) else trace(function, *args, **options)
    return TaughtStepper(run) if run._taught_call else OwnStepper(run)


class OwnStepper(Stepper):
    """It says which variable it took for the board, and leads to the trouble."""

    def _settings(self) -> list[widgets.Widget]:
        choices = [*self.run._choices, None]
        names = [each.variable.name if each else "none" for each in choices]
        options = [(name, index) for index, name in enumerate(names)]
        self.choice = widgets.Dropdown(
            options=options, value=choices.index(self.run._chosen), description="board"
        )
        self.choice.layout.display = None if len(choices) > 1 else "none"
        self.to_trouble = button("Go to trouble", "Jump to the first step with trouble", "warning")
        self.on(self.choice, lambda: self.load(self.run._with_board(choices[self.choice.value])))
        self.on(self.to_trouble, lambda: self._jump(self._next_trouble))
        return [row(self.note, self.choice, self.to_trouble)]

    def load(self, run: Run) -> None:
        super().load(run)
        problems = [trouble.sentence for trouble in run.trouble]
        problems += [f"The recording was cut short. {run.stopped}"] if run.stopped else []
        self.note.value = as_text(" ".join([run.note, *problems]))
        self.to_trouble.layout.display = None if problems else "none"

    def _next_trouble(self, now: int) -> int:
        """The first trouble, or from one of them the next."""
        times = [trouble.time for trouble in self.run.trouble]
        times += [self.run._search.end] if self.run.stopped else []
        return next((time for time in times if now in times and time > now), times[0])


class TaughtStepper(Stepper):
    def _settings(self) -> list[widgets.Widget]:
        assert self.run._taught_call and self.run._search.rules
        self.function, self.call = self.run._taught_call
        rules = self.run._search.rules
        board, self.sliders = rules.board, {}
        if board != Board(board.rows) or self.call.get("fixed"):
            return []  # The sliders could not keep such a question valid.
        if self.function is not knights_tour and rules.piece:
            self.piece = self.sliders["piece"] = piece_slider(rules.piece)
        self.size = self.sliders["board"] = size_slider(board)
        self.size.max = max(12, board.rows)
        if self.function not in (knights_tour, max_pieces):
            self.k = self.sliders["k"] = Slider(
                rules.goal, 0, max(rules.goal or 0, self._most_k()), description="k", readout=False
            )
        for slider in self.sliders.values():
            self.on(slider, lambda: self._record(_WHILE_DRAGGING))
        return [
            row(*(s if name == "piece" else with_number(s) for name, s in self.sliders.items()))
        ]

    def _footer(self) -> list[widgets.Widget]:
        self.go_on.description = "Record more"
        return [row(self.note, self.go_on)]

    def _most_k(self) -> int:
        return Question(self.piece.value, self.size.value).ceiling + 1

    def _record(self, max_lines: int) -> None:
        if "k" in self.sliders:
            self.k.max = self._most_k()
        call = self.call | {name: slider.value for name, slider in self.sliders.items()}
        if call.get("start") is not None:
            start = as_square(call["start"], as_board(self.call["board"]))
            call["start"] = [min(each, as_board(call["board"]).rows - 1) for each in start]
        seconds = 0.3 if max_lines < MAX_LINES else 15
        self.load(trace(self.function, **call, time_limit=seconds, max_lines=max_lines))

    def load(self, run: Run) -> None:
        super().load(run)
        steps = plural(len(run) - 1, "move")
        self.note.value = as_text(
            f"Only the first {steps} are recorded. {run.stopped}"
            if run.stopped
            else f"The whole search is recorded: {steps}."
        )
        has_room = run.stopped and len(run._search.recording) < MAX_LINES
        self.offer((lambda: self._record(MAX_LINES)) if has_room else None)
