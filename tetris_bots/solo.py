"""A bot alone in a well."""

from collections.abc import Iterator

from tetris import RUNNING, Game, next_due, play

from .levels import Level, choose
from .pacing import Pacer
from .position import finish, see
from .routes import Keys


def play_alone(game: Game, level: Level, mode: str = "") -> Iterator[tuple[int, str]]:
    """Play a game until it ends, and give each event once it has been played.

    The bot plays for the game's own mode, unless it is given another, such as "versus".
    """
    pacer = Pacer(level, f"alone {game.setup.seed}")
    while game.state == RUNNING:
        pacer.begin(game)
        routes = finish(pacer.routes(game))
        steps = choose(see(game), level, pacer.luck, list(routes), mode or game.setup.mode)
        yield from press_keys(game, pacer.keys(routes[finish(steps)[0]]))


def press_keys(game: Game, keys: Keys) -> Iterator[tuple[int, str]]:
    """Play one block's events, but leave the rest if it locks by itself."""
    locked = game.locked
    for time, action in keys:
        while next_due(game) <= time:
            play(game, int(next_due(game)))
            if game.state != RUNNING or game.locked != locked:
                yield game.time, "end"
                return
        play(game, time, action)
        yield time, action
