"""Judge an answer by its puzzle's rules, which are the same ones that the stepper uses."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from chesslab.core.scene import Scene
from chesslab.judging.diagnosis import Diagnosis, absent
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.puzzle import Path, Puzzle

Options = Callable[[Path], Iterable[Choice]]  # what could come next


def picture_of(puzzle: Puzzle, path: Path) -> Scene:
    return puzzle.marked(puzzle.scene(path, str), puzzle.first_conflict(path))


def fault_in(puzzle: Puzzle, path: Path, if_unfinished: str) -> Diagnosis | None:
    if conflict := puzzle.first_conflict(path):
        return Diagnosis(conflict.kind, conflict.sentence, picture_of(puzzle, path))
    if not puzzle.is_solution(path):
        return Diagnosis("incomplete", if_unfinished, picture_of(puzzle, path))
    return None


def solutions_of(puzzle: Puzzle, options: Options, path: Path = ()) -> Iterator[Path]:
    """Find every solution by plain backtracking. The cases are small enough for that."""
    if puzzle.is_solution(path):
        yield path
        return
    for choice in options(path):
        if not puzzle.conflict(path, choice):
            yield from solutions_of(puzzle, options, [*path, choice])


def unless_none(answer: Any, puzzle: Puzzle, options: Options) -> Diagnosis | None:
    """Judge the claim that there is no solution."""
    if (solution := next(solutions_of(puzzle, options), None)) is None:
        return None
    return absent(answer, "there is a solution", picture_of(puzzle, solution))


def judge_several(paths: list[Path], puzzle: Puzzle, options: Options) -> Diagnosis | None:
    """Judge a list of right solutions. One will do, but several must be all of them."""
    found = len({*map(tuple, paths)})
    if found > 1 and found < len([*islice(solutions_of(puzzle, options), found + 1)]):
        return Diagnosis("missing", f"It lists {found:,} solutions, but there are more.")
    return None
