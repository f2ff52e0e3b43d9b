"""A task is data: the cases to try, and what makes an answer right."""

import builtins
import inspect
import itertools
import random
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from chesslab.core.errors import InputError, is_integer, one_of, whole_number
from chesslab.core.limits import as_seconds
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.forms import MISFIT
from chesslab.puzzles.puzzle import Puzzle

Case = tuple[Any, ...]
HINTS = {  # for each mistake, unless the task has a better one
    "attacking": "Step to where the second of these two is chosen. What stands at that moment?",
    "missing": "Where does your code pass this over, or lose it?",
    "repeated": "Step to each time that this answer is made. What differs between them?",
    "aliased": "One list stands in several places. Where do you need a new one?",
    "stale-state": "Something outlives the call: a global, an attribute or a default argument?",
    "wrong-number": "Work this case out by hand, then watch how your function gets its number.",
    "illegal-move": "Step to where this square is chosen. How does your code come to it?",
    "incomplete": "Step through the choices of this answer. Which is out of place, or is lacking?",
    "no-result": "Where does this None come from: a variable, a return, or a call with no return?",
    "endless": "Does each call or pass of a loop come closer to the end? Could it do less work?",
    "crash": "Look at each value that this line uses. Where does it come from?",
    "unreadable": "Give just the answer, in the form that is asked for.",
    "wrong-answer": "Work this case out by hand, and compare.",
    "signature": "State how to run it, with call=, stdin=, args= or set=.",
    "method": "The answers are right. Now get them in the way that the question asks for.",
    "borrowed": "Write the search yourself. Use the kit's solvers only to compare answers.",
}


@dataclass(frozen=True)
class Prediction:
    """A question that is answered with a number. The kit works the right one out."""

    name: str
    answer: Callable[[], int]
    why: str  # shown once the answer is right
    hint: str


