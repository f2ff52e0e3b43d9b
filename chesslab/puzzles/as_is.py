"""For when the rules are not known: a variable's values as they are, with no verdict."""

from collections.abc import Mapping
from typing import Any

from chesslab.core.board import Board, Square, is_pair
from chesslab.core.errors import brief
from chesslab.core.scene import Scene
from chesslab.puzzles.puzzle import Look, Path, Puzzle, places
from chesslab.puzzles.readings import Choice
from chesslab.puzzles.sequences import Row, cell_text
from chesslab.recording.variable import Variable


def cells_of(grid: Any, board: Board) -> dict[Square, str]:
    """The cells of a list of rows, or of a dict by square, as text."""
    if isinstance(grid, list | tuple):
        rows = [row if isinstance(row, list | tuple | str) else () for row in grid]
        grid = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    cells = grid if isinstance(grid, Mapping) else {}
    return {s: cell_text(cell) for s, cell in cells.items() if is_pair(s) and s in board}


class GridAsIs(Puzzle):
    has_rules = False

    def __init__(self, variable: Variable, board: Board) -> None:
        self.variable, self.board = variable, board

    def scene(self, path: Path, look: Look) -> Scene:
        cells = cells_of(look(self.variable), self.board)
        values = {square: cells.pop(square) for square in places(path) if square in cells}
        return Scene(self.board, style="plain", values=values, background=cells)

    def put(self, choice: Choice, depth: int) -> str:
        return f"{self.variable.name} now has {brief(choice[1])} at {choice[0]}"

    def lift(self, choice: Choice) -> str:
        return f"the {brief(choice[1])} at {choice[0]} goes"


class SquaresAsIs(Puzzle):
    has_rules = False

    def __init__(self, board: Board) -> None:
        self.board = board

    def scene(self, path: Path, look: Look) -> Scene:
        return Scene(self.board, style="plain", pieces=places(path))


class RowAsIs(Row):
    """A list, a string, a set or a dict. `keys` holds every index or key that it ever has."""

    has_rules = False

    def __init__(self, variable: Variable, keys: list[Any]) -> None:
        super().__init__(len(keys))
        self.variable, self.keys = variable, keys
        self.position = {key: index for index, key in enumerate(keys)}

    def spot(self, place: Any) -> Square:
        return super().spot(self.position.get(place, 0))

    def scene(self, path: Path, look: Look) -> Scene:
        value = look(self.variable)
        if isinstance(value, set):
            value = {item: item for item in value}
        items = value if isinstance(value, dict) else {}
        items = dict(enumerate(value)) if isinstance(value, list | tuple | str) else items
        captions = [""] * len(self.keys) if self.variable.kind is set else self.keys
        return self.drawn({key: items[key] for key in items if key in self.position}, captions)

    def drawn(self, values: Mapping[Any, Any], captions: Any) -> Scene:
        cells = {
            self.spot(key): cell_text(each) for key, each in zip(self.keys, captions, strict=True)
        }
        shown = {self.spot(key): cell_text(value) for key, value in values.items()}
        return Scene(Board(self.across), style="bare", cells=cells, values=shown)

    def put(self, choice: Choice, depth: int) -> str:
        if self.variable.kind is set:
            return f"{brief(choice[1])} goes into {self.variable.name}"
        return f"{self.variable.name}[{brief(choice[0])}] is now {brief(choice[1])}"
