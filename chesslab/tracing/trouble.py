"""Where a recorded search first goes wrong."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from chesslab.core.board import Square
from chesslab.tracing.recorder import Recording
from chesslab.tracing.rules import Rules
from chesslab.tracing.tree import Tree


@dataclass(frozen=True)
class Trouble:
    kind: str  # "attacking", "illegal-move", "forgotten-undo" or "shared-rows"
    sentence: str
    time: int
    squares: tuple[Square, ...] = ()


def first_clash(tree: Tree, rules: Rules, clashes: list[int]) -> Trouble | None:
    """Many right programs put a piece down, test it and take it back. That is no trouble."""
    tests_afterwards = any(tree.depth[node] != rules.goal for node in clashes)
    for node in clashes:
        if tree.is_built_on(node) or not tests_afterwards:
            pair = rules.clash(tree, node)
            assert pair
            kind = "illegal-move" if rules.is_tour else "attacking"
            return Trouble(kind, rules.describe(pair), tree.times[tree.born[node]], pair)
    return None


def forgotten_undo(recording: Recording, tree: Tree, rules: Rules) -> Trouble | None:
    """A recursive call that fails and leaves a piece which its caller does not lift either."""
    times, depths = np.array(tree.times), np.array(tree.depth)[np.array(tree.nodes)]
    began, ended = np.array(recording.began), np.array(recording.ended)
    before, after = (np.searchsorted(times, when, "right") - 1 for when in (began, ended))
    suspects = np.flatnonzero(
        (depths[after] > depths[before])
        & (ended < len(recording) - 1 + (not recording.outcome.error))
    )
    callers_tidy = False
    for call in sorted(suspects.tolist(), key=recording.ended.__getitem__):
        function, value = recording.function[call], recording.returned[call]
        failed = not value or value is ... and function.is_generator
        if not (function.is_recursive and failed):
            continue
        node = tree.nodes[after[call]]
        left = tree.path(node)[depths[before[call]] :]
        next_node = bisect_right(tree.born, after[call])
        goes_on = next_node < len(tree)
        later = set(tree.squares(next_node)[:-1] if goes_on else tree.squares(tree.nodes[-1]))
        squares = tuple(tree.mark[each][0] for each in left if tree.mark[each][0] in later)
        if not squares:
            callers_tidy = True
        elif goes_on or not (
            callers_tidy or tree.depth[node] == rules.goal or recording.outcome.limit
        ):
            sentence = (
                f"{recording.label(call)} fails, but leaves the board changed: "
                f"{squares[0]} is still taken. Is an undo missing?"
            )
            return Trouble("forgotten-undo", sentence, recording.ended[call], squares)
    return None
