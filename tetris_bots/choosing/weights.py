"""What a bot likes, for each purpose. Every weight is a whole number, so all systems agree."""

from typing import NamedTuple

from tetris import Rules


class Weights(NamedTuple):
    """The weights by which futures are compared. evaluation.py draws a well's parts."""

    # What each fault of a well costs.
    hole: int = 310  # An empty cell with something above it.
    roof: int = 200  # A filled cell right above a hole.
    cover: int = 50  # A filled cell up to four rows above a hole.
    split: int = 0  # A row's second gap, and each one after that.
    step: int = 45  # A row of difference between neighbouring columns.
    cliff: int = 20  # The same, from the second row on.
    pit: int = 0  # A row of a gap one cell wide, from the second on.
    height: int = 0  # A row of the highest column, with the rows that wait.
    danger: int = 6  # The square of those rows that are over half way up.
    risk: int = 0  # The same, after every piece on the way and not just the last.

    # The shaft. Weights that pay nothing for it see a fault there like any other.
    ready: int = 0  # A row that lacks only the shaft's cell.
    most_ready: int = 4  # How many such rows are paid for.
    across: int = 45  # The cost of a row of difference between the shaft's two sides.
    side_shaft: int = 0  # The cost of having it at a wall, where it makes no T-spin slots.

    # What a slot for a T is paid, if the spin would clear 0, 1, 2... rows as they are.
    double_slot: tuple[int, ...] = (0, 0, 0)
    triple_slot: tuple[int, ...] = (0, 0, 0, 0)

    # What a lock is paid.
    clear: tuple[int, ...] = (0, 100, 200, 300, 400)  # For 0, 1, 2... rows.
    spin: tuple[int, ...] = (0, 100, 200, 300)  # The same, as a full T-spin.
    mini: int = 100  # For a clear by a mini T-spin.
    sent: int = 0  # For each row that it would send in a match.
    haste: int = 0  # The same, for each piece by which it comes before the search's last.
    wasted_t: int = 0  # The cost of playing a T, unless as a full T-spin that clears.

    # What is paid for the way that things are left.
    combo: int = 0  # For each clear in a row.
    back_to_back: int = 0
    held_t: int = 0
    held_i: int = 0

    @property
    def one_hole(self) -> int:
        """Give what it costs to cover one cell of a clean stack: a yardstick for values."""
        return self.hole + self.roof + self.cover + self.split


STEADY = Weights()
FOURS = Weights(ready=50, clear=(0, -50, 0, 100, 1300))
SPRINT = Weights(ready=20, height=10)
DIG = Weights(cover=80, split=100)
SCORING = Weights(
    height=10, ready=50, across=30, double_slot=(0, 250, 700), triple_slot=(-500, -300, 200, 1000),
    clear=(0, 0, 50, 200, 1100), spin=(0, 300, 1000, 1500), back_to_back=150, held_i=50,
)  # fmt: skip

# These two were tuned by play, as docs/bots.md tells. Their weights make sense only together.
PLAIN_ATTACK = Weights(
    hole=120, roof=236, cover=92, split=116, step=0, cliff=13, pit=104, height=52, danger=8,
    ready=36, across=0, clear=(0, -210, -19, -84, -41), sent=100,
)  # fmt: skip
ATTACK = Weights(
    hole=54, roof=115, cover=21, split=87, step=36, cliff=-11, pit=97,
    height=31, danger=11, risk=2,
    ready=50, most_ready=6, across=28, side_shaft=83,
    double_slot=(107, 201, 474), triple_slot=(-310, -25, 123, 965),
    clear=(0, -54, -66, 30, 264), spin=(0, -8, 118, 265), mini=68,
    sent=100, haste=7, wasted_t=221,
    combo=84, back_to_back=172, held_t=57, held_i=56,
)  # fmt: skip


def weights_for(rules: Rules, mode: str) -> Weights:
    """Give the weights that fit one of the game's modes, or "versus"."""
    if mode == "sprint":
        return SPRINT
    if mode == "dig":
        return DIG
    if mode == "versus":
        return ATTACK if rules.bonuses else PLAIN_ATTACK
    return SCORING if rules.bonuses else STEADY
