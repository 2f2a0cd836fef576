"""The pages before a match: the menu, and the wait for another machine."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tetris import (
    RULES,
    App,
    Frame,
    Line,
    ListPage,
    Row,
    SettingsPage,
    View,
    counted,
    draw_menu,
    wrap,
)

from ..computer.players import ABOUT_BOTS
from ..match.referee import HUMAN
from ..match.rules import SIDE_NAMES, most_handicap
from .current_match import CurrentMatch
from .drawing import ask_for_room
from .round import LOOK_GAP, RoundPage
from .viewer import RoundsPage

ABOUT_PLAYERS = ABOUT_BOTS | {
    HUMAN: "You. Two humans share this keyboard. To play a rating file, start with --right FILE."
}


def open_menu(app: App, current: CurrentMatch) -> None:
    """Leave any match, for the menu."""
    current.close()
    app.pages = [Menu(app, current)]


def open_round(app: App, current: CurrentMatch) -> None:
    """Show the round that has begun, in place of every page."""
    app.pages = [RoundPage(app, current, partial(open_menu, app, current))]


def tell_handicap(handicap: tuple[int, int]) -> str:
    """Write who starts on garbage."""
    return ", ".join(f"{name} {rows}" for name, rows in zip(SIDE_NAMES, handicap) if rows) or "none"


class Menu(ListPage):
    """Who plays, and by what terms."""

    title = "VERSUS"

    def __init__(self, app: App, current: CurrentMatch) -> None:
        super().__init__(app)
        self.current = current
        del self.commands["menu"]

    def rows(self) -> list[Row]:
        app, options = self.app, self.current.options
        players = [HUMAN, *ABOUT_BOTS, *filter(None, map(options.given.get, SIDE_NAMES))]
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
        options, values = self.current.options, [*dict.fromkeys(values)]
        now = getattr(options, name)
        index = values.index(now) + step if now in values else 0
        options = options._replace(**{name: values[index % len(values)]})
        left, right = (min(rows, most_handicap(options.rules)) for rows in options.handicap)
        self.current.options = options._replace(handicap=(left, right))

    def play(self) -> None:
        """Begin the match that is chosen."""
        self.current.play_here()
        open_round(self.app, self.current)

    def host(self) -> None:
        """Wait for a guest, who will play the right side."""
        self.current.host(self.current.options.left)
        self.app.push(Lobby, self.current)

    def arrange(self, view: View, lines: list[Line]) -> Frame:
        return draw_menu(view, lines)


class Lobby(ListPage):
    """A host waits here for a guest, and a guest for the first round."""

    def __init__(self, app: App, current: CurrentMatch) -> None:
        super().__init__(app)
        self.current, self.title = current, "WAITING FOR A GUEST" if current.door else "JOINING"
        self.commands |= {"back": self.leave, "menu": self.leave}

    def leave(self) -> None:
        """Stop waiting."""
        self.current.close()
        self.app.back()

    def rows(self) -> list[Row]:
        door, terms = self.current.door, self.current.referee.match.terms
        if self.current.peer or not door:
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
        return ask_for_room(self.current.referee.match.terms.setup.rules, self.app.window)

    def remark(self, refusal: str) -> str:
        """Say who was last turned away, or else what a host should know."""
        if refusal:
            return f"A caller was refused: {refusal}."
        return "You play on the left. Nothing is encrypted, so this is for a network you trust."

    def fall(self, elapsed: float) -> None:
        self.current.attend(self.app.now)
        if self.current.failure:
            self.app.quit()
        elif self.current.referee.is_open:
            open_round(self.app, self.current)
        elif self.current.peer and not self.wanted_room():
            self.current.go_on()

    def wait(self) -> float:
        return 3 * LOOK_GAP
