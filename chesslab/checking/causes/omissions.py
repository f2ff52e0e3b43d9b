"""Edits that add a line: an undo, a mark, a first value, the work of a base case, or a call."""

import ast
from collections.abc import Iterator
from itertools import combinations, islice, permutations, product
from typing import Any

from chesslab.checking.causes.edits import (
    Change,
    Edit,
    Scope,
    called,
    code_at,
    mentions,
    own_nodes,
    places,
    target_of,
    variables,
)

_PUT_BACK = "__undo__({}, {})"
_HANDING_OVER = (".append", "print")
_MOST_GAPS = 1_000  # in one function. There would be no time to try more.


def missing_near(parent: Any, field: str, at: int, scope: Scope) -> Iterator[Edit]:
    """The undo of this statement, the mark that it takes back, or what its case should do."""
    block, names = getattr(parent, field), scope.names
    node, after = block[at], block[at + 1 :]
    own = every = dict(_changed_by(node, scope))
    changing = [n for n, each in enumerate(block) if own.keys() & dict(_changed_by(each, scope))]
    is_paired = len(changing) == 2 and _has_a_call(block[at + 1 : changing[1]])
    if is_paired:
        yield from _of_an_undo(parent, field, at, changing[1], own)
    for later, line in enumerate(after if own and not is_paired else (), 1):
        ways = {"undo": own} if every == own else {"undo": own, "undos": every}
        for kind, changed in ways.items():
            new = [*block[:at], *_undone([node, *after[:later]], changed), *after[later:]]
            yield Edit(kind, node.lineno, [(parent, field, new)], next(iter(own)))
        every = every | dict(_changed_by(line, scope))  # One choice may make several marks.
    *earlier, target = (ast.dump(target_of(each) or each) for each in block[: at + 1])
    is_choice = isinstance(getattr(node, "value", None), ast.Name) and _has_a_call(after)
    marks = () if target in earlier or is_choice else _undone_by(node, names)
    for mark, start in product(marks, range(max(at - 4, 0), at)):
        yield Edit("mark", node.lineno, [(parent, field, [*block[:start], *mark, *block[start:]])])
    if isinstance(node, ast.If):
        lists = scope.lists
        ends = ["return 1", "return [[]]", *(f"{name} += 1" for name in names if name not in lists)]
        for use, name in product(("yield {}", "return {}", "return [{}]"), lists):
            ends.append(use.format(f"__copy__({name})"))
        ends += [f"{found}.append(__copy__({name}))" for found, name in permutations(lists, 2)]
        for end in ends:
            new = code_at(end, node) + node.body
            yield Edit("base", node.body[0].lineno, [(node, "body", new)])


def _of_an_undo(
    parent: Any, field: str, start: int, end: int, changed: dict[str, str]
) -> Iterator[Edit]:
    """A change has its undo. But that may be skipped, or be wrong."""
    block, name = getattr(parent, field), next(iter(changed))
    between, undo = block[start + 1 : end], block[end]
    for inner in (each for line in between for each in ast.walk(line) if type(each) is ast.If):
        *first, last = inner.body
        if isinstance(last, ast.Return | ast.Continue | ast.Break):
            yield Edit("skipped", last.lineno, [(inner, "body", [*first, undo, last])], name)
    # The right undo must not also clear up after the calls, or it would hide their faults.
    choosing = _undone([block[start]], changed)[: -len(changed)]
    right = _undone([undo], changed)[-len(changed) :]  # On the undo's line, so the runs compare.
    keep, test = code_at("__new__ = __copy__({0})\nif __same__({0}, __new__): pass", undo, name)
    test.body, test.orelse = right, [undo]
    new = [*block[:start], *choosing, keep, *between, test, *block[end + 1 :]]
    yield Edit("unfit", undo.lineno, [(parent, field, new)], name)


def _has_a_call(lines: list[ast.stmt]) -> bool:
    return any(type(node) is ast.Call for line in lines for node in ast.walk(line))


