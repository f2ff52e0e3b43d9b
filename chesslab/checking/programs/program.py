"""A whole program as an ordinary callable. Its text is read once, and each run begins afresh."""

import ast
import builtins
import hashlib
import json
import re
import shlex
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from chesslab.checking.programs import outline
from chesslab.checking.programs.source import parse, read_source
from chesslab.core.errors import GaveUp, InputError
from chesslab.core.lazy import lazy
from chesslab.core.limits import TIME_LIMIT
from chesslab.core.process.guests import become_main, guests_console
from chesslab.core.words import brief
from chesslab.stepping.recording.functions import remember_source
from chesslab.stepping.recording.guard import run_guarded

HOW = ("call", "stdin", "args", "set")  # the options that state how it takes a case
_PAUSE = re.compile(r"(time\.)?sleep\(|[\w.]+\('(cls|clear)'(\)| if )")  # No one watches a check.
_GIVEN_BY_PRACTICE_SITES = (
    "typing",
    "math",
    "heapq",
    "copy",
    "functools",
    "itertools",
    "collections",
)
# A square (1, 1) is on the board whether it counts from 0 or 1. The other 1s answer a menu.
_KEYS = ("{0}\n{1}\n{2}", "{0}\n{1} {2}", "{0}\n{1},{2}", "{0}\n{0}\n{1}\n{2}")
_WORDS = ("{0}", "{0} {1} {2}", "{0} {0} {1} {2}")


def script(file: str | PathLike[str], **how: str | None) -> "Program":
    """The program in a file, for `trace`, `watch` and `check`. It runs with your rights.

    State how it takes a case by `call="solve({n})"`, `stdin="{n}\\n"`, `args="{n}"` or `set="N"`.
    """
    if not isinstance(file, str | PathLike) or "\n" in str(file):
        raise InputError(f'Give the name of a file, such as "queens.py", not {brief(file)}.')
    path = Path(file).expanduser()
    return Program(read_source(path), path.name, path).stated(**how)


def as_option(key: str, text: str) -> str:
    return f"{key}={json.dumps(text, ensure_ascii=False)}"


def _as_typed(value: Any) -> str:
    """A list with spaces between its items, and a grid with a line for each row."""
    if not isinstance(value, list):
        return str(value)
    has_rows = any(isinstance(each, list | str) for each in value)
    return ("\n" if has_rows else " ").join(map(_as_typed, value))


@cache
def _compiled(call: str) -> tuple[CodeType, CodeType]:
    """Its statements, and the expression at its end."""
    lines = ast.parse(call).body
    last = ast.unparse(lines.pop()) if lines and isinstance(lines[-1], ast.Expr) else "None"
    return compile(ast.Module(lines, []), "<string>", "exec"), compile(last, "<string>", "eval")


@cache
def _names_of_practice_sites() -> dict[str, Any]:
    modules = {name: import_module(name) for name in _GIVEN_BY_PRACTICE_SITES}
    names = {name: value for each in modules.values() for name, value in vars(each).items()}
    return {k: v for k, v in names.items() if k[0] != "_" and k not in vars(builtins)} | modules


