"""A match across a network: when its rounds begin, when both games stop, and when to give up.

The host is the left side. Besides the lines of a round, either side may say:

    name Ada        what its player is called
    ready           its player would begin the next round
    start 481516    from the host, once both are ready: a round begins, with this seed
    wait line       its game cannot go on: for the `line`, for a small `window`, or it is `away`
    go              it can go on again
    bye CAUSE       it is hanging up for good
"""

import math
from contextlib import suppress

from tetris import BadInput, parse_number, quote, spell_out

from ..match.live_match import AWAY, COUNTDOWN, WINDOW, LiveMatch
from ..match.players import REMOTE, clean_name
from ..match.referee import Referee
from ..match.rules import LEFT
from .link import Link, linger
from .remote_round import LEAD_LIMIT, RemoteRound

LINE = "line"  # A cause to wait, beside those that a page can give.
LOOK_GAP = 15  # Milliseconds between looks at the network.
QUIET_IN_PLAY = 2000  # Milliseconds of silence after which the game stops.
QUIET_AT_REST = 1000  # Shorter, since a stall in a countdown would give one side a head start.
WAKING_TIME = 3000  # After our game was suspended, the other's wait is for so long our own doing.
SLACK = 250  # By so much a game may be ahead of the other when it goes on.
LEAVING_WAIT = 8000  # For the answer to a quit, on a line that is slow but not down.
PATIENCE_IN_A_ROUND = 60_000
PATIENCE_BETWEEN_ROUNDS = 600_000
LEFT_UNHEARD = "the line was down when the round was left"
QUIT_UNANSWERED = "the round was left, and no answer came: the other machine may keep a win"


