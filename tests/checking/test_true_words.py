"""The words for a cause must be true of its line. Beside a missing test, others may be right."""

from math import factorial

import pytest

import chesslab as cl
from tests.programs.build import build, source_of

QUEENS = """\
def safe(cols, col):
    for row, other in enumerate(cols):
        if other == col:
            return False
    return True

def solve(n, cols=()):
    if len(cols) == n:
        return [cols]
    found = []
    for col in range(n):
        if safe(cols, col):
            found += solve(n, (*cols, col))
    return found
"""


def test_the_only_test_is_named_but_may_be_right():
    report = cl.check(build(QUEENS, "solve"), "n-queens")
    assert report.line == 3 and "wrong or missing" in report.why


def test_a_test_is_not_singled_out_because_the_others_have_not_run():
    other = "    for _ in cols[99:]:\n        if col < 0:\n            return False\n"
    source = QUEENS.replace("    return True\n", f"{other}    return True\n")
    assert cl.check(build(source, "solve"), "n-queens").where == "Line 8: return True"


def test_to_return_the_first_call_of_a_loop_is_an_early_end():
    source = """\
def solve(items, order=(), found=None):
    found = [] if found is None else found
    if len(order) == len(items):
        found.append(order)
    for item in items:
        if item not in order:
            return solve(items, (*order, item), found)
    return found
"""
    report = cl.check(build(source, "solve"), "permutations")
    assert (report.line, report.cause) == (7, "an early end")


def test_a_clash_that_is_only_in_the_answer_is_not_looked_for_among_the_choices():
    source = QUEENS.replace("other == col", "abs(other - col) in (0, len(cols) - row)")
    report = cl.check(build(source.replace("[cols]", "[sorted(cols)]"), "solve"), "n-queens")
    assert report.mistake == "attacking" and report.hint.startswith("In cols there is never")


def test_a_list_of_one_short_text_is_quoted_as_a_list():
    assert "It gives ['(']," in cl.check(lambda n: ["(" * n], "brackets").message


def test_a_search_that_gives_only_true_is_asked_for_its_answer():
    report = cl.check(lambda neighbours, k: True, "colour-map")
    assert report.verdict == "unjudged" and "must give the answer itself" in report.hint


def test_no_edit_is_run_of_code_that_reaches_a_file_by_a_global(tmp_path):
    def queens(log):
        source = "def queens(n):\n    LOG.write_text(LOG.read_text() + '.')\n    if n > 9:\n"
        function = build(f"{source}        return 0\n    return n\n", "queens")
        function.__globals__["LOG"] = log
        log.write_text("")
        return function

    report = cl.check(queens(log := tmp_path / "log"), "count-queens")
    calls = log.read_text()
    assert (report.verdict, report.line, log.read_text()) == ("wrong", None, calls)


def test_a_missing_undo_shows_the_variable_before_and_after():
    source = """\
def rooks(n):
    used = set()
    def place(row):
        total = int(row == n)
        for col in range(n):
            if col not in used:
                used.add(col)
                total += place(row + 1)
        return total
    return place(0)
"""
    report = cl.check(build(source, "rooks"), cl.Task("rooks", range(1, 6), reference=factorial))
    assert (report.line, report.cause) == (7, "a missing undo")
    assert report.why.endswith("Before it, used is {0}. Later on, it is {0, 1}.")


@pytest.mark.parametrize(
    ("answer", "mistake"), [([1, 2, 2], "repeated"), (7, "unreadable"), ([1], "missing")]
)
def test_a_list_is_judged_against_a_set(answer, mistake):
    assert cl.check(lambda n: answer, cl.Task("pair", [0], answers=[{1, 2}])).mistake == mistake


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError()", "Not started yet."),
        ("n += 1\n    raise NotImplementedError()", "is still there. Delete it."),
        ("return helper()\ndef helper():\n    raise NotImplementedError()", "It calls helper,"),
    ],
)
def test_a_line_that_only_holds_the_place_is_no_crash(body, words):
    report = cl.check(build(f"def count(n):\n    {body}", "count"), "count-queens")
    assert not report.started and words in report.message


def test_a_mark_that_no_edit_brings_back_is_shown_where_it_is_read():
    source = source_of("queens_with_counters").replace("heat[i][j] += by", "pass")
    report = cl.check(build(source, "queens_with_counters"), "n-queens")
    assert report.cause == "a missing mark" and "heat[r][c] == 0" in report.where
