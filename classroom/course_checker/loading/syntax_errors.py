"""Makes a file with unreadable lines into one that crashes there, so that the rest can count."""

from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Iterator

CRASH = "__unreadable__()"
MOST_UNREADABLE = 5
MOST_ABOVE = 6  # Lines. Python 3.9 notices a bracket that is left open only further down.
# An older Python than the student's may be all that is wrong with such a line.
MAYBE_NEWER = r"""^\s*(match|case|type)\b|def \w+\[|\bf["']"""
Repair = tuple[int, SyntaxError]  # A line that was changed, and the error that this took away.


def error_in(lines: list[str]) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile("\n".join(lines), "game.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    return None


def made_readable(text: str) -> tuple[str, list[Repair]]:
    """Give the new text, and what was done to it. If nothing helps, nothing is done."""
    lines = text.split("\n")
    repairs: list[Repair] = []
    for _ in range(MOST_UNREADABLE + 1):
        error = error_in(lines)
        if error is None:
            return "\n".join(lines), repairs
        best = best_change(lines, error)
        if best is None:
            break
        index, other = best
        lines[index] = other
        repairs.append((index + 1, error))
    return text, []


def best_change(lines: list[str], error: SyntaxError) -> tuple[int, str] | None:
    """Find the change that lets Python read furthest. It often names a line below the culprit."""
    line = error.lineno or 1
    written = [index for index in range(min(line, len(lines))) if code_of(lines[index])]
    if lacks_body(error) and written[-1] + 1 == line and any(map(code_of, lines[line:])):
        written.pop()  # That line is only where the body should have begun.
    best, furthest = None, line
    for index in reversed(written[-MOST_ABOVE:]):
        if sys.version_info < (3, 12) and re.search(MAYBE_NEWER, lines[index]):
            break
        for other in replacements(lines, index):
            left = error_in([*lines[:index], other, *lines[index + 1 :]])
            if left is None:
                return index, other
            is_our_doing = isinstance(left, IndentationError) and left.lineno == index + 2
            if (left.lineno or 0) > furthest and not is_our_doing:
                best, furthest = (index, other), left.lineno or 0
    return best


def lacks_body(error: SyntaxError) -> bool:
    return error.msg.startswith("expected an indented block")


def code_of(line: str) -> str:
    return re.sub(r"""#[^"']*$|^\s*#.*""", "", line).rstrip()


def replacements(lines: list[str], index: int) -> Iterator[str]:
    """Give what may stand for a line: at its own depth, or else at that of a line beside it."""
    above, below = list(filter(code_of, lines[:index])), list(filter(code_of, lines[index + 1 :]))
    function = re.match(r"\s*def (\w*)", lines[index])
    if function and function[1] == "main":  # Without it, there is no game to start.
        return
    if code_of(lines[index]).endswith(":"):  # It may only lack a body.
        yield f"{code_of(lines[index])} {CRASH}"
    shapes = [CRASH, f"elif {CRASH}:", f"if {CRASH}:"]
    if function:
        shapes = [f"def {function[1]}(_={CRASH}):"]
    for neighbour in [lines[index], *below[:1], *above[-1:]]:
        margin = neighbour.removesuffix(neighbour.lstrip())
        yield from (margin + shape for shape in shapes)
