"""A step's variables as lines of text, for the stepper and for its films."""

import re
from typing import Any

from chesslab.core.board import by_square, is_pair
from chesslab.core.scene import Scene
from chesslab.core.words import brief, clipped, plural
from chesslab.stepping.step import Step

_WIDEST_GRID, _MOST_KEYS = 12, 8
_IS_CUT = re.compile(r"\.\.\.[\])}]")


def variable_lines(step: Step, width: int) -> list[tuple[str, bool]]:
    """Each line, and whether its variable has just changed.

    No line moves during a call: a value takes one, or one for each row or key, and the local
    variables, which come into being one by one, are last.
    """
    moment, function = step.moment, step.moment.function
    later = {*function.names} - {*function.parameters} if function else ()
    return [
        (line, name in moment.changed)
        for name in sorted(moment.variables, key=lambda name: name in later)
        for label, value in _parts(name, step)
        for line in _lines(label, value, width, step)
    ]


def _parts(name: str, step: Step) -> list[tuple[str, Any]]:
    """Each list of a small dict that keeps its keys, as pegs or a graph do. A memo does not."""
    value = step.moment.variables[name]
    is_small_dict = isinstance(value, dict) and 1 < len(value) <= _MOST_KEYS
    if (
        is_small_dict
        and {*map(type, value.values())} <= {list, set}
        and _keeps_its_keys(name, step)
    ):
        return [(f"{name}[{brief(key)}]", part) for key, part in value.items()]
    return [(name, value)]


def _keeps_its_keys(name: str, step: Step) -> bool:
    logs = (each for each in step.search.recording.variables if each.name == name)
    return all(len(dict(each.entries)) == len(each.changes[0]) for each in logs if each.changes)


def _lines(name: str, value: Any, width: int, step: Step) -> list[str]:
    if (rows := _grid(value)) and not _is_written_in(step.scene, rows):
        size = max(len(cell) for row in rows for cell in row)
        # A list of answers has rows of one length too, but it gains rows.
        is_board = len(rows) == len(rows[0]) or type(value) is dict or _keeps_its_keys(name, step)
        if is_board and (size + 1) * len(rows[0]) <= width:
            return [f"{name} =", *(" " + " ".join(c.rjust(size) for c in row) for row in rows)]
    line = f"{name} = {brief(value)}"
    if len(line) > width:  # Numbers and squares can be read without the spaces between them.
        line = re.sub(r"(?<=[\d)\]]), ", ",", line)
    if rows and len(line) > width and _is_written_in(step.scene, rows):
        return [clipped(f"{name} is in the picture", width)]
    if isinstance(value, list | tuple | set | dict) and (len(line) > width or _IS_CUT.search(line)):
        count = f" {plural(len(value), 'item')}"
        return [clipped(line, width - len(count)) + count]
    return [clipped(line, width)]


def _is_written_in(scene: Scene | None, rows: list[list[str]]) -> bool:
    """Does the picture show the values of this very grid, as it does a sudoku's?"""
    written = {**(scene.givens or {}), **(scene.values or {})} if scene else {}
    return bool(written) and written.items() <= by_square(rows).items()


def _grid(value: Any) -> list[list[str]] | None:
    """The cells of a list of equal rows, or of a dict that has every square of a board."""
    if isinstance(value, dict) and value and all(is_pair(key) and min(key) >= 0 for key in value):
        rows, cols = (max(key[axis] for key in value) + 1 for axis in (0, 1))
        if max(rows, cols) > _WIDEST_GRID or 2 * len(value) <= rows * cols:
            return None
        value = [[value.get((row, col), "") for col in range(cols)] for row in range(rows)]
    elif not (isinstance(value, list) and 1 < len(value) <= _WIDEST_GRID) or not all(
        isinstance(row, list) and 1 < len(row) == len(value[0]) for row in value
    ):
        return None
    if any(isinstance(cell, list | tuple | set | dict) for row in value for cell in row):
        return None
    return [[cell if isinstance(cell, str) else brief(cell) for cell in row] for row in value]
