"""Each platform's names for files become one row for each student."""

from pathlib import Path

import pytest

from common.records import Marks
from handing_in import ECHO, graded, read_rows, tarred, verdicts, write, zipped
from teacher.grading import Order, grade

USER = "import shapes"  # A game that needs its helper.
TITLE = "CS_101 Week 1: Tetris, the first three steps of the game_part"
MONDAY, FRIDAY = "attempt_2026-10-05-21-04-33", "attempt_2026-10-09-08-00-00"
PHOTOS = "Screenshot_20261005_210433_Chrome", "Screenshot_2026-10-10-21-04-33_6c1f"


def receipt(name, user):
    return f"Name: {name} ({user})\r\nAssignment: {TITLE}\r\nCurrent Grade: Needs Grading\r\n"


# The files, and then the rows: the student, the id, what was marked, and the note.
DOWNLOADS = {
    "Canvas": (
        {"leekim_4711_998878_game.py": USER, "leekim_4711_998879_shapes.py": "old",
         "leekim_4711_998890_shapes-1.py": "new", f"leekim_4711_998880_{PHOTOS[1]}.png": "",
         "leekim_4712_998881_game.py": "namesake",
         "de_la_cruzana_LATE_88_998882_game.py.txt": "A",
         "wubo_4713_998883_game.py": "first", "wubo_4713_1000000_game-1.py": "second",
         "李明_4714_998884_work.tar.gz": tarred({"tetris/game.py": "B", "tetris/check.py": ""}),
         "rarray_4715_998885_game.rar": "", "typist_4716_text.html": ""},
        [("de_la_cruzana", "88", "A", "late"),
         ("leekim", "4711", f"{USER} + new", ""), ("leekim", "4712", "namesake", ""),
         ("rarray", "4715", "not marked", "game.rar is a kind of archive that Python cannot open"),
         ("typist", "4716", "not marked", "no game.py, only typist_4716_text.html"),
         ("wubo", "4713", "second", "2 attempts: marked the latest, game-1.py"),
         ("李明", "4714", "B", "")],
    ),
    "Canvas, anonymous": (
        {"anon_aB3xZ_998878_game.py": "A", "LATE_anon_Q9r2k_998879_game.py": "B"},
        [("anon_aB3xZ", "anon_aB3xZ", "A", ""), ("anon_Q9r2k", "anon_Q9r2k", "B", "late")],
    ),
    "Canvas, one student": (
        {"leekim_4711_998878_work.zip": zipped({"game.py": "A"})}, [("leekim", "4711", "A", "")],
    ),
    "Moodle": (
        {"Kim Lee_4711_assignsubmission_file/game.py": USER,
         "Kim Lee_4711_assignsubmission_file/shapes.py": "S",
         "Kim Lee_4711_assignsubmission_onlinetext/onlinetext.html": "",
         "Kim Lee_4712_assignsubmission_file_/work.zip": zipped({"game.py": "namesake"}),
         "Zoë O'Hara_9_assignsubmission_file/game.pdf": ""},
        [("Kim Lee", "4711", f"{USER} + S", ""), ("Kim Lee", "4712", "namesake", ""),
         ("Zoë O'Hara", "9", "not marked", "no game.py, only")],
    ),
    "Moodle, flat": (
        {"Kim Lee_4711_assignsubmission_file_game.py": USER,
         "Kim Lee_4711_assignsubmission_file_shapes.py": "S",
         "Bo Wu_4712_assignsubmission_file_my_tetris.py": "B"},
        [("Bo Wu", "4712", "B", ""), ("Kim Lee", "4711", f"{USER} + S", "")],
    ),
    "Moodle, one student": (
        {"Kim Lee_4711_assignsubmission_file/game.py": "A"}, [("Kim Lee", "4711", "A", "")],
    ),
    "Blackboard": (
        {f"{TITLE}_k_lee_{MONDAY}.txt": receipt("Kim Lee", "k_lee"),
         f"{TITLE}_k_lee_{MONDAY}_game.py": "old", f"{TITLE}_k_lee_{MONDAY}_shapes.py": "S",
         f"{TITLE}_k_lee_{FRIDAY}.txt": receipt("Kim Lee", "k_lee"),
         f"{TITLE}_k_lee_{FRIDAY}_game.py": USER,
         f"{TITLE}_k_wu_{MONDAY}.txt": receipt("Bo Wu", "k_wu"),
         f"{TITLE}_k_wu_{MONDAY}_game.py": "B", f"{TITLE}_k_wu_{FRIDAY}_{PHOTOS[1]}.png": "",
         f"{TITLE}_k_ng_{MONDAY}.txt": receipt("Cy Ng", "k_ng"),
         f"{TITLE}_k_ng_{MONDAY}_game.py": "old", f"{TITLE}_k_ng_{FRIDAY}_work.7z": "",
         f"{TITLE}_k_oz_{MONDAY}.txt": receipt("Di Oz", "k_oz")},
        [("Bo Wu", "k_wu", "B", "marked that of 2026-10-05 21:04:33, as no later one has a"),
         ("Cy Ng", "k_ng", "not marked", "a zip would do; not marked, as it is older"),
         ("Di Oz", "k_oz", "not marked", "no game.py"),
         ("Kim Lee", "k_lee", f"{USER} + S", "2 attempts: marked the latest, of 2026-10-09 08")],
    ),
    "Blackboard, with no receipts": (
        {f"{TITLE}_kim_lee_{MONDAY}_game.py": "A", f"{TITLE}_kwu3_{MONDAY}_game.py": "B"},
        [("kim_lee", "kim_lee", "A", ""), ("kwu3", "kwu3", "B", "")],
    ),
    "Moodle, teams": (
        {"Owls_8_assignsubmission_file/game.py": "A",
         "Default group_assignsubmission_file/game.py": "B"},
        [("Default group", "", "B", ""), ("Owls", "8", "A", "")],
    ),
    "Brightspace": (
        {"5123-90210 - Kim Lee - Oct 5, 2026 926 PM/game.py": USER,
         "5123-90210 - Kim Lee - Oct 5, 2026 1226 PM/game.py": "noon",
         "5123-90210 - Kim Lee - Sep 30, 2026 1159 PM/shapes.py": "S",
         "5124-90210 - Kim Lee - Oct 10, 2026 1205 AM/game.py": "midnight",
         "5124-90210 - Kim Lee - Oct 10, 2026 105 AM/work.zip": zipped({"game.py": "namesake"}),
         "5125-90210 - Mary-Jane Ng - Oct 5, 2026 926 AM/essay.pdf": "", "index.html": ""},
        [("Kim Lee", "5123-90210", f"{USER} + S", "the latest, of 2026-10-05 21:26"),
         ("Kim Lee", "5124-90210", "namesake", "the latest, of 2026-10-10 01:05"),
         ("Mary-Jane Ng", "5125-90210", "not marked", "no game.py, only")],
    ),
    "Brightspace, flat and in Dutch": (
        {"5123-90210 - Kim Lee - 9 oktober 2026 2126 - game - Copy.py": "A",
         "5123-90210 - Kim Lee - 30 september 2026 0905 - game.py": "old",
         "5124-90210 - Bo Wu - 5 oktober 2026 2126 - game.py": "B", "index.html": ""},
        [("Bo Wu", "5124-90210", "B", ""), ("Kim Lee", "5123-90210", "A", "2026-10-09 21:26")],
    ),
    "Brightspace, with a month that cannot be read": (
        {"5123-90210 - Kim Lee - 30 april 2026 2126/game.py": "old",
         "5123-90210 - Kim Lee - 2 maj 2026 2126/game.py": "new"},
        [("Kim Lee", "5123-90210", "not marked", "cannot tell which file is meant")],
    ),
    "Google Forms": (
        {f"Week 1 (File responses)/Your game (File responses)/{name}": text for name, text in {
         "game - Kim Lee.py": "old", "game (1) - Kim Lee.py": USER, "shapes - Kim Lee.py": "S",
         f"{PHOTOS[0]} - Kim Lee.png": "", "game.py - Bo Wu Jr..txt": "B",
         "work.tar - Mary-Jane Ng.gz": tarred({"game.py": "C"}), "essay - Di Oz.pdf": ""}.items()},
        [("Bo Wu Jr.", "", "B", ""), ("Di Oz", "", "not marked", "no game.py, only essay"),
         ("Kim Lee", "", f"{USER} + S", "2 attempts: marked the latest, game (1).py"),
         ("Mary-Jane Ng", "", "C", "")],
    ),
    "Google Classroom": (
        {"Kim Lee - game.py": USER, "Kim Lee - shapes.py": "S", "Bo Wu - game.py": "B",
         "Cy Ng - work.zip": zipped({"game.py": "C"}), "game.py": "D"},
        [("Bo Wu", "", "B", ""), ("Cy Ng", "", "C", ""),
         ("game.py", "", "D", "its name does not say whose it is"),
         ("Kim Lee", "", f"{USER} + S", "")],
    ),
}  # fmt: skip


