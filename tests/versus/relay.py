"""A poor network between two sockets here: it delays, splits messages, and can be cut."""

import random
import socket
import threading
import time
from contextlib import suppress

LOOPBACK, DELAY = "127.0.0.1", 150


class Relay:
    """Takes one connection on its own port, and passes it on to another port."""

    def __init__(self, port):
        self.server, self.target = socket.create_server((LOOPBACK, 0)), (LOOPBACK, port)
        self.server.setblocking(False)
        self.port, self.chance = self.server.getsockname()[1], random.Random(0)
        self.ends, self.queues = [], ([], [])  # What waits to be passed on from each end.
        self.is_cut = self.is_closed = False
        self.thread = None

    def pump(self, now):
        """Take what has come, and pass on a part of what has waited long enough."""
        if not self.ends:
            with suppress(BlockingIOError):
                self.ends = [self.server.accept()[0], socket.create_connection(self.target)]
            for end in self.ends:
                end.setblocking(False)
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        for source, target, queue in zip(self.ends, self.ends[::-1], self.queues):
            with suppress(OSError):
                queue.append((now + DELAY, source.recv(65536)))
            with suppress(OSError):
                self.pass_on(queue, target, now)

    def pass_on(self, queue, target, now):
        while queue and queue[0][0] <= now and not self.is_cut:
            _, data = queue.pop(0)
            if not data:
                return target.shutdown(socket.SHUT_WR)
            size = self.chance.choice([len(data), self.chance.randint(1, len(data))])
            if data[target.send(data[:size]) :]:
                return queue.insert(0, (now, data[size:]))

    def run(self):
        """Go on by the real clock, in a thread."""

        def pump_for_ever():
            while not self.is_closed:
                self.pump(1000 * time.perf_counter())
                time.sleep(0.01)

        self.thread = threading.Thread(target=pump_for_ever, daemon=True)
        self.thread.start()
        return self

    def close(self):
        self.is_closed = True
        if self.thread:
            self.thread.join()
        for end in self.server, *self.ends:
            end.close()
