"""Finds the few placements of a game that cost most.

Every piece gets a glance, and only the most suspicious are weighed. So the time grows in step
with the game, and the memory does not grow at all.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tetris import FULL_SPIN, WON, Lock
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
            verdict = yield from weigh(scene, yours, self.is_plan(scene, yours))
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
            if loss < LEAST_LOSS or self.is_excused(placement):
                continue
            fillers = self.tucks_under(scene, yours, PLAN_LENGTH)
            if not any(lock.spin == FULL_SPIN and lock.rows for lock in fillers):
                suspects.append(Suspect(scene, yours, loss))
                suspects.sort(key=lambda suspect: -suspect.loss)
                del suspects[MOST_SUSPECTS:]
        return suspects

    # The rest of the game may speak for a placement, but never against it.

    def is_excused(self, placement: Placement) -> bool:
        """Was there no telling where the piece would land, or no need to care?"""
        is_near_finish = self.end.state == WON and placement.number + LAST_PIECES > self.end.locked
        return placement.disturbed or is_near_finish

    def is_plan(self, scene: Scene, yours: Place) -> bool:
        """Did a piece that was in sight go under an overhang, or the very next clear its row?"""
        in_sight = len(scene.position.queue)
        if not in_sight or scene.game.locked + 1 == self.end.locked:
            return False
        following = self.end.locks[scene.game.locked + 1]
        shared_rows = {row for row, _ in following.cells} & {row for row, _ in yours.cells}
        if following.rows and shared_rows:
            return True
        return scene.skills.tucks and any(self.tucks_under(scene, yours, in_sight))

    def tucks_under(self, scene: Scene, yours: Place, pieces: int) -> Iterator[Lock]:
        """Give those of the next locks that may have gone into the cells that a place covered."""
        outcome = foresee(scene.game, yours)
        cleared = outcome.rows
        risen = min(self.end.garbage - scene.game.garbage, pieces)  # Nobody counts when each rose.
        first = scene.game.locked + 1
        for lock in self.end.locks[first : first + pieces]:
            shifts = range(-cleared, risen + 1)
            cells = {(row + shift, column) for row, column in lock.cells for shift in shifts}
            if cells.intersection(outcome.covered):
                yield lock
            cleared += lock.rows

    def paid_off(self, scene: Scene, verdict: Verdict) -> bool:
        """Did what looks like bad style lead to a T-spin or four rows, or only put a clear off?"""
        if verdict.reason.is_grave:
            return False
        locks = self.end.locks[scene.game.locked : scene.game.locked + PLAN_LENGTH // 2]
        offered = foresee(scene.game, verdict.better).rows
        if offered >= 2 and sum(lock.rows for lock in locks) >= offered:
            return True
        return any(lock.rows >= 4 or (lock.rows and lock.spin == FULL_SPIN) for lock in locks)
