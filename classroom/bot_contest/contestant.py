"""Plays a rating's games behind the wall, where it can spoil nothing of anyone else's."""

from __future__ import annotations

import errno
import os
import random
import site
from pathlib import Path

import tetris
from common.access_limits import TOO_MUCH
from common.child_setup import TRUSTED, Parent, settle_in
from tetris_bots.lesson_bot import Rating, play_game
from tetris_bots.rating_file import RatingError, load_rating, locate, serve_rating


def prepare_imports() -> None:
    """Under --trust, a rating may import any package that is installed."""
    if TRUSTED in os.environ:
        site.main()


def play_seed(setup: tetris.Setup, lines: float, rating: Rating, parent: Parent) -> None:
    """Send each block's events as it is dropped."""
    random.seed(setup.seed)  # So that a rating that throws dice plays the same game again.
    events = []
    for time, action in play_game(tetris.init_game(setup), lines, rating):
        events.append((time, action))
        if action == "drop":
            parent.send(events)
            events = []


def explain(error: RatingError) -> str:
    """Each wall has an error of its own for a file that is full, and neither names the limit."""
    cause = error.__context__
    is_full = isinstance(cause, OSError) and cause.errno in (errno.EFBIG, errno.EIO)
    return f"{error} ({TOO_MUCH})" if is_full else str(error)


def play_games(file: str, rules: str, seed: str, games: str, lines: str, patience: str) -> None:
    """Send None once the file has loaded, and then the games. A text tells of a failure."""
    parent = Parent(float(patience))
    prepare_imports()
    random.seed(int(seed))
    try:
        rating = load_rating(file)
        parent.send(None)
        for number in range(int(seed), int(seed) + int(games)):
            play_seed(tetris.Setup(tetris.RULES[rules], seed=number), float(lines), rating, parent)
    except RatingError as error:
        parent.send(explain(error))
    except KeyboardInterrupt as error:
        parent.send(locate(error, Path(file).absolute()) + "KeyboardInterrupt")
    parent.leave()


def play_match(file: str) -> None:
    """Answer a referee, as a rating file does in any match."""
    incoming, outgoing = settle_in()
    prepare_imports()
    serve_rating(file, incoming, outgoing)
    os._exit(0)
