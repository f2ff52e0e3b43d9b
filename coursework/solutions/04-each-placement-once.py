"""Worked solutions for lesson 4."""

import chesslab as cl

# Six placements, each in 3! orders.
answers = 6 * (3 * 2 * 1)


def with_marks(piece, n, k):
    marks = {(row, col): 0 for row in range(n) for col in range(n)}
    found = []

    def place(step):
        if step > k:
            found.append([square for square in marks if marks[square] > 0])
            return
        for square in marks:
            if marks[square] == 0 and all(marks[s] <= 0 for s in cl.attacks(piece, n, square)):
                marks[square] = step
                place(step + 1)
                marks[square] = -step  # tried, not free
        for square in marks:
            if marks[square] == -step:  # This step's marks end with it.
                marks[square] = 0

    place(1)
    return found


def placements(piece, n, k):
    squares = [(row, col) for row in range(n) for col in range(n)]
    down, found = [], []

    def place(first):
        if len(down) == k:
            found.append(down.copy())
            return
        for index in range(first, len(squares)):
            if not any(other in down for other in cl.attacks(piece, n, squares[index])):
                down.append(squares[index])
                place(index + 1)  # Only later squares, so each set comes in one order.
                down.pop()

    place(0)
    return found
