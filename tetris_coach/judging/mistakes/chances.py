"""The attacks that stand ready in a well: a T-spin, a long combo and an all clear."""

from typing import NamedTuple, Optional

from tetris import FULL_SPIN, RULES, Rules
from tetris_bots.choosing.bitboard import Grid, count, read_well
from tetris_bots.choosing.lookahead import Turn, next_turns
from tetris_bots.choosing.places import make_mover
from tetris_bots.choosing.search import first_turn
from tetris_bots.position import Place, Position, Steps

from .scenes import Skills

COMBO_WIDTHS = 3, 4  # Of the gap that is left open beside a stack for a combo.
ALL_CLEAR_PIECES = 3  # Nobody is blamed for not seeing an all clear that takes more.


class Chance(NamedTuple):
    """The rows that an attack would clear, and the well that it would leave."""

    rows: int
    well: int


def clear_with(grid: Grid, well: int, cells: int) -> Chance:
    """Fill some cells, and clear the rows that are then full."""
    full = grid.full_rows(well | cells)
    return Chance(count(full), grid.remove_rows(well | cells, full))


def best_spin(rules: Rules, grid: Grid, well: int) -> Chance:
    """Find the T-spin that would clear most rows, in a slot of any shape that a T can reach."""
    chances = [Chance(0, well)]
    if rules.bonuses and grid.shadow(well) != well:  # A slot has a roof.
        for cells, spin in make_mover(rules, grid, "T").land(well):
            if spin == FULL_SPIN:
                chances.append(clear_with(grid, well, cells))
    return max(chances, key=lambda chance: chance.rows)


def best_combo(grid: Grid, well: int) -> Chance:
    """Find the wide gap beside which most rows are complete, so that each piece clears one."""
    sky = grid.everything ^ grid.shadow(well)
    chances = [Chance(0, well)]
    for width in COMBO_WIDTHS:
        for left in range(grid.width - width + 1):
            gap = grid.left_column * ((1 << width) - 1 << left)
            open_rows = grid.full_rows(sky | (grid.everything ^ gap))
            ready = open_rows & grid.full_rows(well | gap)
            chances.append(Chance(count(ready), grid.remove_rows(well, ready)))
    return max(chances, key=lambda chance: chance.rows)


class AllClears:
    """The search for short ways to empty the well, from one position."""

    def __init__(self, position: Position, skills: Skills) -> None:
        self.position = position
        self.skills = skills
        self.rules = RULES[position.rules]
        self.grid, self.well = read_well(position.rows)

    def after(self, place: Place) -> Steps[list[Place]]:
        """Give the places, from this one on, that empty the well; or none."""
        well = clear_with(self.grid, self.well, self.grid.pack(place.cells)).well
        rest = yield from self.finish(well, first_turn(self.position, place), ALL_CLEAR_PIECES - 1)
        return [] if rest is None else [place, *rest]

    def finish(self, well: int, turn: Turn, pieces: int) -> Steps[Optional[list[Place]]]:
        """Empty a well with at most so many of the pieces that follow a turn."""
        if not well:
            return []
        if not self.may_empty(well, pieces):
            return None
        yield
        for later in next_turns(turn, self.skills.holds):
            mover = make_mover(self.rules, self.grid, later.piece)
            for cells, spin in mover.land(well, tucks=self.skills.tucks):
                rest = yield from self.finish(
                    clear_with(self.grid, well, cells).well, later, pieces - 1
                )
                if rest is not None:
                    return [Place(later.piece, self.grid.unpack(cells), spin), *rest]
        return None

    def may_empty(self, well: int, pieces: int) -> bool:
        """Have so many pieces, or fewer, just the cells that would make whole rows of a well?"""
        least = self.grid.top(well) * self.grid.width
        totals = (count(well) + 4 * used for used in range(1, pieces + 1))
        return any(total >= least and total % self.grid.width == 0 for total in totals)
