"""Each student's feedback, and the report on the class. Nothing that a cell prints gets in."""

import io
import zipfile
from collections import Counter, defaultdict
from pathlib import Path
from textwrap import indent

import nbformat
from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader

from chesslab.core.files import write_whole
from grading.course import Assignment
from grading.marks import Marks
from grading.similarity import similar

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"


def write_report(course: Assignment, marks: list[Marks], attention: dict[str, str]) -> None:
    graded = {own.record.student: own.record for own in marks if own.record.results}
    mistakes, causes = defaultdict(list), Counter[str | None]()
    lessons: dict[str, str | None] = {}
    for record in graded.values():
        for question, results in record.results.items():
            lessons[question] = results[0].get("lesson") or lessons.get(question)
            if failure := record.first_failure(question):
                is_doubt = failure.get("is_unjudged") and failure["mistake"] == "method"
                kind = "unjudged" if is_doubt else failure.get("slip") or failure["mistake"]
                mistakes[question, kind].append(failure)
                causes[failure.get("cause")] += 1
    for failures in mistakes.values():
        failures.sort(key=lambda each: len(each["message"]))  # The shortest is the example.
    page = _TEMPLATES.get_template("report.html").render(
        assignment=course,
        marks=marks,
        graded=graded,
        lessons=lessons,
        mistakes=sorted(mistakes.items(), key=lambda each: -len(each[1])),
        causes=causes.most_common(),
        alike=similar({student: record.code for student, record in graded.items()}),
        attention=attention,
    )
    write_whole(course.folder / "report.html", page.encode())


def write_feedback(course: Assignment, marks: list[Marks], show_hidden: bool) -> None:
    template, files = _TEMPLATES.get_template("feedback.html"), {}
    for own in marks:
        record = own.record
        if not (record.results or own.by_hand or any(own.comments.values())):
            continue
        page = template.render(assignment=course, record=record, marks=own, show_hidden=show_hidden)
        # Canvas gives what is uploaded the name of the student's file, so it must be that kind.
        ending = Path(record.file).suffix.lower() if record.layout == "canvas" else ".html"
        if content := _as_kind(page, ending):
            files[record.feedback_name.removesuffix(".html") + ending] = content
        else:
            write_whole(course.folder / (kept := f"by-hand/{record.id}.html"), page.encode())
            own.attention.append(f"Canvas cannot deliver the feedback. Attach {kept}.")
    write_whole(course.folder / "feedback.zip", _zipped(files))


def _as_kind(page: str, ending: str) -> bytes | None:
    body = page.partition("</style>")[2].removesuffix("</html>").strip()
    if ending == ".ipynb":  # On one line it is all HTML, and no comment is read as Markdown.
        cell = nbformat.v4.new_markdown_cell(body.replace("\n", "&#10;"))
        return str(nbformat.v4.writes(nbformat.v4.new_notebook(cells=[cell]))).encode()
    if ending in (".py", ".txt"):
        return indent(BeautifulSoup(body, "html.parser").get_text("\n", True), "# ").encode()
    if ending == ".zip":
        return _zipped({"feedback.html": page.encode()})
    return page.encode() if ending == ".html" else None


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
