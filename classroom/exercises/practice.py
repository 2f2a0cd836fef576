"""Hands an exercise out, checks it and marks it."""

from __future__ import annotations

import inspect
import re
import sys
from functools import cache
from pathlib import Path

from common.commands import quoted
from common.printing import say
from common.records import Marks
from exercises.blanking import blank
from exercises.marking import Marker
from exercises.tasks import EXERCISES

# What a student's code may print to move the cursor or set a colour.
TERMINAL_CODES = r"(\x1b\[[\d;?]*[A-Za-z])+"

marker_for = cache(Marker)


def start(name: str, path: Path) -> int:
    """Write the file to work in, unless there is one."""
    text = blank(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    line = text[: text.index("EXERCISE:")].count("\n")
    say(f"Write {EXERCISES[name].function}, at line {line} of {path}:\n")
    say(inspect.cleandoc(EXERCISES[name].task))
    say(f"\nThen run: python {quoted(sys.argv[0])} check {name} {quoted(path.parent)}")
    return 0


def check(name: str, path: Path) -> int:
    """Print one student's report."""
    marks, exercise = mark(name, path), EXERCISES[name]
    say(marks.feedback)
    if marks.verdict != "pass":
        return 1
    say(f"\nNow play it: python {quoted(path)} {exercise.flags}\nThen {exercise.to_see}.")
    return 0


def mark(name: str, path: Path) -> Marks:
    """Give a point for each check that passes."""
    verdict, passed, report, note = marker_for(name).mark(path)
    points = {check: float(ok) for check, ok in passed.items()}
    report = re.sub(TERMINAL_CODES, "<terminal code>", report)
    return Marks(points, verdict, f"{name}: {verdict}\n{report}", note)
