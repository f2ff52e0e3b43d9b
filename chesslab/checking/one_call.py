"""Judge a call that was recorded: by what it returned, printed, or left in its arguments."""

from collections import Counter
from typing import Any

from chesslab.checking.endings import judge_ending
from chesslab.checking.prints import judge_print
from chesslab.core.errors import InputError, is_integer
from chesslab.core.words import brief
from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.forms import is_none, plain
from chesslab.judging.task import Case, Task
from chesslab.reading.printout import Printout
from chesslab.recording.functions import namespace_of
from chesslab.recording.guard import is_inert, run_guarded
from chesslab.scripts.names import is_size_name
from chesslab.tracing.run import Call, Run


def case_of(run: Run, task: Task) -> Case:
    """The case that this call answers. Its arguments may be quite other than the task's."""
    call, example = run.setting.call, next(iter(task.cases), ())
    if not call:
        raise InputError("This run is one of the kit's own searches. Record your function instead.")
    before = [*call.before.values()]
    if task._parameters[:1] == ("n",):
        return (_size(run, call),)
    case = tuple(before[: len(example)])
    if [*map(type, plain(case))] != [*map(type, plain(example))] or not is_inert(case):
        raise InputError(
            f"The task {task.name!r} cannot tell its case from the arguments {brief(before)}. "
            f"They must begin as its own do, such as {brief(example)}."
        )
    return next((each for each in task.cases if each == case), case)


def _size(run: Run, call: Call) -> Any:
    """The board's side in this call: a named number, a grid's length, or a size that it prints."""
    if call.size:
        return call.size.rows
    lists = [each for each in call.before.values() if isinstance(each, list | tuple) and each]
    grids = [
        each for each in lists if all(hasattr(r, "__len__") and len(r) == len(each) for r in each)
    ]
    shapes = [each.shape[0] for each in call.arguments.values() if getattr(each, "ndim", 0)]
    known = call.before | {
        k: v for f in run.search.recording.functions[:1] for k, v in _globals(call, f)
    }
    if owner := getattr(call.function, "__self__", None):
        known |= getattr(owner, "__dict__", {})
    named = [n for key, n in known.items() if is_integer(n) and n > 0 and is_size_name(key)]
    numbers = [n for n in call.before.values() if is_integer(n) and n > 1]
    printed = Printout(run.search.recording.outcome.console.output).sides()
    for size in [*named, *map(len, grids), *shapes, *numbers, *map(len, lists), *printed]:
        return size
    raise InputError("The size of the board does not show in this call. Give trace a size=.")


def _globals(call: Call, function: Any) -> list[tuple[str, Any]]:
    namespace = namespace_of(call.function)
    return [(name, namespace.get(name)) for name in function.global_names]


def judge_call(run: Run, task: Task, case: Case) -> tuple[Diagnosis | None, str]:
    """The diagnosis, and where the answer was taken from."""
    call, outcome = run.setting.call, run.search.recording.outcome
    assert call
    if ending := judge_ending(outcome, namespace_of(call.function)):
        return ending, ""
    judge = task._judge_of(case, Counter())

    def guarded(value: Any) -> Diagnosis | None:
        judged = run_guarded(lambda: judge(plain(value)), 10, {})
        unreadable = Diagnosis("unreadable", "Its answer cannot be read.")
        return unreadable if judged.trouble else judged.result

    result, verdicts = outcome.result, []
    if not (result is None or isinstance(result, bool)):
        verdicts.append((guarded(result), "what it returns"))
    if (text := outcome.console.output) and (Printout(text).tables or not verdicts):
        diagnosis, remark = judge_print(outcome.console, task, case, judge)
        verdicts.append(
            (diagnosis, "the conclusion that it prints" if remark else "what it prints")
        )
    says_none = result is False or is_none(result) and result is not None
    changed = [
        (guarded(value), f"what it leaves in {name}")
        for name, value in call.arguments.items()
        if is_inert(value) and value != call.before[name] or getattr(value, "ndim", 0)
    ]
    changed.sort(key=lambda verdict: (bool(verdict[0]), _is_unread(verdict[0])))
    verdicts += [] if says_none else changed[:1]
    readable = [each for each in verdicts if not _is_unread(each[0])]
    if result is True and not judge(None):
        return Diagnosis("wrong-answer", "It gives True, but there is no solution."), ""
    return (
        readable or verdicts or [(guarded(False if result is False else None), "what it returns")]
    )[0]


def _is_unread(diagnosis: Diagnosis | None) -> bool:
    return diagnosis is not None and diagnosis.mistake in ("unreadable", "no-result")
