"""The keys agree with a trace that is made without the kit's recorder."""

import re
import runpy
import subprocess
import sys

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pypdf import PdfReader

import chesslab as cl
from chesslab.assessment import printing
from chesslab.assessment.worksheet import viva_paper
from tests.brute import ROOT
from tests.programs.build import build
from tests.programs.own_puzzles import Dice

STAIRS = "def stairs(n):\n    return 1 if n < 2 else stairs(n - 1) + stairs(n - 2)"
WAYS = """\
def ways(coins, target):
    if not coins:
        return int(target == 0)
    return ways(coins[1:], target) + ways(coins[1:], target - coins[0])
"""
ROOKS = """\
def rooks(n, holes):
    cols = []

    def extend():
        for col in range(n if len(cols) < n else 0):
            if all(c != col and abs(c - col) != len(cols) - r for r, c in enumerate(cols)):
                if (len(cols), col) not in holes:
                    cols.append(col)
                    extend()
                    cols.pop()

    extend()
"""
stairs = build(STAIRS, "stairs")


def coins(rng):
    values = rng.sample(range(1, 9), 3)
    return values, sum(rng.sample(values, 2))


def logged(source, name, case):
    """Each call as [its text, the stack when it began, its result], by a wrapper round it."""
    function, calls, stack = build(source, name), [], []

    def wrapper(*arguments):
        stack.append(f"{name}({', '.join(map(repr, arguments))})")
        calls.append(entry := [stack[-1], stack[:]])
        entry.append(function(*arguments))
        stack.pop()
        return entry[-1]

    function.__globals__[name] = wrapper
    wrapper(*case)
    return calls


