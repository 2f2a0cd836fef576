"""The autograder runs in a bare folder that is laid out as Gradescope's."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import exercise
from common.commands import Refusal
from common.records import NOT_MARKED, Marks
from course_checker.stages import change, stage
from handing_in import write
from students import run
from teacher.marking import gradescope

pytestmark = pytest.mark.slow
WEEK_1 = exercise.scheme_for("build", (1, 2, 3))


def results_for(files):
    Path("work").mkdir()
    write(files, "work")
    status = gradescope.check(WEEK_1, Path("work"), Path("results.json"))
    return status, json.loads(Path("results.json").read_bytes())


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")
def test_the_autograder_needs_nothing_but_python():
    assert run("pack", "--gradescope", "grader.zip", "--steps", "2-4").returncode == 0
    with zipfile.ZipFile("grader.zip") as archive:
        archive.extractall("autograder/source")
        for name in "setup.sh", "run_autograder":
            assert archive.getinfo(name).external_attr >> 16 & 0o111
        texts = [archive.read(name).decode() for name in archive.namelist()]
    assert not any(stage(12)[-2000:-1500] in text for text in texts)
    shutil.copy("autograder/source/run_autograder", "autograder")
    write({"submission/my tetris/game.py": stage(3)}, "autograder")
    Path("bin").mkdir()
    Path("bin/python3").symlink_to(os.path.realpath(sys.executable))  # Without our packages.
    bare = {"PATH": f"{Path('bin').absolute()}:/usr/bin:/bin"}
    for script in "source/setup.sh", "run_autograder":
        subprocess.run(["bash", script], cwd="autograder", env=bare, check=True, timeout=300)
    results = json.loads(Path("autograder/results/results.json").read_bytes())
    shown = [(test["name"], test["max_score"], test["status"]) for test in results["tests"]]
    assert shown == [("block", 1, "passed"), ("keys", 1, "passed"), ("walls", 1, "failed")]
    assert 2 <= results["score"] == sum(test["score"] for test in results["tests"]) < 3
    assert "check_collision" in results["tests"][2]["output"] and "Step 4" in results["output"]


def test_a_week_that_is_done_passes():
    status, results = results_for({"game.py": stage(3)})
    assert (status, results["score"]) == (0, 3)


@pytest.mark.parametrize(
    "files, words",
    [
        ({}, "no game.py"),
        ({"game.rar": ""}, "cannot open"),
        ({"game.py": change(stage(3), "def main(", "def (")}, "SyntaxError"),
    ],
    ids=["missing", "rar", "syntax error"],
)
def test_results_are_written_whatever_was_handed_in(files, words):
    status, results = results_for(files)
    assert status and results["score"] == 0 and words in results["output"]
    assert [test["status"] for test in results["tests"]] == ["failed"] * 3


def test_a_file_that_never_ends_gets_results_too():
    status, results = results_for({"game.py": "while True:\n    pass\n" + stage(3)})
    assert status == 1 and results["score"] < 3 and "never ends" in results["output"]


def test_only_earlier_results_are_written_over():
    write({"results.json": '{"score": 3}', "game.py": "mine"})
    assert results_for({})[1]["score"] == 0
    with pytest.raises(Refusal, match="already exists"):
        gradescope.check(WEEK_1, Path("work"), Path("game.py"))
    assert Path("game.py").read_text() == "mine"


def test_work_that_is_not_marked_is_told_so_and_the_teacher_gets_the_note(capsys):
    write({"game.py": ""})
    refused = Marks({}, NOT_MARKED, "It needs a thread.", "look into: the wall refused it")
    gradescope.check(WEEK_1._replace(mark=lambda game: refused), Path("game.py"), Path("a.json"))
    output = json.loads(Path("a.json").read_bytes())["output"]
    assert output.startswith("Not marked") and output.endswith("It needs a thread.")
    assert "Note: look into: the wall refused it" in capsys.readouterr().out
