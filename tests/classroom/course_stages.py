"""Short ways to change a stage of the course, and to see what the checker makes of it."""

import re
from collections import Counter
from pathlib import Path

from course_checker.judging.file_faults import read_program, why_unplayable
from course_checker.runner import report_on
from course_checker.stages import MODEL_ANSWER as ORIGINAL
from course_checker.stages import STARTING_FILE as STARTER
from course_checker.stages import change, remove, stage
from course_checker.steps import ALL_STEPS, CHECKS, STEP_OF, STEPS

__all__ = ["ORIGINAL", "STARTER", "change", "remove", "stage"]

MODEL = stage(12)


def own_game(name):
    """Give one of the right games that owe nothing to the model answer."""
    return (Path(__file__).parent / "games" / f"{name}.py.txt").read_text(encoding="utf-8")


def changed(*edits, source=MODEL):
    """The edits are a text and what takes its place, as often as needed."""
    for old, new in zip(edits[::2], edits[1::2]):
        source = change(source, old, new)
    return source


def rewritten(*functions, source=MODEL):
    """Give the model answer with other code in place of some functions."""
    for name in re.findall(r"(?m)^def (\w+\()", "\n".join(functions)):
        source = remove(source, f"def {name}") if f"def {name}" in source else source
    return change(source, "def main(", "\n".join(functions) + "\n\ndef main(")


def failures(source, step=1):
    """Give the report of each check that fails, from one step on."""
    program, first = read_program(source.encode()), CHECKS.index(STEPS[step - 1].checks[0])
    reports = (report_on(program, number) for number in range(first, len(CHECKS)))
    return (report for report in reports if report)


def first_failure(source, step=1):
    return next(failures(source, step))


def points_lost(source, steps=ALL_STEPS):
    """Give what each step loses, of those that lose anything, in a game that can be played."""
    program, lost = read_program(source.encode()), Counter()
    assert why_unplayable(program, max(steps)) is None
    for number, step in enumerate(STEP_OF):
        if step in steps and report_on(program, number):
            lost[step] += 1 / STEP_OF.count(step)
    return dict(lost)


def step_with(text):
    """Give the step at which the model answer gains some text. No earlier check need be tried."""
    return next(number for number in range(1, 13) if text in stage(number))


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1
