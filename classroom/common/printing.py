"""Prints text that may come from a student, so that it can neither steer nor break a terminal."""

from __future__ import annotations

import errno
import os
import sys
import unicodedata

# A pipe whose reader has left, as `head` does. Windows reports that as an invalid argument.
READER_LEFT = (errno.EPIPE, errno.EINVAL)


def one_line(text: str) -> str:
    """Spell out every character that a terminal would obey or could not show, even a newline."""
    return "".join(letter if is_text(letter) else ascii(letter)[1:-1] for letter in text)


def is_text(letter: str) -> bool:
    """Is this fit to print? Persian and Japanese names, for two, have joiners and wide spaces."""
    return letter.isprintable() or letter in "\u200c\u200d" or unicodedata.category(letter) == "Zs"


def printable(text: str) -> str:
    """Do as one_line does, but keep the lines."""
    return "\n".join(one_line(line.expandtabs()) for line in text.split("\n"))


def say(text: str, end: str = "\n") -> None:
    """Print at once, even if the console lacks a character or nobody is reading any more."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    shown = printable(text).encode(encoding, "backslashreplace").decode(encoding)
    try:
        print(shown, end=end, flush=True)
    except OSError as error:
        silence()
        if error.errno not in READER_LEFT:
            raise


def remark(text: str) -> None:
    """Print progress or a complaint, apart from the results."""
    print(printable(text), file=sys.stderr, flush=True)


def silence() -> None:
    """Send our output nowhere, or Python would fail again when it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
