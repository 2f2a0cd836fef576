"""What a review keeps of each piece: how long it took, and its presses beside the fewest."""

from typing import NamedTuple, Optional

from .finesse import Cells, Keys, find_fewest, footprint
from .placements import Placement, walk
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
    )
