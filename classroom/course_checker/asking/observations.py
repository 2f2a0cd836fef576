"""What a check can see of a game besides its variables, each under a name for the report."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import groupby, zip_longest

from course_checker.asking.cases import plain
from course_checker.loading.game_run import Game
from course_checker.loading.names import VARIABLES
from course_checker.loading.working_folder import LOG, log_lines
from course_checker.pretend.screen import (
    BLACK,
    SCREEN_WIDTH,
    WELL_HEIGHT,
    WELL_WIDTH,
    Screen,
    trimmed,
)
from course_checker.pretend.system import FIRST_MODES, TERMIOS_FLAGS

GHOST = "::"  # The last page's mark for where the block would land. It counts as an empty cell.
NEIGHBOURS = [(1, 0), (-1, 0), (0, 2), (0, -2)]  # Of a cell, which is two characters wide.
SEPARATE, SHARED = "each row is a list of its own", "one list stands for several rows"
TIME_PASSED = "the milliseconds given to pass_time, added up"
PASSED_FIRST = "the milliseconds given to pass_time before the key was read"
UNSEEN = "it waits for a key before it has drawn anything"
LEFTOVERS = "text left from the frame before"
FLICKER = "times the screen was cleared during the play"
SPILT = "lines whose text runs past the screen's 80 columns, and so over the well"
KEY_DELAY, ASLEEP = "milliseconds that a key had to wait", "milliseconds asleep"
SHARES, ORDER = "how often each piece comes, of the next 1000", "the next 300 pieces"
OPENINGS = "the first piece of each of 100 games"
FIRST_PIECES, TWO_RUNS = "the next pieces", "the next pieces, in two runs of python game.py"
PREVIEW, PREVIEW_COLORS = "the preview", "the colours in the preview"
WELL_COLORS = "the colours in the well"
STRAY_PRINTS = "what is printed into the picture"
MODE_PLACES = {"ICANON": 3, "ECHO": 3, "IXON": 0}  # In tcgetattr's list.
PAPER_NAMES = {0: "the console's own", BLACK: "black"}


def well_on(screen: Screen) -> list[str]:
    """Cut out the well, with any # by which a wall or the floor runs on. The rest is free."""
    beyond = f"(?<=.{{{WELL_WIDTH}}})[^#].*"
    lines = [re.sub(beyond, "", line) for line in screen.lines()[:WELL_HEIGHT]]
    return trimmed([line.replace(GHOST, " .") for line in lines])


def panel_of(screen: Screen) -> list[str]:
    return trimmed([line[WELL_WIDTH:] for line in screen.lines()])


def see_last_screen(game: Game) -> list[str]:
    """The game may hold its last frame for a while, and then show something else."""
    frames = map(Screen.lines, game.computer.last_frames)
    held = (lines for lines in frames if "GAME OVER" in " ".join(lines).upper())
    return next(held, game.computer.screen.lines())


def preview_cells(screen: Screen, only_under: bool) -> set[tuple[int, int]]:
    """Find the places of the [] in the panel. If a piece is near Next, the others are extras."""
    lines = [" " * WELL_WIDTH + line[WELL_WIDTH:] for line in screen.lines()]
    cells, labels = (
        {(y, match.start()) for y, line in enumerate(lines) for match in re.finditer(pattern, line)}
        for pattern in [r"\[\]", "(?i)next"]
    )
    top, left = min(labels, default=(-1, 0))
    cells = {(y, x) for y, x in cells if y > top or not only_under}
    for cell in sorted(cells, key=lambda at: (at[0] < top, at[0] - top + abs(at[1] - left) / 2)):
        piece = {cell}
        for _ in range(4):
            piece |= cells & {(y + i, x + j) for y, x in piece for i, j in NEIGHBOURS}
        if len(piece) == 4:
            return piece
    return cells


def preview_box(screen: Screen, only_under: bool = False) -> list[list[tuple[int, int]]]:
    """Give the places of the smallest rectangle around the preview's cells, row by row."""
    cells = preview_cells(screen, only_under)
    ys, xs = sorted(y for y, _ in cells), sorted(x for _, x in cells)
    rows = range(ys[0], ys[-1] + 1) if cells else []
    return [[(y, x) for x in range(xs[0], xs[-1] + 2)] for y in rows]


def see_preview(game: Game) -> list[str]:
    screen = game.computer.screen
    box = preview_box(screen, only_under=True)
    rows = ["".join(screen.spots.get(at, " ")[0] for at in row) for row in box]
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
    """Give the colour of each stretch of characters that has one, row by row."""
    screen = game.computer.screen
    well = [[(y, x) for x in range(WELL_WIDTH)] for y in range(WELL_HEIGHT)]
    colors = []
    for row in well if in_well else preview_box(screen):
        spots = [screen.spots.get(at, (" ", 0)) for at in row]
        stretches = groupby(spots, lambda spot: 0 if spot[0] in GHOST else spot[1])
        shown = [(paper, "".join(mark for mark, _ in part)) for paper, part in stretches]
        colors.append(", ".join(f"{marks} in {paper}" for paper, marks in shown if paper))
    return list(filter(None, colors))


def dealt(game: Game, function: str, variable: str, count: int) -> list[object]:
    """Call one of the game's functions again and again, and note the piece that it picks."""
    pieces = []
    for _ in range(count):
        game.computer.skip_minutes(1)
        if function == "init_game":
            game["next_piece"] = 0  # Or the last game's would hide that none is picked.
        game[function]()
        pieces.append(game.get(variable))
    return pieces


