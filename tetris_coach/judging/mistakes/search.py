"""Finds the few placements of a game that cost most, and leaves out those that only followed."""

from typing import Optional

from tetris import OVER, WON
from tetris_bots.position import Steps, see

from ..placements import Placement, walk_in_steps
from ..replay import Replay
from .causes import Mistake, Run, add_to_runs, find_collapse, find_first_cause, name_slips
from .digging import find_par
from .plans import Plans
from .reasons import DIGGING, covering
from .scenes import Scene, choose_weights, coin_of
from .weighing import weigh

MOST_MISTAKES = 5
MENDED_LOSS = 1.2  # An overhang that the player soon mended was meant, unless it lost this much.
RUIN = 12  # With this many holes in the well already, a loss costs half as much.
LAST_PIECES = 4  # Of a game that reached its goal. They may go anywhere that is out of the way.


class MistakeSearch:
    """The search for one game's mistakes, which is done a step at a time."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.end = replay.game
        self.plans = Plans()
        self.skills = self.plans.skills
        self.mistakes: list[Mistake] = []  # The costliest first. Empty until the search is done.
        self.first_cause: Optional[Mistake] = None  # Of a game over. It is one of the mistakes.
        self.par: Optional[int] = None  # The pieces that a bot needs for the same dig.
        self.progress = 0.0  # Up to 1.
        self.is_done = False
        self.steps = self.run()

    def run(self) -> Steps[None]:
        """Go through the game once to learn what the player built, and again to judge it."""
        for placement in walk_in_steps(self.replay):
            if placement:
                self.plans.add(placement)
            yield
        self.skills = self.plans.skills
        slips = name_slips((yield from self.find_runs()))
        self.par = yield from find_par(self.replay.setup)
        if self.end.state == OVER:
            self.first_cause = find_first_cause(slips, self.plans.played, self.end.height)
        slips.sort(key=lambda slip: (slip is not self.first_cause, -slip.cost))
        self.mistakes = sorted(slips[:MOST_MISTAKES], key=lambda slip: -slip.cost)
        self.progress = 1.0
        self.is_done = True

    def find_runs(self) -> Steps[list[Run]]:
        """Sort the mistakes into runs. Once a game is past saving, one more mistake is enough."""
        runs: list[Run] = []
        collapse = find_collapse(self.plans.played, self.end.height)
        for placement in walk_in_steps(self.replay):
            yield
            if not placement:
                continue
            self.progress = placement.number / (self.end.locked + 1)
            mistake = yield from self.judge(placement)
            if not mistake:
                continue
            add_to_runs(runs, mistake)
            if self.end.state == OVER and mistake.number >= collapse and not mistake.is_slight:
                break
        return runs

    def judge(self, placement: Placement) -> Steps[Optional[Mistake]]:
        """Weigh one piece, if the player had a free choice that still mattered."""
        is_at_goal = self.end.state == WON and placement.number + LAST_PIECES > self.end.locked
        game, index = placement.start, placement.number - 1
        if placement.disturbed or is_at_goal or index in self.plans.emptied:
            return None
        position = see(game, self.replay.waiting(game.time))
        weights = choose_weights(self.replay, self.skills)
        scene = Scene(game, position, self.skills, coin_of(self.replay), weights)
        in_sight = len(position.queue)
        line = self.plans.line_from(index, 1 + in_sight)
        verdict = yield from weigh(scene, line, self.plans.is_planned(index))
        if not verdict:
            return None
        may_be_meant = verdict.reason.topic != DIGGING and verdict.later < MENDED_LOSS
        if may_be_meant and self.plans.is_mended(index, in_sight):
            return None
        if verdict.fault is covering and self.plans.is_lasting(index):
            # The bots would have mended it, but it was no plan of this player's to do so.
            verdict = verdict._replace(later=max(verdict.later, verdict.at_once))
        cost = verdict.loss / (1 + self.plans.played[index].before.covered / RUIN)
        return Mistake(scene, placement.place, verdict, cost)
