"""Weighs one place against the others that a player could have chosen.

The bots say how much worse a place is, in *holes*: 1.0 is as bad as covering one cell. That alone
convicts nobody. The better place must be one that a hand could reach in time, and there must be a
reason for it that the player can see.
"""

from typing import NamedTuple, Optional

from tetris import Game
from tetris_bots.choosing.search import Effort, rank, rate
from tetris_bots.choosing.weights import Weights as Taste
from tetris_bots.position import Place, Position, Steps
from tetris_bots.routes import DROPS, TUCKS, find_routes

from .reasons import Reason, find_reason, foresee

GLANCE = Effort(beam=1, previews=0)
STUDY = Effort(beam=6, previews=3)
RIVALS = 4  # So many places, the best at a glance, are studied.
MOST_LOSS = 6.0  # That of a place after which the bots see no way to stay alive.
NEARLY = 0.5  # A place that loses less than this is nearly as good.
FIRST_KEY, KEY_GAP = 300, 120  # Milliseconds, for an ordinary hand.


class Skills(NamedTuple):
    """What a player has been seen to do in a game. No better place asks for more."""

    holds: bool
    tucks: bool
    spins: bool


class Scene(NamedTuple):
    """A moment at which a piece has just come, and what it is judged by."""

    game: Game
    position: Position  # The part of the game that the player could see. The bots get no more.
    taste: Taste
    skills: Skills


class Verdict(NamedTuple):
    """A better place than the player's."""

    better: Place
    reason: Reason
    loss: float  # In holes.


def glance(scene: Scene, yours: Place) -> Steps[float]:
    """Tell quickly how much a place may have lost, without looking at the coming pieces."""
    ranked = yield from rank(scene.position, scene.taste, GLANCE)
    value = yield from rate(scene.position, yours, scene.taste, GLANCE)
    fair = (rated.value for rated in ranked if is_fair(rated.place, scene.skills))
    return (next(fair, value) - value) / scene.taste.one_hole


def is_fair(place: Place, skills: Skills) -> bool:
    """Does a place take only what the player knows how to do?"""
    return (skills.holds or not place.hold) and (skills.spins or not place.spin)


def reachable_places(scene: Scene) -> Steps[list[Place]]:
    """List the places that an ordinary hand could reach, while the piece goes on falling."""
    game, skills = scene.game, scene.skills
    reach = TUCKS if skills.tucks else DROPS
    places = []
    for route in find_routes(game, game.time + FIRST_KEY, KEY_GAP, skills.holds, reach):
        if is_fair(route.place, skills):
            places.append(route.place)
        yield
    return places


def weigh(scene: Scene, yours: Place, is_plan: bool = False) -> Steps[Optional[Verdict]]:
    """Find the best place that is plainly better than the player's, if there is one."""
    position, taste = scene.position, scene.taste
    places = yield from reachable_places(scene)
    ranked = yield from rank(position, taste, GLANCE, places)
    outcome = foresee(scene.game, yours)
    now = yield from rate(position, yours, taste, GLANCE)
    study = STUDY._replace(hold=scene.skills.holds, tucks=scene.skills.tucks)
    later = yield from rate(position, yours, taste, study)
    verdicts: list[Verdict] = []
    for place, value in ranked:
        if value <= now or len(verdicts) == RIVALS:
            break
        if reason := find_reason(outcome, foresee(scene.game, place)):
            future = yield from rate(position, place, taste, study)
            loss = blend((value - now) / taste.one_hole, (future - later) / taste.one_hole, is_plan)
            verdicts.append(Verdict(place, reason, min(loss * reason.weight, MOST_LOSS)))
    return max(verdicts, key=lambda verdict: verdict.loss, default=None)


def judge_retry(scene: Scene, yours: Place) -> Steps[Optional[Verdict]]:
    """Pass a second try with None, if it is nearly as good as the best place."""
    verdict = yield from weigh(scene, yours)
    return verdict if verdict and verdict.loss >= NEARLY else None


def blend(now: float, later: float, is_plan: bool) -> float:
    """Make one loss of what a place loses at once, and after the coming pieces.

    The coming pieces may excuse a place: wholly if it was a plan that works, or else by half. They
    never add to its loss, which must show in the well.
    """
    if is_plan and later < NEARLY:
        return min(now, later)
    return min(now, (now + later) / 2)
