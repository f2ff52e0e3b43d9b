"""Which line of a recording decided that a choice is made, or that the tries end."""

import re

from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.refusals import site_of

_TEST = re.compile(r"^[^#]*\b(el)?if\b")


def test_before(recording: Recording, time: int) -> int | None:
    """When the last test ran that could have refused the choice which is made at this time."""
    site = site_of(recording, time)
    for earlier in _times_back(recording, site.time):
        # `if search(path + [choice]):` makes the choice, and tests only what comes of it.
        is_own = earlier == site.time and not re.search(" (and|for) ", text_at(recording, earlier))
        if _is_test(recording, earlier) and not is_own:
            return earlier
        if _is_loop(recording, earlier):
            break
    return None


def last_test(recording: Recording, time: int) -> int | None:
    """The last one that this call has run up to this time, unless it has begun a loop since."""
    for earlier in _times_back(recording, time):
        if _is_test(recording, earlier) or _is_loop(recording, earlier):
            return earlier if _is_test(recording, earlier) else None
    return None


def _times_back(recording: Recording, time: int) -> list[int]:
    """Those at which this call has run a line of its own, the newest first."""
    call = recording.where(time)[0]
    return [t for t in range(time, recording.began[call], -1) if recording.where(t)[0] == call]


def deciding(recording: Recording, time: int) -> int | None:
    """If this line leaves its test to a helper, the line that decides there. None if several do."""
    call, helpers, start = recording.where(time)[0], [], time
    while recording.caller[callee := recording.where(start - 1)[0]] == call:
        helpers.append(recording.function[callee])
        start = recording.began[callee] - 1
    if not helpers or helpers[0].is_recursive or len({*helpers}) > 1:
        return time
    own = _times_back(recording, time - 1) or [time - 1]
    tests = [each for each in own if _is_test(recording, each)]
    if not re.search(r"(True|False)\)?$", text_at(recording, own[0])):
        is_alone = all(each == own[0] for each in tests)
        return deciding(recording, own[0]) if is_alone else None
    is_only = tests and sum(bool(_TEST.search(line)) for line in helpers[0].source[1]) == 1
    return deciding(recording, tests[0]) if is_only else own[0]


def end_of_tries(recording: Recording, last: int) -> int:
    """When the loop is left that makes this last try. With no loop, when that try is begun."""
    moment = Moment(recording, last)
    if not (moment.function and moment.function.loops_round(moment.line)):
        moment = Moment(recording, recording.began[moment.call] - 1)
    for loop in moment.function.loops_round(moment.line)[-1:] if moment.function else ():
        later = range(moment.time, recording.ended[moment.call] + 1)
        lines = {(moment.call, line) for line in (loop.line, *loop.body)}
        return max(time for time in later if recording.where(time) in lines)
    return moment.time


def text_at(recording: Recording, time: int) -> str:
    call, line = recording.where(time)
    return str(recording.function[call].text_of(line)).partition(" #")[0].strip() if call else ""


def _is_test(recording: Recording, time: int) -> bool:
    return bool(_TEST.search(text_at(recording, time)))


def _is_loop(recording: Recording, time: int) -> bool:
    return text_at(recording, time).startswith(("for ", "while "))
