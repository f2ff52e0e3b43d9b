"""Every edit of a program, beginning with those that change or move a line that is there."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import combinations, pairwise, permutations
from typing import Any

import numpy as np

from chesslab.checking.causes.edits import (
    BLOCKS,
    Edit,
    Scope,
    called,
    code_at,
    last_lines,
    mentions,
    own_nodes,
    places,
    slots,
    target_of,
    variables,
)
from chesslab.checking.causes.omissions import (
    gaps,
    marks_of_the_start,
    missing_near,
    missing_tests,
    preparations,
)

_ALIKE: list[Any] = [
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn],
    [ast.Is, ast.IsNot],
    [ast.And, ast.Or],
    [ast.Add, ast.Sub],
    [ast.FloorDiv, ast.Mod],
]
_OPPOSITES = {"any": "all", "all": "any", "min": "max", "max": "min"}
_NUMBERS = (ast.Name, ast.Attribute, ast.BinOp)  # They may stand for one, as n and self.n do.
_LEAVING = (ast.Return, ast.Break, ast.Continue)
_STORING = (".append", ".appendleft", ".insert")
_ONLY_USING = (ast.Call, ast.Attribute, ast.Subscript)  # A copy there would drop a change.
_REPEATS = 12  # An `if` that comes so often stands for a `while`, and always ends.
_LONGEST = 24  # entries in a table of moves. A longer table is a case, such as a sudoku.


def edits_of(tree: ast.AST, scope: Scope) -> Iterator[Edit]:
    if isinstance(tree, ast.FunctionDef | ast.Module):
        scope = scope._replace(names=[*dict.fromkeys([*variables(tree), *scope.names])])
    if isinstance(tree, ast.FunctionDef):
        if tree.name in scope.never_called:
            return
        scope = scope._replace(last_lines={*last_lines(tree.body)})
        yield from (*gaps(tree, scope), *preparations(tree, scope), *marks_of_the_start(tree))
        yield from (*missing_tests(tree, scope), *_returns_at_the_end(tree))
        yield from _all_results_used(tree, scope)
    if isinstance(tree, ast.BoolOp):
        yield from _made_twice(tree, "values")
    elif isinstance(tree, ast.Tuple) and isinstance(tree.ctx, ast.Load):
        yield from _made_twice(tree, "elts")
    if _is_table(tree) and not _may_have_a_slip(tree):
        return
    for field, node, swap in slots(tree):
        for kind, new in _in_place_of(node, scope, field) if isinstance(node, ast.expr) else ():
            growth = len(ast.unparse(new)) - len(ast.unparse(node)) if kind == "value" else 0
            if kind != "copy" or not isinstance(tree, _ONLY_USING):
                yield Edit(kind, node.lineno, [swap(new)], growth=growth)
            elif called(tree).endswith(_STORING):  # A copy for each call would hide that.
                yield Edit("stored", node.lineno, [swap(new)])
        if isinstance(node, ast.stmt) and field in BLOCKS:
            yield from _of_statement(tree, field, getattr(tree, field).index(node), scope)
        if isinstance(node, ast.AST) and not isinstance(node, ast.JoinedStr | ast.arg):
            own = edits_of(node, scope)
            if _is_table(tree):  # An entry that comes twice is the likeliest to be wrong.
                times = [*map(ast.dump, ast.iter_child_nodes(tree))].count(ast.dump(node))
                own = (each._replace(growth=-times) for each in own)
            yield from (e._replace(kind="entry") for e in own) if _is_table(node) else own


def _made_twice(whole: ast.AST, field: str) -> Iterator[Edit]:
    """One slip is often made for the row, and again for the column."""
    parts: list[Any] = getattr(whole, field)
    for pair in combinations((e for e in parts if isinstance(e, (ast.Compare, *_NUMBERS))), 2):
        if len({(*map(type, getattr(e, "ops", [getattr(e, "op", e)])),) for e in pair}) == 1:
            holders: Any = {part: code_at("(_ := {0})", part, part) for part in pair}
            held = (whole, field, [holders.get(part, part) for part in parts])
            first, second = (edits_of(each, Scope([], set())) for each in holders.values())
            for one, other in zip(first, second, strict=False):
                if one.kind == "value":
                    yield one._replace(changes=[held, *one.changes, *other.changes])


def _returns_at_the_end(function: ast.FunctionDef) -> Iterator[Edit]:
    """Move a `return True` out of its loop, however deep in it that is."""
    loops = (each for each in own_nodes(function) if isinstance(each, ast.For | ast.While))
    in_loops = {node for loop in loops for node in own_nodes(loop)}
    for parent, field, at in places(function):
        node = (block := getattr(parent, field))[at]
        if node in in_loops and type(node) is ast.Return and type(node.value) is ast.Constant:
            rest = [*block[:at], *code_at("pass", node), *block[at + 1 :]]
            moves = [(parent, field, rest), (function, "body", [*function.body, node])]
            yield Edit("early", node.lineno, moves)


def _all_results_used(function: ast.FunctionDef, scope: Scope) -> Iterator[Edit]:
    """One slip is often made in each of its calls of itself."""
    for parent, field, at in places(function):
        block = getattr(parent, field)
        calls = [e for e in block if type(e) is ast.Expr and called(e.value) == function.name]
        if calls[1:] and calls[0] is block[at]:
            for uses in zip(*(_uses_of(each, scope) for each in calls), strict=False):
                new = dict(zip(calls, uses, strict=True))
                lines = [line for each in block for line in new.get(each, [each])]
                yield Edit("results", calls[0].lineno, [(parent, field, lines)])


def _uses_of(line: Any, scope: Scope) -> Iterator[list[ast.stmt]]:
    """What could be done with the result of this line's call."""
    uses = ["return {0}", "if (_ := {0}): return _", "if not {0}: return", "yield from {0}"]
    uses += [f"{name} {sign} {{0}}" for name in scope.names for sign in ("+=", "=")]
    uses += [f"{each.id} = {{0}}" for each in line.value.args[:1] if type(each) is ast.Name]
    return (code_at(use, line, line.value) for use in uses)


