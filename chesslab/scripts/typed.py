"""The puzzle that is typed out in a program, and how to type another in its place.

Cases come as the tasks have them. Each is written in the program's own way.
"""

import ast
import re
from contextlib import suppress
from typing import Any

from chesslab.core.errors import is_integer
from chesslab.scripts.outline import Outline

Values = tuple[Any, ...]
_COLOURS = re.compile(r"(?i)[mk]|\w*colou?rs?(_count)?")
_COLOUR_NAMES = re.compile(r"(?i)\w*colou?r(s|_?names|_?list)")
_ADD_EDGE = re.compile(r"(?i)[\w.]*add_?edge\((\w+, )?\d+, \d+\)")


def own_case(outline: Outline, like: Values) -> Values | None:
    """The program's own puzzle, if it has one of the same kind as this case."""
    if is_graph(like) and (edges := _edges(outline)) and _colours(outline):
        return _joined([*map(_ends, edges)]), _count(_colours(outline)[0])
    if not (nodes := _nodes_for(outline, like)):
        return None
    value = ast.literal_eval(nodes[0])
    if is_maze(like):
        return (["".join("." if cell == value[0][0] else "#" for cell in row) for row in value],)
    if is_graph(like):
        return _neighbours(value), next(map(_count, _colours(outline)), 3)
    return (value,)


def retype(outline: Outline, case: Values) -> None:
    """Put this case in place of the program's own puzzle. The line numbers stay as they are."""
    for node in _nodes_for(outline, case):
        vars(node).update(vars(_at(node, repr(_written_like(ast.literal_eval(node), case)))))
    if not is_graph(case):
        return
    for node in _colours(outline):
        vars(node).update(
            {"elts": node.elts[: case[1]]} if hasattr(node, "elts") else {"value": case[1]}
        )
    if edges := _edges(outline):
        _add_other_edges(edges, case[0])


def _edges(outline: Outline) -> list[Any]:
    """The statements such as `g.add_edge(0, 1)`."""
    statements = [node for node in outline.nodes if isinstance(node, ast.Expr)]
    return [each for each in statements if _ADD_EDGE.fullmatch(ast.unparse(each))]


def _ends(statement: Any) -> list[int]:
    return [each.value for each in statement.value.args[-2:]]


def _joined(edges: list[list[int]]) -> list[list[int]]:
    nodes = range(min(map(min, edges)), max(map(max, edges)) + 1)
    return [[b - nodes[0] for b in nodes if [a, b] in edges or [b, a] in edges] for a in nodes]


def _add_other_edges(statements: list[Any], graph: list[list[int]]) -> None:
    """Make the first `add_edge` statement add this graph's edges, and blank the rest."""
    own = [*map(_ends, statements)]
    base, is_both_ways = min(map(min, own)), own[0][::-1] in own
    edges = [(a, b) for a, row in enumerate(graph) for b in row if a < b or is_both_ways]
    call = re.sub(r"\d+, \d+\)$", "", ast.unparse(statements[0]))
    calls = "".join(f"{call}{a + base}, {b + base}), " for a, b in edges)
    for index, statement in enumerate(statements):
        statement.value = _at(statement, "None" if index else f"({calls})")


def _at(place: ast.AST, code: str) -> ast.expr:
    new = ast.parse(code, mode="eval").body
    for part in ast.walk(new):
        ast.copy_location(part, place)
    return new


def is_maze(case: Values) -> bool:
    return len(case) == 1 and _is_list_of(str, case[0])


def is_graph(case: Values) -> bool:
    return len(case) == 2 and _is_list_of(list, case[0]) and is_integer(case[1])


def is_square_of_numbers(value: Any) -> bool:
    is_grid = _is_list_of(list, value) and all(_is_list_of(int, row) for row in value)
    return is_grid and {*map(len, value)} == {len(value)}


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and {*map(type, value)} == {kind}


def _nodes_for(outline: Outline, case: Values) -> list[Any]:
    literals = {}
    for _, node in outline.named:
        with suppress(ValueError, TypeError):
            if isinstance(value := ast.literal_eval(node), list | dict | str) and len(value) > 1:
                literals[node] = value
    if is_maze(case):
        return [node for node, value in literals.items() if _could_be_maze(value)]
    if is_graph(case):
        takes_k = outline.asks or _colours(outline)
        return [node for node, value in literals.items() if takes_k and _neighbours(value)]
    if len(case) != 1 or not isinstance(case[0], list | str):
        return []
    fits = _could_be_sudoku if _is_list_of(list, case[0]) else _could_be_items
    found = [node for node, value in literals.items() if fits(value)]
    return found if len(found) == 1 else []


def _written_like(old: Any, case: Values) -> Any:
    if is_maze(case):
        floor = old[0][0]
        wall = next(cell for row in old for cell in row if cell != floor)
        rows = [[wall if cell == "#" else floor for cell in row] for row in case[0]]
        return [*map("".join, rows)] if isinstance(old[0], str) else rows
    if is_graph(case) and _is_matrix(old):
        return [[int(node in row) for node in range(len(case[0]))] for row in case[0]]
    if is_graph(case) and isinstance(old, dict):
        return dict(enumerate(case[0]))
    return "".join(map(str, case[0])) if isinstance(old, str) else case[0]


def _is_grid(value: Any) -> bool:
    is_rows = _is_list_of(list, value) or _is_list_of(str, value)
    is_even = is_rows and len({*map(len, value)}) == 1
    return is_even and all(isinstance(cell, int | str) for row in value for cell in row)


def _could_be_maze(value: Any) -> bool:
    """Is it a grid of two marks, with the same one at the way in and the way out?"""
    if not (_is_grid(value) and min(len(value), len(value[0])) > 2):
        return False
    return len({cell for row in value for cell in row}) == 2 and value[0][0] == value[-1][-1]


def _could_be_sudoku(value: Any) -> bool:
    return _is_list_of(list, value) and _is_grid(value) and len(value) == len(value[0]) > 3


def _could_be_items(value: Any) -> bool:
    """Is it a list or a word with nothing in it twice?"""
    is_flat = value.isalnum() if isinstance(value, str) else isinstance(value, list)
    is_flat = is_flat and all(isinstance(item, int | str) for item in value)
    return is_flat and len({*value}) == len(value)


def _is_matrix(value: Any) -> bool:
    return _is_grid(value) and len(value) == len(value[0]) and {*sum(value, [])} <= {0, 1}


def _neighbours(value: Any) -> list[list[int]] | None:
    """Each node's neighbours, from a matrix, list or dict. None if that is no graph."""
    if isinstance(value, dict):
        value = [value.get(node) for node in range(len(value))]
    if not _is_list_of(list, value):
        return None
    if _is_matrix(value):
        value = [[node for node, cell in enumerate(row) if cell] for row in value]
    edges = [(a, b) for a, row in enumerate(value) for b in row]
    return value if edges and all(a != b and (b, a) in edges for a, b in edges) else None


def _colours(outline: Outline) -> list[Any]:
    """The constants that say how many colours there are, or else the lists of their names."""
    named = [node for name, node in outline.named if _COLOURS.fullmatch(name)]
    counts = [node for node in named if is_integer(getattr(node, "value", None)) and node.value > 0]
    lists = [node for name, node in outline.named if _COLOUR_NAMES.fullmatch(name)]
    return counts or [
        node for node in lists if re.fullmatch(r"\[('\w+'(, )?)+\]", ast.unparse(node))
    ]


def _count(colours: Any) -> int:
    return len(colours.elts) if hasattr(colours, "elts") else int(colours.value)
