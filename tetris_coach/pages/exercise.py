"""One piece to place, with no hurry. Nothing that is played here is kept."""

from typing import Optional

from tetris import RUNNING, App, Event, Game, Lock, Page, layout_for

from .common import view_of


class Exercise(Page):
    """The keys play as in a game. The game's clock never moves, so there is no gravity."""

    can_pause = False
    meanings = {"menu": "back", "undo": "restart", "keys": "answer"}  # In place of the game's.
    spare_keys: dict[str, str] = {}  # They give way to any key that the player has bound.
    game: Game

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.events: list[Event] = []  # Since the piece came, at the real times of their keys.

    def begin(self, game: Game) -> None:
        """Take up a game whose piece has just come."""
        self.game = game
        self.rules = game.rules
        self.events = []
        self.bind()

    def bind(self) -> None:
        keys = self.spare_keys | self.play_keys()
        self.keys = {name: self.meanings.get(meaning, meaning) for name, meaning in keys.items()}
        self.keys["esc"] = "back"

    def window_needed(self) -> tuple[int, int]:
        return layout_for(self.game, view_of(self)).needed

    def live_game(self) -> Optional[Game]:
        return self.game if self.app.fits(self) else None

    def follow_up(self, action: str) -> None:
        self.events.append((int(self.app.now), action))
        if self.game.new_locks:
            self.landed(self.game.new_locks[0])
        elif self.game.state != RUNNING:  # A hold has brought a piece for which there is no room.
            self.restart()

    def landed(self, lock: Lock) -> None:
        """Judge where the piece has gone."""
        raise NotImplementedError

    def restart(self) -> None:
        """Bring the same piece again."""
        raise NotImplementedError
