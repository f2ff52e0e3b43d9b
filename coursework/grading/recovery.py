"""Find a student's answers and essay by what they are, not by where they should be."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from chesslab.assignments.session import NO_ESSAY
from chesslab.core.errors import InputError
from grading.cells import Cell, Unreadable, cells_of
from grading.course import Assignment
from grading.download import MAX_FILE_BYTES, File, in_zip
from grading.statements import Statement, statements_of

_CHECK = re.compile(r'^%%question +(\w+)\n(?s:.*?^key\((?:""".*?"""|"")\)|.*)', re.MULTILINE)
_CHECK_CALL = re.compile(r"grade\(\s*(\w+)|run_cell_magic\('question', '(\w+)")
_ESSAY_HEADING = re.compile(r"^#+ *\d+\. In writing.*", re.MULTILINE)


@dataclass
class Work:
    """`parts` has, for each question, the statements that must run just before its check."""

    file: str = ""
    parts: dict[str, list[Statement]] = field(default_factory=dict)
    essay: str = ""
    answered: int = 0
    problems: list[str] = field(default_factory=list)  # what the instructor must look at

    @property
    def statements(self) -> list[Statement]:
        return [each for part in self.parts.values() for each in part]

    def code_of(self, *questions: str) -> str:
        """Those answers, with the helpers that they use."""
        needed = _needed(self.statements, {*questions})
        return "\n\n".join(s.text for s in self.statements if s.defines & needed and not s.is_blank)


def recover(files: list[File], assignment: Assignment) -> Work:
    """Of several attempts, the newest that has any answers is graded."""
    found, problems = [], []
    for file in sorted(files, key=lambda file: (file.time, file.name.endswith(".ipynb"))):
        for each in _works_in(file, assignment):
            problems += [each] if isinstance(each, str) else []
            found += [each] if isinstance(each, Work) else []
    if not found:
        return Work(problems=["Nothing could be graded.", *problems])
    attempts = [each for each in found if each.answered] or found
    work = attempts[-1]
    work.essay = next((each.essay for each in [work, *found[::-1]] if each.essay), "")
    if len({each.code_of(*assignment.questions) for each in attempts}) > 1:
        work.problems.append(f"Of {len(attempts)} different attempts, {work.file} was graded.")
    if assignment.essay and not work.essay:
        work.problems += ["No written answer was found.", *problems]
    return work


def _works_in(file: File, assignment: Assignment, is_inner: bool = False) -> Iterator[Work | str]:
    name = file.name.rpartition("/")[2]
    try:
        if file.size > MAX_FILE_BYTES:
            raise Unreadable(f"is larger than {MAX_FILE_BYTES // 10**6} MB")
        if name.lower().endswith(".zip") and not is_inner:
            for inner in [*in_zip(io.BytesIO(file.read()), name)][:20]:
                yield from _works_in(inner, assignment, is_inner=True)
        else:
            yield _work_of(name, cells_of(name, file.read()), assignment)
    except Unreadable as error:
        yield f"{name} {error}."
    except (InputError, zipfile.BadZipFile, zlib.error, RuntimeError, OSError) as error:
        yield f"{name} cannot be opened: {error}"


def _work_of(name: str, cells: list[Cell], assignment: Assignment) -> Work:
    statements, checks = _code_in(cells, assignment)
    defined = {name for each in statements for name in each.defines}
    if not defined & {*assignment.questions}:
        other = next((key for key, names in assignment.others.items() if defined & names), None)
        raise Unreadable(
            f"is the wrong assignment, {other}" if other else "has none of the answers"
        )
    work, begin = Work(name, essay=_essay_in(cells, assignment)), 0
    for question in assignment.questions:
        end = max(begin, _place_of_check(question, statements, checks.get(question, 0)))
        work.parts[question], begin = statements[begin:end], end
        own = [each for each in statements if question in each.defines]
        work.answered += any(not each.is_blank for each in own)
        if not own:
            work.problems.append(f"There is no function {question}.")
        elif not own[-1].tree:
            work.problems.append(f"The function {question} has a syntax error.")
    if not work.answered:
        work.problems.append("No question is answered. Is it the blank copy?")
    return work


def _code_in(cells: list[Cell], assignment: Assignment) -> tuple[list[Statement], dict[str, int]]:
    """The student's own statements, and how many of them come before each question's check."""
    found: list[Statement] = []
    checks: dict[str, int] = {}
    in_code = {
        name
        for c in cells
        if c.is_code
        for s in statements_of(c.text)
        if not s.is_blank
        for name in s.defines
    }
    for cell in cells:
        if cell.text.startswith(("%%check", "%%watch", "%%bash", "%%writefile")):
            continue
        if cell.grade_id == "exported" or not (cell.is_code or _holds_code(cell.text)):
            continue
        text = _CHECK.sub(r"grade(\1)", re.sub(r"(?m)^```.*", "", cell.text))
        for statement in statements_of(text):
            # Code that is quoted in an essay must not replace the code that was run.
            is_quote = not cell.is_code and (statement.defines & in_code or not statement.defines)
            if statement.only_shows and (check := _CHECK_CALL.search(statement.text)):
                checks[check[1] or check[2]] = len(found)
            elif not (
                statement.only_shows or is_quote or statement.text in assignment.set_up_statements
            ):
                found.append(statement)
    written = {name for each in found if not each.is_blank for name in each.defines}
    kept = [not (each.is_blank and each.defines & written) for each in found]
    checks = {question: sum(kept[:place]) for question, place in checks.items()}
    return [each for each, is_kept in zip(found, kept, strict=True) if is_kept], checks


def _holds_code(text: str) -> bool:
    """A cell of code is turned into Markdown by one key."""
    return bool(re.search(r"^(def \w+\(.*\):|import \w+$|[A-Z_]+ = )", text, re.MULTILINE))


def _place_of_check(question: str, statements: list[Statement], seen_at: int) -> int:
    """Where its cell stood, or later if the answer or one of its helpers comes only later."""
    answers = [index + 1 for index, each in enumerate(statements) if question in each.defines]
    place = max([seen_at, *answers])
    while True:
        known = {name for each in statements[:place] for name in each.defines}
        missing = _needed(statements[:place], {question}) - known
        later = [i + 1 for i, each in enumerate(statements) if each.defines & missing]
        if not later:
            return place
        place = later[0]


def _needed(statements: list[Statement], names: set[str]) -> set[str]:
    while True:
        more = {name for each in statements if each.defines & names for name in each.uses} - names
        if not more:
            return names
        names = names | more


def _essay_in(cells: list[Cell], assignment: Assignment) -> str:
    """All that the student wrote in words below the last heading, or in the essay's own cell."""
    headed = [index for index, cell in enumerate(cells) if _ESSAY_HEADING.search(cell.text)]
    texts = []
    for index, cell in enumerate(cells):
        text = cell.text
        if headed and index == headed[0]:
            text = _ESSAY_HEADING.split(text, 1)[1]
        is_below = index >= headed[0] if headed else not text.startswith("#") and not cell.is_code
        if cell.grade_id == assignment.essay or is_below and (not cell.is_code or _is_prose(text)):
            texts.append(re.sub(r"(?m)^# ?", "", text) if cell.is_code else text)
    own = []
    for text in texts:
        lines = [line.replace(NO_ESSAY, "") for line in text.splitlines()]
        own.append("\n".join(line for line in lines if line.strip() not in assignment.given_lines))
    return "\n\n".join(dict.fromkeys(filter(None, map(str.strip, own))))


def _is_prose(text: str) -> bool:
    """Words that were typed into a cell of code are a comment, a string or a syntax error."""
    is_words = not re.search(r"^(def |%|\w+ = |cl\.)", text, re.MULTILINE)
    return is_words and all(not s.tree or not s.uses for s in statements_of(text))
