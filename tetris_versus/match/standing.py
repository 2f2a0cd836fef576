"""Counts the player's wins and losses against the bots, from the outcomes that are kept."""

from collections import Counter

from tetris import Problems, list_kept
from tetris_bots.round_files import COMPUTER_SEAT, FOLDER, OUTCOME, RoundOutcome, read_outcome

from ..computer.players import ABOUT_BOTS

AT_A_TIME = 100  # Outcomes that are read between two looks at the keyboard.


class Standing:
    """The rounds that the humans here have won and lost against each of the built-in bots."""

    def __init__(self) -> None:
        self.won: Counter[str] = Counter()
        self.lost: Counter[str] = Counter()
        self.seen: set[str] = set()
        self.unread: list[str] = []
        self.problems = Problems()  # Of all the outcomes that could not be read.

    def look_for_rounds(self) -> None:
        """Find the outcomes that have not been counted."""
        files = list_kept([FOLDER], OUTCOME)
        self.unread = [file.path for file in files if file.path not in self.seen]

    def read_some(self) -> Problems:
        """Count some of them, and tell of those that cannot be read."""
        problems = Problems()
        for path in self.unread[:AT_A_TIME]:
            self.seen.add(path)
            with problems.noting():
                self.count(read_outcome(path))
        del self.unread[:AT_A_TIME]
        self.problems += problems
        return problems

    def count(self, outcome: RoundOutcome) -> None:
        """Count a round, if it was between a human and a bot, and had a winner."""
        for own in outcome.humans():
            bot = outcome.names[1 - own]
            is_against_a_bot = outcome.seats[1 - own] == COMPUTER_SEAT and bot in ABOUT_BOTS
            if is_against_a_bot and outcome.winner is not None:
                tally = self.won if outcome.winner == own else self.lost
                tally[bot] += 1