def gaps(function: ast.FunctionDef, scope: Scope) -> Iterator[Edit]:
    """After a line, repeat another line, make the recursive call, or note a choice."""
    simple = (n for n in own_nodes(function) if isinstance(n, ast.Expr | ast.Assign))
    lines = [*dict.fromkeys(map(ast.unparse, simple))]
    own = [*dict.fromkeys(variables(function))]
    for call in _calls_of_itself(function, scope):
        lines += [call, f"yield from {call}", f"if (_ := {call}): return _"]
        lines += [f"{name} += {call}" for name in own]
    for box, (key, item) in product(scope.lists, permutations(own, 2)):
        lines += [f"{box}[{key}] = {item}", f"{box}.append({item})", f"{box}[{key}][{item}] = 1"]
    rests = (getattr(parent, field)[at:] for parent, field, at in places(function))
    after_loop = {node: rest for node, *rest in rests if isinstance(node, ast.For | ast.While)}
    every = product(dict.fromkeys(lines), places(function))
    for line, (parent, field, at) in islice(every, _MOST_GAPS):
        block = getattr(parent, field)
        # A test that explores other choices is where one more of them belongs.
        test = ast.unparse(block[at].test) if isinstance(block[at], ast.If) else ""
        if not hasattr(block[at], "body") or f"{function.name}(" in test:
            new = [*block[: at + 1], *code_at("{0}", block[at], line), *block[at + 1 :]]
            following = block[at + 1 :] or after_loop.get(parent, [])
            below = following[0].lineno if following else 0
            yield Edit("gap", block[at].lineno, [(parent, field, new)], below=below)


def _calls_of_itself(function: ast.FunctionDef, scope: Scope) -> Iterator[str]:
    """Each passes its arguments on, with a number raised, a list extended, or neither."""
    nodes, names = [*own_nodes(function)], [each.arg for each in function.args.args]
    owner, names = ("self.", names[1:]) if names[:1] == ["self"] else ("", names)
    tested = {ast.unparse(node.left) for node in nodes if isinstance(node, ast.Compare)}
    choices = [ast.unparse(node.target) for node in nodes if isinstance(node, ast.For)]
    raised = [{name: f"{name} + 1"} for name in names if name in tested]  # So it has an end.
    lists = (name for name in names if name in scope.containers)
    longer = [{name: f"[*{name}, ({choice})]"} for name, choice in product(lists, choices)]
    for changed in [{}, *raised, *longer]:
        yield f"{owner}{function.name}({', '.join(changed.get(name, name) for name in names)})"


def missing_tests(function: ast.FunctionDef, scope: Scope) -> Iterator[Edit]:
    """Store an answer only when it is whole, refuse a marked square, or make a later test now."""
    nodes: list[Any] = [*own_nodes(function)]
    marks = sorted({ast.unparse(n) for n in map(target_of, nodes) if isinstance(n, ast.Subscript)})
    # Where it has marks already, a look at its path would only make up for a wrong one.
    is_blind = not (marks or any(isinstance(n, ast.In | ast.NotIn) for n in nodes))
    for each in (n for n in nodes if called(n).endswith((".append", ".add")) and n.args):
        marks += [f"({ast.unparse(each.args[0])} in {ast.unparse(each.func.value)})"] * is_blind
    sizes = [f"len({name})" if name in scope.containers else name for name in scope.names]
    for parent, field, at in places(function):
        node = (block := getattr(parent, field))[at]
        for mark in marks if isinstance(node, ast.If) else ():
            for text in ("({0}) and not {1}", "({0}) or {1}"):
                test = code_at(text, node.test, node.test, mark)
                yield Edit("unmarked", node.lineno, [(node, "test", test)])
        later = [n.test for n in nodes if isinstance(n, ast.If) and n.lineno > node.lineno]
        for check in later if isinstance(node, ast.If) else ():
            for text in ("({0}) and ({1})", "({0}) and not ({1})"):
                test = code_at(text, node.test, node.test, check)
                yield Edit("hasty", node.lineno, [(node, "test", test)])
        is_storing = isinstance(node, ast.Expr) and called(node.value).endswith(_HANDING_OVER)
        for one, other in combinations(sizes, 2) if is_storing and parent is function else ():
            guarded = code_at("if {0} == {1}: {2}", node, one, other, node)
            new = [*block[:at], *guarded, *block[at + 1 :]]
            yield Edit("partial", node.lineno, [(parent, field, new)])


