"""One question: its visible cases, and in the graders' version the hidden ones too."""

import base64
import random
import textwrap
import zlib
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chesslab.core.errors import InputError
from chesslab.puzzles.task import Case, Task

MAX_LINES, SECONDS = 20_000_000, 60.0  # for each case, unless the question says otherwise
HIDDEN_MARGIN = 2  # Hidden cases are no harder than visible ones, and get this many times the room.


class Slip(NamedTuple):
    """A likely mistake. It is recognised by giving the same wrong answers as `function`."""

    name: str
    hint: str
    function: Callable[..., Any]


class Group(NamedTuple):
    """Hidden cases that earn their points together."""

    title: str
    points: float
    cases: list[Case]


VISIBLE = Group("visible check", 0, [])  # It stands for a question's own cases.


@dataclass
class Question:
    """A `%%question` cell describes its question by calling these methods, as plain functions."""

    name: str
    seed: str = "0"
    cases: list[Case] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)  # for its tasks
    answers_key: str = ""
    right: Callable[..., Any] | None = None
    slips: list[Slip] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    make_viva: Callable[[random.Random], Case] | None = None

    def visible(self, cases: Iterable[Case], **options: Any) -> None:
        """Describe the visible cases, as for `cl.Task`. `in_place` maps names to positions."""
        self.cases = list(cases)
        self.options = {"max_lines": MAX_LINES, "time_limit": SECONDS} | options

    def key(self, text: str) -> None:
        """The answers to the visible cases, packed. `start.py publish` writes this call."""
        self.answers_key = text

    def reference(self, function: Callable[..., Any]) -> Callable[..., Any]:
        self.right = function
        return function

    def slip(self, name: str, hint: str) -> Callable[..., Any]:
        def note(function: Callable[..., Any]) -> Callable[..., Any]:
            self.slips.append(Slip(name, hint, function))
            return function

        return note

    def hidden(self, title: str, points: float, *makers: Callable[[random.Random], Case]) -> None:
        """Add a group of hidden cases. Each maker draws one from the course's secret seed."""
        rng = random.Random(f"{self.seed} {self.name} {title}")
        cases = [make(rng) for make in makers]
        self.groups.append(Group(title, points, sorted(cases, key=lambda case: len(repr(case)))))

    def viva(self, maker: Callable[[random.Random], Case]) -> None:
        """Say how to make a case that is small enough to follow by hand."""
        self.make_viva = maker

    def new_key(self) -> str:
        """For each visible case, its right answer and what the likely mistakes make of it."""
        answers = [self.answer_of(self.right, case) for case in self.cases if self._needs_answers]
        slips = [
            (s.name, s.hint, [self.answer_of(s.function, c) for c in self.cases])
            for s in self.slips
        ]
        packed = base64.b64encode(zlib.compress(repr((answers, slips)).encode(), 9))
        return textwrap.fill(packed.decode(), 96) if answers or slips else ""

    @property
    def _needs_answers(self) -> bool:
        """A visible reference needs no hiding, and neither do a puzzle's rules."""
        return self.right is not None and "reference" not in self.options

    @property
    def is_key_fresh(self) -> bool:
        return _unpacked(self.answers_key) == _unpacked(self.new_key())

    def visible_task(self) -> Task:
        self.answers_key = self.answers_key or self.new_key()  # before it is first published
        answers, _ = _unpacked(self.answers_key)
        if (answers or self._needs_answers) and len(answers) != len(self.cases):
            raise InputError(f"The key of {self.name} does not fit its cases. Publish it again.")
        return self._task(self.cases, **({"answers": answers} if answers else {}))

    def hidden_task(self, group: Group) -> Task:
        right = {"reference": lambda *case: self.answer_of(self.right, case)}
        task = self._task(group.cases, **right if self._needs_answers else {})
        task.max_lines = HIDDEN_MARGIN * self.options["max_lines"]
        task.time_limit *= HIDDEN_MARGIN
        return task

    def slips_on(self, case: Case) -> list[tuple[str, str, Any]]:
        """The name and the hint of each likely mistake, and what it makes of this case."""
        if case not in self.cases:
            return [(s.name, s.hint, self.answer_of(s.function, case)) for s in self.slips]
        _, slips = _unpacked(self.answers_key)
        return [(name, hint, answers[self.cases.index(case)]) for name, hint, answers in slips]

    def _task(self, cases: list[Case], **source: Any) -> Task:
        source["in_place"] = tuple(self.options.get("in_place", {}).values()) or None
        return Task(self.name, cases, **self.options | source)

    def answer_of(self, function: Any, case: Case) -> Any:
        arguments, changed = deepcopy(case), self.options.get("in_place", {}).values()
        result = function(*arguments)
        return [arguments[index] for index in changed] if changed else result


def _unpacked(key: str) -> tuple[list[Any], list[Any]]:
    """Read a packed key. It is part of a cell, so it is trusted as much as the code round it."""
    if not key.strip():
        return [], []
    return eval(zlib.decompress(base64.b64decode(key)), {})  # type: ignore[no-any-return]
