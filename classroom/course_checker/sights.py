"""What a check can see of a game besides its variables, each under a name for the report."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

from course_checker.playing import Game
from course_checker.screen import BLACK, SCREEN_WIDTH, Screen, trimmed
from course_checker.system import FIRST_MODES, TERMIOS_FLAGS

WELL_WIDTH, WELL_HEIGHT = 24, 21  # On the screen, with its walls and its floor.
GHOST = "::"  # The last page's mark for where the block would land. It counts as an empty cell.
NEIGHBOURS = [(1, 0), (-1, 0), (0, 2), (0, -2)]  # Of a cell, which is two characters wide.
LOG = Path("debug.log")
SEPARATE, SHARED = "each row is a list of its own", "one list stands for several rows"
TIME_PASSED = "the milliseconds given to pass_time, added up"
LEFTOVERS = "text left from the frame before"
CLEARS_IN_PLAY = "times the screen was cleared between the keys"
MODE_PLACES = {"ICANON": 3, "ECHO": 3, "IXON": 0}  # In tcgetattr's list.
PAPER_NAMES = {0: "the console's own", BLACK: "black"}


def well_on(screen: Screen) -> list[str]:
    """Cut out the well, with any # by which a wall or the floor runs on. The rest is free."""
    lines = [re.sub(f"(?<=.{{{WELL_WIDTH}}})[^#].*", "", it) for it in screen.lines()[:WELL_HEIGHT]]
    return trimmed([line.replace(GHOST, " .") for line in lines])


def panel_of(screen: Screen) -> list[str]:
    """Give all that is not the well: what is beside it, under it, or written across it."""
    return trimmed([
        line if y >= WELL_HEIGHT or re.search("[A-Za-z]", line[:WELL_WIDTH]) else line[WELL_WIDTH:]
        for y, line in enumerate(screen.lines())
    ])  # fmt: skip


def see_last_panel(game: Game) -> list[str]:
    """The game may hold its last frame for a while, and then show something else."""
    panels = map(panel_of, game.computer.last_frames)
    held = (panel for panel in panels if "GAME OVER" in " ".join(panel).upper())
    return next(held, panel_of(game.computer.screen))


def preview_cells(screen: Screen) -> set[tuple[int, int]]:
    """Find the places of the [] beside the well. If a piece is near Next, the others are extras."""
    lines = [" " * WELL_WIDTH + line[WELL_WIDTH:] for line in screen.lines()]
    cells, labels = (
        {(y, it.start()) for y, line in enumerate(lines) for it in re.finditer(pattern, line)}
        for pattern in [r"\[\]", "(?i)next"]
    )
    top, left = min(labels, default=(0, 0))
    for cell in sorted(cells, key=lambda at: (at[0] < top, at[0] - top + abs(at[1] - left) / 2)):
        piece = {cell}
        for _ in range(4):
            piece |= cells & {(y + i, x + j) for y, x in piece for i, j in NEIGHBOURS}
        if len(piece) == 4:
            return piece
    return cells


def preview_box(screen: Screen) -> list[list[tuple[int, int]]]:
    """Give the places of the smallest rectangle around the preview's cells, row by row."""
    cells = preview_cells(screen)
    ys, xs = sorted(y for y, _ in cells), sorted(x for _, x in cells)
    rows = range(ys[0], ys[-1] + 1) if cells else []
    return [[(y, x) for x in range(xs[0], xs[-1] + 2)] for y in rows]


def see_preview(game: Game) -> list[str]:
    screen = game.computer.screen
    rows = ["".join(screen.spots.get(at, " ")[0] for at in row) for row in preview_box(screen)]
    return trimmed([re.sub(r"[^][]", " ", row) for row in rows])


def leftovers(first: list[str], fresh: list[str], both: list[str]) -> list[str]:
    """Find the lines where a frame shows through the next, and would not if that were alone."""
    found = []
    for y, lines in enumerate(zip_longest(first, fresh, both, fillvalue="")):
        spots = zip(*(line.ljust(SCREEN_WIDTH) for line in lines))
        if any(old == shown != new for old, new, shown in spots):
            found.append(f"on line {y}: {re.sub('^##.{20}##', '', lines[2]).strip()}")
    return found


