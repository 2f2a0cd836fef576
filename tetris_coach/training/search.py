"""The one search of training: from a position and its pieces to a goal, a piece at a time.

It works on the bots' wells, in which a set of cells is one number. With a wide beam it tries
everything, with a narrow one it is a bot at play, and with a beam of one it is greedy.
"""

import random
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, Optional

from tetris import MODERN, RUBBLE, Lock
from tetris_bots.choosing.bitboard import count, make_grid
from tetris_bots.choosing.lookahead import make_forecaster
from tetris_bots.choosing.places import make_mover
from tetris_bots.choosing.weights import STEADY, Weights
from tetris_bots.position import Place, Steps

from .tasks import ANY_PIECE, BOXES, HEIGHT, PIECES, WIDTH, Goal, Locks, Rows, Task

GRID = make_grid(WIDTH, HEIGHT)
MOVERS = {piece: make_mover(MODERN, GRID, piece) for piece in PIECES}
EVERYWHERE = {ANY_PIECE: -1}  # All bits, however many rows are cleared.
TUCK_EFFORT = 10
unpack = lru_cache(maxsize=None)(GRID.unpack)  # A piece has only a few thousand places.


class Style(NamedTuple):
    """How a search plays."""

    beam: int  # How many plans are continued with each piece.
    weights: Weights = STEADY
    choice: int = 2  # Among how many of the next pieces it may choose. Hold gives two.
    tucks: bool = True  # Whether it tucks and spins, or only drops.
    blur: int = 0  # By how much it may misjudge a place.
    ends_in_tuck: bool = False  # Whether the last piece must go under something.


THOROUGH = Style(beam=10_000)  # More plans than a shape leaves room for.
QUICK = Style(beam=15)


class Plan(NamedTuple):
    """Some locks, and how things stand after them."""

    well: int
    pieces: str  # Those that are left.
    room: dict[str, int] = EVERYWHERE  # The cells of a shape that are meant for each piece.
    grey: int = 0  # The left cell of each row that is still to be dug out.
    locks: Locks = ()
    back_to_back: bool = False
    effort: int = 0  # One for each piece out of its turn, and more for each tuck.

    def room_for(self, piece: str) -> int:
        """Give the cells that a piece may cover."""
        return self.room.get(piece, 0) & ~self.well or self.room[ANY_PIECE]

    def after(self, piece: str, cells: int, spin: str) -> "Plan":
        """Give the plan with one more lock."""
        well, room, grey = self.well | cells, self.room, self.grey
        lock = Lock(piece, unpack(cells), 0, 0, count(grey), spin)
        back_to_back = self.back_to_back
        if full := GRID.full_rows(well):
            well = GRID.remove_rows(well, full)
            grey = GRID.remove_rows(grey, full)
            room = {owner: GRID.remove_rows(own, full) for owner, own in room.items()}
            back_to_back = bool(spin) or count(full) == 4
            lock = lock._replace(
                rows=count(full),
                rows_left=count(grey),
                combo=self.locks[-1].combo + 1 if self.locks else 1,
                back_to_back=back_to_back and self.back_to_back,
                all_clear=not well,
            )
        pieces = self.pieces.replace(piece, "", 1)
        effort = self.effort + (piece != self.pieces[0])
        return Plan(well, pieces, room, grey, (*self.locks, lock), back_to_back, effort)


def cells_marked(rows: Rows, marks: str) -> int:
    """Give the cells of some rows that have one of some marks."""
    return GRID.pack(
        (row, column)
        for row, line in enumerate(rows, start=HEIGHT - len(rows))
        for column, mark in enumerate(line)
        if mark in marks
    )


