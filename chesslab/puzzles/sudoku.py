"""Sudoku, on 4 x 4 or 9 x 9."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import isqrt
from typing import Any

from chesslab.core.board import Board
from chesslab.core.scene import Scene
from chesslab.puzzles.decoders import Choice, Reading, written_cells
from chesslab.puzzles.puzzle import Conflict, Look, Path, Puzzle
from chesslab.recording.variable import Variable


class Sudoku(Puzzle):
    """A choice is a square and a digit. `grid` holds the givens, and 0 for an empty square."""

    one_at_a_time, shows_case, may_be_greedy = False, True, True  # It may fill forced squares.

    def __init__(self, grid: Sequence[Sequence[int]]) -> None:
        self.board, self.box = Board(len(grid)), isqrt(len(grid))
        self.grid = tuple(tuple(map(int, row)) for row in grid)
        self.givens = [((r, c), self.grid[r][c]) for r, c in self.board.squares if self.grid[r][c]]

    def readings(self, variable: Variable) -> Iterable[Reading]:
        begins_as_given = any(
            [row for _, row in change] == [*self.grid] for change in variable.changes[:1]
        )
        return [written_cells(self.grid)] if begins_as_given else []

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        (row, col), digit = square, _ = choice
        if square not in self.board or digit not in range(1, self.board.rows + 1):
            sentence = f"{digit!r} is no digit of this sudoku."
            return Conflict("wrong-answer", sentence, (square,), "that is no digit")
        if self.grid[row][col]:
            sentence = f"The square {square} has a given digit."
            return Conflict("wrong-answer", sentence, (square,), "its digit is given")
        for (r, c), other in chain(self.givens, path):
            if other == digit:
                in_box = (r // self.box, c // self.box) == (row // self.box, col // self.box)
                if unit := "row" if r == row else "column" if c == col else in_box and "box":
                    sentence = f"The {digit}s at {(r, c)} and {square} share a {unit}."
                    why_not = f"the {digit} at {(r, c)} is in its {unit}"
                    return Conflict("attacking", sentence, ((r, c), square), why_not)
        return None

    def is_solution(self, path: Path) -> bool:
        return len(path) + len(self.givens) == len(self.board.squares)

    def scene(self, path: Path, look: Look) -> Scene:
        givens, values = ({s: str(digit)[:3] for s, digit in each} for each in (self.givens, path))
        givens = {square: digit for square, digit in givens.items() if square not in values}
        words = {"values": "chosen", "clashes": "the same digit"}
        return Scene(
            self.board, style="plain", boxes=self.box, givens=givens, values=values, words=words
        )

    def parts(self, choice: Choice) -> tuple[Any, ...]:
        return *choice[0], choice[1]

    def from_parts(self, parts: tuple[Any, ...]) -> Choice:
        return parts[:2], parts[2]

    def label(self, choice: Choice) -> str:
        return str(choice[1])

    def name(self, choice: Choice) -> str:
        return f"{choice[1]} at {choice[0]}"

    def put(self, choice: Choice, depth: int) -> str:
        return f"A {choice[1]} goes on {choice[0]}"

    def lift(self, choice: Choice) -> str:
        return f"the {self.name(choice)} is rubbed out"
