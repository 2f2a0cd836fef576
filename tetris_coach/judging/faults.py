"""Gathers a game's finesse faults by the placement that they were for, and by their habit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tetris import TO_THE_WALL, TURNS

from .pieces import Piece, Target
from .presses import Press

TAPPING = "tapping"  # Column by column, where a move to the wall was shorter.
WAVERING = "wavering"  # One way and then back.
LONG_WAY_ROUND = "long way round"  # Three turns, where one the other way would do.
SPINNING = "spinning"  # Any other turns too many.
STRAYING = "straying"  # Any other moves too many.


class Fault(NamedTuple):
    """A placement on which a game wasted presses, once or more."""

    worst: Piece
    times: int
    wasted: int  # In all.


def list_faults(pieces: Iterable[Piece]) -> list[Fault]:
    """List the faulty placements, from the one that cost most presses down."""
    by_target: dict[Target, list[Piece]] = {}
    for piece in pieces:
        if piece.wasted:
            by_target.setdefault(piece.target, []).append(piece)
    faults = []
    for alike in by_target.values():
        worst = max(alike, key=lambda piece: piece.wasted)
        faults.append(Fault(worst, len(alike), sum(piece.wasted for piece in alike)))
    return sorted(faults, key=lambda fault: -fault.wasted)


def count_habits(pieces: Iterable[Piece]) -> Counter[str]:
    """Count the presses that each habit wasted."""
    habits: Counter[str] = Counter()
    for piece in pieces:
        if piece.wasted and piece.presses and piece.fewest is not None:
            moves = [press.move for press in piece.presses]
            spare_turns = count_turns(moves) - count_turns(piece.fewest)
            on_turns = max(0, min(spare_turns, piece.wasted))
            habits[turning_habit(moves)] += on_turns
            habits[moving_habit(piece.presses, piece.fewest)] += piece.wasted - on_turns
    return habits


def count_turns(moves: Iterable[str]) -> int:
    """Count the turns among some moves."""
    return sum(move in TURNS for move in moves)


def turning_habit(moves: Sequence[str]) -> str:
    """Name the habit that is behind too many turns."""
    all_one_way = 3 in (moves.count("rotate"), moves.count("rotate-back"))
    return LONG_WAY_ROUND if all_one_way and count_turns(moves) == 3 else SPINNING


def moving_habit(presses: Sequence[Press], fewest: Sequence[str]) -> str:
    """Name the habit that is behind too many moves sideways."""
    taps = [press.move for press in presses if not press.held_for]
    for key in fewest:
        if key in TO_THE_WALL and taps.count(TO_THE_WALL[key]) > 1 and not turned_back(presses):
            return TAPPING
    return WAVERING if turned_back(presses) else STRAYING


def turned_back(presses: Iterable[Press]) -> bool:
    """Did a piece go both left and right?"""
    directions = {TO_THE_WALL.get(press.move, press.move) for press in presses}
    return "left" in directions and "right" in directions
