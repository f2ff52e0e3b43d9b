"""What `chesslab check` does: judge a program in a file, and say so in a terminal."""

import json
from pathlib import Path

from chesslab.checking.check import check
from chesslab.checking.report import Report
from chesslab.cli.output import Exit, remark, say
from chesslab.core.errors import one_of
from chesslab.course.catalogue import TASKS
from chesslab.scripts.script import script

_STEPS_SAVED = 200


def check_file(file: str, task: str, as_json: bool, limit: float | None, save: Path | None) -> Exit:
    report = check(script(file), one_of(task, "task", TASKS), time_limit=limit)
    if as_json:
        names = ("ok", "mistake", "case", "message", "hint")
        facts = {name: getattr(report, name) for name in names}
        say(json.dumps({"status": "right" if report else "wrong"} | facts))
    else:
        say(report._headline + (f"\nHint: {report.hint}" if report.hint else ""))
    if save:
        _save_player(report, save)
    elif not (report or as_json):
        remark("To step through it, add --save steps.html and open that file in a browser.")
    return Exit.FOUND if report else Exit.NONE


def _save_player(report: Report, path: Path) -> None:
    if (run := report.run) is None:
        remark("No case fails, so there is nothing to save.")
        return
    # A long search is saved round its first trouble, or else round its crash.
    crash = run.search.end if report.mistake == "crash" else 0
    last = run.search.tree.move_at(run.trouble[0].time if run.trouble else crash)
    start = max(0, last - _STEPS_SAVED + 20)
    run.save(path, start=start, stop=start + _STEPS_SAVED)
    remark(f"Steps {start:,} to {min(len(run), start + _STEPS_SAVED) - 1:,} are in {path}.")
