"""Look closer at a wrong answer: run the case again, and see what the search really did."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from chesslab.checking.attempt import Attempt
from chesslab.checking.traced import plan_case, record
from chesslab.core.words import plural
from chesslab.course.catalogue import TASKS
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.task import Case
from chesslab.scripts.script import Script
from chesslab.tracing.run import Run

_NEEDS_NO_RECORDING = ("endless", "unreadable", "borrowed", "signature", "stale-state")


def explain(attempt: Attempt) -> Diagnosis:
    """Make a diagnosis more exact from a recording. A cause is named only if that shows it."""
    diagnosis, has_answered = attempt.diagnosis, attempt.entry.has_answered
    assert diagnosis
    is_unread = attempt.entry.reads_print and diagnosis.mistake in ("unreadable", "no-result")
    if diagnosis.mistake in _NEEDS_NO_RECORDING and not is_unread:
        return diagnosis
    run = record(*plan_case(attempt.function, attempt.task, attempt.case, min(attempt.seconds, 8)))
    search, trouble = run.search, {each.kind: each for each in run.trouble}
    undo = trouble.get("forgotten-undo")
    if is_unread:
        diagnosis = replace(diagnosis, sentence=f"{diagnosis.sentence} {_what_it_reaches(run)}")
        is_solvable = attempt.task._judge_of(attempt.case, Counter())([])
        if run.solutions != [] or run.stopped or not is_solvable:
            return diagnosis
        diagnosis = replace(diagnosis, mistake="missing", hint=None)
    is_printed_again = diagnosis.mistake == "repeated" and attempt.entry.reads_print
    if is_printed_again and _reaches_each_once(run):
        return replace(diagnosis, hint="The search reaches it once. Is it printed in two places?")
    if diagnosis.mistake == "crash":
        return replace(
            diagnosis, scene=search.scene(search.end), hint=undo.sentence if undo else None
        )
    if shared := trouble.get("shared-rows"):
        hint = "Multiplying a list of lists repeats one row. Make each row afresh."
        sentence = f"{diagnosis.sentence} {shared.sentence}"
        return Diagnosis("aliased", sentence, search.scene(shared.time), hint)
    if aliased := _aliased(attempt, diagnosis, run):
        return aliased
    if diagnosis.mistake == "no-result":
        if attempt.outcome.printed and (search.solutions or not has_answered):
            return replace(diagnosis, hint="It prints, but a caller gets only what is returned.")
        if search.solutions:
            hint = "The search does reach an answer. Is a call's result dropped on the way back?"
            return replace(diagnosis, hint=hint)
        if has_answered and run.variable:  # So by None it means that there is no answer.
            diagnosis = replace(diagnosis, mistake="missing")
    if undo:
        return replace(diagnosis, hint=undo.sentence)
    if diagnosis.mistake == "missing" and attempt.task._wants_all and _ends_at_first_solution(run):
        diagnosis = replace(
            diagnosis, hint="The search ends at its first solution. Should it go on?"
        )
    if diagnosis.found == 1 and _always_finds_one(attempt):
        advice = 'If one solution is all that you want, check it with the task "any-queens".'
        return replace(
            diagnosis, hint=f"{diagnosis.hint or 'It gives one solution only.'} {advice}"
        )
    return _with_lookalike(attempt, diagnosis) if diagnosis.mistake == "wrong-number" else diagnosis


def _reaches_each_once(run: Run) -> bool:
    boards = [frozenset(run[index].squares) for index in run.solutions or ()]
    return 0 < len(boards) == len({*boards})


def _what_it_reaches(run: Run) -> str:
    if run.solutions is None or run.stopped and not run.solutions:
        return "Its search cannot be followed either."
    count = plural(len(run.solutions), "solution") if run.solutions else "no solution"
    return f"Its search itself reaches {'at least ' if run.stopped else ''}{count}."


def _always_finds_one(attempt: Attempt) -> bool:
    if attempt.task is not TASKS["n-queens"]:
        return False
    is_fixed = isinstance(attempt.function, Script) and not attempt.function.outline.is_resizable
    diagnosis = (attempt if is_fixed else Attempt(attempt.entry, (5,), 1)).diagnosis
    return diagnosis is not None and diagnosis.found == 1


def _ends_at_first_solution(run: Run) -> bool:
    """Is nothing chosen, or even refused, after the first solution?"""
    search = run.search
    if search.solutions != [len(search.tree) - 1] or run.stopped:
        return False
    return not search.refusals.between(search.tree.time_of(search.solutions[0]), search.end)


def _aliased(attempt: Attempt, diagnosis: Diagnosis, run: Run) -> Diagnosis | None:
    """The diagnosis if the answers are all one board, or were emptied after they were stored."""
    answers, objects = attempt.answer, attempt.result
    if not (isinstance(answers, list) and answers and diagnosis.scene):
        return None
    if diagnosis.scene.style != "chess":
        was_filled = any(run.search.solutions or ()) and all(each == [] for each in answers)
        sentence = "The search does make its answers, but all that come back are empty."
        return Diagnosis("aliased", sentence, diagnosis.scene) if was_filled else None
    if diagnosis.scene.path is None and any(each != answers[0] for each in answers):
        return None
    is_empty = not (diagnosis.scene.pieces or diagnosis.scene.missing or diagnosis.scene.path)
    if (
        is_empty
        and run.chosen
        and len(run) > 2
        and run.search.next_solution(run.chosen.variable.times[0])
    ):
        sentence = "The search does fill the board, but what comes back is empty."
        return Diagnosis("aliased", sentence, diagnosis.scene)
    if diagnosis.scene.path is None and type(objects) is list and len(objects) > 1:
        first, second = objects[:2]
        if isinstance(first, list | dict | set) and first is second or _share_rows(first, second):
            sentence = f"All {len(answers)} answers are one and the same board."
            return Diagnosis("aliased", sentence, replace(diagnosis.scene, clashes=None))
    return None


def _share_rows(first: Any, second: Any) -> bool:
    if type(first) is type(second) is np.ndarray:
        return first is second or first.base is not None and first.base is second.base
    are_lists = all(type(each) in (list, tuple) and each for each in (first, second))
    return are_lists and isinstance(first[0], list) and first[0] is second[0]


def _with_lookalike(attempt: Attempt, diagnosis: Diagnosis) -> Diagnosis:
    """Say what a wrong number matches. Small ones match by chance, so try more cases."""
    task, case = attempt.task, attempt.case
    cases: list[Case] = list(task.cases)
    if case not in cases or attempt.entry.reads_print or not task._lookalikes():
        return diagnosis
    later = [other for other in cases[cases.index(case) + 1 :] if other[:-1] == case[:-1]]
    seen = {case: attempt.answer}
    for other in later[:4]:
        again = Attempt(attempt.entry, other, 0.3)
        if again.outcome.limit:
            break
        seen[other] = again.answer
    for likeness, compute in task._lookalikes().items():
        if all(compute(*each) == answer for each, answer in seen.items()):
            return replace(diagnosis, hint=f"What it gives is {likeness}.")
    return diagnosis
