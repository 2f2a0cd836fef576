"""The pages of a match: the round that is being played, and its results."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from tetris import (
    ENTER_GRACE,
    KEYS_LOST,
    OVER,
    PAUSED,
    READY,
    RUNNING,
    App,
    BadInput,
    Frame,
    Key,
    ListPage,
    Page,
    Row,
    View,
    bind_keys,
    draw_list,
    format_help,
    format_pace,
    format_time,
    spell_out,
)

from ..match.referee import HUMAN, REMOTE, Referee
from ..match.rules import LEFT, RIGHT
from ..network.remote_round import COUNTDOWN
from .current_match import CurrentMatch
from .drawing import (
    WINNER,
    Half,
    Scene,
    ask_for_room,
    draw_match,
    fadings,
    lay_list,
    layout_for,
    list_view,
)  # fmt: skip
from .keys import SHARED_KEYS, Seat, list_moves
from .viewer import Viewer

LOOK_GAP = 15  # Milliseconds between looks at the network.
LONGEST_GRACE = 3000  # Whoever still presses Enter after so long on the results means it.
NO_RELEASES = "No key releases are reported: one player's key ends the other's repeat."
ANSWERS = {"y": "quit", "m": "menu", "n": "go-on", "esc": "go-on"}


def tally(referee: Referee) -> str:
    """Write the wins of both sides."""
    return f"{referee.match.wins(LEFT)} - {referee.match.wins(RIGHT)}"


def tell_tally(referee: Referee) -> str:
    """Write the line that is printed at the end."""
    left, right = referee.names
    return spell_out(f"{left} {tally(referee)} {right}") if referee.match.rounds else ""


class RoundPage(Page):
    """Both wells fall by one clock, and each human's keys play in their own."""

    def __init__(self, app: App, current: CurrentMatch, menu: Callable[[], object]) -> None:
        super().__init__(app)
        self.current, self.referee, self.round = current, current.referee, current.referee.round
        self.rules, self.menu = self.round.sides[LEFT].game.rules, menu
        self.clock = -float(COUNTDOWN)  # The time of play.
        self.paused = self.asking = self.shows_keys = self.has_chore = False
        self.asked_at = 0.0
        self.has_releases = app.keyboard.has_releases
        self.take_seats()
        self.commands |= {"ask": self.ask, "go-on": self.go_on}
        if not current.is_remote():
            self.commands |= {
                "pause": lambda: self.pause(not self.paused),
                "look-away": lambda: self.pause(self.paused or bool(self.seats)),
                "keys": self.show_keys,
                "menu": lambda: menu() if self.asking else self.ask(),
            }
        self.commands["ghost"] = self.toggle_ghost
        self.resize()

    def take_seats(self) -> None:
        """Share the keys out. A lone human has those of the solo game."""
        usual, shared = bind_keys(self.rules, self.app.settings), self.current.shared_keys
        humans = [index for index, player in enumerate(self.referee.players) if player == HUMAN]
        self.seats = [
            Seat(self.app, self.round, index, shared[index] if shared else usual, self.is_running)
            for index in humans
        ]
        self.keyboards += [seat.keyboard for seat in self.seats]
        self.keys = SHARED_KEYS | shared[LEFT] | shared[RIGHT] if shared else usual

    # The keys.

    def take(self, key: Key) -> None:
        super().take(key)
        # KEYS_LOST comes as the kitty protocol is turned on, so before anybody has pressed a key.
        self.has_releases |= key == KEYS_LOST or self.app.keyboard.has_releases

    def meaning(self, name: str) -> str:
        if self.asking and name in ANSWERS:
            return ANSWERS[name]
        if self.shows_keys and name == "esc":
            return "keys"
        return "ask" if self.keys.get(name) == "quit" else super().meaning(name)

    def ask(self) -> None:
        """Ask before quitting. Q again means yes, but not in a flurry, nor where W and A play."""
        is_again = self.asking and self.app.now > self.asked_at + ENTER_GRACE
        if is_again and not self.current.shared_keys:
            self.app.quit()
        self.asking, self.asked_at = True, self.app.now

    def go_on(self) -> None:
        """Take the question away."""
        self.asking = False

    def show_keys(self) -> None:
        """Pause and show each player's keys, or play on."""
        self.pause(not self.shows_keys)
        self.shows_keys = self.paused

    def toggle_ghost(self) -> None:
        """Show or hide the ghost under these rules, as in the solo game."""
        with self.app.problems.noting():
            self.app.preferences.toggle_ghost(self.rules)

    # The clock.

    def is_stopped(self) -> bool:
        """Does the clock stand still? Across a network it never does."""
        return not self.current.is_remote() and (self.paused or self.asking)

    def is_running(self) -> bool:
        """Are the blocks falling?"""
        return self.clock >= 0 and not self.is_stopped() and not self.app.done

    def pause(self, paused: bool = True) -> None:
        if self.current.is_remote():  # Only Ctrl-Z gets here. We have stood still, and may not.
            self.current.part("this game was suspended", told="its game was suspended")
        else:
            too_small = layout_for(self.round.sides[LEFT], self.view()).too_small
            self.paused, self.shows_keys = paused or too_small, False

    def resize(self) -> None:
        if not self.current.is_remote():
            self.pause(self.paused)

    def fall(self, elapsed: float) -> None:
        if peer := self.current.peer:
            self.clock = self.app.now - peer.started
        elif not self.is_stopped():
            self.clock += elapsed
        if not self.is_stopped():
            self.referee.play_until(int(max(0, self.clock)))
        for seat in self.seats:
            seat.notice(by_itself=True)
        self.current.attend(self.app.now)
        if self.current.failure:
            self.app.quit()
        elif self.round.verdict:
            self.referee.close()
            self.app.pages = [Results(self.app, self.current, self.menu)]
        elif self.referee.has_work() and not self.has_chore:
            self.has_chore = True
            self.app.add_chore(self.work())

    def work(self) -> Iterator[None]:
        """Do a little of what can wait, once the frame is out and before any next key."""
        self.has_chore = False
        self.referee.work()
        yield

    def wait(self) -> float:
        if self.is_stopped():
            return math.inf
        if self.round.verdict or (self.referee.has_work() and not self.has_chore):
            return 0
        times = [self.clock // 1000 * 1000 + 1000, self.round.end_time(), self.round.next_due()[0]]
        times += [bot.next_time() for bot in self.referee.bots]
        if self.current.is_remote():
            return min(LOOK_GAP, *(time - self.clock for time in times if time > self.clock))
        times += [time for side in self.round.sides for time in fadings(side) if time > self.clock]
        return max(0, min(times) - self.clock)

    # The screen.

    def view(self) -> View:
        """Say how the match is to be drawn."""
        moves = "move rotate drop hold" * (len(self.seats) == 1)
        commands = "keys " * bool(self.seats) + "pause"
        help = format_help(self.keys, f"{moves} {commands * (not self.current.is_remote())} quit")
        help = tuple(it.replace("pause", "play") for it in help) if self.paused else help
        settings = self.app.settings
        ghost, palette = settings.has_ghost(self.rules), self.app.palette
        return View(self.app.window, not settings.no_color, ghost, palette=palette, help=help)

    def half(self, index: int) -> Half:
        """Say what is shown of one side."""
        side, state, card = self.round.sides[index], RUNNING, ()
        if not side.is_running():
            state = OVER
        elif self.is_stopped() or self.clock < 0:
            state = PAUSED if self.is_stopped() else READY
        clock = side.game.time if self.referee.players[index] == REMOTE else self.clock
        half = Half(side, self.referee.names[index], clock, side.rows_waiting(), state, card)
        for seat in self.seats:
            if seat.index == index and (self.clock < 0 or self.shows_keys):
                return half._replace(card=list_moves(seat.keys, self.rules))
        return half

    def warning(self) -> str:
        """Say what the players should know, if anything."""
        if self.current.keeper.trouble:
            return "A file of this round cannot be written."
        shows_keys = self.clock < 0 or self.shows_keys
        return NO_RELEASES if len(self.seats) == 2 and shows_keys and not self.has_releases else ""

    def draw(self) -> Frame:
        view, wins, side = self.view(), self.referee.match.terms.wins, self.round.sides[LEFT]
        scene = Scene(
            [self.half(LEFT), self.half(RIGHT)], max(0, self.clock), tally(self.referee),
            goal=f"{wins} to win" * (wins > 1), warning=self.warning(),
            countdown=math.ceil(min(COUNTDOWN, max(0, -self.clock)) / 1000),
        )  # fmt: skip
        frame = draw_match(scene, view)
        if not self.asking:
            return frame
        rows = [Row("Leave this round?"), Row(), Row("Y", "Yes, quit"), Row("N", "No, go on")]
        rows.append(Row("It is not paused.") if self.current.is_remote() else Row("M", "Menu"))
        lines = draw_list(list_view(side, view)._replace(help=()), "QUIT?", rows, -1, "")
        return lay_list(frame, lines, side, view)

    def goodbye(self) -> str:
        return tell_tally(self.referee)


class Results(ListPage):
    """How a round went, between its two wells."""

    def __init__(self, app: App, current: CurrentMatch, menu: Callable[[], object]) -> None:
        super().__init__(app)
        self.current, self.referee, self.round = current, current.referee, current.referee.round
        assert self.round.verdict
        self.verdict, self.menu = self.round.verdict, menu
        self.title, self.path = self.headline(), current.keeper.path()
        # Enter is the right player's drop, and it is still being hammered as the results come.
        self.deaf_until = app.now + ENTER_GRACE * (2 if current.shared_keys else 1)
        self.longest_deaf = app.now + LONGEST_GRACE
        if current.is_remote():
            del self.commands["menu"]
        else:
            self.commands |= {"menu": menu, "back": menu}

    def headline(self) -> str:
        """Say who has won, and what."""
        match, winner = self.referee.match, self.verdict.winner
        if winner is None:
            return "The match is a draw" if match.is_over() else "A draw"
        name = self.referee.names[winner][:11]
        prize = "the match" if match.is_over() else f"round {len(match.rounds)}"
        return f"{name} {'win' if name == 'You' else 'wins'} {prize}"

    def rows(self) -> list[Row]:
        referee, sides, time = self.referee, self.round.sides, self.verdict.time
        table = {
            "": [name.removesuffix(".py")[:6] for name in referee.names],
            "Wins": [str(referee.match.wins(index)) for index in (LEFT, RIGHT)],
            "Pieces": [str(it.game.locked) for it in sides],
            "Pieces/s": [format_pace(it.game.locked, time) for it in sides],
            "Lines": [str(it.game.lines) for it in sides],
            "Sent": [str(it.sent) for it in sides],
            "Sent/min": [f"{60_000 * it.sent / time if time else 0:.1f}" for it in sides],
        }
        rows = [Row(label, f"{left:>6} {right:>6}") for label, (left, right) in table.items()]
        rows += [Row("Time", f"{format_time(time):>13}"), Row()]
        return rows + [row._replace(about=self.remark()) for row in self.choices()]

    def choices(self) -> list[Row]:
        """List what can be done next."""
        app, current, path = self.app, self.current, self.path
        again = Row("Rematch" if self.referee.match.is_over() else "Next round", "", self.play_on)
        leave = Row("Quit", "", app.quit)
        if current.is_remote():
            return [again, leave] if current.peer else [leave]
        watch = [Row("Watch it", "", partial(app.push, Viewer, path))] if path else []
        return [again, *watch, Row("Menu", "", self.menu), leave]

    def remark(self) -> str:
        """Say how the round ended, or what matters more by now."""
        current = self.current
        if current.parting:
            return f"The match is over: {current.parting}."
        if current.peer and current.peer.seed is not None:
            return "Waiting for the other player to press Enter."
        cause = self.verdict.cause[:1].upper() + self.verdict.cause[1:]
        return f"{cause}." + " A file could not be written." * bool(current.keeper.trouble)

    def obey(self, command: str) -> None:
        if command == "quit" or self.app.now >= self.deaf_until:
            super().obey(command)
        elif self.current.shared_keys:  # Wait for the hammering to stop.
            quiet = min(self.app.now + ENTER_GRACE, self.longest_deaf)
            self.deaf_until = max(self.deaf_until, quiet)

    def play_on(self) -> None:
        """Begin the next round, or say that this side is ready for it."""
        wanted = ask_for_room(self.round.sides[LEFT].game.rules, self.app.window)
        if wanted and self.current.is_remote():  # A round on one machine would begin paused.
            raise BadInput(wanted)
        self.current.go_on()
        self.fall(0)

    def fall(self, elapsed: float) -> None:
        self.current.attend(self.app.now)
        if self.referee.is_open:
            self.app.pages = [RoundPage(self.app, self.current, self.menu)]

    def wait(self) -> float:
        return 3 * LOOK_GAP if self.current.peer or self.current.door else math.inf

    def draw(self) -> Frame:
        app, sides, winner = self.app, self.round.sides, self.verdict.winner
        help = "Enter go", *format_help(self.keys, "quit")
        view = View(app.window, not app.settings.no_color, palette=app.palette, help=help)
        states = [RUNNING if side.is_running() else OVER for side in sides]
        if winner is not None:
            states[winner], states[1 - winner] = WINNER, OVER
        halves = [Half(it, "", math.inf, it.rows_waiting(), to) for it, to in zip(sides, states)]
        rows, about = self.rows(), self.message or self.remark()
        lines = draw_list(list_view(sides[LEFT], view), self.title, rows, self.chosen(rows), about)
        return lay_list(draw_match(Scene(halves, 0), view), lines, sides[LEFT], view)

    def goodbye(self) -> str:
        return f"{tell_tally(self.referee)}: {spell_out(self.verdict.cause)}."
