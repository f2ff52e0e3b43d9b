"""A wrong search is shown its line. Each fault is put into a right program by an edit."""

import argparse
import ast
import dataclasses
import inspect
import pprint
from copy import deepcopy

import nbformat
import pytest

import chesslab as cl
from chesslab.checking.causes import cause as causes
from chesslab.checking.causes import mending
from chesslab.checking.causes.edits import Scope, applied
from chesslab.checking.causes.slips import edits_of
from chesslab.core.process.guests import stop_guest
from chesslab.puzzles.placing import queens as queens_puzzle
from tests.brute import LESSONS, ROOT
from tests.programs import other_puzzles
from tests.programs.build import build, run_cell, source_of

QUEENS = """\
def queens(n):
    cols, taken, found = [], set(), []

    def fits(col):
        return all(abs(c - col) != len(cols) - r for r, c in enumerate(cols))

    def place():
        if len(cols) == n:
            found.append(cols[:])
        for col in range(n):
            if col not in taken and fits(col):
                taken.add(col)
                cols.append(col)
                place()
                cols.pop()
                taken.remove(col)

    place()
    return found
"""
FAULTS = [
    ("abs(c - col)", "c - col", {5}, "a wrong test or value"),
    ("cols[:]", "cols", {9}, "a shared list"),
    ("range(n)", "range(n - 1)", {10}, "a wrong test or value"),
    ("len(cols) == n", "len(cols) == n - 1", {8}, "a wrong test or value"),
    ("taken.remove(col)", "pass", {12}, "a missing undo"),
    ("taken.add(col)", "pass", {16}, "a missing mark"),
    ("found.append(cols[:])", "pass", {9}, "a lost or spoilt answer"),
    ("return found", "pass", {18, 19}, "a missing return"),
    ("fits(col):\n                taken", "fit(col):\n                taken", {11}, "a crash"),
]


@pytest.mark.parametrize(("old", "new", "lines", "cause"), FAULTS)
def test_a_fault_is_shown_its_line(old, new, lines, cause):
    source = QUEENS.replace(old, new)
    report = cl.check(build(source, "queens"), "n-queens")
    assert (report.verdict, report.cause) == ("wrong", cause) and report.line in lines
    assert report.where == f"Line {report.line}: {source.splitlines()[report.line - 1].strip()}"
    assert 0 <= report.step < len(report.run)


def test_the_moment_is_the_first_at_which_the_line_goes_wrong():
    report = cl.check(build(QUEENS.replace("abs(c - col)", "c - col"), "queens"), "n-queens")
    assert report._moment.variables == {"col": 1, "cols": [0]}
    assert report.run[report.step].squares == ((0, 0),)


def test_there_is_no_line_for_a_right_program_or_in_a_hunt():
    assert cl.check(build(QUEENS, "queens"), "n-queens").line is None
    hunted = cl.check(build(QUEENS.replace("cols[:]", "cols"), "queens"), "n-queens", locate=False)
    assert (hunted.verdict, hunted.line, hunted.where) == ("wrong", None, None)


def test_with_no_evidence_there_is_no_line():
    report = cl.check(
        build("def count(n):\n    ways = 1\n    return ways\n", "count"), "count-queens"
    )
    assert (report.verdict, report.line) == ("wrong", None) and "cannot tell" in report.where


def test_the_edits_touch_neither_globals_nor_files(tmp_path):
    wrong = QUEENS.replace("range(n)", "range(n - 1)")
    queens = build(
        wrong.replace("    place()\n    r", "    SEEN.append(n)\n    place()\n    r"), "queens"
    )
    queens.__globals__["SEEN"] = seen = []
    report = cl.check(queens, "n-queens")
    before = len(seen)
    assert report.line == 10 and len(seen) == before

    log = tmp_path / "log"
    writes = f"    with open({str(log)!r}, 'a') as file:\n        file.write('x')\n    return found"
    report = cl.check(build(wrong.replace("    return found", writes), "queens"), "n-queens")
    before = log.read_text()
    assert report.line is None and log.read_text() == before


HELPED = """\
def is_safe(cols, col):
    for row, other in enumerate(cols):
        if other == col or row - other == len(cols) - col:
            return False
    return True

def count(n, cols=()):
    if len(cols) == n:
        return 1
    total = 0
    for col in range(n):
        if is_safe(cols, col):
            total += count(n, (*cols, col))
    return total
"""
TWO_WAYS = """\
def escape(rows, way=((0, 0),)):
    row, col = way[-1]
    if (row, col) == (len(rows) - 1, len(rows[0]) - 1):
        return way
    for r, c in [(row + 1, col), (row, col + 1)]:
        if r < len(rows) and c < len(rows[0]) and rows[r][c] != "#":
            if found := escape(rows, (*way, (r, c))):
                return found
    return None
"""
TOUR = source_of("tour_grid_from_one")
UNMENDABLE = [  # No small edit makes these right, so the run alone must show the line.
    (HELPED, "count", "count-queens", "if other == col", "an illegal choice"),
    (
        QUEENS.replace("    place()\n    r", "    r"),
        "queens",
        "n-queens",
        "return found",
        "a missing line",
    ),
    (TOUR.replace("(1, 2)", "(3, 3)"), "tour_grid_from_one", "tour", "JUMPS =", "a wrong entry"),
    (TWO_WAYS, "escape", "maze", "for r, c in", "a choice that is never tried"),
    (
        HELPED[HELPED.index("def count") :] + "def is_safe(cols, col):\n    pass\n",
        "count",
        "count-queens",
        "pass",
        "a lost result",
    ),
]


@pytest.mark.parametrize(("source", "name", "task", "start", "cause"), UNMENDABLE)
def test_the_run_shows_a_line_that_no_edit_confirms(source, name, task, start, cause):
    report = cl.check(build(source, name), task)
    assert report.cause == cause
    assert source.splitlines()[report.line - 1].strip().startswith(start)


def test_a_search_that_tests_only_whole_answers_is_not_blamed_for_its_choices():
    source = HELPED.replace(" or row - other == len(cols) - col", "").replace(
        "return 1", "return len({r - c for r, c in enumerate(cols)}) // n"
    )
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.verdict, report.line) == ("wrong", None)


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("def queens(n, found=[]):", 1),
        ("found = []\ndef queens(n):", 2),
        ("found, log = [], []\ndef queens(n):\n    log.append(n)", None),  # It could be either.
    ],
)
def test_a_value_that_outlives_a_call_is_shown_where_the_next_call_finds_it(start, line):
    source = QUEENS.replace("cols, taken, found = [], set(), []", "cols, taken = [], set()")
    report = cl.check(build(source.replace("def queens(n):", start), "queens"), "n-queens")
    assert (report.mistake, report.line) == ("stale-state", line)
    assert not line or report.why.startswith("At a later call, found is already")


def test_a_global_that_a_helper_fills_is_shown_where_it_could_be_reset():
    source = """\
found = []
def extend(items, order):
    if len(order) == len(items):
        found.append(order)
    for item in items:
        if item not in order:
            extend(items, [*order, item])
def orders(items):
    extend(items, [])
    return found[:]
"""
    report = cl.check(build(source, "orders"), "permutations")
    assert (report.mistake, report.line) == ("stale-state", 8)


SWAPPING = """\
def orders(items, found=None, at=0):
    found = [] if found is None else found
    if at == len(items):
        found.append(items)
    for other in range(at, len(items)):
        items[at], items[other] = items[other], items[at]
        orders(items, found, at + 1)
        items[at], items[other] = items[other], items[at]
    return found
"""
NEVER_CLEARED = """\
def paint(neighbours, k):
    colours = [0] * len(neighbours)

    def fill(node):
        if node == len(colours):
            return True
        for colour in range(1, k + 1):
            if all(colours[other] != colour for other in neighbours[node]):
                colours[node] = colour
                if fill(node + 1):
                    return True
        return False

    return colours if fill(0) else None
"""


@pytest.mark.parametrize(
    ("source", "name", "task", "line"),
    [(SWAPPING, "orders", "permutations", 4), (NEVER_CLEARED, "paint", "colouring", 9)],
)
def test_an_edit_elsewhere_that_makes_up_for_the_fault_is_not_blamed(source, name, task, line):
    assert cl.check(build(source, name), task).line == line


def test_a_call_is_not_blamed_for_what_the_driver_would_have_set(tmp_path):
    program = "n = int(input())\nsides = [n] * 2\n" + HELPED.replace("(n, cols=())", "(cols=())")
    (file := tmp_path / "count.py").write_text(program.replace("count(n, ", "count("))
    report = cl.check(cl.script(file, call="size = {n}; count()"), "count-queens")
    assert (report.verdict, report.line) == ("unjudged", None) and "n = ..." in report.hint
    diagonal = "row - other == len(cols) - col", "abs(other - col) == len(cols) - row"
    file.write_text(file.read_text().replace(*diagonal))
    assert cl.check(cl.script(file, call="n = {n}; count()"), "count-queens").ok
    assert cl.check(cl.script(file, call="count()", set="n"), "count-queens").ok


