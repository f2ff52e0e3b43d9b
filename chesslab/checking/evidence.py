"""An attempt has gone wrong. Is that the program's fault, and not that of our call or reading?"""

from collections.abc import Callable
from types import ModuleType

from chesslab.checking.attempt import ARGUMENT, RETURNED, Attempt
from chesslab.checking.programs.outline import asks
from chesslab.checking.programs.program import Program
from chesslab.diagrams.cells import values_in
from chesslab.puzzles.sequences import AS_TEXT


def is_its_own_fault(made: Attempt, has_answered: bool, says_none: Callable[[], bool]) -> bool:
    """A right answer to an earlier case proves both the call and the reading."""
    if has_had_our_input(made):
        return False
    if made.ending:
        if made.outcome.error and made.is_refusal and not made.judge.is_solvable:
            return False  # It may raise an error to say that there is none.
        is_made_up = bool(made.way.dialect) and len(made.given) > len(made.judge.case)
        is_guess = made.way.is_guess or is_made_up or may_want_another_type(made)
        return not _ends_by_us(made) and (has_answered or not is_guess)
    if made.way.is_guess and not (has_answered or shows_a_wrong_answer(made)):
        return False
    if may_be_of_another_form(made) or _may_have_been_told_to_stop(made):
        return False
    if has_ignored_its_input(made):
        return False
    if sources := {source for source, form in made.readings if is_telling(made, (source, form))}:
        return bool(sources & {RETURNED, ARGUMENT}) or not has_unread(made)
    assert made.otherwise
    if made.otherwise.name == "unreadable" or made.readings and not made.reads_print:
        return False
    # It gives no answer where there is one. A print may hold one that we have overlooked.
    if not made.only_prints:
        return True
    has_values = any(values_in(line) for _, line in made.outcome.console.lines)
    may_be_right = has_values or _is_tiny(made) and made.outcome.console.lines
    return not has_unread(made) and (has_answered and not may_be_right or says_none())


def _ends_by_us(made: Attempt) -> bool:
    """Does it lack something that its author would have given it: input, a name, a file?"""
    error = made.outcome.error
    is_in_our_call = made.way.is_call and error and not made.crash_site
    is_unfed = made.ending and made.ending.name == "signature"
    is_older = type(error) is AttributeError and type(error.obj) is ModuleType  # as time.clock
    lacks = made.lost_name or is_older or isinstance(error, ImportError | OSError)
    return bool(is_in_our_call or is_unfed or lacks)


def may_want_another_type(made: Attempt) -> bool:
    """We have guessed that it takes a list, or a text. It may be written for a tuple."""
    is_ours = made.way.is_guess and list in map(type, made.given) or made.way.dialect == AS_TEXT
    return is_ours and isinstance(made.outcome.error, TypeError | AttributeError)


def _may_have_been_told_to_stop(made: Attempt) -> bool:
    """We have guessed the reply to a second question, which may be whether to list more."""
    lacks_some = any(each and each.name == "missing" for each in made.readings.values())
    return lacks_some and made.way.is_guess and made.outcome.console.asked > 1


def has_ignored_its_input(made: Attempt) -> bool:
    """Then it has never been given the case."""
    is_stated = not made.way.is_guess and [*getattr(made.way.function, "how", ())] == ["stdin"]
    return is_stated and not (made.ending or made.outcome.console.asked)


def has_had_our_input(made: Attempt) -> bool:
    """It has asked a question, and what is stated gives no reply. So we have made one up."""
    program, is_stated = made.way.function, not made.way.is_guess and made.outcome.console.asked
    return bool(
        is_stated and isinstance(program, Program) and program.stdin is None and asks(program.tree)
    )


def has_unread(made: Attempt) -> bool:
    """Then its answer may be there, and what we took for it may be just a board's labels."""
    return any(fault and form == "" for (_, form), fault in made.readings.items())


def shows_a_right_answer(made: Attempt) -> bool:
    """In a print it must be too long to be a number from a heading."""
    is_brief = made.reads_print and made.judge.wants == "one" and _is_tiny(made)
    return None in made.readings.values() and made.judge.is_solvable and not is_brief


def shows_a_search(made: Attempt) -> bool:
    return shows_a_right_answer(made) and not _is_tiny(made)


def _is_tiny(made: Attempt) -> bool:
    return made.judge.by_rules and all(len(each) < 3 for each in made.judge.solutions.values())


def returns_a_solution(made: Attempt) -> bool:
    is_right = any(key[0] == RETURNED and not fault for key, fault in made.readings.items())
    return is_right and made.judge.wants == "one" and made.judge.is_solvable


def may_answer(made: Attempt) -> bool:
    """Is one answer right, or are there as many as solutions? A right one adds 1 to nearness."""
    fits = (not e or e.nearness >= 1 or made.judge.has_all(e) for e in made.readings.values())
    return made.judge.is_solvable and any(fits)


def prove_a_reading(attempts: list[Attempt]) -> bool:
    """Is one reading right for them all? For just some of them, that can be chance."""
    shown = (key for each in attempts if shows_a_right_answer(each) for key in each.readings)
    return any(not any(each.under(key) for each in attempts) for key in shown)


def shows_a_wrong_answer(made: Attempt) -> bool:
    """One of this case's size, or one for each of its solutions."""
    is_helper = made.way.is_call and made.calls < 2  # It may only make an empty board.
    faults = filter(None, made.readings.values())
    return not is_helper and any(each.is_whole or made.judge.has_all(each) for each in faults)


def is_telling(made: Attempt, reading: tuple[object, object]) -> bool:
    """Is the fault one of an answer? What is printed may be a heading or a half-made try."""
    fault, is_given = made.readings[reading], reading[0] in (RETURNED, ARGUMENT)
    return bool(fault and fault.name != "unreadable" and (is_given or fault.is_whole))


def may_be_of_another_form(made: Attempt) -> bool:
    """A form that we do not know, such as bit masks, can look like a wrong answer in one we do."""
    judge = made.judge
    told = {key: fault for key, fault in made.readings.items() if fault and is_telling(made, key)}
    if not (judge.by_rules and {source for source, _ in told} == {RETURNED}):
        return False
    if judge.wants == "one":  # What we took for several short answers may be parts of one.
        return all(fault.total > 1 and not fault.is_whole for fault in told.values())
    return judge.may_be_in_another_form(made.answer)
