#!/usr/bin/env python3
"""Tetris for the console, in one file: Python 3.9 or newer, on Linux, macOS or Windows.

    python tetris.py                   play the classic game; M opens the menu
    python tetris.py --rules modern    play today's game, with hold and T-spins
    python tetris.py --help            see the other flags

It ports a 500-line C teaching program. Each section uses only those above it:

    1. Rules           shapes, kicks, points and looks, as data
    2. Game            init_game, spawn_block, move_block, rotate_block, check_collision and
                       clear_lines, with their helpers
    3. Screen          draw_game
    4. Platform layer  keys and consoles: termios, or msvcrt on Windows
    5. Files           replays, settings, scores, kept games and the journal
    6. Keys            what each key means, and which of its arrivals count
    7. Pages           playing, watching, the menu and the other lists
    8. Loop            handle_input, game_loop, and the command line

The nine functions named here are the original's: search for "C twin". If this is your first
Tetris, begin with classroom/original.py instead. These words mean the same throughout:

    piece    a kind of tetromino, known by its letter    "T"
    shape    a piece's picture inside its box            (".#.", "###", "...")
    turn     which of a piece's shapes is showing        0, as it spawns
    block    the one piece that is falling               game.piece, .shape, .row and .column
    held     the piece that is put aside for later       game.held
    cell     a (row, column); row 0 is the top one seen  (19, 0), the bottom left corner
    board    the well's rows, with the pieces locked in  {..., 18: "....T.....", 19: "...TTT...."}
    kick     a (rows, columns) nudge to make a turn fit  (0, -1)
    action   one thing that a player does to the game    "rotate"
    time     whole milliseconds of play; `now` is real   1500
    event    a time and an action                        (1500, "rotate")
    replay   a game's setup and its events, as text      "tetris-replay 1\\n1500 rotate\\n"
    key      one thing that the keyboard did             Key("left", PRESS)
    meaning  what a key asks for: a move or a command    "rotate", "pause"
    command  a meaning that a page obeys by itself       "pause"
    page     what has the screen and the keys            the game, the menu, the results
    frame    all that the screen shows at one moment     draw_game(game)
"""

import errno
import io
import math
import os
import random
import re
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from copy import deepcopy
from functools import lru_cache, partial
from itertools import chain, count, islice, zip_longest
from time import localtime, perf_counter, sleep, strftime
from typing import Any, NamedTuple, NoReturn, Optional

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("tetris: the game needs Python 3.9 or newer")

__version__ = "1.1.0"
__all__ = [
    "RULES", "Rules", "Look", "read_shapes", "rotate_clockwise", "filled_cells",
    "ACTIONS", "Setup", "Game", "init_game", "play", "spawn_block", "move_block", "rotate_block",
    "check_collision", "clear_lines", "lock_block", "hard_drop", "block_cells", "drop_distance",
    "View", "draw_game", "frame_text", "frame_difference",
    "BadInput", "format_setup", "format_event", "run_replay", "summarize", "watch", "main",
]  # fmt: skip


# ==================================================================================================
# 1. Rules: everything in which the five games differ
# ==================================================================================================

Cell = tuple[int, int]
Shape = tuple[str, ...]


class BadInput(Exception):
    """Something that the user can put right. The message says what."""


def rotate_clockwise(shape: Shape) -> Shape:
    """Return a new shape, whose rows are the old one's columns read from the bottom up."""
    return tuple("".join(column) for column in zip(*reversed(shape)))


@lru_cache
def filled_cells(shape: Shape) -> tuple[Cell, ...]:
    """List where a shape's # marks are, top row first, counted from the corner of its box."""
    rows = enumerate(shape)
    return tuple((i, j) for i, row in rows for j, mark in enumerate(row) if mark == "#")


def read_shapes(sheet: str) -> dict[str, list[Shape]]:
    """Read the picture under each letter of a sheet, and give every piece its four turns."""
    letters, *lines = sheet.expandtabs().lstrip("\r\n").splitlines() or [""]
    columns = zip_longest(letters, *lines, fillvalue=" ")
    inked = "".join("#" if "".join(column).strip() else " " for column in columns)
    shapes = {}
    for picture in re.finditer("#+", inked):  # A blank column parts each picture from the next.
        left, right = picture.span()
        piece = letters[left:right].strip()
        if len(piece) != 1 or piece in shapes:
            raise BadInput(f"the picture at column {left + 1} needs a letter of its own above it")
        rows = [line[left:right].ljust(right - left) for line in lines]
        turns = [tuple(row.replace(" ", ".") for row in rows if row.strip())]
        for _ in range(3):
            turns.append(rotate_clockwise(turns[-1]))
        shapes[piece] = turns
    return shapes


def unpack_shape(number: int) -> Shape:
    """Decode a shape from 16 bits, where bit b is the cell at row b // 4, column b % 4."""
    marks = "".join("#" if number & (1 << bit) else "." for bit in range(16))
    return marks[0:4], marks[4:8], marks[8:12], marks[12:16]


CLASSIC_SHAPES = read_shapes("""
    I     O     T     S     Z     J     L
    ....  ....  .#..  .##.  ##..  .#..  ..#.
    ####  .##.  ###.  ##..  .##.  .###  ###.
    ....  .##.  ....  ....  ....  ....  ....
    ....  ....  ....  ....  ....  ....  ....
""")

ASCII_SHAPES = read_shapes("""
    O     T     I     J     L     Z
    ##    .#.   ####  ##    ##    ##.
    ##    ###         #.    .#    .##
                      #.    .#
""")

MODERN_SHAPES = read_shapes("""
    I     J     L     S     T     Z     O
    ....  #..   ..#   .##   .#.   ##.   .##
    ####  ###   ###   ##.   ###   .##   .##
    ....  ...   ...   ...   ...   ...
    ....
""")
del MODERN_SHAPES["O"][1:]  # O sits off-centre in its box, so real turns would make it wobble.

TINY_NUMBERS = {  # Each piece's turns. The picture is the first number's, row by row.
    "I": (15, 4369),  # ####
    "L": (23, 785, 116, 547),  # ###/#..
    "J": (71, 275, 113, 802),  # ###/..#
    "T": (39, 305, 114, 562),  # ###/.#.
    "S": (54, 561),  # .##/##.
    "Z": (99, 306),  # ##./.##
    "O": (51,),  # ##/##
}

# The Super Rotation System's kicks out of each turn, clockwise, as published: (right, up).
SRS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
SRS_FOR_I = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)


def modern_kicks(piece: str, turn: int, step: int) -> list[Cell]:
    """Look up the kicks for leaving a turn; turning back undoes the kicks that lead into it."""
    table = SRS_FOR_I if piece == "I" else SRS
    if step == 1:
        return [(-up, right) for right, up in table[turn]]
    return [(up, -right) for right, up in table[turn - 1]]


def ascii_kicks(piece: str, turn: int, step: int) -> list[Cell]:
    """Keep the box's corner still, except that I pivots on its second cell."""
    if piece != "I":
        return [(0, 0)]
    return [(-1, 1)] if turn % 2 == 0 else [(1, -1)]


def ascii_level(start: int, lines: int, score: int) -> int:
    """Count the levels whose first score has been reached."""
    return max(start, sum(score >= first for first in (0, 1500, 8000, 20000, 40000, 75000, 100000)))


def modern_fall_time(level: int) -> int:
    """Follow the Guideline's curve, which is down to a row a millisecond by level 20."""
    steps = min(level, 20) - 1
    return max(1, round(1000 * (0.8 - 0.007 * steps) ** steps))


# What `modern` pays at level 1, by the number of rows cleared.
SPIN_POINTS = {"T-SPIN": (400, 800, 1200, 1600), "MINI T-SPIN": (100, 200, 400)}
ALL_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)
ALL_CLEAR_AGAIN_POINTS = 3200  # For four rows, back to back.
COMBO_POINTS = 50

# Each colour's code on a console with 256, with 16 and with 8, and then a dark shade for its ghost.
COLORS = {
    "cyan": (44, 96, 36, 23), "yellow": (221, 93, 33, 58), "purple": (135, 35, 35, 54),
    "green": (40, 32, 32, 22), "red": (203, 91, 31, 88), "blue": (33, 94, 34, 24),
    "orange": (208, 33, 37, 94), "grey": (244, 90, 37, 240), "magenta": (127, 35, 35, 53),
    "dark cyan": (30, 36, 36, 23), "gold": (178, 93, 33, 58), "light magenta": (207, 95, 35, 90),
    "light blue": (69, 94, 34, 24), "light green": (76, 92, 32, 22),
    "light cyan": (38, 96, 36, 23), "light red": (9, 91, 31, 88),
}  # fmt: skip


class Look(NamedTuple):
    """How a rule set is drawn. A cell is two characters wide, which makes it about square."""

    colors: dict[str, str] = {
        "I": "cyan", "O": "yellow", "T": "purple", "S": "green",
        "Z": "red", "J": "blue", "L": "orange",
    }  # fmt: skip
    tile: str = "  "  # Drawn on the piece's colour. With no tile or no colour, glyphs are drawn.
    glyphs: dict[str, str] = {}  # A piece with no glyph shows its letter twice.
    ghost: str = "[]"
    empty: str = " ."
    wall: str = "|"
    corner: str = "+"
    floor: str = "-"
    heading: str = ""  # This and the next two are filled in by `describe`.
    stats: tuple[str, ...] = ("Score: {score}", "Level: {level}", "Lines: {lines}")
    debug: tuple[str, ...] = ("row: {row}", "column: {column}")
    dark: bool = False  # Whether it brings dark paper, on which lines turn into solid colour.

    def __hash__(self) -> int:
        return hash((self.tile, self.wall))  # Not of every field: a dictionary has no hash.


class Rules(NamedTuple):
    """One game. The engine reads these fields, and never asks for the name."""

    name: str
    shapes: dict[str, list[Shape]]  # Each piece's turns, with the pieces in the bag's order.
    size: tuple[int, int] = (10, 20)
    randomizer: str = "uniform"
    previews: int = 1
    ghost: bool = False
    points: tuple[int, ...] = (0, 100, 300, 500, 800)  # For 0, 1, 2... rows cleared at once.
    level: Callable[[int, int, int], int] = lambda start, lines, score: 1
    fall_time: Callable[[int], int] = lambda level: 500
    kicks: Callable[[str, int, int], Sequence[Cell]] = lambda piece, turn, step: [(0, 0)]
    spawn_column: Callable[[int, Shape], int] = lambda width, shape: (width - 4) // 2
    spawn_row: int = 0
    down_locks: bool = False  # Whether `down` locks a block that cannot fall.
    lock_delay: int = 0  # How long a block may rest. With 0, the next fall locks it.
    hold: bool = False
    bonuses: bool = False  # T-spins, back-to-back, combos and all-clears, all times the level.
    down_points: int = 0  # For each row.
    drop_points: int = 0
    keys: dict[str, str] = {}  # Its own, which win over the common ones.
    look: Look = Look()
    about: str = "A rule set of your own."  # For the menu.

    def __hash__(self) -> int:
        return hash(self.name)


WASD = {"a": "left", "d": "right", "s": "down", "w": "rotate"}

CLASSIC = Rules(
    "classic",
    CLASSIC_SHAPES,
    points=(0, 10, 30, 60, 100),
    level=lambda start, lines, score: start + lines // 5,
    fall_time=lambda level: max(150, 1000 - 80 * (level - 1)),
    kicks=lambda piece, turn, step: [(0, 0), (0, -1), (0, 1), (0, -2), (0, 2)],
    keys={"a": "rotate", "d": "debug"},
    look=Look(tile="[]", ghost="::", wall="##", corner="##", floor="#"),
    about="The C tutorial's game: one preview, and faster every five lines.",
)

ASCII = Rules(
    "ascii",
    ASCII_SHAPES,
    size=(12, 15),
    previews=0,
    points=(0, 100, 300, 700, 1500),
    level=ascii_level,
    fall_time=lambda level: (420, 315, 245, 175, 140, 105, 70)[min(level, 7) - 1],
    kicks=ascii_kicks,
    spawn_column=lambda width, shape: width // 2 - len(shape[0]) // 2,
    down_locks=True,
    keys=WASD,
    look=Look(
        colors={}, tile="", empty="  ", wall="!", corner="~", floor="~",
        glyphs={"O": "# ", "T": "X ", "I": "@ ", "J": "O ", "L": "& ", "Z": "Z "},
        heading="[LEVEL: {level} | SCORE: {score}]",
        debug=("x: {column}", "y: {row}", "width: {width}", "height: {height}"),
    ),
    about="ASCII-Tetris: six pieces in a wide, low well, with no preview.",
)  # fmt: skip

TINY = Rules(
    "tiny",
    {piece: [unpack_shape(number) for number in turns] for piece, turns in TINY_NUMBERS.items()},
    previews=0,
    points=(0,),
    down_locks=True,
    keys=WASD,
    look=Look(
        colors={"I": "light blue", "L": "light green", "J": "light cyan", "T": "light red",
                "S": "light magenta", "Z": "magenta", "O": "gold"},
        tile="", empty="  ", glyphs={"I": "11", "O": "##"}, stats=("Lines: {lines}",),
    ),
    about="The 88-line game: no score, one speed, and it turns the other way.",
)  # fmt: skip

CSHARP = Rules(
    "csharp",
    CLASSIC_SHAPES,
    keys={"space": "rotate", "enter": "drop"},
    look=Look(
        colors={"I": "dark cyan", "O": "yellow", "T": "magenta", "S": "green",
                "Z": "red", "J": "blue", "L": "orange"},
        empty="  ", stats=("Score: {score}", "Lines: {lines}", "Press Esc to quit"),
    ),
    about="The C# tutorial's game: one speed, Space turns and Enter drops.",
)  # fmt: skip

MODERN = Rules(
    "modern",
    MODERN_SHAPES,
    randomizer="bag",
    previews=5,
    ghost=True,
    level=lambda start, lines, score: start + lines // 10,
    fall_time=modern_fall_time,
    kicks=modern_kicks,
    spawn_row=-2,
    lock_delay=500,
    hold=True,
    bonuses=True,
    down_points=1,
    drop_points=2,
    keys={"x": "rotate", "a": "rotate-half", "c": "hold"},
    look=Look(dark=True),
    about="Today's game: hold, ghost, five previews and T-spins.",
)

OUR_RULES = CLASSIC, ASCII, TINY, CSHARP, MODERN
RULES = {rules.name: rules for rules in OUR_RULES}  # A program may add its own.


# ==================================================================================================
# 2. Game: the logic, with no clock, no keyboard and no screen
# ==================================================================================================

EMPTY, RUBBLE = ".", "X"
HIDDEN_ROWS = 8  # Above row 0. The stack can reach row -3, and a kick can lift a box to -8.
RUNNING, OVER, WON = "running", "over", "won"
MODES = {
    "marathon": "Play until the well fills.",
    "sprint": "Clear 40 lines, as quickly as you can.",
    "ultra": "Score all that you can in two minutes.",
    "dig": "Dig out every grey row, as quickly as you can.",
}
RACES = ("sprint", "dig")  # The modes in which the best game is the quickest.
SPRINT_LINES = 40
ULTRA_TIME = 120_000


class Setup(NamedTuple):
    """All that is chosen before a game begins. What is left empty follows the rules."""

    rules: Rules = CLASSIC
    mode: str = "marathon"
    level: int = 1
    size: Optional[tuple[int, int]] = None
    randomizer: str = ""
    seed: int = 0
    pieces: str = ""  # Dealt in this order, over and over.
    rows: tuple[str, ...] = ()  # Resting on the floor from the start.


class Game:
    """The original's three kinds of data: the board, the block and the state."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rules = setup, setup.rules
        self.width, self.height = setup.size or setup.rules.size
        self.board: dict[int, str] = {}  # Not a list, in which row -1 would mean the floor.

        self.piece = ""
        self.shape: Shape = ()
        self.turn = self.row = self.column = 0  # The row and column of the box's top left corner.

        self.state = RUNNING
        self.score = self.lines = self.locked = self.garbage = 0
        self.level = setup.rules.level(setup.level, 0, 0)
        self.time = self.next_fall = self.locked_at = 0
        self.clears: list[int] = []  # How many rows went in each clear so far.
        self.before_clear: dict[int, str] = {}  # The board at the last lock, if that cleared rows.

        self.random = random.Random(setup.seed)
        self.bag: list[str] = []
        self.queue: list[str] = []  # The pieces to come.
        self.dealt = 0

        # Only `modern` needs the rest.
        self.held = ""
        self.may_hold = True
        self.rested = self.restarts = self.lowest_row = 0  # For the lock delay.
        self.kick: Optional[int] = None  # Which kick the last movement used, if it was a turn.
        self.combo = self.spins = 0
        self.back_to_back = False
        self.awards: list[str] = []  # The names of the latest feat, and the lock that earned it.
        self.awarded = 0


def init_game(setup: Setup = Setup()) -> Game:
    """Set up a new game, with its first block in the air. C twin: initGame."""
    game = Game(setup)
    set_board(game, make_rubble(game) if setup.mode == "dig" and not setup.rows else setup.rows)
    for _ in range(game.rules.previews):
        game.queue.append(deal_piece(game))
    if not spawn_block(game):
        game.state = OVER
    return game


def spawn_block(game: Game, piece: str = "") -> bool:
    """Put the next piece, or the one given, at the top; False if no room. C twin: spawnBlock."""
    if not piece:
        game.queue.append(deal_piece(game))
        piece = game.queue.pop(0)
    game.piece, game.turn, game.shape = piece, 0, game.rules.shapes[piece][0]
    game.row, game.column = game.rules.spawn_row, game.rules.spawn_column(game.width, game.shape)
    game.next_fall = game.time + fall_time(game)
    if check_collision(game, game.shape, game.row, game.column):
        return False
    enter_well(game)  # This, and each note_movement below, matters only in `modern`.
    return True


def move_block(game: Game, rows: int, columns: int) -> bool:
    """Test the new place, then move there; False if it is blocked. C twin: moveBlock."""
    if check_collision(game, game.shape, game.row + rows, game.column + columns):
        return False
    game.row += rows
    game.column += columns
    note_movement(game, restart=columns != 0)
    return True


def rotate_block(game: Game, step: int = 1) -> bool:
    """Go to the next turn, or with -1 the one before; False if blocked. C twin: rotateBlock."""
    turns = game.rules.shapes[game.piece]
    turn = (game.turn + step) % len(turns)
    kick = rotate_with_kick(game, turns[turn], game.rules.kicks(game.piece, game.turn, step))
    if kick is None:
        return False
    game.turn = turn
    note_movement(game, restart=True, kick=kick)
    return True


def rotate_with_kick(game: Game, shape: Shape, kicks: Sequence[Cell]) -> Optional[int]:
    """Give the block a new shape at the first kick that fits, and return that kick's index."""
    for index, (rows, columns) in enumerate(kicks):
        if not check_collision(game, shape, game.row + rows, game.column + columns):
            game.shape, game.row, game.column = shape, game.row + rows, game.column + columns
            return index
    return None


def check_collision(game: Game, shape: Shape, top: int, left: int) -> bool:
    """Would a shape, with its box's corner here, hit anything? C twin: checkCollision."""
    for box_row, box_column in filled_cells(shape):
        row, column = top + box_row, left + box_column
        if row not in game.board or not 0 <= column < game.width:
            return True
        if game.board[row][column] != EMPTY:
            return True
    return False


def clear_lines(game: Game) -> int:
    """Remove the full rows, let the others fall, and return the count. C twin: clearLines."""
    # Keeping the other rows, instead of deleting these, cannot skip the second of two full ones.
    kept = [line for line in game.board.values() if EMPTY in line]
    cleared = len(game.board) - len(kept)
    if cleared:
        set_board(game, kept)
    return cleared


def set_board(game: Game, lines: Sequence[str]) -> None:
    """Rest these rows on the floor, with empty ones above them."""
    air = [EMPTY * game.width] * (HIDDEN_ROWS + game.height - len(lines))
    game.board = dict(enumerate([*air, *lines], start=-HIDDEN_ROWS))


