import base64
import io
import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import chesslab as cl
from chesslab.core.errors import roughly
from chesslab.core.scene import Scene
from chesslab.drawing.canvas import png
from chesslab.drawing.ink import GREEN, STAR, text
from chesslab.drawing.painter import board_area, board_sheet
from tests import brute
from tests.programs import right, wrong


def inked_squares(picture, board):
    """The squares whose middle differs from that of an empty board."""
    drawn, empty = (
        np.asarray(Image.open(io.BytesIO(each)))
        for each in (picture, png(board_sheet(Scene(board))))
    )
    differs = (drawn != empty).any(axis=2)
    left, top, width, height = np.multiply(board_area(board), [*differs.shape[::-1]] * 2)
    size = width / board.cols
    return {
        (r, c)
        for r, c in board.squares
        if differs[
            int(top + (r + 0.3) * size) : int(top + (r + 0.7) * size),
            int(left + (c + 0.3) * size) : int(left + (c + 0.7) * size),
        ].any()
    }


@pytest.mark.parametrize("board", [cl.Board(8), cl.Board(3, 7), cl.Board(9, 4, blocked=[(1, 1)])])
@pytest.mark.parametrize("piece", brute.PIECES)
def test_pieces_are_drawn_on_their_squares(piece, board):
    placement = cl.placements(piece, board, 3).sample(0)
    bundle = placement._repr_mimebundle_()
    assert inked_squares(base64.b64decode(bundle["image/png"]), board) == set(placement.squares)
    assert f"3 {piece}s at {placement.squares[0]}" in bundle["text/html"]


@pytest.mark.parametrize("show", ["attacks", "counters"])
def test_the_explorer_and_draw_mark_the_attacked_squares(show):
    figure = Figure((4.4, 4.9), 100)
    ax = figure.add_axes((0, 0, 1, 1))
    assert cl.draw(6, ax, piece="bishop", squares=["c2"], show=show) is ax
    figure.savefig(file := io.BytesIO())
    attacked = {
        square for square in brute.open_squares(6, 6) if brute.hits("bishop", (4, 2), square)
    }
    assert inked_squares(file.getvalue(), cl.Board(6)) == attacked | {(4, 2)}


DRAWINGS = {
    "tried": lambda ax: cl.draw(4, ax, tried=[(0, 0)], labels="chess"),
    "marks": lambda ax: cl.draw(2, ax, marks=[[1, -2], [0, 0]]),
    "tour": lambda ax: cl.draw(cl.knights_tour(128), ax),
    "no tour": lambda ax: cl.draw(cl.knights_tour(3), ax),
    "gallery": lambda ax: cl.draw(cl.placements("knight", 8), ax),
    "own piece": lambda ax: cl.draw(cl.find_placement(cl.Piece("$\\x$ 駱", [(1, 3)]), 4), ax),
    "step": lambda ax: cl.draw(cl.trace(right.queens_dict, 4)[3], ax),
    "heat": lambda ax: cl.plot.heat_map("rook", 24, ax=ax),
    "counts": lambda ax: cl.plot.counts("bishop", 128, ax=ax),
    "growth": lambda ax: cl.plot.growth("king", range(1, 6), ax=ax),
    "why": lambda ax: cl.plot.why("knight", (3, 4), ax=ax),
    "starts": lambda ax: cl.plot.starts(41, ax=ax),
    "race": lambda ax: cl.plot.race(5, ax=ax),
    "cuts": lambda ax: cl.plot.cuts(4, ax=ax),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_uses_the_axes_given_and_changes_no_setting(name):
    settings, figure = dict.copy(matplotlib.rcParams), Figure()
    ax = figure.add_subplot()
    assert DRAWINGS[name](ax) is ax
    figure.savefig(file := io.BytesIO())
    assert len(Image.open(file).getcolors(10**6)) > 20
    assert {**dict.copy(matplotlib.rcParams), "backend": ""} == {**settings, "backend": ""}


@pytest.mark.parametrize("labels", ["choices", "boards", "calls"])
def test_the_tree_figure_has_a_mark_for_each_solution(labels, tmp_path):
    run, figure = cl.trace(right.queens_growing_list, 5), Figure()
    ax = cl.plot.tree(run, 6, labels, ax=figure.add_subplot())
    stars = [p for p in ax.patches if matplotlib.colors.same_color(p.get_facecolor(), GREEN)]
    corners = sum(len(patch.get_path()) for patch in stars)
    assert corners == (0 if labels == "calls" else (10 + 1) * len(STAR))  # One is in the legend.
    for suffix, start in [("svg", b"<?xml"), ("pdf", b"%PDF")]:
        figure.savefig(tmp_path / f"tree.{suffix}")
        assert (tmp_path / f"tree.{suffix}").read_bytes().startswith(start)


@pytest.mark.parametrize("letter", "aЖйф駱")
def test_any_letter_keeps_to_its_own_column(letter):
    corners = text(letter * 10, (0, 0), 1, 0, "SansMono").get_extents()
    assert 0 <= corners.x0 < 0.3 and 5.7 < corners.x1 < 6.1 and corners.height < 1.2


def test_a_text_answer_loads_no_picture_library():
    code = "import sys, chesslab.cli.commands, chesslab; chesslab.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "rich"} & set(loaded)


def test_a_report_shows_a_picture_and_keeps_text_as_text():
    def solve(n):
        raise ValueError("<script>alert(1)</script>")

    html = cl.check(solve, "n-queens")._repr_mimebundle_()["text/html"]
    assert "&lt;script&gt;" in html and "<script>" not in html
    html = cl.check(wrong.faulty("previous row only"), "n-queens")._repr_mimebundle_()["text/html"]
    assert "a fault between (0, 1) and (3, 4)" in html


def test_a_run_is_saved_as_a_gif_and_as_a_player(tmp_path):
    run = cl.trace(right.queens_growing_list, 4)
    run.save(tmp_path / "run.gif", stop=6)
    run.save(tmp_path / "run.html", start=2, stop=6)
    assert Image.open(tmp_path / "run.gif").n_frames == 6
    page = (tmp_path / "run.html").read_text("utf-8")
    assert page.count("data:image/png") == 4 and "https://" not in page
    with pytest.raises(cl.InputError, match=".gif or .html"):
        run.save(tmp_path / "run.mp4")


@pytest.mark.parametrize(
    ("count", "words"),
    [(46, "46"), (93_037, "93,000"), (999_999, "1,000,000"), (46 * 10**20, "4.6 × 10^21")],
)
def test_a_rough_number_reads_as_people_write_it(count, words):
    assert roughly(count) == words
