"""One moment of a recorded search, as `run[i]` gives it."""

from typing import Any

from chesslab.core.board import Square
from chesslab.core.lazy import lazy
from chesslab.core.scene import Scene
from chesslab.core.showable import Showable
from chesslab.puzzles.puzzle import places
from chesslab.recording.moment import Moment, label
from chesslab.tracing.narration import narrate
from chesslab.tracing.search import Search


class Step(Showable):
    """The moment just after a line has run. `moment` has the facts, and `search` the puzzle."""

    def __init__(self, search: Search, time: int) -> None:
        self.search, self.time = search, time
        self.moment = Moment(search.recording, time)
        self.line = self.moment.line

    @lazy
    def squares(self) -> tuple[Square, ...]:
        """The occupied squares, in the order in which they were taken."""
        puzzle = self.search.puzzle
        return (
            tuple(places(self.search.path_at(self.time))) if puzzle and puzzle.has_squares else ()
        )

    @property
    def variables(self) -> dict[str, Any]:
        """The innermost call's variables, with the outer ones that it uses."""
        return self.moment.variables

    @property
    def stack(self) -> list[str]:
        """The calls that are open, with their arguments, outermost first."""
        return [label(self.search.recording, call) for call in self.moment.calls]

    @lazy
    def sentence(self) -> str:
        return narrate(self.search, self.time)

    @property
    def printed(self) -> str:
        return self.moment.printed

    @lazy
    def scene(self) -> Scene | None:
        return self.search.scene(self.time)

    def __repr__(self) -> str:
        return f"<step {self.search.tree.move_at(self.time):,}: {self.sentence}>"
