"""Chooses the wall that this command puts round students' code.

    landlock     on Linux: the kernel keeps the process to its own files
    seccomp      and to the few system calls that a game needs
    webassembly  elsewhere: pyeryx runs a Python of its own, which sees only what it is given
    guest        what that Python does first

A wall is a launcher: a job that confines its process, and then calls the job that it was given.
"""

from __future__ import annotations

import os
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from common.commands import Refusal, quoted

CLASSROOM = Path(__file__).resolve().parents[2]
CHOICE = "TETRIS_WALL"  # The variable that names the one wall to use.
TRUST_HELP = "run the students' code with no wall, and so with all your rights"


class Wall(NamedTuple):
    launcher: list[str]  # The words that go before a job's own. With none, there is no wall.
    trusted: bool = False


chosen: Wall | None = None


def choose_wall(trust: bool, strangers: bool) -> None:
    """Call this before any code is run. Only one's own file may do without a wall, unasked."""
    global chosen
    chosen = Wall([], trusted=True) if trust else best_wall()
    if strangers and not trust and not chosen.launcher:
        raise Refusal(no_wall())


def wall_in_use() -> Wall:
    return chosen or best_wall()


def best_wall() -> Wall:
    name = os.environ.get(CHOICE, "").strip().lower()
    if name == "landlock":
        return Wall(landlock_launcher())
    if name == "pyeryx":
        return Wall(pyeryx_launcher())
    if name:
        raise Refusal(f"{CHOICE} must be landlock or pyeryx, not {name!r}")
    return Wall(landlock_launcher() or pyeryx_launcher())


@cache
def landlock_launcher() -> list[str]:
    """Try it in a process of its own: old kernels lack it, and some containers refuse it."""
    if sys.platform != "linux":
        return []
    code = "from common.walls.landlock import confine; confine([], [])"
    trial = subprocess.run([sys.executable, "-ES", "-c", code], cwd=CLASSROOM, capture_output=True)
    return [] if trial.returncode else [str(CLASSROOM), "common.walls.landlock", "main"]


def pyeryx_launcher() -> list[str]:
    """A child is started with no packages, so the launcher is told where pyeryx is."""
    package = find_spec("eryx")
    if not package or not package.origin:
        return []
    packages = Path(package.origin).parents[1]
    return [str(CLASSROOM), "common.walls.webassembly", "main", str(packages)]


def no_wall() -> str:
    """Say how to get a wall."""
    extra = f"{CLASSROOM.parent}[wall]"
    if sys.version_info >= (3, 12):
        advice = f"To install one, run:\n  {quoted(sys.executable)} -m pip install {quoted(extra)}"
    else:
        advice = (
            "It needs Python 3.12 or newer. With such a Python, run this, and then try again:\n"
            f"  python -m pip install {quoted(extra)}"
        )
    named = f" named by {CHOICE}" if os.environ.get(CHOICE) else ""
    return (
        f"nothing was run: there is no wall{named} to keep the students' code from your files.\n"
        f"{advice}\nOr, if you have read all their code, add --trust."
    )
