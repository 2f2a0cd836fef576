"""The computer's players by name. The rest of the package takes all that it needs from here."""

import os

from tetris import BadInput, quote

from ..match.rules import Round
from .bots import LEVELS, Bot, play_until
from .student import StudentBot

__all__ = ["ABOUT_BOTS", "Bot", "parse_bot", "play_until", "seat_bot"]

ABOUT_BOTS = {name: level.about for name, level in LEVELS.items()}  # The weakest comes first.


def parse_bot(text: str) -> str:
    """Read what --left or --right was given, when that is no human."""
    if text.lower() in LEVELS:
        return text.lower()
    path = os.path.expanduser(text)
    if not os.path.isfile(path):
        known = f"human, {min(LEVELS)} to {max(LEVELS)}"
        raise BadInput(f"there is no file {quote(text)}: a player is {known}, or a rating file")
    return path


def seat_bot(player: str, round: Round, index: int, wait: bool) -> Bot:
    """Put a bot at a well. `wait` tells whether the round can stand still while it thinks."""
    if player in LEVELS:
        return Bot(round, index, LEVELS[player])
    return StudentBot(round, index, player, wait)
