"""The classroom's own Python environment, which `exercise.py setup` makes under .venv.

It holds pyeryx and markdown-it-py, since many Pythons refuse to have packages installed in them.
pyeryx needs Python 3.12, so the environment's Python may be newer than the one that runs us.
"""

from __future__ import annotations

import configparser
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from common.commands import Refusal, quoted
from common.folders import scratch_folder
from common.printing import say

PROJECT = Path(__file__).resolve().parents[2]
FOLDER = PROJECT / ".venv" / f"classroom-{sys.platform}"
NEW_ENOUGH = (3, 12)  # For pyeryx.


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def own_python() -> str:
    return str(python_in(FOLDER))


def own_package(name: str) -> Path | None:
    """Find a package in the environment. Python's -S asks for none, so not for these either."""
    if sys.flags.no_site or not python_in(FOLDER).exists():  # Its Python may have been removed.
        return None
    packages = "Lib/site-packages" if sys.platform == "win32" else "lib/python*/site-packages"
    return next(FOLDER.glob(f"{packages}/{name}"), None)


def is_only_inside(name: str) -> bool:
    """Would the environment's Python import a package that this one lacks?"""
    return not find_spec(name) and bool(own_package(name)) and sys.executable != own_python()


def run_again_inside() -> int:
    """Run this whole command with the environment's Python, and give its exit status."""
    return subprocess.call([own_python(), *sys.argv])


def exercise_command(*words: object) -> str:
    """Write a command of exercise.py so that it can be pasted here. A Mac has no `python`."""
    name = Path(sys.executable).name
    python = name if shutil.which(name) == sys.executable else sys.executable
    script = PROJECT / "classroom" / "exercise.py"
    if script.is_relative_to(Path.cwd()):
        script = script.relative_to(Path.cwd())
    return " ".join(map(quoted, [python, script, *words]))


# ---- Making it -----------------------------------------------------------------------------------


def make() -> None:
    """Make the environment, unless a good one is there. An old Python will still do for --html."""
    is_whole = succeeds(own_python(), "-m", "pip", "--version")
    if is_whole and is_new_enough(own_python()):
        return
    newer = sys.executable if sys.version_info >= NEW_ENOUGH else newer_python()
    if newer or not is_whole:
        python = newer or sys.executable
        say(f"Making an environment in {FOLDER}, with {python}")
        make_venv(python, FOLDER)


def make_venv(python: str, folder: Path) -> None:
    if subprocess.call([python, "-m", "venv", "--clear", str(folder)]):
        raise Refusal(
            f"could not make an environment in {folder}. "
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def install(extra: str) -> bool:
    """Install what setup.cfg lists for an extra, and tell whether that worked."""
    config = configparser.ConfigParser()
    config.read(PROJECT / "setup.cfg", encoding="utf-8")
    return pip_install(FOLDER, *config["options.extras_require"][extra].split())


def pip_install(folder: Path, *requirements: str) -> bool:
    """Take only wheels. To build pyeryx or uv would need Rust, and a long wait."""
    say(f"Installing {' '.join(requirements)}")
    pip = [str(python_in(folder)), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    return subprocess.call([*pip, "install", "--only-binary", ":all:", *requirements]) == 0


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def is_new_enough(python: str) -> bool:
    return succeeds(python, "-c", f"import sys; sys.exit(sys.version_info < {NEW_ENOUGH})")


def newer_python() -> str:
    """Have uv find a Python that is new enough, or else download one. Give "" if it cannot."""
    wanted = ">={}.{}".format(*NEW_ENOUGH)
    say(f"The wall needs Python {wanted}. Looking for one with uv, which can also download one.")
    with scratch_folder() as scratch:
        make_venv(sys.executable, scratch / "uv")
        if not pip_install(scratch / "uv", "uv"):
            return ""
        uv = [str(python_in(scratch / "uv")), "-m", "uv", "--no-cache"]
        ask = ["python", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
        command = [*uv, "run", "--no-project", "--python", wanted, *ask]
        found = subprocess.run(command, cwd=scratch, env=uv_variables(), stdout=subprocess.PIPE)
    return found.stdout.decode().strip()


def uv_variables() -> dict[str, str]:
    """Keep a download beside the environment. Show uv the Pythons that pyenv keeps off the PATH."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    folders = [*os.get_exec_path(), *map(str, sorted(pyenv.glob("versions/3.*/bin")))]
    downloads = FOLDER.with_name("pythons")
    return {"UV_PYTHON_INSTALL_DIR": str(downloads), **os.environ, "PATH": os.pathsep.join(folders)}
