"""Write a file so that an interrupted run leaves no half of it."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Half a lesson would be taken for the student's work, and half a result for a mark."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    draft.write_bytes(content)
    draft.replace(path)
