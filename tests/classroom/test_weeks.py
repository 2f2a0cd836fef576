"""--week names the steps, the sheet and the column, and no week's marks go to another's column."""

import itertools
import json
import re
import shlex
import zipfile
from pathlib import Path

import pytest

from common.records import FailedCheck, Marks
from course_checker import course
from course_checker.stages import stage
from course_checker.steps import WEEKS
from handing_in import read_sheet, write
from students import TRUST
from teacher.finding.file_choice import Submission
from teacher.marking.hardest import hardest_checks
from teacher.marking.marker import Graded
from teacher.uploading.week_titles import weeks_in
from uploading import (
    BLACKBOARD,
    BRIGHTSPACE,
    MOODLE,
    canvas_marks,
    cells,
    grade,
    grade_as_typed,
    moodle_marks,
    run,
    upload,
)

WORK = {"leekim_11_901_game.py": "6", "wubo_12_902_game.py": "4.5", "ngcy_13_903_game.py": "3"}
WEEK_1_MARKS = {"11": "10", "12": "10", "13": "10"}
WEEK_2_MARKS = {"11": "10", "12": "5", "13": "0"}
NO_COLUMN = "no column is plainly for week 2"
FOUR_WEEKS = [f"Tetris week {week} (7{week})" for week in (1, 2, 3, 4)]


def canvas(titles):
    quoted_titles = ",".join(f'"{title}"' for title in titles)
    lines = [f"Student,ID,Section,{quoted_titles}", "Points Possible,," + ",10" * len(titles)]
    return "\n".join([*lines, '"Lee, Kim",11,A', '"Wu, Bo",12,A', '"Ng, Cy",13,A'])


def grade_into(titles, flags, work=WORK):
    write({"export.csv": canvas(titles)})
    return grade_as_typed(work, "--gradebook", "export.csv", *shlex.split(flags))


def uploads():
    return list(Path().glob("*-upload*"))


# ---- Titles --------------------------------------------------------------------------------------

SPELLINGS = """
    Week #|week#|WEEK 0#|wk#|Wk. #|Week-#|week_#|Week: #|Week no. #|TetrisWeek#|CS101Week#|W#|W0#
    Woche #|#. Woche|Semaine #|#e semaine|Semana #|#ª semana|Settimana #|Vecka #|Tydzień #|#. hét
    Неделя #|#-я неделя|Εβδομάδα #|ΕΒΔΟΜΑΔΑ #|الأسبوع #|第#周|第#週|#주차|#th week|Tetris #|Tetris-#
"""
AROUND = ["{}", "{} (77)", "Lab 7: {} - 10 points", "CS 101, 2026 {} (due 5 Oct)", "[HW3] {}_game"]


@pytest.mark.parametrize("spelling", re.split(r"\||\n +", SPELLINGS.strip()))
def test_a_week_is_read_however_it_is_spelt_and_whatever_stands_around_it(spelling):
    weeks = [1, 2, 4] if "0#" in spelling else [1, 2, 4, 12]
    for week, around in itertools.product(weeks, AROUND):
        title = around.format(spelling.replace("#", str(week)))
        assert weeks_in(title) == [week], title


@pytest.mark.parametrize(
    "title, weeks",
    [
        ("Week Two", [2]), ("Week IV", [4]), ("Week #2", [2]), ("第二周", [2]),
        ("Ｗｅｅｋ ２", [2]), ("Week - 2", [2]), ("Tetris 4-6", []), ("Tetris - 10 points", []),
        ("الأسبوع ٢", [2]), ("Tetris 1, week 3", [3]), ("Week 2 - 3 steps", [2]),
        ("Weeks 1-3", [1, 2, 3]), ("Week 1 & 2", [1, 2]), ("Week 1 and week 3", [1, 3]),
        ("Tetris (2)", []), ("Tetris 2026", []), ("Lab 2", []), ("HW2", []), ("Quiz 2 (77)", []),
        ("Weekly quiz 2", []), ("2 week project", []), ("Week in review (2)", []), ("CS1 W26", []),
        ("Luke 2", []), ("Week of 2 October", []), ("第十二周", []),
        ("Tetris 2 Oct", []), ("Tetris 2. Oktober", []),
    ],
)  # fmt: skip
def test_other_titles(title, weeks):
    assert weeks_in(title) == weeks


def test_a_title_may_name_a_weeks_steps():
    for week, steps in WEEKS.items():
        assert weeks_in(f"Tetris steps {steps[0]}-{steps[-1]} (77)") == [week]


