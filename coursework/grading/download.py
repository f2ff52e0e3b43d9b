"""Who handed in which files. The download is only read, and nothing in it is unpacked to disk.

Canvas names a file name_[LATE_]user_attachment_file, or [LATE_]anon_id_attachment_file, in
lib/content_zipper.rb. Moodle names a folder or a file Name_id_assignsubmission_file_, in
mod/assign/classes/downloader.php.
"""

import hashlib
import re
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from chesslab.core.errors import InputError

MAX_BYTES, MAX_FILES, MAX_FILE_BYTES = 2 * 10**9, 50_000, 50 * 10**6  # unpacked
_CANVAS = re.compile(
    r"(?:(?P<name>.+?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|\d+)_"
    r"(?:(?P<attachment>\d+)_.+|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_.*)?")
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)")
_WORK, _DOCUMENTS = (
    (".ipynb", ".py", ".ipynb.txt", ".ipynb.json"),
    (".zip", ".pdf", ".docx", ".html"),
)


class File(NamedTuple):
    name: str
    size: int
    time: float  # Of two attempts, the later has the greater one.
    read: Callable[[], bytes]
    feedback_name: str = ""  # what the LMS's bulk upload expects
    late: str = ""
    batch: int = 0  # Files that came in one download have the same number.

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


@dataclass
class Handin:
    student: str  # as in grades.csv. It has the LMS's number, which tells namesakes apart.
    lms_id: str = ""
    files: list[File] = field(default_factory=list)

    @property
    def id(self) -> str:
        """For folders and for nbgrader, whatever the student is called."""
        letters = unicodedata.normalize("NFKD", self.student).encode("ascii", "ignore").decode()
        plain = re.sub(r"[^a-z0-9]+", "_", letters.lower()).strip("_")[:40]
        is_exact = plain == self.student and re.match("[a-z]", plain)
        digest = hashlib.sha256(self.student.encode(errors="replace")).hexdigest()[:6]
        return plain if is_exact else f"{plain or 'student'}-{digest}"


def read_download(path: Path, assignment: str) -> tuple[list[Handin], list[str]]:
    """The hand-ins, and the names of the files that are nobody's."""
    files = [*(_in_folder(path) if path.is_dir() else in_zip(path, path.name))]
    handins: dict[str, Handin] = {}
    others = []
    for file in files:
        if found := _from_canvas(file) or _from_moodle(file):
            handin, file = found
            handins.setdefault(handin.lms_id, handin).files.append(file)
        else:
            others.append(file)
    kinds = _WORK if handins else _WORK + _DOCUMENTS
    strays = [each.name for each in others if not each.name.lower().endswith(kinds)]
    own = [each for each in others if each.name.lower().endswith(kinds)]
    for student, file in zip(_students_of(own, assignment), own, strict=True):
        handin = handins.setdefault(f" {student}", Handin(student))
        handin.files.append(file._replace(feedback_name=f"{student}.html"))
    if not handins:
        raise InputError(f"There is no notebook or .py file in {path.name}.")
    return sorted(handins.values(), key=lambda handin: handin.student), strays


def _from_canvas(file: File) -> tuple[Handin, File] | None:
    found = _CANVAS.fullmatch(file.short_name)
    if not found or "_assignsubmission_" in file.name:
        return None
    if not (found["name"] or found["id"].startswith("anon")):
        return None
    student = "_".join(filter(None, found.group("name", "id")))
    parts = [found["name"], found["late"] and "LATE", found["id"], found["attachment"]]
    feedback = "_".join([*filter(None, parts), "feedback.html"])
    late, number = "late" if found["late"] else "", int(found["attachment"] or 0)
    return Handin(student, found["id"]), file._replace(
        time=number, feedback_name=feedback, late=late
    )


def _from_moodle(file: File) -> tuple[Handin, File] | None:
    for found in filter(None, map(_MOODLE.fullmatch, file.name.split("/"))):
        student = f"{found['name']}_{found['id']}"
        feedback = f"{student}_assignsubmission_file_/feedback.html"
        return Handin(student, found["id"]), file._replace(feedback_name=feedback)
    return None


def _students_of(files: list[File], assignment: str) -> list[str]:
    """A folder for each student, or a file for each. Folders round them all are no students."""
    paths = [each.name.split("/") for each in files]
    while paths and all(len(each) > 1 and each[0] == paths[0][0] for each in paths):
        if any(each[1].startswith(assignment) for each in paths) and len(paths) == 1:
            break
        paths = [each[1:] for each in paths]
    ending = r"( \(\d+\))?(\.ipynb)?\.\w+$"
    return [each[0] if len(each) > 1 else re.sub(ending, "", each[0]) for each in paths]


def _in_folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{name!r} is a link that leads out of the download.")
        if path.is_file() and not _LITTER.search(name):
            yield File(name, path.stat().st_size, path.stat().st_mtime, path.read_bytes)


def in_zip(source: Path | IO[bytes], called: str) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise InputError(f"{called} is no folder and no whole zip file.") from None
    entries = archive.infolist()
    if len(entries) > MAX_FILES or sum(each.file_size for each in entries) > MAX_BYTES:
        raise InputError(f"{called} holds over {MAX_FILES:,} files or {MAX_BYTES // 10**9} GB.")
    for entry in entries:
        name = unicodedata.normalize("NFC", _name_of(entry)).replace("\\", "/").removeprefix("./")
        if ".." in name.split("/") or re.match("/|[A-Za-z]:/", name):
            raise InputError(f"{called} has a path that leaves its folder: {name!r}.")
        if not (entry.is_dir() or _LITTER.search(name)):
            when = time.mktime((*entry.date_time, 0, 0, -1))
            yield File(name, entry.file_size, when, partial(archive.read, entry))


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & 0x800:
            return entry.filename.encode("cp437").decode("utf-8")
    return entry.filename
