"""Disks that are not like ours. Each function makes this process's disk behave as one of them."""

import builtins
import errno
import io
import os
import sys
import weakref
from contextlib import contextmanager
from types import SimpleNamespace

import tetris


def refusal(number):
    return OSError(number, os.strerror(number))


def without_locks(patch, number=errno.ENOLCK):
    """NFS with no lock service, Lustre, some FUSE mounts, and Android's shared storage."""

    def refuse(*arguments):
        if sys.platform != "win32":
            raise refusal(number)
        tetris.ctypes.set_last_error(50)  # ERROR_NOT_SUPPORTED
        return 0

    if sys.platform == "win32":
        patch.setattr(tetris.kernel32, "LockFileEx", refuse)
    else:
        patch.setattr("fcntl.flock", refuse)


def watch_locks(patch):
    """Give a function that tells whether a path is locked."""
    locked, reserve = weakref.WeakSet(), tetris.reserve

    def noting(file, wait):
        if done := reserve(file, wait):
            locked.add(file)
        return done

    def is_locked(path):
        others = [file for file in locked if not file.closed]
        facts = os.path.exists(path) and os.stat(path)
        return facts and any(os.path.samestat(os.fstat(it.fileno()), facts) for it in others)

    patch.setattr(tetris, "reserve", noting)
    return is_locked


def like_smb(patch):
    """A lock is binding: no second descriptor can read, and a file that is open cannot move."""
    is_locked, real_open, rename = watch_locks(patch), builtins.open, os.rename

    def open_unless_locked(path, *arguments, **options):
        if isinstance(path, str) and is_locked(path):
            raise refusal(errno.EACCES)
        return real_open(path, *arguments, **options)

    def rename_unless_locked(path, target):
        if is_locked(path):
            raise refusal(errno.EBUSY)
        rename(path, target)

    patch.setattr(tetris, "open", open_unless_locked, raising=False)
    patch.setattr(os, "rename", rename_unless_locked)


def like_ntfs(patch):
    """A folder's entry for a file that is being written has size 0 and an old time."""
    is_locked, scandir = watch_locks(patch), os.scandir

    def stale(entry):
        facts = SimpleNamespace(st_size=0, st_mtime=0)
        return SimpleNamespace(name=entry.name, path=entry.path, stat=lambda: facts)

    @contextmanager
    def scan(folder):
        with scandir(folder) as entries:
            yield [stale(entry) if is_locked(entry.path) else entry for entry in entries]

    def scan_games(folder):
        is_of_games = isinstance(folder, str) and tetris.folder_of(folder) in tetris.FOLDERS
        return scan(folder) if is_of_games and folder.endswith(os.sep) else scandir(folder)

    patch.setattr(os, "scandir", scan_games)


def read_only(patch):
    """Nothing can be written, made or moved."""

    def refuse(*arguments, **options):
        raise refusal(errno.EROFS)

    for name in "rename", "replace", "mkdir":
        patch.setattr(os, name, refuse)
    patch.setattr(io, "FileIO", refuse)


def that_fills(patch):
    """Give a set. The disk is full for each file whose path has one of the set's texts in it."""
    full = set()

    class File(io.FileIO):
        def write(self, data):
            if any(part in str(self.name) for part in full):
                if len(data) < 2:
                    raise refusal(errno.ENOSPC)
                data = data[: len(data) // 2]  # As a real disk does, it first takes what fits.
            return super().write(data)

    patch.setattr(io, "FileIO", File)
    return full
