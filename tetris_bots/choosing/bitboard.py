"""A whole well as one number, so that one shift or mask works on all of its cells at once.

Bit 0 is the bottom left cell. After each row come a few spare bits, which are always 0, so that
what is shifted past a wall cannot come back in on the next row. In a well four cells wide:

    #...    bits 14 to 17, and then three spare
    ##.#    bits  7 to 10, and then three spare
    ###.    bits  0 to  3, and then three spare

So `cells << 1` moves every cell to the right, and `cells << grid.up` moves every cell up. Any set
of cells is kept in the same way: the holes of a well, or the places where a shape fits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from tetris import EMPTY, HIDDEN_ROWS, Cell

SPARE = 3  # No kick of the five rule sets takes a shape further past a wall than this.


def count_ones(cells: int) -> int:
    """Count the cells of a set."""
    return bin(cells).count("1")


count: Callable[[int], int] = getattr(int, "bit_count", count_ones)  # Quicker, from Python 3.10.


def lowest(cells: int) -> int:
    """Give the lowest cell of a set; of several in one row, the leftmost.

    Negating a number flips all the bits above its lowest 1, so only that bit is in both.

        cells   0110100
        -cells  1001100
        both    0000100
    """
    return cells & -cells


def each_cell(cells: int) -> Iterator[int]:
    """Give each cell of a set as a set of its own."""
    while cells:
        cell = lowest(cells)
        yield cell
        cells ^= cell


def merged(sets: Iterable[int]) -> int:
    """Give the cells that are in any of some sets."""
    cells = 0
    for more in sets:
        cells |= more
    return cells


def shifted(cells: int, distance: int) -> int:
    """Move cells by some bits, either way."""
    return cells << distance if distance >= 0 else cells >> -distance


class Grid:
    """The masks for one size of well, and the tricks that need them."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height  # Without the hidden rows.
        self.rows = height + HIDDEN_ROWS
        self.up = width + SPARE
        self.bottom_row = (1 << width) - 1
        self.left_column = sum(1 << row * self.up for row in range(self.rows))
        self.everything = self.bottom_row * self.left_column  # A copy of the row at each cell.
        self.visible = self.everything & ((1 << height * self.up) - 1)
        self.right_wall = self.left_column << width
        self.leaps = [self.up << power for power in range(self.rows.bit_length())]

    def pack(self, cells: Iterable[Cell]) -> int:
        """Turn the engine's cells, whose row 0 is at the top, into a set."""
        return sum(1 << (self.height - 1 - row) * self.up + column for row, column in cells)

    def unpack(self, cells: int) -> tuple[Cell, ...]:
        """Turn a set into the engine's cells, sorted."""
        found = [divmod(cell.bit_length() - 1, self.up) for cell in each_cell(cells)]
        return tuple(sorted((self.height - 1 - level, column) for level, column in found))

    def top(self, cells: int) -> int:
        """Count the rows from the floor to the highest cell of a set."""
        return (cells.bit_length() + self.up - 1) // self.up

    def full_rows(self, well: int) -> int:
        """Give the left cell of each full row.

        Adding 1 to a row carries all the way into its wall only if the row has no gap.

            ##.#|         ..##|
            ####|   +1    ....#
        """
        return ((well + self.left_column) & self.right_wall) >> self.width

    def remove_rows(self, well: int, rows: int) -> int:
        """Take rows out, given their left cells, and let the rest fall.

        Subtracting 1 from a single bit gives all the bits below it: the cells that stay put.

            .#..
            ####   ->   .#..
            #.##        #.##
        """
        while rows:
            start = rows.bit_length() - 1  # The highest first, so that the others do not move.
            below = (1 << start) - 1
            well = (well >> (start + self.up) << start) | (well & below)
            rows &= below
        return well

    def shadow(self, well: int) -> int:
        """Give the filled cells and all that lies under them.

        The well is laid over itself 1 row lower, then 2, 4, 8 and so on.

            .#..        .#..
            ...#   ->   .#.#
            #...        ##.#
        """
        for leap in self.leaps:
            well |= well >> leap
        return well


make_grid = lru_cache(maxsize=8)(Grid)


def read_well(rows: Sequence[str]) -> tuple[Grid, int]:
    """Turn all the rows of a board into a well, with the grid for its size."""
    grid = make_grid(len(rows[0]), len(rows) - HIDDEN_ROWS)
    filled = [
        (row, column)
        for row, line in enumerate(rows, start=-HIDDEN_ROWS)
        for column, mark in enumerate(line)
        if mark != EMPTY
    ]
    return grid, grid.pack(filled)
