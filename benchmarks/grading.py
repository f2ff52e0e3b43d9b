"""`start.py grade` beside plain `nbgrader autograde`, on model-written submissions."""

import csv
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil

from tests.brute import ROOT
from tests.classroom import as_bytes, blank, solved


def class_of(size):
    """Of every ten students, six are right, three have a slip, and one hands in the blank copy."""
    slips = [
        ("trail.pop()", "trail.pop(height)"),
        ("squares = [square]", "squares = []"),
        ("int(all(counters.values()))", "1"),
    ]
    ten = [*[solved()] * 6, *(solved("1-marking", slip) for slip in slips), blank()]
    return {f"student{number}": ten[number % 10] for number in range(size)}


def measured(*command, cwd=None):
    """The seconds, and the most memory that it and its children held together, in MB."""
    began, most = time.monotonic(), 0
    child = psutil.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while child.poll() is None:
        with suppress(psutil.Error):
            family = [child, *child.children(recursive=True)]
            most = max(most, sum(each.memory_info().rss for each in family))
        time.sleep(0.5)
    assert child.returncode == 0, command
    return time.monotonic() - began, most / 1e6


def with_the_kit(folder, submissions):
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for student, notebook in submissions.items():
            archive.writestr(f"{student}.ipynb", as_bytes(notebook))
    grade = [sys.executable, ROOT / "coursework" / "grade.py", "1-marking", "class.zip"]
    return measured(*grade, "--out", "kit", cwd=folder)


def column(path, key, value):
    with open(path, encoding="utf-8-sig") as file:
        return {row[key]: float(row[value]) for row in csv.DictReader(file)}


def against_nbgrader(size=120):
    with TemporaryDirectory() as name:
        folder, submissions = Path(name), class_of(size)
        ours, _ = with_the_kit(folder, submissions)
        marks = column(folder / "kit" / "grades.csv", "student", "auto")
        # The same course and seed, but the notebooks as they were handed in, and no marks yet.
        course, nbgrader = folder / "plain", [sys.executable, "-m", "nbgrader"]
        course.mkdir()
        for part in ("source", "seeds", "nbgrader_config.py"):
            (folder / "kit" / part).rename(course / part)
        for student, notebook in submissions.items():
            (course / "submitted" / student / "1-marking").mkdir(parents=True)
            nbformat.write(notebook, course / "submitted" / student / "1-marking/1-marking.ipynb")
        measured(*nbgrader, "generate_assignment", "1-marking", cwd=course)
        theirs, _ = measured(*nbgrader, "autograde", "1-marking", cwd=course)
        measured(*nbgrader, "export", cwd=course)
        assert marks == column(course / "grades.csv", "student_id", "score")
    print(f"{size} submissions: kit {ours:.0f} s, nbgrader {theirs:.0f} s, {theirs / ours:.1f} x")


def larger_classes():
    for size in (120, 1_200):
        with TemporaryDirectory() as folder:
            seconds, memory = with_the_kit(Path(folder), class_of(size))
        print(f"{size:,} submissions: {seconds:.0f} s, {memory:.0f} MB", flush=True)
