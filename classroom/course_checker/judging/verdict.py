"""Judges a whole game: each step's checks, and which step answers for a game that stops."""

from __future__ import annotations

from typing import NamedTuple

from course_checker.judging.causes import Charge
from course_checker.judging.file_faults import refused_by_wall, why_unplayable
from course_checker.judging.judge import Finding, Judge
from course_checker.loading.program import Program
from course_checker.loading.sources import Trouble


class Verdict(NamedTuple):
    """What came of the checks, from step 1 to the last step that is marked."""

    findings: list[Finding]  # Empty if the work cannot be marked.
    trouble: Trouble | None = None


def judge_game(program: Program, last_step: int) -> Verdict:
    trouble = why_unplayable(program, last_step)
    judge = Judge(program, last_step, trouble)
    findings = [finding for finding in judge.judge_steps() if finding.step <= last_step]
    if trouble:
        trouble = trouble._replace(step=step_at_fault(trouble, judge.charges, last_step))
    refusals = [charge.trial.refusal for charge in judge.charges if charge.step <= last_step]
    refusals += [trouble.refusal] if trouble and trouble.step <= last_step else []
    if refusal := next(filter(None, refusals), ""):
        return Verdict([], refused_by_wall(refusal))
    return Verdict(findings, trouble)


def step_at_fault(trouble: Trouble, charges: list[Charge], last_step: int) -> int:
    """The game stops from `trouble.step` on. That step's work may only bring a fault to light."""
    if trouble.step > last_step:  # Without the work that is not yet due, the game can be played.
        return trouble.step
    for charge in charges:
        if trouble.place and charge.trial.place == trouble.place:
            return charge.step
    steps = {charge.step for charge in charges if charge.step <= trouble.latest}
    up_to_it = [step for step in steps if step <= trouble.step]
    return max(up_to_it) if up_to_it else min(steps, default=trouble.step)
