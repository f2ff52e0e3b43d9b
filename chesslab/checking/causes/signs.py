"""The first moment at which a run breaks the rules, or turns away from a solution."""

import ast
import builtins
import dis
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from keyword import kwlist
from types import FunctionType
from typing import Any, NamedTuple

from chesslab.checking.causes.deciding import (
    deciding,
    end_of_tries,
    last_test,
    test_before,
    text_at,
)
from chesslab.checking.causes.edits import own_nodes
from chesslab.checking.causes.twin import parsed
from chesslab.checking.mistakes import Mistake
from chesslab.core.board import is_pair
from chesslab.core.words import brief
from chesslab.puzzles.colouring import Colouring, renamed
from chesslab.puzzles.forms import as_choice
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import Choices, Puzzle, offered, solves
from chesslab.puzzles.touring import Touring
from chesslab.stepping.recording.functions import namespace_of
from chesslab.stepping.recording.moment import Moment, arguments
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.recording.variable import Variable, last_part
from chesslab.stepping.refusals import site_of
from chesslab.stepping.run import Run
from chesslab.stepping.search import Search
from chesslab.stepping.trouble import Trouble, troubles

_SAMPLE = 1_000  # choices that are enough to show the order of a search
_MAY_BE_ELSEWHERE = "It stops here. What led to that may be on another line."
_OUTLIVES = "Each call changes it, and the next one finds it so."
_NONE_OBJECTS = "No test up to this line objects. One is wrong or missing, or uses a wrong value."


class Sign(NamedTuple):
    time: int
    why: str
    kind: str = ""  # the cause, if the sign alone shows a line
    made: int = 0  # when that line ran
    blame: str = ""  # what that line has to do with it
    lines: tuple[int, ...] = ()  # those at fault, if they ran before the search did


def first_sign(mistake: Mistake, run: Run, may_print: bool, wants: str) -> Sign | None:
    search, rules = run.search, run.search.rules
    if mistake.name == "crash":
        return _crash(search, mistake) if search.recording.outcome.error and search.end else None
    if mistake.name == "stale-state":
        return _left_over(search.recording)
    owner = run.chosen and run.chosen.variable.owner
    if owner and owner.code.co_filename != search.recording.functions[0].code.co_filename:
        return None  # A helper from another cell, such as a flood fill, has a search of its own.
    if run.chosen and (found := troubles(search, run.chosen, is_right=False)):
        trouble = found[0]
        node = (tree := search.tree).node_at(trouble.time)
        if trouble.kind == "forgotten-undo" and trouble.made:
            return Sign(trouble.time, trouble.sentence, "a missing undo", trouble.made)
        if trouble.kind == "shared-rows":
            return _making_of(search.recording, run.chosen.variable, trouble)
        if rules and not rules.is_ordered and trouble.kind == "illegal-move" != mistake.name:
            return None  # No answer has such a square, so its board may only count from 1.
        # A loop may put each try on the board before its test. A first choice may be misread.
        is_try = not (run.chosen.descent.is_recursive or tree.is_built_on(node))
        if (is_try or tree.depth[node] == 1) and trouble.kind != mistake.name:
            return None
        if test := _letting_through(search, trouble.time, mistake):
            return _blame(run, Sign(trouble.time, trouble.sentence), test)
        return _listed_step(search, Sign(trouble.time, trouble.sentence))
    lacks_result = mistake.name == "no-result" and not may_print
    if idle := _never_called(search.recording) or _use_of_nothing(search.recording, lacks_result):
        return idle
    if mistake.name == "incomplete" and mistake.path:
        return _stopping_short(search, mistake.path) if len(mistake.path) > 2 else None
    if mistake.name not in ("missing", "no-result", "incomplete"):
        return None
    if dropped := _dropped(search.recording):
        return dropped
    if not rules or mistake.path is None or run.stopped:
        return None
    if search.stops_short and mistake.nearness > 1:
        return None  # It gives solutions that its board never holds, so the board tells too little.
    made = search.tree.choice[1:]
    if isinstance(rules, Placing) and made and all(0 not in square for square in made):
        return None  # Its squares may count from 1.
    wanted = _within_reach(rules, mistake.path, made)
    if wants == "one" and search.met:  # Any will do, so it need not look for another.
        wanted = search.tree.choices(search.met[0])
    elif wants == "one" and search.tree.height == len(wanted):
        return None  # It gets as far as a solution, so its board may hold one that we misread.
    return _turning_away(run, rules, wanted) if wanted and solves(rules, wanted) else None


