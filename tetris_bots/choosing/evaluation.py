"""What a well is worth by some weights, whatever pieces may come.

shadow  the filled cells, and all that lies under them        ^^^^^
sky     the other cells, marked ^                             ^##^^
hole    an empty cell in the shadow, marked o                 #o#^#
shaft   the sky of the lowest column, here the fourth         ###^#
"""

from .bitboard import Grid, count, lowest
from .spin_slots import find_slot, make_slots
from .weights import Weights

MOST_SLOTS = 2  # A slot beyond these would wait too long for its T.


class Rater:
    """Rates wells of one size by one set of weights."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self.grid = grid
        self.weights = weights
        self.slots = make_slots(grid) if any(weights.double_slot) else []
        self.inner = grid.everything & (grid.everything >> 1)  # All but the right column.
        self.sides = grid.left_column | (grid.right_wall >> 1)

    def rate(self, well: int, spins: int = MOST_SLOTS) -> int:
        """Rate a well. One with a slot is rated as it would be after the T-spin."""
        grid, weights = self.grid, self.weights
        shadow = grid.shadow(well)
        holes = shadow ^ well
        sky = grid.everything ^ shadow
        if spins and self.slots and holes & (sky << 1 | sky >> 1):  # Every slot opens sideways.
            cells, size = find_slot(self.slots, holes, sky)
            if cells:
                rows = grid.full_rows(well | cells)
                after = grid.remove_rows(well | cells, rows)
                pay = weights.double_slot if size == 2 else weights.triple_slot
                return pay[count(rows)] + self.rate(after, spins - 1)
        value = -weights.split * self.count_splits(holes | sky)
        if holes:
            value -= self.weigh_holes(well, holes)
        shaft = 0
        if weights.ready:
            shaft = grid.everything & (grid.left_column * lowest(sky))
            value += self.weigh_shaft(well, shadow, shaft)
        return value - self.weigh_surface(shadow, sky, shaft)

    def count_splits(self, free: int) -> int:
        """Count the gaps in each row, beyond the one that every row has.

        ..#.##..    Each gap has one free cell
        1  1  1     with no free cell on its left.
        """
        return count(free & ~(free << 1)) - self.grid.rows

    def weigh_holes(self, well: int, holes: int) -> int:
        """Give the cost of the holes, and of what must be dug away to reach them.

        #    cover
        #    cover and roof
        o    hole
        """
        weights, up = self.weights, self.grid.up
        above = holes << up
        roofs = above & well
        above |= above << up
        above |= above << 2 * up
        covers = above & well
        return (
            weights.hole * count(holes)
            + weights.roof * count(roofs)
            + weights.cover * count(covers)
        )

    def weigh_shaft(self, well: int, shadow: int, shaft: int) -> int:
        """Pay for the rows that lack only the shaft's cell, less the step across the shaft.

        #^^    a row of the step: shadow on just one side
        #^#    ready
        """
        weights = self.weights
        value = weights.ready * min(weights.most_ready, count(self.grid.full_rows(well | shaft)))
        if shaft & self.sides:
            return value - weights.side_shaft
        return value - weights.across * count(shaft & (shadow << 1 ^ shadow >> 1))

    def weigh_surface(self, shadow: int, sky: int, shaft: int) -> int:
        """Give the cost of an uneven top, away from the shaft.

        #^^^    A step is where shadow and sky meet in a row, and a cliff is a step on a step.
        #^#^    A pit is sky that has no sky beside it,
        #^##    and it counts where there is more pit above.
        """
        weights, up = self.weights, self.grid.up
        steps = (shadow ^ shadow >> 1) & self.inner & ~(shaft | shaft >> 1)
        pits = sky & ~(sky << 1 | sky >> 1 | shaft)
        cost = weights.step * count(steps) + weights.cliff * count(steps & steps >> up)
        return cost + weights.pit * count(pits & pits >> up)
