"""Small edits of one line. If one makes a program right, the fault is there. None is ever shown."""

import ast
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

BLOCKS = ("body", "orelse")
Change = tuple[Any, str, Any]  # a node, its field, and what goes there
Place = tuple[str, int]  # a file or a cell, and a line of it


class Edit(NamedTuple):
    kind: str  # one of KINDS
    line: int
    changes: list[Change]
    variable: str = ""  # the one that is not undone
    file: str = ""
    growth: int = 0  # Of two mends, the one that adds less is the likelier.
    below: int = 0  # the line after one that is added

    @property
    def place(self) -> Place:
        return self.file, self.line


class Scope(NamedTuple):
    names: list[str]  # the variables that a line can use
    containers: set[str]  # those that the run has seen to be lists, sets and the like
    never_filled: Collection[str] = ()  # the containers that stay empty
    never_called: Collection[str] = ()  # the functions that do not run
    only_reading: Collection[str] = ()  # those that run, and change no container
    outer: Collection[str] = ()  # the globals that the run uses
    unset: str = ""  # the variable that it crashes for lack of
    last_lines: Collection[int] = ()  # those after which the function has nothing left to do

    @property
    def lists(self) -> list[str]:
        return [name for name in self.names if name in self.containers]

    def are_alike(self, one: str, other: str) -> bool:
        return (one in self.containers) == (other in self.containers)


# Each with the name of the cause that it shows, and what that means. The more exact come first.
KINDS = {
    "entry": ("a wrong entry", "One of the values that are listed here is wrong."),
    "idle": ("a line with no effect", "This line works something out, and does nothing with it."),
    "uncalled": ("a missing call", "This line names a function, but does not call it."),
    "none": ("a use of None", "The method that is called here changes its list, and gives None."),
    "void": ("a use of None", "This line uses a result, but what it calls gives only None."),
    "unreached": ("an early end", "This line ends the call, so the next one never runs."),
    "early": ("an early end", "This line ends the loop or the call while there is more to try."),
    "value": (
        "a wrong test or value",
        "What this line works out is wrong, or a value that it uses.",
    ),
    "reversed": (
        "a wrong test or value",
        "This test, a value in it, or what follows it is the wrong way round.",
    ),
    "stored": ("a shared list", "What is stored here, or a list in it, is no copy, and changes."),
    "copy": (
        "a shared list",
        "One list, set or dict has two uses here, so a change for one spoils the other.",
    ),
    "end": (
        "a missing return",
        "After this line, and any block under it, the call does not end as it should.",
    ),
    "result": ("a lost result", "This line does not keep or return a result as it must."),
    "results": ("a lost result", "The result of this call is lost, and so is that of the next."),
    "global": ("a wrong variable", "This line means a variable that is outside all functions."),
    "own": (
        "a local variable",
        "To set a variable, even by +=, makes it this call's own. It then hides the outer one.",
    ),
    "first": ("a missing first value", "This function begins with no value in that variable."),
    "skipped": ("a missing undo", "This line leaves before the undo below it has run."),
    "flow": ("a wrong or misplaced line", "This line does the wrong thing, or at the wrong time."),
    "once": ("a missing loop", "This line makes its test only once, and that is not enough."),
    "unfit": ("a wrong undo", "This line does not put back what was changed above it."),
    "undo": (
        "a missing undo",
        "What this line changes is not put back as it was. Its undo is missing or wrong.",
    ),
    "undos": ("a missing undo", "What is changed from this line on is not all put back."),
    # Later than an undo, because a block that comes last has no need to undo its change.
    "order": ("a misplaced line", "This block runs too soon, or the one after it too late."),
    "mark": (
        "a missing mark",
        "This line takes back a change that is never made. The fault may be above it.",
    ),
    "start": (
        "a missing mark",
        "This line marks each place that the search goes to, but not its start.",
    ),
    "base": (
        "a lost or spoilt answer",
        "When the test above is true, the answer is not kept or returned as it must be.",
    ),
    "partial": ("a wrong base case", "This line keeps an answer, whether or not it is whole."),
    "unmarked": ("an illegal choice", "A taken choice gets through: a test is wrong or missing."),
    # Late, because the use of another variable can also hide a fault in the first one.
    "name": (
        "a wrong variable",
        "A name or a number here is wrong or missing, or what a name holds is wrong.",
    ),
    "blank": ("a missing mark", "This line looks for marks where none is ever made."),
    "square": ("a wrong variable", "This line uses another square than it should."),
    "hasty": ("an illegal choice", "This test lets something through before it has been checked."),
    # Late, because a search with no cut hides whatever the cut does not agree with.
    "cut": (
        "an early end",
        "This line turns back too soon. Its test is wrong, or a value in it is.",
    ),
    "part": ("a wrong test or value", "A part of this line is wrong, or a value that it uses is."),
    "gap": ("a wrong or missing line", "Something is wrong or missing, in this line or after it."),
}
# These add a line beside the one that they name, and leave that as it is.
ADDING = {"end", "own", "first", "undo", "undos", "mark", "start", "base", "gap"}
# Such an edit can make up for a fault in another line.
OF_ONE_VALUE = ("value", "reversed", "name", "part")


