"""The exercise for any function: type the next call, or what this call returns."""

import ast
import re
from typing import Any

from chesslab.assessment.exercise import Exercise
from chesslab.assessment.moves import CallTree, Turn, is_short, turns_of
from chesslab.stepping.calls import Call
from chesslab.stepping.recording.guard import is_inert
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.run import Run

_INFINITY = re.compile(r"""float\(['"]([+-]?)inf['"]\)|(?<!['"\w])(?:math\.)?inf\b""")
_NOT_KEPT = "The kit has kept no copy of that to compare. Type just"


class Calling(Exercise):
    def __init__(self, run: Run) -> None:
        self.tree = CallTree(run)
        first, *turns = turns_of(self.tree.search)
        super().__init__(self.tree.search, turns, first.time, first.node)

    def answer_text(self, text: str) -> str:
        """Take a whole move, as in `stairs(3)`, `return 2` or `raise`."""
        turn = self.turns[self.done]
        call = self.tree.calls[turn.node]
        if found := re.fullmatch(r"(return|raise)\b(.*)", text := text.strip(), re.IGNORECASE):
            if found[2] and not (turn.is_forward or is_inert(call.result)):
                return f"{_NOT_KEPT} return."
            return self.answer(False, (found[1].lower(), found[2]))
        if not (found := re.fullmatch(r"(\w+)\((.*)\)", text)):
            return "Is that a call or a result? Type the whole call, or begin with the word return."
        helpers = {each.name for each in self.search.recording.functions}
        if found[1] in helpers - {each.name for each in self.tree.calls.values()}:
            return f"Only the calls of {self.tree.names} are asked for. Do {found[1]} in your head."
        kept, count = _kept(call.arguments), sum(map(len, _values(found[2]) or [[found[2]]]))
        has_others = turn.is_forward and len(kept) < min(count, len(call.arguments))
        if has_others and not _gives(found[2], kept, self.tree.asked(call)):
            return f"{_NOT_KEPT} {self.tree.forms}."
        return self.answer(True, found.groups())

    def _objection(self, turn: Turn, is_forward: bool, said: tuple[str, str]) -> str | None:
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
            return self._objection_to_call(*said, call, line)
        if turn.node in self.tree.raising:
            return None if said[0] == "raise" else f"An exception ends it on {line}. Type raise."
        if said[0] == "raise":
            return f"It ends on {line}, with no exception."
        return self._objection_to_result(said[1], turn.node, line)

    def _objection_to_call(self, name: str, values: str, call: Call, line: str) -> str | None:
        if name != call.name:
            return f"The call on {line} goes to {call.name}."
        if _gives(values, _kept(call.arguments), asked := self.tree.asked(call)):
            return None
        if _values(values) is None:
            advice = "as a value, worked out, and written as under Variables"
            quotes = " A text needs its quotes." * (str in map(type, call.arguments.values()))
            return f"Give each argument of the call on {line} {advice}.{quotes}"
        return f"Work out the call on {line}, as {call.name}({', '.join(asked)})."

    def _objection_to_result(self, said: str, node: int, line: str) -> str | None:
        result = self.tree.calls[node].result
        may_be_left_out = result is None or not is_short(result)
        is_right = any(_gives(each, {"result": result}, ["result"]) for each in (said, f"({said})"))
        if is_right or may_be_left_out and not said.strip():
            return None
        if result is None:
            return f"It ends on {line}, and gives no value. Type just return."
        reason = f"It ends on {line}. That gives another value."
        if _values(said) is None:
            reason = f"It ends on {line}. Give the value itself, worked out."
        if not is_short(result):
            return f"{reason} Its result is long, so you may just type return."
        results = ", ".join(map(self.tree.outcome, self.search.tree.children(node)))
        return f"{reason} Its own calls gave {results}." if results else reason

    def _sentence(self, turn: Turn) -> str:
        call = self.tree.written(self.tree.calls[turn.node])
        if turn.is_forward:
            return f"{call} begins."
        if turn.node in self.tree.raising:
            return f"An exception ends {call}."
        return f"{call} returns {self.tree.outcome(turn.node)}."


def _kept(arguments: dict[str, Any]) -> dict[str, Any]:
    """Of an object, the recording has only a few words."""
    return {name: value for name, value in arguments.items() if is_inert(value)}


def _values(text: str) -> tuple[list[Any], dict[str, Any]] | None:
    """Those with no name, and those with one. None if one is not worked out, such as `n - 1`."""
    text = _INFINITY.sub(r"\g<1>1e999", text)
    try:
        call: Any = ast.parse(f"f({text})", mode="eval").body
        named = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        return [*map(ast.literal_eval, call.args)], named
    except (SyntaxError, ValueError, TypeError, AttributeError):
        return None


def _gives(text: str, right: dict[str, Any], asked: list[str]) -> bool:
    """The values that are asked for, or all. A lone word needs no quotes."""
    typed, named = _values(text) or ([text.strip()], {})
    for names in (asked, [*right]):
        free, unnamed = [name for name in names if name not in named], typed
        if free and free[-1][0] == "*":  # It takes all that are left.
            unnamed = [*typed[: len(free) - 1], tuple(typed[len(free) - 1 :])]
        said = dict(zip(free, unnamed, strict=False)) | named
        fits = len(said) == len(unnamed) + len(named) and {*asked} <= said.keys() <= right.keys()
        if fits and all(_is_right(said[name], right[name]) for name in said):
            return True
    return False


def _is_right(said: Any, right: Any) -> bool:
    """By hand, a float may be rounded to three digits."""
    if type(right) is float:
        return said in (float(f"{right:.{digits}g}") for digits in range(3, 18))
    if type(said) is type(right) and isinstance(right, list | tuple):
        return len(said) == len(right) and all(map(_is_right, said, right))
    return bool(said == right)
