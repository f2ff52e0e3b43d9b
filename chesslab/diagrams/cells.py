"""The values on a line of text, by their shape: lists in brackets, or a row of cells."""

import re
from functools import lru_cache
from typing import Any

_NOISE = re.compile(r"\x1b\[[\d;?]*[a-z]|[\ufeff\ufe0e\ufe0f\u200b\x1a]")  # what does not show
_NUMPY = re.compile(r"np\.\w+\(([^()]*)\)|array(?=\()|, dtype=[\w'<]+")
_BARS = "|│┃║"
_TOKEN = re.compile(r"""[][(){}:]|'[^']*'|"[^"]*"|[^][(){}:,\s]+""")
_WORDS_FOR_CELLS = {"true": 1, "false": 0, "none": "", "null": "", "nan": ""}


def tidy(text: str) -> str:
    """The text in lower case, with one kind of line end, and only what a terminal would show."""
    text = _NOISE.sub("", text.lower().replace("\r\n", "\n").replace("\r", "\n"))
    return _NUMPY.sub(r"\1", text).replace("set()", "{}")


@lru_cache(4096)
def as_cell(word: str) -> Any:
    """NumPy writes 1 as "1." or "1.0e+00"."""
    if re.fullmatch(r"-?\d{1,9}(\.0*|(\.\d+)?e[-+]0\d)?", word):
        return int(float(word))
    return _WORDS_FOR_CELLS.get(word, word)


@lru_cache(4096)
def is_word(word: str) -> bool:
    """Anything else is a number, a mark, a square's name, or a row such as "..q." or "oqoo"."""
    letters = re.findall(r"[^\W\d_]", word)
    is_row = {*letters} <= {*"qxo"} or len({*letters}) == 1 or {*letters} <= {*"dlru"}
    is_foreign = not all(map(str.isascii, letters))
    is_title = bool(re.search("[a-z]{4}", word))  # as in "------maze------"
    is_prose = (is_title or len(letters) > 1 and 2 * len(letters) > len(word)) and not is_row
    return is_foreign or is_prose and word not in _WORDS_FOR_CELLS


def _words(text: str) -> list[str]:
    return re.sub(rf"[][(){{}}{_BARS},;:'\"`]|[-=]+>|→", " ", text).split()


def has_words(line: str) -> bool:
    return any(map(is_word, _words(line)))


def is_border(line: str, also: str = "") -> bool:
    """Is it a rule between rows? With `also`, a line of just those marks is one too."""
    is_drawn = re.search(rf"[+=~\u2500-\u257f](?<![{_BARS}])|--\s*\||\|\s*--|:-|-:", line)
    is_lined = re.fullmatch(r"[-+=~:|\s\u2500-\u257f]+", line) and is_drawn
    return bool(is_lined or also and len({*line.strip()}) == 1 and line.strip()[0] in also)


def cells_in(line: str) -> list[str]:
    """Without any words. A cell between bars, commas, semicolons or tabs can be blank."""
    if any(bar in line for bar in _BARS):
        fields = re.split(f"[{_BARS}]", line.strip())
        fields = fields[not fields[0] : len(fields) - (not fields[-1])]
    elif re.fullmatch(r"(\s*\[[^][]{0,3}\])+\s*", line):  # drawn as [Q][ ][ ]
        fields = line.strip().split("]")[:-1]
    else:
        fields = re.split("[,;\t]", line) if line.strip(" ") else []
    return [w for field in fields for w in _words(field) or [""] if not is_word(w)]


def values_in(text: str) -> list[Any]:
    """Each outermost list in brackets that holds no words. A dict comes as a list of pairs."""
    if re.fullmatch(r"(\s*\[[^][,]{0,3}\]){2,}\s*", text):
        return []
    stack: list[list[Any]] = [[]]
    for token in _TOKEN.findall(text):
        if token in "[({":
            stack.append([])
        elif token in "])}" and stack[1:]:
            done = stack.pop()
            if ":" in done and token == "}":
                done = [[a, b] for a, b in zip(done[::3], done[2::3], strict=False)]
            if ... not in done:
                stack[-1].append(done)
        elif stack[1:]:
            word = token.strip("'\"")
            is_text = word != token and (len(word) > 2 or is_word(word))  # as in "0100"
            stack[-1].append(word if is_text else ... if is_word(word) else as_cell(word))
    return stack[0]
