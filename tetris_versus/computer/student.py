"""A bot that chooses by a rating file from the bot lesson. The file runs in another process."""

import json
import os
import queue
import random
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Optional

from tetris import EMPTY, BadInput, Game

from ..match.rules import Round
from .bots import Bot, Level, Thinking
from .rater import Outcome
from .routes import Cells, find_routes, sight

STUDENT = Level(pace=900, gap=90)  # Every file gets the same hands.
PATIENCE = 10  # Seconds for one block. The first includes loading the file.
LAST_LOOK = 0.1  # Seconds. After Ctrl-Z, an answer may be there that we have had no time to read.
# The child finds this package where we did: in a clone, among installed packages, or in a .pyz.
START = "import sys; sys.path[0] = sys.argv.pop(1); from tetris_versus.computer.rater import main; "
START += "main(*sys.argv[1:])"
HOME = str(Path(__file__).resolve().parents[2])

if sys.platform == "win32":
    APART = subprocess.CREATE_NEW_PROCESS_GROUP  # So Ctrl-C is for us alone.
else:
    APART = 0  # There, start_new_session does it.


def foresee(game: Game, cells: Cells) -> Outcome:
    """Work out what locking the block on some cells would do."""
    marks = [list(game.board[row]) for row in range(game.height)]
    for row, column in cells:
        marks[row][column] = game.piece
    kept = ["".join(row) for row in marks if EMPTY in row]
    cleared = game.height - len(kept)
    middle = game.height - (cells[0][0] + cells[-1][0]) / 2
    gone = sum(EMPTY not in marks[row] for row, _ in cells)
    return Outcome([EMPTY * game.width] * cleared + kept, middle, cleared, gone)


class Rater:
    """The process that runs a file. A thread does the waiting, since a pipe can block."""

    def __init__(self, path: str, seed: int) -> None:
        self.name = os.path.basename(path)
        self.process = subprocess.Popen(
            [sys.executable, "-c", START, HOME, path, str(seed)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            start_new_session=True, creationflags=APART,
        )  # fmt: skip
        self.questions: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.unanswered, self.deadline = 0, 0.0
        threading.Thread(target=self.talk, daemon=True).start()

    def talk(self) -> None:
        """Pass each question on, and its answer back. An empty answer means that it has gone."""
        assert self.process.stdin and self.process.stdout
        with suppress(OSError), self.process.stdin as pipe, self.process.stdout as replies:
            for question in iter(self.questions.get, ""):
                pipe.write(f"{question}\n".encode())
                pipe.flush()
                self.answers.put(replies.readline())
        self.answers.put(b"")

    def ask(self, outcomes: list[Outcome]) -> None:
        """Have some outcomes ranked."""
        if not self.unanswered:
            self.deadline = perf_counter() + PATIENCE
        self.unanswered += 1
        self.questions.put(json.dumps(outcomes))

    def ranking(self, wait: bool) -> Optional[list[int]]:
        """Give the answer to the latest question, or None if it has not come yet."""
        while True:
            left = self.deadline - perf_counter()
            try:
                line = self.answers.get(wait or left <= 0, max(left, LAST_LOOK))
            except queue.Empty:
                if wait or left <= 0:
                    raise BadInput(f"{self.name}: it thought for {PATIENCE} seconds") from None
                return None
            answer = json.loads(line) if line.endswith(b"\n") else "it ended Python"
            if isinstance(answer, str):
                raise BadInput(f"{self.name}: {answer}")
            self.unanswered, self.deadline = self.unanswered - 1, perf_counter() + PATIENCE
            if not self.unanswered:  # The others were about blocks that have locked meanwhile.
                return list(answer)

    def close(self) -> None:
        """End the process, and with it the thread."""
        self.questions.put("")
        self.process.kill()
        self.process.wait()


class StudentBot(Bot):
    """Chooses as the lesson's bot does. Unless the round can wait, its block falls meanwhile."""

    def __init__(self, round: Round, index: int, path: str, wait: bool) -> None:
        super().__init__(round, index, STUDENT)
        self.rater, self.wait = Rater(path, self.side.game.setup.seed), wait

    def choose(self, game: Game, threat: int, chance: random.Random) -> Thinking:
        start, gap = self.start, self.level.gap
        routes = [it for it in find_routes(game, start, gap) if it.cells[0][0] >= 0]
        self.rater.ask([foresee(game, route.cells) for route in routes])
        while (ranking := self.rater.ranking(self.wait)) is None:
            yield True
        ranked = [routes[index] for index in ranking]
        if self.start != start:  # The block has fallen since, so some places may be out of reach.
            still = {it.cells: it for it in find_routes(sight(self.side.game), self.start, gap)}
            ranked = [still[route.cells] for route in ranked if route.cells in still]
        return ranked[0].actions if ranked else []

    def close(self) -> None:
        self.rater.close()

    def act(self) -> None:
        super().act()
        if self.thinking:
            self.start += self.level.gap
