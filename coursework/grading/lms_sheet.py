"""Make upload.csv from Canvas's gradebook export, or from Moodle's grading worksheet.

Moodle translates its headings, so its columns are found by what they hold. As in
mod/assign/gradingtable.php, a row begins with a word and a number, and the grade comes just
before the maximum grade.
"""

import re
from collections import Counter
from datetime import UTC, datetime

from chesslab.core.errors import InputError
from chesslab.core.words import plural
from grading.course import Assignment
from grading.marks import Marks
from grading.records import Record
from grading.sheets import Sheet, as_number, write_sheet

_THOUSANDS = re.compile(r"[1-9],000")  # Is it a thousand, or one?


class LmsSheet:
    def __init__(self, content: bytes, column: str | None, earlier: str) -> None:
        """`earlier` is the column that the last run filled in."""
        self.sheet = Sheet(content, "The sheet")
        heads, *rows = self.sheet.rows
        self.heads = heads
        if column and column not in heads:
            raise InputError(f"The sheet has no column {column!r}. It has: {', '.join(heads)}.")
        column = column or (earlier if earlier in heads else None)
        if "ID" in heads[1:3]:
            self.layout, at = "canvas", heads.index("ID")
            self.row_of = {row[at].strip(): row for row in rows if row[at].strip()}
            self.column = heads.index(column or self._only_assignment())
            self.above = [row for row in rows if row[0].strip() == "Points Possible"]
            self.maximum = self.above[0][self.column] if self.above else ""
            self.naming = range(heads.index("Section") + 1 if "Section" in heads else at + 1)
        elif rows and all(re.fullmatch(r"\D+\d+", row[0]) for row in rows):
            self.layout, self.above, self.naming = "moodle", [], range(2)
            self.row_of = {re.sub(r"\D", "", row[0]): row for row in rows}
            same = [i for i, top in enumerate(rows[0]) if {*self.sheet.column(i)[1:]} == {top}]
            maxima = [i for i in same if as_number(rows[0][i])]
            self.column = heads.index(column) if column else max(maxima, default=0) - 1
            if self.column + 1 not in maxima or self.column < 1:
                raise InputError("The sheet has no grade with a maximum beside it. Is it a scale?")
            self.maximum = rows[0][self.column + 1]
        else:
            raise InputError("The sheet is neither Canvas's export nor Moodle's grading worksheet.")
        if self.column in self.naming:
            raise InputError(f"The column {column!r} names the students, and takes no grades.")
        if self.maximum and (as_number(self.maximum) is None or _THOUSANDS.fullmatch(self.maximum)):
            heading = heads[self.column]
            raise InputError(f"The maximum of {heading!r} is {self.maximum!r}: no plain number.")

    def _only_assignment(self) -> str:
        found = [each for each in self.heads if re.fullmatch(r".* \(\d+\)", each)]
        if len(found) != 1:
            raise InputError(f"Name the assignment's column with --column: {', '.join(found)}.")
        return found[0]

    def _rows_of(self, record: Record) -> list[list[str]]:
        """The number in a file's name may be a group's, so the name has to agree too."""
        name = _letters(record.student.removesuffix(record.lms_id))
        row = self.row_of.get(record.lms_id)
        own = row[:2] if row else []
        if record.layout != self.layout or not name:
            return []
        if row and name in map(_letters, own):
            return [row]
        groups = [r for r in self.row_of.values() if name in map(_letters, r[3 : self.column])]
        if groups and self.layout == "moodle":
            return groups
        words = re.findall(r"[^\W\d_]{3,}", " ".join(own).casefold())
        return [row] if row and any(w in name for w in [*words, _letters(own[1]) or "?"]) else []

    def write(self, course: Assignment, marks: list[Marks], provisional: bool) -> str:
        """Only the rows that get a grade, since Canvas takes a blank for an erasure."""
        most = sum(course.points.values())
        scale = (as_number(self.maximum) or most) / most
        has_comma = "," in self.maximum or self.sheet.separator == ";" and "." not in self.maximum
        # Moodle skips a row unless "Last modified (grade)" is as new as the grade that it holds.
        after = self.heads[self.column + 1 :] if self.layout == "moodle" else []
        dated = [head for head in after if re.search(r"[(（].*[)）]$", head)]
        dated = [each for each in dated if self.heads[self.column].lower() in each.lower()] or dated
        now = [datetime.now(UTC).isoformat(timespec="seconds")] if dated else []
        columns = [*self.naming, self.column]
        rows = [[self.heads[at] for at in columns] + dated[-1:]]
        rows += [[row[at] for at in columns] for row in self.above]
        graded = []
        rows_of = {own: self._rows_of(own.record) for own in marks}
        claims = Counter(id(row) for its in rows_of.values() for row in its)
        for own, its in rows_of.items():
            # Moodle tells of lateness in the status, which we can read only in English.
            status = "\n".join(text for row in its for text in row[: self.column])
            if late := re.search(r"- (\d[\w ]* late)\b", status):
                own.late = late[1]
            if {claims[id(row)] for row in its} != {1}:
                own.attention.append("The LMS's sheet has no row with only their number and name.")
            elif (total := own.total(provisional=provisional)) is not None:
                grade = f"{round(total * scale, 2):g}".replace(".", "," if has_comma else ".")
                not_excused = [row for row in its if row[self.column].strip().upper() != "EX"]
                rows += [[*(row[at] for at in self.naming), grade, *now] for row in not_excused]
                graded += [(row[self.column].strip(), grade) for row in not_excused]
        encoding = "utf-8-sig" if self.sheet.is_unicode else self.sheet.encoding
        separator = self.sheet.separator.replace("\t", ",")
        write_sheet(course.folder / "upload.csv", rows, separator, encoding)
        return self._summary(graded, most)

    def _summary(self, graded: list[tuple[str, str]], most: float) -> str:
        """Each row has a grade in the sheet, and a new one."""
        said = f"upload.csv has {plural(len(graded), 'total')} under {self.heads[self.column]!r}"
        if not (maximum := as_number(self.maximum)):
            said += f", out of {most:g}, since the sheet gives no maximum"
        elif maximum != most:
            said += f", scaled from {most:g} points to {self.maximum}"
        if changed := sum(bool(old) and as_number(old) != as_number(new) for old, new in graded):
            said += f". It changes {plural(changed, 'grade')} of the sheet"
        return f"{said}."


def _letters(text: str) -> str:
    """Both systems drop punctuation from the names of files."""
    return re.sub(r"[\W_]", "", text.casefold())
