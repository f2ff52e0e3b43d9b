"""Right programs whose boards are hard to find. They are only watched, so they return anything."""

import sys
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from tests.programs.right import JUMPS, clear


def queens_three_lists(n):
    out = []

    def dfs(qs, difs, sums):
        p = len(qs)
        if p == n:
            out.append(qs)
        for q in range(n):
            if q not in qs and p - q not in difs and p + q not in sums:
                dfs(qs + [q], difs + [p - q], sums + [p + q])

    dfs([], [], [])
    return [["." * i + "Q" + "." * (n - i - 1) for i in each] for each in out]


def queens_reset_to_zero(n):
    b = [0] * n

    def go(r):
        for c in range(n if r < n else 0):
            if clear(b[:r], c):
                b[r] = c
                go(r + 1)
                b[r] = 0

    go(0)


def queens_overwriting_minus_one(n):
    def go(b, r):
        for c in range(n if r < n else 0):
            b[r] = c
            if clear(b[:r], c):
                go(b, r + 1)

    go([-1] * n, 0)


def queens_by_swapping(n):
    a = list(range(n))

    def go(i):
        for j in range(i, n):
            if clear(a[:i], a[j]):
                a[i], a[j] = a[j], a[i]
                go(i + 1)
                a[i], a[j] = a[j], a[i]

    go(0)


def queens_crosses_on_copies(n):
    def go(g, r):
        for c in range(n if r < n else 0):
            if g[r][c] == " ":
                h = [line[:] for line in g]
                for i in range(r, n):
                    for j in range(n):
                        if i == r or j == c or abs(j - c) == i - r:
                            h[i][j] = "x"
                h[r][c] = "Q"
                go(h, r + 1)

    go([[" "] * n for _ in range(n)], 0)


def queens_among_counters(n):
    g = [[0] * n for _ in range(n)]

    def spread(r, c, by):
        for i in range(r + 1, n):
            for j in {c, c - i + r, c + i - r} & set(range(n)):
                g[i][j] += by

    def go(r):
        for c in range(n if r < n else 0):
            if g[r][c] == 0:
                g[r][c] = -1
                spread(r, c, 1)
                go(r + 1)
                spread(r, c, -1)
                g[r][c] = 0

    go(0)


def queens_only_sets(n):
    files, ups, downs = set(), set(), set()

    def go(r):
        for c in range(n if r < n else 0):
            if c not in files and r + c not in ups and r - c not in downs:
                files.add(c), ups.add(r + c), downs.add(r - c)
                go(r + 1)
                files.remove(c), ups.remove(r + c), downs.remove(r - c)

    go(0)


def queens_breadth_first(n):
    waiting = deque([()])
    while waiting:
        state = waiting.popleft()
        waiting.extend((*state, c) for c in range(n) if len(state) < n and clear(state, c))


def queens_pairs_from_one(n, down=None):
    down = down or []
    r = len(down) + 1
    for c in range(1, n + 1 if r <= n else 0):
        if all(c != j and abs(c - j) != r - i for i, j in down):
            queens_pairs_from_one(n, [*down, (r, c)])


def queens_grid_from_one(n):
    g = [[0] * (n + 1) for _ in range(n + 1)]

    def go(r):
        for c in range(1, n + 1 if r <= n else 0):
            if clear([line.index(1) for line in g[1:r]], c):
                g[r][c] = 1
                go(r + 1)
                g[r][c] = 0

    go(1)


@dataclass
class Spot:
    x: int
    y: int


def queens_as_objects(n):
    down = []

    def go(r):
        for c in range(n if r < n else 0):
            if clear([spot.y for spot in down], c):
                down.append(Spot(r, c))
                go(r + 1)
                down.pop()

    go(0)


class State(NamedTuple):
    size: int
    taken: tuple


