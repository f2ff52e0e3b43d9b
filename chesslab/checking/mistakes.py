"""What is wrong with one answer, and the question that goes with each kind of mistake."""

from typing import Any, NamedTuple

from chesslab.core.scene import Scene
from chesslab.core.words import brief

HINTS = {
    "attacking": "Step to where the second of these two is chosen. What stands at that moment?",
    "missing": "Where does your code pass this over, or lose it?",
    "repeated": "Step to each time that this answer is made. What differs between them?",
    "aliased": "One list stands in several places. Where do you need a new one?",
    "stale-state": "Something outlives the call: a global, an attribute or a default argument?",
    "wrong-number": "Work this case out by hand, then watch what your function counts.",
    "illegal-move": "Step to this move, and look at the variables that it is made of.",
    "incomplete": "Step to the moment when your code calls this answer done. What has it chosen?",
    "no-result": "Where does this None come from? A call that ends with no return gives None too.",
    "endless": "Does each call or pass of a loop come closer to the end? Could it do less work?",
    "crash": "Look at each value that this line uses. Where does it come from?",
    "unreadable": "Give just the answer, in the form that is asked for.",
    "wrong-answer": "Work this case out by hand, and compare.",
    "signature": "State how to run it, with call=, stdin=, args= or set=.",
    "method": "The answers are right. Now get them in the way that the question asks for.",
    "borrowed": "Write the search yourself. Use the kit's solvers only to compare answers.",
}


class Mistake(NamedTuple):
    name: str
    sentence: str
    scene: Scene | None = None
    nearness: float = 0  # Of two readings of a wrong answer, the nearer is shown.
    is_whole: bool = False  # It has an answer's size, so it is no heading and no half-made try.
    path: tuple[Any, ...] | None = None  # the answer that is wrong, or is missing
    total: float = 0  # how many answers it gives, where one is wrong or it gives a count
    hint: str = ""  # if the run has shown a better one than the usual
    item: int | None = None  # the index of the one that the sentence quotes


def unreadable(answer: Any, wanted: str) -> Mistake:
    return Mistake("unreadable", f"It gives {brief(answer)}, which cannot be read as {wanted}.")


def absent(answer: Any, what: str) -> Mistake:
    """For a function that gives None or "there is none", where there is an answer."""
    return Mistake("no-result" if answer is None else "missing", f"It gives {answer}, but {what}.")


def is_none(answer: Any) -> bool:
    return answer is None or answer is False or answer == [] or answer == {}
