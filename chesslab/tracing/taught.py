"""Trace the taught search that stands behind one of the kit's public functions."""

import inspect
from collections.abc import Callable
from typing import Any

from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import Budget
from chesslab.core.process.recursion import deep_recursion
from chesslab.puzzles.decoders import Reading
from chesslab.puzzles.puzzle import Puzzle
from chesslab.puzzles.taught import WithCounters, WithMarks
from chesslab.puzzles.touring import Touring
from chesslab.recording.recorder import Recording
from chesslab.recording.variable import Variable
from chesslab.solve import taught_searches
from chesslab.solve.placements import count_placements, max_pieces, placements
from chesslab.solve.question import Question
from chesslab.solve.tours import as_tour, knights_tour, read_tour_grid
from chesslab.taught import counters, marks, tour
from chesslab.tracing.candidates import Candidate
from chesslab.tracing.descent import Descent
from chesslab.tracing.run import Plan, Run, Setting

# Which methods of each function can be watched. The first is taken for "auto".
METHODS: dict[Any, tuple[str, ...]] = {
    placements: ("counters", "marks"),
    count_placements: ("counters", "marks"),
    max_pieces: ("search",),
    knights_tour: ("plain",),
}


def is_taught(function: Any) -> bool:
    return any(function is each for each in METHODS)


def read_call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The arguments by name. A piece or a board that is left out gets a small example."""
    signature = inspect.signature(function)
    try:
        bound = signature.bind_partial(*args, **kwargs)
    except TypeError as error:
        raise InputError(f"{function.__name__} cannot take these arguments: {error}.") from None
    example = {"board": 5} if function is knights_tour else {"piece": "queen", "board": 4}
    call = example | bound.arguments
    methods = METHODS[function]
    method = one_of(call.get("method", "auto"), "method to step through", ("auto", *methods))
    return call | {"method": methods[0] if method == "auto" else method}


_PIECES = Reading("a list of squares", lambda _, square: [(square, None)])
_MARKS = Reading("signed marks", lambda square, mark: [(square, mark)] if mark > 0 else [])
_GRID = Reading("a grid", lambda row, cells: [((row, col), n) for col, n in enumerate(cells) if n])


def plan_taught(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], seconds: float, max_lines: int
) -> Plan:
    call = read_call(function, args, kwargs)
    search, traced, read = (_tour if function is knights_tour else _placing)(function, call)
    return Recording(search, traced, seconds, max_lines, only=traced.__code__), read


Parts = tuple[Callable[[], Any], Any, Callable[[Recording], Run]]


def _placing(function: Any, call: dict[str, Any]) -> Parts:
    question = Question(call["piece"], call["board"], call.get("fixed"))
    with Budget(None) as budget:
        k = question.ceiling if function is max_pieces else question.read_k(call.get("k"), budget)
    found: list[None] = []

    def search() -> Any:
        with Budget(None) as budget:
            if function is max_pieces:
                return taught_searches.maximum(question, budget)[0]
            taught_searches.search(
                question, k, call["method"], lambda _: found.append(None), budget
            )
        return len(found) if function is count_placements else placements(**call)

    def read(made: Recording) -> Run:
        goal = made.outcome.result if function is max_pieces else k
        if call["method"] == "marks":
            marked = WithMarks(question.piece, question.board, goal)
            marked.marks = _part(made, "marks", {})
            return _run(made, marked, marked.marks, _MARKS, (function, call))
        counted = WithCounters(question.piece, question.board, goal)
        counted.counters, counted.tried = _part(made, "counters", {}), _part(made, "tried", set())
        return _run(made, counted, _part(made, "pieces", []), _PIECES, (function, call))

    traced = {"marks": marks.place, "counters": counters.place, "search": counters.deepest}
    return search, traced[call["method"]], read


def _tour(function: Any, call: dict[str, Any]) -> Parts:
    closed = call.get("closed", False)
    grid = read_tour_grid(call["board"], call.get("start"), closed, call.get("moves"))
    ends = {grid.square(cell) for cell in grid.cells if grid.may_end_at(cell)}
    board = tour.TourBoard(grid.board, grid.moves, ends, [].clear)  # No step needs counting.
    puzzle = Touring(grid.board, closed)
    puzzle.is_taught = True

    def search() -> bool:
        with deep_recursion(len(grid.cells)):
            return tour.visit(board, *grid.square(grid.start), 1)

    def read(made: Recording) -> Run:
        run = _run(made, puzzle, _part(made, "grid", []), _GRID, (function, call))
        if not run.stopped:
            path = [grid.cell(square) for square in run[-1].squares]
            run.result = as_tour(grid, path, len(run.search.tree) - 1)
        return run

    return search, tour.visit, read


def _part(recording: Recording, name: str, empty: Any) -> Variable:
    """An attribute of the search's board. It is empty if the search never began."""
    for variable in recording.variables:
        if variable.name.endswith(f".{name}") and variable.times:
            return variable
    if len(recording) > 1:
        raise LookupError(f"The stepper needs the taught search's board to have .{name}.")
    nothing = Variable(name, None)
    nothing.held = empty
    nothing.look(0)
    return nothing


def _run(recording: Recording, puzzle: Puzzle, state: Variable, reading: Reading, call: Any) -> Run:
    chosen = Candidate(state, reading, Descent(recording)).of(puzzle)
    return Run(Setting(recording, [chosen], puzzle, taught_call=call), chosen)
