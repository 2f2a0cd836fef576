"""The game's own viewer, opened at some piece."""

from tetris import App, Game, Page, Playback, WatchPage, format_help
from tetris_bots.position import Steps

from ..judging.replay import Replay
from .waiting import open_page


def open_viewer(app: App, replay: Replay, number: int) -> Page:
    """Give the viewer at a piece, or a page that waits for it."""
    return open_page(app, "WATCH", wind_on(app, replay, number))


def wind_on(app: App, replay: Replay, number: int) -> Steps[Page]:
    """Play as far as a piece."""
    playback = Playback(replay.setup, replay.events())
    while playback.has_more() and playback.game.locked + 1 < number:
        playback.advance()
        yield
    return Viewer(app, playback, replay.game)


class Viewer(WatchPage):
    """It waits just as the piece comes. Nobody can play on from here: that would keep a game."""

    def __init__(self, app: App, playback: Playback, end: Game) -> None:
        super().__init__(app, playback, 0, end)
        self.skip("pieces", 0)

    def bind(self) -> None:
        super().bind()
        self.keys = {name: meaning for name, meaning in self.keys.items() if meaning != "play-on"}
        help = format_help(self.keys, "faster slower step-back step pause keys back quit")
        self.help = dict.fromkeys(self.help, help)