def check_rows(paths, expected):
    grade(ECHO, paths, Order(Path("marks.csv")))
    rows = read_rows()
    found = [(row["student"], row["id"], row["verdict"]) for row in rows]
    assert found == [row[:3] for row in expected]
    for row, (student, _, _, note) in zip(rows, expected):
        assert note in row["note"] and bool(note) == bool(row["note"]), row
        assert student.rstrip(".") in row["feedback"]
        assert Path(row["feedback"]).read_text(encoding="utf-8").startswith(student)
    assert len({row["feedback"] for row in rows}) == len(rows)


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_student_gets_one_row(platform):
    files, expected = DOWNLOADS[platform]
    write({"download.zip": zipped(files)})
    check_rows(["download.zip"], expected)


@pytest.mark.system
@pytest.mark.parametrize("platform", ["Canvas", "Moodle", "Moodle, flat", "Google Forms"])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_download_may_be_unpacked_first(platform, one_by_one):
    files, expected = DOWNLOADS[platform]
    write(files, "class")
    check_rows(list(map(str, Path("class").iterdir())) if one_by_one else ["class"], expected)


@pytest.mark.parametrize(
    "name, beside",
    [
        (f"{FRIDAY}_random.py", True), (f"{MONDAY}_random.py", False),
        (f"{FRIDAY}_random 2.py", False),
    ],
)  # fmt: skip
def test_a_random_py_that_the_student_has_cured_does_not_come_back(name, beside):
    write({f"class/Week 1_kim_{FRIDAY}_game.py": "", f"class/Week 1_kim_{name}": ""})
    def sees_random(game):
        return Marks({}, str(game.with_name("random.py").exists()), "")

    scheme = ECHO._replace(mark=sees_random)
    assert graded("class", scheme=scheme)["kim"]["verdict"] == str(beside)