def test_a_recursion_that_never_ends_is_not_taken_for_one_that_wants_a_matrix():
    report = cl.check(build(NEVER_CLEARED.replace("node + 1", "node"), "paint"), "colouring")
    assert report.mistake == "endless" and "matrix" not in report.message


COUNTERS = """\
import chesslab as cl

def mark(counters, row, col, change):
    for r, c in cl.attacks("queen", len(counters), (row, col)):
        counters[r][c] += change

def queens(n):
    counters, down, found = [[0] * n for _ in range(n)], [], []

    def place(row):
        if row == n:
            return found.append(down.copy())
        for col in range(n):
            if counters[row][col] == 0:
                down.append((row, col))
                mark(counters, row, col, 1)
                place(row + 1)
                mark(counters, row, col, -1)
                down.pop()

    place(0)
    return found
"""
PATH = """\
import chesslab as cl

def tour(n, row, col):
    path = [(row, col)]

    def extend():
        if len(path) == n * n:
            return True
        for square in cl.attacks("knight", n, path[-1]):
            if square not in path:
                path.append(square)
                if extend():
                    return True
                path.pop()
        return False

    return path if extend() else None
"""
WIPING = "for r, c in cl.attacks('queen', n, (row, col)): counters[r][c] = 0"


@pytest.mark.parametrize(
    ("source", "old", "new", "lines"),
    [
        (COUNTERS, "mark(counters, row, col, -1)", "pass", {16}),
        (COUNTERS, "mark(counters, row, col, -1)", WIPING, {16, 18, None}),
        (COUNTERS, "col, -1)", "n - 1 - col, -1)", {16, 18, None}),
        (QUEENS, "cols.append(col)", "cols.append(len(cols) * 3 % n)", {13, None}),
        (PATH, "return path if extend() else None", "extend()\n    return path", {17, 18}),
    ],
)
def test_a_right_test_or_undo_is_not_blamed_for_a_fault_beside_it(source, old, new, lines):
    name, task = ("tour", "tour") if source is PATH else ("queens", "n-queens")
    report = cl.check(build(source.replace(old, new), name), task)
    assert report.verdict == "wrong" and report.line in lines


def test_a_dropped_result_is_shown_without_an_edit():
    source = PATH.replace("if extend():\n                    return True", "extend()")
    source = source.replace("n * n", "10").replace("(n, row, col)", "(n, row, col, log=open)")
    task = cl.Task("ten", [(4, 0, 0)], valid=lambda path, *_: bool(path))
    report = cl.check(build(source, "tour"), task)
    assert (report.cause, report.where) == ("a lost result", "Line 12: extend()")


def test_an_answer_is_quoted_with_the_tuples_that_it_had():
    report = cl.check(lambda square, move: square + move, "one-step")
    assert "It gives (0, 0, 0, 1), not (0, 1)." in report.message


def test_a_notebooks_other_globals_are_left_alone():
    queens = build(COUNTERS.replace("return found\n", "print(found)\n"), "queens")
    queens.__globals__.update(_=cl.explore.attacks(), copy=pytest, counters=pytest)
    assert cl.check(queens, "n-queens").line == 22


def test_a_column_too_many_does_not_shift_the_picture():
    run = cl.trace(build(QUEENS.replace("range(n)", "range(n + 1)"), "queens"), 4, task="n-queens")
    assert run[1].squares == ((0, 0),)


def test_prints_for_debugging_hide_no_line(tmp_path):
    noisy = SWAPPING.replace("        orders(", "        print(items[: at + 1])\n        orders(")
    (file := tmp_path / "orders.py").write_text(noisy)
    report = cl.check(cl.script(file, call="orders({items})"), "permutations")
    assert (report.verdict, report.line) == ("wrong", 4)


@pytest.mark.parametrize("module", [argparse, dataclasses, pprint])
def test_any_python_can_be_edited(module):
    tree = ast.parse(inspect.getsource(module) + "\ndef f():\n    [a, b] = f()[len(a) :]")
    short = [
        n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and len(ast.dump(n)) < 1500
    ]
    assert all(edit.line for each in short for edit in edits_of(each, Scope([], {"self"})))


def test_a_program_that_asks_for_its_items_survives_the_empty_case(tmp_path):
    file = tmp_path / "asks.py"
    file.write_text("def f(a):\n    return a[0]\nprint(f([int(input())]))")
    assert cl.check(cl.script(file), "subsets").verdict != "right"


def test_where_two_lines_must_agree_both_are_named():
    source = """\
def count(n):
    def place(cols, depth):
        if depth == n:
            return 1
        hit = {q + way * (len(cols) - r) for r, q in enumerate(cols) for way in (-1, 0, 1)}
        return sum(place([*cols, col], depth + 1) for col in range(n) if col not in hit)
    return place([], 1)
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert report.line in (3, 7) and f"This line or line {10 - report.line}" in report.why
    report = cl.check(build(source.replace("[], 1)", "[], -1)"), "count"), "count-queens")
    assert report.line == 7 and "This line or line 3" in report.why


def test_a_wrong_value_is_blamed_and_not_the_test_that_uses_it():
    source = source_of("placements_by_index").replace("dr == 0 or dc == 0", "dr == 0 or dc == 1")
    report = cl.check(build(source, "placements_by_index"), "placements")
    assert "dc == 1" in report.where


@pytest.mark.parametrize(
    ("name", "task", "old", "new"),
    [
        ("queens_with_counters", "n-queens", "spread(r, c, 1)", "spread(r, c, 2)"),
        ("queens_set_of_pairs", "n-queens", "dc == 0", "dc != 0"),
    ],
)
def test_a_line_that_can_make_up_for_the_fault_is_not_named_alone(name, task, old, new):
    source = source_of(name).replace(old, new)
    (line,) = [at for at, text in enumerate(source.splitlines(), 1) if new in text]
    report = cl.check(build(source, name), task)
    assert report.line == line or f"or line {line} " in report.why


def test_a_crash_on_the_first_maze_is_not_taken_for_a_wish_for_numbers():
    source = source_of("maze_with_a_path", inspect.getsource(other_puzzles))
    source = source.replace("len(rows[0]) - 1", "len(rows[1]) - 1")
    report = cl.check(build(source, "maze_with_a_path"), "maze")
    assert report.mistake == "crash" and "rows[1]" in report.where


ALL_WAYS = """\
def ways(rows):
    found, seen, last = [], set(), (len(rows) - 1, len(rows[0]) - 1)

    def go(square, way):
        if square == last:
            found.append(way)
        for down, across in MOVES:
            r, c = onward = square[0] + down, square[1] + across
            if 0 <= r <= last[0] and 0 <= c <= last[1] and rows[r][c] != "#" and square != last:
                if onward not in seen:
                    seen.add(onward)
                    go(onward, [*way, onward])
                    seen.remove(onward)

    seen.add((0, 0))
    go((0, 0), [(0, 0)])
    return found

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
"""
GROWING = """\
def orders(items, order=()):
    found = [] if items else [order]
    for at in range(len(items)):
        longer = order + (items[at],)
        found += orders(items[:at] + items[at + 1 :], longer)
    return found
"""
FLAGS = """\
def count(n):
    cols, ups, downs = set(), set(), set()

    def place(row):
        total = int(row == n)
        for col in range(n):
            if col not in cols and row + col not in ups and row - col not in downs:
                cols.add(col)
                ups.add(row + col)
                downs.add(row - col)
                total += place(row + 1)
                cols.remove(col), ups.remove(row + col), downs.remove(row - col)
        return total

    return place(0)
"""
NINE = """\
def fits(grid, row, col, digit):
    if digit in grid[row]:
        return False
    if digit in [grid[other][col] for other in range(9)]:
        return False
    top, left = row // 3 * 3, col // 3 * 3
    return all(digit not in line[left : left + 3] for line in grid[top : top + 3])

def solve(grid):
    for row, col in ((r, c) for r in range(9) for c in range(9) if not grid[r][c]):
        for digit in range(1, 10):
            if fits(grid, row, col, digit):
                grid[row][col] = digit
                if solve(grid):
                    return True
                grid[row][col] = 0
        return False
    return True
