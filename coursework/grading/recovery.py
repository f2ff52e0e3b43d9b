"""Find a student's answers and essay by what they are, not by where they should be."""

import builtins
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from chesslab.assignments.session import NO_ESSAY
from chesslab.core.errors import InputError
from grading.cells import EXPORTED_CODE, EXPORTED_PROSE, Cell, cells_of
from grading.course import Assignment
from grading.download import File, in_zip
from grading.statements import Statement, statements_of

_CHECK = re.compile(r'^%%question +(\w+)\n(?s:.*?^key\((?:""".*?"""|"")\)|.*)', re.MULTILINE)
_CHECK_CALL = re.compile(
    r"(?:grade|check_question|cl\.check)\([\s'\"]*(\w+)|run_cell_magic\('question', '(\w+)"
)
NO_WRITTEN_ANSWER = "The notebook has no written answer."
_ANOTHER = "is the wrong assignment"
_SHORTEST_GIVEN_LINE = 30  # characters
_ESSAY_HEADING = re.compile(r"^#+ *\d+\. In writing.*", re.MULTILINE)


@dataclass
class Work:
    """`parts` has, for each question, the statements that must run just before its check.

    Those that mend an answer after the last check are under "".
    """

    file: File
    problems: list[str] = field(default_factory=list)  # what the instructor must look at
    essay: str = ""
    parts: dict[str, list[Statement]] = field(default_factory=dict)  # empty if it cannot be read
    doubts: dict[str, list[str]] = field(default_factory=dict)  # problems, if that answer fails
    again: list[str] = field(default_factory=list)  # questions whose code changes after their check
    untold: set[str] = field(default_factory=set)  # questions of which it demands no method
    attached: list[int] = field(default_factory=list)  # checksums of files that only people read

    @property
    def texts(self) -> dict[str, list[str]]:
        return {question: [each.text for each in part] for question, part in self.parts.items()}

    @property
    def code(self) -> str:
        return self.code_of(*self.parts)

    def code_of(self, *questions: str) -> str:
        """Those answers, with the helpers that they use."""
        written = [each for part in self.parts.values() for each in part if not each.is_blank]
        needed = _needed(written, {*questions})
        return "\n\n".join(each.text for each in written if each.defines & needed)

    @property
    def is_for_another_assignment(self) -> bool:
        return any(_ANOTHER in each for each in self.problems)


def recover(files: list[File], assignment: Assignment) -> Work:
    """`files` are oldest first. The newest that has any answers is graded."""
    works = [work for file in files for work in _works_in(file, assignment)]
    readable = [each for each in works if each.parts]
    reasons = [problem for each in works for problem in each.problems]
    nothing = Work(files[-1], ["Nothing could be graded.", *reasons])
    attempts = [each for each in readable if each.code] or readable or [nothing]
    work, file = attempts[-1], attempts[-1].file
    rivals = {each.code for each in attempts if each.file.batch >= file.batch}
    if len(rivals) > 1:
        work.problems.append(f"Of {len(rivals)} different attempts, {file.name} was graded.")
    if files[-1].batch != file.batch:
        unread = (e for e in works if e.file.batch > file.batch and not e.parts)
        work.problems += [problem for each in unread for problem in each.problems]
        work.problems.append(
            f"No code was read from the newer {files[-1].name}, so the earlier {file.name} counts."
        )
    others = [each.file for each in works if not (each.parts or each.is_for_another_assignment)]
    attached = [each for each in others if each.batch == file.batch or each.time > file.time]
    work.attached = [zlib.crc32(each.content()) for each in attached]
    essays = [each.essay for each in [*readable, work] if each.essay]
    # The essay may be in a file of its own. Whoever marks it must at least hear of that.
    notes = [f"[Also handed in: {each.short_name}]" for each in attached]
    for each in (e for e in readable if e.file.batch > file.batch or e.file.time > file.time):
        if each.essay and each.essay != essays[-1]:
            notes.append(f"[In the newer {each.file.short_name}:]\n{each.essay}")
    work.essay = "\n\n".join(essays[-1:] + notes)
    if assignment.essay and readable and not essays:
        work.problems.append(NO_WRITTEN_ANSWER)
    return work


