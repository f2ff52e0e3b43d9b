"""Judge all that a run printed. If it shows its search at work, judge its conclusion instead."""

from typing import NamedTuple

from chesslab.core.board import Square
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.printed import Judge
from chesslab.judging.task import Case, Task
from chesslab.reading.printout import Printout
from chesslab.recording.guard import MAX_READ, Console

BY_CONCLUSION = " Only its conclusion was judged: the rest was taken for the search at work."


class Verdict(NamedTuple):
    diagnosis: Diagnosis | None
    remark: str = ""  # for the report, if not all of the print was judged


def judge_print(console: Console, task: Task, case: Case, judge: Judge) -> Verdict:
    """Judge the print. Its conclusion is a true "there is none", or a last line of answers."""
    if len(console.output) >= MAX_READ:
        return Verdict(Diagnosis("unreadable", f"It prints more than {MAX_READ:,} characters."))
    whole = Printout(console.output, _starts_meant(console, case))
    diagnosis = task._judge_print(whole, case, judge)
    if diagnosis and task._answer_is_one_row and whole.ends_on_a_list_of_lists:
        return Verdict(
            task._judge_print(whole.with_only(whole.last_line), case, judge), BY_CONCLUSION
        )
    if diagnosis and whole.says_none and not judge([]):
        return Verdict(task._judge_print(whole.with_only("none"), case, judge), BY_CONCLUSION)
    return Verdict(diagnosis)


def _starts_meant(console: Console, case: Case) -> list[Square]:
    """The squares that it may have taken our start for: from 1, from the bottom, or swapped."""
    if not (console.took_start and len(case) > 2):
        return []
    n, row, col = case[:3]
    typed = [(row, col)] if "row" in console.text.lower() else [(row, col), (col, row)]
    return [(r, b - by) for a, b in typed for by in (0, 1) for r in (a - by, n - 1 - a + by)]
