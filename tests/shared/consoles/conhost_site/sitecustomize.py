"""Python runs this as it starts. It sends what is printed on the console to conhost.py's file."""

import ctypes
import io
import msvcrt
import os
import sys
from ctypes import wintypes

ANSI_OUTPUT = 0x4


class Output(io.RawIOBase):
    def __init__(self, number):
        self.number = number
        self.file = os.open(os.environ["WRITTEN"], os.O_WRONLY | os.O_APPEND | os.O_BINARY)

    def fileno(self):
        return self.number

    def isatty(self):
        return True

    def writable(self):
        return True

    def write(self, data):
        screen, mode = wintypes.HANDLE(msvcrt.get_osfhandle(self.number)), wintypes.DWORD()
        ctypes.windll.kernel32.GetConsoleMode(screen, ctypes.byref(mode))
        if not mode.value & ANSI_OUTPUT:  # Then conhost shows an escape, and does not obey it.
            data = bytes(data).replace(b"\x1b", b"?")
        return os.write(self.file, data)


for name, number in ("stdout", 1), ("stderr", 2):
    if os.isatty(number):
        stream = io.TextIOWrapper(io.BufferedWriter(Output(number)), "utf-8", line_buffering=True)
        setattr(sys, name, stream)
