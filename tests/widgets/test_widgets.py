"""Every control over its range, without a browser."""

import io
import itertools
import re
import sys
import time
from functools import partial

import pytest
from PIL import Image

import chesslab as cl
from chesslab.core.process.guests import stop_guest
from chesslab.solvers import taught_searches
from chesslab.stepping.recording.variable import Variable
from chesslab.widgets import panel as panels
from chesslab.widgets.listing import code_html
from tests import brute
from tests.programs import other_puzzles, right, wrong
from tests.programs.own_puzzles import Dice

SIZES = [1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 127, 128]

SENTENCES = {  # how each kind of widget may begin what it says
    "AttacksExplorer": r"[\d,]+ \w+ down, [\d,]+ squares? free\.",
    "PlacementsExplorer": r"([\d,]+ )?\w+ on \d+ x \d+: |There is no placement|Counting|Mapping"
    "|Placements of",
    "MaximumExplorer": r"By search: ([\d,]+ \w+.*, after|not finished|searching…)",
    "TourExplorer": r"A (closed )?tour (from|can)|There is no|Searching|Gave up"
    "|Warnsdorff|auto: ",
    "TaughtStepper": r"[A-Z].*\.$|\w+(\(.*\))? (runs|returns) ",
    "OwnStepper": r"[A-Z].*\.$|\w+(\(.*\))? (runs|returns) ",
}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(panels, "HAND_AT_REST", 0)
    monkeypatch.setattr(panels, "FIRST_TRY", 0.05)


def assert_sound(widget, size=None):
    assert re.match(SENTENCES[type(widget).__name__], widget.message), widget.message
    assert Image.open(io.BytesIO(widget.picture.value)).size == widget.picture.pixels
    assert size is None or f"{size} x {size}" in widget.picture.alt


def offered(widget):
    return widget.switch.description if widget.switch.layout.display is None else None


def each_piece(widget):
    for index, name in enumerate(widget.piece.names):
        widget.piece.value = index
        yield name


@pytest.mark.parametrize("explorer", ["attacks", "placements", "maximum", "tour"])
def test_every_size_has_its_picture_at_once(explorer):
    widget = getattr(cl.explore, explorer)()
    for size in range(1, 129):
        widget.size.value = size
        assert_sound(widget, size)
    widget.close()


def test_the_picture_is_sent_first_and_each_control_once(monkeypatch):
    widget, sent = cl.explore.tour(5), []
    for each in (widget.picture, widget.move):
        monkeypatch.setattr(each, "_send", lambda message, buffers: sent.append(message["state"]))
    widget.size.value = 6
    picture, move = sent
    assert "6 x 6" in picture["alt"]
    assert move == {"disabled": False, "max": 36, "value": 36}


@pytest.mark.parametrize("explorer", ["attacks", "placements", "maximum"])
def test_every_piece_settles_or_offers_to_go_on(explorer):
    widget = getattr(cl.explore, explorer)()
    for widget.size.value in SIZES:
        for _ in each_piece(widget):
            widget.wait()
            assert_sound(widget, widget.size.value)
            assert "…" not in widget.message


def test_clicks_and_undo():
    widget = cl.explore.attacks("rook", 4, squares=[])
    for square in [(0, 0), (1, 1), (0, 3)]:
        widget.click(square)
    assert "(0, 0) and (0, 3) attack each other" in widget.message
    widget.undo.click()
    assert widget.message.startswith("2 rooks down, 4 squares free")
    widget.click((0, 0))
    assert "1 rook at (1, 1)" in widget.picture.alt
    widget.clear.click()
    assert widget.message.startswith("0 rooks down, 16 squares free")


def test_every_k_and_every_placement():
    widget = cl.explore.placements(size=3)
    for piece in each_piece(widget):
        for k in range(widget.k.max + 1):
            widget.k.value = k
            widget.wait()
            expected = brute.placements(piece, 3, 3, k)
            assert expected or "no placement" in widget.message
            for widget.index.value, squares in enumerate(expected, 1):
                widget.wait()
                assert f"of {len(expected)}." in widget.message
                assert ", ".join(map(str, squares)) in widget.picture.alt


def test_views_and_methods():
    widget = cl.explore.placements()
    for widget.size.value, widget.view.index in itertools.product([1, 3, 8, 128], range(3)):
        widget.wait()
        assert_sound(widget)
    widget = cl.explore.tour(8, "h1")
    for widget.size.value, widget.closed.value in itertools.product([1, 4, 7, 128], [True, False]):
        for widget.view.index, widget.method.index in [(1, 0), (2, 0), *((0, m) for m in range(4))]:
            widget.wait()
            assert_sound(widget)