"""
BY_INDEX = (
    "for down, across in MOVES:",
    "for at in range(len(rows)):\n            down, across = MOVES[at]",
)
USUAL_SLIPS = [
    (ALL_WAYS, "ways", "maze", "seen.add((0, 0))", "pass", 11),
    (ALL_WAYS, "ways", "maze", *BY_INDEX, 7),
    (GROWING, "orders", "permutations", "longer", "order", 4),
    (FLAGS, "count", "count-queens", FLAGS.splitlines()[11].strip(), "pass", 8),
    (FLAGS, "count", "count-queens", "total += place(row + 1)", "pass", 11),
    (NINE, "solve", "sudoku", "grid[other][col]", "grid[row][other]", 4),
    (NINE, "solve", "sudoku", "row // 3 * 3", "row // 3", 6),
    (FLAGS, "count", "count-queens", "row - col not in", "row - 1 not in", 7),
    (NINE, "solve", "sudoku", "range(1, 10)", "range(9)", 11),
]


@pytest.mark.parametrize(("source", "name", "task", "old", "new", "line"), USUAL_SLIPS)
def test_a_usual_slip_is_shown_its_line(source, name, task, old, new, line):
    assert cl.check(build(source, name), task).ok
    assert cl.check(build(source.replace(old, new), name), task).line == line


def test_a_maze_of_numbers_needs_its_start_marked_too():
    source = ALL_WAYS.replace('!= "#"', "== 1").replace("seen.add((0, 0))", "pass")
    report = cl.check(build(source, "ways"), "maze")
    assert (report.verdict, report.line) == ("wrong", 11) and "for a wall" in report.message


def unmendable(source):
    """Code that could touch a file is never edited, so the run alone must show the line."""
    return source.replace("(grid):", "(grid, log=open):").replace("col):", "col, log=open):", 1)


def test_the_test_that_refuses_a_legal_choice_is_shown():
    source = NINE.replace("digit in grid[row]", "digit in grid[row] or digit == 8")
    report = cl.check(build(source, "solve"), "sudoku")
    assert report.line == 2 and "One solution needs 8 at" in report.why


def test_a_right_test_that_is_given_wrong_values_is_not_blamed_for_a_refusal():
    source = """\
def colour(neighbours, k, chosen=(), log=open):
    if len(chosen) == len(neighbours):
        return chosen
    used = [chosen[other] for other in range(len(chosen))]
    for each in range(k):
        if each not in used:
            if found := colour(neighbours, k, (*chosen, each)):
                return found
"""
    report = cl.check(build(source, "colour"), "colouring")
    assert report.verdict == "wrong" and report.line in (None, 4)


def test_of_several_tests_the_last_is_not_blamed_for_an_illegal_choice():
    source = unmendable(NINE).replace("grid[other][col]", "grid[row][other]")
    report = cl.check(build(source, "solve"), "sudoku")
    assert (report.mistake, report.line) == ("attacking", None)


def test_the_test_that_ends_a_tour_too_soon_is_shown():
    report = cl.check(build(unmendable(PATH).replace("n * n", "max(1, n * n - 1)"), "tour"), "tour")
    assert (report.cause, report.line) == ("a wrong base case", 7)


def test_a_program_that_prints_a_board_where_there_is_none_gets_its_line(tmp_path):
    source = QUEENS.replace("found.append(cols[:])", "print(cols)").replace("abs(c", "(c")
    (file := tmp_path / "queens.py").write_text(source.replace("return found", "return"))
    assert cl.check(cl.script(file, call="queens({n})"), "n-queens").line == 5


def test_a_program_that_never_calls_its_search_is_told_so(tmp_path):
    (file := tmp_path / "queens.py").write_text(QUEENS.replace("    place()\n    r", "    r"))
    guessed = cl.check(cl.script(file), "n-queens")  # No search runs, so the call is in doubt.
    assert guessed.verdict == "unjudged" and 'call="queens({n})"' in guessed.hint
    report = cl.check(cl.script(file, call="queens({n})"), "n-queens")
    assert report.line == 18 and "never calls it" in report.why


def test_the_line_that_stores_is_shown_before_one_that_could_copy():
    source = SWAPPING.replace("        orders(", "        items = same(items)\n        orders(")
    assert cl.check(build(source + "same = lambda a: a", "orders"), "permutations").line == 4


def test_an_edit_that_is_cut_off_does_not_stay_in_place(monkeypatch):
    cut_off = []

    def cutting(changes):
        if not cut_off and len(changes) == 1 and "not " in ast.unparse(changes[0][2]):
            cut_off.append(setattr(*changes[0]))
            stop_guest("It was filling the memory.")
        return applied(changes)

    monkeypatch.setattr(mending, "applied", cutting)
    assert cl.check(build(SWAPPING, "orders"), "permutations").line == 4 and cut_off


def test_a_crash_has_its_line_even_if_it_comes_too_late_to_record(monkeypatch):
    monkeypatch.setattr("chesslab.checking.verdict._GLANCE", 0.01)
    source = "def count(n):\n    for each in range(300_000):\n        pass\n    return len(n)"
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.where, report.step) == ("Line 4: return len(n)", None)
    assert "Line 4" in report._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    ("name", "task", "old"),
    [
        ("placements_signed_marks", "placements", "return max(dr, dc) == 1"),
        ("tour_explicit_stack", "tour", "frames.append((r, c, i + 1))"),
    ],
)
def test_a_refusal_that_a_lost_line_leads_to_is_not_blamed(name, task, old):
    source = source_of(name).replace(old, "pass")
    at = [text.strip() for text in source.splitlines()].index("pass") + 1
    report = cl.check(build(source, name), task)
    assert report.verdict == "wrong" and report.line in (None, at - 1, at, at + 1)


def test_a_test_of_marks_that_are_never_made_is_not_said_to_use_the_wrong_variable():
    source = ALL_WAYS.replace("seen.add(onward)", "pass").replace("seen.remove(onward)", "pass")
    report = cl.check(build(source.replace("seen.add((0, 0))", "pass"), "ways"), "maze")
    assert (report.line, report.cause) == (10, "a missing mark")


def test_a_set_of_columns_is_not_read_as_queens_in_one_row():
    report = cl.check(build(QUEENS.replace("cols.pop()", "pass"), "queens"), "n-queens")
    assert report.line == 13 and "attack" not in report.why


COUNTING = """\
def count(n):
    total, cols = 0, []

    def place():
        nonlocal total
        if len(cols) == n:
            total += 1
        for col in range(n):
            if all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols)):
                cols.append(col)
                place()
                cols.pop()

    place()
    return total
"""
BY_LOOP = """\
def orders(items, order=()):
    if len(order) == len(items):
        yield order
    for item in items:
        if item not in order:
            yield from orders(items, (*order, item))
"""
SUMMING = HELPED.replace("row - other == len(cols) - col", "abs(other - col) == len(cols) - row")
OMISSIONS = [
    (COUNTING, "count", "count-queens", "nonlocal total", 7, "a local variable"),
    (SUMMING, "count", "count-queens", "total = 0", 7, "a missing first value"),
    (
        BY_LOOP,
        "orders",
        "permutations",
        BY_LOOP.splitlines()[-1].strip(),
        6,
        "a wrong or missing line",
    ),
]


@pytest.mark.parametrize(("source", "name", "task", "lost", "line", "cause"), OMISSIONS)
def test_a_lost_line_is_shown_where_it_belongs(source, name, task, lost, line, cause):
    assert cl.check(build(source, name), task).ok
    report = cl.check(build(source.replace(lost, "pass"), name), task)
    assert (report.line, report.cause) == (line, cause)


def test_a_function_that_returns_nothing_is_shown_its_end_without_an_edit():
    source = COUNTING.replace("count(n)", "count(n, log=open)").replace("    return total\n", "")
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.line, report.cause) == (14, "a missing return")


def test_a_mark_on_another_square_is_shown(monkeypatch):
    # Its edit is tried late, and a slow machine must get that far.
    monkeypatch.setattr(causes, "_LONGEST", 60)
    source = """\
def escape(rows):
    seen, way = [[0] * len(rows[0]) for _ in rows], []

    def go(r, c, row=0, col=0):
        if not (0 <= r < len(rows) and 0 <= c < len(rows[0])) or rows[r][c] == "#" or seen[r][c]:
            return False
        seen[row][col] = 1
        way.append((r, c))
        near = [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]
        if (r + 1, c + 1) == (len(rows), len(rows[0])) or any(go(*at) for at in near):
            return True
        return not way.pop()

    return go(0, 0) and way
"""
    assert cl.check(build(source.replace("[row][col]", "[r][c]"), "escape"), "maze").ok
    assert cl.check(build(source, "escape"), "maze").line == 7


def test_a_colour_that_the_program_does_not_have_is_never_said_to_be_needed():
    source = NEVER_CLEARED.replace("k):\n    colours", "k, log=open):\n    colours")
    source = source.replace(
        "if fill(node + 1):\n                    return True", "return fill(node + 1)"
    )
    report = cl.check(build(source, "paint"), "colouring")
    assert report.verdict == "wrong" and "colour 0" not in str(report.why)
    assert (report.line, report.cause) == (10, "a choice that is never tried")


PYTHON_SLIPS = [
    (QUEENS, "queens", "n-queens", "cols.pop()", "cols.pop", 15, "a missing call"),
    (QUEENS, "queens", "n-queens", "found.append", "found.extend", 9, "a wrong test or value"),
    (NINE, "solve", "sudoku", "[col] = 0", "[col] == 0", 16, "a line with no effect"),
    (
        BY_LOOP,
        "orders",
        "permutations",
        "(*order, item)",
        "[*order].append(item)",
        6,
        "a use of None",
    ),
    (
        SUMMING,
        "count",
        "count-queens",
        "False\n",
        "False\n        else:\n            return True\n",
        6,
        "an early end",
    ),
    (
        NEVER_CLEARED.replace("[other] != colour", "[other] != colour or other > node"),
        "paint",
        "colouring",
        "if fill(node + 1):\n                    return True",
        "return fill(node + 1)",
        10,
        "an early end",
    ),
]


@pytest.mark.parametrize(("source", "name", "task", "old", "new", "line", "cause"), PYTHON_SLIPS)
def test_a_slip_of_python_is_named(source, name, task, old, new, line, cause):
    assert cl.check(build(source, name), task).ok
    report = cl.check(build(source.replace(old, new), name), task)
    assert (report.line, report.cause) == (line, cause)


def test_a_loop_is_not_said_to_skip_a_choice_when_its_variable_is_overwritten():
    source = """\
