"""The method, vivas and lessons, through the real command."""

from types import SimpleNamespace

import nbformat
from pypdf import PdfReader

from grading import recovery
from grading.cells import Cell
from tests.brute import NOTEBOOKS, ROOT
from tests.classroom import by_id, solved
from tests.grader.desk import rows_of, zipped
from tests.grader.test_grading import grade

FLAT = """\
def count_lightings(n, walls):
    rooms = [set()]
    for square in cl.Board(n, blocked=walls).squares:
        rooms += [room | set(lit(n, walls, square)) for room in rooms if square not in room]
    return sum(len(room) == n * n - len(walls) for room in rooms)
"""


def with_no_recursion(notebook):
    by_id(notebook)["count_lightings-answer"].source = FLAT
    return notebook


def test_the_method_counts_where_it_was_asked_for_and_everyone_has_a_viva(tmp_path):
    work = {
        "Ada.ipynb": solved("1-marking", ("total", "ways_so_far")),
        "Bo.ipynb": with_no_recursion(solved()),
        "Cy.ipynb": with_no_recursion(solved(is_released=True)),
        "Di.ipynb": solved("1-marking", ("squares = [square]", "squares = [n[0]]")),
        "Ed.pdf": b"%PDF",
    }
    log = grade(zipped(tmp_path / "class.zip", work), tmp_path / "out", "--viva")
    rows = {row["student"]: row for row in rows_of(tmp_path / "out/grades.csv")}
    assert [rows[name]["count_lightings"] for name in ("Ada", "Bo", "Cy")] == ["5", "0", "5"]
    assert "their copy does not ask for it" in rows["Cy"]["attention"]

    pages, keys = (
        [page.extract_text() for page in PdfReader(tmp_path / "out" / name).pages]
        for name in ("viva.pdf", "viva-key.pdf")
    )
    assert [page.split()[0] for page in pages] == [*rows] and len(keys) == 5
    assert "ways_so_far" in pages[0] and "count(2)" in keys[0] and "count(2)" not in pages[0]
    assert "rooms = [set()]" in pages[1] and "2. " in pages[1]
    assert "crashes" in pages[3] and "No viva for 'Di'" in log and "No viva for 'Ed'" in log


def test_a_lesson_earns_a_point_for_each_exercise(tmp_path):
    def lesson(*added):
        notebook = nbformat.read(NOTEBOOKS / "warm-up/d-results.ipynb", 4)
        notebook.cells += map(nbformat.v4.new_code_cell, added)
        return notebook

    solutions = (ROOT / "coursework/solutions/d-results.py").read_text()
    forged = lesson(solutions.partition("def hanoi")[0])
    for cell in forged.cells:
        cell.source = "print('Right.')" if "check" in cell.metadata.get("tags", ()) else cell.source
    work = {"all.ipynb": lesson(solutions), "none.ipynb": lesson(), "one.ipynb": forged}
    grade(zipped(tmp_path / "class.zip", work), tmp_path / "out", name="d-results")
    assert [row["total"] for row in rows_of(tmp_path / "out/grades.csv")] == ["4", "0", "1"]
    assert "older version" not in (tmp_path / "out/attention.txt").read_text()


REMEMBERING = """\
memo = {}
def lightings(n, walls, first, room):
    if (key := (n, walls, first, room)) not in memo:
        squares = cl.Board(n, blocked=walls).squares
        memo[key] = int(len(room) == len(squares)) + sum(
            lightings(n, walls, at + 1, room | set(lit(n, walls, squares[at])))
            for at in range(first, len(squares))
            if squares[at] not in room
        )
    return memo[key]
def count_lightings(n, walls):
    return lightings(n, frozenset(walls), 0, frozenset())
"""


def test_a_memo_keeps_its_points_and_an_empty_answer_does_not_spoil_the_viva(tmp_path):
    work = {"Ada.ipynb": solved(), "Bo.ipynb": solved()}
    by_id(work["Ada.ipynb"])["count_lightings-answer"].source = REMEMBERING
    by_id(work["Bo.ipynb"])["count_lightings-answer"].source = "def count_lightings(n, w): pass"
    log = grade(zipped(tmp_path / "class.zip", work), tmp_path / "out", "--viva")
    assert [row["count_lightings"] for row in rows_of(tmp_path / "out/grades.csv")] == ["5", "0"]
    assert "No viva for 'Bo'" not in log


DEEP = """\
import sys
sys.setrecursionlimit(5000)
def dive(calls):
    return calls and dive(calls - 1)
"""


def test_the_marks_are_those_of_the_notebook_as_it_runs_from_the_top(tmp_path):
    def followed_by(code):
        notebook = solved()
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        return notebook

    deep = solved("1-marking", ("squares = [square]", "squares = [square] + [0] * dive(2000)"))
    by_id(deep)["lit-answer"].source = DEEP + by_id(deep)["lit-answer"].source
    only_one_room = "squares = [square] * (n != 1)"  # No hidden room is so small.
    work = {
        "deep.ipynb": deep,
        "given.ipynb": followed_by("DIRECTIONS = [(0, 1)]"),
        "names.ipynb": followed_by("lit = set()\ntrail = []"),
        "visible.ipynb": solved("1-marking", ("squares = [square]", only_one_room)),
    }
    grade(zipped(tmp_path / "class.zip", work), tmp_path / "out")
    assert [row["auto"] for row in rows_of(tmp_path / "out/grades.csv")] == ["16", "16", "16", "15"]


def test_a_short_cell_that_was_handed_out_is_no_part_of_an_essay():
    cells = [Cell(False, "## 5. In writing"), Cell(False, "Mine.", "written"), Cell(False, "Save.")]
    course = SimpleNamespace(questions=[], essay="written", given_lines={"Save."})
    assert recovery._essay_in(cells, course) == "Mine."
