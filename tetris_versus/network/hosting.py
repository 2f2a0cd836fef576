"""The host's end: it lets one guest in, as often as that guest calls, and refuses all others."""

import math
import secrets
from contextlib import suppress
from typing import Optional

from tetris import BadInput

from ..match.rules import Terms
from .addresses import EVERY_ADDRESS, format_address, open_server, own_address
from .connection import Connection, Cut
from .greeting import CODE_LENGTH, CODE_LETTERS, Hello, format_terms, parse_hello

HELLO_WAIT = 8000  # Milliseconds in which a caller must give the code, even on a slow line.
GUESS_GAP = 1000  # Milliseconds after a wrong code, during which no other is looked at.
CALLER_LIMIT = 16
SEED_DIGITS = 100  # So that a seed fits in a line.


class Caller:
    """A connection that has not been let in."""

    def __init__(self, connection: Connection, now: float) -> None:
        self.connection = connection
        self.came = now
        self.hello: Optional[Hello] = None

    def listen(self) -> None:
        """Take its first line, if that has come."""
        if not self.hello:
            self.connection.listen()
            if self.connection.lines:
                self.hello = parse_hello(self.connection.lines.popleft())


class Host:
    """Listens for as long as the match lasts, since the guest may have to call again."""

    def __init__(self, terms: Terms, address: str, port: int) -> None:
        if terms.setup.seed >= 10**SEED_DIGITS:
            raise BadInput(f"a host's seed can have {SEED_DIGITS} digits at most")
        self.terms = terms
        self.server = open_server(address, port)
        self.server.setblocking(False)
        self.port = self.server.getsockname()[1]
        shown = own_address() if address in EVERY_ADDRESS else address
        self.address = format_address(shown, self.port)
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.callers: list[Caller] = []
        self.leaving: list[Connection] = []  # Those that were refused, until they hang up too.
        self.admitted: Optional[Connection] = None  # The guest's newest, until a link takes it.
        self.next_guess = -math.inf
        self.secret = ""  # The guest's, once there is one.
        self.refusal = ""  # The latest one's cause.

    def attend(self, now: float, is_needed: bool = True) -> None:
        """Deal with the callers. It is the guest who decides when a connection is needed."""
        with suppress(OSError):
            for _ in range(CALLER_LIMIT):
                self.callers.append(Caller(Connection(self.server.accept()[0]), now))
        for caller in self.callers[:-CALLER_LIMIT]:  # The oldest, or silence could keep all out.
            self.send_away(caller, "later", "too many connections came at once")
        self.see_off()
        for caller in self.callers.copy():
            if not self.admitted:
                self.answer(caller, now)

    def answer(self, caller: Caller, now: float) -> None:
        """Let a caller in, send it away, or leave it waiting."""
        try:
            caller.listen()
            if caller.hello and self.admits(caller.hello, now):
                self.callers.remove(caller)
                self.secret = caller.hello.secret
                self.admitted = caller.connection
                self.admitted.say(f"welcome {format_terms(self.terms)}")
            elif now > caller.came + HELLO_WAIT:
                raise Cut("too many wrong codes came" if caller.hello else "no code came in time")
        except Cut as error:
            self.send_away(caller, "later", str(error))
        except BadInput as error:
            self.send_away(caller, "refused", str(error))

    def admits(self, hello: Hello, now: float) -> bool:
        """Is this the guest? False while that may not be looked into."""
        if self.secret:
            if not secrets.compare_digest(hello.secret.encode(), self.secret.encode()):
                raise BadInput("the host has a guest already")
            return True
        if now < self.next_guess:
            return False
        if hello.code != self.code:
            self.next_guess = now + GUESS_GAP
            raise BadInput("the code is wrong")
        return True

    def send_away(self, caller: Caller, word: str, cause: str) -> None:
        """Tell a caller why it does not get in, and hang up."""
        self.callers.remove(caller)
        self.refusal = cause
        caller.connection.say(f"{word} {cause}")
        caller.connection.hang_up()
        self.leaving.append(caller.connection)

    def see_off(self) -> None:
        """Close each refused connection that has ended, and the oldest if there are many."""
        for connection in self.leaving.copy():
            if connection.has_ended() or len(self.leaving) > CALLER_LIMIT:
                self.leaving.remove(connection)
                connection.close()

    def forget_guest(self, cause: str) -> None:
        """Be ready for another guest, in place of one who has gone."""
        self.secret = ""
        self.refusal = cause

    def close(self) -> None:
        """Stop listening."""
        for caller in self.callers.copy():
            self.send_away(caller, "refused", "the host has stopped")
        while self.leaving:
            self.leaving.pop().close()
        if self.admitted:
            self.admitted.close()
        self.server.close()
