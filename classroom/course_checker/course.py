"""The course in which a student builds original.py: hands it out, checks it and marks it."""

from __future__ import annotations

import io
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

from common.commands import quoted
from common.printing import printable, say
from common.records import NOT_MARKED, FailedCheck, Marks
from course_checker.handout import PAGES, checker_text, handout_files
from course_checker.report import by_step, count_passed, page_of, step_reached, write_report
from course_checker.runner import Outcome, run_checks
from course_checker.stages import CLASSROOM, LAST_STAGE, STARTING_FILE, stage
from course_checker.steps import ALL_STEPS, STEPS, steps_begun

__all__ = [
    "STARTING_FILE", "STEP_NAMES", "check", "checker_text", "given_files", "mark", "pack", "start",
]  # fmt: skip

STEP_NAMES = tuple(step.name for step in STEPS)
UNPLAYABLE_SHARE = 0.5  # The most that a step earns in a game that cannot be played.


def given_files() -> list[str]:
    """Give the text of every file that `start` can hand out. No line of them is a student's own."""
    return [stage(number) for number in range(LAST_STAGE + 1)]


def start(folder: Path, after: int = 0) -> int:
    """Write the file as it stands after so many steps, unless there is one."""
    path, text = folder / "game.py", stage(after).encode()
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(text)
    if after:
        say(f"Wrote {path}, as it stands after step {after}. Read {PAGES / page_of(after + 1)}")
    else:
        say(f"Wrote {path}. Read {PAGES / 'README.md'}, and then {page_of(1)} beside it.")
    command = f"python {quoted(CLASSROOM / 'exercise.py')} check build {quoted(folder)}"
    say(f"Where a page says to run check.py, run: {command}")
    return 0


def check(path: Path, steps: Sequence[int] = ALL_STEPS) -> int:
    """Print one student's report on some steps."""
    outcome = run_checks(path, checker_text(), steps)
    say(write_report(outcome, lambda number: PAGES / page_of(number)))
    return 0 if outcome.passed else 1


def mark(path: Path, steps: Sequence[int] = ALL_STEPS) -> Marks:
    """Mark some steps of a student's file, beside which lie the others that they handed in."""
    outcome, source = run_checks(path, checker_text(), steps), path.read_bytes()
    note = outcome.trouble.note if outcome.trouble else ""
    feedback = write_report(outcome)
    if not outcome.findings:
        return Marks({}, NOT_MARKED, feedback, note)
    points, reasons = {}, {}
    most = UNPLAYABLE_SHARE if outcome.trouble else 1
    for number, own in by_step(outcome.findings).items():
        name = STEP_NAMES[number - 1]
        points[name] = min(count_passed(own) / len(own), most)
        if failures := [f"{it.check}\n\n{it.failure}" for it in own if it.failure]:
            reasons[name] = failures[0]
    done = sum(share == 1 for share in points.values())
    verdict = "pass" if done == len(points) else f"{done} of {len(points)} steps"
    begun = steps_begun(source.decode("utf-8", "replace"))
    failed = [
        FailedCheck(finding.check, page_of(finding.step, ""))
        for finding in outcome.findings
        if finding.failure and finding.step in begun
    ]
    return Marks(points, verdict, feedback + other_failures(outcome, source), note, reasons, failed)


def other_failures(outcome: Outcome, source: bytes) -> str:
    """Account for the other lost points. check.py leads to them one by one, but marks come once."""
    lost = [it for it in outcome.findings if it.failure]
    parts, reached = [], step_reached(source)
    for number, own in by_step(lost).items():
        if number > reached and len(own) == len(STEPS[number - 1].checks):
            continue  # It has not been begun, as the table shows.
        if own[0] is not lost[0]:
            parts.append(f"Step {number} also lost: {own[0].check}\n\n{own[0].failure}")
        parts += [f"Step {number} also lost: {it.check}" for it in own[1:]]
    return "".join(f"\n\n{printable(part)}" for part in parts)


def pack(path: Path, html: bool = False) -> int:
    """Write the handout, unless the name is taken."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as handout:
        for name, content in handout_files(html).items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o100644 << 16  # A plain file, which anyone may read.
            handout.writestr(entry, content, zipfile.ZIP_DEFLATED)
    with path.open("xb") as file:
        file.write(data.getvalue())
    first = "README.html" if html else "README.md"
    say(f"Wrote {path}: the pages, game.py and check.py. Students unpack it and open {first}.")
    return 0
