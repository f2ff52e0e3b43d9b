"""Trace the taught search that stands behind one of the kit's public functions."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from chesslab.core.board import Square
from chesslab.core.errors import InputError, one_of
from chesslab.core.limits import Budget
from chesslab.core.pieces import KNIGHT
from chesslab.core.process import deep_recursion
from chesslab.solve import plainly
from chesslab.solve.placing import count_placements, max_pieces, placements
from chesslab.solve.question import Question
from chesslab.solve.tours import as_tour, knights_tour, read_course
from chesslab.taught import counters, marks, tour
from chesslab.tracing.candidates import Candidate, Clues
from chesslab.tracing.readings import Mark, Reading
from chesslab.tracing.recorder import Recording
from chesslab.tracing.rules import Rules
from chesslab.tracing.run import Run
from chesslab.tracing.variable import Variable
from chesslab.tracing.watchlist import Watchlist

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


Plan = tuple[Recording, Callable[[Recording], Run]]  # what to record, and how to make a run of it


def plan_taught(function: Any, call: dict[str, Any], seconds: float, max_lines: int) -> Plan:
    def recording(search: Callable[[], Any], traced: Any, *names: str) -> Recording:
        return Recording(search, traced, Watchlist(names), seconds, max_lines, traced.__code__)

    if function is knights_tour:
        return _tour(call, recording)
    question = Question(call["piece"], call["board"], call.get("fixed"))
    rules = Rules(question.board, question.piece)
    with Budget(None) as budget:
        k = question.ceiling if function is max_pieces else question.read_k(call.get("k"), budget)
    found: list[None] = []

    def search() -> Any:
        with Budget(None) as budget:
            if function is max_pieces:
                return plainly.maximum(question, budget)[0]
            plainly.search(question, k, call["method"], lambda _: found.append(None), budget)
        return len(found) if function is count_placements else placements(**call)

    def read(made: Recording) -> Run:
        if call["method"] == "marks":
            return _run(made, _signed_mark, replace(rules, goal=k), "marks")
        goal = made.outcome.result if function is max_pieces else k
        return _run(made, lambda _, square: [(square, None)], replace(rules, goal=goal), "counters")

    if call["method"] == "marks":
        return recording(search, marks.place, "board.marks"), read
    traced = counters.deepest if function is max_pieces else counters.place
    return recording(search, traced, "board.pieces", "board.tried"), read


def _tour(call: dict[str, Any], recording: Callable[..., Recording]) -> Plan:
    closed = call.get("closed", False)
    course = read_course(call["board"], call.get("start"), closed, call.get("moves"))
    ends = {course.square(cell) for cell in course.cells if course.may_end_at(cell)}
    board = tour.TourBoard(course.board, course.moves, ends, [].clear)  # no step needs counting
    rules = Rules(course.board, KNIGHT, True, len(course.cells), closed)

    def search() -> bool:
        with deep_recursion(len(course.cells)):
            return tour.visit(board, *course.square(course.start), 1)

    def read(made: Recording) -> Run:
        run = _run(made, _move_numbers, rules, "tour")
        if not run.stopped:
            path = [course.cell(square) for square in run[-1].squares]
            run.result = as_tour(course, path, len(run._search.tree) - 1)
        return run

    return recording(search, tour.visit, "board.grid"), read


def _signed_mark(square: Square, mark: int) -> list[Mark]:
    return [(square, mark)] if mark > 0 else []


def _move_numbers(row: int, numbers: tuple[int, ...]) -> list[Mark]:
    return [((row, col), number) for col, number in enumerate(numbers) if number]


def _run(
    recording: Recording, read: Callable[[Any, Any], list[Mark]], rules: Rules, method: str
) -> Run:
    variable = next(iter(recording.watchlist.live), Variable("board", list))
    clues = Clues.of((), "", rules.board, rules.piece)
    chosen = Candidate(variable, Reading("squares", read), clues, len(recording))
    return Run(recording, [chosen], chosen, rules, method)
