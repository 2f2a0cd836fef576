"""Lines of text over TCP, with limits, and never any waiting: a page looks in between frames."""

import socket
from collections import deque
from contextlib import suppress

from tetris import BadInput

LINE_LIMIT = 200  # Bytes.
BACKLOG_LIMIT = 2**18  # Bytes that the system has not yet taken from us.
READ_SIZE = 4096  # Bytes at a look, so that a flood cannot hold up the keys.


class Cut(BadInput):
    """A connection has ended. Nobody is to blame, and another may take its place."""


class Connection:
    """One TCP connection."""

    def __init__(self, socket_: socket.socket) -> None:
        self.socket = socket_
        self.lines: deque[str] = deque()  # Those that have come, and have not been taken.
        self.incoming = b""  # The start of the next one.
        self.outgoing = b""
        socket_.setblocking(False)
        with suppress(OSError):  # macOS refuses this if the other side has hung up already.
            socket_.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def say(self, *lines: str) -> None:
        """Send some lines, now if possible. A fault shows at a later `listen`."""
        for line in lines:
            self.outgoing += line.encode(errors="replace")[:LINE_LIMIT] + b"\n"
        with suppress(OSError):
            sent = self.socket.send(self.outgoing)
            self.outgoing = self.outgoing[sent:]

    def listen(self) -> None:
        """Fetch the lines that have come, unless some are still to be taken."""
        if self.outgoing:
            self.say()
        if self.lines:
            return
        *lines, self.incoming = (self.incoming + self.receive()).split(b"\n")
        if any(len(line) > LINE_LIMIT for line in [*lines, self.incoming]):
            raise BadInput(f"a line was longer than {LINE_LIMIT} bytes")
        if len(self.outgoing) > BACKLOG_LIMIT:
            raise Cut("the other machine takes nothing that is sent to it")
        self.lines.extend(line.decode(errors="replace").strip() for line in lines)

    def receive(self) -> bytes:
        """Take the bytes that have come, which may be none."""
        try:
            data = self.socket.recv(READ_SIZE)
        except BlockingIOError:
            return b""
        except OSError as error:
            raise Cut(f"the connection was lost ({error.strerror})") from None
        if not data:
            raise Cut("the connection was closed")
        return data

    def hang_up(self) -> None:
        """Tell the other side that nothing more will come. Close only once `has_ended`.

        A line that reaches a closed socket causes a reset, and on Windows a reset throws away
        whatever the other side has not read yet, such as our last words.
        """
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def has_ended(self) -> bool:
        """Has the other side hung up too? Whatever it still sends is thrown away."""
        try:
            self.receive()
        except Cut:
            return True
        return False

    def close(self) -> None:
        """Let go of the socket."""
        self.socket.close()
