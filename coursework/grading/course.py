"""The output folder is an nbgrader course of its own. This sets it up, and reads the assignment."""

import hashlib
import io
import logging
import os
import re
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nbformat
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

import chesslab
from chesslab.assessment.progress import lessons_in_order
from chesslab.core.errors import InputError, one_of
from chesslab.core.files import write_whole
from grading.lessons import as_assignment
from grading.statements import statements_of
from grading.worker import Job, Step

COURSEWORK = Path(__file__).parents[1]
_STAMP = "assignment.txt"  # the name of the assignment, and a digest of its source
_OUR_FILES = ("gradebook.db", "grades.csv", "source", "submitted", "autograded", "results")


class Assignment:
    """`others` has the questions of each other assignment."""

    def __init__(self, name: str, folder: Path, stamp: str, others: dict[str, set[str]]) -> None:
        self.name, self.folder, self.others = name, folder, others
        self.seed = _kept_seed(folder / "seeds" / f"{name}.txt")
        code = [*Path(chesslab.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
        # It changes with anything but a submission that could change a mark.
        self.digest = f"{stamp} {self.seed} {_digest(map(Path.read_bytes, sorted(code)))}"
        source = nbformat.read(folder / "source" / name / f"{name}.ipynb", 4).cells
        self.release = nbformat.read(folder / "release" / name / f"{name}.ipynb", 4)
        cells = {grade_id(cell): cell for cell in source}
        graded = {key: cell for key, cell in cells.items() if _meta(cell).get("grade")}
        self.points = {key: float(_meta(cell)["points"]) for key, cell in graded.items()}
        self.checks = {key: c.source for key, c in graded.items() if not _meta(c)["solution"]}
        self.questions = [*self.checks]
        self.essay = next((key for key in graded if key not in self.checks), None)
        self.model_answers = {q: [cells[f"{q}-answer"].source] for q in self.questions}
        given = [cell for cell in source if cell.cell_type == "code" and _meta(cell).get("locked")]
        self.set_up = "\n".join(cell.source for cell in given if not _meta(cell)["grade"])
        statements = [*statements_of(self.set_up)]
        self.set_up_statements = {each.text for each in statements}
        self.given = {name for each in statements for name in each.defines}
        texts = [cell.source for cell in self.release.cells]
        self.given_lines = {line.strip() for text in texts for line in text.splitlines()} - {""}
        self.asked = {}  # for each question: the set-up, its words and its visible check
        for at, cell in enumerate(self.release.cells):
            if grade_id(cell) in self.checks:
                is_lesson = texts[at].endswith(".assert_ok()")  # Its cells here are all ours.
                asked = [] if is_lesson else [self.set_up, texts[at - 2], texts[at]]
                self.asked[grade_id(cell)] = asked
        whole = "\n".join(cell.source for cell in source)
        self.secrets = "\n".join(re.findall(r"(?s)### BEGIN [A-Z ]+\n(.*?)### END", whole))

    def job(self, statements: dict[str, list[str]], again: Iterable[str] = ()) -> Job:
        """Run these for each question, and then its check. Some are checked `again` at the end."""
        steps = []
        for question, own in statements.items():
            steps += [Step(question, code) for code in own] + [Step(question)] * bool(question)
        steps += map(Step, again)
        return Job(self.set_up, self.checks, self.points, self.seed, steps)


def _meta(cell: Any) -> dict[str, Any]:
    return dict(cell.metadata.get("nbgrader", {}))


def grade_id(cell: Any) -> str:
    return str(_meta(cell).get("grade_id"))


def open_course(folder: Path, name: str) -> Assignment:
    sources = {p.parent.name: p.read_bytes() for p in sorted(COURSEWORK.glob("source/*/*.ipynb"))}
    lessons = {path.stem: path for path in lessons_in_order().values()}
    name = one_of(name.removesuffix(".ipynb"), "assignment or lesson", [*sources, *lessons])
    source = sources.get(name) or as_assignment(lessons[name], COURSEWORK / f"solutions/{name}.py")
    config = COURSEWORK / "nbgrader_config.py"
    stamp = f"{name} {_digest([source, config.read_bytes()])}"
    before = (folder / _STAMP).read_text() if (folder / _STAMP).exists() else ""
    if before and before.split()[0] != name:
        raise InputError(f"{folder} holds the marks of {before.split()[0]}. Choose another --out.")
    if not before and (taken := [each for each in _OUR_FILES if (folder / each).exists()]):
        raise InputError(f"{folder} has a {taken[0]} that is not ours. Choose another --out.")
    if before != stamp:
        kept, has_work = folder / f"source/{name}/{name}.ipynb", any(folder.glob("results/*.json"))
        if has_work and _graded_cells(kept.read_bytes()) != _graded_cells(source):
            raise InputError(
                f"The questions of {name} are not those that were graded in {folder}, and nbgrader "
                "cannot add or drop one. Put the source back, or choose another --out."
            )
        write_whole(folder / _STAMP, name.encode())
        if not has_work:  # A full disk can leave half a gradebook.
            (folder / "gradebook.db").unlink(missing_ok=True)
        write_whole(kept, source)
        shutil.copy(config, folder)
        _generate(folder, name)
        write_whole(folder / _STAMP, stamp.encode())
    others = {key: _graded_cells(each) for key, each in sources.items() if key != name}
    return Assignment(name, folder, stamp, others)


def _kept_seed(file: Path) -> str:
    """nbgrader_config.py reads the same file, so Formgrader's button draws the same cases."""
    if not file.exists():
        write_whole(file, (os.environ.get("COURSE_SEED") or secrets.token_hex(16)).encode())
    return file.read_text("utf-8").strip()


def _generate(folder: Path, name: str) -> None:
    """What `nbgrader generate_assignment --force` does, without starting Python once more."""
    # For a new gradebook nbgrader would start alembic, which answers Ctrl-C with a traceback.
    api.get_alembic_version = ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head
    log = logging.Logger("nbgrader")
    log.addHandler(logging.StreamHandler(said := io.StringIO()))
    config = PyFileConfigLoader("nbgrader_config.py", str(folder)).load_config()
    course = CourseDirectory(root=str(folder.resolve()), assignment_id=name, config=config)
    try:
        GenerateAssignment(course, config=config, force=True, log=log).start()
    except NbGraderException as error:
        cause = [error, *re.findall(r"\w+Error: .*", said.getvalue())][-1]
        raise InputError(f"nbgrader could not prepare {name} in {folder}. {cause}") from None


def _graded_cells(notebook: bytes) -> set[str]:
    cells = nbformat.reads(notebook.decode(), 4).cells
    return {grade_id(cell) for cell in cells if _meta(cell).get("grade")}


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()