def block_cells(game: Game) -> list[Cell]:
    """List the board's cells that the block covers, top row first."""
    return [(game.row + row, game.column + column) for row, column in filled_cells(game.shape)]


def stamp(board: dict[int, str], cells: Iterable[Cell], mark: str) -> None:
    """Write a mark into some cells of a board."""
    for row, column in cells:
        board[row] = board[row][:column] + mark + board[row][column + 1 :]


def get_score(game: Game, cleared: int) -> int:
    """Look up the points for clearing rows; more rows than the table lists earn its last entry."""
    points = game.rules.points
    return points[min(cleared, len(points) - 1)]


def lock_block(game: Game) -> None:
    """Merge the block into the board, clear, score, update the level, and spawn the next."""
    cells, spin = block_cells(game), find_spin(game)
    stamp(game.board, cells, game.piece)
    merged, cleared = dict(game.board), clear_lines(game)
    count_lock(game, cleared, merged)
    points = get_score(game, cleared)
    game.score += add_bonuses(game, points, cleared, spin) if game.rules.bonuses else points
    game.level = game.rules.level(game.setup.level, game.lines, game.score)
    game.may_hold = True
    if game.setup.mode in RACES and rows_left(game) == 0:
        game.state = WON
    elif all(row < 0 for row, _ in cells) or not spawn_block(game):
        game.state = OVER


def count_lock(game: Game, cleared: int, merged: dict[int, str]) -> None:
    """Keep the tallies of a lock, and for the flash, the board as it was before any clear."""
    game.locked, game.locked_at = game.locked + 1, game.time
    game.lines += cleared
    game.before_clear = merged if cleared else {}
    if cleared:
        game.clears.append(cleared)


def fall_time(game: Game) -> int:
    """Give the time between falls. It is never 0, or time could not move on."""
    time = game.rules.fall_time(game.level)
    return time if time > 0 else 1


def rows_left(game: Game) -> int:
    """Count the rows that a sprint or a dig has still to clear."""
    if game.setup.mode == "dig":
        return sum(RUBBLE in line for line in game.board.values())
    return max(0, SPRINT_LINES - game.lines)


