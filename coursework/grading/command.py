"""The whole run: read the download, grade what has changed, and write all that depends on it."""

import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from chesslab.core.errors import InputError
from chesslab.core.files import write_whole
from chesslab.core.words import plural
from grading import essays, pages
from grading.course import Assignment, open_course
from grading.download import Handin, read_download
from grading.gradebook import Book, Marks
from grading.lms_sheet import LmsSheet
from grading.originals import with_earlier_files
from grading.processes import run_all
from grading.records import Record, job_of, new_record, note_outcomes, saved_records
from grading.recovery import Work, recover
from grading.sheets import write_sheet
from grading.worker import Job

_EXISTING = click.Path(exists=True, path_type=Path)
_SHEET, _COLUMN = "results/sheet.csv", "results/column.txt"  # kept for the next run


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("assignment")
@click.argument("download", type=_EXISTING)
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR"
)
@click.option(
    "--sheet", type=_EXISTING, metavar="CSV", help="The LMS's own sheet, to be filled in."
)
@click.option("--column", metavar="HEADING", help="Its grade column, if that is not plain.")
@click.option("--provisional", is_flag=True, help="Give totals even where no essay is marked.")
def main(
    assignment: str,
    download: Path,
    out: Path,
    sheet: Path | None,
    column: str | None,
    provisional: bool,
) -> None:
    """Grade an ASSIGNMENT, such as 1-marking, from a DOWNLOAD: a zip or a folder.

    It runs the students' code with your rights. Run it again after any change.
    """
    warnings.simplefilter("ignore")  # Those of nbgrader's libraries ask nothing of the instructor.
    try:
        if out.resolve().is_relative_to(download.resolve()):
            raise InputError("--out must lie outside the download, which is never changed.")
        handins, strays = read_download(download, assignment)
        course = open_course(out, assignment)
        lms = _lms_sheet(out, course, sheet, column)
        book, records = Book(out, course), saved_records(out)
        # First, so that it is known which version of the work each new mark was given to.
        problems = essays.read_marks(book, records)
        graded = _grade(handins, course, book, records)
        click.echo(f"{plural(len(handins), 'hand-in')}, {graded} graded now.")
        if strays:
            click.echo(f"Nobody's files, left out: {', '.join(strays)}")
        records = dict(sorted(records.items(), key=lambda pair: pair[1].student.casefold()))
        _write_outputs(course, book, records, problems, lms, provisional)
    except (InputError, OSError) as error:
        is_locked = isinstance(error, PermissionError)
        advice = " If it is open in another program, close it." if is_locked else ""
        click.echo(f"Error: {error}{advice}", err=True)
        sys.exit(2)
    except KeyboardInterrupt:
        click.echo("\nInterrupted. The same command goes on from here.", err=True)
        sys.exit(130)


def _lms_sheet(
    out: Path, course: Assignment, file: Path | None, column: str | None
) -> LmsSheet | None:
    if not (file or (out / _SHEET).exists()):
        return None
    content = (file or out / _SHEET).read_bytes()
    column = column or (None if file else (out / _COLUMN).read_text("utf-8"))
    sheet = LmsSheet(content, course.name, sum(course.points.values()), column)
    write_whole(out / _COLUMN, (column or "").encode())
    write_whole(out / _SHEET, content)
    return sheet


def _grade(
    handins: list[Handin], course: Assignment, book: Book, records: dict[str, Record]
) -> int:
    """Each record is saved last of all, so an interrupted run does that student again."""
    graded = 0

    def jobs() -> Iterator[tuple[tuple[Record, Work, Job], Job]]:
        for handin in handins:
            work = recover(with_earlier_files(handin, book.folder), course)
            record, old = new_record(handin, work, course), records.get(handin.id)
            is_new = not old or old.digest != record.digest
            if is_new and work.parts:
                yield (record, work, job := job_of(work, course)), job
                continue
            if is_new:
                records[record.id] = record
                record.save(book.folder)
            progress.advance(bar)

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Grading", total=len(handins))
        for (record, work, job), outcomes, lessons in run_all(jobs()):
            record.lessons = lessons
            note_outcomes(record, work, job, outcomes, course)
            failed = {
                text for at, (verb, text) in enumerate(job.steps) if verb == "run" and outcomes[at]
            }
            book.enter(record, work, failed)
            record.save(book.folder)
            records[record.id], graded = record, graded + 1
            progress.advance(bar)
            if not console.is_terminal and graded % max(10, len(handins) // 10) == 0:
                click.echo(f"{graded} of {len(handins)} graded", err=True)
    return graded


def _write_outputs(
    course: Assignment,
    book: Book,
    records: dict[str, Record],
    problems: essays.Problems,
    lms: LmsSheet | None,
    provisional: bool,
) -> None:
    out, essay = book.folder, course.essay or ""
    stale = essays.stale_marks(book, records)
    marks, totals, attention = book.marks(), dict[str, float](), dict[str, str]()
    rows: list[list[object]] = [
        ["student", *course.questions, "auto", "written", "total", "late", "attention"]
    ]
    for key, record in records.items():
        own = marks[key] if record.results else Marks()
        points = [own.points.get(question) for question in course.questions]
        auto, written = (
            sum(filter(None, points), 0.0) if record.results else None,
            own.points.get(essay),
        )
        is_whole = written is not None or provisional or not essay
        total = auto + (written or 0) if auto is not None and is_whole else None
        totals |= {} if total is None else {record.lms_id: total}
        why = [*record.problems, *problems.get(key, [])]
        why += [essays.STALE] if key in stale else []
        why += ["Not in the LMS's sheet."] if lms and record.lms_id not in lms.row_of else []
        attention |= {record.student: " ".join(why)} if why else {}
        late = record.late or (lms.lateness(record.lms_id) if lms else "")
        rows.append([record.student, *points, auto, written, total, late, " ".join(why)])
    attention |= {"The essay sheets": " ".join(problems[""])} if problems.get("") else {}
    write_sheet(out / "grades.csv", rows)
    essays.write_essays(out, essay, records, marks)
    if lms:
        write_whole(out / "upload.csv", lms.filled(totals))
    pages.write_feedback(out, course, records, marks)
    pages.write_report(out, course, records, marks, attention)
    unmarked = sum(
        bool(r.results and essay) and marks[k].points[essay] is None for k, r in records.items()
    )
    _tell(out, attention, unmarked, provisional)


def _tell(out: Path, attention: dict[str, str], unmarked: int, provisional: bool) -> None:
    lines = [re.sub(r"[\x00-\x1f\x7f]", " ", f"{who}: {why}") for who, why in attention.items()]
    write_whole(out / "attention.txt", "".join(f"{line}\n" for line in lines).encode())
    if lines:
        click.echo("\n  ".join(["These need you, and their files are in originals/:", *lines]))
    if unmarked:
        totals = "Their totals count them as 0" if provisional else "Their totals are blank"
        click.echo(f"Essays to mark: {unmarked}. {totals}. Fill in essays.csv, and run this again.")
    click.echo(f"The marks are in {out / 'grades.csv'}. See also report.html and feedback.zip.")
