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
    5. Files           replays, settings and scores
    6. Sessions        a game meets the clock: held keys, the menu, playing and watching
    7. Loop            handle_input, game_loop, and the command line

The nine functions named here are the original's. If they are what you came for, search for
"C twin", read what you find, and skip the rest. These words mean the same throughout:

    piece    a kind of tetromino, known by its letter    "T"
    shape    a piece's picture inside its box            (".#.", "###", "...")
    turn     which of a piece's shapes is showing        0, as it spawns
    block    the one piece that is falling               game.piece, .shape, .row and .column
    cell     a (row, column); row 0 is the top one seen  (19, 0), the bottom left corner
    board    the well's rows, with the pieces locked in  {..., 18: "....T.....", 19: "...TTT...."}
    kick     a (rows, columns) nudge to make a turn fit  (0, -1)
    action   one thing that a player does                "rotate"
    time     whole milliseconds of play                  1500
    event    a time and an action                        (1500, "rotate")
    replay   a game's setup and its events, as text      "tetris-replay 1\\n1500 rotate\\n"
    command  what else a key can ask for                 "pause"
    key      one thing that the keyboard did             Key("left", PRESS)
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
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from itertools import count, zip_longest
from time import perf_counter, sleep, strftime
from typing import Any, NamedTuple, NoReturn, Optional

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("tetris: the game needs Python 3.9 or newer")

__version__ = "1.0.0"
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
    letters, *lines = sheet.lstrip("\n").splitlines()
    shapes = {}
    for piece in letters.split():
        start = letters.index(piece)
        rows = [line[start:].partition(" ")[0] for line in lines]
        turns = [tuple(row for row in rows if row)]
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

COLORS = {  # A shade of the 256 that shows on dark and on light, then the nearest of the old 16.
    "cyan": (44, 96), "yellow": (220, 93), "purple": (135, 35), "green": (40, 32),
    "red": (203, 91), "blue": (33, 94), "orange": (208, 33), "grey": (244, 90),
    "magenta": (127, 35), "dark cyan": (30, 36), "gold": (178, 93), "light magenta": (207, 95),
    "light blue": (69, 94), "light green": (76, 92), "light cyan": (38, 96), "light red": (9, 91),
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

    def __hash__(self) -> int:
        return id(self)  # Dictionaries have no hash, and drawing keeps a cache for each look.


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
    keys={"x": "rotate", "c": "hold"},
)

RULES = {rules.name: rules for rules in (CLASSIC, ASCII, TINY, CSHARP, MODERN)}


# ==================================================================================================
# 2. Game: the logic, with no clock, no keyboard and no screen
# ==================================================================================================

EMPTY = "."
HIDDEN_ROWS = 8  # Above row 0. The stack can reach row -3, and a kick can lift a box to -8.
RUNNING, OVER, WON = "running", "over", "won"
MODES = ("marathon", "sprint", "ultra")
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
        self.score = self.lines = self.locked = 0
        self.level = setup.rules.level(setup.level, 0, 0)
        self.time = self.next_fall = 0
        self.full_rows: set[int] = set()  # Those that the last lock cleared, for the flash.

        self.random = random.Random(setup.seed)
        self.bag: list[str] = []
        self.queue: list[str] = []  # The pieces to come.
        self.dealt = 0

        # Only `modern` needs the rest.
        self.held = ""
        self.may_hold = True
        self.rested = self.restarts = self.lowest_row = 0  # For the lock delay.
        self.kick: Optional[int] = None  # Which kick the last movement used, if it was a turn.
        self.combo = 0
        self.back_to_back = False
        self.awards: list[str] = []  # The names of the latest feat, and the lock that earned it.
        self.awarded = 0


def init_game(setup: Setup = Setup()) -> Game:
    """Set up a new game, with its first block in the air. C twin: initGame."""
    game = Game(setup)
    set_board(game, setup.rows)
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
    game.next_fall = game.time + game.rules.fall_time(game.level)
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
    game.full_rows = {row for row, _ in cells if EMPTY not in game.board[row]}
    cleared = clear_lines(game)
    game.locked += 1
    game.lines += cleared
    points = get_score(game, cleared)
    game.score += add_bonuses(game, points, cleared, spin) if game.rules.bonuses else points
    game.level = game.rules.level(game.setup.level, game.lines, game.score)
    game.may_hold = True
    if game.setup.mode == "sprint" and game.lines >= SPRINT_LINES:
        game.state = WON
    elif all(row < 0 for row, _ in cells) or not spawn_block(game):
        game.state = OVER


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
        fall_time = game.rules.fall_time(game.level)
        skipped = (time - game.next_fall) // fall_time + 1
        game.next_fall += skipped * fall_time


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


def play(game: Game, time: int, action: str = "end") -> None:
    """Let everything happen that is due up to `time`, and then do the action."""
    if game.setup.mode == "ultra":
        time = min(time, ULTRA_TIME)
    while game.state == RUNNING and game.time < time:
        pass_time(game, time)
    if game.state == RUNNING and game.setup.mode == "ultra" and game.time == ULTRA_TIME:
        game.state = WON
    if game.state == RUNNING:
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
        game.next_fall += game.rules.fall_time(game.level)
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
SKY, FLASH = " ", "="  # Marks for drawing only. So is a piece's small letter, for its ghost.
STATS_WIDTH, GAP, QUEUE_WIDTH, NOTES_WIDTH, PANEL_HEIGHT = 18, 2, 11, 24, 23
BANNERS = {"paused": "PAUSED", OVER: "GAME OVER", WON: "FINISHED", "ended": "THE END"}


class View(NamedTuple):
    """What a frame shows besides the game itself."""

    window: tuple[int, int] = (80, 24)
    color: bool = True
    ghost: bool = False
    debug: bool = False
    flash: bool = False
    state: str = ""  # Shown in place of the game's own, which knows nothing of pauses.
    notes: tuple[str, ...] = ()  # Beside the well: the legend, the menu or the best scores.


