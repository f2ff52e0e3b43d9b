"""A run as a row of single moves: down to a choice or into a call, and back again."""

from inspect import CO_VARARGS, CO_VARKEYWORDS
from typing import Any, NamedTuple

from chesslab.core.errors import InputError
from chesslab.core.words import brief
from chesslab.stepping.blanks import what_is_left
from chesslab.stepping.calls import Call, call_of
from chesslab.stepping.recording.guard import is_inert
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.recording.variable import GONE
from chesslab.stepping.run import Run
from chesslab.stepping.search import Search

MAX_LINES = 200_000  # Nobody follows a longer run by hand, so there is no need to wait for one.
_LONGEST_VALUE = 32  # characters that one would still write out


class Turn(NamedTuple):
    is_forward: bool
    node: int  # the one that is entered or left
    after: int  # the node at which the search then stands
    time: int


def require_end(run: Run, what: str) -> None:
    if error := run.search.recording.outcome.error:
        why = "is not written" if what_is_left(run.search.recording.subject, error) else "crashes"
        raise InputError(f"{what} {why}, so there is nothing to ask. {run.stopped}")
    if run.stopped:
        raise InputError(f"{what} never ends, or is far too large to do by hand. {run.stopped}")


def turns_of(search: Search) -> list[Turn]:
    """A step may take several choices back and make others. Here each is a move of its own."""
    tree, turns = search.tree, []
    ends = [] if search.has_choices else [(search.end, 0)]  # The first call returns too.
    before: list[int] = []
    for time, node in [*zip(tree.times, tree.nodes, strict=True), *ends]:
        path = tree.path(node)
        turns += [Turn(False, n, tree.parent[n], time) for n in before[::-1] if n not in path]
        turns += [Turn(True, n, n, time) for n in path if n not in before]
        before = path
    return turns


def is_short(value: Any) -> bool:
    return is_inert(value) and len(repr(value)) <= _LONGEST_VALUE


def _as_typed(recording: Recording, number: int) -> Call:
    """What `**options` holds are arguments like the others. `*items` comes last, with its star."""
    call, flags = call_of(recording, number), recording.function[number].code.co_flags
    options = call.arguments.popitem()[1] if flags & CO_VARKEYWORDS else {}
    starred = [call.arguments.popitem()] if flags & CO_VARARGS else []
    return call._replace(arguments=call.arguments | options | {f"*{k}": v for k, v in starred})


class CallTree:
    """The recursive calls of a run, or all its calls if none is recursive."""

    def __init__(self, run: Run) -> None:
        self.search = search = Search(run.search.recording, draw=run.search.scene)
        recording, numbers = search.recording, [*enumerate(search.tree.choice[1:], 1)]
        self.calls = {node: _as_typed(recording, number) for node, number in numbers}
        unanswered = ((node, n) for node, n in numbers if recording.returned[n] is GONE)
        self.raising = {node for node, n in unanswered if not recording.function[n].is_generator}

    def asked(self, call: Call) -> list[str]:
        """The parameters that tell this function's calls apart, and are short enough to write."""
        same = [each.arguments for each in self.calls.values() if each.name == call.name]
        short = [name for name in call.arguments if all(is_short(e.get(name)) for e in same)]
        return [
            name for name in short if len({repr(e.get(name)) for e in same}) > 1 or not same[1:]
        ]

    def written(self, call: Call) -> str:
        asked = ((name, call.arguments[name]) for name in self.asked(call))
        values = (each for name, held in asked for each in (held if name[0] == "*" else [held]))
        return f"{call.name}({', '.join(map(repr, values))})"

    def outcome(self, node: int) -> str:
        return "an error" if node in self.raising else brief(self.calls[node].result)

    @property
    def names(self) -> str:
        return " and ".join(dict.fromkeys(call.name for call in self.calls.values()))

    @property
    def forms(self) -> str:
        """How to write a call, such as place(row)."""
        one_of_each = {call.name: call for call in self.calls.values()}
        return " or ".join(f"{name}({', '.join(self.asked(c))})" for name, c in one_of_each.items())
