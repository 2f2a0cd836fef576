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
from course_checker.report import by_step, page_of, shares_of, step_reached, write_report
from course_checker.runner import Outcome, run_checks
from course_checker.stages import CLASSROOM, LAST_STAGE, STARTING_FILE, stage
from course_checker.steps import ALL_STEPS, STEPS, steps_begun

__all__ = [
    "STARTING_FILE", "STEP_NAMES", "check", "checker_text", "given_files", "mark", "pack", "start",
]  # fmt: skip

STEP_NAMES = tuple(step.name for step in STEPS)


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
    feedback, note = write_report(outcome), note_on(outcome)
    if not outcome.findings:
        return Marks({}, NOT_MARKED, feedback, note)
    points = {STEP_NAMES[number - 1]: share for number, share in shares_of(outcome).items()}
    done = sum(share == 1 for share in points.values())
    verdict = "pass" if done == len(points) else f"{done} of {len(points)} steps"
    begun = steps_begun(source.decode("utf-8", "replace"))
    failed = [
        FailedCheck(finding.check, page_of(finding.step, ""))
        for finding in outcome.findings
        if finding.failure and finding.step in begun
    ]
    feedback += other_failures(outcome, source)
    return Marks(points, verdict, feedback, note, reasons_for(outcome), failed)


def note_on(outcome: Outcome) -> str:
    """Tell the teacher what stops the game, and which earlier steps have faults."""
    notes = []
    if trouble := outcome.trouble:
        due = "" if outcome.forfeited else ", which is not due"
        notes.append(trouble.note + ("" if trouble.unmarked else f" (step {trouble.step}{due})"))
    firsts = [f"step {number} ({own[0].check})" for number, own in by_step(outcome.earlier).items()]
    if firsts:
        notes.append(f"earlier faults: {', '.join(firsts)}")
    return "; ".join(notes)


def reasons_for(outcome: Outcome) -> dict[str, str]:
    reasons = {}
    for finding in reversed(outcome.findings):
        if finding.failure:
            reasons[STEP_NAMES[finding.step - 1]] = f"{finding.check}\n\n{finding.failure}"
    if outcome.trouble and outcome.forfeited:
        reasons[STEP_NAMES[outcome.forfeited - 1]] = outcome.trouble.report
    return reasons


def other_failures(outcome: Outcome, source: bytes) -> str:
    """Show the other faults. check.py leads to them one by one, but marks come once."""
    lost = [finding for finding in outcome.findings if finding.failure]
    parts, reached = [], step_reached(source)
    for number, own in by_step([*lost, *outcome.earlier]).items():
        if number > reached and len(own) == len(STEPS[number - 1].checks):
            continue  # It has not been begun, as the table shows.
        first, *others = own
        if first in outcome.earlier:
            parts.append(f"Step {number}, at no cost now: {first.check}\n\n{first.failure}")
            continue
        if first is not lost[0]:
            parts.append(f"Step {number} also lost: {first.check}\n\n{first.failure}")
        parts += [f"Step {number} also lost: {finding.check}" for finding in others]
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
