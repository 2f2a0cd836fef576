"""What a review keeps of each piece: how long it took, and its presses beside the fewest."""

from typing import NamedTuple, Optional

from .finesse import Cells, Keys, find_fewest, footprint
from .placements import Placement, walk, was_dropped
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
    presses: Optional[list[Press]]  # A replay of version 1 does not tell them.
    fewest: Optional[Keys]
    falling: int  # The milliseconds from its last move to its lock, unless it was dropped.

    @property
    def time(self) -> int:
        """Give the milliseconds that it took."""
        return self.ended - self.began

    @property
    def hesitation(self) -> int:
        """Give its time, less that in which a held key was taking it somewhere."""
        return self.time - sum(press.held_for for press in self.presses or [])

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


def list_pieces(replay: Replay) -> list[Piece]:
    """Time and judge every piece of a replay."""
    return [judge_piece(placement, replay.has_half_turn) for placement in walk(replay)]


def judge_piece(placement: Placement, half: bool) -> Piece:
    """Time and judge one piece."""
    lock = placement.lock
    are_known = placement.start.setup.version > 1
    presses = list_presses(placement.events) if are_known else []
    return Piece(
        number=placement.number,
        target=Target(lock.piece, footprint(lock.cells)),
        began=placement.start.time,
        ended=lock.time,
        presses=presses if are_known else None,
        fewest=find_fewest(placement, presses, half),
        falling=time_falling(placement),
    )


def time_falling(placement: Placement) -> int:
    """Give the milliseconds that a drop, straight after the last move, would have saved."""
    if was_dropped(placement):
        return 0
    moves = [time for time, action in placement.events if not action.startswith(("down", "end"))]
    return placement.lock.time - max(moves, default=placement.spawn.time)