def _making_of(recording: Recording, grid: Variable, shared: Trouble) -> Sign:
    """The line that makes a grid whose rows are one list, unless that is handed in."""
    sign, made = Sign(shared.time, shared.sentence), grid.times[0]
    if not re.match(rf"{re.escape(grid.name)} =.*\] ?\*", text_at(recording, made)):
        return sign
    return sign._replace(kind="a shared list", made=made, blame="This line makes them.")


def _crash(search: Search, mistake: Mistake) -> Sign:
    """A helper from another cell may only have been given the wrong value."""
    recording, blame = search.recording, _MAY_BE_ELSEWHERE
    home = recording.functions[0].code.co_filename
    call, time = recording.where(search.end)[0], search.end
    while call and recording.function[call].code.co_filename != home:
        call, time = recording.caller[call], recording.began[call] - 1
    if call and time != search.end:
        blame += f" In this cell, line {recording.where(time)[1]} made the call."
    error = mistake.sentence.partition(", on line ")[0]
    if unset := re.search(r"UnboundLocalError.*?'(\w+)'", error):
        blame = _made_local(recording, unset[1]) or blame
    return Sign(search.end, error, "a crash", search.end, blame)


def _made_local(recording: Recording, name: str) -> str:
    """A beginner does not expect that a later line can spoil an earlier one."""
    function = recording.function[recording.where(len(recording) - 1)[0]]
    steps = (each for each in dis.get_instructions(function.code) if each.argval == name)
    setting = (each.positions for each in steps if each.opname in ("STORE_FAST", "STORE_DEREF"))
    if not (place := next(filter(None, setting), None)):
        return ""
    others = (each.names for each in recording.functions if each is not function)
    is_hiding = name in chain(namespace_of(recording.subject), dir(builtins), *others)
    hidden = " That line makes the variable this call's own, and so hides the outer one."
    return f"Line {place.lineno} sets {name}, but has not yet in this call.{hidden * is_hiding}"


def _within_reach(rules: Puzzle, missing: Choices, made: list[Any]) -> Choices:
    """A solution with the program's own start or colours, if the task leaves those to it."""
    if isinstance(rules, Touring) and not rules.start and made and made[0] in rules.board:
        return next(Touring(rules.board, made[0], rules.closed).solutions(), ())
    wanted = missing or next(rules.solutions(), ())  # It may leave the board empty.
    return renamed(wanted, like=made) if isinstance(rules, Colouring) else wanted


def _letting_through(search: Search, time: int, mistake: Mistake) -> int | None:
    """When the test ran that should have refused the choice which is made at this time."""
    rules, conflict = search.rules, search.conflicts.get(search.tree.node_at(time))
    steps = [step for step in search.tree.born[: search.tree.node_at(time)] if step > 1]
    if not (rules and conflict) or len({*steps}) < len(steps):
        return None  # If choices have shifted, as after pop(0), even a right test is misled.
    *path, choice = search.path_at(time)
    is_offered = conflict.other is not None
    if rules.is_ordered:
        is_offered = choice in offered(rules, tuple(path))
    if not is_offered:
        return None  # No test is to blame for a move that should never have been offered.
    tree, recording = search.tree, search.recording
    whole = sum(solves(rules, (*above, tree.choice[node])) for node, above in tree.walk())
    if search.stopped or whole != mistake.total:
        return None  # It may be meant to make any choice, and to test only whole answers.
    return test_before(recording, time)


