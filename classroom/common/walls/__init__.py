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
from common.folders import lasting_folder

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


def landlock_launcher() -> list[str]:
    """Old kernels lack it, and some containers refuse it."""
    if sys.platform != "linux" or fault_of("landlock"):
        return []
    return [str(CLASSROOM), "common.walls.landlock", "main"]


def pyeryx_launcher() -> list[str]:
    folders = pyeryx_folders()
    if not folders or fault_of("webassembly", *folders):
        return []
    return [str(CLASSROOM), "common.walls.webassembly", "main", *folders]


@cache
def pyeryx_folders() -> tuple[str, ...]:
    """Give where it is installed, since a child starts with no packages, and where it may unpack.

    Left to itself, it would unpack under a fixed name, where another user could meddle.
    """
    package = find_spec("eryx")
    if not package or not package.origin:
        return ()
    return str(Path(package.origin).parents[1]), str(lasting_folder())


@cache
def fault_of(wall: str, *arguments: str) -> str:
    """Try a wall in a process of its own, so that a broken one counts as none. Give "" if whole."""
    code = f"import sys; from common.walls.{wall} import try_out; try_out(*sys.argv[1:])"
    command = [sys.executable, "-ES", "-c", code, *arguments]
    trial = subprocess.run(command, cwd=CLASSROOM, capture_output=True, errors="replace")
    last_line = trial.stderr.strip().rpartition("\n")[2]
    return (last_line or f"status {trial.returncode}") if trial.returncode else ""


def no_wall() -> str:
    """Say how to get a wall."""
    install = f"-m pip install {quoted(f'{CLASSROOM.parent}[wall]')}"
    if os.environ.get(CHOICE, "").strip().lower() == "landlock":
        advice = f"{CHOICE} asks for Landlock, which this machine lacks. Unset that variable."
    elif folders := pyeryx_folders():
        advice = f"pyeryx is installed, but cannot start: {fault_of('webassembly', *folders)}"
    elif sys.version_info >= (3, 12):
        advice = f"To install one, run:\n  {quoted(sys.executable)} {install}"
    else:
        advice = f"To install one, change to Python 3.12 or newer, and run:\n  python {install}"
    return (
        "nothing was run: there is no wall to keep the students' code from your files.\n"
        f"{advice}\nOr, if you have read all their code, add --trust."
    )
