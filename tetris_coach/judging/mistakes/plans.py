"""Tells which pieces of a game built an attack.

An opener takes up to three bags, and the bots see six pieces. So its overhangs look like holes,
until the slot stands there. A piece is *planned* if an attack later stood ready, fired or not,
which leaves the well no worse than that piece found it.
"""

from typing import NamedTuple

from tetris import FULL_SPIN, RUBBLE, Game
from tetris_bots.choosing.bitboard import Grid, count, read_well
from tetris_bots.position import Place

from ..finesse import has_roof
from ..placements import Placement
from .chances import best_combo, best_spin, clear_with
from .scenes import Skills

BAG = 7
LONGEST_PLAN = 3 * BAG
LONGEST_ALL_CLEAR = 2 * BAG
MOMENT = 2  # Pieces.
READY_SLOT = 2  # Rows. A slot for just one often comes about by accident.
READY_COMBO = 6
ACCIDENT = 2  # With more cells walled in than this, a slot is only a part of the mess.


class Holes(NamedTuple):
    """How many of its own holes a player's well has."""

    covered: int
    walled: int  # Those of them that have no way out to the side.


class Played(NamedTuple):
    """A piece of the game, with the well as it found it and as it left it."""

    place: Place
    is_tuck: bool  # Whether it went under an overhang.
    garbage: int  # The rows that had risen by then.
    height: int
    before: Holes
    after: Holes


class Plans:
    """Is told of a game's pieces in turn, and learns what the player built and can do.

    It knows a piece by its index, from 0.
    """

    def __init__(self) -> None:
        self.played: list[Played] = []
        self.planned: set[int] = set()
        self.emptied: set[int] = set()  # The pieces that led to an all clear.
        self.last_empty = -LONGEST_PLAN  # The latest piece that found the well empty.
        self.since_burn = 0  # The first piece after the latest small clear. A plan makes none.
        self.skills = Skills()

    def add(self, placement: Placement) -> None:
        """Take note of the next piece, and of any attack that it makes or leaves ready."""
        game, lock, index = placement.start, placement.lock, len(self.played)
        grid, well = read_well(tuple(game.board.values()))
        if not index:  # A typed game may begin with a slot.
            self.find_ready(game, grid, well)
        after = clear_with(grid, well, grid.pack(lock.cells)).well
        holes = count_holes(game, grid, well), count_holes(game, grid, after)
        is_tuck = has_roof(placement.spawn, lock.cells)
        self.played.append(Played(placement.place, is_tuck, game.garbage, grid.top(well), *holes))
        if not well:
            self.last_empty = index
        if lock.all_clear:
            self.emptied.update(range(index - LONGEST_ALL_CLEAR, index + 1))
        elif lock.rows and lock.spin:
            self.credit(game, grid, after)
        elif 0 < lock.rows < 4:
            self.since_burn = index + 1
        self.find_ready(game, grid, after)
        spins = self.skills.spins or lock.spin == FULL_SPIN
        tucks = self.skills.tucks or spins or is_tuck
        self.skills = Skills(self.skills.holds or placement.has_held, tucks, spins)

    def find_ready(self, game: Game, grid: Grid, well: int) -> None:
        """Credit the slot, or the stack for a combo, that stands in a well."""
        if not game.rules.bonuses or game.setup.mode == "dig":
            return
        slot = best_spin(game.rules, grid, well)
        is_first_bag = len(self.played) - self.last_empty <= BAG
        if slot.rows >= (1 if is_first_bag else READY_SLOT):
            self.credit(game, grid, slot.well)
        if slot.rows >= READY_SLOT and count_holes(game, grid, slot.well).walled <= ACCIDENT:
            self.skills = self.skills._replace(spins=True)
        combo = best_combo(grid, well)
        if combo.rows >= READY_COMBO:
            self.credit(game, grid, combo.well)

    def credit(self, game: Game, grid: Grid, well: int) -> None:
        """Mark the pieces that built an attack, given the well that the attack leaves."""
        while (slot := best_spin(game.rules, grid, well)).rows:  # One slot may open another.
            well = slot.well
        left = count_holes(game, grid, well)
        end = len(self.played)
        for index in range(max(self.since_burn, end - LONGEST_PLAN), end):
            found = self.played[index].before
            if 0 <= index - self.last_empty < LONGEST_PLAN:  # An opener's overhangs have uses yet.
                is_no_worse = left.walled <= found.walled
            else:
                is_no_worse = left.covered <= found.covered
            if is_no_worse:
                self.planned.add(index)

    def is_planned(self, index: int) -> bool:
        """Did a piece build an attack, or may it be part of an opener that went wrong later?"""
        piece = self.played[index]
        is_opener = self.skills.spins and index < BAG and not self.played[0].height
        return index in self.planned or (is_opener and piece.after.walled <= piece.before.walled)

    def is_mended(self, index: int, in_sight: int) -> bool:
        """Did a piece cover cells only for a moment, or for a piece in sight to slide under?"""
        piece, *following = self.played[index : index + 1 + in_sight]
        holes = piece.before.covered
        has_slid = False
        for waited, later in enumerate(following, 1):
            has_slid = has_slid or later.is_tuck
            if later.after.covered <= holes < piece.after.covered:
                return has_slid or waited <= MOMENT
        return False

    def is_lasting(self, index: int) -> bool:
        """Did a piece cover cells, and leave more holes than it found for a whole bag?"""
        pieces = self.played[index : index + 1 + BAG]
        fewest = min(piece.after.covered for piece in pieces)
        return len(pieces) > BAG and fewest > pieces[0].before.covered

    def line_from(self, index: int, pieces: int) -> list[Place]:
        """Give the places of some pieces, as they would lie if no garbage had risen meanwhile."""
        line = []
        for played in self.played[index : index + pieces]:
            risen = played.garbage - self.played[index].garbage
            cells = tuple((row + risen, column) for row, column in played.place.cells)
            line.append(played.place._replace(cells=cells))
        return line


def count_holes(game: Game, grid: Grid, well: int) -> Holes:
    """Count the holes above a game's garbage. Air flows in from the sky, a cell at a time."""
    garbage = sum(line.count(RUBBLE) == game.width - 1 for line in game.board.values())
    well >>= garbage * grid.up
    holes = grid.shadow(well) ^ well
    reached = grid.everything ^ well ^ holes
    walled = holes
    while reached := walled & (reached << 1 | reached >> 1 | reached >> grid.up):
        walled ^= reached
    return Holes(count(holes), count(walled))
