#!/usr/bin/env python3
"""Tetris for the console, in one file: Python 3.9 or newer, on Linux, macOS or Windows.

    python tetris.py                   play the classic game; M opens the menu
    python tetris.py --rules modern    play today's game, with hold and T-spins
    python tetris.py --help            see the other flags

It ports a 500-line C teaching program. Read the first two parts, and stop at the third's banner.

    Part 1  The original         its data, and its nine functions in their order
    Part 2  The console          kbhit and getch beside raw mode, and the redraw from cursor home
    Part 3  What the port adds   four more games, replays, settings, a menu, and much detail

If this is your first Tetris, begin with classroom/original.py instead. These words mean the same
throughout:

    piece    a kind of tetromino, known by its letter    "T"
    shape    a piece's picture inside its box            (".#.", "###", "...")
    turn     which of a piece's shapes is showing        0, as it spawns
    block    the one piece that is falling               game.piece, .shape, .row and .column
    cell     a (row, column); row 0 is the top one seen  (19, 0), the bottom left corner
    board    the well's rows, with the pieces locked in  {..., 18: "....T.....", 19: "...TTT...."}
    lock     a block becoming part of the board          lock_block(game)
    kick     a (rows, columns) nudge to make a turn fit  (0, -1)
    key      one thing that the keyboard did             Key("up")
    meaning  what a key asks for: a move or a command    "rotate", "pause"
    action   one thing that a player does to the game    "rotate"
    time     whole milliseconds of play; `now` is real   1500
    frame    all that the screen shows at one moment     draw_game(game)
    page     what has the screen and the keys            the game, the menu, the results
    app      the pages that are open, one on another     app.page, the one on top
"""

from __future__ import annotations  # So that a type may be named above the place that defines it.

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
from copy import copy
from functools import cached_property, lru_cache, partial
from itertools import chain, count, islice, takewhile, zip_longest
from textwrap import wrap
from time import localtime, perf_counter, sleep, strftime
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, cast

if TYPE_CHECKING:  # When the game runs, only a player who gives flags waits for this import.
    from argparse import ArgumentParser

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("tetris: the game needs Python 3.9 or newer")

__version__ = "1.4.0"
__all__ = [
    "RULES", "Rules", "Look", "read_shapes", "rotate_clockwise", "filled_cells",
    "ACTIONS", "Setup", "Game", "init_game", "play", "spawn_block", "move_block", "rotate_block",
    "check_collision", "clear_lines", "lock_block", "hard_drop", "block_cells", "drop_distance",
    "Lock", "View", "draw_game", "frame_text", "frame_difference",
    "BadInput", "format_setup", "format_event", "run_replay", "summarize", "watch", "main",
]  # fmt: skip


# ==================================================================================================
# PART 1. THE ORIGINAL
#
# Its nine functions are marked "C twin", and its helpers "C helper". They play all five of this
# file's games. A call marked "Part 3" serves one of the others, or the menu: read past it.
# ==================================================================================================

# ---- The data: the shapes, the rules, and one game -----------------------------------------------

Cell = tuple[int, int]
Shape = tuple[str, ...]


def rotate_clockwise(shape: Shape) -> Shape:
    """Make each column, read from the bottom up, a row. C helper: rotateClockwise."""
    return tuple("".join(column) for column in zip(*reversed(shape)))


def four_turns(*rows: str) -> list[Shape]:
    """List a shape and its three turns, so that play never has to change a shape."""
    turns = [rows]
    for _ in range(3):
        turns.append(rotate_clockwise(turns[-1]))
    return turns


CLASSIC_SHAPES = {
    "I": four_turns("....", "####", "....", "...."),
    "O": four_turns("....", ".##.", ".##.", "...."),
    "T": four_turns(".#..", "###.", "....", "...."),
    "S": four_turns(".##.", "##..", "....", "...."),
    "Z": four_turns("##..", ".##.", "....", "...."),
    "J": four_turns(".#..", ".###", "....", "...."),
    "L": four_turns("..#.", "###.", "....", "...."),
}


# The next three classes are only lists of settings, each with its usual value. On a first reading,
# look at CLASSIC, which has the original's numbers, and go on to Game.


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


class Rules(NamedTuple):
    """The numbers that the original writes into its functions. Each of five games has its own."""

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
    half_kicks: Callable[[int], Sequence[Cell]] | None = None  # Without, it turns twice.

    def __hash__(self) -> int:
        return hash(self.name)  # Not of every field: a dictionary has no hash.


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


class Setup(NamedTuple):
    """All that is chosen before a game begins. What is left empty follows the rules."""

    rules: Rules = CLASSIC
    mode: str = "marathon"
    level: int = 1
    size: tuple[int, int] | None = None
    randomizer: str = ""
    seed: int = 0
    pieces: str = ""  # Dealt in this order, over and over.
    rows: tuple[str, ...] = ()  # Resting on the floor from the start.
    gravity: float = 0  # A fall time for every level.
    version: int = 2  # Of its replay. Version 1 does not tell a press from a held key.


EMPTY = "."
HIDDEN_ROWS = 8  # Above row 0. In `modern` the stack can reach row -3, and a kick can lift to -8.
RUNNING, OVER, WON = "running", "over", "won"


class Game:
    """The original's global variables: the board, the block and the state."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.width, self.height = setup.size or setup.rules.size
        self.board: dict[int, str] = {}  # Not a list, in which row -1 would mean the floor.

        self.piece = ""
        self.shape: Shape = ()
        self.turn = 0
        self.row = self.column = 0  # Of the box's top left corner.
        self.queue: list[str] = []  # The pieces to come.
        self.random = random.Random(setup.seed)

        self.state = RUNNING
        self.score = self.lines = 0
        self.level = setup.rules.level(setup.level, 0, 0)
        self.time = 0
        self.next_fall: float = 0

        # The rest is for Part 3.
        self.time_limit = ULTRA_TIME if setup.mode == "ultra" else math.inf
        self.bag: list[str] = []
        self.dealt = self.locked = self.presses = self.garbage = 0  # How many of each, so far.
        self.locks: list[Lock] = []
        self.new_locks: list[Lock] = []  # Those that the latest call of `play` made.
        self.before_clear: dict[int, str] = {}  # The board at the last lock, if that cleared rows.
        self.held = ""  # The piece that is put aside for later.
        self.may_hold = True
        self.rested = self.restarts = self.lowest_row = 0  # For the lock delay.
        self.kick: int | None = None  # Which kick the last movement used, if it was a turn.
        self.combo = 0
        self.back_to_back = False  # Whether the last clear was one that the next can build on.

    @property
    def awards(self) -> list[str]:
        """Name the latest bonuses that were earned."""
        return latest_awards(self.locks)  # Part 3.


# ---- The rules, with no clock, no keyboard and no screen -----------------------------------------


def init_game(setup: Setup = Setup()) -> Game:
    """Set up a new game, with its first block in the air. C twin: initGame."""
    game = Game(setup)
    set_board(game, starting_rows(game))  # Part 3. Usually there are none.
    for _ in range(game.rules.previews):
        game.queue.append(deal_piece(game))
    if not spawn_block(game):
        game.state = OVER
    return game


def set_board(game: Game, lines: Sequence[str]) -> None:
    """Rest these rows on the floor, with empty ones above them."""
    air = [EMPTY * game.width] * (HIDDEN_ROWS + game.height - len(lines))
    game.board = dict(enumerate([*air, *lines], start=-HIDDEN_ROWS))


def deal_piece(game: Game) -> str:
    """Choose a piece by chance, as the original's rand() % 7 does."""
    piece = deal_otherwise(game)  # Part 3: some games deal from a bag.
    if piece:
        return piece
    pieces = list(game.rules.shapes)
    return pieces[int(game.random.random() * len(pieces))]


def spawn_block(game: Game, piece: str = "") -> bool:
    """Put the next piece, or the one given, at the top; False if no room. C twin: spawnBlock."""
    if not piece:
        game.queue.append(deal_piece(game))
        piece = game.queue.pop(0)
    game.piece = piece
    game.turn = 0
    game.shape = game.rules.shapes[piece][0]
    game.row = game.rules.spawn_row
    game.column = game.rules.spawn_column(game.width, game.shape)
    game.next_fall = game.time + fall_time(game)
    if check_collision(game, game.shape, game.row, game.column):
        return False
    enter_well(game)  # Part 3.
    return True


def move_block(game: Game, rows: int, columns: int) -> bool:
    """Test the new place, then move there; False if it is blocked. C twin: moveBlock."""
    if check_collision(game, game.shape, game.row + rows, game.column + columns):
        return False
    game.row += rows
    game.column += columns
    note_movement(game, restart=columns != 0)  # Part 3.
    return True


def rotate_block(game: Game, step: int = 1) -> bool:
    """Go to the next turn, or with -1 the one before; False if blocked. C twin: rotateBlock."""
    turns = game.rules.shapes[game.piece]  # rotate_clockwise made them all, in four_turns.
    turn = (game.turn + step) % len(turns)
    kicks = game.rules.kicks(game.piece, game.turn, step)
    kick = rotate_with_kick(game, turns[turn], kicks)
    if kick is None:
        return False
    game.turn = turn
    note_movement(game, restart=True, kick=kick)  # Part 3.
    return True


def rotate_with_kick(game: Game, shape: Shape, kicks: Sequence[Cell]) -> int | None:
    """Take a new shape at the first kick that fits; give its index. C helper: rotateWithKick."""
    for index, (rows, columns) in enumerate(kicks):
        if not check_collision(game, shape, game.row + rows, game.column + columns):
            game.shape = shape
            game.row += rows
            game.column += columns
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


@lru_cache  # It remembers its answers, so each shape's box is walked only once.
def filled_cells(shape: Shape) -> tuple[Cell, ...]:
    """List where a shape's # marks are, top row first, counted from the corner of its box."""
    cells = []
    for row, line in enumerate(shape):
        for column, mark in enumerate(line):
            if mark == "#":
                cells.append((row, column))
    return tuple(cells)


def block_cells(game: Game) -> list[Cell]:
    """List the board's cells that the block covers, top row first."""
    return [(game.row + row, game.column + column) for row, column in filled_cells(game.shape)]


def clear_lines(game: Game) -> int:
    """Remove the full rows, let the others fall, and return the count. C twin: clearLines."""
    # Keeping the other rows, instead of deleting these, cannot skip the second of two full ones.
    kept = [line for line in game.board.values() if EMPTY in line]
    cleared = len(game.board) - len(kept)
    if cleared:
        set_board(game, kept)
    return cleared


def merge_block(game: Game) -> None:
    """Make the block a part of the board. C helper: mergeBlockToBoard."""
    stamp(game.board, block_cells(game), game.piece)
    game.before_clear = game.board.copy()  # Part 3 flashes the rows that are about to go.


def stamp(board: dict[int, str], cells: Iterable[Cell], mark: str) -> None:
    """Write a mark into some cells of a board."""
    for row, column in cells:
        board[row] = board[row][:column] + mark + board[row][column + 1 :]


def get_score(game: Game, cleared: int) -> int:
    """Look up the points for some rows; more earn the table's last entry. C helper: getScore."""
    points = game.rules.points
    return points[min(cleared, len(points) - 1)]


def lock_block(game: Game) -> None:
    """Merge, clear, score, update the level, and spawn the next block. C helper: lockBlock."""
    merge_block(game)
    cleared = clear_lines(game)
    game.lines += cleared
    game.score += get_score(game, cleared)
    has_ended = note_lock(game, cleared)  # Part 3: bonuses, and a race's finish.
    game.level = game.rules.level(game.setup.level, game.lines, game.score)
    if not has_ended and not spawn_block(game):
        game.state = OVER


def hard_drop(game: Game) -> None:
    """Let the block fall to rest, and lock it. C helper: hardDrop."""
    rows = drop_distance(game)  # The original moves down until it is blocked. This asks first.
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


def fall_time(game: Game) -> float:
    """Give the time between falls. It is never 0, or time could not move on."""
    time = game.setup.gravity or game.rules.fall_time(game.level)
    return time if time > 0 else 1


def pass_time(game: Game, until: float) -> None:
    """Let time pass. Each fall that comes due moves the block down, or else locks it."""
    while game.state == RUNNING and game.time < until:
        due = next_due(game)  # Part 3. In the original's game, this is always game.next_fall.
        time = cast(int, min(due, until))  # Only `due` can be infinite, when nothing falls.
        note_rest(game, time)  # Part 3.
        game.time = time
        if time == due:
            game.next_fall = time + fall_time(game)
            if not move_block(game, 1, 0):
                lock_block(game)


ACTIONS: dict[str, Callable[[Game], object]] = {  # The original's `switch`.
    "left": lambda game: move_block(game, 0, -1),
    "right": lambda game: move_block(game, 0, 1),
    "down": soft_drop,
    "drop": hard_drop,
    "rotate": rotate_block,
    "rotate-back": lambda game: rotate_block(game, -1),
    "rotate-half": lambda game: rotate_half(game),  # Part 3.
    "hold": lambda game: hold_block(game),  # Part 3.
    "end": lambda game: None,  # Only lets time pass.
}


def play(game: Game, time: int, action: str = "end") -> None:
    """Let time pass, and then act. A keyboard, a replay, a bot and a test all come in here."""
    game.new_locks = []
    pass_time(game, min(time, game.time_limit))
    if game.state == RUNNING:
        action = note_event(game, action)  # Part 3. For a press, it gives the same action back.
        ACTIONS[action](game)


# ---- The screen ----------------------------------------------------------------------------------

# Drawing prints nothing. It makes a frame, which Part 2 compares with the frame before.
Spot = tuple[str, str]  # One character on the screen, and its style.
Line = tuple[Spot, ...]
Frame = list[tuple[Line, ...]]  # Each row is the lines that stand side by side in it.


def draw_game(game: Game, view: View | None = None) -> Frame:
    """Draw the well, with the score on its left and the next piece on its right. C twin: drawGame.

    The view says how large the window is, which colours it has, and so on.
    """
    view = view or View()
    layout = layout_for(game, view)  # Where each part stands in the window.
    well = draw_well(game, view, layout)  # The original's two loops, over the rows and the cells.
    left, right = draw_panels(game, view, layout)  # Its Score, Level and Lines; and its Next.
    rows: Frame = list(zip(left, well, right))  # Side by side, a line of each.
    return fill_window(game, view, layout, rows)  # Margins, and the help line.


def draw_well(game: Game, view: View, layout: Layout) -> list[Line]:
    """Draw the board, with the block on it."""
    board = game.board.copy()  # The block is not a part of the real one until it locks.
    add_effects(board, game, view)  # Part 3: the ghost, and the flash of a clear.
    if game.state == RUNNING:
        stamp(board, block_cells(game), game.piece)
    lines = []
    for row in range(game.height):
        lines += draw_row(layout, board[row])
    return add_top_and_floor(lines, board, view.state or game.state, view, layout)


@lru_cache(maxsize=256)  # So a move draws anew only the rows that it touches.
def draw_row(layout: Layout, marks: str) -> list[Line]:
    """Draw a wall, a cell for each letter of a row, and a wall. A large cell takes many lines."""
    wall = draw_edge(layout, layout.look.wall)
    return [wall + line + wall for line in draw_marks(layout, marks)]


# ---- The loop ------------------------------------------------------------------------------------

PLAY_KEYS = {  # What each key means. A rule set, and then the player, may change these.
    "left": "left", "right": "right", "down": "down", "up": "rotate", "z": "rotate-back",
    "space": "drop", "p": "pause", "g": "ghost", "tab": "debug", "m": "menu", "r": "restart",
    "[": "far-left", "]": "far-right", "u": "undo", "?": "keys", "q": "quit", "esc": "quit",
}  # fmt: skip
MOVES = (  # The meanings that move the block. The others are commands.
    "left", "right", "far-left", "far-right", "down", "drop",
    "rotate", "rotate-back", "rotate-half", "hold",
)  # fmt: skip


def handle_input(app: App, keys: list[Key]) -> None:
    """Obey every key that is waiting, and not just the first. C twin: handleInput.

    The original's `switch` is two tables here: PLAY_KEYS says that the Up key means "rotate", and
    ACTIONS that "rotate" calls rotate_block. Each key comes with the controls of the page on top.
    """
    for controls, key in app.presses(keys):  # Part 3 sifts them: a held Space drops only once.
        meaning = controls.meaning(key.name)
        if meaning in MOVES:
            for action in controls.actions(meaning, key):
                controls.perform(action)
        else:
            app.command(key)  # Such as pause, or quit.


class Controls:
    """What the keys do just now. Each page in Part 3 builds on this class.

    The game's page, PlayPage, fills `keys` from PLAY_KEYS, and has `live_game` return its game.
    """

    def __init__(self, app: App, keyboard: Keyboard) -> None:
        self.app = app
        self.keyboard = keyboard
        self.keys: Keys = {}

    def meaning(self, name: str) -> str:
        """Tell what a key means here."""
        return self.keys.get(name, "")

    def live_game(self) -> Game | None:
        """Give the game that the keys can move. In a pause or a menu, there is none."""
        return None

    def actions(self, move: str, key: Key) -> list[str]:
        """Turn a move into actions: nearly always, just the one of that name."""
        game = self.live_game()
        return actions_for(game, move, self.app.settings, key.kind == REPEAT) if game else []

    def perform(self, action: str) -> None:
        """Play an action, now."""
        game = self.live_game()
        if game:
            play(game, game.time, action)
            self.keyboard.note_locks(game, self.app.now, by_itself=False)  # Part 3.
            self.follow_up(action)

    def follow_up(self, action: str) -> None:
        """Do whatever comes after an action, such as writing it into the replay."""

    def may_repeat(self, meaning: str) -> bool:
        """Would a key that is held down still do anything?"""
        game = self.live_game()
        return game is not None and may_slide(game, meaning, self.app.settings)


def game_loop(console: Console, app: App) -> None:
    """Draw, wait, fall and take the keys, until the player quits. C twin: gameLoop."""
    screen = Screen(console)
    app.now = 1000 * perf_counter()
    while not (app.done or console.stopping):
        screen.show(app.draw())  # In a game, that frame is draw_game's.
        wait = prepare_to_sleep(screen, app)  # The milliseconds until the next fall.
        keys = console.read_keys(until=(app.now + wait) / 1000)
        elapsed = wake_up(screen, app, keys, wait)  # The milliseconds that have really passed.
        app.fall(elapsed)  # In a game, that calls `play` with the new time.
        handle_input(app, keys)


# ==================================================================================================
# PART 2. THE CONSOLE
#
# Only the consoles know which system this is. Each takes the keyboard and the screen over, names
# the keys that have come, writes text, and gives everything back.
# ==================================================================================================

# ---- The keys ------------------------------------------------------------------------------------

TAP = "tap"  # A key went down, and nobody will tell us when it comes up.
PRESS, REPEAT, RELEASE = "press", "repeat", "release"  # From the consoles that do tell.


class Key(NamedTuple):
    """One thing that the keyboard did, in the same words on every system."""

    name: str  # "a", "left", "space", "ctrl-c"...
    kind: str = TAP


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
    """Decode the codes from Windows' getch. An arrow is two codes: Left is 224, and then 75."""
    arrows = {72: "up", 80: "down", 75: "left", 77: "right"}
    names = []
    codes = iter(data)
    for code in codes:
        if code in (0, 224):
            names.append(arrows.get(next(codes, 0), ""))
        else:
            names.append(name_key(code))
    return [Key(name) for name in names if name]


TERMINAL_ARROWS = {b"\x1b[A": "up", b"\x1b[B": "down", b"\x1b[C": "right", b"\x1b[D": "left"}


@lru_cache(maxsize=32)  # The same few keys come again and again.
def decode_terminal(data: bytes, releases: bool = False) -> tuple[tuple[Key, ...], bytes]:
    """Decode a terminal's bytes. An arrow is three bytes: Left is Esc (1b), then [, then D.

    Half of an arrow may come by itself, so this also returns any bytes that are left unfinished.
    """
    items, unfinished = split_input(data)  # Part 3 finds where each key's bytes end.
    keys = []
    for item in items:
        codes = item.group()  # All the bytes of one key.
        if codes in TERMINAL_ARROWS:
            keys.append(Key(TERMINAL_ARROWS[codes], PRESS if releases else TAP))
        elif len(codes) == 1 and codes.isascii():
            keys.append(Key(name_key(codes[0])))
        else:
            keys.append(decode_item(item, releases))  # Part 3: a paste, the mouse, F1 and so on.
    return tuple(key for key in keys if key.name), unfinished


# ---- The two consoles ----------------------------------------------------------------------------

# A console obeys escape sequences: the Esc character, "[", some numbers, and a letter.
HOME = "\x1b[H"  # Cursor to the top left corner.
GO_TO = "\x1b[{};{}H"  # Cursor to a row and a column, counted from 1. C helper: gotoxy.
CLEAR = "\x1b[2J"  # Blank the screen. Doing this for every frame is what makes games flicker.
STYLE = "\x1b[{}m"  # 0 is plain, 1 bold, 30 black ink; 38;5;n is ink n and 48;5;n is paper n.
WIPE = STYLE.format(0) + HOME + "\x1b[J"  # Leave none of our colours or text behind.
# "?" and a number switch a mode on (h) or off (l). 1049 is a second screen, which keeps the user's
# text safe until we leave; 25 is the cursor.
ENTER_SCREEN = "\x1b[?1049h\x1b[?25l"
LEAVE_SCREEN = WIPE + "\x1b[?25h\x1b[?1049l"


class Console:
    """What the game needs of a console. The two classes below each fill in what is left out."""

    palette = 256  # How many colours it has.
    looping = stopping = False  # Whether the loop is running, and whether it is asked to end.

    def enter(self) -> None:
        """Take over the keyboard and the screen."""
        raise NotImplementedError

    def leave(self) -> None:
        """Give back all that `enter` took. Its changes would outlive the program."""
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
        """Ask the loop to end after this turn, as Ctrl-C does. Breaking in could spoil a move."""
        self.stopping = True


if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import byref, wintypes

    kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    COOKED_INPUT = 0x2 | 0x4 | 0x200  # Wait for Enter, print keys, send keys as escape sequences.
    QUICK_EDIT = 0x40  # Let a click start a selection, during which every write waits.
    REPORTS = 0x8 | 0x10  # Report a resize; and the mouse, or its wheel would be sent as arrows.
    ANSI_OUTPUT = 0x1 | 0x4  # Obey control characters and escape sequences.
    FOREVER = WAIT_FAILED = -1

    class MsvcrtConsole(Console):
        """A console on Windows, where the C runtime has kbhit and getch."""

        def __init__(self, keyboard: int) -> None:
            self.keyboard = wintypes.HANDLE(msvcrt.get_osfhandle(keyboard))
            self.screen = wintypes.HANDLE(msvcrt.get_osfhandle(1))
            self.old_input_mode = console_mode(self.keyboard)
            self.old_output_mode = console_mode(self.screen)
            self.wakers = [self.keyboard]  # All that can end a sleep.

        def enter(self) -> None:
            mode = self.old_input_mode
            mode &= ~(COOKED_INPUT | QUICK_EDIT)  # Switch these off,
            mode |= REPORTS  # and these on.
            kernel32.SetConsoleMode(self.keyboard, mode)
            self.enter_screen()

        def enter_screen(self) -> None:
            """Have escape sequences obeyed, as a terminal does."""
            kernel32.SetConsoleMode(self.screen, self.old_output_mode | ANSI_OUTPUT)
            self.write(ENTER_SCREEN)

        def leave(self) -> None:
            with suppress(OSError):  # The window may be gone.
                self.write(LEAVE_SCREEN)
            kernel32.SetConsoleMode(self.screen, self.old_output_mode)
            kernel32.SetConsoleMode(self.keyboard, self.old_input_mode)
            kernel32.FlushConsoleInputBuffer(self.keyboard)  # Unread keys were meant for us.

        def read_keys(self, until: float) -> list[Key]:
            self.sleep_until(until)
            keys = []
            while self.key_waiting():
                keys += self.read_key()
            return keys

        def sleep_until(self, until: float) -> None:
            """Sleep, but wake for a key. The C program asks kbhit over and over instead."""
            seconds = max(0, until - perf_counter())
            wait = FOREVER if seconds == math.inf else math.ceil(seconds * 1000)
            handles = (wintypes.HANDLE * len(self.wakers))(*self.wakers)  # As a C array.
            if kernel32.WaitForMultipleObjects(len(handles), handles, False, wait) == WAIT_FAILED:
                self.stop()

        def key_waiting(self) -> bool:
            """Would getch return at once?"""
            return bool(msvcrt.kbhit())

        def read_key(self) -> list[Key]:
            """Read one key. After 0 or 224, a second code says which special key it was."""
            data = msvcrt.getch()
            if data[0] in (0, 224) and msvcrt.kbhit():
                data += msvcrt.getch()
            return decode_getch(data)

        def write(self, text: str) -> None:
            sys.stdout.write(text)
            sys.stdout.flush()

    def console_mode(handle: wintypes.HANDLE) -> int:
        """Read the switches of the keyboard or of the screen."""
        mode = wintypes.DWORD()
        if not kernel32.GetConsoleMode(handle, byref(mode)):
            raise NoTerminal
        return mode.value

else:
    import select
    import termios

    class TermiosConsole(Console):
        """A terminal on Linux or macOS, where `select` stands in for kbhit and `read` for getch."""

        def __init__(self, keyboard: int) -> None:
            self.keyboard = keyboard
            self.old_modes: list[Any] = []  # Empty except between `enter` and `leave`.
            self.wakers = [keyboard]  # All that can end a sleep.
            self.decoder = Decoder()  # It calls decode_terminal, and keeps what is unfinished.

        def enter(self) -> None:
            self.old_modes = self.old_modes or termios.tcgetattr(self.keyboard)
            self.make_raw()
            self.write(ENTER_SCREEN)

        def make_raw(self) -> None:
            """Go into raw mode, in which each byte is sent to us as it is typed."""
            input_flags, output, control, local_flags, *speeds, special = self.old_modes
            input_flags &= ~termios.IXON  # Ctrl-S does not freeze the screen.
            local_flags &= ~termios.ECHO  # Keys are not printed.
            local_flags &= ~termios.ICANON  # Keys do not wait for Enter.
            local_flags &= ~termios.IEXTEN  # Ctrl-V and Ctrl-O are keys like any other.
            local_flags |= termios.ISIG  # Ctrl-C stays a signal, so it ends even an endless loop.
            special = special.copy()
            special[termios.VMIN] = 1  # One byte is enough for a read,
            special[termios.VTIME] = 0  # which has no timer.
            modes = [input_flags, output, control, local_flags, *speeds, special]
            termios.tcsetattr(self.keyboard, termios.TCSANOW, modes)

        def leave(self) -> None:
            self.write(LEAVE_SCREEN)
            with suppress(termios.error):  # The terminal may be gone.
                termios.tcflush(self.keyboard, termios.TCIFLUSH)  # Unread keys were meant for us.
                termios.tcsetattr(self.keyboard, termios.TCSANOW, self.old_modes)
            self.old_modes = []

        def read_keys(self, until: float) -> list[Key]:
            seconds = None if until == math.inf else max(0, until - perf_counter())
            ready, _, _ = select.select(self.wakers, [], [], seconds)
            if ready != [self.keyboard]:
                return []
            data = os.read(self.keyboard, 4096)  # sys.stdin's buffer would hide bytes from select.
            if not data:  # The terminal is gone.
                self.stop()
            return self.decoder.feed(data, perf_counter())

        def write(self, text: str) -> None:
            data = text.encode("ascii", "replace")
            while data:
                try:
                    written = os.write(1, data)
                    data = data[written:]
                except BlockingIOError:  # Some earlier program left the terminal non-blocking.
                    select.select([], [1], [])
                except OSError:  # The terminal is gone.
                    silence_output()
                    self.stop()


def use_console(console: Console, app: App) -> None:
    """Take the console over, run the loop, and give the console back however that ends."""
    try:
        with keeping_games(console, app):  # Part 3 saves the game. An error goes on upward.
            console.enter()
            game_loop(console, app)
    finally:  # After Ctrl-C and a crash too.
        console.leave()


# ---- The redraw from cursor home -----------------------------------------------------------------

PLAIN = ""  # The style of text that has none.
BLANK = (" ", PLAIN)


