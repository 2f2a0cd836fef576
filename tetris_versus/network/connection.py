"""Lines of text over TCP, with limits, and never any waiting: a page looks in between frames."""

import socket
from contextlib import suppress

from tetris import BadInput

LINE_LIMIT = 200  # Bytes.
FLOOD_LIMIT = 2000  # Lines in a second. A fast player sends under 200.
BACKLOG_LIMIT = 2**16  # Bytes that the other side has not taken.
READ_SIZE = 4096  # Bytes at a look, so that a flood cannot hold up the keys.


class Wire:
    """One connection. Whatever goes wrong with it is BadInput, whose message is the cause."""

    def __init__(self, connection: socket.socket, now: float) -> None:
        self.connection = connection
        self.incoming, self.outgoing = b"", b""
        self.heard = now  # When the last whole line came.
        self.second, self.count = now, 0  # When this second began, and its lines so far.
        connection.setblocking(False)
        with suppress(OSError):  # macOS refuses this if the other side has hung up already.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def say(self, line: str) -> None:
        """Send a line, now if possible. A fault shows at a later `listen`."""
        self.outgoing += line.encode("ascii", "replace")[:LINE_LIMIT] + b"\n"
        self.flush()

    def flush(self) -> None:
        """Send as much as the system will take."""
        with suppress(OSError):
            self.outgoing = self.outgoing[self.connection.send(self.outgoing) :]

    def listen(self, now: float) -> list[str]:
        """Give the whole lines that have come."""
        if self.outgoing:
            self.flush()
        *lines, self.incoming = (self.incoming + self.receive()).split(b"\n")
        if max(map(len, [*lines, self.incoming])) > LINE_LIMIT:
            raise BadInput(f"a line was longer than {LINE_LIMIT} bytes")
        if now >= self.second + 1000:
            self.second, self.count = now, 0
        self.count += len(lines)
        if self.count > FLOOD_LIMIT:
            raise BadInput(f"a flood of more than {FLOOD_LIMIT:,} lines came in a second")
        if len(self.outgoing) > BACKLOG_LIMIT:
            raise BadInput("the other machine takes nothing that is sent to it")
        self.heard = now if lines else self.heard
        return [line.decode("ascii", "replace").strip() for line in lines]

    def receive(self) -> bytes:
        """Take the bytes that have come, which may be none."""
        try:
            data = self.connection.recv(READ_SIZE)
        except BlockingIOError:
            return b""
        except OSError as error:
            raise BadInput(f"the connection was lost ({error.strerror})") from None
        if not data:
            raise BadInput("the connection was closed")
        return data

    def close(self, last_words: str = "") -> None:
        """Hang up. Closing with bytes unread would reset the line, and could lose last words."""
        if last_words:
            self.say(last_words)
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.recv(BACKLOG_LIMIT)
        self.connection.close()
