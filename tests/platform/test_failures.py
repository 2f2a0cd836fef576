"""What CI keeps of a test that fails."""

import shutil
import zipfile
from pathlib import Path

import pytest

from helpers import ROOT, command

FAILING = """
def test_dropping(launch):
    screen = launch("--pieces O")
    screen.press("left", "space")
    screen.catch_up()
    raise AssertionError("on purpose")
"""


@pytest.mark.slow
def test_a_failed_test_leaves_its_report_its_screen_and_its_replay():
    pytest.importorskip("pyte")
    Path("test_failing.py").write_text(FAILING)
    shutil.copy(ROOT / "tests" / "conftest.py", ".")
    command("pytest", "-c", ROOT / "setup.cfg", "--rootdir", ".", "test_failing.py", script="-m")
    (folder,) = Path("build", "failures").glob("test_dropping-*")
    failure, screen = (folder / "report.txt").read_text(encoding="utf-8").split("Last screen")
    assert "on purpose" in failure and "Q quit" in screen
    with zipfile.ZipFile(folder / "files.zip") as files:
        (game,) = [name for name in files.namelist() if name.startswith("home/games/")]
        assert b" drop" in files.read(game)
