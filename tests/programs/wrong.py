"""Wrong programs: each is a right one with one fault written into its source."""

from tests.programs.build import build, source_of

# name: (the right program, old text, new text, the mistake)
FAULTS = {
    "one diagonal only": ("queens_growing_list", "abs(c - col) != row - r", "c - col != row - r", "attacking"),
    "no diagonals": ("queens_minus_one", " or abs(a[i] - c) == r - i", "", "attacking"),
    "previous row only": ("queens_minus_one", "abs(a[i] - c) == r - i", "abs(a[r - 1] - c) == 1", "attacking"),
    "first row not tested": ("queens_minus_one", "for i in range(r)", "for i in range(1, r)", "attacking"),
    "edge test off by one": ("queens_with_counters", "0 <= j < n", "0 < j < n", "attacking"),
    "stops at the first": ("queens_explicit_stack", "            continue", "            break", "missing"),
    "returns one board": ("queens_explicit_stack", "out.append(state)", "return state", "missing"),
    "undo forgotten in a grid": ("queens_numpy", "m[r, c] = 0", "pass", "missing"),
    "undo forgotten in a set": ("queens_set_of_pairs", "s.remove((r, c))", "pass", "missing"),
    "flags for counters": ("queens_with_counters", "heat[i][j] += by", "heat[i][j] = max(by, 0)", "attacking"),
    "last column skipped": ("queens_growing_list", "for col in range(n)", "for col in range(n - 1)", "missing"),
    "tried marks never cleared": ("placements_signed_marks", "g[r][c] = 0\n", "pass\n", "missing"),
    "tried marks never set": ("placements_signed_marks", "g[r][c] = -s", "g[r][c] = 0", "repeated"),
    "tried marks wiped": ("placements_signed_marks", "g[r][c] = -s", "g[r][c] = -s if s > 1 else 0", "repeated"),
    "every order": ("placements_by_index", "range(first, n * n)", "set(range(n * n)) - {r * n + c for r, c in chosen}", "repeated"),
    "one piece a row": ("placements_by_index", "rec(i + 1)", "rec((i // n + 1) * n)", "missing"),
    "live list stored": ("queens_growing_list", "cols[:]", "cols", "aliased"),
    "live filled list stored": ("queens_minus_one", "list(a)", "a", "aliased"),
    "live overwritten list stored": ("queens_overwriting", "tuple(x)", "x", "aliased"),
    "shallow copy": ("queens_grid_by_columns", "[line[:] for line in b]", "b[:]", "aliased"),
    "live array stored": ("queens_numpy", "m.copy()", "m", "aliased"),
    "rows multiplied": ("tour_grid_from_one", "[[0] * n for _ in range(n)]", "[[0] * n] * n", "aliased"),
    "global not cleared": ("queens_globals", "ANSWERS.clear()", "pass", "stale-state"),
    "mutable default": ("queens_explicit_stack", "(n):\n    todo, out = [[]], []", "(n, out=[]):\n    todo = [[]]", "stale-state"),
    "count ends a row early": ("count_flags", "if r == n:", "if r == n - 1:", "wrong-number"),
    "count drops its sum": ("count_flags", "total +=", "total =", "wrong-number"),
    "king's edge test": ("maximum_take_or_leave", "max(dr, dc) == 1", "max(dr, dc) == 1 and b[1] > 0", "wrong-number"),
    "king formula not squared": ("maximum_take_or_leave", "return rec(0, [])", "return (n + 1) // 2 if piece == 'king' else rec(0, [])", "wrong-number"),
    "negative index": ("tour_grid_from_one", "0 <= r < n and 0 <= c < n", "-n <= r < n and -n <= c < n", "illegal-move"),
    "typo in the moves": ("tour_path_copies", "(-1, 2),", "(-1, 1),", "illegal-move"),
    "own square attacked": ("attacks_by_looking", "s != (row, col) and ", "", "illegal-move"),
    "last row not attacked": ("attacks_by_looking", "range(n), repeat=2", "range(n - 1), range(n)", "missing"),
    "base case off by one": ("queens_growing_list", "len(cols) == n", "len(cols) == n - 1", "incomplete"),
    "tour ends a square early": ("tour_grid_from_one", "k == n * n", "k >= n * n - 1", "incomplete"),
    "start not marked": ("tour_grid_from_zero", "sol[row][col] = 0", "pass", "incomplete"),
    "row and column swapped": ("tour_path_copies", "[(row, col)]", "[(col, row)]", "incomplete"),
    "gives up after one move": ("tour_grid_from_one", "if go(r + dr, c + dc, k + 1):\n                return True", "return go(r + dr, c + dc, k + 1)", "missing"),
    "tour never undoes": ("tour_grid_from_one", "g[r][c] = 0", "pass", "missing"),
    "prints only": ("queens_growing_list", "return found", "print(found)", "no-result"),
    "result dropped": ("tour_grid_from_one", "if go(r + dr, c + dc, k + 1):\n                return True", "go(r + dr, c + dc, k + 1)", "no-result"),
    "no progress": ("maximum_take_or_leave", "best = rec(i + 1, down)", "best = rec(i, down)", "endless"),
    "endless loop": ("queens_loop_in_place", "            c += 1", "            pass", "endless"),
    "no base case": ("queens_minus_one", "if r == n:", "if r > n + 1:", "missing"),
    "index past the end": ("tour_grid_from_one", "0 <= r < n", "0 <= r <= n", "crash"),
    "misspelt name": ("queens_dict", "del d[row]", "del d[rwo]", "crash"),
    "a sentence for an answer": ("queens_growing_list", "return found", "return f'{len(found)} solutions'", "unreadable"),
}  # fmt: skip


def faulty(fault):
    """A fresh copy of the program, with fresh globals."""
    name, old, new, _ = FAULTS[fault]
    source = source_of(name)
    assert old in source, fault
    return build(source.replace(old, new, 1), name)