def solve(n, board=()):
    if len(board) == n:
        return board
    for col in range(n):
        good = True
        for row, col in enumerate(board):
            good = good and abs(board[row] - col) not in (0, len(board) - row)
        if good and (found := solve(n, (*board, col))):
            return found
"""
    report = cl.check(build(source, "solve"), "any-queens")
    assert report.verdict == "wrong" and report.line in (None, 6)


def test_a_return_that_only_dodges_a_crash_is_not_asked_for():
    source = QUEENS.replace(
        "found.append(cols[:])", "found.append(cols[:])\n            seen += n.a"
    )
    report = cl.check(build(source, "queens"), "n-queens")
    assert (report.line, report.cause) == (10, "a crash")


def test_a_right_print_does_not_make_up_for_one_list_that_is_stored_many_times(tmp_path):
    noisy = SWAPPING.replace("        found.append(", "        print(items)\n        found.append(")
    (file := tmp_path / "orders.py").write_text(noisy)
    report = cl.check(cl.script(file, call="orders({items})"), "permutations")
    assert (report.verdict, report.line) == ("wrong", 5)


def test_a_search_that_an_early_return_skips_is_not_said_to_be_never_called():
    source = QUEENS.replace("    def fits", "    if n < 2:\n        return []\n\n    def fits")
    report = cl.check(build(source, "queens"), "n-queens")
    assert report.line in (4, 5) and "never calls" not in report.why


@pytest.mark.parametrize("ending", ["return list(items)", "if items:\n        return list(items)"])
def test_a_wrong_return_after_all_is_tried_is_neither_an_early_end_nor_a_lost_result(ending):
    source = f"""\
def first_even(items):
    for item in items:
        if item % 2 == 0:
            return [item]
    {ending}
"""
    cases = [([2],), ([1, 4],), ([1],), ([3, 5],), ([6, 1, 2],), ([1, 3, 8],), ([7, 7, 9],)]
    task = cl.Task("even", cases, answers=[[2], [4], None, None, [6], [8], None])
    report = cl.check(build(source, "first_even"), task)
    assert report.line in (5, 6) and report.cause not in ("an early end", "a lost result")


def test_a_pop_of_the_wrong_item_is_called_neither_a_shared_list_nor_a_lost_result():
    source = """\
def ways(rows):
    found, seen, way = [], set(), []

    def go(row, col):
        is_inside = 0 <= row < len(rows) and 0 <= col < len(rows[0])
        if not is_inside or rows[row][col] == "#" or (row, col) in seen:
            return
        seen.add((row, col))
        way.append((row, col))
        if (row, col) == (len(rows) - 1, len(rows[0]) - 1):
            found.append(way[:])
        for down, across in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
            go(row + down, col + across)
        way.pop()
        seen.pop()

    go(0, 0)
    return found
"""
    report = cl.check(build(source, "ways"), "maze")
    assert (report.line, report.cause) == (15, "a wrong or misplaced line")


def test_a_test_is_blamed_if_it_reads_another_variable_that_holds_the_board():
    source = """\
def queens(n):
    grid, cols, found = [[0] * n for _ in range(n)], [], []

    def place(row):
        if row == n:
            found.append([each[:] for each in grid])
            return
        for col in range(n):
            if col not in cols and col - 1 not in cols[-1:] and col + 1 not in cols[-1:]:
                grid[row][col] = 1
                cols.append(col)
                place(row + 1)
                cols.pop()
                grid[row][col] = 0

    place(0)
    return found
"""
    report = cl.check(build(source, "queens"), "n-queens")
    assert (report.case, report.line, report.cause) == ((5,), 9, "an illegal choice")


def test_a_diagonal_that_is_walked_the_wrong_way_is_shown_at_its_loop():
    source = """\
def queens(n, grid=None, row=0):
    grid = grid or [[0] * n for _ in range(n)]
    for col in range(n * (row < n)):
        if fits(grid, n, row, col):
            grid[row][col] = 1
            if queens(n, grid, row + 1):
                return grid
            grid[row][col] = 0
    return row == n and grid

def fits(grid, n, row, col):
    for r, c in zip(range(row, -1, -1), range(col, -1, -1)):
        if grid[r][c] or grid[r][col]:
            return False
    for r, c in zip(range(row, -1, -1), range(col, n)):
        if grid[r][c]:
            return False
    return not any(each[col] for each in grid)
"""
    assert cl.check(build(source, "queens"), "any-queens").ok
    source = source.replace("range(row, -1, -1), range(col, n)", "range(row, n), range(col, n)")
    assert cl.check(build(source, "queens"), "any-queens").line == 15


def test_a_name_that_comes_only_once_is_shown_where_it_crashes():
    report = cl.check(
        build(QUEENS.replace("    place()\n    return", "    place(x)\n    return"), "queens"),
        "n-queens",
    )
    assert (report.line, report.cause) == (18, "a crash")


def test_a_letter_that_is_typed_for_a_one_is_shown():
    source = """\
def orders(items):
    found = [] if items else [[]]
    for i in range(len(items)):
        found += [[items[i], *rest] for rest in orders(items[:i] + items[i + i :])]
    return found
"""
    assert cl.check(build(source, "orders"), "permutations").line == 4


def test_a_slice_that_leaves_out_a_part_of_the_answer_is_shown():
    report = cl.check(
        build(QUEENS.replace("cols[:]", "cols[len(cols) // 2 :]"), "queens"), "n-queens"
    )
    assert (report.line, report.cause) == (9, "a wrong test or value")


FLOOD = """\
def flood(grid, row, col):
    if row < 0 or col < 0 or row >= len(grid) or col >= len(grid[0]):
        return
    if grid[row][col] == ".":
        grid[row][col] = "~"
        flood(grid, row - 1, col)
        flood(grid, row + 1, col)
        flood(grid, row, col - 1)
        flood(grid, row, col + 1)
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("row < 0 or ", ""),
        ("col < 0 or ", ""),
        ("len(grid[0])", "len(grid)"),
        ("len(grid) ", "len(grid[0]) "),
    ],
)
def test_a_wrong_edge_of_a_grid_is_shown_at_its_test(old, new):
    assert cl.check(build(FLOOD, "flood"), "flood").ok
    assert cl.check(build(FLOOD.replace(old, new), "flood"), "flood").line == 2


def test_a_test_of_a_value_from_the_line_above_names_that_line():
    base_case = "left = n - len(cols)\n        if left == 0 and cols == []:"
    source = QUEENS.replace("if len(cols) == n:", base_case)
    report = cl.check(build(source, "queens"), "n-queens")
    assert report.line == 9 and report.why.endswith("It gets left from line 8.")


def test_a_list_of_attacks_that_lacks_a_square_is_called_no_whole_solution():
    source = """\
def knight(n, row, col):
    squares = []
    for down, across in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]:
        if 0 < row + down < n and 0 <= col + across < n:
            squares.append((row + down, col + across))
    return squares
"""
    report = cl.check(build(source, "knight"), "knight-attacks")
    assert report.line == 4 and "whole solution" not in report.why


def test_a_copy_that_is_not_called_is_shown():
    subsets = """\
def subsets(items, bag=()):
    found = [[*bag].copy]
    for at, item in enumerate(items):
        found += subsets(items[at + 1 :], (*bag, item))
    return found
"""
    report = cl.check(build(subsets, "subsets"), "subsets")
    assert (report.line, report.cause) == (2, "a missing call")


def test_a_missing_copy_is_shown_in_a_program_that_runs_only_its_own_case(tmp_path):
    (file := tmp_path / "queens.py").write_text(QUEENS.replace("cols[:]", "cols") + "queens(4)")
    report = cl.check(cl.script(file), "n-queens")
    assert (report.line, report.cause) == (9, "a shared list")


def test_a_loop_over_colours_is_not_blamed_for_a_node_that_is_never_reached():
    source = """\
def colour(graph, k, no_edits=open):
    colours, found, seen = {}, [], set()

    def fits(node, own):
        for other in graph[node]:
            if colours.get(other) == own:
                return False
        return True

    def walk(node):
        seen.add(node)
        for own in range(k):
            if fits(node, own):
                colours[node] = own
                if len(colours) == len(graph):
                    found.append(dict(colours))
                for other in graph[node]:
                    if other not in seen:
                        walk(other)
        seen.remove(node)
        colours.pop(node, None)

    walk(0)
    return found[0] if found else None
"""
    report = cl.check(build(source, "colour"), "colouring")
    assert (report.verdict, report.line) == ("wrong", None)


