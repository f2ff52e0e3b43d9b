"""Essays are marked in Formgrader, or in copies of essays.csv. The gradebook has the last word."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from chesslab.core.errors import InputError
from chesslab.core.files import write_whole
from grading.gradebook import Book, Marks
from grading.records import Record
from grading.sheets import Sheet, as_number, write_sheet

STALE = (
    "The work has changed since it was marked by hand. Change the mark or its comment to settle."
)
_HEADS = ["id", "student", "essay", "mark", "comment", "was"]
_MAIN_SHEET, _MEMORY = "essays.csv", "marked.json"
Problems = dict[str, list[str]]  # by student's id


class Opinion(NamedTuple):
    points: float | None
    comment: str
    version: str  # of the work that the marker saw


def read_marks(book: Book, records: dict[str, Record]) -> Problems:
    """Enter each mark that someone has changed in a sheet, once. An old copy changes nothing."""
    memory, problems = _memory(book.folder), defaultdict[str, list[str]](list)
    changes: dict[str, dict[str, Opinion]] = defaultdict(dict)
    entered = {*memory["entered"]}
    for sheet, student, opinion in _changed_rows(book, records, problems):
        if f"{sheet} {student} {opinion}" not in entered:
            changes[student][sheet] = opinion
    seen = {key: _version(record) for key, record in records.items()}
    for student, opinions in changes.items():
        if len({each.points for each in opinions.values()}) > 1:
            said = " and ".join(f"{each.points} in {sheet}" for sheet, each in opinions.items())
            is_settled = _MAIN_SHEET in opinions
            advice = (
                f"The one in {_MAIN_SHEET} counts." if is_settled else f"Decide in {_MAIN_SHEET}."
            )
            problems[student].append(f"The essay has different marks: {said}. {advice}")
            if not is_settled:
                continue
        chosen = opinions.get(_MAIN_SHEET) or max(opinions.values(), key=lambda each: each.comment)
        book.mark_essay(student, chosen.points, chosen.comment)
        seen[student] = chosen.version
        memory["entered"] += [f"{s} {student} {opinions[s]}" for s in opinions if s != _MAIN_SHEET]
    for student, marks in book.marks().items():
        by_hand = json.dumps([marks.by_hand, marks.comments], sort_keys=True)
        if memory["marked on"].get(student, [""])[0] != by_hand:
            memory["marked on"][student] = [by_hand, seen.get(student)]
    write_whole(book.folder / _MEMORY, json.dumps(memory).encode())
    return problems


def _changed_rows(
    book: Book, records: dict[str, Record], problems: Problems
) -> Iterator[tuple[str, str, Opinion]]:
    most = book.assignment.points.get(book.assignment.essay or "", 0)
    for file in sorted(book.folder.glob("essays*.csv")):
        heads, *rows = Sheet(file.read_bytes(), file.name).rows
        if missing := [each for each in ("id", "mark", "was") if each not in heads]:
            raise InputError(f"{file.name} has no column {missing[0]!r}. Copy {_MAIN_SHEET} again.")
        for row in (dict(zip(heads, each, strict=False)) for each in rows if any(each)):
            student, mark, comment, was = (
                row.get(key, "").strip() for key in ("id", "mark", "comment", "was")
            )
            points, comment = as_number(mark), comment.removeprefix("'")
            state, _, version = was.partition(" on ")
            if student not in records or not records[student].results:
                stray = f"{file.name} has a mark for {student!r}, who has no graded work."
                problems[""] += [stray] if mark else []
            elif mark and (points is None or points > most):
                problems[student].append(
                    f"{file.name} has the mark {mark!r}, which is no number from 0 to {most:g}."
                )
            elif _state(points, comment) != state:
                yield file.name, student, Opinion(points, comment, version)


def stale_marks(book: Book, records: dict[str, Record]) -> set[str]:
    """The students whose marks by hand were given to another version of their work."""
    marked_on = _memory(book.folder)["marked on"]
    marked = (key for key, marks in book.marks().items() if marks.by_hand and key in records)
    return {key for key in marked if marked_on[key][1] != _version(records[key])}


def _memory(folder: Path) -> dict[str, Any]:
    file = folder / _MEMORY
    return (
        dict(json.loads(file.read_bytes())) if file.exists() else {"entered": [], "marked on": {}}
    )


def _version(record: Record) -> str:
    return record.work_digest[:8]


def _state(points: float | None, comment: str) -> str:
    """For the column `was`, which shows if a row has been changed. It has words, to stay text."""
    return f"mark {points} note {zlib.crc32(''.join(comment.split()).encode(errors='replace'))}"


def write_essays(
    folder: Path, essay: str, records: dict[str, Record], marks: dict[str, Marks]
) -> None:
    rows: list[list[object]] = [[*_HEADS]]
    for key, record in records.items():
        if record.results:
            points, comment = marks[key].by_hand.get(essay), marks[key].comments.get(essay, "")
            rows.append(
                [
                    key,
                    record.student,
                    record.essay,
                    points,
                    comment,
                    f"{_state(points, comment)} on {_version(record)}",
                ]
            )
    write_sheet(folder / "essays.csv", rows)
