"""The stepper for a learner's function, and the one for a taught search, with its sliders."""

import dis
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import ipywidgets as widgets

from chesslab.core import process
from chesslab.core.board import Board, as_board, as_square
from chesslab.core.errors import plural
from chesslab.solve.placing import max_pieces
from chesslab.solve.question import Question
from chesslab.solve.tours import knights_tour
from chesslab.tracing.guard import TOO_LARGE
from chesslab.tracing.recorder import MAX_LINES, Recording
from chesslab.tracing.run import Run
from chesslab.tracing.trace import plan, trace
from chesslab.tracing.variable import TOO_MANY_CHANGES
from chesslab.widgets.controls import button, k_slider, piece_slider, row, size_slider
from chesslab.widgets.panel import Slow, as_text
from chesslab.widgets.stepper import Stepper
from chesslab.widgets.wired import Slider

_WHILE_DRAGGING = 40_000  # lines, which take a few hundredths of a second to record
_FIRST_LOOK = 1.0  # seconds before the stepper opens on what has been recorded so far
_OPTIONS = ("board", "piece", "size", "time_limit", "max_lines")


def watch(function: Callable[..., Any] | Run, /, *args: Any, **options: Any) -> Stepper:
    """The stepper for a call, which is given as to `trace`, or for a run that is recorded."""
    if isinstance(function, Run):
        return _stepper(function)
    if not (process.is_person_in_notebook() and _is_last_in_cell(sys._getframe(1))):
        return _stepper(trace(function, *args, **options))
    settings = {name: options.pop(name) for name in _OPTIONS if name in options}
    return open_while_recording(*plan(function, args, options, **settings))


def open_while_recording(recording: Recording, read: Callable[[Recording], Run]) -> Stepper:
    def record(_seconds: float = 0) -> Run:
        recording.record()
        return read(recording)

    job = process.Job(record)
    try:
        if job.done.wait(_FIRST_LOOK):
            return _stepper(job.outcome.result())
        with process.foreground():
            stepper = _stepper(read(recording.so_far()))
    except BaseException:
        job.stopped.set()
        raise
    stepper.guarded(stepper.follow)(job, Slow(record, stepper.extend, ""))
    if isinstance(stepper, OwnStepper):
        process.finish_before_next_cell(job)
    return stepper


def _stepper(run: Run) -> Stepper:
    return TaughtStepper(run) if run._taught_call else OwnStepper(run)


def _is_last_in_cell(caller: FrameType) -> bool:
    """Is the stepper about to be shown? If more code follows, that may need the call to be over."""
    later = (op for op in dis.get_instructions(caller.f_code) if op.offset > caller.f_lasti)
    following = next(op for op in later if op.opname != "CALL")
    return following.opname == "PRINT_EXPR" or following.argrepr == "INTRINSIC_PRINT"


class OwnStepper(Stepper):
    """It says which variable it took for the board, and leads to the trouble."""

    def _settings(self) -> list[widgets.Widget]:
        self.choice = widgets.Dropdown(description="board")
        self.to_trouble = button("Go to trouble", "Jump to the first step with trouble", "warning")
        self.on(self.choice, lambda: self.load(self.run._with_board(self.choice.value or None)))
        self.on(self.to_trouble, lambda: self._jump(self._next_trouble))
        return [row(self.choice, self.to_trouble)]

    def load(self, run: Run, time: int = 0) -> None:
        super().load(run, time)
        self.choice.options = [*((each.variable.name, each) for each in run._choices), ("none", 0)]
        self.choice.value = run._chosen or 0
        self.choice.layout.display = None if run._choices else "none"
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
        board, self.go_on.description = rules.board, "Record more"
        self.sliders: dict[str, Slider] = {}
        if board != Board(board.rows) or self.call.get("fixed"):
            return []  # The sliders could not keep such a question valid.
        if self.function is not knights_tour and rules.piece:
            self.piece = self.sliders["piece"] = piece_slider(rules.piece)
        self.size = self.sliders["board"] = size_slider(board, max(12, board.rows))
        if self.function not in (knights_tour, max_pieces):
            k = rules.goal or 0
            self.k = self.sliders["k"] = k_slider(k, max(k, self._most_k()))
        for slider in self.sliders.values():
            self.on(slider, self._record_the_start)
        return [row(*self.sliders.values())]

    def _most_k(self) -> int:
        return Question(self.piece.chosen, self.size.value).ceiling + 1

    def _question(self) -> dict[str, Any]:
        call = self.call | {
            name: getattr(slider, "chosen", slider.value) for name, slider in self.sliders.items()
        }
        if call.get("start") is not None:
            start = as_square(call["start"], as_board(self.call["board"]))
            last = as_board(call["board"]).rows - 1
            call["start"] = [min(each, last) for each in start] if self.sliders else start
        return call

    def _record_the_start(self) -> None:
        self.offer(None)
        if "k" in self.sliders:
            self.k.max = self._most_k()
        self.load(
            trace(self.function, **self._question(), time_limit=0.3, max_lines=_WHILE_DRAGGING)
        )

    def _record_more(self) -> None:
        record = partial(trace, self.function, **self._question())
        self.follow(process.Job(record), Slow(lambda _: record(), self.extend, ""))

    def load(self, run: Run, time: int = 0) -> None:
        super().load(run, time)
        steps = plural(len(run) - 1, "move")
        self.note.value = as_text(
            f"Only the first {steps} are recorded. {run.stopped}"
            if run.stopped
            else f"The whole search is recorded: {steps}."
        )
        outcome = run._search.recording.outcome
        is_full = len(run._search.recording) >= MAX_LINES or outcome.limit in (
            TOO_LARGE,
            TOO_MANY_CHANGES,
        )
        self.offer(self._record_more if run.stopped and not is_full else None)
