"""From one player's keys to the actions in their well."""

from typing import Optional

from tetris import MEANINGS, MOVES, App, Controls, Game, Keys, name_keys

from ..match.live_match import LiveMatch

LABELS = MEANINGS | {"far-left": "Left wall", "far-right": "Right wall"}  # These fit on a well.


class Seat(Controls):
    """One human at one well, for a round. A keyboard of their own follows what they hold."""

    def __init__(self, app: App, match: LiveMatch, index: int, keys: Keys) -> None:
        super().__init__(app, app.keyboard.for_listener(self))
        self.match = match
        self.round = match.referee.round
        self.index = index
        self.game = self.round.sides[index].game
        self.keys = {name: meaning for name, meaning in keys.items() if meaning in MOVES}
        self.locks_seen = 0

    def live_game(self) -> Optional[Game]:
        return self.game if self.match.is_running() else None

    def may_repeat(self, meaning: str) -> bool:
        return self.round.time < self.round.end_time() and super().may_repeat(meaning)

    def perform(self, action: str) -> None:
        """Play it through the round, which sends the rows and keeps the replay."""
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
