"""A match that is played in real time: its clock, its countdowns and its stops."""

import math

from .referee import Referee
from .rules import Round

COUNTDOWN = 3000  # Milliseconds.
COUNTDOWN_GAP = 50  # Between looks at a bot that is starting up.
PAUSE, WINDOW, AWAY = "pause", "window", "away"  # Why a page may want the clock stopped.


class LiveMatch:
    """Both wells are on this machine. A page tells it how much time has passed."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.clock = 0.0  # The latest round's time of play.
        self.countdown = 0.0  # What is left of the wait before the clock runs.
        self.held_for = ""  # The page's cause for stopping it, if any.
        self.parting = ""  # Why another machine is gone for good, once it is.

    def is_stopped(self) -> bool:
        """Does even the countdown stand still?"""
        return bool(self.held_for)

    def is_running(self) -> bool:
        """Are the blocks falling?"""
        return self.referee.is_open and not self.countdown and not self.is_stopped()

    def is_line_down(self) -> bool:
        """Is another machine out of reach? Here there is none."""
        return False

    def is_undecided(self) -> bool:
        """Has the match begun, with more of it to be played?"""
        match = self.referee.match
        return bool(match.rounds) and not match.is_over() and not self.parting

    def hold(self, cause: str) -> None:
        """Stop the clock for a cause, or with "", let it go on."""
        if bool(cause) != bool(self.held_for):
            self.referee.pause(bool(cause))
        self.held_for = cause

    def get_ready(self) -> None:
        """Begin the next round, as soon as that can be."""
        self.begin_round(Round(self.referee.match.next_terms()))

    def begin_round(self, round: Round) -> None:
        """Begin a round's countdown."""
        self.referee.begin(round)
        self.clock = 0.0
        self.countdown = COUNTDOWN
        if self.is_stopped():
            self.referee.pause(True)

    def attend(self, now: float, elapsed: float) -> None:
        """Let some real milliseconds pass. A round may end."""
        if self.referee.is_open and not self.is_stopped():
            self.pass_time(elapsed)
            self.put_round_away()

    def pass_time(self, elapsed: float) -> None:
        """Count down, and then play."""
        counted = min(elapsed, self.countdown)
        self.countdown -= counted
        self.clock += elapsed - counted
        self.referee.play_until(int(self.clock))

    def put_round_away(self) -> None:
        """Close the round, if it has its verdict."""
        if self.referee.round.verdict:
            self.referee.close()

    def wait(self) -> float:
        """Give the real milliseconds until something happens without a key."""
        if not self.referee.is_open or self.is_stopped():
            return math.inf
        if self.countdown:
            return min(self.countdown, COUNTDOWN_GAP)
        round = self.referee.round
        times = [round.end_time(), round.next_due()[0]]
        times += [bot.next_time() for bot in self.referee.bots]
        return max(0, min(times) - self.clock)

    def close(self) -> None:
        """Stop playing. A round that has not ended is broken off."""
        self.referee.close()
