"""Cut a cell into top-level statements, so that one bad line costs nothing but itself."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from symtable import symtable

from chesslab.checking.causes.twin import globals_of
from chesslab.core.lazy import lazy

_MAY_BEGIN = re.compile(r"^(?=\w)(?!else|elif|except|finally)", re.MULTILINE)
_NOTEBOOK_COMMAND = re.compile(r"^(\s*)(?:%%?[a-z]|!\w|\?\w|[\w.]+\?\??$).*", re.MULTILINE)
_SHOWS = ("print", "display", "grade", "get_ipython", "cl", "chesslab", "help")


@dataclass(frozen=True)
class Statement:
    text: str
    tree: ast.Module | None  # None if it has a syntax error

    @lazy
    def defines(self) -> set[str]:
        if not self.tree:
            return {*re.findall(r"^def (\w+)", self.text, re.MULTILINE)}
        return {name for node in self.tree.body for name in _bound_by(node)}

    @lazy
    def uses(self) -> set[str]:
        nodes = ast.walk(self.tree) if self.tree else ()
        return {node.id for node in nodes if isinstance(node, ast.Name)}

    @lazy
    def needs(self) -> set[str]:
        """Those that it uses, but for the parameters and variables of its own functions."""
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return {*globals_of(symtable(self.text, "", "exec"))}
        return self.uses

    @lazy
    def is_blank(self) -> bool:
        """A function as it was handed out, with only its `raise` line."""
        function = self.tree.body[0] if self.tree else None
        if not isinstance(function, ast.FunctionDef):
            return False
        lines = [ast.unparse(each) for each in function.body]
        return all(
            re.match(r"raise NotImplementedError|pass$|\.\.\.$|['\"]", each) for each in lines
        )

    @property
    def only_shows(self) -> bool:
        """A print, a picture or a check. No answer needs it."""
        node = self.tree.body[-1] if self.tree and len(self.tree.body) == 1 else None
        if isinstance(node, ast.Expr):
            first = re.findall(r"\w*", ast.unparse(node))[0]
            return first in _SHOWS or not isinstance(node.value, ast.Call | ast.ListComp)
        return isinstance(node, ast.Assert)


def statements_of(text: str) -> Iterator[Statement]:
    if not (tree := _parsed(text)):
        text = re.sub(r"(?m)^(\s*)%time +", r"\1", text.replace("\xa0", " "))
        text = _NOTEBOOK_COMMAND.sub(r"\1pass", text)
        text = text if _parsed(text) else textwrap.dedent(text)
        tree = _parsed(text)
    if not tree:
        parts = [part for part in _MAY_BEGIN.split(text) if part.strip()]
        for part in parts:
            yield from statements_of(part) if len(parts) > 1 else [Statement(part.strip(), None)]
        return
    lines, done = text.split("\n"), 0
    for end in sorted({node.end_lineno or 0 for node in tree.body}):
        if own := _parsed(part := "\n".join(lines[done:end])):
            yield Statement(part.strip("\n"), own)
            done = end


def _parsed(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _bound_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _bound_by(child)
