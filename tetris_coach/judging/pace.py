"""Where a game's time went: its pace, its hesitations, and a race's splits."""

from bisect import bisect_right
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple, Optional

from tetris import RACES, Game, init_game, rows_left, split_time

from .pieces import Piece
from .presses import SIDEWAYS

SPLITS = 4  # In a sprint, that is one for every ten lines.
SLOW_HOLD = 450  # Milliseconds. The game's own repeats reach a wall sooner; a system's seldom do.
LEAST_HESITATION = 500  # Milliseconds beyond the usual pause.
SMOOTHING = 2  # A part with no more pieces than this takes in its neighbours.


class Split(NamedTuple):
    """A stretch of a race."""

    first_piece: int
    began: int
    ended: int
    behind: Optional[int]  # How far behind the best game it ended. Below 0, it was ahead.


def pace_through(game: Game, columns: int) -> list[float]:
    """Cut a game's time into equal parts, and give the pieces a second in each."""
    times = [0, *(lock.time for lock in game.locks)]
    paces = []
    for column in range(columns):
        first = bisect_right(times, times[-1] * column / columns) - 1
        last = bisect_right(times, times[-1] * (column + 1) / columns)
        if last - first <= SMOOTHING:  # One quick piece would make a spike.
            first, last = max(0, first - 1), last + 1
        last = min(last, len(times) - 1)
        time = times[last] - times[first]
        paces.append(1000 * (last - first) / time if time else 0)
    return paces


def usual_pause(pieces: Sequence[Piece]) -> float:
    """Give the milliseconds of thought over a usual piece. To wait for it to land is no thought."""
    pauses = [piece.pause for piece in pieces if piece.pause > piece.falling or not piece.falling]
    return median(pauses or [0])


def hesitations(pieces: Sequence[Piece]) -> list[Piece]:
    """List the pieces over which the player thought far longer than usual, the longest first."""
    usual = usual_pause(pieces)
    limit = max(2 * usual, usual + LEAST_HESITATION)
    slow = [piece for piece in pieces if piece.pause > max(limit, piece.falling)]
    return sorted(slow, key=lambda piece: -piece.pause)


def slow_holds(pieces: Sequence[Piece]) -> list[int]:
    """List the milliseconds of each hold of a key that had to wait long for its repeats."""
    presses = [press for piece in pieces for press in piece.presses or []]
    times = [press.held_for for press in presses if press.move in SIDEWAYS]
    return [time for time in times if time > SLOW_HOLD]


def usual_time(pieces: Sequence[Piece]) -> float:
    """Give the milliseconds that a usual piece took."""
    return median(piece.time for piece in pieces)


def list_splits(game: Game, best: Optional[Game]) -> list[Split]:
    """Cut a race into stretches of equally many rows, as far as it came."""
    if game.setup.mode not in RACES:
        return []
    rows = rows_left(init_game(game.setup))
    marks = sorted({rows * part // SPLITS for part in range(SPLITS)}, reverse=True)
    splits: list[Split] = []
    for mark in marks:
        ours = split_time(game, mark)
        theirs = split_time(best, mark) if best else None
        if ours is not None:
            began = splits[-1].ended if splits else 0
            first_piece = min(game.locked, 1 + sum(lock.time <= began for lock in game.locks))
            behind = None if theirs is None else ours - theirs
            splits.append(Split(first_piece, began, ours, behind))
    return splits


def worst_split(splits: Sequence[Split]) -> Split:
    """Give the stretch that took longest."""
    return max(splits, key=lambda split: split.ended - split.began)
