"""Remembers each game's entry, so that it need not be played through again.

The file holds nothing that the games do not. If anything about it is wrong, it is made anew.
"""

import json
import zlib
from contextlib import suppress
from typing import Optional

from tetris import BadInput, __version__, read_file, replace_file, stored_path

from .entries import Entry

CACHE = "coach-cache.txt"

Known = dict[str, Optional[Entry]]  # By each file's stamp. A game that does not count has None.


def heading(body: bytes) -> bytes:
    """Write the first line. Another release may judge otherwise, and the sum shows any damage."""
    return f"tetris-coach-cache 1 {__version__} {zlib.crc32(body)}".encode()


def read_cache() -> Known:
    """Give all that is remembered, or nothing."""
    with suppress(BadInput):
        first_line, _, body = read_file(stored_path(CACHE)).partition(b"\n")
        if first_line == heading(body):
            remembered = json.loads(body).items()
            return {stamp: Entry(*fields) if fields else None for stamp, fields in remembered}
    return {}


def write_cache(known: Known) -> None:
    """Replace what is remembered. If that fails, the next look is only slower."""
    body = json.dumps(known).encode()
    with suppress(BadInput, OSError):
        replace_file(stored_path(CACHE), heading(body) + b"\n" + body)