def test_the_sentences_of_the_maximum_and_the_tour_are_true():
    widget = cl.explore.maximum("king", 3)
    for piece in each_piece(widget):
        widget.wait()
        most = max(k for k in range(10) if brute.placements(piece, 3, 3, k))
        assert widget.message.startswith(f"By search: {most} {piece}s")
    widget = cl.explore.tour(5)
    for square in brute.open_squares(5, 5):
        widget.click(square)
        widget.wait()
        has_tour = sum(square) % 2 == 0  # as in tests/reference/tour-counts.json
        assert widget.message.startswith(f"{'A' if has_tour else 'There is no'} tour from {square}")


def test_going_on_finishes_the_very_same_search(monkeypatch):
    search, begun = taught_searches.maximum, []
    monkeypatch.setattr(taught_searches, "maximum", lambda *a: begun.append(a) or search(*a))
    widget = cl.explore.maximum("king", 6)
    assert "not finished" in widget.message
    while offered(widget) == "Go on":
        widget.switch.click()
        widget.wait()
    # It puts down each placement of any number of kings, but for the empty one.
    steps = sum(cl.counts_by_k("king", 6)) - 1
    assert widget.message == f"By search: 9 kings, after {steps:,} pieces put down."
    assert len(begun) == 1 and not offered(widget)


def test_a_paused_search_holds_up_no_other_and_ends_with_its_panel():
    first, second = cl.explore.maximum("king", 9), cl.explore.maximum("king", 9)
    first.switch.click()
    first.wait()
    assert offered(first) == offered(second) == "Go on"
    job = first._job
    first.close()
    assert job.done.wait(30)


def test_a_deep_search_is_stopped_so_as_to_give_the_recursion_limit_back():
    limit, widget = sys.getrecursionlimit(), cl.explore.maximum("knight", 30)
    assert "not finished" in widget.message and offered(widget) == "Start again"
    assert sys.getrecursionlimit() == limit


def test_a_paused_race_shows_those_that_have_finished():
    widget = cl.explore.tour(8, "d4", view="race")
    while "warnsdorff: 64 visits, tour." not in widget.message:
        widget.switch.click()
        widget.wait()
    assert widget.message.endswith("not finished.") and offered(widget) == "Go on"


def test_the_tour_slider_and_the_live_search():
    widget = cl.explore.tour(5)
    for widget.move.value in range(1, 26):
        assert f"path of {widget.move.value} square" in widget.picture.alt
    widget.run.click()
    widget.clock.tick()
    widget.switch.click()
    widget.clock.tick()
    assert widget.message.startswith("Paused") and "2 visits" in widget.message
    widget.switch.click()
    assert "3 visits" in widget.message
    speeds = itertools.cycle(range(len(widget.speed.options)))
    while widget.clock.running:
        widget.speed.value = next(speeds)
        widget.clock.tick()
    assert "614,838 calls, 76,866 visits" in widget.message
    widget.method.value = "auto"
    widget.click((0, 1))
    assert "There is no tour from (0, 1)" in widget.message


def test_the_controls_follow_the_live_search():
    widget = cl.explore.tour(6, view="starts")
    widget.run.click()
    for _ in range(3):
        widget.clock.tick()
    assert (widget.view.value, widget.method.value, widget.move.value) == ("tour", "plain", 4)
    assert "path of 4 squares" in widget.picture.alt


def test_closed_tours_are_told_from_open_ones():
    widget = cl.explore.tour(5, closed=True)
    assert widget.message.startswith("There is no closed tour")
    widget.view.value = "starts"
    widget.wait()
    assert widget.message.startswith("A closed tour can start on 0 of the 25 squares.")
    widget.size.value, widget.view.value = 6, "tour"
    widget.wait()
    assert "back to the start" in widget.picture.alt
    widget.move.value = 35
    assert "back to the start" not in widget.picture.alt


def test_a_click_on_the_map_of_starts_shows_that_tour():
    widget = cl.explore.tour(5, view="starts")
    assert "13 of the 25" in widget.message
    widget.click((2, 2))
    assert widget.view.value == "tour" and widget.message.startswith("A tour from (2, 2)")


@pytest.mark.parametrize(
    ("size", "start", "words"),
    [(5, (0, 1), "There is no tour from (0, 1). The knight changes"), (4, (0, 0), "cannot tell")],
)
def test_warnsdorffs_rule_raises_no_false_hope(size, start, words):
    assert words in cl.explore.tour(size, start, "warnsdorff").message


