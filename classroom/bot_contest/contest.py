"""Compares ratings for the bot over the same seeds: one with the built-in one, or a whole class."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from common.child import run_module
from common.printing import one_line, remark, say

BUILT_IN = "built-in"
PATIENCE = 10  # Seconds for loading, or for one block. The built-in rating needs a thousandth.


class Terms(NamedTuple):
    """What is the same for every rating."""

    rules: str
    seed: int
    games: int
    lines: int
    patience: int = PATIENCE


class Played(NamedTuple):
    """One game."""

    lines: int
    score: int
    replay: str


class Entry(NamedTuple):
    """How one rating did."""

    name: str
    games: list[Played]
    problem: str = ""

    def totals(self) -> tuple[int, int]:
        """Give what it is ranked by. Good ratings all reach the limit, so the score parts them."""
        return sum(game.lines for game in self.games), sum(game.score for game in self.games)


def enter(terms: Terms, path: str) -> Entry:
    """Play the games of a rating's file, or with "", of the built-in rating."""
    results = run_module("bot_contest.contestant", os.getcwd(), path, *map(str, terms)).results
    name = path or BUILT_IN
    if results and isinstance(results[-1], str):
        return Entry(name, [], results[-1])
    if len(results) < terms.games:
        return Entry(name, [], f"{name}: it hung, or ended Python: look for an endless loop")
    return Entry(name, [Played(*result) for result in results])


def hold(terms: Terms, paths: list[str]) -> list[Entry]:
    """Play everyone's games, several at a time. The built-in rating's entry comes first."""
    pool, entries = ThreadPoolExecutor(os.cpu_count()), []
    try:
        for entry in pool.map(partial(enter, terms), ["", *paths]):
            entries.append(entry)
            remark(one_line(f"{len(entries)}/{len(paths) + 1} {entry.name}"))
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, start nobody else.
    return entries


def print_duel(terms: Terms, built_in: Entry, yours: Entry) -> None:
    """Print the lines that two ratings cleared, seed by seed."""
    say(f"{'seed':>6} {BUILT_IN:>9} {'yours':>9}")
    for seed, (first, second) in enumerate(zip(built_in.games, yours.games), start=terms.seed):
        say(f"{seed:6} {first.lines:9} {second.lines:9}")
    say(f"{'total':>6} {built_in.totals()[0]:9} {yours.totals()[0]:9}")


def print_ranking(entries: list[Entry]) -> None:
    """Print the best first. Equals share a rank, and a rating that failed has none."""
    finishers = [entry for entry in entries if not entry.problem]
    say(f"{'rank':>4} {'lines':>7} {'score':>10}  rating")
    for entry in sorted(finishers, key=Entry.totals, reverse=True):
        rank = 1 + sum(other.totals() > entry.totals() for other in finishers)
        lines, score = entry.totals()
        say(f"{rank:4} {lines:7} {score:10}  {one_line(entry.name)}")
    for entry in entries:
        if entry.problem:
            say(f"{'-':>4} {'failed':>7} {'':10}  {one_line(entry.name)}")


def best_replay(entries: list[Entry]) -> str:
    """Give the replay of the best game of the best of these ratings, or "" if none has one."""
    games = max(entries, key=lambda entry: (not entry.problem, entry.totals())).games
    return max(games).replay if games else ""
