"""Finds the few placements of a game that cost most.

Every piece gets a glance, and only the most suspicious are weighed. So the time grows in step
with the game, and only a few positions are kept.
"""

from typing import NamedTuple

from tetris import FULL_SPIN, RUBBLE
from tetris_bots.choosing.weights import Weights as Taste
from tetris_bots.choosing.weights import weights_for as taste_for
from tetris_bots.position import Place, Steps, see

from ..finesse import has_roof
from ..placements import walk
from ..replay import Replay
from .hindsight import is_near_finish, is_planned, paid_off, sets_up_spin
from .reasons import LONG_WAIT, find_holes
from .weighing import MOST_LOSS, Scene, Skills, Verdict, glance, weigh

MOST_MISTAKES = 5
MOST_SUSPECTS = 20
LEAST_LOSS = 0.9  # In holes.
RUIN = 6  # With this many holes in the well already, a loss costs half as much.


class Suspect(NamedTuple):
    """A placement that looks bad at a glance."""

    scene: Scene
    yours: Place
    cost: float


class Mistake(NamedTuple):
    """A placement that has been weighed, and found to be much worse than another."""

    scene: Scene
    yours: Place
    verdict: Verdict

    @property
    def number(self) -> int:
        """Count the locks from 1."""
        return self.scene.game.locked + 1

    @property
    def cost(self) -> float:
        """Give the figure by which a game's mistakes are ranked."""
        return cost_of(self.verdict.loss, self.scene)


def cost_of(loss: float, scene: Scene) -> float:
    """Scale a loss by how much there was left to lose. A ruined well has little to teach."""
    game = scene.game
    own_holes = [row for row, _ in find_holes(game.board) if RUBBLE not in game.board[row]]
    return min(loss, MOST_LOSS) / (1 + len(own_holes) / RUIN)


class MistakeSearch:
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
            verdict = yield from weigh(scene, yours, is_planned(self.end, scene, yours))
            if verdict and verdict.loss >= LEAST_LOSS and not paid_off(self.end, scene, verdict):
                found.append(Mistake(scene, yours, verdict))
        found.sort(key=lambda mistake: -mistake.cost)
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
            if loss * LONG_WAIT < LEAST_LOSS or placement.disturbed:
                continue
            if not is_near_finish(self.end, scene) and not sets_up_spin(self.end, scene, yours):
                suspects.append(Suspect(scene, yours, cost_of(loss, scene)))
                suspects.sort(key=lambda suspect: -suspect.cost)
                del suspects[MOST_SUSPECTS:]
        return suspects
