"""Short ways to change a stage of the course, and to see what the checker makes of it."""

import re

from course_checker.runner import report_on
from course_checker.stages import MODEL_ANSWER as ORIGINAL
from course_checker.stages import STARTING_FILE as STARTER
from course_checker.stages import change, remove, stage
from course_checker.steps import CHECKS, STEPS
from course_checker.troubles import read_program

__all__ = ["ORIGINAL", "STARTER", "change", "remove", "stage"]

MODEL = stage(12)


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


def step_with(text):
    """Give the step at which the model answer gains some text. No earlier check need be tried."""
    return next(number for number in range(1, 13) if text in stage(number))


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1
