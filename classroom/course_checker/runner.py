"""Runs the checks in a process of their own, which a student's code may hang or end.

That process sends a report after each check. If it dies, the check that has no report has failed,
and a new process takes the rest.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

from common.child import Parent, run_child, scratch_folder
from common.errors import explain_error
from course_checker.examples import STARTS
from course_checker.program import FILE_NAME, Program
from course_checker.steps import ALL_STEPS, CHECKS, STEP_OF
from course_checker.telling import try_check

WORK = "--work"  # check.py's argument when it is that process.
LOADED = "loaded"
# Seconds for one check, which needs a small part of one. Loops are stopped by counting, so this is
# only for a hang inside Python itself. A file that has hung once gets less patience.
TIME_LIMIT, SHORT_TIME_LIMIT = 5.0, 1.0


class Finding(NamedTuple):
    """What came of one check."""

    step: int
    check: str
    failure: str  # The report, or "" for a pass.


def run_checks(path: Path, checker: str, steps: Sequence[int] = ALL_STEPS) -> list[Finding]:
    """Put some steps' checks to a student's file. `checker` is the text of check.py."""
    numbers = [number for number, step in enumerate(STEP_OF) if step in steps]
    with scratch_folder() as folder:
        (folder / FILE_NAME).write_bytes(path.read_bytes())
        (folder / "check.py").write_text(checker, encoding="utf-8")
        reports = collect_reports(folder, numbers)
    return [Finding(STEP_OF[it], CHECKS[it].name, text) for it, text in zip(numbers, reports)]


def collect_reports(folder: Path, numbers: list[int]) -> list[str]:
    """Start one process after another, until each of these checks has a report."""
    reports: list[str] = []
    limit = TIME_LIMIT
    while len(reports) < len(numbers):
        # -I and -S keep the user's folders and packages out of reach: the game must stand alone.
        arguments = ["-I", "-S", "check.py", WORK, str(limit), *map(str, numbers[len(reports) :])]
        run = run_child(arguments, folder)
        if not run.results:
            return [f"Your file did not load.\n{explain_death(run.stack)}"] * len(numbers)
        reports += run.results[1:]  # The first is LOADED.
        if len(reports) < len(numbers):
            reports.append(explain_death(run.stack))
        limit = SHORT_TIME_LIMIT if run.stopped else limit
    return reports


def explain_death(hang: str) -> str:
    if not hang:
        return "Your code ended Python itself."
    lines = re.findall(rf'File "{FILE_NAME}", line (\d+)', hang)
    return "It never came back" + (f" from {FILE_NAME}, line {lines[0]}." if lines else ".")


def refuse_other_code(event: str, details: tuple[Any, ...]) -> None:
    """Let no Python file be read but the standard library's, so that no answer is borrowed."""
    if event == "open" and re.search(r"\.py[cw]?$", str(details[0])):
        library = Path(os.__file__).parent
        if library not in Path(details[0]).parents:
            name = Path(details[0]).name.partition(".")[0]
            # An OSError, so that an import passes over a cache that is kept elsewhere, as on macOS.
            raise PermissionError(f"your game must stand alone, and may not use {name}.py")


def work(limit: float, numbers: list[int]) -> None:
    """Be the process that runs the student's code."""
    source, parent = Path(FILE_NAME).read_bytes(), Parent(TIME_LIMIT)
    sys.addaudithook(refuse_other_code)
    program = read_program(source)
    parent.patience = limit
    parent.send(LOADED)
    for number in numbers:
        parent.send(program if isinstance(program, str) else report_on(program, number))
    parent.leave()


def read_program(source: bytes) -> Program | str:
    """Give the program, or the reason why there is none."""
    try:
        text = decode_source(source)
    except (SyntaxError, ValueError):
        return "Python cannot read your file. Save it as plain text, in UTF-8."
    try:
        return Program(text)
    except (SyntaxError, ValueError) as error:
        return "Python cannot read your file.\n" + explain_error(error, FILE_NAME, text.split("\n"))


def report_on(program: Program, number: int) -> str:
    """Run one check. The first also answers for the file as a whole."""
    return (program.trouble if number == 0 else "") or try_check(program, CHECKS[number], STARTS)
