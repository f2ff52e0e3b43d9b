"""Worked solutions for lesson 8."""

# The mirror and the quarter turn lead from any one of them to all four.
six_queens = 1


def mirror(cols):
    return [len(cols) - 1 - col for col in cols]


known = {}


def kings_in_a_row(n):
    if n <= 0:
        return 1
    if n not in known:  # Each n is worked out once.
        known[n] = kings_in_a_row(n - 1) + kings_in_a_row(n - 2)
    return known[n]


def guess_nodes(choices):
    level = total = 1
    for count in choices:
        level *= count
        total += level
    return total
