"""What a position is worth: the most that good play gets from it, with the pieces in sight.

The bots' search follows only a few futures, and may miss a fine one. So it can be given a *line*,
such as the places that the player really chose next, which it follows whatever it thinks of them.
A position is then never worth less than what the player got from it.
"""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris_bots.choosing.lookahead import Future, next_turns
from tetris_bots.choosing.search import Effort, Search
from tetris_bots.position import Place, Steps

from .digging import find_grey, make_dig_forecaster
from .scenes import Scene

BEAM = 16


class Worth(NamedTuple):
    """A place, and the value of what it leads to, in holes: 1.0 is what covering a cell costs."""

    place: Place
    value: float


def begin_search(scene: Scene, places: Sequence[Place]) -> Steps[Search]:
    """Begin a search that plans only with the player's own skills."""
    effort = Effort(BEAM, hold=scene.skills.holds, tucks=scene.skills.tucks)
    search = Search(scene.position, scene.weights, effort)
    if scene.game.setup.mode == "dig":
        grey = find_grey(scene.position)
        search.forecaster = make_dig_forecaster(scene.game.rules, search.grid, scene.weights, grey)
    yield from search.begin(places, [0] * len(places))
    return search


def worth_at_once(scene: Scene, places: Sequence[Place]) -> Steps[list[Worth]]:
    """Rate each place without a look at the coming pieces, and give the best first."""
    search = yield from begin_search(scene, places)
    return [worth_of(future, places, scene) for future in search.futures]


def best_worth(scene: Scene, places: Sequence[Place], line: Sequence[Place] = ()) -> Steps[Worth]:
    """Play through the previews from some places, and give the one that leads to most.

    A line begins with one of the places.
    """
    search = yield from begin_search(scene, places)
    guided = None
    if line:
        guided = next(future for future in search.futures if places[future.first] == line[0])
    rest = list(line[1:])
    while search.to_come:
        yield from search.deepen()
        guided = follow(search, guided, rest.pop(0)) if guided and rest else None
        if guided:
            is_best = guided.value > search.futures[0].value
            search.futures.insert(0 if is_best else 1, guided)
    return worth_of(search.futures[0], places, scene)


def worth_of(future: Future, places: Sequence[Place], scene: Scene) -> Worth:
    """Give a future's first place, and its value in holes."""
    return Worth(places[future.first], future.value / scene.one_hole)


def follow(search: Search, past: Future, place: Place) -> Optional[Future]:
    """Continue a future with one place, unless its piece or its rows were not yet in sight."""
    turns = [turn for turn in next_turns(past.turn, search.may_hold) if turn.piece == place.piece]
    if not turns or any(row >= search.grid.height for row, _ in place.cells):
        return None
    cells = search.grid.pack(place.cells)
    outcome = search.forecaster.outcome(past.well, place.piece, cells, place.spin)
    return search.forecaster.follow(past, turns[0], outcome, search.to_come)
