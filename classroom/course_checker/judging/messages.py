"""Describes a wrong answer: what was given, and what came of it."""

from __future__ import annotations

import re
from typing import Any

from common.wording import show_printed, side_by_side
from course_checker.asking.cases import ANYTHING, Case, Wanted
from course_checker.asking.observations import (
    LEFTOVERS,
    LEGENDS,
    ON_SCREEN,
    SIGHTS,
    TWO_RUNS,
    spell_codes,
)
from course_checker.asking.trials import Trial
from course_checker.judging.hints import find_hint, odd_lines
from course_checker.loading.game_run import tidied
from course_checker.pretend.computer import KEY_CODES, LINUX, WINDOWS

SYSTEM_NAMES = {LINUX: "Linux or macOS", WINDOWS: "Windows"}


def describe_failure(wrong: Trial, trials: list[Trial]) -> str:
    """Report on a check's first wrong case. `trials` are all of the check's that were tried."""
    outcome = wrong.error or describe_differences(wrong)
    parts = [describe_case(wrong, wrong.program.words), outcome + show_printed(wrong.game.printed)]
    parts += [f"Look at this line:\n{line}" for line in odd_lines(wrong)[:3]]
    hint = "" if wrong.error else find_hint(wrong, trials)
    return "\n\n".join(parts + ([f"Hint: {hint}"] if hint else []))


# ---- Values ----


def spelt(value: object) -> str:
    """Write a value as Python does, but a code that cannot be seen by its name or number."""
    return re.sub(r"\\x(\w\w)", lambda code: f"<{int(code[1], 16)}>", tidied(repr(value)))


def is_grid(value: object, height: int, width: int) -> bool:
    if not isinstance(value, list) or len(value) != height:
        return False
    return all(isinstance(row, list) and len(row) == width for row in value)


def numbered(lines: list[str]) -> list[str]:
    """Number some lines, and shorten each long run of equal ones to its ends."""
    shown: list[str] = []
    for index, line in enumerate(lines):
        if index == 0 or lines[index - 1 : index + 2] != [line] * 3:
            shown.append(f"{index:2} {line}")
        elif shown[-1] != "   :":
            shown.append("   :")
    return shown


def show_board(board: list[list[Any]], marks: dict[tuple[int, int], str]) -> list[str]:
    rows = [["|", *("." if cell == 0 else spelt(cell)[:9] for cell in row), "|"] for row in board]
    rows.append(list("+----------+"))
    for (row, column), mark in marks.items():
        covered = rows[row][column + 1]
        rows[row][column + 1] = mark
        if covered.isdigit():
            rows[row].append(f"  the board has {covered} under the {mark}")
    return numbered(["".join(row) for row in rows])


def show_value(name: str, value: Any, marks: dict[tuple[int, int], str] | None = None) -> list[str]:
    """Draw a board, a matrix or some lines of text, and spell out anything else."""
    if isinstance(value, Wanted):
        return value.words.splitlines()
    if name in (*SIGHTS, LEFTOVERS, TWO_RUNS) and isinstance(value, (list, str)):
        texts = [value] if isinstance(value, str) else value[:30]
        lines = [tidied(str(text))[:60] for text in texts]
        return (numbered(lines) if name in ON_SCREEN else lines) or ["nothing"]
    if is_grid(value, 4, 4):
        return [" ".join("." if cell == 0 else spelt(cell)[:9] for cell in row) for row in value]
    if is_grid(value, 20, 10):
        return show_board(value, marks or {})
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return [f"{len(value)} lists, of which the first is", spelt(value[0])[:70]]
    return [spelt(value)[:70]]


def indent(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


# ---- What was given ----


def describe_case(trial: Trial, words: set[str]) -> str:
    """`words` are those of the student's file. A later step's variable would only puzzle them."""
    case = trial.case
    asked = {name for name, value in case.expected.items() if value is not ANYTHING}
    known = {"matrix", *words, *asked}
    lines = [f"On a pretend {SYSTEM_NAMES[case.system]}:"] if case.system else []
    for name, value in (case.given or {}).items():
        if name in known:
            shown = show_value(name, value, case.marks)
            lines += [f"{name} = {shown[0]}"] if len(shown) == 1 else [f"{name} =", *indent(shown)]
    lines += describe_the_rest(trial, known)
    if case.marks:
        lines.append("@ is where the matrix would be, and ! is where it would hit something.")
    if case.keys:
        lines.append("Keys: " + ", ".join(describe_key(case, *press) for press in case.keys[:9]))
        lines[-1] += ", and so on" if len(case.keys) > 9 else ""
    return "\n".join([*lines, "The check runs:", *indent(case.call.splitlines())])


def describe_the_rest(trial: Trial, known: set[str]) -> list[str]:
    """If a variable changed that the case is not about, give the other numbers too."""
    if trial.error or all(name in trial.case.expected for name in trial.differences()):
        return []
    others = known - set(trial.case.given or {})
    numbers = {name: value for name, value in trial.start.items() if isinstance(value, int)}
    texts = [f"{name} = {value}" for name, value in numbers.items() if name in others]
    return [", ".join(texts)] if texts else []


def describe_key(case: Case, when: int, key: str) -> str:
    codes = KEY_CODES.get(case.system, {}).get(key)
    return f"{spelt(key)}{f' (sent as {spell_codes(codes)})' if codes else ''} at {when} ms"


# ---- What came of it ----


def describe_differences(trial: Trial) -> str:
    parts = []
    for name in trial.differences()[:3]:
        expected, yours = trial.wanted()[name], trial.seen.get(name)
        lines = side_by_side(show_value(name, expected), show_value(name, yours))
        asked = name in trial.case.expected or name in SIGHTS
        heading = f"Then {name}:" if asked else f"Then {name}, which should not change this time:"
        parts.append("\n".join([heading, *indent(lines), LEGENDS.get(name, "")]).rstrip())
    return "\n\n".join(parts)
