"""Where a program takes its size and its start from, as far as its text shows."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from chesslab.scripts.names import is_size_name, is_start_name, speaks_of_size, speaks_of_start

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_SIZES = range(2, 129)


class Outline:
    """What a program's text shows. `sizes` and `starts` are the constants that a run replaces."""

    def __init__(self, tree: ast.Module) -> None:
        self.tree, self.nodes = tree, [*ast.walk(tree)]
        self.functions = {each.name: each for each in self._all(ast.FunctionDef)}
        self.classes = {each.name: each for each in self._all(ast.ClassDef)}
        self.text = ast.unparse(tree)
        self.named = named = [(name, _unwrapped(node)) for name, node in self._named_values()]
        numbers = {node: name for name, node in named if _could_be_size(node)}
        sizes = {node: name for node, name in numbers.items() if is_size_name(name)}
        sizes = sizes or {node: name for node, name in numbers.items() if self._is_side(name)}
        is_asked = any(
            self._is_input(call, needs_words=bool(sizes)) for call in self._all(ast.Call)
        )
        self.size_lists = [*self._lists_of_sizes()] if not sizes else []
        sizes = sizes or {each.elts[-1]: "the size" for each in self.size_lists}
        self.arguments = self._count_arguments()
        self.asks = is_asked or self.arguments > 0
        self.sizes: dict[ast.Constant, str] = {} if self.asks else sizes
        starts = [n for name, node in named if is_start_name(name) for n in _numbers_in(node)]
        self.starts = starts if len(starts) == 2 and "[0][0] =" not in self.text else []

    def _all(self, kind: type[Any]) -> list[Any]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def _lists_of_sizes(self) -> Iterator[Any]:
        """The lists of sizes that it loops over, as in `for n in [4, 8]:`."""
        for loop in self._all(ast.For):
            sizes = dict(self.named).get(_name_of(loop.iter), loop.iter)
            numbers = getattr(sizes, "elts", None)
            if is_size_name(_name_of(loop.target)) and numbers and _could_be_size(numbers[-1]):
                yield sizes

    @property
    def blank_boards(self) -> list[Any]:
        """The empty boards that are typed out. Its author would retype them for a new size."""
        boards = [node for node in self._all(ast.List) if _is_square_grid(node)]
        return [
            board
            for board in boards
            if len(board.elts) == self.size
            and len({ast.unparse(cell) for row in board.elts for cell in row.elts}) == 1
        ]

    def _is_side(self, name: str) -> bool:
        """Is this name used as a board's side: for the rows, the columns and once more?"""
        name = re.escape(name)
        uses = rf"range\((\w+, )?{name}\)|\] \* {name}\b|< {name}\b|\b{name} \*(\* 2| {name})\b"
        return len(re.findall(uses, self.text)) > 2

    @property
    def has_driver(self) -> bool:
        """Does it call its own search? Code from a practice site only defines things."""
        return any(map(self.does_work, self.tree.body))

    @property
    def speaks_of_closed_tours(self) -> bool:
        return "closed" in self.text.lower()

    def does_work(self, statement: ast.stmt) -> bool:
        if isinstance(statement, _DEFINITIONS):
            return False
        called = {_name_of(each.func) for each in ast.walk(statement) if isinstance(each, ast.Call)}
        own = {*self.functions, *self.classes, "print", "input"}
        return bool(called & own) or isinstance(statement, ast.For | ast.While)

    @property
    def size(self) -> int | tuple[int, ...] | None:
        """The size as it is written: one number, or the two sides of a rectangle."""
        written = {name: node.value for node, name in reversed(self.sizes.items())}
        sides: tuple[Any, ...] = tuple(dict.fromkeys(reversed(written.values())))
        return sides[0] if len(sides) == 1 else sides or None

    @property
    def is_resizable(self) -> bool:
        """Can it run for other sizes? Not if its own is built in, as in `range(8)`."""
        size = self.size
        return self.asks or isinstance(size, int) and size not in self.built_in_sizes

    @property
    def built_in_sizes(self) -> list[int]:
        """The numbers in its loops, comparisons and tables that look like a board's side."""
        boards = {*self._all(ast.List)} - {*self.blank_boards}
        found = [len(node.elts) for node in boards if _is_square_grid(node)]
        # The knight has eight moves on a board of any size.
        has_moves = "-2" in self.text and "-1" in self.text
        for node in self.nodes:
            if isinstance(node, ast.Call) and _name_of(node.func) == "range":
                found += [n for n in _values_in(node.args) if not (has_moves and n == 8)]
            elif isinstance(node, ast.BinOp) and isinstance(node.left, ast.List):
                found += _values_in([node.right])
            elif isinstance(node, ast.Compare) and not is_size_name(_name_of(node.left)):
                last = isinstance(node.ops[-1], ast.Gt | ast.LtE)  # `x <= 7` is for 8 x 8.
                numbers = [n + 1 if last and n < 15 else n for n in _values_in(node.comparators)]
                found += [int(n**0.5) if n > 15 and n**0.5 % 1 == 0 else n for n in numbers]
        return [n for n in found if n in _SIZES and n > 3]

    def repeated_calls(self) -> Iterator[ast.Expr]:
        """Calls for a second size, as `solve(8)` after `solve(4)`. A run keeps the first."""
        seen = set()
        for statement in self._all(ast.Expr):
            for call in (each for each in ast.walk(statement) if isinstance(each, ast.Call)):
                if any(each in self.sizes for each in ast.walk(call)) and call.args:
                    if (name := _name_of(call.func)) in seen:
                        yield statement
                    seen |= {name} & {*self.functions, *self.classes}

    def _named_values(self) -> Iterator[tuple[str, Any]]:
        """Values that are given to a variable or a parameter, outside the search itself."""
        drivers = [
            each
            for each in self.functions.values()
            if all(arg.arg == "self" for arg in each.args.args)
        ]
        top = [each for each in self.tree.body if not isinstance(each, _DEFINITIONS)]
        fields = [s for c in self.classes.values() for s in c.body if isinstance(s, ast.Assign)]
        for node in (node for each in [*top, *fields, *drivers] for node in ast.walk(each)):
            if isinstance(node, ast.Assign | ast.AnnAssign):
                for target in getattr(node, "targets", None) or [node.target]:  # type: ignore[union-attr]
                    if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                        yield from zip(map(_name_of, target.elts), node.value.elts, strict=False)
                    else:
                        yield _name_of(target), node.value
            elif isinstance(node, ast.Call):
                yield from self._passed(node)

    def _passed(self, call: ast.Call) -> Iterator[tuple[str, Any]]:
        name = _name_of(call.func)
        given = {each.arg or "": each.value for each in call.keywords}
        if name == "add_argument" and "default" in given:
            yield ast.unparse(call.args[-1]).strip("'-").replace("-", "_"), given["default"]
        methods = self.classes[name].body if name in self.classes else []
        made = next((each for each in methods if getattr(each, "name", "") == "__init__"), None)
        if isinstance(called := made or self.functions.get(name), ast.FunctionDef):
            names = [each.arg for each in called.args.args]
            is_bound = names[:1] == ["self"] and (made or isinstance(call.func, ast.Attribute))
            names = names[1:] if is_bound else names
            defaults = dict(zip(names[::-1], called.args.defaults[::-1], strict=False))
            yield from (defaults | dict(zip(names, call.args, strict=False)) | given).items()

    def _is_input(self, call: ast.Call, needs_words: bool) -> bool:
        """Does this call ask for the size? It may ask for the start, or be "Press Enter"."""
        if not re.search(r"^input$|stdin\.read", ast.unparse(call.func)):
            return False
        statements = [s for s in self._all(ast.Assign) if call in ast.walk(s)]
        asking = _without_fields("".join(map(ast.unparse, statements[:1])))
        is_start = speaks_of_start(asking) and not speaks_of_size(asking)
        if not needs_words and not (is_start and self.built_in_sizes):
            return bool(statements) or f"int({ast.unparse(call)})" in self.text or not call.args
        targets = (node for each in statements for node in ast.walk(each.targets[0]))
        is_named = any(is_size_name(_name_of(node)) for node in targets)
        return is_named or speaks_of_size(_without_fields(ast.unparse(call)))

    def takes_size_as(self, position: int) -> bool:
        """Does this word of the command line go to a name such as `cols`?"""
        names = re.findall(rf"(\w+) = [^\n]*argv\[{position}\]", self.text)
        return any(map(is_size_name, names))

    def _count_arguments(self) -> int:
        """How many words it reads from the command line."""
        positional = re.findall(r"add_argument\('[^-]", self.text)
        if not re.search(r"argv\[[1-9-]|(?<!len)\((sys\.)?argv\)|= (sys\.)?argv\b", self.text):
            return len(positional)
        unpacked = [each.count(",") + 1 for each in re.findall(r"(.*) = .*argv\[1:", self.text)]
        return max([1, *unpacked, *map(int, re.findall(r"argv\[(\d)\]", self.text))])


def _without_fields(code: str) -> str:
    """Drop an f-string's fields: f"Row (0 to {SIZE - 1})" does not ask for the size."""
    return re.sub(r"\{[^{}]*\}", "", code)


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _could_be_size(node: Any) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int and node.value in _SIZES


def _numbers_in(node: Any) -> list[ast.Constant]:
    parts = node.elts if isinstance(node, ast.Tuple | ast.List) else [node]
    return [each for each in parts if isinstance(each, ast.Constant) and type(each.value) is int]


def _values_in(nodes: list[ast.expr]) -> list[Any]:
    return [each.value for node in nodes for each in _numbers_in(node) if each is node]


def _is_square_grid(node: Any) -> bool:
    rows = node.elts if isinstance(node, ast.List) else []
    return len(rows) > 3 and all(len(getattr(row, "elts", ())) == len(rows) for row in rows)


def _unwrapped(node: Any) -> Any:
    """The word in `list("ABC")`, or the rows in `np.array(...)`."""
    is_wrapped = isinstance(node, ast.Call) and _name_of(node.func) in ("list", "array")
    return node.args[0] if is_wrapped and node.args else node
