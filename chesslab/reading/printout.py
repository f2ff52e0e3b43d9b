"""The answers among all that a program prints, given the size of the board that it was run for."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from chesslab.core.board import Board, Square
from chesslab.core.errors import InputError
from chesslab.core.pieces import SYMBOLS
from chesslab.reading.lines import SIZE, Row, tidy
from chesslab.reading.tables import EMPTY, Cells, Table, is_number, tables

_NONE = re.compile(
    r"\bno (?!more|other|further)(\w+['’]?\w* ){0,3}(sol|tour|way|answer|result|path|place|arrang)"
    r"|(\bnot?|n['’]t) (\w+ ){0,2}(poss|exist|f[io]u?nd|solv|place|have)"
    r"|impossible|unsolvable|\bfail|^\W{0,9}(none|false|no|-1)\W{0,9}$"
    r"|(\bnot?|n['’]t) (be )?colou?r",
    re.MULTILINE,
)
_FOUND = re.compile(r"\b(solution|tour) (found|exists)(?!:? *0)|(found|has) a (solution|tour)")
_YES = re.compile(r"^\W{0,9}(true|yes)\W{0,9}$|\bis (possible|solvable|colou?rable)", re.MULTILINE)
_REFUSAL = re.compile(r"at least|must|too small|greater|larger|minimum|should be|invalid|usage")
_THINGS = r"(solution|way|placement|arrangement|configuration|permutation|subset)s?\b"
_TOTALS = re.compile(
    rf"(\d+) (?:[a-z]+ ){{0,2}}(?:{_THINGS})"
    rf"|(?:total|count|number of (?:\w+ )?{_THINGS}|solutions)[^\d\n]*(\d+)\W*$",
    re.MULTILINE,
)
_GRID_ROW = r" *(?:\S{1,2} +){2}.*"
_TOTAL_BY_A_GRID = re.compile(rf"(?m)^\d+(?=\n{_GRID_ROW})|^({_GRID_ROW}\n)\d+$")
_NUMBERED_SQUARE = re.compile(
    r"(?m)^[^\d\n]{0,20}(?<![a-z])\d+[^\w\n]+([a-z]\d\d?) *$"
)  # "move 3: b6"
_RETURNED = re.compile(r"(?m)^(true|false|none)$")  # It would pass for a row of one square.
_ABOUT_WORK = re.compile(r"time|sec|step|call|node|iteration|backtrack|tries|attempt|check|move")


class Form(NamedTuple):
    """Answers that are written in one way. Each is a value that a function might have returned."""

    whole: list[object]
    unfinished: list[object]


class Printout:
    """What a program printed. `starts` are the squares that it may have taken for its start."""

    def __init__(self, text: str, starts: Sequence[Square] = ()) -> None:
        self.written, self.text, self.starts = text, tidy(text), [*starts]
        self.last_line = text.strip().rpartition("\n")[2].strip()
        try:
            bare = _NUMBERED_SQUARE.sub(r"\1", _TOTAL_BY_A_GRID.sub(r"\1total", self.text))
            bare = _RETURNED.sub("returned", bare)
            self.tables = [each for each in tables(bare) if each.marks]
        except InputError:
            self.tables = []
        self.says_none = bool(_NONE.search(self.text))
        self.refuses = bool(_REFUSAL.search(self.text)) and not self.says_none
        self.boards = [each for each in self.tables if not _is_trimming(each)]

    def with_only(self, line: str) -> "Printout":
        """A printout of just this line and the totals, which must still be right."""
        totals = (f"total: {total}" for total in self.totals(0, is_worded=True))
        return Printout("\n".join([*totals, line]))

    @property
    def quoted(self) -> str:
        words = " ".join(self.written[:2_000].split())
        shown = words if len(words) <= 70 else words[:70] + "…"
        return f'"{shown}"' if words else "nothing"

    @property
    def ends_on_a_list_of_lists(self) -> bool:
        line = self.last_line
        return line.endswith(("]", ")", "}")) and bool(re.search(r"[\[({] *[][({]", line))

    @property
    def says_found(self) -> bool:
        return bool(_FOUND.search(self.text)) and not self.says_none

    @property
    def says_only_yes(self) -> bool:
        """Does it claim a solution, and show nothing that could be one?"""
        is_yes = self.says_found or bool(_YES.search(self.text)) and not self.says_none
        return is_yes and not self.boards and len(re.findall(r"\d+", self.text)) < 6

    @property
    def ends_by_saying_none(self) -> bool:
        """Does its last line deny a solution? A bare None or False is just a result."""
        last = self.last_line.lower()
        return bool(_NONE.search(last) and re.search("sol|tour", last)) and "closed" not in last

    @property
    def ends_on_an_empty_board(self) -> bool:
        return bool(self.boards) and self.boards[-1].marks <= EMPTY | {"-1", "00"}

    @property
    def ends_on_words(self) -> bool:
        return bool(re.search(r"[^\W\d_]{3}[^][]*$", self.last_line[-200:]))

    def totals(self, n: int, is_worded: bool = False) -> list[int]:
        """The numbers that it says are a count of solutions, or prints on a line of their own."""
        found = []
        for line in self._without_sizes(n):
            if line.strip().isdigit() and not is_worded:
                found.append(int(line[:99]))
            elif (total := _TOTALS.search(line)) and not _ABOUT_WORK.search(total[0]):
                found.append(int((total[1] or total[4])[:99]))
        return found

    def numbers(self, n: int) -> list[int]:
        """The numbers in its sentences, in whatever language, but not the size or a time."""
        lines = [line for line in self._without_sizes(n) if not _ABOUT_WORK.search(line)]
        found = [int(each) for each in re.findall(r"(?<![\d.])\d{1,99}(?!\.?\d)", "\n".join(lines))]
        return [each for each in found if each != n] or found[1:] or found

    def _without_sizes(self, n: int) -> list[str]:
        sizes = rf"{SIZE}|\b{n}[- ]?queens?|\b(n|size) *[=:]? *{n}\b|\d+\.\d+"
        return re.sub(sizes, "", self.text).splitlines()

    def sides(self) -> list[int]:
        """Guesses at the side of the board, the likeliest first."""
        guesses: Counter[int] = Counter()
        for table in self.boards or self._runs_of_sentences():
            count = sum(map(len, table.cells)) if table.is_names else len(table.cells)
            if table.widths == {2} or table.is_names:
                guesses[int(count**0.5) if count > 16 and count**0.5 % 1 == 0 else count] += 1
            else:
                guesses[max(table.widths)] += 1
        return [side for side, _ in guesses.most_common() if side > 3]

    def placements(self, n: int) -> list[Form] | None:
        """The placements, for each form that it uses. None if something fits no form."""
        if n == 1:
            return self._on_one_square()
        grids: Cells = []
        lists: list[tuple[str, list[object]]] = []  # with the words that lead up to each
        for table in self.boards or self._runs_of_sentences():
            rows, numbers = [row for row in table.cells if row], table.numbers
            if table.widths == {n * n} and len(table.marks) == 2:  # a whole board on each line
                rows = in_groups([cell for row in rows for cell in row], n)
                table = Table(rows, table.rows)
            if table.is_names:
                lists += [(table.lead, each) for each in in_groups(table.words, n)]
            elif numbers and table.widths == {2} and (n > 2 or _are_pairs(table)):
                base = int("0" not in table.marks and str(n) in table.marks)
                pairs = [[r - base, c - base] for r, c in numbers if min(r, c) >= 0]
                lists += [(table.lead, each) for each in in_groups(pairs, n)]
            else:
                is_grid = [_is_grid_row(row, n, table) for row in rows]
                grids += [row for row, fits in zip(rows, is_grid, strict=True) if fits]
                others = [row for row, fits in zip(rows, is_grid, strict=True) if not fits]
                if not all(is_number(cell) for row in others for cell in row):
                    return None
                # A list that is far too long is a scratch array, printed to see the search at work.
                others = [row for row in others if len(row) <= max(n + 1, 9)]
                lists += [(table.lead, [int(c) for c in row if c != "-1"]) for row in others]
        if len(grids) % n:
            return None
        is_piece = _piece_marks(grids)
        drawn: list[list[object]] = [
            [[r, c] for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in is_piece]
            for grid in in_groups(grids, n)
        ]
        forms = [_sorted_out([("", each) for each in drawn], n)]
        for kind in (list, int, str):
            forms.append(_sorted_out([x for x in lists if x[1] and type(x[1][0]) is kind], n))
        return [form for form in forms if form.whole or form.unfinished]

    def _on_one_square(self) -> list[Form]:
        """The answer for 1 x 1. A board looks like a count here, so any sign of a piece will do."""
        is_shown = any(table.marks - EMPTY or table.rows[0].bracket for table in self.tables)
        is_shown = (
            is_shown
            or not self.says_none
            and bool(re.search(r"(?m)[:=] *[01q] *$|^\s*0\s*$", self.text))
        )
        return [Form([[[0, 0]]], [])] if is_shown else []

    def tours(self, board: Board) -> list[Form]:
        size = len(board.squares)
        if size == 1:
            return self._on_one_square()
        paths: list[tuple[str, list[object]]] = []
        rows: Cells = []
        for table in self.boards or self._runs_of_sentences():
            if (
                table.is_names
                or table.numbers
                and table.widths == {2}
                and (board.cols > 2 or table.rows[0].bracket == "(")
            ):
                steps: list[object] = [*(table.numbers or table.words)]
                if paths and paths[-1][0] == table.lead and len(paths[-1][1]) + len(steps) <= size:
                    paths[-1][1].extend(steps)
                else:
                    paths += [(table.lead, each) for each in in_groups(steps, size)]
            elif table.widths == {board.cols}:
                rows += table.cells
        whole, unfinished = _sorted_out(paths, size)
        drawn = Form([], [])
        for grid in in_groups(rows, board.rows) if len(rows) % board.rows == 0 else ():
            numbers = [[int(cell) if is_number(cell) else -1 for cell in row] for row in grid]
            flat = [each for row in numbers for each in row]
            if len({*flat}) > 1:  # Many programs print the empty board first.
                is_whole = -1 not in flat and flat.count(0) < 2
                (drawn.whole if is_whole else drawn.unfinished).append(numbers)
        forms = [drawn, Form(whole, [each for each in unfinished if len(each) > 1])]  # type: ignore[arg-type]
        return [form for form in forms if form.whole or form.unfinished]

    def _runs_of_sentences(self) -> list[Table]:
        """Make tables of lines that differ only in numbers, as "Queen 1 is in column 3"."""
        found = []
        for words, run in groupby(self.text.splitlines(), lambda line: re.sub(r"\d+", "", line)):
            rows = [re.findall(r"\d{1,9}", line)[-2:] for line in run]
            if len(rows) > 1 and rows[0] and re.search("queen|col|row|pos|move|step", words):
                cells = rows if len(rows[0]) == 2 else [[row[0] for row in rows]]
                found.append(Table(cells, [Row(row, words, "(") for row in cells]))
        return found


def in_groups(items: list, size: int) -> list[list]:  # type: ignore[type-arg]
    """Cut the items into answers of this size. If they do not divide, they are one answer."""
    if len(items) % size:
        return [items]
    return [items[first : first + size] for first in range(0, len(items), size)]


def _is_trimming(table: Table) -> bool:
    """Is it a lone number, a line of dots between answers, or an aside such as "O(n!)"?"""
    is_one_mark = len(table.cells) == len(table.marks) == 1
    return table.is_aside or is_one_mark and (table.widths == {1} or not table.numbers)


def _are_pairs(table: Table) -> bool:
    """On 2 x 2, are these pairs and not lists of columns? An answer's pairs come together."""
    first, *others = table.rows
    is_together = bool(others) and others[0].line == first.line or "col" in first.lead
    return first.bracket == "(" and is_together


