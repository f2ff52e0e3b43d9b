"""The learner is the computer: the moves to make, and why another one is wrong."""

import ast
import re
from typing import Any

from chesslab.assessment.moves import CallTree, Turn, is_short, turns_of
from chesslab.checking.values import judge_value
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.forms import plain
from chesslab.puzzles.puzzle import objection, offered
from chesslab.stepping.calls import Call
from chesslab.stepping.narration import which_solution
from chesslab.stepping.recording.guard import is_inert
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.refusals import site_of
from chesslab.stepping.run import Run
from chesslab.stepping.search import Search
from chesslab.stepping.step import Step


class Exercise:
    def __init__(self, search: Search, turns: list[Turn], start: int, node: int = 0) -> None:
        self.search, self.turns, self.step, self.node = search, turns, Step(search, start), node
        self.done = 0
        self.missed: set[int] = set()  # the moves that were not right the first time

    @property
    def is_over(self) -> bool:
        return self.done == len(self.turns)

    @property
    def scene(self) -> Scene | None:
        return self.step.scene

    def answer(self, is_forward: bool, said: Any = None) -> str:
        """Make the move if it is the right one. Otherwise say why it is not."""
        if reason := self._objection(self.turns[self.done], is_forward, said):
            self.missed.add(self.done)
            return f"Not yet. {reason} Try again."
        return f"Right. {self._advance()}"

    def show(self) -> str:
        self.missed.add(self.done)
        return self._advance()

    def _advance(self) -> str:
        turn = self.turns[self.done]
        self.done, self.node, self.step = self.done + 1, turn.after, Step(self.search, turn.time)
        right = f"{self.done - len(self.missed)} of {self.done} moves were right the first time."
        return self._sentence(turn) + f" That is the end: {right}" * self.is_over

    def _objection(self, turn: Turn, is_forward: bool, said: Any) -> str | None:
        raise NotImplementedError

    def _sentence(self, turn: Turn) -> str:
        raise NotImplementedError


class Choosing(Exercise):
    """For a puzzle: make the next choice, or take the newest one back."""

    def __init__(self, search: Search) -> None:
        turns, recording = turns_of(search), search.recording
        super().__init__(search, turns, recording.began[site_of(recording, turns[0].time).call])
        assert search.rules
        self.rules = search.rules

    @property
    def scene(self) -> Scene | None:
        path = self.search.tree.choices(self.node)
        is_in_step = path == self.search.path_at(self.step.time)
        return self.step.scene if is_in_step else self.rules.picture(path)

    @property
    def options(self) -> list[Any]:
        """What the rules offer. A program may fill the places in an order of its own."""
        tree = self.search.tree
        usual = offered(self.rules, tree.choices(self.node))
        is_usual = all(tree.choice[child] in usual for child in tree.children(self.node))
        return usual if is_usual else sorted({*usual, *tree.choice[1:]}, key=repr)

    def _objection(self, turn: Turn, is_forward: bool, said: Any) -> str | None:
        tree = self.search.tree
        if not is_forward:
            return "The code makes another choice before it goes back." if turn.is_forward else None
        if turn.is_forward and said == tree.choice[turn.node]:
            return None
        name = self.rules.name_of(said)
        for child in (each for each in tree.children(self.node) if tree.choice[each] == said):
            if turn.is_forward and child > turn.node:
                return f"The code does come to {name}, but it makes another choice first."
            return f"From here, {name} has been chosen already, and taken back."
        is_over = self.node in self.search.numbers and tree.is_leaf(self.node)
        if is_over and said not in offered(self.rules, tree.choices(self.node)):
            return f"This is a {self.search.solution_name}, and nothing is added to it."
        if conflict := objection(self.rules, tree.choices(self.node), said):
            return conflict.sentence
        return f"The rules allow {name}, but the code does not choose it here."

    def _sentence(self, turn: Turn) -> str:
        choice = self.search.tree.choice[turn.node]
        if not turn.is_forward:
            return f"Now {self.rules.name_of(choice)} is taken back."
        made = f"{self.rules.sentence_for(choice)}."
        return " ".join([made, *which_solution(self.search, turn.node)])


