"""Chromium against a real JupyterLab."""

import os
import re
import sys

import pytest
from playwright.sync_api import expect

from tests import lab
from tests.lab import drag, run_notebook, slider, write_notebook
from tests.programs.build import source_of


@pytest.fixture(scope="module")
def open_notebook(tmp_path_factory):
    if not lab.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    folder = tmp_path_factory.mktemp("lab")
    with (
        lab.serve(folder, [sys.executable, "-m", "chesslab", "lab", "."]) as server,
        lab.browser() as chromium,
    ):

        def opened(name, *cells):
            if cells:
                write_notebook(folder / name, "import chesslab as cl", *cells)
            return run_notebook(chromium, server, name)

        yield opened


def status(panel):
    return panel.locator(".chesslab-status").first


def test_the_first_lesson(open_notebook):
    page = open_notebook("00-start-here.ipynb")
    explorer, stepper = page.locator(".chesslab").nth(0), page.locator(".chesslab").nth(1)
    expect(status(explorer)).to_contain_text("8 queens on 8 x 8: placement 1 of 92")
    height = explorer.bounding_box()["height"]
    drag(page, slider(explorer, "piece"), 0.5)
    expect(status(explorer)).to_contain_text("8 rooks on 8 x 8: placement 1 of 40,320")
    drag(page, slider(explorer, "size"), 1)
    expect(explorer.locator("img")).to_have_attribute("alt", re.compile("128 x 128; 128 rooks"))
    explorer.get_by_label("size, as a number").fill("5")
    page.keyboard.press("Enter")
    expect(status(explorer)).to_contain_text("5 rooks on 5 x 5: placement 1 of 120")
    slider(explorer, "placement").press("ArrowRight")
    expect(status(explorer)).to_contain_text("placement 2 of 120")
    assert explorer.locator("img").evaluate("async img => (await img.decode(), img.naturalWidth)")
    assert explorer.bounding_box()["height"] == height

    stepper.get_by_role("button", name="Play").click()
    expect(status(stepper)).to_contain_text("is lifted")
    stepper.get_by_role("button", name="Pause").click()
    expect(stepper.get_by_role("button", name="Play")).to_be_visible()
    paused_at = slider(stepper, "step").get_attribute("aria-valuenow")
    page.wait_for_timeout(1000)
    assert slider(stepper, "step").get_attribute("aria-valuenow") == paused_at
    stepper.get_by_role("button", name="Next solution").click()
    expect(status(stepper)).to_contain_text("That is solution")
    expect(stepper.locator(".chesslab-lit")).to_contain_text("board.put(square)")
    room = page.locator(".jp-NotebookPanel-notebook").bounding_box()["height"]
    assert stepper.bounding_box()["height"] < room


def test_clicks_keys_and_stop(open_notebook):
    page = open_notebook(
        "clicks.ipynb", "cl.explore.attacks('rook', 4, squares=[])", "cl.explore.tour(8)"
    )
    attacks, tour = page.locator(".chesslab").nth(0), page.locator(".chesslab").nth(1)
    board = attacks.locator("img")
    board.click(position={"x": 250, "y": 160})
    expect(board).to_have_attribute("alt", re.compile(r"1 rook at \(1, 2\); 6 attacked"))
    for key in ("ArrowDown", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(board).to_have_attribute("alt", re.compile(r"2 rooks at \(1, 2\), \(2, 1\)"))

    slider(tour, "size").press("ArrowRight")
    expect(slider(tour, "move")).to_have_attribute("aria-valuenow", "81.0")
    tour.get_by_role("button", name="Run the plain search").click()
    expect(status(tour)).to_contain_text(re.compile(r"Running: .* \d\d visits"))
    tour.get_by_role("button", name="Stop").click()
    expect(status(tour)).to_contain_text("Stopped")
    for control in page.locator(".chesslab").locator("input, select, button, [role=slider]").all():
        if control.is_visible():
            expect(control).to_have_accessible_name(re.compile(r"\w"))


def test_running_a_cell_again_leaves_nothing_behind(open_notebook):
    count = "import ipywidgets; len(ipywidgets.widgets.widget._instances)"
    page = open_notebook("again.ipynb", "cl.watch(cl.placements, 'queen', 4)", count)
    first = page.locator(".jp-OutputArea-output").last.inner_text()
    page.get_by_role("button", name="Play").click()
    lab.run_all(page)
    expect(page.locator(".jp-OutputPrompt").last).to_have_text("[6]:")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(first)
    expect(page.get_by_role("button", name="Play")).to_have_count(1)


def test_a_typed_function_is_checked_and_watched(open_notebook):
    page = open_notebook(
        "own.ipynb",
        "",
        "cl.check(queens_minus_one, 'n-queens') if 'queens_minus_one' in dir() else None",
        "cl.watch(queens_minus_one, 5) if 'queens_minus_one' in dir() else None",
    )
    page.locator(".jp-CodeCell .cm-content").nth(1).click()
    faulty = source_of("queens_minus_one").replace(
        "abs(a[i] - c) == r - i", "abs(a[r - 1] - c) == 1"
    )
    page.keyboard.insert_text(faulty)
    lab.run_all(page)
    expect(page.get_by_text("Not yet (attacking). queens_minus_one(5)")).to_be_attached()
    stepper = page.locator(".chesslab")
    expect(stepper).to_contain_text("The board is a, read as one column per row")
    stepper.get_by_role("button", name="Go to trouble").click()
    expect(status(stepper)).to_contain_text("attack each other")
    expect(stepper.locator(".chesslab-lit")).to_contain_text("a[r] = c")
