"""The game's own viewer, opened at some piece."""

from tetris import App, WatchPage, format_help

from ..judging.replay import Replay


class Viewer(WatchPage):
    """It waits just as the piece comes. Nobody can play on from here: that would keep a game."""

    def __init__(self, app: App, replay: Replay, number: int) -> None:
        super().__init__(app, replay.playback.restarted(), 0, replay.game)
        self.skip("pieces", number - 1)

    def bind(self) -> None:
        super().bind()
        self.keys = {name: meaning for name, meaning in self.keys.items() if meaning != "play-on"}
        help = format_help(self.keys, "faster slower step-back step pause keys back quit")
        self.help = dict.fromkeys(self.help, help)
