"""A match across a network. Each machine plays its own side, and replays the other's events.

The host is the left side. Once the guest is in, these are all the lines that there are:

    ready           from the guest, who would begin the next round
    start 481516    from the host: the countdown begins, for a round with this seed
    1500 left       a move, at the sender's own time of play; "1550 end" only tells the time
    1620 arrive     the oldest batch that was on its way to the sender has begun to wait
    done            the sender's side of the round has ended
    ping            the sender is still there
    bye CAUSE       the sender is hanging up

No line says that rows were sent or rose. Both machines work that out from the moves.
"""

import math
from collections.abc import Callable
from typing import Optional

from tetris import ACTIONS, BadInput, next_due, parse_number, quote

from ..match.rules import LEFT, TIME_LIMIT, Round, Terms, Verdict
from .connection import Wire

TICK = 50  # Milliseconds between tellings of the time, so that the other screen shows falls.
PING_GAP = 500
SILENCE_LIMIT = 5000
LEAD_LIMIT = 2000  # How far the other side's time of play may be ahead of our clock.
LAG_LIMIT = 7000  # How long anything that it owes may take: its time, an arrival, or its end.
COUNTDOWN = 3000


class RemoteRound(Round):
    """A round with two clocks. Ours never waits, and the other well is a little behind."""

    def __init__(self, terms: Terms, own: int, say: Callable[[str], None]) -> None:
        super().__init__(terms)
        self.own, self.other, self.say = own, 1 - own, say
        self.on_the_way: list[tuple[int, int]] = []  # When we sent each batch, and its rows.
        self.told = 0  # The latest time that the other side has from us.
        self.done: dict[int, int] = {}  # For each side that has ended, when by our clock.

    def next_due(self) -> tuple[float, int]:
        game = self.sides[self.own].game
        return math.inf if self.own in self.losses else next_due(game), self.own

    def play(self, index: int, time: int, action: str = "end") -> None:
        self.turn = index  # With a clock each, neither side waits for its turn.
        if self.own not in self.done:
            super().play(index, time, action)

    def move(self, index: int, time: int, action: str) -> None:
        side = self.sides[index]
        locked, self.time = side.game.locked, time
        self.on_the_way += [(time, rows) for rows in side.play(time, action)]
        self.note_top_out(index)
        if action != "end" or side.game.locked > locked or time >= self.told + TICK:
            self.tell(action)

    def tell(self, word: str) -> None:
        """Send something that has just happened in our game."""
        self.told = self.sides[self.own].game.time
        self.say(f"{self.told} {word}")

    def pass_time(self, time: int) -> None:
        if self.verdict:
            return
        self.play(self.own, max(self.time, min(time, self.end_time())))
        self.time = max(self.time, time)
        if self.own not in self.done and self.time >= self.end_time():
            self.done[self.own] = self.time
            self.tell("end" if self.own not in self.losses or self.is_over(self.own) else "forfeit")
            self.say("done")
        if len(self.done) == 2:
            self.finish(self.judge())

    def is_over(self, index: int) -> bool:
        """Has a side topped out?"""
        return not self.sides[index].is_running()

    def check_pace(self) -> None:
        """Refuse another side that keeps us waiting, since it could win by standing still."""
        owed = list(self.done.values())
        if self.other not in self.done:
            owed += [self.sides[self.other].game.time, *(time for time, _ in self.on_the_way)]
        if not self.verdict and self.time > min(owed) + LAG_LIMIT:
            raise BadInput(f"the other game fell more than {LAG_LIMIT // 1000} seconds behind")

    def hear(self, line: str, clock: float) -> None:
        """Replay one line of the other side's. `clock` is negative during our countdown."""
        side, (first, _, word) = self.sides[self.other], line.partition(" ")
        if line == "done" and self.other not in self.done and side.game.time >= self.end_time():
            self.done[self.other] = self.time
            return self.pass_time(self.time)  # At once, since its next line may be a goodbye.
        known = word in ACTIONS or word == "forfeit" or (word == "arrive" and self.on_the_way)
        if not known or self.other in self.done or (self.other in self.losses and word != "end"):
            raise BadInput(f"{quote(line)} is nonsense")
        time = parse_number("an event's time", side.game.time, TIME_LIMIT, first)
        if time > clock + LEAD_LIMIT:
            raise BadInput(f"the other game ran more than {LEAD_LIMIT // 1000} seconds ahead")
        if self.other not in self.losses:
            self.replay(time, word)

    def replay(self, time: int, word: str) -> None:
        """Play an event in the other well, and take the rows that it sends."""
        own, other = self.sides[self.own], self.sides[self.other]
        for rows in other.play(time, word if word in ACTIONS else "end"):
            if self.own not in self.done and self.own not in self.losses:
                own.receive(own.game.time, rows)
                self.tell("arrive")
        self.note_top_out(self.other)
        if word == "arrive":
            other.receive(time, self.on_the_way.pop(0)[1])
        elif word == "forfeit":
            self.losses.setdefault(self.other, (time, "forfeits: its rating file failed"))

    def finish(self, verdict: Verdict) -> None:
        """Stop both games where they stand: nobody knows what the other did after its last line."""
        self.verdict, self.time = verdict, verdict.time
        for side in self.sides:
            side.close(side.game.time)


class Peer:
    """The other machine, from round to round. Whatever ends the match is BadInput."""

    def __init__(self, wire: Wire, own: int, terms: Terms) -> None:
        self.wire, self.own, self.terms = wire, own, terms
        self.round: Optional[RemoteRound] = None
        self.started = 0.0  # The real time at which the round's own time is 0.
        self.seed: Optional[int] = None  # Of the round that this side is ready for, if it is.
        self.guest_is_ready = False
        self.pinged = wire.heard

    def get_ready(self, seed: int) -> None:
        """Ask for the next round. The guest's seed counts for nothing."""
        if self.own != LEFT and self.seed is None:
            self.wire.say("ready")
        self.seed = seed

    def attend(self, now: float) -> None:
        """Take all that has come, and see that the other side keeps to the limits."""
        for line in self.wire.listen(now):
            self.hear(line, now)
        if now > self.wire.heard + SILENCE_LIMIT:
            raise BadInput(f"nothing came from the other machine for {SILENCE_LIMIT // 1000} s")
        if self.round:
            self.round.check_pace()
        if self.guest_is_ready and self.seed is not None:
            self.wire.say(f"start {self.seed}")
            self.start(self.seed, now)
        if now >= self.pinged + PING_GAP:
            self.pinged = now
            self.wire.say("ping")

    def hear(self, line: str, now: float) -> None:
        """Obey one line."""
        word, _, rest = line.partition(" ")
        if word == "bye":
            raise BadInput(f"the other side hung up: {rest}")
        if line == "ping":
            return
        if self.round and self.round.other not in self.round.done:
            self.round.hear(line, now - self.started)
        elif line == "ready" and self.own == LEFT and not self.guest_is_ready:
            self.guest_is_ready = True
        elif word == "start" and self.own != LEFT and self.seed is not None:
            self.start(parse_number("the seed", 0, math.inf, rest), now)
        else:
            raise BadInput(f"{quote(line)} is nonsense")

    def start(self, seed: int, now: float) -> None:
        """Begin a round's countdown."""
        terms = self.terms._replace(setup=self.terms.setup._replace(seed=seed))
        self.round = RemoteRound(terms, self.own, self.wire.say)
        self.started, self.seed, self.guest_is_ready = now + COUNTDOWN, None, False
