"""What the built-in bots think of a stack, and how it would look after the pieces to come.

Here a well is a list of columns, and a column is a number whose lowest bit is its bottom cell:
0b1101 is four cells high, with a hole in the second. Every weight is a whole number, so that a
bot chooses alike on every system.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

from tetris import EMPTY, Game, filled_cells

from .routes import Cells

Columns = list[int]

# What each fault of a stack costs.
HOLE, ROOF = 300, 200  # For each hole, and for each filled cell right above one.
COVER = 50  # For each cell that lies on a column's highest hole.
STEP, CLIFF = 40, 5  # For each cell of a step between columns, and for its square.
HEIGHT, DANGER = 10, 6  # For each cell of height, and for the square of what is over half way.
# What a bot that stacks for fours is paid: for each row that is ready, and for 0, 1, 2... cleared.
READY = 50
FOURS = (0, -150, -200, -200, 900)


class Outlook(NamedTuple):
    """What stays the same while a bot thinks about one block."""

    height: int  # Of the well.
    threat: int  # The rows that are waiting to rise.
    fours: bool  # Whether to keep a shaft open, and wait for an I.


class Future(NamedTuple):
    """How things would stand after some pieces."""

    value: int  # `earned`, and what the stack is worth.
    earned: int  # By the clears on the way.
    columns: Columns
    held: str
    queue: str  # The pieces that are known to come.
    actions: list[str]  # For the first piece.


def read_columns(game: Game) -> Columns:
    """Turn a game's board into columns."""
    columns = zip(*game.board.values())
    return [int("".join("01"[mark != EMPTY] for mark in column), 2) for column in columns]


def place(columns: Columns, cells: Cells, height: int) -> Columns:
    """Fill some of a board's cells."""
    columns = columns.copy()
    for row, column in cells:
        columns[column] |= 1 << (height - 1 - row)
    return columns


@lru_cache
def outlines(turns: tuple[tuple[str, ...], ...]) -> list[list[tuple[int, int]]]:
    """Give a piece's different turns, each as its columns, with the gap under each."""
    found = []
    for shape in turns:
        cells = filled_cells(shape)
        bits = [it for it in place([0] * len(shape[0]), cells, cells[-1][0] + 1) if it]
        outline = [(it, (it & -it).bit_length() - 1) for it in bits]  # it & -it is its lowest bit.
        if outline not in found:
            found.append(outline)
    return found


def drops(columns: Columns, turns: list[tuple[str, ...]]) -> Iterator[Columns]:
    """Give the well after each way of dropping a piece straight down."""
    heights = [column.bit_length() for column in columns]
    for outline in outlines(tuple(turns)):
        for left in range(len(columns) - len(outline) + 1):
            rest = max([heights[at] - gap for at, (_, gap) in enumerate(outline, left)])
            after = columns.copy()
            for at, (bits, _) in enumerate(outline, left):
                after[at] |= bits << rest
            yield after


def clear_rows(columns: Columns) -> tuple[Columns, int]:
    """Take the full rows out, and count them."""
    cleared = 0
    while full := reduce(and_, columns):
        row = full.bit_length() - 1
        columns = [column >> (row + 1) << row | column & ((1 << row) - 1) for column in columns]
        cleared += 1
    return columns, cleared


@lru_cache(maxsize=8192)
def column_cost(column: int) -> int:
    """Weigh one column's height, its holes, and what must be dug away to reach the first."""
    cells = f"{column:b}" if column else ""
    holes = HOLE * cells.count("0") + ROOF * cells.count("10") + COVER * max(0, cells.find("0"))
    return HEIGHT * len(cells) + holes


def must_dig(columns: Columns, room: int) -> bool:
    """Is a stack too high for the room that it has, to go on waiting for an I?"""
    return max(columns).bit_length() > 0.6 * room


def rate_stack(columns: Columns, outlook: Outlook) -> int:
    """Weigh a stack. Higher is better."""
    heights = [column.bit_length() for column in columns]
    danger = max(0, max(heights) + outlook.threat - outlook.height // 2)
    value = -sum(map(column_cost, columns)) - DANGER * danger * danger
    if outlook.fours:  # The lowest column is the shaft, so its depth is no fault.
        floor = heights.pop(heights.index(min(heights)))
        value += READY * min(4, min(heights) - floor)
    for left, right in zip(heights, heights[1:]):
        step = abs(left - right)
        value -= (STEP + CLIFF * step) * step
    return value


def weigh(filled: Columns, earned: int, outlook: Outlook) -> tuple[int, int, Columns]:
    """Clear a well's full rows, and give the first three fields of the future that it is."""
    columns, cleared = clear_rows(filled)
    if outlook.fours:
        earned += FOURS[min(cleared, 4)]
    return earned + rate_stack(columns, outlook), earned, columns


def choices(held: str, queue: str, may_hold: bool) -> Iterator[tuple[str, str, str]]:
    """Give each piece that could be played next, with what would then be held and to come."""
    if queue:
        yield queue[0], held, queue[1:]
    if may_hold and held and queue and held != queue[0]:
        yield held, queue[0], queue[1:]
    elif may_hold and not held and queue[1:]:
        yield queue[1], queue[0], queue[2:]
