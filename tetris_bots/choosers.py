"""What chooses a bot's places, whether it thinks in this process or in another."""

from typing import Optional

from tetris import Game

from .levels import Level, choose
from .pacing import Pacer
from .position import Place, Steps, see
from .processes.process import Thinking
from .routes import Route


class Chooser:
    """One of our levels, thinking here. Choosers that think elsewhere are built on this one."""

    def __init__(self, level: Level) -> None:
        self.name = ""  # What it calls itself, if it does.
        self.level = level  # It also says how quick the keys are.

    def wake(self) -> Thinking[None]:
        """Get ready for the first block. This and `choose` may raise Forfeit."""
        yield None

    def choose(
        self, game: Game, waiting: int, places: list[Place], luck: int
    ) -> Thinking[list[Place]]:
        """Rank a new block's places, best first. `places` are those that its keys can reach."""
        return (yield from choose(see(game, waiting), self.level, luck, places))

    def find_way(self, game: Game, pacer: Pacer, ranked: list[Place]) -> Steps[Optional[Route]]:
        """Find keys for the best of its places that its keys can still reach."""
        routes = yield from pacer.routes(game)
        return next((routes[place] for place in ranked if place in routes), None)

    def pause(self) -> None:
        """Rest until there is more to choose."""

    def close(self) -> None:
        """Let go of whatever it thinks with."""
