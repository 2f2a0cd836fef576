"""An upload is the teacher's export, byte for byte, but for the cells that were to be filled."""

import codecs
from pathlib import Path

import pytest

from common.commands import Refusal
from common.records import NOT_MARKED, Marks, Scheme
from handing_in import read_sheet, write, zipped
from teacher.grading import Order, grade


def by_text(path):
    """Give each of two columns the share that is written in the file."""
    if path.read_text() == "typo":
        return Marks({}, NOT_MARKED, "Line 3", "syntax error at line 3")
    return Marks(dict.fromkeys("ab", float(path.read_text())), "", 'Try "\\" if é < 1,\nor ;')


SCHEME = Scheme("build", "game.py", [*"abc"], by_text, counted=[*"ab"])
CANVAS_WORK = {
    "leekim_4711_901_game.py": "0.25", "wubo_4712_902_game.py": "typo",
    "ngcy_4713_903_game.py": "1", "ozdi_4714_904_game.py": "0", "guest_4799_905_game.py": "1",
}  # fmt: skip
MOODLE_WORK = {
    "Kim Lee_4711_assignsubmission_file/game.py": "0.25",
    "Bo Wu_4712_assignsubmission_file/game.py": "typo",
}
BLACKBOARD_WORK = {
    "Week_1_klee3_attempt_2026-10-05-21-04-33_game.py": "0.25",
    "Week_1_bwu_attempt_2026-10-05-21-04-33_game.py": "typo",
}

# In each export, {old|new} stands for a cell that must change.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Tetris week 1 (77),Tetris week 10 (78),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,3.00,(read only)
"Lee, Kim",4711,007,klee3,A,{|2.5},1.50,50.00
"Wu, Bo",4712,008,bwu,A,4.00,,
"Ng, Cy",4713,009,cng,A,EX,,
"Oz, Dï",4714,010,doz,A,{9.00|0},,
"Lee, Kim",4715,011,klee4,A,,,
"""
COMMENT = (
    '"<pre>Kim Lee\nFile: Kim Lee_4711_assignsubmission_file/game.py\nPoints: 0.5 of 2\n\n'
    'Try &quot;\\&quot; if &#233; &lt; 1,\nor ;</pre>"'
)
MOODLE = f"""\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 4711","Kim Lee",k@example.org,"Submitted for grading - 2 hours late",{{|2.5}},10.00,\
Yes,"Monday, 5 October 2026, 9:04 PM",-,{{|{COMMENT}}}
"Participant 4712","Bo Wu",b@example.org,"Submitted for grading",,10.00,Yes,-,-,"See ""me""
today"
"""
GERMAN_MOODLE = f"""\
ID,"Vollständiger Name",Status,Gruppe,Bewertung,Bestwertung,"Bewertung kann geändert werden",\
"Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in4711,"Kim Lee","Zur Bewertung abgegeben",A,{{|"2,5"}},"10,00",Ja,-,-,{{|{COMMENT}}}
Teilnehmer/in4712,"Bo Wu","Zur Bewertung abgegeben",A,"1,00","10,00",Ja,-,-,
"""
BLACKBOARD = """\
\ufeff"Last Name","First Name","Username","Total [Total Pts: up to 3 Score] |1",\
"Week 1 [Total Pts: 3 Score] |12345","Group [Total Pts: 0 Text] |7"\r
"Lee","Kïm","KLee3","0.00",{"Needs Grading"|"0.75"},"x"\r
"Wu","Bo","bwu","0.00","Needs Grading",""\r
"""
TABBED = BLACKBOARD.replace('","', '"\t"').replace('",{', '"\t{').replace('},"', '}\t"')
EUROPEAN = """\
Student;ID;SIS User ID;SIS Login ID;Section;Tetris week 1 (77)\r
    Points Possible;;;;;10\r
