"""Record any search: one of the kit's, or a learner's own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from chesslab.core.board import BoardLike, as_board
from chesslab.core.errors import InputError, brief, whole_number
from chesslab.core.limits import TIME_LIMIT, as_seconds
from chesslab.core.pieces import PieceLike, as_piece
from chesslab.tracing.candidates import Clues, candidates
from chesslab.tracing.recorder import MAX_LINES, Recording
from chesslab.tracing.run import Run
from chesslab.tracing.taught import METHODS, Plan, is_taught, plan_taught, read_call
from chesslab.tracing.watchlist import Watchlist


def trace(
    function: Callable[..., Any],
    /,
    *args: Any,
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
    **kwargs: Any,
) -> Run:
    """Call the function, and record every step.

    The board is found by itself. To settle it, `board` is a variable's name, or a function that
    makes a board of the variables that it names. `piece` and `size` say how to draw and judge it.
    For `placements`, `count_placements`, `max_pieces` and `knights_tour`, the taught search runs.
    """
    recording, read = plan(function, args, kwargs, board, piece, size, time_limit, max_lines)
    recording.record()
    return read(recording)


def plan(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
) -> Plan:
    require_function(function)
    seconds, max_lines = as_seconds(time_limit), whole_number(max_lines, "max_lines", 1, 10**8)
    if is_taught(function):
        settings = {"board": size if board is None else board, "piece": piece}
        kwargs |= {name: value for name, value in settings.items() if value is not None}
        call = read_call(function, args, kwargs)
        recording, read = plan_taught(function, call, seconds, max_lines)

        def read_taught(made: Recording) -> Run:
            run = read(made)
            run._taught_call = function, call
            return run

        return recording, read_taught
    if str(getattr(function, "__module__", "")).startswith("chesslab.solve"):
        taught = ", ".join(each.__name__ for each in METHODS)
        raise InputError(
            f"Of the kit's own functions, these have a search to step through: {taught}."
        )
    if not (board is None or isinstance(board, str) or callable(board)):
        raise InputError(f"board is a variable's name or a function, not {brief(board)}.")
    given = None if size is None else as_board(size), None if piece is None else as_piece(piece)
    watchlist = Watchlist([board]) if isinstance(board, str) else Watchlist(compute=board)
    recording = Recording(
        partial(function, *args, **kwargs), function, watchlist, seconds, max_lines
    )
    return recording, partial(_read, [*args, *kwargs.values()], given, board)


def _read(arguments: list[Any], given: Any, board: Any, recording: Recording) -> Run:
    watchlist = recording.watchlist
    source = "\n".join(
        line for each in recording.functions for line in (each.code.co_qualname, *each.source[1])
    )
    clues = Clues.of(arguments, source, *given)
    choices = candidates(watchlist.live, clues, len(recording))
    if board is None:
        return Run(recording, choices, next((c for c in choices if c.is_convincing), None))
    never_seen = not any(variable.times for variable in watchlist.live)
    if never_seen and not recording.outcome.error:
        if isinstance(board, str):
            names = sorted({name for each in recording.functions for name in each.code.co_varnames})
            cause = f"No variable {brief(board)} held a board. The variables: {', '.join(names)}."
        else:
            cause = (
                f"The board function never gave a board. Last problem: {watchlist.compute_error}."
            )
        raise InputError(cause)
    return Run(recording, choices[:1], next(iter(choices), None))


def require_function(function: Any) -> None:
    if not callable(function):
        raise InputError(
            f"Give the function itself, without calling it: solve, not solve(6). "
            f"Got {brief(function)}."
        )
