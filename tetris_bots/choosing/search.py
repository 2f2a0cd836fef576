"""Which place is best: a beam search through the previews.

Each place for the first piece begins a *future*. The best few futures, the *beam*, are each
continued in every way with the next piece, and so on until the previews run out.
"""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, Optional

from tetris import RULES, Rules

from ..attack import Clear, rows_sent
from ..position import Place, Position, Steps
from .places import FULL_SPIN, find_places, make_mover, merged
from .rating import Rater
from .tastes import Taste
from .wells import Grid, count, read_well

LOST = -1_000_000


class Effort(NamedTuple):
    """How much to think. It is a count and never a time, so every machine chooses alike."""

    beam: int  # How many futures are continued with each piece.
    previews: int = 5  # How many are planned with, at most.


class Rated(NamedTuple):
    """A place, and the value of the best future that was found for it. Higher is better."""

    place: Place
    value: int


class Outcome(NamedTuple):
    rating: int
    well: int
    rows: int
    spin: str
    top: int


class Future(NamedTuple):
    value: int
    earned: int
    first: int
    well: int
    held: str
    queue: str
    combo: int
    back_to_back: bool
    waiting: int
    risen: int


class Judge:
    def __init__(self, rules: Rules, grid: Grid, taste: Taste) -> None:
        self.rules, self.grid, self.taste = rules, grid, taste
        self.movers = {piece: make_mover(rules, grid, piece) for piece in rules.shapes}
        self.door = merged([it.shapes[0] * it.spawn for it in self.movers.values()])
        self.rate = lru_cache(maxsize=1 << 15)(Rater(grid, taste).rate)
        self.outcomes = lru_cache(maxsize=1 << 11)(self.find_outcomes)
        self.spins = 1 if any(taste.slot) else 0

    def outcome(self, well: int, cells: int, spin: str) -> Outcome:
        grid = self.grid
        well |= cells
        rows = grid.full_rows(well)
        if rows:
            well = grid.remove_rows(well, rows)
        rating = self.rate(well, self.spins) if cells & grid.visible else LOST
        return Outcome(rating, well, count(rows), spin, grid.top(well))

    def find_outcomes(self, well: int, piece: str) -> list[Outcome]:
        return [self.outcome(well, cells, spin) for cells, spin in self.movers[piece].land(well)]

    def follow(self, future: Future, piece: str, held: str, queue: str, outcome: Outcome) -> Future:
        taste = self.taste
        _, earned, first, _, _, _, combo, back_to_back, waiting, risen = future
        rating, well, rows, spin, top = outcome
        if rows:
            combo += 1
            difficult = rows >= 4 or spin != ""
            clear = Clear(rows)
            if self.rules.bonuses:
                clear = Clear(rows, spin, combo, back_to_back and difficult, not well)
            sent = rows_sent(clear)
            back_to_back = difficult
            earned += taste.sent * sent
            earned += (taste.spin if spin == FULL_SPIN else taste.clear)[min(rows, 4)]
            waiting = max(0, waiting - sent)
        else:
            combo, waiting, risen = 0, 0, risen + waiting
        if piece == "T" and not (rows and spin == FULL_SPIN):
            earned -= taste.wasted_t
        if (well << risen * self.grid.up) & self.door or rating == LOST:
            earned += LOST
        over = max(0, top + waiting + risen - self.grid.height // 2)
        value = earned + rating - taste.height * top - taste.danger * over * over
        value += taste.back_to_back * back_to_back
        value += taste.held_t if held == "T" else taste.held_i if held == "I" else 0
        return Future(value, earned, first, well, held, queue, combo, back_to_back, waiting, risen)


make_judge = lru_cache(maxsize=4)(Judge)


def choices(held: str, queue: str, may_hold: bool) -> Iterator[tuple[str, str, str]]:
    """Give each piece that could be played next, with what would then be held and to come."""
    if queue:
        yield queue[0], held, queue[1:]
    if may_hold and held and held != queue[:1]:
        yield held, queue[:1], queue[1:]
    elif may_hold and not held and queue[1:]:
        yield queue[1], queue[0], queue[2:]


def search(
    position: Position, taste: Taste, effort: Effort, places: Sequence[Place], blurs: Sequence[int],
    hold: bool, stop: bool,
) -> Steps[list[int]]:  # fmt: skip
    grid, well = read_well(position.rows)
    judge = make_judge(RULES[position.rules], grid, taste)
    futures = []
    for index, place in enumerate(places):
        held, queue = position.held, position.queue
        if place.hold:
            held, queue = position.piece, queue if held else queue[1:]
        now = Future(0, 0, index, well, held, queue, position.combo, position.back_to_back,
                     position.waiting, 0)  # fmt: skip
        outcome = judge.outcome(well, grid.pack(place.cells), place.spin)
        future = judge.follow(now, place.piece, held, queue, outcome)
        futures.append(future._replace(value=future.value + blurs[index]))
    behind = [0] * len(places)
    depth = min(effort.previews, len(position.queue))
    while True:
        futures.sort(key=attrgetter("value"), reverse=True)
        for future in reversed(futures):
            behind[future.first] = futures[0].value - future.value
        best, beam = futures[0].value, futures[: effort.beam]
        if not depth or (stop and len({it.first for it in beam}) == 1):
            break
        depth -= 1
        later: dict[tuple[int, str], Future] = {}
        for future in beam:
            yield
            for piece, held, queue in choices(future.held, future.queue, hold and judge.rules.hold):
                for outcome in judge.outcomes(future.well, piece):
                    new = judge.follow(future, piece, held, queue, outcome)
                    old = later.get((new.well, held))
                    if old is None or old.value < new.value:
                        later[new.well, held] = new
        if not later:
            break
        futures = list(later.values())
    return [best - max(it, index != futures[0].first) for index, it in enumerate(behind)]


def rank(
    position: Position, taste: Taste, effort: Effort, among: Optional[Sequence[Place]] = None,
    blur: int = 0, luck: int = 0, hold: bool = True,
) -> Steps[list[Rated]]:  # fmt: skip
    """Rate every place, or those of `among`, and give the best first."""
    places = find_places(position) if among is None else among
    if not places:
        return []
    chance = random.Random(luck)
    blurs = [int(chance.random() * blur) for _ in places]
    values = yield from search(position, taste, effort, places, blurs, hold, True)
    return sorted(map(Rated, places, values), key=attrgetter("value"), reverse=True)


def rate(position: Position, place: Place, taste: Taste, effort: Effort) -> Steps[int]:
    """Follow one place through all the previews. All values of one position share a scale."""
    values = yield from search(position, taste, effort, [place], [0], True, False)
    return values[0]
