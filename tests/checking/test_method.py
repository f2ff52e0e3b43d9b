"""The method counts where it is asked for."""

import re

import pytest

import chesslab as cl
from tests.programs import other_puzzles, right
from tests.programs.build import build, source_of

SUMS = cl.Task("sums", [([],), ([5],), ([5, 2],), ([3, 1, 4, 1],)], reference=lambda xs: sum(xs))
PARTS = {
    "STEP": "xs[0] + total(xs[1:]) if xs else 0",
    "LOOP": "result = 0\n    for x in xs:\n        result += x\n    return result",
}
RECURSIVE = """
def total(xs):
    return STEP

total = lambda xs: STEP

def total(xs):
    def go(i):
        return xs[i] + go(i + 1) if xs[i:] else 0
    return go(0)

def other(xs):
    return xs[0] + total(xs[1:])
def total(xs):
    return other(xs) if xs else 0

def each(xs):
    if xs:
        yield xs[0]
        yield from each(xs[1:])
def total(xs):
    return sum(each(xs))

memo = {}
def total(xs):
    if str(xs) not in memo:
        memo[str(xs)] = STEP
    return memo[str(xs)]

table, lazy = {}, (n for n in ())
for n in range(9):
    table[n] = n
def total(xs):
    return table[xs[0]] + total(xs[1:]) if xs else lazy and 0

import functools
@functools.cache
def go(xs):
    return xs[0] + go(xs[1:]) if xs else 0
def total(xs):
    return go((*xs,))
"""
FLAT = """
def total(xs):
    LOOP

def total(xs):
    if xs is None:
        total([])
    LOOP

def total(xs):
    if xs:
        total([])
    LOOP

def total(xs):
    if xs:
        unused = total(xs[1:])
    LOOP

def total(xs, again=True):
    if again:
        return total(xs, False)
    LOOP
"""
USING = """
def total(xs):  # loops
    LOOP

def total(xs):  # loops
    xs = [0, *xs]
    while xs[1:]:
        xs[0] += xs.pop()
    return xs[0]

def total(xs):  # loops
    return len([1 for x in xs for _ in range(x)])

def total(xs):  # sum
    return sum(xs)

add = sum  # sum
def helper(xs):
    return add(xs)
def total(xs):
    return helper(xs)

from itertools import accumulate as running  # itertools
def total(xs):
    return [0, *running(xs)][-1]

def total(xs):  # itertools
    import itertools as tools
    return [0, *tools.accumulate(xs)][-1]

def total(xs):  # nothing
    '''
    while for sum
    '''
    sum = STEP
    return sum

def sum(xs):  # nothing
    return xs[0] + sum(xs[1:]) if xs else 0
def total(xs):
    return sum(xs)
"""


def programs(text):
    return re.sub("STEP|LOOP", lambda found: PARTS[found[0]], text).strip().split("\n\n")


@pytest.mark.parametrize("source", programs(RECURSIVE) + programs(FLAT))
def test_recursion_is_judged_from_the_run(source):
    total, is_recursive = build(source, "total"), source in programs(RECURSIVE)
    assert cl.check(total, SUMS).ok
    report = cl.check(total, SUMS, recursive=True)
    assert (report.ok, report.mistake) == ((True, None) if is_recursive else (False, "method"))


@pytest.mark.parametrize("source", programs(USING))
def test_only_what_is_barred_is_refused(source):
    barred = re.search(r"# (\w+)", source)[1]
    for name in ("loops", "sum", "itertools"):
        report = cl.check(build(source, "total"), SUMS, without=[name])
        assert report.mistake == ("method" if name == barred else None), name


def test_every_style_of_search_counts_as_what_it_is():
    flat = ("explicit_stack", "loop_in_place", "by_permutations")
    for name in (each for each, task in right.PROGRAMS.items() if task == "n-queens"):
        task = cl.Task("queens", range(1, 6), reference=lambda n: cl.placements("queen", n))
        report = cl.check(build(source_of(name), name), task, recursive=True)
        assert report.mistake == ("method" if name.endswith(flat) else None), name
    for name in ("maze_with_a_path", "subsets_take_or_leave", "colouring_by_names"):
        assert cl.check(getattr(other_puzzles, name), name.split("_")[0], recursive=True).ok


def test_a_wrong_answer_is_told_first_and_a_lesson_has_its_demands():
    assert cl.check(lambda xs: 0, "total").mistake == "wrong-number"
    assert "without sum" in cl.check(build("def f(xs):\n    return sum(xs)", "f"), "total").message
    with pytest.raises(cl.InputError, match="not 'loop'"):
        cl.check(sum, SUMS, without=["loop"])


@pytest.mark.parametrize(
    ("body", "verdict"), [("return [min(a), max(a)]", "right"), ("return a.sort() or a", "wrong")]
)
def test_a_method_of_ones_own_may_have_a_barred_name(body, verdict):
    source = f"class Quick:\n    def sort(self, a):\n        {body}\n"
    source += "def order(a):\n    return Quick().sort(a)"
    task = cl.Task("order", [[2, 1]], answers=[[1, 2]], without=["sort"])
    assert cl.check(build(source, "order"), task).verdict == verdict


def test_a_recursion_whose_sum_is_thrown_away_does_not_count():
    source = """
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def total(n):
    fib(n)
    return n * (n + 1) // 2
"""
    task = cl.Task("total", [1, 2, 5, 8], answers=[1, 3, 15, 36])
    assert cl.check(build(source, "total"), task, recursive=True).mistake == "method"


REMEMBERING = """
memo = {(): 0}
def total(xs):
    if (*xs,) not in memo:
        memo[(*xs,)] = xs[0] + total(xs[1:])
    return memo[(*xs,)]

def remember(function):
    seen = {}
    def call(xs):
        if str(xs) not in seen:
            seen[str(xs)] = function(xs)
        return seen[str(xs)]
    return call
@remember
def total(xs):
    return xs[0] + total(xs[1:]) if xs else 0
"""


@pytest.mark.parametrize("source", programs(REMEMBERING))
def test_a_full_memo_is_not_taken_for_a_lack_of_recursion(source):
    """A decorator can make its memo afresh. What a global held at first is not known."""
    used_before = build(source, "total")
    assert cl.check(used_before, SUMS).ok
    report = cl.check(used_before, SUMS, recursive=True)
    assert report.verdict == ("right" if "@" in source else "unjudged")
    assert report.ok or "may have held the answers" in report.message
    total = build(source, "total")
    assert all(cl.check(total, SUMS, recursive=True).ok for _ in range(3))


def test_a_loop_that_fills_a_table_never_passes_for_recursion():
    source = "table = {}\ndef total(xs):\n    table[0] = sum(xs)\n    return table[0]"
    assert not cl.check(build(source, "total"), SUMS, recursive=True).ok
    own = source.replace("table = {}\ndef total(xs):", "def total(xs):\n    table = {}")
    assert cl.check(build(own, "total"), SUMS, recursive=True).verdict == "wrong"


def test_a_memo_in_an_attribute_does_not_hide_the_recursion():
    source = """\
class Memo:
    def __init__(self, function):
        self.function, self.known = function, {}
    def __call__(self, xs):
        if str(xs) not in self.known:
            self.known[str(xs)] = self.function(xs)
        return self.known[str(xs)]
@Memo
def add(xs):
    return xs[0] + add(xs[1:]) if xs else 0
def total(xs):
    return add(xs)
"""
    total = build(source, "total")
    assert all(cl.check(total, SUMS, recursive=True).ok for _ in range(2))
