"""An upload holds what its platform needs to take the new marks, and nothing else."""

import codecs
from pathlib import Path

import pytest

from handing_in import read_sheet, write, zipped
from uploading import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    GERMAN_MOODLE,
    MOODLE,
    canvas_marks,
    cells,
    grade,
    moodle_marks,
    run,
    upload,
)

WEEK_1 = "--steps", "1-3", "--gradebook", "export.csv"
CANVAS_WORK = {
    "leekim_4711_901_game.py": "2.25", "wubo_4712_902_game.py": "3", "ngcy_4713_903_game.py": "3",
    "ozdï_4714_904_game.py": "typo", "guest_4799_905_game.py": "3",
}  # fmt: skip
MOODLE_WORK = {
    "Kim Lee_4711_assignsubmission_file/game.py": "2.25",
    "Bo Wu_4712_assignsubmission_file/game.py": "3",
    "Cy Ng_4713_assignsubmission_file/game.py": "3",
}
BLACKBOARD_WORK = {
    "Week_1_klee3_attempt_2026-10-05-21-04-33_game.py": "2.25",
    "Week_1_bwu_attempt_2026-10-05-21-04-33_game.py": "3",
}
BRIGHTSPACE_WORK = {
    "72-90210 - Kim Lee - Oct 5, 2026 926 PM/game.py": "2.25",
    "71-90210 - Bo Wu - Oct 5, 2026 926 PM/game.py": "3",
}
COMMENT = (
    '"<pre>Kim Lee\nFile: Kim Lee_4711_assignsubmission_file/game.py\nPoints: 2.25 of 3\n\n'
    'Try &quot;\\&quot; if &#233; &lt; 1,\nor ;</pre>"'
)
# The work, the export, and the lines of the upload. Bo has another mark already.
UPLOADS = {
    "Canvas": (CANVAS_WORK, CANVAS, [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)",
        "    Points Possible,,,,,10.00",
        '"Lee, Kim",4711,007,klee3,A,7.5']),
    "Moodle": (MOODLE_WORK, MOODLE, [
        "\ufeffIdentifier,Full name,Grade,Last modified (grade),Feedback comments",
        f"Participant 4711,Kim Lee,7.5,-,{COMMENT}"]),
    "Moodle in German": (MOODLE_WORK, GERMAN_MOODLE, [
        "ID,Vollständiger Name,Bewertung,Zuletzt geändert (Bewertung),Feedback als Kommentar",
        f'Teilnehmer/in4711,Kim Lee,"7,5",-,{COMMENT}']),
    "Blackboard": (BLACKBOARD_WORK, BLACKBOARD, [
        '\ufeff"Last Name","First Name","Username","Week 1 [Total Pts: 10 Score] |12345"',
        '"Lee","Kim","KLee3","7.5"']),
    "Brightspace": (BRIGHTSPACE_WORK, BRIGHTSPACE, [
        "OrgDefinedId,Username,Week 1 Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs "
        "CategoryWeight:20>,End-of-Line Indicator",
        "#0071,#klee3,7.5,#"]),
}  # fmt: skip


@pytest.mark.parametrize("kind", UPLOADS)
def test_the_upload_holds_only_what_must_change(kind, capsys):
    work, export, lines = UPLOADS[kind]
    write({"export.csv": export})
    column = [] if "Moodle" in kind else ["--column", "week 1"]
    assert grade(work, *WEEK_1, *column) == 0
    assert Path("week-upload.csv").read_bytes().decode() == "\r\n".join([*lines, ""])
    assert Path("export.csv").read_bytes() == export.encode()
    said = capsys.readouterr().out
    assert "stays unless you give --replace:\n  " in said
    assert ("Allow updating records" in said) == (kind == "Moodle in German")
    assert ("Locked, so left as found:\n  Cy Ng (4713)" in said) == ("Moodle" in kind)


