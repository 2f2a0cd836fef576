"""Finds the files that the game has kept, in the order in which they were played."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from time import localtime, strftime
from typing import NamedTuple, Optional

from tetris import (
    FINISHED,
    FOLDERS,
    BadInput,
    Game,
    Reader,
    Rules,
    Scores,
    Setup,
    game_path,
    parse_setup,
    read_file,
    run_kept,
    whole_lines,
)

from ..judging.replay import Replay

RECENT_GAMES = 10
MOMENT = r"\d{4}-\d\d-\d\d-\d{6}"  # How the game begins the name of each file.


class File(NamedTuple):
    """A kept file. Files sort from the oldest to the newest."""

    moment: str  # Such as "2026-12-25-181502".
    path: str
    stamp: str  # It changes whenever the file does.


def list_files(folder: str, ending: str) -> list[File]:
    """List the files of a folder, which need not exist."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [look_at(folder, name) for name in names if name.endswith(ending)]


def look_at(folder: str, name: str) -> File:
    """Date a file by its name, which outlasts copying, or else by its last change."""
    path = os.path.join(folder, name)
    moment = stamp = ""
    with suppress(OSError, OverflowError, ValueError):  # Whoever reads it will find out.
        facts = os.stat(path)
        stamp = f"{name} {facts.st_size} {facts.st_mtime_ns}"
        moment = strftime("%Y-%m-%d-%H%M%S", localtime(facts.st_mtime))
    match = re.match(MOMENT, name)
    return File(match[0] if match else moment, path, stamp)


def list_game_files(*folders: str) -> list[File]:
    """List the games in some of the game's folders, oldest first."""
    return sorted(file for folder in folders for file in list_files(game_path(folder), ".txt"))


def read_kept(path: str) -> bytes:
    """Read a kept file, as far as its last whole line."""
    if not os.path.isfile(path):  # To open a pipe would be to wait for ever.
        raise BadInput(f"{path}: cannot read it: it is not a file")
    return whole_lines(read_file(path))


def latest_first() -> Iterator[tuple[Setup, bytes]]:
    """Give the setup and the replay of each game, from the latest back."""
    for file in reversed(list_game_files(*FOLDERS)):
        with suppress(BadInput):
            replay = read_kept(file.path)
            yield parse_setup(Reader(replay, file.path)), replay


def recent_games(rules: Rules) -> Iterator[Replay]:
    """Give the latest games under some rules, in their usual well."""
    found = 0
    for setup, data in latest_first():
        if setup.rules.name == rules.name and setup.size in (None, rules.size):
            with suppress(BadInput):
                yield Replay(data, "")
                found += 1
        if found == RECENT_GAMES:
            return


class Rival(NamedTuple):
    """A game to compare another with."""

    title: str
    game: Game


def find_rival(scores: Scores, game: Game) -> Optional[Rival]:
    """Play the player's best game of this kind, or if this is that game, the next best."""
    setup = game.setup
    if setup.size or setup.rows:
        return None
    for title, score in zip(("your best", "next best"), scores.best(setup.rules, setup.mode)):
        try:
            other = run_kept(game_path(FINISHED, score.path))
        except BadInput:  # Its replay is gone.
            return None
        if other.locks != game.locks:
            return Rival(title, other)
    return None
