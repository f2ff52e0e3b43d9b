"""Answer a program's `input()` as a person would who has one case to try."""

import linecache
import re
import sys
import traceback
from collections import Counter
from collections.abc import Sequence
from typing import Any

from chesslab.core.board import file_name
from chesslab.recording.guard import end_program
from chesslab.scripts.names import is_size_name, speaks_of_size, speaks_of_start

_START = re.compile(r"start|position|initial|coord|(?<![a-z])([xy]|row|col(umn)?)(?![a-z])")
_YES_OR_NO = re.compile(r"\by(es)? ?(/|or|,) ?no?\b")
_PAUSE = re.compile(r"(press|hit) (the )?\W?(enter|any|return)")
_CAPITALS = r"ABCDEFG|ord\(['\"]A|- ?6[45]\b|['\"]A['\"] *[:,]"
_TIME = re.compile(r"time ?(limit|out)|seconds")
_METHOD = re.compile(r"\b(dfs|backtracking)\b")  # among those that it offers
_SEPARATORS = ("", " ", ",")  # one number, or two in one line


class Unanswered(EOFError):
    """The program asks for something other than a size or a start."""


def _asking(file: str) -> tuple[tuple[int, ...], str]:
    """The program's lines that are running, innermost first, and the text of that one."""
    frames = traceback.walk_stack(sys._getframe())
    lines = tuple(line for frame, line in frames if frame.f_code.co_filename == file)
    return lines, "".join(linecache.getline(file, n) for n in lines[:1])


class GridKeyboard:
    """Types in a grid of numbers, its size, and for a graph the number of colours."""

    def __init__(self, file: str, grid: list[list[int]], *colours: int) -> None:
        self.file, self.side, self.colours = file, len(grid), colours
        self.cells = [str(cell) for row in grid for cell in row]

    def answer(self, prompt: str) -> str:
        code = _asking(self.file)[1]
        words, target = f"{prompt} {code}".lower(), code.partition("=")[0].strip()
        if self.colours and ("colo" in words or target in ("m", "k")):
            return str(self.colours[0])
        if re.fullmatch(r"\w+, *\w+", target) and "range(" not in code:
            return f"{self.side} {self.side}"
        is_row = bool(re.search(r"split|list\(|in input|\brow\w* =", code))
        if not (is_row or "append" in code or "][" in target):
            return "1" if "test" in words or target.lower() == "t" else str(self.side)
        if not self.cells:
            raise Unanswered("It asks for more than the size and the squares of its puzzle")
        count = self.side if is_row else 1
        typed, self.cells = self.cells[:count], self.cells[count:]
        split = re.search(r"split\(['\"]?(,?)", code)
        return (split[1] or " ").join(typed) if split else "".join(typed)


class Keyboard:
    """Types in a size and a start. It reads the prompt, or else the line of code that asks."""

    def __init__(self, file: str, values: Sequence[Any], has_size: bool) -> None:
        self.file, self.values = file, values
        self.text = "".join(linecache.getlines(file))
        self.asked: Counter[tuple[str, tuple[int, ...]]] = Counter()
        self.has_size = has_size
        self.starts_given = 0

    def answer(self, prompt: str) -> str:
        (lines, code), prompt = _asking(self.file), prompt.lower()
        if _PAUSE.search(prompt) and "=" not in code:
            return ""
        if _YES_OR_NO.search(prompt):
            is_offer = re.search("print|show|display|see|solve", prompt)
            reply = "y" if is_offer and not re.search("step|anim|again|another", prompt) else "n"
            return {"y": "yes", "n": "no"}[reply] if "yes" in prompt else reply
        if _TIME.search(prompt):
            return "60"
        if (method := _METHOD.search(prompt)) and re.search("which|choose|algorithm", prompt):
            self.asked[prompt, ()] += 1  # If the size is asked for after this, it is a new round.
            return method[0] if self.asked[prompt, ()] == 1 else end_program()
        # A repeated question means that it did not take the answer, so try another separator.
        # When none is left, it wants something that we do not have, and the run ends.
        tries = self.asked[prompt, lines[:2]] = self.asked[prompt, lines[:2]] + 1
        split = re.search(r"split\(['\"]?(,?)", code)
        separators = [split[1] or " "] if split else [""] if "int(" in code else _SEPARATORS
        if tries > len(separators) or tries > 1 and self._is_done(lines):
            end_program()
        separator = separators[tries - 1]
        count = code.partition("=")[0].count(",") + 1 if split else 1 + bool(separator)
        count = 2 if split and count == 1 and "[0]" not in code else count
        return separator.join(map(str, self._values(prompt, code.lower(), count, tries > 1)))

    def _is_done(self, lines: tuple[int, ...]) -> bool:
        """Has it gone on to other questions, and now begins again?"""
        return [*self.asked][-1][1] != lines[:2]

    def _is_about_start(self, prompt: str, code: str) -> bool:
        is_for_size = speaks_of_size(prompt) or is_size_name(code.partition("=")[0].strip())
        if is_for_size and "start" not in prompt:
            return False
        if not self.has_size:  # The size nearly always comes first, so doubt goes to the size.
            return speaks_of_start(prompt) or bool(re.search("start|position", code))
        return len(self.values) > 1 or bool(_START.search(prompt + code))

    def _values(self, prompt: str, code: str, count: int, is_again: bool) -> Sequence[Any]:
        size, *start = self.values or [None]
        is_start = self._is_about_start(prompt, code)
        if start and count > 2:
            self.starts_given = 2
            return [size] * (count - 2) + start
        takes_letters = re.search(r"(?i)\bord\(|abcdefg", self.text) and "int(" not in code
        wants_name = re.search(r"\b[a-h][1-8]\b", prompt) or takes_letters and count == 1
        if is_start and len(start) == 2 and wants_name:
            self.starts_given, name = 2, f"{file_name(start[1])}{start[0] + 1}"
            return [name.upper() if re.search(_CAPITALS, self.text) else name]
        if is_start and len(start) == 2:
            if not self.starts_given and "col" in prompt.partition("row")[0]:
                self.values = size, *(start := start[::-1])
            self.starts_given = max(0, self.starts_given - 2 * is_again) + count
            return start[self.starts_given - count : self.starts_given] or start[:count]
        if size is None or is_start and self.has_size:
            question = repr(prompt.strip()[-80:]) if prompt.strip() else "for one more value"
            raise Unanswered(f"It asks {question}, and was given nothing to answer that with")
        self.has_size = True
        return [size] * count