def test_the_calls_of_a_run():
    calls = cl.trace(stairs, 5).calls
    expected = logged(STAIRS, "stairs", (5,))
    assert [(f"{c.name}({c.arguments['n']})", c.depth + 1, c.result) for c in calls] == [
        (text, len(stack), result) for text, stack, result in expected
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_key_agrees_with_an_independent_trace(seed):
    sheet = cl.worksheet(build(WAYS, "ways"), coins, versions=3, seed=seed)
    for case, paper in zip(sheet.cases, sheet._papers, strict=True):
        calls, (order, stack, results) = logged(WAYS, "ways", case), paper.problems
        assert order.answers == [text for text, *_ in calls[:8]]
        number = int(re.search(r"number (\d+)", stack.text)[1])
        assert [*filter(None, stack.answers)] == calls[number - 1][1]
        assert results.answers == [repr(result) for *_, result in calls]
        assert results.depths == [len(its) for _, its, _ in calls]


def test_the_boards_of_the_key_agree_with_a_list_that_logs_itself():
    def holes(rng):
        return 4, rng.sample(cl.Board(4).squares, 2)

    sheet = cl.worksheet(build(ROOKS, "rooks"), holes, task="queens-with-holes")
    log = "cols = Logged()\n"
    logging = build(ROOKS.replace("cols = []\n", log), "rooks")
    boards = []

    class Logged(list):
        def append(self, col):
            super().append(col)
            boards.append([*enumerate(self)])

    logging.__globals__["Logged"] = Logged
    logging(*sheet.cases[0])
    problem = sheet._papers[0].problems[-1]
    assert problem.text.endswith("Read “cols” as one column per row.")
    moves = map(int, re.findall(r"after choice (\d+)", problem.text))
    assert [each.pieces for each in problem.boards[1:]] == [boards[move - 1] for move in moves]


def test_versions_differ_are_alike_in_size_and_follow_the_seed():
    def sheet(seed):
        return cl.worksheet(build(WAYS, "ways"), coins, versions=5, seed=seed).cases

    assert sheet(1) == sheet(1) != sheet(2) and len({*map(repr, sheet(1))}) == 5
    (a,), (b,) = cl.worksheet(stairs, lambda rng: (rng.randint(3, 6),), versions=2, seed=1).cases
    assert b == a + 1


@pytest.mark.parametrize(("paper", "inches"), [("A4", (8.27, 11.69)), ("Letter", (8.5, 11))])
def test_the_answers_are_in_the_key_alone(tmp_path, paper, inches):
    sheet = cl.worksheet(stairs, lambda rng: rng.randint(4, 5), versions=2, title="$a$ <b>")
    sheet.save(tmp_path / "exam.pdf", paper)
    exam, key = (PdfReader(tmp_path / name).pages for name in ("exam.pdf", "exam-key.pdf"))
    assert len(exam) == len(key) == 2
    assert [round(side / 72, 2) for side in exam[0].mediabox[2:]] == [*inches]
    assert "$a$ <b>" in exam[0].extract_text()
    assert "stairs(2)" in key[0].extract_text() and "stairs(2)" not in exam[0].extract_text()


@pytest.mark.parametrize(
    ("source", "maker", "versions", "words"),
    [
        (STAIRS, lambda rng: rng.randint(3, 6), 4, "too few different cases"),
        (STAIRS, lambda rng: 4, 2, "too few different cases"),
        (STAIRS, lambda rng: 12, 1, "too large for a page"),
        ("def stairs(n):\n    while True:\n        n += 1", lambda rng: 1, 1, "never ends"),
        ("def stairs(n):\n    return n[0]", lambda rng: 1, 1, r"stairs\(1\) crashes"),
        ("def stairs(n):\n    return ... + n", lambda rng: 1, 1, r"stairs\(1\) is not written"),
        ("import random\ndef stairs(n):\n    return random.random()", lambda rng: 1, 1, "random"),
        (STAIRS, [3, 4], 1, "a maker of cases"),
        ("class stairs:\n    pass", lambda rng: (), 1, "prints a function"),
    ],
)
def test_bad_input_is_named(source, maker, versions, words):
    with pytest.raises(cl.InputError, match=words):
        cl.worksheet(build(source, "stairs"), maker, versions=versions)


def test_one_command_makes_the_four_quizzes(tmp_path):
    command = [
        sys.executable,
        ROOT / "tools/quizzes.py",
        tmp_path,
        "--seed",
        "a",
        "--versions",
        "1",
    ]
    subprocess.run(command, check=True)
    for week in range(1, 5):
        for name in (f"week-{week}.pdf", f"week-{week}-key.pdf"):
            (page,) = PdfReader(tmp_path / name).pages
            assert "3. " in page.extract_text() and "gone" not in page.extract_text()


def test_a_call_that_raises_returns_nothing():
    source = (
        "def f(n):\n    1 // n\n    try:\n        f(0)\n    except Exception:\n        return 7"
    )
    run = cl.trace(build(source, "f"), 1)
    assert [each.result for each in run.calls] == [7, None]
    assert not [step for step in run if "returns None" in step.sentence]


REMEMBERING = [
    "from functools import cache\n@cache\n" + STAIRS,
    "def stairs(n, memo={}):\n    if n not in memo:\n"
    "        memo[n] = 1 if n < 2 else stairs(n - 1) + stairs(n - 2)\n    return memo[n]",
    "memo = {}\ndef stairs(n):\n    if n not in memo:\n"
    "        memo[n] = 1 if n < 2 else stairs(n - 1) + stairs(n - 2)\n    return memo[n]",
]


@pytest.mark.parametrize("source", REMEMBERING)
def test_each_version_begins_with_an_empty_memo(source):
    sheet = cl.worksheet(build(source, "stairs"), lambda rng: rng.randint(5, 8), versions=2)
    for (n,), paper in zip(sheet.cases, sheet._papers, strict=True):
        assert paper.problems[0].answers[:4] == [f"stairs({n - down})" for down in range(4)]
        assert all(line == "memo = {}" for line in paper.code if line.startswith("memo"))


def test_a_memo_that_has_every_answer_makes_no_exam():
    filled = build(REMEMBERING[-1].replace("{}", "dict()"), "stairs")
    filled(8)
    with pytest.raises(cl.InputError, match="memo filled already"):
        cl.worksheet(filled, lambda rng: rng.randint(5, 8), versions=2)


def test_the_page_shows_a_global_as_it_was_before_the_call():
    source = "total = 0\ndef stairs(n):\n    global total\n    total += 1\n"
    source += "    return n and stairs(n - 1) or total"
    sheet = cl.worksheet(build(source, "stairs"), lambda rng: rng.randint(4, 5), versions=2)
    assert [paper.code[0] for paper in sheet._papers] == ["total = 0"] * 2


def test_a_set_is_gone_through_in_an_order_that_the_page_states():
    source = "def pick(last, rest):\n    for each in rest:\n        pick(each, rest - {each})"
    (paper,) = cl.worksheet(build(source, "pick"), lambda rng: (0, {8, 1, 16}))._papers
    assert "sorted order" in paper.code[-1]
    lasts = [int(re.findall(r"\d+", each)[0]) for each in paper.problems[0].answers]
    assert lasts == [0, 1, 8, 16, 16, 8, 8, 1]


def test_versions_have_different_answers_where_they_can():
    source = "def down(n, noise):\n    return n and down(n - 1, noise)"
    sheet = cl.worksheet(
        build(source, "down"), lambda rng: (rng.randint(5, 7), rng.random()), versions=3
    )
    assert sorted(n for n, _ in sheet.cases) == [5, 6, 7]


@pytest.mark.parametrize("seed", range(4))
def test_a_wall_that_the_search_never_meets_makes_no_other_key(seed):
    def maze(rng):
        far = "".join(rng.choices(".#", k=3))
        return ([rng.choice([".....", "...#."]), "##...", "###..", f"{far}#.", "####."],)

    walk = runpy.run_path(str(ROOT / "coursework" / "quiz_code.py"))["walk"]
    sheet = cl.worksheet(walk, maze, versions=2, seed=seed, task="maze")
    assert {rows[0] for (rows,) in sheet.cases} == {".....", "...#."}


def test_the_calls_that_a_cache_answers_are_said_to_be_left_out():
    cached = build(f"from functools import cache\n@cache\n{STAIRS}", "stairs")
    for function, is_said in [(cached, True), (stairs, False)]:
        (paper,) = cl.worksheet(function, lambda rng: (4,))._papers
        assert ("the cache answers" in paper.code[-1]) == is_said
        assert ("the cache answers" in cl.trace(function, 5).note) == is_said


def test_a_line_that_waits_for_a_helper_is_counted_once():
    source = "def two():\n    return 2\ndef total(n):\n    found = 0\n"
    source += "    for each in range(n):\n        found += two()\n    return found"
    (paper,) = cl.worksheet(build(source, "total"), lambda rng: 4)._papers
    assert "“found += two()” has just run to its end 3 times" in paper.problems[-1].text
    assert paper.problems[-1].answers == ["n = 4", "found = 6", "each = 2"]


def test_a_long_title_leaves_room_for_the_name():
    title = "CS 201 Data Structures and Algorithms, Midterm 2"
    (paper,) = cl.worksheet(build(WAYS, "ways"), coins, title=title)._papers
    (page, *_) = printing._Pages(paper, printing.SIZES["a4"], is_key=False).figures
    renderer = FigureCanvasAgg(page).get_renderer()
    heading, name = (text.get_window_extent(renderer) for text in page.axes[0].texts[:2])
    assert heading.x1 < name.x0


def test_the_page_shows_the_search_that_a_puzzle_gets_from_its_rules():
    def rolls(dice, total):
        return list(Dice(dice, total).solutions())

    (paper,) = cl.worksheet(rolls, lambda rng: (2, 3))._papers
    assert "    for choice in puzzle.options(path):" in paper.code
    paths = [(), (1,), (1, 1), (1, 2), (2,), (2, 1), (3,)]
    assert paper.problems[0].answers == [f"search({path})" for path in paths]
    with pytest.raises(cl.InputError, match="calls the kit's solver"):
        viva_paper(rolls, lambda rng: (2, 3), "seed", {})


def test_no_board_is_asked_for_where_the_list_keeps_old_choices():
    source = """\
def rolls(dice, total):
    faces, found = [0] * dice, []

    def roll(at):
        if at == dice:
            return found.extend([faces[:]] * (sum(faces) == total))
        for faces[at] in range(1, 7):
            roll(at + 1)

    roll(0)
    return found
"""
    task = cl.Task("dice", [(2, 3)], puzzle=Dice)
    function = build(source, "rolls")
    assert cl.trace(function, 2, 3, task=task).solutions
    (paper,) = cl.worksheet(function, lambda rng: (2, 3), task=task)._papers
    assert not any("that stand" in each.text for each in paper.problems)


@pytest.mark.parametrize("week", [2, 4])
def test_the_stack_that_a_quiz_asks_for_does_not_spell_out_a_board_that_it_asks_for(week):
    function, maker, options = runpy.run_path(str(ROOT / "tools/quizzes.py"))["QUIZZES"][week - 1]
    for paper in cl.worksheet(function, maker, versions=8, seed="a", **options)._papers:
        stack, boards = paper.problems[1], next(each for each in paper.problems if each.boards)
        squares = ", ".join(re.findall(r"\(\d, \d\)", " ".join(stack.answers)))
        assert "stack" in stack.text and squares and squares not in boards.answers


POPPING = """\
def paths(graph, node):
    total, left = node == 0, set(graph[node])
    while left:
        total += paths(graph, left.pop())
    return total
"""


def test_a_set_is_popped_in_sorted_order():
    graph = {0: [], 1: [0], 2: [0], 8: [0], 9: [8, 2, 1]}  # Python would pop the 8 first.
    (paper,) = cl.worksheet(build(POPPING, "paths"), lambda rng: (graph, 9))._papers
    assert paper.problems[0].answers == [f"paths({node})" for node in (9, 1, 0, 2, 0, 8, 0)]
    assert "sorted order" in paper.code[-1]


def test_the_paper_has_the_attributes_of_a_class():
    source = """\
import chesslab as cl
class Coins(cl.Puzzle):
    COINS, TOTAL = [2, 3], 6
    def options(self, path):
        return self.COINS
    def conflict(self, path, coin):
        return "too much" if sum(path) + coin > self.TOTAL else None
    def is_solution(self, path):
        return sum(path) == self.TOTAL
def pay():
    return list(Coins().solutions())
"""
    code = cl.worksheet(build(source, "pay"), lambda rng: ())._papers[0].code
    assert code[:2] == ["class Coins(cl.Puzzle):", "    COINS, TOTAL = [2, 3], 6"]


def test_a_line_that_is_asked_about_is_known_by_its_text():
    source = """\
def climb(n):
    height = rests = 0
    while height < n:
        height += 1
        while height % 4:
            height += 1
        rests += 2
    return rests
"""
    (paper,) = cl.worksheet(build(source, "climb"), lambda rng: (12,))._papers
    assert "“rests += 2” has just run to its end 2 times" in paper.problems[0].text
    assert paper.problems[0].answers == ["n = 12", "height = 8", "rests = 4"]


def test_a_case_that_prints_as_an_address_is_refused():
    with pytest.raises(cl.InputError, match="does not show its case"):
        cl.worksheet(build(STAIRS, "stairs"), lambda rng: (object(),))


def test_a_long_answer_is_whole_in_the_key_and_has_room(tmp_path):
    class Days(Dice):
        def options(self, path):
            return ["Wednesday"] if len(path) < self.dice else []

        def conflict(self, path, day):
            return None

        def is_solution(self, path):
            return len(path) == self.dice

    def solve(dice, total):
        return list(Days(dice, total).solutions())

    task = cl.Task("days", [(5, 0)], puzzle=Days)
    cl.worksheet(solve, lambda rng: (5, 0), task=task).save(tmp_path / "exam.pdf")
    sizes = {}
    for page in PdfReader(tmp_path / "exam-key.pdf").pages:
        page.extract_text(visitor_text=lambda text, *rest: sizes.update({text.strip(): rest[-1]}))
    assert sizes[f"search() with {('Wednesday',) * 5}"] == 9


MEMOISED = """\
def remembering(function):
    known = {}
    def wrapper(*case):
        if case not in known:
            known[case] = function(*case)
        return known[case]
    return wrapper
@remembering
def down(n):
    return n and down(n - 1)
"""
SHARES = """\
def share(n):
    return 6 // n + share(n - 1)
def safely(n):
    try:
        return share(n)
    except ZeroDivisionError:
        return -1
"""


def answers_of(function, *case):
    (paper,) = cl.worksheet(function, lambda rng: case)._papers
    return [[*each.answers] for each in paper.problems]


def test_a_home_made_decorator_is_printed_and_runs_once_for_each_call():
    (paper,) = cl.worksheet(build(MEMOISED, "down"), lambda rng: 1)._papers
    assert paper.code == [*MEMOISED.splitlines(), "", ">>> down(1)"]
    assert paper.problems[0].answers == ["wrapper(1)", "down(1)", "wrapper(0)", "down(0)"]


TREES = """\
from dataclasses import dataclass
@dataclass
class Tree:
    value: int
    below: tuple = ()
    def total(self):
        return self.value + sum(each.total() for each in self.below)
def total(tree):
    return tree.total()
"""
MEMO_INSIDE = """\
class Stairs:
    def __init__(self):
        self.memo = {0: 1, 1: 1}
    def ways(self, n):
        if n not in self.memo:
            self.memo[n] = self.ways(n - 1) + self.ways(n - 2)
        return self.memo[n]
"""
DIGITS = "def digits(n, base=BASE):\n    return n and 1 + digits(n // base, base)\n"


@pytest.mark.parametrize(
    ("source", "case", "words"),
    [
        (f"BASE = 3\n{DIGITS}f = digits", "30", "'BASE' is not defined"),
        (f"from functools import *\nBASE = 3\n{DIGITS}f = partial(digits)", "30", "not defined"),
        (
            MEMOISED.replace("@remembering\n", "") + "f = down = remembering(down)",
            "2",
            "other calls",
        ),
        (f"{MEMO_INSIDE}f = Stairs().ways\nf(3)", "4", "other calls"),
        (f"{TREES}ROOT = Tree(1)\ndef f(n):\n    return n and f(n - ROOT.value)", "3", "'ROOT'"),
        (f"{TREES}f = total\nTree.__repr__ = lambda _: 'Tree(1)'", "Tree(1, (Tree(2),))", "other"),
    ],
)
def test_a_paper_that_could_not_be_answered_from_the_page_is_refused(source, case, words):
    function, case = build(f"{source}\nboth = f, {case}", "both")
    with pytest.raises(cl.InputError, match=f"would not show all.*{words}"):
        cl.worksheet(function, lambda rng: case)


def test_a_method_that_goes_through_a_tree_has_all_its_calls():
    source = f"{TREES}both = Tree.total, Tree(1, (Tree(2, (Tree(4),)), Tree(8)))"
    assert answers_of(*build(source, "both"))[0] == ["15", "6", "4", "8"]


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (f"{MEMO_INSIDE}both = Stairs().ways, 3", "Stairs().ways(3)"),
        ("def f(g, n):\n    return n and g(f(g, n - 1) - 1)\nboth = f, (abs, 3)", "f(abs, 3)"),
    ],
)
def test_a_call_is_printed_as_one_would_type_it(source, call):
    function, case = build(source, "both")
    assert cl.worksheet(function, lambda rng: case)._papers[0].code[-1] == f">>> {call}"


