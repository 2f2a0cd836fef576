"""What bot.py's flags ask for: one game, or a comparison."""

from __future__ import annotations

import argparse
import io
import math
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import tetris
from bot_contest import contest
from bot_contest.entrants import Entrant, Failed, Terms, playing
from bot_contest.final import play_final
from common.commands import Refusal
from common.printing import one_line, remark, say
from tetris_bots.lesson_bot import PACE, play_game

Events = Iterator[tuple[int, str]]


def run(options: argparse.Namespace) -> int:
    """Play one game, by the built-in rating or by a file's."""
    usual = 1000 if options.headless else math.inf
    terms = Terms(options.rules, options.seed, 1, usual if options.lines is None else options.lines)
    if options.rating is None:
        return show(options, terms, partial(play_game, lines=terms.lines))
    try:
        with playing(Entrant(options.rating, Path(options.rating)), terms) as moves:
            try:
                return show(options, terms, moves.play)
            except KeyboardInterrupt:
                if place := moves.last_place():
                    remark(one_line(f"bot: {options.rating}: {place}"))
                raise
    except Failed as failure:
        raise Refusal(one_line(f"{options.rating}: {failure}")) from None


def show(options: argparse.Namespace, terms: Terms, play: Callable[[tetris.Game], Events]) -> int:
    """Have the game played, on the screen or flat out."""
    (setup,) = terms.setups()
    game = tetris.init_game(setup)
    events = play(game)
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


def recorded(events: Events, setup: tetris.Setup, path: str) -> Events:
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


def compare(options: argparse.Namespace, entrants: list[Entrant]) -> list[contest.Entry]:
    """Play some ratings and the built-in one over the same seeds. Give its entry first."""
    lines = 200 if options.lines is None else options.lines
    terms = Terms(options.rules, options.seed, options.games, lines)
    built_in, *entries = contest.hold(terms, entrants)
    if len(entries) > 1:
        contest.print_ranking([built_in, *entries])
    elif not entries[0].problem:
        contest.print_duel(terms, built_in, entries[0])
    everyone = [built_in, *entries]
    for entry in everyone if built_in.problem else entries:
        if note := contest.note_on(entry, everyone):
            remark(f"bot: {entry.entrant.label}: {one_line(note)}")
    return everyone


def record_best(path: str, entries: list[contest.Entry]) -> None:
    if not (replay := contest.best_replay(entries)):
        raise Refusal(f"{path} was not written: no game was finished")
    with io.FileIO(path, "x") as file:
        write_whole(file, replay)


def hold_final(options: argparse.Namespace, entries: list[contest.Entry]) -> None:
    """Have all who finished the contest play a knock-out, in which its ranking counts."""
    finalists = [entry.entrant for entry in contest.ranked(entries)]
    if len(finalists) < 2:
        raise Refusal("there was no final: it takes two ratings that finish the contest")
    setup = tetris.Setup(tetris.RULES[options.rules], seed=options.seed)
    play_final(finalists, setup, Path(options.final))
