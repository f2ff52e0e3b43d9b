"""Versions of one exam, each on another case of about the same size."""

import random
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from chesslab.assessment.listing import as_typed, require_whole
from chesslab.assessment.moves import MAX_LINES, require_end
from chesslab.assessment.printing import save_papers
from chesslab.assessment.questions import Paper, paper_of
from chesslab.assessment.repeatable import IN_ORDER, Repeatable
from chesslab.checking.check import check
from chesslab.checking.traced import trace
from chesslab.core.errors import InputError, whole_number
from chesslab.core.words import plural
from chesslab.puzzles.puzzle import Puzzle
from chesslab.puzzles.task import Case, Task, as_case
from chesslab.stepping.calls import Call
from chesslab.stepping.run import Run
from chesslab.stepping.trace import require_function

_MOST_STEPS = 120  # of a run that is still followed by hand in an exam
_ALIKE, _STILL_FAIR = 1.25, 2  # the steps of the longest version, as times those of the shortest


class Version(NamedTuple):
    case: Case
    steps: int
    paper: Paper
    repeats: bool  # Does some line run more than once?
    calls: list[Call]


@dataclass(frozen=True, repr=False)
class Worksheet:
    cases: list[Case]
    _papers: list[Paper]

    def save(self, path: str | PathLike[str], paper: str = "A4") -> None:
        """Write all the versions into one PDF of "A4" or "Letter", with their key beside it."""
        save_papers(self._papers, Path(path), paper)

    def __repr__(self) -> str:
        return f"<worksheet in {plural(len(self.cases), 'version')}>"


def worksheet(
    function: Callable[..., Any],
    make_case: Callable[[random.Random], Any],
    *,
    versions: int = 1,
    seed: int | str = 0,
    title: str = "By hand",
    **options: Any,
) -> Worksheet:
    """Questions about this function, on cases from `make_case(rng)`. `options` go to `trace`."""
    versions = whole_number(versions, "versions", 1, 10_000)
    drawn = _drawn(function, make_case, random.Random(seed), 40 + 8 * versions, options)
    # Different cases can have the same answers, which would let neighbours copy.
    unlike = [*{repr([p.answers for p in each.paper.problems]): each for each in drawn}.values()]
    unlike.sort(key=lambda each: each.steps)
    if not (chosen := _matched(unlike, versions) or _matched(drawn, versions)):
        raise InputError(
            f"There are too few different cases of about the same size for {versions} versions. "
            f"The maker gave {len(drawn)} that fit on a page, of {drawn[0].steps} to "
            f"{drawn[-1].steps} steps."
        )
    for each in chosen:
        require_whole(each.paper.code, each.calls, function, each.case)
    if not all(each.paper.problems for each in chosen):
        raise InputError("There is nothing to ask: it makes too few calls, or its values are long.")
    if not any(each.repeats for each in chosen):
        raise InputError(
            f"No line runs twice in {as_typed(function, chosen[0].case)}, so there is nothing to "
            "follow. Are the cases too small, or is a memo filled already?"
        )
    papers = [
        each.paper._replace(title=f"{title}, version {number} of {versions}")
        for number, each in enumerate(chosen, 1)
    ]
    return Worksheet([each.case for each in chosen], papers)


def _drawn(
    function: Any, make_case: Any, rng: random.Random, draws: int, options: dict[str, Any]
) -> list[Version]:
    """The different cases that fit on a page, shortest first."""
    if isinstance(function, type | Puzzle):
        raise InputError("A worksheet prints a function. It may return list(puzzle.solutions()).")
    require_function(function)
    if not callable(make_case):
        raise InputError("Give a maker of cases, such as lambda rng: (rng.randint(3, 6),).")
    cases = (make_case(rng) for _ in range(draws))
    different = {repr(case): as_case(case) for case in cases}
    code, drawn, too_long = Repeatable(function), [], []
    for case in different.values():
        if " object at 0x" in (call := as_typed(function, case)):
            raise InputError(f"{call} does not show its case. Give the class a __repr__.")
        dice = random.getstate()
        run = trace(code.fresh(case), *deepcopy(case), **{"max_lines": MAX_LINES, **options})
        require_end(run, call)
        if random.getstate() != dice:
            raise InputError(f"{call} draws random numbers, so nobody could work it out by hand.")
        if len(run) > _MOST_STEPS:
            too_long.append((len(run), call))
        else:
            call = f"list({call})" if run.search.recording.is_drained else call
            call += f"  # {IN_ORDER}" * code.has_sorted
            drawn.append(Version(case, len(run), paper_of(run, call), _repeats(run), run.calls))
    if not drawn:
        steps, call = min(too_long)
        raise InputError(
            f"Every case is too large for a page: {call} takes {steps:,} steps, "
            f"and {_MOST_STEPS} can be done by hand. Make smaller cases."
        )
    return sorted(drawn, key=lambda each: each.steps)


def _repeats(run: Run) -> bool:
    recording = run.search.recording
    lines = [recording.where(time)[1] for time in range(2, len(recording))]
    return len({*lines}) < len(lines)


def _matched(drawn: list[Version], versions: int) -> list[Version]:
    """Of the rows of cases that are most alike, the one nearest to the usual size, if any."""
    steps = [each.steps for each in drawn]

    def spread(first: int) -> tuple[float, float]:
        least, most = steps[first], steps[first + versions - 1]
        return max(most / least, _ALIKE), abs((least + most) / 2 - median(steps))

    first = min(range(len(drawn) - versions + 1), key=spread, default=None)
    return [] if first is None or spread(first)[0] > _STILL_FAIR else drawn[first:][:versions]


def viva_paper(function: Any, make_case: Any, seed: str, options: dict[str, Any]) -> Paper:
    """Questions on a case of the usual size."""
    drawn = _drawn(function, make_case, random.Random(seed), 7, options)
    usual = drawn[len(drawn) // 2]
    anything_goes = Task("viva", [usual.case], valid=lambda *_: True)
    if check(function, anything_goes, own_work=True).mistake == "borrowed":
        raise InputError("The answer calls the kit's solver, so there is nothing to ask.")
    return usual.paper
