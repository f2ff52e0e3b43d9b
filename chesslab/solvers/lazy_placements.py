"""All the placements of k pieces, as a sequence that is worked out only as far as it is used."""

import random
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from chesslab.core.board import Square
from chesslab.core.errors import GaveUp, InputError, is_integer, one_of
from chesslab.core.lazy import lazy
from chesslab.core.limits import Budget, as_seconds
from chesslab.core.results import Placement, turns
from chesslab.core.showable import Showable
from chesslab.core.words import brief, plural, roughly
from chesslab.solvers import taught_searches
from chesslab.solvers.fast import counting, engines
from chesslab.solvers.fast.bitboard import BitBoard, bits
from chesslab.solvers.fast.bounds import Bounds
from chesslab.solvers.fast.estimate import estimate
from chesslab.solvers.fast.listing import list_placements
from chesslab.solvers.fast.memo import Memo
from chesslab.solvers.question import Question

METHODS = ("auto", "counters", "marks")
_SHARED_MEMO_LIMIT = 40_000_000  # bytes
_NEAR_THE_FRONT = 50  # Up to this index, listing the placements is quicker than counting to one.
_memos = lru_cache(maxsize=5)(Memo)


def _shared_memo(bitboard: BitBoard) -> Memo:
    if _memos(bitboard).held > _SHARED_MEMO_LIMIT:
        _memos.cache_clear()
    return _memos(bitboard)


