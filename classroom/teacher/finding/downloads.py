"""Reads a download as one tree, in which an archive is just another folder.

An archive's own paths are only ever labels. What is unpacked gets a number for a name, so no path
can lead outside the working folder, and none can be illegal or collide on this system.
"""

from __future__ import annotations

import itertools
import re
import shutil
import struct
import tarfile
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

SIZE_LIMIT = 2**30  # For an archive, together with the archives inside it.
FILE_LIMIT = 5 * 2**20  # Many times the whole game. Reading a larger file could exhaust us.
DEPTH_LIMIT = 30  # Of folders and archives within one another.
LITTER = r"(?i)\..*|__MACOSX|__pycache__|venv|site-packages|Thumbs\.db|desktop\.ini"
PYTHON = r"(?i)\.py(?:[- (]+\d+\)?)?(?:\.txt)?$"  # Notepad adds .txt, and a second upload a number.

# Only the last part of an ending counts, since a platform may write "work.tar - Kim Lee.gz".
ARCHIVES = tuple(
    "." + ending.rpartition(".")[2]
    for _, endings, _ in shutil.get_unpack_formats()
    for ending in endings
)
CLOSED_ARCHIVES = (".rar", ".7z")
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # Bits of a zip entry's flags.
UNICODE_PATH = 0x7075  # One of a zip entry's extra fields.


@dataclass
class Item:
    """A file, a folder or an archive."""

    name: str
    inside: list[Item] | None = None  # None for a file.
    path: Path | None = None  # Where a file can be read, unless it is too large.
    problem: str = ""  # Why it could not be read.
    neighbours: list[Item] = field(default_factory=list)  # Of a file that was given by itself.

    @property
    def is_folder(self) -> bool:
        """Is this a real folder, and neither a file nor an archive?"""
        return self.inside is not None and not is_archive(self.name)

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

    def text(self) -> str:
        """Give a file's text, as far as it has any."""
        with suppress(OSError):
            return self.path.read_text("utf-8-sig", "replace") if self.path else ""
        return ""


class Entry(NamedTuple):
    """A file or a folder in an archive of any kind."""

    path: str
    size: int
    open: Callable[[], IO[bytes] | None] | None  # None for a folder.


def is_archive(name: str) -> bool:
    """Is this the name of something that can be unpacked?"""
    return name.lower().endswith(ARCHIVES)


def is_litter(name: str) -> bool:
    """Is this something that a system or a tool left, and not a student?"""
    return bool(re.fullmatch(LITTER, name))


def is_linked_folder(path: Path) -> bool:
    return path.is_symlink() and path.is_dir()


def tidy(name: str) -> str:
    """Spell a name in one way. macOS keeps an accent apart from its letter."""
    return unicodedata.normalize("NFC", name)


# ---- Archives ------------------------------------------------------------------------------------


def zip_entries(path: Path) -> Iterator[Entry]:
    """List a zip. Its sizes can be trusted, since zipfile never gives out more."""
    with ZipFile(path) as archive:
        for info in archive.infolist():
            name = name_in_zip(info)
            opener = None if name.endswith(("/", "\\")) else partial(open_in_zip, archive, info)
            yield Entry(name, info.file_size, opener)


def open_in_zip(archive: ZipFile, info: ZipInfo) -> IO[bytes]:
    if info.flag_bits & ENCRYPTED:
        raise ValueError("it needs a password")
    return archive.open(info)


def tar_entries(path: Path) -> Iterator[Entry]:
    """List a tar, however it is compressed. Links and devices are left out."""
    try:
        archive = tarfile.open(path, encoding="cp437")  # noqa: SIM115 (It is closed below.)
    except tarfile.ReadError:  # Whose message lists every method that was tried.
        raise ValueError("it is damaged, or is no tar archive") from None
    with archive:
        for info in archive:
            # Only the newer headers say that a name is in UTF-8.
            name = info.name if "path" in info.pax_headers else decode_name(info.name)
            if info.isfile():
                yield Entry(name, info.size, partial(archive.extractfile, info))
            elif info.isdir():
                yield Entry(name, 0, None)