def see_colors(game: Game, in_well: bool) -> list[str]:
    """Give the colour of each character of the cells that has one, row by row."""
    screen, inside = game.computer.screen, range(2, WELL_WIDTH - 2)
    well = [[(y, x) for x in inside] for y in range(WELL_HEIGHT - 1)]
    colors = []
    for row in well if in_well else preview_box(screen):
        spots = [screen.spots.get(at, (" ", 0)) for at in row]
        colors.append("".join(str(paper) for mark, paper in spots if paper and mark not in GHOST))
    return list(filter(None, colors))


def see_rows(game: Game) -> str:
    board = game.get("board")
    rows = [row for row in board if isinstance(row, list)] if isinstance(board, list) else []
    return SEPARATE if len(set(map(id, rows))) == len(rows) else SHARED


def name_paper(paper: int) -> str:
    return PAPER_NAMES.get(paper, f"colour {paper}")


def see_papers(game: Game) -> list[str]:
    spots = game.computer.screen.spots.values()
    return [f"{character} on {name_paper(paper)}" for character, paper in spots]


def see_modes(game: Game) -> list[str]:
    """Describe the three flags that the course names, and then all the others together."""
    modes, lines = game.system.modes, []
    changed = [now ^ first for now, first in zip(modes[:4], FIRST_MODES)]
    for name, place in MODE_PLACES.items():
        lines.append(f"{name} is {'on' if modes[place] & TERMIOS_FLAGS[name] else 'off'}")
        changed[place] &= ~TERMIOS_FLAGS[name]
    return [*lines, "others have changed" if any(changed) else "the others are as they were"]


def spell_codes(codes: str) -> str:
    """Write a key's codes as the pages do: Esc [ D, or 224 K."""
    names = {"\x1b": "Esc", " ": "Space"}
    return " ".join(names.get(it, it if " " < it <= "~" else str(ord(it))) for it in codes)


def see_unread(game: Game) -> list[str]:
    codes = game.system.buffered + "".join(code for _, code in game.computer.keys)
    return [spell_codes(codes)] if codes else []


def see_clears_in_play(game: Game) -> int:
    counts = game.computer.clears_at_keys or [0]
    return counts[-1] - counts[0]


SIGHTS: dict[str, Callable[[Game], object]] = {
    "the board's rows": see_rows,
    "the well": lambda game: well_on(game.computer.screen),
    "the well before the last key": lambda game: well_on(game.computer.before_last_key),
    "the panel": lambda game: panel_of(game.computer.screen),
    "the preview": see_preview,
    "the panel at the end": see_last_panel,
    "the colours in the well": lambda game: see_colors(game, in_well=True),
    "the colours in the panel": lambda game: see_colors(game, in_well=False),
    "the screen": lambda game: game.computer.screen.lines(),
    "each character's paper": see_papers,
    "the paper in use": lambda game: name_paper(game.computer.screen.paper),
    "times the screen was cleared": lambda game: game.computer.screen.clears,
    "the cursor shows": lambda game: game.computer.screen.cursor_shown,
    CLEARS_IN_PLAY: see_clears_in_play,
    "the cursor's line": lambda game: game.computer.screen.y,
    "the terminal's modes": see_modes,
    "the codes left unread": see_unread,
    TIME_PASSED: lambda game: round(sum(game.times_passed), 2),
    "milliseconds taken": lambda game: round(game.computer.now - game.computer.origin),
    "milliseconds asleep": lambda game: round(game.computer.slept),
    "milliseconds that a key had to wait": lambda game: round(game.computer.longest_delay),
    "debug.log": lambda game: LOG.read_text("utf-8", "replace").splitlines(),
}

# The sights whose lines are the screen's, and are numbered in a report.
ON_SCREEN = (
    "the well", "the well before the last key", "the panel", "the panel at the end", "the screen",
)  # fmt: skip
COLOR_KEY = "Each digit is the color that write was given for one character. A 0 is left out."
LEGENDS = {
    "the panel": "The panel is the screen to the right of the well, and under it.",
    "the colours in the well": COLOR_KEY,
    "the colours in the panel": COLOR_KEY,
}
