"""A pty, with pyte as the terminal on its far side."""

import copy
import fcntl
import os
import re
import select
import struct
import subprocess
import termios

import pyte

from consoles import Driver

KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "esc": "\x1b", "space": " ", "enter": "\r", "tab": "\t", "ctrl-c": "\x03", "f1": "\x1bOP",
}  # fmt: skip
SECOND_SCREEN = 1049


class Screen(pyte.Screen):
    """Adds the second screen, which pyte lacks."""

    def set_mode(self, *modes, **options):
        if SECOND_SCREEN in modes:
            self.first = copy.deepcopy(self.buffer), copy.copy(self.cursor)
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if SECOND_SCREEN in modes:
            self.buffer, self.cursor = self.first
        super().reset_mode(*modes, **options)


class PtyConsole(Driver):
    def __init__(self, command, window=(80, 24), kitty=0, before=None):
        """`kitty` is the protocol flags that this terminal grants. `before` runs in the child."""
        self.master, self.slave = os.openpty()
        self.screen = Screen(*window)
        self.stream = pyte.ByteStream(self.screen)
        self.output, self.kitty, self.kitty_stack = b"", kitty, []
        self.resize(*window)
        self.stream.feed(b"old text\r\n")
        self.modes_before = self.modes()

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before:
                before()

        self.process = subprocess.Popen(
            command, stdin=self.slave, stdout=self.slave, stderr=self.slave,
            start_new_session=True, preexec_fn=take_terminal, env=os.environ | {"TERM": "xterm"},
        )  # fmt: skip

    def press(self, *names):
        self.send("".join(KEYS.get(name, name) for name in names).encode())

    def send(self, data):
        os.write(self.master, data)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def text(self):
        data = b""
        while select.select([self.master], [], [], 0.005)[0]:
            if not (more := os.read(self.master, 65536)):
                break
            data += more
        self.output += data
        self.stream.feed(re.sub(rb"\x1b\[([?<>])(\d*)u", self.obey_kitty, data))
        return "\n".join(self.screen.display)

    def obey_kitty(self, request):
        if request[1] == b">":
            self.kitty_stack.append(int(request[2]) & self.kitty)
        elif request[1] == b"<":
            self.kitty_stack.pop()
        elif self.kitty:
            self.send(b"\x1b[?%du" % [0, *self.kitty_stack][-1])
        return b""

    def backgrounds(self, character):
        """Give the colours on which a character is drawn."""
        rows = self.screen.buffer.values()
        return {cell.bg for row in rows for cell in row.values() if cell.data == character}

    def modes(self):
        """Give all that a program could leave changed."""
        cursor = self.screen.cursor
        return {
            "termios": termios.tcgetattr(self.master), "blocking": os.get_blocking(self.slave),
            "screen": set(self.screen.mode), "cursor": cursor.hidden, "style": cursor.attrs,
            "kitty": list(self.kitty_stack),
        }  # fmt: skip

    def status(self):
        return self.process.poll()

    def kill(self):
        self.process.kill()

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        self.kill()
        if self.master is not None:
            self.hang_up()
        self.process.wait()
        os.close(self.slave)
