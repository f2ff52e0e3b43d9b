"""The tasks "permutations" and "subsets"."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import combinations, permutations
from string import digits
from typing import Any

from chesslab.core.words import brief
from chesslab.course.dialects import dialect
from chesslab.judging.by_rules import fault_in, picture_of
from chesslab.judging.diagnosis import Diagnosis, absent, unreadable
from chesslab.judging.printed import Judge, judge_total, unread
from chesslab.judging.task import Case, Task
from chesslab.puzzles.sequences import Permutations, Subsets
from chesslab.reading.printout import Printout

# As in "The subsets of [1, 2]" or "Input: [1, 2]", which is no answer.
_HEADING = re.compile(r"\b(of|for|input|original|given)\b[a-z :=]{0,15}[\[({][\d,'\" ]*[])}]")
# A list of whole answers, such as ['47', '74'], and not of one answer's items.
_WORDS = re.compile(r"[\[({](?=[^][()\n]*'(\d\d+|)'[],)}])('\d*',? ?)+[])}]")
_ASKS_FOR_TEXT = re.compile(r"(?<![a-z\[])(s|w|str|string|word|letters|chars|text)(?![a-z])")


def _judge_all(
    answer: Any, puzzle: Subsets, right: list[Any], key: Callable[..., Any]
) -> Diagnosis | None:
    """Judge a list of all the answers. Two count as the same if their `key` is equal."""
    if answer is None:
        return absent(
            answer, f"{list(right[-1])} is an answer", picture_of(puzzle, [*enumerate(right[-1])])
        )
    if isinstance(answer, list):
        answer = [*map(_as_numbers, answer)]
    if not (isinstance(answer, list) and all(isinstance(each, list) for each in answer)):
        return unreadable(answer, "a list of answers, each a list, a tuple or a set of items")
    for each in answer:
        if strangers := [item for item in each if item not in [*puzzle.items]]:
            return Diagnosis(
                "wrong-answer", f"One answer holds {brief(strangers[0])}, which is no item."
            )
        if fault := fault_in(puzzle, [*enumerate(each)], f"The answer {each} leaves out an item."):
            return fault
    found = Counter(map(key, answer))
    for each in right:
        scene, times = picture_of(puzzle, [*enumerate(each)]), found[key(each)]
        if times > 1:
            return Diagnosis("repeated", f"The answer {list(each)} comes {times} times.", scene)
    for each in right:
        if not found[key(each)]:
            sentence = f"It finds {len(found)} of the {len(right)}, and misses {list(each)}."
            return Diagnosis("missing", sentence, picture_of(puzzle, [*enumerate(each)]))
    return None


def _as_numbers(answer: Any) -> Any:
    """A function for letters gets the items as digits, and so answers with "47" or ["4", "7"]."""
    is_text = isinstance(answer, list | str) and all(each in [*digits] for each in answer)
    return [*map(int, answer)] if is_text else answer


def _judge_orders(answer: Any, items: list[int]) -> Diagnosis | None:
    return _judge_all(answer, Permutations(items), [*permutations(items)], tuple)


def _judge_subsets(answer: Any, items: list[int]) -> Diagnosis | None:
    right = [each for k in range(len(items) + 1) for each in combinations(items, k)]
    return _judge_all(answer, Subsets(items), right, frozenset)


def _each_in_brackets(words: re.Match[str]) -> str:
    return re.sub(r"'(\d*)'", r"[\1]", words[0])


class _SequenceTask(Task):
    _answer_is_one_row = True

    def _judge_print(self, printout: Printout, case: Case, judge: Judge) -> Diagnosis | None:
        """Read an answer from each line or bracket. Each digit is an item, even with no space."""
        text = _WORDS.sub(_each_in_brackets, _HEADING.sub("", printout.text, count=1))
        found = re.findall(r"[\[({]([\d,'\" ]*)[])}]|set(\(\))|^([\d, ]+)$", text, re.M)
        if not (rows := [[*map(int, re.findall(r"\d", a + c))] for a, _, c in found]):
            return unread(printout, "Print each answer on a line of its own.")
        has_blank_line = bool(re.search(r"(?m)^ *\n", text)) and "[" not in text
        if has_blank_line and not judge([*rows, []]):  # That is how the empty word is printed.
            rows.append([])
        return judge(rows) or judge_total(printout.totals(0, is_worded=True), len(rows))

    def _dialects(self, signature: str) -> list[Task]:
        """Only if it asks for text. `item + rest` is right for strings, but a fault for lists."""
        if not _ASKS_FOR_TEXT.search(signature):
            return []
        return [dialect(self, "as a string", lambda items: ("".join(map(str, items)),))]


_ITEMS = [([7, 4, 9, 5, 8][:n],) for n in range(1, 6)]  # None of them could be an index.
PERMUTATIONS = _SequenceTask("permutations", _ITEMS, valid=_judge_orders, puzzle=Permutations)
SUBSETS = _SequenceTask("subsets", [([],), *_ITEMS], valid=_judge_subsets, puzzle=Subsets)
