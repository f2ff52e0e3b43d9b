"""Set up .venv if need be, then open the lessons. It needs nothing but Python.

python3 start.py [options for JupyterLab]
python3 start.py grade ASSIGNMENT DOWNLOAD --out DIR     grade a class; --help has the options
python3 start.py mark DIR              open Formgrader on what `grade` has put there
python3 start.py quizzes [DIR] --seed WORD --versions N     a quiz for each week, with keys
python3 start.py slides [DIR]          the slides of the eight lectures
python3 start.py test [options for pytest]
python3 start.py lint
python3 start.py refresh [lessons]     run the lessons again, and save their outputs
python3 start.py publish               make the students' assignments from coursework/source
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
LIBRARIES_STAMP = VENV / "chesslab-setup.txt"
KIT_STAMP = VENV / "chesslab-kit.txt"
UNFINISHED = "unfinished"
EXTRAS = {
    **dict.fromkeys(["grade", "mark", "publish", "slides"], "grading"),
    **dict.fromkeys(["test", "lint", "refresh"], "grading,test,lint"),
}


def run(*words: str, folder: "Path | None" = ROOT) -> None:
    code = subprocess.call([PYTHON, *words], cwd=folder)
    if code:
        sys.exit(code)


def hand_over(*words: str) -> None:
    """For a program that ends tidily on Ctrl-C. Left to Python, we would kill it half way."""
    if os.name == "posix":
        os.execv(PYTHON, [PYTHON, *words])
    signal.signal(signal.SIGINT, lambda *_: None)
    run(*words, folder=None)


def has_pip() -> bool:
    try:
        return not subprocess.run(
            [PYTHON, "-m", "pip", "--version"], capture_output=True
        ).returncode
    except OSError:
        return False


def digest(*paths: Path) -> str:
    files = sorted(path for each in paths for path in (each, *each.rglob("*")) if path.is_file())
    wanted = [path for path in files if not {"__pycache__", ".ipynb_checkpoints"} & {*path.parts}]
    contents = b"".join(bytes(path) + path.read_bytes() for path in wanted)
    return hashlib.sha256(contents).hexdigest()


def install(*words: str) -> None:
    run("-m", "pip", "install", "-q", "--disable-pip-version-check", *words)


def set_up(extras: str) -> None:
    """Install the libraries and a copy of the kit, each only if it has changed, as by `git pull`.

    An editable install would need no copy. But it rests on a .pth file, which Python cannot read
    under a Windows home folder with an accent, and skips in a folder that iCloud has hidden.
    """
    libraries = digest(ROOT / "pyproject.toml") + extras  # It is the start of any longer one.
    kit = digest(ROOT / "chesslab", ROOT / "notebooks")
    if not (read(LIBRARIES_STAMP).startswith(libraries) and Path(PYTHON).exists()):
        set_up_libraries(extras)
        LIBRARIES_STAMP.write_text(libraries)
    elif read(KIT_STAMP) != kit:
        print("Updating the kit in .venv.", file=sys.stderr, flush=True)
        install("--no-deps", "--force-reinstall", ".")
    KIT_STAMP.write_text(kit)


def set_up_libraries(extras: str) -> None:
    print("Setting up .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    # An install that was cut off can leave packages that only look whole.
    repair = ["--force-reinstall"] if read(LIBRARIES_STAMP) == UNFINISHED else []
    if not has_pip():
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            sys.exit(f"Could not make .venv ({error}). On Debian or Ubuntu, install python3-venv.")
    LIBRARIES_STAMP.write_text(UNFINISHED)
    install(*repair, f".[{extras}]" if extras else ".")


def read(stamp: Path) -> str:
    return stamp.read_text() if stamp.exists() else ""


def main(words: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"chesslab needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    verb, rest = (words[0] if words else ""), words[1:]
    if verb in ("-h", "--help"):
        print(__doc__)
        return
    set_up(EXTRAS.get(verb, ""))
    if verb == "test":
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Python very many times.
        run("-m", "pytest", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder", *rest)
    elif verb == "lint":
        run("-m", "ruff", "check", ".")
        run("-m", "ruff", "format", "--check", ".")
        run("-m", "mypy", "--strict")
    elif verb in ("refresh", "publish"):
        run(f"tools/{verb}.py", *rest)
    elif verb in ("quizzes", "slides"):
        run(str(ROOT / "tools" / f"{verb}.py"), *rest, folder=None)
    elif verb == "grade":
        hand_over(str(ROOT / "coursework" / "grade.py"), *rest)
    elif verb == "mark":
        if not (rest and Path(rest[0], "gradebook.db").exists()):
            sys.exit("Name the folder that `grade` has made, as in: python3 start.py mark DIR")
        os.chdir(rest[0])
        hand_over("-m", "jupyterlab", *rest[1:])
    else:
        hand_over("-m", "chesslab", "lab", str(ROOT / "my-lessons"), *words)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
