"""Temporary folders: those that students' code works in, and those that hold ours for it."""

from __future__ import annotations

import atexit
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

# Seconds. Windows removes no file that is open, and closes those of an ended process a little late.
RETRY_WAITS = [0, 0.1, 0.5]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Lend an empty folder."""
    folder = new_folder()
    try:
        yield folder
    finally:
        throw_away(folder)


def new_folder() -> Path:
    # Resolved, as a traceback will spell it: on macOS, /var is a link.
    return Path(tempfile.mkdtemp(prefix="tetris-classroom-")).resolve()


def throw_away(folder: Path) -> None:
    """Remove what can be removed. A student's code may have nested its folders too deep."""
    for wait in RETRY_WAITS:
        time.sleep(wait)
        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return


def lasting_folder() -> Path:
    """Make an empty folder that lasts as long as this process."""
    folder = new_folder()
    atexit.register(throw_away, folder)
    return folder


def sources_in(folder: Path, *packages: str) -> dict[str, bytes]:
    """Read the modules at the top of some packages, for lay_out."""
    paths = [path for package in packages for path in (folder / package).glob("*.py")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def lay_out(files: Mapping[str, bytes]) -> Path:
    """Put code of ours in a folder that a child may read. It lasts, so that it is compiled once."""
    folder = lasting_folder()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
