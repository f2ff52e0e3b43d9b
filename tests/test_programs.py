"""Whole programs, and functions of any shape, are judged as their authors wrote them."""

import json
import os
import random
import re
import subprocess
import sys
import textwrap
from itertools import cycle

import pytest
from click.testing import CliRunner

import chesslab as cl
from chesslab.cli.commands import main
from tests import brute
from tests.programs import whole
from tests.programs.build import mutants


@pytest.fixture
def program(tmp_path):
    def save(source, name="mine.py"):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return cl.script(tmp_path / name)

    return save


def defined(source, tmp_path):
    (file := tmp_path / "functions.py").write_text(source)
    exec(compile(source, str(file), "exec"), names := {"cl": cl, "__name__": "functions"})
    return names


@pytest.mark.parametrize("size", whole.SIZES)
def test_each_way_to_take_a_size(program, size):
    report = cl.check(program(whole.queens(size)), "n-queens")
    refuses = size in ("argv, from 4", "asks again", "asks twice")
    assert report.ok, report
    assert ("Sizes tried: 4 to 8. It refuses n = 1 to 3." if refuses else "1 to 8.") in str(report)


@pytest.mark.parametrize("prints", whole.PRINTS)
def test_each_way_to_print_passes_only_while_it_is_right(program, prints):
    source = whole.queens(prints=prints)
    for task in ("n-queens", "any-queens", "count-queens"):
        assert (report := cl.check(program(source), task)), report
    for fault, (old, new, mistake) in whole.QUEEN_FAULTS.items():
        report = cl.check(program(source.replace(old, new)), "n-queens")
        # On 1 x 1 a sentence is no board, so "says none too" is seen as just saying none.
        assert report.mistake == mistake or report.mistake and report.case == (1,), (fault, report)


@pytest.mark.parametrize(("start", "prints"), [*zip(whole.STARTS, cycle(whole.TOUR_PRINTS))])
def test_each_way_to_start_a_tour(program, start, prints):
    assert (report := cl.check(program(whole.tour(start, prints)), "tour", time_limit=4)), report


@pytest.mark.parametrize("fault", whole.TOUR_FAULTS)
def test_a_wrong_tour_program(program, fault):
    old, new, mistake = whole.TOUR_FAULTS[fault]
    report = cl.check(program(whole.tour().replace(old, new)), "tour")
    assert report.mistake == mistake, report
    assert fault != "prints a stuck board" or "none to find" in report.message


def test_a_rule_that_fails_from_a_few_starts_does_not_pass(program, monkeypatch):
    for limit in ("_QUICK_SECONDS", "LAST_LOOK_SECONDS"):  # The machine's speed must not decide.
        monkeypatch.setattr(f"chesslab.checking.program_starts.{limit}", 60)
    random.seed(0)
    greedy = whole.tour().replace("len(free(*square))):", "len(free(*square)))[:1]:")
    source = greedy.replace("[:1]:", "[: 8 if n < 6 else 1]:")
    report = cl.check(program(source), "tour")
    assert report.mistake == "missing" and report.case[0] >= 6
    unlucky = whole.tour("none").replace(
        "if ride(row", "import random\nif random.random() > 0.1 and ride(row"
    )
    assert not cl.check(program(unlucky.replace("n = 8", "n = int(input())")), "tour")


@pytest.mark.parametrize(
    "start",
    [
        "row, col = map(int, input().split())",
        "start = input()\nrow, col = 6 - int(start[1]), ord(start[0]) - 65",
    ],
)
def test_a_built_in_size_with_a_start_that_is_asked_for(program, start):
    source = re.sub(r"\bn\b", "6", whole.tour("none").partition("col = 0")[2])
    source = source.replace("< 6", "<= 5").replace("[0] * 6", "[0 for _ in 'abcdef']")
    report = cl.check(program(start + source), "tour")
    assert report.ok and "Sizes tried: 6." in report.message, report