# ---- --week --------------------------------------------------------------------------------------


def test_the_week_names_the_steps_the_sheet_and_the_column(capsys):
    assert grade_into(["Quiz 2 (70)", *FOUR_WEEKS, "Week 12 (2)"], "--week 2") == 0
    bo = read_sheet("week2.csv")["wubo"]
    assert [bo[step] for step in course.STEP_NAMES[2:7]] == ["", "1", "0.5", "0", ""]
    assert cells("week2-upload.csv")[0][-1] == "Tetris week 2 (72)"
    assert canvas_marks("week2-upload.csv") == WEEK_2_MARKS
    said = capsys.readouterr().out
    assert "The average is 1.5, and 1 got 0." in said and "from week2.csv for 3 of 3" in said
    assert "Take care" not in said


@pytest.mark.parametrize(
    "titles, flags, filled",
    [
        (["Tetris (77)"], "", "Tetris (77)"),
        (["Tetris week 1 (76)", "Woche 2 (77)"], "", "Woche 2 (77)"),
        (["Weeks 1-2 (76)", "wk2 (77)"], "", "wk2 (77)"),
        (["Week 2 (76)", "Week 7 (77)"], "--column 'week 7'", "Week 7 (77)"),
        (["Quiz week 2 (70)", *FOUR_WEEKS], "--column tetris", "Tetris week 2 (72)"),
    ],
)
def test_which_column_a_week_fills(titles, flags, filled):
    assert grade_into(titles, f"--week 2 {flags}") == 0
    assert cells("week2-upload.csv")[0][-1] == filled
    assert canvas_marks("week2-upload.csv") == WEEK_2_MARKS


@pytest.mark.parametrize(
    "titles, flags, words",
    [
        (["Quiz wk2 (70)", *FOUR_WEEKS], "--week 2", ":\n  Quiz wk2 (70)\n  Tetris week 2 (72)\n"),
        (["Quiz week 2 (70)", "Tetris week 8 (77)"], "--week 2", NO_COLUMN),
        (["Reading week 2 (70)", "Tetris part 2 (77)"], "--week 2", NO_COLUMN),
        (["Quiz week 2 (70)", "Tetris week 1 (77)"], "--week 2 --column tetris", NO_COLUMN),
        (["Week 1 (77)"], "--week 2", NO_COLUMN),
        (["Tetris lab 1 (77)"], "--week 2", NO_COLUMN),
        (["Lab 1 (76)", "Lab 2 (77)"], "--week 2", ":\n  Lab 1 (76)\n  Lab 2 (77)\n"),
        (["Week 5 (76)", "Week 6 (77)"], "--week 2 --column week", NO_COLUMN),
        (FOUR_WEEKS, "--week 5", "only the weeks 1 to 4"),
        (FOUR_WEEKS, "--week 2 --steps 1-3", "no step of week 2"),
        (FOUR_WEEKS, "--steps 1-3", "give --week or --csv"),
    ],
)
def test_a_doubt_about_the_week_is_refused_before_anything_is_marked(titles, flags, words, capsys):
    assert grade_into(titles, flags) == 2
    assert words in capsys.readouterr().err
    assert list(Path().glob("week*")) == []


@pytest.mark.parametrize("export", [BLACKBOARD, BRIGHTSPACE], ids=["Blackboard", "Brightspace"])
def test_what_a_platform_adds_to_a_title_is_no_week(export):
    export = export.replace("Category:Labs", "Category:Week 2").replace("|12345", "|2")
    assert upload("student,total\nKim Lee,3", export, "--week", "2") == 2
    assert upload("student,total\nKim Lee,3", export, "--week", "1") == 0
    assert "10" in cells()[1]


@pytest.mark.parametrize(
    "name, flags, status",
    [
        ("Grades-CS1-Tetris week 2-55.csv", "--week 2", 0),
        ("Grades-CS1-Tetris--1 (1).csv", "--week 2", 0),
        ("Grades-CS1-Tetris week 1-2.csv", "--week 2", 2),
        ("Grades-CS1-Tetris week 1-55.csv", "--steps 4-6", 2),
        ("Grades-CS1-Tetris week 7-55.csv", "--week 2 --column Grade", 0),
    ],
)
def test_moodles_worksheet_tells_its_week_by_its_name(name, flags, status):
    write({name: MOODLE})
    assert grade({"Kim Lee/game.py": "4.5"}, "--gradebook", name, *flags.split()) == status
    assert moodle_marks() == ({} if status else {"Kim Lee": "5"})


