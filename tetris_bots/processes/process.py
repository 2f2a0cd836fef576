"""The one way to run a bot in another process: a JSON object to a line, over its pipes.

Nothing here blocks while a round is played. A pipe can, so each of the three has a thread, and
whoever wants an answer gets a generator that yields WAITING until it has come.
"""

import json
import os
import queue
import subprocess
import threading
from collections.abc import Generator
from contextlib import ExitStack, suppress
from time import perf_counter, sleep
from typing import IO, Any, Optional, TypeVar

from tetris import quote, spell_out

from .launching import Launch, lend_folder, start_tied

MOST_LINES = 1000  # From one answer to the next. More is a flood.
MOST_BYTES = 1_000_000
GRACE = 0.2  # Seconds for a program to take its last messages.
LAST_WORDS = 4000  # Bytes from the end of its standard error, which may tell why it ended.
WORDS_SHOWN = 200
LONGEST_CAUSE = 300
WAITING = True

Message = dict[str, Any]
Result = TypeVar("Result")
Thinking = Generator[Optional[bool], None, Result]  # As Steps, but it may also yield WAITING.


class Forfeit(Exception):
    """A bot cannot play on. The message says why, and is safe to show."""

    def __init__(self, cause: str) -> None:
        super().__init__(spell_out(cause[:LONGEST_CAUSE]))


def write_line(message: Message) -> str:
    """Write a message with no spaces, since some bots cannot read any."""
    return json.dumps(message, separators=(",", ":")) + "\n"


def read_line(line: bytes) -> Message:
    """Read a message, or raise ValueError."""
    text = line.decode("utf-8-sig", "replace").strip()
    with suppress(ValueError, RecursionError):
        message = json.loads(text)
        if isinstance(message, dict) and isinstance(message.get("type"), str):
            return message
    raise ValueError(f"{quote(text)} is no message")


class Stopwatch:
    """Counts only while it is being watched, so a pause or Ctrl-Z costs a bot no time."""

    LONGEST_GAP = 0.25

    def __init__(self) -> None:
        self.seconds = 0.0
        self.read_at = perf_counter()

    def read(self) -> float:
        """Give the seconds so far."""
        now = perf_counter()
        self.seconds += min(now - self.read_at, self.LONGEST_GAP)
        self.read_at = now
        return self.seconds


class BotProcess:
    """A program that is sent messages and answers them. Whatever it does wrong is a Forfeit."""

    child: "subprocess.Popen[bytes]"

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.undo = ExitStack()
        self.outbox: queue.SimpleQueue[str] = queue.SimpleQueue()  # "" ends either box.
        self.inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.sent = self.written = 0  # Messages.
        self.lines_heard = self.bytes_heard = 0  # Since the latest answer.
        self.has_flooded = False
        self.last_words = b""

    def start(self) -> None:
        """Start the program, and a thread for each pipe."""
        launch = self.launch
        try:
            if launch.in_scratch:
                launch = launch._replace(folder=lend_folder(self.undo))
            self.child = start_tied(launch, self.undo)
        except OSError as error:
            program = launch.command if isinstance(launch.command, str) else launch.command[0]
            raise Forfeit(f"cannot start '{program}': {error.strerror}") from None
        self.undo.callback(self.let_leave)
        threading.Thread(target=self.write_all, args=[self.child.stdin], daemon=True).start()
        threading.Thread(target=self.read_all, args=[self.child.stdout], daemon=True).start()
        self.drainer = threading.Thread(target=self.drain, args=[self.child.stderr], daemon=True)
        self.drainer.start()

    def send(self, kind: str, **fields: object) -> None:
        """Have a message written."""
        self.sent += 1
        self.outbox.put(write_line({"type": kind, **fields}))

    def flush(self) -> None:
        """Give the messages a moment to go out, since Ctrl-Z may be about to stop their thread."""
        watch = Stopwatch()
        while self.written < self.sent and watch.read() < GRACE:
            sleep(0.001)

    def receive(self, kind: str, patience: float = 0) -> Thinking[Message]:
        """Wait for a message of one type. Other types are passed over, but for an error."""
        patience = patience or self.launch.patience
        watch = Stopwatch()
        while True:
            if self.has_flooded:
                raise Forfeit("it floods the game with output")
            if self.inbox.empty():
                if watch.read() > patience:
                    raise Forfeit(f"it gave no answer for {patience:g} seconds")
                yield WAITING
                continue
            line = self.inbox.get()
            if not line:
                raise Forfeit((yield from self.explain_end()))
            message = understand(line)
            if message["type"] == kind:
                self.lines_heard = self.bytes_heard = 0
                return message

    def explain_end(self) -> Thinking[str]:
        """Say how the program ended. Its status comes a moment after its output closes."""
        watch = Stopwatch()
        while (self.child.poll() is None or self.drainer.is_alive()) and watch.read() < 1:
            yield WAITING
        status = self.child.returncode
        cause = "it closed its output" if status is None else f"it ended with status {status}"
        words = self.last_words[-WORDS_SHOWN:].decode("utf-8", "replace").split()
        return f"{cause}: {' '.join(words)}" if words else cause

    def has_complained_of(self, word: str) -> bool:
        """Has the program ended, with a word among its last ones?"""
        return (
            self.child.returncode is not None and word.encode(errors="replace") in self.last_words
        )

    def close(self) -> None:
        """End the program, and all that it has started."""
        self.undo.close()

    def let_leave(self) -> None:
        """Close the program's input, and give it a moment to end by itself."""
        self.outbox.put("")
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(GRACE)

    # The threads. Each ends when its pipe does.

    def write_all(self, pipe: IO[bytes]) -> None:
        """Write what is put in the outbox."""
        with suppress(OSError), pipe:  # If it has gone, `receive` will find out why.
            for line in iter(self.outbox.get, ""):
                pipe.write(line.encode())
                pipe.flush()
                self.written += 1

    def read_all(self, pipe: IO[bytes]) -> None:
        """Put lines in the inbox, until there are too many."""
        with pipe:
            while line := pipe.readline(MOST_BYTES + 1):
                self.lines_heard += 1
                self.bytes_heard += len(line)
                if self.lines_heard > MOST_LINES or self.bytes_heard > MOST_BYTES:
                    self.has_flooded = True
                    return
                if line.strip():
                    self.inbox.put(line)
        self.inbox.put(b"")

    def drain(self, pipe: IO[bytes]) -> None:
        """Keep the standard error from filling up, and from reaching the screen."""
        with pipe:
            while data := os.read(pipe.fileno(), MOST_BYTES):
                self.last_words = (self.last_words + data)[-LAST_WORDS:]


def understand(line: bytes) -> Message:
    """Read a line from a bot."""
    try:
        message = read_line(line)
    except ValueError as error:
        raise Forfeit(f"it says nonsense: {error}") from None
    if message["type"] == "error":
        raise Forfeit(str(message.get("reason", "it reports an error")))
    return message