def test_a_mutant_that_passes_prints_the_right_solutions(program, tmp_path):
    sources = [*mutants(whole.queens("argv", "pairs", "pass"))]
    random.Random(0).shuffle(sources)
    sources = [each for each in sources if "    place([])" in each and "argv[1]" in each][:15]
    verdicts = {each: cl.check(program(each), "n-queens", time_limit=0.5).ok for each in sources}
    assert not all(verdicts.values())
    for source in [whole.queens("argv", "pairs", "pass"), *filter(verdicts.get, verdicts)]:
        lines = subprocess.check_output([sys.executable, "-c", source, "5"], text=True).splitlines()
        found = sorted(tuple(map(tuple, json.loads(line))) for line in lines)
        assert found == sorted(brute.placements("queen", 5, 5, 5)), source


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    place([])\n", "    place([])\n    found.clear()\n    n > 1 and place([])\n"),
        ("def place(cols):\n", "def place(cols):\n    print((cols + [0] * 20)[:20])\n"),
        ("    place([])\n", "    own, show = show, len\n    place([])\n    print(len(found))\n"
         "    [*map(own, found)]\n"),
    ],
    ids=["a second method", "a scratch array", "the total first"],
)  # fmt: skip
def test_what_else_is_printed_neither_fails_a_program_nor_hides_a_fault(program, old, new):
    source = whole.queens("argv, from 4", "no gaps", "pass").replace(old, new)
    assert (report := cl.check(program(source), "n-queens")), report
    assert cl.check(program(source.replace("abs(c", "(c")), "n-queens").mistake == "attacking"


def test_a_bare_yes_counts_only_if_the_search_bears_it_out(program):
    source = whole.tour("none").partition("if ride(row")[0]
    source += "print('It has a tour.' if ride(row, col, 1) else 'It has no tour.')"
    assert "only says whether" in (report := cl.check(program(source), "tour")).message and report
    assert cl.check(program("import random\n" + source), "tour")
    assert not cl.check(program(source.replace("step == n * n", "step == min(n * n, 17)")), "tour")


def test_a_table_that_fits_its_own_size_only(program):
    source = whole.queens("constant").replace("found = []", "found, table = [], [0] * n; table[5]")
    report = cl.check(program(source), "n-queens")
    assert report.ok and "Sizes tried: 6." in report.message and "own size only" in report.message


def test_a_size_that_is_written_in_is_the_only_one_judged(program):
    fixed = whole.queens("constant").replace("col in range(n)", "col in range(6)")
    report = cl.check(program(fixed), "n-queens")
    assert report.ok and "Sizes tried: 6." in str(report) and "that size only" in str(report)
    unnamed = re.sub(r"\bn\b(?!')", "6", fixed.partition("begin')")[2])
    assert "Sizes tried: 6." in str(cl.check(program(unnamed), "n-queens"))
    assert cl.check(program(unnamed.replace("abs(c - col)", "c - col")), "n-queens").case == (6,)
    with pytest.raises(cl.InputError, match="takes no size"):
        cl.trace(program(unnamed), 7)


@pytest.mark.parametrize(
    "source",
    [
        whole.queens("constant").replace("= 6", "= 4")
        .replace("found = []", f"found, seen = [], {[[0] * 4] * 4}; seen[n - 1][n - 1] = 1"),
        re.sub(r"\bn\b", "bs", "n = 4\n[[0] * n for _ in range(n)]"
               + whole.queens().partition("))")[2]),
        "class Game:\n    def play(self, size):\n        global n\n        n = size\nGame().play(4)"
        + whole.queens().partition("? '))")[2],
    ],
    ids=["a blank board that is typed out", "a name of its own", "an argument of a method"],
)  # fmt: skip
def test_a_size_of_4_is_changed_so_that_it_hides_no_fault(program, source):
    assert "Right. It passes 8 cases." in str(cl.check(program(source), "n-queens"))
    old, new, _ = whole.QUEEN_FAULTS["previous row only"]
    assert cl.check(program(source.replace(old, new)), "n-queens").case == (5,)


