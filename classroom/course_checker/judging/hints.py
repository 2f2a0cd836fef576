"""Names the likely cause of a wrong answer, where the evidence for one is good."""

from __future__ import annotations

import ast

from course_checker.asking.cases import RUN_FILE
from course_checker.asking.observations import (
    LEFTOVERS,
    ON_SCREEN,
    OPENINGS,
    ORDER,
    PREVIEW_SIGHTS,
    SHARED,
    SHARES,
    STRAY_PRINTS,
    TWO_RUNS,
)
from course_checker.asking.trials import Trial
from course_checker.loading.game_run import tidied
from course_checker.loading.lint import in_place_of, suspects_for
from course_checker.loading.names import COURSE_NAMES
from course_checker.loading.program import Program
from course_checker.loading.sources import words_in

LONG_NAP = 100  # Milliseconds. A player feels a key that is so late.
SLEEP = """No key is seen while sleep runs. Wait with key_waiting instead, which ends as soon as
a key comes."""
SEED = """After the same seed, random gives the same numbers, so the game always deals the same
pieces. Take this line out."""
PRINT = """print starts a new line after its text, and puts a space between its values. Draw with
write, and take out a print that was only for looking."""
STRAY = "A print lands wherever the cursor is, and spoils the picture. Take it out."


def odd_lines(wrong: Trial) -> list[str]:
    """Quote the lines that the failing case can reach, and that may be its cause."""
    called = {"main"} if wrong.case.call == RUN_FILE else words_in(wrong.case.call)
    differences = set() if wrong.error else set(wrong.differences())
    blamed = {}
    if wrong.game.computer.longest_nap >= LONG_NAP:
        blamed["sleep"] = SLEEP
    if differences & {SHARES, ORDER, OPENINGS, TWO_RUNS}:
        blamed["seed"] = SEED
        called |= {"main"}
    if wrong.game.printed and differences & {*ON_SCREEN, *PREVIEW_SIGHTS, LEFTOVERS}:
        blamed["print"] = PRINT
    if STRAY_PRINTS in differences:
        blamed["print"] = STRAY
    return suspects_for(called, wrong.program.files, blamed)


def find_hint(wrong: Trial, trials: list[Trial]) -> str:
    """Name a mistake only if it would give just what the student's code gave, in every case."""
    program, called = wrong.program, wrong.case.subject
    for hint in wrong.case.slips:
        if not any(trial.error or trial.differences(hint) for trial in trials):
            return hint
    for name in wrong.differences():
        unknown = name in COURSE_NAMES and name not in program.words
        if unknown and (other := in_place_of(name, program.files)):
            return f"Your file has no `{name}`.\n{other}"
        untouched = wrong.game.get(name) is wrong.before.get(name)
        suspects = [called, *idle_setters(program, name, called)]
        if untouched and (hint := wrong.game.missing_global(name, suspects)):
            return hint
    if wrong.seen.get("the board's rows") == SHARED:
        return "A cell set in one of those rows would show in the others. Make each row afresh."
    if unfinished := wrong.game.computer.screen.unfinished:
        return f"The escape sequence {tidied(unfinished)} has no letter to end it."
    return ""


def idle_setters(program: Program, name: str, caller: str) -> list[str]:
    """List the functions that a call can reach, which set a variable and never read it."""
    top = [node for source in program.files for node in source.tree.body]
    functions = {node.name: node for node in top if isinstance(node, ast.FunctionDef)}
    waiting, found = [caller], []
    while waiting:
        if function := functions.pop(waiting.pop(), None):
            uses = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
            waiting += [use.id for use in uses]
            if {type(use.ctx) for use in uses if use.id == name} == {ast.Store}:
                found.append(function.name)
    return found
