"""Finds the few placements of a game that cost most.

Every piece gets a glance, and only the most suspicious are weighed. So the time grows in step
with the game, and the memory does not grow at all.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tetris import FULL_SPIN, WON, Cell, Game
from tetris_bots.choosing.tastes import taste_for
from tetris_bots.position import Place, Steps, see

from .finesse import has_roof
from .placements import Placement, walk
from .reasons import foresee
from .weighing import Scene, Skills, Verdict, glance, weigh

MOST_MISTAKES = 5
MOST_SUSPECTS = 20
LEAST_LOSS = 1.0  # In holes.
LAST_PIECES = 4  # So near the finish, a piece may go anywhere that is out of the way.
PLAN_LENGTH = 14  # A slot may wait two bags for its T.


class Suspect(NamedTuple):
    """A placement that looks bad at a glance."""

    scene: Scene
    yours: Place
    loss: float


class Mistake(NamedTuple):
    """A placement that has been weighed, and found to be much worse than another."""

    scene: Scene
    yours: Place
    verdict: Verdict

    @property
    def number(self) -> int:
        """Count the locks from 1."""
        return self.scene.game.locked + 1


class Hunt:
    """The search for one game's mistakes, which is done a step at a time."""

    def __init__(self, replay: bytes, end: Game) -> None:
        self.replay = replay
        self.end = end
        self.waits = read_waits(replay)
        self.is_match = b"# a side of a match" in replay or bool(self.waits or end.garbage)
        self.taste = taste_for(end.rules, "versus" if self.is_match else end.setup.mode)
        self.mistakes: list[Mistake] = []  # The costliest first. Empty until the hunt is done.
        self.progress = 0.0  # Up to 1.
        self.is_done = False
        self.steps = self.run()

    def run(self) -> Steps[None]:
        """Glance at every piece, and then weigh the suspects."""
        suspects = yield from self.find_suspects()
        found = []
        for index, (scene, yours, _) in enumerate(suspects):
            self.progress = (1 + index / len(suspects)) / 2
            verdict = yield from weigh(scene, yours)
            if verdict and verdict.loss >= LEAST_LOSS:
                found.append(Mistake(scene, yours, verdict))
        found.sort(key=lambda mistake: -mistake.verdict.loss)
        self.mistakes = found[:MOST_MISTAKES]
        self.progress = 1.0
        self.is_done = True

    def find_skills(self) -> Steps[Skills]:
        """See what the player knows how to do."""
        holds = tucks = spins = False
        for placement in walk(self.replay, self.end.setup):
            yield
            holds = holds or placement.has_held
            tucks = tucks or has_roof(placement.spawn, placement.lock.cells)
            spins = spins or placement.lock.spin == FULL_SPIN
        return Skills(holds, tucks, spins)

    def find_suspects(self) -> Steps[list[Suspect]]:
        """Keep the placements that look worst."""
        skills = yield from self.find_skills()
        suspects: list[Suspect] = []
        for placement in walk(self.replay, self.end.setup):
            yield
            self.progress = placement.number / self.end.locked / 2
            start, lock = placement.start, placement.lock
            scene = Scene(start, see(start, self.waiting(start.time)), self.taste, skills)
            yours = Place(lock.piece, lock.cells, lock.spin, placement.has_held)
            loss = yield from glance(scene, yours)
            if loss >= LEAST_LOSS and not self.is_excused(placement, yours):
                suspects.append(Suspect(scene, yours, loss))
                suspects.sort(key=lambda suspect: -suspect.loss)
                del suspects[MOST_SUSPECTS:]
        return suspects

    def waiting(self, time: int) -> int:
        """Count the rows that waited to rise at some moment of a match."""
        past = bisect_right(self.waits, (time, float("inf")))
        return self.waits[past - 1][1] if past else 0

    def is_excused(self, placement: Placement, yours: Place) -> bool:
        """Does the rest of the game speak for a placement? It may acquit, but never convicts."""
        is_near_finish = self.end.state == WON and placement.number + LAST_PIECES > self.end.locked
        if placement.disturbed or is_near_finish:
            return True
        covered = foresee(placement.start, yours).covered
        return any(cell in covered for cell in self.spun_cells(placement))

    def spun_cells(self, placement: Placement) -> Iterator[Cell]:
        """Give the cells that the next T-spins filled, as they may have lain at a placement."""
        cleared = placement.lock.rows
        risen = self.end.garbage - placement.start.garbage
        for lock in self.end.locks[placement.number :][:PLAN_LENGTH]:
            if lock.spin == FULL_SPIN and lock.rows:
                for rows in range(-cleared, min(risen, PLAN_LENGTH) + 1):
                    yield from ((row + rows, column) for row, column in lock.cells)
            cleared += lock.rows


def read_waits(replay: bytes) -> list[tuple[int, int]]:
    """Read the comments of a match, such as "# 1500 waiting 4", as times and rows."""
    notes = re.findall(rb"(?m)^# (\d{1,9}) waiting (\d{1,4})\s*$", replay)
    return sorted(((int(time), int(rows)) for time, rows in notes), key=lambda wait: wait[0])
