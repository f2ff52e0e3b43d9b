"""Run the answers that are saved in a lesson, and its checks. No saved output is trusted."""

import ast
import json
import os
import re
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from chesslab.core.files import decoded
from chesslab.stepping.blanks import NOT_STARTED
from chesslab.stepping.recording.functions import remember_source
from chesslab.stepping.recording.guard import run_guarded

_SHOWS = re.compile(
    r"\b((cl|chesslab)\.(watch|by_hand|explore|plot|draw|progress|check)|get_ipython)\b"
)
_STATEMENT_SECONDS = 5


class Cell(NamedTuple):
    kind: str  # "markdown", "code" or "check"
    text: str


def cells_of(notebook: Path) -> list[Cell]:
    found = []
    for cell in json.loads(decoded(notebook.read_bytes())[0])["cells"]:
        is_check = "check" in cell.get("metadata", {}).get("tags", ())
        found.append(Cell("check" if is_check else cell["cell_type"], "".join(cell["source"])))
    return found


def exercises_in(
    folder: Path, scratch: str, cells: list[Cell], shipped: list[Cell]
) -> list[dict[str, str]]:
    """It runs the student's code, so it needs a process of its own, and a folder to write into."""
    os.chdir(scratch)
    sys.path.insert(0, str(folder))
    names = {"__name__": "__main__", "cl": import_module("chesslab"), "display": print}
    typed = [c for c in cells if c.kind in ("code", "check") and c.text and c not in shipped]
    found, number, trouble = [], "0.1", None
    for at, (kind, text) in enumerate(cells):
        if kind == "markdown":
            number = [number, *re.findall(r"\*\*(\w+\.\d+) ", text)][-1]
        elif kind == "code" and typed:
            trouble = _run(text, f"<cell {at}>", names)
        elif kind == "check":
            answers = [cell for cell in cells[:at] if cell.kind == "code" and _defines(cell, text)]
            is_untouched = not typed or answers and not {*answers} & {*typed}
            state, message = (
                ("untouched", NOT_STARTED) if is_untouched else _check(text, names, trouble)
            )
            found.append({"number": number, "state": state, "message": message})
    return found


def _defines(cell: Cell, check: str) -> bool:
    name = "".join(re.findall(r"check\((\w+)", check)[:1])
    return bool(re.search(rf"(?m)^(def {name}\(|class {name}\b|{name} *=)", cell.text))


def _run(text: str, file: str, names: dict[str, Any]) -> str | None:
    """Run each statement that does more than show something. Give the first trouble, if any."""
    text = _as_python(text)
    remember_source(file, text)
    troubles = []
    try:
        for each in ast.parse(text).body:
            if isinstance(each, ast.FunctionDef) or not _SHOWS.search(ast.unparse(each)):
                run = partial(exec, compile(ast.Module([each], []), file, "exec"), names)
                troubles.append(run_guarded(run, _STATEMENT_SECONDS, names).trouble)
    except SyntaxError as error:
        return f"Python cannot read its cell: {error.msg}."
    return next(filter(None, troubles), None)


def _as_python(cell: str) -> str:
    """Timed or captured code runs as any other. The other magics become calls of get_ipython."""
    plain = re.sub(r"(?m)^(%%?time\b *|%%capture\b.*)", "", cell)
    return str(TransformerManager().transform_cell(plain))


def _check(cell: str, names: dict[str, Any], trouble: str | None) -> tuple[str, str]:
    """The student may have added lines round the call."""
    trouble = _run(cell, "<check>", names) or trouble
    try:
        calls = (each for each in ast.walk(ast.parse(_as_python(cell))) if type(each) is ast.Call)
        if not (checks := [each for each in calls if ast.unparse(each.func).endswith("check")]):
            return "fails", "Its cell no longer calls cl.check."
        report = eval(ast.unparse(checks[-1]), names)
        is_blank = report.message == NOT_STARTED
    except Exception as error:
        return "fails", trouble or f"Its check cannot run: {error}"
    return "passes" if report.ok else "untouched" if is_blank else "fails", report.message
