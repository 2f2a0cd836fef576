"""Finds the kept games that a drill or a review wants."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, Optional

from tetris import BadInput, Game, Listed, Rules, Score, Setup, list_games

from ..judging.replay import Replay

RECENT_GAMES = 10


def latest_first() -> Iterator[tuple[Setup, Listed]]:
    """Give the setup and the file of each game, from the latest back."""
    with suppress(BadInput):
        for file in list_games():
            with suppress(BadInput):
                yield file.setup(), file


def recent_games(rules: Rules) -> Iterator[Replay]:
    """Give the latest games under some rules, in their usual well."""
    found = 0
    for setup, file in latest_first():
        if setup.rules.name == rules.name and setup.size in (None, rules.size):
            with suppress(BadInput):
                yield Replay(file.read(), "")
                found += 1
        if found == RECENT_GAMES:
            return


class Rival(NamedTuple):
    """A game to compare another with."""

    title: str
    game: Game


def find_rival(table: list[Score], game: Game) -> Optional[Rival]:
    """Play the player's best game of this kind, or if this is that game, the next best."""
    setup = game.setup
    if setup.size or setup.rows:
        return None
    for title, score in zip(("your best", "next best"), table):
        try:
            other = score.replayed()
        except BadInput:  # Its replay is gone.
            return None
        if other.locks != game.locks:
            return Rival(title, other)
    return None
