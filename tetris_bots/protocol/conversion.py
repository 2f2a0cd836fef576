"""Between the protocol's words and ours.

The protocol counts x to the right and y up from the floor, and names a place by the piece's
centre and the way that it faces. We count rows down from the top, and name a place by its cells.
"""

from collections.abc import Sequence
from typing import Any, Optional

from tetris import EMPTY, MODERN, RUBBLE, Cell, Game

from ..position import Place
from ..processes.process import Message

WIDTH, HEIGHT = MODERN.size
BOARD_ROWS = 40
GARBAGE_MARK = "G"
FACINGS = ("north", "east", "south", "west")
FACING_NORTH = {  # Each cell, as (right, up) from the centre.
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
}
PIECES = tuple(FACING_NORTH)


def cells_at(piece: str, facing: str, x: int, y: int) -> tuple[Cell, ...]:
    """Give the cells of a location, sorted."""
    offsets = list(FACING_NORTH[piece])
    for _ in range(FACINGS.index(facing)):
        offsets = [(up, -right) for right, up in offsets]
    return tuple(sorted((HEIGHT - 1 - (y + up), x + right) for right, up in offsets))


def read_move(move: Any, in_play: str) -> Optional[Place]:
    """Read a move, or give None if it is none. Another piece than that in play means a hold."""
    location = move.get("location") if isinstance(move, dict) else None
    if not isinstance(location, dict):
        return None
    piece, facing = location.get("type"), location.get("orientation")
    x, y = location.get("x"), location.get("y")
    if piece not in PIECES or facing not in FACINGS:
        return None
    if not isinstance(x, int) or not isinstance(y, int):
        return None
    spin = move["spin"] if move.get("spin") in ("mini", "full") else ""
    return Place(piece, cells_at(piece, facing, x, y), spin, hold=piece != in_play)


def write_move(place: Place) -> Message:
    """Write a place as a move. Where it has several names, this is the first."""
    for facing in FACINGS:
        for row, column in place.cells:
            y = HEIGHT - 1 - row
            if cells_at(place.piece, facing, column, y) == place.cells:
                location = {"type": place.piece, "orientation": facing, "x": column, "y": y}
                return {"location": location, "spin": write_spin(place.spin)}
    raise ValueError(f"no {place.piece} has the cells {place.cells}")


def write_spin(spin: str) -> str:
    """Write "", "mini" or "full" as the protocol does."""
    return spin or "none"


def write_board(rows: Sequence[str]) -> list[list[Optional[str]]]:
    """Write rows, top first, as a board of 40 that begins at the floor."""
    marks = {EMPTY: None, RUBBLE: GARBAGE_MARK}
    air = [EMPTY * WIDTH] * (BOARD_ROWS - len(rows))
    return [[marks.get(mark, mark) for mark in row] for row in [*reversed(rows), *air]]


def read_board(board: Any) -> list[str]:
    """Read a board as 40 rows, top first, or raise ValueError."""
    is_board = isinstance(board, list) and len(board) <= BOARD_ROWS
    if not is_board or not all(isinstance(row, list) and len(row) == WIDTH for row in board):
        raise ValueError(f"a board must be {BOARD_ROWS} rows of {WIDTH} cells")
    rows = ["".join(RUBBLE if cell else EMPTY for cell in row) for row in reversed(board)]
    return [EMPTY * WIDTH] * (BOARD_ROWS - len(rows)) + rows


def write_start(game: Game) -> Message:
    """Give the fields of `start` for a game whose block has just come."""
    return {
        "board": write_board(list(game.board.values())),
        "queue": [game.piece, *game.queue],
        "hold": game.held or None,
        "combo": game.combo,
        "back_to_back": game.back_to_back,
        # Anybody who counts the pieces knows what is left in the bag. Its order tells nothing.
        "randomizer": {"type": "seven_bag", "bag_state": list(game.bag or PIECES)},
    }