def test_a_board_with_no_solution_is_not_enough_to_pass(program):
    with pytest.raises(cl.InputError, match="could not be judged"):
        cl.check(program("n = 4\nfor _ in range(4):\n    print('Searching')"), "tour")


def test_no_closed_tour_is_a_true_answer_on_an_odd_board(program):
    source = whole.tour().replace("no tour", "no closed tour")
    report = cl.check(program(source.replace("if ride(row", "if n % 2 == 0 and ride(row")), "tour")
    assert report.ok and "On n = 1, 5 it could not be judged" in report.message, report
    source = source.replace("print('There is no closed tour.')", "closed_path = n % 2 and [][0]")
    assert cl.check(program(source.replace("if ride(row", "if n % 2 == 0 and ride(row")), "tour")
    assert not cl.check(program(source.replace("if ride(row", "if False and ride(row")), "tour")


def test_a_greedy_function_is_tried_from_the_other_starts(program, monkeypatch):
    monkeypatch.setattr("chesslab.checking.program_starts._QUICK_SECONDS", 60)
    search = whole.TOUR.partition("if ride(row")[0] + "return ride(row, col, 1) and board"
    greedy = search.replace("len(free(*square))):", "len(free(*square)))[:1]:")
    source = "def tour(n, row, col):\n" + textwrap.indent(greedy, "    ")
    exec(source, names := {})
    for report in cl.check(names["tour"], "tour"), cl.check(program(source), "tour"):
        assert report.mistake == "missing" and not names["tour"](*report.case)
        assert report.case not in [(5, 0, 0), (5, 2, 2), (5, 0, 4)]


def test_a_case_that_is_more_than_a_size_is_not_taken_for_one(program):
    with pytest.raises(cl.InputError, match=r"f\(rows, cols, row, col\)"):
        cl.check(program("n = 5\nprint(0)"), "count-tours")


def test_an_animation_does_not_wait(program):
    pauses = "import os, time\nos.system('cls' if os.name == 'nt' else 'clear')\ntime.sleep(99)\n"
    assert cl.check(program(pauses + whole.queens()), "n-queens")


def test_a_board_with_only_the_start_is_no_answer_unless_words_follow(program):
    show = whole.TOUR_PRINTS["from 0"]
    source = whole.tour("none").replace("print('There is no tour.')", f"board[0][0] = 1; {show}")
    report = cl.check(program(source), "tour")  # Its author never chose a size with no tour.
    assert report.ok and "it prints an unfinished board" in report.message
    source = source.replace("n = 8", "n = int(input())")
    assert "none to find" in cl.check(program(source), "tour").message
    assert cl.check(program(source.rstrip() + "; print('Keine Lösung')"), "tour")


def test_the_report_says_if_only_the_conclusion_was_judged(program):
    source = whole.queens().replace(
        "    place([])\n", "    place([])\n    found or show([0] * n)\n"
    )
    report = cl.check(program(source), "n-queens")
    assert report.ok and "Only its conclusion was judged" in report.message
    assert "conclusion" not in cl.check(program(whole.queens()), "n-queens").message
    assert not cl.check(program(source + "    found or print('Total: 7')"), "n-queens")


def test_a_heading_is_no_subset_and_a_total_beside_the_list_must_be_right(program):
    source = (
        "items, found = [1, 2], [[]]\nprint('The subsets of', items)\nfor item in items:\n"
        "    found += [each + [item] for each in found]\n    TRACE\n"
        "print('Total:', len(found))\nprint(found)"
    )
    assert "conclusion" not in str(
        plain := cl.check(program(source.replace("TRACE", "pass")), "subsets")
    )
    source = source.replace("TRACE", "print(found)")
    assert "conclusion" in str(traced := cl.check(program(source), "subsets")) and plain and traced
    assert not cl.check(program(source.replace("len(found)", "len(found) + len(items)")), "subsets")


