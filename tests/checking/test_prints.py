"""A way of printing never makes a right search wrong, nor is the search blamed for its print."""

import pytest

import chesslab as cl

QUEENS = """\
def solve(n, cols):
    if len(cols) == n:
        found.append(cols)
    for col in range(n):
        if all(abs(col - c) not in (0, len(cols) - r) for r, c in enumerate(cols)):
            solve(n, cols + [col])
found = []
solve(int(input()), [])
"""
SUBSETS = """\
def grow(items, bag):
    if items:
        grow(items[1:], bag)
        grow(items[1:], bag + items[:1])
    elif bag:
        print(bag)
    else:
        EMPTY
grow([1, 2, 3], [])
"""
COLOURING = """\
from itertools import product
def colour(graph, k):
    for colours in product(range(k), repeat=len(graph)):
        if all(colours[a] != colours[b] for a in range(len(graph)) for b in graph[a]):
            for node, own in enumerate(colours):
                print("Vertex", node, SIGN, "Color", own)
            return
"""


def checked(folder, source, task):
    (folder / "mine.py").write_text(source, "utf-8")
    return cl.check(cl.script(folder / "mine.py"), task)


@pytest.mark.parametrize(
    ("source", "task", "verdict"),
    [
        (QUEENS + "for at, e in enumerate(found, 1): print(at, *e)", "n-queens", "unjudged"),
        (QUEENS + "for e in found:\n print(e)\n if input() != 'y': break", "n-queens", "unjudged"),
        (SUBSETS.replace("EMPTY", "print([])"), "subsets", "unjudged"),
        (SUBSETS.replace("EMPTY", "print('∅')"), "subsets", "unjudged"),
        (SUBSETS.replace("EMPTY", "print('no item')"), "subsets", "unjudged"),
        (SUBSETS.replace("EMPTY", "pass"), "subsets", "wrong"),
        (COLOURING.replace("SIGN", "'--->'"), "colouring", "right"),
        (COLOURING.replace("SIGN", "'='"), "colouring", "unjudged"),
    ],
    ids=range(8),
)
def test_an_answer_that_may_be_in_the_print_is_not_called_missing(tmp_path, source, task, verdict):
    assert checked(tmp_path, source, task).verdict == verdict


def test_a_slip_in_the_printing_loop_is_shown_there(tmp_path):
    assert checked(tmp_path, QUEENS + "for e in found[1:]:\n    print(e)", "n-queens").line == 9
