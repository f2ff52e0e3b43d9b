"""Lesson 3: marking and undo."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from chesslab.core.board import Board, Square
from chesslab.core.pieces import KING, as_piece, attacks
from chesslab.core.scene import Scene
from chesslab.course.chess_tasks import PIECES
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.task import Prediction, Task
from chesslab.puzzles.as_is import cells_of
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import drawn_as
from chesslab.solve.placements import counts_by_k, placements
from chesslab.solve.taught_searches import attack_counters

Grid = list[list[int]]


def _counters_scene(counters: Grid, piece: str, row: int, col: int) -> Scene:
    board = Board(len(counters))
    cells = {s: int(n) for s, n in cells_of(counters, board).items() if n.lstrip("-").isdigit()}
    return Scene(board, as_piece(piece), [(row, col)], counters=cells)


def _counters(piece: str, n: int, pieces: Sequence[Square]) -> Grid:
    counters = attack_counters(as_piece(piece), Board(n), pieces)
    return [[counters[row, col] for col in range(n)] for row in range(n)]


def _marking(name: str, change: int, hint: str) -> Task:
    """The cases are boards with up to two pieces, and one more that comes or goes."""

    def judge(answer: Grid, before: Grid, piece: str, row: int, col: int) -> Diagnosis | None:
        board, own = Board(len(before)), _counters(piece, len(before), [(row, col)])
        for r, c in board.squares:
            if answer[r][c] != (right := before[r][c] + change * own[r][c]):
                scene = replace(_counters_scene(answer, piece, row, col), wrong=[(r, c)])
                sentence = f"The counter at {(r, c)} ends as {answer[r][c]}, but should be {right}."
                return Diagnosis("wrong-number", sentence, scene)
        return None

    cases = [
        (_counters(piece, n, pieces[: -1 if change > 0 else None]), piece, *pieces[-1])
        for n, k, piece in product((2, 3, 4), (1, 2, 3), PIECES)
        for pieces in [each.squares for each in placements(piece, n, k)[:3]]
    ]
    return Task(
        name, cases, valid=judge, in_place=0, hints={"any": hint}, puzzle=drawn_as(_counters_scene)
    )


EXERCISES: list[Task | Prediction] = [
    Prediction(
        "counter-after-lift",
        lambda: sum((1, 1) in attacks("queen", 4, queen) for queen in [(0, 0), (1, 2)]),
        "The two queens that stay both attack it. A flag would now say that it is free.",
        "Which of the queens that are still on the board attack (1, 1)?",
    ),
    _marking("mark", 1, "Each attacked square must go up by exactly 1, and no other may change."),
    _marking(
        "unmark", -1, "Each attacked square must go down by exactly 1, and no other may change."
    ),
    Task(
        "any-kings",
        range(1, 5),
        reference=lambda n: sum(counts_by_k(KING, n)),
        puzzle=lambda n: Placing(KING, Board(n), None),
        hints={"any": "Count the ways with no king on this square, and add those with one."},
    ),
]