NAMES = {
    "Canvas": "{name}_{id}_99{id}_game.py",
    "Moodle": "{name}_{id}_assignsubmission_file/game.py",
    "Blackboard": "Week 1_{name}_" + MONDAY + "_game.py",
    "Brightspace": "{id}-90210 - {name} - Oct 5, 2026 926 PM/game.py",
    "Google": "game - {name}.py",
    "folders": "{name}/game.py",
    "files": "{name}_game.py",
}
EARLIER = {"ann": "old", "bo": "B", "cy": "C"}


def download(platform, **texts):
    ids = {"ann": 4711, "bo": 4712, "cy": 4713}
    return zipped({NAMES[platform].format(name=name, id=ids[name]): texts[name] for name in texts})


@pytest.mark.parametrize("platform", NAMES)
@pytest.mark.parametrize("later", [{"ann": "new"}, {"ann": "new", "bo": "B"}])
def test_the_later_download_of_a_student_wins(platform, later):
    write({"z.zip": download(platform, **EARLIER)})
    write({"a.zip": download(platform, **later)})
    rows = graded("z.zip", "a.zip")
    assert {name: row["verdict"] for name, row in rows.items()} == {**EARLIER, **later}
    assert rows["ann"]["note"] == "in two downloads: the later one counts, which is a.zip"
    assert rows["bo"]["note"] == ""


def test_downloads_of_one_student_each_follow_the_command_line_and_not_the_platforms_numbers():
    write({"1.zip": download("Moodle", ann="first", bo="B")})
    write({"2.zip": download("Moodle", ann="second"), "3.zip": download("Moodle", ann="third")})
    assert verdicts("1.zip", "3.zip", "2.zip") == {"ann": "second", "bo": "B"}


def test_a_late_screenshot_neither_hides_the_game_nor_makes_it_late():
    first = {"ann_1_901_game.py": "A", "ann_LATE_1_904_shot.png": ""}
    first |= {"di_4_907_game.py": "old", "di_LATE_4_908_game-1.py": "D"}
    write({"1.zip": zipped({**first, "bo_2_902_game.py": "B", "cy_3_903_game.py": "C"})})
    write({"2.zip": zipped({"bo_LATE_2_905_shot.png": "", "cy_LATE_3_906_game.rar": ""})})
    rows = graded("1.zip", "2.zip")
    assert [row["verdict"] for row in rows.values()] == ["A", "B", "not marked", "D"]
    assert rows["di"]["note"].endswith("; late")
    assert rows["ann"]["note"] == "late, but only shot.png"
    assert "marked the earlier, as 2.zip has no game.py, only" in rows["bo"]["note"]
    assert "2.zip" not in Path(rows["cy"]["feedback"]).read_text(encoding="utf-8")


def test_nothing_of_the_earlier_download_comes_back():
    folder = "Kim Lee_4711_assignsubmission_file"
    write({f"{folder}/game.py": "old", f"{folder}/shapes.py": "S"}, "first")
    write({f"{folder}/game.py": "new"}, "second")
    assert verdicts(f"first/{folder}", f"second/{folder}") == {"Kim Lee": "new"}