class Placements(Showable):
    """All the placements, in row order. Each question put to it has the whole time limit."""

    def __init__(
        self, question: Question, k: int | str | None, method: str, time_limit: float | None
    ) -> None:
        self.piece, self.board = question.piece, question.board
        self._question, self._bitboard, self._free = question, question.bitboard, question.free
        self._method = one_of(method, "method", METHODS)
        self._seconds = as_seconds(time_limit)
        with self._budget() as budget:
            self.k = question.read_k(k, budget)
        self._is_small = engines.can_share_a_memo(self._bitboard)
        self._left = self.k - len(question.fixed)

    @lazy
    def total(self) -> int:
        """How many there are."""
        if self._method != "auto":
            return self._plain_counts[0]
        if not self._question.allows(self.k):
            return 0
        for_estimate = min(self._seconds / 5, 1.0)
        try:
            with Budget(self._seconds - 1.1 * for_estimate) as budget:
                if self._is_small and not self.piece.rides:  # The memo will be wanted anyway.
                    return self._count(self._free, self._left, budget)
                return engines.count(self._bitboard, self._free, self._left, budget)
        except GaveUp as error:
            stopped = error
        guess, probes = estimate(self._bitboard, self._free, self._left, for_estimate)
        tries = plural(probes, "random probe")
        sentence = f"There is no estimate: {tries} met dead ends, or disagreed too widely."
        if guess:
            sentence = f"Estimate from {tries}, not a count: about {roughly(guess)} placements."
        elif not probes:
            sentence = "There was no time for an estimate."
        stopped.args, stopped.estimate = (f"{stopped} {sentence}",), guess
        raise stopped

    @property
    def steps(self) -> int:
        """How many pieces a taught search puts down to list them all."""
        return self._plain_counts[1]

    def __iter__(self) -> Iterator[Placement]:
        """Charge the time spent searching, but not the time that the caller takes over a result."""
        budget = self._budget()
        placements = self._listing(budget)
        while True:
            with budget:
                budget.step(0)
                placement = next(placements, None)
            if placement is None:
                return
            yield placement

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    @overload
    def __getitem__(self, index: int) -> Placement: ...
    @overload
    def __getitem__(self, index: slice) -> list[Placement]: ...
    def __getitem__(self, index: int | slice) -> Placement | list[Placement]:
        if isinstance(index, slice):
            return self._slice(index)
        if not is_integer(index):
            raise InputError(f"An index is a whole number or a slice, not {brief(index)}.")
        found = self._slice(slice(int(index), int(index) + 1 or None))
        if not found:
            raise IndexError(f"There is no placement {brief(index)}: there are {self.total:,}.")
        return found[0]

    def sample(self, seed: int | None = None) -> Placement | None:
        """One of them, each as likely as any other. None if there is none."""
        rng = random.Random(int(seed) if isinstance(seed, np.integer) else seed)
        return self[rng.randrange(self.total)] if self.total else None

    def heat_map(self) -> NDArray[Any]:
        """For each square, how many of the placements hold it."""
        heat = np.zeros(
            (self.board.rows, self.board.cols), np.int64 if self.total < 2**63 else object
        )
        if self.total and self._left:
            with self._budget() as budget:
                for bit, count in self._heat(budget).items():
                    heat.flat[bit] = count
        for square in self._question.fixed:
            heat[square] = self.total
        return heat

    def up_to_symmetry(self) -> list[Placement]:
        """The first of each family that rotations and reflections turn into one another."""
        budget, symmetries, fixed = self._budget(), turns(self.board), {*self._question.fixed}

        def is_first(each: Placement) -> bool:
            images = (turn(each.squares) for turn in symmetries)
            return not any(image < each.squares and fixed.issubset(image) for image in images)

        return self._collect(filter(is_first, self._listing(budget)), budget)

    def __repr__(self) -> str:
        return f"<placements of {plural(self.k, self.piece.name)} on {self.board}>"

    def _preview(self, most: int) -> tuple[list[Placement], int | None]:
        """The first few and the total, as far as a moment's search gets."""
        hurried = Placements(self._question, self.k, self._method, min(self._seconds, 1.0))
        first: list[Placement] = []
        with suppress(GaveUp):
            first.extend(islice(hurried, most + 1))
            return first, hurried.total if len(first) > most else len(first)
        return first, None

    def _within(self, seconds: float) -> "Placements":
        """The same placements, with all that is known of them, under another time limit."""
        self._seconds = seconds
        return self

    def _budget(self) -> Budget:
        return Budget(self._seconds)

    @lazy
    def _plain_counts(self) -> tuple[int, int]:
        found = 0

        def report(_: list[Square]) -> None:
            nonlocal found
            found += 1
            budget.where = f"{plural(found, 'placement')} found"

        method = "marks" if self._method == "marks" else "counters"
        with self._budget() as budget:
            taught_searches.search(self._question, self.k, method, report, budget)
        return found, budget.steps

    @lazy
    def _memo(self) -> Memo | None:
        """A memo, unless counting afresh is quicker."""
        if self._is_small:
            return _shared_memo(self._bitboard)
        is_needed = engines.needs_a_memo(self._bitboard, self._free, self.k, self._left)
        return Memo(self._bitboard, is_shared=False) if is_needed else None

    @property
    def _count(self) -> counting.Count:
        return self._memo.count if self._memo else partial(engines.count, self._bitboard)

    def _heat(self, budget: Budget) -> dict[int, int]:
        if self._memo:
            return self._memo.heat(self._free, self._left, budget)
        heat = {}
        for bit in bits(self._free):
            budget.step()
            heat[bit] = self._count(
                self._free & ~self._bitboard.covered(bit), self._left - 1, budget
            )
        return heat

    def _listing(self, budget: Budget) -> Iterator[Placement]:
        question, bitboard = self._question, self._bitboard
        if self._method != "auto":
            yield from map(
                question.placement, taught_searches.stream(question, self.k, self._method, budget)
            )
        elif question.allows(self.k):

            def by_counts(free: int, left: int, _: int) -> tuple[int, int]:
                return (free if self._count(free, left, budget) else 0), 0

            narrow = by_counts if self._is_small else Bounds(bitboard, self._free, budget).narrow
            yield from map(
                self._placement, list_placements(bitboard, self._free, self._left, narrow, budget)
            )

    def _placement(self, chosen: int) -> Placement:
        return self._question.placement(self._bitboard.squares(chosen))

    def _slice(self, part: slice) -> list[Placement]:
        budget = self._budget()
        start, stop, step = part.start or 0, part.stop, part.step or 1
        from_front = stop is not None and min(start, stop, step) >= 0 and part.step != 0
        if (
            from_front
            and (self._method != "auto" or start <= _NEAR_THE_FRONT and step == 1)
            and stop < 2**31
        ):
            return self._collect(islice(self._listing(budget), start, stop, step), budget)
        chosen = (
            counting.nth(self._bitboard, self._free, self._left, index, self._count, budget)
            for index in range(self.total)[part]
        )
        return self._collect(map(self._placement, chosen), budget)

    def _collect(self, placements: Iterator[Placement], budget: Budget) -> list[Placement]:
        found = []
        with budget:
            for placement in placements:
                found.append(placement)
                budget.hold(len(found) * (150 + 16 * self.k))
        return found
