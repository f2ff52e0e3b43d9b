"""A row of choices is drawn by a puzzle's rules only if it is that puzzle's path."""

from itertools import permutations

import pytest

import chesslab as cl


class Parts(cl.Puzzle):
    """The ways to write n as a sum."""

    def __init__(self, n):
        self.n = n

    def options(self, path):
        return range(1, self.n - sum(path) + 1)

    def conflict(self, path, part):
        return None

    def is_solution(self, path):
        return sum(path) == self.n


class FromOne(Parts):
    def conflict(self, path, part):
        return None if path or part == 1 else "the first part is 1"


class Falling(Parts):
    is_ordered = False

    def conflict(self, path, part):
        return "it is larger than the last" if path and part > path[-1] else None


class Langford(cl.Puzzle):
    """The two k's have k places between them."""

    def __init__(self, n):
        self.n = n

    def options(self, path):
        return range(1, self.n + 1) if len(path) < 2 * self.n else ()

    def conflict(self, path, k):
        is_due = k not in path or path.index(k) == len(path) - k - 1
        return None if is_due else "its twin is at another distance"

    def is_solution(self, path):
        return len(path) == 2 * self.n


def sums_of_three(n):
    found = []
    for first in range(1, n):
        for second in range(1, n - first):
            parts = [first, second, n - first - second]
            found.append(parts)
    return found


def orders(items):
    found = []
    for order in permutations(items):
        found.append(order)
    return found


def from_the_end(n):
    found = []

    def grow(parts):
        if sum(parts) == n and parts[0] == 1:
            found.append(parts)
        for part in range(1, n - sum(parts) + 1):
            grow([part, *parts])

    grow([])
    return found


def rising_with_a_gap(n):
    found = []

    def grow(parts):
        if sum(parts) == n:
            found.append(parts)
        for part in range(parts[-1] + 1 if parts else 1, n - sum(parts) + 1):
            grow([*parts, part])

    grow([])
    return found


def half_undone(n):
    row, found = [0] * (2 * n), []

    def place(k):
        if k == 0:
            return found.append(row[:])
        for at in range(2 * n - k - 1):
            if row[at] == row[at + k + 1] == 0:
                row[at] = row[at + k + 1] = k
                place(k - 1)
                row[at] = 0

    place(n)
    return found


@pytest.mark.parametrize(
    ("function", "case", "task"),
    [(sums_of_three, 5, cl.Task("sums", [5], puzzle=Parts)), (orders, [1, 2, 3], "permutations")],
)
def test_a_choice_that_keeps_its_place_is_shown_in_that_place(function, case, task):
    run = cl.trace(function, case, task=task)
    shown = [[*step.scene.values.values()] for step in run[1:]]
    assert shown == [[*map(str, each)] for each in run.result]
    assert run.solutions == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("function", "n", "puzzle"),
    [(from_the_end, 4, FromOne), (rising_with_a_gap, 6, Falling), (half_undone, 3, Langford)],
)
def test_a_row_that_is_filled_in_another_order_is_not_judged(function, n, puzzle):
    run = cl.trace(function, n, task=cl.Task("rows", [n], puzzle=puzzle))
    assert run.solutions is None and not run.trouble
    assert not [step for step in run if "rule" in step.sentence or "taken back" in step.sentence]


def test_queens_that_are_put_in_front_make_no_false_tree():
    def queens(n, cols=()):
        safe = (c for c in range(n) if all(abs(c - d) not in (0, k) for k, d in enumerate(cols, 1)))
        return 1 if len(cols) == n else sum(queens(n, (col, *cols)) for col in safe)

    # The search of four queens has 17 nodes: Knuth, The Art of Computer Programming, 7.2.2.
    assert len(cl.trace(queens, 4).search.tree) - 1 == 17
