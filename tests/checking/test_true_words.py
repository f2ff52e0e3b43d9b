"""What a report says of a fault must be true of that very program."""

import pytest

import chesslab as cl
from tests.programs.build import build

SUBSETS = """\
def subsets(items):
    if not items:
        return [[]]
    smaller = subsets(items[1:])
    bigger = []
    for each in smaller:
        bigger.append([items[0]] + each)
    return smaller + bigger
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line"), [("smaller + bigger", "bigger", 8), ("[1:]", "[:-1]", 4)]
)
def test_a_line_that_can_make_up_for_the_fault_is_not_shown_alone(right, wrong, line):
    report = cl.check(build(SUBSETS.replace(right, wrong), "subsets"), "subsets")
    assert f"line {line}:" in report.where.lower()


def test_a_line_does_not_get_the_variable_that_it_overwrites():
    source = """\
def used(row, col):
    seen = set(row)
    seen = set(col)
    return seen
"""
    cases = [([n], [n + 1, 2 * n]) for n in range(1, 7)]
    task = cl.Task("used", cases, reference=lambda row, col: {*row, *col})
    report = cl.check(build(source, "used"), task)
    assert report.line == 3 and "gets seen" not in report.why


def test_right_lines_are_not_called_wrong_for_certain_where_a_return_is_missing():
    source = """\
def count(n):
    cols, found = [0] * n, []
    def place(row):
        if row == n:
            found.append(1)
        for col in range(n):
            cols[row] = col
            if all(cols[r] != col and abs(cols[r] - col) != row - r for r in range(row)):
                place(row + 1)
    place(0)
    return len(found)
"""
    report = cl.check(build(source, "count"), "count-queens")
    assert report.line == 5 and "missing" in report.why


def test_a_repeat_in_another_order_is_called_that():
    def twice(order):
        return lambda items: [
            *build(SUBSETS, "subsets")(items),
            *[items[::order]] * (len(items) > 1),
        ]

    assert cl.check(twice(-1), "subsets").message.endswith("2 times, in different orders.")
    assert cl.check(twice(1), "subsets").message.endswith("comes 2 times.")
