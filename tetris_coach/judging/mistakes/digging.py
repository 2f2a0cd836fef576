"""What a dig has still to cost, and how many pieces a bot needs for all of it.

To the bots, one hole is as bad as another. But a dig goes from the top down, and each row that
lies over the next hole must be filled and cleared before the dig can go on.

    ##........    The O has made 16 cells to fill
    ##........    before the second grey row can be reached.
    XXXXXX.XXX
    .XXXXXXXXX
"""

from functools import lru_cache
from typing import Optional

from tetris import RUBBLE, WON, Rules, Setup, init_game
from tetris_bots.choosing.bitboard import Grid, count, lowest, read_well
from tetris_bots.choosing.lookahead import Forecaster
from tetris_bots.choosing.weights import Weights
from tetris_bots.levels import LEVELS
from tetris_bots.position import Position, Steps
from tetris_bots.solo import play_alone

GREY_ROW = 400  # What each row costs that is still to be dug.
CELL_TO_FILL = 30, 25  # In a row that lies over the first hole, and over the second.
DIGGER = "bot6"
MOST_PIECES = 200  # Some typed wells can never be dug.


class DigForecaster(Forecaster):
    """Rates a well as the bots do, less the work that it takes to get at the next holes."""

    def __init__(self, rules: Rules, grid: Grid, weights: Weights, grey: int) -> None:
        super().__init__(rules, grid, weights)
        self.grey = grey
        self.rate_stack = self.rate
        self.rate = self.rate_dig

    def rate_dig(self, well: int, spins: int = 0) -> int:
        """Rate a well in which some of the grey rows may have been dug."""
        grid = self.grid
        gone = self.grey & ~well
        left = grid.top(lowest(gone)) - 1 if gone else grid.top(self.grey)
        value = self.rate_stack(well, spins) - GREY_ROW * left
        stack = well >> left * grid.up
        counted = 0
        for row, cost in zip(reversed(range(left)), CELL_TO_FILL):
            gaps = ~(well >> row * grid.up) & grid.bottom_row
            over = self.rows_with(stack & grid.left_column * gaps) & ~counted
            value -= cost * count(over & ~stack)
            counted |= over
        return value

    def rows_with(self, cells: int) -> int:
        """Give all the cells of the rows that hold any of some cells."""
        grid = self.grid
        without = grid.full_rows(grid.everything ^ cells)
        return (grid.left_column ^ without) * grid.bottom_row


make_dig_forecaster = lru_cache(maxsize=2)(DigForecaster)


def find_grey(position: Position) -> int:
    """Give the cells of the grey rows."""
    grid, well = read_well(position.rows)
    rows = sum(RUBBLE in line for line in position.rows)
    return well & ((1 << rows * grid.up) - 1)


def find_par(setup: Setup) -> Steps[Optional[int]]:
    """Let a bot dig the same rows with the same pieces. None if it is no dig, or the bot fails."""
    if setup.mode != "dig":
        return None
    game = init_game(setup)
    for _ in play_alone(game, LEVELS[DIGGER]):
        if game.locked >= MOST_PIECES:
            break
        yield
    return game.locked if game.state == WON else None
