"""The rules of a match. Like the engine, they have no clock, no screen and no socket.

side     one player's game, and the rows that wait for it    round.sides[LEFT]
batch    the rows that one clear sent, which share a hole    4 times WaitingRow(1500, hole=7)
round    two games on one clock, until the first is over     Round(terms)
verdict  how a round ended                                   Verdict(RIGHT, 61500, "...")
match    rounds, until one side has enough wins              Match(terms)
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris import (
    GARBAGE,
    RUNNING,
    Event,
    Rules,
    Setup,
    fall_time,
    format_event,
    format_setup,
    init_game,
    next_due,
    play,
)
from tetris_bots.attack import rows_sent
from tetris_bots.round_files import LEFT as LEFT
from tetris_bots.round_files import MATCH_NOTE, format_waiting
from tetris_bots.round_files import RIGHT as RIGHT
from tetris_bots.round_files import SIDE_NAMES as SIDE_NAMES

TRAVEL_TIME = 500  # Milliseconds for which a row waits before it can rise.
RISE_LIMIT = 8  # Rows after one lock.
TIME_LIMIT = 600_000
DRAW_LIMIT = 3  # In a row.
WINS_LIMIT = 9999


class Terms(NamedTuple):
    """All that the two sides agree on."""

    setup: Setup
    wins: int = 1  # That end the match.
    handicap: tuple[int, int] = (0, 0)  # The rows of garbage with which each side starts.


class WaitingRow(NamedTuple):
    """A row of garbage that has not risen yet."""

    since: int
    hole: int


class Verdict(NamedTuple):
    """How a round ended."""

    winner: Optional[int]
    time: int
    cause: str
    finished: bool = True  # A round that was broken off has no winner, and is no draw either.


def most_handicap(rules: Rules) -> int:
    """Give the most rows that a side may start on: a block must still have room to turn."""
    return rules.size[1] - 5


def fix_gravity(setup: Setup) -> Setup:
    """Keep the starting level's gravity throughout, so that clearing rows speeds nobody up."""
    return setup._replace(gravity=fall_time(init_game(setup)))


class Side:
    """One player's game, the rows that wait for it, and its replay."""

    def __init__(self, setup: Setup, handicap: int = 0) -> None:
        self.game = init_game(setup)
        self.holes = random.Random(f"holes {setup.seed}")  # Both sides get the same, in turn.
        self.waiting: list[WaitingRow] = []  # The oldest comes first.
        self.events: list[Event] = []
        self.replay = bytearray(format_setup(setup).encode() + MATCH_NOTE)
        self.sent = 0  # Rows, before any cancelling.
        self.received = 0  # Those that began to wait here,
        self.cancelled = 0  # and those of them that never rose.
        self.raise_handicap(handicap)

    def raise_handicap(self, rows: int) -> None:
        """Never put a hole under the last one: four in a line would be a gift."""
        chance = random.Random(f"handicap {self.game.setup.seed}")
        width = self.game.width
        hole = 0
        for _ in range(rows):
            hole = (hole + 1 + int(chance.random() * (width - 1))) % width
            self.play(0, f"{GARBAGE}{hole}")

    def is_running(self) -> bool:
        """Is its game still going on?"""
        return self.game.state == RUNNING

    def rows_waiting(self) -> int:
        """Count the rows that wait to rise."""
        return len(self.waiting)

    def rows_ready(self, time: float) -> int:
        """Count the waiting rows that have travelled long enough to rise at a time."""
        return sum(time >= row.since + TRAVEL_TIME for row in self.waiting)

    def play(self, time: int, action: str = "end") -> list[int]:
        """Play as the engine does, and give the rows that each lock sends on to the other well."""
        attacks = []
        while self.is_running() and next_due(self.game) <= time:  # Rows may rise after any lock.
            attacks.append(self.step(int(next_due(self.game)), "end"))
        if self.is_running():
            attacks.append(self.step(time, action))
        return [rows for rows in attacks if rows]

    def step(self, time: int, action: str) -> int:
        """Play one fall or one action, and give the rows that it sends on."""
        play(self.game, time, action)
        if action != "end" or self.game.new_locks:
            self.record(action)
        if not self.game.new_locks:
            return 0
        lock = self.game.new_locks[0]
        if lock.rows:
            return self.attack(rows_sent(lock))
        for row in self.take_waiting(min(RISE_LIMIT, self.rows_ready(time))):
            self.play(time, f"{GARBAGE}{row.hole}")
        return 0

    def attack(self, rows: int) -> int:
        """Cancel what waits here, and give the rows that are left over."""
        cancelled = len(self.take_waiting(rows))
        self.sent += rows
        self.cancelled += cancelled
        return rows - cancelled

    def receive(self, time: int, rows: int) -> None:
        """Have a batch start waiting."""
        hole = int(self.holes.random() * self.game.width)
        self.waiting += [WaitingRow(time, hole)] * rows
        self.received += rows
        self.record_waiting(time)

    def take_waiting(self, most: int) -> list[WaitingRow]:
        """Take the oldest waiting rows away."""
        taken = self.waiting[:most]
        del self.waiting[:most]
        if taken:
            self.record_waiting(self.game.time)
        return taken

    def record(self, action: str) -> None:
        """Add to the replay what has just been played."""
        self.events.append((self.game.time, action))
        self.replay += format_event(self.game.time, action).encode()

    def record_waiting(self, time: int) -> None:
        """Add to the replay how many rows wait now."""
        self.replay += format_waiting(time, len(self.waiting))

    def close(self, time: int) -> None:
        """End the replay where the game stands at a time."""
        self.play(max(time, self.game.time))
        self.record("end")


