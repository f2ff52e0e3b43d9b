"""Copy the lessons out of the package, and open JupyterLab on the copies."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from chesslab.cli.output import remark
from chesslab.core.errors import InputError
from chesslab.core.files import write_whole
from chesslab.core.words import plural

FIRST_LESSON = "00-start-here.ipynb"
_SHIPPED = ("*.ipynb", "warm-up/*.ipynb", "assignments/*.ipynb", "conftest.py")
_RECORD = ".chesslab.json"  # {"format": 1, "copied": {name: SHA-256 of the lesson as copied}}


def copy_lessons(folder: Path) -> None:
    """Copy what is not there yet. A file that is there is never touched."""
    package = Path(__file__).parents[1]
    lessons = (
        package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    )
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{str(folder)!r} is a file. Name a folder for the lessons.")
    copied, new = _read_record(folder / _RECORD), 0
    for lesson in sorted(path for pattern in _SHIPPED for path in lessons.glob(pattern)):
        name, content = lesson.relative_to(lessons).as_posix(), lesson.read_bytes()
        target, digest = folder / name, hashlib.sha256(content).hexdigest()
        if not os.path.lexists(target):
            write_whole(target, content)
            copied[name], new = digest, new + 1
        elif target.is_file() and target.read_bytes() == content:
            copied[name] = digest
        elif copied.get(name) != digest:
            news = "A newer" if name in copied else "A different"
            remark(f"{news} {name} is available. Yours is kept: rename it to get the other too.")
    if copied != _read_record(folder / _RECORD):
        with suppress(OSError):  # The folder may be read-only. Only the news needs this record.
            write_whole(
                folder / _RECORD, json.dumps({"format": 1, "copied": copied}, indent=1).encode()
            )
    remark(f"The lessons are in {folder}: {plural(new, 'file')} copied.")


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["copied"])
    except (OSError, ValueError, LookupError, TypeError):  # Without it, only the news is vaguer.
        return {}


def open_lab(folder: Path, options: Sequence[str]) -> int:
    start = f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"
    has_own_start = any("default_url" in option for option in options)
    command = [sys.executable, "-m", "jupyterlab", *([] if has_own_start else [start]), *options]
    os.chdir(folder)
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that Ctrl-C goes to JupyterLab alone
    return wait_for(command)


def wait_for(command: Sequence[str]) -> int:
    """Run a command, and let it shut down on Ctrl-C, where `subprocess.call` would kill it."""
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            return child.wait()
