"""A mark reaches everyone whose work it is, and nobody else."""

import pytest

from course_checker.stages import stage
from handing_in import read_sheet, write
from own_style import with_extra
from uploading import (
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    TEAMS,
    canvas_marks,
    cells,
    grade,
    moodle_marks,
    run,
    upload,
)

WEEK_1 = "--steps", "1-3", "--gradebook", "export.csv"
EMPTY_CANVAS = CANVAS.replace("4.00", "").replace("EX", "")
TEAMS_WORK = {
    "Owls_8_assignsubmission_file/game.py": "3",
    "Ramp;D 2_7_assignsubmission_file/game.py": "1.5",
    "Default group_assignsubmission_file/game.py": "0",
}
TEAMS_MARKS = {"Kim Lee": "10", "Bo Wu": "5", "Mary-Jane Ng": "10", "Di Oz": "0"}
ALIKE = "3\n" + with_extra(stage(6))


def to_canvas(rows, *flags):
    sheet = "student,id,total\n" + "\n".join(rows)
    assert upload(sheet, EMPTY_CANVAS, "--column", "week 1", "--out-of", "10", *flags) == 0
    return canvas_marks()


# ---- Moodle's groups -----------------------------------------------------------------------------


@pytest.mark.parametrize("title", ["Group", "Gruppe", "المجموعة", "Ομάδα", "그룹", "Grupė", "گروپ"])
def test_a_teams_mark_goes_to_its_members_and_not_to_the_participant_with_its_number(title):
    write({"export.csv": TEAMS.replace(",Group,", f",{title},")})
    grade(TEAMS_WORK, *WEEK_1)
    assert moodle_marks() == TEAMS_MARKS


def foreign_worksheet(has_teams, has_marker):
    """Make a worksheet in a language that nobody knows. Kim's namesake marks everyone."""
    heading = ["Aa", "Bb", "Cc", "Dd", *["Ee"] * has_teams, *["Ff"] * has_marker, "Gg", "Hh"]
    rows = [[*heading, *["Ii"] * has_marker, "Jj", "Kk (ll)", "Kk <p>(mm)</p>"]]
    for id, name, team in [(7, "Kim Lee", "Owls"), (8, "Bo Wu", "Bats"), (9, "Cy Ng", "Owls")]:
        row = [f"Nn {id}", name, "Physics", "Oo pp", *[team] * has_teams, *["Kim Lee"] * has_marker]
        rows.append([*row, "", "10\u06d400", *["Qq rr"] * has_marker, "Ss", "-", "-"])
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize("has_marker", [False, True])
@pytest.mark.parametrize(
    "folders", [["Owls_8", "Bats_9"], ["Owls-Kim Lee_7", "Bats-Bo Wu_8", "Owls-Cy Ng_9"]]
)
def test_a_group_is_known_by_its_place_in_any_language(folders, has_marker):
    write({"export.csv": foreign_worksheet(True, has_marker)})
    done = {folder: "3" if "Owls" in folder else "1.5" for folder in folders}
    grade({f"{folder}_assignsubmission_file/game.py": done[folder] for folder in done}, *WEEK_1)
    assert moodle_marks() == {"Kim Lee": "10", "Bo Wu": "5", "Cy Ng": "10"}


@pytest.mark.parametrize("has_marker", [False, True])
def test_a_status_or_a_marker_in_the_groups_place_makes_no_team(has_marker):
    write({"export.csv": foreign_worksheet(False, has_marker)})
    folders = "Kim Lee_7", "Bo Wu_8"
    grade({f"{folder}_assignsubmission_file/game.py": ALIKE for folder in folders}, *WEEK_1)
    assert moodle_marks() == {"Kim Lee": "10", "Bo Wu": "10"}
    assert "same code as Bo Wu" in read_sheet("week.csv")["Kim Lee"]["note"]


