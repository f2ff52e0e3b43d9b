"""What runs in a submission's own process: its statements, and the checks between them."""

import json
import linecache
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from chesslab.assessment.worksheet import viva_paper
from chesslab.assignments import session
from chesslab.assignments.marking import Result, settled
from chesslab.assignments.question import VISIBLE
from chesslab.checking.causes.edits import Place
from chesslab.checking.report import Report, unjudged
from chesslab.core.errors import InputError
from chesslab.core.process.recursion import make_room
from chesslab.core.process.threads import start_thread
from chesslab.drawing.draw import report_picture
from chesslab.stepping.recording.functions import remember_source
from chesslab.stepping.recording.guard import run_guarded

STATEMENT_SECONDS = 5
_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "LANG", "MPLBACKEND")


class Step(NamedTuple):
    """One of the student's statements, or the check of a question. And then what came of it."""

    question: str
    code: str = ""  # A check has none.
    results: Any = None  # of a check: a dict for each group of cases
    trouble: str | None = None  # why it did not end well
    is_fatal: bool = False  # The process did not survive it, so the next one leaves it out.
    cut_off: Mapping[int, str] = {}  # the same for single groups of a check, each with its trouble


class Job(NamedTuple):
    set_up: str
    checks: dict[str, str]  # for each question, its cell with the hidden tests
    points: dict[str, float]
    seed: str
    steps: list[Step]
    untold: Collection[str] = ()  # questions whose method this copy does not ask for
    viva_of: str = ""  # With a student here, each check gives questions in place of marks.


def work(job: Job, folder: str, parent: Connection) -> None:
    """Report after the set-up and after each step, so that the parent knows which one was fatal."""

    def report(**facts: Any) -> None:
        parent.send_bytes(json.dumps(facts).encode())

    def end_with_the_parent() -> None:
        parent.poll(None)
        os._exit(0)

    waiting = start_thread(end_with_the_parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _move_to(folder)
    # A shell gives the code what a notebook does, such as display().
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    names: dict[str, Any] = shell.user_ns
    names.update(exit=sys.exit, quit=sys.exit, get_ipython=shell.get_ipython)
    _run(job.set_up, "set-up", names)
    for question, cell in job.checks.items():
        if cell.startswith("%%question"):
            session.current.read(question, cell.partition("\n")[2], job.seed)
    report()
    passed = set[str]()
    for at, step in enumerate(job.steps):
        if step.is_fatal:
            session.current.wrong |= set() if step.code else {step.question}
        elif step.code:
            outcome = run_guarded(partial(_run, step.code, at, names), STATEMENT_SECONDS, names)
            make_room(outcome.result or 0)  # In a notebook, a limit that is raised stays so.
            report(trouble=outcome.trouble)
        elif job.viva_of:
            report(**_viva(job, step.question, names))
        elif step.question in passed:  # It needs no second try.
            report()
        else:
            results = _marked(job, step, names, lambda group: report(group=group))
            passed |= set() if any(each["mistake"] for each in results) else {step.question}
            report(results=results)
    waiting.join()  # The parent ends this process, with all that it has started.


def _move_to(folder: str) -> None:
    """Leave no plain way to the course: not the folder, the search path or the environment."""
    own = Path(folder, "home", "course", "work")  # So ".." is the student's own, too.
    own.mkdir(parents=True)
    os.chdir(own)
    if hasattr(os, "setsid"):
        os.setsid()
    tempfile.tempdir = str(own)
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    os.environ.clear()
    os.environ.update(kept, HOME=str(own.parents[1]), TMPDIR=str(own))
    coursework = Path(__file__).parents[1]
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != coursework]
    sys.argv = ["notebook"]
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)


def _run(text: str, name: object, names: dict[str, Any]) -> int:
    """Give the recursion limit that it leaves."""
    file = f"<cell {name}>"
    remember_source(file, text)
    exec(compile(text, file, "exec", dont_inherit=True), names)
    return sys.getrecursionlimit()


