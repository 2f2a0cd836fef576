"""The coach's real command and pages, on a console and a clock that a test moves by hand."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from player import Player
from tetris_coach import command

THOROUGH = bool(os.environ.get("THOROUGH"))  # Then the seeded tests try many more games.


class Coached(Player):
    """Opens the review of a replay, or with none, the menu."""

    def __init__(self, replay=None, flags="", **options):
        with TemporaryDirectory() as folder:
            arguments = flags.split()
            if replay:
                path = Path(folder, "game.txt")
                path.write_bytes(replay)
                arguments.append(str(path))
            super().__init__(lambda: command.Coach("tetris-coach").execute(arguments), **options)

    def begin(self, preferences, begin, program):
        super().begin(preferences, begin)

    def think(self):
        """Let the top page finish whatever it is working out."""
        while self.app.work():
            pass
        return self.do()

    def tap(self, names):
        """Tap some keys, too far apart to pass for one that is held."""
        for name in names.split():
            self.do(1000, name)
        return self
