"""`upload` reads the marks' spreadsheet as a teacher leaves it."""

import csv
import html
import io
from pathlib import Path

import pytest

from handing_in import read_sheet, write
from helpers import SAMPLES
from uploading import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    canvas_marks,
    cells,
    grade,
    moodle_marks,
    run,
    upload,
)

EXPORT = """\
Student,ID,Section,Tetris (77)
    Points Possible,,,12
"Lee, Kim",4711,A,
"Oz, Dï",4714,A,
"李, 明",4716,A,
Ada,4717,A,
"""
WORK = {
    "leekim_4711_901_game.py": "3",
    "ozdï_4714_902_game.py": "typo",
    "李明_4716_903_game.py": "2.25",
}


def edited(totals, separator=",", decimal=".", encoding="utf-8"):
    """Save week.csv again with some other totals, much as Excel would."""
    rows = read_sheet("week.csv")
    for student, total in totals.items():
        rows[student]["total"] = total
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(next(iter(rows.values())))
    for row in rows.values():
        writer.writerow(
            cell.replace(".", decimal) if cell[:1].isdigit() else cell for cell in row.values()
        )
    return text.getvalue().encode(encoding, "replace")


@pytest.mark.system
@pytest.mark.parametrize(
    "style", [(",", ".", "utf-8-sig"), (";", ",", "cp1252"), ("\t", ",", "utf-16"), (",", ",")]
)
def test_edited_totals_are_scaled_however_excel_saves_them(style, capsys):
    grade(WORK, "--steps", "1-3")
    assert upload(edited({"leekim": "2.7", "ozdï": "1"}, *style), EXPORT) == 0
    assert canvas_marks() == {"4711": "10.8", "4714": "4", "4716": "9"}
    assert "only the total counts:\n  leekim: 2.7, not 3\n" in capsys.readouterr().out


def test_a_sheet_in_which_only_the_teacher_has_marked_is_still_out_of_the_weeks_steps():
    grade({"Ada/game.py": "typo"}, "--week", "1")
    assert upload(edited({"Ada": "2"}), EXPORT, "--week", "1") == 0
    assert canvas_marks() == {"4717": "8"}


def test_a_column_that_the_teacher_adds_is_no_step():
    sheet = "student,well,block,keys,penalty,total,verdict\nKim Lee,1,1,1,1,2,pass"
    upload(sheet, EXPORT)
    assert canvas_marks() == {"4711": "8"}


@pytest.mark.parametrize(
    "flags, mark", [([], "8"), (["--out-of", "16"], "6"), (["--steps", "1-8"], "12")]
)
def test_a_sheet_made_by_hand_is_in_the_columns_own_points_unless_a_flag_says(flags, mark):
    assert upload("Student,Total\nKim Lee,8\nAda,", EXPORT, *flags) == 0
    assert canvas_marks() == {"4711": mark}


@pytest.mark.parametrize("total", ["2,5", "２．５", "۲٫۵", "2۔50"])
def test_a_total_may_be_typed_in_any_script(total):
    assert upload(f'student,total\nKim Lee,"{total}"', EXPORT) == 0
    assert canvas_marks() == {"4711": "2.5"}


@pytest.mark.parametrize("total", ["25", "-1", "80%", "2/3", "=B2*0.9", "#VALUE!", "02. Mai"])
def test_a_total_that_is_not_points_is_refused_by_its_row(total, capsys):
    assert upload(f"student,total\nAda,1\nKim Lee,{total}", EXPORT, "--out-of", "3") == 2
    assert "week.csv, row 3: " in capsys.readouterr().err
    assert canvas_marks() == {}


def test_moodles_comment_tells_of_a_total_that_was_edited():
    grade({"Kim Lee_4711_assignsubmission_file/game.py": "3"}, "--steps", "1-3")
    upload(edited({"Kim Lee": "1.5"}), MOODLE)
    assert moodle_marks() == {"Kim Lee": "5"}
    assert cells()[1][-1].startswith("<pre>Your teacher gives you 1.5 of 3.\n\nBefore that")


def test_the_teachers_reason_comes_before_the_checkers_report():
    grade({"Kim Lee_4711_assignsubmission_file/game.py": "3"}, "--steps", "1-3")
    heading, row = edited({"Kim Lee": "2"}).decode().splitlines()
    upload(f"{heading},Comment\n{row},A day late", MOODLE)
    assert cells()[1][-1].startswith("<pre>Your teacher gives you 2 of 3.\n\nA day late\n\nBefore")


