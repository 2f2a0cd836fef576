"""A pty, with a terminal in memory on its far side."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
from contextlib import suppress

from consoles import Driver
from consoles.terminal import Terminal

KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "esc": "\x1b", "space": " ", "enter": "\r", "tab": "\t", "ctrl-c": "\x03", "f1": "\x1bOP",
    "ctrl-l": "\x0c", "e acute": "\xe9",
}  # fmt: skip
TERMINAL_SIGNALS = signal.SIGINT, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU
INPUT_FLAGS, LOCAL_FLAGS = 0, 3  # Their places in what tcgetattr gives.


class PtyConsole(Driver):
    def __init__(self, command, window=(80, 24), kitty=0, before=None, terminal=Terminal):
        """`kitty` is the protocol flags that this terminal grants. `before` runs in the child."""
        self.master, self.slave = os.openpty()
        self.screen, self.output = terminal(*window, kitty), b""
        self.answers, self.answering = b"", True  # What the terminal has still to say, and may it?
        self.resize(*window)
        self.screen.feed(b"old text\r\n")
        line = termios.tcgetattr(self.slave)
        line[INPUT_FLAGS] &= ~termios.IXANY  # With it, as on macOS, any key ends a test's stall.
        termios.tcsetattr(self.slave, termios.TCSANOW, line)
        self.modes_before = self.modes()

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            for number in TERMINAL_SIGNALS:
                signal.signal(number, signal.SIG_DFL)  # Whatever ran the tests may ignore them.
            if before:
                before()

        self.process = subprocess.Popen(
            command, stdin=self.slave, stdout=self.slave, stderr=self.slave, start_new_session=True,
            preexec_fn=take_terminal, env=os.environ | {"TERM": terminal.TERM},
        )  # fmt: skip

    def press(self, *names):
        self.send("".join(KEYS.get(name, name) for name in names).encode())

    def send(self, data):
        with suppress(OSError):  # macOS refuses keys from the moment the program starts to end.
            os.write(self.master, data)

    def unread(self):
        return self.status() is None and bool(select.select([self.slave], [], [], 0)[0])

    def look_away(self):
        self.send(self.screen.focus_out())

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def receive(self):
        """Take what the program has written."""
        data = b""
        while select.select([self.master], [], [], 0.001)[0]:
            if not (more := os.read(self.master, 65536)):
                break
            data += more
        self.output += data
        return data

    def text(self):
        self.answers += self.screen.feed(self.receive())
        if self.answers and self.answering and self.status() is None:
            self.send(self.answers)
            self.answers = b""
        return self.screen.text()

    def spots(self):
        return self.screen.spots()

    def modes(self):
        """Give all that a program could leave changed."""
        line = termios.tcgetattr(self.master)
        line[LOCAL_FLAGS] &= ~termios.PENDIN  # macOS sets this itself when raw mode ends.
        return self.screen.modes() | {"termios": line, "blocking": os.get_blocking(self.slave)}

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
