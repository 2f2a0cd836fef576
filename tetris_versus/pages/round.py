"""The page on which a match's rounds are played. It owns the match, and lies under its results."""

import math
from functools import partial

from tetris import (
    ENTER_GRACE,
    OVER,
    PAUSED,
    READY,
    RUNNING,
    App,
    Frame,
    Keys,
    Page,
    Row,
    View,
    draw_list,
    format_help,
    next_second,
)

from ..match.live_match import COUNTDOWN, PAUSE, WINDOW, LiveMatch
from ..match.players import REMOTE
from ..match.rules import LEFT, RIGHT, TRAVEL_TIME
from ..network.remote_match import RemoteMatch
from .drawing.frames import draw_between, draw_match, draw_running_unseen, list_view
from .drawing.layout import window_for
from .drawing.scene import Half, Scene, list_fadings
from .keys import SHARED_KEYS, list_lacks
from .results import Results
from .seat import Seat
from .wording import tell_prospects, tell_stakes, tell_tally, tell_wait

NO_RELEASES = "No key releases are reported: one player's key ends the other's repeat."
ANSWERS = {"y": "quit", "m": "leave", "n": "stay", "esc": "stay"}
BOX_WIDTH = 22  # Of a question or a notice between the wells.


class RoundPage(Page):
    """Both wells fall, and each human's keys play in their own."""

    def __init__(self, app: App, match: LiveMatch, menu: Page, shared_keys: list[Keys]) -> None:
        """`shared_keys` has each side's keys, if two play on this keyboard."""
        super().__init__(app)
        self.match = match
        self.referee = match.referee
        self.menu = menu
        self.shared_keys = shared_keys
        self.is_remote = isinstance(match, RemoteMatch)
        self.can_pause = not self.is_remote
        self.rules = self.referee.match.terms.setup.rules
        self.asked_at = 0.0
        self.commands |= {
            "ask": self.ask,
            "menu": self.ask,
            "stay": self.stay,
            "leave": partial(app.back_to, menu),
            "ghost": self.toggle_ghost,
        }
        if self.can_pause:
            self.commands |= {
                "pause": self.toggle_pause,
                "look-away": self.look_away,
                "keys": self.toggle_keys,
            }
        self.begin_round()

    def begin_round(self) -> None:
        """Seat the humans at the round that has begun. A lone one has the solo game's keys."""
        self.round = self.referee.round
        self.paused = False
        self.asking = False
        self.shows_keys = False
        if self.shared_keys:
            keys = self.shared_keys
            self.keys = SHARED_KEYS | keys[LEFT] | keys[RIGHT]
        else:
            self.keys = self.play_keys()
            keys = [self.keys, self.keys]
        humans = self.referee.humans()
        self.seats = [Seat(self.app, self.match, index, keys[index]) for index in humans]
        self.keyboards = [self.app.keyboard, *(seat.keyboard for seat in self.seats)]
        self.hold_match()

    def bind(self) -> None:
        if self.round is not self.referee.round:
            self.begin_round()

    def window_needed(self) -> tuple[int, int]:
        if self.is_remote and self.match.is_running():
            return 0, 0  # It cannot be paused, so `draw` has its own words for a small window.
        return window_for(self.rules)

    def close(self) -> None:
        self.match.close()

    # The keys.

    def meaning(self, name: str) -> str:
        is_played = self.is_remote and any(name in seat.keys for seat in self.seats)
        if self.asking and name in ANSWERS and not is_played:
            return ANSWERS[name]
        if self.shows_keys and name == "esc":
            return "keys"
        if self.keys.get(name) == "quit":
            return "ask"
        return super().meaning(name)

    def ask(self) -> None:
        """Ask before leaving. Q again means yes, but not in a flurry, nor where W and A play."""
        is_again = self.asking and self.app.now > self.asked_at + ENTER_GRACE
        if is_again and not self.shared_keys:
            self.app.quit()
        self.asking = True
        self.asked_at = self.app.now
        self.hold_match()

    def stay(self) -> None:
        """Take the question away."""
        self.asking = False
        self.hold_match()

    def toggle_pause(self) -> None:
        """Stop both wells, or let them go on."""
        self.pause(not self.paused)

    def look_away(self) -> None:
        """Pause for a player who has gone to another window. Two bots play on."""
        if self.seats:
            self.pause()

    def toggle_keys(self) -> None:
        """Pause and show each player's keys, or play on."""
        self.pause(not self.shows_keys)
        self.shows_keys = self.paused

    def toggle_ghost(self) -> None:
        """Show or hide the ghost under these rules, as in the solo game."""
        with self.app.problems.noting():
            self.app.preferences.toggle_ghost(self.rules)

    # The clock.

    def pause(self, paused: bool = True) -> None:
        self.paused = paused and self.can_pause
        self.shows_keys = False
        self.hold_match()

    def hold_match(self) -> None:
        """Tell the match whether this page wants its clock stopped."""
        if not self.app.fits(self):
            self.match.hold(WINDOW)
        elif self.paused or self.asking:
            self.match.hold(PAUSE)
        else:
            self.match.hold("")

    def fall(self, elapsed: float) -> None:
        self.hold_match()
        was_line_down = self.match.is_line_down()
        self.match.attend(self.app.now, elapsed)
        if was_line_down and not self.match.is_line_down():
            self.stay()  # A player who has read that leaving is no loss must be asked afresh.
        for seat in self.seats:
            seat.notice(by_itself=True)
        if self.round.verdict:
            played_keys = {name for seat in self.seats for name in seat.keys}
            self.app.push(Results, self.match, self.menu, played_keys)

    def work(self) -> bool:
        keeper = self.referee.keeper
        problems = keeper.problems
        keeper.follow()
        thinkers = self.referee.thinkers()
        if thinkers:
            thinkers[0].think()
        return bool(thinkers) or keeper.problems != problems

    def wait(self) -> float:
        if self.round.verdict:
            return 0
        if self.match.is_stopped():
            return self.match.wait()
        clock = self.match.clock
        times = [next_second(clock)]
        for side in self.round.sides:
            times += list_fadings(side.game, clock)
            times += [row.since + TRAVEL_TIME for row in side.waiting]
        return min(self.match.wait(), *(time - clock for time in times if time > clock))

    # The screen.

    def view(self) -> View:
        """Say how the match is to be drawn."""
        meanings = "move rotate drop hold" if len(self.seats) == 1 else ""
        if self.can_pause:
            meanings += " keys pause" if self.seats else " pause"
        help = format_help(self.keys, f"{meanings} quit")
        if self.paused:
            help = tuple(text.replace("pause", "play") for text in help)
        ghost = self.app.settings.has_ghost(self.rules)
        return self.app.view(help)._replace(ghost=ghost)

    def is_showing_keys(self) -> bool:
        """The keys are shown before a round begins, and when they are asked for."""
        return self.shows_keys or not self.match.clock

    def half(self, index: int) -> Half:
        """Say what is shown of one side."""
        side = self.round.sides[index]
        if not side.is_running():
            state = OVER
        elif self.match.is_stopped():
            state = PAUSED
        else:
            state = READY if self.match.countdown else RUNNING
        clock = side.game.time if self.referee.players[index] == REMOTE else self.match.clock
        name = self.referee.names()[index]
        ready = side.rows_ready(clock)
        half = Half(side.game, name, state, clock, side.sent, side.rows_waiting(), ready)
        for seat in self.seats:
            if seat.index == index and self.is_showing_keys():
                return half._replace(card=seat.list_moves())
        return half

    def warning(self) -> str:
        """Say what the players should know, if anything."""
        if self.referee.keeper.problems:
            return "A file of this round cannot be written."
        if not self.shared_keys or not self.is_showing_keys():
            return ""
        if lacks := list_lacks(self.shared_keys):
            return f"{lacks[0]}."
        has_releases = self.keyboard.has_releases or self.keyboard.expects_releases
        return "" if has_releases else NO_RELEASES

    def scene(self) -> Scene:
        """Say all that is shown."""
        wins = self.referee.match.terms.wins
        return Scene(
            [self.half(LEFT), self.half(RIGHT)],
            self.match.clock,
            tell_tally(self.referee.match),
            goal=f"{wins} to win" if wins > 1 else "",
            countdown=math.ceil(min(COUNTDOWN, self.match.countdown) / 1000),
            warning=self.warning(),
        )

    def question(self) -> list[Row]:
        """List what is asked of a player who would leave."""
        answers = [Row("Y", "Yes, quit"), Row("M", "Menu"), Row("N", "No, go on")]
        return [Row("Leave this round?"), Row(), *answers]

    def draw(self) -> Frame:
        width, height = needed = window_for(self.rules)
        if width > self.app.window[0] or height > self.app.window[1]:
            return draw_running_unseen(needed, self.app.window)
        scene = self.scene()
        view = self.view()
        narrow = list_view(scene, view, BOX_WIDTH)._replace(help=())
        if self.asking:
            about = tell_stakes(self.match) if isinstance(self.match, RemoteMatch) else ""
            return draw_between(scene, view, draw_list(narrow, "QUIT?", self.question(), -1, about))
        if isinstance(self.match, RemoteMatch) and self.match.is_waiting():
            seconds = math.ceil(self.match.patience_left() / 1000)
            rows = [Row(f"Gives up in {seconds} s")]
            narrow = narrow._replace(help=format_help(self.keys, "quit"))
            about = f"{tell_wait(self.match)} {tell_prospects(self.match)}"
            return draw_between(scene, view, draw_list(narrow, "WAITING", rows, -1, about))
        return draw_match(scene, view)
