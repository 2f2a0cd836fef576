"""A student's rating from the teacher's side: its files, and its moves from behind the wall.

Only moves come back, and they are played again here. So a rating cannot make up its score.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tetris
from common.child import Child, Job, Reached, Stopped, started
from common.copying import copy_work, words_of
from common.folders import lay_out, sources_in
from common.printing import one_line
from tetris_bots import lesson_bot

CLASSROOM = Path(__file__).resolve().parent.parent
PATIENCE = 10  # Seconds for loading, or for one block. The built-in rating needs a thousandth.
MOVES = {"left", "right", "rotate", "rotate-back"}  # All that the lesson's bot does before a drop.
DEFINES_RATE = r"(?m)^(def )?rate\b|import .*\brate\b"


class Terms(NamedTuple):
    """What is the same for every rating."""

    rules: str
    seed: int
    games: int
    lines: float
    patience: float = PATIENCE

    def setups(self) -> list[tetris.Setup]:
        seeds = range(self.seed, self.seed + self.games)
        return [tetris.Setup(tetris.RULES[self.rules], seed=seed) for seed in seeds]


class Entrant(NamedTuple):
    """One student's rating."""

    name: str
    file: Path
    whole: bool = False  # All of its folder is this student's.
    rivals: Sequence[Path] = ()
    note: str = ""  # For the teacher. If there is no such file, it says why.
    id: str = ""  # The platform's, for the student.
    namesake: bool = False  # Another student has the same name.

    @property
    def label(self) -> str:
        return one_line(f"{self.name} ({self.id})" if self.namesake else self.name)

    def copy_to(self, folder: Path) -> None:
        copy_work(self.file, folder / self.file.name, self.whole, self.rivals)


BUILT_IN = Entrant("built-in", Path(lesson_bot.__file__))


class Failed(Exception):
    """A rating cannot go on. The text says why."""


def loose_entrants(paths: Sequence[str]) -> list[Entrant]:
    """Name each file as it was given. One that only helps another, as class/*.py finds, is none."""
    texts = {path: Path(path).read_text("utf-8", "replace") for path in paths}
    ratings = [path for path in paths if re.search(DEFINES_RATE, texts[path])]
    named = {word for path in ratings for word in words_of(Path(path))}
    entered = [path for path in paths if path in ratings or Path(path).stem.lower() not in named]
    files = [Path(path) for path in entered]
    return [Entrant(path, file, rivals=files) for path, file in zip(entered, files)]


@cache
def contest_folder() -> Path:
    """Lay out the code that a rating plays by."""
    files = sources_in(CLASSROOM, "common", "bot_contest")
    files |= sources_in(CLASSROOM.parent, "tetris_bots")
    return lay_out({**files, "tetris.py": Path(tetris.__file__).read_bytes()})


@contextmanager
def playing(entrant: Entrant, terms: Terms) -> Iterator[Moves]:
    """Have a rating begin its games. Raise Failed if it does not even load."""
    if not entrant.file.is_file():
        raise Failed(entrant.note or "it is not a file")
    arguments = [entrant.file.name, *map(str, terms)]
    job = Job(contest_folder(), "bot_contest.contestant", "play_games", arguments)
    with started(job, entrant.copy_to) as child:
        moves = Moves(child, terms)
        moves.receive()
        yield moves


class Moves:
    """The games that one rating is playing, one after another."""

    def __init__(self, child: Child, terms: Terms) -> None:
        self.child, self.terms = child, terms

    def play(self, game: tetris.Game) -> Iterator[tuple[int, str]]:
        """Play its next game on ours, and give each event as it is played."""
        while game.state == "running" and game.lines < self.terms.lines:
            events = self.receive()
            if not is_one_block(events, game.time):
                raise Failed("it sent moves that the bot does not make")
            for time, action in events:
                tetris.play(game, time, action)
                yield time, action

    def receive(self) -> Any:
        try:
            result = self.child.receive(self.terms.patience)
        except Stopped as stopped:
            hint = " Look for an endless loop." if stopped.hung else ""
            raise Failed(f"{stopped}{hint}") from None
        except Reached as reached:
            raise Failed(str(reached)) from None
        if isinstance(result, str):
            raise Failed(result)
        return result

    def last_place(self) -> str:
        """After Ctrl-C, which the rating's process gets too, tell where that stopped it."""
        with suppress(Stopped, Reached):
            for _ in range(100):
                if isinstance(result := self.child.receive(patience=0.3), str):
                    return result if result.startswith("line") else ""
        return ""


def is_one_block(events: Any, now: int) -> bool:
    """Is this a few moves and then a drop, all in the right order of time?"""
    try:
        times = [now, *(time for time, _ in events)]
        *moves, last = [action for _, action in events]
        in_order = all(type(time) is int for time in times) and times == sorted(times)
        return in_order and times[-1] < now + 10_000 and set(moves) <= MOVES and last == "drop"
    except (TypeError, ValueError):
        return False
