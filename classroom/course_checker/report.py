"""Tells a student which steps are done, and what to do next."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from common.printing import printable, say
from course_checker.program import FILE_NAME
from course_checker.runner import WORK, Finding, run_checks, work
from course_checker.steps import STEPS

REMARKS = r'(?ms)""".*?"""|(^|\s)#[^\n]*'  # Docstrings and comments.
ALL_DONE = "Every step is done: you have built the game."


def page_of(number: int) -> str:
    return f"{number:02}-{STEPS[number - 1].name}.md"


def by_step(findings: list[Finding]) -> dict[int, list[Finding]]:
    steps: dict[int, list[Finding]] = {}
    for finding in findings:
        steps.setdefault(finding.step, []).append(finding)
    return steps


def count_passed(findings: list[Finding]) -> int:
    return sum(not finding.failure for finding in findings)


def step_reached(source: bytes) -> int:
    """Guess which step a student is working on: the last that they have begun, with no gap."""
    code = re.sub(REMARKS, "", source.decode("utf-8", "replace"))
    begun = [bool(re.search(step.sign, code)) for step in STEPS]
    return [*begun, False].index(False)


def what_to_read(number: int, reached: int, pages: Path) -> str:
    if reached <= number:
        return f"Read {pages / page_of(number)}"
    return (
        f"You have begun step {reached}, and new code can break an older check. If this one\n"
        f"passed before, look at what you wrote last, and read {pages / page_of(reached)}\n"
        f"If not, read {pages / page_of(number)}"
    )


def write_report(findings: list[Finding], source: bytes, pages: Path = Path()) -> str:
    """List the steps that were checked, then show the first check that fails."""
    table = []
    for number, own in by_step(findings).items():
        passed = count_passed(own)
        progress = "done" if passed == len(own) else f"{passed} of {len(own)} checks"
        table.append(f"{number:2} {STEPS[number - 1].name:10} {progress}")
    ending = ALL_DONE if len(table) == len(STEPS) else "These steps are done."
    if first := next((finding for finding in findings if finding.failure), None):
        ending = f"Step {first.step}, next check: {first.check}\n\n{first.failure}\n\n"
        ending += what_to_read(first.step, step_reached(source), pages)
    return printable("\n".join(table) + "\n\n" + ending)


def main(checker: Path) -> int:
    """Be check.py: check the game.py that is beside it."""
    if sys.argv[1:2] == [WORK]:
        work(float(sys.argv[2]), list(map(int, sys.argv[3:])))
    if sys.argv[1:]:
        say(f"check.py takes no arguments. It checks the {FILE_NAME} that is beside it.")
        return 2
    game = checker.resolve().with_name(FILE_NAME)
    if not game.is_file():
        say(f"There is no {game}. Unpack the whole zip, and keep {FILE_NAME} beside check.py.")
        return 2
    try:
        source = game.read_bytes()
        findings = run_checks(game, checker.read_text(encoding="utf-8"))
    except OSError as error:
        say(f"{error.filename}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return 130
    say(write_report(findings, source))
    return 0 if count_passed(findings) == len(findings) else 1
