"""What a judge has to say about one wrong answer, and the hints that go with each mistake."""

from dataclasses import dataclass
from typing import Any

from chesslab.core.scene import Scene
from chesslab.core.words import brief

HINTS = {
    "attacking": "Which test should have refused the second of these two? Try it on them by hand.",
    "missing": "Follow this answer in the stepper. Where does your code turn away from it?",
    "repeated": "Step to each time that this answer is made. What differs between them?",
    "aliased": "A list that you store goes on changing. What must you store instead?",
    "stale-state": "Something outlives the call: a global, an attribute or a default argument?",
    "wrong-number": "Work this case out by hand, then watch what your function counts.",
    "illegal-move": "Step to this move, and look at the variables that it is made of.",
    "incomplete": "Step to the moment when your code calls this answer done. What is on the board?",
    "no-result": "Does every path through the function end in a return with a value?",
    "endless": "Watch a few passes. Does each come closer to the end, and could it do less work?",
    "crash": "Step to the end of the recording, and look at the values on that line.",
    "unreadable": "Return the answer itself, in one of these forms.",
    "wrong-answer": "Work this case out by hand, and compare.",
    "signature": "Let the program take its size from sys.argv, input() or a line such as N = 8.",
    "borrowed": "Write the search yourself. Use the kit's solvers only to compare answers.",
}


@dataclass(frozen=True)
class Diagnosis:
    """One mistake. `hint` is set where the evidence points at an exact cause."""

    mistake: str
    sentence: str
    scene: Scene | None = None
    hint: str | None = None
    found: int | None = None  # how many right answers there are, where others are missing
    is_bare_yes: bool = False  # It rightly says that there is a solution, but shows none.


def unreadable(answer: Any, forms: str) -> Diagnosis:
    return Diagnosis("unreadable", f"It gives {brief(answer)}, which cannot be read as {forms}.")


def absent(answer: Any, what: str, scene: Scene | None = None) -> Diagnosis:
    """The diagnosis for a function that gives None or "there is none", where there is an answer."""
    return Diagnosis(
        "no-result" if answer is None else "missing", f"It gives {answer}, but {what}.", scene
    )
