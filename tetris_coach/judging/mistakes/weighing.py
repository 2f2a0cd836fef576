"""Weighs one place against the others that a player could have chosen.

A place is a mistake if the position is worth much less after it than after another. That alone
convicts nobody. The better place must be one that a hand could reach in time, and there must be a
reason for it that the player can see.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Optional

from tetris_bots.choosing.places import find_places
from tetris_bots.position import Place, Steps
from tetris_bots.routes import DROPS, TUCKS, find_routes

from ..finesse import has_roof
from .chances import ALL_CLEAR_PIECES, AllClears
from .outcomes import Outcome, foresee
from .plans import READY_SLOT
from .reasons import ATTACK, LONG_COMBO, STACKING, Fault, Reason, ending, list_faults, slot_in
from .scenes import PIECES, Scene
from .worth import best_worth, worth_at_once

GLIMPSE = 0.25  # Holes. A place that looks no better than this at once is no rival.
RIVALS = 6  # So many places, the best at once, are looked at.
MOST_LOSS = 6.0  # That of a place after which the bots see no way to stay alive.
SLIGHT = 0.3  # A smaller loss may be the bots' own error.
NEARLY = 0.7  # A place that loses less than this is nearly as good.
FIRST_KEY, KEY_GAP = 300, 120  # Milliseconds, for an ordinary hand.


class Verdict(NamedTuple):
    """A better place than the player's."""

    better: Place
    reason: Reason
    fault: Fault  # That gave the reason.
    at_once: float  # How much more it is worth, in holes, before any other piece is played.
    later: float  # The same, when the pieces in sight have been played well.
    then: tuple[Place, ...] = ()  # The places that finish an all clear.

    @property
    def loss(self) -> float:
        """Give what the player's place lost, in holes: the mean of the two figures, or less."""
        loss = (self.at_once + self.later) / 2
        if self.reason.topic == STACKING:
            # The bots' play is too much a matter of luck to convict a stack that looks sound. And
            # a stack from which they get more than from its rival is soon forgiven its looks.
            loss = min(loss, 2 * self.at_once, 2 * self.later + self.at_once / 2)
        else:
            loss = min(loss, 2 * self.later)  # An attack that is only put off is not lost.
        return min(loss * self.reason.weight, MOST_LOSS)


class Rival(NamedTuple):
    """A place that has a reason on its side."""

    line: list[Place]  # It begins with that place.
    fault: Fault
    reason: Reason
    lead: float  # Over the player's place, at once.


def weigh(
    scene: Scene, line: Sequence[Place], is_planned: bool = False
) -> Steps[Optional[Verdict]]:
    """Find the best place that is plainly better than the first of the player's line, if any."""
    faults = list_faults(scene, is_planned)
    if not faults:
        return None
    places = [place for place in find_places(scene.position) if is_fair(scene, place)]
    verdict = yield from study(scene, line, places, faults)
    if not verdict:
        return None
    reachable = []  # To find the keys takes long, so it is left until there is a charge.
    for place in reachable_places(scene):
        if place == verdict.better:
            return verdict
        if place in places:
            reachable.append(place)
        yield
    return (yield from study(scene, line, reachable, faults))


def is_fair(scene: Scene, place: Place) -> bool:
    """Does a place take only what the player knows how to do?"""
    holds, tucks, spins = scene.skills
    if (place.hold and not holds) or (place.spin and not spins):
        return False
    return tucks or not has_roof(scene.game, place.cells)


def reachable_places(scene: Scene) -> Iterator[Place]:
    """Give the places that an ordinary hand could reach, while the piece goes on falling."""
    game, skills = scene.game, scene.skills
    reach = TUCKS if skills.tucks else DROPS
    for route in find_routes(game, game.time + FIRST_KEY, KEY_GAP, skills.holds, reach):
        yield route.place