def _blame(run: Run, sign: Sign, test: int) -> Sign:
    """A test that is right can be given wrong marks, or another choice than is then made."""
    recording = run.search.recording
    if not (made := deciding(recording, test)):
        return sign
    read = {*re.findall(r"[\w.]+", text_at(recording, made))}
    marked = {each.name for each in recording.variables if len(each.times) > 1}
    for each in recording.variables:
        is_blank = len(each.times) == 1 and len({item for _, item in each.entries}) <= 1
        is_case = any(each.held is given for given in run.setting.call.arguments)
        if is_blank and each.name in read - marked and not is_case:
            blame = f"This test reads {each.name}, which is never marked."
            return sign._replace(kind="a missing mark", made=made, blame=blame)
    board, helper = last_part(str(run.variable)), Moment(recording, made).function
    given, chosen = (_names_at(recording, at) for at in (test, site_of(recording, sign.time).time))
    seen = {*given, *helper.names, *helper.mentions} if helper and made != test else given
    if not ({board, *_holders(run, test)} & {*seen} and given & chosen - {board, "self"}):
        return sign
    return sign._replace(kind="an illegal choice", made=made, blame=_NONE_OBJECTS)


def _holders(run: Run, time: int) -> Iterator[str]:
    """The variables that hold just the choices that stand. A test can go by any of them."""
    for each in run.setting.candidates:
        if {*each.sample.choices(each.sample.node_at(time))} == {*run.search.path_at(time)}:
            yield last_part(each.variable.name)


def _names_at(recording: Recording, time: int) -> set[str]:
    return {*re.findall(r"\w+", text_at(recording, time))} - {*kwlist}


def _listed_step(search: Search, sign: Sign) -> Sign:
    """A step that the rules do not have may stand in the program's own list of moves."""
    rules, path = search.rules, search.path_at(sign.time)
    is_walk = rules and rules.is_ordered and path[1:] and is_pair(path[-1])
    if not (rules and is_walk) or path[-1] in offered(rules, path[:-1]):
        return sign
    step = path[-1][0] - path[-2][0], path[-1][1] - path[-2][1]
    site = site_of(search.recording, sign.time)
    file = site.function.code.co_filename if site.function else ""
    tables = [*_tables_in(search.recording, file)]
    # The steps down and the steps across may each have a list of their own.
    for some in (*zip(tables), *pairwise(tables)):
        names, lines, values = zip(*some, strict=True)
        if step in (zip(*values, strict=False) if some[1:] else map(as_choice, values[0])):
            # In a right list, the steps one way make up for those the other way.
            lines = lines[::-1] if some[1:] and not sum(values[0]) else lines
            blame = f"{' with '.join(names)} holds {step}."
            return Sign(sign.time, sign.why, "a wrong entry", site.time, blame, lines)
    return sign


def _tables_in(recording: Recording, file: str) -> Iterator[tuple[str, int, Any]]:
    """Each list of four values or more that the run only reads, with its name and its line."""
    used = {name for each in recording.functions for name in (*each.names, *each.mentions)}
    held = {last_part(each.name): each for each in recording.variables if each.kind is list}
    giving = [node for node in ast.walk(parsed(file)) if isinstance(node, ast.Assign)]
    names = [last_part(ast.unparse(node.targets[0])) for node in giving]
    for name, node in zip(names, giving, strict=True):
        with suppress(ValueError, TypeError):  # The lists of a class may not be recorded.
            known = held.get(name)
            values = known.at(len(recording)) if known else ast.literal_eval(node.value)
            is_constant = names.count(name) == 1 and not (known and known.times[1:])
            if name in used and is_constant and len(values) > 3:
                yield name, node.lineno, values


