"""CSV files as spreadsheets write them, and as they can safely open them."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from chesslab.core.errors import InputError
from chesslab.core.files import decoded, write_whole

csv.field_size_limit(10**8)  # An essay can be long.
FORMULA = re.compile(r"\s*[-=+@]")  # A spreadsheet would run a cell that begins so.


def write_sheet(
    path: Path, rows: Iterable[Iterable[object]], separator: str = ",", encoding: str = "utf-8-sig"
) -> None:
    """With the mark of utf-8-sig at its start, Excel reads accents well, and saves them so."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*map(_as_cell, row)] for row in rows)
    write_whole(path, text.getvalue().encode(encoding))


def _as_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    text = "" if value is None else str(value)
    return f"'{text}" if FORMULA.match(text) else text


def as_number(text: str) -> float | None:
    is_number = re.fullmatch(r"\s*\d*[.,]?\d+\s*", text)
    return float(text.replace(",", ".")) if is_number else None


class Sheet:
    """Its rows are all of one length, and the first has the headings."""

    def __init__(self, content: bytes, name: str) -> None:
        if content.startswith((b"PK", b"\xd0\xcf")):
            raise InputError(f"{name} is a workbook. Save it as CSV.")
        text, self.encoding = decoded(content)
        self.is_unicode = self.encoding.startswith("utf")
        lines = [*io.StringIO(re.sub(r"\Asep=.\s*", "", text), newline="")] or [""]
        self.separator = max(",;\t", key=lambda mark: len(next(csv.reader(lines, delimiter=mark))))
        rows = [row for row in csv.reader(lines, delimiter=self.separator) if any(row)] or [[""]]
        width = max(map(len, rows))
        self.rows = [row + [""] * (width - len(row)) for row in rows]
        self.rows[0] = [head.strip() for head in self.rows[0]]

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def may_be(self, text: str, original: str) -> bool:
        """Could saving alone have made this of it? A code page spoils letters such as Ł."""
        return len(text) == len(original) and all(
            new == old or not old.isascii() and (new == "?" or not self.is_unicode)
            for new, old in zip(text, original, strict=True)
        )
