"""Keep what a failed test last saw, for a reader who cannot repeat it."""

import re
import traceback
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

from consoles import Driver
from player import Player

FOLDER = Path("build", "failures")  # The workflow uploads this.
KEPT_FILES = "*.txt", "*.json", "*.csv"  # Replays, scores, settings, outcomes and marks.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """This comes before the test's consoles are closed."""
    report = yield
    if report.failed and call.excinfo:
        folder = item.config.rootpath / FOLDER / folder_name(item.nodeid)
        folder.mkdir(parents=True, exist_ok=True)
        parts = [item.nodeid, report.longreprtext, report.capstdout, *last_screens(call.excinfo.tb)]
        text = "\n\n".join(parts)
        (folder / "report.txt").write_text(text, encoding="utf-8", errors="backslashreplace")
        if "tmp_path" in item.funcargs:
            keep_files(item.funcargs["tmp_path"], folder / "files.zip")
    return report


def folder_name(test):
    """Give a name that is short enough for Windows, and that any system allows."""
    words = re.sub(r"\W+", "-", test.partition("::")[2], flags=re.ASCII)
    return f"{words[:60]}-{zlib.crc32(test.encode()):08x}"


def last_screens(trace):
    """Give the screen of each console or player that the failing calls were using."""
    values = [value for frame, _ in traceback.walk_tb(trace) for value in frame.f_locals.values()]
    screens = {id(value): value for value in values if isinstance(value, (Driver, Player))}
    return [f"---- Last screen ----\n{text_of(screen)}" for screen in screens.values()]


def text_of(screen):
    try:
        return screen.text if isinstance(screen, Player) else screen.text()
    except Exception as error:  # What failed the test may have broken the screen too.
        return f"It cannot be read: {error!r}"


def keep_files(folder, archive):
    """Zip them, since tests make names that an artifact may not have."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as kept:
        for pattern in KEPT_FILES:
            # Some tests make files that are locked, or that have names which no zip can hold.
            for path in folder.rglob(pattern):
                with suppress(OSError, UnicodeError):
                    if path.is_file():
                        kept.write(path, path.relative_to(folder))
