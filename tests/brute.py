"""Slow and obvious answers that share no code with the package, and the published figures."""

import json
from itertools import combinations, pairwise, product
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
LESSONS = [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("warm-up/*.ipynb"))]
PIECES = ["king", "queen", "rook", "bishop", "knight"]
RULES = {
    "king": lambda r, c: max(r, c) == 1,
    "queen": lambda r, c: r == 0 or c == 0 or r == c,
    "rook": lambda r, c: r == 0 or c == 0,
    "bishop": lambda r, c: r == c,
    "knight": lambda r, c: r * c == 2,
    "camel": lambda r, c: r * c == 3,
    "amazon": lambda r, c: r == 0 or c == 0 or r == c or r * c == 2,
    "nightrider": lambda r, c: r == 2 * c or c == 2 * r,
    "wazir": lambda r, c: r + c == 1,
}


def reference(name):
    return json.loads((ROOT / "tests" / "reference" / f"{name}.json").read_text())


def hits(piece, a, b):
    return a != b and RULES[piece](abs(a[0] - b[0]), abs(a[1] - b[1]))


def peaceful(piece, squares):
    return not any(hits(piece, a, b) for a, b in combinations(squares, 2))


def open_squares(rows, cols, blocked=()):
    return [square for square in product(range(rows), range(cols)) if square not in blocked]


def placements(piece, rows, cols, k, blocked=(), fixed=()):
    found = [()]
    for _ in range(k):
        found = [
            (*some, square)
            for some in found
            for square in open_squares(rows, cols, blocked)
            if all(other < square and not hits(piece, other, square) for other in some)
        ]
    return [squares for squares in found if set(fixed) <= set(squares)]


def tours(squares, path):
    if len(path) == len(squares):
        yield path
    for square in squares:
        if square not in path and hits("knight", path[-1], square):
            yield from tours(squares, [*path, square])


def is_tour(path, squares, start, closed=False):
    steps = pairwise([*path, path[0]] if closed else path)
    legal = all(hits("knight", a, b) for a, b in steps)
    return legal and path[0] == start and sorted(path) == sorted(squares)
