"""What a student's code finds in place of the modules that would touch the real computer."""

from __future__ import annotations

import copy
import ctypes
import inspect
import io
import os
import platform
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from course_checker.pretend import LINUX, WINDOWS, Computer
from course_checker.screen import BLACK, SCREEN_HEIGHT, SCREEN_WIDTH

ONLY_ON = {
    "termios": LINUX, "tty": LINUX, "select": LINUX, "msvcrt": WINDOWS, "winsound": WINDOWS,
}  # fmt: skip
PRETENDED = {*ONLY_ON, "sys", "os", "time", "ctypes", "platform", "shutil", "atexit"}
TERMIOS_FLAGS = {
    "ICRNL": 256, "IXON": 1024, "IXOFF": 4096, "OPOST": 1, "ISIG": 1, "ICANON": 2, "ECHO": 8,
    "IEXTEN": 32768, "TCSANOW": 0, "TCSADRAIN": 1, "TCSAFLUSH": 2, "VTIME": 5, "VMIN": 6,
    "TCIFLUSH": 0, "TCOFLUSH": 1, "TCIOFLUSH": 2,
}  # fmt: skip
MODE_ITEMS = {"IFLAG": 0, "OFLAG": 1, "CFLAG": 2, "LFLAG": 3, "CC": 6}
FIRST_MODES: list[Any] = [256 + 1024, 1, 0, 1 + 2 + 8 + 32768, 15, 15, [0] * 32]
OUTPUT_HANDLE = 12
FIRST_STYLE = 0x56  # As in Windows PowerShell, so that a guess of grey on black is seen.
UNSEEN_CALLS = [
    "SetConsoleTitleW", "SetConsoleTitleA", "SetConsoleCP", "SetConsoleOutputCP", "Beep",
    "GetConsoleMode", "SetConsoleMode", "GetConsoleCursorInfo",
]  # fmt: skip
SOUND_FLAGS = ["SND_ASYNC", "SND_FILENAME", "SND_LOOP", "SND_ALIAS", "SND_PURGE", "MB_OK"]


def named(name: str, function: Callable[..., Any], own: Any = None) -> Callable[..., Any]:
    """Disguise a function of ours, so that an error calls it what the student does.

    If it stands in for their `own`, it takes whatever arguments that would.
    """

    def call(*values: Any, **options: Any) -> Any:
        try:
            return function(*values, **options)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # The call itself was sound.
                raise
        signature = inspect.signature(own if callable(own) else function)
        try:
            given = signature.bind(*values, **options)
        except TypeError as error:
            raise TypeError(f"{name}({', '.join(signature.parameters)}): {error}") from None
        given.apply_defaults()
        return function(*[*given.arguments.values()][: len(inspect.signature(function).parameters)])

    call.__name__ = call.__qualname__ = name
    return call


def stand_in(title: str, real: ModuleType | None = None, /, **parts: Any) -> ModuleType:
    """Make a module of these parts, with the rest from a real one."""
    module = ModuleType(title)
    vars(module).update(vars(real) if real else {})
    for name, part in parts.items():
        is_function = isinstance(part, (FunctionType, MethodType))
        setattr(module, name, named(name, part) if is_function else part)
    return module


def do_nothing(*values: object, **options: object) -> int:
    return 1  # To Windows, that is success.


def need_keyboard(file: Any) -> None:
    number = file if isinstance(file, int) else file.fileno()
    if number != 0:
        raise OSError(f"the keyboard is file 0, not {number}")


def pointed_at(value: Any) -> Any:
    """Undo ctypes.byref or ctypes.pointer."""
    return getattr(value, "_obj", getattr(value, "contents", value))


def numbers_in(value: Any) -> list[Any]:
    """Give the items of a C array, or the fields of a C structure."""
    value = pointed_at(value)
    fields = getattr(value, "_fields_", None)
    return [getattr(value, field[0]) for field in fields] if fields else list(value)


def fill(place: Any, data: bytes) -> None:
    room = ctypes.sizeof(pointed_at(place))
    if room < len(data):
        raise ValueError(f"Windows writes {len(data)} bytes here, and there is room for {room}")
    ctypes.memmove(ctypes.addressof(pointed_at(place)), data, len(data))