def test_a_pause_advises_nothing_that_the_panel_lacks():
    message = cl.explore.tour(20, method="plain").message
    assert re.fullmatch(r"Searching .* is not finished\. Paused: [\d,]+ visits? so far\.", message)


@pytest.mark.parametrize("view", ["placement", "count for each k"])
def test_a_huge_count_is_rounded(view, monkeypatch):
    monkeypatch.setattr(panels, "FIRST_TRY", 30)
    message = cl.explore.placements("rook", 128, view=view).message
    assert re.search(r"about \d\.\d × 10\^2\d\d", message) and len(message) < 130


@pytest.mark.parametrize("make", [cl.explore.placements, partial(cl.watch, cl.placements)])
def test_k_follows_the_piece_and_the_size(make):
    widget = make("king", 4, 3)
    assert widget.k.value == 3
    widget.piece.value = widget.piece.names.index("queen")
    assert widget.k.value == 4
    widget.k.value, widget.size.value = 2, 5
    assert widget.k.value == 5
    widget = make("king", 4, "max")
    widget.size.value = 5
    assert widget.k.value == 9


@pytest.mark.parametrize(
    ("call", "view", "words"),
    [
        (("queen", 14, 2), "count for each k", "for each k is not finished"),
        (("knight", 128, "max"), "placement", "8,192 knights on 128 x 128 is not finished"),
        (("queen", 3, 3), "heat map", "they do not fit"),
    ],
)
def test_the_words_claim_no_more_than_is_known(call, view, words):
    message = cl.explore.placements(*call, view=view).message
    assert words in message and "too many" not in message.lower()


def test_a_smaller_board_loses_no_piece_and_undo_keeps_the_size():
    widget = cl.explore.attacks("rook", 8, squares=[(0, 0), (0, 7), (7, 0), (0, 2)])
    assert widget.picture.alt.count("a fault between") == 4
    widget.size.value = 4
    assert widget.message.startswith("2 rooks down") and "shows 2 more rooks" in widget.message
    widget.clear.click()
    widget.clear.click()
    widget.undo.click()
    assert widget.message.startswith("2 rooks down") and widget.size.value == 4
    widget.size.value = 8
    assert widget.message.startswith("4 rooks down")


def test_the_maximum_of_a_piece_with_no_formula():
    widget = cl.explore.maximum(cl.Piece("camel", [(1, 3)]), 3)
    assert "no formula" in widget.formula.value and "9 fit" in widget.formula.value
    assert widget.message.startswith("By search: 9 camels")