def draw_game(game: Game, view: View = View()) -> Frame:
    """Lay out the well between its panels, in the middle of the window. C twin: drawGame."""
    width, height = window_needed(game)
    spare_width, spare_height = view.window[0] - width, view.window[1] - height
    if spare_width < 0 or spare_height < 0:
        notice = [f"Need {width}x{height}", "The window is too small.", "PAUSED", "Ctrl-C quits."]
        return [(paint(text[: view.window[0] - 1]),) for text in notice[: view.window[1]]]
    queue = draw_pieces(game, view, "Next", game.queue) if game.queue else []
    notes = draw_text(view.notes, view.color, NOTES_WIDTH)
    if len(game.queue) > 1:
        right = [fit(queue, QUEUE_WIDTH, height), fit(notes, NOTES_WIDTH, height)]
    else:
        right = [fit([*queue, *notes], NOTES_WIDTH, height)]
    panels = [
        fit([], spare_width // 2, height),
        fit(draw_stats(game, view), STATS_WIDTH, height),
        fit(draw_well(game, view), well_width(game), height, top=0),
        fit([], GAP, height),
        *right,
    ]
    return [()] * (spare_height // 2) + list(zip(*panels))


def well_width(game: Game) -> int:
    """Measure the well with its walls, or its heading if that is wider."""
    look = game.rules.look
    heading = describe(game, look.heading) if look.heading else ""
    return max(2 * game.width + 2 * len(look.wall), len(heading))


def window_needed(game: Game) -> tuple[int, int]:
    """Give the smallest window that shows the whole game."""
    panels = STATS_WIDTH + (QUEUE_WIDTH if len(game.queue) > 1 else 0) + NOTES_WIDTH + GAP
    titles = 2 if game.rules.look.heading else 1  # The banner is one.
    roof = max(-game.rules.spawn_row, 1)  # The rows where a block spawns, or else a line.
    return panels + well_width(game), max(titles + roof + game.height + 1, PANEL_HEIGHT)


def draw_well(game: Game, view: View) -> list[Line]:
    """Draw the banner, and under it the board with the block and its ghost."""
    look, board = game.rules.look, dict(game.board)
    if view.flash:
        board.update(dict.fromkeys(game.full_rows, FLASH * game.width))
    if game.state == RUNNING:
        cells = block_cells(game)
        if view.ghost:
            fall = drop_distance(game)
            stamp(board, [(row + fall, column) for row, column in cells], game.piece.lower())
        stamp(board, cells, game.piece)
    floor = paint(look.corner + look.floor * 2 * game.width + look.corner, ink("grey", view.color))
    word = BANNERS.get(view.state or game.state, "")
    banner = paint(word.center(len(floor)), paper("yellow", view.color)) if word else ()
    heading = [paint(describe(game, look.heading))] if look.heading else []
    sky = [board[row].replace(EMPTY, SKY) for row in range(game.rules.spawn_row, 0)]
    top = [draw_row(look, view.color, marks, " " * len(look.wall)) for marks in sky] or [floor]
    rows = [draw_row(look, view.color, board[row], look.wall) for row in range(game.height)]
    return [banner, *heading, *top, *rows, floor]


@lru_cache(maxsize=256)  # Few rows change from one frame to the next, so remember them.
def draw_row(look: Look, color: bool, marks: str, wall: str = "") -> Line:
    """Draw a row of marks between two walls."""
    cells = {mark: draw_cell(look, color, mark) for mark in set(marks)}
    side = paint(wall, ink("grey", color and not wall.isspace()))
    return (*side, *[spot for mark in marks for spot in cells[mark]], *side)


def draw_cell(look: Look, color: bool, mark: str) -> Line:
    """Draw one mark of the board."""
    shade = look.colors.get(mark.upper(), "grey")
    if mark == SKY or (mark == EMPTY and look.empty.isspace()):
        return paint("  ")
    if mark == EMPTY:
        return paint(look.empty, ink("grey", color))
    if mark == FLASH:
        return paint("==", paper("yellow", color))
    if mark.islower():
        return paint(look.ghost, ink(shade, color, BOLD))
    if look.tile and color:
        return paint(look.tile, paper(shade, color))
    glyph = look.glyphs.get(mark, "%%" if mark == "X" else mark * 2)
    return paint(glyph, ink(shade, color and mark in look.colors, BOLD))


def draw_pieces(game: Game, view: View, title: str, pieces: Iterable[str]) -> list[Line]:
    """Draw pieces one under another, without their empty rows, but with a gap after each."""
    lines = [paint(title)]
    for piece in pieces:
        shape = game.rules.shapes[piece][0] if piece else ()
        rows = [row.replace(".", SKY).replace("#", piece) for row in shape if "#" in row]
        lines += [draw_row(game.rules.look, view.color, marks) for marks in rows]
        lines += [()] * max(1, 3 - len(rows))
    return lines


def draw_stats(game: Game, view: View) -> list[Line]:
    """Draw the left panel: the held piece, the numbers, the debug panel and the latest feat."""
    look, mode = game.rules.look, game.setup.mode
    texts = [f"{game.rules.name} {mode}", "", *look.stats]
    if mode != "marathon":
        time = game.time if mode == "sprint" else ULTRA_TIME - game.time // 1000 * 1000
        texts.append(f"Time: {format_time(time)[:-3]}")  # Hundredths would mean more frames.
    if view.debug:
        texts += ["", "Debug", "score: {score}", "level: {level}", "piece: {piece}", *look.debug]
        texts.append(f"state: {view.state or game.state}")
    if game.awards and game.locked - game.awarded < 2:
        texts += ["", *(f"> {name}" for name in game.awards)]
    hold = draw_pieces(game, view, "Hold", [game.held]) if game.rules.hold else []
    texts = describe(game, "\n".join(texts)).split("\n")
    return hold + draw_text(tuple(texts), view.color, STATS_WIDTH)


def describe(game: Game, template: str) -> str:
    """Fill in a text such as "Score: {score}"."""
    return template.format(
        score=game.score, level=game.level, lines=game.lines, piece=game.piece,
        row=game.row, column=game.column, width=len(game.shape[0]), height=len(game.shape),
    )  # fmt: skip


def format_time(time: int) -> str:
    """Write a time as a stopwatch does: 1:05.25."""
    return f"{time // 60_000}:{time // 1000 % 60:02}.{time // 10 % 100:02}"


@lru_cache(maxsize=16)
def draw_text(texts: tuple[str, ...], color: bool, width: int) -> list[Line]:
    """Draw lines of text: one that starts with ">" stands out, and so does what follows ": "."""
    lines = []
    for text in texts:
        label, colon, value = text.partition(": ")
        if text.startswith(">"):
            lines.append(paint(text + " ", paper("yellow", color)))
        else:
            lines.append(paint(label + colon) + paint(value, BOLD if color else PLAIN))
    return fit(lines, width, len(lines), top=0)


def ink(name: str, color: bool, weight: str = "0") -> str:
    """Give the style for text in a colour, if colours are wanted."""
    return f"{weight};38;5;{COLORS[name][0]}" if color else PLAIN


def paper(name: str, color: bool) -> str:
    """Give the style for black text on a colour, if colours are wanted."""
    return f"0;30;48;5;{COLORS[name][0]}" if color else PLAIN


@lru_cache(maxsize=256)
def paint(text: str, style: str = PLAIN) -> Line:
    """Make a line from a text, all in one style."""
    return tuple((character, style) for character in text)


def fit(lines: Sequence[Line], width: int, height: int, top: int = 1) -> list[Line]:
    """Pad or cut lines to make a panel of exactly this size, with `top` blank lines first."""
    blank = paint(" " * width)
    fitted = [line if len(line) == width else (line + blank)[:width] for line in lines]
    return ([blank] * top + fitted + [blank] * height)[:height]


def frame_text(frame: Frame) -> str:
    """Give a frame's characters without their styles, for printing."""
    rows = ("".join(character for character, _ in sum(row, ())) for row in frame)
    return "\n".join(row.rstrip() for row in rows)


def changed_spots(old: Frame, new: Frame) -> dict[Cell, Spot]:
    """Find each place on the screen that differs between two frames, and what belongs there now."""
    changes = {}
    for row, (old_lines, new_lines) in enumerate(zip_longest(old, new, fillvalue=())):
        if old_lines != new_lines:
            pairs = zip_longest(sum(old_lines, ()), sum(new_lines, ()), fillvalue=BLANK)
            for column, (before, after) in enumerate(pairs):
                if before != after:
                    changes[row, column] = after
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


class BadInput(Exception):
    """Something that the user can put right. The message says what."""


class Key(NamedTuple):
    """One thing that the keyboard did, in the same words on every system."""

    name: str  # "a", "left", "space", "ctrl-c"...
    kind: str = TAP


RESIZED, CONTINUED, KEYS_LOST = Key("resized"), Key("continued"), Key("keys lost")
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
                                | [\[O][ -?]* )? \Z )  # The start of any of these.
  | \x1b[\]P_^X] [^\a\x1b]* (?: \a | \x1b\\ )?         # A report in words.
  | \x1b\[\[. | \x1b\[M...                             # The Linux console's F1 to F5; a mouse.
  | \x1b\x1b?[\[O] (?P<numbers>[ -?]*) (?P<letter>[@-~]?)  # Arrows, other keys, short reports.
  | \x1b[^\x1b]?                                       # Alt with a key.
  | (?P<character>.)
"""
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
        elif item["letter"]:
            keys.append(decode_sequence(item["numbers"], item["letter"], kind))
        elif item["unfinished"]:
            unfinished = item["unfinished"]
    if len(unfinished) > 64:  # Of a long paste, only the two marks matter.
        unfinished = unfinished[:6] + unfinished[-6:]
    return tuple(key for key in keys if key.name), unfinished


def decode_sequence(numbers: bytes, letter: bytes, usual_kind: str) -> Key:
    """Decode one escape sequence. If it means nothing to us, the key has no name."""
    if letter == b"O" and not numbers:  # The window lost the focus, and with it any release.
        return KEYS_LOST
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


# ---- The consoles --------------------------------------------------------------------------------

# "?" and a number switch one of the terminal's modes on (h) or off (l). 1049 is a second screen,
# which keeps the user's text safe until we leave; 25 is the cursor.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l"
LEAVE_SCREEN = STYLE.format(0) + GO_TO.format(999, 1) + "\x1b[?25h\x1b[?1049l"
ENTER_REPORTS, LEAVE_REPORTS = "\x1b[?2004;1004h", "\x1b[?2004;1004l"  # Mark pastes; report focus.
# Ask about the kitty protocol; ask for all keys, releases and base keys; undo that.
ASK_KITTY, ENTER_KITTY, LEAVE_KITTY = "\x1b[?u", "\x1b[>15u", "\x1b[<u"
NO_TERMINAL = (
    "the game needs a terminal, which a pipe, IDLE or an IDE's Run pane is not. Open Terminal, "
    "PowerShell or Command Prompt and run: python tetris.py (in Git Bash: winpty python tetris.py)"
)


def silence_output() -> None:
    """Send what we print nowhere, so that our last words to a reader who has left cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def handle_signals(undo: ExitStack, handler: Callable[..., None], *numbers: int) -> None:
    """Set a handler for some signals, and have `undo` put the old ones back."""
    for number in numbers:
        old_handler = signal.signal(number, handler)
        undo.callback(signal.signal, number, old_handler)


class Console:
    """What the game needs of a console. Each system fills in the first four methods."""

    stopping = False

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

    def stop(self, *signal_details: object) -> None:
        """Break out of the loop, but only once: a second Ctrl-C must not spoil the tidying up."""
        if not self.stopping:
            self.stopping = True
            raise KeyboardInterrupt

    def catch_signals(self, undo: ExitStack) -> None:
        """Handle signals until `undo` closes. Left alone, most would skip our `finally` blocks."""
        handle_signals(undo, self.stop, signal.SIGINT, signal.SIGTERM)


if sys.platform != "win32":
    import select
    import termios

    ESC_WAIT, SEQUENCE_WAIT = 0.1, 1.0  # Seconds to wait for the rest of something unfinished.
    ANSWER_WAIT = 0.5

    class TermiosConsole(Console):
        """A terminal on Linux or macOS."""

        def __init__(self, legacy: bool) -> None:
            self.old_modes: list[Any] = []  # Empty except between `enter` and `leave`.
            self.kitty = self.releases = False
            self.unfinished, self.patience = b"", 0.0

        def catch_signals(self, undo: ExitStack) -> None:
            super().catch_signals(undo)
            handle_signals(undo, self.stop, signal.SIGHUP, signal.SIGQUIT)  # A hang-up; Ctrl-\.
            # A resize, Ctrl-Z and fg only put their number in a pipe, for `read_keys` to find.
            self.signals, sender = os.pipe()
            undo.callback(os.close, self.signals)
            undo.callback(os.close, sender)
            os.set_blocking(sender, False)
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(sender))
            handle_signals(undo, lambda *_: None, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)
            signal.siginterrupt(signal.SIGCONT, False)  # Or `bg` would break the wait in `enter`.

        def enter(self) -> None:
            termios.tcdrain(0)  # In the background, this waits until the terminal is ours.
            self.old_modes = termios.tcgetattr(0)
            self.make_raw()
            self.write(ENTER_SCREEN + ENTER_REPORTS + ASK_KITTY)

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
            termios.tcsetattr(0, termios.TCSANOW, modes)

        def leave(self) -> None:
            if self.kitty:
                self.leave_kitty()
            if self.old_modes:
                self.write(LEAVE_REPORTS + LEAVE_SCREEN)
                with suppress(termios.error):  # The terminal may be gone.
                    termios.tcsetattr(0, termios.TCSAFLUSH, self.old_modes)  # Drops unread keys.
            self.old_modes, self.kitty, self.releases = [], False, False

        def leave_kitty(self) -> None:
            """Wait until the terminal has heard, or over ssh Q's release would reach the shell."""
            self.write(LEAVE_KITTY + ASK_KITTY)
            deadline = perf_counter() + ANSWER_WAIT
            with suppress(OSError):
                while select.select([0], [], [], max(0, deadline - perf_counter()))[0]:
                    data = os.read(0, 4096)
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
            until = min(until, self.patience) if self.unfinished else until
            seconds = None if until == math.inf else max(0, until - perf_counter())
            ready, _, _ = select.select([0, self.signals], [], [], seconds)
            if self.signals in ready:
                return self.read_signals()
            if ready:
                return self.read_typing()
            if self.unfinished and perf_counter() >= self.patience:
                start, self.unfinished = self.unfinished, b""
                return [] if start.strip(b"\x1b") else [Key("esc")]
            return []

        def read_typing(self) -> list[Key]:
            """Decode what has been typed, and answer what is meant for the console itself."""
            data = b""
            with suppress(OSError):
                data = os.read(0, 65536)  # Not sys.stdin, whose buffer hides bytes from `select`.
            if not data:  # The terminal is gone.
                self.stop()
            keys, self.unfinished = decode_terminal(self.unfinished + data, self.releases)
            wait = SEQUENCE_WAIT if self.unfinished.strip(b"\x1b") else ESC_WAIT
            self.patience = perf_counter() + wait
            for key in keys:
                if key in KITTY_ANSWERS:
                    self.releases = key == KITTY_RELEASING or not self.kitty
                    if not self.kitty:  # Ask again afterwards: some terminals grant only a part.
                        self.kitty = True
                        self.write(ENTER_KITTY + ASK_KITTY)
                elif key.name == "ctrl-z" and key.kind != RELEASE:
                    os.killpg(0, signal.SIGTSTP)  # As the terminal would, but for the protocol.
            return [KEYS_LOST if key in KITTY_ANSWERS else key for key in keys]

        def read_signals(self) -> list[Key]:
            """Act on the signals that have come."""
            numbers = os.read(self.signals, 4096)
            if signal.SIGTSTP in numbers:
                self.leave()
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(os.getpid(), signal.SIGTSTP)  # We stand still here until `fg`.
                signal.signal(signal.SIGTSTP, handler)
                self.enter()
            elif signal.SIGCONT in numbers:  # A shell may have changed the modes meanwhile.
                self.make_raw()
            else:
                return [RESIZED]
            return [CONTINUED]

    SystemConsole = TermiosConsole

    def system_folder(purpose: str) -> str:
        """Give the user's folder for "config" or for "data"."""
        usual = "~/.config" if purpose == "config" else "~/.local/share"
        return os.environ.get(f"XDG_{purpose.upper()}_HOME") or os.path.expanduser(usual)

    def reserve(file: io.FileIO) -> None:
        """Keep other games from appending at the same place, which this system does by itself."""

else:
    import _thread
    import ctypes
    import msvcrt
    import struct
    from ctypes import byref, wintypes

    kernel32, user32 = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    COOKED_INPUT = 0x2 | 0x4 | 0x200  # Wait for Enter, print keys, send keys as escape sequences.
    WINDOW_INPUT = 0x8  # Report a resize.
    ANSI_OUTPUT = 0x1 | 0x4  # Obey control characters and escape sequences.
    KEY_RECORD, RESIZE_RECORD, FOCUS_RECORD = 0x1, 0x4, 0x10
    LEFT_ALT, WINDOW_CLOSED, FOREVER, WAIT_FAILED = 0x2, 2, -1, -1
    VIRTUAL_ARROWS = range(0x25, 0x29)  # A "virtual key" is a key's number, whatever it types.
    RELEASE_WAIT = 0.01  # Seconds between looks at a key that is down.
    PASTE_VARIETY = 8  # More different characters at once than fingers can type.

    class MsvcrtConsole(Console):
        """A console on Windows."""

        def __init__(self, legacy: bool) -> None:
            self.keyboard, self.screen = (wintypes.HANDLE(msvcrt.get_osfhandle(n)) for n in (0, 1))
            self.input_mode, self.output_mode = wintypes.DWORD(), wintypes.DWORD()
            for handle, mode in (self.keyboard, self.input_mode), (self.screen, self.output_mode):
                if not kernel32.GetConsoleMode(handle, byref(mode)):
                    raise BadInput(NO_TERMINAL)
            self.old_cursor = (wintypes.DWORD * 2)()  # Its size, and whether it shows.
            kernel32.GetConsoleCursorInfo(self.screen, self.old_cursor)
            knows_ansi = kernel32.SetConsoleMode(self.screen, self.output_mode.value | ANSI_OUTPUT)
            self.legacy = legacy or not knows_ansi
            try:
                self.output = legacy_output() if self.legacy else sys.stdout
            finally:  # Undo our test above, and colorama's, which it never undoes.
                kernel32.SetConsoleMode(self.screen, self.output_mode)
            self.down: dict[int, str] = {}  # The virtual keys that are held, and their names.

        def catch_signals(self, undo: ExitStack) -> None:
            super().catch_signals(undo)
            self.alarm = wintypes.HANDLE(kernel32.CreateEventW(None, False, False, None))
            undo.callback(kernel32.CloseHandle, self.alarm)
            handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(self.interrupt)
            kernel32.SetConsoleCtrlHandler(handler, True)
            undo.callback(kernel32.SetConsoleCtrlHandler, handler, False)

        def interrupt(self, cause: int) -> bool:
            """Stop the loop from the thread in which Windows reports Ctrl-C or a closed window."""
            _thread.interrupt_main()
            kernel32.SetEvent(self.alarm)
            if cause >= WINDOW_CLOSED:
                sleep(2)  # Windows ends the process as soon as we return: give it time to save.
            return True

        def enter(self) -> None:
            raw_mode = self.input_mode.value & ~COOKED_INPUT | WINDOW_INPUT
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
                self.write(STYLE.format(0) + HOME + CLEAR if self.legacy else LEAVE_SCREEN)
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
            released = [number for number in self.down if not is_down(number)]
            keys = self.read_records()
            if len({key.name for key in keys if len(key.name) == 1}) >= PASTE_VARIETY:
                keys = [key for key in keys if key == RESIZED]  # Windows does not mark pastes.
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
                elif kind == RESIZE_RECORD:
                    keys.append(RESIZED)
                elif kind == FOCUS_RECORD and not down:
                    keys.append(KEYS_LOST)
            return keys

        def press(self, name: str, number: int) -> Key:
            """Ask the keyboard itself whether a key is held. Over ssh it never is."""
            if number in self.down:
                return Key(name, REPEAT)
            if not is_down(number):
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
        """Keep to the 16 colours that colorama knows, and clear downward to spare old text."""
        for shade, basic in COLORS.values():
            text = text.replace(f"38;5;{shade}m", f"{basic}m")
            text = text.replace(f"48;5;{shade}m", f"{basic + 10}m")
        text = text.replace("[0;30;", "[0;22;30;")  # Not bold, which would turn black into grey.
        return text.replace(CLEAR, "\x1b[J")

    def system_folder(purpose: str) -> str:
        """Give the user's folder, which serves every purpose."""
        return os.environ.get("APPDATA") or os.path.expanduser("~")

    def reserve(file: io.FileIO) -> None:
        """Keep other games from appending until this file is closed."""
        file.seek(2**30)  # A locked byte cannot be read either, so lock one far past the end.
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)


def open_console(legacy: bool) -> Console:
    """Give this system's console, untouched so far."""
    try:
        found = os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except (AttributeError, OSError, ValueError):  # IDLE's streams are not files at all.
        found = False
    if not found:
        raise BadInput(NO_TERMINAL)
    return SystemConsole(legacy)


# ==================================================================================================
# 5. Files: replays, settings and scores. A saved game is just a replay.
# ==================================================================================================

Event = tuple[int, str]
Settings = dict[str, Any]  # By the name of the flag: {"level": 5, "no-color": True}.

SETTINGS, SAVED_GAME, SCORES = "settings.txt", "saved-game.txt", "scores.txt"
SIZE_LIMIT = 64 * 2**20
IDLE_LOCK_LIMIT = 1000  # Some games play themselves for ever, such as I pieces in a 4x4 well.
COMMANDS = ("pause", "ghost", "debug", "menu", "restart", "quit")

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


def parse_binding(text: str) -> tuple[str, str]:
    """Read a binding such as h=left."""
    key, equals, action = (part.strip().lower() for part in text.rpartition("="))
    if not equals:
        raise BadInput(f"bind needs KEY=ACTION, such as h=left, not {quote(text)}")
    if not re.fullmatch("[!-~]", key):
        parse_choice("key name", sorted({*KEY_NAMES.values(), *ARROWS.values()}), key)
    moves = [name for name in ACTIONS if name != "end"]
    return key, parse_choice("action", [*moves, *COMMANDS], action)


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
    "rules": Flag("NAME", lambda text: RULES[parse_choice("rule set", RULES, text)],
                  "classic (the default), ascii, tiny, csharp or modern"),
    "mode": Flag("NAME", partial(parse_choice, "mode", MODES),
                 "marathon (endless, the default), sprint (40 lines) or ultra (2 minutes)"),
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
    "bind": Flag("KEY=ACTION", parse_binding, "give a key an action, as in h=left; repeatable"),
    "das": Flag("MS", partial(parse_number, "das", 0, 10_000),
                "milliseconds before a held key repeats (170)"),
    "arr": Flag("MS", partial(parse_number, "arr", 0, 10_000),
                "milliseconds between its repeats (40); 0 goes straight to the wall"),
    "record": Flag("FILE", parse_path, "write the replay to a new file"),
    "log": Flag("FILE", parse_path, "append every action and change of state to a file"),
    "debug": Flag("", parse_switch, "start with the debug panel open"),
    "no-color": Flag("", parse_switch, "give each piece its own glyph instead of a colour"),
    "legacy-console": Flag("", parse_switch, "on Windows, try this if the screen fills with codes"),
}  # fmt: skip
DEFAULTS: Settings = {"das": 170, "arr": 40, "debug": False, "legacy-console": False}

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
        self.word = self.value = ""
        for number, line in self.lines:
            if parts := line.partition("#")[0].split(maxsplit=1):
                self.number, self.word = number, parts[0].lower()
                self.value = parts[1].rstrip() if len(parts) > 1 else ""
                return

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Put the file's name and the current line in front of any complaint."""
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self.name}: line {self.number}: {error}") from None


