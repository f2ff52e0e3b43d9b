"""Imports point one way, and the examples in the docs are true."""

import ast
import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

import chesslab as cl
from chesslab.cli.commands import main
from tests.brute import ROOT

LAYERS = [
    "core",
    "taught",
    "fast",
    "solve",
    "tracing",
    "checking",
    "drawing",
    "plot",
    "widgets",
    "explore",
    "cli",
    "__main__",
]
# A result draws itself, and a run saves itself. Both imports wait inside a function.
LATE_IMPORTS = {("core/showable.py", "drawing"), ("tracing/run.py", "drawing")}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_imports_point_one_way():
    package, upward = ROOT / "chesslab", set()
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        name = path.relative_to(package)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("chesslab") for alias in node.names)
            if isinstance(node, ast.ImportFrom) and (
                node.level or node.module.startswith("chesslab")
            ):
                layer = node.module.split(".")[1]
                if LAYERS.index(layer) > LAYERS.index(name.parts[0].removesuffix(".py")):
                    assert node.col_offset > 0
                    upward.add((name.as_posix(), layer))
    assert upward == LATE_IMPORTS


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    text = page.read_text("utf-8")
    python = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    test = doctest.DocTestParser().get_doctest(python, {"cl": cl}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    for block in re.findall(r"```console\n(.*?)```", text, re.S):
        for command, expected in re.findall(r"\$ chesslab (.*)\n([^$]*)", block):
            assert CliRunner().invoke(main, shlex.split(command)).stdout.strip() == expected.strip()
    for link in re.findall(r"\]\(([^):#]+)(?:#.*?)?\)", text):
        assert (page.parent / link).exists(), link


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    names = [
        *cl.__all__,
        *(f"{m}.{name}" for m in ("plot", "explore") for name in getattr(cl, m).__all__),
    ]
    assert [name for name in names if f"cl.{name}" not in reference] == []
