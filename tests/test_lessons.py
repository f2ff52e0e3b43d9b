"""nbval runs the lessons as they stand. These tests work through their exercises."""

import re

import nbformat
import pytest

from tests.brute import ROOT
from tests.programs.build import run_cell

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def tagged(path, tag):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if tag in cell.metadata.get("tags", [])]


def reports(path, cells):
    namespace = {}
    for cell in ["import chesslab as cl", *cells]:
        run_cell(cell, namespace)
    return {check: eval(check, namespace) for check in tagged(path, "check")}


def test_there_are_eleven():
    assert [path.name[:2] for path in LESSONS] == [f"{number:02}" for number in range(11)]


@each_lesson
def test_no_untouched_exercise_passes(path):
    found = reports(path, tagged(path, "exercise"))
    assert len(found) >= (3 if path != LESSONS[0] else 1)
    assert [check for check, report in found.items() if report.ok] == []


@each_lesson
def test_each_worked_solution_passes(path):
    solutions = (ROOT / "coursework" / "solutions" / f"{path.stem}.py").read_text()
    assert [str(report) for report in reports(path, [solutions]).values() if not report.ok] == []


@each_lesson
def test_a_lesson_reads_well_as_saved(path):
    cells = nbformat.read(path, as_version=4).cells
    for cell, following in zip(cells, cells[1:], strict=False):
        if "check" in cell.metadata.get("tags", []):
            assert following.source.count("<details>") >= 2
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert {output.output_type for output in outputs} <= {
        "execute_result",
        "display_data",
        "stream",
    }
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures
    for each in pictures:
        assert 'alt="' in each.data.get("text/html", "") or each.metadata["image/png"]["alt"]
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")
    for link in re.findall(r"\]\((.+?\.ipynb)\)", "\n".join(cell.source for cell in cells)):
        assert (path.parent / link).exists()
