"""What a student's code finds in place of ctypes, by which it calls Windows."""

from __future__ import annotations

import struct
from collections.abc import Callable
from types import ModuleType
from typing import Any

from course_checker.pretend.c_values import (
    C_NUMBERS,
    WINDOWS_TYPES,
    StringBuffer,
    Structure,
    memory_of,
    size_of,
)
from course_checker.pretend.fakes import do_nothing, stand_in
from course_checker.pretend.screen import BLACK, SCREEN_HEIGHT, SCREEN_WIDTH, Screen

OUTPUT_HANDLE = 12
FIRST_STYLE = 0x56  # As in Windows PowerShell, so that a guess of grey on black is seen.
UNSEEN_CALLS = [
    "SetConsoleTitleW", "SetConsoleTitleA", "SetConsoleCP", "SetConsoleOutputCP", "Beep",
    "GetConsoleMode", "SetConsoleMode", "FlushConsoleInputBuffer", "GetLastError",
]  # fmt: skip


def number_in(value: Any) -> Any:
    """Windows takes a C number, such as c_int(7), wherever it takes a plain one."""
    return getattr(value, "value", value)


def fill(place: Any, data: bytes) -> None:
    memory = memory_of(place)
    if len(memory) < len(data):
        room = f"there is room for {len(memory)}"
        raise ValueError(f"Windows writes {len(data)} bytes here, and {room}")
    memory[: len(data)] = data


class Kernel:
    """The calls of kernel32 that reach the screen."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.style = screen, FIRST_STYLE

    def set_place(self, place: Any) -> None:
        if isinstance(number_in(place), int):
            y, x = divmod(number_in(place), 65536)
        else:
            x, y = struct.unpack_from("<hh", memory_of(place))
        self.screen.gotoxy(x, y)

    def set_style(self, style: Any) -> None:
        self.style = number_in(style)
        paper = self.style // 16 % 16 or BLACK
        self.screen.paper = 0 if self.style == FIRST_STYLE else paper

    def set_cursor(self, facts: Any) -> None:
        self.screen.cursor_shown = any(memory_of(facts)[4:8])

    def tell_cursor(self, facts: Any) -> None:
        fill(facts, struct.pack("<ii", 25, self.screen.cursor_shown))

    def tell_screen(self, facts: Any) -> None:
        size = SCREEN_WIDTH, SCREEN_HEIGHT
        window = 0, 0, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1
        cursor = self.screen.x, self.screen.y
        fill(facts, struct.pack("<11H", *size, *cursor, self.style, *window, *size))


def on_screen(action: Callable[[Any], None]) -> Callable[[Any, Any], int]:
    """Make a call that fails, as in Windows, unless it is given the screen's handle."""

    def call(handle: Any, value: Any) -> int:
        if number_in(handle) != OUTPUT_HANDLE:
            return 0
        action(value)
        return 1

    return call


def standard_handle(number: Any) -> int:
    return OUTPUT_HANDLE if number_in(number) in (-11, 2**32 - 11) else 0


def pretend_ctypes(screen: Screen) -> ModuleType:
    kernel = Kernel(screen)
    kernel32 = stand_in(
        "kernel32",
        **dict.fromkeys(UNSEEN_CALLS, do_nothing),
        GetStdHandle=standard_handle,
        SetConsoleCursorPosition=on_screen(kernel.set_place),
        SetConsoleTextAttribute=on_screen(kernel.set_style),
        SetConsoleCursorInfo=on_screen(kernel.set_cursor),
        GetConsoleCursorInfo=on_screen(kernel.tell_cursor),
        GetConsoleScreenBufferInfo=on_screen(kernel.tell_screen),
    )
    # Our calls change the very value that they are given, so a pointer can be that value itself.
    pointers = dict.fromkeys(["byref", "pointer", "POINTER"], lambda value: value)
    return stand_in(
        "ctypes",
        **C_NUMBERS,
        **pointers,
        c_wchar_p=str,
        c_char_p=bytes,
        Structure=Structure,
        sizeof=size_of,
        create_string_buffer=StringBuffer,
        wintypes=stand_in("ctypes.wintypes", **WINDOWS_TYPES),
        windll=stand_in("windll", kernel32=kernel32),
        WinDLL=lambda name, **options: kernel32,
    )
