"""A teacher's download becomes a row for each student, whatever its shape."""

import struct
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pytest

from common.commands import Refusal
from common.records import Marks
from handing_in import ECHO, graded, read_sheet, tarred, verdicts, write, zipped
from students import ANSWERS, THOROUGH, blank, filled_in, run
from teacher import grading
from teacher.finding import downloads
from teacher.finding.file_choice import Sought
from teacher.finding.submissions import find_submissions
from teacher.grading import Order


def claiming(size, files):
    """Make a zip whose list of contents gives this size for its last file."""
    data = bytearray(zipped(files))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return bytes(data)


# ---- Who handed in what --------------------------------------------------------------------------

LAYOUTS = {
    "flat": (
        {"lee_kim_4711_game.py": "A", "lee_kim_4711_check.py": "", "lee_kim_4711_notes.txt": "",
         "ann_game.py": "B", "ann_lee_Game.PY": "C", "bo_4712_game (1).py": "D", "index.html": ""},
        {"lee_kim_4711": "A", "ann": "B", "ann_lee": "C", "bo_4712": "D"},
    ),
    "a number for each file": (
        {"kim_4711_90001_game-1.py": "A", "kim_4711_90002_util.py": "", "bo_4712_90003_my.py": "B"},
        {"kim": "A", "bo": "B"},
    ),
    "the name last": (
        {"game - Ann Lee.py": "A", "hw1_game_bo.py": "B", "hw1_game_cy.py": "C", "gamer.py": "D"},
        {"Ann Lee": "A", "hw1_bo": "B", "hw1_cy": "C", "gamer": "D"},
    ),
    "a receipt for each student": (
        {"My game_ann_attempt_2030-01_game.py": "A", "My game_ann_attempt_2030-01.txt": "",
         "My game_bo_attempt_2030-02_game.py": "B", "My game_bo_attempt_2030-02.txt": ""},
        {"My game_ann_attempt_2030-01": "A", "My game_bo_attempt_2030-02": "B"},
    ),
    "numbered students": ({"s-1.py": "A", "s-2.py": "B"}, {"s-1": "A", "s-2": "B"}),
    "folders in a wrapper": (
        {"Week 3/Ann_47_assignsubmission_file_/a/b/game.py": "A", "Week 3/bo/game (1).py": "B",
         "Week 3/bo/check.py": "", "Week 3/cy/mine.py": "C", "Week 3/cy/check.py": "",
         "Week 3/di/game.py": "D", "Week 3/di/test_game.py": "", "Week 3/di/.venv/game.py": ""},
        {"Ann": "A", "bo": "B", "cy": "C", "di": "D"},
    ),
    "zips inside": (
        {"ann_1_game.zip": zipped({"x/game.py": "A"}), "bo/work.ZIP": zipped({"game.py": "B"}),
         "cy.zip": zipped({"in.zip": zipped({"game.py": "C"})})},
        {"ann_1": "A", "bo": "B", "cy": "C"},
    ),
    "tars inside": (
        {"ann.tar.gz": tarred({"x/game.py": "A"}), "bo_game.TGZ": tarred({"./game.py": "B"}),
         "cy/work.tar.xz": tarred({"game.py": "C"}, "xz"), "di.tar": tarred({"game.py": "D"}, ""),
         "Zoë.tar.bz2": tarred({"in.zip": zipped({"game.py": "E"})}, "bz2")},
        {"ann": "A", "bo": "B", "cy": "C", "di": "D", "Zoë": "E"},
    ),
    "saved as text": (
        {"ann_game.py.txt": "A", "bo/game.py.txt": "B", "bo/notes.txt": "", "cy/Game.txt": "C"},
        {"ann": "A", "bo": "B", "cy": "C"},
    ),
    "a number that is no id": (
        {"ann_2030_1005_game.py": "A", "bo_2030_1005_game.py": "B"}, {"ann": "A", "bo": "B"},
    ),
    "litter": (
        {"c/ann/game.py": "A", "c/bo/game.py": "B", "__MACOSX/c/ann/._game.py": "",
         "c/.DS_Store": "", "c/ann/._game.py": "", "c/bo/__pycache__/game.py": "", "Thumbs.db": ""},
        {"ann": "A", "bo": "B"},
    ),
    "any script": (
        {"李明_game.py": "A", "Ольга/game.py": "B", "ليلى/game.py": "C",
         unicodedata.normalize("NFD", "Zoë/game.py"): "D"},
        {"李明": "A", "Ольга": "B", "ليلى": "C", "Zoë": "D"},
    ),
    "the same file twice": (
        {"ann/game.py": "A", "ann/game (1).py": "A", "bo/game.py": "B"}, {"ann": "A", "bo": "B"},
    ),
    "a class of one": ({"ann/work/game.py": "A"}, {"ann": "A"}),
    "one student's own": ({"game.py": "A", "check.py": "", "docs/1.md": ""}, {"class": "A"}),
    "a file with no name on it": (
        {"ann_game.py": "A", "bo_game.py": "B", "game.py": "C", "game (1).py": "D"},
        {"ann": "A", "bo": "B", "game.py": "C", "game (1).py": "D"},
    ),
}  # fmt: skip


