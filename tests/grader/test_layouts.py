"""Who is who in a download, and the way back into the LMS."""

import csv
import io
import zipfile
from datetime import UTC, datetime, timedelta

import nbformat
import pytest

from tests.grader.desk import rows_of, work

BLACKBOARD = "Task_1_{}_attempt_2026-10-{}-14-05-09"
GRADESCOPE = b"""---
submission_%d:
  :submitters:
  - :name: Jo Ray
    :sid: '007'
    :email: jo@example.edu
  :created_at: 2026-10-03 08:19:57.577170000 Z
"""


def download(*names):
    return {name: work(note=name) for name in names}


@pytest.mark.parametrize(
    ("names", "layout", "students"),
    [
        (["LATE_anon_aB3x9_77_a_b.ipynb"], "canvas", ["anon_aB3x9"]),
        (["de_la_cruzjo_5_77_1_2.ipynb", "li_6_text.html"], "canvas", ["de_la_cruzjo_5", "li_6"]),
        (["Participant_9_assignsubmission_file_/a.ipynb"], "moodle", ["Participant_9"]),
        (["Li Wei_9_assignsubmission_file_a_1_2_b.py"], "moodle", ["Li Wei_9"]),
        (["7-31 - Jo Ray - Oct 3, 2026 205 PM - a.ipynb", "index.html"], "brightspace", ["Jo Ray_7"]),
        (["7-31 - Jo - Sept 3, 2026 1105 AM/a_1_2_b.py"], "brightspace", ["Jo_7"]),
        (["Task_jo_attempt_2026-10-03-14-05-09_a.ipynb"], "blackboard", ["jo"]),
        (["s1/s1_2026_10_03.ipynb", "s2/s2_2026_10_03.ipynb"], "folders", ["s1", "s2"]),
        (["s1/s1_2026_10_03.ipynb", "s2/a.ipynb", "task.pdf"], "folders", ["s1", "s2"]),
        (["cs_1_26_s1.ipynb", "cs_1_26_s2.ipynb"], "files", ["cs_1_26_s1", "cs_1_26_s2"]),
        (["class/s1.ipynb", "class/s1.pdf", "class/s10.py"], "files", ["s1", "s10"]),
        (["class/s1/1-marking/1-marking.ipynb", "class/s2/a.py", "class/s3.py"], "folders", ["s1", "s2", "s3"]),
    ],
)  # fmt: skip
@pytest.mark.parametrize("wrapper", ["", "all/"])
def test_the_layout_and_its_students(desk, wrapper, names, layout, students):
    names = [wrapper + name for name in names]
    assert f"The layout is {layout}, with {len(students)} student" in desk.grade(download(*names))
    assert [*desk.grades] == students


@pytest.mark.parametrize(
    ("earlier", "names", "layout", "students"),
    [
        ([], ["Jo.ipynb", "Jo (1).ipynb"], "files", ["Jo", "Jo (1)"]),
        ([], ["s1/my work.ipynb"], "folders", ["s1"]),
        ([], ["jo_1_2_a.ipynb", "by mail.ipynb"], "canvas", ["jo_1"]),
        (["Jo Ray.ipynb"], ["jo_ray.ipynb"], "files", ["Jo Ray", "jo_ray"]),
        (["s1/a.py", "s2/a.py"], ["s3/a.py", "s3/b.py"], "folders", ["s1", "s2", "s3"]),
        ([], ["jo/a.ipynb", "late/kim/a.ipynb", "late/bo/a.ipynb"], "folders", ["jo", "late"]),
        (["A_1_assignsubmission_file/a.py"], ["B_1_assignsubmission_file/a.py"], "moodle", ["B_1"]),
        (
            ["A B_7_assignsubmission_file/a.py"],
            ["A C_7_assignsubmission_file/a.py"],
            "moodle",
            ["A C_7"],
        ),
        (["s1_2026_10_03.ipynb"], ["s2_2026_11_04.ipynb"], "files", ["s1_2026", "s2_2026_11_04"]),
        ([], ["a/hw_1_2_x.ipynb", "b/hw_3_4_x.ipynb"], "folders", ["a", "b"]),
        (
            [],
            ["jo_1_2_a.ipynb", "team_3_4_5_a.ipynb", "team_3_4_6_b.ipynb"],
            "canvas",
            ["jo_1", "team_3"],
        ),
        ([], ["class/s1/my work.ipynb"], "folders", ["s1"]),
        (["jo_1_2_a.ipynb"], ["Ann.ipynb"], "files", ["Ann", "jo_1"]),
        (["cs_1_26_s1.ipynb"], ["cs_1_26_s2.ipynb"], "files", ["cs_1", "cs_1_26_s2"]),
    ],
)
def test_a_doubt_stops_the_run_until_the_layout_is_stated(desk, earlier, names, layout, students):
    if earlier:
        desk.grade(download(*earlier))
    before = {*desk.out.glob("originals/*/*")}
    assert names[-1] in desk.grade(download(*names), code=2)
    assert {*desk.out.glob("originals/*/*")} == before
    desk.grade(download(*names), "--layout", layout)
    assert [*desk.grades] == students


