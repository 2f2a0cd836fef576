"""How two machines meet: the host's door, and the guest's knock.

guest:  tetris-versus 1 K7QM              the protocol's version, and the code
host:   welcome modern 1 3 0 4            rules, level, wins, and the two handicaps
   or:  refused the code is wrong
"""

import errno
import math
import re
import secrets
import socket
from contextlib import suppress
from time import perf_counter, sleep
from typing import Optional

from tetris import FLAGS, BadInput, Setup, parse_number, quote

from ..match.rules import WINS_LIMIT, Terms, most_handicap
from .connection import Wire

GREETING, VERSION, PORT = "tetris-versus", "1", 47474
CODE_LETTERS, CODE_LENGTH = "ACDEFHJKMNPRTUVWXY34679", 4  # None looks like another.
HELLO_WAIT = 3000  # Milliseconds in which a caller must give the code.
GUESS_GAP = 1000  # Milliseconds after a wrong code, during which no other is looked at.
CALLER_LIMIT = 16
SEED_DIGITS = 100  # So that a seed fits in a line.
CONNECT_WAIT = 5  # Seconds for the connection, and again for the host's answer.
CAUSES = (
    "Check the address and the port, that `tetris-versus host` is running there, that its "
    "firewall lets Python in, and that both machines are on one network"
)


def format_terms(terms: Terms) -> str:
    """Write a match's terms, but for the seed, which comes with each round."""
    setup, (left, right) = terms.setup, terms.handicap
    return f"{setup.rules.name} {setup.level} {terms.wins} {left} {right}"


def parse_terms(text: str) -> Terms:
    """Read what format_terms wrote."""
    if len(words := text.split()) != 5:
        raise BadInput(f"the terms make no sense: {quote(text)}")
    rules, level, wins, *handicap = words
    setup = Setup(FLAGS["rules"].parse(rules), level=FLAGS["level"].parse(level))
    most = most_handicap(setup.rules)
    left, right = (parse_number("a handicap", 0, most, rows) for rows in handicap)
    return Terms(setup, parse_number("rounds", 1, WINS_LIMIT, wins), (left, right))


def format_address(address: str, port: int) -> str:
    """Write where a host is, as `join` reads it. The usual port goes without saying."""
    if port == PORT:
        return address
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def parse_address(text: str, port: int) -> tuple[str, int]:
    """Read an address, which may bring its own port."""
    match = re.fullmatch(r"\[(.+)\](?::(.*))?|([^:]+):([^:]*)", text)
    if not match:
        return text, port
    given = match[2] or match[4]
    return match[1] or match[3], parse_number("the port", 1, 65535, given) if given else port