def _is_table(node: Any) -> bool:
    """Does it list values, such as the knight's moves?"""
    items = getattr(node, "elts", [])
    return len(items) > 3 and not any(isinstance(each, ast.Name) for each in ast.walk(node))


def _may_have_a_slip(table: Any) -> bool:
    """Not if it has the reverse of each move: then no change of one entry can be a true mend."""
    with suppress(TypeError, ValueError):
        moves = np.array(ast.literal_eval(table))
        if sorted(moves.tolist()) == sorted((-moves).tolist()):
            return False
    return sum(type(each) is ast.Constant for each in ast.walk(table)) <= _LONGEST


def _with(node: Any, **fields: Any) -> Any:
    vars(made := copy(node)).update(fields)
    return made


def _in_place_of(node: Any, scope: Scope, field: str) -> Iterator[tuple[str, ast.expr]]:
    yield from _other_squares(node, scope)
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load) or isinstance(node, ast.Starred):
        return
    if field == "test":
        yield "reversed", code_at("not ({0})", node, node)
    texts, names = ["not ({0})"] * (field in ("ifs", "values")), scope.names
    if isinstance(node, ast.Constant) and isinstance(n := node.value, int):
        texts += map(str, [not n] if type(n) is bool else sorted({n + 1, n - 1, -n} - {n}))
    elif isinstance(node, _NUMBERS) and field != "func" or called(node) == "len":
        # In an argument, abs would only hide that a negative number is not refused.
        is_distance = isinstance(node, ast.BinOp) and field != "args"
        texts += ["({0}) + 1", "({0}) - 1"] + ["abs({0})"] * is_distance
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt | ast.LtE):
        for smaller in (node.left, *node.comparators[:-1]):
            yield "value", code_at("{0} and {1} >= 0", node, node, smaller)
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Gt | ast.GtE):
        yield "value", code_at("{0} or {1} < 0", node, node, node.left)
    yield from (("value", code_at(text, node, node)) for text in texts)
    match node:
        case ast.UnaryOp(ast.Not(), ast.Name() as name):  # which is true of 0 too
            yield "value", code_at("{0} is None", node, name)
        case ast.Constant(int()):
            for each in names:
                yield "name", code_at(f"len({each})" if each in scope.containers else each, node)
        case ast.BinOp(_, ast.FloorDiv(), side):  # the number of a box, for its first row
            yield "value", code_at("({0}) * ({1})", node, node, side)
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
            yield "value", left
        case ast.Compare(ast.BinOp() as one, [ast.Eq() | ast.NotEq()], [ast.BinOp() as other]):
            left, right = (code_at("abs({0})", node, side) for side in (one, other))
            yield "value", _with(node, left=left, comparators=[right])
        case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()]) as test, ast.Constant() as lone]):
            yield "value", code_at("{0} or {1} == {2}", node, test, left, lone)
        case ast.Subscript(whole, ast.Slice()):  # It may leave out the wrong end.
            yield from (("value", code_at(text, node, whole)) for text in ("{0}[1:]", "{0}[:-1]"))
        case ast.List([only]):
            yield "value", _with(node, elts=[])
            if isinstance(only, ast.BinOp) and isinstance(only.op, ast.Mult):  # as in [0 * n]
                yield "value", code_at("[{0}] * ({1})", node, only.left, only.right)
        case ast.Name() if field == "test":  # An empty answer is false too.
            yield "value", code_at("{0} is not None", node, node)
        case ast.Name(name) if name in scope.never_called:
            yield "uncalled", code_at("{0}()", node, node)
        case ast.Attribute(_, "copy") if field != "func":
            yield "uncalled", code_at("{0}()", node, node)
        case ast.Call(ast.Attribute(owner, "reverse" | "sort" | "add")):
            yield "none", code_at("({0}, {1})[1]", node, node, owner)
        case ast.Call(ast.Attribute(owner, "append"), [item]):
            yield "none", code_at("({0}, {1})[1]", node, node, owner)
            yield "none", code_at("[*{0}, {1}]", node, owner, item)
            yield "value", code_at("{0}.extend({1})", node, owner, item)
        case ast.Call(ast.Attribute(owner, "extend"), [items]):
            yield "value", code_at("{0}.append(__copy__({1}))", node, owner, items)
        case ast.Call(ast.Name(name)) if name in _OPPOSITES:
            yield "value", _with(node, func=code_at(_OPPOSITES[name], node))
        case ast.Call(ast.Name("range"), [end]):
            yield "value", code_at("range(1, {0} + 1)", node, end)
        case ast.Call(ast.Name("range"), [start, _, *_]):  # It may go the wrong way.
            for rest in ("-1, -1", *names):
                yield "name", code_at("range({0}, {1})", node, start, rest)
    parts = getattr(node, "values", []) if isinstance(node, ast.BoolOp) else []
    for without in ([*parts[:at], *parts[at + 1 :]] for at in range(len(parts))):
        yield "value", _with(node, values=without) if without[1:] else without[0]
    for at, op in enumerate(ops := getattr(node, "ops", [getattr(node, "op", None)])):
        alike = (kind for kinds in _ALIKE if type(op) in kinds for kind in kinds)
        for other in (kind() for kind in alike if kind is not type(op)):
            yield "value", _with(node, op=other, ops=[*ops[:at], other, *ops[at + 1 :]])
    if isinstance(node, ast.Call) and node.args:  # as in pop(0)
        yield "value", _with(node, args=node.args[:-1])
        for at, (a, b) in enumerate(pairwise(args := node.args)):
            if type(a) is not type(b):  # Two names are swapped with those of the whole line.
                yield "value", _with(node, args=[*args[:at], b, a, *args[at + 2 :]])
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp | ast.Call):
        yield "copy", code_at("__copy__({0})", node, node)
    if isinstance(node, ast.Name) and node.id in names:
        alike = (name for name in names if scope.are_alike(name, node.id))
        is_looked_into = field in ("comparators", "value")
        kind = "blank" if is_looked_into and node.id in scope.never_filled else "name"
        yield from ((kind, code_at(name, node)) for name in alike if name != node.id)


