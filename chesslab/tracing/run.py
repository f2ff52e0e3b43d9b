"""A recorded search, as a sequence of steps."""

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any, overload

from chesslab.core.errors import plural
from chesslab.core.lazy import lazy
from chesslab.core.showable import Showable
from chesslab.tracing.candidates import Candidate
from chesslab.tracing.guard import shown
from chesslab.tracing.readings import Mark
from chesslab.tracing.recorder import Recording
from chesslab.tracing.rules import Rules
from chesslab.tracing.search import Search
from chesslab.tracing.step import Step
from chesslab.tracing.tree import Tree
from chesslab.tracing.trouble import Trouble, first_clash, forgotten_undo


class Run(Sequence[Step], Showable):
    """One step for the start, and one for each change of the board.

    `result` is what the function returned. `stopped` is None, or why the recording was cut short.
    """

    def __init__(
        self,
        recording: Recording,
        choices: Sequence[Candidate],
        chosen: Candidate | None,
        rules: Rules | None = None,
        method: str | None = None,
    ) -> None:
        self._choices, self._chosen = choices, chosen
        self._taught_call: tuple[Any, dict[str, Any]] | None = None  # the function and arguments
        tree = chosen.tree if chosen else Tree(_calls(recording))
        rules = rules or (chosen.rules(tree) if chosen else None)
        self._search = Search(recording, tree, rules, method)
        if chosen and not chosen.needs_undo and self._search.solutions == [len(tree) - 1]:
            tree.end_at_last_node()  # Handing the one answer back through the calls is no retreat.
        self.result: Any = recording.outcome.result
        self.stopped: str | None = self._search.stopped
        self.variable: str | None = chosen.variable.name if chosen else None

    def _with_board(self, choice: Candidate | None) -> "Run":
        return Run(self._search.recording, self._choices, choice)

    def __len__(self) -> int:
        return len(self._search.tree.times)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        times = self._search.tree.times[index]
        if isinstance(times, int):
            return Step(self._search, times)
        return [Step(self._search, time) for time in times]

    @lazy
    def trouble(self) -> list[Trouble]:
        """The first step with each kind of trouble, earliest first."""
        search, chosen = self._search, self._chosen
        if not chosen or not search.rules or search.method:
            return []
        found = [first_clash(search.tree, search.rules, search.clashes)]
        if chosen.variable.shares_rows and len(self) > 1:
            sentence = f"The rows of {self.variable} are all one list: a change shows in each."
            found = [Trouble("shared-rows", sentence, search.tree.times[1])]
        elif chosen.needs_undo:
            found.append(forgotten_undo(search.recording, search.tree, search.rules))
        return sorted(filter(None, found), key=lambda trouble: trouble.time)

    @lazy
    def _rivals(self) -> list[Candidate]:
        """Other variables that look as much like the board, but show something else."""
        chosen = self._chosen
        return [
            other
            for other in self._choices
            if chosen and other.is_convincing and other.score > 0.9 * chosen.score
            if other.boards != chosen.boards
        ]

    @property
    def note(self) -> str:
        """Which variable was taken for the board, and any doubt about that."""
        if not self._chosen:
            maybe = "".join(f' Or try board="{c.variable.name}".' for c in self._choices[:1])
            return f"No variable looks like a board, so the tree shows the calls.{maybe}"
        note = f"The board is {self.variable}, read as {self._chosen.reading.form}."
        if self._rivals:
            names = " or ".join(rival.variable.name for rival in self._rivals)
            note += f" It could also be {names}: choose with board=."
        return note

    def save(
        self, path: str | PathLike[str], *, start: int = 0, stop: int | None = None, fps: float = 3
    ) -> None:
        """Save the steps from `start` to `stop` as a .gif, or as a self-contained .html player."""
        from chesslab.drawing.movie import save_movie  # It waits until a picture is wanted.

        save_movie(self[start:stop], path, fps)

    def __repr__(self) -> str:
        stopped = f". {self.stopped}" if self.stopped else f", result {shown(self.result)}"
        return f"<run of {plural(len(self), 'step')}{stopped}>"


def _calls(recording: Recording) -> Iterator[tuple[int, list[Mark], list[Mark]]]:
    """With no board, the recursive calls make the tree. A mark's number is its call."""
    any_recursive = any(function.is_recursive for function in recording.functions)
    open_calls: list[int] = []
    for call in range(1, len(recording.began) + 1):
        now = recording.began[call] if call < len(recording.began) else len(recording)
        while open_calls and 0 < recording.ended[open_calls[-1]] < min(now, len(recording) - 1):
            done = open_calls.pop()
            yield min(recording.ended[done] + 1, now - 1), [((0, 0), done)], []
        if now >= len(recording):
            return
        if recording.function[call].is_recursive or not any_recursive:
            open_calls.append(call)
            yield now, [], [((0, 0), call)]
