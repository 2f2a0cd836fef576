"""A bot that chooses by a rating file from the bot lesson. The file runs in another process."""

import copy
import importlib.util
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tetris import EMPTY, Cell, Game, block_cells, rotate_block

from ..choosers import Chooser
from ..levels import Level
from ..position import Place
from ..rating_file import Outcome, serve_rating
from .launching import HOME, Launch, python_command
from .process import BotProcess, Forfeit, Thinking

STUDENT = Level(pace=900, gap=90)  # Every file gets the same pace.
STARTING_PATIENCE = 120  # Seconds. If Python is slow to start, that is not the file's fault.
LESSON = HOME / "classroom" / "bot_contest" / "player.py"  # Only a clone has it.
LESSON_TURNS: tuple[list[int], ...] = ([], [1], [-1], [1, 1])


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
            order = yield from self.rank([foresee(game, place) for place in offered])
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


def foresee(game: Game, place: Place) -> Outcome:
    """Work out what locking the block in a place would do."""
    marks = [list(game.board[row]) for row in range(game.height)]
    for row, column in place.cells:
        marks[row][column] = place.piece
    kept = ["".join(row) for row in marks if EMPTY in row]
    cleared = game.height - len(kept)
    return Outcome(
        rows=[EMPTY * game.width] * cleared + kept,
        landing_height=game.height - (place.cells[0][0] + place.cells[-1][0]) / 2,
        cleared=cleared,
        cells_cleared=sum(EMPTY not in marks[row] for row, _ in place.cells),
    )


def in_lesson_order(game: Game, places: list[Place]) -> list[Place]:
    """Sort places as the lesson's bot tries them, so that a tie falls the same way here.

    For each turn, it tries the block where it is, then ever further left, then further right.
    """
    starts: dict[tuple[Cell, ...], tuple[int, int]] = {}
    for number, steps in enumerate(LESSON_TURNS):
        turned = copy.copy(game)
        for step in steps:
            rotate_block(turned, step)
        cells = block_cells(turned)
        starts.setdefault(outline(cells), (number, cells[0][1]))

    def when_tried(place: Place) -> tuple[int, bool, int]:
        number, column = starts.get(outline(place.cells), (len(LESSON_TURNS), 0))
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
        offer_lesson()
        serve_rating(path, incoming, outgoing)


def offer_lesson() -> None:
    """Let the file say `import bot`. Loading it now keeps the file's helpers out of its way."""
    spec = importlib.util.spec_from_file_location("bot", LESSON)
    if LESSON.is_file() and spec and spec.loader:
        sys.modules["bot"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["bot"])
