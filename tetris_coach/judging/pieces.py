"""What a review keeps of each piece: how long it took, and its presses beside the fewest."""

from typing import NamedTuple, Optional

from tetris_bots.position import Steps

from .finesse import Cells, Keys, find_fewest, footprint
from .placements import MOST_EVENTS, Placement, copy_well, walk_in_steps, was_dropped
from .presses import Press, list_presses
from .replay import Replay


class Target(NamedTuple):
    """A piece and a place for it, at any height."""

    piece: str
    footprint: Cells


class Piece(NamedTuple):
    """One piece of a game."""

    number: int
    target: Target
    began: int  # The time of the lock before it.
    ended: int
    presses: Optional[list[Press]]  # None in a replay of version 1, or if there were thousands.
    fewest: Optional[Keys]
    pause: int  # The longest time between two of its keys.
    falling: int  # The time that it took to come down, by gravity or by a soft drop.

    @property
    def time(self) -> int:
        """Give the milliseconds that it took."""
        return self.ended - self.began

    @property
    def is_judged(self) -> bool:
        """Are both its presses and its fewest known?"""
        return self.presses is not None and self.fewest is not None

    @property
    def wasted(self) -> int:
        """Count the presses that it could have done without. Any at all are a fault."""
        if self.presses is None or self.fewest is None:
            return 0
        return max(0, len(self.presses) - len(self.fewest))


def list_pieces(replay: Replay) -> Steps[list[Piece]]:
    """Time and judge every piece of a replay."""
    pieces = []
    for placement in walk_in_steps(replay, copy_well):
        if placement:
            pieces.append(judge_piece(placement, replay.has_half_turn))
        yield
    return pieces


def judge_piece(placement: Placement, half: bool) -> Piece:
    """Time and judge one piece."""
    lock = placement.lock
    are_known = placement.start.setup.version > 1 and len(placement.events) < MOST_EVENTS
    presses = list_presses(placement.events) if are_known else []
    return Piece(
        number=placement.number,
        target=Target(lock.piece, footprint(lock.cells)),
        began=placement.start.time,
        ended=lock.time,
        presses=presses if are_known else None,
        fewest=find_fewest(placement, presses, half),
        pause=placement.pause,
        falling=time_falling(placement),
    )


def time_falling(placement: Placement) -> int:
    """Give the milliseconds that a hard drop would have saved, after the piece's last move."""
    since = placement.spawn.time
    first_down = None
    for time, action in placement.events:
        if action.startswith("down"):
            first_down = time if first_down is None else first_down
        elif not action.startswith("drop"):
            since, first_down = time, None
    if first_down is not None:
        return placement.lock.time - first_down
    return 0 if was_dropped(placement) else placement.lock.time - since
