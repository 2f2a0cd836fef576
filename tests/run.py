"""Run the tests in an environment of their own: python tests/run.py [pytest's arguments]

The environment is made on first use, under .venv, with one for each system and Python version.
"""

import configparser
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def requirements(extra="test"):
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    return config["options.extras_require"][extra].split()


def prepare():
    """Return the environment's Python, with what setup.cfg lists for the tests installed."""
    folder = ROOT / ".venv" / f"{sys.platform}-{sys.implementation.cache_tag}"
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    wall = requirements("wall") if sys.version_info >= (3, 12) else []
    receipt, wanted = folder / "installed.txt", " ".join(requirements() + wall)
    if not (python.exists() and receipt.exists() and receipt.read_text() == wanted):
        print(f"Installing {wanted} in {folder}", flush=True)
        venv.create(folder, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        install = [python, "-m", "pip", "install", "--quiet"]
        subprocess.run([*install, *requirements()], check=True)
        if wall:  # Some machines have no wheel of it. There its tests are skipped.
            subprocess.run([*install, "--only-binary", ":all:", *wall])
        receipt.write_text(wanted)
    return python


def main():
    try:
        python = prepare()
    except (OSError, subprocess.CalledProcessError) as error:
        hint = "It needs a network, and on Debian or Ubuntu the package python3-venv."
        return f"Could not make the tests' environment: {error}\n{hint}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", "")  # Hundreds of processes would each compile anew.
    workers = (os.cpu_count() or 1) + 2  # Some are always waiting for a console or a time limit.
    every_core = ["-n", str(workers), "--dist", "worksteal"]  # A later -n 0 undoes this.
    return subprocess.call([python, "-m", "pytest", *every_core, *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
