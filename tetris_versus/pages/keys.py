"""The keys of two players on one keyboard: the usual ones, and those of versus.txt."""

import re

from tetris import MOVES, BadInput, Keys, Reader, open_stored_settings, parse_binding, parse_choice

from ..match.rules import SIDE_NAMES

FILE = "versus.txt"
SHARED_KEYS = {"p": "pause", "?": "keys", "q": "quit", "esc": "quit"}
SIDE_KEYS = (
    {"a": "left", "d": "right", "s": "down", "w": "rotate",
     "e": "rotate-back", "c": "hold", "space": "drop"},
    {"left": "left", "right": "right", "down": "down", "up": "rotate",
     ".": "rotate-back", ",": "hold", "enter": "drop"},
)  # fmt: skip
NEEDED = {"drop": "drop", "left": "move left", "right": "move right"}


def read_keys() -> list[Keys]:
    """Give each side's keys."""
    keys = [dict(own) for own in SIDE_KEYS]
    reader = open_stored_settings(FILE, "tetris-versus")
    with reader.blame():
        while reader.word:
            rebind(keys, reader)
            reader.advance()
    return keys


def rebind(keys: list[Keys], reader: Reader) -> None:
    """Obey a line such as "left f=drop". The key is taken from whoever had it."""
    index = SIDE_NAMES.index(parse_choice("side", SIDE_NAMES, reader.word))
    if re.match(r"[^=]*# *=", reader.line):
        raise BadInput("# starts a comment: write hash for that key")
    name, meaning = parse_binding(reader.value.lower().removeprefix("bind "), [*MOVES, "pause"])
    if name == "esc":
        raise BadInput("Esc cannot be bound: it is the way out of a round")
    for own in keys:
        own.pop(name, "")
    keys[index] = {name: meaning} | keys[index]  # First, so that it is the one that is shown.


def list_lacks(keys: list[Keys]) -> list[str]:
    """Warn of each move that a player cannot do without, and has no key for."""
    return [
        f"{FILE} leaves the {side} player with no key to {words}"
        for side, own in zip(SIDE_NAMES, keys)
        for move, words in NEEDED.items()
        if move not in own.values()
    ]
