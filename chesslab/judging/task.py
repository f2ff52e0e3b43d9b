"""A task: the cases to try, and how to tell a right answer."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, ClassVar

from chesslab.core.errors import InputError, is_integer
from chesslab.core.results import Tour
from chesslab.core.words import brief
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.placements import judge_placements
from chesslab.judging.printed import Judge, judge_count, judge_last_line
from chesslab.judging.printed_boards import judge_all_queens, judge_any_queens, judge_printed_tour
from chesslab.judging.tours import judge_tour
from chesslab.judging.values import judge_value
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import Puzzle
from chesslab.puzzles.touring import Touring
from chesslab.reading.printout import Printout
from chesslab.recording.guard import drained
from chesslab.solve.lazy_placements import Placements

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Prediction:
    """A question that is answered with a number. The kit works the right one out."""

    name: str
    answer: Callable[[], int]
    why: str  # shown once the answer is right
    hint: str


@dataclass
class Task:
    """`cases` holds the arguments to try, smallest first. Give `reference`, `answers` or `valid`.

    `reference(*case)` is the right answer. If it is the kit's placements or tour, every ordinary
    form of it passes. If it is a set, any order passes.
    `answers` lists the right answer for each case, where a reference would give too much away.
    `valid(answer, *case)` gives True or None for a right answer, and otherwise False or a sentence.
    `hints` maps the name of a mistake, or "any", to a hint.
    `vary` maps a name to a function that makes one random case from a `random.Random`.
    `in_place` is the position of an argument that the function should change: that is its answer.
    `puzzle(*case)` gives a `BoardPuzzle`: the picture and the rules, for the stepper.
    """

    name: str
    cases: Iterable[Any]
    _: KW_ONLY
    reference: Callable[..., Any] | None = None
    answers: Sequence[Any] | None = None
    valid: Callable[..., Any] | None = None
    hints: Mapping[str, str] = field(default_factory=dict)
    vary: Mapping[str, Callable[[random.Random], Case]] = field(default_factory=dict)
    in_place: int | None = None
    time_limit: float = 3.0  # seconds for each case
    max_lines: int | None = None  # lines of the learner's code that one case may run
    puzzle: Callable[..., Puzzle] | None = None
    _also_forbidden: ClassVar[tuple[str, ...]] = ()  # modules that own work may not call
    _wants_all: ClassVar[bool] = True  # False if one solution is enough
    _answer_is_one_row: ClassVar[bool] = False  # Then a list of lists is a list of answers.
    _takes_start: ClassVar[bool] = False  # True if a case is a size and a starting square

    def __post_init__(self) -> None:
        if not isinstance(self.cases, Iterable):
            raise InputError(f"cases is a list, such as [1, 2, 3], not {brief(self.cases)}.")
        self.cases = [case if isinstance(case, tuple) else (case,) for case in self.cases]
        if not self.cases and not self.vary:
            raise InputError(f"The task {self.name!r} has no cases, so it would pass anything.")
        if self.answers is not None and (len(self.answers) != len(self.cases) or self.vary):
            raise InputError("answers needs one answer for each case, and no random cases.")
        if not (callable(self.reference) or callable(self.valid) or self.answers):
            raise InputError(f"The task {self.name!r} needs a function: reference= or valid=.")

    def _puzzle_of(self, case: Case) -> Puzzle | None:
        """The task's own puzzle, or the one that its reference's placements or tour imply."""
        if self.puzzle:
            puzzle = self.puzzle(*deepcopy(case))
            if not isinstance(puzzle, Puzzle):
                raise InputError(f"puzzle= must give a cl.BoardPuzzle, not {brief(puzzle)}.")
            return puzzle
        expected = self.reference(*deepcopy(case)) if self.reference else None
        if isinstance(expected, Placements):
            return Placing(expected.piece, expected.board, expected.k, expected._question.fixed)
        return Touring(expected.board) if isinstance(expected, Tour) else None

    def _answer(self, result: Any, arguments: Case) -> Any:
        """The answer, given what the function returned and its arguments as it left them."""
        result = drained(result)
        return result if self.in_place is None else arguments[self.in_place]

    def _judge_of(self, case: Case, habits: Counter[Any]) -> Judge:
        """A judge for this case. The reference runs now, so its time is not the learner's."""
        return partial(self._judge, self._expected(case), case, habits)

    def _judge(
        self, expected: Any, case: Case, habits: Counter[Any], answer: Any
    ) -> Diagnosis | None:
        if self.reference or self.answers:
            if isinstance(expected, Placements):
                diagnosis = judge_placements(answer, expected, habits)
            else:
                diagnosis = (judge_tour if isinstance(expected, Tour) else judge_value)(
                    answer, expected
                )
            if diagnosis:
                return diagnosis
        try:
            verdict = self.valid(answer, *deepcopy(case)) if self.valid else True
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            sentence = f"It gives {brief(answer)}, which the task cannot read ({error})."
            return Diagnosis("no-result" if answer is None else "unreadable", sentence)
        if isinstance(verdict, Diagnosis):
            return verdict
        if isinstance(verdict, str) or not (verdict is None or verdict):
            sentence = verdict or f"It gives {brief(answer)}, which breaks the task's rule."
            return Diagnosis("no-result" if answer is None else "wrong-answer", sentence)
        return None

    def _judge_print(self, printout: Printout, case: Case, judge: Judge) -> Diagnosis | None:
        """Read the answer from a program's print, in the way that suits the puzzle."""
        puzzle, expected = self._puzzle_of(case), self._expected(case)
        if is_integer(expected):
            n = next(filter(is_integer, case), 0)
            boards = printout.placements(n) if isinstance(puzzle, Placing) and n > 1 else None
            return judge_count(printout, n, boards or [], judge)
        if isinstance(puzzle, Touring):
            return judge_printed_tour(printout, puzzle.board, judge)
        if not (isinstance(puzzle, Placing) and puzzle.k == puzzle.board.rows == puzzle.board.cols):
            return judge_last_line(printout, judge)
        if isinstance(expected, Placements) and self._wants_all:
            return judge_all_queens(printout, puzzle.board, expected.total, judge)
        return judge_any_queens(printout, puzzle.board, judge)

    def _expected(self, case: Case) -> Any:
        if self.reference:
            return self.reference(*deepcopy(case))
        if not self.answers:
            return None  # The task has only `valid`.
        for each, answer in zip(self.cases, self.answers, strict=True):
            if each is case:
                return answer
        raise InputError(f"The task {self.name!r} has no answer for the case {brief(case)}.")

    @property
    def _parameters(self) -> tuple[str, ...]:
        """Names for the arguments of a case, as the task's own functions call them."""
        count = len(next(iter(self.cases), "x"))
        for function, first in ((self.reference, 0), (self.valid, 1)):
            code = getattr(function, "__code__", None)
            if code and code.co_argcount >= first + count:
                return tuple(code.co_varnames[first : first + count])
        return tuple("abcdefghij"[:count]) if count != 1 else ("n",)

    def _side(self, case: Case) -> int | None:
        """The side of the case's board, or None if the task's cases have no size."""
        return None

    def _is_small(self, case: Case) -> bool:
        """Is it so small that a right program need not be written for it?"""
        return False

    def _may_refuse(self, case: Case) -> bool:
        """May a program decline this case, as one does that needs at least four queens?"""
        return False

    def _is_written_for_larger(self, error: BaseException | None, program: str) -> bool:
        """Does a failure on a small case only show that the size is built in?"""
        return False

    def _can_judge(self, case: Case) -> bool:
        """Can a case be judged that a program has chosen for itself?"""
        return case in self.cases

    def _seconds(self, case: Case, slowest_so_far: float) -> float:
        return self.time_limit

    def _is_optional(self, case: Case) -> bool:
        """May this case be skipped for a function that has been right so far, but slow?"""
        return False

    def _dialects(self, signature: str) -> "list[Task]":
        """The same task in other usual forms, for a function with this signature."""
        return []

    def _cases_like(self, own: Case) -> list[Case]:
        """The cases to put in place of a program's own puzzle, whose size it may count on."""
        return [case for case in self.cases if not self._is_small(case)]

    def _lookalikes(self) -> Mapping[str, Callable[..., int]]:
        """Other numbers that a function might be computing by mistake."""
        return {}