@pytest.mark.parametrize(
    ("head", "first_line"),
    [
        ("def tour(start, n=8):", "row, col = start"),
        ("def tour(rows, cols):", "n, row, col = rows, 0, 0"),
        ("def tour(start_x, start_y, size):", "n, col, row = size, start_x, start_y"),
    ],
)
def test_a_function_is_given_what_its_parameters_ask_for(program, head, first_line):
    search = whole.TOUR.partition("if ride(row")[0] + "return ride(row, col, 1) and board"
    source = head + "\n" + textwrap.indent(f"{first_line}\n{search}", "    ")
    assert (report := cl.check(program(source), "tour")), report
    assert cl.check(program(source.replace("(1, 2)", "(1, 1)")), "tour").mistake == "illegal-move"


def test_a_call_that_was_guessed_is_not_blamed_on_the_program(program):
    report = cl.check(program("def solve(thing):\n    return thing.solve()"), "n-queens")
    assert report.mistake == "signature" and "was a guess" in report.message


def test_a_fault_that_its_own_size_hides_is_found(program):
    old, new, _ = whole.QUEEN_FAULTS["previous row only"]
    source = whole.queens("constant").replace("= 6", "= 4").replace(old, new)
    report = cl.check(program(source), "n-queens")
    assert report.case == (5,) and "BOARD_SIZE set to 5" in report.message
    assert "With its own size, 4, its answer is right" in report.message


def test_an_unreadable_print_is_no_pass_and_the_search_is_reported(program):
    source = whole.queens(ending="pass").replace(whole.PRINTS["columns"], "print('hurrah')")
    report = cl.check(program(source), "n-queens")
    assert (report.mistake, report.case) == ("unreadable", (4,))
    assert "hurrah" in report.message and "reaches 2 solutions" in report.message


def test_unfinished_boards_among_the_answers_are_no_pass(program):
    source = whole.queens().replace("cols.pop()", "len(cols) == 3 < n and show(cols); cols.pop()")
    assert "unfinished" in cl.check(program(source), "n-queens").message


def test_exit_after_the_first_answer(program):
    first = program(whole.queens().replace("        return\n", "        raise SystemExit\n"))
    assert cl.check(first, "any-queens")
    assert '"any-queens"' in cl.check(first, "n-queens").hint
    run = cl.trace(first, 4, task="any-queens")
    assert run.stopped is None and run[-1].squares == ((0, 1), (1, 3), (2, 0), (3, 2))


def test_a_file_with_no_driver_has_its_function_checked(program):
    source = (
        "class Solution:\n    def solveNQueens(self, n):\n        return self.grow(n, [])\n"
        "    def grow(self, n, cols):\n        if len(cols) == n:\n            return [cols]\n"
        "        free = [x for x in range(n) if all(abs(c - x) not in (0, len(cols) - r) "
        "for r, c in enumerate(cols))]\n"
        "        return [s for x in free for s in self.grow(n, cols + [x])]\n"
    )
    assert "Solution().solveNQueens" in str(report := cl.check(program(source), "n-queens"))
    assert report.ok and not cl.check(program(source.replace("(0, ", "(9, ")), "n-queens")


def test_the_items_that_are_typed_into_a_program_are_replaced(program):
    source = (
        "def go(a, i):\n    if i == len(a):\n        print(''.join(a))\n"
        "    for j in range(i, len(a)):\n        a[i], a[j] = a[j], a[i]\n        go(a, i + 1)\n"
        "        a[j], a[i] = a[i], a[j]\nword = 'ABC'\ngo(list(word), 0)\n"
    )
    assert cl.check(program(source), "permutations")
    assert not cl.check(program(source.replace("a[j], a[i] = a[i], a[j]", "pass")), "permutations")


SUDOKU = """
grid = GRID
def solve(g):
    for r, c in ((r, c) for r in range(9) for c in range(9) if not g[r][c]):
        box = [g[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
        for g[r][c] in sorted({*range(1, 10)} - {*g[r], *box, *(row[c] for row in g)}):
            if solve(g):
                return True
        g[r][c] = 0
        return False
    return True
print(*grid, sep="\\n") if solve(grid) else print("No solution")
""".replace("GRID", str([[0] * 9] * 9))


