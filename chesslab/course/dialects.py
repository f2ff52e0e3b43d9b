"""A task again, for a function that takes its puzzle in another usual form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from chesslab.judging.task import Case, Task


def dialect(task: Task, words: str, write: Callable[..., Case]) -> Task:
    """The task with each case rewritten by `write(*case)`. Its judge and picture stay the same."""
    meant = {repr(write(*case)): case for case in task.cases}

    def valid(answer: Any, *arguments: Any) -> Any:
        assert task.valid
        return task.valid(answer, *meant[repr(arguments)])

    return replace(
        task,
        name=f"{task.name}, {words}",
        cases=[write(*case) for case in task.cases],
        valid=valid,
        puzzle=lambda *arguments: task._puzzle_of(meant[repr(arguments)]),  # type: ignore[arg-type]
        hints={},
    )
