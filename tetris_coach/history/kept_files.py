"""Finds the kept games that a drill or a review wants. A bad file is noted, and passed over."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Optional

from tetris import BadInput, Game, Listed, Problems, Rules, Score, Setup, list_games, read_stored
from tetris_bots.position import Steps
from tetris_bots.round_files import paths_beside, read_outcome

from ..judging.replay import Replay
from ..judging.rounds import ALONE, Opposition

RECENT_GAMES = 10


def kept_games(problems: Problems) -> list[Listed]:
    """List the games from the latest back, or none if their folders cannot be read."""
    with problems.noting():
        return list_games()
    return []


def latest_first(problems: Problems) -> Iterator[tuple[Setup, Listed]]:
    """Give the setup and the file of each game, from the latest back."""
    for file in kept_games(problems):
        with problems.noting():
            yield file.setup(), file


def recent_games(rules: Rules, problems: Problems) -> Iterator[Listed]:
    """Give the latest games under some rules, in their usual well."""
    alike = (
        file
        for setup, file in latest_first(problems)
        if setup.rules.name == rules.name and setup.size in (None, rules.size)
    )
    return islice(alike, RECENT_GAMES)


def replay_of(file: Listed) -> Replay:
    """Open a kept game."""
    return Replay(file.read(), file.path)


class Rival(NamedTuple):
    """A game to compare another with."""

    title: str
    game: Game


def find_rival(table: list[Score], game: Game, problems: Problems) -> Steps[Optional[Rival]]:
    """Play the player's best game of this kind, or if this is that game, the next best."""
    if game.setup.size or game.setup.rows:
        return None
    files = {file.name: file for file in kept_games(problems)}
    with problems.noting():
        for title, score in zip(("your best", "next best"), table):
            if score.path not in files:  # Its replay is gone.
                break
            other = yield from replay_of(files[score.path]).play_through()
            if other.locks != game.locks:
                return Rival(title, other)
    return None


def find_opposition(own: Replay) -> Opposition:
    """Read the other side and the outcome that stand beside one side's file, if they do."""
    try:
        paths, side = paths_beside(own.name)
    except BadInput:  # It has been renamed.
        return ALONE
    problems = Problems()
    found = Opposition(side=side, problems=problems)
    other_path = paths.replays()[1 - side]
    with problems.noting():
        if os.path.exists(other_path):
            other = Replay(read_stored(other_path), other_path)
            if other.setup != own.setup:
                raise BadInput(f"{other_path}: it is not of the same round")
            found = found._replace(replay=other)
    with problems.noting():
        if os.path.exists(paths.outcome):
            found = found._replace(outcome=read_outcome(paths.outcome))
    return found