@pytest.mark.parametrize("path", ["class", "class.zip", "class.tar.gz"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_students_file_is_found(layout, path):
    files, expected = LAYOUTS[layout]
    write(files, "class")
    write({"class.zip": zipped(files), "class.tar.gz": tarred(files)})
    assert verdicts(path) == expected


def test_several_paths_may_be_students_and_classes():
    write({"ann/src/game.py": "A", "ann/docs/plan.txt": "", "bo.py": "B", "cy.zip": b"torn"})
    write({"p2.zip": zipped({"ed/game.py": "C", "di_game.py": "D"})})
    expected = {"ann": "A", "bo": "B", "cy": "not marked", "ed": "C", "di": "D"}
    assert verdicts("ann", "bo.py", "cy.zip", "p2.zip", "ann") == expected


@pytest.mark.parametrize(
    "paths, students",
    [
        (["ann/game.py"], ["ann"]),
        (["ann/game.py", "bo/game (1).py", "cy/game.py"], ["ann", "bo", "cy"]),
        (["ann/src/game.py", "bo/src/game.py"], ["ann/src", "bo/src"]),
        (["early/ann_game.py", "late/ann_game.py"], ["early/ann", "late/ann"]),
        (["all/game.py", "all/game (1).py"], ["game.py", "game (1).py"]),
    ],
)
def test_files_that_are_given_one_by_one_are_told_apart_by_their_folders(paths, students):
    write({path: path for path in paths})
    assert verdicts(*paths) == dict(zip(students, paths))


def test_two_folders_of_one_name_are_two_students():
    write({"monday/ann/game.py": "A", "friday/ann/game.py": "B"})
    assert verdicts("monday/ann", "friday/ann") == {"monday/ann": "A", "friday/ann": "B"}


def test_a_zip_need_not_say_how_its_names_are_encoded():
    data = zipped({"AAAAAA/game.py": "A", "BBB/game.py": "B"})
    from_a_mac, from_windows = "李明".encode(), "Zoë".encode("cp437")
    write({"class.zip": data.replace(b"AAAAAA", from_a_mac).replace(b"BBB", from_windows)})
    assert verdicts("class.zip") == {"李明": "A", "Zoë": "B"}


def test_a_name_in_the_local_code_page_gives_way_to_the_unicode_field():
    local = "Ольга/game.py".encode("cp866")
    field = struct.pack("<BI", 1, zlib.crc32(local)) + "Ольга/game.py".encode()
    entry = zipfile.ZipInfo("AAAAA/game.py")
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    write({"class.zip": zipped({entry: "A", "bo/game.py": "B"}).replace(b"AAAAA/game.py", local)})
    assert verdicts("class.zip") == {"Ольга": "A", "bo": "B"}


def test_a_row_says_why_it_has_no_marks_and_costs_nobody_else():
    locked = bytearray(zipped({"game.py": "A"}))
    locked[locked.rindex(b"PK\1\2") + 8] |= 1
    problems = {
        "two": "cannot tell which file is meant: two/game (1).py, two/game.py",
        "deep": "cannot tell which file is meant: deep/new/game.py, deep/old/game.py",
        "flat_47": "cannot tell which file is meant", "empty": "no game.py",
        "word_48": "no game.py, only word_48_game.docx", "torn": "cannot be unpacked",
        "locked": "needs a password", "huge": "over 1 GiB", "poison": "RecursionError",
        "long": "over 5 MiB", "rar": "cannot open", "seven": "cannot open", "cut": "unpacked",
        "essay": "no game.py, only essay.pdf",
    }  # fmt: skip
    files = {
        "two/game (1).py": "A", "two/game.py": "B", "deep/new/game.py": "A",
        "deep/old/game.py": "B", "flat_47_game.py": "A", "flat_47_game-1.py": "B", "empty/": "",
        "word_48_game.docx": "", "torn.zip": "PK", "locked.zip": bytes(locked),
        "huge.zip": claiming(2**30 + 1, {"game.py": "A"}), "poison/game.py": "poison",
        "long/game.py": "#" * (downloads.FILE_LIMIT + 1),
        "rar.rar": "Rar!", "seven/work.7z": "7z", "essay.pdf": "%PDF",
        "cut.tar.gz": tarred({"game.py": "A"})[:30],
        "fine/game.py": "F", "fine/game_final.py": "G",
    }  # fmt: skip
    write({"class.zip": zipped(files)})
    rows = graded("class.zip")
    fine = rows.pop("fine")
    assert (fine["a"], fine["b"], fine["total"], fine["verdict"]) == ("1", "0.33", "1.33", "F")
    assert (fine["file"], fine["note"]) == ("fine/game.py", "not marked: fine/game_final.py")
    assert rows.keys() == problems.keys()
    for name, row in rows.items():
        assert problems[name] in row["note"] and row["total"] == row["a"] == ""
        assert problems[name] in Path(row["feedback"]).read_text(encoding="utf-8")


def test_of_several_exercises_the_one_in_the_folder_of_that_name_is_marked():
    write({"ann/tetris.py": "A", "ann/work/bag/tetris.py": "B", "ann/drop/tetris.py": "C"})
    write({"bo/bag/tetris.py": "D", "bo/drop/tetris.py": "E"})
    scheme = ECHO._replace(name="bag", wanted="tetris.py")
    grading.grade(scheme, ["."], Order(Path("marks.csv")))
    assert [row["verdict"] for row in read_sheet().values()] == ["B", "D"]
    grading.grade(scheme, ["bo"], Order(Path("bo.csv")))
    assert read_sheet("bo.csv")["bo"]["verdict"] == "D"


def test_among_students_folders_one_with_two_versions_is_not_a_class():
    write({"ann/game.py": "A", "bo/game.py": "B", "cy/old/game.py": "C", "cy/new/game.py": "D"})
    assert verdicts("ann", "bo", "cy") == {"ann": "A", "bo": "B", "cy": "not marked"}


# ---- What is written -----------------------------------------------------------------------------


def test_the_total_is_the_sum_of_the_columns_as_they_are_shown():
    write({"ann/game.py": ""})
    thirds = Marks(dict.fromkeys("abc", 2 / 3), "", "")
    row = graded("ann", scheme=ECHO._replace(columns=[*"abc"], mark=lambda path: thirds))["ann"]
    assert [row[title] for title in ("a", "b", "c", "total")] == ["0.67", "0.67", "0.67", "2.01"]
    assert "Points: 2.01 of 3" in Path(row["feedback"]).read_text()


@pytest.mark.parametrize("semicolon, start", [(False, '"a;b",1,0.33,1.33,"1.5"'),
                                              (True, '"a;b";1;0,33;1,33;"1.5"')])  # fmt: skip
def test_semicolons_come_with_decimal_commas(semicolon, start):
    write({"a;b/game.py": "1.5"})
    grading.grade(ECHO, ["a;b"], Order(Path("marks.csv"), semicolon))
    heading, row = Path("marks.csv").read_text("utf-8-sig").splitlines()
    assert row.startswith(start) and heading.split(start[5])[-2:] == ['"feedback"', '"id"']


def test_a_long_name_keeps_its_student_in_the_feedbacks():
    title = "Introduction to programming, " * 6
    write({"class.zip": zipped({f"{title}{name}/game.py": "A" for name in ("ann", "bo")})})
    places = [row["feedback"] for row in graded("class.zip").values()]
    assert [place.split()[-1] for place in places] == ["ann.txt", "bo.txt"]


def test_names_stay_text_in_the_sheet_in_file_names_and_on_the_terminal(capsys):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"]
    others = ["a\x1b[2Jb", "a\nb", 'a,"b";=1', "NUL", "a:b", "a?b", "ANN", "ann", "名" * 200]
    write({"class.zip": zipped({f"{name}/game.py": "A" for name in formulas + others})})
    rows = graded("class.zip")
    shown = [name.replace("\x1b", "\\x1b").replace("\n", "\\n") for name in others]
    assert set(rows) == {*shown, *(f"'{name}" for name in formulas)}
    texts = {path.read_text(encoding="utf-8") for path in Path("marks-feedback").iterdir()}
    assert len(texts) == len(rows) and all("\nSee game.py\\x1b[2J" in text for text in texts)
    assert all(Path(row["feedback"]).is_file() for row in rows.values())
    assert "\x1b" not in "".join(capsys.readouterr())


@pytest.mark.parametrize("name, pack", [("class.zip", zipped), ("class.tgz", tarred)])
def test_an_archives_paths_never_lead_outside(tmp_path, monkeypatch, name, pack):
    names = ["../../up/game.py", f"{tmp_path.as_posix()}/root/game.py", "..\\..\\back\\game.py"]
    write({name: pack(dict.fromkeys(names, "A"))})
    Path("deep/temp").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "deep/temp"))
    rows = verdicts(name)
    assert len(rows) == 3 and rows["up"] == rows["back"] == "A"
    tops = {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("*.py")}
    assert tops == {"marks-work"}
    assert list(Path("deep/temp").iterdir()) == []


