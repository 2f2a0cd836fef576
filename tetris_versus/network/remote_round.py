"""A round on two clocks. Each machine plays its own side, and replays the other's events.

The lines of a round begin with the sender's own time of play:

    1500 left         a move; "1550 end" only tells the time
    1620 arrive       the oldest batch that was on its way to the sender has begun to wait
    9000 quit         the sender's player has left the round, and so loses it
    9000 forfeit WHY  the sender's bot has failed
    9000 done         the sender has played up to the end of the round, and has not lost

No line says that rows were sent, that they rose, or that a well topped out. Both machines work
that out from the moves, so nobody can send rows that their game did not earn.

The line can die at any moment, so a machine names a winner only when nothing that it has missed
could change that. The other side's loss is certain once we hear of it, since we know our own
game. Our own loss is certain only when we know that the other side had not lost before.
"""

import math
from collections import deque
from typing import NamedTuple

from tetris import ACTIONS, HELD, BadInput, next_due, parse_number, quote, spell_out

from ..match.rules import TIME_LIMIT, Round, Terms, Verdict
from .link import Link

TICK = 50  # Milliseconds between tellings of the time, so that the other screen shows falls.
LEAD_LIMIT = 5000  # Neither game may run further ahead of the latest time that it has heard.
QUIT = "quit the round"


class Batch(NamedTuple):
    """Rows that we have sent, and that the other side has not yet said have arrived."""

    sent_at: int
    rows: int


class RemoteRound(Round):
    """Our side never waits for a line, and the other well is a little behind."""

    def __init__(self, terms: Terms, own: int, link: Link) -> None:
        super().__init__(terms)
        self.own = own
        self.other = 1 - own
        self.link = link
        self.on_the_way: deque[Batch] = deque()
        self.told = 0  # The latest time that the other side has from us.
        self.done: set[int] = set()  # The sides that have played to the end without losing.

    def has_ended(self, index: int) -> bool:
        """Will nothing more happen in a side's well?"""
        return index in self.losses or index in self.done

    def lead(self) -> float:
        """Tell how far our game is ahead of the other, as long as that is still being played."""
        if self.has_ended(self.other):
            return -math.inf
        return self.time - self.sides[self.other].game.time

    # Our own side.

    def next_due(self) -> tuple[float, int]:
        if self.has_ended(self.own):
            return math.inf, self.own
        return next_due(self.sides[self.own].game), self.own

    def play(self, index: int, time: int, action: str = "end") -> None:
        self.turn = index  # With a clock each, neither side waits for its turn.
        if not self.has_ended(self.own):
            super().play(index, time, action)

    def move(self, index: int, time: int, action: str) -> None:
        side = self.sides[index]
        self.time = time
        locks_before = side.game.locked
        for rows in side.play(time, action):
            self.on_the_way.append(Batch(time, rows))
        self.note_top_out(index)
        if action != "end" or side.game.locked > locks_before or time >= self.told + TICK:
            self.tell(action)

    def tell(self, words: str) -> None:
        """Send something that has just happened in our game."""
        self.told = self.sides[self.own].game.time
        self.link.say(f"{self.told} {words}")

    def pass_time(self, time: int) -> None:
        self.play(self.own, min(time, self.end_time()))
        self.conclude()

    def forfeit(self, index: int, time: int, cause: str) -> None:
        self.play(index, time)
        if not self.has_ended(self.own):
            self.losses[self.own] = self.time, f"forfeits: {cause}"
            self.tell(f"forfeit {cause}")

    def quit(self) -> None:
        """Give the round up, unless the other side is known to have lost."""
        if not self.losses and not self.has_ended(self.own):
            self.losses[self.own] = self.time, QUIT
            self.tell("quit")
        self.stop_playing()

    def stop_playing(self) -> None:
        """End our side where it stands."""
        if not self.has_ended(self.own):
            self.done.add(self.own)
            self.tell("done")
        if self.has_ended(self.other) and self.is_certain() and not self.verdict:
            self.finish(self.judge())

    def conclude(self) -> None:
        """End our side if it has come to the end of the round, and the round if both have."""
        if self.has_ended(self.own) or self.time >= self.end_time():
            self.stop_playing()

    # The other side.

    def hear(self, line: str) -> None:
        """Replay one line of the other side's."""
        first, _, words = line.partition(" ")
        word, _, cause = words.partition(" ")
        if self.has_ended(self.other) or not first.isdigit():
            raise BadInput(f"{quote(line)} is nonsense")
        time = self.parse_time(first)
        is_move = words.removesuffix(HELD) in ACTIONS
        if not is_move and not self.is_possible(word, time):
            raise BadInput(f"{quote(line)} is nonsense")
        self.replay(time, words if is_move else "end")
        if word == "arrive":
            self.sides[self.other].receive(time, self.on_the_way.popleft().rows)
        elif word == "forfeit":
            self.losses.setdefault(self.other, (time, f"forfeits: {spell_out(cause)}"))
        elif word == "done":
            self.done.add(self.other)
        elif word == "quit":
            self.losses.setdefault(self.other, (time, QUIT))
            self.stop_playing()
        self.conclude()

    def is_possible(self, word: str, time: int) -> bool:
        """Could an honest game say this now?"""
        if word == "arrive":
            return bool(self.on_the_way)
        if word == "done":  # It stops only for our loss, or for the clock.
            return self.own in self.losses or time == TIME_LIMIT
        return word in ("quit", "forfeit")

    def parse_time(self, text: str) -> int:
        """Read an event's time. A game that keeps to the lead limit cannot fail these checks."""
        time = parse_number("an event's time", self.sides[self.other].game.time, TIME_LIMIT, text)
        if time > self.told + LEAD_LIMIT:
            raise BadInput(f"the other game ran more than {LEAD_LIMIT // 1000} seconds ahead")
        if self.on_the_way and time > self.on_the_way[0].sent_at + LEAD_LIMIT:
            raise BadInput("the other game took no notice of the rows that were sent to it")
        return time

    def replay(self, time: int, action: str) -> None:
        """Play an event in the other well, and take the rows that it sends."""
        for rows in self.sides[self.other].play(time, action):
            if not self.has_ended(self.own):
                self.sides[self.own].receive(self.time, rows)
                self.tell("arrive")
        self.note_top_out(self.other)

    # The end.

    def is_certain(self) -> bool:
        """Would the verdict stand, whatever has happened on the other machine?"""
        if self.other in self.losers() or self.other in self.done:
            return True
        if self.own not in self.losses:
            return False
        time, cause = self.losses[self.own]
        if cause == QUIT:  # It counts only if it is heard.
            return self.has_ended(self.other) and self.link.is_all_confirmed()
        return self.sides[self.other].game.time > time

    def break_off(self, cause: str) -> None:
        """End the round with what is known. A loss that is certain needs no line any more."""
        if self.losses and self.is_certain() and not self.verdict:
            self.finish(self.judge())
        super().break_off(cause)

    def finish(self, verdict: Verdict) -> None:
        """Stop both games where they stand: nobody knows what the other did after its last line."""
        self.verdict = verdict
        self.time = verdict.time
        for side in self.sides:
            side.close(side.game.time)