def _is_grid_row(row: list[str], n: int, table: Table) -> bool:
    """Is it a row of a grid, which is mostly one mark, and not a list of columns?"""
    if len(row) != n or not all(map(is_number, row)):
        return len(row) == n
    is_mostly_one = (
        Counter(row).most_common(1)[0][1] >= n - 1 and row[0] != "-1" or {*row} <= {"0", "1"}
    )
    has_few_marks = len(table.marks) < n or n < 4 and table.marks <= {"0", "1"}
    return len(table.cells) >= n and (is_mostly_one or has_few_marks and len(table.cells) % n == 0)


def _piece_marks(rows: Cells) -> set[str]:
    """The marks that mean a queen: those that come about once in each row."""
    counts = Counter(mark for row in rows for mark in row)
    if named := counts.keys() & SYMBOLS.keys() - {"b", "n", "k", "r"}:
        return named
    filled = counts.keys() - EMPTY
    options = [filled, *({mark} for mark in sorted(filled))]
    return min(options, key=lambda marks: abs(sum(map(counts.__getitem__, marks)) - len(rows)))


def _sorted_out(found: list[tuple[str, list[object]]], size: int) -> Form:
    """Part the whole answers from the unfinished ones.

    A short list counts only if the same words lead up to it: "Starting at (0, 0)" is no answer.
    """
    leads = {"", *(lead for lead, each in found if len(each) >= size)}
    whole: list[object] = [each for _, each in found if len(each) >= size]
    return Form(whole, [each for lead, each in found if 0 < len(each) < size and lead in leads])