@pytest.mark.parametrize(
    "data, words",
    [
        (claiming(2**30, {"ann/game.py": "A", "bo/film.mov": "B"}), "over 1 GiB"),
        (b"not a zip", "cannot be unpacked"),
        (zipped({"index.html": ""}), "found no student"),
        (None, "there is no file or folder class.zip"),
    ],
    ids=["huge", "damaged", "empty", "missing"],
)
def test_a_bad_download_is_refused_and_nothing_is_written(data, words):
    write({"class.zip": data} if data else {})
    with pytest.raises(Refusal, match=words):
        graded("class.zip")
    assert list(Path().glob("marks*")) == []


@pytest.mark.parametrize("ending, pack", [("zip", zipped), ("tgz", tarred)])
def test_archives_in_a_zip_share_its_limit(monkeypatch, ending, pack):
    monkeypatch.setattr(downloads, "SIZE_LIMIT", 10_000)
    work = pack({"game.py": "A", "film.mov": "0" * 6000})
    write({"class.zip": zipped({f"ann.{ending}": work, f"bo.{ending}": work})})
    assert verdicts("class.zip") == {"ann": "A", "bo": "not marked"}


@pytest.mark.parametrize("taken", ["marks.csv", "marks-feedback/ann.txt", "marks-work/a.py"])
def test_it_never_overwrites(taken):
    write({"class/ann/game.py": "A", taken: "mine"})
    with pytest.raises(Refusal, match="already exists"):
        graded("class")
    assert Path(taken).read_text() == "mine" and len(list(Path().glob("marks*"))) == 1