def see_shares(game: Game) -> dict[object, int]:
    pieces = dealt(game, "spawn_block", "next_piece", 1000)
    return {piece: pieces.count(piece) for piece in [*range(7), *pieces[:50]]}


def see_order(game: Game, count: int) -> str:
    return " ".join(map(str, dealt(game, "spawn_block", "next_piece", count)))


def has_own_shape(game: Game) -> bool:
    shapes = dict(enumerate(game.get("SHAPES", [])))
    return game.get("piece") in shapes and plain(game.get("shape")) == plain(shapes[game["piece"]])


def see_rows(game: Game) -> str:
    board = game.get("board")
    rows = [row for row in board if isinstance(row, list)] if isinstance(board, list) else []
    return SEPARATE if len(set(map(id, rows))) == len(rows) else SHARED


def name_paper(paper: int) -> str:
    return PAPER_NAMES.get(paper, f"colour {paper}")


def see_papers(game: Game) -> list[str]:
    spots = game.computer.screen.spots.values()
    return [f"{character} on {name_paper(paper)}" for character, paper in spots]


def describe_modes(modes: list[int]) -> list[str]:
    """Describe the three flags that the course names, and then all the others together."""
    lines = []
    changed = [now ^ first for now, first in zip(modes[:4], FIRST_MODES)]
    for name, place in MODE_PLACES.items():
        lines.append(f"{name} is {'on' if modes[place] & TERMIOS_FLAGS[name] else 'off'}")
        changed[place] &= ~TERMIOS_FLAGS[name]
    return [*lines, "others have changed" if any(changed) else "the others are as they were"]


def spell_codes(codes: str) -> str:
    """Write a key's codes as the pages do: Esc [ D, or 224 K."""
    names = {"\x1b": "Esc", " ": "Space"}
    numbers = {code: str(ord(code)) for code in codes if not " " < code <= "~"}
    return " ".join({**numbers, **names}.get(code, code) for code in codes)


def see_unread(game: Game) -> list[str]:
    codes = game.system.buffered + "".join(code for _, code in game.computer.keys)
    return [spell_codes(codes)] if codes else []


def see_clears_in_play(game: Game) -> int:
    """A title may be rubbed out before the first key, and a farewell come after the last."""
    counts = game.computer.clears_at_keys or [0, game.computer.screen.clears]
    return counts[-1] - counts[0]


SIGHTS: dict[str, Callable[[Game], object]] = {
    "the board's rows": see_rows,
    "shape is SHAPES[piece]": has_own_shape,
    "the well": lambda game: well_on(game.computer.screen),
    "the well before the last key": lambda game: well_on(game.computer.before_last_key),
    "the panel": lambda game: panel_of(game.computer.screen),
    PREVIEW: see_preview,
    "the screen before the last key": lambda game: game.computer.before_last_key.lines(),
    "the screen at the end": see_last_screen,
    SPILT: lambda game: sorted(game.computer.screen.spilt),
    STRAY_PRINTS: lambda game: game.stray_prints,
    SHARES: see_shares,
    ORDER: lambda game: see_order(game, 300),
    FIRST_PIECES: lambda game: see_order(game, 20),
    OPENINGS: lambda game: " ".join(map(str, dealt(game, "init_game", "piece", 100))),
    WELL_COLORS: lambda game: see_colors(game, in_well=True),
    PREVIEW_COLORS: lambda game: see_colors(game, in_well=False),
    "the screen": lambda game: game.computer.screen.lines(),
    "each character's paper": see_papers,
    "the paper in use": lambda game: name_paper(game.computer.screen.paper),
    "the screen was blanked": lambda game: game.computer.screen.was_blanked,
    "the cursor shows": lambda game: game.computer.screen.cursor_shown,
    FLICKER: see_clears_in_play,
    "the cursor's line": lambda game: game.computer.screen.y,
    "the terminal's modes": lambda game: describe_modes(game.system.modes),
    "the terminal's modes during the play": lambda game: describe_modes(game.modes_at_start),
    "the codes left unread": see_unread,
    TIME_PASSED: lambda game: round(sum(game.times_passed), 2),
    UNSEEN: lambda game: game.computer.waited_unseen,
    PASSED_FIRST: lambda game: round(game.passed_before_key),
    "milliseconds taken": lambda game: round(game.computer.now - game.computer.origin),
    ASLEEP: lambda game: round(game.computer.slept),
    KEY_DELAY: lambda game: round(game.computer.longest_delay),
    LOG.name: lambda game: log_lines(),
}

WELL_SIGHTS = ("the well", "the well before the last key")
PREVIEW_SIGHTS = (PREVIEW, PREVIEW_COLORS)
# The sights whose lines are the screen's, and are numbered in a report.
ON_SCREEN = (
    *WELL_SIGHTS, "the panel", "the screen before the last key", "the screen at the end",
    "the screen",
)  # fmt: skip
OFF_SCREEN = {
    *VARIABLES, TIME_PASSED, PASSED_FIRST, KEY_DELAY, ASLEEP, "the terminal's modes",
    "the terminal's modes during the play",
}  # fmt: skip
COLOR_KEY = "Each number is the color that write was given. What has 0 is left out."
LEGENDS = {
    "the panel": "The panel is the screen to the right of the well.",
    PREVIEW: "The preview is the [] in the panel that are under the word Next.",
    WELL_COLORS: COLOR_KEY,
    PREVIEW_COLORS: COLOR_KEY,
}
