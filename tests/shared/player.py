"""The real command line, loop and pages, on a console and a clock that a test moves by hand."""

import io
import math
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import tetris
from helpers import replay


class Player(tetris.Console):
    """Starts the game with some flags, or with a game that has come as far as a replay's lines."""

    def __init__(self, flags="", game=None, window=(80, 24), palette=256, version=1):
        self.window, self.palette, self.now, self.script = window, palette, 1000.0, []
        self.wakes, self.written = 0, []
        with patch.object(tetris, "run", self.begin):
            if callable(flags):
                flags()
            else:
                tetris.start(tetris.parse_command_line(flags.split()))
        if game is not None:
            kept = tetris.open_replay(replay(game, version), tetris.new_name())
            self.app.begin(kept, "running", None)
        self.do()

    def begin(self, preferences, begin):
        self.app = tetris.App(preferences, self.window, self.palette)
        begin(self.app)
        self.app.pause_if_hidden()

    def do(self, *script):
        """Let each number of milliseconds pass, and send each key, or list of keys, in one read.

        "left" is a tap, as from a terminal with no releases; "left press" and the like are that.
        """
        self.script, self.stopping = list(script), False
        with patch.object(tetris, "perf_counter", lambda: self.now / 1000):
            tetris.game_loop(self, self.app)
        return self

    def type(self, names):
        """Tap some keys with no time between them, as a script does."""
        return self.do(*names.split())

    def choose(self, label, key="enter"):
        """Move the cursor down to a row, and press a key there."""
        for _ in range(60):
            if f"> {label}" in self.text:
                return self.do(key) if key else self
            self.do("down")
        raise AssertionError(f"the cursor never came to {label!r}:\n{self.text}")

    def quit(self):
        """End as the real command does, and give what it prints."""
        self.app.close()
        with redirect_stdout(printed := io.StringIO()), redirect_stderr(printed):
            tetris.say_goodbye(self.app)
        return printed.getvalue()

    def crash(self):
        """Leave the files as kill -9 would."""
        self.kept.release()

    @property
    def page(self):
        return self.app.pages[-1]

    @property
    def kept(self):
        return self.page.kept

    @property
    def game(self):
        return self.app.pages[0].game

    @property
    def text(self):
        return tetris.frame_text(self.app.draw())

    @property
    def words(self):
        """The screen's text without its layout."""
        return " ".join(self.text.replace("|", " ").split())

    @property
    def listed(self):
        """The words of a list alone, without the well that stands beside it."""
        return " ".join(tetris.frame_text([row[2:] for row in self.page.draw()]).split())

    @property
    def events(self):
        lines = self.kept.replay.decode().splitlines()
        return [line for line in lines if line[:1].isdigit()]

    @property
    def actions(self):
        return [event.split()[1] for event in self.events if not event.endswith("end")]

    # What the loop needs of a console.

    def size(self):
        return self.window

    def write(self, text):
        self.written.append(text)

    def read_keys(self, until):
        if not self.script:
            self.stopping = True
            return []
        step = self.script.pop(0)
        if isinstance(step, (int, float)):
            # Like a real clock, this one never wakes anybody early.
            wait = max(0, until * 1000 - self.now) + 1e-6 if until < math.inf else until
            self.now += min(step + 1e-6, wait)
            if wait < step:
                self.script.insert(0, step - wait)
                self.wakes += 1
            return []
        keys = step if isinstance(step, list) else [step]
        return [tetris.Key(*key.split()) if isinstance(key, str) else key for key in keys]
