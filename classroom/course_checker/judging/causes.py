"""Tells whether a wrong answer comes of a fault that an earlier step has been charged for."""

from __future__ import annotations

from typing import NamedTuple

from course_checker.asking.case_builders import PANEL, WELL
from course_checker.asking.observations import (
    LEFTOVERS,
    PREVIEW,
    PREVIEW_COLORS,
    SPILT,
    WELL_COLORS,
)
from course_checker.asking.trials import Trial
from course_checker.judging.drawing_style import filled_cell, has_no_panel
from course_checker.loading.names import GAME_FUNCTIONS, VARIABLES

IDLE_KEY = "v"  # What even this key does, every key does.
STEERING_KEYS = {"left", "right", "down"}
PLACE = {"block_row", "block_column"}
# What draw_game got wrong in an earlier step, and what the same fault spoils in later ones.
SPOILS = {
    WELL: {WELL_COLORS}, PREVIEW: {PREVIEW_COLORS, LEFTOVERS}, LEFTOVERS: {LEFTOVERS},
    SPILT: {SPILT, LEFTOVERS},
}  # fmt: skip
PANEL_SIGHTS = {PANEL, PREVIEW, PREVIEW_COLORS, LEFTOVERS, SPILT}


class Charge(NamedTuple):
    """A wrong answer that a step pays for."""

    step: int
    trial: Trial

    @property
    def part(self) -> str:
        """The function or the table that is wrong."""
        is_board = self.step == 1 and self.trial.case.subject == "init_game"
        return "board" if is_board else self.trial.case.subject


def has_same_cause(charge: Charge, trial: Trial) -> bool:
    old = charge.trial
    if is_same_crash(old, trial) or lost_globals(old) & lost_globals(trial):
        return True
    if trial.case.rests_on == old.case.subject:
        return True
    if old.case.subject != trial.case.subject:
        return shares_helper(charge, trial)
    if old.error and trial.error:
        return True
    if trial.case.subject == "handle_input":  # It has a part for each key.
        keys = {"q" if key == "esc" else key for key in trial.case.key_names}
        if old.case.key_names <= {IDLE_KEY}:
            return bool(old.faults() & trial.faults())
        return old.case.key_names <= keys
    if trial.case.subject == "draw_game":
        return is_spoilt_picture(old, trial)
    return bool(old.faults() & trial.faults() or (old.faults() & PLACE and trial.faults() & PLACE))


def obeys_no_key(charges: list[Charge]) -> bool:
    """If no arrow works, the fault is in what all keys share."""
    cases = [charge.trial.case for charge in charges if charge.part == "handle_input"]
    return {key for case in cases if len(case.keys) == 1 for key in case.key_names} >= STEERING_KEYS


def is_same_crash(old: Trial, new: Trial) -> bool:
    """A name that is missing brings the same error on every line that uses it."""
    if old.place and old.place == new.place:
        return True
    return "NameError" in old.crash and old.crash.split(": ")[-1] == new.crash.split(": ")[-1]


def lost_globals(trial: Trial) -> set[str]:
    """Give the functions that went wrong for want of a `global`. One line serves many steps."""
    names = [name for name in VARIABLES if name in trial.faults() or f"'{name}'" in trial.crash]
    return {
        function
        for function in trial.game.ran
        if any(trial.game.missing_global(name, [function]) for name in names)
    }


def shares_helper(charge: Charge, trial: Trial) -> bool:
    """Does a new function call a helper of the student's own, which may be the one at fault?"""
    function, program = trial.case.subject, trial.program
    if charge.step == 1 or GAME_FUNCTIONS.get(function, 0) <= charge.step:
        return False
    return bool(program.helpers_of(function) & program.helpers_of(charge.part))


def is_spoilt_picture(old: Trial, trial: Trial) -> bool:
    spoilt = {sight for fault in old.faults() for sight in SPOILS.get(fault, ())}
    if old.faults() & trial.faults() & VARIABLES.keys():  # It changes what it should only show.
        return True
    cell = filled_cell(trial) if WELL in old.faults() else "[]"
    if cell != "[]":
        spoilt |= {WELL, PREVIEW, PREVIEW_COLORS, LEFTOVERS}
    is_garbled = not 1 <= len(cell) <= 4
    if is_garbled or (PANEL in old.faults() and has_no_panel(trial)):
        spoilt |= PANEL_SIGHTS
    return trial.faults() <= spoilt
