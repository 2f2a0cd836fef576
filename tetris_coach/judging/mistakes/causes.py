"""Tells a slip from the pieces that only suffer for it, so that one trouble is one entry."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris import Cell
from tetris_bots.position import Place

from .outcomes import any_below, foresee
from .plans import Played
from .reasons import ATTACK
from .scenes import Scene
from .weighing import Verdict

LEAST_LOSS = 0.9  # In holes. A smaller loss is slight, and is named only if more add to it.
LEAST_TOTAL = 1.5  # Of a run of slight losses.
STUMBLE = 3  # So many pieces after a slip are still put off by it.
AFTERMATH = 10  # And so many may have to be piled on the holes that it made.
LAST_STRETCH = 60  # Pieces. An earlier slip is too long ago to be blamed for a game over.


class Mistake(NamedTuple):
    """A placement that has been weighed, and found to be worse than another."""

    scene: Scene
    yours: Place
    verdict: Verdict
    cost: float  # By which a game's mistakes are ranked.

    @property
    def number(self) -> int:
        """Count the locks from 1."""
        return self.scene.game.locked + 1

    @property
    def is_slight(self) -> bool:
        """Is the loss too small to be named for its own sake?"""
        return self.verdict.loss < LEAST_LOSS

    @property
    def covered(self) -> list[Cell]:
        """List the cells that were open to the sky until this piece came."""
        return foresee(self.scene.game, self.yours).covered

    @property
    def crossed(self) -> list[Cell]:
        """List the cells that the place covers, or is blamed for burying."""
        return sorted({*self.covered, *self.verdict.reason.holes})


class Run:
    """A slip, and the mistakes that came of it."""

    def __init__(self, slip: Mistake) -> None:
        self.slip = slip
        self.latest = slip.number
        self.trouble = set(slip.crossed)
        self.latest_hole = slip.number if slip.covered else -math.inf
        self.is_slight = slip.is_slight
        self.total = slip.verdict.loss
        self.cost = slip.cost

    def add(self, mistake: Mistake) -> None:
        """Put one more mistake down to the slip."""
        self.latest = mistake.number
        self.trouble.update(mistake.crossed)
        if mistake.covered:
            self.latest_hole = mistake.number
        self.total += mistake.verdict.loss
        self.is_slight = self.is_slight and mistake.is_slight and self.total < LEAST_TOTAL
        self.cost = max(self.cost, mistake.cost)

    def led_to(self, mistake: Mistake) -> bool:
        """Is a later mistake only more of the same trouble?"""
        gap = mistake.number - self.latest
        first, later = self.slip.verdict, mistake.verdict
        if ATTACK in (first.reason.topic, later.reason.topic):
            return not self.is_slight and later.fault is first.fault and gap <= STUMBLE
        is_on_top = any(any_below(cell, self.trouble) for cell in mistake.yours.cells)
        is_same_hole = not self.trouble.isdisjoint(later.reason.holes)
        if self.is_slight:  # It does not answer for a loss that is far worse than its own.
            return is_same_hole and gap <= AFTERMATH and later.loss < LEAST_TOTAL
        if mistake.covered:  # Only new holes lead to new holes.
            return mistake.number - self.latest_hole <= (STUMBLE if is_on_top else 1)
        return gap == 1 or ((is_same_hole or is_on_top) and gap <= AFTERMATH)


def add_to_runs(runs: list[Run], mistake: Mistake) -> None:
    """Put a mistake down to a recent slip, or else begin a run with it."""
    for run in runs[-2:]:  # A slight slip may have come between.
        if (run is runs[-1] or runs[-1].is_slight) and run.led_to(mistake):
            run.add(mistake)
            return
    runs.append(Run(mistake))


def name_slips(runs: Sequence[Run]) -> list[Mistake]:
    """Give the slip of each run that matters, at the cost of the worst that came of it."""
    return [run.slip._replace(cost=run.cost) for run in runs if not run.is_slight]


def find_collapse(played: Sequence[Played], height: int) -> int:
    """Give the last piece of a lost game that found room in the top quarter of the well."""
    roomy = [number for number, piece in enumerate(played, 1) if 4 * piece.height <= 3 * height]
    return max(roomy, default=1)


def find_first_cause(
    slips: Sequence[Mistake], played: Sequence[Played], height: int
) -> Optional[Mistake]:
    """Give the first slip of a lost game after which the well was never low and whole again."""
    decline = len(played) - LAST_STRETCH
    for number, piece in enumerate(played, 1):
        if 2 * piece.height <= height and not piece.before.covered:
            decline = max(decline, number)
    for slip in slips:
        is_harmless = slip.verdict.reason.topic == ATTACK and not slip.scene.position.waiting
        if slip.number >= decline and not is_harmless:
            return slip
    return None
