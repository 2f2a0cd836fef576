"""Plays a game's first moves as a person would, to see whether it can be played at all."""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from typing import NamedTuple

from course_checker.asking.cases import ANYTHING, RUN_FILE, Case
from course_checker.asking.observations import well_on
from course_checker.asking.trials import Mend, Trial, Way
from course_checker.judging.hints import odd_lines
from course_checker.judging.stand_ins import places_in, plain_write
from course_checker.loading.code_steps import COLOUR_STEP, LAYER_STEP
from course_checker.loading.game_run import Game
from course_checker.loading.program import UNPLAYABLE, Program, crash
from course_checker.loading.sources import FILE_NAME, Trouble, reached_from
from course_checker.pretend.computer import CTRL_C, FAREWELL, LINUX, WINDOWS
from course_checker.steps import steps_begun

LAST_STEP = 12
LAST_LINES = f"""The file must end with these two lines, and main must call init_game and game_loop:
  if __name__ == "__main__":
      main()
Does draw_game write anything? Run python {FILE_NAME} to see."""
DEAD_KEYS = """Left and Right never move the block, and the game ends by itself.
Does game_loop go on, and call handle_input, until the state is "over"? If so, the block may
have no room: look at check_collision, and at whatever changes the board."""
FROZEN = """The keys move the block, and the well does not show it.
Does game_loop call draw_game in every turn? If so, look at where draw_game puts the block."""
TOO_FAST = "The first block lands within two seconds. What does game_loop give to pass_time?"
TOO_SOON = """The game is over after a few moves, with the well nearly empty.
The checker tries each key that your steps have so far: the arrows, Space, D and P."""
NO_STACK = """Six blocks were brought down, and the board holds one at most.
A block that lands must be merged into the board, and then the next one must spawn."""
LANDING_NAMES = {"merge_block_to_board", "lock_block", "hard_drop"}  # All that step 6 adds.

# What a player soon does: the step that brings it, some keys, and then a wait in milliseconds.
FIRST_MOVES = [
    (3, ["left", "left", "right", "down", "left"], 100),
    (4, ["down"] * 20, 100),
    (5, [], 1200),
    (6, ["right", "right", "right", " ", " ", "down"], 100),
    (7, ["up"], 100),
    (10, ["d"], 0),
    (9, ["p", "left"], 100),
    (9, ["p"], 0),
]


def bad_play(program: Program, last_step: int) -> Trouble | None:
    """Find what stops the game, and from which step on. `last_step` is the last that is marked."""
    trouble = bad_play_anywhere(program, last_step)
    if trouble is None:
        return None
    if not Player(program, "", last_step).trouble(LAST_STEP):  # With our own platform layer.
        return trouble._replace(step=step_of_layer(program, trouble, last_step))
    latest = 0
    for step in program.steps_after(1):
        left = Player(program.cut_from(step), "", last_step).trouble(step - 1)
        if not left:
            return trouble._replace(step=step, latest=latest or step)
        if left.note != trouble.note and step > last_step:
            trouble = left
        elif left.note != trouble.note:
            latest = latest or step
    return trouble._replace(latest=latest or 1)


def step_of_layer(program: Program, trouble: Trouble, last_step: int) -> int:
    """The last two steps rewrite the platform layer. Before, it was handed out whole."""
    is_reached = any(step >= LAYER_STEP - 1 for step in steps_begun(program.text))
    if not is_reached or re.search("'(os|sys)' is not defined", trouble.note):
        return 1
    return LAYER_STEP if bad_play_anywhere(program, last_step, plain_write) else COLOUR_STEP


def bad_play_anywhere(program: Program, last_step: int, *mends: Mend) -> Trouble | None:
    """One system will do, as a student may be halfway through step 11."""
    troubles = []
    for system in LINUX, WINDOWS:
        troubles.append(Player(program, system, last_step, mends).trouble(LAST_STEP))
        if troubles[-1] is None:
            return None
    return troubles[sys.platform == WINDOWS]


