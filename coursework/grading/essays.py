"""Essays are marked in Formgrader, or in copies of essays.csv. The gradebook has the last word."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from grading.gradebook import Book, Marks
from grading.records import Record, write
from grading.sheets import Sheet, as_number, write_sheet

_HEADS = ["id", "student", "essay", "mark", "comment", "was"]
_MEMORY = "marked.json"
Problems = dict[str, list[str]]  # by student's id


def read_marks(folder: Path, book: Book, records: dict[str, Record], most: float) -> Problems:
    """Enter each mark that someone has changed in a sheet, once. An old copy changes nothing."""
    memory: dict[str, Any] = {"entered": [], "marked on": {}}
    memory |= json.loads((folder / _MEMORY).read_bytes()) if (folder / _MEMORY).exists() else {}
    problems: Problems = defaultdict(list)
    changes: dict[str, dict[str, tuple[float | None, str]]] = defaultdict(dict)
    entered = {*memory["entered"]}
    for file in sorted(folder.glob("essays*.csv")):
        heads, *rows = Sheet(file.read_bytes(), file.name).rows
        for row in (dict(zip(heads, each, strict=False)) for each in rows if any(each)):
            student, mark, comment = (row.get(key, "").strip() for key in ("id", "mark", "comment"))
            points, comment = as_number(mark), comment.removeprefix("'")
            if student not in records or not records[student].results:
                problems[""] += [
                    f"{file.name} has a mark for {student!r}, who has no graded work."
                ] * bool(mark)
            elif mark and (points is None or points > most):
                problems[student].append(
                    f"{file.name} has the mark {mark!r}, which is no number from 0 to {most:g}."
                )
            elif _state(points, comment) != row.get("was") and (mark or comment or row.get("was")):
                is_old = f"{file.name} {student} {points} {comment}" in entered
                changes[student] |= {} if is_old else {file.name: (points, comment)}
    for student, opinions in changes.items():
        if len({points for points, _ in opinions.values()}) > 1:
            said = " and ".join(f"{points} in {name}" for name, (points, _) in opinions.items())
            problems[student].append(f"The essay has different marks: {said}. Delete one of them.")
            continue
        for name, (points, comment) in opinions.items():
            book.mark_essay(student, points, comment)
            memory["entered"] += [f"{name} {student} {points} {comment}"] * (name != "essays.csv")
    _note_stale_marks(memory["marked on"], book.marks(), records, problems)
    write(folder / _MEMORY, json.dumps(memory).encode())
    return problems


def _note_stale_marks(
    marked_on: dict[str, list[str]],
    marks: dict[str, Marks],
    records: dict[str, Record],
    problems: Problems,
) -> None:
    for student, record in records.items():
        by_hand = json.dumps([marks[student].by_hand, marks[student].comments], sort_keys=True)
        if marked_on.get(student, [""])[0] != by_hand or not marks[student].by_hand:
            marked_on[student] = [by_hand, record.work_digest]
        elif marked_on[student][1] != record.work_digest:
            problems[student].append("The work has changed since it was marked by hand.")


def _state(points: float | None, comment: str) -> str:
    """For the column `was`, which shows if a row has been changed. It has words, to stay text."""
    checksum = sum(at * ord(letter) for at, letter in enumerate("".join(comment.split()), 1))
    return "" if points is None and not comment else f"mark {points} note {checksum}"


def write_essays(
    folder: Path, essay: str, records: dict[str, Record], marks: dict[str, Marks]
) -> None:
    rows: list[list[object]] = [[*_HEADS]]
    for key, record in records.items():
        if record.results:
            points, comment = marks[key].by_hand.get(essay), marks[key].comments.get(essay, "")
            rows.append(
                [key, record.student, record.essay, points, comment, _state(points, comment)]
            )
    write_sheet(folder / "essays.csv", rows)
