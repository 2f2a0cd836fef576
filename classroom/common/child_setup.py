"""The child's side of the door: its streams, its home, its limits and its results."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
from typing import Any, NoReturn, TextIO

from common.access_limits import Bounds

MEMORY_LIMIT = 512 * 2**20  # Gradescope's containers have 768 MB, for the checker as well.
TRUSTED = "TETRIS_TRUSTED"  # The variable that is set under --trust.
REACHED = "reached: "  # How the last word on code that reaches for the checker begins.
HOME_VARIABLES = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]


def settle_in() -> tuple[TextIO, TextIO]:
    """Get ready for a student's code. Give the streams from and to the teacher's side."""
    streams = take_streams()
    room = os.path.dirname(os.getcwd())
    os.environ.update(dict.fromkeys(HOME_VARIABLES, os.path.join(room, "home")))
    sys.dont_write_bytecode = True
    limit_memory()
    if TRUSTED not in os.environ:
        Bounds(room).enforce()
    return streams


def take_streams() -> tuple[TextIO, TextIO]:
    """Keep the real streams for ourselves. What the student's code prints goes nowhere."""
    if sys.platform == "wasi":  # It cannot copy a stream, so its launcher has seen to this.
        incoming, outgoing = sys.stdin, text_stream(2, "w")
    else:
        incoming, outgoing = text_stream(os.dup(0), "r"), text_stream(os.dup(1), "w")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for number in 0, 1, 2:
            os.dup2(nowhere, number)
    sys.stdin = text_stream(0, "r")
    sys.stdout, sys.stderr = text_stream(1, "w"), text_stream(1, "w")
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    return incoming, outgoing


def text_stream(number: int, mode: str) -> Any:
    return open(number, mode, encoding="utf-8", errors="backslashreplace", closefd=False)


def limit_memory() -> None:
    """Keep a list that grows for ever from slowing the whole machine. Only Linux obeys this."""
    if sys.platform == "linux":
        import resource

        now, _ = resource.getrlimit(resource.RLIMIT_AS)
        most = MEMORY_LIMIT if now == resource.RLIM_INFINITY else min(now, MEMORY_LIMIT)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


class Parent:
    """The teacher's side, as the child sees it. Making one settles this process in."""

    def __init__(self, patience: float) -> None:
        """The process is ended once it has worked for `patience` seconds on one result."""
        self.patience = patience
        self.incoming, self.outgoing = settle_in()
        self.seal = self.receive()
        self.send("ready")

    def receive(self) -> Any:
        return json.loads(self.incoming.readline())

    def send(self, result: object) -> None:
        """Hand over anything that JSON can hold."""
        self.send_sealed(json.dumps(result))

    def send_sealed(self, text: str) -> None:
        self.wind_watchdog(24 * 3600)  # The pipe is full while a game on the screen is paused.
        self.outgoing.write(f"\n{self.seal}{text}\n")
        self.outgoing.flush()
        self.wind_watchdog(self.patience)

    def wind_watchdog(self, seconds: float) -> None:
        """It tells where the code is, and ends it. It is outside Python, so no loop holds it up."""
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(seconds, file=self.outgoing, exit=True)
        elif sys.platform != "wasi":
            # This counts the processor's time, so a busy machine costs nobody a mark.
            faulthandler.register(signal.SIGPROF, file=self.outgoing, chain=True)
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def denounce(self, how: str) -> NoReturn:
        """Say that the code has reached for the checker, and leave before it can catch an error."""
        self.send_sealed(REACHED + " ".join(how.split()))
        self.leave()

    def leave(self) -> NoReturn:
        """End this process, without running anything that the student's code has left behind."""
        os._exit(0)
