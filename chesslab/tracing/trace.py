"""Plan the recording of any search: one of the kit's, or a learner's own."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from itertools import islice
from typing import Any

from chesslab.core.board import BoardLike, as_board
from chesslab.core.errors import InputError, whole_number
from chesslab.core.limits import TIME_LIMIT, as_seconds
from chesslab.core.pieces import PieceLike, as_piece
from chesslab.core.words import brief
from chesslab.puzzles.puzzle import Arguments, Puzzle
from chesslab.recording.recorder import MAX_LINES, Recording
from chesslab.recording.values import frozen, thawed
from chesslab.recording.variable import Variable
from chesslab.scripts.script import Script
from chesslab.tracing.candidates import candidates
from chesslab.tracing.descent import Descent
from chesslab.tracing.evident import Clues
from chesslab.tracing.run import Call, Plan, Run, Setting
from chesslab.tracing.taught import METHODS, is_taught, plan_taught


def plan(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
    told: Puzzle | None = None,
    is_right: Callable[[Any], bool | None] = lambda _: None,
) -> Plan:
    """Plan a recording. `told` is the puzzle if a task knows it, and `is_right` its judge."""
    require_function(function)
    seconds, max_lines = as_seconds(time_limit), whole_number(max_lines, "max_lines", 1, 10**8)
    if is_taught(function):
        settings = {"board": size if board is None else board, "piece": piece}
        kwargs |= {name: value for name, value in settings.items() if value is not None}
        return plan_taught(function, args, kwargs, seconds, max_lines)
    if str(getattr(function, "__module__", "")).startswith("chesslab.solve"):
        taught = ", ".join(each.__name__ for each in METHODS)
        raise InputError(
            f"Of the kit's own functions, these have a search to step through: {taught}."
        )
    if not (board is None or isinstance(board, str) or callable(board)):
        raise InputError(f"board is a variable's name or a function, not {brief(board)}.")
    given = None if size is None else as_board(size), None if piece is None else as_piece(piece)
    if isinstance(function, Script):
        function.require_fit(args)
    named = _by_name(function, args, kwargs)
    made = Call(function, named, {name: thawed(frozen(named[name])) for name in named}, given[0])
    as_passed = deepcopy(args) if isinstance(told, Arguments) else ()

    def read(recording: Recording) -> Run:
        outcome, descent = recording.outcome, Descent(recording)
        clues = Clues.of([*args, *kwargs.values()], recording.functions, *given)
        variables = recording.variables if board is None else _named(board, recording)
        puzzle = _as_strict_as_can_be(told, variables, outcome.result)
        followed = {id(each.held): each for each in recording.variables[::-1] if each.times}
        arguments = [followed.get(id(arg), was) for arg, was in zip(args, as_passed, strict=False)]
        verdict = None if outcome.limit or outcome.error else is_right(outcome.result)

        def runs(anywhere: bool) -> Iterator[Run]:
            found = candidates(variables, descent, puzzle, clues, board is not None, anywhere)
            setting = Setting(recording, found, told, arguments, verdict, made)
            return (Run(setting, each) for each in [*found, None])

        run = next(runs(anywhere=False))
        if not run.search.stops_short or board:
            return run
        # This variable never holds a whole board. One that each call makes for itself might.
        fallback = run if told or descent.is_recursive else Run(run.setting, None)
        return next((each for each in islice(runs(anywhere=True), 3) if each.solutions), fallback)

    call = partial(function, *args, **kwargs)
    return Recording(call, function, seconds, max_lines, board if callable(board) else None), read


def _by_name(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    names = [f"argument {number}" for number in range(1, len(args) + 1)]
    with suppress(TypeError, ValueError):
        own = inspect.signature(function).parameters.values()
        plain = [each.name for each in own if each.kind <= each.POSITIONAL_OR_KEYWORD]
        names[: len(plain)] = plain
    return dict(zip(names, args, strict=False)) | kwargs


def _as_strict_as_can_be(
    told: Puzzle | None, variables: list[Variable], result: Any
) -> Puzzle | None:
    """Demand an undo in a maze if the list of squares is returned as the way.

    A list that only marks the visited squares needs none.
    """
    is_answer = type(result) is list and any(
        each.held is result and len(each.times) > 2 for each in variables
    )
    if told and told.is_ordered and not told.needs_undo and is_answer:
        told = copy(told)
        told.needs_undo = True
    return told


def _named(board: Any, recording: Recording) -> list[Variable]:
    name = recording.watchlist.computed.name if callable(board) else board
    found = [v for v in recording.variables if name in (v.name, v.name.split(".")[-1]) and v.times]
    if found or recording.outcome.error:
        return found
    if callable(board):
        problem = recording.watchlist.compute_error
        raise InputError(f"The board function never gave a board. Last problem: {problem}.")
    names = sorted({name for each in recording.functions for name in each.names})
    raise InputError(f"No variable {brief(board)} held a board. The variables: {', '.join(names)}.")


def require_function(function: Any) -> None:
    if not callable(function):
        raise InputError(
            f"Give the function itself, without calling it: solve, not solve(6). "
            f"Got {brief(function)}."
        )