def test_a_team_that_the_worksheet_does_not_show_is_listed(capsys):
    write({"export.csv": TEAMS.replace("Status,Group,", "Email address,Status,")})
    grade(TEAMS_WORK, *WEEK_1)
    assert moodle_marks() == {}
    assert "  Owls (8): the gradebook has Bo Wu (8)\n" in capsys.readouterr().out


def test_anonymous_marking_has_no_names_to_compare():
    export = "Identifier,Status,Group,Grade,Maximum Grade\n"
    export += "Participant 7,-,Owls,,10\nParticipant 8,-,Bats,,10\nParticipant 9,-,Cats,,10\n"
    upload("student,id,total\nOwls,8,1\nGone,8,2\n8,8,2\nCats-Participant,9,6", export)
    assert cells() == [["Identifier", "Grade"], ["Participant 7", "1"], ["Participant 9", "6"]]


def test_a_row_added_for_one_member_overrides_the_teams():
    write({"export.csv": TEAMS.replace("(grade)", "(grade),Feedback comments")})
    grade(TEAMS_WORK, "--steps", "1-3")
    with open("week.csv", "a") as sheet:
        sheet.write("Kim Lee" + "," * 13 + "1.5\n")
    assert run("upload", "week.csv", "--gradebook", "export.csv") == 0
    assert moodle_marks() == {**TEAMS_MARKS, "Kim Lee": "5"}
    assert "gives you 1.5 of 3." in cells()[1][-1]
    assert "\nOwls\n" in cells()[1][-1]


@pytest.mark.parametrize("flags", [WEEK_1, WEEK_1[:2]], ids=["worksheet", "no worksheet"])
def test_older_moodles_copies_for_each_member_are_no_copying(flags):
    write({"export.csv": TEAMS})
    names = ["Owls-Kim Lee_7", "Owls-Mary-Jane Ng_9"]
    grade({f"{name}_assignsubmission_file_/game.py": ALIKE for name in names}, *flags)
    assert [row["note"] for row in read_sheet("week.csv").values()] == ["", ""]
    assert moodle_marks() == ({"Kim Lee": "10", "Mary-Jane Ng": "10"} if flags == WEEK_1 else {})


def test_another_team_with_the_same_code_is_still_noticed():
    names = ["Team-1-Kim Lee_7", "Team-1-Mary-Jane Ng_9", "Team-2-Bo Wu_8"]
    grade({f"{name}_assignsubmission_file_/game.py": ALIKE for name in names})
    note = read_sheet("week.csv")["Team-1-Kim Lee"]["note"]
    assert "Bo Wu" in note
    assert "Mary-Jane" not in note


# ---- Ids and names -------------------------------------------------------------------------------


@pytest.mark.parametrize(
    "name", ["leekim", "Kim Lee", "LEE Kim", "Kim Anne Lee", "klee3", "4711", "kim_lee", ""]
)
def test_a_name_may_be_spelt_in_many_ways_beside_its_id(name):
    assert to_canvas([f"{name},4711,5"]) == {"4711": "5"}


@pytest.mark.parametrize("name", ["owls", "Kim Wu", "Tim Lee", "Kim", "lee", "wubo", "李明", "??"])
def test_an_id_is_not_enough_if_the_name_is_anothers(name, capsys):
    assert to_canvas([f"{name},4711,5"]) == {}
    assert "the id fits and the name does not" in capsys.readouterr().out


def test_a_name_is_not_enough_if_the_id_is_anothers():
    assert to_canvas(["Bo Wu,4799,5"]) == {}


def test_work_with_no_id_is_matched_by_name_and_never_by_a_guess(capsys):
    rows = ["Di Oz,,1", "Kim Lee,,2", "Bo Wu,,3", "Wu Bo,,3", "Cy,,4", "klee4,,5"]
    assert to_canvas(rows) == {"4714": "1", "4715": "5"}
    said = capsys.readouterr().out
    assert "more than one row fits:\n  Kim Lee: Lee, Kim (4711) or Lee, Kim (4715)\n" in said
    assert "other work fits the same row:\n  Wu, Bo (4712): Bo Wu and Wu Bo\n" in said
    assert "not in the gradebook:\n  Cy\n" in said
    assert "no work found:\n  Ng, Cy (4713)\nLeft out" in said


