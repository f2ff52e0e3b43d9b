"""`start.py grade`, from the download to the gradebook, on a class that these tests make up."""

import csv
import io
import re
import signal
import subprocess
import sys
import time
import zipfile

import pytest
from nbgrader.api import Gradebook

import chesslab as cl
from grading.download import read_download
from grading.lms_sheet import LmsSheet
from grading.similarity import similar_pairs
from tests import classroom
from tests.brute import ROOT
from tests.classroom import ESSAY, as_bytes, solved

CLASS = classroom.damaged_class()
IDS = {name: str(number) for number, name in enumerate(CLASS, 101)}
MOODLE_FEEDBACK = "{}_assignsubmission_file_/feedback.html"
QUESTIONS = ["lit", "rewind", "dark_counts", "count_lightings"]


def command(download, out, *options, name="1-marking"):
    return [
        sys.executable,
        ROOT / "coursework" / "grade.py",
        name,
        download,
        "--out",
        out,
        *options,
    ]


def grade(*arguments, code=0, **options):
    done = subprocess.run(command(*arguments, **options), capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, work in files.items():
            archive.writestr(name, as_bytes(work))
    return path


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file)]


def by_lms_id(out):
    return {row["student"].rpartition("_")[2]: row for row in rows_of(out / "grades.csv")}


def points_in(row):
    return tuple(int(row[each]) for each in QUESTIONS) if row["auto"] else None


def moodle_files(names):
    return {
        f"{name}_{IDS[name]}_assignsubmission_file/{file}": work
        for name in names
        for file, work in CLASS[name][0].items()
    }


@pytest.fixture(scope="module")
def moodle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    download = zipped(folder / "class.zip", moodle_files(CLASS) | {"readme.txt": b"Hello"})
    before = download.read_bytes()
    log = grade(download, folder / "out")
    assert download.read_bytes() == before
    return folder / "out", log


@pytest.mark.parametrize("name", CLASS)
def test_the_exact_marks_of_a_damaged_class(moodle, name):
    (_, points, words), (out, log) = CLASS[name], moodle
    row = by_lms_id(out)[IDS[name]]
    assert points_in(row) == points and (row["written"], row["total"]) == ("", "")
    assert words in row["attention"] and bool(row["attention"]) == bool(words) == (name in log)
    essays = [each["essay"] for each in rows_of(out / "essays.csv") if name in each["student"]]
    essays = [each.removesuffix("\n\n[Also handed in: notes.pdf]") for each in essays]
    assert essays[-1:] == ([] if points is None else [ESSAY * any(points)])


def test_the_feedback_and_the_report(moodle):
    out, log = moodle
    archive = zipfile.ZipFile(out / "feedback.zip")
    pages = {name.split("_")[0]: archive.read(name).decode() for name in archive.namelist()}
    assert "Ada Whole_101_assignsubmission_file_/feedback.html" in archive.namelist()
    assert pages["Wrong Order"].count("Which change must be undone first?") == 1
    assert "smallest visible case" in pages["Wrong Order"] and "Hidden: " in pages["Wrong Order"]
    assert "<img" in pages["One Slip"] and "with a right lit in place" in pages["One Slip"]
    seed, report = (out / "seeds/1-marking.txt").read_text(), (out / "report.html").read_text()
    for page in [*pages.values(), report]:
        assert seed not in page and "write_back" not in page and "<b>Order" not in page
    assert "2 × undoes the oldest change first, in rewind" in report and "lesson 3" in report
    assert "1 × light passes through walls, in lit" in report
    assert re.findall("× (.*), in dark_counts", report) == ["not written"]
    assert by_lms_id(out)[IDS["=Wrong <b>Order"]]["student"].startswith("'=")
    assert "syntax error" in pages["Bad Syntax"]
    assert "readme.txt" in log and len(log.splitlines()) < 15


def test_nbgrader_gives_the_recovered_work_the_same_marks(moodle):
    """That is what Formgrader's button runs."""
    out, _ = moodle
    student = next(out.glob("submitted/stray*")).name
    slipper = next(out.glob("submitted/one_slip*")).name
    for words in (
        *(["autograde", "1-marking", "--force", "--student", each] for each in (student, slipper)),
        ["export", "--to", "exported.csv"],
    ):
        subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=out, check=True)
    scores = {row["student_id"]: float(row["score"]) for row in rows_of(out / "exported.csv")}
    assert (scores[student], scores[slipper]) == (16, 14)


