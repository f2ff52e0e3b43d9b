"""The standard tasks. A case with blocked squares has them as one more argument."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, product
from math import factorial, isqrt
from random import Random
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square, is_pair
from chesslab.core.pieces import QUEEN, STANDARD, Piece, PieceLike, as_piece
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.forms import plain
from chesslab.judging.placements import judge_any_placement, judge_attacks
from chesslab.judging.printed import Judge
from chesslab.judging.task import Case, Task
from chesslab.judging.tours import judge_tour_from
from chesslab.puzzles.attacked import Attacked
from chesslab.puzzles.placing import Placing
from chesslab.recording.guard import drained
from chesslab.solve.lazy_placements import Placements
from chesslab.solve.placements import count_placements, max_pieces, placements
from chesslab.solve.tours import knights_tour

Holes = Sequence[Square]
PIECES = list(STANDARD)


@dataclass
class _Sized(Task):
    """A task whose cases grow with the side of the board, and so may take longer."""

    optional_from: int = 99
    small_below: int = 0  # A program may refuse the boards with a side below this.
    largest: int = 0  # the side of the largest board that can be judged
    lookalikes: Mapping[str, Callable[..., int]] = field(default_factory=dict)

    def _side(self, case: Case) -> int:
        return next(max(each) if is_pair(each) else each for each in case if _is_size(each))  # type: ignore[no-any-return]

    def _is_small(self, case: Case) -> bool:
        return self._side(case) < self.small_below and isinstance(case[0], int)

    def _may_refuse(self, case: Case) -> bool:
        return self.small_below > 0

    def _can_judge(self, case: Case) -> bool:
        return self._side(case) <= self.largest and (self._takes_start or isinstance(case[0], int))

    def _seconds(self, case: Case, slowest_so_far: float) -> float:
        return max(self.time_limit if self._side(case) > 3 else 2.0, min(40 * slowest_so_far, 30))

    def _is_optional(self, case: Case) -> bool:
        return self._side(case) >= self.optional_from

    def _lookalikes(self) -> Mapping[str, Callable[..., int]]:
        return self.lookalikes


class _Attacks(_Sized):
    _also_forbidden = ("chesslab.core.pieces",)


class _AnyQueens(_Sized):
    _wants_all = False

    def _judge_of(self, case: Case, habits: Counter[Any]) -> Judge:
        question = self._expected(case)
        return lambda answer: judge_any_placement(answer, question, habits)


class _OneTour(_Sized):
    _takes_start, _wants_all = True, False

    def _judge_of(self, case: Case, habits: Counter[Any]) -> Judge:
        if len(case) == 1:
            return partial(judge_tour_from, None, Board(case[0]))
        return super()._judge_of(case, habits)

    def _answer(self, result: Any, arguments: Case) -> Any:
        """The first tour. A generator may yield the squares of one tour, or tour after tour."""
        if not isinstance(result, Iterator):
            return result
        for first in result:
            is_part = is_pair(first) or all(isinstance(each, int) for each in plain([*first]))
            return drained(chain([first], result) if is_part else first)
        return None


def every_square(largest: int) -> list[tuple[int, int, int]]:
    """Each (n, row, col) on the boards up to this size."""
    return [(n, *square) for n in range(1, largest + 1) for square in Board(n).squares]


def _all_queens(n: int, holes: Holes = ()) -> Placements:
    return placements(QUEEN, Board(n, blocked=holes))


def _n_queens(n: int, holes: Holes = ()) -> Placing:
    return Placing(QUEEN, Board(n, blocked=holes), n)


def _most(piece: PieceLike, n: int, holes: Holes = ()) -> Placing:
    board = Board(n, blocked=holes)
    return Placing(as_piece(piece), board, max_pieces(piece, board))


def _attacked(piece: PieceLike, n: int, row: int, col: int, holes: Holes = ()) -> Attacked:
    return Attacked(as_piece(piece), Board(n, blocked=holes), (row, col))


def _is_size(value: Any) -> bool:
    return isinstance(value, int) or is_pair(value)


def _holes(rng: Random, n: int, count: int, spare: Holes = ()) -> list[Square]:
    return sorted(rng.sample([s for s in Board(n).squares if s not in spare], count))


def _stranger(rng: Random) -> Piece:
    leaps = rng.sample([(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3)], 2)
    return Piece("stranger", leaps, rng.choice([[], [], [(0, 1)], [(1, 1)], [(0, 2)]]))


def _judge_attacks(
    answer: Any, piece: PieceLike, n: int, row: int, col: int, holes: Holes = ()
) -> Diagnosis | None:
    return judge_attacks(answer, as_piece(piece), Board(n, blocked=holes), (row, col))


def _attack_case(rng: Random, piece: PieceLike, holes: int = 0) -> Case:
    n = rng.randint(6, 12)
    square = rng.randrange(n), rng.randrange(n)
    return (piece, n, *square, _holes(rng, n, holes, [square]))[: 5 if holes else 4]


def _queens_with_holes(rng: Random) -> Case:
    n = rng.randint(5, 7)
    return n, _holes(rng, n, rng.randint(1, 4))


def _tour_with_holes(rng: Random) -> Case:
    """A random case. Most are picked to have a tour, which random holes seldom leave."""
    wanted = rng.random() < 0.6
    while True:
        start = rng.randrange(5), rng.randrange(5)
        holes = _holes(rng, 5, rng.randint(4, 6), [start])
        if knights_tour(Board(5, blocked=holes), start).found == wanted:
            return 5, *start, holes


def _queens(n: int, k: int | None = None) -> int:
    return count_placements("queen", n, k) if n else 1


_QUEEN_COUNTS: dict[str, Callable[[int], int]] = {
    "the count with order, n! times too many": lambda n: _queens(n) * factorial(n),
    "the count for rooks, as if no diagonal were tested": factorial,
    "the count for a board one smaller": lambda n: _queens(n - 1),
    "the count for a board one larger": lambda n: _queens(n + 1),
    "the count for one queen fewer": lambda n: _queens(n, n - 1),
    "the count with the last row left empty": lambda n: (
        count_placements("queen", (n - 1, n)) if n > 1 else 1
    ),
    "1 if there is a solution, as if the search stopped at the first": lambda n: min(_queens(n), 1),
    "the count without rotations and reflections": lambda n: len(
        placements("queen", n).up_to_symmetry()
    ),
    "one too many": lambda n: _queens(n) + 1,
    "one too few": lambda n: _queens(n) - 1,
    "twice the count": lambda n: 2 * _queens(n),
}
_MAXIMA: dict[str, Callable[[str, int], int]] = {
    "one too many": lambda piece, n: max_pieces(piece, n) + 1,
    "one too few": lambda piece, n: max_pieces(piece, n) - 1,
    "the square root of the answer: what fits in one row": lambda p, n: isqrt(max_pieces(p, n)),
    "n, as if each row held one piece": lambda piece, n: n,
    "the maximum for a board one smaller": lambda piece, n: (
        max_pieces(piece, n - 1) if n > 1 else 0
    ),
    "the maximum for a board one larger": lambda piece, n: max_pieces(piece, n + 1),
    "the number of squares, as if nothing were attacked": lambda piece, n: n * n,
}
_OTHER_QUEENS = {"sizes": lambda rng: (9,), "blocked": _queens_with_holes}

STANDARD_TASKS: list[Task] = [
    _Attacks(
        "attacks",
        [(p, n, *s) for n in (1, 2, 3, 4, 5, 8) for p in PIECES for s in Board(n).squares],
        valid=_judge_attacks,
        puzzle=_attacked,
        vary={
            "sizes": lambda rng: _attack_case(rng, rng.choice(PIECES)),
            "blocked": lambda rng: _attack_case(rng, rng.choice(PIECES), holes=9),
            "pieces": lambda rng: _attack_case(rng, _stranger(rng)),
        },
    ),
    _Sized(
        "n-queens",
        range(1, 9),
        reference=_all_queens,
        vary=_OTHER_QUEENS,
        time_limit=6,
        optional_from=6,
        small_below=4,
        largest=10,
    ),
    _AnyQueens(
        "any-queens",
        range(1, 9),
        reference=_all_queens,
        vary=_OTHER_QUEENS,
        time_limit=6,
        optional_from=7,
        small_below=4,
        largest=MAX_SIDE,
    ),
    _Sized(
        "count-queens",
        range(1, 9),
        reference=lambda n, holes=(): count_placements("queen", Board(n, blocked=holes)),
        vary=_OTHER_QUEENS,
        time_limit=6,
        optional_from=6,
        small_below=4,
        largest=12,
        lookalikes=_QUEEN_COUNTS,
        puzzle=_n_queens,
    ),
    _Sized(
        "placements",
        [
            (p, n, k)
            for n, most in enumerate((2, 5, 6, 5, 3), 1)
            for k, p in product(range(1, most + 1), PIECES)
        ]
        + [("queen", 5, 5), ("rook", 5, 5), ("king", 5, 5)],
        reference=lambda piece, n, k, holes=(): placements(piece, Board(n, blocked=holes), k),
        vary={
            "sizes": lambda rng: (rng.choice(PIECES), rng.randint(6, 8), 2),
            "blocked": lambda rng: (rng.choice(PIECES), 4, rng.randint(2, 4), _holes(rng, 4, 3)),
            "pieces": lambda rng: (_stranger(rng), 4, rng.randint(2, 4)),
        },
        time_limit=6,
        optional_from=5,
    ),
    _Sized(
        "max-pieces",
        [(piece, n) for n in range(1, 5) for piece in PIECES] + [("queen", 5), ("rook", 5)],
        reference=lambda piece, n, holes=(): max_pieces(piece, Board(n, blocked=holes)),
        vary={
            "sizes": lambda rng: rng.choice(
                [("king", 5), ("bishop", 5), ("queen", 6), ("rook", 6)]
            ),
            "blocked": lambda rng: (rng.choice(PIECES), 4, _holes(rng, 4, rng.randint(3, 7))),
            "pieces": lambda rng: (_stranger(rng), rng.randint(3, 4)),
        },
        time_limit=10,
        optional_from=5,
        lookalikes=_MAXIMA,
        puzzle=_most,
    ),
    # From these starts a plain search ends soon enough, whatever the order of its moves.
    _OneTour(
        "tour",
        [(n, *square) for n in (1, 2, 3) for square in Board(n).squares]
        + [(4, 0, 0), (4, 0, 1), (4, 1, 1), (5, 0, 0), (5, 2, 2), (5, 0, 4)],
        reference=lambda n, row=0, col=0, holes=(): knights_tour(
            Board(n, blocked=holes), (row, col)
        ),
        vary={
            "sizes": lambda rng: (5, *rng.choice([(4, 0), (4, 4), (0, 2), (2, 0), (2, 4), (4, 2)])),
            "blocked": _tour_with_holes,
        },
        time_limit=20,
        small_below=5,
        largest=MAX_SIDE,
    ),
]
