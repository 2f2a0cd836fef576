"""Showing a way: as ghosts and lit cells in the well, and as the player's own keys."""

import math
from collections.abc import Iterable

from tetris import EMPTY, FLASH, Cell, Game, Lock, View, stamp
from tetris_bots.routes import ANYWHERE

from ...drawing.key_names import WORDS, KeyNames, join_names
from ...drawing.wells import stamped
from ...judging.finesse import Cells, landing
from ..tasks import PIECES, Attempt, Locks, find_actions

LIT = FLASH
GREY_GHOST = "x"

Marks = dict[Cell, str]


def trace(game: Game, locks: Iterable[Lock]) -> list[Cells]:
    """Tell where some locks to come lie in the well as it is now, before any row is cleared."""
    board = game.board.copy()
    rows_left = list(board)
    places = []
    for lock in locks:
        cells = tuple((rows_left[row - game.height], column) for row, column in lock.cells)
        stamp(board, cells, lock.piece)
        rows_left = [row for row in rows_left if EMPTY in board[row]]
        places.append(cells)
    return places


def mark_ghosts(attempt: Attempt, way: Locks) -> Marks:
    """Mark a way's places with ghosts. A long way shows a bag at a time."""
    at_hand = attempt.game.locked + 2  # With the piece in play, and the one that a hold brings.
    bags = math.ceil(at_hand / len(PIECES))
    pieces = list(attempt.task.pieces[: bags * len(PIECES)])
    for lock in attempt.locks:
        pieces.remove(lock.piece)
    marks: Marks = {}
    for lock, cells in zip(way, trace(attempt.game, way)):
        if lock.piece in pieces:
            pieces.remove(lock.piece)
            marks |= dict.fromkeys(cells, lock.piece.lower())
    return marks


def with_marks(game: Game, view: View, marks: Marks) -> tuple[Game, View]:
    """Give a copy of a game with some marks in it, and the view in which to draw that.

    The block's own ghost is grey, to tell it from the others. It never hides the block's own
    place, and until the block is moved it hides nothing, so that a shape is first seen whole.
    """
    picture = stamped(game, (), EMPTY)
    if not marks or view.flash:
        return picture, view
    for cell, mark in marks.items():
        stamp(picture.board, [cell], mark)
    if view.ghost and view.colors():
        spawn_column = game.rules.spawn_column(game.width, game.shape)
        is_moved = game.turn != 0 or game.column != spawn_column
        on_top = {game.piece.lower(), LIT} if is_moved else set(marks.values())
        shadow = [cell for cell in landing(game, ()) if marks.get(cell) not in on_top]
        stamp(picture.board, shadow, GREY_GHOST)
    return picture, view._replace(ghost=False)


def name_keys_for(game: Game, lock: Lock, keys: KeyNames) -> str:
    """Say how to make a lock, such as "left, turn (Up), down all the way, turn (Up), drop"."""
    actions = find_actions(game, lock)
    stops_in_the_air = actions is None  # Then each row down has to be counted.
    actions = actions or find_actions(game, lock, ANYWHERE) or []
    names = []
    for before, action in zip(["", *actions], actions):
        if action == "hold":
            names.append(f"hold ({keys.name(action)})")
        elif action in WORDS:
            names.append(keys.advised([action]))
        elif action == "drop" or stops_in_the_air:
            names.append(action)
        elif before != "down":
            names.append("down all the way")
    return join_names(names)