@pytest.mark.system
@pytest.mark.parametrize(
    "export, encoding, separator, mark",
    [
        (BLACKBOARD.replace('","', '"\t"').lstrip("\ufeff"), "utf-16", "\t", "7.5"),
        ("Student;ID;Section;Tetris (7)\nPoints Possible;;;10\nLée, Kim;4711.0;A;", "cp1252", ";",
         "7,5"),
    ],
    ids=["Blackboard's .xls", "saved by Excel in Europe"],
)  # fmt: skip
def test_the_upload_is_written_as_the_export_was(export, encoding, separator, mark):
    write({"week.csv": "student,total\nKim Lee,7.5", "gc.xls": export.encode(encoding)})
    assert run("upload", "week.csv", "--gradebook", "gc.xls") == 0
    kim = cells("week-upload.xls", encoding, separator)[-1]
    assert kim[0] in ("Lee", "Lée, Kim")
    assert kim[-1] == mark


def test_all_who_do_not_simply_get_their_mark_are_listed(capsys):
    write({"export.csv": CANVAS})
    grade(CANVAS_WORK, *WEEK_1, "--column", "Week 1 (77)")
    assert capsys.readouterr().out.partition("\n\n")[2].splitlines() == [
        'Import week-upload.csv in Canvas. It has marks from week.csv for 1 of 5 students in '
        '"Week 1 (77)". A total of 3 becomes 10.',
        "A different mark is there, and stays unless you give --replace:",
        "  Wu, Bo (4712): 4.00, not 10",
        "Excused, so left as found:", "  Ng, Cy (4713)",
        "Handed in, but not in the gradebook:", "  guest (4799)",
        "In the gradebook, but no work found:", "  Lee, Kim (4715)",
        "Not marked, so left as found:", "  Oz, Dï (4714): syntax error at line 3",
        "To say whose some work is, such as a team's, give a --roster.",
    ]  # fmt: skip


def test_replace_changes_a_mark_but_excuses_nobody_less(capsys):
    write({"export.csv": CANVAS})
    grade(CANVAS_WORK, *WEEK_1, "--column", "week 1", "--replace")
    assert canvas_marks() == {"4711": "7.5", "4712": "10"}
    assert "An earlier mark is replaced:\n  Wu, Bo (4712): 4.00 by 10" in capsys.readouterr().out


@pytest.mark.parametrize("old", ["0", "0.00", "-1", "see me"])
def test_whatever_the_teacher_has_entered_is_a_mark(old):
    export = CANVAS.replace(",4.00,", f",{old},")
    assert upload("student,total\nBo Wu,5", export, "--column", "week 1") == 0
    assert canvas_marks() == {}


def test_a_mark_that_is_there_already_is_not_sent_again(capsys):
    assert upload("student,total\nBo Wu,4", CANVAS, "--column", "week 1", "--replace") == 0
    assert not Path("week-upload.csv").exists()
    assert "1 of 5 students have their mark already" in capsys.readouterr().out


@pytest.mark.parametrize("flags, start", [([], "Well done"), (["--replace"], "<pre>Dï Oz")])
def test_the_teachers_own_comment_stays(flags, start):
    write({"export.csv": MOODLE})
    grade({**MOODLE_WORK, "Dï Oz_4714_assignsubmission_file/game.py": "3"}, *WEEK_1, *flags)
    assert "Cy Ng" not in moodle_marks()
    assert moodle_marks()["Dï Oz"] == "10"
    assert cells()[-1][-1].replace("&#239;", "ï").startswith(start)


def test_moodles_worksheet_tells_who_was_late():
    write({"export.csv": MOODLE})
    grade(MOODLE_WORK, *WEEK_1)
    assert [row["note"] for row in read_sheet("week.csv").values()] == ["", "", "2 hours late"]


