"""What is known of one student after grading. It is kept in results/, so that a run can resume."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from chesslab.core.files import write_whole
from grading.course import Assignment
from grading.download import Handin
from grading.processes import Outcomes
from grading.recovery import Work
from grading.worker import Job

_SHORTEST_SECRET = 24  # characters. A shorter piece of code could be anyone's.
_WITHHELD = "What it gave or raised quotes the graders' own material, and is not shown."


@dataclass
class Record:
    id: str
    student: str
    lms_id: str
    feedback_name: str
    late: str
    digest: str  # of all that its marks depend on
    work_digest: str = ""
    essay: str = ""
    code: str = ""
    problems: list[str] = field(default_factory=list)
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # empty if not graded
    lessons: dict[str, str] = field(default_factory=dict)

    def earned(self, question: str) -> float:
        return float(sum(each["earned"] for each in self.results[question]))

    def first_failure(self, question: str) -> dict[str, Any] | None:
        return next((each for each in self.results.get(question, []) if each["mistake"]), None)

    def own_failure(self, question: str) -> dict[str, Any] | None:
        """The first, unless that only comes from an earlier answer which this one calls."""
        results = self.results[question]
        if any(each.get("helped_by") for each in results):
            return next((each for each in results if each["mistake"] and each["points"]), None)
        return self.first_failure(question)

    def save(self, folder: Path) -> None:
        write_whole(folder / "results" / f"{self.id}.json", json.dumps(asdict(self)).encode())


def saved_records(folder: Path) -> dict[str, Record]:
    paths = sorted(folder.glob("results/*.json"))
    return {path.stem: Record(**json.loads(path.read_bytes())) for path in paths}


def new_record(handin: Handin, work: Work, assignment: Assignment) -> Record:
    own = json.dumps([[[s.text for s in part] for part in work.parts.values()], work.essay])
    assert (file := work.came_in)
    everything = json.dumps([own, work.problems, file.feedback_name, assignment.digest])
    digests = (hashlib.sha256(each.encode()).hexdigest() for each in (everything, own))
    record = Record(handin.id, handin.student, handin.lms_id, file.feedback_name, file.late, "")
    record.digest, record.work_digest = digests
    record.essay, record.problems = work.essay, work.problems[:]
    record.code = work.code_of(*assignment.questions)
    return record


def job_of(work: Work, assignment: Assignment) -> Job:
    steps = []
    for question, part in work.parts.items():
        steps += [*(("run", each.text) for each in part), ("check", question)]
    return Job(assignment.set_up, assignment.checks, steps, assignment.seed)


def note_outcomes(
    record: Record, work: Work, job: Job, outcomes: Outcomes, assignment: Assignment
) -> None:
    for step, (verb, question) in enumerate(job.steps):
        if verb != "check":
            continue
        results, points = outcomes[step], assignment.points[question]
        if isinstance(results, str):
            record.problems.append(f"The check of {question} was cut off. {results}")
            results = [
                {
                    "title": "all tests",
                    "points": points,
                    "earned": 0,
                    "mistake": "endless",
                    "message": results,
                }
            ]
        for each in results:
            if f"The function {question} has a syntax error." in work.problems and each["mistake"]:
                each |= {
                    "mistake": "syntax error",
                    "message": f"Python cannot read {question}.",
                    "hint": "Run its cell: the error says where.",
                }
            if each.get("is_all_or_nothing"):
                each["points"], each["earned"] = points, 0 if each["mistake"] else points
            for key in ("message", "hint") if each["mistake"] else ():
                if _gives_away(each.get(key) or "", assignment, record.code, is_hint=key == "hint"):
                    each[key] = _WITHHELD
        record.results[question] = results
        if failure := record.own_failure(question):
            record.problems += _doubts(question, failure["message"], work)


def _doubts(question: str, message: str, work: Work) -> list[str]:
    """Reasons to think that points were lost to something other than a wrong answer."""
    doubts = [f"{question} is defined more than once."] if question in work.rewritten else []
    if lost := re.search(r"NameError: name ('\w+')|No module named ('\w+')", message):
        doubts.append(f"{question} needs {lost[1] or lost[2]}, which is not in {work.file}.")
    return [*doubts, f"{question} calls input()."] if "EOFError" in message else doubts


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
