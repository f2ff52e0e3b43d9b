"""The one judge: by a puzzle's rules, or by the value that a task expects."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import islice
from traceback import extract_tb
from typing import Any

from chesslab.checking.mistakes import Mistake, absent, is_none, unreadable
from chesslab.checking.values import judge_value
from chesslab.core.errors import InputError
from chesslab.core.lazy import lazy
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.results import Tour
from chesslab.core.words import brief
from chesslab.puzzles.attacked import Attacked
from chesslab.puzzles.boards import BoardPuzzle, OnSquares
from chesslab.puzzles.forms import MISFIT, as_choice, flat, plain
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import (
    Choices,
    Conflict,
    Puzzle,
    first_objection,
    identity,
    is_only_rules,
    marked,
    objection,
    offered,
    solves,
    solves_in_another_order,
)
from chesslab.puzzles.task import HINTS, Case, Task
from chesslab.puzzles.touring import Touring
from chesslab.solvers.lazy_placements import Placements
from chesslab.stepping.recording.functions import KIT
from chesslab.stepping.recording.guard import is_inert, run_guarded

Readings = dict[Any, Mistake | None]  # for each way to read an answer, what is wrong with it
_WRONG_RULES = ". What do options, conflict and is_solution take, and what does each return?"
_SLOW_RULES = ". Let options offer fewer: if order is free, none before the last choice made."
# It may be several answers, as after `extend`. To draw it as one would invent a board.
_RUN_TOGETHER = Mistake(
    "wrong-answer",
    "That is no list of solutions, nor one solution.",
    path=(),
    hint="Each item of the list must be one whole answer. What does your code put there?",
)
_ZEROS = 'a row of zeros for "there is none"'


class Judge:
    """For one case. The reference runs now, so its time is not the learner's."""

    def __init__(self, task: Task, case: Case) -> None:
        self.task, self.case, self.wants = task, case, task.wants
        self.puzzle: Any = task.puzzle(*deepcopy(case)) if task.puzzle else None
        if not isinstance(self.puzzle, Puzzle | None):
            raise InputError(f"puzzle= must give a cl.Puzzle, not {brief(self.puzzle)}.")
        self.expected = found = _by_reference(task, case) if task.reference else None
        if task.answers and case in task.cases:
            self.expected = task.answers[task.cases.index(case)]
        self.by_rules = not (task.reference or task.answers or task.valid)
        if self.by_rules and isinstance(self.puzzle, BoardPuzzle) and not self.puzzle.is_solved:
            raise InputError(
                "Without is_solved, a BoardPuzzle cannot judge. Give it, or reference=."
            )
        if isinstance(found, Placements):
            self.puzzle = Placing(found.piece, found.board, found.k, found._question.fixed)
            self.by_rules, self.wants = True, "all"
        elif isinstance(found, Tour):
            self.puzzle, self.by_rules, self.wants = Touring(found.board, found.start), True, "one"

    @lazy
    def solutions(self) -> dict[Any, Choices]:
        """All that are needed, by what tells them apart."""

        def found() -> Any:
            paths = map(as_choice, self.puzzle.solutions())
            return [*islice(paths, 1 if self.wants == "one" else None)]

        outcome = run_guarded(found, TIME_LIMIT, {})
        if outcome.trouble:
            where = f"{type(self.puzzle).__name__} for {brief(self.case)}"
            frames = extract_tb(getattr(outcome.error, "__traceback__", None))
            own = [each for each in frames if not each.filename.startswith(KIT)]
            place = "".join(f", in {e.name}{e.line and ', at: '}{e.line}" for e in own[-1:])
            place = place or (_WRONG_RULES if outcome.error else _SLOW_RULES)
            trouble = f"{outcome.trouble.rstrip('.')}{place}"
            raise InputError(f"The task's own search of {where} fails. {trouble}")
        try:
            return {self._key(path): path for path in outcome.result}
        except TypeError:
            raise InputError("A choice cannot be a set or a dict. Make it a tuple.") from None

    def _key(self, path: Choices) -> Any:
        return identity(self.puzzle, path)

    @lazy
    def size(self) -> int:
        """How many choices the first solution has."""
        return len(next(iter(self.solutions.values()), ()))

    @lazy
    def is_solvable(self) -> bool:
        return bool(self.of_none([]))

    def of_none(self, answer: Any, said: str = "") -> Mistake | None:
        """Judge the claim that there is no solution."""
        if not self.by_rules or self.wants == "count":
            return self.readings(answer)["a value"]
        first = next(iter(self.solutions.values()), None)
        is_empty = answer == [] or isinstance(self.puzzle, OnSquares)  # None may be an empty board.
        if first is None or first == () and self.wants == "one" and is_empty:
            return None
        count = len(self.solutions)
        there = "there is a solution" if count == 1 else f"there are {count:,} solutions"
        there += ": the empty one" if count == 1 and first == () else ""
        there = self.puzzle.lack(()) if isinstance(self.puzzle, Attacked) else there
        return absent(said or answer, there)._replace(scene=self.puzzle.picture(first), path=first)

    def readings(self, answer: Any) -> Readings:
        """Judge a plain answer in each form that it fits."""
        if not self.by_rules:
            return {"a value": self._by_value(answer)}
        if self.wants == "count":
            count = len(self.solutions)
            return {"a value": judge_value(0 if is_none(answer) and not count else answer, count)}
        found: Readings = {}
        # One answer on its own counts as a list of one.
        for answers in [[answer], answer] if isinstance(answer, list) and answer else [[answer]]:
            read = [self.puzzle.read_answer(each) for each in answers]
            is_lone = answers is not answer and self.wants == "all"
            is_one_already = self.wants == "one" and bool(found)
            for form in (form for form in read[0] if all(form in each for each in read)):
                paths = [each[form] for each in read]
                if all(map(self._is_of_this_puzzle, paths)):
                    fault = self._of_paths(paths)
                    is_loose = is_lone or type(answers[0]) is str
                    if fault and (is_one_already or is_loose and self._has_other_text(paths)):
                        continue
                    if fault and is_lone and fault.name != "missing":
                        fault = _RUN_TOGETHER
                    found[form] = nearest([fault, found.get(form, fault)])
        blank = self._blank_under(answer, [*found])
        return found | dict.fromkeys(blank) if blank and not self.solutions else found

    def _blank_under(self, answer: Any, forms: list[str]) -> list[str]:
        """The forms in which this is an empty board. That says "there is none", as [] does."""
        cells, is_one = flat(answer), self.wants == "one"
        if cells == [-1] or is_one and not cells:
            return forms
        paths = self.puzzle.read_answer(answer) if is_one else {}
        empty, is_alike = [form for form in paths if not paths[form]], len({*map(repr, cells)}) == 1
        # A grid of zeros is blank whatever it counts from. A row of them may be a wrong answer,
        # so it gets a form that no solution has, and is neither right nor wrong.
        is_plain = len(empty) == len(paths) or is_alike and cells != answer
        return forms if empty and is_plain else [_ZEROS] * bool(empty and is_alike)

    def may_be_in_another_form(self, answers: Any) -> bool:
        """In any form, a right search gives one answer for each solution, and no two are alike."""
        if not (self.wants == "all" and type(answers) is list and is_inert(answers)):
            return False
        is_one_for_each = len({*map(repr, answers)}) == len(answers) == len(self.solutions)
        return is_one_for_each and not any(map(self._begins_a_solution, answers))

    def _begins_a_solution(self, answer: Any) -> bool:
        """Under any reading, does it lack at most the last choice of one?"""
        paths = filter(None, self.puzzle.read_answer(answer).values())
        return any(path in self._beginnings for path in map(self._key, paths))

    @lazy
    def _beginnings(self) -> set[Any]:
        return {*self.solutions, *(self._key(path[:-1]) for path in self.solutions.values())}

    def has_all(self, fault: Mistake | None) -> bool:
        """Is it of a list with one answer for each solution? They may be stored with no copy."""
        return bool(fault and fault.path is not None and 1 < fault.total == len(self.solutions))

    @property
    def example(self) -> str:
        """A choice of a puzzle that has no usual form."""
        is_due = self.by_rules and self.wants != "count" and is_only_rules(self.puzzle)
        return "".join(map(brief, offered(self.puzzle, ())[:1])) if is_due else ""

    def unreadable(self, answer: Any) -> Mistake:
        forms = next(iter(self.puzzle.forms() if self.puzzle else ()), "an answer")
        forms = "a list of squares" if isinstance(self.puzzle, OnSquares) else forms
        return unreadable(
            answer, f"a list of answers, each {forms}" if self.wants == "all" else forms
        )

    def _by_value(self, answer: Any) -> Mistake | None:
        task = self.task
        if (task.reference or task.answers) and (mistake := judge_value(answer, self.expected)):
            return mistake if task.in_place is None else self._in_arguments(answer) or mistake
        name = "no-result" if answer is None else "wrong-answer"
        try:
            verdict = task.valid(answer, *deepcopy(self.case)) if task.valid else True
        except MISFIT as error:
            sentence = f"It gives {brief(answer)}, which the task cannot read ({error})."
            return Mistake("unreadable", sentence, hint=HINTS[name] * (answer is None))
        # A match or a list of faults may mean either, and so may the None that goes with them.
        if verdict and not isinstance(plain(verdict), int | str):
            raise InputError(f"valid= gives {brief(verdict)}. Give True, False or a sentence.")
        if isinstance(verdict, str) or not (verdict is None or verdict):
            sentence = verdict or f"It gives {brief(answer)}, which breaks the task's rule."
            return Mistake(getattr(verdict, "mistake", name), sentence)
        return None

    def _in_arguments(self, answer: Any) -> Mistake | None:
        """The first argument that is left wrong."""
        parts: Any = self.task.in_place, answer, self.expected
        for at, own, right in [parts] if isinstance(parts[0], int) else zip(*parts, strict=False):
            if mistake := judge_value(own, right):
                sentence = mistake.sentence.replace(brief(right), brief(plain(right)))
                leaves = f"It leaves its argument number {at + 1} as"
                return mistake._replace(sentence=sentence.replace("It gives", leaves, 1))
        return None

    @lazy
    def _kinds(self) -> set[Any]:
        return {*map(_kind, offered(self.puzzle, ()))}

    def _is_of_this_puzzle(self, path: Choices) -> bool:
        """A count that comes with the answers, or a list of lists of them, is no path."""
        strange = {*map(_kind, path)} - self._kinds
        if (
            not strange
            or not (self._kinds or tuple in strange)
            or isinstance(self.puzzle, OnSquares)
        ):
            return True
        return strange <= {_kind(choice) for each in self.solutions.values() for choice in each}

    def _has_other_text(self, paths: list[Choices]) -> bool:
        """Answers such as "cat dog" are no rows of letters, and a list of them is no one answer."""
        texts = {each for path in paths for each in path if isinstance(each, str)}
        return bool(texts and texts.difference(offered(self.puzzle, ()), *self.solutions.values()))

    def _of_paths(self, paths: list[Choices]) -> Mistake | None:
        fault_of = cache(self._fault)
        fault = next(filter(None, map(fault_of, paths)), None)
        # A print may hold thousands of wrong paths, and the words for one fault are enough.
        hopeful = filter(self._may_be_right, paths) if fault else paths
        right = Counter(self._key(path) for path in hopeful if not fault_of(path))
        if fault:
            # Unfinished boards beside finished ones may be the tries of a right search.
            is_unfinished = fault.name == "incomplete" and not solves(self.puzzle, fault.path or ())
            is_whole = fault.is_whole and not (right and is_unfinished)
            nearness = len(right) + fault.nearness
            if self.wants == "one" and len(paths) == 1:
                fault = fault._replace(sentence=fault.sentence.replace("In one ", "In its ", 1))
            return fault._replace(nearness=nearness, is_whole=is_whole, total=len(paths))
        if self.wants == "one":
            return None
        key, times = right.most_common(1)[0]
        name, sentence = "repeated", f"comes {times} times"
        if times > 1:
            orders = {path for path in paths if self._key(path) == key}
            sentence += ", in different orders" * (len(orders) > 1)
        else:
            key = next((each for each in self.solutions if each not in right), None)
            name = "missing"
            sentence = f"is missing: it gives {len(right):,} of {len(self.solutions):,}"
        if key is None:
            return None
        path = next(each for each in (*paths, *self.solutions.values()) if self._key(each) == key)
        sentence = f"The answer {self.puzzle.written(path)} {sentence}."
        is_whole = max(map(len, paths)) > 2
        scene, total = self.puzzle.picture(path), len(paths) * (name == "repeated")
        return Mistake(name, sentence, scene, len(right) + 1, is_whole, path, total)

    def _may_be_right(self, path: Choices) -> bool:
        knows_all = self.wants == "all"
        return self._key(path) in self.solutions if knows_all else solves(self.puzzle, path)

    def _fault(self, path: Choices) -> Mistake | None:
        puzzle, knows_all = self.puzzle, self.wants == "all"
        if knows_all and self._key(path) in self.solutions:
            return None
        at, conflict = first_objection(puzzle, path) or (-1, None)
        lack = conflict or self._lack(path)
        # Two choices that clash do so in any order.
        may_be_reordered = lack and lack.other is None and not knows_all
        if not lack or may_be_reordered and solves_in_another_order(puzzle, path):
            return None
        is_whole, scene = 0.9 * self.size <= len(path) <= self.size, None
        with suppress(*MISFIT):  # A choice that is no option may fit no rule and no picture.
            scene = marked(puzzle, path, conflict, at)
            is_whole = is_whole or solves(puzzle, path)
        # If no choice of it could ever come first, it is more likely a row of something else.
        is_whole = is_whole and not all(objection(puzzle, (), choice) for choice in path)
        kept = (at if conflict else len(path)) / (1 + max(self.size, len(path)))
        is_row = scene and scene.style == "bare" and not scene.nodes
        which = f"the answer {puzzle.written(path)}" if is_row else "one answer"
        sentence = f"In {which}, {lack.rstrip('.')}." if conflict else lack.sentence
        sentence += "" if self.solutions else " There is no solution to find."
        return Mistake(
            lack.mistake, sentence, scene, (kept + is_whole) / 2, is_whole and len(path) > 2, path
        )

    def _lack(self, path: Choices) -> Conflict | None:
        """In any order of its choices, each must be one that the rules offer."""
        with suppress(*MISFIT):
            if not self.puzzle.is_solution(path):
                return self.puzzle.lack(path)  # type: ignore[no-any-return]
        ordered, left = (), [] if self.puzzle.is_ordered else [*path]
        while left:
            possible = filter(left.__contains__, map(as_choice, self.puzzle.options(ordered)))
            if (choice := next(possible, None)) is None:
                stuck = f"{brief(left[0])} is no option after {brief([*ordered])}"
                return Conflict(f"in the answer {brief([*path])}, {stuck}")
            ordered = (*ordered, left.pop(left.index(choice)))  # type: ignore[assignment]
        return None


def _by_reference(task: Task, case: Case) -> Any:
    """Like an answer, the reference may leave its result in its arguments."""
    assert task.reference
    found = task.reference(*(arguments := deepcopy(case)))
    if found is None:
        found = task.left_in(arguments)
    is_object = not (is_inert(found) or isinstance(found, Placements | Tour | Iterator))
    if is_object and judge_value(deepcopy(plain(found)), found):
        raise InputError(f"Nothing is equal to {brief(found)}, not even its copy. Judge by valid=.")
    return found


def nearest(mistakes: list[Mistake | None]) -> Mistake | None:
    return max(mistakes, key=lambda each: each.nearness if each else float("inf"))


def _kind(choice: Any) -> Any:
    return float if type(choice) is int else type(choice)
