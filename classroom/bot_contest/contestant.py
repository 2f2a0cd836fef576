"""Plays one rating's games, in a process of its own, so that it cannot spoil another's."""

from __future__ import annotations

import os

import tetris
from bot_contest.contest import Played, Terms
from bot_contest.player import Rating, play_game, rate
from bot_contest.ratings import load_rating
from common.child import Parent
from common.commands import Refusal


def play_seed(terms: Terms, seed: int, rating: Rating, parent: Parent) -> Played:
    """Play one game. The parent's patience is for one block."""
    setup = tetris.Setup(tetris.RULES[terms.rules], seed=seed)
    game, replay = tetris.init_game(setup), [tetris.format_setup(setup)]
    for time, action in play_game(game, terms.lines, rating):
        replay.append(tetris.format_event(time, action))
        if action == "drop":
            parent.keep_alive()
    return Played(game.lines, game.score, "".join(replay))


def main(folder: str, path: str, rules: str, *numbers: str) -> None:
    """Send each game, or an error's message. An empty path means the built-in rating."""
    terms = Terms(rules, *map(int, numbers))
    parent = Parent(terms.patience)
    os.chdir(folder)  # Where the rating was named from, and may keep files of its own.
    try:
        rating = load_rating(path) if path else rate
        for seed in range(terms.seed, terms.seed + terms.games):
            parent.send(play_seed(terms, seed, rating, parent))
    except Refusal as error:
        parent.send(str(error))
    parent.leave()