@dataclass(frozen=True, repr=False)
class Program:
    source: str
    name: str
    path: Path | None = None
    call: str | None = None
    stdin: str | None = None
    args: str | None = None
    set: str | None = None
    parameters: tuple[str, ...] = ("n", "row", "col")  # the names of a case's values
    given: Any = None  # further globals

    def __repr__(self) -> str:
        return f"<the program {self.name}>"

    def stated(self, **how: Any) -> "Program":
        if unknown := how.keys() - HOW:
            raise InputError(f"{min(unknown)}= is none of call=, stdin=, args= and set=.")
        for key in (key for key, text in how.items() if not isinstance(text, str | None)):
            raise InputError(f"{key}= takes one text, not {brief(how[key])}.")
        try:
            shlex.split(how.get("args") or "")
        except ValueError as error:
            raise InputError(f"args= cannot be read as a command line. {error}.") from None
        program = replace(self, **how)
        if not program._places(program.tree) and program.set:
            raise InputError(f"{self.name} gives no value to {program.set}.")
        return program

    @property
    def how(self) -> dict[str, str]:
        return {option: text for option in HOW if (text := getattr(self, option)) is not None}

    @property
    def options(self) -> list[str]:
        return [as_option(key, text) for key, text in self.how.items()]

    @lazy
    def tree(self) -> ast.Module:
        return parse(self.source, self.name)

    @lazy
    def has_driver(self) -> bool:
        return any(outline.does_work(each, self.tree) for each in self.tree.body)

    def lacks(self, error: BaseException | None) -> str | None:
        """The name that it misses, if only the driver gives that and a call has replaced it."""
        name = error.name if isinstance(error, NameError) and self.call else None
        return name if name in outline.without_driver(self.tree)[1] else None

    def typed_in(self, example: Any) -> list[str]:
        return [*outline.literals_like(example, (node for *_, node in outline.settings(self.tree)))]

    def guesses(self, case: tuple[Any, ...], start: Any = (1, 1)) -> Iterator["Program"]:
        """Each way in which it might take such a case, the likeliest first."""
        first, tree = f"{{{self.parameters[0]}}}", self.tree
        is_size = type(case[0]) is int and self.parameters[1:] in ((), ("row", "col"))
        if self.has_driver and is_size and outline.reads_arguments(tree):
            yield from (replace(self, args=words.format(first, *start)) for words in _WORDS)
        if self.has_driver and is_size and outline.asks(tree):
            yield from (replace(self, stdin=keys.format(first, *start)) for keys in _KEYS)
        is_asked_for = outline.asks(tree) and len(case) == 1  # A tour may ask only for its start.
        if self.has_driver and (is_size or len(case) == 1) and not is_asked_for:
            yield from (replace(self, set=text) for text in self.typed_in(case[0])[:3])
        names = run_guarded(lambda: replace(self, call="None")._execute([], ()), 5, {}).result or {}
        own = {n.name: names[n.name] for n in tree.body if getattr(n, "name", "") in names}  # type: ignore[attr-defined]
        for count in dict.fromkeys([len(case), 1 if is_size else len(case)]):
            calls = outline.calls_into(own, count, ", ".join(self._fields(count)))
            yield from (replace(self, call=call) for call in calls)

    def for_values(self, values: tuple[Any, ...]) -> "Program":
        if self.how or not values:
            return self
        fields = self._fields(len(values))
        for guess in self.guesses(values, fields[1:3] if values[2:] else (1, 1)):
            if all(field in str(guess.how) for field in fields[1:]):  # No value may be dropped.
                return guess
        raise InputError(
            f"It is not clear how {self.name} takes {', '.join(map(brief, values))}. State that "
            f"with call=, stdin=, args= or set=, and {', '.join(fields)} where they go. "
            "Or leave the values out."
        )

    def _fields(self, count: int) -> list[str]:
        names = [*self.parameters, *range(len(self.parameters), count)]
        return [f"{{{each}}}" for each in names[:count]]

    def __call__(self, *values: Any) -> Any:
        if not (console := guests_console()):
            program = self.for_values(values)
            outcome = run_guarded(lambda: program(*values), TIME_LIMIT, {})
            print("".join(text for _, text in outcome.printed), end="")
            if outcome.limit or outcome.error:
                raise outcome.error or GaveUp(f"{self.name} was ended. {outcome.limit}")
            return outcome.result
        values += ((),) * (self.parameters[len(values) :] == ("holes",))  # Most cases have none.
        # Without stdin=, these answer a pause such as "Press Enter", or a question for the start.
        keys = self._typed((self.stdin or "1\n1").removesuffix("\n"), values)
        console.keys = keys.split("\n")  # type: ignore[attr-defined]
        names = self._execute(shlex.split(self._typed(self.args or "", values)), values)
        if not self.call:
            results = (e for e in names["__results__"][::-1] if type(e) in (list, tuple, set))
            # A comprehension of prints gives a list too, of nothing but None.
            return next((e for e in results if {*map(type, e)} != {type(None)}), None)
        # A list must be the very one that is judged. A number may also stand inside quotes.
        fields = [str(v) if type(v) is int else f"__case__[{at}]" for at, v in enumerate(values)]
        first, last = _compiled(self._filled(self.call, fields))
        exec(first, names)
        return eval(last, names)

    def require_known_fields(self, case: tuple[Any, ...]) -> None:
        """With none, or a misspelt one, it would not be given the case, and would get the blame."""
        known, typed = self._fields(len(case)), f"{self.stdin} {self.args}"
        in_call = self._filled(self.call or "", [""] * len(case)) != (self.call or "")
        if self.how and not (self.set or in_call or self._typed(typed, case) != typed):
            raise InputError(
                f"With {', '.join(self.options)}, every case would be the same. Write {known[0]} "
                "where the case goes, or add set= with the variable that holds it."
            )

    def _typed(self, template: str, values: tuple[Any, ...]) -> str:
        """Braces hold a position, or any expression of the case's values."""

        def text_of(field: re.Match[str]) -> str:
            own, names = field[1], dict(zip(self.parameters, values, strict=False))
            try:
                return _as_typed(values[int(own)] if own.isdigit() else eval(own, names))
            except Exception:
                known = ", ".join(self._fields(len(values)))
                raise InputError(
                    f"{field[0]} is no value of a case. Use one of: {known}."
                ) from None

        return re.sub(r"\{(.*?)\}", text_of, template)

    def _filled(self, template: str, values: list[str]) -> str:
        fields = {*enumerate(self.parameters), *((at, str(at)) for at in range(len(values)))}
        known = {name: values[at] for at, name in fields if at < len(values)}
        return re.sub(r"\{(\w+)\}", lambda field: known.get(field[1], field[0]), template)

    def _places(self, tree: ast.Module) -> list[tuple[Any, Any]]:
        found = [*outline.settings(tree)] if self.set else []
        return [(up, node) for name, up, node in found if self.set in (name, ast.unparse(node))]

    @lazy
    def prepared(self) -> ast.Module:
        """The tree that runs: it takes its case, and does not pause."""
        tree = parse(self.source, self.name)
        for parent, old in self._places(tree):
            new = ast.parse("__case__[0]", mode="eval").body
            for part in ast.walk(new):
                ast.copy_location(part, old)
            for field, held in ast.iter_fields(parent):
                swapped = [new if e is old else e for e in held] if type(held) is list else held
                setattr(parent, field, new if held is old else swapped)
        if self.call:
            tree.body, _ = outline.without_driver(tree)
        for statement in ast.walk(tree):
            if isinstance(statement, ast.Expr) and _PAUSE.match(ast.unparse(statement)):
                statement.value = ast.copy_location(ast.Constant(None), statement.value)
        # As in a notebook, the value of a call that stands alone is the program's result.
        for top in tree.body:
            for statement in top.body if isinstance(top, ast.If) else [top]:
                if isinstance(statement, ast.Expr) and outline.does_work(statement, tree):
                    keep = ast.Attribute(ast.Name("__results__", ast.Load()), "append", ast.Load())
                    statement.value = ast.Call(keep, [statement.value], [])
        return ast.fix_missing_locations(tree)

    @lazy
    def file(self) -> str:
        """Each version has its own, so the stepper shows the lines that ran, even after an edit."""
        return f"<{self.name} {hashlib.sha256(ascii(self.source).encode()).hexdigest()[:8]}>"

    def _execute(self, words: list[str], case: tuple[Any, ...]) -> dict[str, Any]:
        file = self.file
        remember_source(file, self.source)
        names = vars(module := ModuleType("__main__"))
        names |= ({} if self.has_driver else _names_of_practice_sites()) | (self.given or {})
        names["__case__"] = case
        # A notebook hides exit and quit from the code that it runs.
        names.update(
            __file__=str(self.path or self.name), __results__=[], exit=sys.exit, quit=sys.exit
        )
        with warnings.catch_warnings(action="ignore"):
            code = compile(self.prepared, file, "exec", dont_inherit=True)
        become_main(module, [self.name, *words], self.path.resolve().parent if self.path else None)
        exec(code, names)
        return names
