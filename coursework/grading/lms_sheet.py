"""Fill in the grade column of Canvas's gradebook export, or of Moodle's grading worksheet.

Moodle translates its headings, so its columns are found by what they hold. As in
mod/assign/gradingtable.php, a row begins with a word and a number, and the grade comes just
before the maximum grade.
"""

import re

from chesslab.core.errors import InputError
from grading.sheets import Sheet, as_number

_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_MOODLE_ID = re.compile(r"\D+?(\d+)")


class LmsSheet:
    def __init__(self, content: bytes, assignment: str, most: float, column: str | None) -> None:
        self.sheet = sheet = Sheet(content, "The sheet")
        heads, firsts = sheet.rows[0], [each for each in sheet.column(0)[1:] if each]
        is_moodle = bool(firsts) and all(map(_MOODLE_ID.fullmatch, firsts)) and "ID" not in heads
        if not is_moodle and "ID" not in heads:
            raise InputError("The sheet is neither Canvas's export nor Moodle's grading worksheet.")
        ids = sheet.column(0 if is_moodle else heads.index("ID"))
        self.row_of = {
            found[0]: row
            for row, text in enumerate(ids)
            if row and (found := re.findall(r"\d+", text))
        }
        if column and column not in heads:
            raise InputError(f"The sheet has no column {column!r}. It has: {', '.join(heads)}.")
        if is_moodle:
            self.column = heads.index(column) if column else self._before_the_maximum()
            self.maximum = sheet.column(self.column + 1)[1]
        else:
            self.column = heads.index(column) if column else _canvas_column(heads, assignment)
            above = sheet.column(self.column)[1 : min(self.row_of.values(), default=1)]
            self.maximum = next((each for each in above if as_number(each)), "")
        if as_number(self.maximum) not in (None, most):
            raise InputError(
                f"The sheet's {heads[self.column]!r} is out of {self.maximum}, but the assignment "
                f"has {most:g} points. Change that in the LMS, and export the sheet again."
            )

    def _before_the_maximum(self) -> int:
        columns = [
            {self.sheet.column(i)[row] for row in self.row_of.values()}
            for i in range(len(self.sheet.rows[0]))
        ]
        same = [
            i for i, values in enumerate(columns) if len(values) == 1 and as_number(min(values))
        ]
        if not same:
            raise InputError("The sheet's grade column was not found. Name it with --column.")
        return same[-1] - 1

    def lateness(self, lms_id: str) -> str:
        """Moodle says it in the status, which we can read only in English."""
        row = self.sheet.rows[self.row_of[lms_id]] if lms_id in self.row_of else []
        found = (re.search(r"- (\d[\w ]* late)\b", text) for text in row[: self.column])
        return next((each[1] for each in found if each), "")

    def filled(self, totals: dict[str, float]) -> bytes:
        has_comma = "," in self.maximum or self.sheet.separator == ";" and "." not in self.maximum
        for lms_id in totals.keys() & self.row_of.keys():
            text = f"{totals[lms_id]:g}".replace(".", "," if has_comma else ".")
            self.sheet.set(self.row_of[lms_id], self.column, text)
        return self.sheet.content()


def _canvas_column(heads: list[str], assignment: str) -> int:
    found = [each for each in heads if _CANVAS_ASSIGNMENT.fullmatch(each)]
    named = [each for each in found if assignment.partition("-")[2].rstrip("s") in each.lower()]
    if len(named or found) != 1:
        raise InputError(
            f"Say which column is the assignment's, with --column: {', '.join(found)}."
        )
    return heads.index((named or found)[0])