def test_ctrl_c_leaves_nothing_in_the_way_of_another_try():
    write({"class/ann/game.py": "A", "class/bo/game.py": "ctrl-c"})
    with pytest.raises(KeyboardInterrupt):
        graded("class")
    assert list(Path().glob("marks*")) == []


@pytest.mark.parametrize("one_by_one", [False, True])
def test_earlier_marks_in_the_class_folder_are_not_a_student(one_by_one):
    write({"ann/game.py": "A", "bo-work/game.py": "B"})
    grading.grade(ECHO, ["."], Order(Path("old.csv")))
    paths = [path.name for path in Path().iterdir() if path.name != "home"]
    assert verdicts(*(paths if one_by_one else ["."])) == {"ann": "A", "bo-work": "B"}


def test_each_students_files_are_left_as_they_were_marked():
    packed = zipped({"a/game (1).py": "A", "a/shapes.py": "S", "a/data/best.txt": "7"})
    write({"class.zip": zipped({"ann.zip": packed, "bo?/mine.py": "B", "cy/essay.pdf": ""})})
    assert graded("class.zip")["bo?"]["feedback"] == "marks-feedback/bo_.txt"
    assert Path("marks-work/ann/game.py").read_text() == "A"
    assert Path("marks-work/ann/shapes.py").read_text() == "S"
    assert Path("marks-work/ann/data/best.txt").read_text() == "7"
    assert Path("marks-work/bo_/game.py").read_text() == "B"
    assert not Path("marks-work/cy").exists()


