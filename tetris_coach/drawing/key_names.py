"""Writes presses as the keys that the player has for them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tetris import MEANINGS, TO_THE_WALL, Keys, name_keys

from ..judging.pace import SLOW_HOLD, slow_holds
from ..judging.pieces import Piece
from ..judging.presses import Press


class KeyNames:
    """The player's bindings, and whether they get to a wall by holding an arrow down."""

    def __init__(self, keys: Keys, holds_arrows: bool) -> None:
        self.keys = keys
        self.holds_arrows = holds_arrows

    def name(self, move: str) -> str:
        """Name the first key for a move, or else the move itself."""
        if names := name_keys(self.keys, move):
            return names[0]
        if move in TO_THE_WALL:
            return self.held(TO_THE_WALL[move])
        return f"({MEANINGS[move].lower()})"

    def held(self, move: str) -> str:
        """Name a key that is kept down."""
        return f"{self.name(move)} held"

    def pressed(self, presses: Iterable[Press]) -> str:
        """Write what a player pressed."""
        names = [self.held(move) if held_for else self.name(move) for _, move, held_for in presses]
        return join_names(names)

    def advised(self, moves: Iterable[str]) -> str:
        """Write some moves as this player would make them."""
        names = []
        for move in moves:
            is_held = move in TO_THE_WALL and self.holds_arrows
            names.append(self.held(TO_THE_WALL[move]) if is_held else self.name(move))
        return join_names(names)


def holds_arrows(pieces: Sequence[Piece]) -> bool:
    """Does a player mostly reach the walls by holding a key, and does that serve them well?"""
    presses = [press for piece in pieces for press in piece.presses or []]
    quick_holds = sum(0 < press.held_for <= SLOW_HOLD for press in presses)
    wall_keys = sum(press.move in TO_THE_WALL for press in presses)
    return quick_holds > wall_keys + len(slow_holds(pieces))


def join_names(names: Iterable[str]) -> str:
    """Write keys one after another, such as "Left x3, Up"."""
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return ", ".join(name if times == 1 else f"{name} x{times}" for name, times in runs) or "no key"
