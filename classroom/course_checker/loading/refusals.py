"""Tells an error that only the checker causes from one that a game would have at home too."""

from __future__ import annotations

import errno
import json
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from common.access_limits import NOT_ALLOWED, OUTSIDE, TOO_MUCH

LIBRARY = str(Path(json.__file__).parents[1])  # Behind pyeryx, os.__file__ lies elsewhere.
PYTHONS_MODULES = getattr(sys, "stdlib_module_names", ())  # Python 3.9 has no such list.
# How the system says no, behind one wall or the other.
REFUSING_CODES = {errno.EACCES, errno.EPERM, errno.ENOSYS, errno.ENOTSUP, errno.EFBIG, errno.ENOSPC}
# How Python's own modules say that this machine lacks something.
LACKS = {
    "ImportError", "ModuleNotFoundError", "NotImplementedError", "RuntimeError",
    "ZoneInfoNotFoundError",
}  # fmt: skip


def is_walls_doing(error: BaseException) -> bool:
    return any(map(is_refusal, with_causes(error)))


def with_causes(error: BaseException | None) -> Iterator[BaseException]:
    """A library often raises an error of its own, for one that it has caught."""
    while error:
        yield error
        error = error.__context__ if is_from_library(error) else None


def is_refusal(error: BaseException) -> bool:
    if isinstance(error, OSError):
        is_ours = any(words in str(error) for words in (NOT_ALLOWED, OUTSIDE, TOO_MUCH))
        is_unexplained = not error.filename and is_from_library(error)
        return is_ours or is_unexplained or error.errno in REFUSING_CODES
    if isinstance(error, ModuleNotFoundError) and error.name in PYTHONS_MODULES:
        return True
    is_lack = type(error).__name__ in LACKS or str(error).startswith("module '")
    return is_lack and is_from_library(error)


def is_from_library(error: BaseException) -> bool:
    """Was it raised in Python's own modules? Those that do the importing do not count."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    callers = [file for file in files if "importlib" not in file]
    return bool(callers) and callers[-1].startswith((LIBRARY, "<frozen"))
