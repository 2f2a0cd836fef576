"""Copies a student's file into its room, with those beside it that are the student's too."""

from __future__ import annotations

import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

MOST_FILES, LARGEST_FILE = 200, 2**20  # Of those beside it. It may lie in a crowded folder.


def words_of(path: Path) -> set[str]:
    """Give them in lower case, since Windows and macOS find a file by either."""
    return set(re.findall(r"\w+", path.read_text("utf-8", "replace").lower()))


def copy_work(main: Path, copy: Path, whole: bool = False, rivals: Collection[Path] = ()) -> None:
    """Copy `main` to `copy`, and beside it the files and folders that its code names.

    With `whole`, the folder is known to be this student's, and its other files go as well.
    `rivals` are other students' files. If one lies in the same folder, only modules are taken.
    """
    shutil.copyfile(main, copy)
    others = {rival.resolve() for rival in rivals} - {main.resolve()}
    shared = any(other.parent == main.parent.resolve() for other in others)
    words = words_of(main) | {"__init__"}

    def is_named(path: Path) -> bool:
        name = path.stem if path.suffix == ".py" else path.name
        return words.issuperset(re.findall(r"\w+", name.lower()))

    def is_wanted(path: Path) -> bool:
        if path.is_dir() or shared:
            return is_named(path) and (path.is_dir() or path.suffix == ".py")
        return whole or is_named(path)

    waiting, room = listed(main.parent), MOST_FILES
    while room and (wanted := [path for path in waiting if is_wanted(path)]):
        wanted.sort(key=lambda path: (not is_named(path), path.suffix != ".py"))
        for path in wanted[:room]:
            waiting.remove(path)
            room -= 1
            place = copy.parent / path.relative_to(main.parent)
            if path == main or path.resolve() in others or place.exists():
                continue
            with suppress(OSError):  # Then the student's code could not read it either.
                if path.is_dir():
                    place.mkdir()
                    waiting += listed(path)
                elif path.is_file() and path.stat().st_size <= LARGEST_FILE:
                    shutil.copyfile(path, place)
                    if path.suffix == ".py" and is_named(path):
                        words |= words_of(path)


def listed(folder: Path) -> list[Path]:
    """A link is left out, since it may lead to a file of the teacher's."""
    paths = sorted(folder.glob("[!.]*"))[: 10 * MOST_FILES]
    return [path for path in paths if path.name != "check.py" and not path.is_symlink()]
