import base64
import io
import re
import subprocess
import sys
from itertools import combinations

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import chesslab as cl
from chesslab.core.scene import Scene
from chesslab.core.words import clipped, folded, roughly
from chesslab.drawing import ink, layers, movie
from chesslab.drawing.canvas import png
from chesslab.drawing.charts import describe_counts
from chesslab.drawing.draw import report_picture
from chesslab.drawing.ink import BLUE, GREEN, STAR, text
from chesslab.drawing.painter import board_area, board_sheet
from chesslab.drawing.tree import TreeView
from chesslab.drawing.variables import variable_lines
from chesslab.puzzles.maze import Maze
from chesslab.stepping.step import Step
from tests import brute
from tests.programs import right, wrong
from tests.programs.build import build


def inked_squares(picture, board):
    """The squares whose middle differs from that of an empty board."""
    drawn, empty = (
        np.asarray(Image.open(io.BytesIO(each)).convert("RGB"))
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
    figure.savefig(io.BytesIO())
    assert ax.patches or ax.lines
    assert {**dict.copy(matplotlib.rcParams), "backend": ""} == {**settings, "backend": ""}


def plotted(plot, *arguments, **options):
    return plot(*arguments, **options, ax=Figure((4.4, 4.9), 100).add_axes((0, 0, 1, 1)))


def colours_of_squares(ax, board):
    """Taken near a corner of each square, where no text or piece is."""
    ax.figure.savefig(file := io.BytesIO())
    image = Image.open(file).convert("RGB")
    at = {(r, c): ax.transData.transform((c - 0.36, r - 0.36)) for r, c in cl.Board(board).squares}
    return {
        square: image.getpixel((int(x), int(image.height - y))) for square, (x, y) in at.items()
    }


def test_the_curves_hold_the_counts():
    kings = [len(brute.placements("king", 3, 3, k)) for k in range(5)]
    (line,) = plotted(cl.plot.counts, "king", 3).lines
    assert np.allclose(10 ** np.array(line.get_ydata()), kings)
    steps, placements = plotted(cl.plot.growth, "rook", [2, 3]).lines
    assert np.allclose(10 ** np.array(placements.get_ydata()), [2, 6])
    put_down = [sum(len(brute.placements("rook", n, n, k + 1)) for k in range(n)) for n in (2, 3)]
    assert np.allclose(10 ** np.array(steps.get_ydata()), put_down)


def test_the_bars_hold_the_work():
    visits = next(
        row["visits"] for row in brute.reference("first-tours")["tours"] if row["size"] == 5
    )
    for plot in (cl.plot.race, cl.plot.cuts):
        plain, *others = [bar.get_width() for bar in plotted(plot, 5, time_limit=30).patches]
        assert plain == visits and all(25 <= each < visits for each in others)

    def counted(n):
        for _ in range(10):
            pass
        return 2

    ax = plotted(cl.plot.work, [counted, lambda n: 0], 4, task="count-queens")
    assert [text.get_text() for text in ax.texts] == ["22 lines: right", "1 line: wrong"]


def test_the_heat_map_is_darker_where_there_are_more_placements():
    found = brute.placements("king", 4, 4, 3)
    counts = {at: sum(at in each for each in found) for at in brute.open_squares(4, 4)}
    colours = colours_of_squares(plotted(cl.plot.heat_map, "king", 4, 3), 4)
    for a, b in combinations(counts, 2):
        assert np.sign(counts[a] - counts[b]) == np.sign(sum(colours[b]) - sum(colours[a]))


def test_the_map_of_starts_and_the_groups():
    def middles(ax):
        ax.figure.savefig(file := io.BytesIO())
        image = Image.open(file).convert("RGB")
        for row, col in brute.open_squares(3, 4):
            x, y = ax.transData.transform((col, row))
            yield (
                (row, col),
                image.crop((x - 30, image.height - y - 30, x + 30, image.height - y + 30)),
            )

    squares, blue = brute.open_squares(3, 4), tuple(bytes.fromhex(BLUE[1:]))
    ticked = {
        at
        for at, part in middles(plotted(cl.plot.starts, (3, 4)))
        if blue in [c for _, c in part.getcolors(9999)]
    }
    assert ticked == {at for at in squares if any(brute.tours(squares, [at]))}
    kings = {
        at
        for at, part in middles(plotted(cl.plot.why, "king", (3, 4)))
        if min(sum(c) for _, c in part.getcolors(9999)) < 100
    }
    assert len(kings) == 4 and brute.peaceful("king", kings)


def test_a_caption_keeps_dollars_as_text():
    piece = cl.Piece("$x$ <b>", [(1, 3)])
    for thing in (cl.find_placement(piece, 4), cl.trace(cl.placements, piece, 2, 1)[1]):
        assert re.search(
            r'mathjax_ignore">[^<]*\$x\$ &lt;b', thing._repr_mimebundle_()["text/html"]
        )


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


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@pytest.fixture
def results_drawn(monkeypatch):
    def drawn(draw, *arguments):
        written = []
        monkeypatch.setattr(ink, "text", lambda *a, **k: written.append(a[0]) or text(*a, **k))
        draw(*arguments)
        return [words[1:] for words in written if words.startswith("→")]

    return drawn


def test_the_tree_has_each_result_once_its_call_has_returned(results_drawn):
    run = cl.trace(fib, 3)
    view, everything = TreeView(run.search), ["2", "1", "1", "0", "1"]
    seen = [results_drawn(view.sheet, time) for time in range(run.search.end + 1)]
    assert [*dict.fromkeys(map("".join, seen))] == ["", "1", "10", "110", "21101"]
    assert seen[-1] == results_drawn(plotted, cl.plot.tree, run) == everything
    large = cl.trace(fib, 12)
    assert results_drawn(TreeView(large.search).sheet, large.search.end)[:3] == ["144", "89", "55"]


def test_a_call_that_crashed_has_no_result(results_drawn):
    def fall(n):
        return fall(n - 1) if n else 1 / 0

    assert results_drawn(plotted, cl.plot.tree, cl.trace(fall, 2)) == []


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


def test_a_run_is_saved_as_a_gif_a_player_and_a_pdf(tmp_path):
    run = cl.trace(right.queens_growing_list, 4)
    run.save(tmp_path / "run.gif", stop=6)
    run.save(tmp_path / "run.html", start=2, stop=6)
    assert Image.open(tmp_path / "run.gif").n_frames == 6
    page = (tmp_path / "run.html").read_text("utf-8")
    assert page.count("data:image/png") == 4 and "https://" not in page
    assert "<script" not in page
    assert {*re.findall(r'href="#(.*?)"', page)} <= {*re.findall(r' id="(.*?)"', page)}
    run.save(tmp_path / "run.pdf", stop=3)
    pdf = (tmp_path / "run.pdf").read_bytes()
    assert pdf.count(b"/Type /Page ") == 3 and b"/Subtype /Image" not in pdf
    with pytest.raises(cl.InputError, match=".gif, .html or .pdf"):
        run.save(tmp_path / "run.mp4")


@pytest.mark.parametrize(
    ("count", "words"),
    [(46, "46"), (93_037, "93,000"), (999_999, "1,000,000"), (46 * 10**20, "4.6 × 10^21")],
)
def test_a_rough_number_reads_as_people_write_it(count, words):
    assert roughly(count) == words


def test_a_saved_run_ends_with_its_result_and_all_that_it_printed(tmp_path, monkeypatch):
    def echo(n):
        if n:
            echo(n - 1)
        print("out", n)
        return n

    written = []
    monkeypatch.setattr(
        ink,
        "text",
        lambda words, *rest, **more: written.append(words) or text(words, *rest, **more),
    )
    run = cl.trace(echo, 2)
    run.save(tmp_path / "run.html")
    page = (tmp_path / "run.html").read_text("utf-8")
    assert page.count("data:image/png") == len(run) and "out 2" in written
    assert "echo(n=1) returns 1. The function is done, and gives 2." in page


def test_a_square_off_the_board_is_marked_on_the_nearest_edge():
    (_, on_edge) = layers.wrong(Scene(cl.Board(3), wrong=[(1, 7)]))
    assert on_edge.path.vertices.mean(axis=0) == pytest.approx((2.5, 1))


def test_the_way_out_of_a_maze_has_a_white_ground_on_a_wall():
    ground, *_ = layers.givens(Maze([".#", "##"]).picture(()))
    assert ground.path.get_extents().get_points().mean(axis=0) == pytest.approx((1, 1))


def test_why_has_a_picture_only_if_something_is_in_it():
    source = """\
def queens(n, cols=()):
    if len(cols) == n:
        return [cols]
    is_safe = lambda col: all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols))
    return [e for col in range(n) if is_safe(col) for e in queens(n, (*cols, col))]
"""
    for old, new, pictures in [("abs(c - col)", "c - col", 1), ("range(n)", "range(1, n)", 0)]:
        report = cl.check(build(source.replace(old, new), "queens"), "n-queens")
        assert report._repr_mimebundle_()["text/html"].split("Why?")[1].count("<img") == pictures


def test_a_tie_for_the_most_placements_is_named():
    assert "most for k = 0 and 1, with 1" in describe_counts({0: 1, 1: 1}, "kings")


def test_a_cell_shows_both_halves_of_a_choice_and_an_empty_path_has_a_cell():
    scene = cl.Puzzle().picture((((0, 2), (0, 3)), ("Monday", 12), (4, 5)))
    assert [*scene.values.values()] == ["0,2\n0,3", "Monday\n12", "4,5"]
    assert len(cl.Puzzle().picture(()).cells) == 1


def test_a_page_for_a_slide_has_long_calls_whole_and_small_sets_in_them():
    source = """
def orders(numbers_that_are_left, latest):
    left = numbers_that_are_left
    return sum(orders(left - {each}, each) for each in sorted(left)) or 1
"""
    step = cl.trace(build(source, "orders"), frozenset({1, 2, 3}), 0)[2]
    rows = movie._fitted([(call, False) for call in step.moment.stack(9)], 39, 9)
    assert [text for text, _ in rows] == [
        "orders(numbers_that_are_left={2, 3},",
        "  ↪ latest=1)",
        "orders(numbers_that_are_left={1, 2, 3},",
        "  ↪ latest=0) at line 4",
    ]


def test_a_folded_line_goes_on_to_the_right_of_its_own_indent():
    assert folded("        if first and second:", 22) == [
        "        if first and",
        "          ↪ second:",
    ]


def test_a_fold_parts_neither_a_square_nor_a_line_from_its_number():
    assert folded("place(left) square=(2, 0)", 22) == ["place(left)", "  ↪ square=(2, 0)"]
    assert folded("place(left=2) at line 53", 22) == ["place(left=2) at", "  ↪ line 53"]


def test_a_memo_of_lists_does_not_move_the_variables_below_it():
    source = """
def parts(n, memo):
    below = parts(n - 1, memo) if n else []
    memo[n] = [*below, n]
    return memo[n]
"""
    search = cl.trace(build(source, "parts"), 3, {}).search
    panes = [variable_lines(Step(search, time), 40) for time in range(1, search.end + 1)]
    assert {at for pane in panes for at, (text, _) in enumerate(pane) if "below" in text} == {2}


def test_an_oblong_grid_is_shown_in_rows_but_a_list_of_answers_is_not():
    source = """
def scan(walls, found):
    found += [[0, 1, 2], [2, 1, 0]]
    return len(walls)
"""
    search = cl.trace(build(source, "scan"), [[0, 1, 0], [0, 0, 1]], []).search
    pane = [text for text, _ in variable_lines(Step(search, search.end), 40)]
    assert pane == ["walls =", " 0 1 0", " 0 0 1", "found = [[0, 1, 2], [2, 1, 0]]"]


def test_a_value_that_is_cut_twice_has_one_ellipsis():
    assert clipped("[1, 2, ...]", 10) == "[1, 2, …"


def test_a_report_shows_a_row_without_the_room_that_the_stepper_keeps_for_it():
    report = cl.check(lambda items: [items * 2], "permutations")
    picture, _ = report_picture(report)
    width, height = Image.open(io.BytesIO(base64.b64decode(picture))).size
    assert "in conflict" in report._scene.words.values() and height < 0.6 * width
