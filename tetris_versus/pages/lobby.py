"""The pages before a match across a network: where to join, and the wait for the other machine."""

from collections.abc import Callable
from contextlib import suppress
from typing import Optional

from tetris import App, BadInput, ListPage, Page, Row, text_rows

from ..match.live_match import WINDOW
from ..network.addresses import parse_address
from ..network.greeting import parse_code
from ..network.hosting import Host
from ..network.joining import Guest
from ..network.link import End
from ..network.remote_match import LOOK_GAP, RemoteMatch
from .drawing.layout import window_for
from .remembered import recall, remember_choice
from .round import RoundPage
from .wording import tell_goal, tell_handicap, tell_wait


class JoinPage(ListPage):
    """The address and the code are typed here. Enter goes from each to the next."""

    title = "JOIN A MATCH"

    def __init__(self, app: App, port: int, join: Callable[[Guest], None]) -> None:
        super().__init__(app)
        self.port = port
        self.join = join
        self.address = recall("address")
        self.code = ""
        self.cursor = 1 if self.address else 0

    def rows(self) -> list[Row]:
        return [
            self.field("Address", self.address, self.take_address,
                       "Type what the host's screen shows, such as 192.168.1.20."),
            self.field("Code", self.code, self.take_code,
                       "Type the four letters or digits that the host's screen shows."),
            Row(),
            Row("Join", "", self.call, "Nothing is encrypted: join only on a network you trust."),
        ]  # fmt: skip

    def take_address(self, text: str) -> None:
        """Use the address that has been typed."""
        parse_address(text, self.port)
        self.address = text.strip()

    def take_code(self, text: str) -> None:
        """Use the code that has been typed."""
        self.code = parse_code(text)

    def choose(self) -> None:
        self.finish_typing()
        self.call()

    def call(self) -> None:
        """Join, or go to the row that is still empty."""
        if not self.address or not self.code:
            self.cursor = 1 if self.address else 0
            return
        with suppress(BadInput):  # A full disk must not keep anybody from playing.
            remember_choice("address", self.address)
        self.join(Guest(*parse_address(self.address, self.port), self.code))


class Lobby(ListPage):
    """Waits for the other machine, and then for the first round, whose page then lies on it."""

    can_pause = False

    def __init__(self, app: App, end: End, meet: Callable[[End], RemoteMatch], menu: Page) -> None:
        super().__init__(app)
        self.end = end
        self.meet = meet
        self.menu = menu
        self.match: Optional[RemoteMatch] = None

    def window_needed(self) -> tuple[int, int]:
        if self.match:
            return window_for(self.end.terms.setup.rules)
        return super().window_needed()

    def fall(self, elapsed: float) -> None:
        if not self.match:
            self.end.attend(self.app.now)
            if self.end.admitted:
                self.match = self.meet(self.end)
        if match := self.match:
            match.hold("" if self.app.fits(self) else WINDOW)
            match.get_ready()
            match.attend(self.app.now, 0)
            if match.referee.match.rounds:
                self.app.push(RoundPage, match, self.menu, [])
            elif match.parting:
                self.match = None
                self.part(match.parting)

    def part(self, cause: str) -> None:
        """The other machine has gone before the first round."""
        raise NotImplementedError

    def wait(self) -> float:
        return LOOK_GAP

    def close(self) -> None:
        if self.match:
            self.match.close()
        self.end.close()

    def waiting_rows(self, match: RemoteMatch, news: str) -> list[Row]:
        """List what is shown once the two machines have met."""
        return [Row(news), Row(), Row("Stop waiting", "", self.app.back, tell_wait(match))]


class HostLobby(Lobby):
    """Shows what the guest must type."""

    title = "WAITING FOR A GUEST"
    end: Host

    def part(self, cause: str) -> None:
        self.end.forget_guest(cause)

    def rows(self) -> list[Row]:
        if self.match:
            return self.waiting_rows(self.match, "A guest has come.")
        host = self.end
        command = f"tetris-versus join {host.address} {host.code}"
        about = "You play on the left. Nothing is encrypted, so this is for a network you trust."
        if host.refusal:
            about = f"A caller was refused: {host.refusal}."
        return [
            Row('On the other machine, choose "Join a match":'),
            Row(),
            Row("Address", host.address),
            Row("Code", host.code),
            Row(),
            Row("Or run:"),
            *text_rows(command),
            Row(),
            Row("Rules", f"{host.terms.setup.rules.name}, {tell_goal(host.terms.wins)}"),
            Row("Handicap", tell_handicap(host.terms.handicap)),
            Row(),
            Row("Stop waiting", "", self.app.back, about),
        ]


class GuestLobby(Lobby):
    """Shows how the call is getting on, or why it has failed."""

    end: Guest
    title = "JOINING"
    failure = ""

    def fall(self, elapsed: float) -> None:
        try:
            if not self.failure:
                super().fall(elapsed)
        except BadInput as error:
            self.part(str(error))

    def part(self, cause: str) -> None:
        self.failure = f"{cause[0].upper()}{cause[1:]}."
        self.title = "NOT JOINED"
        self.end.close()

    def rows(self) -> list[Row]:
        if self.failure:
            return [*text_rows(self.failure), Row(), Row("Back", "", self.app.back)]
        if self.match:
            return self.waiting_rows(self.match, "The host has let you in.")
        return [Row(f"Calling {self.end.place}..."), Row(), Row("Stop calling", "", self.app.back)]