class Player(NamedTuple):
    """Somebody who tries a game on one system."""

    program: Program
    system: str
    last_marked: int
    mends: tuple[Mend, ...] = ()

    def trouble(self, step: int) -> Trouble | None:
        """Play the game of a step. At first only steer. Then let blocks land, and fill a row."""
        steers = self.is_joined(3, step, {"handle_input"}, {"handle_input", "key_waiting"})
        goes_on = step >= 4 and "check_collision" in self.program.names
        steerer = self._replace(system="") if goes_on else self  # Our own layer is quicker.
        trial = steerer.first_moves(min(step, 3))
        trouble = trouble_in(trial, steers)
        if not trouble and step >= 5 and "lock_block" in trial.game.ran:
            trouble = unplayable("its blocks fall far too fast", TOO_FAST)
        if not trouble and goes_on:
            trial = self.first_moves(step)
            trouble = trouble_in(trial, steers)
        lands = self.is_joined(6, step, LANDING_NAMES, {"lock_block"})
        if not trouble and lands and self.builds_no_stack():
            trouble = unplayable("its blocks never pile up", NO_STACK)
        if trouble is None:
            return None
        hints = "".join(f"\n\nLook at this line:\n{line}" for line in odd_lines(trial)[:3])
        return trouble._replace(
            report=trouble.report + hints, place=trial.place, refusal=trial.refusal
        )

    def is_joined(self, own_step: int, step: int, written: set[str], called: set[str]) -> bool:
        """Should a step work by now? Functions that nothing calls yet are only work half done."""
        if step < own_step or not written <= self.program.names:
            return False
        is_called = called & reached_from(["game_loop"], self.program.files)
        return bool(is_called) or self.last_marked > own_step

    def first_moves(self, last_step: int) -> Trial:
        keys, now = [], 100
        for step, names, wait in FIRST_MOVES:
            if step <= last_step:
                keys += [(now, name) for name in names]
                now += wait
        keys.append((now + 1200, CTRL_C))
        mends = (*self.mends, fill_bottom_row) if last_step >= 8 else self.mends
        case = Case(RUN_FILE, {}, {}, keys=keys, system=self.system)
        return Trial(self.program, case, {}, Way(mends=mends))

    def builds_no_stack(self) -> bool:
        """Each block is given every way to land, so that a fault in only one is not enough."""
        keys = [(100 + 1200 * block, key) for block in range(6) for key in [*["down"] * 20, " "]]
        case = Case(RUN_FILE, {}, {"board": ANYTHING}, keys=[*keys, (7300, CTRL_C)])
        trial = Trial(self.program, case, {}, Way())
        with suppress(TypeError):  # It is no grid, which step 1 charges for.
            return not trial.error and len(places_in(trial.seen["board"])) <= 4
        return False


def fill_bottom_row(game: Game) -> None:
    if board := game.get("board"):
        with suppress(TypeError):  # As above.
            board[-1] = [1] * len(board[-1])


def trouble_in(trial: Trial, steers: bool) -> Trouble | None:
    computer = trial.game.computer
    played_to_the_end = trial.began and computer.phase == FAREWELL and not computer.cut_short
    if trial.crash and not played_to_the_end:
        return crash(trial.crash, trial.error)
    if not computer.screen.used:
        return unplayable("it shows nothing", trial.error or LAST_LINES)
    if not steers:
        return None
    if not trial.began and not trial.game.loops.endless:
        return unplayable("it does not obey the keys", trial.error or DEAD_KEYS)
    if trial.error and computer.phase != FAREWELL:
        return unplayable("it hangs", trial.error)
    if not played_to_the_end:
        return unplayable("it ends at once", TOO_SOON)
    if well_on(computer.before_last_key) == well_on(trial.first_screen):
        return unplayable("its picture never changes", FROZEN)
    return None


def unplayable(cause: str, details: str) -> Trouble:
    return Trouble(f"cannot be played: {cause}", f"{UNPLAYABLE}: {cause}.\n{details}")