def test_upload_takes_a_week_too(capsys):
    write({"export.csv": canvas([*FOUR_WEEKS, "Week 5 (75)"])})
    grade_as_typed(WORK, "--week", "2")
    to_export = "--gradebook", "export.csv"
    assert run("upload", "--week", "2", *to_export) == 0
    assert canvas_marks("week2-upload.csv") == WEEK_2_MARKS
    write({"week5.csv": "student,total\nBo Wu,16"})
    assert run("upload", "--week", "5", "--out-of", "20", *to_export) == 0
    assert cells("week5-upload.csv")[0][-1] == "Week 5 (75)"
    assert canvas_marks("week5-upload.csv") == {"12": "8"}
    for flags in "--week 3", "--week 3 --out-of 3", "--week 5":
        assert run("upload", "week2.csv", *flags.split(), *to_export) == 2
        assert "week 2" in capsys.readouterr().err
    assert len(uploads()) == 2


@pytest.mark.slow
def test_check_and_the_autograder_take_a_week_too():
    write({"kim/game.py": stage(5)})
    assert run("check", "build", "kim", "--week", "2", "--json", "results.json") == 1
    tests = json.loads(Path("results.json").read_bytes())["tests"]
    assert [test["name"] for test in tests] == ["walls", "falling", "landing"]
    assert run("pack", "--gradescope", "grader.zip", "--week", "2") == 0
    with zipfile.ZipFile("grader.zip") as grader:
        assert b" --steps 4,5,6 " in grader.read("run_autograder")


# ---- Another week's steps ------------------------------------------------------------------------


@pytest.mark.parametrize("title", ["Week 2", "wk2", "Week 02", "Woche 2", "week 12", "Tetris 2"])
def test_last_weeks_steps_are_refused_until_week_insists(title, capsys):
    titles, flags = ["Week 1 (76)", f"{title} (77)"], f"--steps 1-3 --csv a.csv --column '{title}'"
    assert grade_into(titles, flags) == 2
    assert list(Path().glob("a*")) == []
    assert "give --week 1 --column " in capsys.readouterr().err
    assert grade_into(titles, f"{flags} --week 1") == 0
    assert canvas_marks("a-upload.csv") == WEEK_1_MARKS
    assert "Take care: these are week 1's marks" in capsys.readouterr().out


@pytest.mark.parametrize("flags", ["", "--steps 1-3", "--steps 2", "--out-of 3"])
def test_last_weeks_sheet_is_refused_until_week_insists(flags, capsys):
    write({"export.csv": canvas(["Week 2 (77)"])})
    grade(WORK, "--steps", "1-3")
    command = "upload", "week.csv", "--gradebook", "export.csv"
    assert run(*command, *flags.split()) == 2
    assert "give --week 1 --column " in capsys.readouterr().err
    assert uploads() == []
    assert run(*command, *flags.split(), "--week", "1", "--column", "week 2") == 0
    assert canvas_marks() == WEEK_1_MARKS


@pytest.mark.parametrize(
    "steps, title, status",
    [
        ("4-6", "Week 2", 0), ("1-6", "Week 2", 0), ("5", "Week 2", 0), ("1-6", "Weeks 1-2", 0),
        ("1-3", "Lab 2", 0), ("4-6", "Week 1", 2), ("1-6", "Week 1", 2), ("1-12", "Week 2", 2),
    ],
)  # fmt: skip
def test_steps_are_of_the_week_to_which_they_have_got(steps, title, status):
    assert grade_into([f"{title} (77)"], f"--steps {steps} --csv a.csv") == status
    assert len(uploads()) == (status == 0)


def test_last_weeks_download_does_not_give_the_class_0_though_a_few_ran_ahead(capsys):
    last_weeks = {**dict.fromkeys(WORK, "3"), "wubo_12_902_game.py": "6"}
    assert grade_into(FOUR_WEEKS, "--week 2", last_weeks) == 2
    assert run("upload", "--week", "2", "--gradebook", "export.csv") == 2
    assert capsys.readouterr().err.count("Is the download an earlier week's?") == 2
    assert uploads() == []
    assert run("upload", "week2.csv", "--week", "2", "--gradebook", "export.csv") == 0
    assert canvas_marks("week2-upload.csv") == {"11": "0", "12": "10", "13": "0"}