@dataclass
class Task:
    """`cases` holds the arguments to try, smallest first.

    `puzzle(*case)` gives the rules, which judge unless `reference`, `answers` or `valid` is given.
    `wants` is "all" of the puzzle's solutions, "one", or their "count".
    `reference(*case)` is the right answer. Where it is a set, any order passes.
    `answers` lists the right answer for each case, where a reference would give too much away.
    `valid(answer, *case)` gives True or None for a right answer, and otherwise False or a sentence.
    """

    name: str
    cases: Any
    _: KW_ONLY
    puzzle: Callable[..., Puzzle] | None = None
    wants: str = "all"
    reference: Callable[..., Any] | None = None
    answers: Sequence[Any] | None = None
    valid: Callable[..., Any] | None = None
    hints: Mapping[str, str] = field(default_factory=dict)  # for each mistake, or for "any"
    vary: Mapping[str, Callable[[random.Random], Case]] = field(default_factory=dict)
    in_place: int | tuple[int, ...] | None = None  # which arguments are changed into the answer
    time_limit: float = 3.0  # seconds for each case
    max_lines: int | None = None  # lines of the learner's code that one case may run
    recursive: bool = False
    without: Sequence[str] = ()  # "loops", and built-ins, methods or modules by name
    picture: Callable[..., Scene] | None = None  # of the arguments, for a task that is no search
    further_cases: Sequence[Case] = ()  # for a function that has been quick so far
    easier: Callable[..., Iterable[Case]] | None = None  # to try in place of a case that fails
    refusable_below: int = 0  # A smaller size than this, as first argument, may be refused.
    # Other usual ways to pass a case. Each gives the arguments, or None to leave the case out.
    dialects: Mapping[str, Callable[..., Case | None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.cases, Iterable):
            raise InputError(f"cases is a list, such as [1, 2, 3], not {brief(self.cases)}.")
        self.cases = [as_case(each) for each in self.cases]
        self.further_cases = [as_case(each) for each in self.further_cases]
        self.wants = one_of(self.wants, "value of wants", ("all", "one", "count"))
        self.without = barred(self.without)
        if not self.cases and not self.vary:
            raise InputError(f"The task {self.name!r} has no cases, so it would pass anything.")
        count = len(self.answers) if isinstance(self.answers, Sequence) else None
        if self.answers is not None and (
            count != len(self.cases) or self.vary or self.further_cases
        ):
            raise InputError("answers is a list of one answer for each case, with no other cases.")
        for name, key in (("hints", "any"), ("vary", "sizes"), ("dialects", "as a dict")):
            if not isinstance(value := getattr(self, name), Mapping):
                raise InputError(f'{name} is a dict, as in {{"{key}": ...}}, not {brief(value)}.')
        self.hints = {one_of(k, "key of hints", ["any", *HINTS]): v for k, v in self.hints.items()}
        self.time_limit = as_seconds(self.time_limit)
        self.refusable_below = whole_number(self.refusable_below, "refusable_below", 0)
        if self.refusable_below and not all(is_integer(case[0]) for case in self.cases):
            raise InputError("refusable_below needs cases whose first argument is a size.")
        self.max_lines = self.max_lines and whole_number(self.max_lines, "max_lines", 1)
        try:
            [self.left_in(case) for case in self.cases]
        except MISFIT:
            raise InputError(f"in_place={brief(self.in_place)} is no position in a case.") from None
        if not (self.puzzle or self.reference or self.valid or self.answers):
            raise InputError(f"{self.name!r} needs puzzle=, reference=, answers= or valid=.")
        if self.wants != "all" and not self.puzzle and (self.reference or self.answers):
            raise InputError(
                "wants= needs puzzle=. Without it, an answer must equal the right one."
            )
        for name, first in (("puzzle", ()), ("reference", ()), ("valid", ("the answer",))):
            for case in self.cases[:1] if getattr(self, name) is not None else ():
                _require_function(name, getattr(self, name), (*first, *case))

    def left_in(self, arguments: Case) -> Any:
        """The answer, if it is one that the call leaves in its arguments."""
        if isinstance(self.in_place, tuple | list):
            return [arguments[at] for at in self.in_place]
        return None if self.in_place is None else arguments[self.in_place]


def _require_function(field: str, function: Any, given: Case) -> None:
    if not callable(function):
        wanted = "the class itself: Dice, not Dice(2, 7)" if field == "puzzle" else "a function"
        raise InputError(f"{field}= takes {wanted}.")
    try:
        inspect.signature(function).bind(*given)
    except TypeError as error:
        advice = "A case is a tuple of its arguments."
        raise InputError(f"{field}= cannot take {brief(given)}: {error}. {advice}") from None
    except ValueError:
        pass  # A built-in may not say what it takes.


def as_case(value: Any) -> Case:
    """A lone argument needs no tuple round it."""
    return value if isinstance(value, tuple) else (value,)


def barred(names: Iterable[str]) -> tuple[str, ...]:
    """Read the value of `without`. A misspelt name would bar nothing, so it is refused."""
    names = [names] if isinstance(names, str) or not isinstance(names, Iterable) else [*names]
    methods = (name for kind in (builtins, list, str, set, dict, itertools) for name in dir(kind))
    known = {"loops", "numpy", *methods, *sys.stdlib_module_names}
    for name in (each for each in names if not (isinstance(each, str) and each in known)):
        raise InputError(
            f'without takes "loops", built-ins, methods and modules, not {brief(name)}.'
        )
    return tuple(names)


def parameters_of(task: Task, case: Case) -> tuple[str, ...]:
    """Names for the arguments of a case, as the task's own functions call them."""
    for function, first in ((task.reference, 0), (task.valid, 1), (task.puzzle, 0)):
        names = [*inspect.signature(function).parameters][first:] if function else []
        if len(names) >= len(case):
            return tuple(names[: len(case)])
    return ("n",) if len(case) == 1 else tuple("abcdefghij"[: len(case)])
