"""Which place is best: a beam search through the previews.

Each place for the first piece begins a future. The best few futures, the *beam*, are each
continued with the next piece, and so on until the previews run out.
"""

import random
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple, Optional

from tetris import RULES

from ..position import Place, Position, Steps
from .bitboard import read_well
from .lookahead import Future, Turn, make_forecaster, next_turns
from .places import find_places
from .weights import Weights

BY_VALUE = attrgetter("value")


class Effort(NamedTuple):
    """How well to think. It is a count and never a time, so every machine chooses alike."""

    beam: int  # How many futures are continued with each piece.
    previews: int = 5  # How many are planned with, at most.
    hold: bool = True  # Whether to plan with hold.
    tucks: bool = True  # Whether to plan tucks and spins for the coming pieces.
    blur: int = 0  # By how much the first look at a place may be out.


class Rated(NamedTuple):
    """A place, and the value of the best future that was found for it. Higher is better."""

    place: Place
    value: int


class Search:
    """The futures of one position, which all go on together, a piece at a time."""

    def __init__(self, position: Position, weights: Weights, effort: Effort) -> None:
        rules = RULES[position.rules]
        self.position = position
        self.grid, self.well = read_well(position.rows)
        self.forecaster = make_forecaster(rules, self.grid, weights)
        self.beam = effort.beam
        self.tucks = effort.tucks
        self.may_hold = effort.hold and rules.hold
        self.to_come = min(effort.previews, len(position.queue))
        self.futures: list[Future] = []  # The best first.

    def begin(self, places: Sequence[Place], errors: Sequence[int]) -> Steps[None]:
        """Begin a future with each place, whose value is misjudged by its error."""
        position, forecaster = self.position, self.forecaster
        for index, place in enumerate(places):
            turn = first_turn(position, place)
            now = Future(
                value=0, earned=0, first=index, well=self.well, turn=turn, combo=position.combo,
                back_to_back=position.back_to_back, waiting=position.waiting, risen=0,
            )  # fmt: skip
            cells = self.grid.pack(place.cells)
            outcome = forecaster.outcome(self.well, place.piece, cells, place.spin)
            future = forecaster.follow(now, turn, outcome, self.to_come)
            self.futures.append(future._replace(value=future.value + errors[index]))
            yield
        self.futures.sort(key=BY_VALUE, reverse=True)

    def deepen(self) -> Steps[None]:
        """Continue the beam with one more piece. Of futures that end alike, keep the better."""
        self.to_come -= 1
        later: dict[tuple[int, str], Future] = {}
        for past in self.futures[: self.beam]:
            for turn in next_turns(past.turn, self.may_hold):
                for outcome in self.forecaster.good_outcomes(past.well, turn.piece, self.tucks):
                    future = self.forecaster.follow(past, turn, outcome, self.to_come)
                    rival = later.get((future.well, turn.held))
                    if rival is None or rival.value < future.value:
                        later[future.well, turn.held] = future
            yield
        if later:  # If not, every future has topped out.
            self.futures = sorted(later.values(), key=BY_VALUE, reverse=True)

    def is_settled(self) -> bool:
        """Does the whole beam begin with one place, so that more thought would change nothing?"""
        return len({future.first for future in self.futures[: self.beam]}) == 1

    def shortfalls(self) -> dict[int, int]:
        """Tell how far behind the best each first place is, if it still has a future."""
        best = self.futures[0]
        worst_first = reversed(self.futures)  # So that each place ends up with its best future.
        behind = {future.first: max(1, best.value - future.value) for future in worst_first}
        behind[best.first] = 0
        return behind


def first_turn(position: Position, place: Place) -> Turn:
    """Tell what is left after a place. A hold that finds nothing held uses up a preview."""
    if not place.hold:
        return Turn(place.piece, position.held, position.queue)
    queue = position.queue if position.held else position.queue[1:]
    return Turn(place.piece, position.piece, queue)


def rank(
    position: Position,
    weights: Weights,
    effort: Effort,
    among: Optional[Sequence[Place]] = None,
    luck: int = 0,
) -> Steps[list[Rated]]:
    """Rate every place, or those of `among`, and give the best first.

    A place that drops out of the beam stays as far behind the best as it was then.
    """
    places = find_places(position) if among is None else among
    places = [place for place in places if effort.hold or not place.hold]
    if not places:
        return []
    chance = random.Random(luck)
    search = Search(position, weights, effort)
    yield from search.begin(places, [int(chance.random() * effort.blur) for _ in places])
    behind = search.shortfalls()
    while search.to_come and not search.is_settled():
        yield from search.deepen()
        behind.update(search.shortfalls())
    best = search.futures[0].value
    rated = [Rated(place, best - behind[index]) for index, place in enumerate(places)]
    return sorted(rated, key=BY_VALUE, reverse=True)


def rate(position: Position, place: Place, weights: Weights, effort: Effort) -> Steps[int]:
    """Follow any one place through the previews. The values of one position share a scale."""
    search = Search(position, weights, effort)
    yield from search.begin([place], [0])
    while search.to_come:
        yield from search.deepen()
    return search.futures[0].value
