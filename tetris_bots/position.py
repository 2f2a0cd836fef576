"""What a bot is asked and what it answers. It is all plain data, which can go to another process.

position  all that a player can see when a piece comes   see(game)
place     where a piece comes to rest, and how           Place("T", cells, spin="full")
steps     work that can be done a slice at a time        finish(steps)
"""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from tetris import Cell, Game

Result = TypeVar("Result")
Steps = Generator[None, None, Result]  # Each `next` works for a millisecond at most.


class Position(NamedTuple):
    """A game as its player sees it. The piece counts as just spawned."""

    rules: str  # A name in tetris.RULES.
    rows: tuple[str, ...]  # Every row of the board, with the hidden ones, top first.
    piece: str
    queue: str  # The previews.
    held: str = ""
    may_hold: bool = True
    combo: int = 0
    back_to_back: bool = False
    waiting: int = 0  # Rows of garbage.


class Place(NamedTuple):
    """Where a piece comes to rest."""

    piece: str
    cells: tuple[Cell, ...]  # Sorted.
    spin: str = ""
    hold: bool = False  # Whether a hold comes first, and brings this piece.


def see(game: Game, waiting: int = 0) -> Position:
    """Look at a game. Nothing in the result gives away the pieces after the previews."""
    return Position(
        rules=game.rules.name,
        rows=tuple(game.board.values()),
        piece=game.piece,
        queue="".join(game.queue),
        held=game.held,
        may_hold=game.may_hold,
        combo=game.combo,
        back_to_back=game.back_to_back,
        waiting=waiting,
    )


def read_position(data: Sequence[Any]) -> Position:
    """Restore a position that has been through JSON, which turns tuples into lists."""
    position = Position(*data)
    return position._replace(rows=tuple(position.rows))


def read_place(data: Sequence[Any]) -> Place:
    """Restore a place that has been through JSON."""
    place = Place(*data)
    return place._replace(cells=tuple((row, column) for row, column in place.cells))


def finish(steps: Steps[Result]) -> Result:
    """Do all of some work at once, and give its result."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        result: Result = done.value
        return result