def edit_essays(source, target, marks):
    rows = rows_of(source)
    with open(target, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | marks.get(row["student"].rpartition("_")[2], {}) for row in rows)


def test_canvas_essays_resubmission_and_the_sheet(tmp_path):
    wrong = CLASS["Wrong Order"][0]["a.ipynb"]
    files = {
        "smithjo_11_900_1-marking.ipynb": wrong,
        "smithjo_LATE_12_901_1-marking-2.ipynb": classroom.stripped(solved()),
        "müllerana_13_902_work.py": classroom.exported(solved()),
        "texty_14_text.html": b"<p>It is in my mail.</p>",
        "__MACOSX/._smithjo_11_900_1-marking.ipynb": b"\0",
    }
    sheet = "Student,ID,Quiz (5),Marking (77)\r\n    Points Possible,,9.00,20.00\r\n"
    sheet += (
        '"Smith, Jo",11,1,{}\r\n"Smith, Jo",12,2,{}\r\n"Müller, Ana",13,3,{}\r\nTexty,14,4,7\r\n'
    )
    (tmp_path / "sheet.csv").write_bytes(sheet.format("", "", "").encode("cp1252"))
    download, out = zipped(tmp_path / "c.zip", files), tmp_path / "out"
    grade(download, out, "--sheet", tmp_path / "sheet.csv")
    rows = by_lms_id(out)
    assert [(rows[k]["auto"], rows[k]["late"]) for k in ("11", "12", "13", "14")] == [
        ("14", ""), ("16", "late"), ("16", ""), ("", ""),
    ]  # fmt: skip
    assert "smithjo_LATE_12_901_feedback.html" in zipfile.ZipFile(out / "feedback.zip").namelist()

    edit_essays(
        out / "essays.csv", out / "essays-kim.csv", {"11": {"mark": "2,5", "comment": "<Why?>"}}
    )
    edit_essays(
        out / "essays.csv", out / "essays-lee.csv", {"12": {"mark": "4"}, "13": {"mark": "9"}}
    )
    log = grade(download, out)
    assert "0 graded now" in log and "no number from 0 to 4" in log
    assert (out / "upload.csv").read_bytes() == sheet.format("16.5", "20", "").encode("cp1252")

    with Gradebook(f"sqlite:///{out / 'gradebook.db'}", "chesslab") as book:  # as Formgrader does
        book.find_grade("written", "1-marking", "1-marking", "smithjo_12").manual_score = 1
        book.db.commit()
    assert "1 graded now" in grade(zipped(download, {"smithjo_LATE_11_950_a.ipynb": solved()}), out)
    rows = by_lms_id(out)
    assert [rows[k]["total"] for k in ("11", "12", "13")] == ["18.5", "17", ""]
    assert "changed since it was marked" in rows["11"]["attention"]
    page = zipfile.ZipFile(out / "feedback.zip").read("smithjo_LATE_11_950_feedback.html").decode()
    assert "18.5 of 20" in page and "&lt;Why?&gt;" in page

    # The first download again, an essay alone, a mended file, and a mark from a sheet that is old.
    edit_essays(out / "essays.csv", out / "essays-old.csv", {"13": {"mark": "3"}})
    (out / "essays-lee.csv").unlink()
    (mended,) = out.glob("originals/m*/*.py")
    mended.write_bytes(classroom.exported(wrong))
    grade(zipped(download, files | {"smithjo_12_990_essay.txt": b"More words."}), out)
    rows = by_lms_id(out)
    assert [rows[k]["auto"] for k in ("11", "12", "13")] == ["16", "16", "14"]
    assert "essay.txt has no answers" in rows["12"]["attention"]
    assert "changed since it was marked" in rows["13"]["attention"]
    assert "More words." in (out / "essays.csv").read_text("utf-8")
    assert "holds the marks of 1-marking" in grade(download, out, name="3-tours", code=2)


