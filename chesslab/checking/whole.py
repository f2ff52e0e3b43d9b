"""A whole program is tried twice: on the task's cases, and on its own case, as it is written."""

import ast
from dataclasses import replace

from chesslab.checking import ways
from chesslab.checking.attempt import Way, attempt
from chesslab.checking.evidence import shows_a_right_answer, shows_a_wrong_answer
from chesslab.checking.judge import Judge
from chesslab.checking.programs import outline
from chesslab.checking.programs.program import Program
from chesslab.checking.report import Report, unjudged
from chesslab.checking.trial import Trial
from chesslab.checking.verdict import how_to_state, report_of
from chesslab.puzzles.task import Case, Task

_BRIEFLY = 2  # seconds, for a driver whose function has passed, or has used up its time
_AS_WRITTEN = "It ran once, as it is written."
_OTHER_CASES = "To try other cases, state how it takes one: call=, stdin=, args= or set=."


def check_program(way: Way, task: Task, cases: list[Case], limit: float | None) -> Report:
    assert isinstance(program := way.function, Program)
    given = ways.best_trial(ways.ways_of_program(way, task, cases[-1]), task, cases, limit)
    is_brief, own = given and (given.verdict == "right" or given.is_late), None
    if program.has_driver and not program.how and not (given and _is_final(given)):
        own = _as_written(way, task, limit or (_BRIEFLY if is_brief else task.time_limit))
        if given and given.verdict == "right":
            return _with_its_driver(given, own)
    if given and ways.is_resized(given.way):
        given.is_sure = _fail_alike(given, own)
    if own and not (given and _says_more(given, own)):
        report = report_of(own, _AS_WRITTEN)
        return replace(report, hint=report.hint or _OTHER_CASES)
    if given:
        return report_of(given)
    hint = how_to_state(program, task)
    unclear = f"{program.name}: It is not clear how it takes a case."
    if not (outline.asks(program.tree) or outline.reads_arguments(program.tree)):
        ending = attempt(way, Judge(task, cases[-1]), (), _BRIEFLY).ending
        unclear += f" {ending.sentence}" if ending and ending.name == "crash" else ""
    return unjudged(unclear, "signature", hint)


def _with_its_driver(call: Trial, own: Trial | None) -> Report:
    """A right function does not show that the program gives a right answer."""
    options = ", ".join(getattr(call.way.function, "options", []))
    hint = f"Its function alone is right. To check only that, state: {options}"
    if not own or own.way.is_guess and not own.is_sure:
        return unjudged("It is not clear how to run or read the whole program.", "signature", hint)
    if own.verdict == "right":
        return report_of(call)
    own.is_sure &= not own.attempts[0].ending  # That may have nothing to do with the task.
    report = report_of(own, _AS_WRITTEN)
    return report if own.is_sure else replace(report, hint=hint)


def _is_final(given: Trial) -> bool:
    """A driver may spoil what a right function gives, and our edit may spoil a right program."""
    if given.verdict == "right":
        return not given.way.is_call
    return given.is_sure and not ways.is_resized(given.way)


def _fail_alike(edited: Trial, own: Trial | None) -> bool:
    mistakes = {fault.name for each in edited.attempts if (fault := each.under(edited.reading))}
    return bool(own and own.is_sure and own.mistake and own.mistake.name in mistakes)


def _says_more(given: Trial, own: Trial) -> bool:
    """A sure fault comes first. Its own case is no proof for a program that takes others."""
    (once,) = own.attempts
    if given.is_sure or own.is_sure:
        return given.is_sure
    others = (each for each in given.attempts if each.judge.case != once.judge.case)
    takes_others = any(shows_a_right_answer(each) or shows_a_wrong_answer(each) for each in others)
    return takes_others or own.way.is_guess


def _as_written(way: Way, task: Task, seconds: float) -> Trial | None:
    """Its own case is one of the values that are typed into it."""
    assert isinstance(program := way.function, Program)
    way = replace(way, name=ways.name_of(program), reads_print=True)
    made = attempt(way, Judge(task, task.cases[-1]), (), seconds)
    if made.outcome.console.asked or outline.reads_arguments(program.tree):
        made.way = replace(way, is_guess=True)  # What it was given is ours.
    nodes = [node for node in ast.walk(program.tree) if isinstance(node, ast.expr)]
    values = outline.literals_like(task.cases[-1][0], nodes).values()
    trial = ways.on_likeliest_case(made, task, [*values])
    # To give no answer where there is none shows nothing: a broken search does so too.
    is_idle = trial and trial.verdict == "right" and not trial.attempts[0].judge.is_solvable
    return None if is_idle else trial