class Round:
    """Two games on one clock. Within a millisecond, the left well goes before the right."""

    def __init__(self, terms: Terms) -> None:
        setup = fix_gravity(terms.setup)
        self.sides = [Side(setup, rows) for rows in terms.handicap]
        self.time = 0
        self.turn = LEFT  # Whose part of this millisecond it is.
        self.losses: dict[int, tuple[int, str]] = {}  # When and why each side ended, if it has.
        self.verdict: Optional[Verdict] = None

    def end_time(self) -> int:
        """Give the last millisecond of the round, as far as is known."""
        return min([TIME_LIMIT, *(time for time, _ in self.losses.values())])

    def next_due(self) -> tuple[float, int]:
        """Give the time and the side of the next fall or lock."""
        running = [index for index in (LEFT, RIGHT) if index not in self.losses]
        dues = [(next_due(self.sides[index].game), index) for index in running]
        return min(dues, default=(math.inf, LEFT))

    def play(self, index: int, time: int, action: str = "end") -> None:
        """Do one side's action, after all that is due before it. A late one is done at once."""
        if (time, index) < (self.time, self.turn):
            has_missed_its_turn = index < self.turn
            time = self.time + 1 if has_missed_its_turn else self.time
        self.fall_until(time, index)
        if not self.verdict and time <= self.end_time() and index not in self.losses:
            self.move(index, time, action)

    def pass_time(self, time: int) -> None:
        """Let a millisecond end, with all that is due until then, and see if the round has too."""
        self.fall_until(time, RIGHT)
        if not self.verdict and time >= self.end_time():
            self.finish(self.judge())
        elif not self.verdict and time > self.time:
            self.time = time
            self.turn = LEFT

    def fall_until(self, time: int, index: int) -> None:
        """Play the falls and locks of both wells in order, up to one side's part of a time."""
        while not self.verdict:
            due, whose = self.next_due()
            if (due, whose) > (time, index) or due > self.end_time():
                break
            self.move(whose, int(due), "end")

    def move(self, index: int, time: int, action: str) -> None:
        """Play in one well, and pass on what it sends."""
        self.time = time
        self.turn = index
        for rows in self.sides[index].play(time, action):
            self.sides[1 - index].receive(time, rows)
        self.note_top_out(index)

    def note_top_out(self, index: int) -> None:
        """If a side's game is over, remember when."""
        if not self.sides[index].is_running():
            self.losses[index] = self.sides[index].game.time, "topped out"

    def forfeit(self, index: int, time: int, cause: str) -> None:
        """Have a side lose, though its game is not over."""
        self.play(index, time)
        self.losses.setdefault(index, (self.time, f"forfeits: {cause}"))

    def losers(self) -> list[int]:
        """List the side that was the first to end; or both, if that was in one millisecond."""
        end = self.end_time()
        return [index for index, (time, _) in sorted(self.losses.items()) if time == end]

    def judge(self) -> Verdict:
        """The first to end loses. If both end in the same millisecond, or neither, it is a draw."""
        losers = self.losers()
        winner = 1 - losers[0] if len(losers) == 1 else None
        return Verdict(winner, self.end_time(), self.tell_end(SIDE_NAMES))

    def tell_end(self, names: Sequence[str]) -> str:
        """Say how a round ended that was played to its end, calling the sides by some names."""
        causes = [f"{names[index]} {self.losses[index][1]}" for index in self.losers()]
        return "; ".join(causes) or "ten minutes have passed"

    def break_off(self, cause: str) -> None:
        """End the round with no winner, unless it has ended already."""
        if not self.verdict:
            self.finish(Verdict(None, self.time, cause, finished=False))

    def finish(self, verdict: Verdict) -> None:
        """Stop both games."""
        self.verdict = verdict
        self.time = verdict.time
        for side in self.sides:
            side.close(verdict.time)


class Match:
    """Rounds, until one side has enough wins or there have been three draws in a row."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.rounds: list[Round] = []

    def next_terms(self) -> Terms:
        """Give the terms of the next round, whose seed is one more than the last one's."""
        setup = self.terms.setup
        return self.terms._replace(setup=setup._replace(seed=setup.seed + len(self.rounds)))

    def winners(self) -> list[Optional[int]]:
        """List who won each round that was played to its end."""
        verdicts = [round.verdict for round in self.rounds]
        return [verdict.winner for verdict in verdicts if verdict and verdict.finished]

    def wins(self, index: int) -> int:
        """Count one side's wins."""
        return self.winners().count(index)

    def winner(self) -> Optional[int]:
        """Give the side that has won the match, if one has."""
        for index in LEFT, RIGHT:
            if self.wins(index) >= self.terms.wins:
                return index
        return None

    def is_over(self) -> bool:
        """Has the last round been played?"""
        return self.winner() is not None or self.winners()[-DRAW_LIMIT:] == [None] * DRAW_LIMIT
