"""CSV files as spreadsheets write them, and as they can safely open them."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from chesslab.core.errors import InputError
from chesslab.core.files import write_whole


def write_sheet(path: Path, rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([*map(_as_cell, row)] for row in rows)
    # Without the mark at its start, Excel misreads an accent.
    write_whole(path, text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))


def _as_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    text = "" if value is None else str(value)
    return f"'{text}" if re.match(r"\s*[-=+@]", text) else text  # or it would be a formula


def as_number(text: str) -> float | None:
    is_number = re.fullmatch(r"\s*\d+([.,]\d+)?\s*", text)
    return float(text.replace(",", ".")) if is_number else None


class Sheet:
    """It keeps every byte of the file, so that one cell can change and nothing else."""

    def __init__(self, content: bytes, name: str) -> None:
        if content.startswith((b"PK", b"\xd0\xcf")):
            raise InputError(f"{name} is a workbook. Save it as CSV.")
        self.encoding = _encoding_of(content)
        text = content.decode(self.encoding, "surrogateescape")
        heading = re.findall(r"\ufeff?(?:sep=.\r?\n)?", text)[0]
        self.start, text = str(heading), text[len(heading) :]
        first = re.sub(r'"[^"]*"', "", re.findall(r".*", text)[0])
        self.separator = max(",;\t", key=first.count)
        field = rf'("(?:[^"]|"")*"|[^{self.separator}\r\n]*)({self.separator}|\r\n|\n|\r|\Z)'
        self._fields: list[list[list[str]]] = [[]]  # each as its text, and what ends it
        for found in re.finditer(field, text):
            self._fields[-1].append([*found.groups()])
            if found[2] != self.separator:
                self._fields.append([])
        self.rows = [[_unquoted(text) for text, _ in row] for row in self._fields]

    def column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]

    def set(self, row: int, column: int, text: str) -> None:
        needs_quotes = self.separator in text or self._fields[row][column][0].startswith('"')
        self._fields[row][column][0] = f'"{text}"' if needs_quotes else text

    def content(self) -> bytes:
        text: str = "".join(part for row in self._fields for field in row for part in field)
        return (self.start + text).encode(self.encoding, "surrogateescape")


def _encoding_of(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if content.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    is_utf_8 = content.decode("utf-8", "ignore").encode() == content
    return "utf-8" if is_utf_8 else "cp1252"


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch('(?s)".*"', text) else text
