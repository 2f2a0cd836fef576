"""The course's steps, each with its checks. Those are examples, with the results written out.

A check passes from its own step to the last, so it leaves open what a later step will change.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from course_checker.asking.cases import Check
from course_checker.asking.week_1 import BLOCK_CHECKS, KEYS_CHECKS, WELL_CHECKS
from course_checker.asking.week_2 import FALLING_CHECKS, LANDING_CHECKS, WALLS_CHECKS
from course_checker.asking.week_3 import CLEARING_CHECKS, LEVELS_CHECKS, TURNING_CHECKS
from course_checker.asking.week_4 import COLOUR_CHECKS, DEBUGGING_CHECKS, KEYBOARD_CHECKS

REMARKS = r'(?ms)""".*?"""|(^|\s)#[^\n]*'  # Docstrings and comments.


class Step(NamedTuple):
    """One page of the course."""

    name: str
    checks: list[Check]
    sign: str  # A pattern that is first found in a file when its author begins this step.


STEPS = [
    Step("well", WELL_CHECKS, r"\bboard\b"),
    Step("block", BLOCK_CHECKS, "SHAPES|spawn_block"),
    Step("keys", KEYS_CHECKS, "move_block|handle_input"),
    Step("walls", WALLS_CHECKS, "check_collision"),
    Step("falling", FALLING_CHECKS, "fall_time|pass_time"),
    Step("landing", LANDING_CHECKS, "merge_block|lock_block|hard_drop"),
    Step("turning", TURNING_CHECKS, "rotate_"),
    Step("clearing", CLEARING_CHECKS, "clear_lines|get_score"),
    Step("levels", LEVELS_CHECKS, r"(?i)level|paused|[\"']next:?[\"']"),
    Step("debugging", DEBUGGING_CHECKS, "debug"),
    Step("keyboard", KEYBOARD_CHECKS, r"\besc\b|IXON"),
    Step("colour", COLOUR_CHECKS, r"def write\([^)]*,|\?25l"),
]
ALL_STEPS = tuple(range(1, len(STEPS) + 1))
WEEKS = {1: (1, 2, 3), 2: (4, 5, 6), 3: (7, 8, 9), 4: (10, 11, 12)}


def steps_begun(text: str) -> set[int]:
    code = re.sub(REMARKS, "", text)
    return {number for number, step in enumerate(STEPS, start=1) if re.search(step.sign, code)}


def read_steps(text: str) -> tuple[int, ...]:
    """Turn "4", "1-3" or "1-3,7" into steps' numbers, or raise ValueError."""
    chosen: set[int] = set()
    for part in text.replace("\N{EN DASH}", "-").split(","):
        ends = [int(end) if end.strip().isdecimal() else 0 for end in part.split("-", 1)]
        if not 1 <= ends[0] <= ends[-1] <= len(STEPS):
            raise ValueError(f"expected steps from 1 to {len(STEPS)}, as 4 or 1-3, not {text!r}")
        chosen.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(chosen))
