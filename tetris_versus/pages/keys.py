"""Whose keys are whose, and from one player's keys to the actions in their well."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from tetris import (
    MEANINGS,
    MOVES,
    App,
    BadInput,
    Key,
    Keyboard,
    Keys,
    Reader,
    Rules,
    actions_for,
    may_slide,
    name_keys,
    open_settings,
    parse_binding,
    parse_choice,
    stored_path,
)

from ..match.rules import SIDE_NAMES, Round

FILE = "versus.txt"
SHARED_KEYS = {"p": "pause", "?": "keys", "q": "quit", "esc": "quit"}
SIDE_KEYS = (
    {"a": "left", "d": "right", "s": "down", "w": "rotate",
     "e": "rotate-back", "c": "hold", "space": "drop"},
    {"left": "left", "right": "right", "down": "down", "up": "rotate",
     ".": "rotate-back", ",": "hold", "enter": "drop"},
)  # fmt: skip


def read_keys() -> list[Keys]:
    """Give the keys of two players on one keyboard: the usual ones, and those of versus.txt."""
    keys, path = [dict(it) for it in SIDE_KEYS], ""
    with suppress(BadInput):
        path = stored_path(FILE, "config")
    if os.path.exists(path):
        with (reader := open_settings(path, "tetris-versus")).blame():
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


def list_moves(keys: Keys, rules: Rules) -> tuple[tuple[str, str], ...]:
    """List each move that has a key under some rules, with that key."""
    moves = [move for move in MOVES if move != "hold" or rules.hold]
    return tuple((MEANINGS[move], key) for move in moves for key in name_keys(keys, move)[:1])


class Seat:
    """One human at one well. A keyboard of their own follows what they hold, and theirs alone."""

    def __init__(
        self, app: App, round: Round, index: int, keys: Keys, may_play: Callable[[], bool]
    ) -> None:
        self.app, self.round, self.index, self.may_play = app, round, index, may_play
        self.keys = {name: meaning for name, meaning in keys.items() if meaning in MOVES}
        self.game, self.locked = round.sides[index].game, 0
        self.keyboard = Keyboard(self)

    def meaning(self, name: str) -> str:
        """Tell what a key means to this player."""
        return self.keys.get(name, "")

    def may_repeat(self, meaning: str) -> bool:
        """Would a held key do anything?"""
        goes_on = self.may_play() and self.round.time < self.round.end_time()
        return goes_on and may_slide(self.game, meaning, self.app.settings)

    def press(self, key: Key) -> None:
        """Play a key, if it is this player's."""
        if key.name in self.keys and self.may_play():
            for action in actions_for(self.game, self.keys[key.name], self.app.settings):
                self.round.play(self.index, self.round.time, action)
            self.notice(by_itself=False)

    def notice(self, by_itself: bool) -> None:
        """Tell the keyboard of a lock, if there has been one."""
        if self.game.locked > self.locked:
            self.locked = self.game.locked
            self.keyboard.note_lock(self.app.now, by_itself)
