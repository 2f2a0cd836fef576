"""Runs the checks in a process of their own, which a student's code may hang or end.

That process sends a report after each check. If it dies, the check that has no report has failed,
and a new process takes the rest.
"""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from common.child import Parent, run_child, scratch_folder
from course_checker.examples import STARTS
from course_checker.program import UNPLAYABLE, Program
from course_checker.sources import FILE_NAME, Trouble, words_in
from course_checker.steps import ALL_STEPS, CHECKS, STEP_OF
from course_checker.telling import try_check
from course_checker.troubles import read_program, why_unplayable

WORK = "--work"  # check.py's argument when it is that process.
OWN_FILES = "student"  # The folder that it works in.
WHOLE_FILE = -1  # Stands among the checks' numbers for the question whether the game can be played.
MOST_FILES, LARGEST_FILE = 200, 2**20  # Of those beside game.py. It may lie in a crowded folder.
# Seconds for one check, which needs a small part of one. Loops are stopped by counting, so this is
# only for a hang inside Python itself. A file that has hung once gets less patience.
TIME_LIMIT, SHORT_TIME_LIMIT = 5.0, 1.0


class Finding(NamedTuple):
    """What came of one check."""

    step: int
    check: str
    failure: str  # The report, or "" for a pass.


class Outcome(NamedTuple):
    """What came of them all."""

    findings: list[Finding]  # Empty if none could be tried.
    trouble: Trouble | None = None

    @property
    def passed(self) -> bool:
        return not self.trouble and not any(finding.failure for finding in self.findings)


def run_checks(path: Path, checker: str, steps: Sequence[int] = ALL_STEPS) -> Outcome:
    """Put some steps' checks to a student's file. `checker` is the text of check.py."""
    numbers = [number for number, step in enumerate(STEP_OF) if step in steps]
    with scratch_folder() as folder:
        copy_work(path, folder / OWN_FILES)
        (folder / "check.py").write_text(checker, encoding="utf-8")
        whole, *reports = collect_reports(folder, [WHOLE_FILE, *numbers])
    trouble = Trouble(*whole) if whole else None
    if trouble and reports:  # A game that cannot be played never has full marks.
        reports[0] = reports[0] or trouble.report
    findings = [Finding(STEP_OF[it], CHECKS[it].name, text) for it, text in zip(numbers, reports)]
    return Outcome(findings, trouble)


def copy_work(game: Path, copy: Path) -> None:
    """Copy the game, the files beside it and the folders that it names, so that none is spoilt."""
    copy.mkdir()
    shutil.copyfile(game, copy / FILE_NAME)
    words = words_in(game.read_text("utf-8", "replace")) | {"__init__"}
    waiting, room = listed(game.parent), MOST_FILES
    while waiting and room:
        path = max(waiting, key=lambda it: (it.stem in words, it.suffix == ".py"))
        waiting.remove(path)
        place = copy / path.relative_to(game.parent)
        with suppress(OSError):  # Then the game could not read it either.
            if path.is_dir() and path.name in words:
                place.mkdir()
                waiting, room = waiting + listed(path), room - 1
            elif path.is_file() and path.stat().st_size <= LARGEST_FILE and not place.exists():
                shutil.copyfile(path, place)
                room -= 1
                if path.suffix == ".py" and path.stem in words:
                    words |= words_in(path.read_text("utf-8", "replace"))


def listed(folder: Path) -> list[Path]:
    return [it for it in sorted(folder.glob("[!.]*")) if it.name != "check.py"][: 10 * MOST_FILES]


def collect_reports(folder: Path, numbers: list[int]) -> list[Any]:
    """Start one process after another, until each has a report. Or give the one reason why not."""
    reports: list[Any] = []
    limit = TIME_LIMIT
    while len(reports) < len(numbers):
        # -I and -S keep the user's folders and packages out of reach: the game must stand alone.
        arguments = ["-I", "-S", "check.py", WORK, str(limit), *map(str, numbers[len(reports) :])]
        run = run_child(arguments, folder)
        unloaded, *results = run.results or [died(run.stack)._replace(unmarked=True)]
        if unloaded:
            return [unloaded]
        reports += results
        if len(reports) < len(numbers):
            reports.append(explain_death(run.stack) if reports else died(run.stack))
        limit = SHORT_TIME_LIMIT if run.stopped else limit
    return reports


def died(hang: str) -> Trouble:
    cause = explain_death(hang)
    return Trouble(f"cannot be played: {cause}", f"{UNPLAYABLE}. {cause}")


def explain_death(hang: str) -> str:
    if not hang:
        return "The code ended Python itself."
    places = re.findall(r'File "(\w[\w/]*\.py)", line (\d+)', hang)  # Ours have whole paths.
    return "It never came back" + (" from {}, line {}.".format(*places[0]) if places else ".")


def refuse_other_code(folder: Path, event: str, details: tuple[Any, ...]) -> None:
    """Let no Python file be read but the student's and Python's, so that no answer is borrowed."""
    if event == "open" and re.search(r"\.py[cw]?$", str(details[0])):
        path = Path(os.path.abspath(details[0]))
        if not {Path(os.__file__).parent, folder} & set(path.parents):
            name = path.name.partition(".")[0]
            # An OSError, so that an import passes over a cache that is kept elsewhere, as on macOS.
            raise PermissionError(f"your game must stand alone, and may not use {name}.py")


def work(limit: float, numbers: list[int]) -> None:
    """Be the process that runs the student's code."""
    parent = Parent(TIME_LIMIT)
    os.chdir(OWN_FILES)
    sys.addaudithook(partial(refuse_other_code, Path.cwd()))
    sys.path.append(os.getcwd())  # For a module that is imported without an `import` statement.
    program = read_program(Path(FILE_NAME).read_bytes())
    parent.patience = limit
    parent.send(program if isinstance(program, Trouble) else None)
    if isinstance(program, Program):
        for it in numbers:
            parent.send(why_unplayable(program) if it == WHOLE_FILE else report_on(program, it))
    parent.leave()


def report_on(program: Program, number: int) -> str:
    """Run one check."""
    return try_check(program, CHECKS[number], STARTS)
