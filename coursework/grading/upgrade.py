"""Open a folder from before decisions.json. Its marks are in the gradebook and in the sheets."""

import json
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from chesslab.core.files import write_whole
from grading.decisions import Decisions, Field, tidy
from grading.gradebook import Book
from grading.records import Record
from grading.sheets import Sheet, as_number

_MEMORY = "marked.json"  # the edits that were entered, and the work that each mark was given to


def take_over(book: Book, decisions: Decisions, records: dict[str, Record]) -> None:
    file = book.course.folder / _MEMORY
    if file.exists() and not decisions.file.exists():
        memory = json.loads(file.read_bytes())
        memory["known"] = [f"{key} {record.version()}" for key, record in records.items()]
        memory["known"] += [f"{key} {work}" for key, (_, work) in memory["marked on"].items()]
        write_whole(file, json.dumps(memory).encode())
        for field, text, _ in book.typed():
            marks, work = memory["marked on"].get(field.student, ["[{}, {}]", ""])
            then = json.loads(marks)[field.kind == "comment"].get(field.question)
            is_old = then is not None and tidy(field.kind, then) == text
            if not is_old and field.student in records:
                work = records[field.student].version()
            decisions.in_formgrader[field] = "", 0, work
        decisions.save()


def column_in(kept: Path, assignment: str) -> str:
    """The one of the LMS's sheet that was filled in. The folder notes only one that was named."""
    heads = Sheet(kept.read_bytes(), kept.name).rows[0] if kept.exists() else []
    word = re.escape(assignment.partition("-")[2].rstrip("s"))
    return next((each for each in heads if re.fullmatch(rf"(?i).*{word}.* \(\d+\)", each)), "")


def seen_by(
    row: dict[str, str], typed: dict[Field, str], sheet: str, decisions: Decisions
) -> dict[Field, tuple[int, str]] | None:
    """For each new edit in such a row, the edit and the work that it saw. None if not ours."""
    was = re.fullmatch(r"mark (\S+) note (\d+) on (\w+)", row["was"].strip())
    memory = _memory(decisions.file.with_name(_MEMORY))
    if not was:
        return None
    points, comment = as_number(row.get("mark", "")), row.get("comment", "").strip().lstrip("'")
    entry = f"Opinion(points={points}, comment={comment!r}, version={was[3]!r})"
    if f"{sheet} {row['id']} {entry}" in memory["entered"]:
        return {}
    seen = {}
    for field, text in typed.items():
        first = next((e for e in decisions.edits.get(field, []) if e.saw == 0), None)
        if _digest(field, text) not in was.group(1, 2):
            saw = first.number if first and _digest(field, first.text) in was.group(1, 2) else 0
            seen[field] = saw, was[3]
    return seen if not seen or f"{row['id']} {was[3]}" in memory["known"] else None


def _digest(field: Field, text: str) -> str:
    if field.kind == "comment":
        return str(zlib.crc32("".join(text.split()).encode()))
    return str(as_number(text)) if as_number(text) is not None or not text else text


@cache
def _memory(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes())) if file.exists() else {"entered": [], "known": []}
