"""Set up .venv if need be, then open the lessons. It needs nothing but Python.

python3 start.py [options for JupyterLab]
python3 start.py test [options for pytest]
python3 start.py lint
python3 start.py refresh [lessons]     run the lessons again, and save their outputs
python3 start.py publish               make the students' assignments from coursework/source
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP = VENV / "chesslab-setup.txt"
UNFINISHED = "unfinished"


def run(*words: str) -> None:
    code = subprocess.call([PYTHON, *words], cwd=ROOT)
    if code:
        sys.exit(code)


def has_pip() -> bool:
    try:
        return not subprocess.run(
            [PYTHON, "-m", "pip", "--version"], capture_output=True
        ).returncode
    except OSError:
        return False


def set_up(extras: str) -> None:
    """The stamp says what has been installed, for which pyproject.toml and in which folder."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = STAMP.read_text() if STAMP.exists() else ""
    if stamp.startswith(recipe + extras) and Path(PYTHON).exists():
        return
    print(
        "Setting up .venv. This takes a minute or two, once.",
        file=sys.stderr,
        flush=True,
    )
    is_sound = has_pip()
    if not is_sound:
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"Could not make .venv ({error}). On Debian or Ubuntu, install python3-venv.")
    STAMP.write_text(UNFINISHED)
    # An install that was cut off can leave packages that only look whole.
    repair = ["--force-reinstall"] if is_sound and stamp == UNFINISHED else []
    run(
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        *repair,
        "-e",
        f".{extras}",
    )
    STAMP.write_text(recipe + extras)


def main(words: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"chesslab needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    verb, rest = (words[0] if words else ""), words[1:]
    set_up("[test,lint]" if verb in ("test", "lint", "refresh", "publish") else "")
    if verb == "test":
        run("-m", "pytest", "-n", "2", "--dist", "loadfile", *rest)
    elif verb == "lint":
        run("-m", "ruff", "check", ".")
        run("-m", "ruff", "format", "--check", ".")
        run("-m", "mypy", "--strict")
    elif verb in ("refresh", "publish"):
        run(f"tools/{verb}.py", *rest)
    else:
        lab = ["-m", "chesslab", "lab", str(ROOT / "my-lessons"), *words]
        if os.name == "posix":
            os.execv(PYTHON, [PYTHON, *lab])  # so that Ctrl-C goes to JupyterLab alone
        run(*lab)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
