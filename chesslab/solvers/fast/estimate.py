"""Knuth's estimate: follow one random branch, and multiply the numbers of choices on the way."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from chesslab.core.errors import GaveUp
from chesslab.core.limits import Budget
from chesslab.solvers.fast.bitboard import BitBoard, bits
from chesslab.solvers.fast.bounds import Bounds

_ENOUGH = 15  # probes of equal weight


def probe(
    bounds: Bounds, free: int, k: int, rng: random.Random, budget: Budget
) -> tuple[Fraction, int]:
    """One branch's guess at the count, and the placement that it ends in. A dead end guesses 0."""
    guess, chosen = Fraction(1), 0
    for left in range(k, 0, -1):
        budget.step()
        groups = min(([m & free for m in s.masks if m & free] for s in bounds.splits), key=len)
        if len(groups) < left:
            return Fraction(0), 0
        if len(groups) == left:  # Every group needs a piece, so decide the tightest one.
            choices = min(groups, key=int.bit_count)
            guess *= choices.bit_count()
        else:  # Any of the `left` pieces could be the one that is chosen now.
            choices = free
            guess *= Fraction(choices.bit_count(), left)
        bit = _nth_bit(choices, rng.randrange(choices.bit_count()))
        chosen |= 1 << bit
        free &= ~bounds.bitboard.covered(bit)
    return guess, chosen


def _nth_bit(mask: int, n: int) -> int:
    return next(islice(bits(mask), n, None))


def estimate(bitboard: BitBoard, free: int, k: int, seconds: float) -> tuple[int | None, int]:
    """The mean guess of as many probes as time allows, and their number.

    If the mean rests on a few lucky probes, it can be far too low, and there is none.
    """
    rng = random.Random(0)
    guesses: list[Fraction] = []
    with suppress(GaveUp), Budget(seconds) as budget:
        bounds = Bounds(bitboard, free, budget)
        while len(guesses) < 10_000:
            guesses.append(probe(bounds, free, k, rng, budget)[0])
    # Kish's effective sample size is the square of the sum over the sum of the squares.
    is_sound = sum(guesses) ** 2 > _ENOUGH * sum(each**2 for each in guesses)
    return round(Fraction(sum(guesses), len(guesses))) if is_sound else None, len(guesses)
