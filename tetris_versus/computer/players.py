"""The computer's players by name. The rest of the package takes all that it needs from here."""

import math
import os

from tetris import BadInput, Rules, one_file, quote
from tetris_bots.choosers import Chooser
from tetris_bots.levels import LEVELS
from tetris_bots.processes.level_bot import LevelChooser
from tetris_bots.processes.rating_bot import RatingChooser, launch_rating
from tetris_bots.protocol.outside_bot import OutsideChooser, check_modern, launch_command

from ..match.rules import Round
from .seat import Bot, play_until

__all__ = [
    "ABOUT_BOTS", "PLAYERS", "Bot", "check_rules", "parse_bot", "parse_pace", "play_until",
    "seat_bot",
]  # fmt: skip

ABOUT_BOTS = {name: level.about for name, level in LEVELS.items()}  # The weakest comes first.
OUTSIDE = "tbp:"
PLAYERS = f"human, {min(LEVELS)} to {max(LEVELS)}, a rating file, or {OUTSIDE}COMMAND"
OUTSIDE_LEVEL = LEVELS["bot7"]
HEADLESS_SECONDS = 0.15  # For an outside bot to think about a piece.
SLOWEST, FASTEST = 0.1, 20  # Pieces a second.


def is_outside(player: str) -> bool:
    """Is a player the command of an outside bot?"""
    return player.lower().startswith(OUTSIDE)


def parse_bot(text: str) -> str:
    """Read what --left or --right was given, when that is no human."""
    if text.lower() in LEVELS:
        return text.lower()
    if is_outside(text):
        launch_command(text[len(OUTSIDE) :])  # Only to refuse what is no command.
        return text
    path = one_file(os.path.expanduser(text))
    if not os.path.isfile(path):
        raise BadInput(f"there is no file {quote(text)}: a player is {PLAYERS}")
    return path


def check_rules(player: str, rules: Rules) -> None:
    """Refuse a rule set that a player cannot play."""
    if is_outside(player):
        check_modern(rules)


def parse_pace(text: str) -> float:
    """Read what --pace was given: pieces a second."""
    try:
        pace = float(text.replace(",", "."))
    except ValueError:
        pace = math.nan
    if not SLOWEST <= pace <= FASTEST:
        limits = f"from {SLOWEST} to {FASTEST} pieces a second"
        raise BadInput(f"the pace must be a number {limits}, not {quote(text)}")
    return pace


def seat_bot(player: str, round: Round, index: int, pace: float = 0, wait: bool = False) -> Bot:
    """Put a bot at a well. `wait` tells whether the round can stand still while it thinks."""
    if player in LEVELS:
        has_own_process = LEVELS[player].thinks_long and not wait
        chooser = LevelChooser(player) if has_own_process else Chooser(LEVELS[player])
    elif is_outside(player):
        launch = launch_command(player[len(OUTSIDE) :])._replace(gives_way=not wait)
        chooser = OutsideChooser(launch, OUTSIDE_LEVEL, thinking_time(pace, wait))
    else:
        launch = launch_rating(player)._replace(gives_way=not wait)
        seed = round.sides[index].game.setup.seed
        chooser = RatingChooser(os.path.basename(player), launch, seed)
    return Bot(round, index, chooser, pace, wait)


def thinking_time(pace: float, wait: bool) -> float:
    """Give an outside bot's seconds for a piece. On the screen, its keys need the rest."""
    if wait:
        return HEADLESS_SECONDS
    seconds_a_piece = 1 / pace if pace else OUTSIDE_LEVEL.pace / 1000
    return seconds_a_piece / 3