def test_a_sudoku_program_has_its_function_and_its_print_judged(program):
    report = cl.check(program(SUDOKU), "sudoku")
    assert report.ok and "Sizes tried: 9." in report.message
    for old, new, mistake in [
        ("i in range(3)", "i in range(2)", "attacking"),
        ("j in range(3)", "j in range(2)", "attacking"),
        ("i in range(3)", "i in range(1, 3)", "attacking"),
        ("j in range(3)", "j in range(1, 3)", "attacking"),
        ("if solve(grid)", "if not solve(grid)", "missing"),
    ]:
        assert cl.check(program(SUDOKU.replace(old, new)), "sudoku").mistake == mistake


def test_the_stepper_shows_the_real_lines_and_each_run_is_fresh(program, capsys):
    source = whole.queens("constant")
    before, mine = (sys.argv[:], sys.path[:], sys.modules["__main__"]), program(source)
    for _ in range(2):
        run = cl.trace(mine, 4)
        assert len(run.solutions) == 2 and run.trouble == [] and "set to 4" in run.note
        assert type(run[0])(run.search, run.search.end).printed.endswith(
            "Solution 2: [2, 0, 3, 1]\nTotal solutions: 2\n"
        )
    step = run[1]
    assert step.stack[0] == "the program" and step.variables["n"] == 4
    assert source.splitlines()[step.line - 1].strip() == "cols.append(col)"
    assert (1, "BOARD_SIZE = 6") in type(step)(run.search, 2).moment.code(9)
    mine(4)
    assert "Solution 1: [1, 3, 0, 2]" in capsys.readouterr().out
    assert (sys.argv, sys.path, sys.modules["__main__"]) == before
    assert mine.path.read_text() == source


def test_a_neighbouring_module_is_imported_afresh(program):
    program("found = []\n", "store.py")
    assert cl.check(
        program(whole.queens().replace("found = []", "from store import *")), "n-queens"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_files_from_windows(program, encoding):
    source = "# Damenproblem für Anfänger\n" + whole.queens().replace("    ", "\t")
    assert cl.check(program(source.replace("\n", "\r\n").encode(encoding)), "n-queens")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("n = 8\nprint n", "Python 2: on line 2"),
        ("for i in xrange(8): pass", "Python 2: xrange on line 1"),
        ("def f(n:\n", "syntax error on line 1"),
        ("if 1:\n\tx = 1\n        y = 2", "mixes tabs and spaces on line 3"),
        ("def f(n) -> List[int]: pass", "from typing import List"),
        ("\0\1\2", "Python program|syntax error"),
    ],
)
def test_a_file_that_cannot_run_gets_one_sentence(tmp_path, source, words):
    (tmp_path / "bad.py").write_text(source)
    result = CliRunner().invoke(main, ["check", str(tmp_path / "bad.py"), "n-queens"])
    assert result.exit_code == 2 and re.search(words, result.stderr)
    assert len(result.stderr.splitlines()) == 1


def test_the_command(program, tmp_path):
    def run(source, *options):
        return CliRunner().invoke(main, ["check", str(program(source).path), "n-queens", *options])

    assert run(whole.queens()).exit_code == 0
    player = tmp_path / "steps.html"
    result = run(whole.queens().replace("cols.pop()", "pass"), "--json", "--save", str(player))
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["mistake"], facts["case"]) == (1, "missing", [4])
    assert "undo" in facts["hint"] and "<img" in player.read_text()


