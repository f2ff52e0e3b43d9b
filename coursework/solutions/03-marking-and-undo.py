"""Worked solutions for lesson 3."""

import chesslab as cl

# All three attack it, and only one of them leaves.
counter = 3 - 1


def mark(counters, piece, row, col):
    for r, c in cl.attacks(piece, len(counters), (row, col)):
        counters[r][c] += 1


def unmark(counters, piece, row, col):
    for r, c in cl.attacks(piece, len(counters), (row, col)):
        counters[r][c] -= 1  # the exact opposite of mark


def queens(n):
    counters = [[0] * n for _ in range(n)]
    down, found = [], []

    def place(row):
        if row == n:
            found.append(down.copy())
            return
        for col in range(n):
            if counters[row][col] == 0:
                down.append((row, col))
                mark(counters, "queen", row, col)
                place(row + 1)
                unmark(counters, "queen", row, col)  # Undo in the opposite order.
                down.pop()

    place(0)
    return found