def test_a_week_that_was_graded_twice_needs_its_sheet_named(capsys):
    grade_into(FOUR_WEEKS, "--week 2")
    assert run("upload", "--week", "2", "--gradebook", "export.csv") == 0
    assert grade_into(FOUR_WEEKS, "--week 2") == 2
    assert "is week 2 the one that you mean?" in capsys.readouterr().err
    grade_into(FOUR_WEEKS, "--week 2 --csv week2b.csv")
    assert run("upload", "--week", "2", "--gradebook", "export.csv") == 2
    assert "week2.csv or week2b.csv" in capsys.readouterr().err


@pytest.mark.parametrize("steps", ["1-6", "5-6", "4-7"])
def test_upload_never_counts_other_steps_than_grade_did_unasked(steps, capsys):
    grade_into(FOUR_WEEKS, f"--week 2 --steps {steps}", dict.fromkeys(WORK, "5"))
    command = "upload", "--week", "2", "--gradebook", "export.csv"
    assert run(*command) == 2
    assert run(*command, *capsys.readouterr().err.split()[-2:]) == 0
    assert canvas_marks("week2-upload-2.csv") == canvas_marks("week2-upload.csv") != {}


@pytest.mark.parametrize("total, status", [("3", 2), ("2.5", 2), ("8", 0)])
def test_out_of_is_for_totals_that_the_teacher_has_added_to(total, status):
    sheet = f"student,well,block,keys,total,verdict\nKim Lee,1,1,1,{total},pass"
    assert upload(sheet, canvas(FOUR_WEEKS), "--week", "1", "--out-of", "10") == status
    assert canvas_marks() == ({} if status else {"11": "8"})


# ---- Patterns ------------------------------------------------------------------------------------


def test_a_pattern_is_expanded_unless_a_file_has_that_very_name(capsys):
    files = {"marks-1.csv": "student,total\nowls,5", "roster-a.csv": "work,student\nowls,12"}
    write({**files, "2026_Grades.csv": canvas(["Tetris (77)"])})
    assert run("upload", "marks-?.csv", "--gradebook", "*Grades.csv", "--roster", "roster*") == 0
    assert canvas_marks("marks-1-upload.csv") == {"12": "5"}
    write({"[2]026_Grades.csv": canvas(["Other (78)"])})
    assert run("upload", "marks-1.csv", "--gradebook", "[2]026_Grades.csv") == 0
    assert '"Other (78)"' in capsys.readouterr().out
    with pytest.raises(SystemExit):
        run("upload", "marks-1.csv", "--gradebook", "*Grades.csv")
    assert "fits several files: 2026_Grades.csv, [2]026_Grades.csv" in capsys.readouterr().err


# ---- What the class found hard, and the rehearsal ------------------------------------------------


def test_the_three_checks_that_most_failed_are_named():
    def student(*failed):
        checks = [FailedCheck(*words.split()) for words in failed]
        return Graded(Submission(""), Marks({"walls": 0.5}, "", "", failed=checks))

    unmarked = Graded(Submission(""), Marks({}, "", ""))
    everyone = [student("d 06", "c 05"), student("a 04", "d 06"), student("b 04"), student()]
    assert hardest_checks([*everyone, unmarked]) == [
        "2 of 4 failed: d (page 06)", "1 of 4 failed: a (page 04)", "1 of 4 failed: b (page 04)",
    ]  # fmt: skip
    assert hardest_checks([student(), unmarked]) == []


@pytest.mark.slow
@pytest.mark.system
def test_the_rehearsal_runs_as_it_is_printed(capsys):
    assert run("rehearse", "try") == 0
    printed = capsys.readouterr().out.splitlines()[-1]
    assert run("grade", *printed.partition(" grade ")[2].split(), *TRUST) == 0
    marks = {id: float(mark) for id, mark in canvas_marks("try/week1-upload.csv").items()}
    assert list(marks) == ["11", "12", "13", "14", "15"]
    assert marks["11"] == 10 > marks["12"] > marks["13"]
    heading, *hardest = capsys.readouterr().out.splitlines()[-4:]
    assert heading == "What the class found hard:"
    assert re.fullmatch(r"  3 of 5 failed: handle_input .* \(page 03-keys\)", hardest[0])
    assert [path.name for path in Path().iterdir() if path.name != "home"] == ["try"]
    assert not any("same" in row["note"] for row in read_sheet("try/week1.csv").values())
    assert run("rehearse", "try") == 2
