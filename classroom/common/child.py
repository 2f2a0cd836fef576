"""Runs a student's code in a process of its own, which that code may hang, end or flood.

The parent calls run_child. The child makes a Parent, and sends it each result at once, since it
may not live to the end. This is no sandbox.
"""

from __future__ import annotations

import faulthandler
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

RESULTS, WATCHDOG = "results.jsonl", "watchdog.txt"  # In the folder where the child starts.
MEMORY_LIMIT = 2**30


class ChildRun(NamedTuple):
    """What came of a child process."""

    results: list[Any]  # All that it sent.
    stopped: bool  # For taking too long.
    stack: str  # Where its watchdog found it, if that is what stopped it.


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Lend an empty folder. On Windows, a student's code may keep it from being removed."""
    folder = tempfile.mkdtemp(prefix="tetris-classroom-")
    try:
        yield Path(folder).resolve()  # As a traceback will spell it: on macOS, /var is a link.
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def run_child(arguments: Sequence[str], folder: Path, seconds: float | None = None) -> ChildRun:
    """Run Python with these arguments in a scratch folder, for at most so many seconds."""
    for name in RESULTS, WATCHDOG:
        (folder / name).write_bytes(b"")
    nowhere = subprocess.DEVNULL  # With no pipe, a flood of output costs us nothing.
    command, late = [sys.executable, "-B", *arguments], False
    try:
        subprocess.run(
            command, cwd=folder, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        late = True
    *lines, _unfinished = (folder / RESULTS).read_bytes().split(b"\n")
    stack = (folder / WATCHDOG).read_text("utf-8", "replace")
    return ChildRun([json.loads(line) for line in lines], late or bool(stack), stack)


def run_module(module: str, *arguments: str, seconds: float | None = None) -> ChildRun:
    """Call main(*arguments) of one of the classroom's modules, in a child process."""
    classroom = Path(__file__).resolve().parent.parent
    places = [str(classroom), str(classroom.parent)]  # The second is where tetris.py is.
    code = f"import sys; sys.path[:1] = {places!a}; from {module} import main; main(*sys.argv[1:])"
    with scratch_folder() as folder:
        return run_child(["-c", code, *arguments], folder, seconds)


class Parent:
    """The child's side. Making one puts this process under its limits."""

    def __init__(self, patience: float) -> None:
        """The process is ended once it has given no sign of life for `patience` seconds."""
        self.patience = patience
        self.results = open(RESULTS, "w", encoding="ascii")  # noqa: SIM115 (Open until the end.)
        self.watchdog = open(WATCHDOG, "wb")  # noqa: SIM115
        limit_memory()
        self.keep_alive()

    def keep_alive(self) -> None:
        """Wind the watchdog up again. It runs outside Python, so no loop can hold it up."""
        faulthandler.dump_traceback_later(self.patience, file=self.watchdog, exit=True)

    def send(self, result: object) -> None:
        """Hand over anything that JSON can hold."""
        print(json.dumps(result), file=self.results, flush=True)
        self.keep_alive()

    def leave(self) -> NoReturn:
        """End this process, without waiting for any thread that the student started."""
        os._exit(0)


def limit_memory() -> None:
    """Keep a list that grows for ever from slowing the whole machine. Only Linux obeys this."""
    if sys.platform == "linux":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_AS)
        if now == resource.RLIM_INFINITY or now > MEMORY_LIMIT:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, most))
