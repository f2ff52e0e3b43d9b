"""The line at which a run first goes wrong, and when. With no evidence there is none.

The run may show the line by itself. An edit that mends a copy of the code is better evidence.
"""

from time import process_time

from chesslab.checking.causes.edits import Edit, Place
from chesslab.checking.causes.exchanges import exchanges_of
from chesslab.checking.causes.explaining import explained
from chesslab.checking.causes.mending import Mender
from chesslab.checking.causes.ranking import Editor, likeliest_first, possible_edits
from chesslab.checking.causes.shown import Cause, lines_in, only_line, shown_by
from chesslab.checking.causes.signs import Sign, first_sign
from chesslab.checking.causes.slips import edits_of
from chesslab.checking.causes.timing import MOST_COMPARED
from chesslab.checking.causes.twin import Twin, twin_of
from chesslab.checking.mistakes import Mistake
from chesslab.checking.traced import proven
from chesslab.checking.trial import Trial
from chesslab.course.given import given_lines
from chesslab.puzzles.sudoku import Sudoku
from chesslab.puzzles.touring import Touring
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.run import Run

_QUICK, _LONGEST = 1.4, 5  # seconds of trying edits. Long searches get more.
_FURTHER = 2  # seconds for the exchanges, less those that the failing case has taken


def find_cause(trial: Trial, mistake: Mistake, run: Run) -> Cause | None:
    assert trial.failure
    cause, most = _cause_of(trial, mistake, run), trial.task.max_lines
    if cause and most and trial.passed and trial.failure.lines > most:
        why = "It is right on smaller cases, so it may only be slow. A change here may be enough."
        return cause._replace(kind="too much work", why=why)
    return cause


def _cause_of(trial: Trial, mistake: Mistake, run: Run) -> Cause | None:
    assert (failure := trial.failure)
    recording, site = run.search.recording, failure.crash_site
    sign = first_sign(mistake, run, trial.way.may_print, trial.task.wants)
    given, right = _known_lines(recording)
    shown = shown_by(sign, recording, right) if sign and sign.kind else None
    if site:  # The recording may not get that far, or into a class's body.
        place = site.filename, site.lineno or 0
        shown = (shown or Cause("a crash", place, 0, mistake.sentence, 0))._replace(place=place)
    alone = only_line(recording, given, sign)
    if not shown or alone and shown.place in given:
        shown = alone
    if sign and sign.lines or not (twin := twin_of(trial.way.function)):
        return shown
    edits = _mending_edits(trial, twin, recording, sign, right, _QUICK if shown else _LONGEST)
    # To move or drop a lone line only puts it out of use.
    if not edits or alone and edits[0].kind in ("flow", "order", "cut"):
        return shown
    if shown and shown.kind == "a missing undo" and "end" in (each.kind for each in edits):
        return shown  # A search that gives up after one try needs no undo.
    if edits[0].kind == "part" and edits[0].file != twin.trees[0][0] and not site:
        return shown  # Some exchange in another cell's helper can do what its caller leaves undone.
    cause = explained(edits, twin, failure, run, sign, given, right)
    is_known = shown and edits[0].kind == "part" and shown.place == cause.place
    return cause._replace(kind=shown.kind) if shown and is_known else cause


def _known_lines(recording: Recording) -> tuple[set[Place], set[Place]]:
    """Those that an exercise gives, and with them those of helpers that have passed a check."""
    files = {each.code.co_filename for each in recording.functions}
    given = {(file, line) for file in files for line in given_lines(file)}
    helpers = (each.code for each in recording.functions[1:] if each.code in proven)
    return given, given.union(*map(lines_in, helpers))


def _mending_edits(
    trial: Trial,
    twin: Twin,
    recording: Recording,
    sign: Sign | None,
    right: set[Place],
    most: float,
) -> list[Edit]:
    """First the usual slips, and then the exchanges. Those after the first are its rivals."""
    assert (failure := trial.failure)
    is_long = isinstance(failure.judge.puzzle, Touring | Sudoku) or len(recording) > MOST_COMPARED

    def mender_of(editor: Editor) -> Mender:
        edits = possible_edits(editor, twin.trees, failure, recording, right)
        return Mender(trial, twin, likeliest_first(edits, recording, sign), is_long)

    end = process_time() + _LONGEST
    edit = (mender := mender_of(edits_of)).mend(most if is_long else _QUICK, most)
    if not edit and (left := min(end - process_time(), _FURTHER - failure.outcome.seconds)) > 0:
        edit = (mender := mender_of(exchanges_of)).mend(min(left, _QUICK), left)
    return mender.with_rivals(edit) if edit else []
