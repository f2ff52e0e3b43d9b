"""Cut one program out of right.py, change it, and load it as a notebook cell would."""

import ast
import copy
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from chesslab.stepping.recording.functions import remember_source

_TEXT = Path(__file__).with_name("right.py").read_text()
_cells = count()
_COPY = re.compile(r"([\w.]+)(?:\[:\]|\.copy\(\))|list\(([\w.]+)\)")
_FLIPS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.GtE: ast.Gt,
          ast.Gt: ast.GtE, ast.In: ast.NotIn, ast.NotIn: ast.In}  # fmt: skip


def _names(node, context):
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def source_of(name, text=_TEXT):
    """The program, with the imports, helpers and globals that it needs."""
    wanted, kept = {name}, []
    for node in reversed(ast.parse(text).body):
        defines = {node.name} if hasattr(node, "name") else _names(node, ast.Store)
        if defines & wanted or isinstance(node, ast.Import):
            wanted |= _names(node, ast.Load)
            kept.append(ast.get_source_segment(text, node))
    return "\n".join(reversed(kept)) + "\n"


def run_cell(source, namespace):
    cell = f"<cell {next(_cells)} of the tests>"
    remember_source(cell, source)
    exec(compile(source, cell, "exec"), namespace)


def build(source, name):
    namespace = {"__name__": "__main__"}
    run_cell(source, namespace)
    return namespace[name]


def mutants(source):
    """Every way to flip one comparison, shift one number, or drop one line or one copy."""
    tree = ast.parse(source)
    for index, original in enumerate(ast.walk(tree)):
        if getattr(original, "col_offset", 0) == 0:
            continue
        for change in (1, -1):
            mutant = copy.deepcopy(tree)
            node = list(ast.walk(mutant))[index]
            if isinstance(node, ast.Constant) and type(node.value) is int:
                node.value += change
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range":
                node.args[-1] = ast.BinOp(node.args[-1], ast.Add(), ast.Constant(change))
            elif change == -1:
                break
            elif isinstance(node, ast.Compare) and type(node.ops[0]) in _FLIPS:
                node.ops[0] = _FLIPS[type(node.ops[0])]()
            elif isinstance(node, ast.expr) and (copied := _COPY.fullmatch(ast.unparse(node))):
                node.__class__, node.id = ast.Name, copied[1] or copied[2]
            elif isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Delete):
                node.__class__ = ast.Pass
            else:
                break
            with suppress(SyntaxError):  # A `nonlocal` may have lost its variable.
                compile(text := ast.unparse(mutant), "", "exec")
                yield text
