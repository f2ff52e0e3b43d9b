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


def any_kings(n):
    counters = [[0] * n for _ in range(n)]
    squares = [(row, col) for row in range(n) for col in range(n)]

    def count(index):
        if index == len(squares):
            return 1
        row, col = squares[index]
        total = count(index + 1)
        if counters[row][col] == 0:
            mark(counters, "king", row, col)
            total += count(index + 1)
            unmark(counters, "king", row, col)
        return total

    return count(0)
