"""A Windows console that is never shown, driven through windows_host.py, which lives in it."""

import ctypes
import json
import os
import subprocess
import sys
from pathlib import Path

from consoles import Driver, Spot, real_cmd

UNDER_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")

# A key's virtual key, scan code, character and modifiers. 0x100 marks the grey arrow keys.
KEYS = {
    "left": (0x25, 75, 0, 0x100), "up": (0x26, 72, 0, 0x100), "right": (0x27, 77, 0, 0x100),
    "down": (0x28, 80, 0, 0x100), "esc": (0x1B, 1, 27, 0), "space": (0x20, 57, 32, 0),
    "enter": (0x0D, 28, 13, 0), "tab": (0x09, 15, 9, 0), "f1": (0x70, 59, 0, 0),
    "keypad left": (0x25, 75, 0, 0), "shift": (0x10, 42, 0, 0x10),
    "ctrl-l": (0x4C, 38, 12, 0x8), "e acute": (0x32, 3, 0xE9, 0),
}  # fmt: skip
SIZE_RECORD, FOCUS_RECORD = 0x4, 0x10
ANSI_OUTPUT = 0x4


def unseen_console():
    """Give Popen's options for a console of its own."""
    if UNDER_WINE:  # There may be no display for a window.
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    # With no window, conhost's font is one pixel wide, and 80 columns are too few for it.
    hidden = subprocess.STARTUPINFO(
        dwFlags=subprocess.STARTF_USESHOWWINDOW, wShowWindow=subprocess.SW_HIDE
    )
    return {"creationflags": subprocess.CREATE_NEW_CONSOLE, "startupinfo": hidden}


class WindowsConsole(Driver):
    FLAGS = ("--legacy-console",) if UNDER_WINE else ()  # Wine prints escape sequences as text.

    def __init__(self, command, window=(80, 24)):
        self.host = subprocess.Popen(
            [sys.executable, "-S", Path(__file__).with_name("windows_host.py")],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            **unseen_console(),
        )  # fmt: skip
        self.ask("resize", *window)
        self.write("old text\r\n")
        self.modes_before = self.modes()
        self.start(command)

    def ask(self, *request):
        print(json.dumps(request), file=self.host.stdin, flush=True)
        answer = self.host.stdout.readline()
        assert not answer.startswith("Traceback"), answer + self.host.stdout.read()
        return json.loads(answer)

    def start(self, command):
        shell = {"COMSPEC": real_cmd.make_program()} if UNDER_WINE else {}
        self.ask("start", command, os.environ | shell)

    def start_afresh(self, command):
        """Run another program, on a console that the last one may have left in any state."""
        self.text()
        self.ask("tidy", self.modes_before["output"] | ANSI_OUTPUT)
        self.write("\x1b[?1049l\x1b[?25h\x1b[m\x1b[H\x1b[J")
        self.ask("tidy", self.modes_before["output"])
        self.start(command)

    def write(self, text):
        self.ask("write", text)

    def press(self, *names):
        if names == ("ctrl-c",):
            self.ask("interrupt", 0)
            return
        keys = [KEYS.get(name) or self.key_for(name) for name in names]
        self.ask("type", [(down, *key) for key in keys for down in (1, 0)])

    @staticmethod
    def key_for(character):
        return ord(character.upper()) if character.isascii() else 0, 0, ord(character), 0

    def unread(self):
        return self.ask("unread")

    def look_away(self):
        self.ask("report", FOCUS_RECORD)

    def resize(self, width, height):
        """Resize under a running game. In conhost only an escape reaches the second screen."""
        if self.modes()["output"] & ANSI_OUTPUT:
            self.write(f"\x1b[8;{height};{width}t")
        else:
            self.resize_first_screen(width, height)

    def resize_first_screen(self, width, height):
        self.ask("resize", width, height)
        self.ask("report", SIZE_RECORD)  # Wine never says so by itself, and conhost not always.

    def text(self):
        return "\n".join(self.ask("text"))

    def spots(self):
        rows = self.ask("read")
        return [[Spot(chr(code), it & 15, it >> 4 & 15) for code, it in row] for row in rows]

    def modes(self):
        return self.ask("modes")

    def given_back_after_cls(self):
        """cmd.exe, which runs `cls` for the course's game, leaves ANSI output switched on."""
        now, before = self.modes(), self.modes_before
        return now == before or now == before | {"output": before["output"] | ANSI_OUTPUT}

    def status(self):
        return self.ask("status")

    def kill(self):
        self.ask("kill")

    def close(self):
        self.host.communicate(timeout=30)
