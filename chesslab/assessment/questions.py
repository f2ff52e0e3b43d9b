"""The questions that a run sets for a pen and paper, with their answers."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from chesslab.assessment.listing import listing
from chesslab.assessment.moves import CallTree, is_short
from chesslab.checking.causes.deciding import text_at
from chesslab.core.scene import Scene
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.run import Run

_BLANKS, _FOLLOWED = 8, 16  # calls that are written out, and that are followed to ask about one
_CHOICES = 10  # that are followed
_LONGEST_ANSWER = 100  # characters that one would still write on a line
_LEAVES, _LONGEST_RESULT = 10, 9  # boxes side by side, and characters in each


class Problem(NamedTuple):
    """It has a blank for each answer: a line, a box of the tree, or a board."""

    text: str
    answers: Sequence[str] = ()
    depths: Sequence[int] = ()  # if the answers make a tree
    boards: Sequence[Scene] = ()  # to draw the answers on: the empty one, and then each answer's


class Paper(NamedTuple):
    title: str
    code: list[str]
    problems: list[Problem]
    is_brief: bool = False  # Then it leaves out the later problems that would need another page.


def paper_of(run: Run, call: str) -> Paper:
    """`call` is the one that was recorded, as one would type it."""
    tree = CallTree(run)
    asked_call = _call_to_ask(tree)
    results, choices = [*_on_results(tree)], [*_on_choices(run, asked_call)]
    if choices and isinstance(tree.calls[1].result, bool):
        results = []  # True and False would only tell again which choices stay.
    problems = [*_on_calls(tree, run, asked_call), *results, *choices]
    code = listing(run.search.recording)
    problems += _on_variables(run.search.recording, code) if len(problems) < 2 else []
    if run.result is not None and is_short(run.result) and not any(p.depths for p in problems):
        problems.append(Problem("What does the whole call return?", [repr(run.result)]))
    remarks = [f"#{run.search.unseen}"] * bool(run.search.unseen)
    return Paper("", [*code, "", f">>> {call}", *remarks], problems)


def _on_calls(tree: CallTree, run: Run, asked_call: int) -> Iterator[Problem]:
    names, forms = {node: tree.written(call) for node, call in tree.calls.items()}, tree.forms
    if len({*names.values()}) == 1 and run.chosen:  # Only the board tells them apart.
        times, board = tree.search.tree.time_of, run.chosen.variable
        names = {node: f"{text} with {board.at(times(node))!r}" for node, text in names.items()}
        forms += f", with the value of {board.name} as it begins"
    first = [*names.values()][:_BLANKS]
    if len({*names.values()}) < 3 or max(map(len, first)) > _LONGEST_ANSWER:
        return
    text = f"List the first {len(first)} calls of {tree.names}, in the order in which they begin."
    yield Problem(f"{text} Write each as just {forms}.", first)
    stack = [names[each] for each in tree.search.tree.path(asked_call)]
    text = f"Counting all calls of {tree.names}, number {asked_call} has just begun. "
    text += "Which are on the stack, oldest first? Write each as it was when it began. "
    text += "Some lines may stay empty."
    yield Problem(text, stack + [""] * (_BLANKS - len(stack)))


def _call_to_ask(tree: CallTree) -> int:
    """The one with the deepest stack from which some call has gone already."""
    depth, followed = tree.search.tree.depth, [*tree.calls][:_FOLLOWED]
    later = [node for node in followed[len(followed) // 2 :] if depth[node] <= _BLANKS]
    return max(later or followed[:_BLANKS], key=lambda n: (depth[n] < n, depth[n]), default=0)


def _on_results(tree: CallTree) -> Iterator[Problem]:
    shape = tree.search.tree

    def leaves(level: int) -> int:
        return sum(d == level or d < level and shape.is_leaf(n) for n, d in enumerate(shape.depth))

    levels = max((n for n in range(1, min(shape.height, 6) + 1) if leaves(n) <= _LEAVES), default=0)
    nodes = [node for node in tree.calls if shape.depth[node] <= levels]
    results = [*map(tree.outcome, nodes)]
    is_kept = all(is_short(tree.calls[node].result) for node in nodes)
    if is_kept and nodes[2:] and len({*results}) > 1 and max(map(len, results)) <= _LONGEST_RESULT:
        text = (
            f"Each box is a call of {tree.names}, with its own calls below it, from left to right. "
        )
        text += "Write in what each returns" + ", or “an error”" * bool(tree.raising) + "."
        text += " Deeper calls are left out." * (levels < shape.height)
        yield Problem(text, results, [shape.depth[node] for node in nodes])


def _on_choices(run: Run, asked_call: int) -> Iterator[Problem]:
    rules, tree = run.search.rules, run.search.tree
    if not (rules and any(each.is_recursive for each in run.search.recording.functions)):
        return
    if run.chosen and run.chosen.overwrites:
        return  # Its list also holds old choices that no longer stand.
    # Not every search has a line that takes a choice back, so only those that are made count.
    nodes = range(1, min(len(tree) - 1, _CHOICES + 1))  # The last would only ask for the answer.
    if len(nodes) < 3 or any(not tree.is_stopped_at(n) or n in tree.moved_up for n in nodes):
        return
    # The stack of that call spells out a board. The first call may make a choice, or none.
    unasked = [node for node in nodes if asked_call - node not in (0, 1)]
    unasked = unasked if unasked[2:] else [*nodes]
    left, *later = unasked[len(unasked) // 2 :]
    right = max(later[::-1], key=tree.depth.__getitem__)
    asked = tree.choices(left), tree.choices(right)
    boards = [] if rules.picture(()).style == "bare" else [*map(rules.picture, ((), *asked))]
    text = f"Count each choice that is added to “{run.variable}”, also one that is later undone. "
    text += f"Choice 1 stands for {rules.name_of(tree.choice[1])}. {'Draw' if boards else 'List'} "
    a, b = ("left", "right") if boards else "ab"
    text += f"all that stand just after choice {left} ({a}), and after choice {right} ({b})."
    text += run.chosen.how_to_read if run.chosen else ""
    yield Problem(text, [", ".join(map(rules.name_of, path)) for path in asked], boards=boards)


def _on_variables(recording: Recording, code: list[str]) -> list[Problem]:
    """For code with few calls: the values just after its busiest line."""
    # A line that makes a call goes on when that returns. The call begins on its `def`.
    midway = {time - back for time in recording.began for back in (0, 1)}
    texts = {t: text_at(recording, t) for t in range(1, len(recording)) if t not in midway}
    # A paper has no line numbers, so a line is known only by its text.
    listed = Counter(line.partition(" #")[0].strip() for line in code)
    runs = Counter(text for text in texts.values() if listed[text] == 1 and _is_one_step(text))
    for line, total in runs.most_common() if not listed["try:"] else ():  # It may cut one short.
        times, count = [time for time in texts if texts[time] == line], min(total // 2, 3)
        values = {k: v for k, v in Moment(recording, times[count]).variables.items() if is_short(v)}
        if count and (names := [*values][-4:]):
            text = f"In all calls together, “{line}” has just run to its end {count + 1} times."
            text += f" Give {', '.join(names)} in the call that ran it last."
            return [Problem(text, [f"{name} = {values[name]!r}" for name in names])]
    return []


def _is_one_step(line: str) -> bool:
    """Not if it heads a block, is a part of a statement, or leaves its call."""
    with suppress(SyntaxError, IndexError):
        is_head = hasattr(ast.parse(line).body[0], "body")
        return not (is_head or re.search(r"\b(for|yield|return)\b", line))
    return False
