"""Worked solutions for lesson 1."""

# (1, 3), (2, 0) and (2, 2).
squares = 3


KNIGHT_MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def knight_attacks(n, row, col):
    squares = []
    for down, across in KNIGHT_MOVES:
        r, c = row + down, col + across
        if 0 <= r < n and 0 <= c < n:  # all four edges
            squares.append((r, c))
    return squares


def king_attacks(n, row, col):
    squares = []
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            # The last column is n - 1, and the king does not attack his own square.
            if 0 <= r < n and 0 <= c < n and (r, c) != (row, col):
                squares.append((r, c))
    return squares


STRAIGHT = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def attacks(piece, n, row, col):
    if piece == "king":
        return king_attacks(n, row, col)
    if piece == "knight":
        return knight_attacks(n, row, col)
    squares = []
    for down, across in {"rook": STRAIGHT, "bishop": DIAGONAL, "queen": STRAIGHT + DIAGONAL}[piece]:
        r, c = row + down, col + across  # Each ride begins beside the piece.
        while 0 <= r < n and 0 <= c < n:
            squares.append((r, c))
            r, c = r + down, c + across
    return squares