@pytest.mark.parametrize(
    ("undo", "wrong", "line"),
    [
        ("taken.remove(col)", "taken.clear()", 16),
        ("taken.remove(col)", "taken.add(col)", 16),
        ("taken.remove(col)", "taken - {col}", 16),
        ("cols.pop()", "cols[:-1]", 15),
    ],
)
def test_a_wrong_undo_is_shown_at_its_own_line(undo, wrong, line):
    report = cl.check(build(QUEENS.replace(undo, wrong), "queens"), "n-queens")
    assert (report.line, report.cause) == (line, "a wrong undo")
    assert report._moment.line == line


def test_a_helper_that_only_looks_at_the_board_needs_no_undo():
    looking = "look(grid)\n            if fits("
    source = NINE.replace("if fits(", looking).replace("grid[row][col] = 0", "pass")
    report = cl.check(build(source + "def look(grid):\n    len(grid)\n", "solve"), "sudoku")
    assert (report.line, report.cause) == (14, "a missing undo")


def test_a_sudoku_that_fails_is_filled_in_as_far_as_it_still_fails(monkeypatch):
    monkeypatch.setattr("chesslab.checking.trial._SHRINKING", 600)
    source = NINE.replace("other in range(9)]", "other in range(9) if other != col]")
    solve = build(source, "solve")
    report = cl.check(solve, "sudoku")
    (grid,) = deepcopy(report.case)
    assert report.line == 4 and sum(row.count(0) for row in grid) <= 10
    assert solve(grid) and any(len({*col}) < 9 for col in zip(*grid, strict=True))


def test_a_search_that_is_indented_under_its_base_case_is_shown_where_it_begins():
    right = HELPED.replace("row - other == len(cols) - col", "abs(other - col) == len(cols) - row")
    lines = right.splitlines(keepends=True)
    source = "".join(lines[:9]) + "".join("    " + line for line in lines[9:])
    assert cl.check(build(source, "count"), "count-queens").line == 10


def test_a_count_that_an_edit_hits_by_chance_shows_no_line():
    source = """\
def count(n):
    queens, used = [], [[False] * n for _ in range(n)]
    def place():
        if len(queens) == n:
            pairs = [(a, b) for at, a in enumerate(queens) for b in queens[:at]]
            return all(0 not in (r - y, c - x, abs(r - y) - abs(c - x)) for (r, c), (y, x) in pairs)
        total = 0
        for row in range(n):
            for col in range(n):
                if not used[row][col]:
                    queens.append((row, col))
                    used[row][col] = True
                    total += place()
                    queens.pop()
                    used[row][col] = False
        return total
    return place()
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.case, report.line) == ((4,), None)


def test_a_test_of_one_move_is_not_said_to_refuse_another():
    source = """\
def way(rows):
    def walk(r, c, path):
        if (r, c) == (len(rows) - 1, len(rows[0]) - 1):
            return True
        if c + 1 < len(rows[0]) and rows[r][c + 1] == ".":
            path.append((r, c + 1))
            if walk(r, c + 1, path):
                return True
            path.pop()
        if r + 1 < len(rows) and rows[r + 1][c] == ".":
            path.append((r + 1, c))
            if walk(r + 1, c, path):
                return True
            path.pop()
    path = [(0, 0)]
    return path if walk(0, 0, path) else None
"""
    report = cl.check(build(source, "way"), "maze")
    assert (report.mistake, report.line) == ("missing", None)


def test_a_function_that_shares_a_variable_with_its_maker_gets_a_report():
    source = """\
def maker():
    calls = 0
    def count(n):
        nonlocal calls
        calls += 1
        return n
    return count
count = maker()
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.verdict, report.line) == ("wrong", None)


def test_a_line_in_another_cell_is_given_with_its_function():
    names = {"__name__": "__main__"}
    for cell in HELPED.split("\n\n"):
        run_cell(cell, names)
    where = cl.check(names["count"], "count-queens").where
    assert where.startswith("Line 3, in is_safe: if other == col")


MARKS = """\
def with_marks(piece, n, k):
    marks, found = dict.fromkeys(cl.Board(n).squares, 0), []
    def place(step):
        if step > k:
            return found.append([square for square in marks if marks[square] > 0])
        for square in marks:
            if marks[square] == 0 and all(marks[s] <= 0 for s in cl.attacks(piece, n, square)):
                marks[square] = step
                place(step + 1)
                marks[square] = -step
    place(1)
    return found
import chesslab as cl
"""


CLEAN_UP = """\
        for other in marks:
            if marks[other] == -step:
                marks[other] = 0
    place(1)"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("marks[square] = -step", "marks[square] = -1", 10),
        ("marks[other] = 0", "marks[square] = 0", 13),
        ("== -step", "== step", 12),
        (CLEAN_UP, "    place(1)", None),
    ],
)
def test_wrong_marks_are_blamed_neither_on_the_call_nor_on_the_test(old, new, line):
    source = MARKS.replace("    place(1)", CLEAN_UP)
    assert cl.check(build(source, "with_marks"), "placements").ok
    report = cl.check(build(source.replace(old, new), "with_marks"), "placements")
    assert (report.verdict, report.line) == ("wrong", line)
    assert "After (1, 1)" not in str(report.why)  # In row order, nothing may follow that.


def test_an_undo_with_the_wrong_blank_is_blamed_and_not_the_call_before_it():
    report = cl.check(
        build(
            NINE.replace("[col] = 0", "[col] = None").replace("not grid[r][c]", "grid[r][c] == 0"),
            "solve",
        ),
        "sudoku",
    )
    assert (report.line, report.cause) == (16, "a wrong undo")


def test_a_return_that_skips_the_undo_is_shown():
    source = """\
def orders(items):
    found, path = [], []
    def extend(item):
        path.append(item)
        if len(path) == len(items):
            found.append(path[:])
            return
        for other in items:
            if other not in path:
                extend(other)
        path.pop()
    for item in items:
        extend(item)
    return found
"""
    report = cl.check(build(source, "orders"), "permutations")
    assert (report.line, report.cause) == (7, "a missing undo")


@pytest.mark.parametrize("test", ["r < n and c < n", "0 < r < n and 0 < c < n"])
def test_a_slip_that_is_made_for_the_row_and_the_column_is_shown(test):
    source = f"""\
def king(n, row, col):
    near = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)]
    near.remove((row, col))
    return [(r, c) for r, c in near if {test}]
"""
    assert cl.check(build(source, "king"), "king-attacks").line == 4


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (
            ("for r, c in squares:", "    grid[r][c] += 1", "grid[row][col] += 1"),
            6,
            "a wrong or mis",
        ),
        (("for r, c in squares:", "    grid[r][c] + 1"), 5, "a line with no effect"),
    ],
)
def test_a_mark_too_many_or_in_vain_is_not_called_a_shared_list(lines, line, cause):
    source = "import chesslab as cl\ndef mark(grid, piece, row, col):\n"
    source += "    squares = cl.attacks(piece, len(grid), (row, col))\n    " + "\n    ".join(lines)
    report = cl.check(build(source, "mark"), "mark")
    assert report.line == line and report.cause.startswith(cause)


def test_an_answer_that_is_kept_at_every_level_is_shown():
    source = """\
def orders(items, path=(), found=None):
    found = [] if found is None else found
    found.append(path)
    for item in items:
        if item not in path:
            orders(items, (*path, item), found)
    return found
"""
    report = cl.check(build(source, "orders"), "permutations")
    assert (report.line, report.cause) == (3, "a wrong base case")


def test_a_test_that_ignores_the_marks_is_shown():
    source = """\
def way(rows):
    seen = [[False] * len(rows[0]) for _ in rows]
    def walk(r, c):
        if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == ".":
            seen[r][c] = True
            if (r, c) == (len(rows) - 1, len(rows[0]) - 1):
                return [(r, c)]
            for square in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
                if rest := walk(*square):
                    return [(r, c), *rest]
    return walk(0, 0)
"""
    report = cl.check(build(source, "way"), "maze")
    assert (report.line, report.cause) == (4, "an illegal choice")


def test_a_crash_in_the_body_of_a_class_is_shown_at_its_own_line(tmp_path):
    (file := tmp_path / "mine.py").write_text("class Solver:\n\n    size = int('eight')\n")
    assert cl.check(cl.script(file, call="Solver().solve({n})"), "n-queens").line == 3


def exercise(name, *answers):
    """The cell of a lesson that defines this function, with its blanks filled in."""
    cells = (cell for path in LESSONS for cell in nbformat.read(path, as_version=4).cells)
    source = next(
        cell.source
        for cell in cells
        if f"def {name}(" in cell.source and cell.source.count("...") == len(answers)
    )
    for answer in answers:
        source = source.replace("...", answer, 1)
    return source


@pytest.mark.parametrize(
    ("name", "task", "answer"),
    [
        ("knight_attacks", "knight-attacks", "0 <= row < n and 0 <= col < n"),
        ("next_squares", "next-squares", "0 <= r < n and 0 <= c < n"),
        ("most_with_a_bound", "most-with-a-bound", "len(free)"),
    ],
)
def test_the_one_blank_of_an_exercise_is_its_line_at_fault(name, task, answer):
    source = "import chesslab as cl\n" + exercise(name, answer)
    report = cl.check(build(source, name), task)
    assert answer in report.where and report.cause == "a wrong test or value"


def test_two_names_that_can_be_swapped_in_either_line_are_named_in_both():
    source = """\