def study(
    scene: Scene, line: Sequence[Place], places: Sequence[Place], faults: Sequence[Fault]
) -> Steps[Optional[Verdict]]:
    """Play through the previews, after the player's place and after its rivals among some."""
    rivals = yield from find_rivals(scene, line[0], places, faults)
    if not rivals:
        return None
    own = yield from best_worth(scene, line[:1], line)
    firsts = [rival.line[0] for rival in rivals]
    best = yield from best_worth(scene, firsts, rivals[0].line)
    rival = rivals[firsts.index(best.place)]
    later = best.value - own.value + rival.reason.unseen
    then = tuple(rival.line[1:])
    verdict = Verdict(best.place, rival.reason, rival.fault, rival.lead, later, then)
    return verdict if verdict.loss >= SLIGHT and later > -SLIGHT else None


def find_rivals(
    scene: Scene, yours: Place, places: Sequence[Place], faults: Sequence[Fault]
) -> Steps[list[Rival]]:
    """List the few places that look best, or make an attack, and have a reason on their side."""
    [(_, own_value)] = yield from worth_at_once(scene, [yours])
    ranked = yield from worth_at_once(scene, places)
    leads = {place: value - own_value for place, value in ranked}
    outcome = yield from look_at(scene, yours)
    # To end a chain may look well at once, and to keep a combo going may look bad.
    ends_chain = scene.game.back_to_back and not outcome.back_to_back
    lines = [[place] for place, _ in ranked[:RIVALS] if leads[place] >= GLIMPSE or ends_chain]
    if scene.position.combo >= LONG_COMBO:
        lines += [[place] for place in leads if foresee(scene.game, place).lock.rows]
    if scene.skills.spins and outcome.slot < READY_SLOT <= slot_in(scene):
        lines += yield from keep_slot(scene, list(leads))
    if all_clear := (yield from find_all_clear(scene, list(leads))):
        lines.insert(0, all_clear)
    rivals = []
    for line in lines:
        better = yield from look_at(scene, line[0])
        for fault in faults:
            reason = fault(scene, outcome, better)
            if reason and is_sound(scene, reason, outcome, better):
                rivals.append(Rival(line, fault, reason, max(leads[line[0]], reason.least)))
                break
    plain = [rival for rival in rivals if rival.reason.weight == 1]
    return plain or rivals


def keep_slot(scene: Scene, places: Sequence[Place]) -> Steps[list[list[Place]]]:
    """Give the first few places that leave a slot ready. At once, the bots see only plain ones."""
    lines: list[list[Place]] = []
    for place in places:
        if len(lines) < RIVALS // 2 and foresee(scene.game, place).slot >= READY_SLOT:
            lines.append([place])
        yield
    return lines


def find_all_clear(scene: Scene, places: Sequence[Place]) -> Steps[list[Place]]:
    """Give the shortest line from one of some places that empties the well, where that pays."""
    if scene.coin == PIECES or not scene.game.rules.bonuses:
        return []
    search = AllClears(scene.position, scene.skills)
    lines = []
    for place in places if search.may_empty(search.well, ALL_CLEAR_PIECES) else []:
        if line := (yield from search.after(place)):
            lines.append(line)
    return min(lines, key=len, default=[])


def look_at(scene: Scene, place: Place) -> Steps[Outcome]:
    """Give a place's outcome, with the all clear that it starts."""
    line = yield from find_all_clear(scene, [place])
    yield
    return foresee(scene.game, place)._replace(all_clear="".join(step.piece for step in line))


def is_sound(scene: Scene, reason: Reason, yours: Outcome, better: Outcome) -> bool:
    """Could nobody answer back that the other place is worse, or better for some other reason?"""
    if better.is_fatal:
        return False
    if reason.topic == ATTACK:
        return True
    is_attack = scene.coin != PIECES and better.sent >= 4  # Which the player has only put off.
    return not is_attack and len(better.covered) <= len(yours.covered)


def judge_retry(scene: Scene, yours: Place, named: Verdict) -> Steps[Optional[Verdict]]:
    """Pass a second try with None, if it is rid of the named fault and nearly as good as any."""
    outcome = yield from look_at(scene, yours)
    better = yield from look_at(scene, named.better)
    for fault in ending, named.fault:
        if reason := fault(scene, outcome, better):
            return named._replace(reason=reason, fault=fault)
    verdict = yield from weigh(scene, [yours])
    return verdict if verdict and verdict.loss >= NEARLY else None
