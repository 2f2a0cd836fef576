"""Runs the checks in a process of their own, which a student's code may hang or end.

That process counts its trials aloud, and then sends its verdict. If it falls silent, a second
one finds the line that never comes back. In a third, that line only raises an error.
"""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from common.child import SLACK, Child, Job, Reached, Stopped, started
from common.child_setup import Parent
from common.copying import copy_work
from common.folders import lay_out
from common.guard import Guard
from course_checker.judging.file_faults import is_foreign, read_program, refused_by_wall
from course_checker.judging.judge import Finding
from course_checker.judging.verdict import Verdict, judge_game
from course_checker.loading.program import Hang, Program
from course_checker.loading.sources import FILE_NAME, Trouble
from course_checker.steps import ALL_STEPS

# Seconds for one trial, which needs a few thousandths. Loops are stopped by counting, so this is
# only for a hang inside Python itself.
TIME_LIMIT = 5.0
LONGEST_LOADING = 0.25  # Seconds too. Each of some hundred trials loads the game again.
LONGEST_CHECKING = 120.0
PULSE = 0.1  # Seconds between two signs of life.
MOST_HANGS = 3
MOST_TRACED = 500  # Trials, which is more than there are between two signs of life.
NEVER = -1  # As the trial from which lines are traced.
TOO_SLOW = "time: the checker loads the game some hundred times, and that takes too long"


class Outcome(NamedTuple):
    """What came of marking some steps."""

    findings: list[Finding]  # Of those steps. Empty if none could be tried.
    trouble: Trouble | None = None
    earlier: list[Finding] = []  # The failures of the steps before them.

    @property
    def forfeited(self) -> int:
        """The step that loses its whole point, since the game cannot be played. Or 0."""
        if not self.trouble:
            return 0
        steps = [finding.step for finding in self.findings]
        return min((step for step in steps if step >= self.trouble.step), default=0)

    @property
    def passed(self) -> bool:
        has_failure = any(finding.failure for finding in self.findings)
        return bool(self.findings) and not has_failure and not self.forfeited


def outcome_of(verdict: Verdict, steps: Sequence[int]) -> Outcome:
    marked = [finding for finding in verdict.findings if finding.step in steps]
    others = [finding for finding in verdict.findings if finding.step not in steps]
    return Outcome(marked, verdict.trouble, [finding for finding in others if finding.failure])


# ---- The teacher's side ----


def run_checks(path: Path, checker: str, steps: Sequence[int] = ALL_STEPS) -> Outcome:
    """Put some steps' checks to a student's file. `checker` is the text of check.py."""
    try:
        return outcome_of(Marking(path, checker, max(steps)).verdict(), steps)
    except Reached as reached:
        return Outcome([], Trouble(reached.note, reached.report, unmarked=True))


class Marking:
    """One student's processes, from the first to the one that gives a verdict."""

    def __init__(self, path: Path, checker: str, last_step: int) -> None:
        self.path, self.last_step = path, last_step
        self.job = Job(folder_of(checker), "check", "work", [str(TIME_LIMIT)])
        self.hangs: list[Hang] = []
        self.trials = 0  # As many as the last process is known to have begun.
        self.last_line = ""  # Of those that it has told.

    def verdict(self) -> Verdict:
        while len(self.hangs) <= MOST_HANGS:
            try:
                return self.run_twice()
            except Stopped as stopped:
                cause = stopped if stopped.place else Stopped(self.last_line, stopped.hung)
                if stopped.overflowed or not cause.place:
                    return Verdict([], refused_by_wall(str(stopped)))
                self.hangs.append(Hang(*cause.place, str(cause)))
        return Verdict([], refused_by_wall(f"time. {self.hangs[0].words}"))

    def run_twice(self) -> Verdict:
        """The machine may only have stalled. And pyeryx has no watchdog to name the line."""
        try:
            return self.run(trace_from=NEVER)
        except Stopped:
            return self.run(trace_from=self.trials)

    def run(self, trace_from: int) -> Verdict:
        self.trials, self.last_line = 0, ""
        with started(self.job, copier_of(self.path)) as child:
            child.tell([self.last_step, self.hangs, trace_from])
            return self.wait_for(child)

    def wait_for(self, child: Child) -> Verdict:
        """A number is a count of trials, a text is a line, and a list is the verdict."""
        last_count = child.waited
        while not isinstance(message := child.receive(TIME_LIMIT), list):
            if isinstance(message, int):
                self.trials, last_count = message, child.waited
            else:
                self.last_line = message
            if child.waited > last_count + SLACK * TIME_LIMIT:
                raise Stopped(self.last_line, late=True)
            if child.waited > LONGEST_CHECKING:
                return Verdict([], refused_by_wall(TOO_SLOW))
        findings, trouble = message
        return Verdict([Finding(*finding) for finding in findings], trouble and Trouble(*trouble))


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


# ---- The process that runs the student's code ----


class Pulse:
    """Tells the teacher's side that the trials go on. From one trial on, it may tell each line."""

    def __init__(self, parent: Parent, trace_from: int) -> None:
        self.parent, self.trace_from = parent, trace_from
        self.trials, self.last_beat = 0, time.monotonic()
        self.last_line = ""

    def beat(self) -> None:
        if self.trace_from != NEVER:
            is_traced = self.trials - self.trace_from in range(MOST_TRACED)
            sys.settrace(self.tell_line if is_traced else None)
        if time.monotonic() > self.last_beat + PULSE:
            self.parent.send(self.trials)
            self.last_beat = time.monotonic()
        self.trials += 1

    def tell_line(self, frame: FrameType, event: str, value: object) -> Any:
        name = frame.f_code.co_filename
        if os.path.isabs(name) or not name.endswith(".py"):  # It is none of the student's files.
            return None
        line = f'File "{name}", line {frame.f_lineno}'
        if event == "line" and line != self.last_line:
            self.parent.send(line)
            self.last_line = line
        return self.tell_line


def work(limit: str) -> None:
    parent = Parent(float(limit))
    last_step, hangs, trace_from = parent.receive()
    pulse = Pulse(parent, trace_from)
    sys.modules["__main__"] = sys.modules[__name__]  # Where a game would look for the checker.
    guard = Guard(parent)
    # Every case leaves a whole game behind. Sweeping up less often saves a tenth of the time.
    gc.freeze()
    gc.set_threshold(5000)
    sys.path.append(os.getcwd())  # For a module that is imported without an `import` statement.
    pulse.beat()
    program = read_program(Path(FILE_NAME).read_bytes(), [Hang(*hang) for hang in hangs])
    gc.freeze()  # What is there by now stays, so the collector need not go through it again.
    guard.look_round()
    verdict = verdict_on(program, last_step, pulse)
    guard.look_round()
    parent.send(verdict)
    parent.leave()


def verdict_on(program: Program | Trouble, last_step: int, pulse: Pulse) -> Verdict:
    """A game that only takes long to get ready has no fault that we could name."""
    if isinstance(program, Trouble):
        return Verdict([], program)
    for hang in program.hangs:
        if not program.is_in_play(hang.file, hang.line):
            return Verdict([], refused_by_wall(f"time to get ready. {hang.words}"))
    if all(program.seconds_to_load() > LONGEST_LOADING for _ in range(2)):  # One may stall.
        return Verdict([], refused_by_wall(TOO_SLOW))
    program.before_trial = pulse.beat
    return judge_game(program, last_step)