import chesslab as cl
def mark(counters, piece, row, col):
    for r, c in cl.attacks(piece, len(counters), (row, col)):
        counters[c][r] += 1
"""
    report = cl.check(build(source, "mark"), "mark")
    assert report.line == 4 and "This line or line 3" in report.why


def test_signed_marks_are_not_read_as_the_numbers_of_squares():
    solutions = (ROOT / "coursework/solutions/04-each-placement-once.py").read_text()
    right = source_of("with_marks", solutions)
    source = "import chesslab as cl\n" + right.replace("marks[square] = 0", "marks[square] = step")
    report = cl.check(build(source, "with_marks"), "placements")
    assert "marks[square] = step" in report.where and "off the board" not in report.why


def test_the_moment_of_a_lone_line_is_not_claimed_if_it_ran_several_times():
    often = build("def count(n):\n    return count(n - 1) + n if n else 0", "count")
    assert "cannot tell when" in cl.check(often, "count-queens").why
    once = build("def count(n):\n    return n * n", "count")
    assert "cannot tell when" not in cl.check(once, "count-queens").why


def test_a_line_that_an_exercise_gives_is_not_blamed_but_may_lack_its_undo():
    marks = "counters[row][col] += 1", "counters[row][col] -= 1"
    report = cl.check(build(exercise("queens", *marks, "down.pop()"), "queens"), "n-queens")
    assert report.verdict == "wrong" and "== 0" not in report.where
    source = exercise("subsets", "found.append(bag[:])", "bag.append(items[index])", "pass")
    assert "bag.append" in cl.check(build(source, "subsets"), "subsets").where


def test_a_lone_line_is_not_blamed_for_the_blanks_that_were_deleted():
    source = exercise("subsets", "found.append(bag[:])", "# no idea", "# no idea")
    report = cl.check(build(source, "subsets"), "subsets")
    assert report.verdict == "wrong" and "No other line" not in str(report.why)


def test_a_function_of_one_line_has_its_fault_there_unless_it_calls_another():
    alone = "def count(n):\n    return n * n"
    assert cl.check(build(alone, "count"), "count-queens").line == 2
    for body in [
        "\n    return square(n)",
        " return square(n)",
        "\n    return (lambda: square(n))()",
    ]:
        helped = f"def count(n):{body}\ndef square(n):\n    return n * n"
        assert cl.check(build(helped, "count"), "count-queens").line is None


def test_a_comprehension_of_several_lines_is_no_lone_line():
    source = "def count(n):\n    return sum([1 for _ in range(n)\n        if n % 7])"
    assert "No other line" not in str(cl.check(build(source, "count"), "count-queens").why)


def test_a_report_with_its_line_does_not_wait_for_a_longer_recording(monkeypatch):
    monkeypatch.setattr("chesslab.checking.verdict._GLANCE", 0.05)
    report = cl.check(
        build("def count(n):\n    return sum(i for i in range(10**7))", "count"), "count-queens"
    )
    assert report.line == 2 and "after 0.05 s" in report.run.stopped


def test_a_default_that_only_a_successful_call_leaves_filled_is_shown():
    source = """\
import chesslab as cl
def tour(n, row, col, path=[]):
    path.append((row, col))
    for r, c in cl.attacks("knight", n, (row, col)):
        if (r, c) not in path and tour(n, r, c):
            return path
    return path if len(path) == n * n else not path.pop()
"""
    report = cl.check(build(source, "tour"), "tour")
    assert (report.mistake, report.line) == ("stale-state", 2)


def test_a_bound_that_is_an_attribute_is_shown_its_line():
    source = """\
class Queens:
    def __init__(self, n):
        self.n = n

    def count(self, cols=()):
        total = int(len(cols) == self.n)
        for col in range(1, self.n):
            if col and all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols)):
                total += self.count((*cols, col))
        return total

def count(n):
    return Queens(n).count()
"""
    assert cl.check(build(source, "count"), "count-queens").line == 7


BRACKETS = """\
def brackets(n, text="", opened=0):
    found = [text] if len(text) == 2 * n else []
    if opened < n:
        found += brackets(n, text + "(", opened + 1)
    if len(text) < 2 * opened:
        found += brackets(n, text + ")", opened)
    return found
"""
BAG = """\
def subsets(items):
    found, bag = [], []

    def extend(first):
        found.append(bag[:])
        for index in range(first, len(items)):
            bag.append(items[index])
            extend(index + 1)
            bag.pop()

    extend(0)
    return found
"""


@pytest.mark.parametrize(
    ("source", "name", "task", "old", "new", "line"),
    [
        (BRACKETS, "brackets", "brackets", "    if len(text) <", "    elif len(text) <", 5),
        (BAG, "subsets", "subsets", "items[index]", "index", 7),
        (QUEENS, "queens", "n-queens", "all(", "any(", 5),
    ],
)
def test_a_word_that_is_mixed_up_with_its_like_is_shown(source, name, task, old, new, line):
    assert cl.check(build(source, name), task).ok
    assert cl.check(build(source.replace(old, new), name), task).line == line


def in_two_cells(helper, source, name):
    names = {"__name__": "__main__", "cl": cl}
    run_cell(source, names)
    run_cell(helper, names)
    return names[name]


SAFE = HELPED[: HELPED.index("def count")].replace("row - other ==", "abs(other - col) ==")
SAFE = SAFE.replace("len(cols) - col", "len(cols) - row")
BLANKS = "found.append(cols[:])", "cols.append(col)", "place(row + 1)", "cols.pop()"
WIPED = """\
def mark(counters, row, col):
    for r, c in cl.attacks("queen", len(counters), (row, col)):
        counters[r][c] += 1

def unmark(counters, row, col):
    for r, c in cl.attacks("queen", len(counters), (row, col)):
        counters[r][c] = 0
"""


@pytest.mark.parametrize(("at", "answer"), [(0, "print(cols)"), (1, "cols[row] = col")])
def test_a_wrong_blank_is_shown_and_not_the_test_above_it(at, answer):
    source = exercise("queens", *BLANKS[:at], answer, *BLANKS[at + 1 :])
    assert answer in cl.check(in_two_cells(SAFE, source, "queens"), "n-queens").where


def test_a_helper_in_another_cell_is_named():
    helper = SAFE.replace("    return True", "        return True")
    report = cl.check(in_two_cells(helper, exercise("queens", *BLANKS), "queens"), "n-queens")
    assert report.where == "Line 5, in is_safe: return True"
    calls = "mark(counters, row, col)", "unmark(counters, row, col)", "down.pop()"
    report = cl.check(in_two_cells(WIPED, exercise("queens", *calls), "queens"), "n-queens")
    assert "may be inside unmark" in report.why


def test_a_right_blank_is_not_blamed_for_a_global_that_was_changed():
    source = exercise("knight_attacks", "0 <= r < n and 0 <= c < n")
    report = cl.check(
        in_two_cells("KNIGHT_MOVES.pop()", source, "knight_attacks"), "knight-attacks"
    )
    assert (report.verdict, report.line) == ("wrong", None)


def test_a_list_is_not_quoted_as_the_tuple_that_was_due():
    task = cl.Task("pairs", [1], reference=lambda n: [(n, n)])
    assert "It gives [(1, 1), []], not" in cl.check(lambda n: [(n, n), []], task).message


def test_a_goal_that_is_taken_before_its_check_is_shown():
    source = """\
def escape(rows, way=((0, 0),)):
    r, c = way[-1]
    if (r + 1, c + 1) == (len(rows), len(rows[0])):
        return way
    if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == ".":
        for at in {(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)} - {*way}:
            if found := escape(rows, (*way, at)):
                return found
"""
    report = cl.check(build(source, "escape"), "maze")
    assert (report.line, report.cause) == (3, "an illegal choice")


def test_a_copy_that_is_never_called_is_shown():
    report = cl.check(build(QUEENS.replace("cols[:]", "cols.copy"), "queens"), "n-queens")
    assert (report.verdict, report.line, report.cause) == ("wrong", 9, "a missing call")


def test_a_check_is_not_blamed_because_all_comes_right_without_it():
    source = """\
def pays(coins, target):
    if sum(coins) <= target:
        return False
    sums = {0}
    for coin in coins:
        sums |= {each + coin for each in sums}
    return target in sums
