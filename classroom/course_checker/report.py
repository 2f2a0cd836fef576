"""Tells a student which steps are done, and what to do next."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common.printing import printable, say
from course_checker.judging.judge import Finding
from course_checker.loading.sources import FILE_NAME, Trouble
from course_checker.runner import Outcome, run_checks
from course_checker.steps import ALL_STEPS, STEPS, WEEKS, read_steps, steps_begun

COSTS_OWN_STEP = "Mend that first. The fault is in step {step}, which earns nothing until you do."
COSTS_FIRST_STEP = """Mend that first. The fault is in step {step}, which is not checked now, \
so step {forfeited} earns nothing until you do."""
COSTS_NOTHING = "The fault is in step {step}, which is not due yet. It changes no mark."
EARLIER_FAULTS = "Earlier steps have faults too. They cost no points now, but mend them:"
ALL_DONE = "Every step is done: you have built the game."


def page_of(number: int, ending: str = ".md") -> str:
    names = [*(step.name for step in STEPS), "make-it-yours"]
    return f"{number:02}-{names[number - 1]}{ending}"


def by_step(findings: list[Finding]) -> dict[int, list[Finding]]:
    steps: dict[int, list[Finding]] = {}
    for finding in findings:
        steps.setdefault(finding.step, []).append(finding)
    return steps


def count_passed(findings: list[Finding]) -> int:
    return sum(not finding.failure for finding in findings)


def step_reached(source: bytes) -> int:
    """Guess which step a student is working on: the last that they have begun, with no gap."""
    begun = steps_begun(source.decode("utf-8", "replace"))
    return min({*ALL_STEPS, len(STEPS) + 1} - begun) - 1


def any_page_of(number: int) -> str:
    """Name a page for a reader whose handout may be in Markdown or for a browser."""
    return f"the page {page_of(number, '')}"


def page_beside(game: Path, number: int) -> str:
    names = [page_of(number, ending) for ending in (".html", ".md")]
    return next((name for name in names if game.with_name(name).exists()), any_page_of(number))


def shares_of(outcome: Outcome) -> dict[int, float]:
    """Give what each marked step earns of its point."""
    return {
        number: 0 if number == outcome.forfeited else count_passed(own) / len(own)
        for number, own in by_step(outcome.findings).items()
    }


def table_of(outcome: Outcome) -> str:
    table = []
    for number, own in by_step(outcome.findings).items():
        passed = count_passed(own)
        progress = "done" if passed == len(own) else f"{passed} of {len(own)} checks"
        if number == outcome.forfeited:
            progress = "nothing, until the game can be played"
        table.append(f"{number:2} {STEPS[number - 1].name:10} {progress}")
    return "\n".join(table)


def cost_of(trouble: Trouble, forfeited: int) -> str:
    words = COSTS_OWN_STEP if forfeited == trouble.step else COSTS_FIRST_STEP
    return (words if forfeited else COSTS_NOTHING).format(step=trouble.step, forfeited=forfeited)


def list_earlier(failures: list[Finding]) -> str:
    lines = [EARLIER_FAULTS]
    for number, own in by_step(failures).items():
        is_untouched = len(own) == len(STEPS[number - 1].checks)
        names = ["every check"] if is_untouched else [finding.check for finding in own]
        lines += [f"  step {number}: {name}" for name in names]
    return "\n".join([*lines, f"To see what is wrong, check with --steps {failures[0].step}."])


def write_report(outcome: Outcome, page: Callable[[int], object] = any_page_of) -> str:
    """Say what keeps the game from being played, list the steps, and show the first failure."""
    findings, trouble, earlier = outcome
    if trouble and trouble.unmarked:
        return printable(trouble.report)
    parts = [trouble.report, cost_of(trouble, outcome.forfeited)] if trouble else []
    parts.append(table_of(outcome))
    if earlier:
        parts.append(list_earlier(earlier))
    if first := next((finding for finding in findings if finding.failure), None):
        parts += [f"Step {first.step}, next check: {first.check}", first.failure]
        parts.append(f"Read {page(first.step)}")
    elif outcome.passed:
        parts.append(ALL_DONE if len(by_step(findings)) == len(STEPS) else "These steps are done.")
    return printable("\n\n".join(parts))


def steps_asked_for() -> tuple[int, ...]:
    """Read check.py's command line."""
    parser = argparse.ArgumentParser(description=f"Checks the {FILE_NAME} that is beside it.")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--week", type=int, choices=WEEKS, help="check that week's three steps")
    choice.add_argument("--steps", metavar="1-3", help="check only these steps, or one step")
    asked = parser.parse_args()
    if asked.steps is None:
        return WEEKS.get(asked.week, ALL_STEPS)
    try:
        return read_steps(asked.steps)
    except ValueError as error:
        parser.error(f"--steps: {error}")


def main(checker: Path) -> int:
    """Be check.py: check the game.py that is beside it."""
    steps = steps_asked_for()
    game = checker.resolve().with_name(FILE_NAME)
    if not game.is_file():
        say(f"There is no {game}. Your work must have that name, and be beside check.py.")
        say(f"If you have not begun, unpack the whole zip: the starting {FILE_NAME} is in it.")
        return 2
    try:
        outcome = run_checks(game, checker.read_text(encoding="utf-8"), steps)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return 130
    say(write_report(outcome, partial(page_beside, game)))
    return 0 if outcome.passed else 1
