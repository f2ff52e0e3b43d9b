"""The whole run: take in the download, grade what has changed, and write all that depends on it."""

import logging
import sys
import warnings
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

import click
from filelock import FileLock, Timeout
from sqlalchemy.exc import OperationalError
from yaml import YAMLError

from chesslab.core.errors import InputError
from chesslab.core.files import write_whole
from chesslab.core.words import plural
from grading import originals, pages, upgrade, viva
from grading.course import Assignment, open_course
from grading.decisions import Decisions
from grading.download import File, files_in
from grading.essays import Essays
from grading.gradebook import Book
from grading.layouts import PLAIN, who_is_who
from grading.lms_names import LISTS, READERS
from grading.lms_sheet import LmsSheet
from grading.marks import Marks, write_grades
from grading.processes import run_all
from grading.records import Record, digest_of, enrol, saved_records
from grading.recovery import recover, refuse_another_assignment
from grading.worker import Job

_EXISTING = click.Path(exists=True, path_type=Path)
_GO_ON = "If the disk is full or a program has it open, mend that. The same command then goes on."


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("assignment")
@click.argument("download", type=_EXISTING, required=False)
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("--layout", type=click.Choice([*READERS, *PLAIN]), help="How files are named.")
@click.option("--sheet", type=_EXISTING, metavar="CSV", help="The LMS's sheet, for upload.csv.")
@click.option("--column", metavar="HEADING", help="Its grade column, if that is not plain.")
@click.option("--provisional", is_flag=True, help="Give totals even where a mark is missing.")
@click.option("--show-hidden", is_flag=True, help="Let the feedback show a failing hidden case.")
@click.option("--viva", is_flag=True, help="Write questions for each student on their own code.")
@click.option("--paper", default="A4", type=click.Choice(["A4", "Letter"], case_sensitive=False))
def main(assignment: str, download: Path | None, out: Path, **options: Any) -> None:
    """Grade an ASSIGNMENT, such as 1-marking, or a lesson, from a DOWNLOAD: a zip or a folder.

    It runs the students' code with your rights. Run it again after any change.
    """
    warnings.simplefilter("ignore")  # Those of nbgrader's libraries ask nothing of the instructor.
    logging.getLogger("sqlalchemy").setLevel(logging.CRITICAL)  # It logs Ctrl-C as a traceback.
    try:
        if download and out.resolve().is_relative_to(download.resolve()):
            raise InputError("--out must lie outside the download, which is never changed.")
        with FileLock(out / ".lock", timeout=0):
            return run(open_course(out, assignment), download, options)
    except Timeout:
        cause = f"Another run is grading in {out}. Wait until it has ended."
    except OSError as error:
        cause = f"{error.filename2 or error.filename or out}: {error.strerror or error}. {_GO_ON}"
    except OperationalError as error:
        cause = f"{out / 'gradebook.db'}: {error.orig}. {_GO_ON}"
    except (InputError, YAMLError) as error:
        cause = str(error)
    except KeyboardInterrupt:
        click.echo("\nInterrupted. The same command goes on from here.", err=True)
        sys.exit(130)
    click.echo(f"Error: {cause}", err=True)
    sys.exit(2)


def run(course: Assignment, download: Path | None, options: dict[str, Any]) -> None:
    if options["viva"] and "viva(" not in "".join(course.checks.values()):
        raise InputError(f"No question of {course.name} has a viva(...) line, to make its cases.")
    lms = _lms_sheet(course, options["sheet"], options["column"])
    book, decisions, records = Book(course), Decisions(course.folder), saved_records(course.folder)
    upgrade.take_over(book, decisions, records)
    if download:
        _take_in(files_in(download), options["layout"], course, records)
    if not records:
        raise InputError(f"{course.folder} holds no work yet. Name a download.")
    click.echo(f"{_grade(course, book, records)} graded now, of {len(records)} in all.")
    book.take_edits(decisions, records)
    in_order = sorted(records.values(), key=lambda record: record.student.casefold())
    problems = Essays(course, decisions, in_order).write()
    book.show(decisions)
    extra = book.extra_credit()
    marks = [Marks(each, course, decisions, extra) for each in in_order]
    pages.write_feedback(course, marks, options["show_hidden"])
    if lms:
        click.echo(lms.write(course, marks, options["provisional"]))
    attention = write_grades(course, marks, problems, options["provisional"])
    pages.write_report(course, marks, attention)
    if options["viva"]:
        viva.write(course, in_order, options["paper"])
    click.echo(f"The marks are in {course.folder}: see grades.csv, report.html and feedback.zip.")


def _lms_sheet(course: Assignment, file: Path | None, column: str | None) -> LmsSheet | None:
    kept, kept_column = course.folder / "results/sheet.csv", course.folder / "results/column.txt"
    if not (file or kept.exists()):
        return None
    content = (file or kept).read_bytes()
    earlier = kept_column.read_text("utf-8") if kept.exists() else ""
    sheet = LmsSheet(content, column, earlier or upgrade.column_in(kept, course.name))
    write_whole(kept_column, sheet.heads[sheet.column].encode())
    write_whole(kept, content)
    return sheet


def _take_in(
    files: list[File], stated: str | None, course: Assignment, records: dict[str, Record]
) -> None:
    earlier = {record.student: record for record in records.values()}
    layout, handins = who_is_who(files, course.name, stated, earlier)
    owned = [file for own in handins.values() for file in own]
    refuse_another_assignment(owned, course)
    enrolled = [enrol(student, layout, records) for student in handins]
    for record, own in zip(enrolled, handins.values(), strict=True):
        record.save(course.folder)
        originals.keep(course.folder / "originals" / record.id, own)
    click.echo(f"The layout is {layout}, with {plural(len(handins), 'student')}.")
    listed = {each.name for each in files if not LISTS.search(each.name)}
    if strays := sorted(listed - {each.name for each in owned}):
        click.echo(f"Left out: {', '.join(strays[:20])}{' ...' if strays[20:] else ''}")


def _grade(course: Assignment, book: Book, records: dict[str, Record]) -> int:
    """Each record is saved last of all, so an interrupted run does that student again."""
    graded, jobs = 0, _jobs(course, records)
    if not (first := next(jobs, None)):
        return 0
    _try_the_tests(course)
    for (record, work), steps in run_all(chain([first], jobs)):
        record.renew(work, steps, course)
        book.enter(record, steps)
        record.save(course.folder)
        graded += 1
    return graded


def _jobs(course: Assignment, records: dict[str, Record]) -> Iterator[tuple[Any, Job]]:
    """One for each student whose files or tests have changed, with their record and work."""
    with click.progressbar(records.values(), label="Grading", file=sys.stderr) as everyone:
        for record in everyone:
            files = originals.keep(course.folder / "originals" / record.id, [])
            digest = digest_of([course.digest, [(f.name, f.batch, crc32(f.read())) for f in files]])
            if not files:
                record.problems = ["Their files are not in originals/, so are not graded again."]
            elif digest != record.digest:
                record.digest, work = digest, recover(files, course)
                job = course.job(work.texts, work.again)._replace(untold=work.untold)
                yield (record, work), job


def _try_the_tests(course: Assignment) -> None:
    """A slip in an edited test would cost every student the points."""
    ((_, steps),) = run_all([(None, course.job(course.model_answers))])
    for check in (step for step in steps if not step.code):
        if check.is_fatal or any(each["mistake"] for each in check.results):
            why = "`start.py publish` says why."
            raise InputError(f"The model answer to {check.question} fails its test. {why}")
