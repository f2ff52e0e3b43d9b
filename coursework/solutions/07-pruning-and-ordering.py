"""Worked solutions for lesson 7."""

import chesslab as cl

# One for each square.
open_calls = 40 * 40


def colours_allow(n, row, col):
    # An odd board has one more light square, so a tour must begin and end on light.
    return n % 2 == 0 or (row + col) % 2 == 0


def onward(n, path, square):
    return [target for target in cl.attacks("knight", n, square) if target not in path]


def fewest_first(n, path):
    return sorted(onward(n, path, path[-1]), key=lambda option: len(onward(n, path, option)))


def quick_tour(n, row, col):
    path = [(row, col)]

    def extend():
        if len(path) == n * n:
            return True
        for square in fewest_first(n, path):  # the same choices, in a better order
            path.append(square)
            if extend():
                return True
            path.pop()
        return False

    return path if extend() else None
