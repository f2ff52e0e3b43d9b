"""For when the rules are not known: a variable's values as they are, with no verdict."""

from collections.abc import Mapping
from typing import Any

from chesslab.core.board import MAX_SIDE, Board, Square, is_pair
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.decoders import Choice, Reading, entries_of, is_single, written_cells
from chesslab.puzzles.puzzle import Look, Path, Puzzle, places
from chesslab.puzzles.sequences import Row, cell_text
from chesslab.recording.variable import GONE, Variable

_LONGEST_ROW = 60  # values that a picture can show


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
        captions = {key: "" if self.variable.kind is set else key for key in self.keys}
        return self.drawn({key: items[key] for key in items if key in self.position}, captions)

    def put(self, choice: Choice, depth: int) -> str:
        if self.variable.kind is set:
            return f"{brief(choice[1])} goes into {self.variable.name}"
        return f"{self.variable.name}[{brief(choice[0])}] is now {brief(choice[1])}"


def as_it_is(variable: Variable, since: int) -> tuple[Reading, Puzzle] | None:
    """Read it with no rules: whatever has changed since the search began is a choice."""
    start, entries = variable.items_at(since), entries_of(variable)
    keys, items = {key for key, _ in entries}, {item for _, item in entries}

    def if_changed(key: Any, item: Any) -> list[Choice]:
        is_new = key not in start or item != start[key]
        return [(key, key if variable.kind is set else item)] if is_new else []

    def as_square(key: Any, item: Any) -> list[Choice]:
        return [(tuple(item if variable.kind is list else key), None)]

    if variable.kind is list and len(start) == len(keys) <= MAX_SIDE and _are_rows(items):
        grid = [start[row] for row in sorted(start)]
        return written_cells(grid), GridAsIs(variable, Board(len(grid), len(grid[0])))
    squares = items if variable.kind is list else keys
    if all(is_pair(each) and 0 <= min(each) <= max(each) < MAX_SIDE for each in squares):
        board = Board(max(map(max, squares)) + 1)
        if variable.kind is dict:
            reading = Reading("a grid", if_changed, (board.rows, board.cols))
            return reading, GridAsIs(variable, board)
        return Reading("squares", as_square), SquaresAsIs(board)
    log = [entry for change in variable.distinct for entry in change]
    # A list of what is still to do gets shorter on the way down, and holds no choices.
    shortens = variable.kind is list and any(key in start and item is GONE for key, item in log)
    if len(keys) > _LONGEST_ROW or shortens or not all(map(is_single, items | keys)):
        return None
    order = [*dict.fromkeys(key for key, _ in log if key in keys)]
    return Reading("its values", if_changed), RowAsIs(variable, order)


def _are_rows(items: set[Any]) -> bool:
    widths = {len(item) if isinstance(item, tuple | str) else 0 for item in items}
    is_even = len(widths) == 1 and 1 < max(widths) <= MAX_SIDE
    return is_even and all(is_single(cell) for row in items for cell in row)