def parse_version(reader: Reader) -> None:
    """Pass the line that names a format, if we know its version."""
    if reader.value != "1":
        raise BadInput(f"this game reads format version 1, not version {quote(reader.value)}")
    reader.advance()


def parse_settings(reader: Reader, flags: dict[str, Flag], until: str = "") -> Settings:
    """Read `name value` lines, up to the end or to a word that matches a pattern."""
    settings: Settings = {}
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


def make_setup(settings: Settings) -> Setup:
    """Pick a game's setup out of the settings."""
    setup = Setup(**{name: settings[name] for name in SETUP_FLAGS if name in settings})
    check_pieces(setup.rules, setup.pieces)
    return setup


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
    check_pieces(setup.rules, set(row) - {EMPTY, "X"})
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
    setup = make_setup(parse_settings(reader, SETUP_FLAGS, until=r"row$|[^a-z]"))
    while reader.word == "row":
        setup = add_row(setup, reader.value.upper())
        reader.advance()
    return setup


def parse_events(reader: Reader) -> Iterator[Event]:
    """Read the rest of a replay, an event at a time, so that a long one takes no more memory."""
    last = 0
    while reader.word:
        if reader.word in SETUP_FLAGS or reader.word == "row":
            raise BadInput(f"{reader.word} comes too late: the order is settings, rows, events")
        time = parse_number("an event's time", 0, math.inf, reader.word)
        if time < last:
            raise BadInput(f"time runs backwards, from {last} to {time}")
        last = time
        yield time, parse_choice("action", ACTIONS, reader.value)
        reader.advance()


