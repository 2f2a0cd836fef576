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

from common import environment
from common.commands import Refusal
from common.folders import lasting_folder

CLASSROOM = Path(__file__).resolve().parents[2]
CHOICE = "TETRIS_WALL"  # The variable that names the one wall to use.
TRUST_HELP = "run the students' code with no wall, and so with all your rights"


class Wall(NamedTuple):
    launcher: list[str]  # The words that go before a job's own. With none, there is no wall.
    trusted: bool = False
    python: str = sys.executable  # The one that runs the launcher.


class Pyeryx(NamedTuple):
    """Where pyeryx is."""

    python: str  # One that can import it.
    packages: str  # The folder that it is in, since a child starts with no packages.
    unpacked: str  # Left to itself, it would unpack where another user could meddle.

    def fault(self) -> str:
        return fault_of(self.python, "webassembly", self.packages, self.unpacked)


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
    if name not in ("", "landlock", "pyeryx"):
        raise Refusal(f"{CHOICE} must be landlock or pyeryx, not {name!r}")
    if name != "pyeryx" and has_landlock():
        return Wall([str(CLASSROOM), "common.walls.landlock", "main"])
    if name != "landlock" and (pyeryx := find_pyeryx()) and not pyeryx.fault():
        launcher = [str(CLASSROOM), "common.walls.webassembly", "main"]
        return Wall([*launcher, pyeryx.packages, pyeryx.unpacked], python=pyeryx.python)
    return Wall([])


def has_landlock() -> bool:
    """Old kernels lack it, and some containers refuse it."""
    return sys.platform == "linux" and not fault_of(sys.executable, "landlock")


@cache
def find_pyeryx() -> Pyeryx | None:
    """Look in the environment that `setup` makes, and then among this Python's own packages."""
    if package := environment.own_package("eryx"):
        return Pyeryx(environment.own_python(), str(package.parent), str(lasting_folder()))
    if (spec := find_spec("eryx")) and spec.origin:
        return Pyeryx(sys.executable, str(Path(spec.origin).parents[1]), str(lasting_folder()))
    return None


@cache
def fault_of(python: str, wall: str, *arguments: str) -> str:
    """Try a wall in a process of its own, so that a broken one counts as none. Give "" if whole."""
    code = f"import sys; from common.walls.{wall} import try_out; try_out(*sys.argv[1:])"
    command = [python, "-ES", "-c", code, *arguments]
    trial = subprocess.run(command, cwd=CLASSROOM, capture_output=True, errors="replace")
    last_line = trial.stderr.strip().rpartition("\n")[2]
    return (last_line or f"status {trial.returncode}") if trial.returncode else ""


def no_wall() -> str:
    """Say how to get a wall."""
    if os.environ.get(CHOICE, "").strip().lower() == "landlock":
        advice = f"{CHOICE} asks for Landlock, which this machine lacks. Unset that variable."
    else:
        advice = f"To install one, run:\n  {environment.exercise_command('setup')}"
        if pyeryx := find_pyeryx():
            advice = f"pyeryx is installed, but cannot start: {pyeryx.fault()}\n{advice}"
    return (
        "nothing was run: there is no wall to keep the students' code from your files.\n"
        f"{advice}\nOr, if you have read all their code, add --trust."
    )


def install_pyeryx() -> str:
    """Put it in the environment, and try it. Give "" if it works, or else the reason."""
    if not environment.is_new_enough(environment.own_python()):
        return "it needs Python 3.12 or newer. Install one from python.org, and run setup with that"
    if not environment.install("wall"):
        return "pip could not install it. It needs a network, and is not made for Windows on ARM"
    pyeryx = find_pyeryx()
    return pyeryx.fault() if pyeryx else "it was installed, but cannot be found"
