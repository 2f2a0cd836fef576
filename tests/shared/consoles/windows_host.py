"""Runs a program in this process's console, and answers requests about that console.

A process has only one console, and the tests must keep theirs. So this one stands in, and takes a
line of JSON for each request. Like Windows itself, it deals in key records and screen cells.
"""

import ctypes
import io
import json
import msvcrt
import struct
import subprocess
import sys
from contextlib import contextmanager
from ctypes import byref, wintypes

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
HANDLER = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
USUAL_INPUT = 0x1F7  # The mode of a new conhost window, with QuickEdit on.


def call(function, *arguments):
    if not getattr(kernel32, function)(*arguments):
        raise ctypes.WinError(ctypes.get_last_error())


@contextmanager
def device(name):
    """Open the keyboard or the screen."""
    with io.FileIO(name, "r+") as file:
        yield wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno()))


def screen_facts(screen):
    """Give the current style and the window's rectangle."""
    facts = ctypes.create_string_buffer(22)
    call("GetConsoleScreenBufferInfo", screen, facts)
    style, *window = struct.unpack_from("5h", facts, 8)
    return style, wintypes.SMALL_RECT(*window)


def queue(records):
    with device("CONIN$") as keyboard:
        written = byref(wintypes.DWORD())
        call("WriteConsoleInputW", keyboard, b"".join(records), len(records), written)


class Host:
    def __init__(self):
        self.process = None
        self.survive = HANDLER(lambda cause: True)  # Ctrl-C reaches every process in a console.
        call("SetConsoleCtrlHandler", None, False)
        call("SetConsoleCtrlHandler", self.survive, True)
        with device("CONIN$") as keyboard:
            call("SetConsoleMode", keyboard, USUAL_INPUT)

    def start(self, command, variables):
        with io.FileIO("CONIN$", "r+") as keyboard, io.FileIO("CONOUT$", "r+") as screen:
            streams = {"stdin": keyboard, "stdout": screen, "stderr": screen}
            self.process = subprocess.Popen(command, env=variables, **streams)

    def tidy(self, output_mode):
        with device("CONIN$") as keyboard, device("CONOUT$") as screen:
            call("FlushConsoleInputBuffer", keyboard)
            call("SetConsoleMode", keyboard, USUAL_INPUT)
            call("SetConsoleMode", screen, output_mode)

    def write(self, text):
        with device("CONOUT$") as screen:
            call("WriteConsoleW", screen, text, len(text), byref(wintypes.DWORD()), None)

    def status(self):
        return self.process.poll()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def interrupt(self, cause):
        call("GenerateConsoleCtrlEvent", cause, 0)

    def type(self, keys):
        queue([struct.pack("HIHHHHI", 1, down, 1, *key) for down, *key in keys])

    def report(self, kind):
        """Queue a record that is not a key's. All zeros, in one about the focus, says it left."""
        queue([struct.pack("H18x", kind)])

    def unread(self):
        with device("CONIN$") as keyboard:
            call("GetNumberOfConsoleInputEvents", keyboard, byref(count := wintypes.DWORD()))
        return count.value

    def hold(self, number, down):
        """Change a key's real state, as a finger would."""
        ctypes.WinDLL("user32").keybd_event(number, 0, 0 if down else 2, None)

    def resize(self, width, height):
        with device("CONOUT$") as screen:
            _, now = screen_facts(screen)
            right, bottom = min(width - 1, now.Right), min(height - 1, now.Bottom - now.Top)
            window = wintypes.SMALL_RECT(0, 0, right, bottom)  # It must always fit the buffer.
            call("SetConsoleWindowInfo", screen, True, byref(window))
            call("SetConsoleScreenBufferSize", screen, wintypes._COORD(width, 200))
            window = wintypes.SMALL_RECT(0, 0, width - 1, height - 1)
            call("SetConsoleWindowInfo", screen, True, byref(window))

    def read(self, from_top=False):
        """Give the window's rows, or all rows down to its end, as characters and their styles."""
        with device("CONOUT$") as screen:
            _, area = screen_facts(screen)
            area.Top = 0 if from_top else area.Top
            width, height = area.Right - area.Left + 1, area.Bottom - area.Top + 1
            cells = ctypes.create_string_buffer(4 * width * height)
            size, corner = wintypes._COORD(width, height), wintypes._COORD(0, 0)
            call("ReadConsoleOutputW", screen, cells, size, corner, byref(area))
        cells = list(struct.iter_unpack("HH", cells))
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def text(self, from_top=False):
        return ["".join(chr(code) for code, _ in row) for row in self.read(from_top)]

    def modes(self):
        input_mode, output_mode, cursor = wintypes.DWORD(), wintypes.DWORD(), (wintypes.DWORD * 2)()
        with device("CONIN$") as keyboard, device("CONOUT$") as screen:
            call("GetConsoleMode", keyboard, byref(input_mode))
            call("GetConsoleMode", screen, byref(output_mode))
            call("GetConsoleCursorInfo", screen, cursor)
            return {
                "input": input_mode.value, "output": output_mode.value,
                "cursor": list(cursor), "style": screen_facts(screen)[0],
            }  # fmt: skip


def main():
    host = Host()
    try:
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            print(json.dumps(getattr(host, name)(*arguments)), flush=True)
    finally:
        host.kill()


if __name__ == "__main__":
    main()
