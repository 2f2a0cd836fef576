"""The figures of a round of a match: what each side sent, and how it dealt with what it got."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris import GARBAGE, OVER, RUBBLE, Game, Problems
from tetris_bots.attack import rows_sent
from tetris_bots.position import Steps
from tetris_bots.round_files import LEFT, RoundOutcome

from .finesse import stack_top
from .replay import Replay

Moment = tuple[int, int]  # A time, and some rows.


class Opposition(NamedTuple):
    """What is known of a round besides one side's replay. Any of it may be missing."""

    replay: Optional[Replay] = None
    outcome: Optional[RoundOutcome] = None
    side: int = LEFT  # That of the player who is reviewed.
    problems: Sequence[str] = ()  # Why a file that is there could not be used.


ALONE = Opposition()


class Side:
    """One well, through a round."""

    def __init__(self, replay: Replay, name: str) -> None:
        self.replay = replay
        self.name = name
        self.heights: list[Moment] = [(0, 0)]  # Of the stack, from each time on.
        self.rises: list[int] = []  # The time at which each row of garbage rose.
        self.digs: list[int] = []  # And that at which each was cleared.
        self.grey = 0  # The rows of garbage that are in the well.
        self.digging_time = 0  # For which there was any.
        self.clean_until = 0  # The last time at which there was none.

    def measure(self) -> Steps[None]:
        """Play the side through."""
        locked = 0
        for game, action in self.replay.follow():
            if game.locked > locked or action.startswith(GARBAGE):
                locked = game.locked
                self.look_at(game)
            yield
        self.look_at(self.game)

    def look_at(self, game: Game) -> None:
        """Note a change in the well."""
        if self.grey:
            since, _ = self.heights[-1]
            self.digging_time += game.time - since
        else:
            self.clean_until = game.time
        grey = sum(RUBBLE in line for line in game.board.values())
        self.digs += [game.time] * (self.grey - grey)
        self.rises += [game.time] * (grey - self.grey)
        self.grey = grey
        self.heights.append((game.time, game.height - stack_top(game)))

    @property
    def game(self) -> Game:
        """Give the game at its end."""
        return self.replay.game

    @property
    def has_topped_out(self) -> bool:
        """Did its game end?"""
        return self.game.state == OVER

    def attacks(self) -> list[Moment]:
        """List the rows that each lock sent, before any cancelling."""
        attacks = [(lock.time, rows_sent(lock)) for lock in self.game.locks if lock.rows]
        return [(time, rows) for time, rows in attacks if rows]

    def arrivals(self) -> list[Moment]:
        """List the rows that began to wait here, which is all that one side knows of the other."""
        arrivals = []
        before = 0
        for time, rows in self.replay.notes.changes:
            if rows > before:
                arrivals.append((time, rows - before))
            before = rows
        return arrivals

    def height_at(self, time: int) -> int:
        """Give the stack's height at a time."""
        return next((rows for since, rows in reversed(self.heights) if since <= time), 0)

    def sent(self) -> int:
        """Count the rows that it sent."""
        return sum(rows for _, rows in self.attacks())

    def count_ts(self) -> tuple[int, int]:
        """Count the Ts that cleared a row with a spin, and the others."""
        locks = [lock for lock in self.game.locks if lock.piece == "T"]
        spun = sum(bool(lock.spin and lock.rows) for lock in locks)
        return spun, len(locks) - spun

    def longest_back_to_back(self) -> int:
        """Count the most clears in a row that earned the bonus."""
        longest = run = 0
        for lock in self.game.locks:
            if lock.rows:
                run = run + 1 if lock.back_to_back else 0
                longest = max(longest, run)
        return longest


class Round(NamedTuple):
    """A round as one of its players sees it."""

    own: Side
    other: Optional[Side]
    time: int
    has_won: Optional[bool]  # None after a draw or a round that was broken off, or if not known.
    problems: Problems


def make_round(replay: Replay, opposition: Opposition) -> Steps[Round]:
    """Measure both sides, or one if the other is missing or cannot be read."""
    outcome, index = opposition.outcome, opposition.side
    problems = Problems(opposition.problems)
    names = outcome.names if outcome else ("", "")
    own = Side(replay, names[index] or "You")
    yield from own.measure()
    other = None
    if opposition.replay:
        with problems.noting():
            side = Side(opposition.replay, names[1 - index] or "Opponent")
            yield from side.measure()
            other = side
    if not outcome:
        return Round(own, other, own.game.time, guess_result(own, other), problems)
    has_won = None if outcome.winner is None else outcome.winner == index
    return Round(own, other, outcome.time, has_won, problems)


def guess_result(own: Side, other: Optional[Side]) -> Optional[bool]:
    """Tell from the wells alone whether a round was won. The first to top out loses."""
    ours, theirs = top_out_time(own), top_out_time(other)
    return None if ours == theirs else theirs < ours


def top_out_time(side: Optional[Side]) -> float:
    """Give the time at which a side is known to have topped out, or else infinity."""
    return side.game.time if side and side.has_topped_out else math.inf
