"""What a student's code finds in place of the modules that would touch the real computer."""

from __future__ import annotations

import datetime
import io
import os
import platform
import shutil
import sys
import time
import timeit
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

from course_checker.pretend.computer import LINUX, WINDOWS, Computer
from course_checker.pretend.fakes import do_nothing, idle_module, stand_in
from course_checker.pretend.screen import SCREEN_HEIGHT, SCREEN_WIDTH
from course_checker.pretend.windows import pretend_ctypes

ONLY_ON = {
    "termios": LINUX, "tty": LINUX, "select": LINUX, "fcntl": LINUX, "readline": LINUX,
    "curses": LINUX, "msvcrt": WINDOWS, "winsound": WINDOWS,
}  # fmt: skip
# These serve for sound and the like. An editor may also import one that the student never uses.
IDLE = {"winsound", "threading", "webbrowser", "fcntl", "readline", "curses", "turtle", "tkinter"}
PRETENDED = {
    *ONLY_ON, *IDLE, "sys", "os", "time", "ctypes", "platform", "shutil", "atexit", "signal",
    "subprocess", "getpass", "datetime", "timeit",
}  # fmt: skip
PLAYER = "ada"
SIGINT = 2
TERMIOS_FLAGS = {
    "ICRNL": 256, "IXON": 1024, "IXOFF": 4096, "OPOST": 1, "ISIG": 1, "ICANON": 2, "ECHO": 8,
    "IEXTEN": 32768, "TCSANOW": 0, "TCSADRAIN": 1, "TCSAFLUSH": 2, "VTIME": 5, "VMIN": 6,
    "TCIFLUSH": 0, "TCOFLUSH": 1, "TCIOFLUSH": 2,
}  # fmt: skip
MODE_ITEMS = {"IFLAG": 0, "OFLAG": 1, "CFLAG": 2, "LFLAG": 3, "CC": 6}
FIRST_MODES: list[Any] = [256 + 1024, 1, 0, 1 + 2 + 8 + 32768, 15, 15, [0] * 32]


@cache
def environment() -> dict[str, str]:
    return {**os.environ, "USER": PLAYER, "USERNAME": PLAYER}


def copy_of_modes(modes: list[Any]) -> list[Any]:
    return [*modes[:6], list(modes[6])]


def need_keyboard(file: Any) -> None:
    number = file if isinstance(file, int) else file.fileno()
    if number != 0:
        raise OSError(f"the keyboard is file 0, not {number}")


class Monitor(io.RawIOBase):
    """The file under sys.stdout, so that Python's own classes do the buffering above it."""

    name = "<stdout>"

    def __init__(self, computer: Computer) -> None:
        self.computer = computer

    def write(self, data: Any) -> int:
        self.computer.spend(0.05)  # A real console is slow, and so a runaway loop soon ends.
        self.computer.write(bytes(data).decode("utf-8", "replace"), self.computer.screen.paper)
        return len(data)

    def fileno(self) -> int:
        return 1

    def isatty(self) -> bool:
        return True

    def writable(self) -> bool:
        return True


