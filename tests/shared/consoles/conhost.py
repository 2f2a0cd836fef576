"""Wine's console, made to draw as Windows' own conhost does.

Wine prints escape sequences as text. So conhost_site/ sends what the program writes to a file, and
a terminal in memory draws that. The keys, the modes and the size are still the real console's.
"""

import os
import re
import tempfile
from pathlib import Path

from pyte.graphics import FG_BG_256

from consoles.terminal import SECOND_SCREEN, Terminal
from consoles.windows import SIZE_RECORD, WindowsConsole


class ImitatedConhost(WindowsConsole):
    FLAGS = ()

    def __init__(self, command, window=(80, 24)):
        self.screen, self.output = Terminal(*window), b""
        self.file = tempfile.NamedTemporaryFile(dir=".", delete=False)  # noqa: SIM115
        super().__init__(command, window)

    def start(self, command):
        site = str(Path(__file__).with_name("conhost_site"))
        path = os.pathsep.join(filter(None, [site, os.environ.get("PYTHONPATH")]))
        self.ask("start", command, os.environ | {"PYTHONPATH": path, "WRITTEN": self.file.name})

    def write(self, text):
        if size := re.fullmatch(r"\x1b\[8;(\d+);(\d+)t", text):
            self.change_size(int(size[2]), int(size[1]))
        else:
            self.screen.feed(text.encode())

    def resize_first_screen(self, width, height):
        assert not self.screen.has_mode(SECOND_SCREEN), "conhost would resize the wrong screen"
        self.change_size(width, height)

    def change_size(self, width, height):
        self.screen.resize(height, width)
        super().resize_first_screen(width, height)

    def text(self):
        data = self.file.read()
        self.output += data
        self.screen.feed(data)
        if b"\x1b[?1049h" in data:  # conhost reports its second screen as a resize.
            self.ask("report", SIZE_RECORD)
        return self.screen.text()

    def spots(self):
        """conhost draws 256 shades, but whoever reads the screen is told of only 16."""
        return [
            [spot._replace(ink=one_of_16(spot.ink), paper=one_of_16(spot.paper)) for spot in row]
            for row in self.screen.spots()
        ]

    def modes(self):
        return super().modes() | self.screen.modes()

    def close(self):
        super().close()
        self.file.close()


def one_of_16(color):
    """Give the nearest of the first 16 shades. conhost has a table, and loses about as much."""

    def distance(other):
        return sum((a - b) ** 2 for a, b in zip(bytes.fromhex(color), bytes.fromhex(other)))

    return min(FG_BG_256[:16], key=distance) if color in FG_BG_256 else color
