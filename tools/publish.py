"""Make the students' versions of the assignments from coursework/source, with nbgrader."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

ROOT = Path(__file__).parents[1]


def publish(target: Path) -> None:
    target.mkdir(exist_ok=True)
    with TemporaryDirectory() as course:  # The instructor's own gradebook is left alone.
        shutil.copytree(ROOT / "coursework" / "source", Path(course, "source"))
        shutil.copy(ROOT / "coursework" / "nbgrader_config.py", course)
        command = [sys.executable, "-m", "nbgrader", "generate_assignment", "*", "--quiet"]
        subprocess.run(command, cwd=course, check=True)
        for path in Path(course).glob("release/*/*.ipynb"):
            nbformat.write(nbformat.read(path, as_version=4), target / path.name)


if __name__ == "__main__":
    publish(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "notebooks" / "assignments")
