"""Make the students' versions of the assignments from coursework/source, with nbgrader.

First it brings the key of each visible check up to date, and tries the model answers.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from chesslab.assignments import session
from chesslab.assignments.question import Question

ROOT = Path(__file__).parents[1]
_KEY = re.compile(r'^key\((""".*?"""|"")\)$', re.MULTILINE | re.DOTALL)


def try_model_answers(path: Path) -> list[str]:
    """What is wrong with them. If nothing is, the notebook is saved with its new keys."""
    notebook, faults = nbformat.read(path, as_version=4), []
    names: dict[str, Any] = {"__name__": "__main__"}
    is_changed = False
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        if "nbgrader" not in cell.metadata:
            continue
        first, _, rest = cell.source.partition("\n")
        try:
            if not first.startswith("%%question"):
                exec(compile(cell.source, f"<{path.stem}>", "exec"), names)
                continue
            question = session.current.read(first.split()[1], rest, "0")
            if not question.is_key_fresh:
                question.key(question.new_key())
                cell.source = _KEY.sub(f'key("""\n{question.answers_key}\n""")', cell.source)
                is_changed = True
            faults += _faults(question, cell.metadata.nbgrader.points, names)
        except Exception as error:
            faults.append(f"The cell {cell.metadata.nbgrader.grade_id} fails with {error!r}.")
    if is_changed and not faults:
        nbformat.write(notebook, path)
    return [f"{path.stem}: {fault}" for fault in faults]


def _faults(question: Question, points: float, names: dict[str, Any]) -> list[str]:
    results = session.current.mark(question, names)
    faults = [f"{each.title}: {each.report.message}" for each in results if not each.report][:1]
    if (total := sum(each.points for each in results)) != points:
        faults.append(
            f"The groups of {question.name} have {total:g} points, and its cell {points:g}."
        )
    return faults


def publish(target: Path) -> None:
    sources = sorted((ROOT / "coursework" / "source").glob("*/*.ipynb"))
    if faults := [fault for path in sources for fault in try_model_answers(path)]:
        sys.exit("\n".join(["Nothing was published, because a model answer fails.", *faults]))
    target.mkdir(exist_ok=True)
    with TemporaryDirectory() as course:  # The instructor's own gradebook is left alone.
        shutil.copytree(ROOT / "coursework" / "source", Path(course, "source"))
        shutil.copy(ROOT / "coursework" / "nbgrader_config.py", course)
        command = [sys.executable, "-m", "nbgrader", "generate_assignment", "*", "--quiet"]
        subprocess.run(command, cwd=course, check=True)
        for path in Path(course).glob("release/*/*.ipynb"):
            nbformat.write(nbformat.read(path, as_version=4), target / path.name)


if __name__ == "__main__":
    publish(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "notebooks" / "assignments")
