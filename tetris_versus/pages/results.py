"""How a round went, between its two wells, and what can be done next."""

import math
from collections.abc import Callable
from functools import partial
from typing import Optional

from tetris import (
    ENTER_GRACE,
    OVER,
    RETRY_TIME,
    RUNNING,
    App,
    Frame,
    ListPage,
    Page,
    Row,
    View,
    companion_rows,
    draw_list,
    format_help,
)
from tetris_bots.round_files import parse_outcome

from ..match.live_match import AWAY, WINDOW, LiveMatch
from ..match.past_rounds import PastRound, parse_recording
from ..match.rules import LEFT, RIGHT
from ..network.remote_match import RemoteMatch
from .drawing.frames import draw_between, list_view
from .drawing.layout import window_for
from .drawing.scene import WINNER, Half, Scene, plain_letters
from .result_table import make_table, write_headline
from .viewer import Viewer
from .wording import tell_end, tell_wait

Action = Callable[[], object]

LONGEST_GRACE = 3000  # Whoever still presses Enter after so long on the results means it.
WIDTH = 33  # Of the list, if the window has room.
ANSWERS = {"y": "yes", "n": "no", "esc": "no"}
WAYS_OUT = ("quit", "menu", "back")


class Results(ListPage):
    """It lies on the round's page, and goes back to that when the next round begins."""

    can_pause = False

    def __init__(self, app: App, match: LiveMatch, menu: Page, played_keys: set[str]) -> None:
        super().__init__(app)
        self.match = match
        self.referee = match.referee
        self.round = self.referee.round
        self.outcome = parse_outcome(self.referee.outcome())
        self.played_keys = played_keys  # A late one must not end the match.
        self.leaving: Optional[Action] = None  # What a yes would do, while that is asked.
        self.reviewed = self.referee.humans()  # "Review it" is about the first of these.
        self.written_at = app.now
        # Enter may be a player's drop, which is still being hammered as the results come.
        self.deaf_until = app.now + (2 * ENTER_GRACE if "enter" in played_keys else ENTER_GRACE)
        self.longest_deaf = app.now + LONGEST_GRACE
        self.to_menu = partial(self.leave, partial(app.back_to, menu))
        self.commands |= {
            "ask": self.quit,
            "menu": self.to_menu,
            "back": self.to_menu,
            "yes": self.say_yes,
            "no": self.say_no,
        }

    def window_needed(self) -> tuple[int, int]:
        return window_for(self.rules)

    # The keys.

    def meaning(self, name: str) -> str:
        meaning = super().meaning(name)
        if self.leaving and name in ANSWERS:
            return ANSWERS[name]
        if name in self.played_keys and meaning in WAYS_OUT:
            return ""
        return "ask" if self.keys.get(name) == "quit" else meaning

    def obey(self, command: str) -> None:
        if command in ("quit", "ask") or self.leaving or self.app.now >= self.deaf_until:
            super().obey(command)
        elif "enter" in self.played_keys:  # Wait for the hammering to stop.
            quiet = min(self.app.now + ENTER_GRACE, self.longest_deaf)
            self.deaf_until = max(self.deaf_until, quiet)

    def quit(self) -> None:
        """Quit, or ask first. Q again means yes."""
        if self.leaving == self.app.quit:
            self.app.quit()
        else:
            self.leave(self.app.quit)

    def leave(self, action: Action) -> None:
        """Do something that ends the match, but ask first if that is undecided."""
        if self.match.is_undecided():
            self.app.back_to(self)
            self.leaving = action
            self.cursor = 0
        else:
            action()

    def say_yes(self) -> None:
        """Leave, as was asked."""
        if self.leaving:
            self.leaving()

    def say_no(self) -> None:
        """Take the question away."""
        self.leaving = None
        self.cursor = 0

    def play_on(self) -> None:
        """Begin the next round, or say that this side is ready for it."""
        self.match.get_ready()
        self.fall(0)

    def go_away(self, action: Optional[Action]) -> None:
        """Open another page. The other machine is told, since it will hear nothing meanwhile."""
        self.match.hold(AWAY)
        if action:
            action()

    def watch(self) -> None:
        """Show the round again. That needs no file, so it works on a full disk too."""
        recordings = [parse_recording(bytes(side.replay)) for side in self.round.sides]
        past = PastRound(recordings, self.outcome)
        self.app.push(Viewer, past, None, self.leave)

    # The clock.

    def fall(self, elapsed: float) -> None:
        self.match.hold("" if self.app.fits(self) else WINDOW)
        could_go_on = not self.match.parting
        self.match.attend(self.app.now, 0)
        if could_go_on and self.match.parting:  # The first row goes, and the cursor stays put.
            self.cursor = max(0, self.cursor - 1)
        if self.referee.round is not self.round:
            self.app.back()

    def work(self) -> bool:
        keeper = self.referee.keeper
        if not keeper.problems or self.app.now < self.written_at + RETRY_TIME:
            return False
        self.written_at = self.app.now
        keeper.write()
        return True

    def wait(self) -> float:
        return min(self.match.wait(), RETRY_TIME if self.referee.keeper.problems else math.inf)

    # The screen.

    def names(self) -> list[str]:
        """Give the players' names, as the screen can show them."""
        return [plain_letters(name) for name in self.referee.names()]

    def choices(self) -> list[Row]:
        """List what can be done next."""
        rows = []
        if not self.match.parting:
            label = "Rematch" if self.referee.match.is_over() else "Next round"
            rows.append(Row(label, "", self.play_on))
        rows += self.review_rows()  # These two stand as they do on a solo game's results.
        rows.append(Row("Watch it", "", partial(self.go_away, self.watch)))
        return [*rows, Row("Menu", "", self.to_menu), Row("Quit", "", self.quit)]

    def review_rows(self) -> list[Row]:
        """Offer the coach, if it is there. Of two humans, Left and Right choose which."""
        if not self.reviewed:
            return []
        index = self.reviewed[0]
        own, other = (bytes(self.round.sides[side].replay) for side in (index, 1 - index))
        rows = []
        for row in companion_rows(self.app, "Review it", own, other, self.outcome, index):
            row = row._replace(choose=partial(self.go_away, row.choose))
            if len(self.reviewed) > 1:
                row = row._replace(value=self.names()[index][:10], change=self.review_the_other)
            rows.append(row)
        return rows

    def review_the_other(self, step: int) -> None:
        """Have "Review it" be about the other human."""
        self.reviewed.reverse()

    def rows(self) -> list[Row]:
        if self.leaving:
            answers = [Row("N", "No, stay", self.say_no), Row("Y", "Yes, leave", self.say_yes)]
            return [Row("Leave this match?"), Row(), *answers]
        remark = self.remark()  # On every row, so that the list keeps room for it.
        choices = [row._replace(about=remark) for row in self.choices()]
        return [*make_table(self.referee, self.list_width()), Row(), *choices]

    def remark(self) -> str:
        """Say how the round ended, or what matters more by now."""
        if self.leaving:
            return "It is not decided yet."
        if self.referee.keeper.problems:
            return "A file of this round cannot be written. It is tried again."
        end = f"{tell_end(self.referee)}."
        if isinstance(self.match, RemoteMatch):
            end = self.tell_of_the_other(self.match, end)
        return plain_letters(end)

    def tell_of_the_other(self, match: RemoteMatch, end: str) -> str:
        """Say whether the other player is there and ready, or else how the round ended."""
        name = self.names()[match.other]
        if match.parting:
            return f"The match is over: {match.parting}."
        if match.is_stopped():
            return tell_wait(match)
        if match.ready[match.own]:
            return f"Waiting for {name} to press Enter."
        return f"{end} {name} is ready." if match.ready[match.other] else end

    def scene(self) -> Scene:
        """Say how the two wells are shown."""
        halves = []
        winner = self.round.verdict.winner if self.round.verdict else None
        for index in LEFT, RIGHT:
            state = WINNER if index == winner else RUNNING
            if index in self.round.losers():
                state = OVER
            game = self.round.sides[index].game
            halves.append(Half(game, self.names()[index], state, math.inf))
        return Scene(halves)

    def view(self) -> View:
        """Say how the wells are to be drawn."""
        keys = {name: self.keys[name] for name in self.keys if name not in self.played_keys}
        help = "Enter go", "Esc menu", *format_help(keys, "quit")
        return self.app.view(help)

    def list_view(self) -> View:
        """Say how the list is to be drawn."""
        return list_view(self.scene(), self.view(), WIDTH)

    def list_width(self) -> int:
        """Measure the list."""
        return self.list_view().window[0] - 1

    def draw(self) -> Frame:
        view = self.list_view()
        rows = self.rows()
        title = write_headline(self.referee, self.list_width())
        lines = draw_list(view, title, rows, self.chosen(rows), self.message or self.remark())
        return draw_between(self.scene(), self.view(), lines)
