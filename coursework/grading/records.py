"""What is known of one student after grading. It is kept in results/, so that a run can resume."""

import hashlib
import json
import re
import unicodedata
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from chesslab.core.errors import InputError
from chesslab.core.files import write_whole
from grading.course import Assignment
from grading.lms_names import Student
from grading.recovery import Work
from grading.worker import Step

_SHORTEST_SECRET = 24  # characters. A shorter piece of code could be anyone's.
_WITHHELD = "What it gave or raised quotes the graders' own material, and is not shown."


@dataclass
class Record:
    id: str  # for folders and for nbgrader. It never changes.
    student: str
    lms_id: str
    layout: str
    file: str = ""  # the one that was graded
    feedback_name: str = ""
    late: str = ""
    digest: str = ""  # of all that its marks depend on
    work_digest: str = ""
    versions: dict[str, str] = field(default_factory=dict)  # of each answer
    essay: str = ""
    code: str = ""
    problems: list[str] = field(default_factory=list)
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # empty if not graded

    def renew(self, work: Work, steps: list[Step], course: Assignment) -> None:
        """Take in this work, and what came of running it."""
        self.file, self.feedback_name = work.file.name, work.file.feedback_name
        self.late, self.essay, self.code = work.file.late, work.essay, work.code
        self.work_digest = digest_of([[*work.texts.values()], work.essay])
        for question in course.points:
            answer = work.code_of(question) or [work.essay, work.attached]
            self.versions[question] = digest_of(answer)[:8]
        self.problems, self.results = work.problems, {}
        for question in filter(None, work.parts):
            tries = [step for step in steps if step.question == question and not step.code]
            best = max(tries, key=lambda step: sum(each["earned"] for each in step.results or ()))
            if best is not tries[0]:
                self.problems.append(f"{question} counts as it stands at the end of the notebook.")
            self._note_results(best, work, course)

    def _note_results(self, check: Step, work: Work, course: Assignment) -> None:
        question, results = check.question, check.results
        if trouble := check.trouble or next(iter(check.cut_off.values()), None):
            self.problems.append(f"The check of {question} was cut off. {trouble}")
        if check.is_fatal:
            failure = {"mistake": "endless", "message": check.trouble, "is_first": True}
            results = [failure | {"title": "all", "points": course.points[question], "earned": 0}]
        for each in (each for each in results if each["mistake"]):
            if f"The function {question} has a syntax error." in self.problems:
                each["mistake"], each["message"] = "syntax error", f"Python cannot read {question}."
                each["hint"] = "Run its cell: the error says where."
            for key in ("message", "hint", "line"):
                if _gives_away(each.get(key) or "", course, self.code, is_hint=key == "hint"):
                    each[key] = _WITHHELD
        self.results[question] = results
        if results[0].get("is_excused"):
            self.problems.append(
                f"{question} lacks the method, but their copy does not ask for it."
            )
        if first := self.first_failure(question):
            self.problems += work.doubts[question]
            lost = [each for each in results if each["earned"] < each["points"]]
            if any(e.get("is_unjudged") and e["mistake"] in ("unreadable", "method") for e in lost):
                self.problems.append(f"{question} loses points, but may be right: it is unjudged.")
            if lack := re.search(r"(NameError|No module named|EOFError)[^.]*", first["message"]):
                self.problems.append(f"{question} lacks a name, a module or input: {lack[0]}.")

    def version(self, question: str = "") -> str:
        """Of one answer, or of the whole work. A mark by hand remembers which it was given to."""
        return self.versions.get(question, self.work_digest[:8])

    def earned(self, question: str) -> float:
        return float(sum(each["earned"] for each in self.results[question]))

    def first_failure(self, question: str) -> dict[str, Any] | None:
        return next((each for each in self.results[question] if "is_first" in each), None)

    def save(self, folder: Path) -> None:
        write_whole(folder / "results" / f"{self.id}.json", json.dumps(asdict(self)).encode())


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def saved_records(folder: Path) -> dict[str, Record]:
    records = {}
    for path in sorted(folder.glob("results/*.json")):
        saved = json.loads(path.read_bytes())
        if "layout" not in saved:  # The folder is from an older kit.
            lms = "moodle" if "_assignsubmission_" in saved["feedback_name"] else "canvas"
            saved["layout"] = lms if saved["lms_id"] else "folders"
        saved.pop("lessons", None)
        records[saved["id"]] = Record(**saved)
    return records


def enrol(student: Student, layout: str, records: dict[str, Record]) -> Record:
    """A new student gets a record, and a renamed one the new name."""
    name = str(student)
    for record in records.values():
        is_like = record.layout == layout if student.lms_id else record.student == name
        if is_like and record.lms_id == student.lms_id:
            record.student = name
            return record
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    key = re.sub(r"[^a-z0-9]+", "_", letters.lower()).strip("_")[:40]
    if key != name or not key[0].isalpha():
        key = f"{key or 'student'}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:6]}"
    if key in records:
        raise InputError(f"The {name} in this download is not the one who is graded here already.")
    records[key] = Record(key, name, student.lms_id, layout)
    return records[key]


def _gives_away(text: str, assignment: Assignment, own_code: str, is_hint: bool) -> bool:
    """A function can look for the seed or the hidden tests, and return or raise what it finds."""
    seed, width = assignment.seed, min(8, len(assignment.seed))
    if width > 3 and any(seed[at : at + width] in text for at in range(len(seed) - width + 1)):
        return True
    if is_hint:  # The hints of likely mistakes are written among the hidden tests, to be shown.
        return False
    text, secret, own = (
        re.sub(r"\s|\\n", "", each) for each in (text, assignment.secrets, own_code)
    )
    pieces = (text[at : at + _SHORTEST_SECRET] for at in range(len(text) - _SHORTEST_SECRET + 1))
    return any(piece in secret and piece not in own for piece in pieces)
