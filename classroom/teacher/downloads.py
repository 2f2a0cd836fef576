"""Reads a download as one tree, in which a zip is just another folder.

A zip's own paths are only ever labels. What is unpacked gets a number for a name, so no path can
lead outside the working folder, and none can be illegal or collide on this system.
"""

from __future__ import annotations

import itertools
import re
import shutil
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

SIZE_LIMIT = 2**30  # For a zip, together with the zips inside it.
DEPTH_LIMIT = 30  # Of folders and zips within one another.
UTF8_NAME = 0x800  # A bit of a zip entry's flags.
LITTER = r"(?i)\..*|__MACOSX|__pycache__|venv|site-packages|Thumbs\.db|desktop\.ini"


@dataclass
class Item:
    """A file, a folder or a zip."""

    name: str
    inside: list[Item] | None = None  # None for a file.
    path: Path | None = None  # Where a Python file can be read.
    problem: str = ""  # Why it could not be read.

    def folder(self, name: str) -> Item:
        """Give the folder of this name in this one, which is added if need be."""
        for item in self.inside or []:
            if item.name == name and item.inside is not None:
                return item
        return self.add(Item(name, []))

    def add(self, item: Item) -> Item:
        """Put something in this folder."""
        self.inside = [*(self.inside or []), item]
        return item


def has_suffix(name: str, suffix: str) -> bool:
    """Does a name end like this, in either case?"""
    return name.lower().endswith(suffix)


def is_litter(name: str) -> bool:
    """Is this something that a system or a tool left, and not a student?"""
    return bool(re.fullmatch(LITTER, name))


def tidy(name: str) -> str:
    """Spell a name in one way. macOS keeps an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


def path_in_zip(entry: ZipInfo) -> list[str]:
    """Split an entry's path into names."""
    path = entry.orig_filename
    if not entry.flag_bits & UTF8_NAME:
        path = decode_name(path.encode("cp437"))  # Which is how zipfile has read it.
    return [tidy(name) for name in re.split(r"[/\\]", path) if name.strip(".")]


def decode_name(data: bytes) -> str:
    """Read a name whose encoding a zip does not give.

    macOS and Linux write UTF-8. Windows writes its country's code page, which Python calls "oem"
    there and lacks elsewhere. The zip format itself says cp437.
    """
    for encoding in "utf-8", "oem":
        with suppress(UnicodeDecodeError, LookupError):
            return data.decode(encoding)
    return data.decode("cp437")


class Reader:
    """Reads folders and zips, and unpacks only what could be marked."""

    def __init__(self, workplace: Path) -> None:
        self.workplace, self.numbers = workplace, itertools.count()
        self.room = SIZE_LIMIT  # What is left for the outermost zip that is being read.

    def read(self, path: Path, depth: int = 0) -> Item:
        """Read a file or a folder on the disk."""
        name = tidy(path.name)
        try:
            if path.is_dir():
                paths = [it for it in sorted(path.iterdir()) if not is_litter(it.name)]
                paths = [it for it in paths if not (it.is_symlink() and it.is_dir() and depth)]
                return Item(name, [self.read(it, depth + 1) for it in paths])
            self.room = SIZE_LIMIT
            return self.read_file(name, path, depth) if path.is_file() else Item(name)
        except OSError as error:
            return Item(name, problem=f"cannot be read: {error.strerror}")

    def read_file(self, name: str, path: Path, depth: int) -> Item:
        """Read a file that is on the disk by now, under this name or another."""
        if not has_suffix(name, ".zip"):
            return Item(name, path=path if has_suffix(name, ".py") else None)
        if depth > DEPTH_LIMIT:
            return Item(name, problem="is inside too many other zips and folders")
        try:
            with ZipFile(path) as archive:
                return self.read_zip(name, archive, depth)
        except Exception as error:  # A damaged zip raises one of many kinds, by its method.
            return Item(name, problem=f"cannot be unpacked: {error}")

    def read_zip(self, name: str, archive: ZipFile, depth: int) -> Item:
        """Read a zip. Its listed sizes can be trusted, since zipfile never gives out more."""
        size = sum(entry.file_size for entry in archive.infolist())
        if size > self.room:
            return Item(name, problem="is refused: it unpacks to over 1 GiB")
        self.room -= size
        top = Item(name, [])
        for entry in archive.infolist():
            names = path_in_zip(entry)
            if not names or len(names) > DEPTH_LIMIT:
                continue
            wanted = list(itertools.takewhile(lambda it: not is_litter(it), names))
            is_file = wanted == names and not entry.orig_filename.endswith(("/", "\\"))
            folder = top
            for folder_name in wanted[:-1] if is_file else wanted:
                folder = folder.folder(folder_name)
            if is_file:
                folder.add(self.unpack(names[-1], archive, entry, depth + len(names)))
        return top

    def unpack(self, name: str, archive: ZipFile, entry: ZipInfo, depth: int) -> Item:
        """Read one file of a zip. If it is damaged, the others still count."""
        if not has_suffix(name, ".py") and not has_suffix(name, ".zip"):
            return Item(name)
        if entry.flag_bits & 1:
            return Item(name, problem="cannot be unpacked: it needs a password")
        path = self.workplace / f"{next(self.numbers)}.unpacked"
        try:
            with archive.open(entry) as packed, path.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except Exception as error:
            return Item(name, problem=f"cannot be unpacked: {error}")
        return self.read_file(name, path, depth)