class RemoteMatch(LiveMatch):
    """Both games run while neither has a cause to wait. Each stop ends in a countdown."""

    round: RemoteRound  # The latest one.

    def __init__(self, referee: Referee, link: Link, now: float) -> None:
        super().__init__(referee)
        self.link = link
        self.other = referee.players.index(REMOTE)
        self.own = 1 - self.other
        self.now = now
        self.moved_at = now  # When the round's clock or its countdown last moved.
        self.woke_at = -math.inf  # When our game last went on, after Ctrl-Z or a laptop's sleep.
        self.ready = [False, False]  # For the next round.
        self.waits = ["", ""]  # Each side's cause to wait, as it has been told.
        self.told_name = ""

    def is_stopped(self) -> bool:
        return any(self.waits)

    def is_running(self) -> bool:
        return super().is_running() and not self.round.has_ended(self.own)

    def is_waiting(self) -> bool:
        """Is the round held up by the line, or by the other game?"""
        return self.is_stopped() or self.now > self.moved_at + QUIET_IN_PLAY

    def is_line_down(self) -> bool:
        """Does either machine hear nothing of the other, though our game has been running?"""
        was_suspended = self.now < self.woke_at + WAKING_TIME
        return self.waits[self.own] == LINE or (LINE in self.waits and not was_suspended)

    def hold(self, cause: str) -> None:
        """Nobody can pause, so a page's cause counts only while the blocks are not yet falling."""
        self.held_for = cause if cause in (WINDOW, AWAY) and not self.is_running() else ""
        self.tell_wait()

    def get_ready(self) -> None:
        if not self.ready[self.own]:
            self.ready[self.own] = True
            self.link.say("ready")

    def wait(self) -> float:
        if self.parting:
            return math.inf
        return min(LOOK_GAP, super().wait()) if self.is_running() else LOOK_GAP

    def attend(self, now: float, elapsed: float) -> None:
        if self.parting:
            return
        if now > self.now + QUIET_AT_REST:
            self.woke_at = now
        self.now = now
        super().attend(now, elapsed)
        try:
            for line in self.link.listen(now):
                self.hear(line)
                if self.parting:
                    return
            self.check_patience()
        except BadInput as error:
            self.part(str(error))
            return
        self.tell_name()
        self.tell_wait()
        if self.own == LEFT and all(self.ready) and not self.is_stopped():
            seed = self.referee.match.next_terms().setup.seed
            self.link.say(f"start {seed}")
            self.start(seed)

    # The clock.

    def pass_time(self, elapsed: float) -> None:
        """A game that is ahead counts down for longer, so that both get the same time of play."""
        countdown = self.countdown
        clock = self.clock
        lead = self.round.lead()
        if self.countdown and lead > SLACK:
            self.countdown = max(self.countdown - elapsed, lead - SLACK)
        elif lead >= LEAD_LIMIT:  # The other game talks, but is not moving.
            self.countdown = COUNTDOWN
        else:
            super().pass_time(min(elapsed, LEAD_LIMIT - lead))
        self.clock = min(self.clock, max(clock, self.round.end_time()))
        if self.countdown < countdown or self.clock > clock:
            self.moved_at = self.now

    def start(self, seed: int) -> None:
        """Begin a round's countdown."""
        terms = self.referee.match.terms
        terms = terms._replace(setup=terms.setup._replace(seed=seed))
        self.round = RemoteRound(terms, self.own, self.link)
        self.ready = [False, False]
        self.moved_at = self.now
        self.begin_round(self.round)

    def note_wait(self, index: int, cause: str) -> None:
        """Take note of a side's cause to wait, or with "", that it has none any more."""
        self.waits[index] = cause
        if cause:
            self.countdown = COUNTDOWN
        self.referee.pause(self.is_stopped())

    def patience_left(self) -> float:
        """Give the milliseconds after which we give up, if nothing changes."""
        if self.referee.is_open:
            return min(self.moved_at, self.link.heard) + PATIENCE_IN_A_ROUND - self.now
        if not self.referee.match.rounds:  # Another guest may be waiting for this one's place.
            return self.link.heard + PATIENCE_IN_A_ROUND - self.now
        return self.link.heard + PATIENCE_BETWEEN_ROUNDS - self.now

    def check_patience(self) -> None:
        """Give up, if it is time to."""
        if self.patience_left() > 0:
            return
        if self.is_line_down():
            is_long = self.referee.match.rounds and not self.referee.is_open
            raise BadInput(f"the line was down for {'ten minutes' if is_long else 'a minute'}")
        raise BadInput("one game stood still for a minute")

    # What we say.

    def tell_name(self) -> None:
        """Say who plays here. A bot's name may come late."""
        name = self.referee.name_of(self.own)
        if name != self.told_name:
            self.told_name = name
            self.link.say(f"name {name}")

    def tell_wait(self) -> None:
        """Say so, if our cause to wait has changed."""
        quiet = QUIET_IN_PLAY if self.referee.is_open and not self.countdown else QUIET_AT_REST
        cause = LINE if self.now >= self.link.heard + quiet else self.held_for
        if cause != self.waits[self.own]:
            self.link.say(f"wait {cause}" if cause else "go")
            self.note_wait(self.own, cause)

    # What we hear.

    def hear(self, line: str) -> None:
        """Obey one line."""
        word, _, rest = line.partition(" ")
        if word == "name":
            self.referee.given_names[self.other] = clean_name(rest)
        elif word == "wait" and rest in (LINE, WINDOW, AWAY):
            self.note_wait(self.other, rest)
        elif line == "go":
            self.note_wait(self.other, "")
        elif word == "bye":
            self.hear_goodbye(rest)
        elif line == "ready":
            self.ready[self.other] = True
        elif self.referee.is_open:
            self.round.hear(line)
            self.put_round_away()
        elif word == "start" and self.other == LEFT and self.ready[self.own]:
            self.start(parse_number("the seed", 0, math.inf, rest))
        else:
            raise BadInput(f"{quote(line)} is nonsense")

    # The end.

    def hear_goodbye(self, cause: str) -> None:
        """The other side has gone: because its player left, or for a cause."""
        name = self.referee.names()[self.other]
        self.link.close()
        self.part(f"{name} hung up: {spell_out(cause)}" if cause else f"{name} has left")

    def part(self, cause: str) -> None:
        """End the match for a cause, and tell the other machine if it can still hear us."""
        self.parting = cause
        self.referee.close(cause)
        self.link.hang_up(f"bye {cause}")

    def close(self) -> None:
        self.give_up()
        with suppress(BadInput):
            self.await_verdict()
        if not self.parting:
            self.parting = "you left"
            self.referee.close(LEFT_UNHEARD if self.is_line_down() else QUIT_UNANSWERED)
            self.link.hang_up("bye")
        self.link.end.close()
        super().close()

    def give_up(self) -> None:
        """Give up any round that is being played. To leave while the line is down is no loss."""
        if self.referee.is_open and not self.is_line_down():
            self.round.quit()

    def await_verdict(self) -> None:
        """Hear the other side's last moves, for as long as the line lives."""
        if not self.referee.is_open or self.is_line_down():
            return
        for waited in linger(LEAVING_WAIT):
            now = self.now + waited
            for line in self.link.listen(now):
                self.hear(line)
            self.round.conclude()  # A ping may have confirmed our quit.
            if self.round.verdict or now > max(self.now, self.link.heard) + QUIET_IN_PLAY:
                return