def test_a_lone_folder_is_a_student_if_its_file_is_named_after_the_assignment(desk):
    desk.grade(download("Jo Ray/1-marking.ipynb"))
    assert [*desk.grades] == ["Jo Ray"]


def blackboard(day, points):
    stem = BLACKBOARD.format("j_ray", day)
    return {f"{stem}.txt": b"Name: Jo Ray (j_ray)\n", f"{stem}_a.ipynb": work(points)}


def gradescope(number, points):
    listed = {"assignment_5_export/submission_metadata.yml": GRADESCOPE % number}
    return listed | {f"assignment_5_export/submission_{number}/a.ipynb": work(points)}


@pytest.mark.parametrize(
    ("first", "late", "student"),
    [
        ({"s1/a.ipynb": work(1), "z/a.ipynb": work()}, {"s1/my work.ipynb": work(2)}, "s1"),
        ({"A B_7_assignsubmission_file/a.py": work(1)}, {"A B_7_assignsubmission_file/b.py": work(2)}, "A B_7"),
        (blackboard("03", 1), blackboard("04", 2), "j_ray"),
        (gradescope(8, 1), gradescope(9, 2), "Jo Ray_jo@example.edu"),
        ({"7-3 - Jo - Oct 3, 2026 1105 AM/a.py": work(1)}, {"7-3 - Jo - Oct 3, 2026 105 PM/a.py": work(2)}, "Jo_7"),
    ],
)  # fmt: skip
def test_late_work_goes_to_the_same_student(desk, first, late, student):
    desk.grade(first)
    desk.grade(late)
    assert {*desk.grades} - {"z"} == {student}
    assert (desk.grades[student]["lit"], desk.essays[student]["essay"]) == ("2", "Because.")


def upload(desk, files, rows, encoding="utf-8", separator=",", column=()):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    (desk.folder / "sheet.csv").write_bytes(text.getvalue().encode(encoding))
    log = desk.grade(files, "--sheet", desk.folder / "sheet.csv", "--provisional", *column)
    encoding = "utf-8-sig" if encoding.startswith("utf") else encoding
    lines = (desk.out / "upload.csv").read_text(encoding).splitlines()
    return [*csv.reader(lines, delimiter=separator.replace("\t", ","))], log


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac_roman"])
def test_canvas_gets_only_our_grades_and_feedback_that_opens(desk, encoding):
    files = {"åbergjo_1_7_a.ipynb": work(), "lee_2_8_a.py": work(), "team_3_44_9_a.ipynb": work()}
    sheet = [
        ["Student", "ID", "SIS Login ID", "Section", "Quiz (5)", "Marking (77)", "Final Score"],
        ["", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "9.00", "10.00", "(read only)"],
        ["Åberg, Jo", "1", "j", "A", "4", "", "40"],
        ["Lee", "2", "l", "A", "5", "EX", "50"],
        ["Other, Ann", "3", "o", "A", "6", "7", "60"],
    ]
    files["pdf_5_10_a.pdf"] = b"%PDF"
    rows, log = upload(desk, files, sheet, encoding, column=("--column", "Marking (77)"))
    assert rows == [
        ["Student", "ID", "SIS Login ID", "Section", "Marking (77)"],
        ["    Points Possible", "", "", "", "10.00"],
        ["Åberg, Jo", "1", "j", "A", "1.5"],
    ]
    assert "scaled from 20 points to 10.00" in log and "team_3: The LMS's sheet has no row" in log
    desk.edit("essays.csv", "pdf_5", comment="Hand in the notebook.")
    assert "Attach by-hand/pdf_5.html" in desk.grade()
    archive = zipfile.ZipFile(desk.out / "feedback.zip")
    (cell,) = nbformat.reads(archive.read("åbergjo_1_7_feedback.ipynb"), 4).cells
    assert "3 of 20 points" in cell.source
    assert "# 3 of 20 points" in archive.read("lee_2_8_feedback.py").decode()