def test_the_magics(tmp_path):
    cells = [
        "import chesslab",
        f"%%check n-queens\n{whole.queens()}",
        f"%%watch 4\n{whole.queens()}",
        f"%%check n-queens\n{whole.queens().replace('cols.pop()', 'pass')}",
        "%%check n-queens\nprint 1",
    ]
    code = (
        "from IPython import InteractiveShell\nshell = InteractiveShell.instance()\n"
        f"results = [shell.run_cell(cell).result for cell in {cells!r}]\n"
        "_, right, stepper, wrong, _ = results\n"
        "print(right.ok, len(stepper.run.solutions), wrong.watch, 'n' in shell.user_ns)"
    )
    env = os.environ | {"IPYTHONDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=env)
    assert done.stdout.splitlines()[-1] == 'True 2 %%watch 4, task="n-queens" False'
    assert done.stderr.startswith("UsageError: The cell is Python 2: on line 2")


SHAPES = """
N = 6
def fits(cols, col):
    return all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols))
def by_copies(n, cols):
    if len(cols) == n:
        return [cols]
    return [s for c in range(n) if fits(cols, c) for s in by_copies(n, cols + [c])]
def into_a_list(board, row, n, solutions):
    if row == n:
        solutions.append(board[:])
    for col in range(n if row < n else 0):
        if fits(board[:row], col):
            board[row] = col
            into_a_list(board, row + 1, n, solutions)
def first_in_a_grid(board, row):
    if row == N:
        return True
    for col in range(N):
        if fits([each.index(1) for each in board[:row]], col):
            board[row][col] = 1
            if first_in_a_grid(board, row + 1):
                return True
            board[row][col] = 0
    return False
def printing(n, cols=()):
    if len(cols) == n:
        print(list(cols))
    for col in range(n):
        if fits(cols, col):
            printing(n, (*cols, col))
def from_four(n):
    if n < 4:
        raise ValueError("too small")
    return every(n)
every = lambda n: globals()["by_" + "copies"](n, [])
class Solution:
    def solveNQueens(self, n):
        return self.helper(n)
    def helper(self, n):
        return every(n)
class Queens:
    def __init__(self, n):
        self.n = n
    def solve(self):
        return every(self.n)
"""


@pytest.mark.parametrize(
    ("name", "task"),
    [("by_copies", "n-queens"), ("into_a_list", "n-queens"), ("first_in_a_grid", "any-queens")],
)
def test_the_line_for_another_signature_works_and_can_fail(tmp_path, name, task):
    names = defined(SHAPES, tmp_path)
    report = eval(f"cl.check({name}, {task!r})", names)
    assert (report.mistake, report.watch, report.run) == ("signature", None, None)
    assert "f(n)" in report.message
    line = report.hint.removeprefix("Try: ")
    assert eval(line, names).ok
    wrong = defined(SHAPES.replace("abs(c - col)", "c - col"), tmp_path)
    assert eval(line, wrong).mistake == "attacking"


@pytest.mark.parametrize("name", ["Solution", "Solution.solveNQueens", "Queens", "from_four"])
def test_classes_methods_and_refusals(tmp_path, name):
    assert cl.check(eval(name, defined(SHAPES, tmp_path)), "n-queens")
    names = defined(SHAPES.replace("abs(c - col)", "c - col"), tmp_path)
    report = eval(f"cl.check({name}, 'n-queens')", names)
    assert report.mistake == "attacking" and eval(report.watch, names).run.result


def test_a_function_that_prints_is_told_whether_that_is_right(tmp_path):
    for source, words in [(SHAPES, "prints is right"), (SHAPES.replace("abs", ""), "wrong too")]:
        printing = defined(source, tmp_path)["printing"]
        report = cl.check(printing, "n-queens")
        assert report.mistake == "no-result" and words in report.message
        assert cl.check(cl.trace(printing, 5), "n-queens").ok == (source == SHAPES)


def test_a_function_that_refuses_everything_does_not_pass():
    assert cl.check(lambda n: sys.exit("not today"), "n-queens").mistake == "no-result"


def test_the_blank_that_is_left_is_named():
    def nearly(n):
        found = []
        for col in range(n):
            found.append(col)
            ...  # un-choose
        return found

    report = cl.check(nearly, "n-queens")
    line = nearly.__code__.co_firstlineno + 4
    assert report.message == f"One ... is left to fill in, on line {line}: ...  # un-choose"


def test_a_long_case_is_abridged():
    task = cl.Task("long", [([*range(2_000)],)], valid=lambda answer, items: f"Not {items}.")
    assert len(str(cl.check(lambda items: 0, task))) < 900