def _other_squares(node: Any, scope: Scope) -> Iterator[tuple[str, ast.expr]]:
    """For a square that is read, marked or cleared."""
    match node:
        case ast.Subscript(ast.Subscript(_, ast.Subscript() as down) as inner, across):
            yield "name", _with(node, value=_with(inner, slice=across), slice=down)
        case ast.Tuple([first, second]):
            yield "name", _with(node, elts=[second, first])
        case ast.Subscript(ast.Subscript(grid, ast.Name()), ast.Name()):
            for row, col in permutations((n for n in scope.names if n not in scope.containers), 2):
                yield "square", _with(code_at("{0}[{1}][{2}]", node, grid, row, col), ctx=node.ctx)


def _of_statement(parent: Any, field: str, at: int, scope: Scope) -> Iterator[Edit]:
    block, names = getattr(parent, field), scope.names
    node, before, after = block[at], block[:at], block[at + 1 :]
    if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
        return

    # To take away such a return neither lets more be tried, nor keeps a result.
    is_last_word = type(node) is ast.Return and node.value and node.lineno in scope.last_lines

    def edit(kind: str, new: list[Any]) -> Edit:
        kind = "flow" if is_last_word and kind in ("early", "result") else kind
        return Edit(kind, node.lineno, [(parent, field, [*before, *new] or code_at("pass", node))])

    for kind, new in _rewritten(node, scope):
        yield edit(kind, [*new, *after])
    if before and type(node) is ast.Return and type(node.value) is ast.Name:  # It has no test.
        yield edit("early", [*code_at("if {0}: return {0}", node, node.value), *after])
    match node, after:
        case ast.Return(ast.expr() as one), [ast.Return(ast.expr() as other)]:
            for sign in ("+", "or"):
                yield edit("unreached", code_at("return ({0}) {1} ({2})", node, one, sign, other))
        case ast.Return(ast.expr() as value), [_, *_]:
            keep, leave = code_at("_ = {0}\nreturn _", node, value)
            yield edit("unreached", [keep, *after, leave])
    if not hasattr(node, "body"):
        is_cut = type(parent) is ast.If and node is parent.body[0] and isinstance(node, _LEAVING)
        yield edit("cut" if is_cut else "flow", after)
        used = [each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id in names]
        for a, b in combinations(sorted({each.id for each in used}), 2):  # as a row and a column
            swaps = [(each, "id", a if each.id == b else b) for each in used if each.id in (a, b)]
            if scope.are_alike(a, b):
                yield Edit("name", max(each.lineno for each, _, _ in swaps), swaps)
    if after:
        yield edit("order" if hasattr(node, "body") else "flow", [after[0], node, *after[1:]])
    if after and isinstance(after[0], ast.For | ast.While):  # It may be due in each pass.
        yield edit("flow", [_with(after[0], body=[node, *after[0].body]), *after[1:]])
    if isinstance(node, ast.If) and not node.orelse and not isinstance(node.body[-1], _LEAVING):
        yield edit("once", [node] * _REPEATS + after)
    if isinstance(node, ast.If) and node.orelse:  # Its `elif` or `else` may be due in any case.
        both = [*before, _with(node, orelse=[]), *node.orelse, *after]
        yield Edit("flow", node.orelse[0].lineno, [(parent, field, both)])
    stored = [ast.unparse(target)] if isinstance(target := target_of(node), ast.Subscript) else []
    for end in () if after else ("", "True", "False", *names, *stored):
        yield edit("end", [node, *code_at(f"return {end}", node)])
    for inner in ast.walk(node):
        if not isinstance(inner, ast.If | ast.For | ast.While):
            continue
        body, most = inner.body, None if inner is node else 1  # Several lines move by one level.
        for cut in range(len(body) - 1, 0, -1)[:most]:  # Its last lines may be indented too far,
            moved = (parent, field, [*before, node, *body[cut:], *after])
            yield Edit("flow", body[cut].lineno, [moved, (inner, "body", body[:cut])])
        if isinstance(body[-1], _LEAVING):
            continue  # Lines that were put after it would only be out of use.
        for cut in range(1, len(after) + 1)[:most]:  # or the next ones not far enough.
            moved = (parent, field, [*before, node, *after[cut:]])
            yield Edit("flow", after[0].lineno, [moved, (inner, "body", [*body, *after[:cut]])])
    yield from missing_near(parent, field, at, scope)