class System:
    """The modules of one pretend computer. Each is made by the method of its name."""

    def __init__(self, computer: Computer) -> None:
        self.computer, self.screen = computer, computer.screen
        self.windows = computer.system == WINDOWS
        self.modes = copy_of_modes(FIRST_MODES)
        self.buffered = ""
        self.at_exit: list[Callable[[], object]] = []
        self.made: dict[str, Any] = {}
        self.monitor = Monitor(computer)
        self.stdout = io.TextIOWrapper(
            io.BufferedWriter(self.monitor), "utf-8", newline="", line_buffering=True
        )
        self.sys = self.module("sys")

    def module(self, name: str) -> Any:
        system = self.computer.system
        if system and ONLY_ON.get(name, system) != system:
            title = "Windows" if self.windows else "Linux"
            raise ModuleNotFoundError(f"{title} has no module named {name!r}")
        if name not in self.made:
            make = partial(idle_module, name) if name in IDLE else getattr(self, f"{name}_module")
            self.made[name] = make()
        return self.made[name]

    def flush(self) -> None:
        self.sys.stdout.flush()

    def platform_layer(self) -> dict[str, Callable[..., object]]:
        """Stand in for the student's layer, so that a slip there costs no other step."""

        def gotoxy(x: int, y: int) -> None:
            self.flush()
            self.screen.gotoxy(x, y)

        def write(text: object, color: int = 0) -> None:
            self.sys.stdout.flush()
            self.computer.write(text, color)

        return {
            "open_console": do_nothing, "close_console": do_nothing, "gotoxy": gotoxy,
            "write": write, "key_waiting": self.computer.key_waiting,
            "read_key": self.computer.read_key,
        }  # fmt: skip

    # ---- On every system ----

    def sys_module(self) -> ModuleType:
        bytes_in = stand_in("sys.stdin.buffer", read=lambda size: self.read_text(size).encode())
        stdin = stand_in(
            "sys.stdin", read=self.read_text, readline=self.computer.read_line, buffer=bytes_in,
            fileno=lambda: 0, isatty=lambda: True, reconfigure=do_nothing, flush=do_nothing,
            encoding="utf-8",
        )  # fmt: skip
        return stand_in(
            "sys", sys, platform=self.computer.system or LINUX, argv=["game.py"],
            stdin=stdin, __stdin__=stdin, stdout=self.stdout, __stdout__=self.stdout,
        )  # fmt: skip

    def os_module(self) -> ModuleType:
        variables = dict(environment())
        return stand_in(
            "os", os, name="nt" if self.windows else "posix", isatty=lambda fd: fd < 3,
            read=self.read, write=lambda fd, data: self.monitor.write(data), system=self.command,
            get_terminal_size=self.size, environ=variables, getenv=variables.get,
            getlogin=lambda: PLAYER, _exit=sys.exit, devnull="nowhere.tmp",
            getpid=lambda: int(self.computer.clock()),
        )  # fmt: skip

    def shutil_module(self) -> ModuleType:
        return stand_in("shutil", shutil, get_terminal_size=self.size)

    def platform_module(self) -> ModuleType:
        return stand_in("platform", platform, system=lambda: "Windows" if self.windows else "Linux")

    def getpass_module(self) -> ModuleType:
        return stand_in("getpass", getuser=lambda: PLAYER, getpass=self.computer.read_line)

    def subprocess_module(self) -> ModuleType:
        def run(command: Any, **options: object) -> object:
            self.command(command if isinstance(command, str) else " ".join(map(str, command)))
            return stand_in("result", returncode=0, stdout="", stderr="")

        return idle_module("subprocess", run=run, call=run, check_call=run)

    def signal_module(self) -> ModuleType:
        def set_handler(number: int, handler: Any) -> None:
            if number == SIGINT and callable(handler):
                self.computer.on_ctrl_c = partial(handler, number, None)

        return idle_module("signal", SIGINT=SIGINT, signal=set_handler)

    def atexit_module(self) -> ModuleType:
        def register(function: Callable[..., object], *values: object) -> object:
            self.at_exit.insert(0, partial(function, *values))
            return function

        return stand_in("atexit", register=register)

    def time_module(self) -> ModuleType:
        computer, clocks = self.computer, ["perf_counter", "monotonic", "time"]
        return stand_in(
            "time", time, **dict.fromkeys(clocks, computer.clock),
            **dict.fromkeys([f"{name}_ns" for name in clocks], lambda: int(computer.clock() * 1e9)),
            sleep=computer.nap,
            process_time=lambda: (computer.now - computer.slept) / 1000,
        )  # fmt: skip

    def timeit_module(self) -> ModuleType:
        return stand_in("timeit", timeit, default_timer=self.computer.clock)

    def datetime_module(self) -> ModuleType:
        clock = self.computer.clock

        class Moment(datetime.datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return cls(2026, 1, 1, tzinfo=tz) + datetime.timedelta(seconds=clock())

        return stand_in("datetime", datetime, datetime=Moment)

    def size(self, *values: object, **options: object) -> os.terminal_size:
        return os.terminal_size((SCREEN_WIDTH, SCREEN_HEIGHT))

    def command(self, command: str) -> int:
        if {"cls", "clear"} & set(command.lower().split()):
            self.screen.clear()
            self.screen.gotoxy(0, 0)
        return 0

    def read(self, fd: int, length: int) -> bytes:
        need_keyboard(fd)
        codes = self.computer.read_key() if length else ""
        while len(codes) < length and self.computer.key_waiting(0):
            codes += self.computer.read_key()
        return codes.encode("latin-1")

    def read_text(self, size: int) -> str:
        """Like the real sys.stdin, take all that has come, where select cannot see it."""
        while len(self.buffered) < size:
            self.buffered += self.read(0, 999).decode("latin-1")
        text, self.buffered = self.buffered[:size], self.buffered[size:]
        return text

    # ---- Linux and macOS ----

    def select_module(self) -> ModuleType:
        def select(files: Any, outputs: Any, errors: Any, seconds: float | None = None) -> Any:
            need_keyboard(files[0])
            ready = self.computer.key_waiting(1e12 if seconds is None else seconds * 1000)
            return (list(files) if ready else []), [], []

        return stand_in("select", select=select, error=OSError)

    def termios_module(self) -> ModuleType:
        def set_modes(fd: Any, when: int, modes: list[Any]) -> None:
            self.modes_of(fd)[:] = copy_of_modes(modes)

        return stand_in(
            "termios", **TERMIOS_FLAGS, error=OSError, tcflush=do_nothing, tcdrain=do_nothing,
            tcgetattr=lambda fd: copy_of_modes(self.modes_of(fd)), tcsetattr=set_modes,
        )  # fmt: skip

    def tty_module(self) -> ModuleType:
        def set_cbreak(fd: Any, when: int = 0) -> None:
            self.modes_of(fd)[3] &= ~(TERMIOS_FLAGS["ICANON"] | TERMIOS_FLAGS["ECHO"])

        def set_raw(fd: Any, when: int = 0) -> None:
            self.modes_of(fd)[:4] = [0, 0, 0, 0]

        return stand_in("tty", **TERMIOS_FLAGS, **MODE_ITEMS, setcbreak=set_cbreak, setraw=set_raw)

    def modes_of(self, fd: Any) -> list[Any]:
        need_keyboard(fd)
        return self.modes

    # ---- Windows ----

    def msvcrt_module(self) -> ModuleType:
        return stand_in(
            "msvcrt", kbhit=lambda: self.computer.key_waiting(0), getch=lambda: self.read(0, 1),
            getwch=self.computer.read_key,
        )  # fmt: skip

    def ctypes_module(self) -> ModuleType:
        return pretend_ctypes(self.screen)
