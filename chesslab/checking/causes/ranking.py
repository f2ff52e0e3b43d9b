"""Which edits could mend this run, the likeliest first."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from chesslab.checking.attempt import Attempt
from chesslab.checking.causes.edits import ADDING, KINDS, Edit, Place, Scope, kinds_for
from chesslab.checking.causes.signs import Sign
from chesslab.checking.causes.timing import MOST_COMPARED, lines_of
from chesslab.checking.causes.twin import Trees
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.recording.recorder import LINE_BITS, Recording

Editor = Callable[[ast.Module, Scope], Iterator[Edit]]


def possible_edits(
    edits_of: Editor, trees: Trees, failure: Attempt, recording: Recording, right: set[Place]
) -> list[Edit]:
    """A line that is known to be right can only get a new one beside it."""
    nodes = (node for _, tree in trees for node in ast.walk(tree))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    error = failure.outcome.error
    scope, kinds = _scope_of(recording, defined, error), kinds_for(error)
    found = [e._replace(file=file) for file, tree in trees for e in edits_of(tree, scope)]
    found = [e for e in found if e.kind in kinds]
    found = [e for e in found if e.place not in right or e.kind in ADDING and e.file == trees[0][0]]
    if site := failure.crash_site:  # An item that is added elsewhere hides a wrong index.
        found = [e for e in found if e.kind not in ("mark", "base") or e.line == site.lineno]
    return found


def likeliest_first(edits: list[Edit], recording: Recording, sign: Sign | None) -> list[Edit]:
    rank = {line: at for at, line in enumerate(dict.fromkeys(_suspects(recording, sign)))}
    set_up = _set_up(recording)

    def likelihood(edit: Edit) -> tuple[bool, int, bool, int, int]:
        has_run = edit.line in rank or edit.kind in ("entry", "global")  # These are no steps.
        is_set_up = edit.line in set_up
        # Another first value can make up for a fault in the search, so it is tried later.
        kind = "mark" if is_set_up and edit.kind == "value" else edit.kind
        # What is missing is shown at the last line where it would still be in time.
        order = -edit.line if kind in ("undos", "gap") else rank.get(edit.line, 0)
        order = 0 if kind == "part" else order  # Of so many, the smallest come first.
        return not has_run, [*KINDS].index(kind), is_set_up, order, edit.growth

    return sorted(edits, key=likelihood)


def _suspects(recording: Recording, sign: Sign | None) -> list[int]:
    """The lines that ran: first those that led up to the sign, and then the busiest."""
    lines = lines_of(recording)
    leading = [sign.made, *range(sign.time, max(sign.time - 200, 0), -1)] if sign else []
    busiest = Counter(lines[-MOST_COMPARED:].tolist()).most_common()
    return [*lines[leading].tolist(), *dict(busiest), *np.unique(lines).tolist()]


def _set_up(recording: Recording) -> set[int]:
    """The lines that only calls outside the recursion run, such as the one that starts it."""
    is_searching = [False]
    for function, caller in zip(recording.function[1:], recording.caller[1:], strict=True):
        is_searching.append(function.is_recursive or is_searching[caller])
    calls = np.frombuffer(recording.events, np.uint64) >> LINE_BITS
    lines, inside = lines_of(recording), np.array(is_searching)[calls]
    inside = inside if inside.any() else calls > 1  # On a small case it may not recurse yet.
    return {*np.setdiff1d(lines, lines[inside]).tolist()}


def _scope_of(recording: Recording, defined: set[str], error: BaseException | None) -> Scope:
    """What the run has shown of its variables and functions."""
    ran, variables = {each.name for each in recording.functions}, recording.variables
    changes = (Moment(recording, time) for each in variables for time in each.times[1:50])
    made = (each for each in changes if each.time > recording.began[each.call])  # not handed in
    changing = {recording.function[call].name for moment in made for call in moment.calls}
    empty = {each.name for each in variables if each.kind and not each.entries}
    unset = re.search(r"'(\w+)'", str(error)) if isinstance(error, NameError) else None
    containers, reading = {each.name for each in variables}, {*ran, "print"} - changing
    used = (each.names if each.is_top_level else each.global_names for each in recording.functions)
    outer = {name for names in used for name in names}
    return Scope([], containers, empty, defined - ran, reading, outer, unset[1] if unset else "")
