"""The pages before a match: the menu, and the wait for another machine."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from .borrowed import (
    RULES, App, Frame, Line, ListPage, Row, SettingsPage, View, counted, draw_menu, wrap,
)  # fmt: skip
from .bots import LEVELS
from .playing import LOOK_GAP, RoundPage
from .rules import SIDE_NAMES, most_handicap
from .screen import ask_for_room
from .series import HUMAN
from .sitting import Sitting
from .watching import RoundsPage

ABOUT_PLAYERS = {name: level.about for name, level in LEVELS.items()} | {
    HUMAN: "You. Two humans share this keyboard. To play a rating file, start with --right FILE."
}


def open_menu(app: App, sitting: Sitting) -> None:
    """Leave any match, for the menu."""
    sitting.close()
    app.pages = [Menu(app, sitting)]


def open_round(app: App, sitting: Sitting) -> None:
    """Show the round that has begun, in place of every page."""
    app.pages = [RoundPage(app, sitting, partial(open_menu, app, sitting))]


def tell_handicap(handicap: tuple[int, int]) -> str:
    """Write who starts on garbage."""
    return ", ".join(f"{name} {rows}" for name, rows in zip(SIDE_NAMES, handicap) if rows) or "none"


class Menu(ListPage):
    """Who plays, and by what terms."""

    title = "VERSUS"

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting
        del self.commands["menu"]

    def rows(self) -> list[Row]:
        app, options = self.app, self.sitting.options
        players = [HUMAN, *LEVELS, *filter(None, map(options.given.get, SIDE_NAMES))]
        about = [ABOUT_PLAYERS.get(it, "A rating file.") for it in (options.left, options.right)]
        most = range(1, most_handicap(options.rules) + 1)
        handicaps = [(0, 0), *((0, it) for it in most), *((it, 0) for it in reversed(most))]
        return [
            Row("Play", "", self.play, "Clear rows to send garbage. The first to top out loses."),
            self.choice("Left", players, options.left, about[0]),
            self.choice("Right", players, options.right, about[1]),
            self.choice("Rules", [*RULES.values()], options.rules.name, options.rules.about),
            self.choice("Rounds", range(1, 10), f"first to {counted(options.rounds, 'win')}", ""),
            self.choice("Handicap", handicaps, tell_handicap(options.handicap),
                        "Rows of garbage on which the stronger side starts."),
            Row("Host a match", "", self.host,
                "For a friend on a network that you trust, who runs: tetris-versus join"),
            Row("Watch a round", "", partial(app.push, RoundsPage), "Every round is kept."),
            Row("Settings and keys", "", partial(app.push, SettingsPage, options.rules),
                "Those of the solo game. Two on one keyboard have their keys in versus.txt."),
        ]  # fmt: skip

    def choice(self, label: str, values: Sequence[Any], text: str, about: str) -> Row:
        """Make a row that steps through the values of the option that it is named after."""
        return Row(label, text, self.play, about, partial(self.step, label.lower(), values))

    def step(self, name: str, values: Sequence[Any], step: int) -> None:
        """Go to an option's next or previous value."""
        options, values = self.sitting.options, [*dict.fromkeys(values)]
        now = getattr(options, name)
        index = values.index(now) + step if now in values else 0
        options = options._replace(**{name: values[index % len(values)]})
        left, right = (min(rows, most_handicap(options.rules)) for rows in options.handicap)
        self.sitting.options = options._replace(handicap=(left, right))

    def play(self) -> None:
        """Begin the match that is chosen."""
        self.sitting.play_here()
        open_round(self.app, self.sitting)

    def host(self) -> None:
        """Wait for a guest, who will play the right side."""
        self.sitting.host(self.sitting.options.left)
        self.app.push(Lobby, self.sitting)

    def arrange(self, view: View, lines: list[Line]) -> Frame:
        return draw_menu(view, lines)


class Lobby(ListPage):
    """A host waits here for a guest, and a guest for the first round."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting, self.title = sitting, "WAITING FOR A GUEST" if sitting.door else "JOINING"
        self.commands |= {"back": self.leave, "menu": self.leave}

    def leave(self) -> None:
        """Stop waiting."""
        self.sitting.close()
        self.app.back()

    def rows(self) -> list[Row]:
        door, terms = self.sitting.door, self.sitting.series.match.terms
        if self.sitting.peer or not door:
            news = "A guest has come." if door else "The host has let you in."
            about = self.wanted_room() or "The round begins once both windows are large enough."
            return [Row(news), Row(), Row("Stop waiting", "", self.leave, about)]
        command = f"tetris-versus join {door.address} {door.code}"
        return [
            Row("On the other machine, run:"),
            Row(),
            *(Row("", line) for line in wrap(command, 41)),
            Row(),
            Row(f"That is your address, and the code {door.code}."),
            Row(f"Rules: {terms.setup.rules.name}, first to {counted(terms.wins, 'win')}"),
            Row(f"Handicap: {tell_handicap(terms.handicap)}"),
            Row(),
            Row("Stop waiting", "", self.leave, self.remark(door.refusal)),
        ]

    def wanted_room(self) -> str:
        """Nobody can pause this match, so it waits until it can be seen."""
        return ask_for_room(self.sitting.series.match.terms.setup.rules, self.app.window)

    def remark(self, refusal: str) -> str:
        """Say who was last turned away, or else what a host should know."""
        if refusal:
            return f"A caller was refused: {refusal}."
        return "You play on the left. Nothing is encrypted, so this is for a network you trust."

    def fall(self, elapsed: float) -> None:
        self.sitting.attend(self.app.now)
        if self.sitting.failure:
            self.app.quit()
        elif self.sitting.series.is_open:
            open_round(self.app, self.sitting)
        elif self.sitting.peer and not self.wanted_room():
            self.sitting.go_on()

    def wait(self) -> float:
        return 3 * LOOK_GAP
