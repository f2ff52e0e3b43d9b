"""Plots that explain an answer. Each takes `ax=` and returns the matplotlib Axes."""

from collections.abc import Callable, Iterable
from typing import Any

from matplotlib.axes import Axes

from chesslab.checking.race import lines_run
from chesslab.core.board import BoardLike, SquareLike, as_board
from chesslab.core.errors import InputError, one_of, whole_number
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.pieces import PieceLike, as_piece
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.drawing import charts
from chesslab.drawing.draw import draw_sheet
from chesslab.drawing.notebook import new_axes
from chesslab.drawing.painter import board_sheet
from chesslab.drawing.tree_figure import tree_sheet
from chesslab.puzzles.task import Task
from chesslab.solvers import placements, surveys
from chesslab.stepping.run import Run

__all__ = ["counts", "cuts", "growth", "heat_map", "race", "starts", "tree", "why", "work"]

_Seconds = float | None


def heat_map(
    piece: PieceLike,
    board: BoardLike,
    k: int | str | None = None,
    *,
    ax: Axes | None = None,
    time_limit: _Seconds = TIME_LIMIT,
) -> Axes:
    """How many of the placements hold each square."""
    scene = surveys.heat(placements.placements(piece, board, k, time_limit=time_limit))
    return draw_sheet(board_sheet(scene), ax)


def counts(
    piece: PieceLike, board: BoardLike, *, ax: Axes | None = None, time_limit: _Seconds = TIME_LIMIT
) -> Axes:
    """The number of placements against k."""
    by_k = dict(enumerate(placements.counts_by_k(piece, board, time_limit=time_limit)))
    title = f"{as_piece(piece)}s on {as_board(board)}"
    ax = ax or _new_axes(charts.describe_counts(by_k, title))
    charts.log_chart(ax, {"placements": by_k}, "pieces, k", title)
    return ax


def growth(
    piece: PieceLike,
    sizes: Iterable[int],
    *,
    ax: Axes | None = None,
    time_limit: _Seconds = TIME_LIMIT,
) -> Axes:
    """For n pieces on n x n: the placements, and the pieces that a taught search puts down."""
    if not isinstance(sizes, Iterable):
        raise InputError(f"Give several sizes, such as range(1, 9), not {brief(sizes)}.")
    by_size = {n: placements.counts_by_k(piece, n, time_limit=time_limit) + [0] * n for n in sizes}
    series = {
        "pieces put down": {n: sum(by_k[1 : n + 1]) for n, by_k in by_size.items()},
        "placements": {n: by_k[n] for n, by_k in by_size.items()},
    }
    title = f"n {as_piece(piece)}s on n x n"
    ax = ax or _new_axes(f"{title}, by n: {series}")
    charts.log_chart(ax, series, "side of the board, n", title)
    return ax


def why(
    piece: PieceLike, board: BoardLike, *, ax: Axes | None = None, time_limit: _Seconds = TIME_LIMIT
) -> Axes:
    """A largest placement, on groups of squares that have room for one piece each."""
    scene = surveys.why_no_more(as_piece(piece), as_board(board), time_limit)
    return draw_sheet(board_sheet(scene), ax)


def starts(board: BoardLike, *, ax: Axes | None = None, time_limit: _Seconds = TIME_LIMIT) -> Axes:
    """The squares on which a knight's tour can start."""
    board = as_board(board)
    return draw_sheet(board_sheet(Scene(board, starts=surveys.tour_starts(board, time_limit))), ax)


def race(
    board: BoardLike,
    start: SquareLike = (0, 0),
    *,
    ax: Axes | None = None,
    time_limit: _Seconds = 1,
) -> Axes:
    """The visits that each tour method makes. Each has the time limit to itself."""
    results = dict(surveys.race(as_board(board), start, surveys.METHODS, time_limit))
    return _bars(results, f"Tours on {as_board(board)} from {start}", "visit", ax)


def cuts(
    board: BoardLike,
    start: SquareLike = (0, 0),
    *,
    ax: Axes | None = None,
    time_limit: _Seconds = 1,
) -> Axes:
    """The visits of the pruned search with no cut, with each cut alone, and with all of them."""
    results = dict(surveys.race(as_board(board), start, surveys.CUT_CHOICES, time_limit))
    return _bars(results, f"Tours on {as_board(board)} from {start}", "visit", ax)


def tree(
    run: Run, depth: int | None = None, labels: str = "choices", *, ax: Axes | None = None
) -> Axes:
    """The search tree of a run, with its nodes labelled as "choices", "boards" or "calls".

    With no `depth`, it goes as deep as can be read.
    """
    if not isinstance(run, Run):
        raise InputError(f"Give a run, as in cl.plot.tree(cl.trace(solve, 4)), not {brief(run)}.")
    levels = None if depth is None else whole_number(depth, "depth", 0)
    labels = one_of(labels, "kind of labels", ("choices", "boards", "calls"))
    return draw_sheet(tree_sheet(run.search, levels, labels), ax)


def work(
    functions: Iterable[Callable[..., Any]],
    *case: Any,
    task: str | Task,
    ax: Axes | None = None,
    time_limit: _Seconds = TIME_LIMIT,
) -> Axes:
    """A race of your own functions: the lines that each runs on one case of a task."""
    results = lines_run(functions, case, task, time_limit)
    return _bars(results, "The work that each function does", "line", ax)


def _bars(results: dict[str, tuple[int, str]], title: str, unit: str, ax: Axes | None) -> Axes:
    ax = ax or _new_axes(f"{title}. {charts.describe_race(results, unit)}")
    charts.race_chart(ax, results, title, unit)
    return ax


def _new_axes(description: str) -> Axes:
    return new_axes((600, 380), description, "constrained")
