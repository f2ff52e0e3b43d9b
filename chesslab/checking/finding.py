"""What a judge has to say about one wrong answer, and the hints that go with each mistake."""

from dataclasses import dataclass
from typing import Any

from chesslab.core.errors import brief
from chesslab.core.scene import Scene

HINTS = {
    "attacking": "Which test should have refused the second of these two? Try it on them by hand.",
    "missing": "Step to where the search turns away from this answer. Is every undo done by then?",
    "repeated": "A placement is a set. Can your search reach the same squares in another order?",
    "aliased": "A list that you store goes on changing. What must you store instead?",
    "stale-state": "Something outlives the call: a global, or a list as a default argument?",
    "wrong-number": "Work this case out by hand, then watch what your function counts.",
    "illegal-move": "Check the table of moves, and what an index below 0 does in Python.",
    "incomplete": "Check the base case and the first square: how many are taken when it says done?",
    "no-result": "Does every path through the function end in a return, the recursive call too?",
    "endless": "Is there a base case, and does each call or pass of a loop come closer to it?",
    "crash": "Step to the end of the recording, and look at the values on that line.",
    "unreadable": "Return the answer itself, in one of these forms.",
    "wrong-answer": "Work this case out by hand, and compare.",
    "borrowed": "Write the search yourself. Use the kit's solvers only to compare answers.",
}


@dataclass(frozen=True)
class Finding:
    """`hint` is set where the evidence points at a cause more exact than the usual ones."""

    mistake: str
    sentence: str
    scene: Scene | None = None
    hint: str | None = None


def unreadable(answer: Any, forms: str) -> Finding:
    return Finding("unreadable", f"It gives {brief(answer)}, which cannot be read as {forms}.")


def absent(answer: Any, what: str, scene: Scene | None = None) -> Finding:
    """The function says that there is none, or says nothing."""
    return Finding(
        "no-result" if answer is None else "missing", f"It gives {answer}, but {what}.", scene
    )
