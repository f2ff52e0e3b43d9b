"""Every file that a student has ever handed in. A later download adds to them, and loses none."""

import hashlib
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from chesslab.core.files import write_whole
from grading.download import MAX_FILE_BYTES, File, Handin

_INDEX = ".index.json"


def with_earlier_files(handin: Handin, out: Path) -> list[File]:
    """Oldest first. A file that the instructor has added or edited there is the newest of all."""
    folder = out / "originals" / handin.id
    index: dict[str, Any] = (
        json.loads((folder / _INDEX).read_bytes()) if (folder / _INDEX).exists() else {}
    )
    known, unread = json.dumps(index), []
    batch = 1 + max((each["batch"] for each in index.values()), default=0)
    for file in handin.files:
        if (content := _content(file)) is None:
            unread.append(file._replace(batch=batch))
            continue
        digest = _digest(content)
        name = f"{digest[:6]}-" + re.sub(r"[^\w.-]+", "_", file.short_name)[-80:]
        if name not in index:
            write_whole(folder / name, content)
        if name not in index or file.time > index[name]["time"]:
            facts = {key: getattr(file, key) for key in ("name", "time", "late", "feedback_name")}
            index[name] = facts | {"batch": batch, "digest": digest}
    if json.dumps(index) != known:
        write_whole(folder / _INDEX, json.dumps(index).encode())
    paths = [each for each in sorted(folder.glob("[!.]*")) if each.is_file()]
    files = [*unread, *(_stored(path, index.get(path.name), handin.files[-1]) for path in paths)]
    return sorted(
        files, key=lambda each: (each.time, each.batch, each.name.endswith(".ipynb"), each.name)
    )


def _stored(path: Path, facts: dict[str, Any] | None, otherwise: File) -> File:
    file = otherwise._replace(name=path.name, size=path.stat().st_size, read=path.read_bytes)
    if facts:
        file = file._replace(**{key: facts[key] for key in facts.keys() - {"digest"}})
    is_mended = not facts or facts["digest"] != _digest(path.read_bytes())
    return file._replace(time=float("inf"), batch=0) if is_mended else file


def _content(file: File) -> bytes | None:
    try:
        return file.read() if file.size <= MAX_FILE_BYTES else None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError):  # Recovery will say so.
        return None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