class Calling(Exercise):
    """For any function: type the next call's arguments, or what this call returns."""

    def __init__(self, run: Run) -> None:
        self.tree = CallTree(run)
        first, *turns = turns_of(self.tree.search)
        super().__init__(self.tree.search, turns, first.time, first.node)

    def answer_text(self, text: str) -> str:
        """Take a whole move, as in `stairs(3)` or `return 2`."""
        if found := re.fullmatch(r"return\b(.*)", text := text.strip(), re.IGNORECASE):
            turn = self.turns[self.done]
            if found[1] and not (turn.is_forward or is_inert(self.tree.calls[turn.node].result)):
                return "The kit has kept no copy of this result to compare. Type just return."
            return self.answer(False, found[1])
        if not (found := re.fullmatch(r"(\w+)\(.*\)", text)):
            return "Is that a call or a result? Type the whole call, or begin with the word return."
        helpers = {each.name for each in self.search.recording.functions}
        if found[1] in helpers - {each.name for each in self.tree.calls.values()}:
            return f"Only the calls of {self.tree.names} are asked for. Do {found[1]} in your head."
        return self.answer(True, text)

    def _objection(self, turn: Turn, is_forward: bool, said: str) -> str | None:
        recording, call = self.search.recording, self.tree.calls[turn.node]
        number = self.search.tree.choice[turn.node]
        time = recording.began[number] - 1 if turn.is_forward else recording.ended[number]
        moment = Moment(recording, time)
        text = moment.function.text_of(moment.line) if moment.function else ""
        line = f"line {moment.line} (“{text}”)"
        if is_forward != turn.is_forward:
            if turn.is_forward:
                return f"It makes a call first: follow it to {line}."
            return f"No call of {self.tree.names} is left to make in it. Its last step is {line}."
        if is_forward:
            return self._objection_to_call(said, call, line)
        may_be_left_out = call.result is None or not is_short(call.result)
        is_right = any(_gives(each, {"": call.result}, [""]) for each in (said, f"({said})"))
        if is_right or may_be_left_out and not said.strip():
            return None
        own = (self.tree.calls[each].result for each in self.search.tree.children(turn.node))
        if call.result is None:
            return f"It ends on {line}, and gives no value. Type just return."
        is_worked_out = _values(said) is not None
        advice = (
            "That gives another value." if is_worked_out else "Give the value itself, worked out."
        )
        reason = f"It ends on {line}. {advice}"
        if not is_short(call.result):
            return f"{reason} Its result is long, so you may just type return."
        results = ", ".join(map(brief, own))
        return f"{reason} Its own calls gave {results}." if results else reason

    def _objection_to_call(self, said: str, call: Call, line: str) -> str | None:
        name, _, values = said.removesuffix(")").partition("(")
        if name == call.name and _gives(values, call.arguments, self.tree.asked(call)):
            return None
        if _values(values) is None:
            quotes = " A text needs its quotes." * (str in map(type, call.arguments.values()))
            return f"Give each argument of the call on {line} as a value, worked out.{quotes}"
        return f"Work out the call on {line}."

    def _sentence(self, turn: Turn) -> str:
        call = self.tree.calls[turn.node]
        what = "begins" if turn.is_forward else f"returns {brief(call.result)}"
        return f"{self.tree.written(call)} {what}."


def _values(text: str) -> tuple[list[Any], dict[str, Any]] | None:
    """Those with no name, and those with one. None if one is not worked out, such as `n - 1`."""
    try:
        call: Any = ast.parse(f"f({text})", mode="eval").body
        named = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        return [*map(ast.literal_eval, call.args)], named
    except (SyntaxError, ValueError, TypeError, AttributeError):
        return None


def _gives(text: str, right: dict[str, Any], asked: list[str]) -> bool:
    """The values that are asked for, or all. A lone word needs no quotes."""
    unnamed, named = _values(text) or ([text.strip()], {})
    for names in (asked, [*right]):
        said = dict(zip(names, unnamed, strict=False)) | named
        fits = len(said) == len(unnamed) + len(named) and {*asked} <= said.keys() <= right.keys()
        kept = (name for name in said if is_inert(right[name]))
        if fits and not any(judge_value(plain(said[name]), right[name]) for name in kept):
            return True
    return False
