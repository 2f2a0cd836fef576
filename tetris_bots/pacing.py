"""When a bot presses its keys."""

import random

from tetris import Game, drop_distance, fall_time

from .levels import Level
from .position import Place, Steps
from .routes import DROPS, TUCKS, Keys, Route, explore

USUAL_KEYS = 8  # Few places take more keys than this, so the time before them is for thinking.


class Pacer:
    """Plays real actions at a level's pace, which varies a little from one block to the next."""

    def __init__(self, level: Level, seed: str) -> None:
        self.level = level
        self.chance = random.Random(seed)
        self.start = 0  # The time of the first key.
        self.finish = 0  # The time of the drop, unless the keys take longer.
        self.luck = 0  # For choosing this block's place.

    def begin(self, game: Game) -> None:
        """Take up a new block. The faster it falls, the sooner the keys start."""
        pace, gap = self.level.pace, self.level.gap
        pause = max(pace // 3, pace - USUAL_KEYS * gap)
        rows_to_spare = drop_distance(game) // 4
        pause = int(min(pause, rows_to_spare * fall_time(game))) if rows_to_spare else 0
        self.start = game.time + max(gap, pause)
        self.finish = game.time + int(pace * (0.8 + 0.4 * self.chance.random()))
        self.luck = int(self.chance.random() * 2**32)

    def routes(self, game: Game) -> Steps[dict[Place, Route]]:
        """Find the shortest route to each place that the keys can reach in time."""
        reach = TUCKS if self.level.tucks else DROPS
        routes: dict[Place, Route] = {}
        for route in explore(game, self.start, self.level.gap, self.level.hold, reach):
            routes.setdefault(route.place, route)
            yield
        return routes

    def keys(self, route: Route) -> Keys:
        """Give a route's events, with the drop that ends them."""
        ready = route.keys[-1][0] + self.level.gap if route.keys else self.start
        return [*route.keys, (max(ready, self.finish), "drop")]
