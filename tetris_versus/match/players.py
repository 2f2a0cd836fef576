"""Who can play a side, and what each is called."""

import os
from collections.abc import Sequence
from pathlib import Path

from tetris import BadInput, quote, spell_out
from tetris_bots.round_files import COMPUTER_SEAT, HUMAN_SEAT, REMOTE_SEAT

from ..computer.players import parse_bot

HUMAN = "human"
REMOTE = ""  # Whoever plays on the other machine.
Players = tuple[str, str]  # Each is one of those two, or a bot as parse_bot gives it.

YOU = "You"  # A lone human who has given no name.
NAME_LIMIT = 40  # Characters. Even of four bytes each, they fit in a line of the protocol.


def parse_player(text: str) -> str:
    """Read what --left or --right was given."""
    return HUMAN if text.lower() == HUMAN else parse_bot(text)


def parse_name(text: str) -> str:
    """Read the name that a player has given."""
    if len(text) > NAME_LIMIT:
        raise BadInput(f"a name can have {NAME_LIMIT} characters at most, not {quote(text)}")
    return clean_name(text)


def clean_name(text: str) -> str:
    """Make a name safe to show and to print, wherever it came from."""
    return spell_out(" ".join(text.split()))[:NAME_LIMIT]


def kind_of(player: str) -> str:
    """Tell what sits at a well, as a round's outcome says it."""
    return {HUMAN: HUMAN_SEAT, REMOTE: REMOTE_SEAT}.get(player, COMPUTER_SEAT)


def usual_names(players: Players) -> list[str]:
    """Say what each player is called who has no name of their own."""
    if players == (HUMAN, HUMAN):
        return ["Left", "Right"]
    names = [os.path.basename(player) for player in players]
    if names[0] == names[1] and players[0] != players[1]:  # As in ada/mine.py and bo/mine.py.
        names = ["/".join(Path(player).absolute().parts[-2:]) for player in players]
    if HUMAN in players:
        names[players.index(HUMAN)] = YOU
    if REMOTE in players:
        index = players.index(REMOTE)
        names[index] = ("Host", "Guest")[index]
    return [clean_name(name) for name in names]


def give_names(players: Players, names: Sequence[str]) -> list[str]:
    """Share out the names of --name among the humans, from the left. Others get none."""
    unused = iter(names)
    return [next(unused, "") if player == HUMAN else "" for player in players]
