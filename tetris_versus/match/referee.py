"""Round after round between the same two players, with their bots seated and every round kept."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, Optional

from ..computer.players import ABOUT_BOTS, Bot, check_rules, play_until, seat_bot
from .kept_rounds import Keeper
from .outcomes import describe
from .players import HUMAN, REMOTE, YOU, Players, kind_of, usual_names
from .rules import LEFT, RIGHT, TIME_LIMIT, Match, Round, Terms

Seating = Callable[[str, Round, int, float, bool], Bot]  # As seat_bot does it.


class Referee:
    """A match and its rematches. The seeds count on through them all, as the records do."""

    round: Round  # The latest one.

    def __init__(
        self,
        terms: Terms,
        players: Players,
        keeper: Keeper,
        wait: bool = False,
        pace: float = 0.0,
        seat: Seating = seat_bot,
    ) -> None:
        """`wait` tells whether a round can stand still while a bot thinks."""
        for player in players:
            check_rules(player, terms.setup.rules)
        self.match = Match(terms)
        self.players = players
        self.keeper = keeper
        self.wait = wait
        self.pace = pace  # The bots' pieces a second. With 0, each has its own.
        self.seat = seat
        self.usual_names = usual_names(players)
        self.given_names = ["", ""]
        self.bots: list[Bot] = []  # Those of the latest round.
        self.is_open = False  # Whether a round has begun, and is not yet put away.

    def name_of(self, index: int) -> str:
        """Give the name by which another machine is to know a player here, if they have one."""
        for bot in self.bots:
            if bot.index == index:
                name = bot.name or self.usual_names[index]
                is_namesake = name in ABOUT_BOTS and name != self.players[index]
                return f"other {name}" if is_namesake else name  # It is not ours.
        return self.given_names[index]

    def names(self) -> list[str]:
        """Say what the screen and the files call each player."""
        names = [self.name_of(index) or self.usual_names[index] for index in (LEFT, RIGHT)]
        if REMOTE in self.players:  # The other machine's player must not pass for ours.
            other = self.players.index(REMOTE)
            if names[other].lower() in (YOU.lower(), names[1 - other].lower()):
                names[other] = f"{self.usual_names[other]} {names[other]}"
        return names

    def humans(self) -> list[int]:
        """List the sides that are played from this keyboard."""
        return [index for index in (LEFT, RIGHT) if self.players[index] == HUMAN]

    def begin(self, round: Optional[Round] = None) -> None:
        """Begin the next round, or one that has been agreed on with another machine."""
        if self.match.is_over():
            self.match = Match(self.match.next_terms())
        self.round = round or Round(self.match.next_terms())
        self.is_open = True
        self.match.rounds.append(self.round)
        self.keeper.begin(self.round)
        self.bots = []
        for index, player in enumerate(self.players):
            if player not in (HUMAN, REMOTE):
                self.bots.append(self.seat(player, self.round, index, self.pace, self.wait))

    def play_until(self, time: int) -> None:
        """Let the round go on to a time of play."""
        play_until(self.round, self.bots, time)

    def play_flat_out(self) -> None:
        """Play a whole round between two bots, with no waiting, and put it away."""
        with closing(self):
            self.begin()
            self.play_until(TIME_LIMIT)

    def pause(self, paused: bool) -> None:
        """Tell the bots that the clock has stopped, or goes on."""
        if self.is_open:
            for bot in self.bots:
                bot.pause(paused)

    def thinkers(self) -> list[Bot]:
        """List the bots that could use some time. What one chooses does not depend on when."""
        return [bot for bot in self.bots if self.is_open and bot.is_busy]

    def outcome(self) -> dict[str, Any]:
        """Describe the round that has ended."""
        seats = [kind_of(player) for player in self.players]
        return describe(self.round, len(self.match.rounds), self.names(), seats)

    def close(self, cause: str = "the match was stopped") -> None:
        """Put the round away. If it has not ended, it is broken off for a cause."""
        if self.is_open:
            self.is_open = False
            self.round.break_off(cause)
            self.keeper.finish(self.outcome())
            for bot in self.bots:
                bot.close()
