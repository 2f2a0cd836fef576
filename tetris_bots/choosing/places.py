"""Every resting place that keys can reach, if there is no hurry. routes.py finds the keys.

A *spot* is where a shape stands: the bottom left corner of the smallest box around it. A set of
spots is a set of cells like any other, so one shift moves the piece from all its spots at once.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tetris import FULL_SPIN, MINI_SPIN, RULES, SRS, T_CORNERS, Cell, Rules, Shape, filled_cells

from ..position import Place, Position
from .bitboard import Grid, each_cell, merged, read_well, shifted

HEADROOM = 4  # With this many rows free at the top, a piece can turn and go to any column.
LAST_KICK = len(SRS[0]) - 1


class Rotation(NamedTuple):
    """What one key does to a shape."""

    turn: int  # That it leads to.
    kicks: list[int]  # By how many bits each kick moves the spot, in the order of trying.


class Mover:
    """One piece of a rule set, in one size of well."""

    def __init__(self, rules: Rules, grid: Grid, piece: str) -> None:
        self.grid = grid
        self.may_spin = rules.bonuses and piece == "T"
        shapes = rules.shapes[piece]
        # Each of these lists has an entry for each turn. Distances are in bits, from the spot.
        self.boxes = [-self.distance(spot_in_box(shape)) for shape in shapes]
        self.offsets = [
            [box + self.distance(cell) for cell in filled_cells(shape)]
            for box, shape in zip(self.boxes, shapes)
        ]
        self.shapes = [sum(1 << offset for offset in offsets) for offsets in self.offsets]
        self.soles = [  # The cells that have none of the shape's own under them.
            [offset for offset in offsets if offset - grid.up not in offsets]
            for offsets in self.offsets
        ]
        self.rotations = [
            [self.make_rotation(rules, piece, turn, step) for step in (1, -1)]
            for turn in range(len(shapes))
        ]
        row, column = spot_in_box(shapes[0])
        column += rules.spawn_column(grid.width, shapes[0])
        self.spawn = grid.pack([(rules.spawn_row + row, column)])
        self.enters = rules.spawn_row < 0  # Whether it falls a row as soon as it has spawned.

    def distance(self, move: Cell) -> int:
        """Turn a move of (rows down, columns right) into bits."""
        rows, columns = move
        return columns - rows * self.grid.up

    def make_rotation(self, rules: Rules, piece: str, turn: int, step: int) -> Rotation:
        """Translate the kicks of one key, which move the box, into moves of the spot."""
        new_turn = (turn + step) % len(self.boxes)
        change = self.boxes[turn] - self.boxes[new_turn]
        kicks = rules.kicks(piece, turn, step)
        return Rotation(new_turn, [change + self.distance(kick) for kick in kicks])

    def fit(self, free: int) -> list[int]:
        """Give the spots at which each turn has only free cells.

        Each cell of the shape pulls the free cells back to the spot; it fits where all agree.

            free    shape    spots
            ooo.     ##      oo..
            o.oo             ..o.
        """
        found = []
        for offsets in self.offsets:
            spots = self.grid.everything
            for offset in offsets:
                spots &= free >> offset
            found.append(spots)
        return found

    def spread(self, spots: int, fits: int) -> int:
        """Add to some spots all those that sliding and falling lead to.

        They flow a cell at a time, like water, until nothing changes.

            ..o#.        ooo#.
            .#...   ->   o#ooo
        """
        while True:
            more = spots | (fits & (spots << 1 | spots >> 1 | spots >> self.grid.up))
            if more == spots:
                return spots
            spots = more

    def first_spots(self, well: int, sky: int, fits: list[int]) -> list[int]:
        """Give some spots that are sure to be reached: on a low stack, all in the open."""
        if self.grid.top(well) + HEADROOM <= self.grid.height:
            return self.fit(sky)
        spot = self.spawn & fits[0]
        below = (spot >> self.grid.up) & fits[0]
        if self.enters and below:
            spot = below
        return [spot] + [0] * (len(fits) - 1)

    def reach(self, first_spots: list[int], fits: list[int]) -> list[int]:
        """Give every spot that each turn can get to, by sliding, falling and turning."""
        reached = list(first_spots)
        pending = list(range(len(reached)))  # The turns that have new spots to go on from.
        while pending and reached != fits:
            turn = pending.pop()
            reached[turn] = self.spread(reached[turn], fits[turn])
            for new_turn, kicks in self.rotations[turn]:
                unreached = fits[new_turn] ^ reached[new_turn]
                if unreached:
                    new = unreached & merged(kick(reached[turn], kicks, fits[new_turn]))
                    reached[new_turn] |= new
                    if new and new_turn not in pending:
                        pending.append(new_turn)
        return reached

    def land(self, well: int, tidy: bool = False, tucks: bool = True) -> list[tuple[int, str]]:
        """List the cells of each resting place, once for each kind of spin that it can be.

        With `tidy`, leave out the half or so that would hang over a deep gap, unless they spin.
        Without `tucks`, list only those that are open to the sky, and no spins.
        """
        free = self.grid.everything ^ well
        sky = self.grid.everything ^ self.grid.shadow(well)
        fits = self.fit(free)
        reached = self.reach(self.first_spots(well, sky, fits), fits) if tucks else self.fit(sky)
        spots_of: dict[tuple[int, str], int] = {}  # An S that is upside down is nothing new.
        for turn, shape in enumerate(self.shapes):
            resting = reached[turn] & ~(fits[turn] << self.grid.up)
            kinds = {"": resting}
            if self.may_spin and tucks:
                kinds = self.sort_spins(turn, resting, free, reached)
            if tidy:
                kinds[""] &= ~self.hanging(turn, sky)
            for spin, spots in kinds.items():
                spots_of[shape, spin] = spots_of.get((shape, spin), 0) | spots
        return [
            (shape * spot, spin)  # To multiply by a single bit is to shift.
            for (shape, spin), spots in spots_of.items()
            for spot in each_cell(spots)
        ]

    def hanging(self, turn: int, sky: int) -> int:
        """Give the spots at which a shape would cover two open cells of one column.

        TTT
        #T.    The cell two below one of its soles is open to the sky.
        ##.
        """
        over_gaps = sky << 2 * self.grid.up
        return merged([over_gaps >> sole for sole in self.soles[turn]])

    def sort_spins(self, turn: int, resting: int, free: int, reached: list[int]) -> dict[str, int]:
        """Sort a T's resting spots by the spins that they can be."""
        wedged, pointed = self.corners(turn, free)
        wedged &= resting
        if not wedged:
            return {"": resting}
        turned = by_last_kick = 0
        for old_turn, rotations in enumerate(self.rotations):
            for new_turn, kicks in rotations:
                if new_turn == turn:
                    arrivals = kick(reached[old_turn], kicks, reached[turn])
                    turned |= merged(arrivals[:LAST_KICK])
                    by_last_kick |= merged(arrivals[LAST_KICK:])
        spots = reached[turn]
        moved_in = spots << 1 | spots >> 1 | spots >> self.grid.up
        return {
            FULL_SPIN: wedged & (by_last_kick | (turned & pointed)),
            MINI_SPIN: wedged & turned & ~pointed,
            "": resting & (moved_in | ~wedged),
        }

    def corners(self, turn: int, free: int) -> tuple[int, int]:
        """Give the spots where a T has three corners filled, and those with both by its point.

        a#b    Three of the four are filled where both of one pair are,
        ###    and either of the other.
        d.c
        """
        offsets = [self.boxes[turn] + self.distance(corner) for corner in T_CORNERS]
        filled = [~shifted(free, -offset) for offset in offsets]
        a, b, c, d = filled[turn:] + filled[:turn]
        return (a & b & (c | d)) | (c & d & (a | b)), a & b


