"""Says what presses do, and which keys the player has for them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tetris import MEANINGS, TO_THE_WALL, Keys, name_keys

from ..judging.pace import SLOW_HOLD, slow_holds
from ..judging.pieces import Piece
from ..judging.presses import Press

WORDS = {  # A key's own name would be a riddle, since Z and L are pieces too.
    "left": "left", "right": "right", "far-left": "left wall", "far-right": "right wall",
    "rotate": "turn", "rotate-back": "turn back", "rotate-half": "half turn",
}  # fmt: skip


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
            return f"{self.name(TO_THE_WALL[move])} held"
        return f"({MEANINGS[move].lower()})"

    def key_for(self, move: str) -> str:
        """Say how this player would make a move."""
        if move in TO_THE_WALL and self.holds_arrows:
            return f"{self.name(TO_THE_WALL[move])} held"
        return self.name(move)

    def pressed(self, presses: Iterable[Press]) -> str:
        """Say what a player pressed, such as "turn x3, right held"."""
        return join_names(WORDS[move] + (" held" if time else "") for _, move, time in presses)

    def advised(self, moves: Iterable[str]) -> str:
        """Say what to press, and with which keys, such as "turn back (Z), left"."""
        names = []
        for move in moves:
            key = self.key_for(move)
            is_news = key.lower() not in (WORDS[move], f"({WORDS[move]})")
            names.append(f"{WORDS[move]} ({key})" if is_news else WORDS[move])
        return join_names(names)


def say_moves(moves: Iterable[str]) -> str:
    """Say what some moves do, such as "turn back, left x2"."""
    return join_names(WORDS[move] for move in moves)


def holds_arrows(pieces: Sequence[Piece]) -> bool:
    """Does a player mostly reach the walls by holding a key, and does that serve them well?"""
    presses = [press for piece in pieces for press in piece.presses or []]
    quick_holds = sum(0 < press.held_for <= SLOW_HOLD for press in presses)
    wall_keys = sum(press.move in TO_THE_WALL for press in presses)
    return quick_holds > wall_keys + len(slow_holds(pieces))


def join_names(names: Iterable[str]) -> str:
    """Write presses one after another, such as "left x3, turn"."""
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return ", ".join(name if times == 1 else f"{name} x{times}" for name, times in runs) or "no key"