def test_a_lambda_goes_by_its_name():
    fact = build("fact = lambda n: n * fact(n - 1) if n else 1", "fact")
    assert answers_of(fact, 2)[0] == ["fact(2)", "fact(1)", "fact(0)"]


def test_a_call_that_raises_has_no_result_in_the_key():
    source = SHARES.replace("6 // n + share(n - 1)", "6 // n if n < 2 else share(1) + share(n - 2)")
    assert answers_of(build(source, "safely"), 2)[2] == ["an error", "6", "an error"]


def test_a_key_never_holds_the_few_words_that_stand_for_an_object():
    source = "class N:\n    pass\ndef f(n):\n    return n and (f(n - 1), N())[1]"
    assert "<N>" not in repr(answers_of(build(source, "f"), 3))


def test_the_runs_of_a_line_are_counted_over_all_calls():
    source = (
        "def f(n):\n    total = 0\n    for each in range(3):\n        total += each\n"
        "    return total\ndef g(n): return f(n) + f(n)"
    )
    (paper,) = cl.worksheet(build(source, "g"), lambda rng: 7)._papers
    assert "“total += each” has just run to its end 4 times" in paper.problems[-1].text
    assert paper.problems[-1].answers == ["n = 7", "total = 0", "each = 0"]


def test_a_paper_on_a_generator_asks_for_its_list():
    source = "def evens(n):\n    if n > 0:\n        yield from evens(n - 2)\n        yield n"
    (paper,) = cl.worksheet(build(source, "evens"), lambda rng: (6,))._papers
    assert paper.code[-1] == ">>> list(evens(6))" and paper.problems[-1].answers == ["[2, 4, 6]"]
