"""The handout, a student's file and the marks' columns, as each release had them."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest

from helpers import SAMPLES, command
from students import run

pytestmark = pytest.mark.slow
RELEASES = ["1.1.0", "1.2.0", "1.3.0"]
SIX_STEPS = SAMPLES / "game-1.1.0-step-6.py.txt"


def rows_of(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def assert_written_alike(rows, columns, kim):
    """Kim's file came from `start --after 6`, as the note now says."""
    heading, row = (cells[: len(columns)] for cells in rows)
    note = columns.index("note")
    assert "start --after 6" in row[note]
    row[note] = kim[note]
    assert [heading, row] == [columns, kim]


def unpack_with_six_steps(release):
    with zipfile.ZipFile(SAMPLES / f"handout-{release}.zip") as handout:
        handout.extractall("class/kim")
    shutil.copy(SIX_STEPS, "class/kim/game.py")


@pytest.mark.parametrize("release", RELEASES)
def test_a_handout_that_is_out_checks_by_itself(release):
    unpack_with_six_steps(release)
    assert "07-turning" in command(script="check.py", cwd="class/kim").stdout


def test_work_in_a_handout_that_is_out_is_marked_as_each_release_marked_it():
    unpack_with_six_steps(RELEASES[0])
    assert run("grade", "build", "class", "--csv", "m.csv").returncode == 0
    for release in RELEASES:
        columns, _, kim = rows_of(SAMPLES / f"marks-build-{release}.csv")
        assert_written_alike(rows_of("m.csv"), columns, kim)


def test_a_week_for_excel_in_europe_is_written_as_it_was():
    unpack_with_six_steps("1.2.0")
    flags = ["--steps", "1-3", "--semicolon", "--csv", "w.csv"]
    assert run("grade", "build", "class", *flags).returncode == 0
    columns, _, kim = rows_of(SAMPLES / "marks-week-1-semicolon-1.2.0.csv", ";")
    assert_written_alike(rows_of("w.csv", ";"), columns, kim)


@pytest.mark.parametrize("release", ["1.2.0", "1.3.0"])
def test_a_game_finished_under_an_earlier_release_has_full_marks(release):
    shutil.copy(SAMPLES / f"game-{release}-step-12.py.txt", "game.py")
    assert run("check", "build", ".").returncode == 0


def test_a_game_finished_in_the_old_starting_file_has_full_marks():
    with zipfile.ZipFile(SAMPLES / "release-1.1.0.zip") as release:
        (name,) = [name for name in release.namelist() if name.endswith("original.py")]
        Path("game.py").write_bytes(release.read(name))
    assert run("check", "build", ".", "--steps", "11-12").returncode == 0


def test_an_exercise_keeps_its_columns():
    run("start", "collision", Path("class", "ada"))
    assert run("grade", "collision", "class", "--csv", "m2.csv").returncode == 0
    wanted = rows_of(SAMPLES / "marks-collision-1.1.0.csv")
    assert [row[: len(wanted[0])] for row in rows_of("m2.csv")] == wanted
