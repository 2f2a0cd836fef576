"""Makes what lies beyond the wall look the same behind each, so that the marks are the same.

Landlock forbids a file that pyeryx does not have at all, and a student's `except` can tell the two
errors apart. So Python is made to refuse first, in one way. That stops accidents even where there
is no wall, as in the handout's check.py. It is no wall itself: code that means to can go round it.
"""

from __future__ import annotations

import errno
import os
import sys
from contextlib import suppress
from functools import partial
from typing import Any

WRITE_LIMIT = 10 * 2**20
LEAST_SIZE = 2**14  # What a file or folder counts for at least, so that their number has a limit.
TOO_MUCH = f"your code may write only {WRITE_LIMIT // 2**20} MB"
OUTSIDE = "The checker sees nothing outside your own folder"
NOT_ALLOWED = "while it is checked, your code may not"
WRITING_FLAGS = (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC) & ~os.O_RDONLY  # Not always 0.

# Python's names for what is about to be done. Each has a path among its first two details.
LOOKING = {"os.listdir", "os.scandir", "os.chdir"}
CHANGING = {"os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "sqlite3.connect"}
REFUSED = {
    "start a program": [
        "subprocess.Popen", "os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile",
    ],
    "start a thread": ["_thread.start_new_thread", "_thread.start_joinable_thread"],
    "open a connection": ["socket.__new__", "socket.getaddrinfo"],
    "make a link": ["os.link", "os.symlink"],
}  # fmt: skip
REFUSALS = {event: deed for deed, events in REFUSED.items() for event in events}


def space_used(folder: str) -> int:
    """Add up the sizes of all that is in a folder, which may change meanwhile."""
    total, waiting = 0, [folder]
    while waiting:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    total += max(entry.stat(follow_symlinks=False).st_size, LEAST_SIZE)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return total


def as_folder(path: Any) -> str:
    """Spell a path so that it begins with the spelling of each folder that it is in."""
    return os.path.join(os.path.normcase(os.path.abspath(os.fsdecode(path))), "")


class Bounds:
    """The code may change its room, and may also read what is on Python's path."""

    def __init__(self, room: str) -> None:
        self.room, self.most = room, space_used(room) + WRITE_LIMIT
        self.writable = (as_folder(room), as_folder(os.devnull))
        self.readable = (*self.writable, *map(as_folder, sys.path))
        self.real_stat = os.stat

    def enforce(self) -> None:
        sys.addaudithook(self.notice)
        # The next three would work behind one wall only. shutil.copy2, for one, calls them.
        pass_over = partial(self.only_look)
        vars(os).update(chmod=pass_over, utime=pass_over, listxattr=lambda *_, **__: [])
        vars(os).update(stat=partial(self.stat), system=lambda command: 1)

    def notice(self, event: str, details: tuple[Any, ...]) -> None:
        """Python calls this before it does anything of note."""
        if event == "open" and details[2] & WRITING_FLAGS:
            self.keep_to(self.writable, details[0])
            self.keep_to_size(details[0])
        elif event == "open" or event in LOOKING:
            self.keep_to(self.readable, details[0])
        elif event in CHANGING:
            for path in details[:2]:
                self.keep_to(self.writable, path)
        elif event in REFUSALS:
            raise PermissionError(f"{NOT_ALLOWED} {REFUSALS[event]}")

    def keep_to(self, folders: tuple[str, ...], path: Any) -> None:
        is_path = isinstance(path, (str, bytes, os.PathLike))  # And not an open file's number.
        if is_path and not as_folder(path).startswith(folders):
            raise FileNotFoundError(errno.ENOENT, OUTSIDE, os.fspath(path))

    def keep_to_size(self, path: Any) -> None:
        """Let a file grow only by what is left. pyeryx keeps such a count by itself."""
        left = self.most - space_used(self.room)
        size = os.path.getsize(path) if os.path.exists(path) else None
        if left <= 0 and size is None:
            raise OSError(errno.ENOSPC, TOO_MUCH)
        if sys.platform == "linux":
            import resource

            _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
            soft = max(left + (size or 0), 0)
            if hard != resource.RLIM_INFINITY:
                soft = min(soft, hard)
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))

    def stat(self, path: Any, **options: Any) -> os.stat_result:
        """Stand in for os.stat, by which os.path.exists would find what cannot be opened."""
        self.keep_to(self.readable, path)
        return self.real_stat(path, **options)

    def only_look(self, path: Any, *values: object, **options: object) -> None:
        self.stat(path)
