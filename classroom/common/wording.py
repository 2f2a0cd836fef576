"""The parts of a report that both judges show."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

MOST_PRINTED = 600  # Characters of a student's printing that a report shows.


def side_by_side(expected: Sequence[str], yours: Sequence[str]) -> list[str]:
    """Put the lines of what should have happened beside those of what did."""
    left, right = ["Expected:", *expected], ["Yours:", *yours]
    width = max(map(len, left)) + 4
    return [f"{a:{width}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def shorten(text: str, most: int) -> list[str]:
    """Give the first lines of a text, each of a length that can be read."""
    lines = text.splitlines()
    shown = [line if len(line) <= 100 else line[:100] + "..." for line in lines[:most]]
    return shown + (["... and more"] if len(lines) > most else [])


def show_printed(text: str) -> str:
    """Give a paragraph to add to a report, if the student's code printed anything."""
    lines = shorten(text[:MOST_PRINTED], 12)
    if len(text) > MOST_PRINTED:
        lines = [*lines[:12], "... and more"]
    return "\n\nYou printed:\n  " + "\n  ".join(lines) if lines else ""
