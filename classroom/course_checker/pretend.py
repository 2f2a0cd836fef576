"""A pretend computer, so that a game is checked alike on every system, and with no waiting."""

from __future__ import annotations

import copy
import ctypes
import os
import re
import sys
import time
from collections.abc import Callable, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

from common.loops import Stuck

LINUX, WINDOWS = "linux", "win32"
SCREEN_WIDTH, SCREEN_HEIGHT = 80, 24
PATIENCE = 3000  # Pretend milliseconds that a call may go on for, after the last key.
CTRL_C = "Ctrl-C"

# What each system sends for the keys that are more than their own character.
KEY_CODES = {
    LINUX: {
        "left": "\x1b[D", "right": "\x1b[C", "up": "\x1b[A", "down": "\x1b[B", "esc": "\x1b",
        "F1": "\x1bOP", "F5": "\x1b[15~", "Ctrl-Left": "\x1b[1;5D",
    },
    WINDOWS: {
        "left": "\xe0K", "right": "\xe0M", "up": "\xe0H", "down": "\xe0P", "esc": "\x1b",
        "F1": "\x00;", "F10": "\x00D", "Insert": "\xe0R", "keypad left": "\x00K",
    },
}  # fmt: skip
TERMIOS_FLAGS = {
    "ICRNL": 256, "IXON": 1024, "OPOST": 1, "ISIG": 1, "ICANON": 2, "ECHO": 8, "IEXTEN": 32768,
    "TCSANOW": 0, "TCSADRAIN": 1, "TCSAFLUSH": 2, "VTIME": 5, "VMIN": 6,
}  # fmt: skip
FIRST_MODES: list[Any] = [256 + 1024, 1, 0, 1 + 2 + 8 + 32768, 15, 15, [0] * 32]
BLACK = -1  # As a paper.
OUTPUT_HANDLE = 12
FIRST_STYLE = 0x56  # As in Windows PowerShell, so that a guess of grey on black is seen.
SEQUENCE_OR_TEXT = re.compile(r"\x1b\[([\d;?]*)([A-Za-z])|([^\x1b]+)")

UNFINISHED_SEQUENCE = re.compile(r"\x1b\[[\d;?]*(?![\d;?A-Za-z])")


class Overdue(Stuck):
    """Time ran out bit by bit. So a loop is at fault, and not the line that was running."""


