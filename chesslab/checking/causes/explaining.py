"""Put a mending edit into words, and find its moment. The edit itself is never shown."""

import linecache
import re

from chesslab.checking.attempt import Attempt
from chesslab.checking.causes.edits import ADDING, KINDS, Edit, Place, applied
from chesslab.checking.causes.shown import Cause, joined
from chesslab.checking.causes.signs import Sign
from chesslab.checking.causes.timing import first_difference, first_other_change, last_run, lines_of
from chesslab.checking.causes.twin import Twin
from chesslab.checking.traced import plan_case
from chesslab.core.words import brief
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.recording.variable import last_part
from chesslab.stepping.run import Run

_GLANCE = 0.2  # seconds of recording the mended run


def explained(
    edits: list[Edit],
    twin: Twin,
    failure: Attempt,
    run: Run,
    sign: Sign | None,
    given: set[Place],
    right: set[Place],
) -> Cause:
    (edit, *rivals), recording, site = edits, run.search.recording, failure.crash_site
    parting, sign = _compared(edit, twin, failure, run, sign)
    seen = sign.time if sign else parting
    time = last_run(recording, edit.place, min(parting, seen))
    kind, why = _named(edit, rivals, recording, given)
    is_doubt = sign and not sign.kind and sign.why.endswith("?")  # whether an undo is missing
    if sign and (not is_doubt or last_part(edit.variable) == last_part(str(run.variable))):
        shows = re.sub(r"(?<=\.) [^.]*\?$", "", sign.why)  # Its questions are settled.
        is_later = run.search.tree.step_at(sign.time) > run.search.tree.step_at(time) + 1
        is_later |= bool(site and site.lineno != edit.line)
        why = f"{why} Later on, it shows: {shows}" if is_later else joined(shows, why)
    elif name := edit.variable:
        old, new = (Moment(recording, at).variables for at in (time - 1, parting))
        if name in old and name in new and brief(old[name]) != brief(new[name]):
            why += f" Before it, {name} is {brief(old[name])}. Later on, it is {brief(new[name])}."
    named = [each.place for each in rivals]
    places = *named, *_elsewhere(edit, failure) - right - {edit.place, *named}
    return Cause(kind, edit.place, time, why, seen, edit.variable, places)


def _compared(
    edit: Edit, twin: Twin, failure: Attempt, run: Run, sign: Sign | None
) -> tuple[int, Sign | None]:
    """When the run parts from the mended one, and the sign if that still stands."""
    search, recording = run.search, run.search.recording
    with applied(edit.changes):
        mended, read = plan_case(twin.function, failure.judge, failure.given, _GLANCE)
        mended.record()
    parting = first_difference(recording, mended, edit, {file for file, _ in twin.trees})
    if not sign or not failure.crash_site and search.rules and not read(mended).search.rules:
        return parting, None  # Even when it is right, it does not keep the rules as we read it.
    if sign.time >= min(parting, len(mended), first_other_change(recording, mended, run.variable)):
        return parting, sign
    # The mended run gets to this sign too. A choice may be made first, and tested afterwards.
    if search.tree.step_at(sign.time) == search.tree.step_at(parting):
        return parting, sign._replace(time=parting)
    return parting, None if search.newest_conflict(sign.time) else sign


def _named(
    edit: Edit, rivals: list[Edit], recording: Recording, given: set[Place]
) -> tuple[str, str]:
    """The cause, and what that means."""
    is_unreached = edit.kind == "early" and edit.line not in lines_of(recording)
    kind, why = KINDS["flow" if is_unreached else edit.kind]
    if not rivals:
        return kind, why + _doubts(edit, recording, given)
    others = [f"line {e.line}{_in_cell(e.place, edit.file, recording)}" for e in rivals]
    kind = KINDS["gap"][0] if edit.kind == "end" else kind  # It may only return before a fault.
    missing = " Or a line is missing." * any(each.kind in ADDING for each in (edit, *rivals))
    return kind, f"This line or {' or '.join(others)} is wrong, and perhaps more than one.{missing}"


def _elsewhere(edit: Edit, failure: Attempt) -> set[Place]:
    """A line that may be at fault, although no edit of it is known to mend it."""
    # Either the value is of the wrong kind, or the method is: `append` fits a list, and no set.
    site, error = failure.crash_site, failure.outcome.error
    if site and type(error) is AttributeError and error.obj is not None:
        return {(site.filename, site.lineno or 0)}
    # A new line may do the work of the next, and an exchange may make up for the line above.
    beside = edit.line - 1 if edit.kind == "part" and _set_above(edit) else edit.below
    return {(edit.file, beside)} if beside else set()


def _set_above(edit: Edit) -> list[str]:
    """The variables of this line that get their values in the line above."""
    text, above = (linecache.getline(edit.file, edit.line - up) for up in (0, 1))
    source = re.match(r"(\s*)(for )?([\w, ]+?) (?(2)in|=) .*\n\1 *\S", above + text)
    names = re.findall(r"\w+", source[3]) if source else []
    read = re.sub(r"^[\w, ]+=(?!=)", "", text)  # What it only sets, it does not get.
    return [name for name in names if name in re.findall(r"\w+", read)]


def _doubts(edit: Edit, recording: Recording, given: set[Place]) -> str:
    """Where else the fault may be, although this edit mends it."""
    text, used = linecache.getline(*edit.place), _set_above(edit)
    if edit.kind in ("value", "part") and used and (edit.file, edit.line - 1) not in given:
        return f" It gets {' and '.join(used)} from line {edit.line - 1}."
    called = [each.name for each in recording.functions if f"{each.name}(" in text]
    if called and edit.kind == "unfit":  # An undo round the call mends all that it does.
        return f" The fault may be inside {max(called, key=len)}."
    return ""


def _in_cell(place: Place, own: str, recording: Recording) -> str:
    return f" (in {function_at(place, recording) or 'another cell'})" * (place[0] != own)


def function_at(place: Place, recording: Recording) -> str:
    """The outermost one. Each cell counts its lines from 1, so a line may need this name."""
    own = (f for f in recording.functions if f.code.co_filename == place[0] and f.text_of(place[1]))
    return next((each.code.co_qualname.split(".")[0] for each in own), "")
