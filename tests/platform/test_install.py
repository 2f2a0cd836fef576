"""The installed command and the launchers. Installing needs a package index."""

import configparser
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from helpers import ROOT, command

WINDOWS = sys.platform == "win32"
NOT_SOURCE = shutil.ignore_patterns("__pycache__", ".*")


def run(*words, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, input=b"", **options)
    assert result.returncode == 0, result.stdout + result.stderr


def pip(python, *arguments):
    """The warnings of pip and setuptools are not ours to mend."""
    run(python, "-m", "pip", *arguments, env=os.environ | {"PYTHONWARNINGS": ""})


def plays(screen):
    screen.wait_for("Q quit")
    screen.press(*["space"] * 30)
    screen.wait_for("GAME OVER")
    screen.quit()


def plays_a_match(console, *program):
    """The opponent is a rating file, since its process must find the package too."""
    Path("mine.py").write_text("def rate(outcome): return -outcome.landing_height")
    screen = console(*program, "--right", "mine.py", *console.flags)
    screen.wait_for("READY", "Q quit")
    screen.wait_for("0:02")
    screen.press(*["space"] * 30)
    screen.wait_for("wins the match", "You topped out")
    screen.quit()


def opens_the_companions(screen):
    screen.wait_for("Q quit")
    screen.press("m", "up", "up", "up", "up")
    for label in "Coach", "Versus":
        screen.wait_for(f"> {label}")
        screen.press("enter")
        screen.wait_for(label.upper())
        screen.press("esc")
        screen.wait_for(f"> {label}")
        screen.press("up")
    screen.quit()


@pytest.fixture
def project(tmp_path):
    """A copy of what is shipped, in a folder with an awkward name."""
    folder = tmp_path / "my games"
    shutil.copytree(ROOT / "platform", folder / "platform")
    for package in "tetris_bots", "tetris_coach", "tetris_versus":
        shutil.copytree(ROOT / package, folder / package, ignore=NOT_SOURCE)
    for name in ("tetris.py", "setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def as_repository(project):
    """Give the address by which pip takes the project from git. Without git, give its folder."""
    if not shutil.which("git"):
        return project
    folder = project.rename("repository").resolve()
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        run("git", *words, cwd=folder)
    return f"git+{folder.as_uri()}"


def test_installed_from_a_wheel_it_plays_outside_the_checkout(console, project):
    files = [path for path in project.glob("tetris_*/**/*") if path.is_file()]
    shipped = {path.relative_to(project).as_posix() for path in files}
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", "wheels", as_repository(project))
    (wheel,) = Path("wheels").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert shipped - set(archive.namelist()) == set()
    venv.create("env", symlinks=not WINDOWS, with_pip=True)
    scripts = Path("env", "Scripts" if WINDOWS else "bin").resolve()
    pip(shutil.which("python", path=str(scripts)), "install", wheel)
    plays(console(shutil.which("tetris", path=str(scripts)), *console.flags))
    opens_the_companions(console(shutil.which("tetris", path=str(scripts)), *console.flags))
    plays_a_match(console, shutil.which("tetris-versus", path=str(scripts)))
    run(shutil.which("tetris-coach", path=str(scripts)), "--version")


def test_the_pyz_plays_a_match_and_gives_its_exit_status(console):
    run(sys.executable, ROOT / "tools" / "make_pyz.py")
    archive = Path("tetris-versus.pyz").rename("a copy.pyz").resolve()
    plays_a_match(console, sys.executable, archive)
    assert command("--left", "nobody", script=archive).returncode == 2
    opens_the_companions(console(sys.executable, "tetris.pyz", *console.flags))
    assert command("--level", "0", script="tetris.pyz").returncode == 2
    assert "tetris.pyc" in zipfile.ZipFile("tetris.pyz").namelist()


@pytest.mark.skipif(not WINDOWS, reason="it is for Windows")
def test_the_double_click_launcher_plays(console, project, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    plays(console("cmd", "/c", project / "platform" / "windows" / "tetris.cmd", *console.flags))


@pytest.mark.skipif(sys.platform != "linux", reason="it is for Linux")
def test_the_desktop_launcher_plays(console, project, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    run("sh", project / "platform" / "linux" / "install-launcher.sh")
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "data" / "applications" / "onefile-tetris.desktop")
    entry = entry["Desktop Entry"]
    assert entry["Terminal"] == "true"
    plays(console("sh", "-c", 'cd "$0" && exec ' + entry["Exec"], entry["Path"]))


def test_platform_is_not_a_package():
    """One of that name would hide the standard library's, and pytest would not start."""
    assert list((ROOT / "platform").rglob("__init__.py")) == []
