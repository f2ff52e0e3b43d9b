"""A recorded search, as a sequence of steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple, overload

from chesslab.core.board import Board
from chesslab.core.lazy import lazy
from chesslab.core.showable import Showable
from chesslab.core.words import plural
from chesslab.puzzles.as_is import cells_of
from chesslab.puzzles.puzzle import Puzzle
from chesslab.recording.guard import shown
from chesslab.recording.recorder import Recording
from chesslab.recording.variable import Variable
from chesslab.scripts.script import Script
from chesslab.tracing.candidates import Candidate
from chesslab.tracing.descent import Descent
from chesslab.tracing.search import Search
from chesslab.tracing.step import Step
from chesslab.tracing.trouble import Trouble, first_conflict, forgotten_undo, shared_rows

_NEARLY_AS_LIKELY = 0.9  # A variable with this share of the best score is named as a rival.


class Call(NamedTuple):
    function: Any
    arguments: dict[str, Any]  # the very objects, by the names of their parameters
    before: dict[str, Any]  # copies of them, made before the call
    size: Board | None  # if it was given


@dataclass(frozen=True)
class Setting:
    """What is known of a recorded call, whichever variable is taken for its board."""

    recording: Recording
    candidates: Sequence[Candidate]
    told: Puzzle | None = None
    arguments: Sequence[Any] = ()
    is_right: bool | None = None  # as a task judges its result
    call: Call | None = None
    taught_call: tuple[Any, dict[str, Any]] | None = None  # the kit's function, and its arguments


class Run(Sequence[Step], Showable):
    """One step for the start, and one for each change of the board.

    `result` is what the function returned. `stopped` is None, or why the recording was cut short.
    """

    def __init__(self, setting: Setting, chosen: Candidate | None) -> None:
        self.setting, self.chosen = setting, chosen
        recording, told = setting.recording, setting.told
        if chosen:
            self.search = Search(recording, chosen.puzzle, tree := chosen.tree())
            if chosen.undoes_by_itself and self.search.solutions == [len(tree) - 1]:
                # While the one answer is handed back up, the picture should go on showing it.
                tree.end_at_last_node()
        else:
            self.search = Search(recording, told, None, setting.arguments, _overlay(setting))
        self.result: Any = recording.outcome.result
        self.stopped: str | None = self.search.stopped
        self.variable: str | None = chosen.variable.name if chosen else None

    def __len__(self) -> int:
        return len(self.search.tree.times)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        times = self.search.tree.times[index]
        if isinstance(times, int):
            return Step(self.search, times)
        return [Step(self.search, time) for time in times]

    @property
    def solutions(self) -> list[int] | None:
        """The indices of the steps that are solutions, or None if that is not known."""
        nodes = self.search.solutions
        return None if nodes is None else [*dict.fromkeys(self.search.tree.born[n] for n in nodes)]

    @lazy
    def trouble(self) -> list[Trouble]:
        """The first step with each kind of trouble, earliest first."""
        chosen, is_right = self.chosen, self.setting.is_right
        if not chosen or is_right:
            return []
        if aliased := shared_rows(chosen.variable):
            return [aliased]
        conflict = first_conflict(self.search, is_right is False)
        undo = None if chosen.undoes_by_itself else forgotten_undo(self.search)
        if undo and conflict and chosen.puzzle.is_ordered and conflict.time >= undo.time:
            # A square that was not undone makes the next move look illegal, although it is not.
            conflict = None
        return sorted(filter(None, [undo, conflict]), key=lambda trouble: trouble.time)

    @property
    def note(self) -> str:
        """Which variable was taken for the board, and any doubt about that."""
        call = self.setting.call
        if call and isinstance(call.function, Script) and call.before:
            return (
                f"It runs with {call.function.describe((*call.before.values(),))}. {self._note()}"
            )
        return self._note()

    def _note(self) -> str:
        chosen, overlay = self.chosen, self.search.overlay
        if not chosen:
            numbers = f" The numbers are those of {overlay.name}." if overlay else ""
            return f"No variable holds the choices, so the tree shows the calls.{numbers}"
        if not chosen.puzzle.has_rules:
            advice = "" if self.setting.told else " To have it judged, give task= or piece=."
            return f"The picture shows {self.variable} as it is, with no rules.{advice}"
        note = f"The board is {self.variable}, read as {chosen.reading.form}."
        if self.search.stops_short:
            note += " It never gets the last choice, so no solutions are counted."
        rivals = [
            other.variable.name
            for other in self.setting.candidates
            if other.puzzle.has_rules and other.score > _NEARLY_AS_LIKELY * chosen.score
            if other.sample.height >= chosen.sample.height
            if other.variable.name != self.variable
            and _first_boards(other) != _first_boards(chosen)
        ]
        doubt = f" It could also be {' or '.join(rivals)}: choose with board=."
        return note + doubt if rivals else note

    def save(
        self, path: str | PathLike[str], *, start: int = 0, stop: int | None = None, fps: float = 3
    ) -> None:
        """Save the steps from `start` to `stop` as a .gif, or as a self-contained .html player."""
        self._pictures("movie").save_movie(self[start:stop], path, fps)

    def __repr__(self) -> str:
        stopped = f". {self.stopped}" if self.stopped else f", result {shown(self.result)}"
        return f"<run of {plural(len(self), 'step')}{stopped}>"


Plan = tuple[Recording, Callable[[Recording], Run]]  # what to record, and how to make a run of it


def _first_boards(candidate: Candidate) -> list[frozenset[Any]]:
    tree = candidate.sample
    boards = (frozenset(place for place, _ in tree.choices(node)) for node in tree.nodes[:400])
    return list(dict.fromkeys(boards))[:30]


def _overlay(setting: Setting) -> Variable | None:
    """Find a changing grid that fits the board, such as counters, to write on the picture."""
    board, end = getattr(setting.told, "board", None), len(setting.recording) - 1
    if board is None or setting.told is None or setting.told.collects:
        return None
    for each in setting.recording.variables:
        grid = each.at(end) if len(each.times) > 2 and not each.is_copied else None
        is_rows = isinstance(grid, list) and [*map(type, grid)] == [list] * board.rows
        fits = (is_rows or isinstance(grid, dict)) and len(cells_of(grid, board)) > board.cols
        if fits and Descent(setting.recording).may_hold_state(each):
            return each
    return None
