"""Tells a student which steps are done, and what to do next."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from common.printing import printable, say
from course_checker.program import FILE_NAME
from course_checker.runner import WORK, Finding, run_checks, work
from course_checker.steps import ALL_STEPS, STEPS, read_steps

REMARKS = r'(?ms)""".*?"""|(^|\s)#[^\n]*'  # Docstrings and comments.
ALL_DONE = "Every step is done: you have built the game."


def page_of(number: int) -> str:
    names = [*(step.name for step in STEPS), "make-it-yours"]
    return f"{number:02}-{names[number - 1]}.md"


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


def steps_asked_for() -> tuple[int, ...]:
    """Read check.py's command line."""
    parser = argparse.ArgumentParser(description=f"Checks the {FILE_NAME} that is beside it.")
    parser.add_argument("--steps", metavar="1-3", help="check only these steps, or one step")
    text = parser.parse_args().steps
    try:
        return ALL_STEPS if text is None else read_steps(text)
    except ValueError as error:
        parser.error(f"--steps: {error}")


def main(checker: Path) -> int:
    """Be check.py: check the game.py that is beside it."""
    if sys.argv[1:2] == [WORK]:
        work(float(sys.argv[2]), list(map(int, sys.argv[3:])))
    steps = steps_asked_for()
    game = checker.resolve().with_name(FILE_NAME)
    if not game.is_file():
        say(f"There is no {game}. Unpack the whole zip, and keep {FILE_NAME} beside check.py.")
        return 2
    try:
        source = game.read_bytes()
        findings = run_checks(game, checker.read_text(encoding="utf-8"), steps)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return 130
    say(write_report(findings, source))
    return 0 if count_passed(findings) == len(findings) else 1
