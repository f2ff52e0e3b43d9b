"""Put the work and the marks where nbgrader keeps them, and read back what people have marked."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent
from typing import Any

import nbformat
from nbgrader import api

from chesslab.assignments.session import NO_ESSAY
from chesslab.core.files import write_whole
from grading.course import Assignment, grade_id
from grading.records import Record
from grading.recovery import Work


@dataclass
class Marks:
    """One student's, by grade id. An essay that no one has marked has None."""

    points: dict[str, float | None] = field(default_factory=dict)
    by_hand: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)


class Book:
    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.folder, self.assignment = folder, assignment
        self.book = api.Gradebook(f"sqlite:///{folder.resolve() / 'gradebook.db'}", "chesslab")
        self._notebook = self.book.find_notebook(assignment.name, assignment.name).id

    def enter(self, record: Record, work: Work, failed: set[str]) -> None:
        """Marks that were given by hand stay. `failed` has the statements that did not end well."""
        name = self.assignment.name
        if not self.book.db.query(api.Student.id).filter_by(id=record.id).first():
            self.book.add_student(record.id, last_name=record.student, lms_user_id=record.lms_id)
        if not self._rows(api.Grade.id, student=record.id).first():
            self.book.add_submission(name, record.id)
        for question in self.assignment.questions:
            self._change(
                api.Grade,
                record.id,
                question,
                auto_score=record.earned(question),
                needs_manual_grade=False,
            )
        self.book.db.commit()
        notebook = self._rebuilt(work, failed)
        write_whole(
            self.folder / "submitted" / record.id / name / f"{name}.ipynb", _bytes(notebook)
        )
        for cell in notebook.cells:
            if (question := grade_id(cell)) in record.results:
                cell.outputs = [nbformat.v4.new_output("stream", text=_summary(record, question))]
        write_whole(
            self.folder / "autograded" / record.id / name / f"{name}.ipynb", _bytes(notebook)
        )

    def mark_essay(self, student: str, points: float | None, comment: str) -> None:
        essay = str(self.assignment.essay)
        self._change(
            api.Grade, student, essay, manual_score=points, needs_manual_grade=points is None
        )
        self._change(api.Comment, student, essay, manual_comment=comment or None)
        self.book.db.commit()

    def marks(self) -> dict[str, Marks]:
        found: dict[str, Marks] = defaultdict(Marks)
        who, grade = (api.SubmittedAssignment.student_id, api.BaseCell.name), api.Grade
        for row in self._rows(grade.auto_score, grade.manual_score, grade.extra_credit, *who):
            auto, by_hand, extra, student, cell = row
            points = by_hand if by_hand is not None or cell == self.assignment.essay else auto
            found[student].points[cell] = None if points is None else points + (extra or 0)
            found[student].by_hand |= {} if by_hand is None else {cell: by_hand}
        for comment, student, cell in self._rows(api.Comment.manual_comment, *who):
            found[student].comments |= {cell.removesuffix("-answer"): comment} if comment else {}
        return found

    def _rows(self, *columns: Any, student: str | None = None) -> Any:
        """nbgrader's own objects add up all their totals whenever one is loaded. Columns do not."""
        table, notebook, handed_in = (
            columns[0].class_,
            api.SubmittedNotebook,
            api.SubmittedAssignment,
        )
        query = (
            self.book.db.query(*columns)
            .select_from(table)
            .join(api.BaseCell, api.BaseCell.id == table.cell_id)
            .join(notebook, notebook.id == table.notebook_id)
            .join(handed_in, handed_in.id == notebook.assignment_id)
            .filter(notebook.notebook_id == self._notebook)
        )
        return query.filter(handed_in.student_id == student) if student else query

    def _change(self, table: Any, student: str, cell: str, **values: Any) -> None:
        row = self._rows(table.id, student=student).filter(api.BaseCell.name == cell).scalar()
        self.book.db.query(table).filter(table.id == row).update(values, synchronize_session=False)

    def _rebuilt(self, work: Work, failed: set[str]) -> Any:
        """A whole notebook with the student's work in it. nbgrader gives that the same marks."""
        notebook = deepcopy(self.assignment.release)
        for cell in notebook.cells:
            key = grade_id(cell)
            if key.endswith("-answer") and (part := work.parts.get(key.removesuffix("-answer"))):
                texts = (indent(s.text, "# ") if s.text in failed else s.text for s in part)
                cell.source = "\n\n".join(texts)
            elif key.endswith("-answer"):
                cell.source = "# If there is an answer, it is in a cell above."
            elif key == self.assignment.essay:
                cell.source = _as_text(work.essay) if work.essay else NO_ESSAY
        return notebook


def _as_text(essay: str) -> str:
    """Formgrader shows Markdown, HTML and all. A student's tags must not run in a marker's page."""
    return essay.replace("<", "&lt;").replace("](", "]\\(")


def _summary(record: Record, question: str) -> str:
    results = record.results[question]
    return "".join(
        f"{r['title']}: {r['earned']:g} of {r['points']:g}. {r['message']}\n" for r in results
    )


def _bytes(notebook: Any) -> bytes:
    return str(nbformat.v4.writes(notebook)).encode()
