"""What a check can see of a game besides its variables, each under a name for the report."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from course_checker.pretend import BLACK, FIRST_MODES, TERMIOS_FLAGS, Screen
from course_checker.program import Game

WELL_WIDTH = 24  # On the screen, with its walls.
LOG = Path("debug.log")
SEPARATE, SHARED = "each row is a list of its own", "one list stands for several rows"
TIME_PASSED = "the milliseconds given to pass_time, added up"
MODE_PLACES = {"ICANON": 3, "ECHO": 3, "IXON": 0}  # In tcgetattr's list.
PAPER_NAMES = {0: "the console's own", BLACK: "black"}


def panel_of(screen: Screen) -> list[str]:
    return screen.lines(left=WELL_WIDTH)


def see_preview(game: Game) -> list[str]:
    """Cut out the cells that are drawn beside the well."""
    lines = [line.replace(" .", "  ") for line in panel_of(game.computer.screen)]
    lines = [line[: line.rindex("[]") + 2] for line in lines if "[]" in line]
    margin = min([line.index("[]") for line in lines], default=0)
    return [line[margin:] for line in lines]


def see_leftovers(game: Game) -> list[str]:
    """Find the lines that differ from the same frame drawn on a blank screen."""
    before = game.computer.screen.lines()
    game.computer.screen.spots.clear()
    game.names["draw_game"]()
    pairs = enumerate(zip_longest(before, game.computer.screen.lines(), fillvalue=""))
    return [f"on line {y}: {old[WELL_WIDTH:].strip()}" for y, (old, new) in pairs if old != new]


def see_colors(game: Game, in_well: bool) -> list[str]:
    """Give the colour of every character that has one, row by row."""
    rows: dict[int, str] = {}
    for (y, x), (_, paper) in sorted(game.computer.screen.spots.items()):
        if paper and (x < WELL_WIDTH) == in_well:
            rows[y] = rows.get(y, "") + str(paper)
    return list(rows.values())


def see_rows(game: Game) -> str:
    board = game.names.get("board")
    rows = [row for row in board if isinstance(row, list)] if isinstance(board, list) else []
    return SEPARATE if len(set(map(id, rows))) == len(rows) else SHARED


def name_paper(paper: int) -> str:
    return PAPER_NAMES.get(paper, f"colour {paper}")


def see_papers(game: Game) -> list[str]:
    spots = game.computer.screen.spots.values()
    return [f"{character} on {name_paper(paper)}" for character, paper in spots]


def see_modes(game: Game) -> list[str]:
    """Describe the three flags that the course names, and then all the others together."""
    modes, lines = game.computer.modes, []
    changed = [now ^ first for now, first in zip(modes[:4], FIRST_MODES)]
    for name, place in MODE_PLACES.items():
        lines.append(f"{name} is {'on' if modes[place] & TERMIOS_FLAGS[name] else 'off'}")
        changed[place] &= ~TERMIOS_FLAGS[name]
    return [*lines, "others have changed" if any(changed) else "the others are as they were"]


def see_unread(game: Game) -> list[str]:
    codes = game.computer.buffered + "".join(code for _, code in game.computer.keys)
    return [ascii(codes)] if codes else []


SIGHTS: dict[str, Callable[[Game], object]] = {
    "the board's rows": see_rows,
    "the well": lambda game: game.computer.screen.lines(right=WELL_WIDTH),
    "the well before the last key": lambda game: game.computer.before_last_key.lines(0, WELL_WIDTH),
    "the panel": lambda game: panel_of(game.computer.screen),
    "the preview": see_preview,
    "text left from the frame before": see_leftovers,
    "the colours in the well": lambda game: see_colors(game, in_well=True),
    "the colours in the panel": lambda game: see_colors(game, in_well=False),
    "the screen": lambda game: game.computer.screen.lines(),
    "each character's paper": see_papers,
    "the paper in use": lambda game: name_paper(game.computer.screen.paper),
    "times the screen was cleared": lambda game: game.computer.screen.clears,
    "the cursor shows": lambda game: game.computer.screen.cursor_shown,
    "the cursor's x and y": lambda game: [game.computer.screen.x, game.computer.screen.y],
    "the terminal's modes": see_modes,
    "the codes left unread": see_unread,
    TIME_PASSED: lambda game: round(sum(game.times_passed), 2),
    "milliseconds taken": lambda game: round(game.computer.now),
    "milliseconds asleep": lambda game: round(game.computer.slept),
    "milliseconds that a key had to wait": lambda game: round(game.computer.longest_delay),
    "debug.log": lambda game: LOG.read_text("utf-8", "replace").splitlines(),
}

# The sights whose lines are the screen's, and are numbered in a report.
ON_SCREEN = ("the well", "the well before the last key", "the panel", "the screen")
COLOR_KEY = "Each digit is the color that write was given for one character. A 0 is left out."
LEGENDS = {
    "the panel": "The panel is the screen to the right of the well.",
    "the colours in the well": COLOR_KEY,
    "the colours in the panel": COLOR_KEY,
}
