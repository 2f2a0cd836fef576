"""Short ways to change a stage of the course, and to see what the checker makes of it."""

import re
from pathlib import Path

from course_checker.judging.file_faults import read_program
from course_checker.judging.judge import Judge
from course_checker.judging.verdict import judge_game
from course_checker.loading.sources import Trouble
from course_checker.report import shares_of
from course_checker.runner import Outcome, outcome_of
from course_checker.stages import MODEL_ANSWER as ORIGINAL
from course_checker.stages import STARTING_FILE as STARTER
from course_checker.stages import change, remove, stage
from course_checker.steps import ALL_STEPS, STEPS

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


def judged(source, steps=ALL_STEPS):
    """Mark a game in this process, which saves starting one."""
    program = read_program(source.encode())
    if isinstance(program, Trouble):
        return Outcome([], program)
    return outcome_of(judge_game(program, max(steps)), steps)


def failures(source, step=1):
    """Give the report of each check that fails, from one step on. No other step is asked."""
    judge = Judge(read_program(source.encode()), len(STEPS))
    for number in ALL_STEPS[step - 1 :]:
        reports = (judge.report_on(number, check) for check in STEPS[number - 1].checks)
        yield from filter(None, reports)
        yield from filter(None, [judge.report_on_undone(number)])
    yield from (trial.error for _, trial in judge.ownerless_crashes())


def first_failure(source, step=1):
    return next(failures(source, step))


def losses(outcome):
    """Give what each step loses, of those that lose anything."""
    assert outcome.findings, outcome.trouble.report
    return {step: 1 - share for step, share in shares_of(outcome).items() if share < 1}


def points_lost(source, steps=ALL_STEPS):
    return losses(judged(source, steps))


def step_with(text):
    """Give the step at which the model answer gains some text. No earlier check need be tried."""
    return next(number for number in range(1, 13) if text in stage(number))


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1
