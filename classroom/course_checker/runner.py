"""Runs the checks in a process of their own, which a student's code may hang or end.

That process sends a report after each check. If it dies, the check that has no report has failed,
and a new process takes the rest.
"""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from common.child import Job, Reached, Stopped, started
from common.child_setup import Parent
from common.copying import copy_work
from common.folders import lay_out
from common.guard import Guard
from course_checker.judging.file_faults import is_foreign, read_program, why_unplayable
from course_checker.judging.judge import judge_of
from course_checker.loading.program import UNPLAYABLE, Program
from course_checker.loading.sources import FILE_NAME, Trouble
from course_checker.steps import ALL_STEPS, CHECKS, STEP_OF

WHOLE_FILE = -1  # Stands among the checks' numbers for the question whether the game can be played.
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
    try:
        whole, *reports = collect_reports(path, checker, [WHOLE_FILE, *numbers])
    except Reached as reached:
        return Outcome([], Trouble(reached.note, reached.report, unmarked=True))
    trouble = Trouble(*whole) if whole else None
    findings = [Finding(STEP_OF[it], CHECKS[it].name, text) for it, text in zip(numbers, reports)]
    return Outcome(findings, trouble)


def collect_reports(path: Path, checker: str, numbers: list[int]) -> list[Any]:
    """Start one process after another, until each has a report. Or give the one reason why not."""
    reports: list[Any] = []
    limit = TIME_LIMIT
    while left := numbers[len(reports) :]:
        job = Job(folder_of(checker), "check", "work", [str(limit), *map(str, left)])
        with started(job, copier_of(path)) as child:
            try:
                unloaded = child.receive(TIME_LIMIT)
            except Stopped as stopped:
                unloaded = died(stopped)._replace(unmarked=True)
            if unloaded:
                return [unloaded]
            try:
                for _ in left:
                    reports.append(child.receive(limit))
            except Stopped as stopped:
                reports.append(str(stopped) if reports else died(stopped))
                limit = SHORT_TIME_LIMIT if stopped.hung else limit
    return reports


@cache
def folder_of(checker: str) -> Path:
    return lay_out({"check.py": checker.encode()})


def copier_of(game: Path) -> Callable[[Path], None]:
    """A game.py has its folder to itself. A file such as ada.py may lie among other students'."""
    alone = game.name.lower() == FILE_NAME
    rivals = [] if alone else list(games_in(game.parent))
    return lambda own: copy_work(game, own / FILE_NAME, alone, rivals)


def games_in(folder: Path) -> Iterator[Path]:
    for path in folder.glob("*.py"):
        with suppress(OSError):
            if not is_foreign(path.read_text("utf-8", "replace")):
                yield path


def died(cause: Stopped) -> Trouble:
    return Trouble(f"cannot be played: {cause}", f"{UNPLAYABLE}. {cause}")


def work(limit: str, *numbers: str) -> None:
    """Be the process that runs the student's code."""
    parent = Parent(TIME_LIMIT)
    sys.modules["__main__"] = sys.modules[__name__]  # Where a game would look for the checker.
    guard = Guard(parent)
    # Every case leaves a whole game behind. Sweeping up less often saves a tenth of the time.
    gc.freeze()
    gc.set_threshold(5000)
    sys.path.append(os.getcwd())  # For a module that is imported without an `import` statement.
    program = read_program(Path(FILE_NAME).read_bytes())
    gc.freeze()  # What is there by now stays, so the collector need not go through it again.
    parent.patience = float(limit)
    guard.look_round()
    parent.send(program if isinstance(program, Trouble) else None)
    if isinstance(program, Program):
        last_step = STEP_OF[int(numbers[-1])]
        for number in map(int, numbers):
            is_whole = number == WHOLE_FILE
            result = why_unplayable(program, last_step) if is_whole else report_on(program, number)
            guard.look_round()
            parent.send(result)
    parent.leave()


def report_on(program: Program, number: int) -> str:
    """Run one check."""
    return judge_of(program).report_on(STEP_OF[number], CHECKS[number])
