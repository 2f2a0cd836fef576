"""Where the parts of a match stand in a window.

With room, each side is laid out as the solo game is. The bar shows the garbage that waits.

    hold well bar next   centre   hold well bar next

In a narrow window, Hold goes over Next, and the sides' numbers go into the centre.

    well bar next   centre   well bar next
"""

from functools import lru_cache

from tetris import Layout, Rules, View

LEAST_CENTRE, MOST_CENTRE = 10, 18
# The sizes to try, from the best down: of the wells' cells, and of those in Hold and Next.
WIDE_SCALES = (3, 3), (3, 2), (2, 2), (2, 1), (1, 1)


class MatchLayout:
    """Widths in columns. `well` is the game's own layout, to draw a side with."""

    def __init__(self, rules: Rules, size: tuple[int, int], view: View) -> None:
        self.window = view.window
        self.palette = view.colors()
        self.well = Layout(rules, size, self.window, self.palette)
        self.is_wide = False
        self.measure(1, 1)
        self.needed = 2 * self.side_width() + LEAST_CENTRE, self.height
        self.choose_scales()
        self.spread_out()

    def measure(self, scale: int, box_scale: int) -> None:
        """Take some sizes of cell, with everything as close together as it can be."""
        self.well.measure(scale)
        self.box_scale = box_scale
        self.height = self.well.height
        self.sky = self.well.sky * scale  # The lines above a well. With none, it has a roof.
        self.floor = self.well.top + self.well.size[1] * scale  # Which line that is.
        self.bar = 2 * scale  # A whole cell.
        self.gap = 1  # Between Hold and the well.
        if self.is_wide:
            self.panel = 8 * box_scale + 2
        else:
            self.panel = 8 if self.well.rules.previews else 6

    def side_width(self) -> int:
        """Measure one side, with its panels."""
        return self.before_well() + self.well.well_width + self.bar + self.panel

    def before_well(self) -> int:
        """Measure what stands to the left of a well."""
        return self.panel + self.gap if self.is_wide else 0

    def spare_columns(self) -> int:
        """Count the columns that are left over."""
        return self.window[0] - 2 * self.side_width() - LEAST_CENTRE

    def choose_scales(self) -> None:
        """Take the largest wide layout that fits, or else the narrow one."""
        self.is_wide = True
        for scale, box_scale in WIDE_SCALES:
            self.measure(scale, box_scale)
            if self.spare_columns() >= 0 and self.height <= self.window[1]:
                return
        self.is_wide = False
        self.measure(1, 1)

    def spread_out(self) -> None:
        """Share the spare columns among the panels, the gaps, the centre and the margins."""
        if self.spare_columns() >= 12:
            self.panel += 2
        if self.spare_columns() >= 6:
            self.gap += 1
        self.well.confine(self.panel, (self.gap, 0), self.box_scale, has_left=self.is_wide)
        # An old console scrolls if its very last spot is written, so the last column stays empty.
        room = self.window[0] - 1 - 2 * self.side_width()
        self.centre = min(MOST_CENTRE, room - 1 if room > 12 else room)
        self.margin = (self.window[0] - self.centre) // 2 - self.side_width()
        self.spare_rows = self.window[1] - self.height

    def between_wells(self) -> int:
        """Measure all that stands between the two wells."""
        return self.side_width() - self.well.well_width + self.centre


def layout_for(rules: Rules, size: tuple[int, int], view: View) -> MatchLayout:
    """Lay a match out in a view's window."""
    return make_layout(rules, size, View(view.window, view.color, palette=view.palette))


make_layout = lru_cache(maxsize=4)(MatchLayout)  # The game remembers what it drew for a layout.


def window_for(rules: Rules) -> tuple[int, int]:
    """Give the least window that shows a match."""
    return make_layout(rules, rules.size, View()).needed
