"""The page that shows both sides of a round again."""

from collections.abc import Callable
from functools import partial
from typing import Optional

from tetris import (
    ENDED,
    OVER,
    RUNNING,
    App,
    Frame,
    Playback,
    WatchPage,
    format_help,
    format_seconds,
    next_due,
)
from tetris_bots.attack import rows_sent

from ..match.past_rounds import PastRound, Recording
from ..match.rules import LEFT, RIGHT, TRAVEL_TIME
from .drawing.frames import draw_match
from .drawing.layout import window_for
from .drawing.scene import WINNER, Half, Scene, list_fadings, plain_letters

Action = Callable[[], object]


class Track:
    """One side of a past round, which can be brought to any time."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.end = recording.events[-1][0]
        self.playback = Playback(recording.setup, recording.events)

    def go_to(self, time: int) -> None:
        """Go on or back to a time, with all that happens in that millisecond."""
        playback = self.playback
        if time < playback.game.time:
            playback.seek("time", time)
        while playback.has_more() and (playback.game.time < time or playback.next_event() <= time):
            playback.advance(time)

    def changes(self) -> list[float]:
        """List some times at which it may look different, the next of them included."""
        game = self.playback.game
        times = [next_due(game), *list_fadings(game, game.time)]
        if self.playback.has_more():
            times.append(self.playback.next_event())
        for time, _ in self.recording.notes.changes:
            times += [time, time + TRAVEL_TIME]
        return times


def at_once(action: Action) -> None:
    """Leave the viewer with no question."""
    action()


class Viewer(WatchPage):
    """The game's own viewer plays the side that lasted longer, and both wells follow its clock."""

    def __init__(
        self,
        app: App,
        past: PastRound,
        side: Optional[int] = None,
        leave: Callable[[Action], None] = at_once,
    ) -> None:
        """`side` is the one to play on from. `leave` does whatever would end a match below."""
        self.outcome = past.outcome
        self.leave = leave
        self.side = side if side is not None else min(past.outcome.humans(), default=LEFT)
        self.tracks = [Track(recording) for recording in past.recordings]
        longer = max(self.tracks, key=lambda track: track.end)
        self.length = longer.end
        super().__init__(app, Playback(longer.recording.setup, longer.recording.events), 0, None)
        self.commands["other-side"] = self.change_sides
        self.commands["leave"] = partial(leave, app.quit)
        self.follow()

    def window_needed(self) -> tuple[int, int]:
        return window_for(self.rules)

    def bind(self) -> None:
        super().bind()
        for name, meaning in self.keys.items():
            if meaning == "debug":  # That panel is about one well.
                self.keys[name] = "other-side"

    def meaning(self, name: str) -> str:
        return "leave" if self.keys.get(name) == "quit" else super().meaning(name)

    def change_sides(self) -> None:
        """Choose the other side to play on from."""
        self.side = 1 - self.side

    def play_on(self) -> None:
        """Take one side over, alone. After a top-out, that is from before its last piece."""
        self.leave(partial(self.app.play_on, self.tracks[self.side].playback))

    def follow(self) -> None:
        """Bring both wells to the viewer's time."""
        for track in self.tracks:
            track.go_to(self.game.time)

    def fall(self, elapsed: float) -> None:
        super().fall(elapsed)
        self.follow()

    def skip(self, unit: str, amount: float) -> None:
        super().skip(unit, amount)
        self.follow()

    def next_time(self) -> float:
        changes = [time for track in self.tracks for time in track.changes() if time > self.clock]
        return min([super().next_time(), *changes])

    def half(self, index: int) -> Half:
        """Say what is shown of one side."""
        recording = self.tracks[index].recording
        game = self.tracks[index].playback.game
        if not self.playback.has_more() and self.outcome.winner == index:
            state = WINNER
        elif game.state != RUNNING:
            state = OVER
        else:
            state = self.state() if self.playback.has_more() else ENDED
        sent = sum(rows_sent(lock) for lock in game.locks if lock.rows)
        waiting = recording.notes.rows_waiting(game.time)
        ready = recording.rows_ready(game.time)
        return Half(game, self.outcome.names[index], state, self.clock, sent, waiting, ready)

    def draw(self) -> Frame:
        halves = [self.half(LEFT), self.half(RIGHT)]
        length = f"of {format_seconds(self.length)}"
        scene = Scene(halves, self.game.time, tally=f"x{self.speed:g}", length=length)
        name = plain_letters(self.outcome.names[self.side])[:10]
        help = format_help(self.keys, "faster slower pause other-side play-on keys quit")
        help = tuple(text.replace("play on", f"play on as {name}") for text in help)
        return draw_match(scene, self.view()._replace(help=help))

    def goodbye(self) -> str:
        return ""
