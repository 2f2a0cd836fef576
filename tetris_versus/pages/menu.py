"""The menu: who plays, by what terms, and the way to the other pages."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Optional

from tetris import App, BadInput, ListPage, Row, SettingsPage, format_value, list_rules, spell_out

from ..computer.players import ABOUT_BOTS, check_rules
from ..match.kept_rounds import Keeper
from ..match.live_match import LiveMatch
from ..match.players import HUMAN, REMOTE, Players, give_names, parse_name
from ..match.referee import Referee
from ..match.rules import SIDE_NAMES, Terms, most_handicap
from ..match.standing import Standing
from ..network.hosting import Host
from ..network.joining import Guest
from ..network.link import End, Link
from ..network.remote_match import RemoteMatch
from ..options import Options
from .drawing.scene import plain_letters
from .keys import list_lacks, read_keys
from .lobby import GuestLobby, HostLobby, JoinPage
from .remembered import recall_options, remember_choice
from .round import RoundPage
from .round_list import RoundList
from .wording import shorten_problem, tell_end, tell_goal, tell_handicap, tell_tally

ABOUT_PLAYERS = {HUMAN: "You. If both sides are human, they share this keyboard."} | ABOUT_BOTS
PACES = 0.0, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0


class VersusMenu(ListPage):
    """It lies under every match, and keeps the rounds of them all."""

    title = "VERSUS"
    has_logo = True

    def __init__(self, app: App, options: Options) -> None:
        self.options = recall_options(options)
        self.keeper = Keeper(options.record)
        self.match: Optional[LiveMatch] = None  # The latest one.
        self.standing = Standing()
        self.is_stale = True  # Whether rounds may have been kept since the standing was read.
        super().__init__(app)
        del self.commands["menu"]

    def bind(self) -> None:
        super().bind()
        self.is_stale = True

    def work(self) -> bool:
        if self.is_stale:
            self.is_stale = False
            self.keeper.write()
            with suppress(BadInput):  # The keeper tells of a folder that cannot be used.
                self.standing.look_for_rounds()
        if not self.standing.unread:
            return False
        if problems := self.standing.read_some():
            self.app.problems += problems
            self.message = self.tell_passed_over()
        return True

    def tell_passed_over(self) -> str:
        """Name the latest outcome that could not be counted. The others are named at the end."""
        first, *others = self.standing.problems
        more = f" (and {len(others)} more)" if others else ""
        return shorten_problem(first) + more

    # The rows.

    def rows(self) -> list[Row]:
        app = self.app
        options = self.options
        name = plain_letters(options.name[0]) if options.name else ""
        return [
            Row("Play", "", self.play, "Clear rows to send garbage. The first to top out loses."),
            self.player_row("Left", options.left),
            self.player_row("Right", options.right),
            *self.terms_rows(),
            self.field("Your name", name, self.take_name, "Type it, or leave it empty."),
            Row("Host a match", "", self.host, "For a friend on a network that you trust."),
            Row("Join a match", "", self.ask_for_host, "With the address and the code of a host."),
            Row("Watch a round", "", partial(app.push, RoundList), "Every round is kept."),
            Row("Settings and keys", "", partial(app.push, SettingsPage, options.rules),
                "Those of the solo game. Two on one keyboard have their keys in versus.txt."),
            *self.standing_rows(),
        ]  # fmt: skip

    def player_row(self, label: str, player: str) -> Row:
        """Make the row of a side. A player that only a flag can name is offered if one did."""
        given = [self.options.given[side] for side in SIDE_NAMES if side in self.options.given]
        about = ABOUT_PLAYERS.get(player, "A bot that the command line named.")
        others = sorted(set(given) - set(ABOUT_PLAYERS))
        return self.choice(label, [*ABOUT_PLAYERS, *others], player, about)

    def terms_rows(self) -> list[Row]:
        """Make the rows for the pace, the rules, the rounds and the handicap."""
        options = self.options
        heights = range(1, most_handicap(options.rules) + 1)
        handicaps = [(0, 0)]
        handicaps += [(0, rows) for rows in heights]
        handicaps += [(rows, 0) for rows in reversed(heights)]
        pace = f"{options.pace:g} pieces a second" if options.pace else "the bot's own"
        return [
            self.choice("Pace", PACES, pace, "How fast the computer plays."),
            self.choice("Rules", list_rules(), options.rules.name, options.rules.about),
            self.choice("Rounds", range(1, 10), tell_goal(options.rounds), ""),
            self.choice("Handicap", handicaps, tell_handicap(options.handicap),
                        "Rows of garbage on which the stronger side starts."),
        ]  # fmt: skip

    def standing_rows(self) -> list[Row]:
        """Make a table of the rounds won and lost against each bot, once there are any."""
        won, lost = self.standing.won, self.standing.lost
        if not won and not lost:
            return []
        lines = ["Rounds", "won   ", "lost  "]
        for bot in ABOUT_BOTS:
            cells = (bot, won[bot], lost[bot]) if won[bot] or lost[bot] else (bot, "-", "-")
            lines = [f"{line} {cell:>4}" for line, cell in zip(lines, cells)]
        return [Row(), *map(Row, lines)]

    def choice(self, label: str, values: Sequence[Any], text: str, about: str) -> Row:
        """Make a row that steps through the values of the option that it is named after."""
        return Row(label, text, self.play, about, partial(self.step, label.lower(), values))

    def step(self, name: str, values: Sequence[Any], step: int) -> None:
        """Go to an option's next or previous value, and remember it."""
        now = getattr(self.options, name)
        index = values.index(now) + step if now in values else 0
        value = values[index % len(values)]
        options = self.options._replace(**{name: value})
        left, right = (min(rows, most_handicap(options.rules)) for rows in options.handicap)
        self.options = options._replace(handicap=(left, right))
        if name == "handicap":
            remember_choice(name, f"left={left},right={right}")
        elif name not in SIDE_NAMES or value in ABOUT_PLAYERS:  # A flag is never remembered.
            remember_choice(name, format_value(value))

    def take_name(self, text: str) -> None:
        """Use the name that has been typed, and remember it. Keys tell no capitals."""
        name = parse_name(text.title() if text.islower() else text)
        self.options = self.options._replace(name=[name, *self.options.name[1:]])
        self.stop_typing()  # It holds for this run, even if it cannot be remembered.
        remember_choice("name", name)

    # Beginning a match.

    def make_referee(self, terms: Terms, players: Players) -> Referee:
        """Set a match up."""
        referee = Referee(terms, players, self.keeper, pace=self.options.pace)
        referee.given_names = give_names(players, self.options.name)
        return referee

    def play(self) -> None:
        """Begin the match that is chosen, on this machine."""
        players = self.options.left, self.options.right
        shared_keys = read_keys() if players == (HUMAN, HUMAN) else []
        self.app.problems += list_lacks(shared_keys)
        if shared_keys and "bind" in self.options.given:
            self.app.problems.append("--bind is for a lone player: two use versus.txt")
        self.match = LiveMatch(self.make_referee(self.options.terms(), players))
        self.match.get_ready()
        self.app.push(RoundPage, self.match, self, shared_keys)

    def host(self, player: str = HUMAN) -> None:
        """Wait for a guest, who will play the right side."""
        terms = self.options.terms()
        check_rules(player, terms.setup.rules)
        host = Host(terms, self.options.listen, self.options.port)
        self.app.push(HostLobby, host, partial(self.meet, (player, REMOTE)), self)

    def ask_for_host(self) -> None:
        """Have the address and the code typed."""
        self.app.push(JoinPage, self.options.port, self.join)

    def join(self, guest: Guest, player: str = HUMAN) -> None:
        """Wait for a host to let us in and begin."""
        self.app.push(GuestLobby, guest, partial(self.meet, (REMOTE, player)), self)

    def meet(self, players: Players, end: End) -> RemoteMatch:
        """Set a match up with the machine that has been found."""
        now = self.app.now
        self.match = RemoteMatch(self.make_referee(end.terms, players), Link(end, now), now)
        return self.match

    # The end.

    def close(self) -> None:
        self.keeper.write()
        self.app.problems += self.keeper.problems

    def goodbye(self) -> str:
        if not self.match or not self.match.referee.match.rounds:
            return ""
        referee = self.match.referee
        left, right = referee.names()
        line = f"{left} {tell_tally(referee.match)} {right}"
        if referee.round.verdict and referee.round.verdict.finished:
            line += f": {tell_end(referee)}."
        return spell_out(line)

    def failure(self) -> str:
        """Say why the latest match ended with a round that has no winner, if the line did that."""
        if not self.match or not self.match.parting or not self.match.referee.match.rounds:
            return ""
        verdict = self.match.referee.round.verdict
        if verdict and not verdict.finished:
            return f"the round was broken off, with no winner: {verdict.cause}"
        return ""
