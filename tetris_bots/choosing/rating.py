"""What a well is worth to a taste, whatever pieces may come.

    shadow  the filled cells, and all that lies under them        ^^^^^
    sky     the other cells, marked ^                             ^##^^
    hole    an empty cell in the shadow, marked o                 #o#^#
    shaft   the sky of the lowest column, here the fourth         ###^#
"""

from .slots import find_slot, make_slots
from .tastes import Taste
from .wells import Grid, count, lowest

MOST_SLOTS = 2  # A slot beyond these would wait too long for its T.


class Rater:
    """Rates wells of one size by one taste."""

    def __init__(self, grid: Grid, taste: Taste) -> None:
        self.grid = grid
        self.taste = taste
        self.slots = make_slots(grid) if any(taste.double_slot) else []
        self.inner = grid.everything & (grid.everything >> 1)  # All but the right column.
        self.sides = grid.left_column | (grid.right_wall >> 1)

    def rate(self, well: int, spins: int = MOST_SLOTS) -> int:
        """Rate a well. One with a slot is rated as it would be after the T-spin."""
        grid, taste = self.grid, self.taste
        shadow = grid.shadow(well)
        holes = shadow ^ well
        sky = grid.everything ^ shadow
        if spins and self.slots and holes & (sky << 1 | sky >> 1):  # Every slot opens sideways.
            cells, size = find_slot(self.slots, holes, sky)
            if cells:
                rows = grid.full_rows(well | cells)
                after = grid.remove_rows(well | cells, rows)
                pay = taste.double_slot if size == 2 else taste.triple_slot
                return pay[count(rows)] + self.rate(after, spins - 1)
        value = -taste.split * self.count_splits(holes | sky)
        if holes:
            value -= self.weigh_holes(well, holes)
        shaft = 0
        if taste.ready:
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
        taste, up = self.taste, self.grid.up
        above = holes << up
        roofs = above & well
        above |= above << up
        above |= above << 2 * up
        covers = above & well
        return taste.hole * count(holes) + taste.roof * count(roofs) + taste.cover * count(covers)

    def weigh_shaft(self, well: int, shadow: int, shaft: int) -> int:
        """Pay for the rows that lack only the shaft's cell, less the step across the shaft.

            #^^    a row of the step: shadow on just one side
            #^#    ready
        """
        taste = self.taste
        value = taste.ready * min(taste.most_ready, count(self.grid.full_rows(well | shaft)))
        if shaft & self.sides:
            return value - taste.side_shaft
        return value - taste.across * count(shaft & (shadow << 1 ^ shadow >> 1))

    def weigh_surface(self, shadow: int, sky: int, shaft: int) -> int:
        """Give the cost of an uneven top, away from the shaft.

            #^^^    A step is where shadow and sky meet in a row, and a cliff is a step on a step.
            #^#^    A pit is sky that has no sky beside it,
            #^##    and it counts where there is more pit above.
        """
        taste, up = self.taste, self.grid.up
        steps = (shadow ^ shadow >> 1) & self.inner & ~(shaft | shaft >> 1)
        pits = sky & ~(sky << 1 | sky >> 1 | shaft)
        cost = taste.step * count(steps) + taste.cliff * count(steps & steps >> up)
        return cost + taste.pit * count(pits & pits >> up)
