"""The words and counts of a run say what its code has done."""

import chesslab as cl
from chesslab.drawing.tree import TreeView, kind_of
from tests.programs.build import build

LEAVES_ITS_LAST = """\
import chesslab as cl

def count(n, row, col):
    visited = set()

    def go(square):
        visited.add(square)
        if len(visited) == 4:
            return 1
        total = sum(go(at) for at in cl.attacks("knight", n, square)[-1:] if at not in visited)
        visited.remove(square)
        return total

    return go((row, col))
"""


def test_a_square_that_is_left_standing_is_not_chosen_again():
    run = cl.trace(build(LEAVES_ITS_LAST, "count"), 8, 0, 0, task="tour")
    search, made = run.search, sum(call.name == "go" for call in run.calls)
    assert made == 4 and f" {made} choices so far" in TreeView(search).sheet(search.end).description
    later = range(made + 1, len(search.tree))
    assert later and all(search.node_label(node).endswith("stays") for node in later)
    assert "dead end" not in {kind_of(search, node, len(run), []) for node in later}


def test_every_call_is_said_to_return():
    source = "def factorial(n):\n    return n * factorial(n - 1) if n else 1\n"
    told = " ".join(step.sentence for step in cl.trace(build(source, "factorial"), 4))
    assert all(f"(n={n}) returns {gives}." in told for n, gives in enumerate([1, 1, 2, 6]))
    assert told.endswith("gives 24.")