def kinds_for(error: BaseException | None) -> Collection[str]:
    """An edit can dodge a crash, so only those count that could be what led to it."""
    if isinstance(error, NameError):
        return "global", "own", "first"
    if type(error) in (TypeError, AttributeError) and "NoneType" in str(error):
        return "none", "void", "end", "result", "results", "flow", "order", "value", "reversed"
    return KINDS if isinstance(error, LookupError | RecursionError | None) else OF_ONE_VALUE


@contextmanager
def applied(changes: list[Change]) -> Iterator[None]:
    before = [(node, field, getattr(node, field)) for node, field, _ in changes]
    try:
        for change in changes:
            setattr(*change)
        yield
    finally:
        for change in before:
            setattr(*change)


def code_at(template: str, at: Any, *parts: Any) -> Any:
    """New code on the line of `at`. It is a list of statements, or an expression if `at` is."""
    texts = (each if isinstance(each, str) else ast.unparse(each) for each in parts)
    made = ast.parse(template.format(*texts))
    for node in ast.walk(made):
        node.lineno = node.end_lineno = at.lineno  # type: ignore[attr-defined]
        node.col_offset = node.end_col_offset = 0  # type: ignore[attr-defined]
    return made.body[0].value if isinstance(at, ast.expr) else made.body  # type: ignore[attr-defined]


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """All that is in it, but not what is inside its inner functions."""
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node
            yield from own_nodes(node)


def slots(parent: ast.AST) -> Iterator[tuple[str, Any, Callable[[Any], Change]]]:
    """Each child with its field, and what makes the change that puts another in its place."""

    def swap(field: str, at: int, new: Any) -> Change:
        held = getattr(parent, field)
        return parent, field, [*held[:at], new, *held[at + 1 :]] if type(held) is list else new

    for field, held in ast.iter_fields(parent):
        for at, node in enumerate(held if type(held) is list else [held]):
            yield field, node, partial(swap, field, at)


def places(function: ast.FunctionDef) -> list[tuple[Any, str, int]]:
    """Each statement as its parent, its block and its index there."""
    parents = [*(node for node in own_nodes(function) if isinstance(node, ast.stmt)), function]
    return [(n, f, at) for n in parents for f in BLOCKS for at in range(len(getattr(n, f, [])))]


def last_lines(block: list[ast.stmt]) -> Iterator[int]:
    for last in block[-1:]:
        yield last.lineno
        if isinstance(last, ast.If):
            yield from (*last_lines(last.body), *last_lines(last.orelse))


def variables(scope: ast.AST) -> Iterator[str]:
    for node in own_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def mentions(node: Any, name: str) -> bool:
    return any(getattr(each, "id", "") == name for each in ast.walk(node))


def called(node: Any) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def target_of(node: Any) -> ast.expr | None:
    is_assignment = isinstance(node, ast.Assign | ast.AugAssign)
    return (getattr(node, "targets", None) or [node.target])[0] if is_assignment else None