def name_in_zip(info: ZipInfo) -> str:
    """Give an entry's true path. Before Python 3.12, zipfile overlooks the field that has it."""
    if info.flag_bits & UTF8_NAME:
        return info.orig_filename
    # The field begins with its version, and a checksum of the name that it stands for.
    start = struct.pack("<BI", 1, zlib.crc32(info.orig_filename.encode("cp437")))
    fields = info.extra
    while len(fields) >= 4:
        kind, size = struct.unpack_from("<HH", fields)
        data, fields = fields[4 : 4 + size], fields[4 + size :]
        if kind == UNICODE_PATH and data.startswith(start) and data != start:
            return data.removeprefix(start).decode("utf-8", "replace")
    return decode_name(info.orig_filename)


def decode_name(name: str) -> str:
    """Read again a name whose encoding an archive does not give, and which was read as cp437.

    macOS and Linux write UTF-8. Windows writes its country's code page, which Python calls "oem"
    there and lacks elsewhere. The zip format itself says cp437.
    """
    for encoding in "utf-8", "oem":
        with suppress(UnicodeError, LookupError):
            return name.encode("cp437").decode(encoding)
    return name


# ---- The tree ------------------------------------------------------------------------------------


class Reader:
    """Reads folders and archives, and unpacks all but what is too large to be a part of a game."""

    def __init__(self, workplace: Path) -> None:
        self.workplace, self.numbers = workplace, itertools.count()
        self.room = SIZE_LIMIT  # What is left for the outermost archive that is being read.

    def read(self, path: Path, depth: int = 0) -> Item:
        """Read a file or a folder on the disk."""
        name = tidy(path.name)
        try:
            if path.is_dir():
                paths = [inner for inner in sorted(path.iterdir()) if not is_litter(inner.name)]
                if depth:  # A link to a folder could lead in a circle.
                    paths = [inner for inner in paths if not is_linked_folder(inner)]
                return Item(name, [self.read(inner, depth + 1) for inner in paths])
            if not path.is_file():
                return Item(name)
            self.room = SIZE_LIMIT
            return left_closed(name, path.stat().st_size) or self.read_file(name, path, depth)
        except OSError as error:
            return Item(name, problem=f"cannot be read: {error.strerror}")

    def read_file(self, name: str, path: Path, depth: int) -> Item:
        """Read a file that is on the disk by now, under this name or another."""
        if not is_archive(name):
            return Item(name, path=path)
        if depth > DEPTH_LIMIT:
            return Item(name, problem="is inside too many other archives and folders")
        list_entries = zip_entries if name.lower().endswith(".zip") else tar_entries
        try:
            if not self.make_room(list_entries(path)):
                return Item(name, problem="is refused: it unpacks to over 1 GiB")
            top = Item(name, [])
            for entry in list_entries(path):
                self.place(top, entry, depth)
            return top
        except Exception as error:  # A damaged archive raises one of many kinds, by its method.
            return Item(name, problem=f"cannot be unpacked: {error}")

    def make_room(self, entries: Iterator[Entry]) -> bool:
        """Count an archive against the limit. To list a tar is to unpack it, so stop early."""
        size = 0
        for entry in entries:
            size += entry.size
            if size > self.room:
                return False
        self.room -= size
        return True

    def place(self, top: Item, entry: Entry, depth: int) -> None:
        """Add an entry to its archive's tree. Of litter, keep only the folders above it."""
        names = [tidy(name) for name in re.split(r"[/\\]", entry.path) if name.strip(".")]
        if not names or len(names) > DEPTH_LIMIT:
            return
        wanted = list(itertools.takewhile(lambda name: not is_litter(name), names))
        is_file = entry.open is not None and wanted == names
        folder = top
        for name in wanted[:-1] if is_file else wanted:
            folder = folder.folder(name)
        if is_file:
            closed = left_closed(names[-1], entry.size)
            folder.add(closed or self.unpack(names[-1], entry, depth + len(names)))

    def unpack(self, name: str, entry: Entry, depth: int) -> Item:
        """Read one file of an archive. If it is damaged, the others still count."""
        path = self.workplace / f"{next(self.numbers)}.unpacked"
        try:
            packed = entry.open() if entry.open else None
            assert packed, "only files are unpacked"
            with packed, path.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except Exception as error:
            return Item(name, problem=f"cannot be unpacked: {error}")
        return self.read_file(name, path, depth)


def left_closed(name: str, size: int) -> Item | None:
    """Give the item for a file that is not to be opened."""
    if name.lower().endswith(CLOSED_ARCHIVES):
        return Item(name, problem="is a kind of archive that Python cannot open: a zip would do")
    if size > FILE_LIMIT and not is_archive(name):
        return Item(name, problem="is over 5 MiB" if re.search(PYTHON, name) else "")
    return None
