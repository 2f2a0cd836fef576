"""How far the player has come with each kind of puzzle, and with each opener, in successes.

    tetris-training 1
    puzzle-t-spin 7
    opener-tki 2

That is all that training stores. Without the file, everything begins again at its easiest.
"""

import os
import re
from contextlib import suppress

from tetris import BadInput, read_file, stored_path, write_stored

FILE = "training.txt"
HEADING = "tetris-training"
VERSION = 1
LINE = re.compile(r"(?m)^\W*([a-z-]+)[ \t]+([0-9]{1,9})[ \t\r]*$")


def read_lines() -> dict[str, int]:
    """Give each name's number, the heading's too. A damaged line is passed over."""
    with suppress(BadInput):
        path = stored_path(FILE)
        if os.path.isfile(path):  # To read a pipe would be to wait for ever.
            text = read_file(path).decode(errors="replace")
            return {name: int(number) for name, number in LINE.findall(text)}
    return {}


class Successes:
    """The counts, which hold for this run even if they cannot be stored."""

    def __init__(self) -> None:
        stored = read_lines()
        self.counts = stored if stored.get(HEADING) == VERSION else {}

    def count(self, name: str) -> int:
        """Count the successes at one thing."""
        return self.counts.get(name, 0)

    def change(self, name: str, count: int) -> None:
        """Change one count, and store it if it has a name.

        What another window has stored stays, and so does the file of a later version.
        """
        self.counts[name] = count
        stored = read_lines()
        if not name or stored.pop(HEADING, VERSION) > VERSION:
            return
        lines = {HEADING: VERSION, **stored, name: count}
        text = "".join(f"{word} {number}\n" for word, number in lines.items())
        with suppress(BadInput):  # At worst, the next run's puzzles are a little easier.
            write_stored(FILE, text.encode())
