"""The wall on Linux. The kernel's own account of it is in the manual page landlock(7).

The launcher parts in two. One process confines itself for good, and runs the job. The other stays
outside to watch how much the first writes, since the kernel limits only the size of each file.
"""

from __future__ import annotations

import ctypes
import importlib
import os
import signal
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NoReturn

from common.access_limits import TOO_MUCH, WRITE_LIMIT, space_used
from common.walls.seccomp import filter_for

assert sys.platform == "linux"
import resource  # noqa: E402

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # The same on every processor.
ASK_VERSION, PATH_BENEATH = 1, 1
ONLY_PATH = 0o10000000  # O_PATH, which some of conda's Pythons lack.
WRITE_FILE, READ_FILE, READ_FOLDER = 1 << 1, 1 << 2, 1 << 3
REMOVE_FOLDER, REMOVE_FILE, MAKE_FOLDER, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
MOVE, TRUNCATE = 1 << 13, 1 << 14
READING = READ_FILE | READ_FOLDER
WRITING = WRITE_FILE | REMOVE_FOLDER | REMOVE_FILE | MAKE_FOLDER | MAKE_FILE | MOVE | TRUNCATE
FOR_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE
# Version 1 knows the first 13 rights, 2 adds MOVE, and 3 TRUNCATE. seccomp.py covers all later.
KNOWN_RIGHTS = {1: MOVE - 1, 2: TRUNCATE - 1, 3: 2 * TRUNCATE - 1}

SET_DEATH_SIGNAL, SET_SECCOMP, SET_NO_NEW_PRIVILEGES = 1, 22, 38  # For prctl.
SECCOMP_FILTER, CAPABILITIES_VERSION = 2, 0x20080522
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}  # An installed tetris.py holds answers.
# Code that keeps within access_limits.py never comes near this.
HARD_WRITE_LIMIT = 2 * WRITE_LIMIT

LIBC = ctypes.CDLL(None, use_errno=True)


def call(name: str, *values: int | bytes | None) -> int:
    """Call the C library, and raise its error. Numbers are passed at their full width."""
    arguments = [ctypes.c_long(value) if isinstance(value, int) else value for value in values]
    result: int = getattr(LIBC, name)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), name)
    return result


# ---- Confining -----------------------------------------------------------------------------------


def confine(readable: Iterable[str], writable: Iterable[str]) -> None:
    """From now on, this process can use only these paths, Python's library, and no network."""
    rules = [(path, READING) for path in readable] + list(pythons_own())
    rules += [(path, READING | WRITING) for path in [*writable, os.devnull]]
    call("prctl", SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    keep_to_paths(rules)
    # A container often runs as root, who could otherwise lift the limits again.
    call("capset", struct.pack("Ii", CAPABILITIES_VERSION, 0), bytes(24))
    keep_to_system_calls()


def landlock_version() -> int:
    return call("syscall", CREATE_RULESET, None, 0, ASK_VERSION)


def keep_to_paths(rules: list[tuple[str, int]]) -> None:
    known = KNOWN_RIGHTS[min(landlock_version(), max(KNOWN_RIGHTS))]
    ruleset = call("syscall", CREATE_RULESET, struct.pack("Q", known), 8, 0)
    for path, rights in rules:
        with suppress(FileNotFoundError, PermissionError):  # Then it stays out of reach.
            place = os.open(path, ONLY_PATH)
            allowed = rights & (known if os.path.isdir(path) else known & FOR_A_FILE)
            call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", allowed, place), 0)
            os.close(place)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def keep_to_system_calls() -> None:
    steps = filter_for(os.uname().machine, os.getpid())
    program = ctypes.create_string_buffer(b"".join(steps))
    header = struct.pack("HP", len(steps), ctypes.addressof(program))
    call("prctl", SET_SECCOMP, SECCOMP_FILTER, header, 0, 0)


def pythons_own() -> Iterator[tuple[str, int]]:
    """Give Python's library without its packages, and the C libraries that it may yet load."""
    library = os.path.dirname(os.__file__)
    yield library, READ_FOLDER
    for name in set(os.listdir(library)) - PACKAGE_FOLDERS:
        yield os.path.join(library, name), READING
    yield from ((path, READING) for path in sys.path if path.endswith("lib-dynload"))
    yield "/etc/ld.so.cache", READING
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        loaded = [line[line.index("/") :].strip() for line in maps if ".so" in line]
    for folder in {os.path.dirname(path) for path in loaded}:
        names = [name for name in os.listdir(folder) if ".so." in name]
        paths = [os.path.join(folder, name) for name in names]
        yield from ((path, READ_FILE) for path in paths if not os.path.islink(path))


# ---- The launcher --------------------------------------------------------------------------------


def try_out() -> None:
    """Raise an error if this machine cannot confine a process."""
    confine([], [])


def main(folder: str, module: str, function: str, *arguments: str) -> None:
    """Run a job behind the wall."""
    room = os.path.dirname(os.getcwd())
    teacher, watcher = os.getppid(), os.getpid()
    most = space_used(room) + HARD_WRITE_LIMIT
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])  # It now waits to be asked for.
    if worker := os.fork():
        watch_worker(worker, teacher, room, most)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    die_with(watcher)
    os.environ.clear()
    # The job must take our modules from its own folder, which is all that it can read later.
    sys.path[0] = folder
    for name in [module for module in sys.modules if module.partition(".")[0] == "common"]:
        del sys.modules[name]
    job = getattr(importlib.import_module(module), function)
    lower_limit(resource.RLIMIT_FSIZE, HARD_WRITE_LIMIT)
    lower_limit(resource.RLIMIT_NOFILE, 1024)
    lower_limit(resource.RLIMIT_CORE, 0)
    confine([folder], [room])
    job(*arguments)


def die_with(parent: int) -> None:
    call("prctl", SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


def lower_limit(kind: int, most: int) -> None:
    most = min({most, *resource.getrlimit(kind)} - {resource.RLIM_INFINITY})
    resource.setrlimit(kind, (most, most))


def watch_worker(worker: int, teacher: int, room: str, most: int) -> NoReturn:
    """End the worker if it writes too much, or when the teacher's side says so or has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl-C, the worker may say where it was.
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # And it could work on through a Ctrl-Z.
    overflowed = False
    while not (overflowed or has_ended(worker) or os.getppid() != teacher):
        if signal.sigtimedwait([signal.SIGTERM], 0.02):
            break
        overflowed = is_over(most, room, worker)
    os.kill(worker, signal.SIGKILL)
    os.waitpid(worker, 0)
    if overflowed:
        os.write(1, f"\n{TOO_MUCH}\n".encode())
    os._exit(0)


def has_ended(worker: int) -> bool:
    return os.waitid(os.P_PID, worker, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def is_over(most: int, room: str, worker: int) -> bool:
    try:
        return space_used(room) + sum(hidden_sizes(worker)) > most
    except OSError:  # Folders so deep that they have no path.
        return True


def hidden_sizes(worker: int) -> Iterator[int]:
    """A file that is removed while it is open still takes room."""
    with suppress(OSError):
        for entry in list(os.scandir(f"/proc/{worker}/fd")):
            if not (facts := entry.stat()).st_nlink:
                yield facts.st_size
