"""The lessons' exercises that are not among the standard tasks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import prod
from typing import Any

from chesslab.checking.finding import Finding
from chesslab.checking.placements import judge_attacks
from chesslab.checking.standard import PIECES
from chesslab.checking.task import Task
from chesslab.core.board import Board, Square, colour, is_pair
from chesslab.core.pieces import (
    KING,
    KNIGHT,
    QUEEN,
    Piece,
    as_piece,
    attacking_pair,
    attacks,
    reaches,
)
from chesslab.core.scene import Scene
from chesslab.puzzles.as_is import cells_of
from chesslab.puzzles.attacked import Attacked
from chesslab.puzzles.puzzle import Arguments
from chesslab.puzzles.sequences import Brackets, SubsetSum
from chesslab.puzzles.touring import Touring
from chesslab.solve.placing import count_placements, max_pieces, placements
from chesslab.solve.plainly import attack_counters
from chesslab.solve.tours import count_tours, knights_tour

Grid = list[list[int]]
_EVERY_SQUARE = [(n, *square) for n in range(1, 7) for square in Board(n).squares]


def _attacks_of(piece: Piece) -> Task:
    return Task(
        f"{piece}-attacks",
        _EVERY_SQUARE,
        valid=lambda answer, n, row, col: judge_attacks(answer, piece, Board(n), (row, col)),
        puzzle=lambda n, row, col: Attacked(piece, Board(n), (row, col)),
    )


def _drawn(draw: Callable[..., Scene]) -> Callable[..., Arguments]:
    """For a small function: a picture of its arguments, as they are at each step."""
    return lambda *case: Arguments(len(case), draw)


def _counters_scene(counters: Grid, piece: str, row: int, col: int) -> Scene:
    board = Board(len(counters))
    cells = {s: int(n) for s, n in cells_of(counters, board).items() if n.lstrip("-").isdigit()}
    return Scene(board, as_piece(piece), [(row, col)], counters=cells)


def _test_scene(cols: list[int], col: int) -> Scene:
    queens, tested = [(r, c) for r, c in enumerate(cols) if type(c) is int], (len(cols), col)
    blocker = next(([queen, tested] for queen in queens if reaches(QUEEN, queen, tested)), None)
    return Scene(Board(5), QUEEN, queens, came=[tested], blocker=blocker, words={"came": "tested"})


def _path_scene(n: int, path: list[Square]) -> Scene:
    path = [square for square in path if is_pair(square)]
    onward = _onward(n, path, path[-1]) if path else []
    return Scene(Board(n), KNIGHT, path=path, attacked=onward, words={"attacked": "way on"})


def _counters(piece: str, n: int, pieces: Sequence[Square]) -> Grid:
    counters = attack_counters(as_piece(piece), Board(n), pieces)
    return [[counters[row, col] for col in range(n)] for row in range(n)]


def _marking(name: str, change: int, hint: str) -> Task:
    """The cases are boards with up to two pieces, and one more that comes or goes."""

    def judge(answer: Grid, before: Grid, piece: str, row: int, col: int) -> Finding | None:
        board, own = Board(len(before)), _counters(piece, len(before), [(row, col)])
        for r, c in board.squares:
            if answer[r][c] != (right := before[r][c] + change * own[r][c]):
                scene = replace(_counters_scene(answer, piece, row, col), wrong=[(r, c)])
                sentence = f"The counter at {(r, c)} ends as {answer[r][c]}, but should be {right}."
                return Finding("wrong-number", sentence, scene)
        return None

    cases = [
        (_counters(piece, n, pieces[: -1 if change > 0 else None]), piece, *pieces[-1])
        for n, k, piece in product((2, 3, 4), (1, 2, 3), PIECES)
        for pieces in [each.squares for each in placements(piece, n, k)[:3]]
    ]
    return Task(
        name, cases, valid=judge, in_place=0, hints={"any": hint}, puzzle=_drawn(_counters_scene)
    )


def _partial_queens() -> list[tuple[list[int], int]]:
    boards = [(), *(p.squares for rows in (1, 2, 3) for p in placements("queen", (rows, 5)))]
    return [([col for _, col in squares], col) for squares in boards for col in range(5)]


def _paths() -> list[tuple[int, list[Square]]]:
    tours = [knights_tour(n, start).path for n, start in ((5, (0, 0)), (5, (2, 2)), (6, (1, 2)))]
    return [(6 if len(t) > 25 else 5, list(t[:length])) for t in tours for length in range(1, 20)]


def _onward(n: int, path: Sequence[Square], square: Square) -> list[Square]:
    return [target for target in attacks(KNIGHT, n, square) if target not in path]


def _judge_ordering(answer: Any, n: int, path: list[Square]) -> str | None:
    options = _onward(n, path, path[-1])
    if sorted(map(tuple, answer)) != options:
        return f"It gives {answer}, but the moves on to unvisited squares are {options}."
    ways = [len(_onward(n, path, tuple(square))) for square in answer]
    return None if ways == sorted(ways) else f"In its order the numbers of ways on are {ways}."


def _subsets_with_sum(numbers: list[int], target: int) -> set[tuple[int, ...]]:
    sizes = range(len(numbers) + 1)
    return {each for k in sizes for each in combinations(numbers, k) if sum(each) == target}


def _balanced(n: int) -> set[str]:
    return {f"({a}){b}" for k in range(n) for a in _balanced(k) for b in _balanced(n - 1 - k)} or {
        ""
    }


_TASKS = [
    _attacks_of(KNIGHT),
    _attacks_of(KING),
    Task(
        "is-safe",
        _partial_queens(),
        reference=lambda cols, col: not attacking_pair(QUEEN, enumerate([*cols, col])),
        hints={"any": "The new queen's row is len(cols). Test her against every earlier queen."},
        puzzle=_drawn(_test_scene),
    ),
    Task("n-rooks", range(1, 6), reference=lambda n: placements("rook", n)),
    _marking("mark", 1, "Other pieces may attack the square already. Their counts must stay."),
    _marking("unmark", -1, "Take away this piece's attack only. Other pieces may attack it too."),
    Task(
        "king-formula",
        range(1, 21),
        reference=lambda n: max_pieces(KING, n),
        hints={
            "any": "Count the 2 x 2 blocks along one side, a cut one too. Then the whole board."
        },
    ),
    Task(
        "next-squares",
        _paths(),
        puzzle=_drawn(_path_scene),
        reference=lambda n, path: set(_onward(n, path, path[-1])),
        hints={
            "any": "A square must be a knight's move from path[-1], on the board, and not in path."
        },
    ),
    Task(
        "colours-allow",
        _EVERY_SQUARE,
        reference=lambda n, row, col: n % 2 == 0 or colour((row, col)) == 0,
        puzzle=_drawn(lambda n, row, col: Scene(Board(n), KNIGHT, path=[(row, col)])),
        hints={"any": "Only an odd board has more squares of one colour. Which colour is that?"},
    ),
    Task(
        "fewest-first",
        _paths(),
        valid=_judge_ordering,
        puzzle=_drawn(_path_scene),
        hints={"any": "Sort by the ways on from each."},
    ),
    Task(
        "large-tour",
        [(5, 0, 0), (6, 0, 0), (8, 0, 0), (8, 3, 4), (12, 0, 0), (20, 0, 0)],
        reference=lambda n, row, col: knights_tour(n, (row, col)),
        hints={"endless": "Does the search try the squares in the order of fewest_first?"},
    ),
    Task(
        "mirror",
        [([col for _, col in each.squares],) for n in (4, 5, 6) for each in placements(QUEEN, n)],
        reference=lambda cols: [len(cols) - 1 - col for col in cols],
        puzzle=_drawn(lambda cols: Scene(Board(len(cols) or 1), QUEEN, [*enumerate(cols)])),
        hints={"any": "In a mirror column 0 becomes column n - 1, and the rows stay as they are."},
    ),
    Task(
        "kings-in-a-row",
        [*range(1, 13), 40, 100],
        reference=lambda n: sum(count_placements(KING, (1, n), k) for k in range(n + 1)),
        hints={"endless": "The same n is asked for again and again. Remember each answer."},
        max_lines=20_000,
    ),
    Task(
        "guess-nodes",
        [([],), ([4],), ([4, 2],), ([5, 2, 1, 1, 1],), ([8, 5, 3, 0],)],
        reference=lambda choices: sum(prod(choices[:depth]) for depth in range(len(choices) + 1)),
        hints={"any": "Add up the nodes of every level, the root too."},
    ),
    Task(
        "count-tours",
        [(1, 1, 0, 0), (2, 3, 0, 0), (3, 4, 0, 0), (3, 4, 1, 0), (3, 4, 1, 1), (4, 5, 0, 0)],
        reference=lambda rows, cols, row, col: count_tours((rows, cols), (row, col)),
        puzzle=lambda rows, cols, row, col: Touring(Board(rows, cols)),
    ),
    Task(
        "queens-with-holes",
        [(1, [(0, 0)]), (4, []), (4, [(0, 1)]), (5, [(0, 1), (2, 2)]), (6, [(1, 3), (4, 4)])],
        reference=lambda n, holes: placements(QUEEN, Board(n, blocked=holes)),
    ),
    Task(
        "subset-sum",
        [([1], 1), ([1], 2), ([1, 2], 2), ([1, 2, 3], 3), ([2, 3, 5, 7, 8, 10], 15)],
        reference=_subsets_with_sum,
        puzzle=SubsetSum,
        hints={"any": "Use each number once at most, keep their order, and store a copy."},
    ),
    Task(
        "brackets",
        range(1, 7),
        reference=_balanced,
        puzzle=Brackets,
        hints={"any": "When may a bracket be closed, and when is the string complete?"},
    ),
]
EXERCISES = {task.name: task for task in _TASKS}