make_mover = lru_cache(maxsize=64)(Mover)


def spot_in_box(shape: Shape) -> Cell:
    """Give the lowest row and the leftmost column that a shape uses."""
    rows, columns = zip(*filled_cells(shape))
    return max(rows), min(columns)


def kick(spots: int, kicks: list[int], fits: int) -> list[int]:
    """Turn at all the spots at once, and give the spots at which each kick arrives.

    A spot from which one kick works is taken out before the next kick is tried.

        spots  fits   kick 0  spots left  kick +1
        oo..   o.o.   o...    .o..        ..o.
    """
    arrivals = []
    for distance in kicks:
        arrived = shifted(spots, distance) & fits
        arrivals.append(arrived)
        spots ^= shifted(arrived, -distance)
    return arrivals


def pieces_at_hand(position: Position) -> Iterator[tuple[str, bool]]:
    """Give each piece that could be placed now, and whether it takes a hold."""
    yield position.piece, False
    newcomer = position.held or position.queue[:1]
    if RULES[position.rules].hold and position.may_hold and newcomer not in ("", position.piece):
        yield newcomer, True


def find_places(position: Position) -> list[Place]:
    """List every resting place, with and without a hold."""
    grid, well = read_well(position.rows)
    return [
        Place(piece, grid.unpack(cells), spin, hold)
        for piece, hold in pieces_at_hand(position)
        for cells, spin in make_mover(RULES[position.rules], grid, piece).land(well)
    ]