def own_address() -> str:
    """Find this machine's address on its network, or failing that, its name."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Nobody's address. UDP picks a route, and sends nothing.
        return str(probe.getsockname()[0])
    return socket.gethostname()


def open_server(address: str, port: int) -> socket.socket:
    """Listen on one address, or with "", on all of them."""
    both = not address and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except (OSError, ValueError, TypeError) as error:  # The last two are for an impossible name.
        taken = getattr(error, "errno", 0) == errno.EADDRINUSE
        advice = "another host may be running: choose a --port" if taken else "check --listen"
        place = quote(address) if address else "this machine"
        raise BadInput(f"cannot listen on port {port} of {place} ({error}): {advice}") from None


class Caller:
    """A connection that has not been let in."""

    def __init__(self, connection: socket.socket, now: float) -> None:
        self.wire, self.came = Wire(connection, now), now
        self.code = ""

    def listen(self, now: float) -> None:
        """Take its one line, if that has come."""
        for line in self.wire.listen(now):
            words = line.split()
            if self.code:
                raise BadInput("more lines came before the answer to the first")
            if len(words) < 2 or words[0] != GREETING:
                raise BadInput(f"this is a game of tetris-versus, and {quote(line)} is nonsense")
            if words[1] != VERSION:
                theirs = quote(words[1])
                raise BadInput(f"the host speaks version {VERSION}, not {theirs}: update the older")
            self.code = "".join(words[2:]).upper() or "none"
        if now > self.came + HELLO_WAIT:
            cause = "too many wrong codes are being tried" if self.code else "no code came in time"
            raise BadInput(cause)


class Door:
    """Lets one guest in, and refuses everybody else with the cause."""

    def __init__(self, terms: Terms, address: str, port: int) -> None:
        if terms.setup.seed >= 10**SEED_DIGITS:
            raise BadInput(f"a host's seed can have {SEED_DIGITS} digits at most")
        self.terms, self.server = terms, open_server(address, port)
        self.server.setblocking(False)
        self.port = self.server.getsockname()[1]
        shown = own_address() if address in ("", "0.0.0.0", "::") else address
        self.address = format_address(shown, self.port)
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.callers: list[Caller] = []
        self.next_guess = -math.inf
        self.has_guest = False
        self.refusal = ""  # The latest one's cause.

    def attend(self, now: float) -> Optional[Wire]:
        """Deal with every caller, and give the guest's connection if one has just been let in."""
        with suppress(OSError):
            for _ in range(CALLER_LIMIT):
                self.callers.append(Caller(self.server.accept()[0], now))
        for caller in self.callers[:-CALLER_LIMIT]:  # The oldest, or silence could lock the door.
            self.refuse(caller, "too many connections came at once")
        for caller in self.callers.copy():
            try:
                if self.admits(caller, now):
                    self.callers.remove(caller)
                    self.has_guest = True
                    caller.wire.say(f"welcome {format_terms(self.terms)}")
                    return caller.wire
            except BadInput as error:
                self.refuse(caller, str(error))
        return None

    def admits(self, caller: Caller, now: float) -> bool:
        """Has a caller given the right code? False while that is not known yet."""
        caller.listen(now)
        if caller.code and self.has_guest:
            raise BadInput("the host has a guest already")
        if not caller.code or now < self.next_guess:
            return False
        if caller.code != self.code:
            self.next_guess = now + GUESS_GAP
            raise BadInput("the code is wrong")
        return True

    def refuse(self, caller: Caller, cause: str) -> None:
        """Send a caller away."""
        self.callers.remove(caller)
        self.refusal = cause
        caller.wire.close(f"refused {cause}")

    def close(self) -> None:
        """Stop listening."""
        for caller in self.callers.copy():
            self.refuse(caller, "the host has stopped")
        self.server.close()


def knock(address: str, port: int, code: str) -> tuple[Wire, Terms]:
    """Connect to a host and give the code. This waits, but only for some seconds."""
    place, code = quote(format_address(address, port)), code.strip()
    if not re.fullmatch(r"[A-Za-z0-9]{1,20}", code):
        raise BadInput(f"a code is {CODE_LENGTH} letters or digits, not {quote(code)}")
    try:
        connection = socket.create_connection((address, port), CONNECT_WAIT)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "") or error
        raise BadInput(f"cannot reach {place}: {cause}. {CAUSES}") from None
    wire = Wire(connection, 1000 * perf_counter())
    try:
        wire.say(f"{GREETING} {VERSION} {code}")
        return wire, await_welcome(wire)
    except BadInput as error:
        wire.close()
        raise BadInput(f"{place} did not let you in: {error}") from None


def await_welcome(wire: Wire) -> Terms:
    """Wait for the host's answer, and read it."""
    deadline = perf_counter() + CONNECT_WAIT
    while not (lines := wire.listen(1000 * perf_counter())):
        if perf_counter() > deadline:
            raise BadInput(f"no answer came in {CONNECT_WAIT} seconds. {CAUSES}")
        sleep(0.005)
    word, _, rest = lines[0].partition(" ")
    if word == "welcome":
        return parse_terms(rest)
    raise BadInput(rest if word == "refused" else f"it is no tetris-versus: {quote(lines[0])}")
