"""Finds the rounds that were kept or recorded, and reads them back."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from tetris import BadInput, Event, Listed, Problems, Setup, list_kept, read_replay, read_stored
from tetris_bots.round_files import (
    FOLDER,
    REPLAYS,
    MatchNotes,
    RoundOutcome,
    paths_beside,
    read_outcome,
)

from .players import clean_name
from .rules import LEFT, TRAVEL_TIME


class Recording(NamedTuple):
    """One side of a round that has been played."""

    setup: Setup
    events: list[Event]
    notes: MatchNotes

    def rows_ready(self, time: int) -> int:
        """Count the rows that could rise. The oldest go first, so the rest came last."""
        travelling = before = 0
        for since, rows in self.notes.changes:
            if since <= time < since + TRAVEL_TIME:
                travelling += max(0, rows - before)
            before = rows
        return max(0, self.notes.rows_waiting(time) - travelling)


class PastRound(NamedTuple):
    """All that the viewer shows."""

    recordings: Sequence[Recording]
    outcome: RoundOutcome


def parse_recording(replay: bytes, name: str = "the round") -> Recording:
    """Read one side's replay."""
    playback = read_replay(replay, name)  # Which names any bad line.
    end = playback.game
    events = [(time, action) for time, action in playback.events if time <= end.time]
    return Recording(end.setup, [*events, (end.time, "end")], MatchNotes(replay))


def read_round(path: str, problems: Problems) -> PastRound:
    """Read a round, given any one of its files. It can be watched even if its outcome is spoilt."""
    if not os.path.exists(path):
        raise BadInput(f"{path}: cannot read it: there is no such file")
    paths, _ = paths_beside(path)
    left, right = (read_side(side) for side in paths.replays())
    if left.setup != right.setup:
        raise BadInput(f"{paths.right}: it is not of the same round as the left side")
    return PastRound([left, right], outcome_beside(path, problems))


def read_side(path: str) -> Recording:
    """Read one side's file."""
    if not os.path.exists(path):
        advice = "a round needs both sides, but `tetris --replay FILE` shows one"
        raise BadInput(f"{path} is missing: {advice}")
    return parse_recording(read_stored(path), path)


def outcome_beside(path: str, problems: Problems) -> RoundOutcome:
    """Read the outcome of the round that a file is of, with names that are safe to show."""
    paths, _ = paths_beside(path)
    outcome = RoundOutcome()
    if os.path.lexists(paths.outcome):  # A round that was killed has none.
        with problems.noting():
            outcome = read_outcome(paths.outcome)
    left, right = outcome.names
    return outcome._replace(names=(clean_name(left), clean_name(right)))


def list_rounds() -> list[Listed]:
    """List the left sides of the kept rounds, from the latest played back.

    A kill can come between the writing of two sides. One side alone is no round.
    """
    sides = list_kept([FOLDER], ".txt")
    found = {side.path for side in sides}
    lefts = [side for side in sides if side.path.endswith(REPLAYS[LEFT])]
    return [left for left in lefts if paths_beside(left.path)[0].right in found]
