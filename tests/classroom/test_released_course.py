"""The handout, a student's file and the marks' columns, as 1.1.0 had them."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest

from helpers import SAMPLES, command
from students import run

pytestmark = pytest.mark.slow
SIX_STEPS = SAMPLES / "game-1.1.0-step-6.py.txt"


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_handout_that_is_out_checks_by_itself_and_is_marked_as_it_was():
    with zipfile.ZipFile(SAMPLES / "handout-1.1.0.zip") as handout:
        handout.extractall("class/kim")
    shutil.copy(SIX_STEPS, "class/kim/game.py")
    assert "07-turning" in command(script="check.py", cwd="class/kim").stdout
    assert run("grade", "build", "class", "--csv", "m.csv").returncode == 0
    columns, _, kim = rows_of(SAMPLES / "marks-build-1.1.0.csv")
    assert [row[: len(columns)] for row in rows_of("m.csv")] == [columns, kim]


def test_a_game_finished_in_the_old_starting_file_has_full_marks():
    with zipfile.ZipFile(SAMPLES / "release-1.1.0.zip") as release:
        (name,) = [it for it in release.namelist() if it.endswith("original.py")]
        Path("game.py").write_bytes(release.read(name))
    assert run("check", "build", ".", "--steps", "11-12").returncode == 0


def test_an_exercise_keeps_its_columns():
    run("start", "collision", Path("class", "ada"))
    assert run("grade", "collision", "class", "--csv", "m2.csv").returncode == 0
    wanted = rows_of(SAMPLES / "marks-collision-1.1.0.csv")
    assert [row[: len(wanted[0])] for row in rows_of("m2.csv")] == wanted
