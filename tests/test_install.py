"""The wheel and the Binder steps, each in a fresh environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.brute import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The steps are written for Linux.")


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "my-lessons", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=unwanted)


def install(folder, *what, cwd=None):
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *what, cwd=cwd)
    return python


def test_the_wheel(checkout, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, checkout)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "chesslab/py.typed" in names
    assert all(name.startswith("chesslab") and "solution" not in name for name in names)
    shutil.rmtree(checkout)
    python = install(tmp_path / "env", wheel, "nbval")
    run(python.with_name("chesslab"), "lab", "lessons", "--copy-only", cwd=tmp_path)
    assert len(list(tmp_path.glob("lessons/assignments/*.ipynb"))) == 3
    assert len(list(tmp_path.glob("lessons/*.ipynb"))) == 11
    assert " passed" in run(
        python, "-m", "pytest", "--nbval", "--nbval-current-env", "lessons", cwd=tmp_path
    )


def test_the_binder_steps(checkout, tmp_path):
    assert (checkout / "binder" / "runtime.txt").read_text().strip() == "python-3.11"
    python = install(tmp_path / "env", "-r", "binder/requirements.txt", cwd=checkout)
    run(checkout / "binder" / "postBuild", cwd=checkout, env=os.environ | {"HOME": str(tmp_path)})
    assert not (checkout / "coursework").exists()
    settings = json.loads((tmp_path / ".jupyter" / "jupyter_lab_config.json").read_text())
    first = checkout / settings["LabApp"]["default_url"].removeprefix("/lab/tree/")
    assert first.name.startswith("00-")
    run(python.with_name("jupyter-execute"), first, cwd=tmp_path)
