"""One moment of a recorded search: the board, the line, the stack, and the way to other moments."""

from chesslab.core.board import Square
from chesslab.core.lazy import lazy
from chesslab.core.showable import Showable
from chesslab.tracing.narration import narrate
from chesslab.tracing.search import Search


class Step(Showable):
    """The moment just after a line has run."""

    def __init__(self, search: Search, time: int) -> None:
        self._search, self._time = search, time
        self._move = search.tree.move_at(time)
        self._node = search.tree.nodes[self._move]
        self._call, self.line = search.recording.where(time)

    @lazy
    def squares(self) -> tuple[Square, ...]:
        """The occupied squares, in the order in which they were taken."""
        return self._search.tree.squares(self._node) if self._search.rules else ()

    @property
    def stack(self) -> list[str]:
        """The calls that are open, with their arguments, outermost first."""
        return [self._search.recording.label(call) for call in self._calls]

    @property
    def sentence(self) -> str:
        return narrate(self._search, self._time)

    @property
    def printed(self) -> str:
        """All that the function has printed up to here."""
        printed = self._search.recording.outcome.printed
        return "".join(text for time, text in printed if time <= self._time)

    def __repr__(self) -> str:
        return f"<step {self._move:,}: {self.sentence}>"

    @property
    def _calls(self) -> list[int]:
        calls, call = [], self._call
        while call:
            calls.append(call)
            call = self._search.recording.caller[call]
        return calls[::-1]

    def _innermost(self, most: int) -> list[str]:
        """The newest calls first, and how many more there are."""
        calls = self._calls[::-1]
        shown = calls if len(calls) <= most else calls[: most - 1]
        more = [f"... and {len(calls) - len(shown):,} more"] if len(calls) > most else []
        return [*map(self._search.recording.label, shown), *more]

    def _code(self, most: int) -> list[tuple[int, str]]:
        """Numbered lines of the function that is running, round the current one."""
        functions = self._search.recording.function
        if len(functions) < 2:
            return []
        first, lines = functions[self._call or 1].source
        if not lines:
            return [(self.line, "# The source of this function is not available.")]
        # Turning half a page at a time keeps the text still while the lit line moves.
        top = max(0, min((self.line - first - 3) // (most // 2) * (most // 2), len(lines) - most))
        return list(enumerate(lines, first))[top : top + most]
