"""Showing a way: as ghosts and lit cells in the well, and as the player's own keys."""

import math
from collections.abc import Iterable
from itertools import groupby

from tetris import EMPTY, FLASH, MODERN, Cell, Game, Lock, View, copy_game, play, stamp
from tetris_bots.routes import ANYWHERE, SINK

from ...drawing.key_names import WORDS, KeyNames, join_names
from ...drawing.wells import stamped
from ...judging.finesse import Cells, landing, shortest_keys
from ..tasks import PIECES, Attempt, Locks, find_actions

LIT = FLASH
GREY_GHOST = "x"
# With no colour all ghosts look alike, so each is drawn as a block whose glyph is its small letter.
STAND_INS = {piece.lower(): str(index) for index, piece in enumerate(PIECES)}
GLYPHS = {stand_in: ghost * 2 for ghost, stand_in in STAND_INS.items()}
LETTERED = MODERN._replace(look=MODERN.look._replace(glyphs=GLYPHS))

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
    if not view.colors():
        picture.rules = LETTERED
        marks = {cell: STAND_INS.get(mark, mark) for cell, mark in marks.items()}
    for cell, mark in marks.items():
        stamp(picture.board, [cell], mark)
    if view.ghost and view.colors():
        spawn_column = game.rules.spawn_column(game.width, game.shape)
        is_moved = game.turn != 0 or game.column != spawn_column
        on_top = {game.piece.lower(), LIT} if is_moved else set(marks.values())
        shadow = [cell for cell in landing(game, ()) if marks.get(cell) not in on_top]
        stamp(picture.board, shadow, GREY_GHOST)
    return picture, view._replace(ghost=False)


def find_moves(game: Game, lock: Lock) -> list[str]:
    """Find the moves for a lock. Where a plain drop will do, they are those of good finesse."""
    spawn = copy_game(game)
    hold = []
    if lock.piece != game.piece:
        play(spawn, 0, "hold")
        hold = ["hold"]
    fewest = next(shortest_keys(spawn, lock.cells, half=False), None)
    if fewest is not None and not lock.spin:
        return [*hold, *fewest, "drop"]
    if actions := find_actions(game, lock):
        runs = [[SINK] if action == "down" else list(run) for action, run in groupby(actions)]
        return [move for run in runs for move in run]
    return find_actions(game, lock, ANYWHERE) or []  # It has to stop in the air.


def name_moves(moves: Iterable[str], keys: KeyNames) -> str:
    """Write moves with their keys, such as "left, turn (Up), down all the way, turn (Up), drop"."""
    others = {"hold": f"hold ({keys.name('hold')})", SINK: "down all the way"}
    names = [keys.advised([move]) if move in WORDS else others.get(move, move) for move in moves]
    return join_names(names)