def wait_for(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_long_search_shows_progress_and_keeps_its_best_when_stopped(monkeypatch):
    monkeypatch.setattr(panels, "FIRST_TRY", 0.5)
    widget = cl.explore.maximum("king", 9)
    assert "25 kings" in widget.searched.alt
    widget.switch.click()
    assert "25 kings" in widget.searched.alt
    wait_for(lambda: "steps so far" in widget.progress.value)
    widget.switch.click()
    widget.wait()
    assert "The best so far is 25" in widget.message and "25 kings" in widget.searched.alt
    assert offered(widget) == "Go on"


def test_record_more_leaves_the_controls_alive():
    widget = cl.watch(cl.knights_tour, 6, max_lines=2_000)
    first = len(widget.run)
    widget.switch.click()
    widget.slider.value = 5
    assert "path of 5 squares" in widget.picture.alt
    wait_for(lambda: "lines so far" in widget.progress.value)
    widget.switch.click()
    widget.wait()
    assert len(widget.run) > first and widget.slider.value == 5
    assert widget.run.stopped == "It was stopped." and offered(widget) == "Record more"


def test_stopping_a_recording_is_no_crash():
    widget = cl.watch(cl.placements, "queen", 8, max_lines=2_000)
    widget.switch.click()
    wait_for(lambda: "lines so far" in widget.progress.value)
    widget.switch.click()
    widget.wait()
    assert widget.run.stopped == "It was stopped."


def test_a_click_or_a_key_on_the_tree_goes_to_that_node():
    widget = cl.watch(right.queens_growing_list, 4)
    (solution, _), tree = widget.run.search.solutions, widget.run.search.tree
    widget.click_tree(widget._tree.spots[solution])
    assert "(3, 2). That is solution 1." in widget.message
    for key, square in [
        ((-1, 0), "(2, 0)"),
        ((-1, 0), "(1, 3)"),
        ((-1, 0), "(0, 1)"),
        ((0, 1), "(0, 2)"),
        ((1, 0), "(1, 0)"),
    ]:
        widget.key_on_tree(key)
        assert f"goes on {square}" in widget.message
    assert tree.depth[tree.node_at(widget.time)] == 2


def test_the_jump_to_a_tour_speaks_of_tours():
    widget = cl.watch(cl.knights_tour, (3, 4))
    for _ in range(2):
        widget.to_solution.click()
    assert widget.message.endswith("No later tour is recorded.")
    assert widget.to_solution.tooltip == "Next tour"


def test_the_panes_show_variables_loops_and_what_a_call_returns():
    widget = cl.watch(right.count_flags, 4)
    widget.to_solution.click()
    assert "rec(r=0) at line" in widget.panes.value and ", c=1</div>" in widget.panes.value
    assert 'chesslab-changed">where = [1, 3, 0, 2]' in widget.panes.value
    widget.unit.value = "line"
    while "returns" not in widget.message:
        widget.forward.click()
    assert widget.message == "rec(r=4) returns 1."


def rows_of(widget, pane):
    """Each row's text, after a star if it is lit."""
    html = widget.panes.value.split(f"chesslab-{pane} ")[1].split("chesslab-pane ")[0]
    rows = re.findall(r'<div class="([\w-]*)">([^<]*)', html)
    return ["*" * bool(lit) + text for lit, text in rows]


def test_a_variable_keeps_its_row_and_shows_its_beginning():
    def grow(n):
        items = []
        for item in range(n):
            items.append(item)
            last = item
        return last

    widget, names = cl.watch(grow, 30), []
    widget.unit.value = "line"
    while widget.slider.value < widget.slider.max:
        widget.forward.click()
        before, rows = names, rows_of(widget, "variables")
        names = [row.lstrip("*").split()[0] for row in rows]
        assert names[: len(before)] == before
    assert re.fullmatch(r"items = \[0, ?1, ?2,.*… 30 items", rows[1])


def test_what_a_step_prints_is_lit_below_all_that_came_before():
    def count_down(n):
        print("at", n)
        print()
        return n and count_down(n - 1)

    widget = cl.watch(count_down, 5)
    widget.slider.value = 4
    assert rows_of(widget, "printed") == ["at 5", " ", "at 4", " ", "*at 3", "* "]


def test_a_sudoku_is_shown_once():
    grid = [[0, 2, 3, 4], [3, 4, 0, 2], [2, 0, 4, 3], [4, 3, 2, 0]]
    widget = cl.watch(other_puzzles.sudoku_in_place, grid, task="sudoku")
    for widget.slider.value in range(1, 5):
        assert not any(row.lstrip("*")[0] == " " for row in rows_of(widget, "variables"))
        assert "grid is in the picture" in widget.panes.value
    widget = cl.watch(wrong.faulty("undo forgotten in a grid"), 4, task="n-queens")
    widget.slider.value = 1
    assert "* 1.0 0.0 0.0 0.0" in rows_of(widget, "variables")  # The picture has queens instead.


def test_the_save_buttons_never_overwrite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "search-1.gif").write_text("mine")
    widget = cl.watch(cl.placements, "rook", 2)
    for each in widget.savers.values():
        each.click()
        widget.wait()
    assert (tmp_path / "search-1.gif").read_text() == "mine" and "search-1.pdf" in widget.message
    assert Image.open(tmp_path / "search-2.gif").n_frames == widget.slider.max + 1


def test_an_error_is_shown_in_the_widget(monkeypatch):
    widget = cl.explore.attacks()
    monkeypatch.setattr(widget.picture, "show", lambda scene: 1 / 0)
    widget.size.value = 5
    assert widget.message.startswith("Error: ZeroDivisionError")


@pytest.mark.parametrize(
    "call",
    [(cl.placements,), (cl.max_pieces, "king", 3), (cl.knights_tour, 4, "d1")],
    ids=lambda call: call[0].__name__,
)
def test_the_steppers_sliders(call):
    widget = cl.watch(*call)
    for slider in widget.sliders.values():
        for position in range(slider.min, slider.max + 1):
            slider.value = position
            widget.slider.value = widget.slider.max
            assert_sound(widget, widget.size.value)
    widget.wait()
    assert "Only the first" in widget.note.value and offered(widget) == "Record more"


def test_a_small_search_is_recorded_whole_once_the_slider_rests():
    widget = cl.watch(cl.placements, "queen", 4)
    widget.size.value = 5
    widget.wait()
    assert not widget.run.stopped and len(widget.run.solutions) == 10


