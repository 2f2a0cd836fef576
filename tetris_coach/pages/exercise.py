"""One piece to place, with no hurry. Nothing that is played here is kept."""

from tetris import (
    MOVES,
    REPEAT,
    RUNNING,
    App,
    Event,
    Game,
    Key,
    Lock,
    Page,
    actions_for,
    bind_keys,
    layout_for,
    may_slide,
    play,
)

from .common import view_of

OUR_MEANINGS = {"menu": "back", "undo": "restart", "keys": "answer"}  # In place of the game's.


class Exercise(Page):
    """The keys play as in a game. The game's clock never moves, so there is no gravity."""

    can_pause = False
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
        keys = bind_keys(self.rules, self.app.settings)
        self.keys = {name: OUR_MEANINGS.get(meaning, meaning) for name, meaning in keys.items()}
        self.keys["esc"] = "back"

    def window_needed(self) -> tuple[int, int]:
        return layout_for(self.game, view_of(self)).needed

    def may_repeat(self, meaning: str) -> bool:
        return may_slide(self.game, meaning, self.app.settings)

    def press(self, key: Key) -> None:
        meaning = self.meaning(key.name)
        if meaning not in MOVES:
            super().press(key)
        elif self.app.fits(self):
            self.move(meaning, is_repeat=key.kind == REPEAT)

    def move(self, meaning: str, is_repeat: bool) -> None:
        """Play a key's actions, as far as a lock."""
        game = self.game
        for action in actions_for(game, meaning, self.app.settings, is_repeat):
            play(game, game.time, action)
            self.events.append((int(self.app.now), action))
            if game.new_locks:
                self.app.keyboard.note_lock(self.app.now, by_itself=False)
                self.landed(game.new_locks[0])
                return
        if game.state != RUNNING:  # A hold has brought a piece for which there is no room.
            self.restart()

    def landed(self, lock: Lock) -> None:
        """Judge where the piece has gone."""
        raise NotImplementedError

    def restart(self) -> None:
        """Bring the same piece again."""
        raise NotImplementedError
