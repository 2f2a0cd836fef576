"""Gathers a game's finesse faults by the placement that they were for, and by their habit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tetris import TO_THE_WALL
from tetris_bots.position import Steps

from .finesse import Keys, count_turns
from .pieces import Piece, Target
from .presses import SIDEWAYS, Press

MOST_FAULTS = 3  # That a review lists.

TAPPING = "tapping"  # Column by column, where a move to the wall was shorter.
WAVERING = "wavering"  # A tap one way and a tap back, which are two presses.
STRAYING = "straying"  # Any other moves too many.
LONG_WAY_ROUND = "long way round"  # Three turns, where one the other way would do.
SPINNING = "spinning"  # Any other turns too many.


class Fault(NamedTuple):
    """A placement on which a game wasted presses, once or more."""

    example: Piece
    wasted: int  # In all.


Tally = dict[Target, Fault]


class Faults:
    """The faults of a game, which are counted as its pieces are added."""

    def __init__(self) -> None:
        self.judged = 0  # Pieces.
        self.count = 0  # Those of them that had a fault.
        self.placements: Tally = {}
        self.habits: Counter[str] = Counter()  # The presses that each wasted,
        self.by_habit: dict[str, Tally] = {}  # and on which placements.

    def add(self, piece: Piece) -> None:
        """Count one more piece."""
        self.judged += piece.is_judged
        if not piece.wasted:
            return
        self.count += 1
        add_waste(self.placements, piece, piece.wasted)
        for habit, wasted in blame_habits(piece).items():
            self.habits[habit] += wasted
            add_waste(self.by_habit.setdefault(habit, {}), piece, wasted)

    def main_habit(self) -> str:
        """Name the habit that wasted most, if any wasted a press."""
        return max(self.habits, key=lambda habit: self.habits[habit], default="")

    def example(self) -> Piece:
        """Give a piece that shows the main habit, in the placement on which that wasted most."""
        return costliest_first(self.by_habit[self.main_habit()].values())[0].example

    def worst(self) -> list[Fault]:
        """List the placements that wasted most. One of them shows the main habit."""
        if not self.count:
            return []
        example = self.example()
        others = [fault for target, fault in self.placements.items() if target != example.target]
        habitual = Fault(example, self.placements[example.target].wasted)
        return costliest_first([habitual, *costliest_first(others)[: MOST_FAULTS - 1]])


def add_waste(tally: Tally, piece: Piece, wasted: int) -> None:
    """Add some presses to a piece's placement, whose example is its worst piece."""
    example, before = tally.get(piece.target, Fault(piece, 0))
    if piece.wasted > example.wasted:
        example = piece
    tally[piece.target] = Fault(example, before + wasted)


def costliest_first(faults: Iterable[Fault]) -> list[Fault]:
    """Sort some faults."""
    return sorted(faults, key=lambda fault: -fault.wasted)


def count_faults(pieces: Sequence[Piece]) -> Steps[Faults]:
    """Count the faults of some pieces, a step at a time."""
    faults = Faults()
    for piece in pieces:
        faults.add(piece)
        yield
    return faults


def blame_habits(piece: Piece) -> Counter[str]:
    """Put each press that a piece wasted down to one habit."""
    presses, fewest = piece.presses or [], piece.fewest or ()
    moves = [press.move for press in presses]
    taps = [press.move for press in presses if press.move in SIDEWAYS and not press.held_for]
    on_turns = max(0, min(piece.wasted, count_turns(moves) - count_turns(fewest)))
    on_moves = piece.wasted - on_turns
    back_and_forth = min(on_moves, 2 * min(taps.count("left"), taps.count("right")))
    habits: Counter[str] = Counter()
    habits[LONG_WAY_ROUND if went_long_way_round(moves, fewest) else SPINNING] = on_turns
    habits[WAVERING] = back_and_forth
    habits[TAPPING if tapped_to_wall(presses, fewest) else STRAYING] = on_moves - back_and_forth
    return +habits  # The + drops those that wasted none.


def went_long_way_round(moves: Sequence[str], fewest: Keys) -> bool:
    """Was a piece turned three times one way, where one turn would do?"""
    all_one_way = 3 in (moves.count("rotate"), moves.count("rotate-back"))
    return all_one_way and count_turns(moves) == 3 and count_turns(fewest) == 1


def tapped_to_wall(presses: Sequence[Press], fewest: Keys) -> bool:
    """Did the short way go by a wall, and the player only by taps?"""
    only_taps = not any(press.held_for or press.move in TO_THE_WALL for press in presses)
    return only_taps and any(key in TO_THE_WALL for key in fewest)