def test_brightspaces_namesakes_need_a_roster():
    export = BRIGHTSPACE.replace("Wu,Bo,4", "Lee,Kim,")
    sheet = "student,id,total\nKim Lee,71-9,1\nKim Lee,72-9,2"
    upload(sheet, export, "--column", "week 1")
    write({"roster.csv": "work,student\nKim Lee (71-9),72\nKim Lee (72-9),klee3"})
    upload(sheet, export, "--column", "week 1", "--roster", "roster.csv")
    assert cells()[1:] == [["#0071", "#klee3", "2", "#"], ["#0072", "#bwu", "1", "#"]]


# ---- The roster ----------------------------------------------------------------------------------


@pytest.mark.parametrize(
    "roster",
    [
        'work,student\nowls,4711\nowls,"Wu, Bo"\ntetris-doz99,doz\n',
        "\ufeffStudent;Note;Work\r\n007;x;Owls\r\nWu, Bo;;owls \r\n;;\r\nDi Oz;;tetris-doz99",
        'Teams\n\nwork, student\nowls, 4711.0\nowls, "Wu, Bo"\nowls, bwu\ntetris-doz99, 4714',
    ],
    ids=["plain", "from Excel", "typed"],
)
def test_a_roster_says_whose_work_is(roster):
    write({"roster.csv": roster})
    marks = to_canvas(["owls,4713,5", "tetris-doz99,,6", "leekim,4715,7"], "--roster", "roster.csv")
    assert marks == {"4711": "5", "4712": "5", "4714": "6", "4715": "7"}


def test_a_folder_whose_name_has_numbers_keeps_it_for_the_roster():
    write({"export.csv": EMPTY_CANVAS, "roster.csv": "work,student\nweek_1_2026_kim,4711"})
    grade({"week_1_2026_kim/game.py": "3"}, *WEEK_1, "--column", "77", "--roster", "roster.csv")
    assert canvas_marks() == {"4711": "10"}


def test_a_slip_in_the_roster_is_listed_and_costs_only_that_student(capsys):
    lines = ["owls,4712", "owls,Kim Lee", "owls,Eve", "olws,4713", "owls,4714", "bats,4714"]
    write({"roster.csv": "\n".join(["work,student", *lines])})
    assert to_canvas(["owls,,5", "bats,,6"], "--roster", "roster.csv") == {"4712": "5"}
    said = capsys.readouterr().out
    assert "more than one row fits:\n  Kim Lee (owls): " in said
    assert "not in the gradebook:\n  Eve (owls)\n" in said
    assert "In the roster, but not in the marks:\n  olws: 4713\n" in said
    assert "fits the same row:\n  Oz, Dï (4714): " in said


@pytest.mark.parametrize(
    "roster, words",
    [
        ("team,member\nowls,4711", "one column headed `work` and one headed `student`"),
        ("work,student\nowls,Lee, Kim", "roster.csv, row 2 has more cells"),
        ("work,student\nowls,4711\n,4712", "roster.csv, row 3 needs both"),
    ],
)
def test_a_roster_that_cannot_be_read_is_refused(roster, words, capsys):
    write({"roster.csv": roster})
    assert upload("student,total\nowls,5", MOODLE, "--roster", "roster.csv") == 2
    assert words in capsys.readouterr().err


def test_teammates_who_each_hand_in_the_teams_file_are_no_copiers():
    roster = "work,student\nkim,4711\nkim,4712\nbo,4712\nbo,4711"
    write({"export.csv": EMPTY_CANVAS, "roster.csv": roster})
    grade({"kim.py": ALIKE, "bo.py": ALIKE}, *WEEK_1, "--column", "77", "--roster", "roster.csv")
    assert [row["note"] for row in read_sheet("week.csv").values()] == ["", ""]
    assert canvas_marks() == {"4711": "10", "4712": "10"}