def _marked(
    job: Job, step: Step, names: dict[str, Any], begin: Callable[[int], None]
) -> list[dict[str, Any]]:
    """`begin` is told the number of each group. The search for the cause counts as one more."""
    if not (question := session.current.questions.get(step.question)):
        return _as_json(step.question, _of_a_test_cell(job, step.question, names), True)
    results = [*_of_each_group(step, names, begin)]
    lacks_method = any(each.report.mistake == "method" for each in results)
    if is_excused := lacks_method and step.question in job.untold:
        question.options.update(recursive=False, without=())
        results = [*_of_each_group(step, names, begin)]
    begin(len(results))
    found = _as_json(step.question, settled(results), len(results) not in step.cut_off)
    found[0]["is_excused"] = is_excused
    return found


def _of_each_group(
    step: Step, names: dict[str, Any], begin: Callable[[int], None]
) -> Iterator[Result]:
    question = session.current.questions[step.question]
    for at, group in enumerate([VISIBLE, *question.groups]):
        begin(at)
        if trouble := step.cut_off.get(at):
            session.current.wrong.add(question.name)
            yield Result(group.title, group.points, 0, unjudged(trouble, "endless"))
        else:
            yield session.current.mark_group(question, group, names)


def _of_a_test_cell(job: Job, question: str, names: dict[str, Any]) -> list[Result]:
    """It earns all its points unless it raises, as in nbgrader."""
    os.environ["COURSE_SEED"], points = job.seed, job.points[question]
    try:
        _run(job.checks[question], question, names)
        report = Report("It passes its tests.")
    except Exception as error:
        message = str(error).partition("\nWatch it")[0][:1_000]
        report = Report(message, "wrong-answer", verdict="wrong")
        report = next((each for each in error.args if isinstance(each, Report)), report)
    del os.environ["COURSE_SEED"]
    visible = [] if "BEGIN HIDDEN" in job.checks[question] else [Result("visible", 0, 0, report)]
    return [
        *visible,
        Result(
            "the course's copy of it" if visible else "all tests",
            points,
            points * report.ok,
            report,
        ),
    ]


def _viva(job: Job, name: str, names: dict[str, Any]) -> dict[str, Any]:
    if not ((question := session.current.questions.get(name)) and question.make_viva):
        return {}
    options = {"task": question.visible_task()} if "puzzle" in question.options else {}
    try:
        paper = viva_paper(names.get(name), question.make_viva, job.seed + job.viva_of, options)
        return {"results": [paper.code, [each[:3] for each in paper.problems]]}  # with no boards
    except InputError as error:
        return {"trouble": str(error) if name in names else f"No {name} could be defined."}


def _as_json(question: str, results: list[Result], may_trace: bool) -> list[dict[str, Any]]:
    """The first failure is told in full."""
    first = next((each for each in results if not each.report), None)
    found = []
    for result in results:
        facts = result._asdict()
        report: Report = facts.pop("report")
        facts["mistake"] = report.mistake if report.started else "not written"
        facts |= {"message": report.message, "lesson": session.current.lessons.get(question)}
        facts["is_unjudged"] = report.verdict == "unjudged"
        if result is first:
            facts |= {"is_first": True, "hint": report.hint, "picture": report_picture(report)}
            facts |= {"caption": report._caption}
            # After a stand-in, tracing would run the wrong helper.
            if may_trace and not result.helped_by and (cause := report._cause):
                lines = map(_told_apart, (cause.place, *cause.rivals))
                facts |= {"cause": cause.kind, "line": "\n".join(lines)}
        found.append(facts)
    return found


def _told_apart(place: Place) -> str:
    """The feedback has no line numbers, so a text that comes twice needs the line above it."""
    file, line = place
    texts = [each.strip() for each in linecache.getlines(file)]
    is_repeated = texts.count(texts[line - 1]) > 1 and line > 1
    return " ".join(texts[line - 1 - is_repeated : line])
