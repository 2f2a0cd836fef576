"""Writes a student's files into a folder, under names that every system takes."""

from __future__ import annotations

import re
from pathlib import Path

from common.printing import one_line
from teacher.finding.file_choice import Submission

# What some system does not take in a file's name. Windows keeps a few names for its devices.
NOT_IN_A_NAME = r'[<>:"/\\|?*\x00-\x1f]'
DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)"
NAME_LIMIT = 120  # Bytes of a name that we make. On Windows a whole path may have only 260.


def unpack(submission: Submission, folder: Path) -> None:
    """Make a folder that is like the one on the student's own computer."""
    folder.mkdir(parents=True)
    for path, source in submission.files.items():
        names = path.split("/")
        if all(map(suits_every_system, names)):
            copy(source, folder.joinpath(*names))


def copy(source: Path, target: Path) -> None:
    """Copy a file. A full disk is an error, since it would cost the student marks."""
    try:
        data = source.read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        file = target.open("wb")
    except (OSError, ValueError):  # As when the name is too long. No import could use it.
        return
    with file:
        file.write(data)


def suits_every_system(name: str) -> bool:
    if re.search(NOT_IN_A_NAME, name) or re.match(DEVICE, name):
        return False
    return name[-1:] not in ("", ".", " ")


def safe_name(student: str) -> str:
    """Make a file's name that every system takes, in whatever script the student's is."""
    name = re.sub(NOT_IN_A_NAME, "_", one_line(student)).strip(" .") or "_"
    while len(name.encode()) > NAME_LIMIT:  # The student is at one end or the other.
        name = name[: len(name) // 2] + name[len(name) // 2 + 1 :]
    return f"_{name}" if re.match(DEVICE, name) or name.startswith("-") else name
