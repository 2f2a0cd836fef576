"""What anyone can see of a place, by counting cells. Every number in a reason comes from here."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from tetris import EMPTY, RUBBLE, Cell, Game, Lock, clear_lines, score_lock, spawn_block, stamp
from tetris_bots.attack import rows_sent
from tetris_bots.choosing.bitboard import read_well
from tetris_bots.position import Place

from .chances import best_spin


class Outcome(NamedTuple):
    """What a place does. Its cells are counted before any row is cleared."""

    lock: Lock
    sent: int  # The rows that it would send in a match.
    points: int  # Without those for dropping the piece.
    covered: list[Cell]  # Empty cells that were open to the sky, and no longer are.
    digs: bool  # Whether it clears a row that has or covers a hole.
    buried: list[Cell]  # The next holes, where it adds to the pile above them.
    piled: int  # How many cells it adds there.
    heights: list[int]  # Of each column, afterwards.
    slot: int  # The most rows that a T could then clear with a spin.
    back_to_back: bool  # Whether the next difficult clear would be one.
    is_fatal: bool
    all_clear: str = ""  # The pieces, with this one, that are known to empty the well.


def foresee(game: Game, place: Place) -> Outcome:
    """Look at the well as it would be with a piece in some place."""
    after = copy(game)
    after.board = game.board.copy()
    stamp(after.board, place.cells, place.piece)
    lasting = {row: line for row, line in after.board.items() if EMPTY in line}
    old_holes, holes = find_holes(game.board), find_holes(lasting)
    targets = [hole for hole in next_holes(game.board) if hole in holes]
    pile = [cell for cell in place.cells if cell[0] in lasting and any_below(cell, targets)]
    lock = Lock(place.piece, place.cells, game.time, clear_lines(after), 0, place.spin)
    lock, points = score_lock(after, lock)
    return Outcome(
        lock=lock,
        sent=rows_sent(lock),
        points=points,
        covered=[hole for hole in holes if hole not in old_holes],
        digs=any(row >= top for row, _ in old_holes for top in game.board.keys() - lasting),
        buried=[hole for hole in targets if any(any_below(cell, [hole]) for cell in pile)],
        piled=len(pile),
        heights=column_heights(after),
        slot=best_spin(game.rules, *read_well(tuple(after.board.values()))).rows,
        back_to_back=after.back_to_back,
        is_fatal=all(row < 0 for row, _ in place.cells) or blocks_the_next(after, place),
    )


def find_holes(board: dict[int, str]) -> list[Cell]:
    """List the empty cells that have a filled one somewhere above them, highest first."""
    holes = []
    roofed = set()
    for row, line in board.items():
        for column, mark in enumerate(line):
            if mark != EMPTY:
                roofed.add(column)
            elif column in roofed:
                holes.append((row, column))
    return holes


def next_holes(board: dict[int, str]) -> list[Cell]:
    """List what is to be dug out next: the highest holes, and the gaps of the top grey row."""
    holes = find_holes(board)
    highest = {hole for hole in holes if hole[0] == holes[0][0]}
    for row, line in board.items():
        if RUBBLE in line:
            highest |= {(row, column) for column, mark in enumerate(line) if mark == EMPTY}
            break
    return sorted(highest)


def any_below(cell: Cell, others: Iterable[Cell]) -> bool:
    """Is one of some cells straight below this one?"""
    return any(column == cell[1] and row > cell[0] for row, column in others)


def column_heights(game: Game) -> list[int]:
    """Count the rows from the floor to the top of each column."""
    columns = ("".join(marks) for marks in zip(*game.board.values()))
    return [len(column.lstrip(EMPTY)) for column in columns]


def blocks_the_next(after: Game, place: Place) -> bool:
    """Would the next piece have no room? Only a piece that the player could see counts."""
    coming = after.queue[1:] if place.hold and not after.held else after.queue
    return bool(coming) and not spawn_block(copy(after), coming[0])