class Screen:
    """Characters, each on a paper colour, where 0 is the console's own."""

    def __init__(self) -> None:
        self.spots: dict[tuple[int, int], tuple[str, int]] = {}
        self.x = self.y = self.paper = self.clears = 0
        self.cursor_shown, self.overflowed = True, False
        self.unfinished = ""  # An escape sequence that lacked its last letter.

    def gotoxy(self, x: int, y: int) -> None:
        if not isinstance(x, int) or not isinstance(y, int):
            raise TypeError("gotoxy needs two whole numbers")
        self.x, self.y = min(max(x, 0), SCREEN_WIDTH - 1), min(max(y, 0), SCREEN_HEIGHT - 1)

    def clear(self) -> None:
        self.spots.clear()
        self.clears += 1

    def write(self, text: str) -> None:
        """Show text, and obey the escape sequences in it."""
        if match := UNFINISHED_SEQUENCE.search(text):
            self.unfinished = match[0][:20]
        for numbers, letter, plain in SEQUENCE_OR_TEXT.findall(text[:9999]):
            if letter:
                self.obey(numbers, letter)
            for character in plain:
                if character in "\r\n":
                    self.x, self.y = 0, self.y + (character == "\n")
                    continue
                if self.x == SCREEN_WIDTH:  # As on a real console, the rest goes on the next line.
                    self.x, self.y, self.overflowed = 0, self.y + 1, True
                if self.y < SCREEN_HEIGHT:
                    self.spots[self.y, self.x] = character, self.paper
                    self.x += 1

    def obey(self, numbers: str, letter: str) -> None:
        if numbers == "?25" and letter in "hl":
            self.cursor_shown = letter == "h"
        elif letter == "H":
            row, _, column = numbers.partition(";")
            self.gotoxy(int(column or 1) - 1, int(row or 1) - 1)
        elif letter == "J":
            self.clear()
        elif letter == "K":
            for x in range(self.x, SCREEN_WIDTH):
                self.spots.pop((self.y, x), None)
        elif letter == "m":
            for style in re.findall(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+", numbers or "0"):
                if style in ("0", "49"):
                    self.paper = 0
                elif re.fullmatch(r"4[0-7]|48;.*|10[0-7]", style):
                    self.paper = BLACK if style == "40" else int(style.replace(";", ""))

    def lines(self, left: int = 0, right: int = SCREEN_WIDTH) -> list[str]:
        """Give the text between two columns, down to the last line that has any."""
        rows = [[" "] * SCREEN_WIDTH for _ in range(SCREEN_HEIGHT)]
        for (y, x), (character, _) in self.spots.items():
            rows[y][x] = character
        return "\n".join("".join(row[left:right]).rstrip() for row in rows).rstrip().splitlines()


class Computer:
    """A screen, a clock that moves only when it is used, and keys that come at set times."""

    def __init__(self, system: str, keys: Sequence[tuple[int, str]]) -> None:
        """With no system, keys come whole. With one, they come as that system's codes."""
        self.system, self.screen = system, Screen()
        self.keys = [(when, code) for when, key in keys for code in self.codes(key)]
        self.last_key = max([0, *(when for when, _ in keys)])
        self.now = self.slept = self.longest_delay = 0.0
        self.before_last_key = Screen()
        self.modes = list(map(copy.copy, FIRST_MODES))
        self.buffered = self.unsent = ""

    def codes(self, key: str) -> Sequence[str]:
        return KEY_CODES[self.system].get(key, key) if self.system and key != CTRL_C else [key]

    def spend(self, milliseconds: float) -> None:
        if self.now < self.last_key <= self.now + milliseconds:
            self.before_last_key = copy.copy(self.screen)
            self.before_last_key.spots = dict(self.screen.spots)
        self.now += milliseconds
        if self.now > self.last_key + PATIENCE:
            raise self.too_late(milliseconds)

    def too_late(self, last_wait: float) -> Stuck:
        if last_wait > PATIENCE:
            return Stuck(f"This waits for {last_wait / 1000:g} seconds.")
        if self.keys:
            return Overdue(f"This loop goes on, and the key {self.keys[0][1]!r} is never read.")
        return Overdue(f"This loop was still going after {self.now // 1000:g} seconds.")

    def sleep(self, milliseconds: float) -> None:
        if milliseconds < 0:
            raise ValueError("a time to wait must not be negative")
        self.slept += milliseconds
        self.spend(milliseconds)

    def clock(self) -> float:
        self.spend(1)  # Or a loop that only watches the clock would never end.
        return 5000 + self.now / 1000

    def write(self, text: str, color: int | None = None) -> None:
        if not isinstance(text, str):
            raise TypeError(f"write needs text, and was given {type(text).__name__}")
        self.spend(0.02)
        self.screen.paper = self.screen.paper if color is None else color
        self.screen.write(text)

    def key_waiting(self, milliseconds: float) -> bool:
        self.spend(1)
        until_key = self.keys[0][0] - self.now if self.keys else float("inf")
        self.sleep(min(milliseconds, max(until_key, 0)))
        if until_key <= milliseconds and self.keys[0][1] == CTRL_C:
            raise KeyboardInterrupt
        return until_key <= milliseconds

    def read_key(self) -> str:
        if not self.keys:
            raise Stuck("It waits for a key, and none is coming.")
        self.key_waiting(float("inf"))
        when, key = self.keys.pop(0)
        self.longest_delay = max(self.longest_delay, self.now - when)
        return key

    def platform_layer(self) -> dict[str, Callable[..., object]]:
        """Stand in for the student's layer, so that a slip there costs no other step."""
        return {
            "open_console": lambda: None, "close_console": lambda: None,
            "gotoxy": self.screen.gotoxy, "write": lambda text, color=0: self.write(text, color),
            "key_waiting": self.key_waiting, "read_key": self.read_key,
        }  # fmt: skip

    # ---- What a platform layer finds underneath it ----

    def modules(self) -> dict[str, ModuleType | None]:
        """Give the modules that touch this computer. Those that its system lacks are None."""
        posix = {
            "select": stand_in("select", select=self.select),
            "tty": stand_in("tty", setcbreak=self.set_cbreak),
            "termios": stand_in(
                "termios", None, **TERMIOS_FLAGS, error=OSError, tcsetattr=self.set_modes,
                tcgetattr=lambda fd: copy.deepcopy(self.modes_of(fd)),
            ),
        }  # fmt: skip
        msvcrt = stand_in(
            "msvcrt", kbhit=lambda: self.key_waiting(0), getch=lambda: self.read(0, 1)
        )
        return {
            **(dict.fromkeys(posix) if self.system == WINDOWS else posix),
            "msvcrt": None if self.system == LINUX else msvcrt,
            "sys": self.sys_module(), "os": self.os_module(), "time": self.time_module(),
            "ctypes": self.ctypes_module(),
        }  # fmt: skip

    def sys_module(self) -> ModuleType:
        stdin = SimpleNamespace(read=self.read_buffered, fileno=lambda: 0, isatty=lambda: True)
        stdout = SimpleNamespace(
            write=self.send, flush=lambda: self.send("", flush=True),
            fileno=lambda: 1, isatty=lambda: True,
        )  # fmt: skip
        return stand_in(
            "sys", sys, platform=self.system or LINUX, argv=["game.py"],
            stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout,
        )  # fmt: skip

    def os_module(self) -> ModuleType:
        return stand_in(
            "os", os, name="nt" if self.system == WINDOWS else "posix", isatty=lambda fd: fd < 3,
            read=self.read, write=lambda fd, data: self.write(data.decode()),
            system=lambda command: self.screen.clear() if command in ("cls", "clear") else None,
        )  # fmt: skip

    def time_module(self) -> ModuleType:
        return stand_in(
            "time", time, perf_counter=self.clock, monotonic=self.clock, time=self.clock,
            sleep=lambda seconds: self.sleep(seconds * 1000),
            process_time=lambda: (self.now - self.slept) / 1000,
        )  # fmt: skip

    def ctypes_module(self) -> ModuleType:
        def on_screen(action: Callable[[Any], object]) -> Callable[[int, Any], object]:
            return lambda handle, value: action(value) if handle == OUTPUT_HANDLE else 0

        def set_style(style: int) -> None:
            self.screen.paper = 0 if style == FIRST_STYLE else style // 16 % 16 or BLACK

        def set_cursor(facts: Any) -> None:
            self.screen.cursor_shown = bool(facts[1])

        def tell_facts(facts: Any) -> None:
            facts[:22] = bytes(8) + bytes([FIRST_STYLE]) + bytes(13)

        kernel32 = stand_in(
            "kernel32",
            GetStdHandle=lambda number: OUTPUT_HANDLE if number == -11 else 0,
            SetConsoleCursorPosition=on_screen(lambda it: self.screen.gotoxy(it % 65536, it >> 16)),
            SetConsoleTextAttribute=on_screen(set_style),
            SetConsoleCursorInfo=on_screen(set_cursor),
            GetConsoleScreenBufferInfo=on_screen(tell_facts),
        )
        return stand_in("ctypes", ctypes, windll=SimpleNamespace(kernel32=kernel32))

    def modes_of(self, file: Any) -> list[Any]:
        need_keyboard(file)
        return self.modes

    def set_modes(self, file: Any, when: int, modes: list[Any]) -> None:
        self.modes_of(file)[:] = copy.deepcopy(modes)

    def set_cbreak(self, file: Any, when: int = 0) -> None:
        self.modes_of(file)[3] &= ~(TERMIOS_FLAGS["ICANON"] | TERMIOS_FLAGS["ECHO"])

    def select(self, files: Any, outputs: Any, errors: Any, seconds: float = 1e9) -> Any:
        need_keyboard(files[0])
        return (files if self.key_waiting(seconds * 1000) else []), [], []

    def read(self, file: int, most: int) -> bytes:
        need_keyboard(file)
        codes = self.read_key() if most else ""
        while len(codes) < most and self.key_waiting(0):
            codes += self.read_key()
        return codes.encode("latin-1")

    def send(self, text: str, flush: bool = False) -> None:
        """Like the real sys.stdout, hold text back until a line ends or it is flushed."""
        self.unsent += text
        if flush or "\n" in text:
            self.write(self.unsent)
            self.unsent = ""

    def read_buffered(self, count: int) -> str:
        """Like the real sys.stdin, take all that has come, where select cannot see it."""
        while len(self.buffered) < count:
            self.buffered += self.read(0, 999).decode("latin-1")
        text, self.buffered = self.buffered[:count], self.buffered[count:]
        return text


def need_keyboard(file: Any) -> None:
    number = file if isinstance(file, int) else file.fileno()
    if number != 0:
        raise OSError(f"the keyboard is file 0, not {number}")


def stand_in(title: str, real: ModuleType | None = None, **parts: object) -> ModuleType:
    """Make a module of these parts, with the rest from a real one."""
    module = ModuleType(f"pretend {title}")
    vars(module).update(vars(real) if real else {}, **parts)
    return module
