"""The public questions about knight's tours."""

import random
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from typing import Any

from chesslab.core.board import BoardLike, Square, SquareLike, as_board, as_square, is_pair
from chesslab.core.errors import GaveUp, InputError, brief, one_of
from chesslab.core.limits import TIME_LIMIT, Budget
from chesslab.core.pieces import KNIGHT, Move
from chesslab.core.results import Tour, twins
from chesslab.fast.course import Course
from chesslab.fast.plain_tour import plain_tour
from chesslab.fast.pruned import CUTS, OutOfVisits, count_from, pruned_tour
from chesslab.fast.reasons import first_half, why_no_tour
from chesslab.fast.tour_layers import count_by_layers, fits
from chesslab.fast.warnsdorff import bare_rule, repaired_rule
from chesslab.taught.tour import MOVES

METHODS = ("auto", "plain", "pruned", "warnsdorff")
EXHAUSTED = "An exhaustive search found none."


def knights_tour(
    board: BoardLike,
    start: SquareLike | None = None,
    method: str = "auto",
    *,
    closed: bool = False,
    moves: Iterable[Move] | None = None,
    cuts: Iterable[str] | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Tour:
    """A tour from `start` (the first open square unless given), or the reason why there is none.

    `method` is "auto", "plain", "pruned" or "warnsdorff". `moves` is the order in which to try
    the eight moves. `cuts` picks the pruned search's cuts: "stranded", "ends", "split", "memo".
    """
    course = read_course(board, start, closed, moves)
    method = one_of(method, "method", METHODS)
    chosen_cuts = _read_cuts(cuts, method)
    with Budget(time_limit, "visit") as budget:
        if method == "warnsdorff":
            return _by_bare_rule(course)
        if method == "auto" and (reason := why_no_tour(course)):
            return Tour(course.board, course.square(course.start), reason=reason)
        try:
            if method == "plain":
                path = plain_tour(course, budget)
            elif method == "pruned":
                path = pruned_tour(course, chosen_cuts, budget)
            else:
                path = _by_any_means(course, budget)
        except GaveUp as error:
            if method != "auto":
                error.args = (f'{error} Or use the method "auto".',)
            raise error.with_traceback(None) from None
    return as_tour(course, path, budget.steps)


def count_tours(
    board: BoardLike,
    start: SquareLike | None = None,
    *,
    closed: bool = False,
    time_limit: float | None = TIME_LIMIT,
) -> int:
    """How many tours begin at `start`, or anywhere. A tour and its reverse count as two."""
    board = as_board(board)
    known: dict[tuple[int, int], int] = {}
    from_square: dict[Square, int] = {}
    total = 0
    with Budget(time_limit, "visit") as budget:
        for square in board.squares if start is None else [as_square(start, board)]:
            twin = min(twins(board, square))
            if twin not in from_square:
                course = read_course(board, twin if start is None else square, closed)
                memo = {} if closed else known  # A closed tour's end depends on its start.
                if why_no_tour(course):
                    from_square[twin] = 0
                elif fits(course):
                    from_square[twin] = count_by_layers(course, budget)
                else:
                    from_square[twin] = count_from(course, memo, budget)
            budget.step(0)
            total += from_square[twin]
    return total


def read_course(
    board: BoardLike, start: SquareLike | None = None, closed: bool = False, moves: Any = None
) -> Course:
    board = as_board(board)
    if not board.squares:
        raise InputError("Every square is blocked, so the knight has nowhere to start.")
    square = board.squares[0] if start is None else as_square(start, board)
    if square in board.blocked:
        raise InputError(f"The knight cannot start on {square}: it is blocked.")
    if closed not in (True, False):
        raise InputError(f"closed is True or False, not {brief(closed)}.")
    return Course(board, square, MOVES if moves is None else _read_moves(moves), closed)


def as_tour(course: Course, path: list[int], visits: int) -> Tour:
    squares = tuple(map(course.square, path))
    calls = course.calls(path, visits)
    return Tour(
        course.board,
        course.square(course.start),
        squares,
        calls,
        visits,
        None if path else EXHAUSTED,
    )


def _read_moves(moves: Any) -> list[Move]:
    given = list(moves) if isinstance(moves, Iterable) else []
    order = [(int(move[0]), int(move[1])) for move in given if is_pair(move)]
    if len(given) != 8 or sorted(order) != sorted(KNIGHT.leaps):
        raise InputError(
            f"moves holds the eight knight's moves once each, in any order, such as {MOVES}. "
            f"Got {brief(given or moves)}."
        )
    return order


def _read_cuts(cuts: Any, method: str) -> Collection[str]:
    if cuts is None:
        return CUTS
    if method != "pruned":
        raise InputError(f'Cuts belong to the method "pruned", not to "{method}".')
    names = cuts if isinstance(cuts, Iterable) and not isinstance(cuts, str) else [cuts]
    return {one_of(name, "cut", CUTS) for name in names}


def _by_bare_rule(course: Course) -> Tour:
    path = bare_rule(course)
    tour = as_tour(course, path, len(path))
    if tour.found and course.may_end_at(path[-1]):
        return tour
    fate = "ended too far from the start" if tour.found else "got stuck"
    raise GaveUp(
        f"Warnsdorff's rule {fate} at {tour.path[-1]}, after {len(path):,} of "
        f'{len(course.cells):,} squares. There may still be a tour: use the method "auto".',
        partial=tour,
    )


def _by_any_means(course: Course, budget: Budget) -> list[int]:
    """Take turns: the rule is quick to find a tour, and only the search can show there is none."""
    rng = random.Random(0)
    search_first = len(course.cells) < (20 if course.closed else 100)
    comes_first = first_half(course)

    def fewest_ways_on(targets: list[int], free: int) -> list[int]:
        due = free & comes_first or free
        ways = {
            t: (course.one_move_from(1 << t) & due).bit_count() for t in targets if due >> t & 1
        }
        return sorted(ways, key=lambda target: ways[target] + 1.5 * rng.random())

    for attempt in count(1):
        if search_first or attempt > 4:
            # Many short tries escape a bad opening. A few long ones can finish the search.
            allowance = (200 + len(course.cells)) * (attempt & -attempt) ** (
                1 if course.closed else 2
            )
            with suppress(OutOfVisits):
                return pruned_tour(course, CUTS, budget, allowance, fewest_ways_on)
        if (not search_first or attempt % 4 == 1) and (
            path := repaired_rule(course, attempt - 1, budget)
        ):
            return path
    raise AssertionError("count() does not end")
