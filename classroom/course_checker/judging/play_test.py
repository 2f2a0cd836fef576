"""Plays a game's first moves as a person would, to see whether it can be played at all."""

from __future__ import annotations

import sys
from contextlib import suppress

from course_checker.asking.cases import ANYTHING, RUN_FILE, Case
from course_checker.asking.observations import well_on
from course_checker.asking.trials import Trial, Way
from course_checker.judging.hints import odd_lines
from course_checker.judging.stand_ins import places_in
from course_checker.loading.game_run import Game
from course_checker.loading.program import UNPLAYABLE, Program, crash
from course_checker.loading.sources import FILE_NAME, Trouble
from course_checker.pretend.computer import CTRL_C, FAREWELL, LINUX, WINDOWS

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
TOO_SOON = "The game is over after a few moves, with the well nearly empty."
NO_STACK = """Six blocks were brought down, and the board holds one at most.
A block that lands must be merged into the board, and then the next one must spawn."""
LANDING_NAMES = {"merge_block_to_board", "lock_block", "hard_drop"}  # All that step 6 adds.

# What a player soon does, by the step that brings it: some keys, and then a wait in milliseconds.
FIRST_MOVES = {
    3: (["left", "left", "right", "down", "left"], 100),
    4: (["down"] * 20, 100),
    5: ([], 1200),
    6: (["right", "right", "right", " ", "down"], 100),
    7: (["up"], 100),
}


def bad_play(program: Program, last_step: int) -> Trouble | None:
    """One system will do, as a student may be halfway through step 11."""
    troubles = []
    for system in LINUX, WINDOWS:
        trouble = bad_play_on(system, program, last_step)
        if trouble is None:
            return None
        troubles.append(trouble)
    return troubles[sys.platform == WINDOWS]


def bad_play_on(system: str, program: Program, last_step: int) -> Trouble | None:
    """In the first game the player only steers. In the second, blocks land and a row is full."""
    steers = last_step >= 3 and "handle_input" in program.names  # Before, it only draws and ends.
    trial = first_moves(program, system, min(last_step, 3))
    trouble = trouble_in(trial, steers)
    if not trouble and last_step >= 5 and "lock_block" in trial.game.ran:
        trouble = unplayable("its blocks fall far too fast", TOO_FAST)
    if not trouble and last_step >= 4 and "check_collision" in program.names:
        trial = first_moves(program, system, last_step)
        trouble = trouble_in(trial, steers)
    has_landing = last_step >= 6 and LANDING_NAMES.issubset(program.names)
    if not trouble and has_landing and builds_no_stack(program, system):
        trouble = unplayable("its blocks never pile up", NO_STACK)
    if trouble is None:
        return None
    hints = "".join(f"\n\nLook at this line:\n{it}" for it in odd_lines(trial)[:3])
    return trouble._replace(report=trouble.report + hints)


def first_moves(program: Program, system: str, last_step: int) -> Trial:
    keys, now = [], 100
    for step, (names, wait) in FIRST_MOVES.items():
        if step <= last_step:
            keys += [(now, name) for name in names]
            now += wait
    case = Case(RUN_FILE, {}, {}, keys=[*keys, (now + 1200, CTRL_C)], system=system)
    return Trial(program, case, {}, Way(mends=(fill_bottom_row,) if last_step >= 8 else ()))


def builds_no_stack(program: Program, system: str) -> bool:
    """Each block is given every way to land, so that a fault in only one of them is not enough."""
    keys = [(100 + 1200 * block, key) for block in range(6) for key in [*["down"] * 20, " "]]
    case = Case(RUN_FILE, {}, {"board": ANYTHING}, keys=[*keys, (7300, CTRL_C)], system=system)
    trial = Trial(program, case, {}, Way())
    with suppress(TypeError):  # It is no grid, which step 1 charges for.
        return not trial.error and len(places_in(trial.seen["board"])) <= 4
    return False


def fill_bottom_row(game: Game) -> None:
    board = game["board"]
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
