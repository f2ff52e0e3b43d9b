"""Which cases a whole program is tried on. That depends on how it takes its size."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from chesslab.checking.attempt import Attempt, Entry
from chesslab.checking.traced import trace
from chesslab.checking.trial import Trial
from chesslab.core.board import colour
from chesslab.core.errors import InputError, is_integer
from chesslab.core.process.jobs import clock
from chesslab.core.words import brief
from chesslab.judging.task import Case, Task
from chesslab.reading.printout import Printout
from chesslab.recording.guard import run_guarded
from chesslab.scripts.script import Script

# A program may count its squares from 0 or from 1. Either way, these starts on 5 x 5 have tours.
_TYPED_STARTS = [(1, 0, 0), (2, 1, 1), (3, 1, 1), (4, 1, 1), (5, 1, 1), (5, 2, 2), (5, 1, 3)]
_LIKE_ITS_OWN = " The cases took the place of its own puzzle. No other size was tried."
_LARGER = (6, 8)  # for a program that refuses all the usual sizes
_FINDS_NONE = ("missing", "incomplete", "unreadable", "no-result", "endless")
_LINES_TO_BEGIN, _QUICK = 20_000, 0.1  # lines, and seconds
_ONE_SIZE_SECONDS, _LAST_LOOK_SECONDS = 60.0, 3.0


def try_program(entry: Entry, cases: list[Case], time_limit: float | None) -> tuple[Trial, str]:
    """The trial, and what the report should add about it."""
    trial, remark = _try_once(entry, cases, time_limit)
    if trial.passed and "random" in entry.function.outline.text:  # type: ignore[attr-defined]
        _try_again_and_again(trial)
    return trial, remark


def _try_again_and_again(trial: Trial) -> None:
    """A program that draws lots may be wrong only now and then."""
    deadline = clock() + _LAST_LOOK_SECONDS
    while not trial.failure and (left := deadline - clock()) > 0:
        attempt = Attempt(trial.entry, trial.passed[-1], left)
        is_excused = (
            attempt.outcome.limit or attempt.is_unfair or _may_start_where_none_does(attempt)
        )
        if attempt.diagnosis and not (is_excused or attempt.diagnosis.is_bare_yes):
            trial.failure = attempt


def _try_once(entry: Entry, cases: list[Case], time_limit: float | None) -> tuple[Trial, str]:
    program, task, trial = entry.function, entry.task, Trial(entry)
    assert isinstance(program, Script)
    outline, first = program.outline, cases[0]
    if task._takes_start and not program.function_for(first) and program.function_for(first[:1]):
        cases = [*dict.fromkeys(case[:1] for case in cases)]
    if way := program.function_for(cases[0]):
        trial.run(cases, time_limit)
        remark = f" What was checked is {way.code.format('...')}"
        if trial.failure or not outline.has_driver:
            return trial, f"{remark}."
        return _try_its_print(trial, program, remark)
    entry.reads_print = True
    if not (first and is_integer(first[0])):
        own = program.own_case(first)
        if not (outline.has_driver and (own or program.asks_for_grid(first))):
            raise InputError(_no_way_in(program, task))
        trial.run(task._cases_like(own) if own else cases, time_limit)
        return trial, _LIKE_ITS_OWN if program.has_map_like(first) else ""
    if not outline.has_driver:
        program.require_fit(first)
    if not outline.is_resizable:
        return _try_its_own_size(trial, program, time_limit)
    if task._takes_start:
        _try_tours(trial, time_limit)
        _try_while_quick(trial, range(5, 9) if outline.asks else [])
    else:
        trial.run(cases, time_limit)
    if outline.arguments and not trial.has_passed_a_real_case:
        return _try_its_default(trial, program)
    return trial, "" if outline.asks else _as_written(trial, program)


def _try_its_default(trial: Trial, program: Script) -> tuple[Trial, str]:
    """It may want its arguments in a form of its own, and have a size to use without them."""
    diagnosis = trial.failure.diagnosis if trial.failure else None
    if diagnosis and diagnosis.mistake != "unreadable":
        return trial, ""
    bare = replace(trial.entry, function=program.without_arguments())
    glance = run_guarded(bare.function, _LAST_LOOK_SECONDS, {}).console.output
    for side in Printout(glance).sides()[:1]:
        if bare.task._can_judge((side,)) and (own := Trial(bare).run([(side,)], None)).passed:
            return own, " It was run with no arguments, so it is judged on that size only."
    return trial, ""


def _try_its_print(trial: Trial, program: Script, remark: str) -> tuple[Trial, str]:
    """Its function is right. The rest may count on the size of the data, so that stays as it is."""
    whole = Entry(program.as_a_whole(), trial.entry.task, trial.entry.own_work, reads_print=True)
    own = program.own_case(trial.passed[-1])
    if case := next((each for each in trial.passed if own and len(each[0]) == len(own[0])), None):
        attempt = Attempt(whole, case, trial.entry.task.time_limit)
        if not attempt.diagnosis:
            return trial, f"{remark}, and what the program prints."
        if attempt.diagnosis.mistake != "unreadable":
            return Trial(whole, failure=attempt), " Its function is right, so look at the rest."
    return trial, f"{remark}, but not what the program prints."


def _try_tours(trial: Trial, time_limit: float | None) -> None:
    """Whether it takes a start shows only when it asks for one."""
    done = set()
    for case in [*_TYPED_STARTS, *((n, 1, 1) for n in _LARGER)]:
        if trial.failure or case[0] in _LARGER and trial.has_passed_a_real_case:
            return
        if case[:1] not in done:
            trial.run([case], time_limit)
            if trial.failure and _may_start_where_none_does(trial.failure):
                trial.set_aside.append(trial.failure.case)
                trial.failure = None
            done = {*trial.passed, *trial.set_aside, *(each.case for each in trial.refused)}


def _try_while_quick(trial: Trial, sizes: Iterable[int]) -> None:
    """A rule such as Warnsdorff's fails only from a few starts. A search is too slow for this."""
    every = [(n, r, c) for n in sizes for r, c in product(range(1, n), repeat=2)]
    cases = [each for each in every if each[0] % 2 == 0 or colour(each[1:]) == 0]
    deadline = clock() + _LAST_LOOK_SECONDS
    for case in cases:
        if trial.failure or trial.slowest > _QUICK or clock() > deadline:
            return
        if {case, case[:1]} & {*trial.passed}:
            continue
        attempt = Attempt(trial.entry, case, 5 * _QUICK)
        if attempt.outcome.limit:
            return
        if not (attempt.refuses or _may_start_where_none_does(attempt)):
            trial.add(attempt)