def test_a_file_is_known_by_its_text_where_its_name_is_the_students_choice(tmp_path):
    write({"class/ann/rating.py": "", "class/ann/mine.py": "def rate(", "class/bo.py": ""})
    found = find_submissions(Sought("rating.py", sign=r"def rate\("), ["class"], tmp_path)
    assert [work.label for work in found] == ["ann/mine.py", "bo.py"]


# ---- A whole class, by the real command ----------------------------------------------------------


def whole_class(wanted, kinds):
    """Hand in each kind of work in one way after another. Give the files and each one's kind."""
    ways = [
        lambda name, text: {f"{name}_{wanted}": text},
        lambda name, text: {f"{name}/week 6/final/{wanted}": text, f"{name}/check.py": ""},
        lambda name, text: {f"{name}/{wanted[:-3]} (1).py": text, f"__MACOSX/{name}/._x.py": ""},
        lambda name, text: {f"{name}.zip": zipped({f"work/{wanted}": text})},
    ]
    files = {f"two/{wanted}": "1", f"two/old/{wanted}": "2", "none/essay.docx": ""}
    students = {"two": "unclear", "none": "unclear"}
    for number in range(28 if THOROUGH else len(kinds)):
        name = ["lee_kim", "李明", "Ольга", "=1+1", "Zoë O'Hara"][number % 5] + f"_{4700 + number}"
        kind = list(kinds)[number % len(kinds)]
        files |= ways[number % len(ways)](name, kinds[kind])
        students[f"'{name}" if name.startswith("=") else name] = kind
    return files, students


def grade_class(name, wanted, kinds):
    """Give the rows of each kind of work."""
    files, students = whole_class(wanted, kinds)
    write({"class.zip": zipped(files)})
    result = run("grade", name, "class.zip", "--csv", "marks.csv", errors="replace")
    assert result.returncode == 0 and f"1/{len(students)} " in result.stderr, result.stderr
    rows, by_kind = read_sheet(), {}
    assert rows.keys() == students.keys()
    for student, row in rows.items():
        row["text"] = Path(row["feedback"]).read_text(encoding="utf-8")
        assert len(row["text"]) < 10_000
        by_kind.setdefault(students[student], []).append(row)
    assert [row["total"] for row in by_kind.pop("unclear")] == ["", ""]
    return by_kind


def column(by_kind, name):
    """Give each kind's value in a column, which must not depend on how it was handed in."""
    values = {kind: {row[name] for row in rows} for kind, rows in by_kind.items()}
    assert all(len(found) == 1 for found in values.values()), values
    return {kind: found.pop() for kind, found in values.items()}


@pytest.mark.slow
def test_a_whole_class_on_an_exercise():
    blanked, right = blank("clearing"), ANSWERS["clearing"]
    kinds = {
        "right": filled_in(blanked, right),
        "notepad": filled_in(blanked, right).replace("\n", "\r\n").encode("utf-8-sig"),
        "slip": filled_in(blanked, right.replace("-HIDDEN_ROWS", "0")),
        "blank": blanked,
        "typo": filled_in(blanked, "return ("),
        "error": filled_in(blanked, "raise ValueError('\U0001f600')").encode(),
        "loop": filled_in(blanked, "while True: pass"),
        "flood": filled_in(blanked, "while True: print('again'); os.write(1, b'and again')"),
        "exit": filled_in(blanked, "os._exit(0)"),
    }
    rows = grade_class("clearing", "tetris.py", kinds)
    totals = {"right": "5", "notepad": "5", "slip": "4"}
    assert column(rows, "total") == dict.fromkeys(kinds, "0") | totals
    assert list(map(column(rows, "verdict").get, kinds)) == [
        "pass", "pass", "wrong", "not written", "syntax error", "wrong", "endless loop",
        "endless loop", "crashed",
    ]  # fmt: skip
    slip = rows["slip"][0]
    assert slip["the hidden rows"] == "0" and "Hint: the hidden rows" in slip["text"]
