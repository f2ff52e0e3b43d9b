"""When a line runs, and when a wrong run parts from the run of its mended copy."""

from itertools import groupby

import numpy as np

from chesslab.checking.causes.edits import Edit, Place
from chesslab.stepping.recording.recorder import Recording

MOST_COMPARED = 50_000  # lines of two runs


def lines_of(recording: Recording) -> np.ndarray:
    return np.frombuffer(recording.events, np.uint64).astype(np.uint32)


def last_run(recording: Recording, place: Place, before: int) -> int:
    """When this line ran: its last time up to `before`, or else its first."""
    times = np.flatnonzero(lines_of(recording) == place[1])
    for time in map(int, (*times[times <= before][::-1], *times[times > before][:MOST_COMPARED])):
        if recording.function[recording.where(time)[0]].code.co_filename == place[0]:
            return time
    return before


def first_difference(wrong: Recording, mended: Recording, edit: Edit, files: set[str]) -> int:
    """In the way that the runs go, or in the edit's variable. Failing that, in any variable."""
    parting = _parting(wrong, mended, edit.line, files)
    if parting == len(wrong) - 1 and not edit.variable:
        names = {each.name for each in wrong.variables}
        return min([parting, *(first_other_change(wrong, mended, name) for name in names)])
    # A wrong undo is itself the first change that differs. A missing one shows in the next.
    return min(parting, first_other_change(wrong, mended, edit.variable) - (edit.kind != "unfit"))


def _parting(wrong: Recording, mended: Recording, edited: int, files: set[str]) -> int:
    """The last time up to which both runs go the same way. The edited line may run otherwise."""

    def way(recording: Recording) -> list[tuple[int, int]]:
        events = ((t, *recording.where(t)) for t in range(1, min(len(recording), MOST_COMPARED)))
        own = {f for f in recording.functions if f.code.co_filename in files and not f.is_top_level}
        others = (
            (t, at) for t, call, at in events if recording.function[call] in own and at != edited
        )
        return [next(same) for _, same in groupby(others, lambda pair: pair[1])]

    pairs = zip(way(wrong), way(mended), strict=False)
    return next((time for (time, a), (_, b) in pairs if a != b), len(wrong) - 1)


def first_other_change(wrong: Recording, mended: Recording, name: str | None) -> int:
    """When this variable first changes otherwise than it does in the mended run."""
    logs = ([v for v in each.variables if v.name == name] for each in (wrong, mended))
    for own, other in zip(*logs, strict=False):
        for time, a, b in zip(own.times, own.changes, other.changes, strict=False):
            if a != b:
                return int(time)
    return len(wrong)