def _may_start_where_none_does(attempt: Attempt) -> bool:
    """It chose a start, and found nothing. On an odd board, a dark square has no tour."""
    diagnosis, (n, *start) = attempt.diagnosis, attempt.case
    if not (attempt.task._takes_start and is_integer(n)):
        return False
    if start or n % 2 == 0 or n == 1 or not diagnosis or diagnosis.mistake not in _FINDS_NONE:
        return False
    if attempt.used_chance:
        return True
    run = trace(attempt.function, n, task=attempt.task, max_lines=_LINES_TO_BEGIN)
    first = next((step.squares[0] for step in run[:3] if step.squares), None)
    return first is not None and colour(first) == 1


def _as_written(trial: Trial, program: Script) -> str:
    """Other sizes may hide a fault, or make one. So the size in the text is tried too."""
    case = _own_case(trial, program, program.outline.size)
    is_tried = case[0] in {each[0] for each in trial.passed}
    is_at_fault = trial.failure and trial.failure.case[0] == case[0]
    if is_at_fault or is_tried and not trial.failure or not trial.entry.task._can_judge(case):
        return ""
    attempt = Attempt(trial.entry, case, _LAST_LOOK_SECONDS)
    if (
        trial.failure
        and isinstance(trial.failure.outcome.error, IndexError)
        and not attempt.diagnosis
    ):
        # Some table in it has been worked out for its own size.
        other, trial.failure, trial.passed = trial.failure.case[0], None, [case]
        return f" With size {other} it runs off a list, so it is judged on its own size only."
    if trial.failure:
        return "" if attempt.diagnosis else f" With its own size, {case[0]}, its answer is right."
    if attempt.outcome.limit and attempt.outcome.seconds >= _LAST_LOOK_SECONDS:
        return f" With its own size, {case[0]}, it was not done after {_LAST_LOOK_SECONDS:g} s."
    trial.add(attempt)
    return ""


def _own_case(trial: Trial, program: Script, size: Any) -> Case:
    """Its constants stay as they are, but it may still ask for a start."""
    may_ask = trial.entry.task._takes_start and not program.outline.starts
    return (size, 1, 1) if may_ask and isinstance(size, int) else (size,)


def _try_its_own_size(trial: Trial, program: Script, time_limit: float | None) -> tuple[Trial, str]:
    seconds, outline = time_limit or _ONE_SIZE_SECONDS, program.outline
    sizes = [outline.size] if outline.size else []
    if not sizes:
        glance = run_guarded(program, min(seconds, _LAST_LOOK_SECONDS), {}).console.output
        common = [size for size, _ in Counter(outline.built_in_sizes).most_common(1)]
        sizes = [n for n in [*Printout(glance).sides(), *common] if program.mentions(n)]
    if not sizes or not trial.entry.task._can_judge((sizes[0],)):
        raise InputError(_no_size(program, trial.entry.task, bool(sizes)))
    attempt = Attempt(trial.entry, _own_case(trial, program, sizes[0]), seconds)
    shown = [n for n in attempt.printout.sides()[:1] if n not in sizes[:1] and program.mentions(n)]
    if attempt.diagnosis and shown and not outline.size:  # The guess at its size was wrong.
        sizes = [*shown]
        attempt = Attempt(trial.entry, _own_case(trial, program, sizes[0]), seconds)
    if attempt.diagnosis and isinstance(sizes[0], tuple):  # Either side may come first.
        turned = Attempt(trial.entry, (sizes[0][::-1],), seconds)
        attempt = attempt if turned.diagnosis else turned
    trial.add(attempt)
    if trial.entry.task._takes_start and isinstance(sizes[0], int) and not outline.starts:
        _try_while_quick(trial, [sizes[0]])
    return trial, " That size is written into the program, so it is judged on that size only."


def _no_way_in(program: Script, task: Task) -> str:
    example = ", ".join(map(brief, [*task.cases][-1]))
    return (
        f"{program.name} has its puzzle in a form that cannot be replaced. Give it a function "
        f"f({', '.join(task._parameters)}) that returns the answer, for a case such as {example}."
    )


def _no_size(program: Script, task: Task, is_known: bool) -> str:
    problem = (
        f"has a size that {task.name!r} cannot judge" if is_known else "does not show its size"
    )
    return f"{program.name} {problem}. Let it take the size from input(), or from a line N = 8."