@pytest.mark.parametrize("looks", [1, 3, 9, 30])
@pytest.mark.parametrize(
    "call", [(cl.placements,), (cl.knights_tour,), (right.queens_explicit_stack, 4)]
)
def test_a_recording_that_is_stopped_as_it_begins_can_be_watched(call, looks, monkeypatch):
    look, seen = Variable.look, itertools.count(1)

    def look_and_stop(*args):
        look(*args)
        if next(seen) == looks:
            stop_guest("Its time is up.")

    monkeypatch.setattr(Variable, "look", look_and_stop)
    widget = cl.watch(*call)
    widget.slider.value = widget.slider.max
    assert widget.run.stopped == "Its time is up."
    assert re.match(SENTENCES["OwnStepper"], widget.message) and "Error" not in widget.message


@pytest.mark.parametrize("unit", ["move", "try", "line"])
@pytest.mark.parametrize("method", ["counters", "marks"])
def test_playing_shows_every_step_and_ends(unit, method):
    widget = cl.watch(cl.placements, "rook", 2, method=method)
    widget.unit.value = unit
    widget.play.click()
    positions = []
    while widget.clock.running:
        widget.clock.tick()
        assert_sound(widget, 2)
        assert widget.panes.value.count("chesslab-lit") == 1
        positions.append(widget.slider.value)
    assert positions == list(range(1, widget.slider.max + 1))
    assert "2 solutions found" in widget.message and widget.play.description == "Play"


def test_the_stepper_counts_the_empty_placement_and_a_single_move():
    widget = cl.watch(cl.placements, "queen", 4, 0)
    widget.slider.value = widget.slider.max
    assert "with 1 solution found" in widget.message
    assert "recorded: 1 move." in cl.watch(cl.knights_tour, 1).note.value


def test_the_steppers_buttons():
    widget = cl.watch(cl.placements, "queen", 4)
    for button, words in [
        (widget.to_solution, "(3, 2), and 9 counters go up. That is solution 1."),
        (widget.to_choice, "goes on (2, 0)"),
        (widget.over, "(2, 0) is taken back"),
        (widget.forward, "goes on (3, 0)"),
        (widget.back, "(2, 0) is taken back"),
    ]:
        button.click()
        assert words in widget.message
    assert re.search(r"board.undo_stack = \[\(0,[^<]*… 18 items<", widget.panes.value)


def test_trouble_and_the_choice_of_board():
    widget = cl.watch(wrong.faulty("undo forgotten in a grid"), 4, task="n-queens")
    assert "The board is the variable m" in widget.note.value
    widget.to_trouble.click()
    assert "Is an undo missing?" in widget.message
    assert f"At move {widget.slider.value}: " in widget.problems.value
    widget.choice.index = len(widget.choice.options) - 1
    assert "the tree shows the calls" in widget.note.value


@pytest.mark.parametrize("name", right.PROGRAMS)
def test_any_program_can_be_scrubbed(name):
    case = {
        "placements": ("king", 3, 2),
        "max-pieces": ("rook", 2),
        "attacks": ("rook", 2, 0, 0),
        "tour": (3, 0, 0),
    }
    widget = cl.watch(getattr(right, name), *case.get(right.PROGRAMS[name], (4,)))
    for widget.unit.value, share in itertools.product(["move", "try", "line"], [0.3, 1]):
        widget.slider.value = int(share * widget.slider.max)
        assert not widget.message.startswith("Error"), widget.message
    assert "The function is done" in widget.message


def test_a_learners_text_stays_text():
    def solve(word):
        print("<img src=x>")
        raise ValueError("<img src=x>")

    widget = cl.watch(solve, "<img src=x>")
    widget.to_trouble.click()
    for pane in (widget.panes, widget.status, widget.problems):
        assert "&lt;img" in pane.value and "<img" not in pane.value
    assert all("&lt;img" in pane for pane in widget.panes.value.split("chesslab-pane ")[1:])


def test_the_menu_of_boards_tells_variables_of_one_name_apart():
    widget = cl.watch(Dice(2, 7))
    labels = [label for label, _ in widget.choice.options]
    assert labels[0] == "path" and "path in conflict" in labels and len({*labels}) == len(labels)


def test_a_folded_line_of_code_goes_on_deeper_than_its_indent():
    html = code_html([(1, "def f():"), (2, "        return 1")], 2)
    outer, inner = map(int, re.findall(r"--hang: (\d+)ch", html))
    assert inner - outer == 8 and outer > len("▸  1 ")
