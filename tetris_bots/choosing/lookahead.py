"""How things would stand after some more pieces, and what that is worth."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tetris import FULL_SPIN, MINI_SPIN, Lock, Rules

from ..attack import look_up, rows_sent
from .bitboard import Grid, count, merged
from .evaluation import Rater
from .places import make_mover
from .weights import Weights

LOST = 1_000_000  # What it costs to top out.
QUIET_PLACES = 5  # Of a coming piece's places that clear nothing, only the best few are followed.
LONG_COMBO = 4  # A longer one is no more promising.


class Outcome(NamedTuple):
    """What one place does to a well."""

    value: int  # `earned`, and the new well's rating.
    earned: int
    well: int
    top: int
    rows: int  # That it clears.
    spin: str


class Turn(NamedTuple):
    """A piece to play, and what is then left."""

    piece: str
    held: str
    queue: str


class Future(NamedTuple):
    """How things would stand after some pieces."""

    value: int  # `earned`, and what the way that things are left is worth.
    earned: int  # By the locks on the way.
    first: int  # The index of the place with which it began.
    well: int
    turn: Turn  # The latest.
    combo: int
    back_to_back: bool
    waiting: int  # Rows that can still be cancelled.
    risen: int  # Rows that cannot. Nobody knows their holes, so they only add to the height.


class Forecaster:
    """Works out futures for one rule set, size and set of weights.

    It remembers the latest wells' outcomes: the search for one piece meets a third of those that
    the search for the last piece did.
    """

    def __init__(self, rules: Rules, grid: Grid, weights: Weights) -> None:
        self.rules = rules
        self.grid = grid
        self.weights = weights
        self.movers = {piece: make_mover(rules, grid, piece) for piece in rules.shapes}
        self.door = merged(mover.shapes[0] * mover.spawn for mover in self.movers.values())
        self.rate = Rater(grid, weights).rate
        self.pay = lru_cache(maxsize=None)(self.find_pay)
        self.good_outcomes = lru_cache(maxsize=2048)(self.find_good_outcomes)

    def outcome(self, well: int, piece: str, cells: int, spin: str) -> Outcome:
        """Lock a piece on some cells."""
        grid = self.grid
        well |= cells
        full = grid.full_rows(well)
        rows = 0
        if full:
            well = grid.remove_rows(well, full)
            rows = count(full)
        earned = self.pay(piece, rows, spin) if cells & grid.visible else -LOST
        return Outcome(earned + self.rate(well), earned, well, grid.top(well), rows, spin)

    def find_pay(self, piece: str, rows: int, spin: str) -> int:
        """Give what a lock earns by itself, apart from the rows that it sends."""
        weights = self.weights
        if rows and spin == FULL_SPIN:
            return look_up(weights.spin, rows)
        earned = weights.mini if rows and spin == MINI_SPIN else look_up(weights.clear, rows)
        return earned - weights.wasted_t if piece == "T" else earned

    def find_good_outcomes(self, well: int, piece: str, tucks: bool) -> list[Outcome]:
        """List the outcomes that are worth following: every clear, and the best of the rest."""
        mover = self.movers[piece]
        landings = mover.land(well, tidy=True, tucks=tucks) or mover.land(well, tucks=tucks)
        outcomes = [self.outcome(well, piece, cells, spin) for cells, spin in landings]
        outcomes.sort(key=attrgetter("value"), reverse=True)
        clears = [outcome for outcome in outcomes if outcome.rows]
        quiet = [outcome for outcome in outcomes if not outcome.rows]
        return clears + quiet[:QUIET_PLACES]

    def follow(self, past: Future, turn: Turn, outcome: Outcome, to_come: int) -> Future:
        """Give the future after one more lock, which has `to_come` more after it in the search."""
        weights = self.weights
        earned = past.earned + outcome.earned
        if outcome.rows:
            combo = past.combo + 1
            back_to_back = self.rules.bonuses and (outcome.rows >= 4 or outcome.spin != "")
            sent = self.attack(outcome, combo, back_to_back and past.back_to_back)
            earned += sent * (weights.sent + weights.haste * to_come)
            waiting, risen = max(0, past.waiting - sent), past.risen
        else:
            combo = 0
            back_to_back = past.back_to_back
            waiting, risen = 0, past.risen + past.waiting
        if (outcome.well << risen * self.grid.up) & self.door:
            earned -= LOST
        height = outcome.top + waiting + risen
        peril = max(0, height - self.grid.height // 2) ** 2
        earned -= weights.risk * peril
        value = earned + outcome.value - outcome.earned
        value -= weights.height * height + weights.danger * peril
        value += self.promise(turn.held, combo, back_to_back)
        return Future(
            value, earned, past.first, outcome.well, turn, combo, back_to_back, waiting, risen
        )

    def attack(self, outcome: Outcome, combo: int, back_to_back: bool) -> int:
        """Count the rows that a clear would send."""
        lock = Lock("", (), time=0, rows=outcome.rows, rows_left=0)
        if self.rules.bonuses:
            lock = lock._replace(
                spin=outcome.spin, combo=combo, back_to_back=back_to_back, all_clear=not outcome.top
            )
        return rows_sent(lock)

    def promise(self, held: str, combo: int, back_to_back: bool) -> int:
        """Give the worth of what is in hand for later."""
        weights = self.weights
        value = weights.combo * min(combo, LONG_COMBO) if combo else 0
        if back_to_back:
            value += weights.back_to_back
        if held == "T":
            value += weights.held_t
        elif held == "I":
            value += weights.held_i
        return value


make_forecaster = lru_cache(maxsize=4)(Forecaster)


def next_turns(turn: Turn, may_hold: bool) -> Iterator[Turn]:
    """Give each piece that could be played after a turn."""
    _, held, queue = turn
    if queue:
        yield Turn(queue[0], held, queue[1:])
    if may_hold and held and held != queue[:1]:
        yield Turn(held, queue[:1], queue[1:])  # Past the previews, nobody knows what is held.
    elif may_hold and not held and len(queue) > 1:
        yield Turn(queue[1], queue[0], queue[2:])
