"""Round after round between the same two players, with their bots seated and every round kept."""

import os
from pathlib import Path
from typing import Any, Optional

from ..computer.players import Bot, parse_bot, play_until, seat_bot
from .kept_rounds import Keeper, describe
from .rules import Match, Round, Terms

HUMAN = "human"
REMOTE = ""  # Whoever plays on the other machine.
Players = tuple[str, str]  # Each is one of these two, or a bot as parse_bot gives it.


def parse_player(text: str) -> str:
    """Read what --left or --right was given."""
    return HUMAN if text.lower() == HUMAN else parse_bot(text)


def name_players(players: Players) -> list[str]:
    """Say what the screen and the files call each player."""
    humans = ("Left", "Right") if players == (HUMAN, HUMAN) else ("You", "You")
    names = [os.path.basename(player) for player in players]
    if names[0] == names[1] and players[0] != players[1]:  # As in ada/mine.py and bo/mine.py.
        names = ["/".join(Path(player).absolute().parts[-2:]) for player in players]
    return [
        {HUMAN: human, REMOTE: remote}.get(player, name)
        for player, name, human, remote in zip(players, names, humans, ("Host", "Guest"))
    ]


class Referee:
    """A match and its rematches. The seeds count on through them all, as the records do."""

    round: Round  # The latest one.

    def __init__(self, terms: Terms, players: Players, keeper: Keeper, wait: bool = False) -> None:
        """`wait` tells whether a round can stand still while a rating file thinks."""
        self.match, self.keeper, self.wait = Match(terms), keeper, wait
        self.players, self.names = players, name_players(players)
        self.bots: list[Bot] = []
        self.is_open = False  # Whether a round has begun, and is not yet put away.

    def begin(self, round: Optional[Round] = None) -> None:
        """Begin the next round, or one that has been agreed on with another machine."""
        if self.match.is_over():
            self.match = Match(self.match.next_terms())
        self.round, self.is_open = round or Round(self.match.next_terms()), True
        self.match.rounds.append(self.round)
        self.keeper.begin(self.round)
        for index, player in enumerate(self.players):
            if player not in (HUMAN, REMOTE):
                self.bots.append(seat_bot(player, self.round, index, wait=self.wait))

    def play_until(self, time: int) -> None:
        """Let the round go on to a time of play."""
        play_until(self.round, self.bots, time)

    def has_work(self) -> bool:
        """Is there anything to write, or to think about?"""
        return self.keeper.is_behind() or any(bot.is_busy for bot in self.bots)

    def work(self) -> None:
        """Do a millisecond or so of that. What a bot chooses does not depend on when it thinks."""
        if self.keeper.is_behind():
            self.keeper.write()
        elif busy := [bot for bot in self.bots if bot.is_busy]:
            busy[0].think()

    def outcome(self) -> dict[str, Any]:
        """Describe the round that has ended."""
        return describe(self.round, len(self.match.rounds), self.names)

    def close(self, cause: str = "the match was stopped") -> None:
        """Put the round away. If it has not ended, it is broken off for a cause."""
        if self.is_open:
            self.is_open = False
            self.round.break_off(cause)
            self.keeper.finish(self.outcome())
            while self.bots:
                self.bots.pop().close()
