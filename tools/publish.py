"""Make the students' versions of the assignments from coursework/source, with nbgrader.

First it brings the key of each visible check up to date, and tries the model answers.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from chesslab.assignments import session

ROOT = Path(__file__).parents[1]
_KEY = re.compile(r'^key\((""".*?"""|"")\)$', re.MULTILINE | re.DOTALL)
_FOLDED = "# @title Run this cell first. You need not read it."  # Colab folds it by that word.
_ADVICE = {
    "endless": "If it is right, raise max_lines or time_limit in visible(...).",
    "crash": "Only cells with an id are run, so keep its helpers in its own cell.",
    "unreadable": "A puzzle's answer is a list of its choices. For another form, give valid=.",
}
_SIDEBAR = "in Nbgrader > Create Assignment"


def try_model_answers(path: Path) -> list[str]:
    """What is wrong with them. If nothing is, the notebook is saved with its new keys."""
    notebook = nbformat.read(path, as_version=4)
    before = [cell.source for cell in notebook.cells]
    faults = [*_faults_of_layout(notebook.cells)] or [*_faults_of_answers(notebook.cells)]
    faults = faults or [*_faults_of_stated_points(notebook.cells)]
    if not faults and before != [cell.source for cell in notebook.cells]:
        nbformat.write(notebook, path)
    return [
        f"{path.stem}, cell {at + 1} ({before[at].partition(chr(10))[0][:40]}): {fault}"
        for at, fault in faults
    ]


def _faults_of_layout(cells: list[Any]) -> Iterator[tuple[int, str]]:
    metas = [cell.metadata.get("nbgrader", {}) for cell in cells]
    ids = [meta.get("grade_id") for meta in metas]
    for at, (cell, meta) in enumerate(zip(cells, metas, strict=True)):
        if ids[at] and ids[at] in ids[:at]:
            yield at, f"An earlier cell has the id {ids[at]} too. Give it its own {_SIDEBAR}."
        shown = re.sub(r"(?s)### BEGIN SOLUTION.*### END SOLUTION", "", cell.source)
        if meta.get("solution") and (
            shown == cell.source or re.search(r"(?m)^ +(return|yield) ", shown)
        ):
            yield at, "Put the model answer between ### BEGIN SOLUTION and ### END SOLUTION."
        if not (found := re.match(r"%%question +(\w+)", cell.source)):
            continue
        if ids[at] != found[1] or not meta.get("grade") or meta.get("solution"):
            yield at, f"Make it Autograder tests with the id {found[1]}, {_SIDEBAR}."
        if ids[at - 1] != f"{found[1]}-answer" or not metas[at - 1].get("solution"):
            yield at - 1, f"Make it an Autograded answer with the id {found[1]}-answer, {_SIDEBAR}."
        if not _KEY.search(cell.source):
            yield at, 'Add the line key("") after visible(...).'
        shown = re.sub(r"(?s)### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS", "", cell.source)
        if re.search(r"^(@reference|@slip|hidden\()|HIDDEN TESTS", shown, re.MULTILINE):
            yield at, "Put all that is secret between ### BEGIN and ### END HIDDEN TESTS."


def _faults_of_stated_points(cells: list[Any]) -> Iterator[tuple[int, str]]:
    """What the students read must be what is graded: in all, and under each heading."""
    points = [cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells]
    for at, cell in enumerate(cells):
        total = re.search(r"(?m)^\*\*([\d.]+) points", cell.source) if at == 0 else None
        own = re.search(r"(?m)^## .*\(([\d.]+) points?\)$", cell.source)
        for stated, graded in ((total, sum(points)), (own, next(filter(None, points[at:]), 0))):
            if stated and float(stated[1]) != graded:
                yield at, f"It says {stated[1]} points, but {graded:g} are graded. Mend the number."


def _faults_of_answers(cells: list[Any]) -> Iterator[tuple[int, str]]:
    names: dict[str, Any] = {"__name__": "__main__"}
    session.current = session.Session()
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    code = [
        (at, c)
        for at, c in enumerate(cells)
        if c.cell_type == "code" and c.metadata.get("nbgrader")
    ]
    for at, cell in code:
        try:
            if not cell.source.startswith("%%question"):
                exec(compile(cell.source, f"<cell {at + 1}>", "exec"), names)
            else:
                yield from ((at, fault) for fault in _faults_of_question(cell, prose, names))
        except Exception as error:
            yield at, f"It fails with {error!r}. Run it in JupyterLab to see the line, and mend it."
            return
    checked = {cell.metadata.nbgrader.grade_id for _, cell in code}
    for name in session.current.lessons.keys() - checked:
        yield code[0][0], f"No cell checks {name}. Add one, or take it out of begin_assignment."


def _has_rules(question: Any) -> bool:
    puzzle = question.options.get("puzzle")
    return bool(puzzle and puzzle(*question.cases[0]).forms())


def _faults_of_question(cell: Any, prose: list[str], names: dict[str, Any]) -> Iterator[str]:
    name, points = cell.metadata.nbgrader.grade_id, cell.metadata.nbgrader.get("points", 0)
    if name not in session.current.lessons:
        yield f'Add "{name}": "lesson ..." to cl.begin_assignment in the first code cell.'
        return
    question = session.current.read(name, cell.source.partition("\n")[2], "0")
    has_answers = question.right or {"reference", "valid"} & question.options.keys()
    if not (question.cases and (has_answers or _has_rules(question))):
        yield "It needs visible(cases) with puzzle= or valid=, or a function marked @reference."
        return
    if not question.is_key_fresh:
        question.key(question.new_key())
        cell.source = _KEY.sub(f'key("""\n{question.answers_key}\n""")', cell.source)
    task = question.visible_task()
    demands = [*["recursion"] * task.recursive, *task.without]
    stated = "".join(text for text in prose if f"`{name}` must" in text)
    if not all(each in stated for each in demands):
        yield f'State its method in its text: "`{name}` must ...", with {", ".join(demands)}.'
    results = session.current.mark(question, names)
    if failed := next((each for each in results if not each.report), None):
        advice = _ADVICE.get(failed.report.mistake or "", "Mend it, or what judges it.")
        yield f"The model answer above fails ({failed.title}). {failed.report.message} {advice}"
    if (total := sum(each.points for each in results)) != points:
        yield (
            f"Its hidden groups have {total:g} points, and the cell has {points:g}. "
            f"Change the groups, or the cell's points {_SIDEBAR}."
        )


def _tidied(notebook: Any) -> Any:
    """Move the cases and keys into the first code cell, and fold that. A check is then one line."""
    set_up = next(cell for cell in notebook.cells if cell.cell_type == "code")
    set_up.source = f"{_FOLDED}\n{set_up.source}\n"
    set_up.metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
    for cell in notebook.cells:
        if found := re.fullmatch(r"(?s)%%question +(\w+)\n(.*)", cell.source):
            text = f"r'''\n{found[2]}\n'''" if "'''" not in found[2] else repr(found[2])
            set_up.source += f'\ncl.describe_question("{found[1]}", {text})  # fmt: skip'
            cell.source = f'cl.check_question("{found[1]}")'
    return notebook


def publish(target: Path) -> None:
    sources = sorted((ROOT / "coursework" / "source").glob("*/*.ipynb"))
    if faults := [fault for path in sources for fault in try_model_answers(path)]:
        sys.exit("\n".join(["Nothing was published.", *faults]))
    target.mkdir(exist_ok=True)
    with TemporaryDirectory() as course:  # The instructor's own gradebook is left alone.
        shutil.copytree(ROOT / "coursework" / "source", Path(course, "source"))
        shutil.copy(ROOT / "coursework" / "nbgrader_config.py", course)
        command = [sys.executable, "-m", "nbgrader", "generate_assignment", "*", "--quiet"]
        if subprocess.run(command, cwd=course).returncode:
            sys.exit("Nothing was published. The last error above, from nbgrader, names the cell.")
        for path in Path(course).glob("release/*/*.ipynb"):
            nbformat.write(_tidied(nbformat.read(path, as_version=4)), target / path.name)
    print(f"Published {len(sources)} assignments in {target}.")


if __name__ == "__main__":
    if len(sys.argv) > 2 or sys.argv[-1].startswith("-"):
        sys.exit(__doc__)
    publish(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "notebooks" / "assignments")
