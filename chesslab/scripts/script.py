"""A whole program as something that can be called, and so traced, watched and checked."""

import ast
import hashlib
import linecache
import re
import sys
import warnings
from copy import copy, deepcopy
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from chesslab.core.errors import GaveUp, InputError, is_integer
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.process.guests import become_main, guests_console
from chesslab.core.words import brief
from chesslab.recording.guard import Console, run_guarded
from chesslab.scripts.entry import Way, way_in
from chesslab.scripts.keyboard import GridKeyboard, Keyboard
from chesslab.scripts.outline import Outline
from chesslab.scripts.source import parse, read_source, without_pauses
from chesslab.scripts.typed import Values, is_graph, is_maze, is_square_of_numbers, own_case, retype


def script(file: str | PathLike[str]) -> "Script":
    """The program in a file, for `trace`, `watch` and `check`. `program(n)` runs it for a size.

    It runs with your rights, like any program that you start.
    """
    if not isinstance(file, str | PathLike) or "\n" in str(file):
        raise InputError(f'Give the name of a file, such as "queens.py", not {brief(file)}.')
    path = Path(file).expanduser()
    return Script(read_source(path), path.name, path)


class Script:
    """A program that can be called. Its text is read once, and each run begins afresh."""

    def __init__(self, source: str, name: str, path: Path | None = None) -> None:
        self.name, self.path = name, path
        self.folder = path.resolve().parent if path else None
        self.outline = Outline(without_pauses(parse(source, name)))
        # Each version of the text gets its own name, so that after an edit of the file the
        # stepper still shows the lines that really ran.
        self._file = f"<{name} {hashlib.sha256(ascii(source).encode()).hexdigest()[:8]}>"
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[self._file] = (len(source), None, lines, self._file)
        self._ways: dict[int, Way | None] = {}

    def __repr__(self) -> str:
        return f"<the program {self.name}>"

    def __call__(self, *values: Any) -> Any:
        """Run it for a size, a size and a start, or whatever a task gives a function."""
        if console := guests_console():
            assert isinstance(console, Console)
            return self._run(values, console)
        self.require_fit(values)
        outcome = run_guarded(lambda: self(*values), TIME_LIMIT, {})
        print(outcome.console.text, end="")
        if outcome.limit:
            raise GaveUp(f"{self.name} was ended. {outcome.limit}")
        if outcome.error:
            raise outcome.error
        return outcome.result

    def function_for(self, values: Values) -> Way | None:
        """The function to call with these values, or None if the whole program takes them."""
        is_size = bool(values) and (is_integer(values[0]) or isinstance(values[0], tuple))
        if not values or (is_size or self.has_map_like(values)) and self.outline.has_driver:
            return None
        if len(values) not in self._ways:
            found = run_guarded(lambda: way_in(self._definitions(), len(values), is_size), 5, {})
            self._ways[len(values)] = found.result
        return self._ways[len(values)]

    def require_fit(self, values: Values) -> None:
        """Raise an InputError if there is no way to give the program these values."""
        outline = self.outline
        if not values or self.function_for(values) or isinstance(values[0], tuple):
            return
        if self.asks_for_grid(values) or self.asks_for_word(values):
            return
        if not (outline.has_driver and (is_integer(values[0]) or self.own_case(values))):
            raise InputError(
                f"{self.name} has no place that could be found for a case such as "
                f"({', '.join(map(brief, values))}). Give it a function that takes just that, "
                "and returns or prints its answer."
            )
        if is_integer(values[0]) and not (
            outline.asks or outline.sizes or self.mentions(values[0])
        ):
            raise InputError(
                f"{self.name} takes no size from sys.argv, input() or a constant such as N = 8, "
                f"so it cannot be run for {values[0]}. Leave the size out."
            )

    def mentions(self, size: int) -> bool:
        return str(size) in self.outline.text or size in self.outline.built_in_sizes

    def own_case(self, like: Values) -> Values | None:
        return own_case(self.outline, like)

    def has_map_like(self, case: Values) -> bool:
        """Is a maze or graph of this kind typed into it? That shows how to write others."""
        return (is_maze(case) or is_graph(case)) and bool(self.own_case(case))

    def asks_for_grid(self, case: Values) -> bool:
        """Can this case be typed in, because the program has no puzzle of its own?"""
        is_grid = is_square_of_numbers(case[0]) and (len(case) == 1 or is_graph(case))
        return (
            is_grid
            and self.outline.has_driver
            and "input(" in self.outline.text
            and not self.own_case(case)
        )

    def asks_for_word(self, case: Values) -> bool:
        """Can this case be typed in, because all that the program asks for is one word?"""
        asks = re.findall(r"(?m)^.*\binput\(.*", self.outline.text)
        is_plain = len(asks) == 1 and not re.search(r"\bint\(|split|eval", asks[0])
        return len(case) == 1 and isinstance(case[0], str) and is_plain

    def as_a_whole(self) -> "Script":
        """A copy that always runs the whole program, and never just one of its functions."""
        whole = copy(self)
        whole._ways = dict.fromkeys(self._ways)
        return whole

    def without_arguments(self) -> "Script":
        bare = copy(self)
        bare.outline = copy(self.outline)
        bare.outline.arguments = 0
        return bare

    def describe(self, values: Values, in_brief: str = "") -> str:
        """Say how a run with these values differs from the text, as in "N set to 5"."""
        in_brief = in_brief or ", ".join(map(brief, values))
        if way := self.function_for(values):
            return way.written(in_brief, values)
        if not is_integer(values[0]):
            return in_brief
        names = " and ".join(dict.fromkeys(self.outline.sizes.values()))
        size = f"{names} set to" if names and self.outline.size != values[0] else "size"
        start = f" and start {values[1]}, {values[2]}" if len(values) > 2 else ""
        return f"{size} {values[0]}{start}"

    def _run(self, values: Values, console: Console) -> Any:
        if self.function_for(values):
            way = way_in(self._definitions(), len(values), is_integer(values[0]))
            assert way
            return way.call(*values)
        if values and self.asks_for_grid(values):
            console.answer = GridKeyboard(self._file, *values).answer
            self._execute(self.outline.tree, [])
            return None
        if self.asks_for_word(values):
            console.answer = lambda _: values[0]
            self._execute(self.outline.tree, [])
            return None
        tree = self._edited(values)
        values = values[1:] if is_graph(values) else values  # It may ask for the colours.
        keyboard = Keyboard(self._file, values, self.outline.arguments > 0 or not self.outline.asks)
        console.answer = keyboard.answer
        size, *start = values or [None]
        count = self.outline.arguments if start else min(1, self.outline.arguments)
        is_start_last = count > 2 and not self.outline.takes_size_as(count - 1)
        words = [size] * (count - 2) + start if is_start_last else [size] * count if values else []
        if count > 2 and not is_start_last:  # After the rows and the columns comes a lone number.
            words[-1] = 0
        try:
            self._execute(tree, [*map(str, words)])
        finally:
            console.took_start = bool(keyboard.starts_given or is_start_last or self.outline.starts)

    def _edited(self, values: Values) -> ast.Module:
        """The program's syntax tree, with these values in place of its own constants."""
        if not values or isinstance(values[0], tuple):
            return self.outline.tree
        outline = deepcopy(self.outline)
        if not is_integer(values[0]):
            retype(outline, values)
            return outline.tree
        if isinstance(outline.size, int):
            for statement in [*outline.repeated_calls()]:
                statement.value = ast.copy_location(ast.Constant(None), statement.value)
            for board in outline.blank_boards:
                row = copy(board.elts[0])
                row.elts = row.elts[:1] * values[0]
                board.elts = [row] * values[0]
            for sizes in outline.size_lists:
                sizes.elts = sizes.elts[-1:]
            for constant in outline.sizes:
                constant.value = int(values[0])
        for constant, value in zip(outline.starts, values[1:3], strict=False):
            constant.value = int(value)
        return outline.tree

    def _definitions(self) -> dict[str, Any]:
        """Define its functions and classes, without running the lines that would call them."""
        body = [each for each in self.outline.tree.body if not self.outline.does_work(each)]
        names = self._execute(ast.Module(body, []), [])
        own = {*self.outline.functions, *self.outline.classes}
        return {name: thing for name, thing in names.items() if name in own}

    def _execute(self, tree: ast.Module, words: list[str]) -> dict[str, Any]:
        module = ModuleType("__main__")
        # A notebook hides exit and quit from the code that it runs.
        vars(module).update(__file__=str(self.path or self.name), exit=sys.exit, quit=sys.exit)
        with warnings.catch_warnings(action="ignore"):
            code = compile(tree, self._file, "exec", dont_inherit=True)
        become_main(module, [self.name, *words], self.folder)
        exec(code, vars(module))
        return vars(module)
