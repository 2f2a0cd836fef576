"""From one player's keys to the actions in their well."""

from tetris import (
    MEANINGS,
    MOVES,
    REPEAT,
    App,
    Key,
    Keyboard,
    Keys,
    actions_for,
    may_slide,
    name_keys,
)

from ..match.live_match import LiveMatch

LABELS = MEANINGS | {"far-left": "Left wall", "far-right": "Right wall"}  # These fit on a well.


class Seat:
    """One human at one well, for a round. A keyboard of their own follows what they hold."""

    def __init__(self, app: App, match: LiveMatch, index: int, keys: Keys) -> None:
        self.app = app
        self.match = match
        self.round = match.referee.round
        self.index = index
        self.game = self.round.sides[index].game
        self.keys = {name: meaning for name, meaning in keys.items() if meaning in MOVES}
        self.locks_seen = 0
        self.keyboard = Keyboard(self)
        # A key may be down already, since the page before.
        self.keyboard.down = app.keyboard.down.copy()
        self.keyboard.last = app.keyboard.last
        self.keyboard.arrived = app.keyboard.arrived

    def meaning(self, name: str) -> str:
        """Tell what a key means to this player."""
        return self.keys.get(name, "")

    def may_repeat(self, meaning: str) -> bool:
        """Would a held key do anything?"""
        goes_on = self.match.is_running() and self.round.time < self.round.end_time()
        return goes_on and may_slide(self.game, meaning, self.app.settings)

    def press(self, key: Key) -> None:
        """Play a key, if it is this player's."""
        if key.name in self.keys and self.match.is_running():
            move = self.keys[key.name]
            for action in actions_for(self.game, move, self.app.settings, key.kind == REPEAT):
                self.round.play(self.index, self.round.time, action)
            self.notice(by_itself=False)

    def notice(self, by_itself: bool) -> None:
        """Tell the keyboard of a lock, if there has been one."""
        if self.game.locks[self.locks_seen :]:
            self.locks_seen = len(self.game.locks)
            self.keyboard.note_lock(self.app.now, by_itself)

    def list_moves(self) -> list[tuple[str, str]]:
        """List each move that has a key under these rules, with that key."""
        moves = []
        for move in MOVES:
            keys = name_keys(self.keys, move)
            if keys and (move != "hold" or self.game.rules.hold):
                moves.append((LABELS[move], keys[0]))
        return moves