def preparations(function: ast.FunctionDef, scope: Scope) -> Iterator[Edit]:
    """Begin by giving a variable its first value, or by sharing it with the other calls."""

    def first(line: str) -> list[Change]:
        return [(function, "body", [*code_at("{0}", function, line), *function.body])]

    # A name that comes only once may as well be misspelt, so its crash says more.
    uses = sum(getattr(each, "id", None) == scope.unset for each in ast.walk(function))
    for empty in ("[]", "{}", "set()", "0") if uses > 1 else ():
        yield Edit("first", function.lineno, first(f"{scope.unset} = {empty}"))
    shared = {*scope.outer, scope.unset}  # A global that nothing else uses mends only by chance.
    for node, word in product(own_nodes(function), ("nonlocal", "global")):
        target = target_of(node)
        if isinstance(target, ast.Name) and (word != "global" or target.id in shared):
            yield Edit("own", target.lineno, first(f"{word} {target.id}"))


def marks_of_the_start(function: ast.FunctionDef) -> Iterator[Edit]:
    """Let each call make the mark that its caller makes for it. The first has no such caller."""
    nodes = [*own_nodes(function)]
    calls = [n for n in nodes if isinstance(n, ast.Call) and called(n).endswith(function.name)]
    for call, mark in product(calls, (n for n in nodes if isinstance(n, ast.Assign | ast.Expr))):
        own = zip(call.args[::-1], function.args.args[::-1], strict=False)
        passed_as = {ast.unparse(given): parameter.arg for given, parameter in own}
        (new,) = code_at("{0}", mark, mark)
        for name in (each for each in ast.walk(new) if isinstance(each, ast.Name)):
            name.id = passed_as.get(name.id, name.id)
        if mark.lineno < call.lineno and ast.unparse(new) != ast.unparse(mark):
            yield Edit("start", mark.lineno, [(function, "body", [new, *function.body])])


def _undone(lines: list[ast.stmt], changed: dict[str, str]) -> list[ast.stmt]:
    """These lines, after which each of the variables is put back in its own way."""
    olds = {name: f"__old{at}__" for at, name in enumerate(changed)}
    keep = "\n".join(f"{old} = __copy__({name})" for name, old in olds.items())
    undo = "\n".join(changed[name].format(name, old) for name, old in olds.items())
    return [*code_at("{0}", lines[0], keep), *lines, *code_at("{0}", lines[0], undo)]


def _undone_by(node: Any, names: list[str]) -> Iterator[list[ast.stmt]]:
    """The changes that this statement could be meant to take back."""
    if isinstance(target := target_of(node), ast.Subscript):
        for change in ("= True", "= False", "+= 1", '= "Q"', *(f"= {name}" for name in names)):
            yield code_at(f"{{0}} {change}", node, target)
    method = getattr(getattr(node, "value", None), "func", None)
    if isinstance(method, ast.Attribute) and method.attr in ("pop", "remove", "discard"):
        pairs = (f"({a}, {b})" for a, b in permutations(names, 2))
        for verb, item in product(("append", "add"), node.value.args or [*names, *pairs]):
            yield code_at("{0}.{1}({2})", node, method.value, verb, item)


def _changed_by(node: Any, scope: Scope) -> Iterator[tuple[str, str]]:
    """What `a[i] = 1`, `a.append(1)`, `mark(a)` or `a = a + b` changes, and how to put it back."""
    match node:
        case ast.Expr(ast.Call(ast.Name(helper), [ast.Name(name), *_])):
            if name in scope.containers and helper not in scope.only_reading:
                yield name, _PUT_BACK
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            yield _root(owner), _PUT_BACK
        case ast.Expr(ast.Subscript(whole) | ast.BinOp(whole)):  # `path[:-1]` is only meant to.
            yield _root(whole), _PUT_BACK
        case ast.AugAssign(ast.Name(name)):
            yield name, "{} = {}"
        case ast.Assign([ast.Name(name)], value) if mentions(value, name):
            yield name, "{} = {}"
        case ast.Assign() | ast.AugAssign():
            stored = (n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Store))
            yield from ((_root(n), _PUT_BACK) for n in stored if isinstance(n, ast.Subscript))


def _root(part: ast.expr) -> str:
    return _root(part.value) if isinstance(part, ast.Subscript) else ast.unparse(part)