HOMEWORK = "--column", "Homework (6)"
TWO_ASSIGNMENTS = [
    ["Student", "ID", "Section", "Peer marking (5)", "Homework (6)", "Score", "Project (7)"],
    ["Points Possible", "", "", "10.00", "20.00", "(read only)", "1,000"],
    ["Lee", "2", "A", "5", "7", "50", ""],
]


def test_the_column_is_never_guessed_and_is_remembered_for_the_next_export(desk):
    rows, log = upload(desk, {"lee_2_8_a.py": work()}, TWO_ASSIGNMENTS, column=HOMEWORK)
    assert "1 total under 'Homework (6)'. It changes 1 grade" in log
    assert upload(desk, None, TWO_ASSIGNMENTS)[0] == rows and rows[-1] == ["Lee", "2", "A", "3"]
    sheet = "--sheet", desk.folder / "sheet.csv"
    for column, cause in {"Score": "read only", "ID": "names", "Project (7)": "no plain"}.items():
        assert cause in desk.grade(None, *sheet, "--column", column, code=2)
    (desk.out / "results/column.txt").write_text("")  # as in a folder of release 244927a
    assert "under 'Peer marking (5)'" in desk.grade()
    (desk.out / "results/sheet.csv").unlink()
    assert "with --column" in desk.grade(None, *sheet, code=2)


@pytest.mark.parametrize(
    ("word", "grade", "modified", "separator", "encoding"),
    [
        ("Teilnehmer/in", "Bewertung", "Zuletzt geändert (Bewertung)", ";", "cp1252"),
        ("参加者", "評点", "最終更新日時 (評定)", "\t", "utf-16"),
    ],
)
def test_moodle_in_another_language(desk, word, grade, modified, separator, encoding):
    heads = ["ID", "Name", "Status", grade, "Max", "Date (work)", modified, "Comments"]
    sheet = [
        heads,
        [f"{word}7", "Jo Ä", "Submitted - 2 hours late", "", "100,00", "-", "-", 'a "b"\nc'],
        [f"{word}8", "Ann", "", "3", "100,00", "-", "-", ""],
    ]
    files = download("Jo Ä_7_assignsubmission_file/a.ipynb")
    (top, row), _ = upload(desk, files, sheet, encoding, separator)
    assert (top, row[:3]) == (["ID", "Name", grade, modified], [f"{word}7", "Jo Ä", "15"])
    assert datetime.now(UTC) - datetime.fromisoformat(row[3]) < timedelta(minutes=5)
    assert desk.grades["Jo Ä_7"]["late"] == "2 hours late"


def test_a_moodle_groups_grade_goes_to_its_members_and_not_to_its_number(desk):
    sheet = [["Identifier", "Full name", "Status", "Group", "Grade", "Maximum Grade"]]
    members = [(1, "Ann", "Reds"), (2, "Bob", "Blues"), (3, "Cem", "Blues")]
    sheet += [[f"Participant {n}", name, "", group, "", "20.00"] for n, name, group in members]
    upload(desk, download("Blues_1_assignsubmission_file/a.ipynb"), sheet)
    given = [(row["Full name"], row["Grade"]) for row in rows_of(desk.out / "upload.csv")]
    assert given == [("Bob", "3"), ("Cem", "3")]
