"""The nine exercises: what each asks for, what marks it, and how to see it run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from exercises import cases

GAME = Path(__file__).resolve().parents[2] / "tetris.py"


class Exercise(NamedTuple):
    """One function to write."""

    function: str
    summary: str
    task: str
    cases: Callable[[], Iterator[cases.Case]]
    flags: str  # Under which the game calls the function, whatever the player chose last time.
    to_see: str  # What to do in that game.


EXERCISES = {
    "scoring": Exercise(
        "get_score",
        "look up the points for clearing rows",
        """Return the points for clearing this many rows at once.

        game.rules.points is a table such as (0, 10, 30, 60, 100), for 0, 1, 2, 3 and 4 rows.
        More rows than the table lists earn its last entry. Change nothing in the game.""",
        cases.score_cases,
        "--rules classic",
        "clear a row, and watch the score",
    ),
    "bag": Exercise(
        "draw_from_bag",
        "deal every piece once before any comes again",
        """Take one piece out of the bag, and return it.

        If the bag is empty, first fill that same list with all the pieces, in order. So that
        replays deal alike everywhere, call chance.random() once, and take the piece whose index
        is int(that number * how many are in the bag). The others keep their order.""",
        cases.bag_cases,
        "--rules modern --randomizer bag",
        "count the pieces, seven at a time",
    ),
    "turning": Exercise(
        "rotate_clockwise",
        "turn a shape a quarter clockwise",
        """Return the shape turned a quarter clockwise, as a tuple of strings.

        A shape is its rows, and need not be square: ("#..", "###") becomes ("##", "#.", "#.").
        The game makes its tables with this, so it cannot start until this works.""",
        cases.turning_cases,
        "--rules classic",
        "turn each piece with Up",
    ),
    "drop": Exercise(
        "hard_drop",
        "let the block fall to rest, and lock it",
        """Move the block straight down as far as it goes, and lock it.

        Add game.rules.drop_points to game.score for each row that it falls. Move it with
        move_block(game, 1, 0), which also tells the game that the last movement was not a turn.
        lock_block(game) does the rest.""",
        cases.drop_cases,
        "--rules modern",
        "press Space, and watch the score",
    ),
    "collision": Exercise(
        "check_collision",
        "tell whether a shape would hit a wall, the floor or the stack",
        """Return True if the shape, with its box's top left corner at (top, left), hits anything.

        Shapes come in several sizes, and only their # cells count: filled_cells(shape) lists
        those, from the box's corner. A cell hits if its row is not a key of game.board (the
        hidden rows above 0 are), if its column is outside 0 to game.width - 1, or if
        game.board[row][column] is not EMPTY. Return False if none does.""",
        cases.collision_cases,
        "--rules classic",
        "push a block against the walls and the stack",
    ),
    "clearing": Exercise(
        "clear_lines",
        "remove the full rows, and let the others fall",
        """Remove each full row, let the rows above it fall, and return how many went.

        game.board maps each row number, from -HIDDEN_ROWS to game.height - 1, to a string such as
        "..TTT.....". A full row has no EMPTY in it. Leave the board with the same row numbers,
        and leave the score and game.lines to lock_block.""",
        cases.clearing_cases,
        "--rules classic",
        "fill a row",
    ),
    "kicks": Exercise(
        "rotate_with_kick",
        "nudge a turning block until it fits",
        """Try the turned shape at each kick in order, and keep the first that fits.

        A kick is (rows, columns), to add to game.row and game.column. If one fits, set game.shape,
        game.row and game.column, and return its index in kicks. If none does, change nothing and
        return None. check_collision will help.""",
        cases.kick_cases,
        "--rules classic",
        "stand an I against a wall, and turn it with Up",
    ),
    "arrows": Exercise(
        "decode_getch",
        "decode Windows' key codes, where an arrow is two of them",
        """Return a Key(name) for each key in these codes from getch.

        0 and 224 are prefixes, and the code after one says which special key it was: 72 "up",
        80 "down", 75 "left", 77 "right". Skip any other special key, and a prefix that comes last.
        name_key(code) names an ordinary key; skip those for which it gives an empty name.""",
        cases.arrow_cases,
        "--rules classic",
        "press the arrow keys, on Windows: no other system calls decode_getch",
    ),
    "frames": Exercise(
        "changed_spots",
        "find what differs between two frames",
        """Return {(row, column): the new spot} for each place where the two frames differ.

        A frame is a list of rows. A row is a tuple of lines that stand side by side, and a line is
        a tuple of spots, each a (character, style). Count from 0. The frames may differ in size:
        beyond the end of a row, or of a frame, every spot is BLANK.""",
        cases.frame_cases,
        "--rules classic",
        "move a block, and look for anything left behind",
    ),
}