def _left_over(recording: Recording) -> Sign | None:
    """The one global or default that a call changes for good, or else the one filled default."""
    functions = (f for f in namespace_of(recording.subject).values() if type(f) is FunctionType)
    defaults = {id(value) for each in functions for value in each.__defaults__ or ()}
    lasting, filled = list[Sign](), list[Sign]()
    for each in (v for v in recording.variables if v.owner is None or id(v.held) in defaults):
        # A global could only be reset by the first call, whichever helper changes it.
        is_used = any(each.name in f.global_names for f in recording.functions)
        if (user := each.owner or is_used and recording.functions[0]) in recording.function[1:]:
            time = recording.began[recording.function.index(user)]
            why = f"At a later call, {each.name} is already {brief(each.at(time))}."
            sign = Sign(time, why, "a value that is left over", time, _OUTLIVES)
            lasting += [sign] * (each.at(time) != each.at(len(recording)))
            filled += [sign] * bool(each.owner and each.times[1:] and each.at(time))
    return signs[0] if len(signs := lasting or filled) == 1 else None


def _never_called(recording: Recording) -> Sign | None:
    """Find a call that only defines its search, and returns."""
    called = [each for each in recording.function[1:] if not each.is_top_level]
    if len(called) != 1 or recording.outcome.trouble:
        return None
    end = recording.ended[recording.function.index(called[0])]
    with suppress(SyntaxError, IndexError):
        outer: Any = ast.parse("\n".join(called[0].source[1])).body[0]
        inner = [each.name for each in ast.walk(outer) if isinstance(each, ast.FunctionDef)][1:]
        if inner and not any(getattr(each, "id", "") in inner for each in own_nodes(outer)):
            why = f"It defines {inner[-1]}, but never calls it."
            return Sign(end, why, "a missing line", end, "The function ends here.")
    return None


def _use_of_nothing(recording: Recording, lacks_result: bool) -> Sign | None:
    """Find a function that can give nothing but None, where a test or the task needs more."""
    for function in recording.functions:
        source = "\n".join(function.source[1])
        is_silent = source and not re.search(r"return \S|yield|lambda", source)
        if is_silent and function in recording.function:
            end = recording.ended[recording.function.index(function)]
            later = (text_at(recording, time) for time in range(end + 1, len(recording)))
            is_handed_up = end and all(re.match(r"return [\w.()]+\(.*\)$", text) for text in later)
            if is_handed_up and lacks_result:
                why = f"{function.name} has no line that returns a value."
                return Sign(end, why, "a missing return", end, "It ends here.")
            tested = rf"\b(el)?if\b.*\b{re.escape(function.name)}\("
            if 0 < end < len(recording) - 1 and re.search(tested, text_at(recording, end + 1)):
                why = f"Line {recording.where(end + 1)[1]} tests what {function.name} returns."
                return Sign(end, why, "a lost result", end, "But that ends here, with nothing.")
    return None


def _dropped(recording: Recording) -> Sign | None:
    """Find a search that can say True only before its one call of itself, and ignores that call."""
    for call, function in enumerate(recording.function[1:], 1):
        if recording.function[recording.caller[call]] is function:
            time, (first, lines) = recording.began[call] - 1, function.source
            after = "\n".join(lines[recording.where(time)[1] - first + 1 :])
            is_bare = re.fullmatch(rf"(self\.)?{function.name}\(.*\)", text_at(recording, time))
            is_deaf = "return False" in after and not re.search(r"return (?!False)", after)
            if is_bare and is_deaf and "return True" in "".join(lines):
                why = f"When {function.name} has found an answer, it returns True."
                return Sign(time, why, "a lost result", time, "This line does not look at that.")
            break
    return None


