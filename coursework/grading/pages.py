"""The feedback for each student, and the report on the class. All text in them is escaped."""

import zipfile
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Environment, FileSystemLoader

from chesslab.core.files import write_whole
from grading.course import Assignment
from grading.gradebook import Marks
from grading.records import Record
from grading.similarity import similar_pairs

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


def write_feedback(
    folder: Path, assignment: Assignment, records: dict[str, Record], marks: dict[str, Marks]
) -> None:
    """It is made from the verdicts alone. Nothing that a student's cells print can get into it."""
    template, draft = _TEMPLATES.get_template("feedback.html"), folder / ".feedback.zip.part"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for key, record in records.items():
            if record.results:
                page = template.render(assignment=assignment, record=record, marks=marks[key])
                archive.writestr(record.feedback_name, page)
    draft.replace(folder / "feedback.zip")


def write_report(
    folder: Path,
    assignment: Assignment,
    records: dict[str, Record],
    marks: dict[str, Marks],
    attention: dict[str, str],
) -> None:
    graded = {key: record for key, record in records.items() if record.results}
    questions = []
    for name, most in assignment.points.items():
        points = [each for key in graded if (each := marks[key].points[name]) is not None]
        lesson = next((each.lessons.get(name) for each in graded.values()), None)
        counts = {
            "full": sum(p >= most for p in points),
            "none": points.count(0),
            "marked": len(points),
        }
        mean = fmean(points) if points else None
        questions.append({"name": name, "most": most, "mean": mean, "lesson": lesson} | counts)
    page = _TEMPLATES.get_template("report.html").render(
        assignment=assignment,
        records=records,
        graded=len(graded),
        questions=questions,
        mistakes=_mistakes([*graded.values()]),
        pairs=similar_pairs({key: record.code for key, record in graded.items()}),
        attention=attention,
    )
    write_whole(folder / "report.html", page.encode())


def _mistakes(records: list[Record]) -> list[dict[str, Any]]:
    """The commonest first. A question that is wrong only through an earlier one is not counted."""
    found = defaultdict(list)
    for record in records:
        for question in record.results:
            if failure := record.own_failure(question):
                name = failure.get("slip") or failure["mistake"]
                found[question, name].append((record, failure))
    rows = [
        {
            "question": question,
            "name": name,
            "count": len(cases),
            "example": min((failure for _, failure in cases), key=lambda f: len(f["message"])),
            "lesson": cases[0][0].lessons.get(question),
        }
        for (question, name), cases in found.items()
    ]
    return sorted(
        rows,
        key=lambda row: (row["name"] == "not written", -len(found[row["question"], row["name"]])),
    )
