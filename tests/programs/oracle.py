"""Judge the programs without the checker: by brute force, and knowing each one's form."""

import itertools
from functools import cache

from tests import brute


def _columns(answer):
    return list(answer.items() if isinstance(answer, dict) else enumerate(answer))


def _grid(answer):
    return [
        (r, c) for r, row in enumerate(answer) for c, cell in enumerate(row) if cell not in (0, ".")
    ]


def _numbered(answer, first):
    cells = sorted((n, (r, c)) for r, row in enumerate(answer) for c, n in enumerate(row))
    return [square for due, (n, square) in enumerate(cells, first) if n == due]


def _pairs(answer):
    return [tuple(pair) for pair in answer]


GRIDS = ["grid_by_columns", "method", "strings", "numpy", "boolean_copies", "signed_marks"]
PAIRS = ["set_of_pairs", "globals", "with_counters", "by_index", "path_copies", "caller_undoes"]
FORMS = {
    "queens_from_one": lambda answer: [(r, c - 1) for r, c in enumerate(filter(None, answer))],
    "tour_grid_from_one": lambda answer: _numbered(answer, 1),
    "tour_explicit_stack": lambda answer: _numbered(answer, 1),
    "tour_grid_from_zero": lambda answer: _numbered(answer, 0),
    "tour_yields_every_one": _pairs,
}
_placements = cache(brute.placements)


def _decode(name, answer):
    kind = name.split("_", 1)[1]
    return FORMS.get(name, _grid if kind in GRIDS else _pairs if kind in PAIRS else _columns)(
        answer
    )


def is_right(name, result, case):
    task = name.split("_")[0]
    if task == "tour":
        n, *start = case
        result = next(result, None) if name == "tour_yields_every_one" else result
        if result is None or result is False or len(result) == 0:
            return n in (2, 3, 4)
        return brute.is_tour(_decode(name, result), brute.open_squares(n, n), tuple(start))
    if task == "attacks":
        piece, n, *square = case
        return set(result) == {
            s for s in brute.open_squares(n, n) if brute.hits(piece, tuple(square), s)
        }
    if task == "maximum":
        piece, n = case
        return result == next(k for k in itertools.count() if not _placements(piece, n, n, k + 1))
    piece, n, k = case if task == "placements" else ("queen", *case, *case)
    if task == "count":
        return (result or 0) == len(_placements(piece, n, n, k))
    found = sorted(tuple(sorted(_decode(name, answer))) for answer in result or [])
    return found == _placements(piece, n, n, k)
