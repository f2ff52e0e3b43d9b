"""What `chesslab check` does: judge a program in a file, and say so in a terminal."""

import json
import re
import shlex
from pathlib import Path
from typing import Any

from chesslab.checking.check import check
from chesslab.checking.programs.program import script
from chesslab.checking.report import Report
from chesslab.checking.verdict import RUN_WITH
from chesslab.cli.output import Exit, remark, say
from chesslab.core.errors import InputError, one_of
from chesslab.core.process.apart import run_apart
from chesslab.course.catalogue import TASKS

_STEPS_SAVED = 200
_FACTS = ("ok", "mistake", "case", "message", "hint", "line", "step", "cause", "why")
_CODES = {"right": Exit.FOUND, "wrong": Exit.NONE, "unjudged": Exit.GAVE_UP}


def check_file(
    file: str, task: str, as_json: bool, limit: float | None, save: Path | None, how: dict[str, Any]
) -> Exit:
    task = one_of(task, "task", TASKS)
    how["stdin"] = how["stdin"] and how["stdin"].replace("\\n", "\n")
    seconds = limit or TASKS[task].time_limit
    stuck = Report(
        f"It was inside one built-in call for {seconds:g} s.", "endless", verdict="unjudged"
    )
    facts, text, note = run_apart(_check, (file, task, limit, save, how), seconds) or _told(
        stuck, ""
    )
    say(json.dumps(facts) if as_json else text)
    if note and (save or not as_json):
        remark(note)
    return _CODES[facts["status"]]


def _check(file: str, task: str, limit: float | None, save: Path | None, how: Any) -> Any:
    try:
        report = check(script(file, **how), task, time_limit=limit)
    except InputError as error:
        raise InputError(_with_flags(str(error))) from None
    if not (save and (run := report.run)):
        advice = "To step through it, add --save steps.html and open that file in a browser."
        return _told(
            report, "No case fails, so nothing is saved." if save else advice * bool(report.watch)
        )
    start = max(0, (report.step or 0) - _STEPS_SAVED // 2)
    run.save(save, start=start, stop=start + _STEPS_SAVED)
    return _told(
        report, f"Steps {start:,} to {min(len(run), start + _STEPS_SAVED) - 1:,} are in {save}."
    )


def _told(report: Report, note: str) -> tuple[dict[str, Any], str, str]:
    """The report as JSON and as text, with its options written as the command's flags."""
    facts = {name: getattr(report, name) for name in _FACTS}
    # All before these words may quote the program, which must stay as its author wrote it.
    text, *how = report._headline.rsplit(RUN_WITH, 1)
    text += "".join(_with_flags(RUN_WITH + each) for each in how)
    text += f"\nHint: {_with_flags(report.hint)}" if report.hint else ""
    text += f"\nWhere: {report.where}" if report.where else ""
    text += f"\nWhy: {report.why}" if report.why else ""
    return {"status": report.verdict} | facts, text, note


def _with_flags(text: str) -> str:
    option = r'\b(call|stdin|args|set)="((?:[^"\\]|\\.)*)"'
    text = re.sub(option, lambda e: f"--{e[1]} " + shlex.quote(e[2].replace('\\"', '"')), text)
    return re.sub(r"\b(call|stdin|args|set)=", r"--\1", text)
