"""Look closer at a wrong answer: run the case again, and see what the search really did."""

from dataclasses import replace
from typing import Any

import numpy as np

from chesslab.checking.attempt import Attempt
from chesslab.checking.finding import Finding
from chesslab.checking.task import Case
from chesslab.checking.traced import TASKS, plan_case, record
from chesslab.core.errors import plural
from chesslab.scripts.script import Script
from chesslab.tracing.run import Run

_NEEDS_NO_RECORDING = ("endless", "unreadable", "borrowed", "signature", "stale-state")


def explain(attempt: Attempt) -> Finding:
    """A cause is named only if the recording shows it."""
    finding, has_answered = attempt.finding, attempt.entry.has_answered
    assert finding
    is_unread = attempt.entry.reads_print and finding.mistake in ("unreadable", "no-result")
    if finding.mistake in _NEEDS_NO_RECORDING and not is_unread:
        return finding
    run = record(*plan_case(attempt.function, attempt.task, attempt.case, min(attempt.seconds, 8)))
    search, trouble = run.search, {each.kind: each for each in run.trouble}
    undo = trouble.get("forgotten-undo")
    if is_unread:
        finding = replace(finding, sentence=f"{finding.sentence} {_what_it_reaches(run)}")
        if run.solutions != [] or run.stopped:
            return finding
        finding = replace(finding, mistake="missing", hint=None)
    if finding.mistake == "crash":
        return replace(
            finding, scene=search.scene(search.end), hint=undo.sentence if undo else None
        )
    if shared := trouble.get("shared-rows"):
        hint = "Multiplying a list of lists repeats one row. Make each row afresh."
        sentence = f"{finding.sentence} {shared.sentence}"
        return Finding("aliased", sentence, search.scene(shared.time), hint)
    if aliased := _aliased(attempt, finding, run):
        return aliased
    if finding.mistake == "no-result":
        if attempt.outcome.printed and (search.solutions or not has_answered):
            return replace(finding, hint="It prints, but a caller gets only what is returned.")
        if search.solutions:
            hint = "The search does reach an answer. Is a call's result dropped on the way back?"
            return replace(finding, hint=hint)
        if has_answered and run.variable:  # None is its way to say that there is none.
            finding = replace(finding, mistake="missing")
    if undo:
        return replace(finding, hint=undo.sentence)
    if finding.mistake == "missing" and attempt.task._wants_all and _ends_at_first_solution(run):
        finding = replace(finding, hint="The search ends at its first solution. Should it go on?")
    if finding.found == 1 and _always_finds_one(attempt):
        advice = 'If one solution is all that you want, check it with the task "any-queens".'
        return replace(finding, hint=f"{finding.hint or 'It gives one solution only.'} {advice}")
    return _with_lookalike(attempt, finding) if finding.mistake == "wrong-number" else finding


def _what_it_reaches(run: Run) -> str:
    if run.solutions is None or run.stopped and not run.solutions:
        return "Its search cannot be followed either."
    count = plural(len(run.solutions), "solution") if run.solutions else "no solution"
    return f"Its search itself reaches {'at least ' * bool(run.stopped)}{count}."


def _always_finds_one(attempt: Attempt) -> bool:
    if attempt.task is not TASKS["n-queens"]:
        return False
    is_fixed = isinstance(attempt.function, Script) and not attempt.function.outline.is_resizable
    finding = (attempt if is_fixed else Attempt(attempt.entry, (5,), 1)).finding
    return finding is not None and finding.found == 1


def _ends_at_first_solution(run: Run) -> bool:
    """Nothing is chosen after it, nor even refused."""
    search = run.search
    if search.solutions != [len(search.tree) - 1] or run.stopped:
        return False
    return not search.refusals.between(search.tree.time_of(search.solutions[0]), search.end)


def _aliased(attempt: Attempt, finding: Finding, run: Run) -> Finding | None:
    answers, objects = attempt.answer, attempt.result
    if not (isinstance(answers, list) and answers and finding.scene):
        return None
    if finding.scene.style != "chess":
        was_filled = any(run.search.solutions or ()) and all(each == [] for each in answers)
        sentence = "The search does make its answers, but all that come back are empty."
        return Finding("aliased", sentence, finding.scene) if was_filled else None
    if finding.scene.path is None and any(each != answers[0] for each in answers):
        return None
    is_empty = not (finding.scene.pieces or finding.scene.missing or finding.scene.path)
    if (
        is_empty
        and run.chosen
        and len(run) > 2
        and run.search.next_solution(run.chosen.variable.times[0])
    ):
        sentence = "The search does fill the board, but what comes back is empty."
        return Finding("aliased", sentence, finding.scene)
    if finding.scene.path is None and type(objects) is list and len(objects) > 1:
        first, second = objects[:2]
        if isinstance(first, list | dict | set) and first is second or _share_rows(first, second):
            sentence = f"All {len(answers)} answers are one and the same board."
            return Finding("aliased", sentence, replace(finding.scene, clashes=None))
    return None


def _share_rows(first: Any, second: Any) -> bool:
    if type(first) is type(second) is np.ndarray:
        return first is second or first.base is not None and first.base is second.base
    are_lists = all(type(each) in (list, tuple) and each for each in (first, second))
    return are_lists and isinstance(first[0], list) and first[0] is second[0]


def _with_lookalike(attempt: Attempt, finding: Finding) -> Finding:
    """Small numbers match by chance, so a likeness must hold for the next cases too."""
    task, case = attempt.task, attempt.case
    cases: list[Case] = list(task.cases)
    if case not in cases or attempt.entry.reads_print or not task._lookalikes():
        return finding
    later = [other for other in cases[cases.index(case) + 1 :] if other[:-1] == case[:-1]]
    seen = {case: attempt.answer}
    for other in later[:4]:
        again = Attempt(attempt.entry, other, 0.3)
        if again.outcome.limit:
            break
        seen[other] = again.answer
    for likeness, compute in task._lookalikes().items():
        if all(compute(*each) == answer for each, answer in seen.items()):
            return replace(finding, hint=f"What it gives is {likeness}.")
    return finding
