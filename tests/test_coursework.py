"""The real nbgrader, from the sources to the marks, on submissions that these tests make up."""

import ast
import copy
import csv
import re
import shutil
import subprocess
import sys
from collections import defaultdict

import nbformat
import pytest

import chesslab as cl
from tests.brute import ROOT
from tests.programs.build import run_cell

ASSIGNMENTS = ["1-marking", "2-placements", "3-tours"]
LOOP = "def lit(n, walls, square):\n    while True:\n        pass"
TABLE = """
def {}(*case):
    for known, result, changed in {}:
        if case == known:
            for argument, value in zip(case, changed):
                if isinstance(argument, list):
                    argument[:] = value
            return result
"""
BORROWED = {
    "complete": "def complete(p, n, k, fixed):\n    return cl.placements(p, n, k, fixed=fixed)",
    "settle": "def settle(squares, start):\n    return expected(squares, start)",
}
SCORES = {  # Of 20 points, 4 are for the written question, which a person marks.
    ("full", "1-marking"): 16,
    ("full", "2-placements"): 16,
    ("full", "3-tours"): 16,
    ("blank", "1-marking"): 0,
    ("partly", "1-marking"): 3 + 5 + 5,
    ("table", "1-marking"): 0,
    ("table", "2-placements"): 0,
    ("table", "3-tours"): 0,
    ("borrower", "2-placements"): 6 + 6,
    ("borrower", "3-tours"): 3 + 3 + 4,
    ("looper", "1-marking"): 3 + 5 + 5,
    ("untidy", "1-marking"): 16,
}


def read(path):
    return nbformat.read(path, as_version=4)


def source_of(name):
    return read(ROOT / "coursework" / "source" / name / f"{name}.ipynb")


def by_id(notebook):
    return {cell.metadata.nbgrader.grade_id: cell for cell in notebook.cells}


def tables(name):
    """For each question, an answer that knows the visible cases by heart."""
    known, namespace = defaultdict(list), {}

    def memorise(function, task):
        for case in task.cases:
            changed = copy.deepcopy(case)
            known[function.__name__].append((case, function(*changed), changed))

    for key, cell in by_id(source_of(name)).items():
        if cell.cell_type == "code":
            run_cell(cell.source.split("### BEGIN HIDDEN")[0], namespace)
        if key == "setup":
            namespace["grade"] = memorise
    return {question: TABLE.format(question, rows) for question, rows in known.items()}


def answer(student, question, solution):
    if student == "partly" and question == "rewind":  # It undoes the oldest change first.
        return solution.replace("trail.pop()", "trail.pop(height)")
    if student == "looper":  # The later answers have a helper of their own.
        first = by_id(source_of("1-marking"))["lit-answer"].source
        return LOOP if question == "lit" else f"{first}\n{solution}".replace("lit(", "rays(")
    return BORROWED.get(question, solution) if student == "borrower" else solution


def submit(course, student, name):
    notebook, solved = (
        read(ROOT / "notebooks" / "assignments" / f"{name}.ipynb"),
        by_id(source_of(name)),
    )
    for key, cell in by_id(notebook).items():
        if key.endswith("-answer") and student != "blank":
            cell.source = answer(student, key.removesuffix("-answer"), solved[key].source)
    for question, table in tables(name).items() if student == "table" else ():
        by_id(notebook)[f"{question}-answer"].source = table
    if student == "untidy":  # a copied cell, and a widget left open
        twin = nbformat.from_dict(by_id(notebook)["lit-answer"] | {"id": "copy"})
        notebook.cells[4:4] = [twin, nbformat.v4.new_code_cell("cl.watch(lit, 3, set(), (0, 0))")]
    folder = course / "submitted" / student / name
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    shutil.copytree(ROOT / "coursework" / "source", course / "source")
    shutil.copy(ROOT / "coursework" / "nbgrader_config.py", course)
    for student, name in SCORES:
        submit(course, student, name)
    for words in (
        ["generate_assignment", "*"],
        ["autograde", "*"],
        ["generate_feedback", "*"],
        ["export"],
    ):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *words], cwd=course, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr[-2000:]
    return course


def test_the_exact_scores(graded):
    with open(graded / "grades.csv") as file:
        rows = {(row["student_id"], row["assignment"]): row for row in csv.DictReader(file)}
    assert {key: float(rows[key]["score"]) for key in SCORES} == SCORES
    assert {float(rows[key]["max_score"]) for key in SCORES} == {20}


def test_a_table_gets_past_the_visible_check_but_not_the_hidden_one(graded):
    for name in ASSIGNMENTS:
        cells = by_id(read(graded / "autograded" / "table" / name / f"{name}.ipynb"))
        for key in (key.removesuffix("-answer") for key in cells if key.endswith("-answer")):
            first, *_, last = cells[key].outputs
            assert first.data["text/plain"].startswith("Right.") and last.ename == "AssertionError"


def test_the_feedback_names_the_mistake_but_shows_no_hidden_test(graded):
    pages = {
        path.parts[-3]: path.read_text() for path in graded.glob("feedback/*/1-marking/*.html")
    }
    assert "(endless)" in pages["looper"]
    assert not [student for student, page in pages.items() if re.search("COURSE_SEED|_room", page)]


def test_the_students_versions_are_fresh_and_give_nothing_away(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools" / "publish.py", tmp_path], check=True)
    assert (
        sorted(path.stem for path in (ROOT / "notebooks" / "assignments").glob("*.ipynb"))
        == ASSIGNMENTS
    )
    for name in ASSIGNMENTS:
        published = read(ROOT / "notebooks" / "assignments" / f"{name}.ipynb")
        assert published.cells == read(tmp_path / f"{name}.ipynb").cells, "Run: start.py publish"
        for key, cell in by_id(published).items():
            assert not re.search("SOLUTION|HIDDEN|COURSE_SEED", cell.source)
            if key.endswith("-answer"):
                (function,) = ast.parse(cell.source).body
                assert [type(line) for line in function.body] == [ast.Raise]
        assert by_id(published)["written"].source == "YOUR ANSWER HERE"


def test_the_stepper_draws_the_first_assignment_as_lamps():
    namespace = {}
    for key, cell in by_id(source_of("1-marking")).items():
        if key == "setup" or key.endswith("-answer"):
            run_cell(cell.source, namespace)
    room, count = namespace["lamps_and_walls"], namespace["count_lightings"]
    task = cl.Task("room", [(3, {(1, 1)})], answers=[7], puzzle=lambda *case: room(*case, (), True))
    run = cl.trace(count, 3, {(1, 1)}, task=task)
    assert (len(run.solutions), run.trouble) == (7, [])
    assert "lamp" in run[1].sentence and run[1].scene.board.blocked == {(1, 1)}
    for name, case in [
        ("lit", (3, {(0, 1)}, (0, 0))),
        ("rewind", ([[5, 6]], [(0, 1, 2), (0, 0, 1)], 1)),
        ("dark_counts", (3, {(1, 1)}, [(0, 0), (0, 2), "undo"])),
        ("count_lightings", (3, {(1, 1)})),
    ]:
        untold = cl.trace(namespace[name], *case)
        assert (untold.solutions, untold.trouble) == (None, [])
