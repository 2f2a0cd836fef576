import os
import sys

import pytest

import disks
from consoles.stand_ins import game_after
from failures import pytest_runtest_makereport  # noqa: F401 (A hook.)
from helpers import GAME

pytest.register_assert_rewrite("snapshots")  # So that a failure shows the lines that differ.

POSIX_ONLY = ["test_posix.py", "test_terminal_keys.py", "test_other_terminals.py"]
NOT_HERE = POSIX_ONLY if sys.platform == "win32" else ["test_windows.py"]
collect_ignore = [f"game/{name}" for name in NOT_HERE]


def pytest_configure():
    if os.environ.get("NO_LANDLOCK"):
        from no_landlock import refuse_landlock

        refuse_landlock()


@pytest.hookimpl(tryfirst=True)  # Before -m chooses the tests by their marks.
def pytest_collection_modifyitems(items):
    """Mark every test that opens a console as slow, and as one that can differ by system."""
    for item in items:
        if "console" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.system)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own scores and settings."""
    monkeypatch.setenv("TETRIS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # It hides a missing flush.
    monkeypatch.setenv("PYTHONWARNINGS", "error")  # As setup.cfg asks for this process.
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=sys.platform == "win32")
def ntfs(monkeypatch):
    """Wine's folders are always up to date, which those of real Windows are not."""
    disks.like_ntfs(monkeypatch)


@pytest.fixture
def console():
    """Give a function that runs any command on a real console of its own."""
    pytest.importorskip("pyte", reason="run python tests/run.py, which installs pyte")
    if sys.platform == "win32":
        from consoles.conhost import ImitatedConhost
        from consoles.windows import UNDER_WINE
        from consoles.windows import WindowsConsole as Driver

        ansi_driver = ImitatedConhost if UNDER_WINE else Driver
    else:
        from consoles.posix import PtyConsole as Driver

        ansi_driver = Driver
    opened = []

    def open_console(*command, driver=Driver, **options):
        opened.append(driver([str(word) for word in command], **options))
        return opened[-1]

    open_console.flags, open_console.ansi_driver = Driver.FLAGS, ansi_driver
    yield open_console
    for driver in opened:
        driver.close()


@pytest.fixture
def launch(console):
    """Give a function that starts the game with some flags, and waits for its first frame."""

    def launch_game(flags="", script=GAME, first="Q quit", **options):
        if "--legacy-console" not in flags:  # Even under Wine, draw as on today's Windows.
            options.setdefault("driver", console.ansi_driver)
        screen = console(sys.executable, script, *flags.split(), **options)
        screen.wait_for(first)
        return screen

    return launch_game


@pytest.fixture
def timeless():
    """Give a script that runs the game with a stopped clock, so a slow machine changes nothing."""
    return game_after("stop_the_clock()")
