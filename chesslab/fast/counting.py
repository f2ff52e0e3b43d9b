"""Choose the quickest way to count, and use counts to find the i-th placement."""

from collections.abc import Callable
from math import comb

from chesslab.core.board import Board
from chesslab.core.limits import Budget
from chesslab.core.pieces import BISHOP, KNIGHT, QUEEN, ROOK
from chesslab.fast.bitboard import BitBoard, bits
from chesslab.fast.bounds import Bounds
from chesslab.fast.lines import count_on_staircase
from chesslab.fast.listing import list_placements
from chesslab.fast.memo import count_by_sweep
from chesslab.fast.queens import count_queens

Count = Callable[[int, int, Budget], int]  # (free squares, k, budget) -> placements


def count(bitboard: BitBoard, free: int, k: int, budget: Budget) -> int:
    """How many ways are there to put k pieces on the free squares?"""
    board = bitboard.board
    if k <= 1 or k > free.bit_count():
        return comb(free.bit_count(), k)
    if bitboard.piece in (ROOK, BISHOP) and (counts := count_on_staircase(bitboard, free)):
        return counts[k] if k < len(counts) else 0
    if is_few(bitboard, free, k):
        return _count_few(bitboard, free, k, budget)
    if bitboard.piece == QUEEN and board.rows <= board.cols:
        rows = [(free >> row * board.cols) % (1 << board.cols) for row in range(board.rows)]
        if sum(map(bool, rows)) <= k:
            return count_queens(rows, board.cols, budget) if sum(map(bool, rows)) == k else 0
    if bitboard.piece == QUEEN and board.rows > board.cols == k:
        return count(*_transposed(bitboard, free), k, budget)
    if bitboard.window > 20:
        bounds = Bounds(bitboard, free, budget)
        if k > (most := bounds.most(free)) or (k == most and bitboard.piece == KNIGHT):
            return sum(1 for _ in list_placements(bitboard, free, k, bounds.narrow, budget))
    return count_each_k(bitboard, free, k, budget)[k]


def count_each_k(bitboard: BitBoard, free: int, most: int, budget: Budget) -> list[int]:
    if bitboard.piece in (ROOK, BISHOP) and (counts := count_on_staircase(bitboard, free)):
        return (counts + [0] * most)[: most + 1]
    if bitboard.board.cols > bitboard.board.rows:  # Short rows keep the sweep's table small.
        bitboard, free = _transposed(bitboard, free)
    return count_by_sweep(bitboard, free, most, budget)


def _transposed(bitboard: BitBoard, free: int) -> tuple[BitBoard, int]:
    turned = BitBoard(bitboard.piece, Board(bitboard.board.cols, bitboard.board.rows))
    return turned, turned.mask((col, row) for row, col in bitboard.squares(free))


def is_few(bitboard: BitBoard, free: int, k: int) -> bool:
    """Is k so small that trying all but the last piece beats a table?"""
    if k <= 2 or bitboard.window <= 12:
        return k <= 2
    return k == 3 or (k <= 5 and bitboard.window > 60 and comb(free.bit_count(), k - 1) < 10**8)


def _count_few(bitboard: BitBoard, free: int, k: int, budget: Budget) -> int:
    later = {bit: free & ~bitboard.covered(bit) & -(1 << bit) for bit in bits(free)}

    def ways(free: int, left: int) -> int:
        budget.step()
        if left == 2:
            return sum((free & later[bit]).bit_count() for bit in bits(free))
        return sum(ways(free & later[bit], left - 1) for bit in bits(free))

    return ways(free, k)


def nth(bitboard: BitBoard, free: int, k: int, index: int, count: Count, budget: Budget) -> int:
    """The placement at an index in row order: skip each square whose placements come earlier."""
    chosen = 0
    for bit in bits(free):
        if k and free >> bit & 1:
            budget.step()
            rest = free & ~bitboard.covered(bit)
            with_piece = count(rest, k - 1, budget)
            if index < with_piece:
                chosen, free, k = chosen | 1 << bit, rest, k - 1
            else:
                free, index = free ^ 1 << bit, index - with_piece
    return chosen
