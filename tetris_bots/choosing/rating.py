"""What a well is worth to a taste."""

from .tastes import Taste
from .wells import Grid, count


class Rater:
    """Rates wells of one size by one taste."""

    def __init__(self, grid: Grid, taste: Taste) -> None:
        self.grid = grid
        self.taste = taste
        self.inner = grid.everything & (grid.everything >> 1)
        self.t_down = 0b111 << grid.up | 0b010

    def rate(self, well: int, spins: int) -> int:
        grid, taste, up = self.grid, self.taste, self.grid.up
        shadow = grid.shadow(well)
        holes = shadow ^ well
        sky = grid.everything ^ shadow
        value = 0
        if holes and spins:
            floor = well & (sky >> 1) & (well >> 2) & (sky >> up + 1)
            left = (holes >> up) & (well >> 2 * up) & (sky >> up + 2)
            right = (holes >> up + 2) & (well >> 2 * up + 2) & (sky >> up)
            slots = floor & (left | right)
            if slots:
                filled = well | self.t_down * (slots & -slots)
                rows = grid.full_rows(filled)
                value = taste.slot[count(rows)]
                if count(rows) == 2:
                    return value + self.rate(grid.remove_rows(filled, rows), spins - 1)
        if holes:
            over = holes << up | holes << 2 * up
            over |= over << 2 * up
            value -= taste.hole * count(holes) + taste.cover * count(over & well)
            value -= taste.hole_row * count((holes + grid.everything) & grid.right_wall)
        bottom = sky & -sky
        shaft = grid.left_column * bottom & grid.everything
        value += taste.ready * min(4, count(grid.full_rows(well | shaft)))
        steps = (shadow ^ shadow >> 1) & self.inner
        if taste.ready:
            steps &= ~(shaft | shaft >> 1)
        value -= taste.step * count(steps) + taste.cliff * count(steps & steps >> up)
        pits = (sky ^ shaft) & ~(sky << 1 | sky >> 1)
        return value - taste.pit * count(pits & pits >> 2 * up)