Lée, Kim;4711.0;007;klee3;A;{|2,5}"""


def side(export, which):
    """Give an export as it is before (0) or after (1)."""
    head, *rest = export.split("{")
    for part in rest:
        cell, after = part.split("}")
        head += cell.split("|")[which] + after
    return head


def fill(work, data, column=None, name="export.csv"):
    write({"class.zip": zipped(work), name: data})
    grade(SCHEME, ["class.zip"], Order(Path("week1.csv"), gradebook=Path(name), column=column))
    assert Path(name).read_bytes() == data
    return Path("week1-upload" + Path(name).suffix).read_bytes()


EXPORTS = {
    "Canvas": (CANVAS_WORK, CANVAS, "utf-8", "week 1", "grades.csv"),
    "Canvas, saved by Excel in Europe": (CANVAS_WORK, EUROPEAN, "cp1252", None, "grades.csv"),
    "Moodle": (MOODLE_WORK, MOODLE, "utf-8", None, "Grades-CS101.csv"),
    "Moodle in German": (MOODLE_WORK, GERMAN_MOODLE, "utf-8", None, "Bewertungen.csv"),
    "Blackboard": (BLACKBOARD_WORK, BLACKBOARD, "utf-8", None, "gc_101.csv"),
    "Blackboard with tabs": (BLACKBOARD_WORK, TABBED, "utf-16-le", None, "gc_101.xls"),
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_only_the_marks_change(kind):
    work, export, encoding, column, name = EXPORTS[kind]
    upload = fill(work, side(export, 0).encode(encoding), column, name)
    assert upload == side(export, 1).encode(encoding)
    assert Path("week1.csv").read_text("utf-8-sig").startswith('"student","a",')


def test_all_that_was_not_simply_filled_is_listed(capsys):
    fill(CANVAS_WORK, side(CANVAS, 0).encode(), "Tetris week 1 (77)")
    assert capsys.readouterr().out.partition("\n\n")[2].splitlines() == [
        'week1-upload.csv is for Canvas. It has marks for 2 of 5 students in "Tetris week 1 (77)", '
        "out of 10.00.",
        "An earlier mark is replaced:", "  Oz, Dï (4714): 9.00 by 0",
        "Excused, so left as found:", "  Ng, Cy (4713)",
        "Handed in, but not in the gradebook:", "  guest (4799)",
        "In the gradebook, but no work found:", "  Lee, Kim (4715)",
        "Not marked, so left as found:", "  Wu, Bo (4712)",
    ]  # fmt: skip


def test_moodles_worksheet_tells_who_was_late():
    fill(MOODLE_WORK, side(MOODLE, 0).encode())
    notes = [row["note"] for row in read_sheet("week1.csv").values()]
    assert notes == ["syntax error at line 3", "late"]


def test_work_with_no_id_is_matched_by_name_and_never_by_a_guess(capsys):
    work = {
        "game - Di Oz.py": "0", "game - Kim Lee.py": "1",  # There are two Kim Lees.
        "game - Bo Wu.py": "1", "game - Wu Bo.py": "1", "game - Cy.py": "1",
    }  # fmt: skip
    export = CANVAS.replace("{|2.5}", "")
    assert fill(work, side(export, 0).encode(), "week 1") == side(export, 1).encode()
    said = capsys.readouterr().out
    assert "more than one row fits:\n  Kim Lee: Lee, Kim (4711) or Lee, Kim (4715)\n" in said
    assert "other work fits the same row:\n  Bo Wu\n  Wu Bo\n" in said
    assert "not in the gradebook:\n  Cy\n" in said


def test_one_platforms_number_is_not_taken_for_anothers():
    export = side(CANVAS, 0).encode()
    work = {"Eve Adams_4711_assignsubmission_file/game.py": "1"}
    assert fill(work, export, "week 1") == export


BOTH = "\n  Tetris week 1 (77)\n  Tetris week 10 (78)"


@pytest.mark.parametrize(
    "data, column, words",
    [
        (side(CANVAS, 0), None, f"could take the marks. Give --column one of these:{BOTH}"),
        (side(CANVAS, 0), "tetris", BOTH),
        (side(CANVAS, 0), "Current Score", "no column is 'Current Score'"),
        (side(MOODLE, 0).replace("Maximum Grade", "Scale"), None, "no column with a maximum"),
        ("name,mark\nKim,3\n", None, "is not a gradebook"),
        ("", None, "is not a gradebook"),
        (zipped({"xl/workbook.xml": ""}), None, "Excel's own format"),
        (codecs.BOM_UTF16_LE + b"a", None, "is damaged"),
    ],
    ids=range(8),
)
def test_a_doubt_is_refused_before_anything_is_marked(capsys, data, column, words):
    with pytest.raises(Refusal) as refusal:
        fill(CANVAS_WORK, data, column)
    assert words in str(refusal.value)
    assert list(Path().glob("week1*")) == [] and capsys.readouterr() == ("", "")


def test_an_upload_is_never_overwritten():
    write({"week1-upload.csv": "mine"})
    with pytest.raises(Refusal, match=r"week1-upload\.csv already exists"):
        fill(MOODLE_WORK, side(MOODLE, 0).encode())
    assert [path.read_text() for path in Path().glob("week1*")] == ["mine"]
