"""What bot.py's flags ask for: one game, or a comparison."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Iterator

import tetris
from bot_contest import contest
from bot_contest.player import PACE, play_game, rate
from bot_contest.ratings import load_rating
from common.commands import Refusal, expand
from common.printing import one_line, remark, say


def run(options: argparse.Namespace) -> int:
    """Play one game, on the screen or flat out."""
    rating = rate if options.rating is None else load_rating(options.rating)
    setup = tetris.Setup(tetris.RULES[options.rules], seed=options.seed)
    game = tetris.init_game(setup)
    usual = 1000 if options.headless else float("inf")
    events = play_game(game, usual if options.lines is None else options.lines, rating)
    if options.record is not None:
        events = recorded(events, setup, options.record)
    if not options.headless:
        tetris.watch(setup, events, pace=PACE)
        return 0
    shown = 0
    for _ in events:
        if game.lines >= shown + 100:
            shown = game.lines
            print(f"{game.lines} lines", end="\r", file=sys.stderr, flush=True)
    say(f"{game.lines} lines, {game.locked} pieces, score {game.score}, {game.state}")
    return 0


def recorded(
    events: Iterator[tuple[int, str]], setup: tetris.Setup, path: str
) -> Iterator[tuple[int, str]]:
    """Write events to a new replay as they pass."""
    with io.FileIO(path, "x") as file:
        write_whole(file, tetris.format_setup(setup))
        for event in events:
            write_whole(file, tetris.format_event(*event))
            yield event


def write_whole(file: io.FileIO, text: str) -> None:
    """Write all of a text or none of it, since half a line would spoil a replay."""
    data, start = text.encode(), file.tell()
    try:
        while data:  # A full disk first takes a part, and gives its reason only on the next try.
            data = data[file.write(data) :]
    except OSError as error:
        file.truncate(start)
        raise Refusal(f"{file.name}: cannot finish writing it: {error.strerror}") from None


def compare(options: argparse.Namespace) -> int:
    """Play some ratings and the built-in one over the same seeds."""
    paths = expand(options.compare + ([] if options.rating is None else [options.rating]))
    for path in paths:
        if not os.path.isfile(path):
            raise Refusal(f"there is no file {path}")
    lines = 200 if options.lines is None else options.lines
    terms = contest.Terms(options.rules, options.seed, options.games, lines)
    built_in, *entries = contest.hold(terms, list(dict.fromkeys(paths)))
    if len(entries) > 1:
        contest.print_ranking([built_in, *entries])
    elif not entries[0].problem:
        contest.print_duel(terms, built_in, entries[0])
    problems = [entry.problem for entry in [built_in, *entries] if entry.problem]
    for problem in problems:
        remark(f"bot: {one_line(problem)}")
    if options.record is not None:
        if not (replay := contest.best_replay(entries)):
            raise Refusal(f"{options.record} was not written: no game was finished")
        with io.FileIO(options.record, "x") as file:
            write_whole(file, replay)
    return 2 if problems else 0
