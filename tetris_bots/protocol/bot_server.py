"""bot7 as an outside bot, for other people's referees."""

import queue
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, Optional

from tetris import (
    EMPTY,
    HIDDEN_ROWS,
    MODERN,
    BadInput,
    Command,
    __version__,
    complain,
    quote,
    stamp,
)

from ..levels import LEVELS, choose
from ..position import Place, Position, Steps, finish
from ..processes.process import MOST_BYTES, Message, read_line, write_line
from .conversion import BOARD_ROWS, HEIGHT, PIECES, WIDTH, read_board, read_move, write_move

PROGRAM = "tetris_bots"
NAME = "bot7"
LINES_AHEAD = 16  # That are read before they are obeyed. So few, that a flood has to wait.
USAGE = f"""usage: python -m tetris_bots

Plays as {NAME}, speaking the Tetris Bot Protocol on its standard input and output.
It takes no flags: give this command to a referee. For example:

    tetris-versus --right "tbp:python -m tetris_bots\""""
INFO = {
    "type": "info",
    "name": NAME,
    "version": __version__,
    "author": "onefile-tetris",
    "features": [],
}


class Table:
    """The referee's game, as far as its messages tell."""

    def __init__(self, start: Message) -> None:
        self.rows = read_board(start.get("board"))
        pieces, held = start.get("queue"), start.get("hold")
        if not isinstance(pieces, list):
            raise ValueError("`start` must have a list as its queue")
        self.queue = [read_piece(piece) for piece in pieces]  # It begins with the piece in play.
        self.held = read_piece(held) if held else ""
        combo = start.get("combo")
        self.combo = max(0, combo) if isinstance(combo, int) else 0
        self.back_to_back = bool(start.get("back_to_back"))
        self.played = 0

    def play(self, move: object) -> None:
        """Follow a move, which need not be one that we suggested."""
        place = read_move(move, self.queue[0]) if self.queue else None
        if not place:
            raise ValueError("`play` must have a move, and a piece must be in play")
        self.use_piece(place)
        cleared = self.lock(place)
        self.played += 1
        self.combo = self.combo + 1 if cleared else 0
        if cleared:
            self.back_to_back = cleared == 4 or bool(place.spin)

    def use_piece(self, place: Place) -> None:
        """Take a move's piece from the queue or the hold. The first hold uses up two pieces."""
        piece = self.queue.pop(0)
        if place.hold:
            piece, self.held = self.held, piece
        if not piece and self.queue:
            piece = self.queue.pop(0)
        if piece != place.piece:
            raise ValueError(f"`play` has a {place.piece}, which is neither in play nor at hand")

    def lock(self, place: Place) -> int:
        """Put a piece on the board, clear the full rows, and count them."""
        board = dict(enumerate(self.rows, start=HEIGHT - BOARD_ROWS))
        if not all(row in board and 0 <= column < WIDTH for row, column in place.cells):
            raise ValueError("`play` has a move that is off the board")
        stamp(board, place.cells, place.piece)
        kept = [row for row in board.values() if EMPTY in row]
        cleared = BOARD_ROWS - len(kept)
        self.rows = [EMPTY * WIDTH] * cleared + kept
        return cleared

    def think(self) -> Steps[list[Place]]:
        """Rank the places of the piece in play."""
        if not self.queue:
            return []
        position = Position(
            rules=MODERN.name,
            rows=tuple(self.rows[-HEIGHT - HIDDEN_ROWS :]),
            piece=self.queue[0],
            queue="".join(self.queue[1:]),
            held=self.held,
            combo=self.combo,
            back_to_back=self.back_to_back,
        )
        return (yield from choose(position, LEVELS[NAME], luck=self.played))


def read_piece(piece: Any) -> str:
    """Read a piece's letter."""
    if piece not in PIECES:
        raise ValueError(f"a piece must be one of {' '.join(PIECES)}")
    return str(piece)