@pytest.mark.parametrize("title", ["comment", "feedback"])
def test_a_sheet_made_by_hand_may_have_comments(title, capsys):
    sheet = f"student,total,{title}\nKim Lee,8,Good <b>ghost"
    upload(sheet, MOODLE)
    assert cells()[1][-1] == "<pre>Good &lt;b&gt;ghost</pre>"
    upload(sheet, EXPORT)
    assert "has no column for one:\n  Lee, Kim" in capsys.readouterr().out


def test_totals_that_look_like_anothers_scale_need_out_of(capsys):
    sheet = "student,total\nKim Lee,5\nAda,4\nDi Oz,2.5"
    assert upload(sheet, EXPORT) == 2
    assert "--out-of" in capsys.readouterr().err
    assert upload(sheet, EXPORT, "--out-of", "5") == 0
    assert canvas_marks() == {"4711": "12", "4714": "6", "4717": "9.6"}


def test_a_copied_row_does_not_bring_anothers_feedback(capsys):
    grade({"Dï Oz/game.py": "3"}, "--steps", "1-3")
    upload(Path("week.csv").read_text("utf-8").replace('"Dï Oz"', '"Kim Lee"'), MOODLE)
    assert moodle_marks() == {"Kim Lee": "10"}
    assert "Oz" not in html.unescape(Path("week-upload.csv").read_text("utf-8"))
    assert "Gets no comment" in capsys.readouterr().out


# ---- Which steps count ---------------------------------------------------------------------------


@pytest.mark.parametrize("done, week, mark", [("3", "1", "12"), ("5", "2", "8")])
def test_without_steps_a_week_is_not_marked_out_of_twelve(done, week, mark, capsys):
    write({"export.csv": EXPORT})
    assert grade({"Ada/game.py": done}, "--gradebook", "export.csv") == 2
    assert run("upload", "week.csv", "--gradebook", "export.csv") == 2
    assert capsys.readouterr().err.count(f"--week {week}") == 2
    assert canvas_marks() == {}
    assert run("upload", "week.csv", "--gradebook", "export.csv", "--week", week) == 0
    assert canvas_marks() == {"4717": mark}


def test_one_keen_student_does_not_make_all_steps_count():
    write({"export.csv": EXPORT})
    work = {f"{name}/game.py": "3" for name in ("Kim Lee", "b", "c", "d", "e")}
    assert grade({**work, "Ada/game.py": "12"}, "--gradebook", "export.csv") == 2
    assert canvas_marks() == {}


@pytest.mark.parametrize("ada, flags", [("12", []), ("3", ["--steps", "1-12"])])
def test_all_steps_count_at_the_end_or_when_named(ada, flags):
    write({"export.csv": EXPORT})
    grade({"Kim Lee/game.py": "3", "Ada/game.py": ada}, "--gradebook", "export.csv", *flags)
    assert canvas_marks() == {"4711": "3", "4717": ada}


def test_steps_that_were_not_marked_are_refused(capsys):
    grade(WORK, "--steps", "1-3")
    assert upload(edited({}), EXPORT, "--steps", "4-6") == 2
    assert "has no points for `walls`" in capsys.readouterr().err


# ---- Released sheets -----------------------------------------------------------------------------


@pytest.mark.parametrize(
    "sample, kim", [("build-1.1.0", "6"), ("build-1.2.0", "6"), ("week-1-semicolon-1.2.0", "12")]
)
def test_a_released_sheet_opens(sample, kim):
    upload((SAMPLES / f"marks-{sample}.csv").read_bytes(), EXPORT.replace('"Lee, Kim"', "Kim"))
    assert canvas_marks() == {"4711": kim, "4717": "12"}


@pytest.mark.slow
def test_a_released_sheet_of_an_exercise_opens(capsys):
    upload((SAMPLES / "marks-collision-1.1.0.csv").read_bytes(), EXPORT)
    assert canvas_marks() == {"4717": "0"}
    assert "A total of 6 becomes 12" in capsys.readouterr().out


@pytest.mark.parametrize(
    "platform, export, id",
    [("canvas", CANVAS, "4711"), ("moodle", MOODLE, "Participant 4711"),
     ("blackboard", BLACKBOARD, "KLee3")],
    ids=["canvas", "moodle", "blackboard"],
)  # fmt: skip
def test_the_first_sheets_have_the_id_within_the_name(platform, export, id):
    sheet = (SAMPLES / f"marks-{platform}-1.1.0.csv").read_bytes()
    column = [] if platform == "moodle" else ["--column", "week 1"]
    assert upload(sheet, export, "--steps", "1-3", *column) == 0
    (kim,) = [row for row in cells() if id in row]
    assert "10" in kim