class Screen:
    """Shows frames without flicker: each is written over the last, which is never cleared away."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.shown: Frame | None = None  # None, when anything might be on the screen.

    def show(self, frame: Frame) -> None:
        """Write only what has changed, and all at once, so that half a frame is never seen."""
        if text := frame_difference(self.shown, frame):
            self.console.write(text)
        self.shown = frame

    def forget(self) -> None:
        """Have the next frame drawn from nothing, as it must be after a resize."""
        self.shown = None


def frame_difference(old: Frame | None, new: Frame) -> str:
    """Give the text that turns the old frame into the new one, or with None, any screen at all."""
    changes = changed_spots(old or [], new)
    if old is not None and not changes:
        return ""
    parts = [HOME + CLEAR if old is None else HOME]
    cursor = 0, 0
    style = PLAIN
    # A style is longer to write than a jump, so all the spots of one style go together.
    in_order = [(wanted, place, character) for place, (character, wanted) in changes.items()]
    for wanted, (row, column), character in sorted(in_order):
        if (row, column) != cursor:
            parts.append(GO_TO.format(row + 1, column + 1))
        if wanted != style:
            parts.append(STYLE.format(wanted))
            style = wanted
        parts.append(character)
        cursor = row, column + 1
    if style != PLAIN:
        parts.append(STYLE.format(PLAIN))
    return "".join(parts)


def changed_spots(old: Frame, new: Frame) -> dict[Cell, Spot]:
    """Find each place on the screen that differs between two frames, and what belongs there now."""
    changes = {}
    for row, (before, after) in enumerate(zip_longest(old, new, fillvalue=())):
        if before == after:
            continue
        # Only for speed: pass over the lines at the row's start that are alike, such as a panel.
        start = 0
        while before and after and before[0] == after[0]:
            start += len(after[0])
            before, after = before[1:], after[1:]
        # Join the rest of each row up, and pair their spots. The shorter goes on with blanks.
        pairs = zip_longest(chain(*before), chain(*after), fillvalue=BLANK)
        for column, (old_spot, spot) in enumerate(pairs, start):
            if spot != old_spot:
                changes[row, column] = spot
    return changes


# ==================================================================================================
# PART 3. WHAT THE PORT ADDS
#
# The original ends here. The rest is for whoever wants to change one of these sections, each of
# which uses only what stands above it:
#
#      1. Four more games     their shapes, kicks, points and looks, as data
#      2. More of the engine  the bag, races, garbage, and `modern`'s hold, spins and lock delay
#      3. Drawing             the layout, colours, large cells, panels and lists
#      4. Consoles' details   signals, the kitty protocol, key releases, old consoles, file locks
#      5. Replays             a game as text: reading it, writing it, and stopping part of the way
#      6. Settings            flags, settings.txt, and what is remembered
#      7. Kept games          scores, each game's file, and the journal that writes them
#      8. Held keys           the player's bindings, and which of a key's arrivals count
#      9. Pages               playing, watching, the menu, and the way to any companion
#     10. The command line    starting, waiting and ending
#
# It has a few more words:
#
#     event    a time and an action                       (1500, "rotate")
#     replay   a game's setup and its events, as text     "tetris-replay 2\n1500 rotate\n"
#     mark     one letter of a board's row                "T", "."
#     ghost    the shadow where the block would land      the mark "t"
#     feat     a T-spin or four rows, which is cheered    "TETRIS"
# ==================================================================================================


# ==================================================================================================
# 1. Four more games, as data
# ==================================================================================================


class BadInput(Exception):
    """Something that the user can put right. The message says what."""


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
        shapes[piece] = four_turns(*(row.replace(" ", ".") for row in rows if row.strip()))
    return shapes


def unpack_shape(number: int) -> Shape:
    """Decode a shape from 16 bits, where bit b is the cell at row b // 4, column b % 4."""
    marks = "".join("#" if number & (1 << bit) else "." for bit in range(16))
    return marks[0:4], marks[4:8], marks[8:12], marks[12:16]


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
HALF_TURN_KICKS = (  # SRS has no half turn. These are TETR.IO's, and serve every piece.
    ((0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
    ((0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
    ((0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
    ((0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
)


def modern_kicks(piece: str, turn: int, step: int) -> list[Cell]:
    """Look up the kicks for leaving a turn; turning back undoes the kicks that lead into it."""
    table = SRS_FOR_I if piece == "I" else SRS
    if step == 1:
        return [(-up, right) for right, up in table[turn]]
    return [(up, -right) for right, up in table[turn - 1]]


def half_turn_kicks(turn: int) -> list[Cell]:
    """Look up the kicks for going from a turn straight to the opposite one."""
    return [(-up, right) for right, up in HALF_TURN_KICKS[turn]]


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
FULL_SPIN, MINI_SPIN = "full", "mini"
SPIN_POINTS = {FULL_SPIN: (400, 800, 1200, 1600), MINI_SPIN: (100, 200, 400)}
ALL_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)
ALL_CLEAR_AGAIN_POINTS = 3200  # For four rows, back to back.
COMBO_POINTS = 50


WASD = {"a": "left", "d": "right", "s": "down", "w": "rotate"}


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
    half_kicks=half_turn_kicks,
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

OUR_RULES = CLASSIC, MODERN, ASCII, TINY, CSHARP  # In the menu's order.
RULES = {rules.name: rules for rules in OUR_RULES}  # A program may add its own.


# ==================================================================================================
# 2. More of the engine. Like Part 1's, it has no clock, no keyboard and no screen.
# ==================================================================================================

RUBBLE = "X"  # A cell of a grey row.
MODES = {
    "marathon": "Play until the well fills.",
    "sprint": "Clear 40 lines, as quickly as you can.",
    "ultra": "Score all that you can in two minutes.",
    "dig": "Dig out every grey row, as quickly as you can.",
}
RACES = ("sprint", "dig")  # The modes in which the best game is the quickest.
SPRINT_LINES = 40
ULTRA_TIME = 120_000
NO_GRAVITY = math.inf  # As a fall time.
CLEAR_NAMES = ("", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS")
SPIN_NAMES = {"": "", FULL_SPIN: "T-SPIN", MINI_SPIN: "MINI T-SPIN"}


class Lock(NamedTuple):
    """What one lock did. Points, attacks, reviews and the words on the screen all come from it."""

    piece: str
    cells: tuple[Cell, ...]  # Where it came to rest, before any row was cleared.
    time: int
    rows: int  # How many it cleared.
    rows_left: int  # For a race.
    # Only `modern` has the rest.
    spin: str = ""  # FULL_SPIN or MINI_SPIN.
    combo: int = 0  # How many locks in a row have cleared something, with this one.
    back_to_back: bool = False
    all_clear: bool = False

    def name(self) -> str:
        """Name it by the rows that it cleared, as in "DOUBLE"."""
        return CLEAR_NAMES[min(self.rows, 4)]

    def awards(self) -> list[str]:
        """Put its bonuses into words. Under rules without bonuses, it has none."""
        names = []
        if self.spin:
            names.append(SPIN_NAMES[self.spin])
        if self.combo:
            names.append(self.name())
        if self.back_to_back:
            names.append("BACK-TO-BACK")
        if self.combo > 1:
            names.append(f"COMBO {self.combo - 1}")
        if self.all_clear:
            names.append("ALL CLEAR")
        return names


def copy_game(game: Game) -> Game:
    """Make a copy that can go its own way."""
    twin = copy(game)
    for name in "board", "locks", "new_locks", "random", "bag", "queue":  # These change in place.
        setattr(twin, name, copy(getattr(game, name)))
    return twin


def rotate_half(game: Game) -> None:
    """Go to the opposite turn: in one step if the rules have kicks for that, or else in two."""
    if not game.rules.half_kicks:
        rotate_block(game)
        rotate_block(game)
        return
    turns = game.rules.shapes[game.piece]
    turn = (game.turn + 2) % len(turns)
    if rotate_with_kick(game, turns[turn], game.rules.half_kicks(game.turn)) is not None:
        game.turn = turn
        note_movement(game, restart=True, kick=0)  # No kick of a half turn makes a T-spin full.


def note_lock(game: Game, cleared: int) -> bool:
    """Record a lock that has cleared its rows, and pay its bonuses. True if it ends the game."""
    lock = Lock(game.piece, tuple(block_cells(game)), game.time, cleared, rows_left(game))
    if game.rules.bonuses:
        lock, points = score_lock(game, lock._replace(spin=find_spin(game, game.before_clear)))
        game.score += points - get_score(game, cleared)  # lock_block has paid for the rows.
    game.locked += 1
    game.locks.append(lock)
    game.new_locks.append(lock)
    game.may_hold = True
    if not cleared:
        game.before_clear = {}
    if game.setup.mode in RACES and lock.rows_left == 0:
        game.state = WON
        return True
    if all(row < 0 for row, _ in lock.cells):
        game.state = OVER
        return True
    return False


def rows_left(game: Game) -> int:
    """Count the rows that a sprint or a dig has still to clear."""
    if game.setup.mode == "dig":
        return sum(RUBBLE in line for line in game.board.values())
    return max(0, SPRINT_LINES - game.lines)


def find_lead(game: Game, best: Game) -> int | None:
    """Tell how far a race was ahead of another, at its latest ten lines or grey row, if any."""
    if game.setup.mode == "sprint":
        mark, start = math.ceil(rows_left(game) / 10) * 10, SPRINT_LINES
    else:
        mark, start = rows_left(game), dig_depth(game)
    ours, theirs = split_time(game, mark), split_time(best, mark)
    if mark >= start or ours is None or theirs is None:
        return None
    return theirs - ours


def split_time(game: Game, left: int) -> int | None:
    """Give the time at which a race first had so few rows left, if it has come that far."""
    return next((lock.time for lock in game.locks if lock.rows_left <= left), None)


def starting_rows(game: Game) -> Sequence[str]:
    """Give the rows that rest on the floor as a game begins."""
    if game.setup.mode == "dig" and not game.setup.rows:
        return make_rubble(game)
    return game.setup.rows


def dig_depth(game: Game) -> int:
    """Count the grey rows with which a dig begins."""
    return min(10, game.height // 2)


def make_rubble(game: Game) -> list[str]:
    """Make the rows for a dig. Each has one hole, which is never under the one above."""
    chance = random.Random(game.setup.seed)  # Its own, so the pieces are those of any other mode.
    hole = int(chance.random() * game.width)
    rows = []
    for _ in range(dig_depth(game)):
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
    air = EMPTY * game.width
    stack_top = game.row
    while game.board.get(stack_top) == air:  # For speed, first skip the empty rows.
        stack_top += 1
    rows = max(0, stack_top - game.row - len(game.shape))
    while not check_collision(game, game.shape, game.row + rows + 1, game.column):
        rows += 1
    return rows


def deal_otherwise(game: Game) -> str:
    """Deal the next of the pieces that were asked for, or one from a bag; or else give ""."""
    game.dealt += 1
    if game.setup.pieces:
        return game.setup.pieces[(game.dealt - 1) % len(game.setup.pieces)]
    if (game.setup.randomizer or game.rules.randomizer) == "bag":
        return draw_from_bag(game.bag, list(game.rules.shapes), game.random)
    return ""


def draw_from_bag(bag: list[str], pieces: Sequence[str], chance: random.Random) -> str:
    """Take one piece out of the bag, which is first refilled if it is empty."""
    if not bag:
        bag.extend(pieces)
    # Replays must deal alike for ever, and Python promises that of random(), not of shuffle().
    return bag.pop(int(chance.random() * len(bag)))


# ---- What only `modern` needs --------------------------------------------------------------------

LOCK_RESTARTS = 15
T_CORNERS = ((0, 0), (0, 2), (2, 2), (2, 0))  # Clockwise, so turn n points between n and n + 1.


def enter_well(game: Game) -> None:
    """Start a block's lock delay afresh, and bring one that spawned above the well into view."""
    game.lowest_row = -HIDDEN_ROWS
    note_movement(game, restart=False)
    if game.row < 0:
        move_block(game, 1, 0)


def note_movement(game: Game, restart: bool, kick: int | None = None) -> None:
    """Remember a movement, for T-spins and for the lock delay."""
    game.kick = kick
    bottom_row = game.row + filled_cells(game.shape)[-1][0]
    if bottom_row > game.lowest_row:
        game.lowest_row = bottom_row
        game.rested = 0
        game.restarts = LOCK_RESTARTS
    elif restart and game.rested and game.restarts:
        game.rested = 0
        game.restarts -= 1


def is_resting(game: Game) -> bool:
    """Is the lock delay running?"""
    if not game.rules.lock_delay or game.setup.gravity == NO_GRAVITY:
        return False
    return check_collision(game, game.shape, game.row + 1, game.column)


def note_rest(game: Game, time: int) -> None:
    """Count time toward the lock. The falls that are skipped meanwhile still keep their beat."""
    if is_resting(game):
        game.rested += time - game.time
        if game.next_fall <= time:
            skipped = (time - game.next_fall) // fall_time(game) + 1
            game.next_fall += skipped * fall_time(game)


def next_due(game: Game) -> float:
    """Give the time at which the block will fall or lock, if it is left alone; perhaps infinity."""
    return game.time + game.rules.lock_delay - game.rested if is_resting(game) else game.next_fall


def hold_block(game: Game) -> None:
    """Swap the block for the held piece, or for the next one, once between locks."""
    if game.rules.hold and game.may_hold:
        newcomer = game.held
        game.held = game.piece
        game.may_hold = False
        if not spawn_block(game, newcomer):
            game.state = OVER


def find_spin(game: Game, board: dict[int, str] | None = None) -> str:
    """Tell which kind of T-spin the block is in, if any: on the game's board, or on another."""
    if not game.rules.bonuses or game.piece != "T" or game.kick is None:
        return ""
    if board:
        game = copy(game)
        game.board = board
    filled = [check_collision(game, ("#",), game.row + i, game.column + j) for i, j in T_CORNERS]
    if filled.count(True) < 3:
        return ""
    beside_point = filled[game.turn] and filled[(game.turn + 1) % 4]
    return FULL_SPIN if beside_point or game.kick == len(SRS[0]) - 1 else MINI_SPIN


def score_lock(game: Game, lock: Lock) -> tuple[Lock, int]:
    """Give a lock with whatever bonuses it has earned, and all its points."""
    if not game.rules.bonuses:
        return lock, get_score(game, lock.rows)
    lock = add_bonuses(game, lock)
    return lock, bonus_score(game, lock)


def add_bonuses(game: Game, lock: Lock) -> Lock:
    """Carry the combo and the back-to-back on, and add to a lock what it has earned."""
    if not lock.rows:
        game.combo = 0
        return lock
    game.combo += 1
    difficult = lock.rows >= 4 or bool(lock.spin)
    again = difficult and game.back_to_back
    game.back_to_back = difficult
    is_empty = not any(line.strip(EMPTY) for line in reversed(game.board.values()))
    return lock._replace(combo=game.combo, back_to_back=again, all_clear=is_empty)


def bonus_score(game: Game, lock: Lock) -> int:
    """Count the points for a lock with all its bonuses."""
    rows = min(lock.rows, 4)
    points = SPIN_POINTS[lock.spin][rows] if lock.spin else get_score(game, lock.rows)
    if lock.back_to_back:
        points += points // 2
    if lock.combo > 1:
        points += COMBO_POINTS * (lock.combo - 1)
    if lock.all_clear and lock.back_to_back and rows == 4:
        points += ALL_CLEAR_AGAIN_POINTS
    elif lock.all_clear:
        points += ALL_CLEAR_POINTS[rows]
    return points * game.level


def latest_awards(locks: Sequence[Lock]) -> list[str]:
    """Name what was earned by the latest lock that earned anything."""
    for lock in reversed(locks):
        if names := lock.awards():
            return names
    return []


# ---- Events --------------------------------------------------------------------------------------

GARBAGE = "garbage "  # With a column, as in "garbage 3". It is an event, but no key's action.
HELD = " held"  # After an action, as in "left held". It plays alike, but cost no new press.


def note_event(game: Game, action: str) -> str:
    """See to what is special in an event, and give the one of ACTIONS that is left to do."""
    if game.time == game.time_limit:
        game.state = WON
        return "end"
    if action.startswith(GARBAGE):
        raise_garbage(game, int(action.removeprefix(GARBAGE)))
        return "end"
    if action != "end" and not action.endswith(HELD):
        game.presses += 1
    return action.removesuffix(HELD)


# ==================================================================================================
# 3. Drawing: from a game or a list to a frame, changing nothing
# ==================================================================================================

# Each colour's code on a console with 256, with 16 and with 8; and of the 256, a shade that is a
# little darker, for seams, and one that is much darker, for its ghost.
COLORS = {
    "cyan": (44, 96, 36, 37, 23), "yellow": (221, 93, 33, 178, 58),
    "purple": (135, 35, 35, 98, 54), "green": (40, 32, 32, 34, 22),
    "red": (203, 91, 31, 167, 88), "blue": (33, 94, 34, 26, 24),
    "orange": (208, 33, 37, 166, 94), "grey": (244, 90, 37, 241, 237),
    "magenta": (127, 35, 35, 90, 53), "dark cyan": (30, 36, 36, 24, 23),
    "gold": (178, 93, 33, 136, 58), "light magenta": (207, 95, 35, 170, 90),
    "light blue": (69, 94, 34, 62, 24), "light green": (76, 92, 32, 70, 22),
    "light cyan": (38, 96, 36, 31, 23), "light red": (9, 91, 31, 160, 88),
}  # fmt: skip
PALETTES = (256, 16, 8)  # How many colours a console may have. With none, the palette is 0.
INK, PAPER = 0, 10  # What is added to a colour's code.
SHADES = {  # The pieces' colours, and some that are left out where there are fewer than 256.
    **COLORS,
    **{f"{name} seam": (codes[3], 0, 0) for name, codes in COLORS.items()},
    **{f"{name} ghost": (codes[4], 0, 0) for name, codes in COLORS.items()},
    "well": (234, 0, 0), "dots": (238, 0, 0), "walls": (239, 0, 0), "page": (236, 0, 0),
    "text": (253, 0, 0), "faint": (247, 90, 37), "banner": (252, 37, 0),
}  # fmt: skip

# Marks for drawing only. So is a piece's small letter, which stands for its ghost.
SKY = " "  # Above the well.
INSIDE = "_"  # Around a piece in a box.
FLASH = "="  # In a row that has just been cleared.
STRIPE = "%"  # In every second grey row, so that such rows can be counted.

SOLID = str.maketrans("|+-[]", "     ")  # On coloured paper, colour does the work of these.
READY, PAUSED, ENDED = "ready", "paused", "ended"  # States of which a game itself knows nothing.
BANNERS = {READY: "READY", PAUSED: "PAUSED", OVER: "GAME OVER", WON: "FINISHED", ENDED: "THE END"}
RAINBOW = ("red", "orange", "yellow", "green", "cyan", "blue", "purple")
LOGO = (
    "ZZZ LLL OOO SSS III TTT",
    " Z  L    O  S S  I  T  ",
    " Z  LL   O  SS   I  TTT",
    " Z  L    O  S S  I    T",
    " Z  LLL  O  S S III TTT",
)
PANEL_WIDTH, PANEL_HEIGHT = 12, 16
PAGE_WIDTH, USUAL_HEIGHT = 48, 23
FLASH_TIME, FEAT_TIME = 120, 800


class Phrase(NamedTuple):
    """Some words for a panel, and how they look."""

    text: str
    ink: str = ""
    paper: str = ""
    bold: bool = False


class Stat(NamedTuple):
    """A figure for a panel, under its label. A label may also stand alone."""

    label: str
    value: str = ""


class View(NamedTuple):
    """What a frame shows besides the game itself."""

    window: tuple[int, int] = (80, 24)
    color: bool = True
    ghost: bool = False
    debug: bool = False
    flash: bool = False
    state: str = ""  # Shown in place of the game's own.
    notes: tuple[str | Stat, ...] = ()  # Beside the well. A text after ">" stands out.
    palette: int = 256
    help: tuple[str, ...] = ()  # Such as "Q quit", with the most needed last.
    best: str = ""  # The result to beat.
    lead: int | None = None  # By how much a race is ahead of that; below 0, it is behind.
    practice: bool = False
    feat: str = ""  # Such as "TETRIS", while it is celebrated.
    hint: str = ""  # Under the help line.
    plate: Phrase | None = None  # On the floor, such as a player's name.
    # These three take the place of the game's own words in the left panel.
    title: str | None = None
    stats: tuple[Stat, ...] | None = None
    news: tuple[Phrase, ...] | None = None

    def colors(self) -> int:
        """Give the palette to draw with."""
        return self.palette if self.color else 0


class Effects:
    """The flash of a clear and the name of a feat, each of which shows for a moment."""

    def __init__(self) -> None:
        self.flash_until = 0.0
        self.feat_until = 0.0
        self.feat = ""

    def notice(self, lock: Lock, now: float) -> None:
        """Begin whatever a lock has earned."""
        if lock.rows:
            self.flash_until = now + FLASH_TIME
        if lock.spin or lock.rows >= 4:
            self.feat = f"{SPIN_NAMES[lock.spin]} {lock.name()}".strip()
            self.feat_until = now + FEAT_TIME

    def endings(self, now: float) -> list[float]:
        """List the times at which what is showing goes away."""
        return [until for until in (self.flash_until, self.feat_until) if now < until]

    def add_to(self, view: View, now: float) -> View:
        """Give a view with what is showing."""
        if now < self.flash_until:
            view = view._replace(flash=True)
        if now < self.feat_until:
            view = view._replace(feat=self.feat)
        return view


class Layout:
    """Where the parts of a game stand in a window."""

    def __init__(self, rules: Rules, size: Cell, window: tuple[int, int], palette: int) -> None:
        self.rules = rules
        self.look = rules.look
        self.size = size
        self.window = window
        self.palette = palette
        self.dark = rules.look.dark and palette == 256
        self.sky = max(0, -rules.spawn_row)  # The rows above the well in which a block appears.
        self.measure(3)
        while self.too_small and self.scale > 1:  # Take the largest cells that fit.
            self.measure(self.scale - 1)
        margin = (window[0] - self.well_width) // 2
        gap = 2 if margin > PANEL_WIDTH + 1 else 1
        self.side = max(PANEL_WIDTH - 1, margin - gap)  # The width of each panel.
        self.gaps = gap, gap  # On the well's left and right.
        self.boxes = self  # The layout of Hold and Next.
        self.has_left = True  # With no left panel, Hold stands over Next.
        heading_rows = 1 if self.look.heading else 0
        self.spare_rows = window[1] - self.height - heading_rows

    def measure(self, scale: int) -> None:
        """Measure the well with its walls, the height of the panels, and the window needed."""
        self.scale = scale
        self.well_width = 2 * (self.size[0] * scale + len(self.look.wall))
        self.top = self.sky * scale or 1  # The lines above row 0. A well with no sky has a roof.
        self.height = max(self.top + self.size[1] * scale + 1, PANEL_HEIGHT)
        width = max(self.well_width + 2 * PANEL_WIDTH * scale, PAGE_WIDTH * scale)
        height = self.height + 1 if self.look.heading else self.height
        if scale > 1:  # A small well is not blown up to fill a usual window.
            height = max(height, USUAL_HEIGHT * scale)
        self.needed = width, height
        self.too_small = width > self.window[0] or height > self.window[1]

    def confine(self, side: int, gaps: tuple[int, int], box_scale: int, has_left: bool) -> None:
        """Take narrow panels, perhaps with smaller cells, for a game that shares its window."""
        self.boxes = copy(self)
        self.boxes.measure(box_scale)
        self.side = self.boxes.side = side
        self.gaps = gaps
        self.has_left = has_left


make_layout = lru_cache(maxsize=4)(Layout)  # The same one again, so that its drawings are found.


def layout_for(game: Game, view: View) -> Layout:
    """Lay a game out in a view's window."""
    return make_layout(game.rules, (game.width, game.height), view.window, view.colors())


def draw_panels(game: Game, view: View, layout: Layout) -> tuple[list[Line], list[Line]]:
    """Draw what stands to the left of the well and to its right, each as high as the well."""
    title = f"{game.rules.name} {game.setup.mode}" if view.title is None else view.title
    stats = list_stats(game, view.best) if view.stats is None else view.stats
    news = list_news(game, view.lead) if view.news is None else view.news
    held = game.held if game.may_hold else game.held.lower()  # Its ghost, if it must stay there.
    left = draw_left(layout, LeftPanel(title, view.practice, held, stats, news))
    notes = list_notes(game, view, layout.spare_rows)
    return left, draw_right(layout, tuple(game.queue), notes, "" if layout.has_left else held)


def fill_window(game: Game, view: View, layout: Layout, rows: Frame) -> Frame:
    """Put a game's rows in the middle of the window, over the help; or else ask for room."""
    if layout.too_small:
        return draw_too_small(layout.needed, view.window)
    return [*draw_above(game, layout), *rows, *draw_below(view, layout)]


def draw_above(game: Game, layout: Layout) -> Frame:
    """Draw the top margin, and the heading if there is one."""
    width = layout.window[0]
    rows: Frame = [()] * (max(0, layout.spare_rows - 1) // 2)
    if layout.look.heading:
        heading = describe(game, layout.look.heading)
        rows.append((paint(0, heading.center(width)[:width]),))
    return rows


def draw_below(view: View, layout: Layout) -> Frame:
    """Draw the help line and the hint, as far as there is room for them."""
    width = layout.window[0]
    rows: Frame = [(draw_help(layout.palette, view.help, width),)]
    if view.hint:
        rows.append((draw_help(layout.palette, (view.hint,), width),))
    return rows[: layout.spare_rows]


def draw_too_small(needed: tuple[int, int], window: tuple[int, int], paused: bool = True) -> Frame:
    """Ask for a larger window, with the most needed words first."""
    width, height = window
    state = "PAUSED" if paused else ""
    notice = ["Need {}x{}".format(*needed), "Window too small", state, "Ctrl-C quits."]
    return [(paint(0, text[: width - 1]),) for text in notice[:height]]


# ---- The well ------------------------------------------------------------------------------------


class Tile(NamedTuple):
    """How a cell looks at the usual size."""

    text: str  # Two characters.
    ink: str = ""
    paper: str = ""


def add_effects(board: dict[int, str], game: Game, view: View) -> None:
    """Mark a copy of the board with the flash or the ghost, and stripe its grey rows."""
    if view.flash and game.before_clear:
        for row, line in game.before_clear.items():
            board[row] = line if EMPTY in line else FLASH * game.width
    elif view.ghost and game.state == RUNNING:
        fall = drop_distance(game)
        cells = [(row + fall, column) for row, column in block_cells(game)]
        stamp(board, cells, game.piece.lower())
    if RUBBLE in "".join(board.values()):
        for row in range(1 - HIDDEN_ROWS, game.height, 2):
            board[row] = board[row].replace(RUBBLE, STRIPE)


def add_top_and_floor(
    rows: list[Line], board: dict[int, str], state: str, view: View, layout: Layout
) -> list[Line]:
    """Give a well its sky or its roof, and its floor. No banner hides a part of the board."""
    width = layout.well_width
    floor = draw_floor(layout)
    lines = [] if layout.sky else [floor]
    for row in range(-layout.sky, 0):
        lines += draw_sky(layout, board[row])
    if view.feat:
        lines += add_sparkle(layout, rows)
        lines.append(draw_bar(layout.palette, view.feat, width, "banner"))
    else:
        lines += rows
        lines.append(add_plate(layout, floor, view.plate) if view.plate else floor)
    if word := BANNERS.get(state):
        top_is_taken = layout.sky and board[-layout.sky].strip(EMPTY)
        lines[-1 if top_is_taken else 0] = draw_bar(layout.palette, word, width, "banner")
    return lines + [(BLANK,) * width] * (layout.height - len(lines))


@lru_cache(maxsize=64)
def draw_sky(layout: Layout, marks: str) -> list[Line]:
    """Draw a row above the well, where there are no walls and no dots."""
    no_wall = (BLANK,) * len(layout.look.wall)
    return [no_wall + line + no_wall for line in draw_marks(layout, marks.replace(EMPTY, SKY))]


def add_sparkle(layout: Layout, lines: list[Line]) -> list[Line]:
    """Put stars in all the colours in place of the walls."""
    width = len(layout.look.wall)
    paper = "walls" if layout.dark else ""
    sparkling = []
    for index, line in enumerate(lines):
        color = RAINBOW[index // layout.scale % len(RAINBOW)]
        stars = paint(layout.palette, "*" * width, color, paper, bold=True)
        sparkling.append(stars + line[width : len(line) - width] + stars)
    return sparkling


@lru_cache(maxsize=4)
def draw_floor(layout: Layout) -> Line:
    """Draw the floor, which is also the roof of a well that has no sky."""
    corner = layout.look.corner
    width = layout.well_width - 2 * len(corner)
    return draw_edge(layout, corner + fit(layout.look.floor * width, width) + corner)


def add_plate(layout: Layout, floor: Line, plate: Phrase) -> Line:
    """Lay some words over the middle of the floor."""
    text = plate.text[: len(floor) - 4]
    words = paint(layout.palette, f" {text} ", plate.ink, plate.paper, plate.bold)
    start = (len(floor) - len(words)) // 2
    return floor[:start] + words + floor[start + len(words) :]


def draw_edge(layout: Layout, text: str) -> Line:
    """Draw a part of the walls or the floor."""
    if layout.dark:
        return paint(256, text.translate(SOLID), "text", "walls")
    return paint(layout.palette, text, "grey")


def draw_marks(layout: Layout, marks: str) -> list[Line]:
    """Draw cells side by side. Large cells take more than one line."""
    cells = [draw_cell(layout, mark) for mark in marks]
    return [join(parts) for parts in zip(*cells)]


@lru_cache(maxsize=128)
def draw_cell(layout: Layout, mark: str) -> list[Line]:
    """Draw one mark of the board, at the layout's scale."""
    tile = choose_tile(layout, mark)
    scale = layout.scale
    is_block = mark.isupper() or mark == STRIPE
    if scale > 1 and is_block and layout.palette == 256:
        return draw_brick(layout, mark, tile.text)
    if scale > 1 and (is_block or mark.islower()) and layout.palette != 256:
        texts = outline(layout, mark, tile.text)
    elif mark == EMPTY:  # One dot is enough, however large the cell.
        texts = [" " * 2 * scale] * (scale - 1) + [tile.text.rjust(2 * scale)]
    else:
        texts = [tile.text * scale] * scale
    bold = (is_block or mark.islower()) and not tile.paper
    return [paint(layout.palette, text, tile.ink, tile.paper, bold) for text in texts]


def draw_brick(layout: Layout, mark: str, text: str) -> list[Line]:
    """Draw a large cell with a darker seam at its right and its foot, so that cells stand apart."""
    color = layout.look.colors.get(mark, "grey")
    seam = paint(256, " ", paper=f"{color} seam")
    width = 2 * layout.scale - 1
    if text == layout.look.tile:  # Such as [], which is stretched. A glyph is not.
        text = text[0] + " " * (width - 2) + text[1]
    else:
        text = text.strip().center(width)
    face = paint(256, text, paper=color) + seam
    return [face] * (layout.scale - 1) + [seam * (width + 1)]


def outline(layout: Layout, mark: str, text: str) -> list[str]:
    """Where there are no shades, make a large cell a box of characters. A ghost's is hollow."""
    middle = ""
    bottom = "_"
    if mark.islower():
        pieces_are_solid = layout.look.tile and layout.palette
        sides = text if pieces_are_solid else text.replace("[]", "::")
        bottom = "_" if sides == "[]" else "."
    elif text == layout.look.tile:
        sides = text.replace("  ", " |")
    else:
        sides = "||"
        middle = text
    width = 2 * layout.scale - 2
    insides = [""] * (layout.scale - 2) + [middle, bottom * width]
    return [sides[0] + inside.center(width) + sides[1] for inside in insides]


def choose_tile(layout: Layout, mark: str) -> Tile:
    """Say how a mark looks."""
    paper = "well" if layout.dark else ""
    if mark == SKY:
        return Tile("  ")
    if mark == INSIDE:
        return Tile("  ", paper=paper)
    if mark == EMPTY:
        return Tile(layout.look.empty, "dots" if layout.dark else "grey", paper)
    if mark == FLASH:
        return Tile("  ", paper="text") if layout.dark else Tile("==", paper="yellow")
    if mark == STRIPE:
        return choose_stripe(layout)
    if mark.islower():
        return choose_ghost(layout, mark.upper())
    return choose_block(layout, mark)


def choose_block(layout: Layout, piece: str) -> Tile:
    """Say how a cell of a piece, or of a grey row, looks."""
    look = layout.look
    color = look.colors.get(piece, "grey")
    glyph = look.glyphs.get(piece, "%%" if piece == RUBBLE else piece * 2)
    if look.tile and layout.palette:
        return Tile(look.tile if owns_color(layout, piece) else glyph, paper=color)
    if layout.dark:
        return Tile(glyph, color, "well")
    return Tile(glyph, look.colors.get(piece, ""))


def choose_stripe(layout: Layout) -> Tile:
    """Say how every second grey row looks: darker, where there is such a shade."""
    tile = choose_block(layout, RUBBLE)
    if layout.palette == 256 and tile.paper == "grey":
        return tile._replace(paper="grey seam")
    return tile


def choose_ghost(layout: Layout, piece: str) -> Tile:
    """Say how a piece's ghost looks: on dark paper or in large cells, as a shadow of it."""
    color = layout.look.colors.get(piece, "grey")
    if layout.dark or (layout.palette == 256 and layout.scale > 1):
        text = layout.look.ghost.translate(SOLID) if layout.scale == 1 else "  "
        return Tile(text, color, f"{color} ghost")
    return Tile(layout.look.ghost, color)


def owns_color(layout: Layout, piece: str) -> bool:
    """Is this the first piece to have its colour here? A later one must show its glyph too."""
    colors = layout.look.colors | {RUBBLE: "grey"}
    owners: dict[str, str] = {}
    for owner, color in colors.items():
        owners.setdefault(color_code(layout.palette, color, INK), owner)
    return piece in owners.values()


# ---- The panels ----------------------------------------------------------------------------------


class LeftPanel(NamedTuple):
    """All that stands to the left of the well."""

    title: str
    practice: bool
    held: str
    stats: tuple[Stat, ...]
    news: tuple[Phrase, ...]


@lru_cache
def read_stat(text: str) -> Stat:
    """Read a label and its value as a rule set's author writes them, such as "Score: {score}"."""
    return Stat(*text.split(": ", maxsplit=1))


def fill_in(game: Game, templates: Iterable[str]) -> list[Stat]:
    """Put a game's numbers into some of a Look's texts."""
    texts = describe(game, "\n".join(templates)).splitlines()
    return list(map(read_stat, texts))


def list_stats(game: Game, best: str) -> tuple[Stat, ...]:
    """List the numbers that the mode is about."""
    templates = game.rules.look.stats
    stats = []
    if game.setup.mode == "ultra":
        left = ULTRA_TIME - game.time // 1000 * 1000
        stats = [Stat("Time left", format_seconds(left))]
        templates = tuple(text for text in templates if text != "Level: {level}")
    elif game.setup.mode in RACES:
        stats = list_race(game)
        templates = tuple(text for text in templates if text not in Look().stats)
    stats += fill_in(game, templates)
    if best:
        stats.append(Stat("Best", best))
    return tuple(stats)


def list_race(game: Game) -> list[Stat]:
    """List the numbers of a sprint or a dig."""
    unit = "Lines" if game.setup.mode == "sprint" else "Rows"
    last_lock = game.locks[-1].time if game.locks else 0
    return [
        Stat(f"{unit} left", str(rows_left(game))),
        Stat("Time", format_seconds(game.time)),
        Stat("Pieces/s", format_pace(game.locked, last_lock)),
    ]


def list_news(game: Game, lead: int | None) -> tuple[Phrase, ...]:
    """List how a race is going, and what a clear earned, which shows for two more pieces."""
    news = []
    if lead is not None and round(lead, -1) >= 0:
        news.append(Phrase(f"Ahead {abs(lead) / 1000:.2f}", "green", bold=True))
    elif lead is not None:
        news.append(Phrase(f"Behind {abs(lead) / 1000:.2f}", "red", bold=True))
    if game.rules.bonuses:
        for name in latest_awards(game.locks[-2:]):
            news.append(Phrase(name, "blue" if name in CLEAR_NAMES else "orange", bold=True))
    return tuple(news)


def list_notes(game: Game, view: View, spare_rows: int) -> tuple[str | Stat, ...]:
    """List what stands to the right of the well, with what has no room under it."""
    notes = list(view.notes)
    if view.debug:
        notes += list_debug(game, view)
    if spare_rows == 0:
        notes += view.help[-3:]
    elif spare_rows == 1 and view.hint:
        notes.append(view.hint)
    return tuple(notes)


def list_debug(game: Game, view: View) -> list[Stat]:
    """List the original's debug panel."""
    texts = "Debug", "score: {score}", "level: {level}", "piece: {piece}", *game.rules.look.debug
    return [*fill_in(game, texts), Stat("state", view.state or game.state)]


def describe(game: Game, template: str) -> str:
    """Fill in a text such as "Score: {score}"."""
    return template.format(
        score=game.score, level=game.level, lines=game.lines, piece=game.piece,
        row=game.row, column=game.column, width=len(game.shape[0]), height=len(game.shape),
    )  # fmt: skip


def format_seconds(time: float) -> str:
    """Write a time as 1:05. To show hundredths in play would take a hundred frames a second."""
    minutes, seconds = divmod(int(time) // 1000, 60)
    return f"{minutes}:{seconds:02}"


def format_time(time: float) -> str:
    """Write a time as a stopwatch does: 1:05.25."""
    hundredths = int(time) % 1000 // 10
    return f"{format_seconds(time)}.{hundredths:02}"


def counted(number: int, unit: str) -> str:
    """Write "1 line" or "1,200 lines"."""
    return f"1 {unit}" if number == 1 else f"{number:,} {unit}s"


def format_pace(locked: int, time: int) -> str:
    """Write how many pieces were locked in a second."""
    pace = 1000 * locked / time if time else 0
    return f"{pace:.2f}"


@lru_cache(maxsize=4)  # A move changes neither panel.
def draw_left(layout: Layout, panel: LeftPanel) -> list[Line]:
    """Draw the game's name, the held piece, the numbers and the news, against the well."""
    if not layout.has_left:
        return pad([], layout.height)
    write = partial(draw_words, layout.palette, layout.side)
    lines = write(Phrase(panel.title, "grey"))
    if panel.practice:
        lines += write(Phrase("PRACTICE", "orange", bold=True))
    lines = pad(lines, layout.sky * layout.scale or 3)
    lines += draw_hold(layout, panel.held)
    for label, value in panel.stats:
        lines += write(Phrase(label.upper() if value else label, "grey"))
        lines += write(Phrase(value, bold=True))
        lines.append(())
    for phrase in panel.news:
        lines += write(phrase)
    blank = (BLANK,) * layout.side
    gap = (BLANK,) * layout.gaps[0]
    return [blank[len(line) :] + line + gap for line in squeeze(lines, layout.height)]


@lru_cache(maxsize=4)
def draw_right(
    layout: Layout, queue: tuple[str, ...], notes: tuple[str | Stat, ...], held: str
) -> list[Line]:
    """Draw the coming pieces and the notes, for which the spare previews make room."""
    texts = [line for note in notes for line in draw_note(layout, note)]
    top = [] if layout.has_left else draw_hold(layout, held)
    top = pad(top, layout.sky * layout.scale)
    lines = top + texts
    for previews in range(len(queue), 0, -1):
        lines = [*top, *draw_box(layout.boxes, "NEXT", queue[:previews])]
        lines += [(), *texts] if texts else []
        if len(lines) <= layout.height:
            break
    gap = (BLANK,) * layout.gaps[1]
    return [gap + line for line in squeeze(lines, layout.height)]


def draw_hold(layout: Layout, held: str) -> list[Line]:
    """Draw the held piece with a gap under it, if the rules have a hold."""
    return [*draw_box(layout.boxes, "HOLD", [held]), ()] if layout.rules.hold else []


def draw_box(layout: Layout, title: str, marks: Sequence[str]) -> list[Line]:
    """Draw pieces one under another, below a title."""
    pieces = [draw_piece(layout, mark) for mark in marks]
    widest = max(len(piece[0]) for piece in pieces)
    width = min(layout.side, max(8 * layout.scale + 4, widest))
    inside = choose_tile(layout, INSIDE)
    paper = paint(layout.palette, " " * width, paper=inside.paper)
    lines = [draw_edge(layout, title.center(width)), paper]
    for piece in pieces:
        margin = paper[: max(0, width - len(piece[0])) // 2]
        lines += [(margin + line + paper)[:width] for line in piece]
        lines.append(paper)
    return lines


@lru_cache(maxsize=32)  # So that the queue moves up without any piece being drawn anew.
def draw_piece(layout: Layout, mark: str) -> list[Line]:
    """Draw a piece as it spawns, without the empty edges of its shape."""
    shape = layout.rules.shapes[mark.upper()][0] if mark else ()
    columns = [column for _, column in filled_cells(shape)]
    lines: list[Line] = []
    for row in shape:
        if "#" in row:
            trimmed = row[min(columns) : max(columns) + 1]
            lines += draw_marks(layout, trimmed.replace("#", mark).replace(".", INSIDE))
    return pad(lines, 2 * layout.scale)


def draw_note(layout: Layout, note: str | Stat) -> list[Line]:
    """Draw a note. A value stands out, and so does a text that starts with ">"."""
    width = layout.side - 1  # An old console scrolls if its very last spot is written.
    label, value = note if isinstance(note, Stat) else read_stat(note)
    write = partial(draw_words, layout.palette, width)
    if value:
        label += ": "
    if label.startswith(">"):
        return write(Phrase(label + value, paper="yellow"))
    if len(label + value) > width:
        return write(Phrase(label, "grey")) + write(Phrase(value, bold=True))
    return [paint(layout.palette, label, "grey") + paint(layout.palette, value, bold=True)]


def draw_words(palette: int, width: int, phrase: Phrase) -> list[Line]:
    """Draw a phrase on as many lines as it needs."""
    text = phrase.text.strip()
    lines = [text] if 0 < len(text) <= width else wrap(text, width)  # Most fit, and wrap is slow.
    return [paint(palette, line, phrase.ink, phrase.paper, phrase.bold) for line in lines]


def fit(text: str, width: int) -> str:
    """Make a text exactly this wide."""
    return text[:width].ljust(width)


def pad(lines: list[Line], height: int) -> list[Line]:
    """Add blank lines until there are at least this many."""
    return lines + [()] * (height - len(lines))


def squeeze(lines: list[Line], height: int) -> list[Line]:
    """Make a panel exactly this high. One that is too long loses its lowest gaps first."""
    lines = pad(lines, height)
    for index in reversed(range(len(lines))):
        if len(lines) <= height:
            break
        if not lines[index]:
            del lines[index]
    return lines[:height]


# ---- Pages that are lists of rows ----------------------------------------------------------------


class Row(NamedTuple):
    """One row of a page. The cursor passes over a row that cannot be chosen."""

    label: str = ""
    value: str = ""
    choose: Callable[[], object] | None = None  # What Enter does.
    about: str = ""  # Shown while the cursor is on it.
    change: Callable[[int], object] | None = None  # What Left and Right do, given -1 or 1.
    accept: Callable[[str], object] | None = None  # What takes a value that is typed into it.
    typable: str = ""  # The characters that begin such typing.


class Card:
    """Framed lines under a title, which scroll if the window is too low for them all."""

    def __init__(self, view: View, width: int = PAGE_WIDTH) -> None:
        self.view = view
        self.palette = view.colors()
        self.width = max(5, min(width, view.window[0] - 1)) - 2  # Between its edges.
        self.body: list[Line] = []  # An empty line is a gap, which a low window does without.
        self.cursor_line = 0
        self.footnote: list[Line] = []  # It stays in sight while the body scrolls.

    def text(self, text: str, ink: str = "text", bold: bool = False) -> Line:
        """Write on the card's paper."""
        return paint(self.palette, text, ink, "page", bold)

    def highlight(self, text: str) -> Line:
        """Write what the cursor is on, for the next line."""
        self.cursor_line = len(self.body)
        return paint(self.palette, text, paper="cyan")

    def add(self, *parts: Line) -> None:
        """Add a line that is made of some parts, or with none, a gap."""
        self.body.append(join(parts))

    def add_rows(self, rows: list[Row], chosen: int) -> None:
        """Add rows, with their values in one column."""
        column = max((len(row.label) for row in rows if row.value), default=0)
        for index, row in enumerate(rows):
            label = row.label.ljust(column)
            if index == chosen:
                value = f"< {row.value} >" if row.change else f"  {row.value}"
                self.add(self.highlight(fit(f"> {label} {value}", self.width)))
            else:
                ink = "text" if row.choose or row.value or index == 0 else "faint"
                self.add(self.text(fit(f"  {label}   {row.value}", self.width), ink))

    def finish(self, title: str) -> list[Line]:
        """Give all the lines: the title, what fits of the body, the footnote and the help."""
        room = self.view.window[1] - 2 - len(self.footnote)
        lines = [*self.fit_body(room), *self.footnote]
        edge = self.outline("|")
        paper = self.text(" " * self.width)
        framed = [edge + line[: self.width] + paper[len(line) :] + edge for line in lines]
        if len(framed) < self.view.window[1] - 2:
            framed.append(self.outline("+" + "-" * self.width + "+"))
        bar = draw_bar(self.palette, title, self.width + 2)
        return [bar, *framed, draw_help(self.palette, self.view.help, self.width + 2)]

    def fit_body(self, room: int) -> list[Line]:
        """Give up the margins, the foot and the gaps. If that is not enough, scroll."""
        if len(self.body) + 3 <= room:
            return [(), *self.body, ()]
        if len(self.body) - self.body.count(()) <= room and () in self.body:
            return squeeze(self.body, min(room, len(self.body)))
        return self.scroll(max(1, room - 3))

    def scroll(self, room: int) -> list[Line]:
        """Keep the lines around the cursor, between two that tell if there are more."""
        first = max(0, min(self.cursor_line - room // 2, len(self.body) - room))
        last = first + room
        above = self.text(" ^" if first else "", "faint")
        below = self.text(" v" if last < len(self.body) else "", "faint")
        return [above, *self.body[first:last], below]

    def outline(self, text: str) -> Line:
        """Draw a part of the frame. Where the card has paper of its own, that is frame enough."""
        return self.text(text.translate(SOLID) if self.palette == 256 else text, "faint")


def draw_list(
    view: View, title: str, rows: list[Row], chosen: int, about: str, width: int = PAGE_WIDTH
) -> list[Line]:
    """Draw a card of rows, with some words about the chosen one."""
    card = Card(view, width)
    card.add_rows(rows, chosen)
    words = wrap(about, card.width - 2, break_on_hyphens=False)[:8]
    if any(row.about for row in rows):  # Keep room for them, so that the page keeps its size.
        usual = 3 if len(rows) + 8 <= view.window[1] else 2
        words += [""] * (usual - len(words))
    card.footnote = [card.text(" " + line, "faint") for line in words]
    return card.finish(title)


def draw_logo(palette: int) -> list[Line]:
    """Draw the game's name in the pieces' colours."""
    tiles = {" ": paint(0, "  ")}
    for piece, color in Look().colors.items():
        tiles[piece] = paint(palette, "  " if palette else "[]", paper=color)
    return [(BLANK, *join(tiles[mark] for mark in row), BLANK) for row in LOGO]


def draw_menu(view: View, lines: list[Line]) -> Frame:
    """Put a list in the middle of the window, under the game's name if there is room for that."""
    width, height = view.window
    room = height - len(lines)
    if room < len(LOGO) or width <= PAGE_WIDTH:
        return draw_page(view, lines)
    logo = pad(draw_logo(view.colors()), min(room, len(LOGO) + 1))
    return draw_page(view, logo + lines)


def draw_page(view: View, lines: list[Line], well: Sequence[Line] = ()) -> Frame:
    """Put a list in the middle of the window: beside a well if there is room, or else over it."""
    width, height = view.window
    well_width = len(well[0]) if well else 0
    well_left = (width - well_width) // 2
    left = (width - len(lines[0])) // 2
    both = well_width + 2 + len(lines[0])
    beside = bool(well) and both < width
    if beside:
        if well_left + both >= width:  # The well stays where it was played, if it can.
            well_left = (width - both) // 2
        left = well_left + well_width + 2
    frame: Frame = [()] * height
    for row, line in enumerate(well, start=max(0, height - len(well) - 1) // 2):
        frame[row] = (BLANK,) * well_left, line
    for row, line in enumerate(lines[:height], start=max(0, height - len(lines)) // 2):
        before = join(frame[row]) if beside else ()
        frame[row] = before, (BLANK,) * (left - len(before)), line[: width - 1]
    return frame


def draw_bar(palette: int, title: str, width: int, paper: str = "yellow") -> Line:
    """Draw a title on a bright bar, or where there is no such colour, on a line."""
    text = f" {title} " if len(title) + 2 <= width else title[:width]
    if color_code(palette, paper, PAPER):
        return paint(palette, text.center(width), paper=paper)
    return paint(palette, text.center(width, "-"), bold=True)


@lru_cache(maxsize=4)
def draw_help(palette: int, help: tuple[str, ...], width: int) -> Line:
    """Draw the help line, giving up its start if it is too long."""
    while help and len("  ".join(help)) > width - 2:
        help = help[1:]
    return paint(palette, "  ".join(help).center(width).rstrip(), "grey")


# ---- From words to spots -------------------------------------------------------------------------


@lru_cache(maxsize=256)  # The same few labels and numbers are drawn again and again.
def paint(palette: int, text: str, ink: str = "", paper: str = "", bold: bool = False) -> Line:
    """Make a line from a text, all in one style. Only plain ASCII is safe on every console."""
    style = choose_style(palette, bool(text.strip()), ink, paper, bold)
    return tuple([(letter if " " <= letter <= "~" else "?", style) for letter in text])


def choose_style(palette: int, is_inked: bool, ink: str, paper: str, bold: bool) -> str:
    """Write the numbers of a style. Spaces show no ink, so theirs is left out."""
    if not palette:
        return PLAIN
    codes = []
    if is_inked and bold:
        codes.append("1")
    if is_inked and ink:
        codes.append(color_code(palette, ink, INK))
    elif is_inked and paper:
        codes.append("30")  # On paper, the usual ink is black.
    codes.append(color_code(palette, paper, PAPER))
    codes = [code for code in codes if code]
    return ";".join(["0", *codes]) if codes else PLAIN


def color_code(palette: int, name: str, layer: int) -> str:
    """Give the code, if there is one, for INK or PAPER of a colour."""
    code = SHADES[name][PALETTES.index(palette)] if palette and name else 0
    if not code:
        return ""
    return f"{38 + layer};5;{code}" if palette == 256 else str(code + layer)


def join(lines: Iterable[Line]) -> Line:
    """Make one line of several that stand side by side."""
    return tuple(chain.from_iterable(lines))


def frame_text(frame: Frame) -> str:
    """Give a frame's characters without their styles, for printing."""
    rows = ["".join(character for character, _ in join(row)) for row in frame]
    return "\n".join(row.rstrip() for row in rows)


# ==================================================================================================
# 4. The consoles' details. Besides Part 2, only this section knows which system it is on.
# ==================================================================================================

PASTED = "pasted"  # No key at all: its name is the text that was pasted. That is never played.


# News that comes among the keys. After any of it, nobody knows which keys are down.
NEWS = CONTINUED, FOCUS_LOST, KEYS_LOST = Key("continued"), Key("focus lost"), Key("keys lost")
OTHER = "other"  # The name of every key for which we have none, such as F5 or an accented letter.


# ---- A terminal's bytes --------------------------------------------------------------------------

# What a terminal sends, one item at a time. Whatever is not a key must be passed over whole, or its
# tail would be played as letters.
TERMINAL_INPUT = rb"""(?xs)
    \x1b\[200~ (?P<pasted>.*?) \x1b\[201~              # A paste, between its two marks.
  | (?P<unfinished> \x1b\x1b? (?: \[200~.* | [\]P_^X][^\a\x1b]*\x1b? | \[\[ | \[M.{,2}
                                | [\[O][!-?]* )? \Z )  # The start of any of these.
  | \x1b[\]P_^X] [^\a\x1b]* (?: \a | \x1b\\ )          # A report in words.
  | \x1b\[M...                                         # A mouse.
  | (?P<other> \x1b\[\[. | \x1b[^\x1b\[O] | [\xc0-\xff] )  # Linux's F1; Alt with a key; not ASCII.
  | \x1bO (?P<keypad>[MXj-y])                          # The keypad, in "application mode".
  | \x1b\x1b?[\[O] (?P<numbers>[!-?]*) (?P<letter>[@-~]?)  # Arrows, other keys, short reports.
  | (?P<character>.)
"""
ESC, PASTE = b"\x1b", b"\x1b[200~"
LONGEST_PASTE = 200_000
OTHER_LETTERS = b"~^EFHPQRSZ"  # They end Home, End, the function keys and the like.
ARROWS = {sequence[-1:]: name for sequence, name in TERMINAL_ARROWS.items()}  # By their letters.

# Terminals with the kitty keyboard protocol tell us of releases too. Their numbers for a key are
# code:shifted:base;modifiers:event, where `base` is the key in that place on a US keyboard.
KITTY_NUMBERS = rb"(\d{,7}):?(\d{,7}):?(\d{,7})(?:;(\d{,3}):?(\d?))?(?:;[\d:]*)?"
KITTY_EVENTS = {1: PRESS, 2: REPEAT, 3: RELEASE}
KITTY_NAMES = {  # Those of the keypad, and of the two Shift keys.
    **{57399 + index: name for index, name in enumerate("0123456789./*-+")},
    57414: "enter", 57415: "=", 57417: "left", 57418: "right", 57419: "up", 57420: "down",
    57441: "shift", 57447: "shift",
}  # fmt: skip
KITTY_MODIFIERS = {*range(57358, 57361), *range(57441, 57455)}  # Caps Lock, Ctrl and so on.
SHIFT, CTRL, LOCKS = 1, 4, 64 + 128  # Bits of `modifiers` - 1. The locks are Caps and Num.
KITTY_ANSWERS = KITTY_READY, KITTY_RELEASING = Key("kitty ready"), Key("kitty releasing")


def split_input(data: bytes) -> tuple[list[re.Match[bytes]], bytes]:
    """Part a terminal's bytes into whole items, and the start of any that is unfinished."""
    items = list(re.finditer(TERMINAL_INPUT, data))
    unfinished = items.pop()[0] if items and items[-1]["unfinished"] else b""
    if len(unfinished) > LONGEST_PASTE:  # Drop its middle, but see its closing mark come.
        unfinished = unfinished[:LONGEST_PASTE] + unfinished[LONGEST_PASTE:][-6:]
    return items, unfinished


def decode_item(item: re.Match[bytes], releases: bool) -> Key:
    """Decode an item that is no plain key. If it means nothing to us, the key has no name."""
    if item["pasted"]:
        return Key(item["pasted"].decode("ascii", "replace"), PASTED)
    if item["other"]:
        return Key(OTHER)
    if releases and item[0].startswith(b"\x1bO"):
        return Key("")  # Under the protocol no key is sent like this, but the scroll wheel may be.
    if item["keypad"]:
        return Key(name_key(item["keypad"][0] - 64))  # Each is sent as its character plus 64.
    if item["letter"]:
        return decode_sequence(item["numbers"], item["letter"], PRESS if releases else TAP)
    return Key("")


def decode_sequence(numbers: bytes, letter: bytes, usual_kind: str) -> Key:
    """Decode an escape sequence that has some numbers and a letter."""
    if letter == b"O" and not numbers:
        return FOCUS_LOST
    if letter == b"u" and re.fullmatch(rb"\?\d{1,3}", numbers):  # The answer to ASK_KITTY.
        return KITTY_RELEASING if int(numbers[1:]) & 2 else KITTY_READY
    fields = re.fullmatch(KITTY_NUMBERS, numbers)
    if not fields or letter not in b"u" + OTHER_LETTERS + b"".join(ARROWS):
        return Key("")
    code, shifted, base, modifiers, event = (int(field or 0) for field in fields.groups())
    kind = KITTY_EVENTS.get(event, usual_kind)
    if letter in ARROWS:
        return Key(ARROWS[letter], kind)
    key = decode_kitty(code, shifted, base, modifiers, kind) if letter == b"u" else Key("")
    is_other = not key.name and kind in (TAP, PRESS) and code not in KITTY_MODIFIERS
    return Key(OTHER) if is_other else key


def decode_kitty(code: int, shifted: int, base: int, modifiers: int, kind: str) -> Key:
    """Name the key that the kitty protocol tells of, if we have a name for it."""
    name = KITTY_NAMES.get(code) or name_key(base if code > 127 and base else code)
    modifiers = max(modifiers - 1, 0) & ~LOCKS
    if kind == RELEASE or not modifiers or not name:
        return Key(name, kind)
    if modifiers == SHIFT:  # A sign such as "<" may come up as ",", so it must not count as held.
        return Key(name_key(shifted)) if shifted and not name.isalpha() else Key(name, kind)
    return Key("ctrl-" + name if modifiers == CTRL else "", kind)


class Decoder:
    """Keeps the start of a sequence until its end comes, or it proves to have been a key."""

    ESC_WAIT, SEQUENCE_WAIT = 0.1, 0.5  # Seconds.

    def __init__(self) -> None:
        self.unfinished = b""
        self.deadline = math.inf
        self.releases = False  # Whether the terminal reports them.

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
        start = self.unfinished
        self.unfinished = b""
        self.deadline = math.inf
        after = start.lstrip(ESC)
        if not after:
            return [Key("esc")] * len(start)
        return [] if after.startswith(b"[") else self.feed(after[1:], now)


# ---- Part 2's consoles, with all that can happen to them -----------------------------------------

# Mark pastes; report the focus; and report the mouse, or its wheel would be sent as arrow keys.
# Each mode has a sequence to itself, since some terminals obey only the first of a list.
ENTER_REPORTS, ENTER_MOUSE = "\x1b[?2004h\x1b[?1004h", "\x1b[?1000h\x1b[?1006h"
LEAVE_REPORTS = (ENTER_REPORTS + ENTER_MOUSE).replace("h", "l")
# Ask about the kitty protocol; ask for all keys, releases and base keys; undo that.
ASK_KITTY, ENTER_KITTY, LEAVE_KITTY = "\x1b[?u", "\x1b[>15u", "\x1b[<u"
STOP_WAIT = 1.0  # Seconds for which a loop that was asked to stop may go on.


class NoTerminal(BadInput):
    """There is no console to play on."""

    def __str__(self) -> str:
        return "the game needs a terminal, which a pipe, IDLE or an IDE's Run pane is not"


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


def insist(console: Console, *signal_details: object) -> None:
    """Break into a loop that has not ended as it was asked to, such as a student's."""
    if console.looping:
        console.looping = False
        raise KeyboardInterrupt


if sys.platform == "win32":
    import _thread
    import struct

    user32 = ctypes.WinDLL("user32")
    KEYBOARD, KEY_RECORD, FOCUS_RECORD = "CONIN$", 0x1, 0x10
    LEFT_ALT, WINDOW_CLOSED = 0x2, 2
    VIRTUAL_ARROWS = range(0x25, 0x29)  # A "virtual key" is a key's number, whatever it types.
    VIRTUAL_SHIFT = 0x10
    VIRTUAL_MODIFIERS = (0x11, 0x12, 0x14, 0x5B, 0x5C, 0x90, 0x91)  # Ctrl, Alt and so on.
    LOCK_AT_ONCE, LOCK_ALONE, LOCK_TAKEN = 0x1, 0x2, 33
    RELEASE_WAIT = 0.01  # Seconds between looks at a key that is down.
    STATE_LAG = 0.1  # Seconds for which Wine may still say that a key which has come is up.
    PASTE_VARIETY = 8  # More different characters at once than fingers can type.

    class InputRecord(NamedTuple):
        """One item in the console's queue: a key that went down or up, the mouse, the focus..."""

        kind: int
        down: int
        number: int
        character: int
        modifiers: int

        def is_typed(self) -> bool:
            """Is it a key that went down, without Alt?"""
            return self.kind == KEY_RECORD and bool(self.down) and not self.modifiers & LEFT_ALT

        def is_for_getch(self) -> bool:
            """Is it an ASCII character or an arrow? Other codes depend on the code page."""
            return self.is_typed() and (0 < self.character < 128 or self.number in VIRTUAL_ARROWS)

    class SystemConsole(MsvcrtConsole):
        """It adds Ctrl-C, old consoles, and the records of input that getch says nothing of."""

        def __init__(self, keyboard: int, legacy: bool) -> None:
            super().__init__(keyboard)
            self.old_cursor = (wintypes.DWORD * 2)()  # Its size, and whether it shows.
            kernel32.GetConsoleCursorInfo(self.screen, self.old_cursor)
            knows_ansi = kernel32.SetConsoleMode(self.screen, self.old_output_mode | ANSI_OUTPUT)
            self.legacy = legacy or not knows_ansi
            self.palette = 16 if self.legacy else 256
            try:
                self.legacy_output = open_legacy_output() if self.legacy else None
            finally:  # Undo our test above, and colorama's, which it never undoes.
                kernel32.SetConsoleMode(self.screen, self.old_output_mode)
            self.down: dict[int, str] = {}  # The virtual keys that are held, and their names.
            self.unreleased: dict[int, float] = {}  # When each came that has no release record yet.
            self.true_releases = False  # Whether a record of a release can be believed.
            self.released: list[int] = []  # Those that were found to be up, as we woke.
            self.number = 0  # The virtual key that getch is about to read.
            self.typed = ""  # The characters that it has read since we woke.
            self.others: list[Key] = []  # What has been found among the records that it skips.

        def catch_signals(self, undo: ExitStack, before_suspending: Callable[[], object]) -> None:
            """Handle Ctrl-C and a closed window until `undo` closes. Nothing suspends us here."""
            handle_signals(undo, self.stop, signal.SIGTERM)
            handle_signals(undo, partial(insist, self), signal.SIGINT)  # From `interrupt_later`.
            self.alarm = wintypes.HANDLE(kernel32.CreateEventW(None, False, False, None))
            self.wakers.append(self.alarm)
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

        def enter_screen(self) -> None:
            self.first_record(kernel32.PeekConsoleInputW)  # Or Wine would gather no keys.
            if self.legacy:  # There is no second screen, so scroll the user's text out of the way.
                self.write("\n" * self.size()[1])
                kernel32.SetConsoleCursorInfo(self.screen, (wintypes.DWORD * 2)(1, False))
            else:
                super().enter_screen()

        def leave(self) -> None:
            super().leave()
            kernel32.SetConsoleCursorInfo(self.screen, self.old_cursor)

        def write(self, text: str) -> None:
            if self.legacy_output:
                self.legacy_output.write(simplify(text))
                sys.stdout.flush()
            else:
                super().write(text)

        def sleep_until(self, until: float) -> None:
            if self.down:  # Many terminals fake a key's release, so the real one wakes nobody.
                until = min(until, perf_counter() + RELEASE_WAIT)
            super().sleep_until(until)
            old = perf_counter() - STATE_LAG
            settled = [number for number in self.down if self.unreleased.get(number, old) <= old]
            self.released = [number for number in settled if not is_down(number)]

        def read_keys(self, until: float) -> list[Key]:
            self.typed = ""
            keys = super().read_keys(until) + self.take_others()
            if self.unreleased.keys() & self.down:  # A faked release would have come by now.
                self.true_releases = True
            if len({key.name for key in keys if len(key.name) == 1}) >= PASTE_VARIETY:
                keys = [Key(self.typed, PASTED)]  # Windows does not mark pastes.
            return keys + [Key(self.down.pop(number), RELEASE) for number in self.released]

        def key_waiting(self) -> bool:
            """Take the other records out of the way. One that was left would end every sleep."""
            while record := self.first_record(kernel32.PeekConsoleInputW):
                if record.is_for_getch() and super().key_waiting():
                    self.number = record.number
                    self.typed += chr(record.character)
                    return True
                self.first_record(kernel32.ReadConsoleInputW)
                self.note_other(record)
            return False

        def read_key(self) -> list[Key]:
            presses = [self.press(key.name, self.number) for key in super().read_key()]
            return self.take_others() + presses

        def first_record(self, function: Any) -> InputRecord | None:
            """Peek at, or read, the first record in the console's queue, if there is one."""
            record, found = ctypes.create_string_buffer(20), wintypes.DWORD()
            function(self.keyboard, record, 1, byref(found))
            return InputRecord(*struct.unpack("HI2xH2xHI", record.raw)) if found.value else None

        def note_other(self, record: InputRecord) -> None:
            """See to a record that is not for getch."""
            number = record.number
            if record.is_typed() and record.character and ord("A") <= number <= ord("Z"):
                self.others.append(self.press(name_key(number), number))  # Cyrillic, say.
            elif record.kind == KEY_RECORD and not record.down:
                self.unreleased.pop(number, 0)
            elif record.kind == KEY_RECORD and number == VIRTUAL_SHIFT:
                self.others.append(self.press("shift", number))
            elif record.kind == KEY_RECORD and number not in VIRTUAL_MODIFIERS:
                self.others.append(Key(OTHER))
            elif record.kind == FOCUS_RECORD and not record.down:
                self.others.append(FOCUS_LOST)

        def take_others(self) -> list[Key]:
            """Hand over what those records have told."""
            keys = self.others
            self.others = []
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

    def is_down(number: int) -> bool:
        """Is this virtual key really down, now?"""
        return bool(user32.GetAsyncKeyState(number) & 0x8000)

    def open_legacy_output() -> Any:
        """Have colorama turn escape sequences into calls that an old console knows."""
        try:
            from colorama import AnsiToWin32
        except ImportError:
            raise BadInput("this console needs colorama. Run: pip install colorama") from None
        return AnsiToWin32(sys.stdout, convert=True, strip=True)

    def simplify(text: str) -> str:
        """Put a text into the few sequences that an old console knows."""
        text = text.replace(LEAVE_SCREEN, WIPE)  # It has no second screen.
        text = text.replace(CLEAR, "\x1b[J")  # Clear downward, to spare the user's text.
        return text.replace("[0;30;", "[0;22;30;")  # Bold black ink would be grey.

    def system_folder(purpose: str) -> str:
        """Give the user's folder, which serves every purpose."""
        chosen = os.environ.get("APPDATA", "")
        return chosen if os.path.isabs(chosen) else os.path.expanduser("~")

    def reserve(file: io.FileIO, wait: bool) -> bool:
        """Have a file to ourselves until it is closed, or we die. False if another game has it."""
        # A locked byte cannot be read either, so lock one far past the end.
        place = ctypes.create_string_buffer(struct.pack("PPIIP", 0, 0, 2**30, 0, 0))
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno()))
        flags = LOCK_ALONE if wait else LOCK_ALONE | LOCK_AT_ONCE
        locked = kernel32.LockFileEx(handle, flags, 0, 1, 0, place)
        return bool(locked) or ctypes.get_last_error() != LOCK_TAKEN  # Or the disk has no locks.

else:
    import fcntl

    KEYBOARD, ANSWER_WAIT = "/dev/tty", 0.5

    class SystemConsole(TermiosConsole):
        """It adds signals, Ctrl-Z, the kitty protocol, and the habits of particular terminals."""

        def __init__(self, keyboard: int, legacy: bool) -> None:
            super().__init__(keyboard)
            self.kitty = False
            name = os.environ.get("TERM", "")
            gnu_screen = name.startswith("screen") and "TMUX" not in os.environ
            few_colors = re.search(r"linux|^ansi|^cons25|^vt\d|-(8|16)color", name)
            self.palette = 8 if few_colors or (gnu_screen and "256" not in name) else 256
            # While it reports the mouse, GNU screen holds Esc back until the next key comes.
            self.reports = ENTER_REPORTS + ("" if gnu_screen else ENTER_MOUSE)

        def catch_signals(self, undo: ExitStack, before_suspending: Callable[[], object]) -> None:
            """Handle signals until `undo` closes. Left alone, most would skip every `finally`."""
            self.before_suspending = before_suspending
            handle_signals(undo, self.insist, signal.SIGALRM)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            endings = signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT
            handle_signals(undo, self.stop, *endings)
            # Every signal puts its number in a pipe, which wakes `read_keys`. These do no more.
            handle_signals(undo, lambda *_: None, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)
            self.signals, sender = os.pipe()
            self.wakers.append(self.signals)
            for end in self.signals, sender:
                undo.callback(os.close, end)
                os.set_blocking(end, False)
            undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(sender))

        def stop(self, *signal_details: object) -> None:
            if not self.stopping:
                signal.setitimer(signal.ITIMER_REAL, STOP_WAIT, STOP_WAIT / 4)
            super().stop()

        def insist(self, *signal_details: object) -> None:
            """End a loop that has not stopped, whatever is holding it up."""
            if select.select([], [1], [], 0)[1]:
                return insist(self)
            silence_output()  # What holds us up is a terminal that takes no output.
            if os.isatty(2):
                os.dup2(1, 2)

        def enter(self) -> None:
            if self.wait_for_foreground():
                super().enter()
                # After a stop that gave no warning, the terminal may still have our kitty flags.
                old_flags = LEAVE_KITTY if self.kitty else ""
                self.write(self.reports + old_flags + ASK_KITTY)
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

        def leave(self) -> None:
            if self.kitty:
                self.leave_kitty()
            if self.old_modes:
                self.write(LEAVE_REPORTS)
                super().leave()
            self.kitty = False

        def leave_kitty(self) -> None:
            """Wait until the terminal has heard, or over ssh Q's release would reach the shell."""
            self.write(LEAVE_KITTY + ASK_KITTY)
            deadline = perf_counter() + ANSWER_WAIT
            with suppress(OSError):
                while select.select([self.keyboard], [], [], max(0, deadline - perf_counter()))[0]:
                    data = os.read(self.keyboard, 4096)
                    if not data or b"?" in data or perf_counter() > deadline:
                        return

        def read_keys(self, until: float) -> list[Key]:
            try:
                keys = super().read_keys(min(until, self.decoder.deadline))
            except OSError:  # The terminal is gone.
                self.stop()
                return []
            if keys:
                return self.answer_terminal(keys)
            if numbers := self.read_signals():
                return self.obey_signals(numbers)
            now = perf_counter()
            return self.decoder.give_up(now) if now >= self.decoder.deadline else []

        def answer_terminal(self, keys: list[Key]) -> list[Key]:
            """See to the keys that are meant for the console itself."""
            for index, key in enumerate(keys):
                if key in KITTY_ANSWERS:
                    keys[index] = KEYS_LOST
                    self.decoder.releases = key == KITTY_RELEASING or not self.kitty
                    if not self.kitty:  # Ask again afterwards: some terminals grant only a part.
                        self.kitty = True
                        self.write(ENTER_KITTY + ASK_KITTY)
                elif key.name == "ctrl-z" and key.kind not in (RELEASE, PASTED):
                    os.killpg(0, signal.SIGTSTP)  # As the terminal would, but for the protocol.
            return keys

        def read_signals(self) -> bytes:
            """Give the number of each signal that has come."""
            with suppress(BlockingIOError):
                return os.read(self.signals, 4096)
            return b""

        def obey_signals(self, numbers: bytes) -> list[Key]:
            """Give the terminal back for Ctrl-Z, and take it again after any kind of stop."""
            if signal.SIGTSTP in numbers:
                self.before_suspending()
                self.leave()
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.kill(os.getpid(), signal.SIGTSTP)  # We stand still here until `fg`.
                signal.signal(signal.SIGTSTP, handler)
            elif signal.SIGCONT not in numbers:
                return []
            self.enter()
            self.read_signals()  # The `fg` that we have just dealt with.
            return [CONTINUED]

    def system_folder(purpose: str) -> str:
        """Give the user's folder for "config" or for "data"."""
        chosen = os.environ.get(f"XDG_{purpose.upper()}_HOME", "")
        usual = "~/.config" if purpose == "config" else "~/.local/share"
        return chosen if os.path.isabs(chosen) else os.path.expanduser(usual)

    def reserve(file: io.FileIO, wait: bool) -> bool:
        """Have a file to ourselves until it is closed, or we die. False if another game has it."""
        try:
            fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Many network folders have no locks. There we do without.
            return error.errno not in (errno.EWOULDBLOCK, errno.EACCES)
        return True


@contextmanager
def open_console(legacy: bool) -> Iterator[SystemConsole]:
    """Give this system's console, untouched so far."""
    with ExitStack() as undo:
        try:
            keyboard = 0
            if not os.isatty(sys.stdout.fileno()):
                raise NoTerminal
            if sys.platform == "win32" or not os.isatty(keyboard):  # There, NUL passes for a tty.
                keyboard = os.open(KEYBOARD, os.O_RDWR)  # As in `cat tetris.py | python3 -`.
                undo.callback(os.close, keyboard)
        except (AttributeError, OSError, ValueError):  # IDLE's streams are not files at all.
            raise NoTerminal from None
        yield SystemConsole(keyboard, legacy)


# ==================================================================================================
# 5. Replays: a game as text, which is also the saved game, the puzzle and the undo
# ==================================================================================================

Event = tuple[int, str]
Values = dict[str, Any]  # What some flags or lines say, by name: {"level": 5, "no-color": True}.

SIZE_LIMIT = 64 * 2**20
TIME_LIMIT = 10**15  # Some 30,000 years. A float still holds every millisecond up to here.
DIGIT_LIMIT = 600  # Python may be set to read no number that is much longer.
IDLE_LOCK_LIMIT = 1000  # Some games play themselves for ever, such as I pieces in a 4x4 well.
OUR_FOLDER = "onefile-tetris"
USUAL = Setup()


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
    if text.isascii() and text.isdigit():
        if len(text) > DIGIT_LIMIT:
            raise BadInput(f"{what} has {len(text):,} digits: the limit is {DIGIT_LIMIT}")
        if lowest <= int(text) <= highest:
            return int(text)
    limits = f"from {lowest} to {highest}" if highest < math.inf else f"of {lowest} or more"
    raise BadInput(f"{what} must be a whole number {limits}, not {quote(text)}")


def parse_gravity(text: str) -> float:
    """Read a fall time, or "none"."""
    if text.lower() == "none":
        return NO_GRAVITY
    return parse_number("gravity, unless it is none,", 1, 60_000, text)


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


def list_rules() -> list[Rules]:
    """List the rule sets, for a menu."""
    return [parse_rules(name) for name in RULES]


def parse_pieces(text: str) -> str:
    """Read pieces' letters. Which ones exist depends on the rules, so that is checked later."""
    if not text:
        raise BadInput("pieces needs some letters, such as IOT")
    return text.upper()


class Flag(NamedTuple):
    """A setting, which reads alike on the command line and in a file."""

    value: str  # What --help calls its value. A switch has none.
    parse: Callable[[str], Any]
    help: str
    paired: bool = False  # Whether it may be given many times, each as SUBJECT=VALUE.


SETUP_FLAGS = {
    "rules": Flag("NAME", parse_rules, f"{', '.join(RULES)} ({USUAL.rules.name})"),
    "mode": Flag("NAME", partial(parse_choice, "mode", MODES),
                 f"marathon, sprint of 40 lines, ultra of 2 minutes, or dig ({USUAL.mode})"),
    "level": Flag("N", partial(parse_number, "level", 1, 99),
                  f"the starting level, 1 to 99 ({USUAL.level})"),
    "size": Flag("WxH", parse_size, "the well's size, from 4x4 to 100x100"),
    "randomizer": Flag("NAME", partial(parse_choice, "randomizer", ("uniform", "bag")),
                       "uniform (like a die) or bag (every piece once, then again)"),
    "seed": Flag("N", partial(parse_number, "seed", 0, math.inf),
                 "0 or more: the same number always deals the same pieces"),
    "pieces": Flag("LETTERS", parse_pieces,
                   "deal these pieces in order, over and over, as in IOT"),
    "gravity": Flag("MS|none", parse_gravity,
                    "milliseconds a row at every level; with none, nothing falls by itself"),
}  # fmt: skip

# ---- Reading and writing replays -----------------------------------------------------------------


@contextmanager
def naming(path: str, verb: str) -> Iterator[None]:
    """Turn the system's complaint about a file into a plain message."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{true_place(path)}: cannot {verb} it: {error.strerror or error}") from None


def true_place(path: str) -> str:
    """Give a path for printing. Some Pythons keep our folder elsewhere than they tell us."""
    return os.path.realpath(path) if OUR_FOLDER in path else path


def read_file(path: str) -> bytes:
    """Read a file, but not for ever: a pipe has no size and may have no end."""
    with naming(path, "read"), open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size <= SIZE_LIMIT:
            data = file.read(SIZE_LIMIT + 1)
            if len(data) <= SIZE_LIMIT:
                return data
    raise BadInput(f"{path}: too large: the size limit is 64 MiB")


def refuse_odd_file(path: str) -> None:
    """Refuse what has the name of a file of ours, but is none. A pipe would never open."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadInput(f"{true_place(path)}: cannot read it: it is not a file")


def read_stored(path: str) -> bytes:
    """Read a file that was stored, up to its last whole line, in case a power cut left more."""
    refuse_odd_file(path)
    return whole_lines(read_file(path))


def whole_lines(data: bytes) -> bytes:
    """Cut a file's bytes after their last whole line."""
    return data[: data.rfind(b"\n") + 1] or data


class Reader:
    """Walks the lines of a replay or a settings file, as a first word and a value."""

    def __init__(self, data: bytes, name: str) -> None:
        if b"\0" in data[:4]:
            raise BadInput(f"{name}: line 1: this is UTF-16, or not text: save it as UTF-8")
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="replace")
        self.name = name
        self.lines = enumerate(text, start=1)
        self.number = 1
        self.advance()

    def advance(self) -> None:
        """Go to the next line that says something. At the end, the word is ""."""
        self.word = self.value = self.line = ""
        for number, line in self.lines:
            if parts := line.partition("#")[0].split(maxsplit=1):
                self.number = number
                self.line = line
                self.word = parts[0].lower()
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


def parse_version(reader: Reader, newest: int = 1) -> int:
    """Pass the line that names a format, and give its version, if we know that."""
    known = [str(version) for version in range(1, newest + 1)]
    version = reader.value
    if version not in known:
        versions = " or ".join(known)
        raise BadInput(f"this game reads format version {versions}, not version {quote(version)}")
    reader.advance()
    return int(version)


def parse_settings(reader: Reader, flags: dict[str, Flag], until: str = "") -> Values:
    """Read `name value` lines, up to the end or to a word that matches a pattern."""
    settings: Values = {}
    pieces_line = 0
    while reader.word and not (until and re.match(until, reader.word)):
        name = parse_choice("setting", flags, reader.word)
        value = flags[name].parse(reader.value)
        if flags[name].paired:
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
        raise BadInput(f"{cause}: a replay begins with 'tetris-replay 2'")
    version = parse_version(reader, newest=2)
    setup = Setup(version=version, **parse_settings(reader, SETUP_FLAGS, until=r"row$|[^a-z]"))
    while reader.word == "row":
        setup = add_row(setup, reader.value.upper())
        reader.advance()
    return setup


def parse_events(reader: Reader, setup: Setup) -> Iterator[Event]:
    """Read the rest of a replay, an event at a time, so that a long one takes no more memory."""
    width, _ = setup.size or setup.rules.size
    last = 0
    while reader.word:
        if reader.word in SETUP_FLAGS or reader.word == "row":
            raise BadInput(f"{reader.word} comes too late: the order is settings, rows, events")
        time = parse_number("an event's time", 0, math.inf, reader.word)
        if time < last:
            raise BadInput(f"time runs backwards, from {last} to {time}")
        last = time
        yield time, parse_action(reader.value, width)
        reader.advance()


@lru_cache  # A replay has the same few, thousands of times.
def parse_action(text: str, width: int) -> str:
    """Read what an event does, in a well of some width."""
    if match := re.fullmatch(r"(?i)garbage\b\s*(.*)", text):
        return GARBAGE + str(parse_number("the column of garbage", 0, width - 1, match[1]))
    if match := re.fullmatch(r"(?i)(\S+)\s+held", text):
        return parse_choice("action", ACTIONS, match[1]) + HELD
    return parse_choice("action", ACTIONS, text)


def read_events(data: bytes, name: str) -> tuple[Setup, Iterator[Event]]:
    """Read a replay's setup now, and each of its events when that is asked for."""
    reader = Reader(data, name)
    with reader.blame():
        setup = parse_setup(reader)
    return setup, parse_events(reader, setup)


def run_replay(data: bytes, name: str = "replay") -> Game:
    """Play a replay's bytes to the end, with no waiting, and return the game."""
    reader = Reader(data, name)
    with reader.blame():
        game = init_game(parse_setup(reader))
        for number, event in enumerate(parse_events(reader, game.setup), start=1):
            play_checked(game, event, number)
    return game


def play_checked(game: Game, event: Event, number: int) -> None:
    """Play one event of a file, unless the game would go on by itself for ever before it."""
    time, action = event
    limit = number + IDLE_LOCK_LIMIT
    can_fall = game.setup.gravity != NO_GRAVITY
    while time - game.time > 60_000 and can_fall and game.state == RUNNING and game.locked < limit:
        play(game, game.time + 60_000)  # A minute at a time, so that we can give up.
    if game.locked < limit:
        play(game, min(time, TIME_LIMIT), action)
    if game.locked >= limit:
        raise BadInput("the game runs by itself: 1,000 more pieces locked than events")
    if game.time >= TIME_LIMIT:
        raise BadInput(f"the game is too long: it must end before the time {TIME_LIMIT:,}")


def format_setup(setup: Setup) -> str:
    """Write the start of a replay."""
    values = setup._asdict()
    values["rules"] = setup.rules.name
    values["seed"] = str(setup.seed)  # Even 0 is written.
    if setup.size:
        values["size"] = "{}x{}".format(*setup.size)
    if setup.gravity == NO_GRAVITY:
        values["gravity"] = "none"
    lines = [f"tetris-replay {setup.version}"]
    lines += [f"{name} {values[name]}" for name in SETUP_FLAGS if values[name]]
    lines += [f"row {row}" for row in setup.rows]
    return "\n".join(lines) + "\n"


def format_event(time: int, action: str) -> str:
    """Write one event of a replay."""
    return f"{time} {action}\n"


def format_events(events: Iterable[Event]) -> str:
    """Write many events."""
    return "".join([format_event(time, action) for time, action in events])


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


# ---- Stopping part of the way, to watch, to play on, or to take a piece back ---------------------


class Playback:
    """A game and its events. It follows them in small steps, and can go back to any moment."""

    MARK_GAP = 250  # Going back starts from a copy of the game, which is kept every so many events.

    def __init__(self, setup: Setup, events: Iterable[Event] = ()) -> None:
        self.game = init_game(setup)
        self.source = iter(events)  # It may never end, so it is read only one event ahead.
        self.events = list(islice(self.source, 1))
        self.position = 0  # How many of those have been played.
        self.marks = [(0, copy_game(self.game))]

    def restarted(self) -> Playback:
        """Make another that is at the start of the same events."""
        return Playback(self.game.setup, self.events.copy())

    def copy(self) -> Playback:
        """Make another that is at the same moment, and can go its own way."""
        twin = copy(self)
        twin.game = copy_game(self.game)
        twin.source = iter(())
        twin.events = self.events.copy()
        twin.marks = self.marks.copy()
        return twin

    def has_more(self) -> bool:
        """Is there anything still to happen?"""
        return self.game.state == RUNNING and self.position < len(self.events)

    def next_event(self) -> int:
        """Give the time of the event that is coming."""
        return self.events[self.position][0]

    def advance(self, limit: float = math.inf) -> str:
        """Play the next event if it is due, and give its action. Or let time pass, up to a fall."""
        game = self.game
        time, action = self.events[self.position]
        if game.time < time:
            play(game, math.ceil(min(time, limit, next_due(game))))
            return ""
        play(game, game.time, action)
        self.events[self.position] = game.time, action  # It may have been overdue.
        self.count_event()
        if self.position == len(self.events):
            self.events += islice(self.source, 1)
        return action

    def note(self, event: Event) -> None:
        """Add an event that somebody else has just played in the game."""
        self.events.append(event)
        self.count_event()

    def count_event(self) -> None:
        """Pass an event, and now and then leave a mark to come back to."""
        self.position += 1
        if self.position % self.MARK_GAP == 0:
            mark = copy_game(self.game)
            mark.locks = []  # The game itself has them, and they would soon fill the memory.
            self.marks.append((self.position, mark))

    def place(self, unit: str) -> int:
        """Tell how far the game has come, in "events", "pieces" or "time"."""
        return progress(unit, self.position, self.game)

    def seek(self, unit: str, target: float) -> None:
        """Go on or back to where so many events, pieces or milliseconds have just passed."""
        if unit == "events" and target < self.position:
            while target > 0 and self.is_aftermath(int(target), self.events[int(target) - 1][0]):
                target -= 1
        if target <= self.place(unit):
            self.return_to_mark(unit, target)
        while self.has_more() and self.place(unit) < target:
            self.advance(target if unit == "time" else math.inf)
        self.settle()

    def return_to_mark(self, unit: str, target: float) -> None:
        """Go back to the last mark before a target."""
        while len(self.marks) > 1 and progress(unit, *self.marks[-1]) >= target:
            self.marks.pop()
        locks = self.game.locks
        self.position, mark = self.marks[-1]
        self.game = copy_game(mark)
        self.game.locks = locks[: mark.locked]

    def is_aftermath(self, index: int, time: int) -> bool:
        """Does an event only finish what happened at a time, as the garbage after a lock does?"""
        due, action = self.events[index]
        return due <= time and (action == "end" or action.startswith(GARBAGE))

    def settle(self) -> None:
        """Finish this moment. No player ever saw the well with half of its garbage."""
        while self.has_more() and self.is_aftermath(self.position, self.game.time):
            self.advance()

    def cut(self) -> Playback:
        """Make another that ends at this moment, for a player to go on from."""
        twin = self.copy()
        twin.settle()
        del twin.events[twin.position :]
        last_time = twin.events[-1][0] if twin.events else 0
        if twin.game.time > last_time:
            twin.note((twin.game.time, "end"))
        return twin

    def replay(self) -> bytes:
        """Write the replay of the events that have been played."""
        events = self.events[: self.position]
        return (format_setup(self.game.setup) + format_events(events)).encode()


def progress(unit: str, position: int, game: Game) -> int:
    """Tell how far a game has come after some events."""
    return {"events": position, "pieces": game.locked, "time": game.time}[unit]


def read_replay(data: bytes, name: str = "replay") -> Playback:
    """Do as run_replay does, but keep the events, so that the game can be watched or taken back."""
    reader = Reader(data, name)
    with reader.blame():
        playback = Playback(parse_setup(reader))
        for event in parse_events(reader, playback.game.setup):
            play_checked(playback.game, event, playback.position + 1)
            playback.note(event)
    return playback


def take_back(history: Playback) -> Playback:
    """Go back to when the last piece to lock appeared, with the well as that piece found it."""
    playback = history.copy()
    for locks in range(history.game.locked - 1, -2, -1):
        playback.seek("pieces", locks)
        if playback.game.locked < history.game.locked:  # Not so, if two fell in one millisecond.
            break
    before = playback.cut()
    while playback.has_more() and playback.game.locked == before.game.locked:
        action = playback.advance()
        if action.startswith(GARBAGE):  # It rose while the piece fell, and it stays.
            play(before.game, before.game.time, action)
            before.note((before.game.time, action))
    return before


def length_before(replay: bytes, event: int) -> int:
    """Count the bytes of a replay that come before an event, of which the first is number 0."""
    length = 0
    for line in replay.splitlines(keepends=True):
        if line.decode(errors="replace").lstrip()[:1].isdigit():
            if event == 0:
                break
            event -= 1
        length += len(line)
    return length


# ==================================================================================================
# 6. Settings: what the player chooses, with a flag, in a file or on a page
# ==================================================================================================

SETTINGS, REMEMBERED = "settings.txt", "remembered.txt"
LONGEST_TIMING = 10_000
MEANINGS = {  # All that a key can be bound to, and what the page of keys calls it.
    "left": "Move left", "right": "Move right", "far-left": "To the left wall",
    "far-right": "To the right wall", "down": "Soft drop", "drop": "Hard drop", "rotate": "Turn",
    "rotate-back": "Turn back", "rotate-half": "Half turn", "hold": "Hold", "undo": "Take back",
    "pause": "Pause", "restart": "Restart", "ghost": "Ghost", "debug": "Debug panel",
    "menu": "Menu", "keys": "This list", "quit": "Quit",
}  # fmt: skip
NAMED_KEYS = sorted({*KEY_NAMES.values(), *ARROWS.values(), "shift"})


def parse_binding(text: str, actions: Collection[str] = MEANINGS) -> tuple[str, str]:
    """Read a binding such as h=left."""
    key, equals, meaning = (part.strip().lower() for part in text.rpartition("="))
    if not equals:
        raise BadInput(f"bind needs KEY=ACTION, such as h=left, not {quote(text)}")
    if not re.fullmatch("[!-~]", key) and key not in (*NAMED_KEYS, "hash"):
        known = f"an ASCII letter, digit or sign, or one of {', '.join(NAMED_KEYS)}, hash"
        raise BadInput(f"unknown key name {quote(key)}: give {known}")
    return "#" if key == "hash" else key, parse_choice("action", [*actions, "none"], meaning)


def parse_path(text: str) -> str:
    """Read a file's name. In the settings file, no shell has dealt with its quotes or its ~."""
    if not text.strip('"') or "\0" in text:
        raise BadInput(f"expected a file's name, not {quote(text)}")
    return os.path.expanduser(text.strip('"'))


def parse_switch(text: str) -> bool:
    """Read what follows a switch in the settings file, where its name alone means yes."""
    return parse_choice("value", ("yes", "no"), text or "yes") == "yes"


def parse_ghost(text: str) -> tuple[str, bool]:
    """Read an answer for one rule set, such as modern=no, or for them all, such as no."""
    name, _, answer = text.rpartition("=")
    return plain_name(name), parse_switch(answer.strip())


class Settings(NamedTuple):
    """All that the player can choose, named as in FLAGS. None leaves it to the rules, or chance."""

    rules: Rules = USUAL.rules
    mode: str = USUAL.mode
    level: int = USUAL.level
    size: tuple[int, int] | None = USUAL.size
    randomizer: str = USUAL.randomizer
    seed: int | None = None
    pieces: str = USUAL.pieces
    gravity: float = USUAL.gravity
    bind: tuple[tuple[str, str], ...] = ()
    das: int = 170
    arr: int = 40
    soft_drop: int = 30
    ghost: tuple[tuple[str, bool], ...] = ()
    hint: bool = True
    record: str = ""
    log: str = ""
    debug: bool = False
    no_color: bool = False
    legacy_console: bool = False

    def overlaid(self, values: Values) -> Settings:
        """Lay some values over these settings. Pairs add up, and the later wins."""
        fields: Values = {}
        for name in values.keys() & FLAGS:
            field = name.replace("-", "_")
            if FLAGS[name].paired:
                fields[field] = (*getattr(self, field), *values[name])
            else:
                fields[field] = values[name]
        return self._replace(**fields)

    def setup(self) -> Setup:
        """Pick out a new game's setup, but for the seed, which is drawn as it begins."""
        return Setup(**{name: getattr(self, name) for name in SETUP_FLAGS if name != "seed"})

    def has_ghost(self, rules: Rules) -> bool:
        """Is the ghost on under these rules?"""
        for name, answer in reversed(self.ghost):
            if name in ("", plain_name(rules.name)):
                return answer
        return rules.ghost


PLAYER_FLAGS = {  # About the player's hands and console, and so of use in any kind of game.
    "bind": Flag("KEY=ACTION", parse_binding, "as in h=left, or z=none; repeatable", paired=True),
    "das": Flag("MS", partial(parse_number, "das", 0, LONGEST_TIMING),
                f"milliseconds before a held key repeats ({Settings().das})"),
    "arr": Flag("MS", partial(parse_number, "arr", 0, LONGEST_TIMING),
                f"milliseconds between its repeats ({Settings().arr}); "
                "0 goes straight to the wall"),
    "soft-drop": Flag("MS", partial(parse_number, "soft-drop", 0, LONGEST_TIMING),
                      f"milliseconds a row while Down is held ({Settings().soft_drop}); "
                      "0 goes straight to the floor"),
    "ghost": Flag("yes|no", parse_ghost, "show where the block would land", paired=True),
    "no-color": Flag("", parse_switch, "give each piece its own glyph instead of a colour"),
    "legacy-console": Flag("", parse_switch, "on Windows, try this if the screen fills with codes"),
}  # fmt: skip
FLAGS = SETUP_FLAGS | PLAYER_FLAGS | {  # All that a file of settings may give.
    "hint": Flag("yes|no", parse_switch, "show the line that points a newcomer to the menu"),
    "record": Flag("FILE", parse_path, "write the replay to a new file"),
    "log": Flag("FILE", parse_path, "append every action and change of state to a file"),
    "debug": Flag("", parse_switch, "start with the debug panel open"),
}  # fmt: skip
COMMON_FLAGS = PLAYER_FLAGS | {  # Those that a companion's command takes too.
    "config": Flag("FILE", str, "take the settings from this file, in place of settings.txt"),
}


def format_value(value: object) -> str:
    """Write a setting's value, as it stands in a file and on a page."""
    if isinstance(value, Rules):
        return plain_name(value.name)
    if isinstance(value, tuple):
        return "=".join(format_value(part) for part in value).replace("#", "hash")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


class Preferences:
    """The settings, and their sources. Flags win over the user's file, and that over memory."""

    MENU = ("rules", "mode", "level")
    TUNING = ("das", "arr", "soft-drop", "ghost", "no-color", "bind")

    def __init__(self, flags: Values) -> None:
        variables = {"no-color": True} if os.environ.get("NO_COLOR") else {}
        self.sources = {"NO_COLOR": variables, SETTINGS: read_settings(flags), "a flag": flags}
        self.settings = Settings()
        with suppress(BadInput):
            for name, text in read_memory():
                self.recall(name, text)
        for values in self.sources.values():
            self.settings = self.settings.overlaid(values)

    def recall(self, name: str, text: str) -> None:
        """Apply a remembered line, unless it cannot be used."""
        if name in self.MENU:
            self.apply("hint", False)  # This player has found the menu.
        if name in (*self.TUNING, "hint") or (name in self.MENU and not self.rival(name)):
            with suppress(BadInput):
                self.apply(name, FLAGS[name].parse(text))

    def rival(self, name: str, value: Any = None) -> str:
        """Name the source, if any, that will win over a remembered value at the next start."""
        for source, values in reversed(self.sources.items()):
            if FLAGS[name].paired:
                wins = any(subject in ("", value[0]) for subject, _ in values.get(name, ()))
            elif name in SETUP_FLAGS:  # The parts of a setup go together.
                wins = any(part in values for part in SETUP_FLAGS)
            else:
                wins = name in values
            if wins:
                return source
        return ""

    def apply(self, name: str, value: object) -> None:
        """Change one setting, for this run."""
        self.settings = self.settings.overlaid({name: [value] if FLAGS[name].paired else value})

    def change(self, name: str, value: object) -> None:
        """Change one setting, and remember it."""
        self.apply(name, value)
        remember(name, format_value(value))

    def toggle_ghost(self, rules: Rules) -> None:
        """Show or hide the ghost under some rules, from now on."""
        self.change("ghost", (plain_name(rules.name), not self.settings.has_ghost(rules)))

    def restore(self) -> None:
        """Go back to the usual timings, looks and keys."""
        fields = [name.replace("-", "_") for name in self.TUNING]
        defaults = {field: getattr(Settings(), field) for field in fields}
        self.settings = self.settings._replace(**defaults)
        write_memory([(name, text) for name, text in read_memory() if name not in self.TUNING])


def topic(name: str, text: str) -> tuple[str, str]:
    """Tell what a setting's line is about: ("das", ""), or for a pair, ("bind", "h")."""
    if name in FLAGS and FLAGS[name].paired:
        return name, text.rpartition("=")[0]
    return name, ""


# ---- The two files of settings -------------------------------------------------------------------


def stored_path(name: str, purpose: str = "data") -> str:
    """Give the place of a file that the game keeps for its player."""
    chosen = os.path.expanduser(os.environ.get("TETRIS_HOME", ""))
    home = chosen or os.path.join(system_folder(purpose), OUR_FOLDER)
    if home.startswith("~") or not (chosen or os.path.isabs(home)):
        raise BadInput("there is no home folder to keep things in: set TETRIS_HOME")
    return os.path.join(home, name)


def make_folder(path: str) -> None:
    """Make the folder that a file is to be in, even if a link points to it already."""
    with naming(os.path.dirname(path), "make"):
        os.makedirs(os.path.realpath(os.path.dirname(path)), exist_ok=True)


def write_whole(file: io.FileIO, data: bytes) -> None:
    """Append all the data or none of it, since half a line would spoil the file."""
    end = file.seek(0, os.SEEK_END) if file.seekable() else 0
    try:
        while data:  # After a short write, the next one fails and tells us why.
            data = data[file.write(data) :]
    except OSError:
        with suppress(OSError):
            file.truncate(end)
        raise


def draft_of(path: str) -> str:
    """Name the place where a file is written until it is whole."""
    return f"{path}.{os.getpid()}"


def remove_drafts(folder: str, names: str = r".+\.txt") -> None:
    """Remove the drafts that a kill has left of some files. One that is in use is locked."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if re.fullmatch(names + r"\.\d+", name):
                remove_unless_locked(os.path.join(folder, name))


def remove_unless_locked(path: str) -> None:
    """Remove a file, if nobody has it and the system lets us."""
    with suppress(OSError):
        with io.FileIO(path, "r+") as file:
            is_free = reserve(file, wait=False)
        if is_free:
            os.remove(path)


def replace_file(path: str, data: bytes) -> None:
    """Write a draft, and put it in a file's place. The old file stays whole until then."""
    path = os.path.realpath(path)  # A link stays a link.
    remove_drafts(os.path.dirname(path), re.escape(os.path.basename(path)))
    draft = draft_of(path)
    try:
        with io.FileIO(draft, "w") as file:
            reserve(file, wait=False)
            write_whole(file, data)
            with suppress(OSError):  # Only an old file has permissions to keep, or data to lose.
                os.chmod(draft, os.stat(path).st_mode | 0o200)
                os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def write_stored(name: str, data: bytes, purpose: str = "data") -> None:
    """Replace a file in the player's folder, whole."""
    path = stored_path(name, purpose)
    make_folder(path)
    with naming(path, "write"):
        replace_file(path, data)


def open_settings(path: str, heading: str = "tetris-settings") -> Reader:
    """Start on a file of settings, after its optional first line."""
    reader = Reader(read_file(path), true_place(path))
    with reader.blame():
        if reader.word == heading:
            parse_version(reader)
    return reader


def open_stored_settings(name: str, heading: str = "tetris-settings") -> Reader:
    """Start on a file of settings in the player's folder. One that is not there has no lines."""
    path = ""
    with suppress(BadInput):
        path = stored_path(name, "config")
    refuse_odd_file(path)
    return open_settings(path, heading) if os.path.exists(path) else Reader(b"", name)


def read_settings(flags: Values) -> Values:
    """Read the user's own file, if there is one."""
    reader = open_settings(flags["config"]) if "config" in flags else open_stored_settings(SETTINGS)
    with reader.blame():
        return parse_settings(reader, FLAGS)


def read_memory() -> list[tuple[str, str]]:
    """Read each remembered name and its text, even those that mean nothing to this version."""
    reader = open_stored_settings(REMEMBERED)
    lines = []
    while reader.word:
        lines.append((reader.word, reader.value))
        reader.advance()
    return lines


def write_memory(lines: list[tuple[str, str]]) -> None:
    """Replace what is remembered."""
    text = "".join(f"{name} {text}\n" for name, text in [("tetris-settings", "1"), *lines])
    write_stored(REMEMBERED, text.encode(), "config")


def remember(name: str, text: str) -> None:
    """Remember one line, in place of any on its topic. What another window remembered stays."""
    others = [old for old in read_memory() if topic(*old) != topic(name, text)]
    write_memory([*others, (name, text)])


# ---- A rule set of one's own ---------------------------------------------------------------------


def check_rules(setup: Setup) -> None:
    """Refuse a rule set that cannot be drawn, kept or played, and say why."""
    rules = setup.rules
    look = rules.look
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


# ==================================================================================================
# 7. Kept games: each is a replay of its own, and the folder that it is in tells its state
# ==================================================================================================

FOLDERS = "playing", "unfinished", "restarted", "finished"
PLAYING, UNFINISHED, RESTARTED, FINISHED = FOLDERS
PRACTICE = "-copy"  # In the name of a game that began as part of another. It never ranks.
SCORES, PLAYED = "scores.txt", "played.txt"
NOTHING_YET = FileNotFoundError, NotADirectoryError


class Problems(list[str]):
    """What went wrong with files. It is told at the end, since printing would spoil the screen."""

    @contextmanager
    def noting(self) -> Iterator[None]:
        """If a job fails, note why, and let the game go on."""
        try:
            yield
        except BadInput as error:
            self.append(str(error))


def free_path(path: str) -> str:
    """Find the first free name among game.txt, game-2.txt, game-3.txt and so on."""
    stem, extension = os.path.splitext(path)
    numbers = count(2)
    while os.path.lexists(path):
        path = f"{stem}-{next(numbers)}{extension}"
    return path


def append(path: str, data: bytes) -> None:
    """Append to a file that other games may be appending to. A failure leaves no empty file."""
    try:
        with io.FileIO(path, "a") as file:
            reserve(file, wait=True)
            write_whole(file, data)
    except OSError:
        if os.path.isfile(path) and not os.lstat(path).st_size:
            os.remove(path)
        raise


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
    rows_left: int | None = None  # Of a dig, if that is known.

    def entry(self) -> str:
        """Write it as SCORE_FIELDS reads it."""
        return " ".join(map(str, self[:7]))

    def rank(self) -> tuple[int, int, int]:
        """Give a key that sorts the better game first."""
        return self.time if self.mode in RACES else 0, -self.score, -self.lines

    def is_practice(self) -> bool:
        """Is it of a copy?"""
        return PRACTICE in os.path.basename(self.path)

    def can_go_on(self) -> bool:
        """Is it worth offering to continue? A copy is, even if all its pieces were taken back."""
        return self.state == RUNNING and (self.locked > 0 or self.is_practice())

    def about(self) -> str:
        """Say more of the game than its result."""
        pieces, lines = counted(self.locked, "piece"), counted(self.lines, "line")
        kind = "practice" if self.is_practice() else "play"
        return f"{pieces}, {lines} and {format_time(self.time)} of {kind}."

    def result(self, with_points: bool = True) -> str:
        """Write the one figure that counts, and its unit; that of points may go without saying."""
        if self.mode in RACES and self.state == WON:
            return format_time(self.time)
        if self.rows_left is not None:
            return counted(self.rows_left, "row") + " left"
        if self.mode in RACES or not self.score:
            return counted(self.lines, "line")
        return counted(self.score, "point") if with_points else f"{self.score:,}"

    def when(self) -> str:
        """Write its day, and its hour if its file's name or age tells that."""
        if began := re.match(rf"{self.date}-(\d\d)(\d\d)", os.path.basename(self.path)):
            return f"{self.date} {began[1]}:{began[2]}"
        with suppress(OSError):
            ended = strftime("%Y-%m-%d %H:%M", localtime(os.path.getmtime(self.path)))
            if ended.startswith(self.date):  # A file that was copied is younger than its game.
                return ended
        return self.date


GAP = r"[^\S\n]+"  # Any space but a line's end.
FRACTION = r"(?:\.\S*)?"  # Which is passed over.
SCORE_FIELDS = rf"""{GAP} ((?:(?!tetris-score).)+?) {GAP} ([a-z]+)  # The rules and the mode.
    {GAP} (-?\d{{1,100}}) {FRACTION} {GAP} (\d{{1,16}})             # The score and the lines.
    {GAP} (\d{{1,16}}) {FRACTION} {GAP} (\d{{1,16}})                # The time and the pieces.
    {GAP} (\d{{4}}-\d\d-\d\d)"""
SCORE_ENTRY = rf"(?xi) tetris-score {GAP} 1 {SCORE_FIELDS} (?: {GAP} ([^\s/\\]+\.txt) )?"


def parse_score(fields: Sequence[str], path: str, state: str = WON) -> Score:
    """Make a score from what SCORE_FIELDS found."""
    rules, mode, score, lines, time, locked, date = fields
    numbers = int(score), int(lines), int(time), int(locked)
    return Score(plain_name(rules), mode.lower(), *numbers, date, path, state)


def find_scores(data: bytes) -> list[Score]:
    """Find the entries in some of the file of scores."""
    entries = re.findall(SCORE_ENTRY, data.decode(errors="replace"))
    return [parse_score(entry[:7], path=entry[7]) for entry in entries]


def list_scores(problems: Problems) -> list[Score]:
    """List every score that was ever ranked, oldest first, and note it if any is damaged."""
    with problems.noting():
        path = stored_path(SCORES)
        refuse_odd_file(path)
        data = read_file(path) if os.path.exists(path) else b""
        scores = find_scores(data)
        if len(scores) < sum(bool(line.strip()) for line in data.splitlines()):
            problems.append(f"{true_place(path)}: an entry is damaged")
        return scores
    return []


def make_score(game: Game, path: str = "", when: float | None = None) -> Score:
    """Sum up a game, as of today or of some moment."""
    numbers = int(game.score), game.lines, int(game.time), game.locked
    date = strftime("%Y-%m-%d", localtime(when))
    score = Score(plain_name(game.rules.name), game.setup.mode, *numbers, date, path, game.state)
    return score._replace(rows_left=rows_left(game)) if game.setup.mode == "dig" else score


class Scores:
    """The ten best of each rule set and mode. Their file only grows, so no line is read twice."""

    def __init__(self) -> None:
        self.tables: dict[tuple[str, str], list[Score]] = {}
        self.size = 0  # How much of the file has been read.

    def best(self, rules: Rules, mode: str) -> list[Score]:
        """Give one table."""
        return self.tables.get((plain_name(rules.name), mode), [])

    def read(self) -> None:
        """Read what is new. Each entry names its format, so damage to one hides no other."""
        path = stored_path(SCORES)
        refuse_odd_file(path)
        with naming(path, "read"), suppress(*NOTHING_YET), open(path, "rb") as file:
            if file.seek(0, os.SEEK_END) < self.size:  # The player has cut it down.
                self.tables = {}
                self.size = 0
            file.seek(self.size)
            news = file.read()
            self.size += len(news)
            for score in find_scores(news):
                self.enter(score)

    def enter(self, score: Score) -> None:
        """Give a score its place, if it has earned one. Of equals, the earlier stays ahead."""
        table = self.tables.setdefault((score.rules, score.mode), [])
        if len(table) < 10 or score.rank() < table[-1].rank():
            table[:] = sorted([*table, score], key=Score.rank)[:10]


def add_score(score: Score) -> None:
    """Append an entry, unless this game has one already."""
    path = stored_path(SCORES)
    name = os.path.basename(score.path)
    make_folder(path)
    refuse_odd_file(path)
    with naming(path, "save the score in"):
        with suppress(FileNotFoundError), open(path, "rb") as file:
            if name and os.fsencode(name) in file.read():
                return
        append(path, f"tetris-score 1 {score.entry()} {name}\n".encode(errors="surrogateescape"))


# ---- One game and its file -----------------------------------------------------------------------


def game_path(folder: str, name: str = "") -> str:
    """Give the place of a kept game."""
    return stored_path(os.path.join("games", folder, os.path.basename(name)))


def new_name(ending: str = "") -> str:
    """Make a name that no other game has, whichever window began it."""
    return f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}{ending}.txt"


def folder_of(path: str) -> str:
    """Tell which of the folders a kept game is in."""
    return os.path.basename(os.path.dirname(path))


def whereabouts(path: str) -> str:
    """Give the place that a kept game has now, since another window may have moved it."""
    places = [path, *(game_path(folder, path) for folder in FOLDERS)]
    return next(filter(os.path.exists, places), path)


def move_game(path: str, target: str) -> str:
    """Move a kept game, never onto another, and give its new path."""
    if path != target:
        target = free_path(target)
        make_folder(target)
        with naming(path, "move"):
            os.rename(path, target)
    return target


def open_game(path: str) -> io.FileIO:
    """Open a kept game's file, for this window alone."""
    refuse_odd_file(path)
    with naming(path, "open"), suppress(FileNotFoundError):
        file = io.FileIO(path, "r+")
        if reserve(file, wait=False):
            return file
        file.close()
    if os.path.exists(whereabouts(path)):
        raise BadInput("that game is open in another window")
    raise BadInput("that game's file has been deleted")


class KeptFile:
    """A replay, and the file that follows it. After a failure, a later `write` catches up."""

    def __init__(self, path: str, replay: bytes) -> None:
        self.path = path
        self.replay = bytearray(replay)
        self.file: io.FileIO | None = None  # Open and locked, so that no other window takes it.
        self.written = 0  # How much of the replay the file has.
        self.too_long = False  # Whether it has more after that, which was taken back.

    def add(self, lines: bytes) -> None:
        """Lengthen the replay."""
        self.replay += lines

    def shorten(self, length: int) -> None:
        """Shorten the replay."""
        del self.replay[length:]
        if self.written > length:
            self.written = length
            self.too_long = True

    def write(self) -> None:
        """Bring the file up to date, even if somebody has deleted it."""
        if self.written and os.path.exists(self.path):
            self.update()
        else:
            self.create(self.path)

    def create(self, path: str) -> None:
        """Write the whole replay as a draft first, so that no kill can leave a part of it."""
        self.release()
        make_folder(path)
        draft = draft_of(path)
        try:
            with naming(path, "keep the game in"):
                self.file = io.FileIO(draft, "w")
                reserve(self.file, wait=False)
                write_whole(self.file, bytes(self.replay))
            self.move(draft, path)
        except BadInput:
            self.release()
            remove_unless_locked(draft)
            raise
        self.written = len(self.replay)
        self.too_long = False
        self.hold()

    def update(self) -> None:
        """Change only the file's end, so that it stays whole and ours all the while."""
        file = self.hold()
        with naming(self.path, "keep the game in"):
            if self.too_long:
                file.truncate(self.written)
                self.too_long = False
            write_whole(file, bytes(self.replay[self.written :]))
        self.written = len(self.replay)

    def move(self, source: str, target: str) -> None:
        """Move the file, while no other window can take it, if the system allows that."""
        try:
            self.path = move_game(source, target)
        except BadInput:  # Some systems move no file that is open.
            self.release()
            self.path = move_game(source, target)

    def hold(self) -> io.FileIO:
        """Have the file to ourselves."""
        self.file = self.file or open_game(self.path)
        return self.file

    def release(self) -> None:
        """Let other windows have the file."""
        with suppress(OSError):  # A network folder may complain as it closes.
            if self.file:
                self.file.close()
        self.file = None


class KeptGame(KeptFile):
    """A game and its history. It has a file from its first lock on, and no path until then."""

    def __init__(self, history: Playback, replay: bytes, name: str) -> None:
        super().__init__("", replay if replay.endswith(b"\n") else replay + b"\n")
        self.history = history
        self.name = name
        self.folder = PLAYING  # Where the file belongs.
        self.score: Score | None = None  # While that waits to be ranked.
        self.behind = True  # Whether `save` has work.
        self.trouble = ""  # Why it last failed.

    @property
    def game(self) -> Game:
        """Give the game as it stands."""
        return self.history.game

    def close(self, folder: str, when: float | None = None) -> None:
        """Sum the game up, and choose its folder. The disk hears of this at the next `save`."""
        score = make_score(self.game, self.name, when)
        self.add(f"# {score.state}: {score.entry()}\n".encode())
        self.behind = True
        self.folder = folder if score.state == RUNNING else FINISHED
        if score.state != RUNNING and not why_unranked(self.game, self.name):
            self.score = score

    def save(self) -> None:
        """Bring the disk up to date. After a failure, a later call goes on from there."""
        try:
            self.write()
        finally:  # A game ranks even if its replay cannot be written.
            if self.score:
                add_score(self.score)
                self.score = None
        if self.path and self.folder != PLAYING:
            self.file_under(self.folder)
            self.release()
        self.behind = False

    def write(self) -> None:
        if os.path.exists(self.path):
            if self.too_long:  # It may have been finished, before it was taken back.
                self.hold()
                self.file_under(PLAYING)
            self.update()
        elif self.game.locked:
            self.create(game_path(PLAYING, self.name))
        else:  # So the player is warned at once, if there is nowhere to keep it.
            make_folder(game_path(PLAYING))

    def file_under(self, folder: str) -> None:
        """Move the file to one of the folders."""
        self.move(self.path, game_path(folder, self.path))


def why_unusual(setup: Setup) -> str:
    """Say why no game with this setup can rank, if none can."""
    reasons = {
        "its pieces were chosen": setup.pieces,
        "its well's size was chosen": setup.size,
        "it began with rows of its own": setup.rows,
        "its gravity was chosen": setup.gravity,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def why_incomparable(game: Game, name: str) -> str:
    """Say why a game with this file's name could not rank even if it were completed, if so."""
    if PRACTICE in name:
        return "it is practice"
    return why_unusual(game.setup) or ("it had garbage" if game.garbage else "")


def why_unranked(game: Game, name: str) -> str:
    """Say why a game that has ended does not rank, if it does not."""
    if reason := why_incomparable(game, name):
        return reason
    if game.setup.mode in RACES and game.state != WON:
        return f"a {game.setup.mode} must be completed"
    return ""


def open_replay(replay: bytes, name: str, source: str = "the new game") -> KeptGame:
    """Make a game to be kept, which has come as far as a replay."""
    return KeptGame(read_replay(replay, source), replay, name)


def practice_copy(history: Playback) -> KeptGame:
    """Make a game to be kept that goes on from part of another."""
    return KeptGame(history, history.replay(), new_name(PRACTICE))


def take_up(path: str) -> KeptGame:
    """Open a kept game, to go on with it. Only one window can have it."""
    with naming(path, "open"), ExitStack() as undo:
        file = undo.enter_context(open_game(path))
        data = file.readall()  # On some disks, a second reader is refused.
        replay = whole_lines(data)
        kept = open_replay(replay, os.path.basename(path), true_place(path))
        if len(replay) < len(data):
            file.truncate(len(replay))
        kept.path = path
        kept.file = file
        kept.written = len(replay)
        kept.file_under(PLAYING)
        kept.hold()
        undo.pop_all()
    return kept


# ---- All the games -------------------------------------------------------------------------------


Place = tuple[str, float]  # In the order of play: a day and an hour, and what breaks a tie.
JUST_NOW = "now"  # It sorts after every date.


class Listed(NamedTuple):
    """A kept file, as a list finds it. Files sort in their order of play."""

    place: Place
    path: str
    size: int
    changed: float  # When, by the disk's clock.

    @property
    def name(self) -> str:
        """Give its name, which stays the same as it moves from folder to folder."""
        return os.path.basename(self.path)

    def is_in_play(self) -> bool:
        """Is it a game that a window is playing, or was when it was killed?"""
        return folder_of(self.path) == PLAYING

    def read(self) -> bytes:
        """Read it, wherever another window has moved it."""
        return read_stored(whereabouts(self.path))

    def setup(self) -> Setup:
        """Read how a game was set up, without playing it."""
        setup, _ = read_events(self.read(), true_place(self.path))
        return setup

    def score(self) -> Score:
        """Sum a game up."""
        return describe_game(whereabouts(self.path))


class PlayOrder:
    """Which file was played after which. Names and files' times change with zones and copying.

    So each name is added to a file as its game is put away, and the order there is what counts.
    """

    def __init__(self) -> None:
        self.changed = -math.inf
        with suppress(BadInput, OSError):
            self.changed = os.path.getmtime(stored_path(PLAYED))

    @cached_property
    def places(self) -> dict[str, Place]:
        """Read the place of each name. That waits until there is a file to place."""
        places: dict[str, Place] = {}
        latest = ""
        for line, name in enumerate(read_played()):
            latest = max(latest, moment_in(name))  # It never runs backwards, as a clock may.
            places[name] = latest, line
        return places

    def place(self, name: str) -> Place:
        """Give a key that sorts the earlier first. A name that was never added goes by its date."""
        return self.places.get(name) or (moment_in(name), -1)

    def look_at(self, path: str) -> Listed:
        """Give a file its place. A game that was killed, or is in play, has not been put away."""
        facts = os.stat(path)  # What its folder says of a file that is in use may be stale.
        place = self.place(os.path.basename(path))
        if facts.st_mtime >= self.changed and folder_of(path) == PLAYING:
            place = JUST_NOW, facts.st_mtime
        return Listed(place, path, facts.st_size, facts.st_mtime)


def moment_in(name: str) -> str:
    """Give the day and the hour with which a name begins, if it does."""
    return name[:17] if name[:4].isdigit() else ""


def read_played() -> list[str]:
    """List the names that were added, first to last. Without their file, only the order is lost."""
    with suppress(BadInput):
        data = read_stored(stored_path(PLAYED))
        return re.findall(r"tetris-played 1 ([^\r\n]+)", data.decode(errors="surrogateescape"))
    return []


def note_played(kept_path: str) -> None:
    """Note that a kept file is now the latest to have been played."""
    with suppress(BadInput, OSError):
        path = stored_path(PLAYED)
        refuse_odd_file(path)
        line = f"tetris-played 1 {os.path.basename(kept_path)}\n"
        append(path, line.encode(errors="surrogateescape"))


def list_kept(folders: Iterable[str], ending: str) -> list[Listed]:
    """List the files in some of the stored folders, from the latest played back."""
    order = PlayOrder()
    found = []
    for folder in map(stored_path, folders):
        with naming(folder, "read"), suppress(*NOTHING_YET), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):  # Another window may just have moved it.
                    file = order.look_at(entry.path)
                    is_empty = entry.is_file() and not file.size
                    if entry.name.endswith(ending) and not is_empty:
                        found.append(file)
    return sorted(found, reverse=True)


def list_games(folders: Iterable[str] = FOLDERS) -> list[Listed]:
    """List the kept games, or those in some of their folders, from the latest played back."""
    return list_kept([os.path.join("games", folder) for folder in folders], ".txt")


def describe_game(path: str) -> Score:
    """Sum up a kept game from the comment at its end, or else the slow way, by playing it."""
    refuse_odd_file(path)
    with naming(path, "read"), open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - 300))
        tail = file.read().decode(errors="replace")
        when = os.path.getmtime(path)
    comment = re.search(rf"(?x) \n\#\ (running|over|won): {SCORE_FIELDS} \s+ \Z", tail)
    if not comment:
        return make_score(run_kept(path), path, when)
    score = parse_score(comment.groups()[1:], path, state=comment[1])
    if score.mode == "dig" and score.state != WON:  # The comment does not tell what is left.
        with suppress(BadInput):
            return score._replace(rows_left=rows_left(run_kept(path)))
    return score


def run_kept(path: str) -> Game:
    """Play a kept game to its end."""
    return run_replay(read_stored(path), true_place(path))


def games_to_continue(passed_over: Problems) -> Iterator[Score]:
    """Find the games that can go on here, newest first, and note why any newer one cannot."""
    for file in list_games([PLAYING, UNFINISHED]):
        with passed_over.noting():
            if file.is_in_play():  # Was it killed, or is it being played?
                open_game(file.path).close()
            score = describe_game(file.path)
            if score.can_go_on():
                parse_rules(score.rules)  # It objects to rules that are not known here.
                yield score


def settle_games(problems: Problems, ours: Collection[str] = ()) -> None:
    """Tidy up after windows that were killed, and file version 1.0's one saved game."""
    with problems.noting():
        remove_drafts(game_path(PLAYING))
        remove_drafts(stored_path("", "config"), re.escape(REMEMBERED))
        saved = stored_path("saved-game.txt")
        if os.path.exists(saved):
            move_game(saved, game_path(PLAYING, new_name()))
        for file in reversed(list_games([PLAYING])):
            if file.name not in ours:  # With no locks, they would look killed too.
                settle_game(file)


def settle_game(file: Listed) -> None:
    """File a game as of its last move, unless it is being played. It can be tried again."""
    with suppress(BadInput, OSError):
        kept = take_up(file.path)
        try:
            kept.close(UNFINISHED, file.changed)
            kept.save()
            if file.place[0] == JUST_NOW:
                note_played(kept.path)
        finally:
            kept.release()
            os.utime(kept.path, (file.changed, file.changed))


# ---- What is written during play -----------------------------------------------------------------


class Transcript:
    """A file that the player asked for. After a failure it is left, or it would have a gap."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.path = ""

    def open(self, path: str, mode: str) -> None:
        """See that the file can be written. Mode "x" never overwrites."""
        self.path = ""
        with naming(path, "write"), io.FileIO(path, mode):
            self.path = path

    def write(self, data: bytes, after: int | None = None) -> None:
        """Add to the file: at its end, or else in place of all but so many of its bytes."""
        if not self.path:
            return
        try:
            with naming(self.path, "finish writing"):
                if after is not None:
                    os.truncate(self.path, after)
                append(self.path, data)
        except BadInput as error:
            self.problems.append(str(error))
            self.path = ""


class DebugLog(Transcript):
    """The file of --log: the original's debugLog."""

    last = ""

    def note(self, game: Game, state: str, meaning: str) -> None:
        """Append a move, a command, or any change of state."""
        if self.path:
            facts = "piece={piece} row={row} column={column} score={score} lines={lines}"
            facts = f"{state} {describe(game, facts)} locked={game.locked}"
            if meaning or facts != self.last:
                self.last = facts
                self.write(f"{game.time:7} {meaning or '-':12} {facts}\n".encode())


class Journal:
    """The games in this window's hands. Each stays until the disk has all of it."""

    def __init__(self, record_path: str, problems: Problems) -> None:
        self.games: dict[str, KeptGame] = {}  # By name, oldest first.
        self.problems = problems
        self.record_path = record_path
        self.record = Transcript(problems)
        self.is_first = True
        self.troubles: list[str] = []  # Why games are not being kept just now.

    def begin(self, kept: KeptGame, folder: str) -> None:
        """Put the last game away in a folder, and follow another."""
        self.put_away(folder)
        if self.record_path:
            self.open_record()
        self.record.write(bytes(kept.replay))
        self.is_first = False
        if kept.path or kept.game.state == RUNNING:  # A copy of a whole game would add nothing.
            kept.folder = PLAYING
            self.games[kept.name] = kept

    def open_record(self) -> None:
        """Begin a new file for --record. The first must open, but a later one stops no game."""
        try:
            self.record.open(free_path(self.record_path), "x")
        except BadInput as error:
            if self.is_first:
                raise
            self.problems.append(str(error))

    def add(self, kept: KeptGame, time: int, action: str) -> None:
        """Add an event. It is written after its frame, or before the next event at the latest."""
        if kept.behind:
            self.save()
        line = format_event(time, action).encode()
        kept.history.note((time, action))
        kept.add(line)
        kept.behind = True
        self.record.write(line)

    def shorten(self, kept: KeptGame, history: Playback) -> None:
        """Cut a game back to an earlier moment, and follow it from there."""
        shared = 0  # How many of the events stay as they are.
        for old, new in zip(kept.history.events, history.events):
            if old != new:
                break
            shared += 1
        length = length_before(bytes(kept.replay), shared)
        ending = format_events(history.events[shared:]).encode()
        kept.shorten(length)
        kept.add(ending)
        kept.history = history
        kept.folder = PLAYING
        kept.behind = True
        self.games[kept.name] = kept
        self.record.write(ending, after=length)

    def put_away(self, folder: str) -> None:
        """Stop following the game that is being played. One that has ended is finished."""
        for kept in [kept for kept in self.games.values() if kept.folder == PLAYING]:
            if kept.game.state == RUNNING:
                self.add(kept, kept.game.time, "end")
            kept.close(folder)

    def save(self) -> None:
        """Write all that the disk lacks: a copy first, so that a kill leaves one to continue."""
        self.troubles = []
        for kept in sorted(self.games.values(), key=lambda kept: kept.folder != PLAYING):
            kept.trouble = ""
            try:
                if kept.behind:
                    kept.save()
            except BadInput as error:
                kept.trouble = str(error)
            must_retry = kept.trouble and (kept.path or kept.game.locked)
            if kept.folder != PLAYING and not must_retry:
                self.let_go(kept)
            elif kept.trouble:
                self.troubles.append(kept.trouble)

    def let_go(self, kept: KeptGame) -> None:
        """Forget a game that has been put away."""
        del self.games[kept.name]
        if kept.path:
            note_played(kept.path)

    def close(self) -> None:
        """Put the last game away, and note whatever cannot be written even at a second try."""
        self.put_away(UNFINISHED)
        self.save()
        self.save()
        self.problems += self.troubles
        for kept in self.games.values():
            kept.release()

    def look_at(self, path: str) -> KeptGame:
        """Open a game without taking it up. The disk may not have all of one that is ours."""
        name = os.path.basename(path)
        if name in self.games:
            return self.games[name]
        path = whereabouts(path)
        return open_replay(read_stored(path), name, true_place(path))

    def replay_of(self, path: str) -> bytes:
        """Give a game's replay, without playing it through."""
        ours = self.games.get(os.path.basename(path))
        return bytes(ours.replay) if ours else read_stored(whereabouts(path))

    def reopen(self, path: str) -> KeptGame:
        """Open a game that was unfinished when it was listed, to go on with it."""
        place = whereabouts(path)
        if place != path and folder_of(place) == FINISHED:
            raise BadInput("that game has been finished in another window")
        return self.games.get(os.path.basename(path)) or take_up(place)


# ==================================================================================================
# 8. Held keys: what each key means, and which of its arrivals count
# ==================================================================================================

Keys = dict[str, str]  # Each key's meaning, by its name.

WATCH_KEYS = {
    "p": "pause", "space": "pause", "right": "step", ".": "step", "left": "step-back",
    ",": "step-back", "n": "next-piece", "b": "previous-piece", "l": "ten-seconds-on",
    "j": "ten-seconds-back", "r": "restart", "up": "faster", "+": "faster", "=": "faster",
    "down": "slower", "-": "slower", "g": "ghost", "tab": "debug", "?": "keys", "q": "quit",
    "enter": "play-on", "esc": "back",
}  # fmt: skip
LIST_KEYS = {
    "up": "previous", "down": "next", "left": "less", "right": "more", "enter": "choose",
    "esc": "back",
}  # fmt: skip
TYPING_KEYS = {"up": "previous", "down": "next", "enter": "choose", "esc": "cancel"}
FIXED_KEYS = {  # On every page.
    "ctrl-c": "quit", "ctrl-\\": "quit", "ctrl-l": "repaint", FOCUS_LOST.name: "look-away",
}  # fmt: skip
UNSHIFTED = str.maketrans('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./")  # On a US keyboard.
ARROW_FOR = {"left": "left", "right": "right", "down": "down", "rotate": "up"}

TO_THE_WALL = {"far-left": "left", "far-right": "right"}
TURNS = ("rotate", "rotate-back", "rotate-half")
SLIDES = {"left": (0, -1), "right": (0, 1), "down": (1, 0)}  # The moves that we repeat ourselves.
STEERING = {
    "previous", "next", "less", "more", "step", "step-back", "next-piece", "previous-piece",
    "ten-seconds-on", "ten-seconds-back", "faster", "slower",
}  # fmt: skip
REPEATABLE = {*STEERING, *MOVES} - {"drop", "hold"}  # Any other meaning counts once for a press.

# Most terminals report no releases. There a held key arrives once, again after 250 to 660 ms, and
# then every 30 to 90 ms. So its second arrival is DOUBTFUL, and a quick third shows an ECHO.
DOUBTFUL, ECHO = "doubtful", "echo"
SHORTEST_DELAY, LONGEST_DELAY = 190, 800  # Before a first repeat.
BURST_GAP = 15  # Keys that come closer than this were held up on their way, and are no repeats.
DOUBT_WAIT = 100  # A doubtful key waits this long for an echo.
ECHO_GAP = 135  # Nobody taps a move so quickly after a pause, though they may tap U like that.
DROP_GRACE = 150  # A drop so soon after a block has locked by itself was meant for that block.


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
    for both, left, right in ("move", "left", "right"), ("wall", "far-left", "far-right"):
        if left in first and right in first:
            first[both] = f"{first[left]} {first[right]}".replace("Left Right", "Arrows")
    shown = [meaning for meaning in meanings.split() if meaning in first]
    return tuple(f"{first[meaning]} {meaning.replace('-', ' ')}" for meaning in shown)


def actions_for(game: Game, move: str, settings: Settings, is_repeat: bool = False) -> list[str]:
    """Spell a move out. One to the wall or the floor is many actions, for a single press."""
    action = TO_THE_WALL.get(move, move)
    steps = 1
    if move in TO_THE_WALL:
        steps = max(1, slide_distance(game, SLIDES[action][1]))  # A press in vain is a press too.
    elif move == "down" and settings.soft_drop == 0:
        steps = max(0 if game.rules.down_locks else 1, drop_distance(game))  # It never locks.
    held = action + HELD if game.setup.version > 1 else action
    return [held if is_repeat or step > 0 else action for step in range(steps)]


def slide_distance(game: Game, direction: int) -> int:
    """Count the columns that the block could move, to the left (-1) or the right (1)."""
    steps = 0
    while not check_collision(game, game.shape, game.row, game.column + direction * (steps + 1)):
        steps += 1
    return steps


def may_slide(game: Game, meaning: str, settings: Settings) -> bool:
    """Would one more repeat of a held key do anything to the block?"""
    rows, columns = SLIDES.get(TO_THE_WALL.get(meaning, meaning), (0, 0))
    locks = meaning == "down" and game.rules.down_locks and settings.soft_drop > 0
    return locks or not check_collision(game, game.shape, game.row + rows, game.column + columns)


def classify(key: Key, last: Key, gap: float, echo_gap: int = ECHO_GAP) -> str:
    """Tell the system's key repeat from a press, by the key before and the time since then."""
    if key.name != last.name or key.kind in (REPEAT, RELEASE) or last.kind == PRESS:
        return key.kind
    if last.kind in (REPEAT, RELEASE):  # On Windows, a last repeat can follow the release.
        return REPEAT if key.kind == TAP and gap < DOUBT_WAIT else key.kind
    if gap < echo_gap and (last.kind == ECHO or (last.kind == DOUBTFUL and gap > BURST_GAP)):
        return ECHO
    if last.kind == DOUBTFUL and echo_gap <= gap < ECHO_GAP:  # The next may yet be an echo.
        return DOUBTFUL
    shortest = echo_gap if last.kind == ECHO else SHORTEST_DELAY  # A repeat may be held up.
    return DOUBTFUL if shortest <= gap <= LONGEST_DELAY else key.kind


Presses = Iterator[tuple[Controls, Key]]  # Each PRESS or REPEAT that counts, and whose it is.


class Keyboard:
    """From what the keyboard did to the presses that count, on every kind of console."""

    listener: Controls  # Whom it plays to.

    def __init__(self) -> None:
        self.last = Key("")  # The latest key, with the kind that it really was.
        self.doubt = ""  # A key that waits, until it shows whether it is a press or a repeat.
        self.arrived = 0.0  # When the key that is being played came.
        self.down: dict[str, float] = {}  # When each key that is down next repeats, oldest first.
        self.has_releases = False
        self.expects_releases = False  # The terminal may promise them before any key is pressed.
        self.landed = False  # A lock stops Down, or one press would bury piece after piece.
        self.fell_at = -math.inf  # When the last block locked, if it did so by itself.

    def for_listener(self, listener: Controls) -> Keyboard:
        """Make another for a player who shares this one. A key of theirs may be down already."""
        twin = Keyboard()
        twin.listener = listener
        twin.down = self.down.copy()
        twin.last = self.last
        twin.arrived = self.arrived
        return twin

    def meaning(self, name: str) -> str:
        """Tell what a key means just now. One press can bring another listener."""
        return self.listener.meaning(name)

    def take(self, key: Key, now: float, settings: Settings) -> Presses:
        """Take one thing that the keyboard did, and pass it on if it counts."""
        if key.name == "shift" and not self.meaning("shift"):
            self.track(key, now, settings)
            return  # It is on its way to a sign, and must not come between that sign's repeats.
        key = self.unshift(key)
        echo_gap = DOUBT_WAIT if self.meaning(key.name) == "undo" else ECHO_GAP
        kind = classify(key, self.last, now - self.arrived, echo_gap)
        was_doubtful = self.last.kind == DOUBTFUL
        if self.doubt:
            yield from self.settle_doubt(was_press=kind not in (ECHO, REPEAT))
        self.track(key, now, settings)
        self.last = Key(key.name, kind)
        self.arrived = now
        yield from self.pass_on(self.last, was_doubtful)

    def unshift(self, key: Key) -> Key:
        """Take "{" for "[" while a Shift that is a move is still down, unless "{" is bound too."""
        if "shift" in self.down and self.meaning("shift") and not self.meaning(key.name):
            return Key(key.name.translate(UNSHIFTED), key.kind)
        return key

    def pass_on(self, key: Key, was_doubtful: bool) -> Presses:
        """Play a key whose kind is known, make it wait, or discard it."""
        meaning = self.meaning(key.name)
        once = meaning not in REPEATABLE or (meaning == "down" and self.landed)
        if key.kind == DOUBTFUL and once:
            self.doubt = key.name
        elif key.kind in (TAP, PRESS, DOUBTFUL):
            yield from self.count_press(key.name)
        elif key.kind != RELEASE and meaning in STEERING:
            yield self.listener, Key(key.name, REPEAT)
        elif key.kind == ECHO and not once:
            # Even against a wall, the replay needs the first echo: it shows that the key was held.
            shows_holding = was_doubtful and meaning != "down"
            if shows_holding or self.listener.may_repeat(meaning):
                yield self.listener, Key(key.name, REPEAT)

    def catch_up(self, now: float, settings: Settings) -> Presses:
        """Pass on what is due without a key: a press that has waited, and our own repeats."""
        if now >= self.arrived + DOUBT_WAIT:
            yield from self.settle_doubt(was_press=True)
        for name in list(self.down):  # The system's repeat starts late, and any other key stops it.
            gap = settings.soft_drop if self.meaning(name) == "down" else settings.arr
            while self.down.get(name, math.inf) <= now and self.is_free(name):
                late = now - self.down[name] > 20  # It was blocked: there is nothing to catch up.
                self.down[name] = (now if late else self.down[name]) + gap
                yield self.listener, Key(name, REPEAT)

    def count_press(self, name: str) -> Presses:
        """Let a press count, unless it means nothing, or is a drop that has come too late."""
        meaning = self.meaning(name)
        if meaning == "down":
            self.landed = False
        is_late = meaning == "drop" and self.arrived < self.fell_at + DROP_GRACE
        if meaning and not is_late:
            yield self.listener, Key(name, PRESS)

    def settle_doubt(self, was_press: bool) -> Presses:
        """Play the key that waits, if there is one, or discard it."""
        name = self.doubt
        self.doubt = ""
        if name and was_press:
            yield from self.count_press(name)

    def note_lock(self, now: float, by_itself: bool) -> None:
        """Hear that a block has locked."""
        self.landed = True
        self.fell_at = now if by_itself else -math.inf

    def note_locks(self, game: Game, now: float, by_itself: bool) -> None:
        """Hear of any lock that the latest call of `play` has made."""
        if game.new_locks:
            self.note_lock(now, by_itself)

    def track(self, key: Key, now: float, settings: Settings) -> None:
        """Follow which keys are down, on every page, so that one held through a pause is live."""
        if key.kind == PRESS:
            self.down.pop(key.name, 0)
            delay = settings.soft_drop if self.meaning(key.name) == "down" else settings.das
            self.down[key.name] = now + delay
            self.has_releases = True
        elif key.kind == RELEASE:
            before = self.sliding()
            self.down.pop(key.name, 0)
            for name in {*self.sliding()} - {*before}:  # It was overruled, and starts again.
                self.down[name] = now + settings.das
        elif key in NEWS:
            self.down.clear()
            self.expects_releases |= key == KEYS_LOST  # As the kitty protocol is turned on.

    def sliding(self) -> list[str]:
        """List the keys that are moving the block. Of left and right, the later one wins."""
        sideways = [name for name in self.down if self.meaning(name) in ("left", "right")]
        downward = [name for name in self.down if self.meaning(name) == "down" and not self.landed]
        return sideways[-1:] + downward[-1:]

    def is_free(self, name: str) -> bool:
        """Would a repeat of this key move the block? Against a wall, it waits and costs nothing."""
        return name in self.sliding() and self.listener.may_repeat(self.meaning(name))

    def next_due(self) -> float:
        """Give the real time at which a press may come without a key; perhaps infinity."""
        times = [due for name, due in self.down.items() if self.is_free(name)]
        return min([*times, self.arrived + DOUBT_WAIT if self.doubt else math.inf])


# ==================================================================================================
# 9. Pages: playing, watching, and the lists. The one on top has the screen and the keys.
# ==================================================================================================

ENTER_GRACE = 500  # In `csharp` Enter drops, and it is still being hammered when the results come.
ESC_GRACE = 500  # One Esc too many, on the way back from a page, was not meant to quit.
RETRY_TIME = 2000  # Between tries at a disk that has failed.
LIST_WIDTH = PAGE_WIDTH - 6  # Of the text in a row.

PageMaker = Callable[..., "Page"]  # Such as a page's class. It takes the app, and any details.


class Challenge(NamedTuple):
    """A start that R goes back to, where it would otherwise deal new pieces."""

    replay: bytes
    ending: str = ""  # Of each try's name: PRACTICE, if no try ranks.


class App:
    """The stack of pages, which nobody else changes, and all that they share."""

    def __init__(self, preferences: Preferences, window: tuple[int, int], palette: int) -> None:
        self.preferences = preferences
        self.window = window
        self.palette = palette
        self.pages: list[Page] = []
        self.keyboard = Keyboard()
        self.scores = Scores()
        self.problems = Problems()
        self.journal = Journal(self.settings.record, self.problems)
        self.log = DebugLog(self.problems)
        if self.settings.log:
            self.log.open(self.settings.log, "a")
        self.now = 0.0
        self.done = False
        self.debug = self.settings.debug
        self.must_settle = False  # Whether killed games are still to be filed.
        self.pressed = ""  # The key of the latest command.
        self.escaped_at = -math.inf  # When Esc last closed a page.
        self.last_words: list[str] = []  # Printed at the end, where they can be copied.

    @property
    def settings(self) -> Settings:
        """Give the settings as they are now."""
        return self.preferences.settings

    @property
    def page(self) -> Page:
        """Give the page that is on top."""
        return self.pages[-1]

    def view(self, help: tuple[str, ...], **details: Any) -> View:
        """Say how a page is drawn in this window, with its help line and any other details."""
        color = not self.settings.no_color
        return View(self.window, color, palette=self.palette, help=help, **details)

    # The stack.

    def push(self, kind: PageMaker, *details: object) -> None:
        """Make a page, and put it on top. A game under it stands still."""
        page = kind(self, *details)
        if self.pages:
            self.page.pause()
        self.pages.append(page)
        self.keyboard.listener = page

    def back(self) -> None:
        """Take the top page away. To leave the bottom one is to quit."""
        if len(self.pages) == 1:
            self.quit()
        else:
            self.back_to(self.pages[-2])

    def back_to(self, page: Page) -> None:
        """Take away all the pages that are above one."""
        while self.page is not page:
            self.pages.pop().close()
        self.keyboard.listener = page
        page.bind()

    def show_game(self, page: PlayPage) -> None:
        """Put a game in place of every page."""
        while self.pages:
            self.pages.pop().close()
        self.pages.append(page)
        self.keyboard.listener = page
        page.show_results()

    def quit(self) -> None:
        """End the loop."""
        self.done = True

    def close(self) -> None:
        """Let every page finish, from the top down, and put the last game away."""
        with ExitStack() as undo:  # So that one failure skips nothing.
            undo.callback(self.journal.close)
            for page in self.pages:
                undo.callback(page.close)

    # The ways to begin a game.

    def begin(
        self, kept: KeptGame, state: str, again: Challenge | None, folder: str = UNFINISHED
    ) -> PlayPage:
        """Play a game, and put the last one away in a folder."""
        page = PlayPage(self, kept, state, again)
        self.journal.begin(kept, folder)
        self.show_game(page)
        return page

    def new_game(self, setup: Setup, folder: str = UNFINISHED) -> None:
        """Begin afresh, with a new seed unless the player chose one."""
        check_rules(setup)
        seed = random.randrange(10**9) if self.settings.seed is None else self.settings.seed
        replay = same_pieces(setup._replace(seed=seed)).replay
        self.begin(open_replay(replay, new_name()), RUNNING, None, folder)

    def attempt(self, challenge: Challenge, folder: str = UNFINISHED) -> None:
        """Begin a try at a challenge. A position that is under way waits for the first move."""
        kept = open_replay(challenge.replay, new_name(challenge.ending))
        self.begin(kept, READY if challenge.ending else RUNNING, challenge, folder)

    def play_on(self, playback: Playback, folder: str = UNFINISHED) -> None:
        """Practise from a playback's moment, which R goes back to; after the end, from before."""
        if playback.game.state != RUNNING:
            playback = take_back(playback)
        kept = practice_copy(playback.cut())
        self.begin(kept, READY, Challenge(bytes(kept.replay), PRACTICE), folder)

    # What the keyboard and the loop ask of the top page.

    def presses(self, keys: list[Key]) -> Presses:
        """Give the presses that count, one by one, until the player has quit."""
        for press in self.sift(keys):
            if self.done:
                return
            yield press

    def sift(self, keys: list[Key]) -> Presses:
        """Sift the keys that have come, and add the repeats of those that are held down."""
        for key in keys:
            if not self.page.intercept(key):
                for keyboard in self.page.keyboards:
                    yield from keyboard.take(key, self.now, self.settings)
        for keyboard in self.page.keyboards:
            yield from keyboard.catch_up(self.now, self.settings)

    def command(self, key: Key) -> None:
        """Have the top page obey a key that is no move, such as P."""
        is_esc = key.name == "esc"
        meaning = self.page.meaning(key.name)
        depth = len(self.pages)
        quits = meaning == "quit" or (meaning == "back" and depth == 1)
        is_extra = is_esc and quits and self.keyboard.arrived < self.escaped_at + ESC_GRACE
        if is_extra or meaning not in self.page.commands:
            return
        self.pressed = key.name
        self.page.obey(meaning)
        if is_esc and len(self.pages) < depth:
            self.escaped_at = self.keyboard.arrived
        self.pause_if_hidden()

    def fits(self, page: Page) -> bool:
        """Is the window large enough for a page?"""
        width, height = page.window_needed()
        return width <= self.window[0] and height <= self.window[1]

    def pause_if_hidden(self) -> None:
        """Let nothing go on that the player cannot see."""
        if not self.fits(self.page):
            self.page.pause()

    def resize(self, window: tuple[int, int]) -> None:
        """Follow the window."""
        self.window = window
        self.pause_if_hidden()

    def fall(self, elapsed: float) -> None:
        """Let some real milliseconds pass. That may bring another page to the top."""
        page = self.page
        page.fall(elapsed)
        if self.page is not page:
            self.pause_if_hidden()

    def draw(self) -> Frame:
        """Draw the top page, or else ask for room."""
        if self.fits(self.page):
            return self.page.draw()
        return draw_too_small(self.page.window_needed(), self.window, self.page.can_pause)

    def work(self) -> bool:
        """Use the disk, now that the frame is out. True if there may be something new to show."""
        troubles = self.journal.troubles
        self.journal.save()
        if self.must_settle:
            self.must_settle = False
            settle_games(Problems(), ours=self.journal.games)
        return self.page.work() or troubles != self.journal.troubles

    def read_scores(self) -> None:
        """Bring the tables of scores up to date."""
        with self.problems.noting():
            self.scores.read()

    def wait(self) -> float:
        """Give the real milliseconds until something happens without a key; perhaps infinity."""
        wait = min(self.page.wait(), RETRY_TIME if self.journal.troubles else math.inf)
        for keyboard in self.page.keyboards:
            wait = min(wait, keyboard.next_due() - self.now)
        return max(0, wait)


def same_pieces(setup: Setup) -> Challenge:
    """Make a challenge of a game's start. Played anew, it tells every press, whatever its age."""
    return Challenge(format_setup(setup._replace(version=USUAL.version)).encode())


class Page(Controls):
    """How a screen is drawn, what its keys do, and when it next needs waking."""

    can_pause = True

    def __init__(self, app: App) -> None:
        super().__init__(app, app.keyboard)
        self.keyboards = [app.keyboard]
        self.commands: dict[str, Callable[[], object]] = {"quit": app.quit, "back": app.back}
        # A page has these from the one below it: whose keys steer, and the game in play, if any.
        self.rules: Rules = app.page.rules if app.pages else app.settings.rules
        self.kept: KeptGame | None = app.page.kept if app.pages else None

    def bind(self) -> None:
        """Work out the keys, when the page is new or is on top again."""

    def window_needed(self) -> tuple[int, int]:
        """Give the width and height below which the page is not shown, and stays paused."""
        return 0, 0

    def draw(self) -> Frame:
        """Draw it, and change nothing."""
        raise NotImplementedError

    def intercept(self, key: Key) -> bool:
        """See a key just as it came. True keeps it from the keyboards: a paste is never played."""
        return key.kind == PASTED

    def meaning(self, name: str) -> str:
        return self.keys.get(name) or FIXED_KEYS.get(name, "")

    def play_keys(self) -> Keys:
        """Give the keys that the player has in a game under this page's rules."""
        return bind_keys(self.rules, self.app.settings)

    def obey(self, command: str) -> None:
        """Do what a key asks."""
        self.commands[command]()

    def fall(self, elapsed: float) -> None:
        """Let some real milliseconds pass. Only in a game does anything fall."""

    def pause(self, paused: bool = True) -> None:
        """Stop a game's clock, or start it."""

    def work(self) -> bool:
        """Do what can wait until the frame is out. True if the page should be drawn again."""
        return False

    def wait(self) -> float:
        """Give the real milliseconds until the page changes by itself."""
        return math.inf

    def close(self) -> None:
        """Let go of whatever it holds, as it is taken away or the program ends."""

    def goodbye(self) -> str:
        """Give the line to print at the end, if this is the bottom page."""
        return ""


class GamePage(Page):
    """A game on the screen: what playing it and watching it have in common."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        check_rules(game.setup)
        self.game = game
        self.rules = game.rules
        self.least_window = layout_for(game, View(window=(0, 0))).needed
        self.paused = False
        self.speed = 1.0
        self.clock = float(game.time)  # The time of play, which stands still during a pause.
        self.effects = Effects()
        self.help: dict[str, tuple[str, ...]] = {}  # For each state.
        self.commands |= {
            "pause": lambda: self.pause(not self.paused),
            "ghost": partial(app.preferences.toggle_ghost, self.rules),
            "debug": self.toggle_debug,
        }
        self.bind()
        app.log.note(game, game.state, f"start {game.rules.name} seed={game.setup.seed}")

    def state(self) -> str:
        """Give the game's state, or one that only a page knows of."""
        return PAUSED if self.paused and self.game.state == RUNNING else self.game.state

    def window_needed(self) -> tuple[int, int]:
        return self.least_window

    def view(self) -> View:
        """Say how the game is to be drawn."""
        return self.view_with()

    def view_with(self, **details: Any) -> View:
        """Say so, with some details of this kind of page."""
        app = self.app
        state = self.state()
        ghost = app.settings.has_ghost(self.rules)
        view = app.view(self.help[state], ghost=ghost, debug=app.debug, state=state, **details)
        return self.effects.add_to(view, app.now)

    def draw(self) -> Frame:
        return draw_game(self.game, self.view())

    def obey(self, command: str) -> None:
        self.log(command)
        with self.app.problems.noting():
            super().obey(command)

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self.log("")

    def log(self, meaning: str) -> None:
        """Write a line in the log, if the player has asked for one."""
        if self.app.log.path:
            self.app.log.note(self.game, self.state(), meaning)

    def toggle_debug(self) -> None:
        """Show or hide the debug panel."""
        self.app.debug = not self.app.debug

    def notice(self, action: str) -> None:
        """Log what `play` has just done, and show off any clear or feat."""
        self.log("" if action == "end" else action)
        for lock in self.game.new_locks:
            self.effects.notice(lock, self.app.now)

    def wait(self) -> float:
        now = self.app.now
        waits = [until - now for until in self.effects.endings(now)]
        if self.state() == RUNNING:
            waits.append((self.next_time() - self.clock) / self.speed)
        return min(waits, default=math.inf)

    def next_time(self) -> float:
        """Give the time of play at which the block, or the clock on the screen, next changes."""
        due = next_due(self.game)
        if self.game.setup.mode != "marathon":
            due = min(due, next_second(self.clock))
        return due if due == math.inf else math.ceil(due)

    def goodbye(self) -> str:
        numbers = describe(self.game, "Score {score}, lines {lines}, level {level}")
        return f"{numbers}, time {format_time(self.game.time)}."


def next_second(time: float) -> float:
    """Give the time at which a clock of whole seconds next changes."""
    return (time // 1000 + 1) * 1000


class PlayPage(GamePage):
    """The keys play, and the journal keeps each move."""

    HELP = {
        READY: "wall move rotate drop hold undo menu keys quit",
        RUNNING: "wall move rotate drop hold undo menu keys quit",
        PAUSED: "undo restart menu keys quit pause",
        OVER: "undo restart menu quit",
        WON: "undo restart menu quit",
    }
    kept: KeptGame

    def __init__(self, app: App, kept: KeptGame, state: str, again: Challenge | None) -> None:
        game = kept.game
        super().__init__(app, game)
        self.kept = kept
        self.again = again
        timed = game.setup.mode != "marathon" and not game.time
        self.ready = game.state == RUNNING and (timed or state == READY)
        self.pause(state == PAUSED and not self.ready)
        self.warning = ""  # Shown during a pause.
        self.best: str | None = None  # The result to beat, once that has been looked up;
        self.best_game: Game | None = None  # and in a race, the game that gave it.
        self.commands |= {
            "look-away": lambda: self.pause(self.paused or not self.ready),
            "undo": self.undo,
            "restart": self.restart,
            "menu": partial(app.push, Menu),
            "keys": partial(app.push, KeysPage, self.rules),
        }

    def bind(self) -> None:
        self.keys = self.play_keys()
        self.help = {state: format_help(self.keys, text) for state, text in self.HELP.items()}
        self.help[PAUSED] = tuple(item.replace("pause", "play") for item in self.help[PAUSED])
        self.hint = self.write_hint()

    def work(self) -> bool:
        if self.best is not None:
            return False
        self.app.read_scores()
        self.look_up_best()
        return bool(self.best)

    def look_up_best(self) -> None:
        """Find the result to beat, and in a race like this one, how that game went."""
        setup = self.game.setup
        table = self.app.scores.best(self.rules, setup.mode)
        self.best = ""
        if not table or not (table[0].score or table[0].lines or setup.mode in RACES):
            return
        best = table[0]
        self.best = best.result(with_points=False)
        if best.path and setup.mode in RACES and not (setup.size or setup.rows):
            with suppress(BadInput):
                self.best_game = run_kept(game_path(FINISHED, best.path))

    def state(self) -> str:
        return READY if self.ready and not self.paused else super().state()

    def view(self) -> View:
        notes = []
        if self.kept.trouble:
            notes.append("> Game not being kept")
        if self.warning and self.paused:
            notes.append(self.warning)
        return self.view_with(
            notes=tuple(notes),
            hint=self.hint,
            practice=PRACTICE in self.kept.name,
            best=self.best or "",
            lead=find_lead(self.game, self.best_game) if self.best_game else None,
        )  # fmt: skip

    def write_hint(self) -> str:
        """Point a newcomer to the menu. Whoever plays `modern` is none."""
        if not self.app.settings.hint or self.rules is MODERN:
            return ""
        keys = name_keys(self.keys, "menu")
        return f"{keys[0]} for today's modern rules, sprints and more" if keys else ""

    def fall(self, elapsed: float) -> None:
        if self.live_game() and not self.ready:
            self.clock += elapsed
            play(self.game, int(self.clock))
            self.log("")
            if self.game.new_locks or self.game.state != RUNNING:  # A replay has no other falls.
                self.keyboard.note_locks(self.game, self.app.now, by_itself=True)
                self.follow_up("end")

    def live_game(self) -> Game | None:
        return self.game if self.game.state == RUNNING and not self.paused else None

    def follow_up(self, action: str) -> None:
        self.ready = False
        self.notice(action)
        self.app.journal.add(self.kept, int(self.clock), action)
        self.show_results()

    def show_results(self) -> None:
        """If the game has ended, file it and say how it went."""
        if self.game.state != RUNNING:
            self.app.journal.put_away(FINISHED)
            self.app.push(Ending, self)

    def restart(self) -> None:
        """Leave this game for another try at its challenge, or else for new pieces."""
        if self.again:
            self.app.attempt(self.again, RESTARTED)
        else:
            self.app.new_game(self.game.setup, RESTARTED)

    def undo(self) -> None:
        """Take the last piece back. That is done in a copy, unless this game is one already."""
        if not self.game.locked:
            return
        history = take_back(self.kept.history)
        if PRACTICE in self.kept.name:
            self.app.journal.shorten(self.kept, history)
            self.app.show_game(PlayPage(self.app, self.kept, READY, self.again))
        else:
            self.app.begin(practice_copy(history), READY, self.again, RESTARTED)

    def goodbye(self) -> str:
        if folder_of(self.kept.path) == UNFINISHED:
            return super().goodbye() + " To go on, use --resume."
        return super().goodbye()


class WatchPage(GamePage):
    """Events play themselves, and the keys pause them, change their speed, or seek."""

    def __init__(self, app: App, playback: Playback, pace: int, end: Game | None) -> None:
        super().__init__(app, playback.game)
        self.playback = playback
        self.pace = pace  # The least time between two events.
        self.end = end  # Only a file has an end.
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
            "play-on": self.play_on,
            "keys": lambda: app.push(KeyList, self.keys),
        }

    def bind(self) -> None:
        bound = {}
        for name, meaning in self.app.settings.bind:
            if meaning in ARROW_FOR:  # It does what that arrow does.
                bound[name] = WATCH_KEYS[ARROW_FOR[meaning]]
            elif meaning in WATCH_KEYS.values() or meaning == "none":
                bound[name] = meaning
        self.keys = bound | WATCH_KEYS | bound  # The player's come first too, for the help line.
        help = format_help(self.keys, "faster slower step-back step pause play-on keys quit")
        self.help = dict.fromkeys([RUNNING, *BANNERS], help)

    def state(self) -> str:
        at_the_end = self.game.state == RUNNING and not self.playback.has_more()
        return ENDED if at_the_end else super().state()

    def view(self) -> View:
        pieces = str(self.game.locked)
        time = format_seconds(self.game.time)
        bar = []
        if self.end:
            pieces += f"/{self.end.locked}"
            time += f"/{format_seconds(self.end.time)}"
            tenths = int(10 * self.game.time / self.end.time) if self.end.time else 10
            bar = [("#" * tenths).ljust(10, "-")]
        stats = Stat("Speed", f"x{self.speed:g}"), Stat("Pieces", pieces), Stat("Time", time)
        return self.view_with(notes=(*stats, *bar))

    def next_time(self) -> float:
        due = min(next_due(self.game), self.playback.next_event(), next_second(self.clock))
        return math.ceil(due)

    def fall(self, elapsed: float) -> None:
        if self.state() != RUNNING:
            return
        playback = self.playback
        self.clock += elapsed * self.speed
        while playback.has_more() and min(playback.next_event(), self.game.time + 1) <= self.clock:
            action = playback.advance(int(self.clock))
            self.notice(action)
            if action and self.pace and playback.has_more():
                self.clock = min(self.clock, playback.next_event() - self.pace)

    def skip(self, unit: str, amount: float) -> None:
        """Go forward or back by some events, pieces or time."""
        self.playback.seek(unit, self.playback.place(unit) + amount)
        self.game = self.playback.game
        self.clock = self.game.time
        self.effects = Effects()
        self.pause(self.paused or unit != "time")

    def hurry(self, factor: float) -> None:
        """Change the speed, within limits."""
        self.speed = min(max(self.speed * factor, 0.125), 64)

    def play_on(self) -> None:
        """Take over from the moment that is showing."""
        self.app.play_on(self.playback)


def watch_replay(app: App, kept: KeptGame) -> WatchPage:
    """Make the page that shows a game from its start."""
    return WatchPage(app, kept.history.restarted(), 0, kept.game)


# ---- Companions: packages that may stand beside this file, and add pages to it -------------------

COMPANIONS = {  # A row's label; the package; a function in its companion.py; and why.
    "Versus": ("tetris_versus", "menu_page", "Play the computer, or a friend."),
    "Coach": ("tetris_coach", "menu_page", "Reviews of your games, drills, and your progress."),
    "Review it": ("tetris_coach", "review_page", ""),
    "Finesse": ("tetris_coach", "result_rows", ""),
}


def own_folder() -> str:
    """Give the folder, or the archive, that this file is in."""
    return os.path.dirname(os.path.realpath(__file__))


def has_companion(label: str) -> bool:
    """Is a row's package here? One that is elsewhere may be of another version."""
    from importlib.machinery import PathFinder  # Here, so that no start waits for it.

    package, _, _ = COMPANIONS[label]
    found = PathFinder.find_spec(package, [own_folder()])
    return bool(found and found.origin)


def companion_rows(app: App, label: str, *details: object) -> list[Row]:
    """List the row that opens a companion's page, if its package is here."""
    _, _, about = COMPANIONS[label]
    row = Row(label, "", lambda: app.push(import_companion(label), *details), about)
    return [row] if has_companion(label) else []


def import_companion(label: str) -> Callable[..., Any]:
    """Import a row's package, and give the function that serves the row."""
    from importlib import import_module

    package, name, _ = COMPANIONS[label]
    # Run as a script, this file is "__main__". Importing it again would make a second BadInput.
    sys.modules.setdefault("tetris", sys.modules[__name__])
    if own_folder() not in sys.path:
        sys.path.insert(0, own_folder())
    function: Callable[..., Any] = getattr(import_module(f"{package}.companion"), name)
    return function


# ---- Lists ---------------------------------------------------------------------------------------

DIGITS = "0123456789"
CHARACTERS = "".join(chr(code) for code in range(33, 127))  # All that ASCII prints.
LONGEST_TYPING = 300


class ListPage(Page):
    """A title, some rows and a cursor. The rows are made afresh from what is true now."""

    title = ""
    width = PAGE_WIDTH
    has_logo = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = 0  # Among the rows that can be chosen.
        self.message = ""
        self.typed: str | None = None  # While something is being typed into the cursor's row.
        self.commands |= {
            "previous": partial(self.move, -1),
            "next": partial(self.move, 1),
            "less": partial(self.change, -1),
            "more": partial(self.change, 1),
            "choose": self.choose,
            "menu": app.back,
            "cancel": self.stop_typing,
        }
        self.bind()

    def rows(self) -> list[Row]:
        """List the rows."""
        raise NotImplementedError

    def bind(self) -> None:
        self.keys = {}
        for name, meaning in self.play_keys().items():
            self.keys[name] = LIST_KEYS[ARROW_FOR[meaning]] if meaning in ARROW_FOR else meaning
        self.keys |= LIST_KEYS  # No binding can take these away.

    def chosen(self, rows: list[Row]) -> int:
        """Give the index of the cursor's row."""
        choices = [index for index, row in enumerate(rows) if row.choose] or [-1]
        return choices[self.cursor % len(choices)]

    def chosen_row(self) -> Row:
        """Give the cursor's row."""
        rows = self.rows()
        return rows[self.chosen(rows)]

    def draw(self) -> Frame:
        rows = self.rows()
        chosen = self.chosen(rows)
        view = self.app.view(self.list_help(rows[chosen]))
        about = self.message.strip() or rows[chosen].about
        if self.typed is not None:
            rows = [*rows[:chosen], self.typing_row(rows, chosen), *rows[chosen + 1 :]]
        return self.arrange(view, draw_list(view, self.title, rows, chosen, about, self.width))

    def list_help(self, row: Row) -> tuple[str, ...]:
        """Say what the keys do, with the cursor on a row."""
        if self.typed is not None:
            return "Backspace erase", "Enter done", "Esc cancel"
        if row.typable == CHARACTERS:  # Even Q is typed.
            return "Type it", "Arrows choose", "Enter go", "Esc back"
        return "Arrows choose", "Enter go", "Esc back", *format_help(self.keys, "quit")

    def arrange(self, view: View, lines: list[Line]) -> Frame:
        """Place the list in the window, with whatever goes with it."""
        return draw_menu(view, lines) if self.has_logo else draw_page(view, lines)

    def meaning(self, name: str) -> str:
        if self.typed is None:
            return super().meaning(name)
        return TYPING_KEYS.get(name) or FIXED_KEYS.get(name, "")

    def obey(self, command: str) -> None:
        self.message = ""
        try:
            super().obey(command)
        except BadInput as error:
            self.message = str(error)

    def move(self, step: int) -> None:
        """Go to the row above or below."""
        self.finish_typing()
        choices = [row for row in self.rows() if row.choose]
        self.cursor = (self.cursor + step) % max(1, len(choices))

    def choose(self) -> None:
        """Do what the cursor's row says."""
        if self.typed is not None:
            self.finish_typing()
        elif choose := self.chosen_row().choose:
            choose()

    def change(self, step: int) -> None:
        """Change the value in the cursor's row, if it has one."""
        if change := self.chosen_row().change:
            change(step)

    # Rows that are typed into.

    def field(
        self,
        label: str,
        value: str,
        accept: Callable[[str], object],
        about: str,
        choose: Callable[[], object] | None = None,
    ) -> Row:
        """Make a row for any text. Its `accept` may refuse that with BadInput."""
        choose = choose or partial(self.start_typing, value)
        return Row(label, value, choose, about, accept=accept, typable=CHARACTERS)

    def intercept(self, key: Key) -> bool:
        """Type a character at once: only a command has to be told from a held key."""
        if key.kind == PASTED:
            self.paste(key.name)
            return True
        return key.kind != RELEASE and self.edit(key.name)

    def edit(self, name: str) -> bool:
        """Type a key, or rub one out. False if the key is not for that."""
        text = " " if name == "space" else name
        if len(text) != 1 and name != "backspace":
            return False
        row = self.chosen_row()
        if name == "backspace" and row.accept:
            before = row.value if self.typed is None else self.typed
            self.start_typing(before[:-1])
        elif self.typed is not None or text in row.typable:
            self.start_typing((self.typed or "") + text)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        """Take a pasted text, if there is somewhere to put it."""
        if self.chosen_row().accept:
            self.start_typing((self.typed or "") + " ".join(text.split()))

    def start_typing(self, text: str) -> None:
        """Show a text in the cursor's row, to be typed on from."""
        self.typed = text[:LONGEST_TYPING]
        self.message = ""

    def stop_typing(self) -> None:
        """Show the row's own value again."""
        self.typed = None

    def finish_typing(self) -> None:
        """Hand over what was typed, if anything. If it is refused, typing goes on."""
        accept = self.chosen_row().accept
        if accept and self.typed is not None:
            accept(self.typed.strip())
        self.stop_typing()

    def typing_row(self, rows: list[Row], chosen: int) -> Row:
        """Make the row that shows the end of what is being typed."""
        labels = [row.label for row in rows if row.value] + [rows[chosen].label]
        room = min(self.width, self.app.window[0] - 1) - max(map(len, labels)) - 8
        return rows[chosen]._replace(value=f"{self.typed}_"[-max(1, room) :], change=None)

    # Rows that are settings.

    def option(self, label: str, name: str, values: Sequence[Any], now: Any, about: str) -> Row:
        """Make a row that steps through a setting's values. Enter goes to the next."""
        change = partial(self.step_value, name, values, now)
        return Row(label, format_value(now), partial(change, 1), about, change)

    def number(self, label: str, name: str, values: range, now: int, about: str) -> Row:
        """Make a row for a setting that can be stepped through, or typed."""
        return self.option(label, name, values, now, about)._replace(
            choose=partial(self.start_typing, ""),
            accept=partial(self.accept_number, name),
            typable=DIGITS,
        )

    def step_value(self, name: str, values: Sequence[Any], now: Any, step: int) -> None:
        """Go to a setting's next or previous value. Words go round, but numbers have ends."""
        index = values.index(now) + step
        if 0 <= index < len(values) or not isinstance(values, range):
            self.remember(name, values[index % len(values)])

    def accept_number(self, name: str, text: str) -> None:
        """Take a typed number, which is read as its flag's would be."""
        if text:
            value = FLAGS[name].parse(text)
            self.stop_typing()  # It holds for this run, even if it cannot be remembered.
            self.remember(name, value)

    def remember(self, name: str, value: object) -> None:
        """Change a setting, and say so if that will not last."""
        self.app.preferences.change(name, value)
        if rival := self.app.preferences.rival(name, value):
            self.message += f" For this run only: {rival} wins at the start."

    def go_on(self, path: str) -> None:
        """Continue a kept game, which may be the very one that is under this page."""
        if self.kept and self.kept.name == os.path.basename(path):
            self.app.back_to(self.app.pages[0])
            self.app.page.pause(False)
        else:
            self.app.begin(self.app.journal.reopen(path), PAUSED, None)


def text_rows(text: str) -> list[Row]:
    """Make rows that only show a text."""
    return [Row(line) for part in text.splitlines() for line in wrap(part, LIST_WIDTH)]


class Menu(ListPage):
    """What to play next, and the way to the other pages."""

    title = "TETRIS"
    has_logo = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        with suppress(BadInput):  # If this cannot be remembered, the hint only comes again.
            if app.settings.hint:
                app.preferences.change("hint", False)
        self.unfinished = self.find_unfinished()
        app.read_scores()

    def find_unfinished(self) -> Score | None:
        """Find the game to offer: the one in play, or an older one if that has not begun."""
        ours = None
        if self.kept and self.kept.game.state == RUNNING:
            ours = make_score(self.kept.game, self.kept.name)
        if not ours or not ours.can_go_on():
            with self.app.problems.noting():
                return next(games_to_continue(Problems()), ours)
        return ours

    def rows(self) -> list[Row]:
        app = self.app
        return [
            *self.continue_rows(),
            *self.new_game_rows(),
            *companion_rows(app, "Versus"),
            *companion_rows(app, "Coach"),
            Row("Games and scores", "", partial(app.push, GamesPage), "Every game is kept."),
            Row("Settings and keys", "", partial(app.push, SettingsPage, app.settings.rules)),
            Row("Quit", "", app.quit),
        ]

    def continue_rows(self) -> list[Row]:
        """List the row that goes on with a game, if there is one."""
        score = self.unfinished
        if not score:
            return []
        text = f"{score.rules} {score.mode}, {score.result()}"
        return [Row("Continue", text, partial(self.go_on, score.path), score.about())]

    def new_game_rows(self) -> list[Row]:
        """List what the next game will be. Enter on any of these rows starts it."""
        settings = self.app.settings
        rules, mode = settings.rules, settings.mode
        table = self.app.scores.best(rules, mode)
        record = f" Your best: {table[0].result()}." if table else ""
        if reason := why_unusual(self.next_setup()):
            record = f" Unranked: {reason}."
        rows = [
            Row("New game", f"{format_value(rules)} {mode}", about=MODES[mode] + record),
            self.option("Rules", "rules", list_rules(), rules, rules.about + record),
            self.option("Mode", "mode", list(MODES), mode, MODES[mode] + record),
            self.number("Level", "level", range(1, 100), settings.level, "Higher is faster."),
        ]
        return [row._replace(choose=self.new_game) for row in rows]

    def next_setup(self) -> Setup:
        """Give what is chosen, without any --pieces that its rules lack."""
        setup = self.app.settings.setup()
        lacking = set(setup.pieces) - set(setup.rules.shapes)
        return setup._replace(pieces="") if lacking else setup

    def new_game(self) -> None:
        """Start what is chosen."""
        self.app.new_game(self.next_setup())


def list_figures(game: Game, finesse: list[Row]) -> list[Row]:
    """List a game's figures, for its results."""
    clears = [min(lock.rows, 4) for lock in game.locks]
    single, double, triple, tetris = (clears.count(rows) for rows in (1, 2, 3, 4))
    rows = [
        Row("Score", f"{game.score:,} at level {game.level}"),
        Row("Lines", f"{game.lines} in {format_time(game.time)}"),
        Row("Pieces", f"{game.locked}, at {format_pace(game.locked, game.time)} a second"),
        Row("Keys a piece", format_presses(game)),
        *finesse,
        Row("Clears", f"single {single:<5} double {double}"),
        Row("", f"triple {triple:<5} tetris {tetris}"),
    ]
    if game.rules.bonuses:
        spins = [lock for lock in game.locks if lock.spin]
        rows.append(Row("T-spins", str(len(spins))))
    rows.append(Row("Seed", str(game.setup.seed)))
    return rows


def format_presses(game: Game) -> str:
    """Write how many presses a piece took."""
    if game.setup.version == 1:
        return "not known for this game"
    return f"{game.presses / game.locked:.2f}" if game.locked else "-"


class Results(ListPage):
    """How a game went, beside its well."""

    RECORD = "Your record"

    def __init__(self, app: App, shown: KeptGame) -> None:
        super().__init__(app)
        check_rules(shown.game.setup)
        app.read_scores()
        self.shown = shown
        self.score = make_score(shown.game)
        self.title = f"{BANNERS.get(self.score.state, 'UNFINISHED')}  {self.score.result()}"
        self.verdict = "This game has not ended." if self.score.state == RUNNING else self.judge()
        self.commands["undo"] = self.undo
        self.finesse = [Row("Finesse", "...")] if has_companion("Finesse") else []
        self.coaching = self.ask_coach()

    def ask_coach(self) -> Iterator[list[Row]]:
        """Have the coach count the faults of finesse, a little at a time, if there is a coach."""
        if self.finesse:
            yield from import_companion("Finesse")(bytes(self.shown.replay))

    def work(self) -> bool:
        rows = next(self.coaching, None)
        self.finesse = rows or self.finesse
        return rows is not None

    def undo(self) -> None:
        """Practise from before the last piece. If this is the game in play, it is given up."""
        folder = RESTARTED if self.shown is self.kept else UNFINISHED
        self.app.play_on(take_back(self.shown.history), folder)

    def judge(self) -> str:
        """Compare the game with the others. It may be in the table already."""
        if reason := why_unranked(self.shown.game, self.shown.name):
            return f"This game is unranked:\n{reason}."
        score = self.score
        name = self.shown.name
        table = self.app.scores.best(self.shown.game.rules, score.mode)
        above = takewhile(lambda other: other.path != name, table)
        place = 1 + sum(other.rank() <= score.rank() for other in above)
        rivals = [other for other in table if other.path != name]
        if place > 10:
            return f"Your best is {rivals[0].result()}."
        if place > 1:
            return f"Number {place}. Your best is {rivals[0].result()}."
        if score.score <= 0 and not score.lines:
            return "No points, so no record."
        if not rivals:
            return self.RECORD
        if score.mode in RACES:
            return f"{self.RECORD}, by {(rivals[0].time - score.time) / 1000:.2f} s"
        return f"{self.RECORD}, beating {rivals[0].result()}"

    def rows(self) -> list[Row]:
        rows = text_rows(self.verdict)
        if self.shown.trouble:
            rows.append(Row("This game is not being kept."))
        elif len(rows) == 1:  # A gap, in place of a second line.
            rows.append(Row())
        return [*rows, *list_figures(self.shown.game, self.finesse), Row(), *self.choices()]

    def choices(self) -> list[Row]:
        """List what can be done next."""
        app = self.app
        keys = name_keys(self.keys, "undo")
        undo = f"Take back a piece ({keys[0]})" if keys else "Take back a piece"
        return [
            *companion_rows(app, "Review it", bytes(self.shown.replay)),
            Row("Watch it", "", partial(app.push, watch_replay, self.shown)),
            Row("Same pieces again", "", partial(app.attempt, same_pieces(self.shown.game.setup))),
            Row(undo, "", self.commands["undo"]),
        ]

    def arrange(self, view: View, lines: list[Line]) -> Frame:
        layout = layout_for(self.shown.game, view)
        well = [] if layout.too_small else draw_well(self.shown.game, view, layout)
        return draw_page(view, lines, well)


class Ending(Results):
    """The results of the game that has just been played."""

    RECORD = "New record"

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(app, page.kept)
        self.page = page
        self.opened = app.now
        self.commands |= {name: page.commands[name] for name in ("undo", "restart", "menu")}

    def choices(self) -> list[Row]:
        return [
            Row("Play again", "", self.play_again),
            *super().choices(),
            Row("Menu", "", self.commands["menu"]),
        ]

    def play_again(self) -> None:
        """Deal new pieces, unless that would lose a position that is being practised."""
        if self.page.again and self.page.again.ending:
            self.page.restart()
        else:
            self.app.new_game(self.page.game.setup)

    def choose(self) -> None:
        if self.app.now >= self.opened + ENTER_GRACE:
            super().choose()


class GamesPage(ListPage):
    """The unfinished games, the latest, the best of each rule set and mode, and the restarted."""

    title = "GAMES AND SCORES"
    width = PAGE_WIDTH + 8  # For the hour, where the window has room.

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.read_scores()
        self.shown = 4  # Of each list. Only those are read, however many are kept.
        self.look_up()

    def look_up(self) -> None:
        """Read the lists."""
        self.scores: dict[str, Score] = {}  # By path. A game that cannot be read has none.
        latest = [file.path for file in list_games([FINISHED])[: self.shown + 1]]
        self.read(latest)
        self.lists = {"Unfinished": self.longest(PLAYING, UNFINISHED), "Latest": latest}
        self.tables = {}
        for (rules, mode), table in sorted(self.app.scores.tables.items()):
            best = [self.locate(score) for score in table]
            self.tables[f"Best of {rules} {mode}"] = best
            self.scores |= {score.path: score for score in best}  # One date, in either list.
        self.restarted = self.longest(RESTARTED)

    def locate(self, score: Score) -> Score:
        """Give a score the whole path of its replay, in place of its name."""
        return score._replace(path=game_path(FINISHED, score.path)) if score.path else score

    def read(self, paths: list[str]) -> None:
        """Sum some games up. The disk may not have all of one that is ours."""
        for path in paths:
            if ours := self.app.journal.games.get(os.path.basename(path)):
                self.scores[path] = make_score(ours.game, path)
            else:
                with suppress(BadInput):
                    self.scores[path] = describe_game(path)

    def longest(self, *folders: str) -> list[str]:
        """List games from the longest down. Their sizes find those, without opening every one."""
        files = sorted(list_games(folders), key=lambda file: file.size, reverse=True)
        paths = [file.path for file in files[: 3 * self.shown]]
        self.read(paths)
        return sorted(paths, key=self.pieces_in, reverse=True)

    def pieces_in(self, path: str) -> int:
        """Count a game's pieces, as far as is known."""
        return self.scores[path].locked if path in self.scores else 0

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for heading, paths in self.lists.items():
            self.add_list(rows, heading, [self.game_row(path) for path in paths])
        for heading, table in self.tables.items():
            best = [self.row(f"{place:2}.", score) for place, score in enumerate(table, start=1)]
            self.add_list(rows, heading, best)
        self.add_list(rows, "Restarted", [self.game_row(path) for path in self.restarted])
        return rows or [Row("No games yet. Each is kept from its first lock.")]

    def add_list(self, rows: list[Row], heading: str, games: list[Row]) -> None:
        """Add the first games of a list, under a heading."""
        if games:
            rows += [Row(), Row(heading), *games[: self.shown]]
        if len(games) > self.shown:
            rows.append(Row("More...", "", partial(self.show_more, heading)))

    def game_row(self, path: str) -> Row:
        """Make a game's row. One that cannot be read is still listed, so that it can be found."""
        if path not in self.scores:
            look = partial(self.app.push, KeptPage, path, None)
            return Row("This game cannot be read", "", look, os.path.basename(path))
        score = self.scores[path]
        return self.row(f"{score.rules} {score.mode}"[:16], score)

    def row(self, label: str, score: Score) -> Row:
        """Make the row of a score."""
        when = score.when()
        if score.is_practice():
            last = "PRACTICE"
        else:
            last = when if self.app.window[0] > self.width else score.date
        look = partial(self.app.push, KeptPage, score.path, score)
        return Row(label, f"{score.result():>14} {last}", look, f"{score.about()} {when}")

    def show_more(self, heading: str) -> None:
        """Lengthen every list, and keep the cursor on the first new game of this one."""
        first_new = self.shown
        self.shown *= 3
        self.look_up()
        above = takewhile(lambda row: row.label != heading, self.rows())
        self.cursor = len([row for row in above if row.choose]) + first_new


class KeptPage(ListPage):
    """What can be done with one kept game. It has no score if it cannot be read."""

    def __init__(self, app: App, path: str, score: Score | None) -> None:
        super().__init__(app)
        self.score = score
        self.title = f"{score.rules} {score.mode}  {score.result()}" if score else "UNREADABLE"
        self.path = whereabouts(path)

    def rows(self) -> list[Row]:
        true_path = os.path.realpath(self.path)
        if not self.score:
            return [
                Row("Show what is wrong with it", "", self.look),
                Row("Its file", "", self.show_path, true_path),
            ]
        rows = [*text_rows(self.score.about()), Row(self.score.when()), Row()]
        if not os.path.isfile(whereabouts(self.path)):
            return [*rows, Row("There is no replay of this game.")]
        if self.score.state == RUNNING:
            rows.append(Row("Continue", "", partial(self.go_on, self.score.path)))
        app = self.app
        return [
            *rows,
            *[row._replace(choose=self.review) for row in companion_rows(app, "Review it")],
            Row("Watch it", "", lambda: app.push(watch_replay, self.look())),
            Row("Results", "", lambda: app.push(Results, self.look())),
            Row("Same pieces again", "", lambda: app.attempt(same_pieces(self.look().game.setup))),
            Row("Its file, to send to a friend", "", self.show_path, true_path),
        ]

    def look(self) -> KeptGame:
        """Read the game."""
        return self.app.journal.look_at(self.path)

    def review(self) -> None:
        """Hand the game to the coach."""
        self.app.push(import_companion("Review it"), self.app.journal.replay_of(self.path))

    def show_path(self) -> None:
        """Have the path printed whole, on one line, where the mouse can copy it."""
        true_path = os.path.realpath(self.path)
        self.app.last_words.append(true_path)
        self.message = f"{true_path} will be printed when you quit."


class SettingsPage(ListPage):
    """Timings, and the looks and keys of one rule set."""

    NO_RELEASES = (
        "This terminal reports no key releases, so DAS, ARR and Soft drop do nothing here, "
        "but for a Soft drop of 0. kitty, foot, Ghostty, iTerm2, Alacritty and Windows do better."
    )

    def __init__(self, app: App, subject: Rules) -> None:
        super().__init__(app)
        self.subject = subject
        self.title = f"SETTINGS  {format_value(subject)}"

    def rows(self) -> list[Row]:
        keys = partial(self.app.push, KeysPage, self.subject)
        rows = [
            *self.timing_rows(),
            *self.look_rows(),
            Row("Keys", "", keys, "See and change what each key does."),
            Row("Restore the defaults", "", self.restore, "Of everything here, the keys too."),
        ]
        if not self.app.keyboard.has_releases:
            rows += [Row(), *text_rows(self.NO_RELEASES)]
        return rows

    def timing_rows(self) -> list[Row]:
        """List the timings of held keys."""
        settings = self.app.settings
        times = range(LONGEST_TIMING + 1)
        das = "Type the delay: milliseconds before a held Left or Right repeats."
        arr = "Type the repeat: milliseconds between its moves. 0 goes straight to the wall."
        down = "Type the milliseconds a row while Down is held. 0 goes straight to the floor."
        return [
            self.number("DAS", "das", times, settings.das, das),
            self.number("ARR", "arr", times, settings.arr, arr),
            self.number("Soft drop", "soft-drop", times, settings.soft_drop, down),
        ]

    def look_rows(self) -> list[Row]:
        """List the ghost and the colours, each as a yes or a no."""
        settings = self.app.settings
        name = format_value(self.subject)
        has_ghost = settings.has_ghost(self.subject)
        answers = [(name, False), (name, True)]
        about = f"Show where the block would land, in {name}."
        ghost = self.option("Ghost", "ghost", answers, (name, has_ghost), about)
        color = self.option("Colour", "no-color", [False, True], settings.no_color, "Or glyphs.")
        return [
            ghost._replace(value=format_value(has_ghost)),
            color._replace(value=format_value(not settings.no_color)),
        ]

    def restore(self) -> None:
        """Go back to the defaults, and say so if that will not last."""
        preferences = self.app.preferences
        try:
            preferences.restore()
        finally:
            self.bind()
        self.message = "The defaults are back."
        for source, values in preferences.sources.items():
            if any(name in values for name in preferences.TUNING):
                self.message = f"For this run only: {source} wins at the start."


class KeyList(ListPage):
    """What each key does on the page below."""

    title = "KEYS"

    def __init__(self, app: App, listed: Keys) -> None:
        super().__init__(app)
        self.listed = listed
        self.commands["keys"] = app.back

    def rows(self) -> list[Row]:
        rows = []
        for meaning in dict.fromkeys(self.listed.values()):  # Each once, in order.
            if meaning != "none":
                label = meaning.replace("-", " ").capitalize()
                rows.append(Row(label, " ".join(name_keys(self.listed, meaning))))
        return rows


class KeysPage(ListPage):
    """What each key does in play, under one rule set. A key is bound by pressing it."""

    NEEDED = ("menu", "pause", "quit")  # Without a key for these, the player could be locked out.
    UNBINDABLE = (
        "That key cannot be bound: take an arrow, Space, Enter, Tab, Backspace, "
        "or an ASCII letter, digit or sign."
    )
    NO_SHIFT = "Shift cannot work here: this terminal sends nothing when Shift alone is pressed."

    def __init__(self, app: App, subject: Rules) -> None:
        super().__init__(app)
        self.subject = subject
        self.title = f"KEYS  {format_value(subject)}"
        self.listening = False
        self.commands |= {"keys": app.back, "bind": self.give}

    def rows(self) -> list[Row]:
        keys = bind_keys(self.subject, self.app.settings)
        about = "Enter, and then a key: that adds the key, or takes it away if it is listed."
        if "shift" in keys and not self.app.keyboard.has_releases:
            about = self.NO_SHIFT
        return [
            Row(label, " ".join(name_keys(keys, meaning)) or "-", self.listen, about)
            for meaning, label in MEANINGS.items()
        ]

    def subject_meaning(self) -> str:
        """Give the meaning that the cursor is on."""
        return list(MEANINGS)[self.cursor]

    def listen(self) -> None:
        """Take the next key as itself, whatever it means."""
        self.listening = True
        self.message = f"Press the key now. Esc cancels; to bind Esc, use {self.esc_flag()}."
        if not self.app.keyboard.has_releases:
            self.message += " " + self.NO_SHIFT

    def esc_flag(self) -> str:
        """Write the flag that gives Esc the cursor's meaning."""
        return f"--bind esc={self.subject_meaning()}"

    def meaning(self, name: str) -> str:
        if self.listening and Key(name) not in NEWS:
            return FIXED_KEYS.get(name, "bind")
        return super().meaning(name)

    def intercept(self, key: Key) -> bool:
        if not self.listening or key.name != "shift" or key.kind == PASTED:
            return super().intercept(key)
        if key.kind == RELEASE:  # Until then, it may have been on the way to a sign such as "<".
            self.app.command(key)
        return True

    def give(self) -> None:
        """Give a key the cursor's meaning, or take that from it, and tell of any clash."""
        self.listening = False
        name = self.app.pressed
        if name == "esc":
            raise BadInput(f"Nothing has changed. To bind Esc, use {self.esc_flag()}.")
        if len(name) > 1 and name not in NAMED_KEYS:
            raise BadInput(self.UNBINDABLE)
        keys = bind_keys(self.subject, self.app.settings)
        old, new = keys.get(name, ""), self.subject_meaning()
        others = [other for other in name_keys(keys, old) if other not in (name.title(), "Esc")]
        if old in self.NEEDED and not others:
            raise BadInput(f"Clash: {name.title()} is the only key for {MEANINGS[old]}.")
        if old and old != new:
            left = " ".join(others) or "no key"
            self.message = f"Clash: {name.title()} was {MEANINGS[old]}, which now has {left}."
        try:
            self.remember("bind", (name, "none" if old == new else new))
        finally:
            self.bind()


# ==================================================================================================
# 10. The command line: starting, waiting and ending
# ==================================================================================================

LATE = 500  # If we wake later than this, the machine was asleep, and that time is not played.
REPAINTING = {CONTINUED, Key("ctrl-l"), Key("ctrl-l", PRESS)}


def prepare_to_sleep(screen: Screen, app: App) -> float:
    """See to the disk and the window, now that the frame is out. Give the time to sleep for."""
    has_news = app.work()
    window = screen.console.size()
    if window != app.window:
        app.resize(window)
        screen.forget()
        return 0
    return 0 if has_news else app.wait()


def wake_up(screen: Screen, app: App, keys: list[Key], wait: float) -> float:
    """Look at the clock and at the console's news. Give the time that is to be played."""
    before = app.now
    app.now = 1000 * perf_counter()
    if CONTINUED in keys:
        app.page.pause()
    if REPAINTING.intersection(keys):
        screen.console.write(STYLE.format(0))  # Another program may have left its colours on.
        screen.forget()
    return min(app.now - before, wait + LATE)


@contextmanager
def keeping_games(console: Console, app: App) -> Iterator[None]:
    """However the loop ends, put the games away, and let no signal break into that."""
    try:
        console.looping = True
        yield
    finally:
        console.looping = False
        app.close()


def run(preferences: Preferences, begin: Callable[[App], object], program: str = "tetris") -> None:
    """Have `begin` make the first page, use the console, and then say how it went."""
    with open_console(preferences.settings.legacy_console) as console, ExitStack() as undo:
        app = App(preferences, console.size(), console.palette)
        begin(app)
        app.pause_if_hidden()
        console.catch_signals(undo, before_suspending=lambda: app.page.pause())
        undo.callback(say_goodbye, app, program)
        use_console(console, app)


def spell_out(text: str) -> str:
    """Spell out any control character, so that what a user wrote cannot steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def complain(message: str, program: str = "tetris") -> None:
    """Tell the user, if they are still there."""
    with suppress(OSError):
        print(f"{program}: {spell_out(message)}", file=sys.stderr)


def say_goodbye(app: App, program: str = "tetris") -> None:
    """Print the result in one line, and then all that could not be said on the screen."""
    if line := app.pages[0].goodbye():
        print(line, flush=True)
    for message in dict.fromkeys(app.last_words + app.problems):
        complain(message, program)


class Answered(Exception):
    """The command line asked only for --help or --version, which has been printed."""


class Command:
    """How a program reads its flags and files, and how it ends. Each fills in `execute`."""

    start = "python tetris.py"  # How it is run in a clone.

    def __init__(self, name: str) -> None:
        self.name = name

    def execute(self, arguments: Sequence[str]) -> int:
        """Do what the command line asks, and return the exit status."""
        raise NotImplementedError

    def main(self, arguments: Sequence[str] | None = None) -> int:
        """Execute it, and turn whatever stops it into one line and an exit status."""
        try:
            status = 0
            with suppress(Answered):
                status = self.execute(sys.argv[1:] if arguments is None else arguments)
            print(end="", flush=True)  # Now, while a failure can still be caught.
            return status
        except NoTerminal as error:
            return self.fail(f"{error}. {self.advise_on_terminal()}")
        except BadInput as error:
            return self.fail(str(error))
        except KeyboardInterrupt as error:  # Outside the game, or in a loop that would not end.
            return self.fail(f"interrupted {locate(error)}", 130)
        except OSError as error:  # Our output goes to a full disk, say, or to `head`.
            silence_output()
            return 0 if reader_has_left(error) else self.fail(str(error))
        except Exception as error:  # A bug: ours, or that of a student who is changing a function.
            return self.fail(f"crashed {locate(error)}: {error!r}", 1)

    def fail(self, message: str, status: int = 2) -> int:
        """Say what went wrong, and give the exit status for that."""
        complain(message, self.name)
        return status

    def advise_on_terminal(self) -> str:
        """Say what to do where there is no terminal."""
        how = f"{self.start} (in Git Bash: winpty {self.start})"
        return f"Open Terminal, PowerShell or Command Prompt and run: {how}"

    def make_parser(
        self, usage: str, description: str, epilog: str, flags: dict[str, Flag]
    ) -> ArgumentParser:
        """Make a parser for some flags and the common ones. It gives only those that were typed."""
        import argparse  # Here, so that a player who gives no flags does not wait for it.

        class Parser(argparse.ArgumentParser):
            def error(self, message: str) -> NoReturn:
                raise BadInput(f"{message} (see --help)")

            def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
                raise Answered

        parser = Parser(
            prog=self.name,
            usage=usage,
            description=description,
            epilog=epilog,
            formatter_class=partial(argparse.HelpFormatter, width=79),  # To ask would be slow.
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,  # Or a new flag could change what an old abbreviation means.
        )
        parser.add_argument("--version", action="version", version=f"{self.name} {__version__}")
        for name, flag in (flags | COMMON_FLAGS).items():
            add_flag(parser, name, flag)
        return parser

    def show(self, flags: Values, begin: Callable[[App], object]) -> None:
        """Run the pages that `begin` makes, with the common ones of some flags."""
        common = {name: value for name, value in flags.items() if name in COMMON_FLAGS}
        run(Preferences(common), begin, self.name)

    def for_each_file(self, patterns: Iterable[str], job: Callable[[str], object]) -> int:
        """Do a job on each file, go on past a bad one, and give the exit status."""
        status = 0
        for pattern in patterns:
            for path in expand(pattern):
                try:
                    if path != pattern:  # Only a pipe that is named outright is waited for.
                        refuse_odd_file(path)
                    job(path)
                except BadInput as error:
                    status = self.fail(str(error))
        return status


def add_flag(parser: ArgumentParser, name: str, flag: Flag) -> None:
    """Have a parser take a flag."""
    add = partial(parser.add_argument, f"--{name}", dest=name, help=flag.help)
    if flag.value:
        add(metavar=flag.value, type=flag.parse, action="append" if flag.paired else "store")
    else:
        add(action="store_true")


def expand(pattern: str) -> list[str]:
    """List the files that a pattern such as *.txt names. Windows' shells leave that to us."""
    if os.path.lexists(pattern):
        return [pattern]
    import glob  # Here, so that a player does not wait for it.

    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # There, [ is only itself.


def one_file(pattern: str) -> str:
    """Expand a pattern where only one file will do."""
    first, *others = expand(pattern)
    if others:
        raise BadInput(f"{pattern} names {len(others) + 1} files: give one of them")
    return first


def locate(error: BaseException) -> str:
    """Say where an error came up, and which calls led there."""
    import traceback

    calls = [call for call in traceback.extract_tb(error.__traceback__) if call.name != "insist"]
    place = calls.pop()
    callers = ", ".join(call.name for call in reversed(calls[-3:]))
    return f"in {place.name}, line {place.lineno} (called by {callers})"


def start(flags: Values) -> None:
    """Play, resume or watch. Whatever can be refused is refused before the screen changes."""
    preferences = Preferences(flags)
    if os.path.lexists(flags.get("record", "")):
        raise BadInput(f"{flags['record']}: the file already exists: record under a new name")
    if pattern := flags.get("replay") or flags.get("resume"):
        path = one_file(pattern)
        kept = open_replay(read_file(path), new_name(PRACTICE), path)
        run(preferences, partial(begin_watching if "replay" in flags else begin_copy, kept))
    elif "resume" in flags:
        passed_over = Problems()
        run(preferences, partial(begin_resumed, take_up_newest(passed_over), passed_over))
    else:
        setup = preferences.settings.setup()
        check_pieces(setup.rules, setup.pieces)
        check_rules(setup)
        run(preferences, partial(begin_afresh, setup))


def begin_afresh(setup: Setup, app: App) -> None:
    """Begin a new game. Any that were killed are filed after its first frame."""
    app.must_settle = True
    app.new_game(setup)


def begin_watching(kept: KeptGame, app: App) -> None:
    """Show someone's file."""
    app.push(watch_replay, kept)


def begin_copy(kept: KeptGame, app: App) -> None:
    """Go on from someone's file. R goes back to its end, or if it is a whole game, to its start."""
    is_whole = kept.game.state != RUNNING
    start = same_pieces(kept.game.setup).replay if is_whole else bytes(kept.replay)
    app.begin(kept, PAUSED, Challenge(start, PRACTICE))


def begin_resumed(kept: KeptGame, passed_over: Problems, app: App) -> None:
    """Go on with a kept game, and say so if it is not the newest."""
    page = app.begin(kept, PAUSED, None)
    page.warning = "> A newer game could not be resumed" if passed_over else ""
    app.problems += [f"a newer game was passed over: {cause}" for cause in passed_over]


def take_up_newest(passed_over: Problems) -> KeptGame:
    """Open the newest game that can go on, or say why none can."""
    causes = Problems()
    settle_games(causes)
    if score := next(games_to_continue(passed_over), None):
        return take_up(score.path)
    causes += passed_over
    if causes:
        raise BadInput(f"cannot resume: {causes[0]}")
    raise BadInput("there is no saved game to resume: leave out --resume to start one")


def watch(setup: Setup, events: Iterable[Event], pace: int = 0) -> None:
    """Show events as --replay does, but with at least `pace` milliseconds between them."""
    check_rules(setup)
    run(Preferences({}), lambda app: app.push(WatchPage, Playback(setup, events), pace, None))


def print_result(path: str) -> None:
    """Print how a replay ends, for --check."""
    import json  # Here, so that a player does not wait for it.

    result = summarize(run_replay(read_file(path), path))
    print(json.dumps({"file": path} | result), flush=True)


def print_scores() -> None:
    """Print the ten best of each rule set and mode."""
    settle_games(Problems())
    scores = Scores()
    scores.read()
    for (rules, mode), table in sorted(scores.tables.items()):
        print(spell_out(rules), mode)
        for rank, score in enumerate(table, start=1):
            print(f" {rank:2}", format_score(score))
    if not scores.tables:
        print("No scores yet. Play a game to its end!")


def format_score(score: Score) -> str:
    """Write a score's figures, with the one that ranks it first."""
    time = format_time(score.time)
    ending = f"{format_pace(score.locked, score.time)} pieces/s {score.when()}"
    if score.mode in RACES:
        return f"{time:>8} {score.lines:4} lines {ending}"
    return f"{score.score:>8} {score.lines:4} lines {time:>9} {ending}"


def parse_command_line(arguments: Sequence[str]) -> Values:
    """Read the flags that were given, and no others."""
    parser = Command("tetris").make_parser(
        usage="python tetris.py [flags]",
        description="Tetris for the console. It needs no flags: the arrows move and turn, "
        "Space drops, P pauses, M opens the menu and Q quits.",
        epilog="For example: python tetris.py --rules modern --mode sprint",
        flags=FLAGS,
    )
    parser.add_argument("--scores", action="store_true", help="print the best scores")
    add = partial(parser.add_mutually_exclusive_group().add_argument, metavar="FILE")
    add("--resume", nargs="?", const="", help="go on with the newest unfinished game, or a replay")
    add("--replay", type=parse_path, help="watch a replay")
    add("--check", nargs="+", help="print the result of each replay, as JSON")
    flags = vars(parser.parse_args(arguments))
    if "record" in flags and "replay" in flags:
        parser.error("--record cannot go with --replay: copy the file instead")
    return flags


class Tetris(Command):
    """The game's own command."""

    def execute(self, arguments: Sequence[str]) -> int:
        flags = parse_command_line(arguments) if arguments else {}
        if "check" in flags:
            return self.for_each_file(flags["check"], print_result)
        if "scores" in flags:
            print_scores()
        else:
            start(flags)
        return 0


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    return Tetris("tetris").main(arguments)


if __name__ == "__main__":
    sys.exit(main())
