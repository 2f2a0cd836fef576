"""Lines that arrive once each and in order, however often the connection is cut.

Each side keeps the lines that it has said until the other side has confirmed them. Two lines are
the link's own, and are not counted:

    ping 57     the sender is still there, and has had 57 lines
    from 52     on a new connection: 52 lines came before the next one, which may be a repeat
"""

import math
from collections.abc import Iterator
from time import sleep
from typing import Optional, Union

from tetris import BadInput, parse_number

from .connection import Connection, Cut
from .hosting import Host
from .joining import Guest

PING_GAP = 250  # Milliseconds.
DOUBT_TIME = 2000  # After so much silence, a connection may be dead though nobody has said so.
FLOOD_LIMIT = 2000  # Lines in a second. A fast player sends under 200.
NAP = 10  # Between looks, while a machine that is leaving waits for the other.
HANG_UP_WAIT = 500

End = Union[Host, Guest]  # Where the connections come from.


def linger(most: int) -> Iterator[int]:
    """Wait in naps, giving the milliseconds so far. Only a machine that is leaving ever waits."""
    for waited in range(0, most, NAP):
        yield waited
        sleep(NAP / 1000)


class Link:
    """The line to the other machine. Only a breach of the protocol is BadInput."""

    def __init__(self, end: End, now: float) -> None:
        self.end = end
        self.connection: Optional[Connection] = None
        self.unconfirmed: list[str] = []  # The latest lines that we have said.
        self.confirmed = 0  # How many we said before those.
        self.received = 0
        self.position = 0  # How many of the other side's lines came before its next one.
        self.heard = now  # When anything last came.
        self.pinged = -math.inf
        self.second = now  # When the present second began,
        self.received_before = 0  # and how many lines had come by then.

    def say(self, line: str) -> None:
        """Send a line, now or when there is a connection again."""
        self.unconfirmed.append(line)
        if self.connection:
            self.connection.say(line)

    def is_all_confirmed(self) -> bool:
        """Is the other side known to have had every line?"""
        return not self.unconfirmed

    def listen(self, now: float) -> Iterator[str]:
        """Look after the connection, and give each new line."""
        yield from self.read(now)
        is_needed = not self.connection or now > self.heard + DOUBT_TIME
        self.end.attend(now, is_needed)
        if self.end.admitted:
            self.close()
            self.connection = self.end.admitted
            self.end.admitted = None
            self.connection.say(f"from {self.confirmed}", *self.unconfirmed)
        if now >= self.pinged + PING_GAP:
            self.pinged = now
            self.ping()

    def ping(self) -> None:
        """Confirm the lines that have come."""
        if self.connection:
            self.connection.say(f"ping {self.received}")

    def read(self, now: float) -> Iterator[str]:
        """Give the lines that have come for the first time."""
        try:
            if self.connection:
                self.connection.listen()
        except Cut:
            self.close()
        while self.connection and self.connection.lines:
            line = self.connection.lines.popleft()
            self.heard = now
            if self.is_new(line):
                self.check_flood(now)
                yield line

    def is_new(self, line: str) -> bool:
        """Count a line, or obey it if it is one of the link's own."""
        word, _, number = line.partition(" ")
        if word == "ping":
            said = self.confirmed + len(self.unconfirmed)
            count = parse_number("a ping's count", self.confirmed, said, number)
            del self.unconfirmed[: count - self.confirmed]
            self.confirmed = count
            return False
        if word == "from":
            self.position = parse_number("the count after `from`", 0, self.received, number)
            return False
        self.position += 1
        if self.position <= self.received:
            return False
        self.received = self.position
        return True

    def check_flood(self, now: float) -> None:
        """Refuse more lines than any player could cause."""
        if now >= self.second + 1000:
            self.second = now
            self.received_before = self.received
        if self.received > self.received_before + FLOOD_LIMIT:
            raise BadInput(f"a flood of more than {FLOOD_LIMIT:,} lines came in a second")

    def hang_up(self, last_line: str) -> None:
        """End the connection so that our last lines are not lost."""
        self.ping()
        self.say(last_line)
        if connection := self.connection:
            connection.hang_up()
            for _ in linger(HANG_UP_WAIT):
                if connection.has_ended():
                    break
        self.close()

    def close(self) -> None:
        """Drop the connection."""
        if self.connection:
            self.connection.close()
            self.connection = None