def _rewritten(node: Any, scope: Scope) -> Iterator[tuple[str, list[ast.stmt]]]:
    value = getattr(node, "value", None)
    if isinstance(node, ast.Expr | ast.Return) and isinstance(value, ast.Call):
        if called(value).rpartition(".")[0] not in scope.containers:  # That changes a list.
            yield from (("result", each) for each in _uses_of(node, scope))
    elif isinstance(node, ast.Expr) and not isinstance(value, ast.Constant):
        yield "result", code_at("return {0}", node, value)
    match node:
        case ast.Expr(ast.Call(ast.Name("print"), [printed])):
            yield "result", [ast.copy_location(ast.Return(printed), node)]
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right])):
            yield "idle", code_at("{0} = {1}", node, left, right)
        case ast.Expr(ast.BinOp(ast.Name() | ast.Subscript() as left)):
            yield "idle", code_at("{0} = {1}", node, left, value)
            yield "idle", code_at("{0}[:] = {1}", node, left, value)
        case ast.Expr(ast.Yield(ast.Call() as call)):
            yield "result", code_at("yield from {0}", node, call)
        case ast.Global(shared):
            yield "global", code_at(f"nonlocal {', '.join(shared)}", node)
        case ast.Return(None):
            for result in ("0", "1", "[]", "True", *scope.names):
                yield "result", code_at(f"return {result}", node)
        case ast.Pass():
            yield "flow", code_at("continue", node)
        case ast.Expr(ast.Attribute()):
            yield "uncalled", code_at("{0}()", node, value)
        case ast.AugAssign(value=ast.Call()):
            yield "void", code_at("assert {0} is None", node, value)
        case ast.Return(ast.Call()):
            yield "early", code_at("if (_ := {0}): return _", node, value)
            yield "early", code_at("{0}", node, value)
            for name in scope.lists:
                yield "void", code_at("assert {0} is None; return {1}", node, value, name)
    if isinstance(node, ast.Return) and value:
        yield "result", code_at("yield {0}", node, value)
    if (target := target_of(node)) and not (hasattr(target, "elts") or _is_table(value)):
        # With `+=`, a list that is given its own items would double until the memory is full.
        adding = () if mentions(value, ast.unparse(target)) else ("+=", "|=")
        for sign in ("=", *adding, "-="):
            yield "value", code_at(f"{{0}} {sign} {{1}}", node, target, value)
        for best in ("max", "min") if type(target) is ast.Name and adding else ():
            yield "result", code_at(f"{{0}} = {best}({{0}}, {{1}})", node, target, value)
    if isinstance(node, ast.Break | ast.Return):
        yield "early" if isinstance(node, ast.Break) else "flow", code_at("continue", node)
