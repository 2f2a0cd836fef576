"""`setup` makes the project's own environment, which `grade` and `pack` then use by themselves."""

import os
import shutil
import sys
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from common import environment, walls
from course_checker.stages import stage
from handing_in import read_sheet, write
from helpers import ROOT, command
from students import THOROUGH
from uploading import run

pytestmark = [pytest.mark.slow, pytest.mark.system]
ONLY_PYERYX = os.environ | {walls.CHOICE: "pyeryx"}


@pytest.fixture
def exercise():
    """Give a function that runs a copy of exercise.py, with a Python that has no package."""
    for folder in "classroom", "docs/course":
        shutil.copytree(ROOT / folder, Path("my project", folder))
    shutil.copy(ROOT / "setup.cfg", "my project")
    venv.create("bare", symlinks=sys.platform != "win32")
    python = environment.python_in(Path("bare").resolve())

    def run_copy(*words):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "executable", str(python))
            return command(*words, script="my project/classroom/exercise.py", env=ONLY_PYERYX)

    return run_copy


def lend(*packages):
    """Make the environment as `setup` does, but with links to our packages, and no network."""
    folder = Path("my project", environment.FOLDER.relative_to(environment.PROJECT))
    venv.create(folder, symlinks=True)
    (site,) = folder.glob("lib/*/site-packages")
    for package in packages:
        spec = find_spec(package) or pytest.skip(f"{package} is not installed")
        (site / package).symlink_to(Path(spec.origin).parent)


def check_html(exercise):
    assert exercise("pack", "--html", "handout.zip").returncode == 0
    with zipfile.ZipFile("handout.zip") as handout:
        assert b"<table>" in handout.read("README.html")


def check_wall(exercise):
    trace = Path("trace.txt").resolve()
    escape = f"try:\n    open({str(trace)!r}, 'w').close()\nexcept OSError:\n    pass\n"
    write({"kim/game.py": escape + stage(1)})
    result = exercise("grade", "build", "kim", "--steps", "1", "--csv", "marks.csv")
    assert result.returncode == 0, result.stderr
    assert "kim" in read_sheet() and not trace.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links")
def test_html_names_setup_and_then_uses_its_environment(exercise):
    refused = exercise("pack", "--html", "handout.zip")
    assert refused.returncode == 2
    assert refused.stderr.endswith(" 'my project/classroom/exercise.py' setup\n")
    lend("markdown_it", "mdurl")
    check_html(exercise)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links")
def test_grade_uses_the_environments_wall(exercise):
    lend("eryx")
    check_wall(exercise)


@pytest.mark.skipif(not THOROUGH, reason="it needs a package index: set THOROUGH=1")
@pytest.mark.skipif(sys.version_info < (3, 12), reason="it would download a Python")
def test_the_real_setup(exercise):
    assert exercise("setup").returncode == 0
    check_html(exercise)
    check_wall(exercise)


@pytest.mark.parametrize("has_landlock, status", [(True, 0), (False, 2)])
def test_setup_says_so_if_it_gets_no_newer_python(has_landlock, status, monkeypatch, capsys):
    made, installed = [], []
    monkeypatch.setattr(environment, "FOLDER", Path("absent"))
    monkeypatch.setattr(environment, "NEW_ENOUGH", (4, 0))
    monkeypatch.setattr(environment, "newer_python", lambda: "")
    monkeypatch.setattr(environment, "make_venv", lambda python, folder: made.append(python))
    monkeypatch.setattr(environment, "pip_install", lambda _, name: not installed.append(name))
    monkeypatch.setattr(walls, "has_landlock", lambda: has_landlock)
    assert run("setup") == status
    assert "it needs Python 3.12 or newer" in "".join(capsys.readouterr())
    assert made == [sys.executable]
    assert [name.partition(">")[0] for name in installed] == ["markdown-it-py"]