def run_replay(data: bytes, name: str = "replay") -> Game:
    """Play a replay's bytes to the end, with no waiting, and return the game."""
    reader = Reader(data, name)
    with reader.blame():
        game = init_game(parse_setup(reader))
        for events, (time, action) in enumerate(parse_events(reader), start=1):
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


def new_replay(setup: Setup, settings: Settings) -> bytes:
    """Begin a new game's replay, with a fresh seed unless the player chose one."""
    return format_setup(setup._replace(seed=settings.get("seed", random.randrange(10**9)))).encode()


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


# ---- What the game writes and keeps --------------------------------------------------------------


def append(path: str, data: bytes) -> None:
    """Append all the data or none of it, since half a line would spoil a replay."""
    with naming(path, "finish writing"), io.FileIO(path, "a") as file:
        reserve(file)
        written = file.write(data) or 0
        if written < len(data):
            file.truncate(file.tell() - written)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def free_path(path: str) -> str:
    """Find the first free name among game.txt, game-2.txt, game-3.txt and so on."""
    stem, extension = os.path.splitext(path)
    numbers = count(2)
    while os.path.lexists(path):
        path = f"{stem}-{next(numbers)}{extension}"
    return path


def stored_path(name: str, purpose: str = "data") -> str:
    """Give the place of a file that the game keeps for its player."""
    home = os.environ.get("TETRIS_HOME") or os.path.join(system_folder(purpose), "onefile-tetris")
    return os.path.join(home, name)


