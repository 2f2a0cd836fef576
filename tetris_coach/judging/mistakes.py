"""Finds the few placements of a game that cost most.

Every piece gets a glance, and only the most suspicious are weighed. So the time grows in step
with the game, and the memory does not grow at all.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tetris import FULL_SPIN, WON, Cell
from tetris_bots.choosing.tastes import Taste, taste_for
from tetris_bots.position import Place, Steps, see

from .finesse import has_roof
from .placements import Placement, walk
from .reasons import foresee
from .replay import Replay
from .weighing import Scene, Skills, Verdict, glance, weigh

MOST_MISTAKES = 5
MOST_SUSPECTS = 20
LEAST_LOSS = 0.9  # In holes.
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

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.end = replay.game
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
            if verdict and verdict.loss >= LEAST_LOSS and not self.paid_off(scene, verdict):
                found.append(Mistake(scene, yours, verdict))
        found.sort(key=lambda mistake: -mistake.verdict.loss)
        self.mistakes = found[:MOST_MISTAKES]
        self.progress = 1.0
        self.is_done = True

    def find_skills(self) -> Steps[Skills]:
        """See what the player knows how to do."""
        holds = tucks = spins = False
        for placement in walk(self.replay):
            yield
            holds = holds or placement.has_held
            tucks = tucks or has_roof(placement.spawn, placement.lock.cells)
            spins = spins or placement.lock.spin == FULL_SPIN
        return Skills(holds, tucks, spins)

    def choose_taste(self, skills: Skills) -> Taste:
        """Give the taste that fits the mode. A player who makes no T-spins is asked for none."""
        rules, mode = self.end.rules, self.replay.setup.mode
        if skills.spins:
            return taste_for(rules, "versus" if self.replay.is_match else mode)
        plain = Taste()
        taste = taste_for(rules, mode)  # Even in a match, since that taste lives by T-spins.
        return taste._replace(double_slot=plain.double_slot, triple_slot=plain.triple_slot)

    def find_suspects(self) -> Steps[list[Suspect]]:
        """Keep the placements that look worst."""
        skills = yield from self.find_skills()
        taste = self.choose_taste(skills)
        suspects: list[Suspect] = []
        for placement in walk(self.replay):
            yield
            self.progress = placement.number / self.end.locked / 2
            start, lock = placement.start, placement.lock
            scene = Scene(start, see(start, self.replay.waiting(start.time)), taste, skills)
            yours = Place(lock.piece, lock.cells, lock.spin, placement.has_held)
            loss = yield from glance(scene, yours)
            if loss >= LEAST_LOSS and not self.is_excused(placement, yours):
                suspects.append(Suspect(scene, yours, loss))
                suspects.sort(key=lambda suspect: -suspect.loss)
                del suspects[MOST_SUSPECTS:]
        return suspects

    def is_excused(self, placement: Placement, yours: Place) -> bool:
        """Does the rest of the game speak for a placement? It may acquit, but never convicts."""
        is_near_finish = self.end.state == WON and placement.number + LAST_PIECES > self.end.locked
        if placement.disturbed or is_near_finish:
            return True
        covered = foresee(placement.start, yours).covered
        return any(cell in covered for cell in self.spun_cells(placement))

    def paid_off(self, scene: Scene, verdict: Verdict) -> bool:
        """Did what looks like bad style lead to a T-spin or four rows, or only put a clear off?"""
        if verdict.reason.is_grave:
            return False
        locks = self.end.locks[scene.game.locked :][: PLAN_LENGTH // 2]
        offered = foresee(scene.game, verdict.better).rows
        if offered >= 2 and sum(lock.rows for lock in locks) >= offered:
            return True
        return any(lock.rows >= 4 or (lock.rows and lock.spin == FULL_SPIN) for lock in locks)

    def spun_cells(self, placement: Placement) -> Iterator[Cell]:
        """Give the cells that the next T-spins filled, as they may have lain at a placement."""
        cleared = placement.lock.rows
        risen = self.end.garbage - placement.start.garbage
        for lock in self.end.locks[placement.number :][:PLAN_LENGTH]:
            if lock.spin == FULL_SPIN and lock.rows:
                for rows in range(-cleared, min(risen, PLAN_LENGTH) + 1):
                    yield from ((row + rows, column) for row, column in lock.cells)
            cleared += lock.rows
