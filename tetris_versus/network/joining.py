"""The guest's end: it calls the host, and calls again whenever the line has failed."""

import errno
import math
import secrets
import socket
import threading
from concurrent.futures import Future
from typing import Optional

from tetris import BadInput, quote, spell_out

from ..match.rules import Terms
from .addresses import format_address
from .connection import Connection, Cut
from .greeting import Hello, format_hello, parse_code, parse_terms

CALL_WAIT = 10_000  # Milliseconds for the connection, and again for the answer: each a round trip.
CALL_GAP = 300  # Between a call that has failed and the next.
JOIN_WAIT = 20_000  # For the first welcome, from a machine that takes calls but does not answer.
ADVICE = (
    "Check the address, that the host is waiting, that its firewall lets Python in, "
    "and that both machines are on one network"
)
NO_ROUTE_ADVICE = (
    "On macOS, give your terminal the Local Network permission, under Privacy & Security in "
    "System Settings. Otherwise check the address, and that both machines are on one network"
)


class Call:
    """One try at a connection. A thread does the waiting, since even a name can take seconds."""

    def __init__(self, address: str, port: int, hello: Hello) -> None:
        self.hello = hello
        self.dialled: Future[Connection] = Future()
        self.deadline = math.inf  # For the answer, once the hello is on its way.
        threading.Thread(target=self.dial, args=(address, port), daemon=True).start()

    def dial(self, address: str, port: int) -> None:
        """Connect, and leave the connection or the failure for `answer` to find."""
        try:
            connected = socket.create_connection((address, port), CALL_WAIT / 1000)
            self.dialled.set_result(Connection(connected))
        except (OSError, ValueError) as error:  # The second is for an impossible name.
            self.dialled.set_exception(error)

    def answer(self, now: float) -> Optional[str]:
        """Give the host's first line, or None if that has not come yet."""
        if not self.dialled.done():
            return None
        connection = self.dialled.result()
        if self.deadline == math.inf:
            connection.say(format_hello(self.hello))
            self.deadline = now + CALL_WAIT
        connection.listen()
        if connection.lines:
            return connection.lines.popleft()
        if now > self.deadline:
            raise Cut("no answer came")
        return None

    def close(self) -> None:
        """Hang up, as soon as there is anything to hang up."""
        self.dialled.add_done_callback(close_dialled)


def close_dialled(dialled: "Future[Connection]") -> None:
    """Close the connection that a call has made, if it has made one."""
    if not dialled.exception():
        dialled.result().close()


class Guest:
    """Gets connections to one host. A host that refuses, or cannot be found, is BadInput."""

    terms: Terms  # From the host's welcome.

    def __init__(self, address: str, port: int, code: str) -> None:
        self.address = address
        self.port = port
        self.place = quote(format_address(address, port))
        self.hello = Hello(parse_code(code), secrets.token_hex(16))
        self.call: Optional[Call] = None
        self.admitted: Optional[Connection] = None  # Until a link takes it.
        self.next_call = -math.inf
        self.first_call = math.inf
        self.has_reached = False  # Whether any call has been taken there.
        self.has_joined = False

    def attend(self, now: float, is_needed: bool = True) -> None:
        """Call if that is needed, and see whether the host lets us in."""
        if is_needed and not (self.call or self.admitted) and now >= self.next_call:
            self.call = Call(self.address, self.port, self.hello)
            self.first_call = min(self.first_call, now)
        try:
            if self.call:
                self.follow(self.call, now)
        except (Cut, OSError, ValueError) as error:
            self.close()
            self.next_call = now + CALL_GAP
            self.check_hope(error, now)

    def follow(self, call: Call, now: float) -> None:
        """See how a call is getting on."""
        answer = call.answer(now)
        if answer is None:
            return
        word, _, rest = answer.partition(" ")
        if word == "later":
            raise Cut(spell_out(rest))
        if word != "welcome":
            cause = spell_out(rest) if word == "refused" else f"it answers {quote(answer)}"
            raise BadInput(f"{self.place} did not let you in: {cause}")
        self.terms = parse_terms(rest)
        self.has_joined = True
        self.call = None
        self.next_call = now + CALL_GAP
        self.admitted = call.dialled.result()

    def check_hope(self, error: Exception, now: float) -> None:
        """After a call has failed, give up on a host that has never let us in."""
        if isinstance(error, Cut):
            self.has_reached = True
        if self.has_joined or (self.has_reached and now < self.first_call + JOIN_WAIT):
            return
        cause = getattr(error, "strerror", "") or error
        no_route = getattr(error, "errno", 0) == errno.EHOSTUNREACH
        advice = NO_ROUTE_ADVICE if no_route else ADVICE
        raise BadInput(f"cannot reach {self.place}: {cause}. {advice}")

    def close(self) -> None:
        """Give up any call that no link has taken."""
        if self.call:
            self.call.close()
            self.call = None
        if self.admitted:
            self.admitted.close()