def queens_in_states(n, state=None):
    state = state or State(n, ())
    for c in range(n if len(state.taken) < n else 0):
        if clear(state.taken, c):
            queens_in_states(n, State(n, (*state.taken, c)))


def queens_flat(n):
    cells = bytearray(n * n)

    def go(r):
        for c in range(n if r < n else 0):
            if clear([i % n for i in range(r * n) if cells[i]], c):
                cells[r * n + c] = 1
                go(r + 1)
                cells[r * n + c] = 0

    go(0)


def tour_with_a_margin(n):
    g = [
        [0 if 2 <= r < n + 2 and 2 <= c < n + 2 else -1 for c in range(n + 4)] for r in range(n + 4)
    ]

    def go(r, c, k):
        g[r][c] = k
        if k == n * n or any(g[r + i][c + j] == 0 and go(r + i, c + j, k + 1) for i, j in JUMPS):
            return True
        g[r][c] = 0

    go(2, 2, 1)


def tour_on_a_graph(n):
    near = {
        r * n + c: [(r + i) * n + c + j for i, j in JUMPS if 0 <= r + i < n and 0 <= c + j < n]
        for r in range(n)
        for c in range(n)
    }
    route = []

    def go(v):
        route.append(v)
        if len(route) == n * n or any(w not in route and go(w) for w in near[v]):
            return True
        route.pop()

    go(0)


def tour_of_flags_that_exits(n):
    seen = {(r, c): False for r in range(n) for c in range(n)}

    def go(r, c, k):
        seen[r, c] = True
        if k == n * n:
            sys.exit()
        for i, j in JUMPS:
            if not seen.get((r + i, c + j), True):
                go(r + i, c + j, k + 1)
        seen[r, c] = False

    go(0, 0, 1)


def tour_from_one(n, walk=((1, 1),)):
    options = [(walk[-1][0] + i, walk[-1][1] + j) for i, j in JUMPS]
    options = [s for s in options if 0 < min(s) <= max(s) <= n and s not in walk]
    return len(walk) == n * n or any(tour_from_one(n, (*walk, s)) for s in options)


def queens_that_clear_late(n):
    at = {}

    def go(r):
        for c in range(n):
            for later in range(r, n):
                at[later] = None
            if clear([at[i] for i in range(r)], c):
                at[r] = c
                if r < n - 1:
                    go(r + 1)

    go(0)


def queens_completed_in_a_local(n, state=()):
    for c in range(n):
        if clear(state, c):
            longer = (*state, c)
            if len(longer) < n:
                queens_completed_in_a_local(n, longer)


def queens_that_go_back_by_a_call(n):
    g = [[0] * n for _ in range(n)]

    def go(r, first):
        for c in range(first, n if r < n else 0):
            if clear([line.index(1) for line in g[:r]], c):
                g[r][c] = 1
                return go(r + 1, 0)
        if r:
            c = g[r - 1].index(1)
            g[r - 1][c] = 0
            return go(r - 1, c + 1)

    go(0, 0)


def tour_padded_with_zeros(n):
    g = [[0] + [-1] * n for _ in range(n + 1)]
    g[1][1] = 0

    def go(r, c, k):
        for i, j in JUMPS:
            if 0 < r + i <= n and 0 < c + j <= n and g[r + i][c + j] == -1:
                g[r + i][c + j] = k
                if k == n * n - 1 or go(r + i, c + j, k + 1):
                    return True
                g[r + i][c + j] = -1

    go(1, 1, 1)


def tour_that_never_goes_back(n):
    g = [[-1] * n for _ in range(n)]
    g[0][0] = 0

    def free(r, c):
        near = [(r + i, c + j) for i, j in JUMPS]
        return [(y, x) for y, x in near if 0 <= y < n and 0 <= x < n and g[y][x] < 0]

    def go(r, c, k):
        for y, x in free(r, c)[:1]:
            g[y][x] = k
            return go(y, x, k + 1)
        return True

    go(0, 0, 1)
