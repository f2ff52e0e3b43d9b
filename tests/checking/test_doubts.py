"""What the kit has guessed, or cannot read, makes no whole program wrong."""

import json
import subprocess
import sys

import pytest

import chesslab as cl
from chesslab.puzzles.maze import Maze

QUEENS = """\
def place(n, cols):
    if len(cols) == n:
        print(cols)
        return 1
    found = 0
    for col in range(n):
        if all(col != c and abs(col - c) != len(cols) - r for r, c in enumerate(cols)):
            found += place(n, cols + [col])
    return found
"""


def test_a_first_queen_that_is_fixed_has_its_line(program):
    report = cl.check(program(f"{QUEENS}size = 8\nprint('Here:')\nplace(size, [0])\n"), "n-queens")
    assert report.verdict == "wrong" and report.line == 12


def test_a_count_of_0_beside_no_print_says_that_there_is_none(program):
    assert cl.check(program(QUEENS, call="place({n}, [])"), "n-queens").ok


def test_an_empty_board_is_no_list_of_queens_in_the_first_column(program):
    source = f"""{QUEENS.replace("print(cols)", "boards.append(cols)")}
def show(cols):
    for row in range(size):
        print(*(int(cols[row : row + 1] == [col]) for col in range(size)))

size, boards = 6, []
show([])
place(size, [])
show(boards[0])
"""
    assert cl.check(program(source), "any-queens").ok


def test_a_name_that_python_no_longer_has_is_no_fault_of_the_search(program):
    report = cl.check(program(f"import time\n{QUEENS}time.clock()\nplace(6, [])\n"), "n-queens")
    assert report.verdict == "unjudged" and "clock" in report.message


def test_what_its_threads_print_stays_out_of_the_json(tmp_path):
    source = f"import threading\n{QUEENS}threading.Thread(target=place, args=(6, [])).start()\n"
    (tmp_path / "mine.py").write_text(source)
    command = [sys.executable, "-u", "-m", "chesslab", "check", tmp_path / "mine.py", "n-queens"]
    ran = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    assert json.loads(ran.stdout)["status"] == "unjudged"


@pytest.mark.parametrize(
    ("grid", "verdict"), [("*** x#* .#E", "unjudged"), ("*** *#* .#*", "wrong")]
)
def test_dead_ends_with_a_mark_of_their_own_are_not_on_the_way(grid, verdict):
    task = cl.Task("fork", [(["...", ".#.", ".#."],)], puzzle=Maze, wants="one")
    assert cl.check(lambda _: grid.split(), task).verdict == verdict


def test_answers_that_are_printed_in_groups_are_not_called_missing(program):
    source = """\
from itertools import combinations
items = [1, 2, 3]
for size in range(len(items) + 1):
    print("Of size", size, "there are", [*combinations(items, size)])
"""
    assert cl.check(program(source, set="items"), "subsets").verdict != "wrong"


def test_a_solver_that_fills_a_copy_of_its_own_is_not_wrong(program):
    source = "def solve(grid):\n    grid = [row[:] for row in grid]\n    return True\n"
    assert cl.check(program(source, call="solve({grid})"), "sudoku").verdict == "unjudged"


def test_a_guess_that_does_not_fit_is_not_offered_to_copy(program):
    source = "def walk(row, col):\n    return row > 3 or walk(row + 1, col)\n"
    report = cl.check(program(source), "maze")
    assert report.verdict == "unjudged" and report.hint.endswith('call="walk(row, col)"')


def test_a_print_that_is_read_only_for_a_string_does_not_end_the_search_for_a_call(program):
    source = """\
def subsets(items):
    count = len(items)
    return [[items[at] for at in range(count) if bits >> at & 1] for bits in range(2**count)]

letters = ["a", "b", "c"]
print("Those of", letters, "are", subsets(letters))
"""
    assert cl.check(program(source), "subsets").ok