def _stopping_short(search: Search, answer: Choices) -> Sign | None:
    """Where the search turns back with this answer, although it is no whole solution."""
    tree, recording = search.tree, search.recording
    standing = (n for n in range(len(tree)) if tree.depth[n] == len(answer) and tree.is_leaf(n))
    node = next((n for n in standing if search.has_choices and {*tree.choices(n)} == {*answer}), 0)
    if not node or search.stops_short or search.conflicts or node in search.numbers:
        return None
    calls = zip(recording.function[1:], recording.ended[1:], strict=True)
    ends = (end for function, end in calls if function.is_recursive and end >= tree.time_of(node))
    test = last_test(recording, min(ends, default=0)) or 0
    if test < tree.time_of(node):
        return None
    blame = "This test takes it for one. It is wrong, or a value that it uses is."
    return Sign(test, "What stands is no whole solution.", "a wrong base case", test, blame)


def _turning_away(run: Run, rules: Puzzle, wanted: Choices) -> Sign:
    """Where the search is nearest to a solution that it does not give."""
    search, tree = run.search, run.search.tree
    # A search that keeps to the order of the rules is right not to come back to an earlier choice.
    kept = (tree.choice[node] in offered(rules, tuple(above)) for node, above in tree.walk())
    in_order = rules.is_ordered or all(islice(kept, _SAMPLE))

    def leads_there(path: Choices) -> bool:
        return path == wanted[: len(path)] if in_order else Counter(path) <= Counter(wanted)

    on_the_way = (node for node, above in tree.walk() if leads_there((*above, tree.choice[node])))
    node = max([0, *on_the_way], key=tree.depth.__getitem__)
    path, time = [*tree.choices(node)], tree.time_of(node)
    if len(path) >= len(wanted):
        return Sign(time, "A whole solution stands, and is not among the answers.")
    needed = [wanted[len(path)]] if in_order else [*Counter(wanted) - Counter(path)]
    when = f"{'after' if in_order else 'as well as'} {rules.name_of(path[-1])}" if path else "first"
    why = f"One solution needs {rules.name_of(needed[0])} {when}, but it is not chosen then."
    end = max(search.after_subtree(time) - 1, 0)
    times = search.refusals.times
    own = [t for t in times[(time <= times) & (times <= end)].tolist() if tree.node_at(t) == node]
    refused = [*map(search.refusals.at, own)]
    tries = own + [site_of(search.recording, tree.time_of(n)).time for n in tree.children(node)]
    recording, sign = search.recording, Sign(end, why)
    if refusing := [t for t, choice in zip(own, refused, strict=True) if choice in needed]:
        return sign._replace(time=refusing[0])  # The test may be right, and be given wrong values.
    leaving = end_of_tries(recording, max(tries)) if tries else 0
    is_through = not leaving or text_at(recording, leaving).startswith("for ")
    if not (leaving and len(times)) or None in refused or len({*refused}) < len(refused):
        return sign  # Its variables do not show what it tries.
    if is_through and (tree.node_at(leaving) != node or _reads_other_state(run, leaving)):
        return sign  # The loop may well try it, on a board that has not been put back.
    tried = [*refused, *(tree.choice[child] for child in tree.children(node))]
    if isinstance(rules, Colouring) and needed[0][0] not in dict(tried):
        return sign  # Its loop is through the colours of another node.
    blame = "It is never even tried: the tries end on this line."
    return Sign(end, why, "a choice that is never tried", leaving, blame)


def _reads_other_state(run: Run, time: int) -> bool:
    """Beside the board and the choice, as marks or a running total? Those may mislead this line."""
    recording, moment = run.search.recording, Moment(run.search.recording, time)
    assert run.chosen and (function := moment.function)
    lasting = filter(run.chosen.descent.may_hold_state, recording.variables)
    state = {last_part(each.name) for each in lasting if len(each.times) > 1}
    if function.is_recursive:
        calls = (call for call, each in enumerate(recording.function[:_SAMPLE]) if each is function)
        passed = {pair for call in calls for pair in arguments(recording, call).items()}
        state |= {name for name, count in Counter(name for name, _ in passed).items() if count > 1}
    state -= {last_part(str(run.variable)), *chain(*run.search.refusals.sources)}
    return bool(state & _names_at(recording, time))
