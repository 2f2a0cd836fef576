"""Compares ratings for the bot over the same seeds: one with the built-in one, or a whole class."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import tetris
from bot_contest.entrants import BUILT_IN, Entrant, Failed, Moves, Terms, playing
from common.printing import remark, say

TELLING_LINES = 10  # In a shorter contest, different ratings may well make the same moves.


class Played(NamedTuple):
    """One game."""

    lines: int
    score: int
    replay: str


class Entry(NamedTuple):
    """How one rating did."""

    entrant: Entrant
    games: list[Played]
    problem: str = ""

    def totals(self) -> tuple[int, int]:
        """Give what it is ranked by. Good ratings all reach the limit, so the score parts them."""
        return sum(game.lines for game in self.games), sum(game.score for game in self.games)


def play_seed(moves: Moves, setup: tetris.Setup, limit: float) -> Played:
    """The last clear may go past the limit by luck, so the lines beyond it do not count."""
    game = tetris.init_game(setup)
    events = [tetris.format_event(*event) for event in moves.play(game)]
    lines = int(min(game.lines, limit))
    return Played(lines, game.score, tetris.format_setup(setup) + "".join(events))


def enter(terms: Terms, entrant: Entrant) -> Entry:
    """Play one rating's games."""
    try:
        with playing(entrant, terms) as moves:
            games = [play_seed(moves, setup, terms.lines) for setup in terms.setups()]
            return Entry(entrant, games)
    except Failed as failure:
        return Entry(entrant, [], str(failure))


def hold(terms: Terms, entrants: list[Entrant]) -> list[Entry]:
    """Play everyone's games, several at a time. The built-in rating's entry comes first."""
    pool, entries = ThreadPoolExecutor(os.cpu_count()), []
    try:
        for entry in pool.map(partial(enter, terms), [BUILT_IN, *entrants]):
            entries.append(entry)
            remark(f"{len(entries)}/{len(entrants) + 1} {entry.entrant.label}")
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, start nobody else.
    return entries


def print_duel(terms: Terms, built_in: Entry, yours: Entry) -> None:
    """Print the lines that two ratings cleared, seed by seed."""
    say(f"{'seed':>6} {BUILT_IN.name:>9} {'yours':>9}")
    for seed, (first, second) in enumerate(zip(built_in.games, yours.games), start=terms.seed):
        say(f"{seed:6} {first.lines:9} {second.lines:9}")
    say(f"{'total':>6} {built_in.totals()[0]:9} {yours.totals()[0]:9}")


def ranked(entries: list[Entry]) -> list[Entry]:
    """List those that finished, the best first."""
    finishers = [entry for entry in entries if not entry.problem]
    return sorted(finishers, key=Entry.totals, reverse=True)


def note_on(entry: Entry, entries: list[Entry]) -> str:
    """Tell the teacher why a rating failed, or what else to look into."""
    if entry.problem:
        return entry.problem
    notes = [entry.entrant.note]
    twins = [other for other in entries if other is not entry and other.games == entry.games]
    if twins and entry.totals()[0] >= TELLING_LINES:
        notes.append(f"plays move for move as {twins[0].entrant.label} does")
    return "; ".join(filter(None, notes))


def print_ranking(entries: list[Entry]) -> None:
    """Print the best first. Equals share a rank, and a rating that failed has none."""
    finishers = ranked(entries)
    say(f"{'rank':>4} {'lines':>7} {'score':>10}  rating")
    for entry in finishers:
        rank = 1 + sum(other.totals() > entry.totals() for other in finishers)
        lines, score = entry.totals()
        say(f"{rank:4} {lines:7} {score:10}  {entry.entrant.label}")
    for entry in entries:
        if entry.problem:
            say(f"{'-':>4} {'failed':>7} {'':10}  {entry.entrant.label}")


def best_replay(entries: list[Entry]) -> str:
    """Give the replay of the best game of the best of these ratings, or "" if none has one."""
    games = max(entries, key=lambda entry: (not entry.problem, entry.totals())).games
    return max(games).replay if games else ""
