"""Makes a file with one unreadable line into one that crashes there, so that the rest can count."""

from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Iterator

CRASH = "__unreadable__()"
# An older Python than the student's may be all that is wrong with such a line.
MAYBE_NEWER = r"""^\s*(match|case|type)\b|def \w+\[|\bf["']"""


def made_readable(name: str, text: str, line: int) -> tuple[str, int] | None:
    """Give the new text, and the line that was changed. Python often names the one below it."""
    lines = text.split("\n")
    written = [index for index in range(min(line, len(lines))) if is_code(lines[index])]
    for index in reversed(written[-2:]):
        if sys.version_info < (3, 12) and re.search(MAYBE_NEWER, lines[index]):
            return None
        for other in replacements(lines, index):
            changed = "\n".join([*lines[:index], other, *lines[index + 1 :]])
            if is_readable(name, changed):
                return changed, index + 1
    return None


def is_code(line: str) -> bool:
    return bool(line.partition("#")[0].strip())


def replacements(lines: list[str], index: int) -> Iterator[str]:
    """Give what may stand for a line: at its own depth, or else at that of a line beside it."""
    above, below = list(filter(is_code, lines[:index])), list(filter(is_code, lines[index + 1 :]))
    function = re.match(r"\s*def (\w*)", lines[index])
    if function and function[1] == "main":  # Without it, there is no game to start.
        return
    shapes = [CRASH, f"elif {CRASH}:", f"if {CRASH}:"]
    if function:
        shapes = [f"def {function[1]}(_={CRASH}):"]
    for neighbour in [lines[index], *below[:1], *above[-1:]]:
        margin = neighbour.removesuffix(neighbour.lstrip())
        yield from (margin + shape for shape in shapes)


def is_readable(name: str, text: str) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(text, name, "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
