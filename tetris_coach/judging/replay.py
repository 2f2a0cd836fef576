"""A replay that has been read, and found to have no fault."""

import re
from bisect import bisect_right

from tetris import read_replay

MATCH_NOTE = b"# a side of a match"
WAITING_NOTE = rb"(?m)^# (\d{1,9}) waiting (\d{1,4})\s*$"  # Such as "# 1500 waiting 4".


class Replay:
    """The game at its end, its events, and what the comments of a match add to them."""

    def __init__(self, data: bytes, name: str) -> None:
        self.playback = read_replay(data, name)  # This refuses a bad file, and names the line.
        self.game = self.playback.game
        self.setup = self.game.setup
        self.events = self.playback.events
        notes = [(int(time), int(rows)) for time, rows in re.findall(WAITING_NOTE, data)]
        self.waits = sorted(notes, key=lambda note: note[0])
        self.is_match = MATCH_NOTE in data or bool(self.waits)
        # Nobody is blamed for not using a key that they may not know of.
        self.has_half_turn = any(action == "rotate-half" for _, action in self.events)

    def waiting(self, time: int) -> int:
        """Count the rows that waited to rise at some moment of a match."""
        past = bisect_right(self.waits, (time, float("inf")))
        return self.waits[past - 1][1] if past else 0
