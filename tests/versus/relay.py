"""A poor network between two sockets here: it delays and splits lines, stalls, and can be cut."""

import math
import random
import socket
import threading
import time
from collections import deque
from contextlib import suppress

LOOPBACK = "127.0.0.1"
FROM_GUEST, FROM_HOST = 0, 1


class Passage:
    """One connection through the relay, with what waits to be passed on from each of its ends."""

    def __init__(self, guest, host):
        self.ends = guest, host
        self.queues = deque(), deque()  # Of the time at which some bytes are due, and the bytes.
        self.unfinished = [b"", b""]  # The start of a line.
        self.has_ended = [False, False]
        self.is_dead = False  # Nothing gets through any more, and neither end is told.
        for end in self.ends:
            end.setblocking(False)
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def read(self, source):
        """Give the whole lines that have come from one end. An empty one is the end."""
        if self.has_ended[source]:
            return []
        try:
            data = self.ends[source].recv(65536)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            self.has_ended[source] = True
            return [b""]
        *lines, self.unfinished[source] = (self.unfinished[source] + data).split(b"\n")
        return [line + b"\n" for line in lines]

    def close(self):
        for end in self.ends:
            end.close()


class Relay:
    """Takes connections on its own port, and passes them on to another port."""

    def __init__(self, port, delay=150):
        self.server = socket.create_server((LOOPBACK, 0))
        self.server.setblocking(False)
        self.port = self.server.getsockname()[1]
        self.target = LOOPBACK, port
        self.delay = delay
        self.chance = random.Random(0)
        self.passages = []
        self.stalled_until = [-math.inf, -math.inf]  # For what comes from each end.
        self.lost = set()  # The ends from which nothing more gets through.
        self.now = 0
        self.watch = lambda source, line: None  # Sees each line before it is passed on.
        self.lock = threading.RLock()
        self.thread = None

    def stall(self, length, sources=(FROM_GUEST, FROM_HOST)):
        """Hold everything back for a while."""
        for source in sources:
            self.stalled_until[source] = self.now + length

    def lose_all_from(self, sources):
        """Let the line die for good. What is on its way still arrives."""
        self.lost.update(sources)

    def cut(self):
        """Close every connection. What was on its way is lost."""
        with self.lock:
            while self.passages:
                passage = self.passages.pop()
                passage.is_dead = True
                passage.close()

    def cut_silently(self):
        """Do as a router does that has forgotten the connections."""
        for passage in self.passages:
            passage.is_dead = True

    def pump(self, now):
        """Take what has come, and pass on what has waited long enough."""
        self.now = now
        with suppress(BlockingIOError):
            self.take_call(self.server.accept()[0])
        for passage in self.passages.copy():
            for source in FROM_GUEST, FROM_HOST:
                for line in passage.read(source):
                    if not passage.is_dead:
                        self.watch(source, line.decode(errors="replace").strip())
                    if source not in self.lost:
                        passage.queues[source].append((now + self.delay, line))
                if not passage.is_dead and now >= self.stalled_until[source]:
                    with suppress(OSError):
                        self.pass_on(passage.queues[source], passage.ends[1 - source])

    def take_call(self, guest):
        try:
            self.passages.append(Passage(guest, socket.create_connection(self.target)))
        except OSError:
            guest.close()

    def pass_on(self, queue, target):
        """Send what is due. Now and then, the last line goes in two parts."""
        while queue and queue[0][0] <= self.now:
            due, data = queue.popleft()
            if not data:
                target.shutdown(socket.SHUT_WR)
                return
            is_last = not queue or queue[0][0] > self.now
            size = self.chance.randint(1, 2 * len(data)) if is_last else len(data)
            rest = data[target.send(data[:size]) :]
            if rest:
                queue.appendleft((due, rest))
                return

    def run(self):
        """Go on by the real clock, in a thread."""
        self.thread = threading.Thread(target=self.pump_for_ever, daemon=True)
        self.thread.start()
        return self

    def pump_for_ever(self):
        while self.thread:
            with self.lock:
                self.pump(1000 * time.perf_counter())
            time.sleep(0.01)

    def close(self):
        thread, self.thread = self.thread, None
        if thread:
            thread.join()
        self.cut()
        self.server.close()
