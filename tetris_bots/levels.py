"""The computer's players, from bot1 to bot7."""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from tetris import RULES

from .choosing.bitboard import read_well
from .choosing.search import Effort, rank
from .choosing.weights import FOURS, STEADY, Weights, weights_for
from .position import Place, Position, Steps


class Level(NamedTuple):
    """How well a bot plays."""

    pace: int  # Milliseconds for a piece, on average.
    gap: int  # Milliseconds between keys.
    beam: int = 1  # How many futures it follows,
    previews: int = 0  # and through how many of the coming pieces.
    blur: int = 0  # By how much it may misjudge a place. A hole costs about 550.
    fours: bool = False  # Whether it stacks for four rows at once.
    hold: bool = False
    tucks: bool = False  # Whether it soft-drops, to tuck and to spin.
    about: str = ""

    @property
    def thinks_long(self) -> bool:
        """Is its thinking worth a process of its own?"""
        return self.tucks


LEVELS = {
    "bot1": Level(2200, 200, blur=2800, about="Slow and careless: a first opponent."),
    "bot2": Level(1600, 160, blur=750, about="Steadier, but clears a row or two at a time."),
    "bot3": Level(1150, 120, beam=4, previews=1, blur=300, fours=True,
                  about="Looks a piece ahead; stacks for fours."),
    "bot4": Level(800, 90, beam=4, previews=1, blur=150, fours=True, hold=True,
                  about="Quick, tidy, and uses hold."),
    "bot5": Level(540, 60, beam=4, previews=2, fours=True, hold=True,
                  about="Fast, and plans further ahead."),
    "bot6": Level(500, 35, beam=6, previews=3, hold=True, tucks=True,
                  about="Plays T-spins, back to back."),
    "bot7": Level(333, 20, beam=80, previews=5, hold=True, tucks=True,
                  about="The widest search, at an expert's pace."),
}  # fmt: skip


def at_pace(level: Level, pieces_a_second: float) -> Level:
    """Give a level another pace. Its keys quicken with the pace, but never slow down."""
    pace = round(1000 / pieces_a_second)
    gap = min(level.gap, level.gap * pace // level.pace)
    return level._replace(pace=pace, gap=max(1, gap))


def choose_weights(position: Position, level: Level, mode: str) -> Weights:
    """Those that stack for fours do so only while the stack is low, and an I is sure to come."""
    rules = RULES[position.rules]
    if level.tucks:
        return weights_for(rules, mode)
    grid, well = read_well(position.rows)
    is_low = 5 * grid.top(well) <= 3 * (grid.height - position.waiting)
    return FOURS if level.fours and is_low and rules.randomizer == "bag" else STEADY


def choose(
    position: Position,
    level: Level,
    luck: int,
    among: Optional[Sequence[Place]] = None,
    mode: str = "versus",
) -> Steps[list[Place]]:
    """Rank the places as a level would. The same question always gets the same answer."""
    weights = choose_weights(position, level, mode)
    blur = level.blur + 2  # Even the best break ties by luck, or two alike would mirror each other.
    effort = Effort(level.beam, level.previews, level.hold, level.tucks, blur)
    ranked = yield from rank(position, weights, effort, among, luck)
    return [rated.place for rated in ranked]
