"""A bot that chooses by a rating file from the bot lesson. The file runs in another process."""

import copy
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tetris import Cell, Game, block_cells, play

from ..choosers import Chooser
from ..lesson_bot import TURNS, Outcome, outcome_of
from ..levels import Level
from ..position import Place
from ..rating_file import serve_rating
from .launching import Launch, python_command
from .process import BotProcess, Forfeit, Thinking

STUDENT = Level(pace=900, gap=90)  # Every file gets the same pace.
STARTING_PATIENCE = 120  # Seconds. If Python is slow to start, that is not the file's fault.


def launch_rating(path: str) -> Launch:
    """Say how to run a file with no wall around it."""
    environment = dict(os.environ, PYTHONHASHSEED="0")  # So that a set keeps its order.
    command = python_command(__name__, os.path.abspath(path))
    return Launch(command, environment=environment, in_scratch=True)


class RatingChooser(Chooser):
    """Chooses as the lesson's bot does: no hold, no previews, and the best-rated outcome."""

    def __init__(self, name: str, launch: Launch, seed: int) -> None:
        super().__init__(STUDENT)
        self.file_name = name
        self.process = BotProcess(launch)
        self.seed = seed

    def wake(self) -> Thinking[None]:
        with self.naming_the_file():
            self.process.start()
            self.process.send("seed", seed=self.seed)
            yield from self.process.receive("ready", STARTING_PATIENCE)

    @contextmanager
    def naming_the_file(self) -> Iterator[None]:
        """Begin the cause of a forfeit with the file's name."""
        try:
            yield
        except Forfeit as error:
            raise Forfeit(f"{self.file_name}: {error}") from None

    def choose(
        self, game: Game, waiting: int, places: list[Place], luck: int
    ) -> Thinking[list[Place]]:
        in_the_well = [place for place in places if place.cells[0][0] >= 0]
        offered = in_lesson_order(game, in_the_well)
        with self.naming_the_file():
            order = yield from self.rank([outcome_of(game, place.cells) for place in offered])
        return [offered[index] for index in order]

    def rank(self, outcomes: list[Outcome]) -> Thinking[list[int]]:
        """Get the outcomes' indexes, from the best to the worst."""
        self.process.send("rank", outcomes=outcomes)
        answer = yield from self.process.receive("ranking")
        if not is_ranking(answer.get("order"), len(outcomes)):
            raise Forfeit("it says nonsense: its answer ranks other places than were offered")
        return list(answer["order"])

    def close(self) -> None:
        self.process.close()


def is_ranking(order: object, count: int) -> bool:
    """Does an answer give each index once? A stranger's code could have written anything."""
    if not isinstance(order, list) or not all(isinstance(index, int) for index in order):
        return False
    return sorted(order) == list(range(count))


def in_lesson_order(game: Game, places: list[Place]) -> list[Place]:
    """Sort places as the lesson's bot tries them, so that a tie falls the same way here.

    For each turn, it tries the block where it is, then ever further left, then further right.
    """
    starts: dict[tuple[Cell, ...], tuple[int, int]] = {}
    for number, turns in enumerate(TURNS):
        turned = copy.copy(game)
        for action in turns:
            play(turned, turned.time, action)
        cells = block_cells(turned)
        starts.setdefault(outline(cells), (number, cells[0][1]))

    def when_tried(place: Place) -> tuple[int, bool, int]:
        number, column = starts.get(outline(place.cells), (len(TURNS), 0))
        slide = place.cells[0][1] - column
        return number, slide > 0, abs(slide)

    return sorted(places, key=when_tried)


def outline(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """Give some cells as seen from the first, which is the same wherever a block is moved."""
    top, left = cells[0]
    return tuple((row - top, column - left) for row, column in cells)


def main(path: str) -> None:
    """Be the other end. Talk on copies of the pipes, so that the file's `print` misses them."""
    sys.dont_write_bytecode = True  # No __pycache__ among a student's files.
    with open(os.dup(0)) as incoming, open(os.dup(1), "w") as outgoing:
        for stream in 0, 1, 2:
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        # Whatever the system's code page, no character is an error.
        sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        serve_rating(path, incoming, outgoing)
