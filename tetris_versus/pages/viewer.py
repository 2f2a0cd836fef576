"""The pages for kept rounds: their list, and the viewer that shows both sides."""

import os
from bisect import bisect_right
from functools import partial
from itertools import starmap
from time import localtime, strftime

from tetris import (
    ENDED,
    OVER,
    RUNNING,
    App,
    BadInput,
    Frame,
    ListPage,
    Playback,
    Row,
    WatchPage,
    format_time,
    next_due,
)

from ..match.kept_rounds import (
    REPLAYS,
    Recording,
    find_round,
    list_rounds,
    read_recording,
    read_summary,
    round_name,
)  # fmt: skip
from ..match.rules import LEFT, RIGHT, Side
from .drawing import WINNER, Half, Scene, draw_match, fadings


class Track:
    """One side of a kept round, which can be brought to any time."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.end = recording, recording.events[-1][0]
        self.side, self.position = Side(recording.setup), 0

    def go_to(self, time: int) -> None:
        """Play up to a time. To go back is to play again."""
        events = self.recording.events
        if time < self.side.game.time:
            self.side, self.position = Side(self.recording.setup), 0
        while self.position < len(events) and events[self.position][0] <= time:
            self.side.play(*events[self.position])
            self.position += 1
        self.side.play(min(time, self.end))

    def waiting(self) -> int:
        """Count the rows that were waiting then."""
        waits = self.recording.waits
        count = bisect_right([time for time, _ in waits], self.side.game.time)
        return waits[count - 1][1] if count else 0

    def changes(self) -> list[float]:
        """List some times at which it may look different, the next of them included."""
        coming = [time for time, _ in self.recording.events[self.position : self.position + 1]]
        waits = [time for time, _ in self.recording.waits]
        return [next_due(self.side.game), *coming, *waits, *fadings(self.side)]


class Viewer(WatchPage):
    """The game's own viewer plays the side that lasted longer, and both wells follow its clock."""

    def __init__(self, app: App, path: str) -> None:
        name = find_round(path)
        self.tracks = [Track(read_recording(name + ending)) for ending in REPLAYS]
        self.summary = read_summary(name)
        if self.tracks[LEFT].recording.setup != self.tracks[RIGHT].recording.setup:
            raise BadInput(f"{name}{REPLAYS[RIGHT]}: it is not of the same round as the left side")
        longer = max(self.tracks, key=lambda track: track.end)
        super().__init__(app, Playback(longer.recording.setup, longer.recording.events), 0, None)
        self.length = longer.end
        self.follow()

    def bind(self) -> None:
        super().bind()  # But for the keys that are about one well.
        self.keys = {name: it for name, it in self.keys.items() if it not in ("play-on", "debug")}
        help = tuple(it for it in self.help[RUNNING] if "play on" not in it)
        self.help = dict.fromkeys(self.help, help)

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
        track, state = self.tracks[index], self.state()
        if not track.side.is_running():
            state = OVER
        elif not self.playback.has_more():
            state = ENDED
        if self.summary.winner == index and not self.playback.has_more():
            state = WINNER
        return Half(track.side, self.summary.names[index], self.clock, track.waiting(), state)

    def draw(self) -> Frame:
        length = f"of {format_time(self.length)[:-3]}"
        scene = Scene([self.half(LEFT), self.half(RIGHT)], self.game.time, f"x{self.speed:g}")
        return draw_match(scene._replace(length=length), self.view())

    def goodbye(self) -> str:
        return ""


class RoundsPage(ListPage):
    """The kept rounds, newest first."""

    title = "KEPT ROUNDS"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rounds, self.listed = list_rounds(), list[Row]()
        self.show_more()

    def show_more(self) -> None:
        """Read some more rounds. Only those are read, however many are kept."""
        self.listed += starmap(self.row, self.rounds[len(self.listed) :][:50])

    def row(self, moment: float, path: str) -> Row:
        """Make a round's row."""
        (left, right), winner = read_summary(round_name(path))
        verb = {LEFT: "beat", RIGHT: "lost to", None: "v"}[winner]
        when, text = strftime("%Y-%m-%d %H:%M", localtime(moment)), f"{left[:8]} {verb} {right[:8]}"
        return Row(when, text, partial(self.app.push, Viewer, path), os.path.realpath(path))

    def rows(self) -> list[Row]:
        more = [Row("More...", "", self.show_more)] * (len(self.listed) < len(self.rounds))
        return [*self.listed, *more] or [Row("No rounds yet. Each one that is played is kept.")]