class Answerer:
    """Obeys a referee's messages, and thinks between them so that it can suggest at once."""

    def __init__(self) -> None:
        self.table: Optional[Table] = None
        self.thinking: Optional[Steps[None]] = None
        self.ranked: list[Place] = []
        self.handlers: dict[str, Callable[[Message], None]] = {
            "rules": lambda message: say({"type": "ready"}),
            "start": lambda message: self.take_up(Table(message)),
            "stop": lambda message: self.take_up(None),
            "play": self.play,
            "new_piece": self.new_piece,
            "suggest": self.suggest,
        }

    def take_up(self, table: Optional[Table]) -> None:
        """Begin to think about a game as it now stands, or about none."""
        self.table = table
        self.ranked = []
        self.thinking = self.think(table) if table else None

    def think(self, table: Table) -> Steps[None]:
        """Have the ranking ready."""
        self.ranked = yield from table.think()
        self.thinking = None

    def play(self, message: Message) -> None:
        """Follow a move."""
        if self.table:
            self.table.play(message.get("move"))
            self.take_up(self.table)

    def new_piece(self, message: Message) -> None:
        """Add a piece to the queue."""
        if self.table:
            self.table.queue.append(read_piece(message.get("piece")))
            self.take_up(self.table)

    def suggest(self, message: Message) -> None:
        """Finish thinking, and offer every place: the referee's keys may not reach the best."""
        if self.thinking:
            finish(self.thinking)
        say({"type": "suggestion", "moves": [write_move(place) for place in self.ranked]})

    def serve(self, lines: "queue.Queue[bytes]") -> None:
        """Go on until `quit`, or the end of the input."""
        say(INFO)
        while True:
            while self.thinking and lines.empty():
                next(self.thinking, None)
            line = lines.get()
            if not line or self.hear(line) == "quit":
                return

    def hear(self, line: bytes) -> str:
        """Obey a line, and give its message's type."""
        if len(line) > MOST_BYTES:
            complain(f"a line was longer than {MOST_BYTES:,} bytes", PROGRAM)
            self.take_up(None)
            return ""
        try:
            message = read_line(line)
        except ValueError as error:
            complain(str(error), PROGRAM)
            return ""
        try:
            self.handlers.get(message["type"], ignore)(message)
        except ValueError as error:
            complain(str(error), PROGRAM)
            self.take_up(None)  # Better no move than one for another game than the referee's.
        return str(message["type"])


def ignore(message: Message) -> None:
    """Pass over a message of a type that we do not know, as the protocol asks."""


def say(message: Message) -> None:
    """Write a message, with the same line ending on every system."""
    sys.stdout.buffer.write(write_line(message).encode())
    sys.stdout.buffer.flush()


def listen(lines: "queue.Queue[bytes]") -> None:
    """Pass the input's lines on, and b"" at its end. An input that is closed has ended."""
    # Not sys.stdin: Python cannot exit cleanly while a thread is blocked on that.
    with suppress(OSError), open(0, "rb", closefd=False) as pipe:
        while line := pipe.readline(MOST_BYTES + 1):
            if len(line) > MOST_BYTES:
                skip_rest(line, pipe)
            if line.strip():
                lines.put(line)
    lines.put(b"")


def skip_rest(part: bytes, pipe: IO[bytes]) -> None:
    """Throw away the rest of a line, a part at a time."""
    while part and not part.endswith(b"\n"):
        part = pipe.readline(MOST_BYTES)


class BotServer(Command):
    """Serves a referee."""

    def execute(self, arguments: Sequence[str]) -> int:
        if "-h" in arguments or "--help" in arguments:
            print(USAGE)
            return 0
        if arguments:
            raise BadInput(f"it takes no flags, not {quote(arguments[0])} (see --help)")
        if not sys.stdout:
            raise BadInput("its output is closed, so no referee could hear it")
        lines: queue.Queue[bytes] = queue.Queue(LINES_AHEAD)
        if sys.stdin:
            threading.Thread(target=listen, args=[lines], daemon=True).start()
        else:  # It was closed, and Python may since have given its number to another file.
            lines.put(b"")
        with suppress(KeyboardInterrupt):
            Answerer().serve(lines)
        return 0