"""
    cases = [([1], 2), ([1, 2], 1), ([1, 2], 3), ([2, 4], 5), ([2, 4], 6)]
    task = cl.Task("pays", cases, answers=[False, True, True, False, True])
    report = cl.check(build(source, "pays"), task)
    assert (report.line, report.cause) == (2, "a wrong test or value")


def test_a_line_that_is_only_slow_is_not_called_wrong():
    source = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
    task = cl.Task("fib", [1, 6, 20], answers=[1, 8, 6765], max_lines=1_000)
    report = cl.check(build(source, "fib"), task)
    assert (report.line, report.cause) == (2, "too much work") and "wrong" not in report.why
    assert repr(report).startswith("Not yet (endless, or too slow).")


COLOURS = """\
def colour_map(neighbours, k):
    colours = []
    def allowed(country, colour):
        for other in neighbours[country]:
            if other < len(colours) and colours[other] == colour:
                return False
        return True
    def extend():
        for colour in range(k if len(colours) < len(neighbours) else 0):
            if allowed(len(colours), colour):
                colours.append(colour)
                if extend():
                    return True
                colours.pop()
        return len(colours) == len(neighbours)
    return colours if extend() else None
"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("(len(colours), colour)", "(colour, len(colours))", 10),
        ("in neighbours[country]", "in range(len(neighbours[country]))", 4),
    ],
)
def test_a_right_test_is_not_blamed_for_what_it_is_given(old, new, line):
    assert cl.check(build(COLOURS.replace(old, new), "colour_map"), "colouring").line == line


def test_a_right_test_is_not_blamed_when_the_oldest_choice_is_taken_back():
    source = """\
def queens(n):
    down, found = [], []
    def place(row):
        if row == n:
            found.append(down[:])
        for col in range(n if row < n else 0):
            if not any(c == col or abs(c - col) == abs(r - row) for r, c in down):
                down.append((row, col))
                place(row + 1)
                down.pop(0)
    place(0)
    return found or open  # Code that could touch files is never edited.
"""
    report = cl.check(build(source, "queens"), cl.Task("six", [6], puzzle=queens_puzzle))
    assert (report.verdict, report.line) == ("wrong", None)


def test_an_undo_that_leaves_out_one_of_several_marks_is_shown():
    source = """\
def count(n):
    cols, ups, downs = ([False] * 2 * n for _ in range(3))
    def place(row):
        total = int(row == n)
        for col in range(n if row < n else 0):
            if not (cols[col] or ups[row + col] or downs[row - col]):
                cols[col] = ups[row + col] = downs[row - col] = True
                total += place(row + 1)
                cols[col] = ups[row + col] = False
        return total
    return place(0)
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.line, report.cause) == (9, "a wrong undo")


def test_a_table_with_the_reverse_of_each_move_is_never_edited():
    def entries(source):
        return [e for e in edits_of(ast.parse(source), Scope([], set())) if e.kind == "entry"]

    assert not entries("moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]")
    assert entries("moves = [(0, 1), (1, 0), (0, -1), (1, 0)]")


def test_two_tiny_cases_confirm_no_edit():
    source = "def is_odd(n):\n    half = n // 3\n    return 2 * half < n"
    lines = [
        cl.check(build(source, "is_odd"), cl.Task("odd", cases, reference=lambda n: n % 2 > 0)).line
        for cases in (range(1, 3), range(1, 9))
    ]
    assert lines == [None, 2]


def test_an_if_that_should_be_a_while_is_shown():
    source = "def rewind(trail, height):\n    if len(trail) > height:\n        trail.pop()"
    cases = [([*range(n)], height) for n in range(4) for height in (0, 1)]
    task = cl.Task("rewind", cases, reference=lambda trail, height: trail[:height], in_place=0)
    assert cl.check(build(source, "rewind"), task).line == 2


def test_a_return_that_is_never_reached_is_not_said_to_end_a_loop():
    source = """\
def is_safe(cols, col):
    for r, c in enumerate(cols):
        if abs(c - col) in (0, len(cols) - r):
            return False
        return True
"""
    report = cl.check(build(source, "is_safe"), "is-safe")
    assert (report.case, report.line, report.cause) == (([], 0), 5, "a wrong or misplaced line")


LATER_SQUARES = """\
import chesslab as cl
def placements(piece, n, k):
    squares, down, found = [], [], []
    for number in range(n * n):
        squares.append(divmod(number, n))
    def place(first):
        if len(down) == k:
            return found.append(down.copy())
        for at in range(first, len(squares)):
            if not any(each in down for each in cl.attacks(piece, n, squares[at])):
                down.append(squares[at])
                place(at + 1)
                down.pop()
    place(0)
    return found
"""


def test_squares_that_are_lists_and_never_change_are_not_called_aliased():
    source = LATER_SQUARES.replace("divmod(number, n)", "[*divmod(number, n)]")
    assert cl.check(build(source, "placements"), "placements").mistake == "attacking"


def test_the_list_of_all_squares_is_not_taken_for_the_board():
    source = LATER_SQUARES.replace("place(0)", "place(1)")
    report = cl.check(build(source, "placements"), "placements")
    assert report.line == 14 and "solution stands" not in report.why
    assert report.run.variable != "squares"


def test_a_search_that_adds_its_last_choice_to_the_answer_does_not_refuse_it():
    source = """\
def every(n, cols=()):
    for col in range(n):
        if all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols)):
            if len(cols) == n - 1:
                yield (*cols, col)
            else:
                yield from every(n, (*cols, col))
def queens(n, log=open):
    return sorted(every(n))[-1:]
"""
    report = cl.check(build(source, "queens"), "n-queens")
    assert (report.mistake, report.line) == ("missing", None)


def test_a_sudoku_with_no_undo_is_not_mended_by_taking_the_last_digit_that_fits():
    source = NINE.replace("                grid[row][col] = 0\n", "")
    assert cl.check(build(source, "solve"), "sudoku").line == 13


def test_a_crash_in_another_cell_names_the_line_that_made_the_call():
    source = exercise("queens", *BLANKS).replace("is_safe(cols,", "is_safe(None,")
    report = cl.check(in_two_cells(SAFE, source, "queens"), "n-queens")
    (line,) = [at for at, text in enumerate(source.splitlines(), 1) if "None" in text]
    assert ", in is_safe" in report.where and f"line {line} made the call" in report.why


def test_a_crash_in_a_given_line_is_shown_at_the_only_line_that_is_not():
    source = exercise("is_hopeless", "grid.clear()")
    report = cl.check(build(source, "is_hopeless"), "hopeless-sudoku")
    assert report.mistake == "crash" and "grid.clear()" in report.where


LONGEST = """\
def longest(graph):
    path = []
    def go(node):
        path.append(node)
        best = len(path)
        for other in graph[node]:
            if other not in path:
                best = max(best, go(other))
        path.pop()
        return best
    return go(0)
"""
PATHS = cl.Task(
    "paths",
    [[[]], [[1], [0]], [[1, 2], [0], [0]], [[1, 2], [0], [0, 3], [2]], [[1], [2], [3], []]],
    answers=[1, 2, 2, 3, 4],
)


@pytest.mark.parametrize(
    ("old", "new", "line"), [("path = []", "path = [0]", 2), ("best = len(path)", "best = 0", 5)]
)
def test_a_wrong_first_value_is_shown_before_a_line_that_makes_up_for_it(old, new, line):
    assert cl.check(build(LONGEST, "longest"), PATHS).ok
    assert cl.check(build(LONGEST.replace(old, new), "longest"), PATHS).line == line


def test_an_if_that_should_be_a_while_is_called_a_missing_loop():
    source = "def odd_part(n):\n    if n % 2 == 0:\n        n //= 2\n    return n\n"
    task = cl.Task("odd part", [1, 6, 12, 40, 7], answers=[1, 3, 3, 5, 7])
    report = cl.check(build(source, "odd_part"), task)
    assert (report.line, report.cause) == (2, "a missing loop")


def test_a_memo_whose_first_answer_is_lost_is_not_called_stale():
    source = "memo = {}\ndef double(n):\n    if n in memo:\n        return memo[n]\n"
    task = cl.Task("double", [1, 2, 3], answers=[2, 4, 6])
    report = cl.check(build(source + "    memo[n] = 2 * n\n", "double"), task)
    assert report.mistake == "no-result"


def test_a_sudoku_that_is_returned_is_not_judged_by_what_is_left_in_its_argument():
    source = """\
def solve(grid):
    rules = Sudoku(grid)
    if not (found := next(rules.solutions(), None)) or len(found) > 55:
        grid[0][1] = 3
        return None
    return [[dict(found).get((r, c), d) for c, d in enumerate(row)] for r, row in enumerate(grid)]
