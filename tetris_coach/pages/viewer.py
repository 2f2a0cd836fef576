"""The game's own viewer, opened at some piece."""

from tetris import App, Playback, WatchPage, events_of, format_help

from ..judging.review import Review


class Viewer(WatchPage):
    """It waits just as the piece comes. Nobody can play on from here: that would keep a game."""

    def __init__(self, app: App, review: Review, number: int) -> None:
        setup = review.game.setup
        super().__init__(app, Playback(setup, events_of(review.replay, setup)), 0, review.game)
        self.skip("pieces", number - 1)

    def bind(self) -> None:
        super().bind()
        self.keys = {name: meaning for name, meaning in self.keys.items() if meaning != "play-on"}
        help = format_help(self.keys, "faster slower step-back step pause keys back quit")
        self.help = dict.fromkeys(self.help, help)
