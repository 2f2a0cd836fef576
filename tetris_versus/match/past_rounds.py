"""Finds the rounds that were kept or recorded, and reads them back."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tetris import (
    BadInput,
    Event,
    Setup,
    naming,
    read_file,
    read_replay,
    stored_path,
    whole_lines,
)
from tetris_bots.round_files import FOLDER, REPLAYS, paths_beside

from .outcomes import Summary, read_summary
from .rules import LEFT, TRAVEL_TIME


class Recording(NamedTuple):
    """One side of a round that has been played."""

    setup: Setup
    events: list[Event]
    waits: list[tuple[int, int]]  # Each time at which the rows that waited changed, and to what.

    def rows_waiting(self, time: int) -> int:
        """Count the rows that were waiting at a time."""
        counts = [rows for since, rows in self.waits if since <= time]
        return counts[-1] if counts else 0

    def rows_ready(self, time: int) -> int:
        """Count those that could rise. The oldest go first, so the rest are the latest to come."""
        travelling = before = 0
        for since, rows in self.waits:
            if since <= time < since + TRAVEL_TIME:
                travelling += max(0, rows - before)
            before = rows
        return max(0, self.rows_waiting(time) - travelling)


class PastRound(NamedTuple):
    """All that the viewer shows."""

    recordings: Sequence[Recording]
    summary: Summary


def parse_recording(replay: bytes, name: str = "the round") -> Recording:
    """Read one side's replay, with its comments such as "# 1500 waiting 4"."""
    playback = read_replay(replay, name)  # Which names any bad line.
    end = playback.game
    events = [(time, action) for time, action in playback.events if time <= end.time]
    notes = re.findall(rb"(?m)^# (\d{1,9}) waiting (\d{1,9})\s*$", replay)
    waits = [(int(time), int(rows)) for time, rows in notes]
    return Recording(end.setup, [*events, (end.time, "end")], waits)


def read_round(path: str) -> PastRound:
    """Read a round, given any one of its files."""
    with naming(path, "read"):
        os.stat(path)
    paths, _ = paths_beside(path)
    left, right = (read_side(side) for side in paths.replays())
    if left.setup != right.setup:
        raise BadInput(f"{paths.right}: it is not of the same round as the left side")
    return PastRound([left, right], summary_of(path))


def read_side(path: str) -> Recording:
    """Read one side's file."""
    if not os.path.exists(path):
        advice = "a round needs both sides, but `tetris --replay FILE` shows one"
        raise BadInput(f"{path} is missing: {advice}")
    return parse_recording(whole_lines(read_file(path)), path)


def side_named(path: str) -> int:
    """Tell which side a round's file is of."""
    return paths_beside(path)[1]


def summary_of(path: str) -> Summary:
    """Read the outcome of the round that a file is of."""
    return read_summary(paths_beside(path)[0].outcome)


def list_rounds() -> list[tuple[float, str]]:
    """List the kept rounds, newest first, each as its moment and the path of its left side.

    A kill can come between the writing of two sides. One side alone is no round.
    """
    folder = stored_path(FOLDER)
    found = []
    with naming(folder, "read"), suppress(FileNotFoundError, NotADirectoryError):
        names = set(os.listdir(folder))
        for name in names:
            if name.endswith(REPLAYS[LEFT]) and paths_beside(name)[0].right in names:
                path = os.path.join(folder, name)
                with suppress(OSError):  # It may just have been deleted.
                    found.append((os.path.getmtime(path), path))
    return sorted(found, reverse=True)