class Monitor(io.RawIOBase):
    """The file under sys.stdout, so that Python's own classes do the buffering above it."""

    name = "<stdout>"

    def __init__(self, computer: Computer) -> None:
        self.computer = computer

    def write(self, data: Any) -> int:
        self.computer.spend(0.08)  # A real console is slow, and so a runaway loop soon ends.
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
        self.modes = list(map(copy.copy, FIRST_MODES))
        self.buffered = ""
        self.at_exit: list[Callable[[], object]] = []
        self.made: dict[str, Any] = {}
        self.monitor = Monitor(computer)
        self.stdout = io.TextIOWrapper(
            io.BufferedWriter(self.monitor), "utf-8", newline="", line_buffering=True
        )

    def module(self, name: str) -> Any:
        system = self.computer.system
        if system and ONLY_ON.get(name, system) != system:
            title = "Windows" if self.windows else "Linux"
            raise ModuleNotFoundError(f"{title} has no module named {name!r}")
        if name not in self.made:
            self.made[name] = getattr(self, f"{name}_module")()
        return self.made[name]

    def flush(self) -> None:
        self.module("sys").stdout.flush()

    def platform_layer(self) -> dict[str, Callable[..., object]]:
        """Stand in for the student's layer, so that a slip there costs no other step."""

        def gotoxy(x: int, y: int) -> None:
            self.flush()
            self.screen.gotoxy(x, y)

        def write(text: object, color: int = 0) -> None:
            self.flush()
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
        return stand_in(
            "os", os, name="nt" if self.windows else "posix", isatty=lambda fd: fd < 3,
            read=self.read, write=lambda fd, data: self.monitor.write(data), system=self.command,
            get_terminal_size=self.size,
        )  # fmt: skip

    def shutil_module(self) -> ModuleType:
        return stand_in("shutil", shutil, get_terminal_size=self.size)

    def platform_module(self) -> ModuleType:
        return stand_in("platform", platform, system=lambda: "Windows" if self.windows else "Linux")

    def atexit_module(self) -> ModuleType:
        def register(function: Callable[..., object], *values: object) -> object:
            self.at_exit.insert(0, partial(function, *values))
            return function

        return stand_in("atexit", register=register)

    def time_module(self) -> ModuleType:
        computer, clocks = self.computer, ["perf_counter", "monotonic", "time"]
        return stand_in(
            "time", time, **dict.fromkeys(clocks, computer.clock),
            **dict.fromkeys([f"{it}_ns" for it in clocks], lambda: int(computer.clock() * 1e9)),
            sleep=lambda seconds: computer.sleep(seconds * 1000),
            process_time=lambda: (computer.now - computer.slept) / 1000,
        )  # fmt: skip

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
            self.modes_of(fd)[:] = copy.deepcopy(modes)

        return stand_in(
            "termios", **TERMIOS_FLAGS, error=OSError, tcflush=do_nothing, tcdrain=do_nothing,
            tcgetattr=lambda fd: copy.deepcopy(self.modes_of(fd)), tcsetattr=set_modes,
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

    def winsound_module(self) -> ModuleType:
        calls = dict.fromkeys(["Beep", "MessageBeep", "PlaySound"], do_nothing)
        return stand_in("winsound", **dict.fromkeys(SOUND_FLAGS, 0), **calls)

    def ctypes_module(self) -> ModuleType:
        def on_screen(action: Callable[[Any], object]) -> Callable[[Any, Any], object]:
            def call(handle: Any, value: Any) -> object:
                return getattr(handle, "value", handle) == OUTPUT_HANDLE and (action(value) or 1)

            return call

        def set_place(place: Any) -> None:
            y, x = divmod(place, 65536) if isinstance(place, int) else numbers_in(place)[::-1]
            self.screen.gotoxy(x, y)

        def set_style(style: int) -> None:
            self.screen.paper = 0 if style == FIRST_STYLE else style // 16 % 16 or BLACK

        def set_cursor(facts: Any) -> None:
            self.screen.cursor_shown = bool(numbers_in(facts)[1])

        facts = bytes(8) + bytes([FIRST_STYLE]) + bytes(13)
        kernel32 = stand_in(
            "kernel32",
            **dict.fromkeys(UNSEEN_CALLS, do_nothing),
            GetStdHandle=lambda number: OUTPUT_HANDLE if number == -11 else 0,
            SetConsoleCursorPosition=on_screen(set_place),
            SetConsoleTextAttribute=on_screen(set_style),
            SetConsoleCursorInfo=on_screen(set_cursor),
            GetConsoleScreenBufferInfo=on_screen(lambda place: fill(place, facts)),
        )  # fmt: skip
        windll = stand_in("windll", kernel32=kernel32)
        return stand_in("ctypes", ctypes, windll=windll, WinDLL=lambda name, **options: kernel32)