from chesslab.puzzles.sudoku import Sudoku
"""
    report = cl.check(build(source, "solve"), "sudoku", locate=False)
    assert "It gives None, but there is a solution" in report.message


def test_a_report_says_when_its_values_and_its_evidence_are_from():
    calls = "mark(counters, row, col)", "unmark(counters, col, row)", "down.pop()"
    helpers = WIPED.replace("= 0", "-= 1")
    report = cl.check(in_two_cells(helpers, exercise("queens", *calls), "queens"), "n-queens")
    assert "unmark(counters, col, row)" in report.where
    assert "Later on, it shows: The queens at" in report.why
    assert "As it begins, in place" in report._repr_mimebundle_()["text/html"]


DEFAULTS = """\
def queens(n, row=0, cols=()):
    if row == n:
        return [cols]
    found = []
    for col in range(n):
        if all(col != c and abs(col - c) != len(cols) - r for r, c in enumerate(cols)):
            found += queens(n, row + 1, (*cols, col))
    return found

def total(items, at=0):
    if at >= len(items):
        return 0
    return items[at] + total(items, at + 1)

def product(items, *, so_far=1):
    if not items:
        return so_far
    return product(items[1:], so_far=so_far * items[0])
"""
NUMBERS = [[], [3], [3, 4], [5, 2, 9]]


@pytest.mark.parametrize(
    ("name", "task", "old", "new", "line"),
    [
        ("total", cl.Task("total", NUMBERS, answers=[0, 3, 7, 16]), "at=0", "at=1", 10),
        ("product", cl.Task("product", NUMBERS, answers=[1, 3, 12, 90]), "far=1", "far=0", 15),
    ],
)
def test_a_wrong_default_is_shown_its_line(name, task, old, new, line):
    assert cl.check(build(DEFAULTS, name), task).ok
    assert cl.check(build(DEFAULTS.replace(old, new), name), task).line == line


@pytest.mark.parametrize(("old", "new"), [("row=0", "row=1"), ("row == n", "row == n - 1")])
def test_a_default_and_a_test_that_must_agree_are_both_named(old, new):
    assert cl.check(build(DEFAULTS, "queens"), "n-queens").ok
    report = cl.check(build(DEFAULTS.replace(old, new), "queens"), "n-queens")
    assert report.line == 2 and "or line 1 is wrong" in report.why


REMEMBERING = """\
from functools import cache
@cache
def ways(steps):
    if steps <= 0:
        return int(steps == 0)
    return ways(steps - 1) + ways(steps - 3)
def count(n):
    return ways(n)
"""


@pytest.mark.parametrize("name", ["ways", "count"])
def test_a_line_is_shown_although_the_check_has_filled_the_cache(name):
    task = cl.Task("stairs", range(8), answers=[1, 1, 2, 3, 5, 8, 13, 21])
    report = cl.check(build(REMEMBERING, name), task)
    assert (report.case, report.line) == ((2,), 6)
    assert [call.arguments for call in report.run.calls if call.name == "ways"][:2] == [
        {"steps": 2},
        {"steps": 1},
    ]


def test_a_helper_that_rightly_gives_nothing_is_not_told_to_return_something():
    source = """\
def note(cols, col):
    cols.append(col)
def count(n, cols=None):
    cols, total = cols or [], 0
    if len(cols) == n:
        return 1
    for col in range(n):
        if all(abs(col - c) not in (0, len(cols) - r) for r, c in enumerate(cols)):
            total += note(cols, col)
            total += count(n, cols)
            cols.pop()
    return total
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert (report.line, report.cause) == (9, "a use of None")


def test_a_right_test_is_not_blamed_because_its_block_would_need_no_undo_if_it_came_last():
    source = """\
def words(n):
    found = []
    def extend(text, opened, closed):
        if len(text) == 2 * n:
            return found.append(text)
        if opened < n:
            text += "("
            extend(text, opened + 1, closed)
        if closed < opened:
            extend(text + ")", opened, closed + 1)
    extend("", 0, 0)
    return found
"""
    three = {"((()))", "(()())", "(())()", "()(())", "()()()"}
    task = cl.Task("brackets", range(4), answers=[{""}, {"()"}, {"(())", "()()"}, three])
    report = cl.check(build(source, "words"), task)
    assert (report.line, report.cause) == (7, "a missing undo")


def test_a_block_that_is_indented_too_far_is_named_beside_a_test_that_can_make_up_for_it():
    source = """\
import chesslab as cl
def with_marks(piece, n, k):
    marks = {(row, col): 0 for row in range(n) for col in range(n)}
    found = []
    def place(step):
        if step > k:
            found.append([square for square in marks if marks[square] > 0])
            return
        for square in marks:
            if marks[square] == 0 and all(marks[s] <= 0 for s in cl.attacks(piece, n, square)):
                marks[square] = step
                place(step + 1)
                marks[square] = -step
            for s in marks:
                if marks[s] == -step:
                    marks[s] = 0
    place(1)
    return found
"""
    report = cl.check(build(source, "with_marks"), "placements")
    assert report.line == 14 or "or line 14" in report.why


def test_a_line_that_leads_to_a_crash_is_not_said_to_crash(monkeypatch):
    # This is about the words. A slow machine needs all of the usual time to find the line.
    monkeypatch.setattr("chesslab.checking.causes.cause._QUICK", 5)
    source = """\
import chesslab as cl
def count_tours(rows, cols, row, col):
    visited = set()
    def count(square):
        visited.add(square)
        if len(visited) == rows * cols:
            return 1
        total = 0
        for target in cl.attacks("knight", (rows, cols), square):
            if target not in visited:
                total += count(target)
                visited.remove(target)
        visited.remove(square)
        return total
    return count((row, col))
"""
    report = cl.check(build(source, "count_tours"), "count-tours")
    assert "on line 12:" in report.message and report.line == 13
    assert "Later on, it shows: It crashes" in report.why


def test_a_grid_with_only_its_last_number_is_not_said_to_be_empty():
    report = cl.check(lambda n, row, col: [[0] * n] * (n - 1) + [[0] * (n - 1) + [n * n]], "tour")
    assert "no first square" in report.message


REACHED = """\
import chesslab as cl
def reached(n, start):
    seen = set()
    def visit(square):
        if square in seen:
            return
        seen.add(square)
        for other in cl.attacks("knight", (3, n), square):
            visit(other)
    visit(start)
    return seen
"""
TOUR_AFTER_A_FLOOD = """\
def tour(n, start):
    if len(reached(n, start)) < 3 * n:
        return None
    path = [start]
    def extend():
        if len(path) == 3 * n:
            return True
        for square in cl.attacks("knight", (3, n), path[-1]):
            if square not in path:
                path.append(square)
                if extend():
                    return True
                path.pop()
        return False
    return path if extend() else None
"""


def tour_after_a_flood(old, new):
    run_cell(REACHED, names := {"__name__": "__main__"})
    run_cell(TOUR_AFTER_A_FLOOD.replace(old, new), names)
    cases = [(3, (0, 0)), (4, (0, 0)), (4, (0, 1)), (4, (1, 0)), (7, (0, 0))]
    task = cl.Task("narrow", cases, reference=lambda n, start: cl.knights_tour((3, n), start))
    return names["tour"], task


def test_a_flood_fill_before_the_search_is_not_taken_for_the_board():
    tour, task = tour_after_a_flood("", "")
    assert cl.trace(tour, 4, (0, 0), task=task).variable == "path"


@pytest.mark.parametrize(("old", "new", "line"), [("path.pop()", "pass", 10), ("< 3", "<= 3", 2)])
def test_a_flood_fill_in_another_cell_is_no_evidence(old, new, line):
    report = cl.check(*tour_after_a_flood(old, new))
    assert report.line == line and "visit(" not in report.why and "solution" not in report.why


def test_a_search_that_rightly_gives_nothing_is_not_blamed_for_the_return_of_its_result():
    report = cl.check(
        build(QUEENS.replace("place()\n    return found", "return place()"), "queens"), "n-queens"
    )
    assert (report.line, report.cause) == (18, "a use of None")


def test_a_wrong_bound_is_shown_before_a_flag_that_could_make_up_for_it():
    source = """\
def colour_map(neighbours, k):
    colours = []
    def extend():
        if len(colours) == len(neighbours):
            return True
        for colour in range(k + 1):
            ok = True
            for other in neighbours[len(colours)]:
                if other < len(colours) and colours[other] == colour:
                    ok = False
            if ok:
                colours.append(colour)
                if extend():
                    return True
                colours.pop()
        return False
    return colours if extend() else None
"""
    assert cl.check(build(source, "colour_map"), "colouring").line == 6


def test_an_answer_that_is_hardly_one_is_quoted_with_how_it_was_read():
    assert "It gives [3, 3], read as one column per row" in (
        cl.check(lambda n: [3, 3] if n > 3 else cl.find_placement("queen", n), "any-queens").message
    )


def test_a_right_table_of_moves_is_not_blamed_because_doubling_it_hides_the_fault():
    source = """\
STEPS = [-2, -1, 1, 2]
def has_dead_end(places):
    return any(sum(place + step in places for step in STEPS) == 1 for place in places)
def size(places):
    return 0 if has_dead_end(places) else len(places)
"""
    task = cl.Task(
        "size", [[1], [1, 2], [1, 2, 3], [1, 2, 4]], reference=lambda places: len(places)
    )
    report = cl.check(build(source, "size"), task)
    assert report.line not in (None, 1) and "line 1 " not in report.why
