"""The one door to a student's code, which runs in a process of its own, behind the wall.

That process gets a room, which is thrown away afterwards: `own` is a copy of the student's files,
and `home` is empty. It sends each result at once, since it may not live to the end. Results come
through a pipe, and each bears a seal: a random word that the student's code is never told.
"""

from __future__ import annotations

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from common.access_limits import TOO_MUCH
from common.child_setup import REACHED, TRUSTED
from common.folders import scratch_folder
from common.walls import wall_in_use

# The child's program. It is given a folder, a module in it, a function and the arguments.
CALL_JOB = """
import importlib, sys
folder, module, function, *arguments = sys.argv[1:]
sys.path.insert(0, folder)
getattr(importlib.import_module(module), function)(*arguments)
"""
# Of the teacher's variables, only those without which some Pythons cannot start.
PASSED_ON = ["SYSTEMROOT", "PATH"] if sys.platform == "win32" else ["LD_LIBRARY_PATH"]
SECONDS_TO_START = 120
# A child times itself, by the processor if it can. Our own clock is for one that cannot or will
# not, and allows so many times as long, since WebAssembly is slower.
SLACK = 3
# We wait in short steps, and count no more for one. So Ctrl-Z, or a laptop that goes to sleep,
# costs nobody a mark. And on Windows, Ctrl-C cannot break into a wait.
SHORT_WAIT = 0.2
LONGEST_LINE, MOST_STRAY = 2**20, 10_000
NO_LINE = "It never came back. Look for a loop, a sum or a list that has no end."
# In a report of where the code is: a file in the folder `own`, or with no whole path.
STUDENTS_LINE = r'File "(?:[^"]*[/\\]own[/\\])?(\w[^":]*\.py)", line (\d+)'


class Job(NamedTuple):
    """A function of ours, which will run the student's code."""

    folder: Path  # From lay_out. The child can read no other code of ours.
    module: str
    function: str
    arguments: Sequence[str] = ()


class Start(NamedTuple):
    """How to start a job. Its process then talks on its standard input and output."""

    command: list[str]
    folder: str
    environment: dict[str, str]


class Stopped(Exception):
    """The child will send nothing more. The text says why, in a sentence for the student."""

    def __init__(self, last_words: str, late: bool = False) -> None:
        self.hung = late or "most recent call first" in last_words
        self.overflowed = TOO_MUCH in last_words
        found = re.search(STUDENTS_LINE, last_words)
        self.place = (found[1], int(found[2])) if found else None
        super().__init__(self.in_words())

    def in_words(self) -> str:
        where = "{}, line {}".format(*self.place) if self.place else ""
        if self.overflowed:
            return f"It was stopped: {TOO_MUCH}."
        if not self.hung:
            return f"The code ended Python itself{where and ', in '}{where}."
        return f"It never came back from {where}." if where else NO_LINE


class Reached(Exception):
    """The student's code reached for the checker, so no result counts. The text says how."""

    @property
    def note(self) -> str:
        return f"look into: it reaches for the checker ({self})"

    @property
    def report(self) -> str:
        return (
            f"Your code reaches for the checker itself, so it is not marked.\n  {self}\n"
            "The course needs nothing of the kind. Take that out, and check again."
        )


@contextmanager
def room_for(job: Job, fill: Callable[[Path], object]) -> Iterator[Start]:
    """Make a room. `fill` is given the empty folder that the student's files are to be in."""
    launcher, trusted, program = wall_in_use()
    # -I and -S keep the user's folders and packages out of reach: the work must stand alone.
    python = [program, "-I", "-S", "-X", "utf8", "-c", CALL_JOB]
    call = [str(job.folder), job.module, job.function, *job.arguments]
    environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    if trusted:
        environment[TRUSTED] = "yes"
    with scratch_folder() as room:
        (room / "home").mkdir()
        (room / "own").mkdir()
        fill(room / "own")
        yield Start([*python, *launcher, *call], str(room / "own"), environment)


@contextmanager
def started(job: Job, fill: Callable[[Path], object]) -> Iterator[Child]:
    """Start a job in a new room, and end it afterwards. Its function must make a Parent."""
    with room_for(job, fill) as start:
        child = Child(start)
        try:
            child.greet()
            yield child
        finally:
            child.end()


def crowding() -> float:
    """Tell how many processes share each core, so that a busy machine costs nobody a mark."""
    if sys.platform == "win32":
        return 1
    return max(1, os.getloadavg()[0] / (os.cpu_count() or 1))


class Child:
    """A job's process, from the teacher's side."""

    def __init__(self, start: Start) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            start.command, cwd=start.folder, env=start.environment,
            stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT,
        )  # fmt: skip
        self.seal = os.urandom(16).hex()
        self.stray = ""  # What came with no seal: a dying process's last words, or a forgery.
        self.ended = False
        self.waited = 0.0  # In all, in the seconds of an idle machine.
        self.lines: queue.Queue[bytes] = queue.Queue(16)  # So few, that a flood has to wait.
        threading.Thread(target=self.read_all, args=[self.process.stdout], daemon=True).start()

    def read_all(self, pipe: IO[bytes]) -> None:
        """Read in a thread, since on Windows a pipe cannot be read with a time limit."""
        with pipe:
            while line := pipe.readline(LONGEST_LINE):
                self.lines.put(line)
        self.lines.put(b"")

    def greet(self) -> None:
        """Wait for the child to be ready. No student's code has run yet, so none is to blame."""
        self.tell(self.seal)
        try:
            self.next_sealed(SECONDS_TO_START)
        except Stopped:
            cause = self.stray.strip().rpartition("\n")[2] or "it gave no reason"
            raise ChildProcessError(0, f"could not be started: {cause}", "the checker") from None
        self.stray = ""

    def tell(self, message: object) -> None:
        """Send anything short that JSON can hold. A child that has died is noticed by receive."""
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.write(json.dumps(message).encode() + b"\n")
            self.process.stdin.flush()

    def receive(self, patience: float) -> Any:
        """Give the next result, or raise Stopped or Reached."""
        text = self.next_sealed(SLACK * patience)
        if text.startswith(REACHED):
            raise Reached(text.removeprefix(REACHED)[:200])
        if self.stray.strip():
            raise Reached("it writes among the checker's results")
        return json.loads(text)

    def next_sealed(self, seconds: float) -> str:
        for line in self.lines_within(seconds):
            if line.startswith(self.seal) and line.endswith("\n"):
                return line.removeprefix(self.seal).strip()
            if line.strip():
                self.stray = (self.stray + line)[-MOST_STRAY:]
        raise Stopped(self.stray, late=not self.ended)

    def lines_within(self, seconds: float) -> Iterator[str]:
        """Give lines until the pipe ends, or the time does."""
        deadline = self.waited + seconds
        while not self.ended and self.waited < deadline:
            began, line = time.monotonic(), b"\n"
            with suppress(queue.Empty):
                line = self.lines.get(timeout=SHORT_WAIT)
            self.waited += min(time.monotonic() - began, SHORT_WAIT) / crowding()
            self.ended = not line
            yield line.decode("utf-8", "replace")

    def end(self) -> None:
        """End the process, and see the last of it, so that its room can be removed."""
        assert self.process.stdin
        self.process.terminate()  # A launcher may have a process of its own to end first.
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(2)
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        for _ in self.lines_within(2):  # With no wall, a program that it started may live on.
            pass