@pytest.mark.parametrize(
    "words",
    ["Final Grade", "Final Score", "Final Points", "Current Grade", "Current Score",
     "Current Points", "Override Grade", "Override Score", "Override Status"],
)  # fmt: skip
def test_a_title_that_canvas_would_drop_keeps_its_number_and_loses_those_words(words):
    export = CANVAS.replace("Week 1 (77)", f"Tetris {words}s (77)")
    assert upload("student,total\nDi Oz,5", export, "--column", "tetris") == 0
    assert words not in cells()[0][-1] and cells()[0][-1].endswith(" (77)")
    assert canvas_marks() == {"4714": "5"}


def test_a_name_stays_text_in_the_upload():
    export = CANVAS.replace('"Oz, Dï"', "=1+1")
    upload("student,total,id\n'=1+1,5,4714", export, "--column", "week 1")
    assert cells()[-1] == ["'=1+1", "4714", "010", "doz", "A", "5"]


BOTH = "\n  Week 1 (77)\n  Week 10 (78)"
NOT_POINTS = "holds percentages, letters or the like"
UNKNOWN = "is not a gradebook"
REFUSED = [
    (CANVAS, None, f"could take the marks. Give --column one of these:{BOTH}"),
    (CANVAS, "week", BOTH),
    (CANVAS, "Current Score", "no column is 'Current Score'"),
    (BRIGHTSPACE, "Labs", "no column is 'Labs'"),
    (CANVAS.replace("4.00", "40%"), "week 1", NOT_POINTS),
    (CANVAS.replace("4.00", "B+"), "week 1", NOT_POINTS),
    (MOODLE.replace("Maximum Grade", "Scale"), None, NOT_POINTS),
    (BLACKBOARD.replace("10 Score", "10 Percentage"), None, NOT_POINTS),
    (BLACKBOARD.replace("10 Score", "10 Letter"), None, NOT_POINTS),
    (BLACKBOARD.replace("10 Score", "10 Complete/Incomplete"), None, NOT_POINTS),
    (BLACKBOARD.replace("Total Pts: 10 Score", "Gesamtpunkte: 10 Prozentsatz"), None, NOT_POINTS),
    (BRIGHTSPACE.replace("1 Points Grade", "1 Scheme Symbol"), "week 1", NOT_POINTS),
    (BRIGHTSPACE.replace("Grade <Numeric MaxPoints:1>", "Grade <PassFail MaxPoints:1>"), "quiz",
     NOT_POINTS),
    ("name,mark\nKim,3\n", None, UNKNOWN),
    ("Number,Name,Mark,Out of\ns4711,Kim Lee,,10\ns4712,Bo Wu,,10\n", None, UNKNOWN),
    ("No,Name,Grade,Max,Notes (all)\nStudent 4711,Kim Lee,,10,\nStudent 4712,Bo Wu,,10,\n", None,
     UNKNOWN),
    ("First name,Last name,ID number,Assignment: Week 1 (Real)\nKim,Lee,4711,-\n", None, UNKNOWN),
    ("", None, UNKNOWN),
    (zipped({"xl/workbook.xml": ""}), None, "Excel's own format"),
    (codecs.BOM_UTF16_LE + b"a", None, "is damaged"),
]  # fmt: skip


@pytest.mark.parametrize("export, column, words", REFUSED, ids=range(len(REFUSED)))
def test_a_doubt_is_refused_before_anything_is_marked(capsys, export, column, words):
    write({"export.csv": export})
    assert grade(CANVAS_WORK, *WEEK_1, *(["--column", column] if column else [])) == 2
    said = capsys.readouterr()
    assert words in said.err
    assert said.out == ""
    assert list(Path().glob("week*")) == []


def test_an_upload_is_never_overwritten(capsys):
    write({"week-upload.csv": "mine"})
    assert upload("student,total\nKim Lee,5", MOODLE) == 0
    assert moodle_marks("week-upload-2.csv") == {"Kim Lee": "5"}
    assert "Import week-upload-2.csv" in capsys.readouterr().out
    assert upload("student,total\nKim Lee,5", MOODLE, "--csv", "week-upload.csv") == 2
    assert Path("week-upload.csv").read_text() == "mine"