def read_stored(name: str) -> bytes:
    """Read a stored file, which is empty if it is not there yet."""
    return read_file(stored_path(name)) if os.path.exists(stored_path(name)) else b""


def load_settings(flags: Settings) -> Settings:
    """Lay the flags over the settings file, and that over the defaults."""
    path = flags.get("config", stored_path(SETTINGS, "config"))
    stored: Settings = {}
    if "config" in flags or os.path.exists(path):
        reader = Reader(read_file(path), path)
        with reader.blame():
            if reader.word == "tetris-settings":
                parse_version(reader)
            stored = parse_settings(reader, FLAGS)
    settings = DEFAULTS | {"no-color": bool(os.environ.get("NO_COLOR"))} | stored | flags
    return settings | {"bind": stored.get("bind", []) + flags.get("bind", [])}


def save_game(replay: bytes) -> None:
    """Keep an unfinished game. The old one stays whole until the new one is."""
    path = stored_path(SAVED_GAME)
    draft = f"{path}.{os.getpid()}"
    with naming(path, "save the game in"):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        try:
            with open(draft, "wb") as file:
                file.write(replay)
            os.replace(draft, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(draft)


def forget_game(replay: bytes) -> None:
    """Remove the saved game if this finished one is how it went on."""
    saved = read_stored(SAVED_GAME)
    if saved and replay.startswith(saved):
        with naming(stored_path(SAVED_GAME), "remove"):
            os.remove(stored_path(SAVED_GAME))


class Score(NamedTuple):
    """One finished game."""

    rules: str
    mode: str
    score: int
    lines: int
    time: int
    locked: int
    date: str


# Each entry names its own format, and is only ever appended: damage to one cannot hide another.
SCORE_ENTRY = r"tetris-score 1 ([!-~]+) ([a-z]+)" + r" (\d{1,30})" * 4 + r" (\d{4}-\d\d-\d\d)"


def read_scores() -> list[Score]:
    """Read every entry that can be read."""
    words = read_stored(SCORES).decode(errors="replace").lower().split()
    entries = re.findall(SCORE_ENTRY, " ".join(words))
    return [
        Score(rules, mode, int(score), int(lines), int(time), int(locked), date)
        for rules, mode, score, lines, time, locked, date in entries
    ]


def make_score(game: Game) -> Score:
    """Make the entry for a game that has just ended."""
    numbers = game.score, game.lines, game.time, game.locked
    return Score(game.rules.name, game.setup.mode, *numbers, strftime("%Y-%m-%d"))


def add_score(score: Score) -> None:
    """Append one entry."""
    path = stored_path(SCORES)
    with naming(path, "save the score in"):
        os.makedirs(os.path.dirname(path), exist_ok=True)
    append(path, f"tetris-score 1 {' '.join(map(str, score))}\n".encode())


def is_ranked(game: Game) -> bool:
    """Can this finished game be compared with others?"""
    setup = game.setup
    gave_up = setup.mode == "sprint" and game.state != WON
    return not (setup.pieces or setup.size or setup.rows or gave_up)


def best_scores(scores: Iterable[Score], rules: str, mode: str) -> list[Score]:
    """Pick the ten best of a rule set and mode: the quickest sprints, or the highest scores."""
    rivals = [score for score in scores if (score.rules, score.mode) == (rules, mode)]
    rivals.sort(key=lambda it: (it.time if mode == "sprint" else 0, -it.score, -it.lines))
    return rivals[:10]


def format_scores(best: Sequence[Score], newest: Optional[Score] = None) -> list[str]:
    """Write a short line for each score, and point at the newest."""
    lines = []
    for rank, score in enumerate(best, start=1):
        result = format_time(score.time) if score.mode == "sprint" else score.score
        lines.append(f"{'>' if score is newest else ' '}{rank:2} {result:>8} {score.lines:4} lines")
    return lines or ["  none yet"]


def format_pace(score: Score) -> str:
    """Write how many pieces were locked in a second."""
    return f"{1000 * score.locked / score.time if score.time else 0:.2f}"


# ==================================================================================================
# 6. Sessions: a game meets the clock, the keys and the files
# ==================================================================================================

PLAY_KEYS = {
    "left": "left", "right": "right", "down": "down", "up": "rotate", "z": "rotate-back",
    "space": "drop", "p": "pause", "g": "ghost", "tab": "debug", "m": "menu", "r": "restart",
    "q": "quit", "esc": "quit",
}  # fmt: skip
WATCH_KEYS = {
    "p": "pause", "space": "pause", "right": "step", ".": "step", "up": "faster", "+": "faster",
    "=": "faster", "down": "slower", "-": "slower", "g": "ghost", "tab": "debug",
    "q": "quit", "esc": "quit",
}  # fmt: skip
MENU_KEYS = {
    "up": "previous", "down": "next", "left": "less", "right": "more",
    "enter": "start", "space": "start", "esc": "menu",
}  # fmt: skip
LABELS = {"left": "move left", "right": "move right", "down": "soft drop", "drop": "hard drop"}
FLASH_TIME, DOWN_REPEAT, BLOCKED_REPEAT = 120, 30, 15


def format_legend(keys: dict[str, str], actions: Iterable[str]) -> list[str]:
    """List each action with the keys that are bound to it now."""
    lines = []
    for action in dict.fromkeys(actions):
        if names := [name.title() for name in keys if keys[name] == action]:
            label = LABELS.get(action, action).replace("-", " ").capitalize()
            lines.append(f"{label + ':':13}{' '.join(names)}")
    return lines


class HeldKeys:
    """Our own key repeat. The system's is slow to start, and stops when another key is pressed."""

    def __init__(self, das: int, arr: int) -> None:
        self.delays = {"left": das, "right": das, "down": DOWN_REPEAT}
        self.gaps = {"left": arr, "right": arr, "down": DOWN_REPEAT}
        self.actions: dict[str, str] = {}  # Of the keys that are down, in the order of pressing.
        self.due: dict[str, float] = {}  # When each repeating action comes next.

    def press(self, name: str, action: str, now: float) -> None:
        """Start to repeat a move. Of left and right, the later one wins."""
        if action in self.delays:
            self.actions.pop(name, "")
            self.actions[name] = action
            self.due.pop({"left": "right", "right": "left"}.get(action, ""), 0)
            self.due[action] = now + self.delays[action]

    def release(self, name: str, now: float) -> None:
        """Stop a key's repeats. If it had overruled another key, that one starts again."""
        action = self.actions.pop(name, "")
        sideways = [other for other in self.actions.values() if other != "down"]
        if self.due.pop(action, None) is not None and action != "down" and sideways:
            self.due[sideways[-1]] = now + self.delays[sideways[-1]]

    def clear(self) -> None:
        """Let go of every key."""
        self.actions, self.due = {}, {}


class Menu:
    """The choices for a new game."""

    ROWS = ("Rules", "Mode", "Level", "New game", "Continue saved game")

    def __init__(self, setup: Setup, scores: list[Score]) -> None:
        self.setup, self.scores, self.row, self.message = setup._replace(rows=()), scores, 0, ""

    def move(self, command: str) -> None:
        """Go to the next or the previous row, or to more or less of the row's value."""
        step = 1 if command in ("next", "more") else -1
        choices: list[Sequence[Any]] = [list(RULES.values()), MODES, range(1, 100)]
        if command in ("next", "previous"):
            self.row = (self.row + step) % len(self.ROWS)
        elif self.row < len(choices):
            name, values = self.ROWS[self.row].lower(), choices[self.row]
            index = (values.index(getattr(self.setup, name)) + step) % len(values)
            self.setup = self.setup._replace(**{name: values[index]})
        if not set(self.setup.pieces) <= set(self.setup.rules.shapes):
            self.setup = self.setup._replace(pieces="")

    def notes(self) -> list[str]:
        """Write the menu, and the best scores for what is chosen in it."""
        rules, mode, level = self.setup.rules.name, self.setup.mode, self.setup.level
        rows = [f"Rules: {rules}", f"Mode:  {mode}", f"Level: {level}", *self.ROWS[3:]]
        rows = [("> " if index == self.row else "  ") + row for index, row in enumerate(rows)]
        best = format_scores(best_scores(self.scores, rules, mode)[:5])
        keys = ["Choose: Arrows", "Start:  Enter", "Close:  Esc"]
        return ["Menu", *rows, self.message, "Best scores", *best, "", *keys]


class Session:
    """A game on a console: what playing it and watching it have in common."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.held_keys = HeldKeys(settings["das"], settings["arr"])
        self.done, self.debug, self.speed = False, settings["debug"], 1.0
        self.now = self.flash_until = 0.0  # Real milliseconds.
        self.problems: list[str] = []  # Told at the end, since printing would spoil the screen.
        self.paths: dict[str, str] = {}  # Of the "log" and the "record", while they can be written.
        self.logged = ""
        if "log" in settings:
            self.open_file("log", settings["log"], "a")

    def show(self, game: Game, keys: dict[str, str]) -> None:
        """Put a game on the console."""
        self.game, self.keys = game, keys
        self.notes = format_legend(keys, [*ACTIONS, *keys.values()])
        self.clock = float(game.time)  # The time of play, which stands still during a pause.
        self.paused, self.ghost = False, game.rules.ghost
        self.held_keys.clear()
        self.debug_log(f"start {game.rules.name} seed={game.setup.seed}")

    def state(self) -> str:
        """Give the game's state, or "paused"."""
        return "paused" if self.paused and self.game.state == RUNNING else self.game.state

    def pause(self, paused: bool = True) -> None:
        """Stop the clock, or start it."""
        self.paused = paused
        self.held_keys.clear()
        self.debug_log("")

    def act(self, time: int, action: str = "end") -> None:
        """Take the game through the one door."""
        lines = self.game.lines
        play(self.game, time, action)
        if self.game.lines > lines:
            self.flash_until = self.now + FLASH_TIME
        self.debug_log("" if action == "end" else action)

    def obey(self, command: str) -> None:
        """Do what a key asks that is not one of the game's actions."""
        if command == "quit":
            self.done = True
        elif command == "pause":
            self.pause(not self.paused)
        elif command == "ghost":
            self.ghost = not self.ghost
        elif command == "debug":
            self.debug = not self.debug

    def tick(self, elapsed: float) -> None:
        """Move the clocks on by some real milliseconds."""
        self.now += elapsed
        if self.state() == RUNNING:
            self.clock += elapsed * self.speed

    def repeat_keys(self) -> None:
        """Repeat the held keys that are due."""
        due, game = self.held_keys.due, self.game
        for action, gap in self.held_keys.gaps.items():
            while self.state() == RUNNING and due.get(action, math.inf) <= self.now:
                place = game.row, game.column
                due[action] += gap
                self.act(game.time, action)
                if place == (game.row, game.column) and action in due:
                    due[action] = self.now + max(gap, BLOCKED_REPEAT)

    def wait(self) -> float:
        """Give the real milliseconds until something happens without a key; perhaps infinity."""
        wait = self.flash_until - self.now if self.now < self.flash_until else math.inf
        if self.state() == RUNNING:
            wait = min(wait, (self.next_time() - self.clock) / self.speed)
            wait = min(wait, min(self.held_keys.due.values(), default=math.inf) - self.now)
        return max(wait, 0)

    def next_time(self) -> float:
        """Give the time of play at which the block, or the clock on the screen, next changes."""
        second = math.inf if self.game.setup.mode == "marathon" else self.clock // 1000 + 1
        return min(next_due(self.game), second * 1000)

    def draw(self, window: tuple[int, int]) -> Frame:
        """Draw the game, and pause it if the window cannot show it."""
        width, height = window_needed(self.game)
        if window[0] < width or window[1] < height:
            self.pause()
        color, flash = not self.settings["no-color"], self.now < self.flash_until
        view = View(window, color, self.ghost, self.debug, flash, self.state(), tuple(self.notes))
        return draw_game(self.game, view)

    def close(self) -> str:
        """End the session, and give its result in one line."""
        numbers = describe(self.game, "Score {score}, lines {lines}, level {level}")
        return f"{numbers}, time {format_time(self.game.time)}."

    def debug_log(self, action: str) -> None:
        """Append an action, or any change of state, to the log: the original's debugLog."""
        if "log" in self.paths:
            facts = "piece={piece} row={row} column={column} score={score} lines={lines}"
            facts = f"{self.state()} {describe(self.game, facts)} locked={self.game.locked}"
            if action or facts != self.logged:
                self.logged = facts
                self.write("log", f"{self.game.time:7} {action or '-':12} {facts}\n".encode())

    def open_file(self, purpose: str, path: str, mode: str) -> None:
        """See that the log or the record can be written. Mode "x" never overwrites."""
        with naming(path, "write"), io.FileIO(path, mode):
            self.paths[purpose] = path

    def write(self, purpose: str, data: bytes) -> None:
        """Append to the log or the record, but never again after a failure has left a gap."""
        if purpose in self.paths and not self.attempt(append, self.paths[purpose], data):
            del self.paths[purpose]

    def attempt(self, job: Callable[..., object], *arguments: object) -> bool:
        """Do a job with a file. If it fails, the game goes on, and the end says why."""
        try:
            job(*arguments)
        except BadInput as error:
            self.problems.append(str(error))
            return False
        return True


class Watching(Session):
    """Events play themselves, and the keys pause them, step through them or change their speed."""

    def __init__(self, settings: Settings, setup: Setup, events: Iterable[Event], pace: int = 0):
        super().__init__(settings)
        self.events, self.pace = iter(events), pace
        self.coming = next(self.events, None)
        own = {key: action for key, action in settings["bind"] if action in WATCH_KEYS.values()}
        self.show(init_game(setup), WATCH_KEYS | own)
        self.notes[:0] = ["Speed: x1", ""]

    def state(self) -> str:
        return "ended" if not self.coming and self.game.state == RUNNING else super().state()

    def next_time(self) -> float:
        return min(super().next_time(), self.coming[0] if self.coming else math.inf)

    def obey(self, command: str) -> None:
        if command == "step":
            self.pause()
            self.step()
            self.clock = self.game.time
        elif command in ("faster", "slower"):
            self.speed = min(max(self.speed * (2 if command == "faster" else 0.5), 0.125), 64)
            self.notes[0] = f"Speed: x{self.speed:g}"
        else:
            super().obey(command)

    def step(self) -> None:
        """Play the coming event."""
        if self.coming:
            self.act(*self.coming)
            self.coming = next(self.events, None)

    def tick(self, elapsed: float) -> None:
        super().tick(elapsed)
        while self.state() == RUNNING and self.coming and self.coming[0] <= self.clock:
            self.step()
            if self.coming and self.pace:
                self.clock = min(self.clock, self.coming[0] - self.pace)
        if self.state() == RUNNING:
            self.act(int(self.clock))


class Playing(Session):
    """The keys play. Each game is recorded as it goes, and then ranked or saved."""

    def __init__(self, settings: Settings, game: Game, replay: bytes) -> None:
        super().__init__(settings)
        if "record" in settings:
            self.open_file("record", free_path(settings["record"]), "x")
        self.begin(game, replay)

    def begin(self, game: Game, replay: bytes) -> None:
        """Go on with a game from the end of its replay."""
        self.show(game, PLAY_KEYS | game.rules.keys | dict(self.settings["bind"]))
        self.menu: Optional[Menu] = None
        self.replay = bytearray()
        self.record(replay if replay.endswith(b"\n") else replay + b"\n")

    def switch(self, replay: bytes, name: str = "the new game") -> None:
        """Put this game away, and take up another."""
        game = run_replay(replay, name)
        self.put_away()
        if "record" in self.settings:
            self.attempt(self.open_file, "record", free_path(self.settings["record"]), "x")
        ghost = self.ghost if game.rules is self.game.rules else game.rules.ghost
        self.begin(game, replay)
        self.ghost = ghost

    def record(self, data: bytes) -> None:
        """Add to the replay, and at once to its file, so that a killed game keeps every move."""
        self.replay += data
        self.write("record", data)

    def tick(self, elapsed: float) -> None:
        super().tick(elapsed)
        self.act(int(self.clock))

    def act(self, time: int, action: str = "end") -> None:
        if self.state() != RUNNING:
            return
        locked = self.game.locked
        super().act(time, action)
        if self.game.locked > locked:
            self.held_keys.due.pop("down", 0)  # Or one press would bury piece after piece.
        if action != "end" or self.game.state != RUNNING:
            self.record(format_event(time, action).encode())
        if self.game.state != RUNNING:
            self.finish()

    def finish(self) -> None:
        """Rank a game that has just ended, and show its results."""
        game, scores, new = self.game, self.scores(), make_score(self.game)
        if is_ranked(game):
            scores.append(new)
            self.attempt(add_score, new)
        self.attempt(forget_game, bytes(self.replay))
        self.notes = [
            f"Time: {format_time(game.time)}",
            f"Pieces/s: {format_pace(new)}",
            "" if is_ranked(game) else "This game is unranked.",
            "Best scores",
            *format_scores(best_scores(scores, new.rules, new.mode), new),
            "",
            *format_legend(self.keys, ["restart", "menu", "quit"]),
        ]

    def scores(self) -> list[Score]:
        """Read the scores, if they can be read."""
        scores: list[Score] = []
        self.attempt(lambda: scores.extend(read_scores()))
        return scores

    def put_away(self) -> bool:
        """End the record, and save the game if it is unfinished and was really begun."""
        if self.game.state == RUNNING:
            self.record(format_event(self.game.time, "end").encode())
        self.paths.pop("record", "")
        worth_saving = self.game.state == RUNNING and self.game.locked > 0
        return worth_saving and self.attempt(save_game, bytes(self.replay))

    def close(self) -> str:
        return super().close() + (" To go on, use --resume." if self.put_away() else "")

    def obey(self, command: str) -> None:
        if command == "restart" and self.state() != RUNNING:
            self.switch(new_replay(self.game.setup, self.settings))
        elif command == "menu":
            self.toggle_menu()
        elif self.menu and command == "start":
            self.start_from(self.menu)
        elif self.menu and command in MENU_KEYS.values():
            self.menu.move(command)
        else:
            super().obey(command)
        if self.menu:
            self.notes = self.menu.notes()

    def toggle_menu(self) -> None:
        """Open or close the menu, which borrows the keys and the notes' place."""
        if not self.menu:
            self.pause()
            self.game_keys, self.game_notes = self.keys, self.notes
            kept = {key: action for key, action in self.keys.items() if action in ("menu", "quit")}
            self.menu, self.keys = Menu(self.game.setup, self.scores()), kept | MENU_KEYS
        else:
            self.menu, self.keys, self.notes = None, self.game_keys, self.game_notes

    def start_from(self, menu: Menu) -> None:
        """Start the game that is chosen in the menu."""
        path = stored_path(SAVED_GAME)
        if menu.row < len(menu.ROWS) - 1:
            self.switch(new_replay(menu.setup, self.settings))
        elif not os.path.exists(path):
            menu.message = "No game is saved."
        elif self.attempt(lambda: self.switch(read_file(path), path)):
            self.pause()
        else:
            menu.message = "It cannot be read."


# ==================================================================================================
# 7. Loop and command line
# ==================================================================================================

REPEATABLE = ("step", "previous", "next", "less", "more")  # By the system, outside of play.
LATE = 500  # If we wake later than this, the machine was asleep, and that time is not played.


def handle_input(session: Session, keys: list[Key]) -> None:
    """Act on every key that is waiting, so that none is a frame late. C twin: handleInput."""
    for key in keys:
        action = "quit" if key.name in ("ctrl-c", "ctrl-\\") else session.keys.get(key.name, "")
        if key == KEYS_LOST:
            session.held_keys.clear()
        elif key.kind == RELEASE:
            session.held_keys.release(key.name, session.now)
        elif session.done or not action or (key.kind == REPEAT and action not in REPEATABLE):
            continue
        elif action not in ACTIONS:
            session.debug_log(action)
            session.obey(action)
        elif session.state() == RUNNING:
            if key.kind == PRESS:
                session.held_keys.press(key.name, action, session.now)
            session.act(session.game.time, action)


def game_loop(console: Console, session: Session) -> None:
    """Draw; sleep until a key comes or something is due; act; repeat. C twin: gameLoop."""
    shown, window, woke = None, console.size(), 1000 * perf_counter()
    while not session.done:
        frame = session.draw(window)
        console.write(frame_difference(shown, frame))
        shown = frame

        wait = session.wait()
        keys = console.read_keys(until=(woke + wait) / 1000)
        if CONTINUED in keys:
            session.pause()
        last_woke, woke = woke, 1000 * perf_counter()
        session.tick(min(woke - last_woke, wait + LATE))
        handle_input(session, keys)
        session.repeat_keys()

        last_window, window = window, console.size()
        if window != last_window or RESIZED in keys or CONTINUED in keys:
            shown = None  # Who knows what is on the screen now?


def run(console: Console, session: Session) -> None:
    """Run the loop, and give the console back however it ends."""
    with ExitStack() as undo:
        console.catch_signals(undo)
        try:
            console.enter()
            game_loop(console, session)
        except KeyboardInterrupt:
            pass
        finally:
            console.stopping = True
            console.leave()
            print(session.close(), flush=True)
            for problem in dict.fromkeys(session.problems):
                complain(problem)


def start(flags: Settings) -> None:
    """Play, resume or watch. Whatever can be refused is refused before the screen changes."""
    settings = load_settings(flags)
    if name := flags.get("replay") or flags.get("resume"):
        replay = read_file(name)
    elif "resume" in flags:
        name, replay = stored_path(SAVED_GAME), read_stored(SAVED_GAME)
        if not replay:
            raise BadInput("there is no saved game to resume: leave out --resume to start one")
    else:
        name, replay = "the new game", new_replay(make_setup(settings), settings)
    if os.path.lexists(flags.get("record", "")):
        raise BadInput(f"{flags['record']}: the file already exists: record under a new name")
    game = run_replay(replay, name)
    console = open_console(settings["legacy-console"])
    if "replay" in flags:
        reader = Reader(replay, name)
        run(console, Watching(settings, parse_setup(reader), parse_events(reader)))
    else:
        session = Playing(settings, game, replay)
        if "resume" in flags:
            session.pause()
        elif os.path.exists(stored_path(SAVED_GAME)):
            session.notes += ["", "Saved game: in the menu"]
        run(console, session)


def watch(setup: Setup, events: Iterable[Event], pace: int = 0) -> None:
    """Show events as --replay does, but with at least `pace` milliseconds between them."""
    settings = load_settings({})
    run(open_console(settings["legacy-console"]), Watching(settings, setup, events, pace))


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
    scores = read_scores()
    for rules, mode in sorted({(score.rules, score.mode) for score in scores}):
        print(rules, mode)
        best = best_scores(scores, rules, mode)
        for line, score in zip(format_scores(best), best):
            print(line, f"{format_time(score.time):>9}", format_pace(score), "pieces/s", score.date)
    if not scores:
        print("No scores yet. Play a game to its end!")


def parse_command_line(arguments: Sequence[str]) -> Settings:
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
    add("--resume", nargs="?", const="", help="go on with the unfinished game, or with a replay")
    add("--replay", type=parse_path, help="watch a replay")
    add("--check", nargs="+", help="print the result of each replay, as JSON")
    parser.add_argument("--scores", action="store_true", help="print the best scores")
    parser.add_argument("--version", action="version", version=f"tetris {__version__}")
    flags = vars(parser.parse_args(arguments))
    if "record" in flags and "replay" in flags:
        parser.error("--record cannot go with --replay: copy the file instead")
    return flags


def complain(message: str) -> None:
    """Tell the user, with any control character in a file's name spelled out."""
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in message)
    print(f"tetris: {text}", file=sys.stderr)


def main(arguments: Optional[Sequence[str]] = None) -> int:
    """Do what the command line asks, and return the exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        flags = parse_command_line(arguments) if arguments else {}
        if "check" in flags:
            return check(flags["check"])
        if "scores" in flags:
            print_scores()
        else:
            start(flags)
        return 0
    except BadInput as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Whoever read our output has had enough, as `head` does.
        silence_output()
        return 0
    except OSError as error:  # Our output goes to a full disk, say.
        complain(str(error))
        silence_output()
        return 2
    except Exception as error:  # A bug: ours, or that of a student who is changing a function.
        import traceback

        place = traceback.extract_tb(error.__traceback__)[-1]
        complain(f"crashed in {place.name}, line {place.lineno}: {error!r}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
