"""Explains an error in a student's code by their own lines, and by none of ours."""

from __future__ import annotations

import os
import traceback
from collections.abc import Sequence

from common.loops import Stuck

OUT_OF_MEMORY = "It ran out of memory: look for a list or a text that grows without end."


def own_lines(error: BaseException, path: str, function: str = "") -> list[int]:
    """List the lines of one file, or of one function in it, that led to an error: outer first."""
    if isinstance(error, SyntaxError) and error.filename == path:
        return [error.lineno] if error.lineno else []
    return [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if line and frame.f_code.co_filename == path and function in ("", frame.f_code.co_name)
    ]


def name_error(error: BaseException) -> str:
    """Say what went wrong, much as the last line of a traceback does."""
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    if isinstance(error, Stuck):
        return str(error)
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return (f"{type(error).__name__}: {message}" if message else type(error).__name__)[:300]


def quote_line(path: str, source: Sequence[str], line: int) -> str:
    """Show one line of a file, whose lines are `source`."""
    code = "".join(source[line - 1 : line]).strip()[:100]
    return f"  {os.path.basename(path)}, line {line}: {code}"


def explain_error(
    error: BaseException, path: str, source: Sequence[str], lines: Sequence[int] = ()
) -> str:
    """Name an error under the last few lines that led to it, or under the `lines` given."""
    last = list(dict.fromkeys(reversed(lines or own_lines(error, path))))[:4]
    quoted = [quote_line(path, source, line) for line in reversed(last)]
    return "\n".join([*quoted, name_error(error)])
