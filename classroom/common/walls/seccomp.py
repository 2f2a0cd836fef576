"""Lets a process make only the system calls that a game needs.

Landlock guards what is in files, and only its later versions guard more. Whatever its version, this
filter refuses all that is not listed: sockets of every kind, new processes and threads, signals to
others, links, and changes to a file's owner, mode or times. The format is in seccomp(2).
"""

from __future__ import annotations

import errno
import struct
from typing import NamedTuple

# For each processor: its column in the tables below, and the kernel's name for it (AUDIT_ARCH).
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Each call's number on x86_64 and on aarch64, which does without the older ones.
ALLOWED: dict[str, tuple[int, int | None]] = {
    # Files that are open.
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "pwrite64": (18, 68), "lseek": (8, 62), "close": (3, 57), "dup": (32, 23), "dup2": (33, None),
    "dup3": (292, 24), "fsync": (74, 82), "fdatasync": (75, 83), "ftruncate": (77, 46),
    "flock": (73, 32), "getdents64": (217, 61),
    # Looking at files.
    "stat": (4, None), "lstat": (6, None), "fstat": (5, 80), "newfstatat": (262, 79),
    "statx": (332, 291), "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "readlink": (89, None), "readlinkat": (267, 78), "getcwd": (79, 17), "chdir": (80, 49),
    # Changes that Landlock keeps to the room.
    "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None),
    "renameat": (264, 38), "renameat2": (316, 276),
    # Memory.
    "brk": (12, 214), "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216),
    "mprotect": (10, 226), "madvise": (28, 233), "futex": (202, 98),
    # Taking signals.
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128), "setitimer": (38, 103),
    # Time.
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169),
    "clock_nanosleep": (230, 115), "nanosleep": (35, 101), "poll": (7, None), "ppoll": (271, 73),
    "select": (23, None), "pselect6": (270, 72), "times": (100, 153), "getrusage": (98, 165),
    # The process itself.
    "getrandom": (318, 278), "getpid": (39, 172), "gettid": (186, 178), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160),
    "exit": (60, 93), "exit_group": (231, 94),
}  # fmt: skip


class Condition(NamedTuple):
    """A call that is allowed if some bits of one of its arguments have one of these values."""

    numbers: tuple[int, int | None]
    argument: int
    bits: int
    values: tuple[int, ...]


ALL_BITS = 0xFFFFFFFF
READ, WRITE, BOTH, EMPTY_IT = 0, 1, 2, 0o1000  # O_RDONLY, O_WRONLY, O_RDWR and O_TRUNC.
# Before its version 3, Landlock would let a file be emptied that is not opened for writing.
OPENING = READ | WRITE | BOTH | EMPTY_IT, (READ, WRITE, BOTH, WRITE | EMPTY_IT, BOTH | EMPTY_IT)
# In a folder that its owner may not list, files could be neither counted nor removed.
OWNERS_RIGHTS = 0o700, (0o700,)
# Copying a file's number, its flags and its locks. Another command, F_SETOWN, sends signals.
FILE_COMMANDS = ALL_BITS, (0, 1, 2, 3, 4, 5, 6, 7, 1030)
CONDITIONS = {
    "open": Condition((2, None), 1, *OPENING),
    "openat": Condition((257, 56), 2, *OPENING),
    "mkdir": Condition((83, None), 1, *OWNERS_RIGHTS),
    "mkdirat": Condition((258, 34), 2, *OWNERS_RIGHTS),
    "umask": Condition((95, 166), 0, 0o700, (0,)),  # For the same reason. shelve needs it.
    "fcntl": Condition((72, 25), 1, *FILE_COMMANDS),
    "prlimit64": Condition((302, 261), 0, ALL_BITS, (0,)),  # Only the limits of this process.
}

# A filter is a program for a tiny machine in the kernel. These are four of its instructions,
LOAD, AND, IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
# the places that it can load from,
NUMBER, MACHINE, ARGUMENTS = 0, 4, 16
# and two answers. Python takes this error from ioctl as a reason to try another way.
ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EACCES


def instruction(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, value)


def only_if(value: int, steps: list[bytes]) -> list[bytes]:
    """Take these steps if what was loaded has this value."""
    return [instruction(IF_EQUAL, value, skip_if_not=len(steps)), *steps]


def judge(condition: Condition) -> list[bytes]:
    steps = [instruction(LOAD, ARGUMENTS + 8 * condition.argument)]
    steps.append(instruction(AND, condition.bits))
    for value in condition.values:
        steps += only_if(value, [instruction(RETURN, ALLOW)])
    return [*steps, instruction(RETURN, REFUSE)]


def conditions_for(process: int) -> dict[str, Condition]:
    """The watchdog ends its process by a signal, so a process may signal itself."""
    return {
        **CONDITIONS,
        "tkill": Condition((200, 130), 0, ALL_BITS, (process,)),
        "tgkill": Condition((234, 131), 0, ALL_BITS, (process,)),
    }


def filter_for(machine: str, process: int) -> list[bytes]:
    """Write the filter. Raise KeyError for a processor whose numbers we do not have."""
    column, name = MACHINES[machine]
    # A 64-bit process can also call as a 32-bit one, whose numbers mean other things.
    steps = [instruction(LOAD, MACHINE), instruction(IF_EQUAL, name, skip_if_so=1)]
    steps += [instruction(RETURN, REFUSE), instruction(LOAD, NUMBER)]
    for numbers in ALLOWED.values():
        if (number := numbers[column]) is not None:
            steps += only_if(number, [instruction(RETURN, ALLOW)])
    for condition in conditions_for(process).values():
        if (number := condition.numbers[column]) is not None:
            steps += only_if(number, judge(condition))
    return [*steps, instruction(RETURN, REFUSE)]