def refuse_another_assignment(files: list[File], assignment: Assignment) -> None:
    """Before anything is kept of it, since the wrong download is easily given."""
    wrong = []
    for work in (work for file in files for work in _works_in(file, assignment)):
        if work.parts:
            return
        wrong += work.problems if work.is_for_another_assignment else []
    if wrong:
        raise InputError(f"{wrong[0]} No file is {assignment.name}, so nothing was changed.")


def _works_in(file: File, assignment: Assignment, is_inner: bool = False) -> Iterator[Work]:
    name = file.short_name
    try:
        if name.lower().endswith(".zip") and not is_inner:
            for inner in [*in_zip(io.BytesIO(file.content()), name)][:20]:
                for work in _works_in(inner, assignment, is_inner=True):
                    yield replace(work, file=file)
        else:
            yield _work_of(file, cells_of(name, file.content()), assignment)
    except InputError as error:
        yield Work(file, [str(error)])


def _work_of(file: File, cells: list[Cell], assignment: Assignment) -> Work:
    statements, checks = _code_in(cells, assignment)
    defined = {name for each in statements for name in each.defines}
    if not defined & {*assignment.questions}:
        other = next((key for key, names in assignment.others.items() if defined & names), None)
        why = f"{_ANOTHER}, {other}" if other else "has none of the answers"
        raise InputError(f"{file.short_name} {why}.")
    whole = _bare("".join(cell.text for cell in cells if cell.grade_id != EXPORTED_PROSE))
    work, begin = Work(file, essay=_essay_in(cells, assignment)), 0
    for question in assignment.questions:
        place = _place_of_check(question, statements, checks.get(question, 0), assignment.given)
        end = max(begin, place)
        work.parts[question], begin = statements[begin:end], end
        own = [each for each in statements[:end] if question in each.defines]
        needed = _needed(statements[:end], {question})
        work.again += [question] * any(each.defines & needed for each in statements[end:])
        if not own:
            work.problems.append(f"There is no function {question}.")
        elif not own[-1].tree:
            work.problems.append(f"The function {question} has a syntax error.")
        doubts = work.doubts[question] = []
        if len({each.text for each in statements if question in each.defines}) > 1:
            doubts.append(f"{question} is defined more than once.")
        is_as_asked = all(_bare(text) in whole for text in assignment.asked[question])
        if question in checks and not is_as_asked and work.code_of(question):
            doubts.append(f"{question} may answer an older version: its question is not today's.")
    needed = _needed(statements, {*work.again})
    if rest := [each for each in statements[begin:] if (each.defines or each.uses) & needed]:
        work.parts[""] = rest
    work.untold = {question for question in assignment.questions if f"{question}must" not in whole}
    if not work.code:
        work.problems.append("No question is answered. Is it the blank copy?")
    return work


def _bare(text: str) -> str:
    """Only the letters and digits of a cell, which outlast an export to Python."""
    return re.sub(r"\\n|%%question \w+|\W", "", text)


