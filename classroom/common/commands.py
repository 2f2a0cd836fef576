"""What the two commands share: refusals, paths on a command line, and exit statuses."""

from __future__ import annotations

import glob
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from common.printing import READER_LEFT, remark, say, silence


class Refusal(Exception):
    """Something that the user can put right. The message says what."""


def refuse(problem: str) -> int:
    """Tell the user what is wrong, and give the exit status for that."""
    remark(f"{Path(sys.argv[0]).stem}: {problem}")
    return 2


def quoted(path: object) -> str:
    """Write a path so that it can be pasted into this system's shell."""
    windows = sys.platform == "win32"
    return subprocess.list2cmdline([str(path)]) if windows else shlex.quote(str(path))


def expand(patterns: Iterable[str]) -> list[str]:
    """Expand patterns such as class/*, which Windows' shells leave to the program."""
    return [path for pattern in patterns for path in matches_of(pattern)]


def matches_of(pattern: str) -> list[str]:
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def run_command(job: Callable[[], int]) -> int:
    """Do a command's job, and turn whatever stops it into one line and an exit status."""
    try:
        status = job()
        say("", end="")
        return status
    except KeyboardInterrupt:
        return 130
    except Refusal as error:
        return refuse(str(error))
    except OSError as error:
        if error.errno in READER_LEFT and not error.filename:
            silence()
            return 1  # The job was cut short, so it cannot claim success.
        return refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
