"""A bot alone in a well, for benchmarks and tests."""

from collections.abc import Iterator

from tetris import RUNNING, Game, next_due, play

from .hands import Hands
from .levels import Level, choose
from .position import finish, see


def play_alone(game: Game, level: Level) -> Iterator[tuple[int, str]]:
    """Play a game until it ends, and give each event once it has been played."""
    hands = Hands(level, f"alone {game.setup.seed}")
    while game.state == RUNNING:
        hands.begin(game)
        routes = {route.place: route for route in hands.routes(game)}
        ranked = finish(choose(see(game), level, hands.luck, list(routes), game.setup.mode))
        locked = game.locked
        for time, action in hands.keys(routes[ranked[0]]):
            while game.state == RUNNING and game.locked == locked and next_due(game) <= time:
                play(game, next_due(game))
            if game.state != RUNNING or game.locked != locked:
                yield game.time, "end"  # The block has locked by itself.
                break
            play(game, time, action)
            yield time, action