def _code_in(cells: list[Cell], assignment: Assignment) -> tuple[list[Statement], dict[str, int]]:
    """The student's own statements, and how many of them come before each question's check."""
    found: list[Statement] = []
    checks: dict[str, int] = {}
    as_run = [each for cell in cells if cell.is_code for each in statements_of(cell.text)]
    in_code = {name for each in as_run if not each.is_blank for name in each.defines}
    for cell in cells:
        if cell.text.startswith(("%%check", "%%watch", "%%bash", "%%writefile")):
            continue
        if cell.grade_id == EXPORTED_PROSE or not (cell.is_code or _holds_code(cell.text)):
            continue
        text = _CHECK.sub(_without_the_check, re.sub(r"(?m)^```.*", "", cell.text))
        for statement in statements_of(text):
            # Code that is quoted in an essay must not replace the code that was run.
            is_quote = not cell.is_code and (statement.defines & in_code or not statement.defines)
            is_given = statement.text in assignment.set_up_statements
            if statement.only_shows and (check := _CHECK_CALL.search(statement.text)):
                checks[check[1] or check[2]] = len(found)
            elif not (statement.only_shows or is_quote or is_given):
                found.append(statement)
    written = {name for each in found if not each.is_blank for name in each.defines}
    kept = [not (each.is_blank and each.defines & written) for each in found]
    checks = {question: sum(kept[:place]) for question, place in checks.items()}
    return [each for each, is_kept in zip(found, kept, strict=True) if is_kept], checks


def _without_the_check(found: re.Match[str]) -> str:
    """A call marks its place. An answer that was typed into it is kept."""
    question, inside = found[1], statements_of(found[0].partition("\n")[2])
    typed = [each.text for each in inside if question in each.defines]
    return "\n".join([*typed, f"grade({question})"])


def _holds_code(text: str) -> bool:
    """A cell of code is turned into Markdown by one key."""
    return bool(re.search(r"^(def \w+\(.*\):|import \w+$|[A-Z_]+ = )", text, re.MULTILINE))


def _place_of_check(
    question: str, statements: list[Statement], seen_at: int, given: set[str]
) -> int:
    """Where its cell stood, or later if the answer or one of its helpers comes only later."""
    answers = [index + 1 for index, each in enumerate(statements) if question in each.defines]
    place = seen_at if answers and answers[0] <= seen_at else max([seen_at, *answers])
    while True:
        known = {name for each in statements[:place] for name in each.defines}
        needed = _needed(statements[:place], {question}, attrgetter("needs"))
        missing = needed - known - given - vars(builtins).keys()
        later = [i + 1 for i, each in enumerate(statements) if each.defines & missing]
        if not later:
            return place
        place = later[0]


def _needed(statements: list[Statement], names: set[str], of: Any = attrgetter("uses")) -> set[str]:
    while True:
        more = {name for each in statements if each.defines & names for name in of(each)} - names
        if not more:
            return names
        names = names | more


def _essay_in(cells: list[Cell], assignment: Assignment) -> str:
    """All of the student's own from the essay's heading on. Without a heading, all their prose."""
    cells = [each for each in cells if each.grade_id != EXPORTED_CODE]
    headed = [index for index, cell in enumerate(cells) if _ESSAY_HEADING.search(cell.text)]
    own = []
    for index, cell in enumerate(cells):
        is_answer = any(f"def {name}(" in cell.text for name in assignment.questions)
        is_own = index >= headed[0] if headed else not (cell.is_code or cell.text.startswith("#"))
        is_given = {*map(str.strip, cell.text.splitlines())} <= {"", *assignment.given_lines}
        is_own = is_own and not (is_given or is_answer and cell.is_code)
        if cell.grade_id == assignment.essay or is_own:
            own.append(_own_words(cell.text, assignment.given_lines))
    return "\n\n".join(dict.fromkeys(filter(None, own)))


def _own_words(text: str, given_lines: set[str]) -> str:
    """A short line, such as a row of a sketch, may be the student's although we wrote it too."""
    *above, text = _ESSAY_HEADING.split(text, 1)
    lines = []
    for line in text.replace(NO_ESSAY, "").splitlines():
        bare = line.strip()
        is_telling = len(bare) >= _SHORTEST_GIVEN_LINE or bare.startswith(("## ", "cl."))
        is_rubric = above and bare.startswith("|")
        if not ((is_telling or is_rubric) and bare in given_lines):
            lines.append(line)
    return "\n".join(lines).strip()
