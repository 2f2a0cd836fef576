"""The wall where there is no Landlock: pyeryx, which is a Python compiled to WebAssembly.

That Python, the guest, can only read the job's folder and the room. It works on a copy of the room
in memory, so nothing that a student's code writes ever reaches the disk.
"""

from __future__ import annotations

import importlib
import os
import sys
import threading
from pathlib import Path
from typing import Any

from common.access_limits import WRITE_LIMIT
from common.child_setup import MEMORY_LIMIT

GUEST = Path(__file__).with_name("guest.py")


def load_eryx(packages: str, unpacked: str) -> Any:
    """Import pyeryx from one folder, and have it unpack itself into another."""
    os.environ.update(dict.fromkeys(["TMPDIR", "TMP", "TEMP"], unpacked))
    sys.path.append(packages)
    return importlib.import_module("eryx")


def try_out(packages: str, unpacked: str) -> None:
    """Raise an error if this machine cannot run a guest."""
    load_eryx(packages, unpacked).Sandbox().execute("pass")


def main(packages: str, unpacked: str, folder: str, module: str, *call: str) -> None:
    """Run a job behind the wall. `call` is the name of its function, and then the arguments."""
    eryx, room = load_eryx(packages, unpacked), Path.cwd().parent
    given = sum(path.stat().st_size for path in room.rglob("*") if path.is_file())
    limits = eryx.ResourceLimits(
        execution_timeout_ms=None, max_memory_bytes=MEMORY_LIMIT, max_vfs_bytes=given + WRITE_LIMIT
    )
    lend_streams(room / "input")
    compiled = Path(folder, f"{module}.compiled")
    if not compiled.exists():  # No student's code runs in this guest, so it may write.
        run_guest(eryx, limits, [(folder, "/code", False)], f"load({module!r})")
        compiled.touch()
    volumes = [(folder, "/code", True), (str(room), "/given", True)]
    try:
        run_guest(eryx, limits, volumes, f"run({module!r}, *{call!r})")
    except eryx.EryxError as error:  # Even a guest that leaves in good order raises one.
        print(f"\n{str(error)[:1000]}", file=sys.stderr, flush=True)
    os._exit(0)


def run_guest(eryx: Any, limits: object, volumes: list[tuple[str, str, bool]], call: str) -> None:
    """A volume is a folder of ours, its name for the guest, and whether it is only to be read."""
    sandbox = eryx.Sandbox(resource_limits=limits, volumes=volumes)
    sandbox.execute(f"{GUEST.read_text('utf-8')}\n{call}")


def lend_streams(input_file: Path) -> None:
    """The guest shares our streams 1 and 2. Let it talk on 2, and let 0 and 1 lead nowhere."""
    incoming, nowhere = os.dup(0), os.open(os.devnull, os.O_RDWR)
    os.dup2(1, 2)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    input_file.touch()
    threading.Thread(target=pass_on, args=[incoming, input_file], daemon=True).start()


def pass_on(incoming: int, path: Path) -> None:
    """The guest has no standard input, so it follows this file as it grows."""
    with path.open("ab", buffering=0) as file:
        while data := os.read(incoming, 2**16):
            file.write(data)
    os._exit(0)  # The teacher's side has gone.
