"""Plan the recording of any search: one of the kit's, a puzzle's, or a learner's own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import CodeType
from typing import Any

from chesslab.core.board import Board, BoardLike, as_board
from chesslab.core.errors import InputError, whole_number
from chesslab.core.limits import TIME_LIMIT, as_seconds
from chesslab.core.pieces import Piece, PieceLike, as_piece
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.forms import MISFIT
from chesslab.puzzles.puzzle import Puzzle, identity, is_only_rules
from chesslab.puzzles.search import search
from chesslab.stepping.as_is import as_it_is
from chesslab.stepping.candidates import Candidate, candidates
from chesslab.stepping.descent import Descent
from chesslab.stepping.evident import is_evident, likely_puzzles
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.recording.recorder import MAX_LINES, Recording
from chesslab.stepping.recording.values import frozen, thawed
from chesslab.stepping.recording.variable import Variable, last_part
from chesslab.stepping.run import FirstCall, Plan, Run, Setting
from chesslab.stepping.taught import METHODS, is_taught, plan_taught

_SPOILS = {"shared-rows", "forgotten-undo"}


def plan(
    function: Any,
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    board: Any = None,
    piece: PieceLike | None = None,
    size: BoardLike | None = None,
    time_limit: float | None = TIME_LIMIT,
    max_lines: int = MAX_LINES,
    told: Puzzle | None = None,
    picture: Callable[..., Scene] | None = None,
    is_right: Callable[[Any], bool | None] = lambda _: None,
    are_enough: Callable[[int], bool] = lambda _: True,
    helpers: Sequence[CodeType] = (),
) -> Plan:
    """A task may tell the puzzle or a picture, judge the result, and know how many it solves."""
    seconds, max_lines = as_seconds(time_limit), whole_number(max_lines, "max_lines", 1, 10**8)
    if isinstance(function, Puzzle) or isinstance(function, type) and issubclass(function, Puzzle):
        told = rules_to_search(function, args, kwargs)
        function, args, kwargs, board = search, (told,), {}, "path"
    require_function(function)
    if is_taught(function):
        settings = {"board": size if board is None else board, "piece": piece}
        kwargs |= {name: value for name, value in settings.items() if value is not None}
        return plan_taught(function, args, kwargs, seconds, max_lines)
    if str(getattr(function, "__module__", "")).startswith("chesslab.solvers"):
        taught = ", ".join(each.__name__ for each in METHODS)
        raise InputError(f"Of the kit's functions, these have a search to step through: {taught}.")
    if not (board is None or isinstance(board, str) or callable(board)):
        raise InputError(f"board is a variable's name or a function, not {brief(board)}.")
    arguments = [*args, *kwargs.values()]
    kind = None if piece is None else as_piece(piece)
    kind = kind or next((each for each in arguments if type(each) is Piece), None)
    sides = next((each for each in arguments if type(each) is Board), None)
    sides = sides if size is None else as_board(size)
    call = FirstCall(function, arguments, [thawed(frozen(each)) for each in arguments], sides)
    as_passed = deepcopy(args) if picture else ()

    def is_plausible(each: Candidate) -> bool:
        is_stated = told or kind and (not each.puzzle.is_ordered or each.obedience > 0.5)
        return bool((board or each.score) and (is_stated or is_evident(each, arguments)))

    def best_reading(variable: Variable, descent: Descent) -> Candidate | None:
        """By the strictest rules that fit, or else as it is."""
        fitting: list[Candidate] = []
        is_own = variable.owner and variable.owner.code is search.__code__  # It has other rules.
        likely = () if is_own else likely_puzzles(variable, call.before, kind, sides)
        for puzzle in [told] if told else likely:
            if kind or not fitting:  # A stated knight may be on a tour, or be one of several.
                fitting += filter(is_plausible, candidates(variable, puzzle, descent))
        best = max(fitting, key=lambda each: (each.answers_held, _rank(each)), default=None)
        return best or plain_reading(variable, descent)

    def plain_reading(variable: Variable, descent: Descent) -> Candidate | None:
        unruled = as_it_is(variable, descent.start) if board or descent.is_recursive else None
        found = unruled and next(candidates(variable, unruled, descent), None)
        return found if found and (board or found.score) else None

    def is_misread(run: Run) -> bool:
        """A right search has met its solutions. If this board has faults instead, it is ours."""
        search, chosen = run.search, run.chosen
        if not (run.setting.is_right and chosen and search.rules):
            return False
        if is_only_rules(rules := search.rules) or search.is_lax:
            met = {identity(rules, search.tree.choices(node)) for node in search.met or ()}
            return not are_enough(len(met))
        if search.stops_short and chosen.overwrites:
            return True  # Its row is full, so the later slots were not given up.
        if search.solutions is None or not search.solutions and are_enough(0):
            return chosen.obedience < 1  # There are no solutions to go by.
        has_faults = search.conflicts or search.rules.is_ordered and search.tree.jumbled
        return bool(has_faults or not search.solutions) and not are_enough(len(search.solutions))

    def read(recording: Recording) -> Run:
        outcome, descent = recording.outcome, Descent(recording)
        variables = [v for v in recording.variables if descent.may_hold_state(v) and not picture]
        variables = [v for v in variables if not _is_inside(v, helpers, recording)]
        variables = _named(board, recording) if board else variables
        best = (best_reading(each, descent) for each in variables if each.entries)
        found = sorted(filter(None, best), key=_rank, reverse=True)
        followed = {id(each.held): each for each in recording.variables[::-1] if each.times}
        now = [followed.get(id(arg), was) for arg, was in zip(args, as_passed, strict=False)]

        def draw(time: int) -> Scene | None:
            values = (v.at(max(time, v.times[0])) if isinstance(v, Variable) else v for v in now)
            with suppress(*MISFIT):  # A wrong function may have spoilt its arguments.
                return picture(*values) if picture else told.picture(()) if told else None
            return None

        verdict = None if outcome.limit or outcome.error else is_right(outcome)
        setting = Setting(recording, found, call, bool(told or kind), draw, verdict, bool(board))
        run = Run(setting, found[0] if found else None)
        while is_misread(run):
            others = [*found[1:], plain_reading(found[0].variable, descent)]
            found[:] = sorted(filter(None, others), key=_rank, reverse=True)
            run = Run(setting, found[0] if found else None)
        if verdict:  # Then a variable that breaks the rules is no board, but may be a set of marks.
            found[1:] = [each for each in found[1:] if each.obedience == 1]
        # A search can be flawless while the grid or list that it answers with is not.
        given = (e for e in found[1:3] if "grid" in e.form or e.variable.held is outcome.result)
        runs = (Run(setting, each) for each in given)
        spoilt = (each for each in runs if _SPOILS & {t.kind for t in each.trouble})
        return next(spoilt, run) if verdict is False and not run.trouble else run

    compute = board if callable(board) else None
    return Recording(
        partial(function, *args, **kwargs), function, seconds, max_lines, compute
    ), read


def rules_to_search(puzzle: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Puzzle:
    """The search runs in another thread. So a check of a learner's own work looks for this call."""
    return puzzle if isinstance(puzzle, Puzzle) else puzzle(*args, **kwargs)


def _rank(each: Candidate) -> tuple[bool, bool, bool, float]:
    return (
        each.has_rules,
        each.descent.is_of_the_search(each.variable),
        each.form != "its values",
        each.score,
    )


def _is_inside(variable: Variable, helpers: Sequence[CodeType], recording: Recording) -> bool:
    """Is it made while one of these runs for the function that is traced?"""
    calls = Moment(recording, variable.times[0]).calls if variable.times and variable.owner else []
    return any(recording.function[call].code in helpers for call in calls[1:])


def _named(board: Any, recording: Recording) -> list[Variable]:
    name = recording.watchlist.computed.name if callable(board) else board
    found = [v for v in recording.variables if name in (v.name, last_part(v.name)) and v.times]
    if found or recording.outcome.error:
        return found
    if callable(board):
        problem = recording.watchlist.compute_error
        raise InputError(f"The board function never gave a board. Last problem: {problem}.")
    names = sorted({name for each in recording.functions for name in each.names})
    raise InputError(f"No variable {brief(board)} held a board. The variables: {', '.join(names)}.")


def require_function(function: Any) -> None:
    if not callable(function):
        advice = "Give the function itself, without calling it: solve, not solve(6)."
        raise InputError(f"{advice} Got {brief(function)}.")