def make_rubble(game: Game) -> list[str]:
    """Make the rows for a dig. Each has one hole, which is never under the one above."""
    chance = random.Random(game.setup.seed)  # Its own, so the pieces are those of any other mode.
    hole, rows = int(chance.random() * game.width), []
    for _ in range(min(10, game.height // 2)):
        rows.append(rubble_row(game, hole))
        hole = (hole + 1 + int(chance.random() * (game.width - 1))) % game.width
    return rows


def rubble_row(game: Game, hole: int) -> str:
    """Make a grey row with a hole in one column."""
    return RUBBLE * hole + EMPTY + RUBBLE * (game.width - hole - 1)


def raise_garbage(game: Game, hole: int) -> None:
    """Push a grey row in under the stack, as an opponent's clear does. It may lift the block."""
    if not 0 <= hole < game.width:
        raise BadInput(f"garbage needs a column from 0 to {game.width - 1}, not {hole}")
    top, *others = game.board.values()
    game.garbage += 1
    if top.strip(EMPTY):
        game.state = OVER
        return
    set_board(game, [*others, rubble_row(game, hole)])
    if check_collision(game, game.shape, game.row, game.column):
        if check_collision(game, game.shape, game.row - 1, game.column):
            game.state = OVER
        else:
            game.row -= 1  # Not by move_block: a lift changes no timer and spoils no T-spin.


def drop_distance(game: Game) -> int:
    """Count the rows that the block could fall."""
    air, stack_top = EMPTY * game.width, game.row  # For speed, first skip the empty rows.
    while game.board.get(stack_top) == air:
        stack_top += 1
    rows = max(0, stack_top - game.row - len(game.shape))
    while not check_collision(game, game.shape, game.row + rows + 1, game.column):
        rows += 1
    return rows


def hard_drop(game: Game) -> None:
    """Let the block fall to rest, and lock it."""
    rows = drop_distance(game)
    if rows:
        move_block(game, rows, 0)
    game.score += rows * game.rules.drop_points
    lock_block(game)


def soft_drop(game: Game) -> None:
    """Move the block down a row."""
    if move_block(game, 1, 0):
        game.score += game.rules.down_points
    elif game.rules.down_locks:
        lock_block(game)


def deal_piece(game: Game) -> str:
    """Deal the next of the pieces that were asked for, or else one by chance."""
    game.dealt += 1
    if game.setup.pieces:
        return game.setup.pieces[(game.dealt - 1) % len(game.setup.pieces)]
    pieces = list(game.rules.shapes)
    if (game.setup.randomizer or game.rules.randomizer) == "bag":
        return draw_from_bag(game.bag, pieces, game.random)
    return pieces[int(game.random.random() * len(pieces))]  # The original's rand() % 7.


def draw_from_bag(bag: list[str], pieces: Sequence[str], chance: random.Random) -> str:
    """Take one piece out of the bag, which is first refilled if it is empty."""
    if not bag:
        bag.extend(pieces)
    # Replays must deal alike for ever, and Python promises that of random(), not of shuffle().
    return bag.pop(int(chance.random() * len(bag)))


# ---- What only `modern` needs. To follow the original, skip to "The one door". -------------------

LOCK_RESTARTS = 15
CLEAR_NAMES = ("", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS")
T_CORNERS = ((0, 0), (0, 2), (2, 2), (2, 0))  # Clockwise, so turn n points between n and n + 1.


def enter_well(game: Game) -> None:
    """Start a block's lock delay afresh, and bring one that spawned above the well into view."""
    game.lowest_row = -HIDDEN_ROWS
    note_movement(game, restart=False)
    if game.row < 0:
        move_block(game, 1, 0)


def note_movement(game: Game, restart: bool, kick: Optional[int] = None) -> None:
    """Remember a movement, for T-spins and for the lock delay."""
    game.kick = kick
    bottom_row = game.row + filled_cells(game.shape)[-1][0]
    if bottom_row > game.lowest_row:
        game.lowest_row, game.rested, game.restarts = bottom_row, 0, LOCK_RESTARTS
    elif restart and game.rested and game.restarts:
        game.rested, game.restarts = 0, game.restarts - 1


def is_resting(game: Game) -> bool:
    """Is the lock delay running?"""
    if not game.rules.lock_delay:
        return False
    return check_collision(game, game.shape, game.row + 1, game.column)


def rest_until(game: Game, time: int) -> None:
    """Count time toward the lock. The falls that are skipped meanwhile still keep their beat."""
    game.rested += time - game.time
    if game.next_fall <= time:
        skipped = (time - game.next_fall) // fall_time(game) + 1
        game.next_fall += skipped * fall_time(game)


def hold_block(game: Game) -> None:
    """Swap the block for the held piece, or for the next one, once between locks."""
    if game.rules.hold and game.may_hold:
        newcomer, game.held, game.may_hold = game.held, game.piece, False
        if not spawn_block(game, newcomer):
            game.state = OVER


def find_spin(game: Game) -> str:
    """Name the T-spin that locking now would be, if any."""
    if not game.rules.bonuses or game.piece != "T" or game.kick is None:
        return ""
    filled = [check_collision(game, ("#",), game.row + i, game.column + j) for i, j in T_CORNERS]
    if filled.count(True) < 3:
        return ""
    beside_point = filled[game.turn] and filled[(game.turn + 1) % 4]
    return "T-SPIN" if beside_point or game.kick == len(SRS[0]) - 1 else "MINI T-SPIN"


def add_bonuses(game: Game, points: int, cleared: int, spin: str) -> int:
    """Return the points for a lock with all its bonuses, and keep their names for the screen."""
    rows = min(cleared, 4)
    points = SPIN_POINTS[spin][rows] if spin else points
    awards = [spin, CLEAR_NAMES[rows]]
    game.spins += bool(spin)
    game.combo = game.combo + 1 if cleared else 0
    if cleared:
        difficult = rows == 4 or bool(spin)
        again, game.back_to_back = difficult and game.back_to_back, difficult
        if again:
            points += points // 2
            awards.append("BACK-TO-BACK")
        if game.combo > 1:
            points += COMBO_POINTS * (game.combo - 1)
            awards.append(f"COMBO {game.combo - 1}")
        if not any(line.strip(EMPTY) for line in reversed(game.board.values())):
            points += ALL_CLEAR_AGAIN_POINTS if again and rows == 4 else ALL_CLEAR_POINTS[rows]
            awards.append("ALL CLEAR")
    if any(awards):
        game.awards, game.awarded = [name for name in awards if name], game.locked
    return points * game.level


# ---- The one door: a keyboard, a replay, a bot and a test all come in through `play`. ------------

ACTIONS: dict[str, Callable[[Game], object]] = {
    "left": lambda game: move_block(game, 0, -1),
    "right": lambda game: move_block(game, 0, 1),
    "down": soft_drop,
    "drop": hard_drop,
    "rotate": rotate_block,
    "rotate-back": lambda game: rotate_block(game, -1),
    "hold": hold_block,
    "end": lambda game: None,  # Only lets time pass.
}
GARBAGE = "garbage "  # With a column, as in "garbage 3". It is an event, but no key's action.


def play(game: Game, time: int, action: str = "end") -> None:
    """Let everything happen that is due up to `time`, and then do the action."""
    if game.setup.mode == "ultra":
        time = min(time, ULTRA_TIME)
    while game.state == RUNNING and game.time < time:
        pass_time(game, time)
    if game.state == RUNNING and game.setup.mode == "ultra" and game.time == ULTRA_TIME:
        game.state = WON
    if game.state == RUNNING and action.startswith(GARBAGE):
        raise_garbage(game, int(action.removeprefix(GARBAGE)))
    elif game.state == RUNNING:
        ACTIONS[action](game)


def next_due(game: Game) -> int:
    """Give the time at which the block will fall or lock, if it is left alone."""
    return game.time + game.rules.lock_delay - game.rested if is_resting(game) else game.next_fall


def pass_time(game: Game, limit: int) -> None:
    """Jump to the next fall or lock and do it, or stop at the limit if that comes first."""
    due = next_due(game)
    time = min(due, limit)
    if is_resting(game):
        rest_until(game, time)
    elif time == due:
        game.next_fall += fall_time(game)
    game.time = time
    if time == due and not move_block(game, 1, 0):
        lock_block(game)


# ==================================================================================================
# 3. Screen: from a game to a frame, and from two frames to the text to write
# ==================================================================================================

# A terminal obeys escape sequences: the Esc character, "[", some numbers, and a letter.
HOME = "\x1b[H"  # Cursor to the top left corner.
GO_TO = "\x1b[{};{}H"  # Cursor to a row and a column, counted from 1.
CLEAR = "\x1b[2J"  # Blank the screen. Doing this for every frame is what makes games flicker.
STYLE = "\x1b[{}m"  # 0 is plain, 1 bold, 30 black ink; 38;5;n is ink n and 48;5;n is paper n.

Spot = tuple[str, str]  # One character on the screen, and its style.
Line = tuple[Spot, ...]
Frame = list[tuple[Line, ...]]  # Each row is the lines that stand side by side in it.

PLAIN, BOLD = "", "0;1"
BLANK = (" ", PLAIN)
PALETTES = (256, 16, 8)  # How many colours a console may have. With none, the palette is 0.
SHADES = {  # The pieces' colours, and some that are left out where there are fewer than 256.
    **COLORS, **{f"{name} ghost": (codes[3], 0, 0) for name, codes in COLORS.items()},
    "well": (234, 0, 0), "dots": (238, 0, 0), "walls": (239, 0, 0), "page": (236, 0, 0),
    "text": (253, 0, 0), "faint": (247, 90, 37),
}  # fmt: skip
SKY, INSIDE, FLASH = " ", "_", "="  # Marks for drawing only. So is a small letter, for a ghost.
SOLID = str.maketrans("|+-[]", "     ")  # On dark paper, colour does the work of these.
READY, PAUSED, ENDED = "ready", "paused", "ended"  # States of which a game itself knows nothing.
BANNERS = {READY: "READY", PAUSED: "PAUSED", OVER: "GAME OVER", WON: "FINISHED", ENDED: "THE END"}
PANEL_WIDTH, PANEL_HEIGHT, PAGE_WIDTH, USUAL_HEIGHT = 12, 16, 48, 23


class View(NamedTuple):
    """What a frame shows besides the game itself."""

    window: tuple[int, int] = (80, 24)
    color: bool = True
    ghost: bool = False
    debug: bool = False
    flash: bool = False
    state: str = ""  # Shown in place of the game's own.
    notes: tuple[str, ...] = ()  # Beside the well. One that starts with ">" stands out.
    palette: int = 256
    help: tuple[str, ...] = ()  # Such as "Q quit", with the most needed last.
    best: str = ""  # The result to beat.


class Layout:
    """Where the parts of a game stand in a window. What is drawn for one is remembered."""

    def __init__(self, rules: Rules, size: Cell, window: tuple[int, int], palette: int) -> None:
        self.rules, self.look, self.size, self.window = rules, rules.look, size, window
        self.palette, self.dark = palette, rules.look.dark and palette == 256
        self.sky = max(0, -rules.spawn_row)  # The rows above the well in which a block appears.
        self.measure(3)
        while self.too_small and self.scale > 1:  # Take the largest cells that fit.
            self.measure(self.scale - 1)
        margin = (window[0] - self.well_width) // 2
        self.gap = 2 if margin > PANEL_WIDTH + 1 else 1
        self.side = margin - self.gap  # The width of each panel.
        self.spare_rows = window[1] - self.height - bool(self.look.heading)

    def measure(self, scale: int) -> None:
        """Measure the well with its walls, the height of the panels, and the window needed."""
        self.well_width = 2 * (self.size[0] * scale + len(self.look.wall))
        self.height = max((self.sky * scale or 1) + self.size[1] * scale + 1, PANEL_HEIGHT)
        width = max(self.well_width + 2 * PANEL_WIDTH * scale, PAGE_WIDTH * scale)
        height = self.height + bool(self.look.heading)
        height = height if scale == 1 else max(height, USUAL_HEIGHT * scale)
        self.scale, self.needed = scale, (width, height)
        self.too_small = width > self.window[0] or height > self.window[1]


make_layout = lru_cache(maxsize=4)(Layout)


def draw_game(game: Game, view: View = View()) -> Frame:
    """Draw the well between its panels, in the middle of the window. C twin: drawGame."""
    palette, (width, height) = view.palette * view.color, view.window
    layout = make_layout(game.rules, (game.width, game.height), view.window, palette)
    if layout.too_small:
        notice = ["Need {}x{}".format(*layout.needed), "Window too small", "PAUSED"]
        return [(paint(0, text[: width - 1]),) for text in [*notice, "Ctrl-C quits."][:height]]
    awards = tuple(game.awards) if game.locked - game.awarded < 2 else ()
    stats = list_stats(game, view.best)
    left = draw_left(layout, game.setup.mode, game.held, game.may_hold, stats, awards)
    notes = (*view.notes, *list_debug(game, view)) if view.debug else view.notes
    right = draw_right(layout, tuple(game.queue), notes, view.help)
    above: Frame = [()] * (max(0, layout.spare_rows - 1) // 2)
    if layout.look.heading:
        above.append((paint(0, describe(game, layout.look.heading).center(width)[:width]),))
    below = [(draw_help(palette, view.help, width),)] if layout.spare_rows else []
    return [*above, *zip(left, draw_well(game, view, layout), right), *below]


# ---- The well ------------------------------------------------------------------------------------


def draw_well(game: Game, view: View, layout: Layout) -> list[Line]:
    """Draw the board with the block and its ghost. The banner never hides any of them."""
    board, floor = mark_board(game, view), draw_floor(layout)
    lines = [] if layout.sky else [floor]
    for row in range(-layout.sky, game.height):
        lines += draw_row(layout, board[row], row >= 0)
    lines.append(floor)
    if word := BANNERS.get(view.state or game.state):
        top_is_taken = layout.sky and board[-layout.sky].strip(EMPTY)
        lines[-1 if top_is_taken else 0] = draw_bar(layout.palette, word, layout.well_width)
    return lines + [(BLANK,) * layout.well_width] * (layout.height - len(lines))


def mark_board(game: Game, view: View) -> dict[int, str]:
    """Copy the board, and mark the block on it, and its ghost or else the rows just cleared."""
    board, flash = game.board.copy(), view.flash and game.before_clear
    if flash:
        for row, line in game.before_clear.items():
            board[row] = line if EMPTY in line else FLASH * game.width
    if game.state == RUNNING:
        cells = block_cells(game)
        if view.ghost and not flash:
            fall = drop_distance(game)
            stamp(board, [(row + fall, column) for row, column in cells], game.piece.lower())
        stamp(board, cells, game.piece)
    return board


@lru_cache(maxsize=256)  # So a move draws anew only the rows that it touches.
def draw_row(layout: Layout, marks: str, walled: bool) -> list[Line]:
    """Draw a row of the well, or of the sky above it."""
    wall = draw_edge(layout, layout.look.wall)
    if not walled:
        wall, marks = (BLANK,) * len(wall), marks.replace(EMPTY, SKY)
    return [wall + line + wall for line in draw_marks(layout, marks)]


@lru_cache(maxsize=4)
def draw_floor(layout: Layout) -> Line:
    """Draw the floor, which is also the roof of a well that has no sky."""
    corner, width = layout.look.corner, layout.well_width - 2 * len(layout.look.corner)
    return draw_edge(layout, f"{corner}{layout.look.floor * width:{width}.{width}}{corner}")


def draw_edge(layout: Layout, text: str) -> Line:
    """Draw a part of the walls or the floor."""
    if layout.dark:
        return paint(256, text.translate(SOLID), "text", "walls")
    return paint(layout.palette, text, "grey")


def draw_marks(layout: Layout, marks: str) -> list[Line]:
    """Draw cells side by side. Large cells take more than one line."""
    return [tuple(chain(*parts)) for parts in zip(*(draw_cell(layout, mark) for mark in marks))]


@lru_cache(maxsize=128)
def draw_cell(layout: Layout, mark: str) -> list[Line]:
    """Draw one mark of the board, at the layout's scale."""
    (text, ink, paper), scale = choose_tile(layout, mark), layout.scale
    texts = [text * scale] * scale
    if mark == EMPTY:  # One dot is enough, however large the cell.
        texts = [part.rjust(2 * scale) for part in [""] * (scale - 1) + [text]]
    return [paint(layout.palette, it, ink, paper, mark.isalpha() and not paper) for it in texts]


def choose_tile(layout: Layout, mark: str) -> tuple[str, str, str]:
    """Give a mark's two characters, its ink and its paper."""
    look, dark = layout.look, layout.dark
    color, paper = look.colors.get(mark.upper(), "grey"), "well" * dark
    glyph = look.glyphs.get(mark, "%%" if mark == RUBBLE else mark * 2)
    specials = {
        SKY: ("  ", "", ""),
        INSIDE: ("  ", "", paper),
        EMPTY: (look.empty, "dots" if dark else "grey", paper),
        FLASH: ("  ", "", "text") if dark else ("==", "", "yellow"),
    }
    if mark in specials:
        return specials[mark]
    if mark.islower():
        return look.ghost.translate(SOLID if dark else {}), color, f"{color} ghost" * dark
    if look.tile and layout.palette:
        return look.tile if owns_color(layout, mark) else glyph, "", color
    return glyph, color if mark in look.colors or dark else "", paper


def owns_color(layout: Layout, piece: str) -> bool:
    """Is this the first piece to have its colour here? A later one must show its glyph too."""
    colors, index = {**layout.look.colors, RUBBLE: "grey"}, PALETTES.index(layout.palette)
    owners = {COLORS[color][index]: owner for owner, color in reversed(colors.items())}
    return piece in owners.values()


# ---- The panels ----------------------------------------------------------------------------------


def list_stats(game: Game, best: str) -> str:
    """Write the numbers that the mode is about, as lines such as "Score: 40"."""
    mode, texts = game.setup.mode, game.rules.look.stats
    if mode == "ultra":  # Whole seconds: showing hundredths would take a hundred frames a second.
        left = format_time(ULTRA_TIME - game.time // 1000 * 1000)[:-3]
        texts = f"Time left: {left}", *(text for text in texts if text != "Level: {level}")
    elif mode in RACES:
        texts = (
            f"{'Lines' if mode == 'sprint' else 'Rows'} left: {rows_left(game)}",
            f"Time: {format_time(game.time)[:-3]}",
            f"Pieces/s: {format_pace(game.locked, game.locked_at)}",
            *(text for text in texts if text not in Look().stats),
        )
    return describe(game, "\n".join(texts)) + (f"\nBest: {best}" if best else "")


def list_debug(game: Game, view: View) -> list[str]:
    """Write the original's debug panel."""
    texts = ["Debug", "score: {score}", "level: {level}", "piece: {piece}", *game.rules.look.debug]
    return [*(describe(game, text) for text in texts), f"state: {view.state or game.state}"]


def describe(game: Game, template: str) -> str:
    """Fill in a text such as "Score: {score}"."""
    return template.format(
        score=game.score, level=game.level, lines=game.lines, piece=game.piece,
        row=game.row, column=game.column, width=len(game.shape[0]), height=len(game.shape),
    )  # fmt: skip


def format_time(time: float) -> str:
    """Write a time as a stopwatch does: 1:05.25."""
    seconds, hundredths = divmod(int(time) // 10, 100)
    return f"{seconds // 60}:{seconds % 60:02}.{hundredths:02}"


def counted(number: int, unit: str) -> str:
    """Write "1 line" or "1,200 lines"."""
    return f"{number:,} {unit}" + "s" * (number != 1)


def format_pace(locked: int, time: int) -> str:
    """Write how many pieces were locked in a second."""
    return f"{1000 * locked / time if time else 0:.2f}"


@lru_cache(maxsize=4)
def draw_left(
    layout: Layout, mode: str, held: str, may_hold: bool, stats: str, awards: tuple[str, ...]
) -> list[Line]:
    """Draw the game's name, the held piece, the numbers and the latest feat, against the well."""
    write = partial(draw_words, layout, layout.side)
    lines = pad(write(f"{layout.rules.name} {mode}", "grey"), layout.sky * layout.scale or 3)
    if layout.rules.hold:  # A piece that cannot be swapped now is drawn as its ghost.
        lines += [*draw_box(layout, "HOLD", [held if may_hold else held.lower()]), ()]
    for text in stats.splitlines():
        label, _, value = text.partition(": ")
        lines += [*write(label.upper() if value else label, "grey"), *write(value, bold=True), ()]
    for award in awards:
        lines += write(award, "blue" if award in CLEAR_NAMES else "orange", bold=True)
    blank, gap = (BLANK,) * layout.side, (BLANK,) * layout.gap
    return [blank[len(line) :] + line + gap for line in squeeze(lines, layout.height)]


@lru_cache(maxsize=4)
def draw_right(
    layout: Layout, queue: tuple[str, ...], notes: tuple[str, ...], help: tuple[str, ...]
) -> list[Line]:
    """Draw the coming pieces and the notes, for which the spare previews make room."""
    notes += () if layout.spare_rows else help[-3:]  # In place of the help line.
    lines = texts = [line for note in notes for line in draw_note(layout, note)]
    for previews in range(len(queue), 0, -1):
        box = draw_box(layout, "NEXT", queue[:previews])
        lines = [*pad([], layout.sky * layout.scale), *box, (), *texts]
        if len(lines) <= layout.height:
            break
    return [(BLANK,) * layout.gap + line for line in squeeze(lines, layout.height)]


def draw_box(layout: Layout, title: str, marks: Sequence[str]) -> list[Line]:
    """Draw pieces one under another, without the empty edges of their boxes, below a title."""
    pictures: list[Line] = [()]
    for mark in marks:
        shape = layout.rules.shapes[mark.upper()][0] if mark else ()
        columns = [column for _, column in filled_cells(shape)]
        rows = [row[min(columns) : max(columns) + 1] for row in shape if "#" in row]
        rows = [row.replace("#", mark).replace(".", INSIDE) for row in rows]
        lines = [line for row in rows for line in draw_marks(layout, row)]
        pictures += [*pad(lines, 2 * layout.scale), ()]
    width = min(layout.side, max(8 * layout.scale + 4, *map(len, pictures)))
    paper = draw_cell(layout, INSIDE)[0][:1] * width
    centred = [(paper[: (width - len(line)) // 2] + line + paper)[:width] for line in pictures]
    return [draw_edge(layout, title.center(width)), *centred]


def draw_note(layout: Layout, note: str) -> list[Line]:
    """Draw a note: one that starts with ">" stands out, and so does what follows ": "."""
    width = layout.side - 1  # An old console scrolls if its very last spot is written.
    label, colon, value = note.partition(": ")
    write = partial(draw_words, layout, width)
    if note.startswith(">"):
        return write(note, paper="yellow")
    if len(note) > width:
        return write(label + colon, "grey") + write(value, bold=True)
    return [paint(layout.palette, label + colon, "grey") + paint(layout.palette, value, bold=True)]


def draw_words(
    layout: Layout, width: int, text: str, ink: str = "", paper: str = "", bold: bool = False
) -> list[Line]:
    """Draw a text on as many lines as it needs."""
    return [paint(layout.palette, line, ink, paper, bold) for line in wrap(text, width)]


def wrap(text: str, width: int) -> list[str]:
    """Break a text into lines: each ends at the last word that fits, or else at the edge."""
    return re.findall(rf"\S.{{0,{width - 1}}}(?<=\S)(?!\S)|\S{{{width}}}", text)


def pad(lines: list[Line], height: int) -> list[Line]:
    """Add blank lines until there are at least this many."""
    return lines + [()] * (height - len(lines))


def squeeze(lines: list[Line], height: int) -> list[Line]:
    """Make a panel exactly this high. One that is too long loses its lowest gaps first."""
    gaps = [index for index, line in enumerate(lines) if not line]
    lost = gaps[::-1][: max(0, len(lines) - height)]
    return pad([line for index, line in enumerate(lines) if index not in lost], height)[:height]


# ---- Pages that are lists of rows ----------------------------------------------------------------


class Row(NamedTuple):
    """One row of a page. The cursor passes over a row that cannot be chosen."""

    label: str = ""
    value: str = ""
    choose: Optional[Callable[[], object]] = None  # What Enter does.
    about: str = ""  # Shown while the cursor is on it.
    change: Optional[Callable[[int], object]] = None  # What Left and Right do, given -1 or 1.


def draw_list(view: View, title: str, rows: list[Row], chosen: int, about: str) -> list[Line]:
    """Draw a title, the rows that fit around the chosen one, and some words about that."""
    palette, width = view.palette * view.color, min(PAGE_WIDTH, view.window[0] - 1) - 2
    words = wrap(about, width - 2)[:8]
    words += [""] * (3 - len(words)) * any(row.about for row in rows)  # So the page keeps its size.
    room = max(1, view.window[1] - len(words) - 5)
    first = max(0, min(chosen - room // 2, len(rows) - room))
    column = max((len(row.label) for row in rows if row.value), default=0)
    texts = [(" ^" if first else "", "faint", "page")]
    for index, row in islice(enumerate(rows), first, first + room):
        value = f"< {row.value} >" if row.change and index == chosen else "  " + row.value
        if index == chosen:
            texts.append((f"> {row.label.ljust(column)} {value}", "", "cyan"))
        else:
            ink = "text" if row.choose or row.value or index == 0 else "faint"
            texts.append((f"  {row.label.ljust(column)} {value}", ink, "page"))
    more = " v" if first + room < len(rows) else ""
    texts += [(text, "faint", "page") for text in [more, *(" " + line for line in words)]]
    solid = SOLID if palette == 256 else {}
    edge = paint(palette, "|".translate(solid), "faint", "page")
    lines = [paint(palette, f"{text:{width}.{width}}", ink, paper) for text, ink, paper in texts]
    foot = paint(palette, f"+{'-' * width}+".translate(solid), "faint", "page")
    return [draw_bar(palette, title, width + 2), *(edge + line + edge for line in lines), foot]


def draw_over(behind: Frame, lines: list[Line], view: View) -> Frame:
    """Put a list in the middle of the window, over what is behind it, with the help line."""
    width, height = view.window
    frame = (behind + [()] * height)[:height]
    top, margin = max(0, height - len(lines) - 1) // 2, (BLANK,) * ((width - len(lines[0])) // 2)
    frame[top : top + len(lines)] = [(margin, line) for line in lines]
    help = draw_help(view.palette * view.color, view.help, width)
    frame[-1 if behind else min(top + len(lines), height - 1)] = (help,)
    return frame[:height]


def draw_bar(palette: int, title: str, width: int) -> Line:
    """Draw a title on a bright bar, or with no colour, on a line."""
    text = f" {title} " if len(title) + 2 <= width else title[:width]
    return paint(palette, text.center(width, " " if palette else "-"), paper="yellow")


@lru_cache(maxsize=4)
def draw_help(palette: int, help: tuple[str, ...], width: int) -> Line:
    """Draw the help line, giving up its start if it is too long."""
    while help and len("  ".join(help)) > width - 2:
        help = help[1:]
    return paint(palette, "  ".join(help).center(width).rstrip(), "grey")


# ---- From words to spots, and from frames to text ------------------------------------------------


def paint(palette: int, text: str, ink: str = "", paper: str = "", bold: bool = False) -> Line:
    """Make a line from a text, all in one style. Only plain ASCII is safe on every console."""
    codes = [color_code(palette, paper, 10)]
    if palette and text.strip():  # A space shows no ink. On paper, the usual ink is black.
        codes[:0] = "1" * bold, color_code(palette, ink, 0) if ink else "30" * bool(paper)
    style = ";".join(["0", *filter(None, codes)]) if any(codes) else PLAIN
    spots = {letter: (letter if " " <= letter <= "~" else "?", style) for letter in set(text)}
    return tuple(spots[letter] for letter in text)


def color_code(palette: int, name: str, layer: int) -> str:
    """Give the code, if there is one, for ink of a colour; or with a layer of 10, for paper."""
    code = SHADES[name][PALETTES.index(palette)] if palette and name else 0
    if not code:
        return ""
    return f"{38 + layer};5;{code}" if palette == 256 else str(code + layer)


def frame_text(frame: Frame) -> str:
    """Give a frame's characters without their styles, for printing."""
    rows = ("".join(character for character, _ in sum(row, ())) for row in frame)
    return "\n".join(row.rstrip() for row in rows)


def changed_spots(old: Frame, new: Frame) -> dict[Cell, Spot]:
    """Find each place on the screen that differs between two frames, and what belongs there now."""
    changes = {}
    for row, (before, after) in enumerate(zip_longest(old, new, fillvalue=())):
        if before != after:
            pairs = zip_longest(sum(before, ()), sum(after, ()), fillvalue=BLANK)
            for column, (old_spot, spot) in enumerate(pairs):
                if spot != old_spot:
                    changes[row, column] = spot
    return changes


def frame_difference(old: Optional[Frame], new: Frame) -> str:
    """Give the text that turns the old frame into the new one, or with None, any screen at all."""
    changes = changed_spots(old or [], new)
    if old is not None and not changes:
        return ""
    parts = [HOME + CLEAR if old is None else HOME]
    cursor, style = (0, 0), PLAIN
    # A style is longer to write than a jump, so all the spots of one style go together.
    in_order = sorted((wanted, place, character) for place, (character, wanted) in changes.items())
    for wanted, (row, column), character in in_order:
        if (row, column) != cursor:
            parts.append(GO_TO.format(row + 1, column + 1))
        if wanted != style:
            parts.append(STYLE.format(wanted))
        parts.append(character)
        cursor, style = (row, column + 1), wanted
    if style != PLAIN:
        parts.append(STYLE.format(PLAIN))
    return "".join(parts)


# ==================================================================================================
# 4. Platform layer: the only section that knows which system it is on
# ==================================================================================================

TAP = "tap"  # A key went down, and nobody will tell us when it comes up.
PRESS, REPEAT, RELEASE = "press", "repeat", "release"


class Key(NamedTuple):
    """One thing that the keyboard did, in the same words on every system."""

    name: str  # "a", "left", "space", "ctrl-c"...
    kind: str = TAP


# News that comes among the keys. After any of it, nobody knows which keys are down.
NEWS = CONTINUED, FOCUS_LOST, KEYS_LOST = Key("continued"), Key("focus lost"), Key("keys lost")
KEY_NAMES = {
    8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "esc", 32: "space", 127: "backspace",
}  # fmt: skip


def name_key(code: int) -> str:
    """Name the key that types a character, whatever its case, or give "" if it is not ASCII."""
    if code in KEY_NAMES:
        return KEY_NAMES[code]
    if code < 32:
        return "ctrl-" + chr(code + 64).lower()
    return chr(code).lower() if code < 127 else ""


def decode_getch(data: bytes) -> list[Key]:
    """Decode the codes from Windows' getch, where a special key is a prefix and a second code."""
    arrows = {72: "up", 80: "down", 75: "left", 77: "right"}
    names = []
    codes = iter(data)
    for code in codes:
        if code in (0, 224):
            names.append(arrows.get(next(codes, 0), ""))
        else:
            names.append(name_key(code))
    return [Key(name) for name in names if name]


# ---- Decoding a terminal's bytes is all detail. On a first reading, skip to "The consoles". ------

# What a terminal sends, one item at a time. Whatever is not a key must be passed over whole, or its
# tail would be played as letters.
TERMINAL_INPUT = rb"""(?xs)
    \x1b\[200~ .*? \x1b\[201~                          # A paste, between its two marks.
  | (?P<unfinished> \x1b\x1b? (?: \[200~.* | [\]P_^X][^\a\x1b]*\x1b? | \[\[ | \[M.{,2}
                                | [\[O][!-?]* )? \Z )  # The start of any of these.
  | \x1b[\]P_^X] [^\a\x1b]* (?: \a | \x1b\\ )          # A report in words.
  | \x1b\[\[. | \x1b\[M...                             # The Linux console's F1 to F5; a mouse.
  | \x1b\x1b?[\[O] (?P<numbers>[!-?]*) (?P<letter>[@-~]?)  # Arrows, other keys, short reports.
  | \x1b[^\x1b]                                        # Alt with a key.
  | (?P<character>.)
"""
ESC, PASTE = b"\x1b", b"\x1b[200~"
ARROWS = {b"A": "up", b"B": "down", b"C": "right", b"D": "left"}

# Terminals with the kitty keyboard protocol tell us of releases too. Their numbers for a key are
# code:shifted:base;modifiers:event, where `base` is the key in that place on a US keyboard.
KITTY_NUMBERS = rb"(\d{,7}):?(\d{,7}):?(\d{,7})(?:;(\d{,3}):?(\d?))?(?:;[\d:]*)?"
KITTY_EVENTS = {1: PRESS, 2: REPEAT, 3: RELEASE}
KITTY_KEYPAD = {
    57412: "-", 57413: "+", 57414: "enter", 57417: "left", 57418: "right", 57419: "up",
    57420: "down", **{57399 + digit: str(digit) for digit in range(10)},
}  # fmt: skip
SHIFT, CTRL, LOCKS = 1, 4, 64 + 128  # Bits of `modifiers` - 1. The locks are Caps and Num.
KITTY_ANSWERS = KITTY_READY, KITTY_RELEASING = Key("kitty ready"), Key("kitty releasing")


@lru_cache  # A player sends the same few bytes over and over.
def decode_terminal(data: bytes, releases: bool = False) -> tuple[tuple[Key, ...], bytes]:
    """Decode a terminal's bytes into keys, and return too the start of any unfinished sequence."""
    keys, unfinished, kind = [], b"", PRESS if releases else TAP
    for item in re.finditer(TERMINAL_INPUT, data):
        if item["character"]:
            keys.append(Key(name_key(item["character"][0])))
        elif releases and item[0].startswith(b"\x1bO"):
            continue  # Under the protocol no key is sent like this, but the scroll wheel may be.
        elif item["letter"]:
            keys.append(decode_sequence(item["numbers"], item["letter"], kind))
        elif item["unfinished"]:
            unfinished = item["unfinished"]
    if len(unfinished) > 64 and unfinished.startswith(PASTE):  # Only its two marks matter.
        unfinished = unfinished[:6] + unfinished[-6:]
    return tuple(key for key in keys if key.name), unfinished


def decode_sequence(numbers: bytes, letter: bytes, usual_kind: str) -> Key:
    """Decode one escape sequence. If it means nothing to us, the key has no name."""
    if letter == b"O" and not numbers:
        return FOCUS_LOST
    if letter == b"u" and re.fullmatch(rb"\?\d{1,3}", numbers):  # The answer to ASK_KITTY.
        return KITTY_RELEASING if int(numbers[1:]) & 2 else KITTY_READY
    fields = re.fullmatch(KITTY_NUMBERS, numbers)
    if not fields or (letter != b"u" and letter not in ARROWS):
        return Key("")
    code, shifted, base, modifiers, event = (int(field or 0) for field in fields.groups())
    kind = KITTY_EVENTS.get(event, usual_kind)
    if letter in ARROWS:
        return Key(ARROWS[letter], kind)
    name = KITTY_KEYPAD.get(code) or name_key(base if code > 127 and base else code)
    modifiers = max(modifiers - 1, 0) & ~LOCKS
    if kind == RELEASE or not modifiers:
        return Key(name, kind)
    if modifiers == SHIFT:  # A sign such as "<" may come up as ",", so it must not count as held.
        return Key(name_key(shifted)) if shifted and not name.isalpha() else Key(name, kind)
    return Key("ctrl-" + name if modifiers == CTRL else "", kind)


class Decoder:
    """Keeps the start of a sequence until its end comes, or it proves to have been a key."""

    ESC_WAIT, SEQUENCE_WAIT = 0.1, 0.5  # Seconds.

    def __init__(self) -> None:
        self.unfinished, self.deadline, self.releases = b"", math.inf, False

    def feed(self, data: bytes, now: float) -> list[Key]:
        """Decode some more bytes."""
        start = self.unfinished
        if 0 < len(start) <= 2 and re.match(rb"[a-z \r\x1b]", data):
            return self.give_up(now) + self.feed(data, now)  # The player is just typing on.
        keys, rest = decode_terminal(start + data, self.releases)
        if not rest:
            self.deadline = math.inf
        elif len(start) < 2 or rest != start + data:  # Typing must not put the deadline off.
            self.deadline = now + (self.SEQUENCE_WAIT if rest.strip(ESC) else self.ESC_WAIT)
        if rest.startswith(PASTE):
            self.deadline = now + 2 * self.SEQUENCE_WAIT
        self.unfinished = rest
        return list(keys)

    def give_up(self, now: float) -> list[Key]:
        """Stop waiting. A lone Esc was that key, and after Alt with ] or P came plain typing."""
        start, self.unfinished, self.deadline = self.unfinished, b"", math.inf
        after = start.lstrip(ESC)
        if not after:
            return [Key("esc")] * len(start)
        return [] if after.startswith(b"[") else self.feed(after[1:], now)


# ---- The consoles --------------------------------------------------------------------------------

# "?" and a number switch one of the terminal's modes on (h) or off (l). 1049 is a second screen,
# which keeps the user's text safe until we leave; 25 is the cursor.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l"
WIPE = STYLE.format(0) + HOME + "\x1b[J"  # For a terminal that has no second screen to leave.
LEAVE_SCREEN = WIPE + "\x1b[?25h\x1b[?1049l"
# Mark pastes; report the focus; and report the mouse, or its wheel would be sent as arrow keys.
ENTER_REPORTS, ENTER_MOUSE = "\x1b[?2004;1004h", "\x1b[?1000;1006h"
LEAVE_REPORTS = "\x1b[?2004;1004;1000;1006l"
# Ask about the kitty protocol; ask for all keys, releases and base keys; undo that.
ASK_KITTY, ENTER_KITTY, LEAVE_KITTY = "\x1b[?u", "\x1b[>15u", "\x1b[<u"
STOP_WAIT = 1.0  # Seconds for which a loop that was asked to stop may go on.
NO_TERMINAL = (
    "the game needs a terminal, which a pipe, IDLE or an IDE's Run pane is not. Open Terminal, "
    "PowerShell or Command Prompt and run: python tetris.py (in Git Bash: winpty python tetris.py)"
)


def silence_output() -> None:
    """Send what we print nowhere, so that our last words to a reader who has left cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def reader_has_left(error: OSError) -> bool:
    """Is our output a pipe that nobody reads? Windows calls that an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or error.errno == errno.EPIPE


def handle_signals(undo: ExitStack, handler: Callable[..., None], *numbers: int) -> None:
    """Set a handler for some signals, and have `undo` put the old ones back."""
    for number in numbers:
        old_handler = signal.signal(number, handler)
        undo.callback(signal.signal, number, old_handler)


class Console:
    """What the game needs of a console. Each system fills in what is not implemented here."""

    palette = 256
    looping = stopping = False

    def enter(self) -> None:
        """Take over the keyboard and the screen."""
        raise NotImplementedError

    def leave(self) -> None:
        """Give back all that `enter` took."""
        raise NotImplementedError

    def read_keys(self, until: float) -> list[Key]:
        """Sleep until there is input or perf_counter gets this far; return every key that waits."""
        raise NotImplementedError

    def write(self, text: str) -> None:
        """Write a frame's text in one go."""
        raise NotImplementedError

    def size(self) -> tuple[int, int]:
        """Give the window's width and height. A serial line says 0, so there we assume."""
        try:
            width, height = os.get_terminal_size(1)
        except OSError:
            width = height = 0
        return width or 80, height or 24

    def catch_signals(self, undo: ExitStack) -> None:
        """Handle signals until `undo` closes. Left alone, most would skip our `finally` blocks."""
        raise NotImplementedError

    def stop(self, *signal_details: object) -> None:
        """Ask the loop to end after this turn. Breaking in at once could leave half a move."""
        self.stopping = True

    def insist(self, *signal_details: object) -> None:
        """Break into a loop that has not ended as it was asked to, such as a student's."""
        if self.looping:
            self.looping = False
            raise KeyboardInterrupt


if sys.platform != "win32":
    import fcntl
    import select
    import termios

    KEYBOARD, ANSWER_WAIT = "/dev/tty", 0.5

    class TermiosConsole(Console):
        """A terminal on Linux or macOS."""

        def __init__(self, keyboard: int, legacy: bool) -> None:
            self.keyboard, self.decoder = keyboard, Decoder()
            self.kitty = False
            self.old_modes: list[Any] = []  # Empty except between `enter` and `leave`.
            name = os.environ.get("TERM", "")
            gnu_screen = name.startswith("screen") and "TMUX" not in os.environ
            few_colors = re.search(r"linux|^ansi|^cons25|^vt\d|-(8|16)color", name)
            self.palette = 8 if few_colors or (gnu_screen and "256" not in name) else 256
            # While it reports the mouse, GNU screen holds Esc back until the next key comes.
            self.reports = ENTER_REPORTS + ("" if gnu_screen else ENTER_MOUSE)

        def catch_signals(self, undo: ExitStack) -> None:
            handle_signals(undo, self.insist, signal.SIGALRM)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            endings = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT
            handle_signals(undo, self.stop, *endings)
            # Every signal puts its number in a pipe, which wakes `read_keys`. These do no more.
            handle_signals(undo, lambda *_: None, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)
            self.signals, sender = os.pipe()
            for end in self.signals, sender:
                undo.callback(os.close, end)
                os.set_blocking(end, False)
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(sender))

        def stop(self, *signal_details: object) -> None:
            if not self.stopping:
                signal.setitimer(signal.ITIMER_REAL, STOP_WAIT, STOP_WAIT / 4)
            super().stop()

        def insist(self, *signal_details: object) -> None:
            if select.select([], [1], [], 0)[1]:
                return super().insist()
            silence_output()  # What holds us up is a terminal that takes no output.
            if os.isatty(2):
                os.dup2(1, 2)

        def enter(self) -> None:
            if self.wait_for_foreground():
                self.old_modes = self.old_modes or termios.tcgetattr(self.keyboard)
                self.make_raw()
                # After a stop that gave no warning, the terminal may still have our kitty flags.
                self.write(ENTER_SCREEN + self.reports + LEAVE_KITTY * self.kitty + ASK_KITTY)
                self.kitty = self.decoder.releases = False

        def wait_for_foreground(self) -> bool:
            """Stand still while the terminal is not ours, as tcdrain does; False if told to end."""
            while not self.stopping:
                try:
                    termios.tcdrain(self.keyboard)
                    return True
                except termios.error as error:
                    if error.args[0] != errno.EINTR:  # Which only means that `bg` or `fg` woke us.
                        self.stop()
            return False

        def make_raw(self) -> None:
            """Have each byte sent to us as it is typed."""
            input_flags, output, control, local_flags, *speeds, special = self.old_modes
            input_flags &= ~termios.IXON  # Ctrl-S does not freeze the screen.
            local_flags &= ~termios.ECHO  # Keys are not printed.
            local_flags &= ~termios.ICANON  # Keys do not wait for Enter.
            local_flags &= ~termios.IEXTEN  # Ctrl-V and Ctrl-O are keys like any other.
            local_flags |= termios.ISIG  # Ctrl-C stays a signal, so it ends even an endless loop.
            special = special.copy()
            special[termios.VMIN], special[termios.VTIME] = 1, 0  # One byte is enough for a read.
            modes = [input_flags, output, control, local_flags, *speeds, special]
            termios.tcsetattr(self.keyboard, termios.TCSANOW, modes)

        def leave(self) -> None:
            if self.kitty:
                self.leave_kitty()
            if self.old_modes:
                self.write(LEAVE_REPORTS + LEAVE_SCREEN)
                with suppress(termios.error):  # The terminal may be gone.
                    termios.tcflush(self.keyboard, termios.TCIFLUSH)  # Unread keys were for us.
                    termios.tcsetattr(self.keyboard, termios.TCSANOW, self.old_modes)
            self.old_modes, self.kitty = [], False

        def leave_kitty(self) -> None:
            """Wait until the terminal has heard, or over ssh Q's release would reach the shell."""
            self.write(LEAVE_KITTY + ASK_KITTY)
            deadline = perf_counter() + ANSWER_WAIT
            with suppress(OSError):
                while select.select([self.keyboard], [], [], max(0, deadline - perf_counter()))[0]:
                    data = os.read(self.keyboard, 4096)
                    if not data or b"?" in data or perf_counter() > deadline:
                        return

        def write(self, text: str) -> None:
            data = text.encode("ascii", "replace")
            while data:
                try:
                    data = data[os.write(1, data) :]
                except BlockingIOError:  # Some earlier program left the terminal non-blocking.
                    select.select([], [1], [])
                except OSError:  # The terminal is gone.
                    silence_output()
                    self.stop()

        def read_keys(self, until: float) -> list[Key]:
            until = min(until, self.decoder.deadline)
            seconds = None if until == math.inf else max(0, until - perf_counter())
            ready, _, _ = select.select([self.keyboard, self.signals], [], [], seconds)
            if self.signals in ready:
                return self.read_signals()
            if ready:
                return self.read_typing()
            now = perf_counter()
            return self.decoder.give_up(now) if now >= self.decoder.deadline else []

        def read_typing(self) -> list[Key]:
            """Decode what has been typed, and answer what is meant for the console itself."""
            try:  # Not from sys.stdin, whose buffer hides bytes from `select`.
                data = os.read(self.keyboard, 4096)
            except OSError:
                data = b""
            if not data:  # The terminal is gone.
                self.stop()
            keys = self.decoder.feed(data, perf_counter())
            for index, key in enumerate(keys):
                if key in KITTY_ANSWERS:
                    keys[index] = KEYS_LOST
                    self.decoder.releases = key == KITTY_RELEASING or not self.kitty
                    if not self.kitty:  # Ask again afterwards: some terminals grant only a part.
                        self.kitty = True
                        self.write(ENTER_KITTY + ASK_KITTY)
                elif key.name == "ctrl-z" and key.kind != RELEASE:
                    os.killpg(0, signal.SIGTSTP)  # As the terminal would, but for the protocol.
            return keys

        def read_signals(self) -> list[Key]:
            """Give the terminal back for Ctrl-Z, and take it again after any kind of stop."""
            numbers = os.read(self.signals, 4096)
            if signal.SIGTSTP in numbers:
                self.leave()
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(os.getpid(), signal.SIGTSTP)  # We stand still here until `fg`.
                signal.signal(signal.SIGTSTP, handler)
            elif signal.SIGCONT not in numbers:
                return []
            self.enter()
            with suppress(BlockingIOError):
                os.read(self.signals, 4096)  # The `fg` that we have just dealt with.
            return [CONTINUED]

    SystemConsole = TermiosConsole

    def system_folder(purpose: str) -> str:
        """Give the user's folder for "config" or for "data"."""
        chosen = os.environ.get(f"XDG_{purpose.upper()}_HOME", "")
        usual = "~/.config" if purpose == "config" else "~/.local/share"
        return chosen if os.path.isabs(chosen) else os.path.expanduser(usual)

    def reserve(file: io.FileIO, wait: bool) -> None:
        """Have a file to ourselves until it is closed, or we die. OSError if another game has."""
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)

else:
    import _thread
    import ctypes
    import msvcrt
    import struct
    from ctypes import byref, wintypes

    kernel32, user32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    COOKED_INPUT = 0x2 | 0x4 | 0x200  # Wait for Enter, print keys, send keys as escape sequences.
    QUICK_EDIT = 0x40  # Let a click start a selection, during which every write waits.
    REPORTS = 0x8 | 0x10  # Report a resize; and the mouse, or its wheel would be sent as arrows.
    ANSI_OUTPUT = 0x1 | 0x4  # Obey control characters and escape sequences.
    KEYBOARD, KEY_RECORD, FOCUS_RECORD = "CONIN$", 0x1, 0x10
    LEFT_ALT, WINDOW_CLOSED, FOREVER, WAIT_FAILED = 0x2, 2, -1, -1
    VIRTUAL_ARROWS = range(0x25, 0x29)  # A "virtual key" is a key's number, whatever it types.
    RELEASE_WAIT = 0.01  # Seconds between looks at a key that is down.
    STATE_LAG = 0.1  # Seconds for which Wine may still say that a key which has come is up.
    PASTE_VARIETY = 8  # More different characters at once than fingers can type.

    class MsvcrtConsole(Console):
        """A console on Windows."""

        def __init__(self, keyboard: int, legacy: bool) -> None:
            handles = msvcrt.get_osfhandle(keyboard), msvcrt.get_osfhandle(1)
            self.keyboard, self.screen = map(wintypes.HANDLE, handles)
            self.input_mode, self.output_mode = wintypes.DWORD(), wintypes.DWORD()
            for handle, mode in (self.keyboard, self.input_mode), (self.screen, self.output_mode):
                if not kernel32.GetConsoleMode(handle, byref(mode)):
                    raise BadInput(NO_TERMINAL)
            self.old_cursor = (wintypes.DWORD * 2)()  # Its size, and whether it shows.
            kernel32.GetConsoleCursorInfo(self.screen, self.old_cursor)
            knows_ansi = kernel32.SetConsoleMode(self.screen, self.output_mode.value | ANSI_OUTPUT)
            self.legacy = legacy or not knows_ansi
            self.palette = 16 if self.legacy else 256
            try:
                self.output = legacy_output() if self.legacy else sys.stdout
            finally:  # Undo our test above, and colorama's, which it never undoes.
                kernel32.SetConsoleMode(self.screen, self.output_mode)
            self.down: dict[int, str] = {}  # The virtual keys that are held, and their names.
            self.unreleased: dict[int, float] = {}  # When each came that has no release record yet.
            self.true_releases = False  # Whether a record of a release can be believed.

        def catch_signals(self, undo: ExitStack) -> None:
            handle_signals(undo, self.stop, signal.SIGTERM)
            handle_signals(undo, self.insist, signal.SIGINT)  # Only `interrupt_later` sends it.
            self.alarm = wintypes.HANDLE(kernel32.CreateEventW(None, False, False, None))
            undo.callback(kernel32.CloseHandle, self.alarm)
            handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(self.interrupt)
            kernel32.SetConsoleCtrlHandler(handler, True)
            undo.callback(kernel32.SetConsoleCtrlHandler, handler, False)

        def interrupt(self, cause: int) -> bool:
            """Stop the loop from the thread in which Windows reports Ctrl-C or a closed window."""
            self.stop()
            kernel32.SetEvent(self.alarm)
            _thread.start_new_thread(self.interrupt_later, ())
            if cause >= WINDOW_CLOSED:
                sleep(2 * STOP_WAIT)  # Windows ends the process as soon as we return.
            return True

        def interrupt_later(self) -> None:
            """Have the main thread insist, if the loop is still going on after a while."""
            sleep(STOP_WAIT)
            if self.looping:
                _thread.interrupt_main()

        def enter(self) -> None:
            raw_mode = self.input_mode.value & ~(COOKED_INPUT | QUICK_EDIT) | REPORTS
            kernel32.SetConsoleMode(self.keyboard, raw_mode)
            self.first_record(kernel32.PeekConsoleInputW)  # Or Wine would gather no keys.
            if self.legacy:  # There is no second screen, so scroll the user's text out of the way.
                self.write("\n" * self.size()[1])
                kernel32.SetConsoleCursorInfo(self.screen, (wintypes.DWORD * 2)(1, False))
            else:
                kernel32.SetConsoleMode(self.screen, self.output_mode.value | ANSI_OUTPUT)
                self.write(ENTER_SCREEN)

        def leave(self) -> None:
            with suppress(OSError):  # The window may be gone.
                self.write(WIPE if self.legacy else LEAVE_SCREEN)
            kernel32.SetConsoleCursorInfo(self.screen, self.old_cursor)
            kernel32.SetConsoleMode(self.screen, self.output_mode)
            kernel32.SetConsoleMode(self.keyboard, self.input_mode)
            kernel32.FlushConsoleInputBuffer(self.keyboard)

        def write(self, text: str) -> None:
            if text:
                self.output.write(simplify(text) if self.legacy else text)
                sys.stdout.flush()

        def read_keys(self, until: float) -> list[Key]:
            seconds = max(0, until - perf_counter())
            if self.down:  # Many terminals fake a key's release, so the real one wakes nobody.
                seconds = min(seconds, RELEASE_WAIT)
            wait = FOREVER if seconds == math.inf else math.ceil(seconds * 1000)
            handles = (wintypes.HANDLE * 2)(self.keyboard, self.alarm)
            if kernel32.WaitForMultipleObjects(2, handles, False, wait) == WAIT_FAILED:
                self.stop()
            old = perf_counter() - STATE_LAG
            settled = [number for number in self.down if self.unreleased.get(number, old) <= old]
            released = [number for number in settled if not is_down(number)]
            keys = self.read_records()
            if self.unreleased.keys() & self.down:  # A faked release would have come by now.
                self.true_releases = True
            if len({key.name for key in keys if len(key.name) == 1}) >= PASTE_VARIETY:
                keys = []  # Windows does not mark pastes.
            return keys + [Key(self.down.pop(number), RELEASE) for number in released]

        def first_record(self, function: Any) -> bytes:
            """Peek at, or read, the first record in the console's queue, if there is one."""
            record, found = ctypes.create_string_buffer(20), wintypes.DWORD()
            function(self.keyboard, record, 1, byref(found))
            return record.raw if found.value else b""

        def read_records(self) -> list[Key]:
            """Empty the console's queue. A record left in it would end every wait at once."""
            keys: list[Key] = []
            while record := self.first_record(kernel32.PeekConsoleInputW):
                kind, down, _, number, _, character, modifiers = struct.unpack("HIHHHHI", record)
                pressed = kind == KEY_RECORD and down and not modifiers & LEFT_ALT
                if pressed and (0 < character < 128 or number in VIRTUAL_ARROWS) and msvcrt.kbhit():
                    data = msvcrt.getch()
                    if data in b"\x00\xe0" and msvcrt.kbhit():
                        data += msvcrt.getch()
                    keys += [self.press(key.name, number) for key in decode_getch(data)]
                    continue
                self.first_record(kernel32.ReadConsoleInputW)  # Not for getch: take it ourselves.
                if pressed and character and ord("A") <= number <= ord("Z"):  # Cyrillic, say.
                    keys.append(self.press(name_key(number), number))
                elif kind == KEY_RECORD and not down:
                    self.unreleased.pop(number, 0)
                elif kind == FOCUS_RECORD and not down:
                    keys.append(FOCUS_LOST)
            return keys

        def press(self, name: str, number: int) -> Key:
            """Ask the keyboard itself whether a key is held. Over ssh it never is."""
            # During a slow frame, a key can come up and go down again between two of our looks.
            is_new = self.true_releases and number not in self.unreleased
            self.unreleased[number] = perf_counter()
            if number in self.down and not is_new:
                return Key(name, REPEAT)
            if not (is_new or is_down(number)):
                return Key(name, TAP)
            self.down[number] = name
            return Key(name, PRESS)

    SystemConsole = MsvcrtConsole

    def is_down(number: int) -> bool:
        """Is this virtual key really down, now?"""
        return bool(user32.GetAsyncKeyState(number) & 0x8000)

    def legacy_output() -> Any:
        """Have colorama turn escape sequences into calls that an old console knows."""
        try:
            from colorama import AnsiToWin32
        except ImportError:
            raise BadInput("this console needs colorama. Run: pip install colorama") from None
        return AnsiToWin32(sys.stdout, convert=True, strip=True)

    def simplify(text: str) -> str:
        """Clear downward, to spare old text; and never let black ink be bold, which is grey."""
        return text.replace(CLEAR, "\x1b[J").replace("[0;30;", "[0;22;30;")

    def system_folder(purpose: str) -> str:
        """Give the user's folder, which serves every purpose."""
        chosen = os.environ.get("APPDATA", "")
        return chosen if os.path.isabs(chosen) else os.path.expanduser("~")

    def reserve(file: io.FileIO, wait: bool) -> None:
        """Have a file to ourselves until it is closed, or we die. OSError if another game has."""
        file.seek(2**30)  # A locked byte cannot be read either, so lock one far past the end.
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)


@contextmanager
def open_console(legacy: bool) -> Iterator[Console]:
    """Give this system's console, untouched so far."""
    with ExitStack() as undo:
        try:
            keyboard = 0
            if not os.isatty(sys.stdout.fileno()):
                raise BadInput(NO_TERMINAL)
            if sys.platform == "win32" or not os.isatty(keyboard):  # There, NUL passes for a tty.
                keyboard = os.open(KEYBOARD, os.O_RDWR)  # As in `cat tetris.py | python3 -`.
                undo.callback(os.close, keyboard)
        except (AttributeError, OSError, ValueError):  # IDLE's streams are not files at all.
            raise BadInput(NO_TERMINAL) from None
        yield SystemConsole(keyboard, legacy)


# ==================================================================================================
# 5. Files: replays, settings, scores, kept games and the journal
# ==================================================================================================

Event = tuple[int, str]
Values = dict[str, Any]  # What some flags or lines say, by name: {"level": 5, "no-color": True}.

SIZE_LIMIT = 64 * 2**20
IDLE_LOCK_LIMIT = 1000  # Some games play themselves for ever, such as I pieces in a 4x4 well.
MEANINGS = {  # All that a key can be bound to, and what the page of keys calls it.
    "left": "Move left", "right": "Move right", "down": "Soft drop", "drop": "Hard drop",
    "rotate": "Turn", "rotate-back": "Turn back", "rotate-half": "Turn twice", "hold": "Hold",
    "pause": "Pause", "restart": "Restart", "ghost": "Ghost", "debug": "Debug panel",
    "menu": "Menu", "keys": "This list", "quit": "Quit",
}  # fmt: skip
NAMED_KEYS = sorted({*KEY_NAMES.values(), *ARROWS.values()})

# ---- Values, which read alike on the command line, in a replay and in the settings file ----------


def quote(text: str) -> str:
    """Quote the start of what a user wrote, so that no escape sequence in it can take effect."""
    return ascii(text if len(text) <= 40 else text[:40] + "...")


def parse_choice(what: str, choices: Collection[str], text: str) -> str:
    """Read one of a few words."""
    if text.lower() not in choices:
        raise BadInput(f"unknown {what} {quote(text)}: choose from {', '.join(choices)}")
    return text.lower()


def parse_number(what: str, lowest: int, highest: float, text: str) -> int:
    """Read a whole number."""
    if text.isascii() and text.isdigit() and len(text) <= 600 and lowest <= int(text) <= highest:
        return int(text)
    limits = f"from {lowest} to {highest}" if highest < math.inf else f"of {lowest} or more"
    raise BadInput(f"{what} must be a whole number {limits}, not {quote(text)}")


def parse_size(text: str) -> tuple[int, int]:
    """Read a size such as 10x20."""
    match = re.fullmatch(r"([0-9]{1,3})\s*[xX]\s*([0-9]{1,3})", text)
    if not match or not all(4 <= int(side) <= 100 for side in match.groups()):
        raise BadInput(f"size must be WIDTHxHEIGHT, from 4x4 to 100x100, not {quote(text)}")
    return int(match[1]), int(match[2])


def plain_name(name: str) -> str:
    """Spell a rule set's name so that case and spacing make no difference."""
    return " ".join(name.lower().split())


def parse_rules(text: str) -> Rules:
    """Find a rule set. It takes the name that it has in RULES, so that a replay finds it again."""
    known = {plain_name(name): rules for name, rules in RULES.items()}
    name = parse_choice("rule set", known, plain_name(text))
    return known[name] if plain_name(known[name].name) == name else known[name]._replace(name=name)


def parse_binding(text: str) -> tuple[str, str]:
    """Read a binding such as h=left."""
    key, equals, meaning = (part.strip().lower() for part in text.rpartition("="))
    if not equals:
        raise BadInput(f"bind needs KEY=ACTION, such as h=left, not {quote(text)}")
    if not re.fullmatch("[!-~]", key):
        parse_choice("key name", [*NAMED_KEYS, "hash"], key)
    return "#" if key == "hash" else key, parse_choice("action", [*MEANINGS, "none"], meaning)


def parse_path(text: str) -> str:
    """Read a file's name. In the settings file, no shell has dealt with its quotes or its ~."""
    if not text.strip('"') or "\0" in text:
        raise BadInput(f"expected a file's name, not {quote(text)}")
    return os.path.expanduser(text.strip('"'))


def parse_pieces(text: str) -> str:
    """Read pieces' letters. Which ones exist depends on the rules, so that is checked later."""
    if not text:
        raise BadInput("pieces needs some letters, such as IOT")
    return text.upper()


def parse_switch(text: str) -> bool:
    """Read what follows a switch in the settings file, where its name alone means yes."""
    return parse_choice("value", ("yes", "no"), text or "yes") == "yes"


class Flag(NamedTuple):
    """A setting, which reads alike on the command line and in a file."""

    value: str  # What --help calls its value. A switch has none.
    parse: Callable[[str], Any]
    help: str


SETUP_FLAGS = {
    "rules": Flag("NAME", parse_rules, "classic (the default), ascii, tiny, csharp or modern"),
    "mode": Flag("NAME", partial(parse_choice, "mode", MODES),
                 "marathon (the default), sprint (40 lines), ultra (2 minutes) or dig"),
    "level": Flag("N", partial(parse_number, "level", 1, 99), "the starting level, 1 to 99"),
    "size": Flag("WxH", parse_size, "the well's size, from 4x4 to 100x100"),
    "randomizer": Flag("NAME", partial(parse_choice, "randomizer", ("uniform", "bag")),
                       "uniform (like a die) or bag (every piece once, then again)"),
    "seed": Flag("N", partial(parse_number, "seed", 0, math.inf),
                 "0 or more: the same number always deals the same pieces"),
    "pieces": Flag("LETTERS", parse_pieces,
                   "deal these pieces in order, over and over, as in IOT"),
}  # fmt: skip
FLAGS = SETUP_FLAGS | {
    "bind": Flag("KEY=ACTION", parse_binding, "as in h=left, or z=none; repeatable"),
    "das": Flag("MS", partial(parse_number, "das", 0, 10_000),
                "milliseconds before a held key repeats (170)"),
    "arr": Flag("MS", partial(parse_number, "arr", 0, 10_000),
                "milliseconds between its repeats (40); 0 goes straight to the wall"),
    "soft-drop": Flag("MS", partial(parse_number, "soft-drop", 0, 10_000),
                      "milliseconds a row while Down is held (30); 0 goes straight to the floor"),
    "ghost": Flag("yes|no", parse_switch, "show where the block would land"),
    "record": Flag("FILE", parse_path, "write the replay to a new file"),
    "log": Flag("FILE", parse_path, "append every action and change of state to a file"),
    "debug": Flag("", parse_switch, "start with the debug panel open"),
    "no-color": Flag("", parse_switch, "give each piece its own glyph instead of a colour"),
    "legacy-console": Flag("", parse_switch, "on Windows, try this if the screen fills with codes"),
}  # fmt: skip

# ---- Replays -------------------------------------------------------------------------------------


@contextmanager
def naming(path: str, verb: str) -> Iterator[None]:
    """Turn the system's complaint about a file into a plain message."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot {verb} it: {error.strerror or error}") from None


def read_file(path: str) -> bytes:
    """Read a file, but not for ever: a pipe has no size and may have no end."""
    with naming(path, "read"), open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size <= SIZE_LIMIT:
            data = file.read(SIZE_LIMIT + 1)
            if len(data) <= SIZE_LIMIT:
                return data
    raise BadInput(f"{path}: too large: the size limit is 64 MiB")


class Reader:
    """Walks the lines of a replay or a settings file, as a first word and a value."""

    def __init__(self, data: bytes, name: str) -> None:
        if b"\0" in data[:4]:
            raise BadInput(f"{name}: line 1: this is UTF-16, or not text: save it as UTF-8")
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace")
        self.name, self.lines, self.number = name, enumerate(text, start=1), 1
        self.advance()

    def advance(self) -> None:
        """Go to the next line that says something. At the end, the word is ""."""
        self.word = self.value = self.line = ""
        for number, line in self.lines:
            if parts := line.partition("#")[0].split(maxsplit=1):
                self.number, self.line, self.word = number, line, parts[0].lower()
                self.value = parts[1].rstrip() if len(parts) > 1 else ""
                return

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Put the file's name and the current line in front of any complaint."""
        try:
            yield
        except BadInput as error:
            cause = str(error)
            if self.word in ("row", "bind") and re.search(r"(?i)#[#.]|[.x]#|# *=", self.line):
                cause = "# starts a comment: write X for a filled cell, and hash for the key"
            raise BadInput(f"{self.name}: line {self.number}: {cause}") from None


def parse_version(reader: Reader) -> None:
    """Pass the line that names a format, if we know its version."""
    if reader.value != "1":
        raise BadInput(f"this game reads format version 1, not version {quote(reader.value)}")
    reader.advance()


def parse_settings(reader: Reader, flags: dict[str, Flag], until: str = "") -> Values:
    """Read `name value` lines, up to the end or to a word that matches a pattern."""
    settings: Values = {}
    pieces_line = 0
    while reader.word and not (until and re.match(until, reader.word)):
        name = parse_choice("setting", flags, reader.word)
        value = flags[name].parse(reader.value)
        if name == "bind":
            value = [*settings.get(name, []), value]
        elif name in settings:
            raise BadInput(f"{name} is repeated: a setting may be given only once")
        elif name == "pieces":
            pieces_line = reader.number
        settings[name] = value
        reader.advance()
    try:  # Only now do we know the rules, which may come after the pieces.
        check_pieces(settings.get("rules", CLASSIC), settings.get("pieces", ""))
    except BadInput:
        reader.number = pieces_line
        raise
    return settings


def check_pieces(rules: Rules, letters: Iterable[str]) -> None:
    """Refuse any piece that the rules lack."""
    if unknown := set(letters) - set(rules.shapes):
        known = "".join(rules.shapes)
        raise BadInput(f"{rules.name} has no piece {quote(min(unknown))}: its pieces are {known}")


def add_row(setup: Setup, row: str) -> Setup:
    """Put one more preset row under those that a setup has."""
    width, height = setup.size or setup.rules.size
    if len(row) != width:
        raise BadInput(f"this row is {len(row)} cells wide, but the well's width is {width}")
    check_pieces(setup.rules, set(row) - {EMPTY, RUBBLE})
    if EMPTY not in row:
        raise BadInput("this row is full: leave a . in it")
    if len(setup.rows) == height:
        raise BadInput(f"too many rows: the well's height is {height}")
    return setup._replace(rows=(*setup.rows, row))


def parse_setup(reader: Reader) -> Setup:
    """Read a replay up to its events."""
    if reader.word != "tetris-replay":
        cause = "this is not a replay" if reader.word else "the file is empty"
        raise BadInput(f"{cause}: a replay begins with 'tetris-replay 1'")
    parse_version(reader)
    setup = Setup(**parse_settings(reader, SETUP_FLAGS, until=r"row$|[^a-z]"))
    while reader.word == "row":
        setup = add_row(setup, reader.value.upper())
        reader.advance()
    return setup


def parse_events(reader: Reader, setup: Setup) -> Iterator[Event]:
    """Read the rest of a replay, an event at a time, so that a long one takes no more memory."""
    last, (width, _) = 0, setup.size or setup.rules.size
    while reader.word:
        if reader.word in SETUP_FLAGS or reader.word == "row":
            raise BadInput(f"{reader.word} comes too late: the order is settings, rows, events")
        time = parse_number("an event's time", 0, math.inf, reader.word)
        if time < last:
            raise BadInput(f"time runs backwards, from {last} to {time}")
        last = time
        yield time, parse_action(reader.value, width)
        reader.advance()


def parse_action(text: str, width: int) -> str:
    """Read what an event does, in a well of some width."""
    if match := re.fullmatch(r"(?i)garbage\b\s*(.*)", text):
        return GARBAGE + str(parse_number("the column of garbage", 0, width - 1, match[1]))
    return parse_choice("action", ACTIONS, text)


def run_replay(data: bytes, name: str = "replay") -> Game:
    """Play a replay's bytes to the end, with no waiting, and return the game."""
    reader = Reader(data, name)
    with reader.blame():
        game = init_game(parse_setup(reader))
        for events, (time, action) in enumerate(parse_events(reader, game.setup), start=1):
            limit = events + IDLE_LOCK_LIMIT
            while time - game.time > 60_000 and game.state == RUNNING and game.locked < limit:
                play(game, game.time + 60_000)  # A minute at a time, so that we can give up.
            if game.locked < limit:
                play(game, time, action)
            if game.locked >= limit:
                raise BadInput("the game runs by itself: 1,000 more pieces locked than events")
    return game


def format_setup(setup: Setup) -> str:
    """Write the start of a replay."""
    size = "{}x{}".format(*setup.size) if setup.size else ""
    values = setup._asdict() | {"rules": setup.rules.name, "size": size, "seed": str(setup.seed)}
    settings = [f"{name} {values[name]}\n" for name in SETUP_FLAGS if values[name]]
    return "".join(["tetris-replay 1\n", *settings, *(f"row {row}\n" for row in setup.rows)])


def format_event(time: int, action: str) -> str:
    """Write one event of a replay."""
    return f"{time} {action}\n"


def summarize(game: Game) -> dict[str, Any]:
    """Give the facts that --check prints."""
    running = game.state == RUNNING
    return {
        "rules": game.rules.name, "mode": game.setup.mode, "state": game.state,
        "time_ms": game.time, "score": game.score, "lines": game.lines, "level": game.level,
        "locked": game.locked, "board": [game.board[row] for row in range(game.height)],
        "piece": game.piece if running else None,
        "cells": [list(cell) for cell in block_cells(game)] if running else [],
        "hold": game.held or None,
    }  # fmt: skip


# ---- A rule set of one's own ---------------------------------------------------------------------


def check_rules(setup: Setup) -> None:
    """Refuse a rule set that cannot be drawn, kept or played, and say why."""
    rules, look = setup.rules, setup.rules.look
    tiles = [look.tile or "  ", look.ghost, look.empty, *look.glyphs.values()]
    texts = [*tiles, look.wall, look.corner, look.floor, look.heading, *look.stats, *look.debug]
    faults = {
        "a name cannot have #": re.findall("#", rules.name),
        "a piece's name is a capital other than X": [
            piece for piece in rules.shapes if not re.fullmatch("[A-WYZ]", piece)
        ],
        "each turn needs a # in its picture": [
            piece for piece, turns in rules.shapes.items() if not all(map(filled_cells, turns))
        ],
        f"the colours are {', '.join(COLORS)}": sorted({*look.colors.values()} - {*COLORS}),
        "only plain ASCII shows on every console": re.findall(r"[^ -~\n]", "".join(texts)),
        "a cell is two characters wide": [tile for tile in tiles if len(tile) != 2],
        "the randomizers are uniform and bag": list({rules.randomizer} - {"uniform", "bag"}),
        f"a key can mean {', '.join(MEANINGS)}": sorted({*rules.keys.values()} - {*MEANINGS}),
    }
    try:
        for rule, culprits in faults.items():
            if culprits:
                raise BadInput(f"{quote(culprits[0])} will not do: {rule}")
        if rules not in OUR_RULES:
            try_rules(setup)
    except Exception as error:  # Its own functions can fail in any way.
        cause = error if isinstance(error, BadInput) else f"a trial game failed: {error!r}"
        raise BadInput(f"rule set {quote(rules.name)}: {cause}") from None


def try_rules(setup: Setup) -> None:
    """Draw each piece, and do every action with it."""
    for piece in setup.rules.shapes or [""]:
        game = init_game(Setup(setup.rules, level=setup.level, size=setup.size, pieces=piece))
        if game.state != RUNNING:
            raise BadInput(f"piece {piece} has no room where it spawns")
        draw_game(game, View((game.width * 2 + 60, game.height + 20), ghost=True, debug=True))
        for action in ACTIONS:
            play(game, game.time + 1, action)


# ---- The player's folders ------------------------------------------------------------------------

SETTINGS, REMEMBERED, SCORES = "settings.txt", "remembered.txt", "scores.txt"


def stored_path(name: str, purpose: str = "data") -> str:
    """Give the place of a file that the game keeps for its player."""
    chosen = os.path.expanduser(os.environ.get("TETRIS_HOME", ""))
    home = chosen or os.path.join(system_folder(purpose), "onefile-tetris")
    if home.startswith("~") or not (chosen or os.path.isabs(home)):
        raise BadInput("there is no home folder to keep things in: set TETRIS_HOME")
    return os.path.join(home, name)


def make_folder(path: str) -> None:
    """Make the folder that a file is to be in."""
    with naming(os.path.dirname(path), "make"):
        os.makedirs(os.path.dirname(path), exist_ok=True)


def free_path(path: str) -> str:
    """Find the first free name among game.txt, game-2.txt, game-3.txt and so on."""
    stem, extension = os.path.splitext(path)
    numbers = count(2)
    while os.path.lexists(path):
        path = f"{stem}-{next(numbers)}{extension}"
    return path


def write_whole(file: io.FileIO, data: bytes) -> None:
    """Append all the data or none of it, since half a line would spoil a replay."""
    end = file.seek(0, os.SEEK_END) if file.seekable() else 0
    if (file.write(data) or 0) < len(data):
        file.truncate(end)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def append(path: str, text: str) -> None:
    """Append to a file that other games may be appending to."""
    with naming(path, "finish writing"), io.FileIO(path, "a") as file:
        reserve(file, wait=True)
        write_whole(file, text.encode(errors="surrogateescape"))


# ---- Settings ------------------------------------------------------------------------------------


class Settings(NamedTuple):
    """All that the player can choose, named as in FLAGS. None leaves it to the rules, or chance."""

    rules: Rules = CLASSIC
    mode: str = "marathon"
    level: int = 1
    size: Optional[tuple[int, int]] = None
    randomizer: str = ""
    seed: Optional[int] = None
    pieces: str = ""
    bind: tuple[tuple[str, str], ...] = ()
    das: int = 170
    arr: int = 40
    soft_drop: int = 30
    ghost: Optional[bool] = None
    record: str = ""
    log: str = ""
    debug: bool = False
    no_color: bool = False
    legacy_console: bool = False

    def overlaid(self, values: Values) -> "Settings":
        """Lay some values over these settings. Bindings add up, and the later wins."""
        fields = {name.replace("-", "_"): values[name] for name in FLAGS if name in values}
        fields["bind"] = (*self.bind, *values.get("bind", ()))
        return self._replace(**fields)

    def setup(self) -> Setup:
        """Pick out a new game's setup, but for the seed, which is drawn as it begins."""
        return Setup(self.rules, self.mode, self.level, self.size, self.randomizer, 0, self.pieces)


def parse_line(line: str) -> Values:
    """Read one setting, such as "das 120"."""
    return parse_settings(Reader(line.encode(), ""), FLAGS)


class Preferences:
    """The settings, and their sources. Flags win over the user's file, and that over memory."""

    TUNING = ("das", "arr", "soft-drop", "ghost", "no-color", "bind")

    def __init__(self, flags: Values) -> None:
        variables = {"no-color": True} if os.environ.get("NO_COLOR") else {}
        self.sources = {"NO_COLOR": variables, SETTINGS: read_settings(flags), "a flag": flags}
        self.settings = Settings()
        for line in self.read_memory():
            name = line.split()[0]
            if name in self.TUNING or (name in ("rules", "mode", "level") and not self.rival(line)):
                with suppress(BadInput):
                    self.settings = self.settings.overlaid(parse_line(line))
        for values in self.sources.values():
            self.settings = self.settings.overlaid(values)

    def rival(self, line: str) -> str:
        """Name the source, if any, that will win over a remembered line at the next start."""
        name = line.split()[0]
        for source, values in reversed(self.sources.items()):
            given = {*values, *(topic(f"bind {key}=") for key, _ in values.get("bind", ()))}
            if given & ({*SETUP_FLAGS} if name in SETUP_FLAGS else {topic(line)}):
                return source
        return ""

    def read_memory(self) -> list[str]:
        """Read the lines that are remembered. A later version's are not ours to read."""
        lines = []
        with suppress(BadInput):
            reader = Reader(read_file(stored_path(REMEMBERED, "config")), REMEMBERED)
            while reader.word:
                lines.append(f"{reader.word} {reader.value}")
                reader.advance()
        return lines if lines[:1] == ["tetris-settings 1"] else []

    def change(self, line: str) -> None:
        """Apply one setting now, and remember it. What another window remembered stays."""
        self.settings = self.settings.overlaid(parse_line(line))
        self.write_memory([*(old for old in self.read_memory() if topic(old) != topic(line)), line])

    def restore(self) -> None:
        """Go back to the usual timings, looks and keys."""
        fields = [name.replace("-", "_") for name in self.TUNING]
        self.settings = self.settings._replace(**{it: getattr(Settings(), it) for it in fields})
        self.write_memory([old for old in self.read_memory() if old.split()[0] not in self.TUNING])

    def write_memory(self, lines: list[str]) -> None:
        """Replace what is remembered. The old file stays whole until the new one is."""
        path = stored_path(REMEMBERED, "config")
        make_folder(path)
        with naming(path, "write"):
            with open(draft := f"{path}.{os.getpid()}", "w", encoding="utf-8") as file:
                print(*dict.fromkeys(["tetris-settings 1", *lines]), sep="\n", file=file)
            os.replace(draft, path)


def topic(line: str) -> str:
    """Tell what a setting's line is about: "das", or for a binding, "bind h"."""
    return line.rpartition("=")[0].replace("#", "hash") or line.split()[0]


def read_settings(flags: Values) -> Values:
    """Read the user's own file, if there is one."""
    path = flags.get("config", "")
    with suppress(BadInput):
        path = path or stored_path(SETTINGS, "config")
    if "config" not in flags and not os.path.exists(path):
        return {}
    reader = Reader(read_file(path), path)
    with reader.blame():
        if reader.word == "tetris-settings":
            parse_version(reader)
        return parse_settings(reader, FLAGS)


# ---- Scores --------------------------------------------------------------------------------------


class Score(NamedTuple):
    """How a game went."""

    rules: str
    mode: str
    score: int
    lines: int
    time: int
    locked: int
    date: str
    path: str = ""  # Of its replay, if it has one.
    state: str = WON  # A game that ranks counts as won.

    def entry(self) -> str:
        """Write it as SCORE_FIELDS reads it."""
        return " ".join(map(str, self[:7]))

    def rank(self) -> tuple[int, int, int]:
        """Give a key that sorts the better game first."""
        return self.time if self.mode in RACES else 0, -self.score, -self.lines

    def result(self) -> str:
        """Write the one figure that counts, and its unit."""
        if self.mode in RACES and self.state == WON:
            return format_time(self.time)
        by_points = self.score and self.mode not in RACES
        return counted(self.score, "point") if by_points else counted(self.lines, "line")


Tables = dict[tuple[str, str], list[Score]]  # The ten best, by rule set and mode.
SCORE_FIELDS = r"""\s+ ((?:(?!tetris-score).)+?) \s+ ([a-z]+)     # The rules and the mode.
    \s+ (\d{1,30}) \S* \s+ (\d{1,30}) \s+ (\d{1,30}) \S* \s+ (\d{1,30})  # Without any fraction.
    \s+ (\d{4}-\d\d-\d\d)"""


def parse_score(fields: Sequence[str], path: str, state: str = WON) -> Score:
    """Make a score from what SCORE_FIELDS found."""
    rules, mode, score, lines, time, locked, date = fields
    numbers = int(score), int(lines), int(time), int(locked)
    return Score(plain_name(rules), mode.lower(), *numbers, date, path, state)


def make_score(game: Game, path: str = "", when: Optional[float] = None) -> Score:
    """Sum up a game, as of today or of some moment."""
    numbers = int(game.score), game.lines, int(game.time), game.locked
    date = strftime("%Y-%m-%d", localtime(when))
    return Score(plain_name(game.rules.name), game.setup.mode, *numbers, date, path, game.state)


def best_scores() -> Tables:
    """Give the tables of scores, which are read again only if their file has changed."""
    path = stored_path(SCORES)
    with naming(path, "read"):
        return read_scores(path, os.path.getsize(path)) if os.path.exists(path) else {}


@lru_cache(maxsize=1)
def read_scores(path: str, size: int) -> Tables:
    """Read every entry that can be read. Each names its format, so damage to one hides no other."""
    entry = re.compile(rf"(?xi) tetris-score \s+ 1 {SCORE_FIELDS} (?: \s+ ([^\s/\\]+\.txt) )?")
    tables: Tables = {}
    with open(path, encoding="utf-8", errors="replace") as file:
        for *fields, name in chain.from_iterable(map(entry.findall, file)):
            score = parse_score(fields, name)
            table = tables.setdefault((score.rules, score.mode), [])
            if len(table) < 10 or score.rank() < table[-1].rank():
                table[:] = sorted([*table, score], key=Score.rank)[:10]
    return tables


def add_score(score: Score) -> None:
    """Append an entry, unless this game has one already."""
    path, name = stored_path(SCORES), os.path.basename(score.path)
    mark = os.fsencode(name)
    make_folder(path)
    with naming(path, "save the score in"), open(path, "a+b") as file:
        file.seek(0)
        if mark and any(mark in line for line in file):
            return
    append(path, f"tetris-score 1 {score.entry()} {name}\n")


# ---- Kept games: each is a replay of its own, and the folder that it is in tells its state -------

PLAYING, UNFINISHED, RESTARTED, FINISHED = "playing", "unfinished", "restarted", "finished"


def game_path(folder: str, name: str = "") -> str:
    """Give the place of a kept game."""
    return stored_path(os.path.join("games", folder, os.path.basename(name)))


def new_name(ending: str = "") -> str:
    """Make a name that no other game has, whichever window began it."""
    return f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}{ending}.txt"


def move_game(path: str, target: str) -> str:
    """Move a kept game, never onto another, and give its new path."""
    if path != target:
        make_folder(target := free_path(target))
        with naming(path, "move"):
            os.rename(path, target)
    return target


def read_kept(path: str) -> bytes:
    """Read a kept game up to its last whole line, in case a power cut left more."""
    data = read_file(path)
    return data[: data.rfind(b"\n") + 1]


def list_games(order: str, *folders: str) -> list[str]:
    """List the games in some folders, by "st_mtime" or "st_size", from the greatest down."""
    found = []
    for folder in folders:
        with suppress(OSError, BadInput), os.scandir(game_path(folder)) as entries:
            for entry in entries:
                try:
                    if entry.name.endswith(".txt") and (facts := entry.stat()).st_size:
                        found.append((getattr(facts, order), entry.path))
                except OSError:  # Another window has just moved it.
                    continue
    return [path for _, path in sorted(found, reverse=True)]


def describe_game(path: str) -> Score:
    """Sum up a kept game from the comment at its end, or else the slow way, by playing it."""
    with naming(path, "read"), open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - 300))
        tail, when = file.read().decode(errors="replace"), os.path.getmtime(path)
    if match := re.search(rf"(?x) \n\#\ (running|over|won): {SCORE_FIELDS} \s+ \Z", tail):
        return parse_score(match.groups()[1:], path, state=match[1])
    return make_score(run_replay(read_kept(path), path), path, when)


def games_to_continue(problems: list[str]) -> Iterator[Score]:
    """Find the unfinished games whose rules are known here, newest first."""
    for path in list_games("st_mtime", UNFINISHED):
        try:
            score = describe_game(path)
        except BadInput as error:
            problems.append(str(error))
            continue
        if score.state == RUNNING and score.locked and score.rules in map(plain_name, RULES):
            yield score


class KeptGame:
    """A game, its replay, and the file that follows the replay from the first lock on."""

    COPY = "-copy"  # Ends the name of a game that began as someone's file, and does not rank.

    def __init__(self, replay: bytes, name: str, source: str = "the new game") -> None:
        self.game, self.name = run_replay(replay, source), name
        self.replay = bytearray(replay if replay.endswith(b"\n") else replay + b"\n")
        self.file: Optional[io.FileIO] = None
        self.closed = False

    def is_ranked(self) -> bool:
        """Can this game, once it has ended, be compared with others?"""
        setup = self.game.setup
        lost_race = setup.mode in RACES and self.game.state != WON
        special = setup.pieces or setup.size or setup.rows or self.game.garbage
        return not (special or lost_race or self.COPY in self.name)

    def write(self) -> None:
        """Append all that the file lacks. After a failure, a later call can catch up."""
        path = game_path(PLAYING, self.name)
        if not self.file:
            make_folder(path)
        with naming(path, "keep the game in"):
            if self.game.locked and not self.file:
                self.file = io.FileIO(path, "x")
                reserve(self.file, wait=True)
            if self.file:
                write_whole(self.file, bytes(self.replay[self.file.seek(0, os.SEEK_END) :]))

    def release(self) -> None:
        """Let other windows have the file."""
        if self.file:
            self.file.close()

    def close(self, folder: str = UNFINISHED, when: Optional[float] = None) -> None:
        """Rank the game if it has ended, and file it. If a step fails, settle_games tries again."""
        self.closed, score = True, make_score(self.game, self.name, when)
        if not (self.game.locked or self.file):
            return
        with ExitStack() as finish:
            finish.callback(self.release)
            if score.state != RUNNING and self.is_ranked():
                finish.callback(add_score, score)  # Even if the replay cannot be written.
            self.write()
            self.replay += f"# {score.state}: {score.entry()}\n".encode()
            with suppress(BadInput):  # That comment only saves time.
                self.write()
        target = game_path(folder if score.state == RUNNING else FINISHED, self.name)
        path = move_game(game_path(PLAYING, self.name), target)
        if when:
            os.utime(path, (when, when))


def take_up(path: str) -> KeptGame:
    """Open a kept game, to go on with it. Only one window can have it."""
    place = move_game(path, game_path(PLAYING, path))
    with naming(place, "open"), ExitStack() as undo:
        file = undo.enter_context(io.FileIO(place, "r+"))
        try:
            reserve(file, wait=False)
        except OSError:
            raise BadInput("that game is open in another window") from None
        try:
            kept = KeptGame(read_kept(place), os.path.basename(place), path)
        except BadInput:
            file.close()
            move_game(place, game_path(UNFINISHED, place))
            raise
        file.truncate(len(kept.replay))
        kept.file = file
        undo.pop_all()
    return kept


def settle_games() -> None:
    """File each game that was killed while it was played, and version 1.0's one saved game."""
    with suppress(BadInput):
        if os.path.exists(saved := stored_path("saved-game.txt")):
            move_game(saved, game_path(PLAYING, new_name()))
    for path in list_games("st_mtime", PLAYING):
        with suppress(BadInput, OSError):
            when = os.path.getmtime(path)
            take_up(path).close(when=when)


class Journal:
    """Everything that is written while games are played, and what went wrong in writing it."""

    def __init__(self, settings: Settings) -> None:
        self.kept: Optional[KeptGame] = None
        self.problems: list[str] = []  # Told at the end, since printing would spoil the screen.
        self.trouble = ""  # Why the game is not being kept just now.
        self.behind = False  # Whether the kept game's file lacks anything.
        self.paths: dict[str, str] = {}  # Of the "log" and the "record", while they can be written.
        self.record, self.logged = settings.record, ""
        if settings.log:
            self.open("log", settings.log, "a")

    @contextmanager
    def noting(self) -> Iterator[None]:
        """If a job with a file fails, let the game go on, and have the end say why."""
        try:
            yield
        except BadInput as error:
            self.problems.append(str(error))

    def open(self, purpose: str, path: str, mode: str) -> None:
        """See that the log or the record can be written. Mode "x" never overwrites."""
        with naming(path, "write"), io.FileIO(path, mode):
            self.paths[purpose] = path

    def write(self, purpose: str, text: str) -> None:
        """Append to the log or the record, but never again after a failure has left a gap."""
        if path := self.paths.pop(purpose, ""):
            with self.noting():
                append(path, text)
                self.paths[purpose] = path

    def begin(self, kept: KeptGame, folder: str) -> None:
        """Put the last game away in a folder, and follow another. A first record must open."""
        self.close(folder)
        if self.record:
            with self.noting() if self.kept else nullcontext():
                self.open("record", free_path(self.record), "x")
        self.kept, self.behind, self.trouble = kept, True, ""
        self.write("record", kept.replay.decode(errors="surrogateescape"))

    def add(self, time: int, action: str) -> None:
        """Add an event. It is written after its frame, or before the next event at the latest."""
        assert self.kept
        if self.behind:
            self.flush()
        self.kept.replay += format_event(time, action).encode()
        self.behind = True
        self.write("record", format_event(time, action))

    def flush(self) -> None:
        """Bring the kept game's file up to date."""
        assert self.kept
        try:
            self.kept.write()
            self.behind, self.trouble = False, ""
        except BadInput as error:
            self.trouble = str(error)

    def close(self, folder: str = UNFINISHED) -> None:
        """End the record, and file the kept game."""
        if self.kept and not self.kept.closed:
            if self.kept.game.state == RUNNING:
                self.add(self.kept.game.time, "end")
            self.flush()
            self.problems += [self.trouble] if self.trouble and self.kept.game.locked else []
            self.behind = False
            with self.noting():
                self.kept.close(folder)
        self.paths.pop("record", "")

    def debug_log(self, game: Game, state: str, meaning: str) -> None:
        """Append a move, a command or any change of state to the log: the original's debugLog."""
        if "log" in self.paths:
            facts = "piece={piece} row={row} column={column} score={score} lines={lines}"
            facts = f"{state} {describe(game, facts)} locked={game.locked}"
            if meaning or facts != self.logged:
                self.logged = facts
                self.write("log", f"{game.time:7} {meaning or '-':12} {facts}\n")


# ==================================================================================================
# 6. Keys: what each one means, and which of its arrivals count
# ==================================================================================================

Keys = dict[str, str]  # Each key's meaning, by its name.

PLAY_KEYS = {
    "left": "left", "right": "right", "down": "down", "up": "rotate", "z": "rotate-back",
    "space": "drop", "p": "pause", "g": "ghost", "tab": "debug", "m": "menu", "r": "restart",
    "?": "keys", "q": "quit", "esc": "quit",
}  # fmt: skip
WATCH_KEYS = {
    "p": "pause", "space": "pause", "right": "step", ".": "step", "left": "step-back",
    ",": "step-back", "n": "next-piece", "b": "previous-piece", "l": "ten-seconds-on",
    "j": "ten-seconds-back", "r": "restart", "up": "faster", "+": "faster", "=": "faster",
    "down": "slower", "-": "slower", "g": "ghost", "tab": "debug", "?": "keys", "q": "quit",
    "esc": "back",
}  # fmt: skip
LIST_KEYS = {
    "up": "previous", "down": "next", "left": "less", "right": "more", "enter": "choose",
    "esc": "back",
}  # fmt: skip
FIXED_KEYS = {"ctrl-c": "quit", "ctrl-\\": "quit", FOCUS_LOST.name: "look-away"}  # On every page.
ARROW_FOR = {"left": "left", "right": "right", "down": "down", "rotate": "up"}

MOVES = ("left", "right", "down", "drop", "rotate", "rotate-back", "rotate-half", "hold")
SLIDES = {"left": (0, -1), "right": (0, 1), "down": (1, 0)}  # The moves that we repeat ourselves.
STEERING = {
    "previous", "next", "less", "more", "step", "step-back", "next-piece", "previous-piece",
    "ten-seconds-on", "ten-seconds-back", "faster", "slower",
}  # fmt: skip
REPEATABLE = {*STEERING, *MOVES} - {"drop", "hold"}  # Any other meaning counts once for a press.

# Most terminals report no releases. There a held key arrives once, again after 250 to 660 ms, and
# then every 30 to 90 ms. So its second arrival is DOUBTFUL, and a quick third shows an ECHO.
DOUBTFUL, ECHO = "doubtful", "echo"
BURST_GAP, ECHO_GAP, SHORTEST_DELAY, LONGEST_DELAY, DOUBT_WAIT = 15, 135, 190, 800, 100


def bind_keys(rules: Rules, settings: Settings) -> Keys:
    """Lay the player's bindings over the rule set's own keys, and those over the common ones."""
    bound = dict(settings.bind)
    keys = bound | PLAY_KEYS | rules.keys | bound  # The player's come first too, for the help line.
    return {name: meaning for name, meaning in keys.items() if meaning != "none"}


def name_keys(keys: Keys, meaning: str) -> list[str]:
    """List the keys that have a meaning, as they are written on them."""
    return [name.title() for name in keys if keys[name] == meaning]


def format_help(keys: Keys, meanings: str) -> tuple[str, ...]:
    """Write the help line's items for some meanings, from the keys that have them now."""
    first = {meaning: name.title() for name, meaning in reversed(keys.items())}
    if "left" in first and "right" in first:
        first["move"] = f"{first['left']} {first['right']}".replace("Left Right", "Arrows")
    return tuple(f"{first[it]} {it.replace('-', ' ')}" for it in meanings.split() if it in first)


def classify(key: Key, last: Key, gap: float) -> str:
    """Tell the system's key repeat from a press, by the key before and the time since then."""
    if key.name != last.name or key.kind in (REPEAT, RELEASE) or last.kind == PRESS:
        return key.kind
    if last.kind in (REPEAT, RELEASE):  # On Windows, a last repeat can follow the release.
        return REPEAT if key.kind == TAP and gap < DOUBT_WAIT else key.kind
    if gap < ECHO_GAP and (last.kind == ECHO or (last.kind == DOUBTFUL and gap > BURST_GAP)):
        return ECHO
    shortest = ECHO_GAP if last.kind == ECHO else SHORTEST_DELAY  # A repeat may be held up.
    return DOUBTFUL if shortest <= gap <= LONGEST_DELAY else key.kind


class Keyboard:
    """From what the keyboard did to the presses that count, on every kind of console."""

    def __init__(self, meaning: Callable[[str], str], may_repeat: Callable[[str], bool]) -> None:
        self.meaning, self.may_repeat = meaning, may_repeat  # These ask the page that is on top.
        self.last = Key("")  # The latest key, with the kind that it really was.
        self.doubt = ""  # A key that waits, until it shows whether it is a press or a repeat.
        self.arrived = 0.0  # When the key that is being played came.
        self.down: dict[str, float] = {}  # When each key that is down next repeats, oldest first.
        self.has_releases = False
        self.landed = False  # A lock stops Down, or one press would bury piece after piece.

    def presses(self, keys: list[Key], now: float, settings: Settings) -> Iterator[Key]:
        """Give each press that counts, and then our own repeats. Play each before the next."""
        for key in keys:
            kind = classify(key, self.last, now - self.arrived)
            if self.doubt:
                yield from self.settle_doubt(was_press=kind not in (ECHO, REPEAT))
            self.track(key, now, settings)
            self.last, self.arrived, meaning = Key(key.name, kind), now, self.meaning(key.name)
            once = meaning not in REPEATABLE or (meaning == "down" and self.landed)
            if kind == DOUBTFUL and once:
                self.doubt = key.name
            elif kind in (TAP, PRESS, DOUBTFUL):
                yield self.press(key.name)
            elif (kind != RELEASE and meaning in STEERING) or (
                kind == ECHO and not once and self.may_repeat(meaning)
            ):
                yield Key(key.name, REPEAT)
        if self.doubt and now >= self.arrived + DOUBT_WAIT:
            yield from self.settle_doubt(was_press=True)
        if self.down:
            yield from self.repeat(now, settings)

    def press(self, name: str) -> Key:
        """Let a press count."""
        self.landed = self.landed and self.meaning(name) != "down"
        return Key(name, PRESS)

    def settle_doubt(self, was_press: bool) -> list[Key]:
        """Play the key that waits, or discard it."""
        name, self.doubt = self.doubt, ""
        return [self.press(name)] if was_press else []

    def track(self, key: Key, now: float, settings: Settings) -> None:
        """Follow which keys are down, on every page, so that one held through a pause is live."""
        if key.kind == PRESS:
            self.down.pop(key.name, 0)
            delay = settings.soft_drop if self.meaning(key.name) == "down" else settings.das
            self.down[key.name], self.has_releases = now + delay, True
        elif key.kind == RELEASE:
            before = self.sliding()
            self.down.pop(key.name, 0)
            for name in {*self.sliding()} - {*before}:  # It was overruled, and starts again.
                self.down[name] = now + settings.das
        elif key in NEWS:
            self.down.clear()

    def sliding(self) -> list[str]:
        """List the keys that are moving the block. Of left and right, the later one wins."""
        sideways = [name for name in self.down if self.meaning(name) in ("left", "right")]
        downward = [name for name in self.down if self.meaning(name) == "down" and not self.landed]
        return sideways[-1:] + downward[-1:]

    def is_free(self, name: str) -> bool:
        """Would a repeat of this key move the block? Against a wall, it waits and costs nothing."""
        return name in self.sliding() and self.may_repeat(self.meaning(name))

    def repeat(self, now: float, settings: Settings) -> Iterator[Key]:
        """Repeat what is due. The system's repeat is slow to start, and any other key stops it."""
        for name in list(self.down):
            gap = settings.soft_drop if self.meaning(name) == "down" else settings.arr
            while self.down[name] <= now and self.is_free(name):
                late = now - self.down[name] > 20  # It was blocked: there is nothing to catch up.
                self.down[name] = (now if late else self.down[name]) + gap
                yield Key(name, REPEAT)

    def next_due(self) -> float:
        """Give the real time at which a press may come without a key; perhaps infinity."""
        times = [due for name, due in self.down.items() if self.is_free(name)]
        return min([*times, self.arrived + DOUBT_WAIT if self.doubt else math.inf])


# ==================================================================================================
# 7. Pages: playing, watching, and the lists. The one on top has the screen and the keys.
# ==================================================================================================

FLASH_TIME = 120
DROP_GRACE = 150  # A drop so soon after a block has locked by itself was meant for that block.
ENTER_GRACE = 500  # In `csharp` Enter drops, and it is still being hammered when the results come.


class App:
    """The stack of pages, and all that they share."""

    def __init__(self, preferences: Preferences, window: tuple[int, int], palette: int) -> None:
        self.preferences, self.window, self.palette = preferences, window, palette
        self.journal = Journal(self.settings)
        self.keyboard = Keyboard(self.meaning, lambda meaning: self.pages[-1].may_repeat(meaning))
        self.pages: list[Page] = []  # A game is at the bottom.
        self.now, self.done, self.debug = 0.0, False, self.settings.debug
        self.last_words: list[str] = []  # Printed at the end, where they can be copied.

    @property
    def settings(self) -> Settings:
        """Give the settings as they are now."""
        return self.preferences.settings

    def meaning(self, name: str) -> str:
        """Tell what a key means on the top page."""
        return self.pages[-1].keys.get(name) or FIXED_KEYS.get(name, "")

    def push(self, kind: "Callable[..., Page]", *details: object) -> None:
        """Make a page, and put it on top. A game under it stands still."""
        page = kind(self, *details)
        self.pages[-1].pause()
        self.pages.append(page)

    def back(self, levels: int = 1) -> None:
        """Take the top page away. The game at the bottom can only be quit."""
        if len(self.pages) <= levels:
            return self.quit()
        del self.pages[-levels:]
        self.pages[-1].bind()

    def quit(self) -> None:
        """End the loop."""
        self.done = True

    def begin(self, kept: KeptGame, paused: bool = False, folder: str = UNFINISHED) -> None:
        """Play a game in place of every page, and put the last one away in a folder."""
        page = PlayPage(self, kept)
        self.journal.begin(kept, folder)
        self.pages = [page]
        page.pause(paused and not page.ready)
        page.show_results()

    def new_game(self, setup: Setup, same_pieces: bool = False, folder: str = UNFINISHED) -> None:
        """Begin afresh, with a new seed unless the player chose one."""
        check_rules(setup)
        seed = random.randrange(10**9) if self.settings.seed is None else self.settings.seed
        replay = format_setup(setup if same_pieces else setup._replace(seed=seed))
        self.begin(KeptGame(replay.encode(), new_name()), folder=folder)

    def best(self, rules: Rules, mode: str) -> list[Score]:
        """Give the best scores for a rule set and mode, if they can be read."""
        with suppress(BadInput):
            return best_scores().get((plain_name(rules.name), mode), [])
        return []

    def resize(self, window: tuple[int, int]) -> None:
        """Follow the window. A game that it cannot show pauses."""
        self.window = window
        if isinstance(page := self.pages[-1], GamePage):
            page.pause(page.paused)

    def wait(self) -> float:
        """Give the real milliseconds until something happens without a key; perhaps infinity."""
        return max(0, min(self.pages[-1].wait(), self.keyboard.next_due() - self.now))


class Page:
    """How a screen is drawn, what its commands do, and when it next needs waking."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.keys: Keys = {}
        self.commands: dict[str, Callable[[], object]] = {"quit": app.quit, "back": app.back}

    def bind(self) -> None:
        """Work out the keys, when the page is new or is on top again."""

    def draw(self) -> Frame:
        """Draw it, and change nothing."""
        raise NotImplementedError

    def obey(self, command: str) -> None:
        """Do what a key asks."""
        self.commands[command]()

    def fall(self, elapsed: float) -> None:
        """Let some real milliseconds pass. Only in a game does anything fall."""

    def pause(self, paused: bool = True) -> None:
        """Stop a game's clock, or start it."""

    def store(self) -> bool:
        """Use the disk, now that the frame is out. True if there is something new to show."""
        return False

    def wait(self) -> float:
        """Give the real milliseconds until the page changes by itself."""
        return math.inf

    def may_repeat(self, meaning: str) -> bool:
        """Would a held key do anything?"""
        return False


class GamePage(Page):
    """A game on the screen: what playing it and watching it have in common."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.game, self.paused, self.speed, self.best = game, False, 1.0, ""
        self.clock = float(game.time)  # The time of play, which stands still during a pause.
        self.locked, self.flash_until = game.locked, 0.0
        self.help: dict[str, tuple[str, ...]] = {}  # For each state.
        self.commands |= {
            "pause": lambda: self.pause(not self.paused),
            "ghost": self.toggle_ghost,
            "debug": self.toggle_debug,
        }
        self.bind()
        app.journal.debug_log(game, game.state, f"start {game.rules.name} seed={game.setup.seed}")

    def state(self) -> str:
        """Give the game's state, or one that only a page knows of."""
        return PAUSED if self.paused and self.game.state == RUNNING else self.game.state

    def has_ghost(self) -> bool:
        """Is the ghost on?"""
        chosen = self.app.settings.ghost
        return self.game.rules.ghost if chosen is None else chosen

    def notes(self) -> tuple[str, ...]:
        """Say what is to stand beside the well."""
        raise NotImplementedError

    def view(self) -> View:
        """Say how the game is to be drawn."""
        app, state = self.app, self.state()
        return View(
            app.window, not app.settings.no_color, self.has_ghost(), app.debug,
            app.now < self.flash_until, state, self.notes(), app.palette, self.help[state],
            self.best,
        )  # fmt: skip

    def draw(self) -> Frame:
        return draw_game(self.game, self.view())

    def is_hidden(self) -> bool:
        """Is the window too small to show the game?"""
        size = self.game.width, self.game.height
        return Layout(self.game.rules, size, self.app.window, 0).too_small

    def obey(self, command: str) -> None:
        self.app.journal.debug_log(self.game, self.state(), command)
        with self.app.journal.noting():
            super().obey(command)

    def pause(self, paused: bool = True) -> None:
        self.paused = paused or self.is_hidden()
        self.app.journal.debug_log(self.game, self.state(), "")

    def toggle_ghost(self) -> None:
        """Show or hide the ghost, from now on."""
        self.app.preferences.change("ghost no" if self.has_ghost() else "ghost yes")

    def toggle_debug(self) -> None:
        """Show or hide the debug panel."""
        self.app.debug = not self.app.debug

    def notice(self, action: str) -> bool:
        """Log what `play` has just done, and flash any rows that it cleared. True after a lock."""
        self.app.journal.debug_log(self.game, self.state(), "" if action == "end" else action)
        locked, self.locked = self.game.locked > self.locked, self.game.locked
        if locked and self.game.before_clear:
            self.flash_until = self.app.now + FLASH_TIME
        return locked

    def wait(self) -> float:
        wait = self.flash_until - self.app.now if self.app.now < self.flash_until else math.inf
        if self.state() == RUNNING:
            wait = min(wait, (math.ceil(self.next_time()) - self.clock) / self.speed)
        return wait

    def next_time(self) -> float:
        """Give the time of play at which the block, or the clock on the screen, next changes."""
        second = math.inf if self.game.setup.mode == "marathon" else self.clock // 1000 + 1
        return min(next_due(self.game), second * 1000)


class PlayPage(GamePage):
    """The keys play, and the journal keeps each move."""

    HELP = dict.fromkeys([READY, RUNNING], "move rotate drop hold menu keys quit")
    HELP |= {PAUSED: "restart menu keys quit pause", OVER: "restart menu quit"}
    HELP[WON] = HELP[OVER]

    def __init__(self, app: App, kept: KeptGame) -> None:
        self.kept, game = kept, kept.game
        check_rules(game.setup)
        self.ready = game.setup.mode != "marathon" and not game.time and game.state == RUNNING
        super().__init__(app, game)
        self.presses, self.first_lock = 0, game.locked  # A replay does not tell of held keys.
        self.fell_at, self.looked_up = -math.inf, False
        self.commands |= {
            "look-away": lambda: self.pause(self.paused or not self.ready),
            "restart": partial(app.new_game, game.setup, folder=RESTARTED),
            "menu": partial(app.push, Menu),
            "keys": partial(app.push, KeysPage),
        }

    def bind(self) -> None:
        self.keys = bind_keys(self.game.rules, self.app.settings)
        self.help = {state: format_help(self.keys, text) for state, text in self.HELP.items()}
        self.help[PAUSED] = tuple(it.replace("pause", "play") for it in self.help[PAUSED])

    def state(self) -> str:
        return READY if self.ready and not self.paused else super().state()

    def notes(self) -> tuple[str, ...]:
        return ("> Game not being kept",) if self.app.journal.trouble else ()

    def fall(self, elapsed: float) -> None:
        if self.state() == RUNNING:
            self.clock += elapsed
            play(self.game, int(self.clock))
            self.played("end")

    def may_repeat(self, meaning: str) -> bool:
        game, (rows, columns) = self.game, SLIDES.get(meaning, (0, 0))
        locks = meaning == "down" and game.rules.down_locks and self.app.settings.soft_drop > 0
        blocked = check_collision(game, game.shape, game.row + rows, game.column + columns)
        return self.state() in (RUNNING, READY) and (locks or not blocked)

    def actions_for(self, meaning: str) -> list[str]:
        """Turn a move into the actions to play: nearly always, just the one of that name."""
        too_late = meaning == "drop" and self.app.keyboard.arrived < self.fell_at + DROP_GRACE
        if meaning not in MOVES or too_late or self.state() not in (RUNNING, READY):
            return []
        if meaning == "down" and self.app.settings.soft_drop == 0:
            return ["down"] * drop_distance(self.game)
        return ["rotate", "rotate"] if meaning == "rotate-half" else [meaning]

    def played(self, action: str) -> None:
        """Follow up a call of `play`. A fall is kept only if it locks, so that none is lost."""
        self.ready = False
        locked = self.notice(action)
        if action != "end" or locked or self.game.state != RUNNING:
            self.app.journal.add(int(self.clock), action)
        if locked:
            self.app.keyboard.landed = True
            self.fell_at = self.app.now if action == "end" else -math.inf
        self.show_results()

    def show_results(self) -> None:
        """If the game has ended, say how it went."""
        if self.game.state != RUNNING:
            self.app.push(Results, self)

    def store(self) -> bool:
        journal, game = self.app.journal, self.game
        before = journal.trouble, self.best
        if game.state != RUNNING:
            journal.close()
        elif journal.behind:
            journal.flush()
        if not self.looked_up:
            if KeptGame.COPY not in self.kept.name:  # Its source must stay where it is.
                settle_games()
            best = self.app.best(game.rules, game.setup.mode)
            self.best = best[0].result().partition(" point")[0] if best else ""
            self.looked_up = True
        return before != (journal.trouble, self.best)


class WatchPage(GamePage):
    """Events play themselves, and the keys pause them, change their speed, or seek."""

    MARK_GAP = 250  # Going back starts from a copy of the game, which is kept every so many events.

    def __init__(
        self, app: App, setup: Setup, events: Iterable[Event], pace: int, end: Optional[Game]
    ) -> None:
        check_rules(setup)
        self.source, self.pace, self.end = iter(events), pace, end  # Only a file has an end.
        self.events, self.position = list(islice(self.source, 1)), 0  # Those read, and played.
        super().__init__(app, init_game(setup))
        self.marks = [(self.place(), copy_game(self.game))]
        self.commands |= {
            "step": partial(self.skip, "events", 1),
            "step-back": partial(self.skip, "events", -1),
            "next-piece": partial(self.skip, "pieces", 1),
            "previous-piece": partial(self.skip, "pieces", -1),
            "ten-seconds-on": partial(self.skip, "time", 10_000),
            "ten-seconds-back": partial(self.skip, "time", -10_000),
            "restart": partial(self.skip, "time", -math.inf),
            "faster": partial(self.hurry, 2),
            "slower": partial(self.hurry, 0.5),
            "keys": lambda: app.push(KeysPage, self.keys),
        }

    def bind(self) -> None:
        meanings = {it: it for it in ("pause", "ghost", "debug", "restart", "keys", "quit", "none")}
        meanings |= {move: WATCH_KEYS[arrow] for move, arrow in ARROW_FOR.items()}
        bound = {name: meanings[it] for name, it in self.app.settings.bind if it in meanings}
        self.keys = bound | WATCH_KEYS | bound
        help = format_help(self.keys, "faster slower step-back step pause keys quit")
        self.help = dict.fromkeys([RUNNING, *BANNERS], help)

    def coming(self) -> bool:
        """Is there more to show?"""
        return self.game.state == RUNNING and self.position < len(self.events)

    def next_event(self) -> int:
        """Give the time of the event that is coming."""
        return self.events[self.position][0]

    def place(self) -> dict[str, int]:
        """Tell how far the game has come, in each unit."""
        return {"events": self.position, "pieces": self.game.locked, "time": self.game.time}

    def state(self) -> str:
        return ENDED if self.game.state == RUNNING and not self.coming() else super().state()

    def notes(self) -> tuple[str, ...]:
        pieces, time = f"Pieces: {self.game.locked}", f"Time: {format_time(self.game.time)[:-3]}"
        notes = [f"Speed: x{self.speed:g}", pieces, time]
        if self.end:
            done = int(10 * self.game.time / self.end.time) if self.end.time else 10
            notes[1:] = f"{pieces}/{self.end.locked}", f"{time}/{format_time(self.end.time)[:-3]}"
            notes.append(("#" * done).ljust(10, "-"))
        return tuple(notes)

    def next_time(self) -> float:
        return min(next_due(self.game), self.next_event(), self.clock // 1000 * 1000 + 1000)

    def fall(self, elapsed: float) -> None:
        if self.state() != RUNNING:
            return
        self.clock += elapsed * self.speed
        while self.coming() and min(self.next_event(), self.game.time + 1) <= self.clock:
            if self.advance(int(self.clock)) and self.pace and self.coming():
                self.clock = min(self.clock, self.next_event() - self.pace)

    def advance(self, limit: float) -> bool:
        """Go on to the next fall or event, but not past a time. True if an event was played."""
        time, action = self.events[self.position]
        stop = int(min(limit, math.ceil(next_due(self.game))))
        if stop < time:
            time, action = stop, ""
        play(self.game, time, action or "end")
        if action:
            self.position += 1
            if self.position == len(self.events):
                self.events += islice(self.source, 1)
            if self.position % self.MARK_GAP == 0:
                self.marks.append((self.place(), copy_game(self.game)))
        self.notice(action)
        return bool(action)

    def skip(self, unit: str, amount: float) -> None:
        """Go forward or back by some events, pieces or time. To go back is to play again."""
        target = self.place()[unit] + amount
        if amount < 0:
            while len(self.marks) > 1 and self.marks[-1][0][unit] >= target:
                self.marks.pop()
            self.position, self.game = self.marks[-1][0]["events"], copy_game(self.marks[-1][1])
        while self.coming() and self.place()[unit] < target:
            self.advance(target if unit == "time" else math.inf)
        self.clock, self.locked, self.flash_until = self.game.time, self.game.locked, 0
        self.pause(self.paused or unit != "time")

    def hurry(self, factor: float) -> None:
        """Change the speed, within limits."""
        self.speed = min(max(self.speed * factor, 0.125), 64)


def copy_game(game: Game) -> Game:
    """Copy all of a game that can change."""
    return deepcopy(game, {id(game.setup): game.setup, id(game.rules): game.rules})


def watch_replay(app: App, replay: bytes, end: Game) -> WatchPage:
    """Make the page that shows a replay. It has been played to its `end`, so it has no fault."""
    reader = Reader(replay, "")
    setup = parse_setup(reader)
    return WatchPage(app, setup, parse_events(reader, setup), 0, end)


# ---- Lists ---------------------------------------------------------------------------------------


class ListPage(Page):
    """A title, some rows and a cursor. The rows are made afresh from what is true now."""

    title = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert isinstance(app.pages[0], GamePage)
        self.below = app.pages[0]
        self.cursor, self.message = 0, ""
        self.commands |= {
            "previous": partial(self.move, -1),
            "next": partial(self.move, 1),
            "less": partial(self.change, -1),
            "more": partial(self.change, 1),
            "choose": self.choose,
            "menu": app.back,
        }
        self.bind()

    def rows(self) -> list[Row]:
        """List the rows."""
        raise NotImplementedError

    def bind(self) -> None:
        keys = bind_keys(self.below.game.rules, self.app.settings)
        steering = {name: LIST_KEYS.get(ARROW_FOR.get(it, ""), it) for name, it in keys.items()}
        self.keys = steering | LIST_KEYS  # No binding can take these away.

    def chosen(self, rows: list[Row]) -> int:
        """Give the index of the cursor's row."""
        choices = [index for index, row in enumerate(rows) if row.choose] or [-1]
        return choices[self.cursor % len(choices)]

    def draw(self) -> Frame:
        help = "Arrows choose", "Enter go", "Esc back", *format_help(self.keys, "quit")
        rows, view = self.rows(), self.below.view()._replace(help=help)
        chosen = self.chosen(rows)
        about = self.message.strip() or rows[chosen].about
        return draw_over(self.behind(), draw_list(view, self.title, rows, chosen, about), view)

    def behind(self) -> Frame:
        """Draw what shows around the page."""
        return []

    def obey(self, command: str) -> None:
        self.message = ""
        try:
            super().obey(command)
        except BadInput as error:
            self.message = str(error)

    def store(self) -> bool:
        return self.below.store()

    def move(self, step: int) -> None:
        """Go to the row above or below."""
        self.cursor = (self.cursor + step) % max(1, sum(bool(row.choose) for row in self.rows()))

    def choose(self) -> None:
        """Do what the cursor's row says."""
        rows = self.rows()
        if choose := rows[self.chosen(rows)].choose:
            choose()

    def change(self, step: int) -> None:
        """Change the value in the cursor's row, if it has one."""
        rows = self.rows()
        if change := rows[self.chosen(rows)].change:
            change(step)

    def option(self, label: str, name: str, values: Iterable[Any], now: Any, about: str) -> Row:
        """Make a row that steps through a setting's values. Enter goes to the next."""
        change = partial(self.step_value, name, [*values], now)
        return Row(label, str(now), partial(change, 1), about, change)

    def step_value(self, name: str, values: list[Any], now: Any, step: int) -> None:
        """Go to a setting's next or previous value, even from one that only a flag can give."""
        values = values if now in values else sorted([*values, now])
        self.remember(f"{name} {values[(values.index(now) + step) % len(values)]}")

    def remember(self, line: str) -> None:
        """Change a setting, and say so if that will not last."""
        self.app.preferences.change(line)
        if rival := self.app.preferences.rival(line):
            self.message += f" For this run only: {rival} wins at the start."

    def go_on(self, path: str) -> None:
        """Continue a kept game, which may be the very one that is under this page."""
        kept = self.app.journal.kept
        if kept and kept.name == os.path.basename(path):
            self.app.back(len(self.app.pages) - 1)
            self.below.pause(False)
        else:
            self.app.begin(take_up(path), paused=True)


class Menu(ListPage):
    """What to play next, and the way to the other pages."""

    title = "TETRIS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.journal.kept
        settle_games()
        game = self.below.game
        this = make_score(game, app.journal.kept.name) if game.state == RUNNING else None
        others = games_to_continue(app.journal.problems)
        self.unfinished = this if this and game.locked else next(others, this)

    def rows(self) -> list[Row]:
        app, settings, score = self.app, self.app.settings, self.unfinished
        best = app.best(settings.rules, settings.mode)
        record = f" Your best: {best[0].result()}." if best else ""
        rules, mode, names = plain_name(settings.rules.name), settings.mode, map(plain_name, RULES)
        rows = [
            Row("New game", f"{rules} {mode}", self.new_game, MODES[mode] + record),
            self.option("Rules", "rules", names, rules, settings.rules.about + record),
            self.option("Mode", "mode", MODES, mode, MODES[mode] + record),
            self.option("Level", "level", range(1, 100), settings.level, "Higher is faster."),
            Row("Games and scores", "", partial(app.push, GamesPage), "Every game is kept."),
            Row("Settings and keys", "", partial(app.push, SettingsPage)),
            Row("Quit", "", app.quit),
        ]
        if score:
            text = f"{score.rules} {score.mode}, {score.result()}"
            rows.insert(0, Row("Continue", text, partial(self.go_on, score.path), tell_of(score)))
        return rows

    def new_game(self) -> None:
        """Start what is chosen, without any --pieces that its rules lack."""
        setup = self.app.settings.setup()
        lacking = set(setup.pieces) - set(setup.rules.shapes)
        self.app.new_game(setup._replace(pieces="") if lacking else setup)


def tell_of(score: Score) -> str:
    """Say more of a game than its result."""
    pieces, lines = counted(score.locked, "piece"), counted(score.lines, "line")
    return f"{pieces}, {lines} and {format_time(score.time)} of play."


class Results(ListPage):
    """How a game went, and what to do next."""

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(app)
        self.page, self.opened, self.score = page, app.now, make_score(page.game)
        self.title = f"{BANNERS[page.game.state]}  {self.score.result()}"
        self.rivals = app.best(page.game.rules, self.score.mode)  # Read before it joins them.
        self.commands |= {"restart": page.commands["restart"], "menu": page.commands["menu"]}

    def verdict(self) -> str:
        """Compare the game with those before it."""
        score, rivals = self.score, self.rivals
        place = 1 + sum(rival.rank() <= score.rank() for rival in rivals)
        if not self.page.kept.is_ranked():
            return "This game is unranked."
        if place > 1:
            return f"Number {place}. " * (place <= 10) + f"Your best is {rivals[0].result()}."
        if rivals and score.mode in RACES:
            return f"New record, by {(rivals[0].time - score.time) / 1000:.2f} s"
        return "New record" + (f", after {rivals[0].result()}" if rivals else "")

    def rows(self) -> list[Row]:
        app, page, game = self.app, self.page, self.page.game
        pieces, kinds = game.locked - page.first_lock, [min(rows, 4) for rows in game.clears]
        single, double, triple, tetris = map(kinds.count, (1, 2, 3, 4))
        return [
            Row(self.verdict()),
            Row("This game is not being kept." if app.journal.trouble else ""),
            Row("Score", f"{game.score:,} at level {game.level}"),
            Row("Lines", f"{game.lines} in {format_time(game.time)}"),
            Row("Pieces", f"{game.locked}, at {format_pace(game.locked, game.time)} a second"),
            Row("Keys a piece", f"{page.presses / pieces:.2f}" if pieces else "-"),
            Row("Clears", f"single {single:<5} double {double}"),
            Row("", f"triple {triple:<5} tetris {tetris}"),
            *[Row("T-spins", str(game.spins))] * game.rules.bonuses,
            Row("Seed", str(game.setup.seed)),
            Row(),
            Row("Play again", "", partial(app.new_game, game.setup)),
            Row("Watch it", "", partial(app.push, watch_replay, bytes(page.kept.replay), game)),
            Row("Same pieces again", "", partial(app.new_game, game.setup, same_pieces=True)),
            Row("Menu", "", partial(app.push, Menu)),
        ]

    def behind(self) -> Frame:
        frame = draw_game(self.page.game, self.page.view()._replace(state=RUNNING, flash=False))
        return [(paint(0, " " * len(row[0])), row[1]) if len(row) == 3 else () for row in frame]

    def choose(self) -> None:
        if self.app.now >= self.opened + ENTER_GRACE:
            super().choose()


class GamesPage(ListPage):
    """The unfinished games, the latest, and the best of each rule set and mode."""

    title = "GAMES AND SCORES"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shown = 4  # Of each list. Only those are read, however many are kept.
        self.look_up()

    def look_up(self) -> None:
        """Read the lists. A file's size finds the long games, without opening every one."""
        paths = list_games("st_size", PLAYING, UNFINISHED, RESTARTED)[: 3 * self.shown]
        longest = sorted(map(self.describe, paths), key=lambda score: -score.locked)
        latest = map(self.describe, list_games("st_mtime", FINISHED)[: self.shown + 1])
        self.lists = {"Unfinished": longest, "Latest": list(latest)}
        with suppress(BadInput):
            for (rules, mode), best in sorted(best_scores().items()):
                scores = [it._replace(path=it.path and game_path(FINISHED, it.path)) for it in best]
                self.lists[f"Best of {rules} {mode}"] = scores

    def describe(self, path: str) -> Score:
        """Sum up a game. One that cannot be read is still listed, so that it can be found."""
        with suppress(BadInput):
            return describe_game(path)
        return Score("cannot", "be read", 0, 0, 0, 0, "", path, OVER)

    def rows(self) -> list[Row]:
        rows = []
        for heading, scores in self.lists.items():
            rows += [Row(), Row(heading)] if scores else []
            for score in scores[: self.shown]:
                choose = partial(self.app.push, KeptPage, score)
                text = f"{score.result():>14} {score.date}"
                rows.append(Row(f"{score.rules} {score.mode}"[:17], text, choose, tell_of(score)))
            if len(scores) > self.shown:
                rows.append(Row("More...", "", partial(self.show_more, heading)))
        return rows or [Row("No games yet. Each is kept from its first lock.")]

    def show_more(self, heading: str) -> None:
        """Lengthen every list, and keep the cursor on the first new game of this one."""
        first_new, self.shown, self.cursor = self.shown, self.shown * 3, 0
        self.look_up()
        for name, scores in self.lists.items():
            if name == heading:
                self.cursor += first_new
                break
            self.cursor += min(len(scores), self.shown + 1)


class KeptPage(ListPage):
    """What can be done with one kept game."""

    def __init__(self, app: App, score: Score) -> None:
        super().__init__(app)
        self.score, self.title = score, f"{score.rules} {score.mode}  {score.result()}"
        self.has_replay = os.path.isfile(score.path)

    def rows(self) -> list[Row]:
        path = self.score.path
        facts = [Row(tell_of(self.score)), Row(self.score.date), Row()]
        if not self.has_replay:
            return [*facts, Row("There is no replay of this game.")]
        return [
            *facts,
            *[Row("Continue", "", partial(self.go_on, path))] * (self.score.state == RUNNING),
            Row("Watch it", "", self.watch),
            Row("Same pieces again", "", self.play_again),
            Row("Its file, to send to a friend", "", self.show_path, path),
        ]

    def watch(self) -> None:
        """Show this game in the viewer."""
        replay = read_kept(self.score.path)
        self.app.push(watch_replay, replay, run_replay(replay, self.score.path))

    def play_again(self) -> None:
        """Start afresh with this game's setup."""
        game = run_replay(read_kept(self.score.path), self.score.path)
        self.app.new_game(game.setup, same_pieces=True)

    def show_path(self) -> None:
        """Have the path printed whole, on one line, where the mouse can copy it."""
        self.app.last_words.append(self.score.path)
        self.message = f"{self.score.path} will be printed when you quit."


class SettingsPage(ListPage):
    """Timings and looks."""

    title = "SETTINGS"
    NO_RELEASES = (
        "This terminal reports no key releases, so Delay, Repeat and Soft drop do nothing here, "
        "but for a Soft drop of 0. kitty, foot, Ghostty, iTerm2, Alacritty and Windows do better."
    )

    def rows(self) -> list[Row]:
        app, settings, option = self.app, self.app.settings, self.option
        gaps, answers = [0, 5, *range(10, 101, 10), 150, 200], ["no", "yes"]
        no_color = option("Colour", "no-color", answers, answers[settings.no_color], "Or glyphs.")
        warning = [] if app.keyboard.has_releases else ["", *wrap(self.NO_RELEASES, 42)]
        return [
            option("Delay", "das", range(0, 501, 10), settings.das,
                   "Milliseconds before a held Left or Right repeats."),
            option("Repeat", "arr", gaps, settings.arr,
                   "Milliseconds between its repeats. 0 goes straight to the wall."),
            option("Soft drop", "soft-drop", gaps, settings.soft_drop,
                   "Milliseconds a row while Down is held. 0 goes straight to the floor."),
            option("Ghost", "ghost", answers, answers[self.below.has_ghost()],
                   "Show where the block would land."),
            no_color._replace(value=answers[not settings.no_color]),
            Row("Keys", "", partial(app.push, KeysPage), "See and change what each key does."),
            Row("Restore the defaults", "", self.restore, "Of everything here, the keys too."),
            *map(Row, warning),
        ]  # fmt: skip

    def restore(self) -> None:
        """Go back to the defaults, and say so if that will not last."""
        preferences = self.app.preferences
        preferences.restore()
        self.bind()
        self.message = "The defaults are back."
        for source, values in preferences.sources.items():
            if any(name in values for name in preferences.TUNING):
                self.message = f"For this run only: {source} wins at the start."


class KeysPage(ListPage):
    """What each key does. Those of play can be changed here, by pressing them."""

    title = "KEYS"
    NEEDED = ("menu", "pause", "quit")  # Without a key for these, the player could be locked out.

    def __init__(self, app: App, fixed: Optional[Keys] = None) -> None:
        super().__init__(app)
        self.fixed = fixed
        self.commands["keys"] = app.back
        for name in [*NAMED_KEYS, *map(name_key, range(33, 127))]:
            self.commands[f"bind {name}"] = partial(self.give, name)

    def rows(self) -> list[Row]:
        if keys := self.fixed:
            names = {it: it.replace("-", " ").capitalize() for it in keys.values() if it != "none"}
            return [Row(names[it], " ".join(name_keys(keys, it))) for it in names]
        keys = bind_keys(self.below.game.rules, self.app.settings)
        about = "Enter, and then a key: that adds the key, or takes it away if it is listed."
        return [
            Row(label, " ".join(name_keys(keys, meaning)) or "-", self.listen, about)
            for meaning, label in MEANINGS.items()
        ]

    def listen(self) -> None:
        """Take the next key as itself, whatever it means."""
        self.keys = {it.removeprefix("bind "): it for it in self.commands if it.startswith("bind ")}
        self.message = "Press the key now. Esc changes nothing."

    def give(self, name: str) -> None:
        """Give a key the cursor's meaning, or take that from it, and tell of any clash."""
        self.bind()
        keys = bind_keys(self.below.game.rules, self.app.settings)
        old, new = keys.get(name, ""), list(MEANINGS)[self.cursor]
        others = [it for it in name_keys(keys, old) if it not in (name.title(), "Esc")]
        if name == "esc":
            return
        if old in self.NEEDED and not others:
            raise BadInput(f"Clash: {name.title()} is the only key for {MEANINGS[old]}.")
        if old and old != new:
            left = " ".join(others) or "no key"
            self.message = f"Clash: {name.title()} was {MEANINGS[old]}, which now has {left}."
        try:
            self.remember(f"bind {name.replace('#', 'hash')}={'none' if old == new else new}")
        finally:
            self.bind()


# ==================================================================================================
# 8. Loop and command line
# ==================================================================================================

LATE = 500  # If we wake later than this, the machine was asleep, and that time is not played.


def handle_input(app: App, keys: list[Key]) -> None:
    """Act on every key that is waiting, so that none is a frame late. C twin: handleInput."""
    for key in app.keyboard.presses(keys, app.now, app.settings):
        page, meaning = app.pages[-1], app.meaning(key.name)  # Its switch: Up means "rotate".
        if meaning in page.commands:
            page.obey(meaning)
        elif isinstance(page, PlayPage) and (actions := page.actions_for(meaning)):
            page.presses += key.kind == PRESS
            for action in actions:
                play(page.game, page.game.time, action)  # "left" is move_block(game, 0, -1).
                page.played(action)
        if app.done:
            return


def game_loop(console: Console, app: App) -> None:
    """Draw; sleep until a key comes or a fall is due; fall; take the keys. C twin: gameLoop."""
    shown: Optional[Frame] = None  # None, when anything might be on the screen.
    app.now = 1000 * perf_counter()
    while not (app.done or console.stopping):
        page = app.pages[-1]
        frame = page.draw()
        console.write(frame_difference(shown, frame))
        shown = frame

        # The frame is out, so there is time for the disk and the window. Either may have news.
        wait = 0 if page.store() else app.wait()
        if (window := console.size()) != app.window:
            app.resize(window)
            shown, wait = None, 0

        keys = console.read_keys(until=(app.now + wait) / 1000)
        before, app.now = app.now, 1000 * perf_counter()
        if CONTINUED in keys:
            page.pause()
            shown = None

        page.fall(min(app.now - before, wait + LATE))
        handle_input(app, keys)


def run(preferences: Preferences, begin: Callable[[App], object]) -> None:
    """Have `begin` make the first page, run the loop, and give the console back however it ends."""
    with open_console(preferences.settings.legacy_console) as console, ExitStack() as undo:
        app = App(preferences, console.size(), console.palette)
        begin(app)
        app.resize(app.window)
        console.catch_signals(undo)
        undo.callback(say_goodbye, app)
        undo.callback(console.leave)
        undo.callback(app.journal.close)
        try:
            console.looping = True
            console.enter()
            game_loop(console, app)
        finally:
            console.looping = False


def say_goodbye(app: App) -> None:
    """Print the result in one line, and then all that could not be said on the screen."""
    page, kept = app.pages[0], app.journal.kept
    assert isinstance(page, GamePage)
    numbers = describe(page.game, "Score {score}, lines {lines}, level {level}")
    hint = " To go on, use --resume." if kept and kept.file and kept.game.state == RUNNING else ""
    print(f"{numbers}, time {format_time(page.game.time)}.{hint}", flush=True)
    for message in dict.fromkeys(app.last_words + app.journal.problems):
        complain(message)


def find_game(path: str) -> KeptGame:
    """Open a copy of a replay, or with no path, the newest unfinished game that can be had."""
    if path:
        kept = KeptGame(read_file(path), new_name(KeptGame.COPY), path)
        kept.closed = kept.game.state != RUNNING  # There is nothing to go on with, or to keep.
        return kept
    settle_games()
    problems: list[str] = []
    for score in games_to_continue(problems):
        with suppress(BadInput):
            return take_up(score.path)
    causes = "".join(f" ({problem})" for problem in problems[:1])
    raise BadInput(f"there is no saved game to resume: leave out --resume to start one{causes}")


def start(flags: Values) -> None:
    """Play, resume or watch. Whatever can be refused is refused before the screen changes."""
    preferences = Preferences(flags)
    if os.path.lexists(flags.get("record", "")):
        raise BadInput(f"{flags['record']}: the file already exists: record under a new name")
    if "replay" in flags:
        replay = read_file(flags["replay"])
        end = run_replay(replay, flags["replay"])
        run(preferences, lambda app: app.pages.append(watch_replay(app, replay, end)))
    elif "resume" in flags:
        kept = find_game(flags["resume"])
        run(preferences, lambda app: app.begin(kept, paused=True))
    else:
        setup = preferences.settings.setup()
        check_pieces(setup.rules, setup.pieces)
        check_rules(setup)
        run(preferences, lambda app: app.new_game(setup))


def watch(setup: Setup, events: Iterable[Event], pace: int = 0) -> None:
    """Show events as --replay does, but with at least `pace` milliseconds between them."""
    run(Preferences({}), lambda app: app.pages.append(WatchPage(app, setup, events, pace, None)))


def check(paths: Iterable[str]) -> int:
    """Print the result of each replay, and go on past a bad one."""
    import json  # Here, so that a player does not wait for it.

    status = 0
    for path in paths:
        try:
            result = summarize(run_replay(read_file(path), path))
            print(json.dumps({"file": path} | result), flush=True)
        except BadInput as error:
            complain(str(error))
            status = 2
    return status


def print_scores() -> None:
    """Print the ten best of each rule set and mode."""
    settle_games()
    for (rules, mode), best in sorted(best_scores().items()):
        print(spell_out(rules), mode)
        for rank, score in enumerate(best, start=1):
            time, pace = format_time(score.time), format_pace(score.locked, score.time)
            result = time if mode in RACES else score.score
            counts = f" {rank:2} {result:>8} {score.lines:4} lines"
            print(counts, f"{time:>9}", pace, "pieces/s", score.date)
    if not best_scores():
        print("No scores yet. Play a game to its end!")


def parse_command_line(arguments: Sequence[str]) -> Values:
    """Read the flags that were given, and no others."""
    import argparse  # Here, so that a player who gives no flags does not wait for it.

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise BadInput(f"{message} (see --help)")  # One line, instead of a page.

    parser = Parser(
        prog="tetris",
        usage="python tetris.py [flags]",
        description="Tetris for the console. It needs no flags: the arrows move and turn, "
        "Space drops, P pauses, M opens the menu and Q quits.",
        epilog="For example: python tetris.py --rules modern --mode sprint",
        formatter_class=partial(argparse.HelpFormatter, width=79),  # Asking would slow the start.
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,  # Or a new flag could change what an old abbreviation means.
    )
    for name, flag in FLAGS.items():
        add = partial(parser.add_argument, f"--{name}", dest=name, help=flag.help)
        if flag.value:
            add(metavar=flag.value, type=flag.parse, action="append" if name == "bind" else "store")
        else:
            add(action="store_true")
    parser.add_argument("--config", metavar="FILE", help="take the flags above from this file")
    add = partial(parser.add_mutually_exclusive_group().add_argument, metavar="FILE")
    add("--resume", nargs="?", const="", help="go on with the newest unfinished game, or a replay")
    add("--replay", type=parse_path, help="watch a replay")
    add("--check", nargs="+", help="print the result of each replay, as JSON")
    parser.add_argument("--scores", action="store_true", help="print the best scores")
    parser.add_argument("--version", action="version", version=f"tetris {__version__}")
    flags = vars(parser.parse_args(arguments))
    if "record" in flags and "replay" in flags:
        parser.error("--record cannot go with --replay: copy the file instead")
    return flags


def spell_out(text: str) -> str:
    """Spell out any control character, so that what a user wrote cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def complain(message: str) -> None:
    """Tell the user, if they are still there."""
    with suppress(OSError):
        print(f"tetris: {spell_out(message)}", file=sys.stderr)


def locate(error: BaseException) -> str:
    """Say where an error came up, and which calls led there."""
    import traceback

    *calls, place = (it for it in traceback.extract_tb(error.__traceback__) if it.name != "insist")
    callers = ", ".join(call.name for call in calls[::-1][:3])
    return f"in {place.name}, line {place.lineno} (called by {callers})"


def run_command_line(arguments: Sequence[str]) -> int:
    """Do what the command line asks, and return the exit status."""
    try:
        flags = parse_command_line(arguments) if arguments else {}
    except SystemExit as done:  # That is how argparse ends --help and --version.
        return int(done.code or 0)
    if "check" in flags:
        return check(flags["check"])
    if "scores" in flags:
        print_scores()
    else:
        start(flags)
    return 0


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Run the command line, and turn whatever stops it into one line and an exit status."""
    try:
        status = run_command_line(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)  # Now, while a failure can still be caught.
        return status
    except BadInput as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt as error:  # Outside the game, or in a loop that would not end.
        complain(f"interrupted {locate(error)}")
        return 130
    except OSError as error:
        silence_output()
        if reader_has_left(error):  # It has had enough, as `head` does.
            return 0
        complain(str(error))  # Our output goes to a full disk, say.
        return 2
    except Exception as error:  # A bug: ours, or that of a student who is changing a function.
        complain(f"crashed {locate(error)}: {error!r}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
