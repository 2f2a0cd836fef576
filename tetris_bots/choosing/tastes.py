"""What a bot likes, for each purpose. Every weight is a whole number, so all systems agree."""

from typing import NamedTuple

from tetris import Rules


class Taste(NamedTuple):
    """The weights by which futures are compared."""

    # What each fault of a well costs.
    hole: int = 300  # An empty cell with something above it.
    hole_row: int = 200  # A row with any hole.
    cover: int = 50  # A filled cell that is up to four rows above a hole.
    step: int = 40  # A row of difference between neighbouring columns.
    cliff: int = 20  # The same, from the second row on.
    pit: int = 0  # A row, from the third on, of a gap one cell wide that is not the shaft.
    height: int = 10  # A row of the highest column.
    danger: int = 6  # The square of the rows over half way, with those that wait.
    # What a well is paid.
    ready: int = 0  # For a row that is full but for the shaft, up to four.
    slot: tuple[int, ...] = (0, 0, 0)  # For a slot in which a T-spin would clear 0, 1 or 2 rows.
    # What a lock is paid.
    clear: tuple[int, ...] = (0, 0, 0, 0, 0)  # For 0 to 4 rows, without a full T-spin.
    spin: tuple[int, ...] = (0, 0, 0, 0)  # For 0 to 3 rows, with one.
    sent: int = 0  # For each row that it would send in a match.
    wasted_t: int = 0  # What it costs to play a T without a T-spin that clears.
    # What is paid for the way that things are left.
    back_to_back: int = 0
    held_t: int = 0
    held_i: int = 0

    @property
    def one_hole(self) -> int:
        """Give what it costs to cover one cell of a clean stack: a yardstick for values."""
        return self.hole + self.hole_row + self.cover


STEADY = Taste()
FOURS = Taste(ready=50, clear=(0, -150, -200, -200, 900))
SPRINT = Taste(ready=20, step=45)
DIG = Taste(cover=80, hole_row=400)
ATTACK = Taste(
    hole=150, hole_row=200, cover=30, step=30, cliff=20, pit=30, height=20, danger=15, ready=60,
    slot=(20, 150, 400), clear=(0, -220, -260, -260, 0), spin=(0, -80, 0, 0), sent=100,
    wasted_t=150, back_to_back=100, held_t=60, held_i=30,
)  # fmt: skip


def taste_for(rules: Rules, mode: str) -> Taste:
    """Give the taste that fits one of the game's modes, or "versus"."""
    if mode == "sprint":
        return SPRINT
    if mode == "dig":
        return DIG
    return ATTACK if rules.bonuses else STEADY
