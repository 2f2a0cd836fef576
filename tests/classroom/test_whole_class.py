"""A messy class of 30 goes from each platform's download to its upload, by the real checker."""

import csv
import html
import re
from pathlib import Path

import pytest

import exercise
import uploading
from course_checker import course
from course_checker.course import mark as real_mark
from course_checker.stages import stage
from handing_in import read_sheet, write
from made_up_class import PLATFORMS, UNREADABLE, WORK, Pupil, download, export, pupils
from students import THOROUGH, TRUST, run

pytestmark = pytest.mark.slow
WEEKS = {"1-3": (1, 2, 3), "10-12": (10, 11, 12)}
ABSENT = Pupil(30, "", "plain")
FROM_THE_MODEL = {"finished", "helper", "below the guard", "random.py", "loop", "model"}
known_marks = {}


def mark_once(path, steps):
    """Mark each kind of work only once for all these tests."""
    files = [path.with_name(name) for name in ("game.py", "shapes.py", "random.py")]
    key = (tuple(steps), *(file.exists() and file.read_bytes() for file in files))
    if key not in known_marks:
        known_marks[key] = real_mark(path, steps)
    return known_marks[key]


def marks_by_itself(work, week):
    """Mark some work as it lies on the student's own computer."""
    write(WORK[work], Path("own", work))
    return mark_once(Path("own", work, "game.py"), WEEKS[week])


def grade(monkeypatch, *arguments):
    if THOROUGH:
        assert run(*arguments, errors="replace").returncode == 0
    else:
        monkeypatch.setattr(course, "mark", mark_once)
        monkeypatch.setattr(exercise, "Comparer", uploading.first_comparer)
        assert uploading.run(*arguments, *TRUST) == 0


def check_row(row, pupil, platform, week):
    """Hold one row of the marks to what the same work earns by itself."""
    marks = None if pupil.way in UNREADABLE else marks_by_itself(pupil.work, week)
    points = {name: round(share, 2) for name, share in marks.points.items()} if marks else {}
    assert {name: float(row[name]) for name in course.STEP_NAMES if row[name]} == points
    assert row["total"] == (f"{sum(points.values()):g}" if points else "")
    assert row["id"] == pupil.id(platform) and row["student"] in row["feedback"]
    if not marks:
        assert pupil.way in row["note"] and row["verdict"] == "not marked"
        return
    assert row["verdict"] == marks.verdict and row["note"].startswith(marks.note)
    notes = {
        "late": pupil.way == "late" and platform in ("Canvas", "Moodle"),
        "2 attempts": pupil.way == "again" and platform != "Moodle",
        "look into: same code as": pupil.work == "twin",
        "same as the model answer": pupil.work in FROM_THE_MODEL,
        "same as what `start --after": pupil.work in ("week 1", "behind"),
    }
    shown = row["note"].removeprefix(marks.note).replace("latest", "")
    assert {words: words in shown for words in notes} == notes
    assert bool(shown) == any(notes.values()), shown
    assert "look into" not in Path(row["feedback"]).read_text(encoding="utf-8")


def cells_after(book, cells, row):
    """Give a gradebook's row as it must be in the upload."""
    mark = f"{round(float(row['total']) / 3 * book.maximum, 2):g}"
    after = [*cells[: book.naming], mark.replace(".", cells[book.column][1])]
    if book.rows[0][-1] == "Feedback comments":
        after.append(f"<pre>{Path(row['feedback']).read_text(encoding='utf-8').rstrip()}</pre>")
    return after + ["#"] * (cells[-1] == "#")


@pytest.mark.parametrize("week", WEEKS if THOROUGH else ["1-3"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_from_the_download_to_the_upload(monkeypatch, platform, week):
    everyone = pupils()
    book = export(platform, [ABSENT, *everyone])
    write({"download.zip": download(platform, everyone), book.name: book.to_bytes()})
    column = [] if platform == "Moodle" else ["--column", "tetris"]
    flags = ["--steps", week, "--csv", "week.csv", "--gradebook", book.name, *column]
    grade(monkeypatch, "grade", "build", "download.zip", *flags, "--replace")

    rows, expected = read_sheet("week.csv"), []
    assert len(rows) == len(list(Path("week-feedback").iterdir())) == 30
    for pupil, cells in zip(everyone, book.rows[-30:]):
        row = rows[pupil.student(platform)]
        check_row(row, pupil, platform, week)
        if row["total"]:
            expected.append(cells_after(book, cells, row))
    upload = book.read("week-upload" + Path(book.name).suffix)[len(book.rows) - 31 :]
    assert [list(map(html.unescape, cells)) for cells in upload] == expected


@pytest.mark.parametrize(
    "work, week, verdict",
    [
        ("finished", "10-12", "pass"), ("week 1", "1-3", "pass"), ("twin", "10-12", "2 of 3 steps"),
        ("behind", "1-3", "2 of 3 steps"), ("week 1", "10-12", "0 of 3 steps"),
    ],
)  # fmt: skip
def test_the_verdict_is_about_the_week(work, week, verdict):
    marks = marks_by_itself(work, week)
    assert marks.verdict == verdict and len(marks.points) == 3


@pytest.mark.parametrize(
    "work, is_marked, note",
    [
        ("helper", True, ""),
        ("typo", False, r"syntax error in game\.py, line \d+: .*"),
        ("pygame", False, "not the course's starting file"),
        ("below the guard", True, "cannot be played: draw_game .*"),
        ("random.py", True, r"cannot be played: random\.py .*"),
    ],
)
def test_the_checker_gives_the_note_that_each_row_was_held_to(work, is_marked, note):
    marks = marks_by_itself(work, "1-3")
    assert bool(marks.points) == is_marked and re.fullmatch(note, marks.note)


def test_a_step_that_is_half_done_is_not_counted_as_done():
    write({"kim/game.py": stage(8).replace("def main(", "def get_score(n): return 0\ndef main(")})
    flags = ["--steps", "7-8", "--csv", "marks.csv", "--semicolon"]
    assert run("grade", "build", "kim", *flags).returncode == 0
    heading, row = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines(), delimiter=";")
    kim = dict(zip(heading, row))
    assert kim["clearing"].startswith("0,") and kim["total"] == "1" + kim["clearing"][1:]
    assert (kim["landing"], kim["turning"], kim["verdict"]) == ("", "1", "1 of 2 steps")


@pytest.mark.skipif(not THOROUGH, reason="it is for timing: set THOROUGH=1")
def test_a_hundred_students():
    write({"download.zip": download("Canvas", pupils(100))})
    assert run("grade", "build", "download.zip", "--csv", "all.csv").returncode == 0
    assert len(read_sheet("all.csv")) == 100