@pytest.mark.parametrize("name", classroom.ASSIGNMENTS[1:])
def test_work_on_a_released_assignment_is_graded_in_full(tmp_path, name):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "Jo Old.ipynb").write_bytes(as_bytes(solved(name, is_released=True)))
    grade(tmp_path / "in", tmp_path / "out", "--provisional", name=name)
    (row,) = rows_of(tmp_path / "out" / "grades.csv")
    assert (row["student"], row["total"], row["attention"]) == ("Jo Old", "16", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent like this.")
def test_an_interrupted_run_goes_on(tmp_path):
    download = zipped(tmp_path / "c.zip", {f"s{n}.ipynb": solved() for n in range(6)})
    out = tmp_path / "out"
    child = subprocess.Popen(command(download, out), stderr=subprocess.PIPE, text=True)
    while not [*out.glob("results/*.json")] and child.poll() is None:
        time.sleep(0.02)
    child.send_signal(signal.SIGINT)
    assert "Interrupted" in child.communicate()[1] and not (out / "grades.csv").exists()
    assert re.search("[1-5] graded now", grade(download, out))
    assert [row["auto"] for row in rows_of(out / "grades.csv")] == ["16"] * 6


@pytest.mark.parametrize(
    ("name", "student", "feedback"),
    [
        ("LATE_anon_aB3x9_77_a_b.ipynb", "anon_aB3x9", "LATE_{}_77_feedback.html"),
        ("de_la_cruzjo_5_77_1_2.ipynb", "de_la_cruzjo_5", "{}_77_feedback.html"),
        ("Participant_9_assignsubmission_file_/a.ipynb", "Participant_9", MOODLE_FEEDBACK),
        ("Li Wei_9_assignsubmission_file_a_1_2_b.py", "Li Wei_9", MOODLE_FEEDBACK),
        ("class/Jo Ray/1-marking.ipynb", "Jo Ray", "{}.html"),
    ],
)
def test_the_names_in_a_download(tmp_path, name, student, feedback):
    (handin,), _ = read_download(zipped(tmp_path / "c.zip", {name: b""}), "1-marking")
    assert (handin.student, handin.files[0].feedback_name) == (student, feedback.format(student))
    assert bool(handin.files[0].late) == ("LATE" in name)


def test_what_is_refused(tmp_path, monkeypatch):
    for name in ("../a.ipynb", "/tmp/a.ipynb", "C:\\a.ipynb"):
        with pytest.raises(cl.InputError, match="leaves its folder"):
            read_download(zipped(tmp_path / "c.zip", {name: b""}), "1-marking")
    monkeypatch.setattr("grading.download.MAX_BYTES", 10)
    with pytest.raises(cl.InputError, match="holds over"):
        read_download(zipped(tmp_path / "c.zip", {"a.ipynb": b"x" * 11}), "1-marking")
    assert "outside the download" in grade(tmp_path, tmp_path / "out", code=2)


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_translated_moodle_sheet_changes_only_in_its_grades(separator, encoding):
    def sheet(first, second):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(
            [
                ["ID-Nr", "Vollständiger Name", "Status", "Bewertung", "Bestwertung", "Kommentar"],
                ["Teilnehmer/in7", "Jo Ä", "Submitted - 2 hours late", first, "20,00", 'a "b"\nc'],
                ["Teilnehmer/in8", "=Jo", "", second, "20,00", ""],
            ]
        )
        return text.getvalue().encode(encoding)

    lms = LmsSheet(sheet("", "3"), "1-marking", 20, None)
    assert lms.filled({"7": 17.5, "99": 1}) == sheet("17,5", "3")
    assert lms.lateness("7") == "2 hours late"
    with pytest.raises(cl.InputError, match="out of 20,00"):
        LmsSheet(sheet("", ""), "1-marking", 30, None)


def test_a_renamed_copy_stands_out_but_what_many_share_does_not():
    cells = classroom.by_id(solved())
    usual = "\n".join(cell.source for key, cell in cells.items() if key.endswith("-answer"))
    text = (ROOT / "tests" / "programs" / "long_winded.py").read_text()
    codes = {f"usual {n}": usual for n in range(8)} | {"other": text[6000:9000]}
    codes |= {"first": text[:3500], "copy": "# mine\n" + text[:3500].replace("square", "cell")}
    assert [{pair.first, pair.second} for pair in similar_pairs(codes)] == [{"first", "copy"}]