def begin_plan(rows: Rows, pieces: str, shape: Rows = ()) -> Plan:
    """Make the plan that has no locks yet."""
    room = {mark: cells_marked(shape, mark) for mark in PIECES + ANY_PIECE}
    for box, fillers in BOXES.items():
        cells = cells_marked(shape, box)
        room |= {piece: room[piece] | cells for piece in fillers}
    grey_rows = tuple(RUBBLE if RUBBLE in line else "" for line in rows)
    well = cells_marked(rows, PIECES + RUBBLE)
    return Plan(well, pieces, room if shape else EVERYWHERE, cells_marked(grey_rows, RUBBLE))


def follow(plan: Plan, locks: Locks) -> Optional[Plan]:
    """Add some locks to a plan, unless one of them leaves its shape."""
    for lock in locks:
        cells = GRID.pack(lock.cells)
        if cells & ~plan.room_for(lock.piece):
            return None
        plan = plan.after(lock.piece, cells, lock.spin)
    return plan


def next_plans(plan: Plan, goal: Goal, style: Style) -> Iterator[Plan]:
    """Give a plan with each lock that could come next."""
    roofed = GRID.shadow(plan.well)
    for piece in dict.fromkeys(plan.pieces[: style.choice]):
        forbidden = ~plan.room_for(piece)
        for cells, spin in MOVERS[piece].land(plan.well, tucks=style.tucks):
            if cells & forbidden or not cells & GRID.visible:
                continue
            later = plan.after(piece, cells, spin)
            if cells & roofed:
                yield later._replace(effort=later.effort + TUCK_EFFORT)
            elif not (style.ends_in_tuck and goal.is_met(later.locks)):
                yield later


def go_deeper(
    plans: list[Plan], goal: Goal, style: Style, chance: random.Random
) -> Steps[list[Plan]]:
    """Add a lock to the first few plans. Give the nearest to the goal first, then the tidiest."""
    forecaster = make_forecaster(MODERN, GRID, style.weights)
    easiest: dict[tuple[object, ...], Plan] = {}  # Of the plans that end alike.
    merits: dict[tuple[object, ...], tuple[int, float]] = {}
    for plan in plans[: style.beam]:
        for later in next_plans(plan, goal, style):
            progress = goal.measure(later.locks)
            ending = progress, later.well, later.pieces, *later.room.values()
            if ending not in easiest or later.effort < easiest[ending].effort:
                lock = later.locks[-1]
                pay = forecaster.pay(lock.piece, lock.rows, lock.spin)
                error = chance.random() * style.blur
                easiest[ending] = later
                merits[ending] = progress, pay + forecaster.rate(later.well) + error
        yield
    return [easiest[ending] for ending in sorted(merits, key=merits.__getitem__, reverse=True)]


def search(start: Plan, goal: Goal, style: Style, luck: float = 0) -> Steps[list[Plan]]:
    """Find the shortest plans that meet a goal, if the style leads to any."""
    chance = random.Random(luck)
    plans = [start]
    while plans and not goal.is_met(plans[0].locks):
        plans = yield from go_deeper(plans, goal, style, chance)
    return [plan for plan in plans if goal.is_met(plan.locks)]


def find_way_on(task: Task, locks: Locks) -> Steps[Locks]:
    """Find the rest of a way to the goal after a player's locks, or else give nothing.

    Within a shape the search tries everything. In an open well it may miss a way.
    """
    if list_places(task.answer[: len(locks)]) == list_places(locks):
        return task.answer[len(locks) :]
    for start in follow_shapes(task, locks):
        plans = yield from search(start, task.goal, THOROUGH if task.shapes else QUICK)
        if plans:
            return plans[0].locks[len(locks) :]
    return ()


def follow_shapes(task: Task, locks: Locks) -> list[Plan]:
    """Give a plan of some locks for each of a task's shapes that they keep to."""
    starts = [begin_plan(task.rows, task.pieces, shape) for shape in task.shapes or [()]]
    return [plan for start in starts if (plan := follow(start, locks))]


def list_places(locks: Locks) -> list[Place]:
    """Tell just where some locks were, and how they got there."""
    return [Place(lock.piece, lock.cells, lock.spin) for lock in locks]
