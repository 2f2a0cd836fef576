"""Remembers each game's summary, so that it need not be played through again.

The file holds nothing that the games do not. If anything about it is wrong, it is made anew.
"""

import json
import os
import re
import zlib
from contextlib import suppress
from typing import Optional

from tetris import BadInput, __version__, read_stored, stored_path, write_stored

from .summaries import Summary

CACHE = "coach-cache.txt"

Known = dict[str, Optional[Summary]]  # By each file's stamp. A game that does not count has None.


def heading(body: bytes) -> bytes:
    """Write the first line. Another release may judge otherwise, and the sum shows any damage."""
    return f"tetris-coach-cache 2 {__version__} {zlib.crc32(body)}".encode()


def read_cache() -> Known:
    """Give all that is remembered. A file that is damaged is BadInput."""
    path = stored_path(CACHE)
    if not os.path.exists(path):
        return {}
    first_line, _, body = read_stored(path).partition(b"\n")
    if first_line == heading(body):
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            remembered = json.loads(body).items()
            return {stamp: Summary(*fields) if fields else None for stamp, fields in remembered}
    elif is_of_another_release(first_line):
        return {}
    raise BadInput(f"{path}: it is damaged, and is made again")


def is_of_another_release(first_line: bytes) -> bool:
    """Is a heading sound, but not ours?"""
    is_heading = re.fullmatch(rb"tetris-coach-cache \d+ \S+ \d+", first_line)
    return bool(is_heading) and first_line.split()[:3] != heading(b"").split()[:3]


def write_cache(known: Known) -> None:
    """Replace what is remembered. If that fails, the next look is only slower."""
    body = json.dumps(known).encode() + b"\n"
    with suppress(BadInput):
        write_stored(CACHE, heading(body) + b"\n" + body)
