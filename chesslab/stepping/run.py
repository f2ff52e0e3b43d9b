"""A recorded search, as a sequence of steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, NamedTuple

from chesslab.core.board import Board
from chesslab.core.lazy import lazy
from chesslab.core.scene import Scene
from chesslab.core.showable import Showable
from chesslab.core.words import plural
from chesslab.stepping.calls import Call, call_of
from chesslab.stepping.candidates import Candidate
from chesslab.stepping.evident import rules_in_words
from chesslab.stepping.recording.guard import shown
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.search import Search
from chesslab.stepping.step import Step
from chesslab.stepping.tree import Tree
from chesslab.stepping.trouble import Trouble, troubles

_NEARLY_AS_LIKELY = 0.9  # A variable with this share of the best score is named as a rival.


class FirstCall(NamedTuple):
    function: Any
    arguments: Any  # the very objects. For a taught search, they are by name.
    before: Sequence[Any] = ()  # copies of them, made before the call
    size: Board | None = None  # if it was given


@dataclass(frozen=True)
class Setting:
    """What is known of a recorded call, whichever variable is taken for its board."""

    recording: Recording
    candidates: Sequence[Candidate]
    call: FirstCall
    is_told: bool = True  # Was the puzzle stated?
    draw: Callable[[int], Scene | None] = lambda _: None  # the picture, if there is no board
    is_right: bool | None = None  # as a task judges its result
    is_named: bool = False  # by board=
    search: Callable[..., Search] = Search


class Run(Sequence[Step], Showable):
    """One step for the start, and one for each change of the board.

    `result` is what the function returned. `stopped` is None, or why the recording was cut short.
    """

    def __init__(self, setting: Setting, chosen: Candidate | None) -> None:
        self.setting, self.chosen = setting, chosen
        if chosen:
            tree = Tree(chosen.changes())
            self.search = setting.search(setting.recording, chosen.puzzle, tree)
            self.search.overwrites = chosen.overwrites
            if chosen.form.endswith("from 0"):  # The picture must agree with the variable.
                self.search.first_number = 0
            has_one_answer = self.search.solutions == [len(tree) - 1] and not self.search.stopped
            if chosen.undoes_by_itself and has_one_answer:
                # While the one answer is handed back up, the picture should go on showing it.
                tree.end_at_last_node()
        else:
            self.search = Search(setting.recording, draw=setting.draw)
        self.result: Any = setting.recording.outcome.result
        self.stopped: str | None = self.search.stopped
        self.variable: str | None = chosen.variable.name if chosen else None

    def __len__(self) -> int:
        return len(self.search.tree.times)

    def __getitem__(self, index: int | slice) -> Any:
        times = self.search.tree.times[index]
        if isinstance(times, int):
            return Step(self.search, times)
        return [Step(self.search, time) for time in times]

    @property
    def solutions(self) -> list[int] | None:
        """The indices of the steps that are solutions, or None if that is not known."""
        nodes = self.search.solutions
        return None if nodes is None else [self.search.tree.born[node] for node in nodes]

    @lazy
    def calls(self) -> list[Call]:
        """Each with its name, arguments, result and depth, in the order in which they began."""
        recording = self.search.recording
        numbers = (n for n, each in enumerate(recording.function) if each and not each.is_top_level)
        return [call_of(recording, number) for number in numbers]

    @lazy
    def trouble(self) -> list[Trouble]:
        """The first step with each kind of trouble, earliest first."""
        is_right = self.setting.is_right
        found = troubles(self.search, self.chosen, is_right) if self.chosen and not is_right else []
        # A flood fill leaves marks too. So only a task can judge one that misleads no choice.
        is_due = self.setting.is_told or is_right is False
        return [each for each in found if is_due or each.made or each.kind != "forgotten-undo"]

    @property
    def note(self) -> str:
        """Which variable was taken for the board, and any doubt about that."""
        if not (self.search.end or self.stopped):
            return "No line of it runs. If its cache has the answer, run its def again."
        if not (chosen := self.chosen):
            why = "No variable is seen to hold the choices"
            if self.setting.is_named and not self.setting.candidates:
                why = "What board= names is no row or grid of single values"
            return f"{why}, so the tree shows the calls.{self.search.unseen}"
        if not chosen.has_rules:
            advice = (
                "" if self.setting.is_told else " For rules, give piece=, or a task= with a puzzle."
            )
            return f"The picture shows {self.variable} as it is, with no rules.{advice}"
        note = f"The board is the variable {self.variable}, read as {chosen.form}."
        if not self.setting.is_told:
            note += (
                f" It keeps the rules of {rules_in_words(chosen.puzzle)}. For others, give task=."
            )
        if chosen.overwrites and not chosen.descent.undo_times(chosen.variable):
            note += " With no undo, a choice is shown until its slot or an earlier one is written."
        if self.search.stops_short:
            note += " Solutions are not counted, since their last choice may be added elsewhere."
        rivals = [
            other.variable.name
            for other in self.setting.candidates
            if other.has_rules and other.score > _NEARLY_AS_LIKELY * chosen.score
            if other.variable.name != self.variable
            and other.sample.choice[:30] != chosen.sample.choice[:30]
        ]
        doubt = f" It could also be {' or '.join(rivals)}: choose with board=."
        return note + doubt if rivals else note

    def save(
        self, path: str | PathLike[str], *, start: int = 0, stop: int | None = None, fps: float = 3
    ) -> None:
        """Save the steps from `start` to `stop` as a .gif, an .html player, or a .pdf."""
        steps, end = self[start:stop], Step(self.search, self.search.end)
        if steps and self[-1].time == steps[-1].time < end.time:  # The last one tells how it ends.
            end.sentence, end.scene = f"{steps[-1].sentence} {end.sentence}", steps[-1].scene
            steps[-1] = end
        self._pictures("movie").save_movie(steps, path, fps)

    def __repr__(self) -> str:
        stopped = f". {self.stopped}" if self.stopped else f", result {shown(self.result)}"
        return f"<run of {plural(len(self), 'step')}{stopped}>"


Plan = tuple[Recording, Callable[[Recording], Run]]  # what to record, and how to make a run of it
