"""Lay papers out on pages, in black and white. The key is the same pages, filled in."""

import io
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from chesslab.assessment.questions import Paper, Problem
from chesslab.core.errors import InputError, one_of
from chesslab.core.files import write_whole
from chesslab.core.words import brief, folded
from chesslab.drawing import ink
from chesslab.drawing.canvas import Sheet, figure_of
from chesslab.drawing.gallery import placed
from chesslab.drawing.ink import BLACK, GREY, Ink
from chesslab.drawing.painter import board_sheet

SIZES = {"a4": (827, 1169), "letter": (850, 1100)}  # All lengths are in hundredths of an inch.
_MARGIN, _CODE_LINE, _BLANK, _LEVEL, _BOARD = 55, 14, 30, 42, 170
_TITLE = 300  # points across, which leaves room for the name
_ANSWER = 84  # characters that fit across the page in the usual size


def save_papers(papers: Sequence[Paper], file: Path, size: str) -> Path:
    """Save them, and give the file of their key."""
    pixels, key = SIZES[one_of(size, "paper", SIZES)], file.with_stem(f"{file.stem}-key")
    if file.suffix.lower() != ".pdf" or not file.parent.is_dir():
        raise InputError(f"Name a .pdf in a folder that exists, not {brief(str(file))}.")
    for target in (file, key):
        with PdfPages(content := io.BytesIO()) as pdf:
            for paper in papers:
                for figure in _Pages(paper, pixels, is_key=target == key).figures:
                    pdf.savefig(figure)
        write_whole(target, content.getvalue())
    return key


def _columns(problem: Problem) -> int:
    return 1 if any(2 * len(each) > _ANSWER for each in problem.answers) else 2


def _rows(problem: Problem) -> int:
    return ceil(len(problem.answers) / _columns(problem))


class _Pages:
    def __init__(self, paper: Paper, pixels: tuple[int, int], is_key: bool) -> None:
        self.pixels, self.is_key, self.title = pixels, is_key, paper.title
        self.width = pixels[0] - 2 * _MARGIN
        self.figures: list[Figure] = []
        self._begin_page()
        for line in paper.code:
            for part in folded(line, 100):
                self._write(part, 0, self._room(_CODE_LINE), 8.5, "monospace")
        for number, problem in enumerate(paper.problems, 1):
            self._ask(number, problem, may_be_left_out=paper.is_brief and number > 2)
        self._end_page()

    def _begin_page(self) -> None:
        self.y, self.words = _MARGIN + 30.0, list[tuple[str, float, float, float, str, str]]()
        self.inks: list[Ink] = []
        self._write(self.title, 0, _MARGIN, min(13, _TITLE / ink.width_of(f"{self.title} ")))
        self._write(
            "Key" if self.is_key else "Name: " + "_" * 30, self.width, _MARGIN, 10, align="right"
        )

    def _end_page(self) -> None:
        limits = (-_MARGIN, self.pixels[0] - _MARGIN, 0, self.pixels[1])
        self.figures.append(figure := figure_of(Sheet(self.pixels, limits, self.inks, "")))
        for text, x, y, size, font, align in self.words:  # As real text, it can be read aloud.
            figure.axes[0].text(
                x, y, text, size=size, family=font, ha=align, va="center", parse_math=False
            )

    def _fits(self, height: float) -> bool:
        return self.y + height <= self.pixels[1] - _MARGIN

    def _room(self, height: float) -> float:
        """Take so much of the page, or of the next, and give its top."""
        if not self._fits(height):
            self._end_page()
            self._begin_page()
        self.y += height
        return self.y - height

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        font: str = "sans-serif",
        align: str = "left",
    ) -> None:
        self.words.append((text, x, y, size, font, align))

    def _ask(self, number: int, problem: Problem, may_be_left_out: bool) -> None:
        lines = textwrap.wrap(f"{number}. {problem.text}", 96)
        blanks = _LEVEL * max(problem.depths) if problem.depths else _BLANK * _rows(problem)
        height = 20 + 17 * len(lines) + (_BOARD if problem.boards else blanks)
        if may_be_left_out and not self._fits(height):
            self.y = self.pixels[1]  # So are all after it, and no number is skipped.
            return
        top = self._room(height) + 20
        for at, line in enumerate(lines):
            self._write(line, 0, top + 17 * at, 10)
        top += 17 * len(lines)
        for at, scene in enumerate(problem.boards[1:]):
            shown = scene if self.is_key else problem.boards[0]
            sheet = board_sheet(replace(shown, style="plain"), legend=False)
            self.inks += placed(sheet, (at * self.width / 2, top - 4), _BOARD)
        if not problem.boards:
            (self._boxes if problem.depths else self._lines)(problem, top)

    def _lines(self, problem: Problem, top: float) -> None:
        """Each column goes from the top down."""
        share = 1 / _columns(problem)
        for at, answer in enumerate(problem.answers):
            column, row = divmod(at, _rows(problem))
            x, y = column * self.width * share, top + _BLANK * row + 20
            self._write(f"{'abcdefgh'[at]})", x, y - 7, 9)
            size = min(9, 9 * _ANSWER * share / max(len(answer), 1))
            self._write(answer * self.is_key, x + 24, y - 8, size, "monospace")
            self._rule([(x + 20, y), (x + self.width * share - 20, y)])

    def _boxes(self, problem: Problem, top: float) -> None:
        depths = problem.depths
        is_leaf = [deeper <= depth for depth, deeper in zip(depths, [*depths[1:], 0], strict=True)]
        gap, feet = self.width / sum(is_leaf), dict[int, ink.Point]()
        for at, depth in enumerate(depths):
            end = next((n for n in range(at + 1, len(depths)) if depths[n] <= depth), len(depths))
            x, y = gap * (sum(is_leaf[:at]) + sum(is_leaf[at:end]) / 2), top + _LEVEL * (depth - 1)
            self.inks.append(Ink(ink.box(x - 33, y, x + 33, y + 26), edge=BLACK, width=1))
            self._write(problem.answers[at] * self.is_key, x, y + 13, 8.5, "monospace", "center")
            self._rule([feet.get(depth - 1, (x, y)), (x, y)])
            feet[depth] = x, y + 26

    def _rule(self, points: Iterable[ink.Point]) -> None:
        self.inks.append(Ink(ink.line([*points]), edge=GREY, width=0.8))
