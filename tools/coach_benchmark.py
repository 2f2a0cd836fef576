"""Measure the coach: python tools/coach_benchmark.py [JOB...] [OPENERS.json]

The jobs are blunders, losses, alarms and speed. With no word it does them all. A file of
openers is a list of {"fired", "wasted", "stopped"}: three replays in which lock 7 is the T. The
exit status is 1 if a target is missed. docs/speed.md explains each figure.
"""

import json
import os
import random
import sys
import tempfile
import time
import tracemalloc
from functools import cache, partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests" / "coach")]

# ruff: noqa: E402
import tetris
from made_up_games import (
    bot_game,
    buried_holes,
    lost_attacks,
    sloppy_sprint,
    spoil,
    tidy_game,
)
from tetris_bots.position import finish
from tetris_coach.judging.review import review_of

GAMES = 5  # For each player, rule set and mode.
BLUNDERS = 3  # In each game.
OPENERS_T = 7


def setups(games, first_seed):
    """Give each rule set and mode, with seeds that no other of them has."""
    seed = first_seed
    for rules in tetris.MODERN, tetris.CLASSIC:
        for mode in tetris.MODES:
            name = f"{rules.name} {mode}"
            yield name, [tetris.Setup(rules, mode, seed=seed + game) for game in range(games)]
            seed += games


def mistakes_in(replay):
    """Give the numbers of a replay's mistakes, and how many pieces it has."""
    review = review_of(replay, "the benchmark's game")
    finish(review.search.steps)
    return {mistake.number for mistake in review.search.mistakes}, len(review.pieces)


def share(label, right, total):
    """Make a figure whose target is nine of ten."""
    return label, f"{right} of {total}", right >= 0.9 * total > 0


@cache
def bot7_games():
    """Give about 200 of the strongest bot's pieces for each rule set and mode, and for a match."""
    games = {name: [bot_game(setup) for setup in alike] for name, alike in setups(2, 2000)}
    short_digs = [tetris.Setup(tetris.MODERN, "dig", seed=seed) for seed in range(4000, 4004)]
    games["modern dig"] += [bot_game(setup) for setup in short_digs]
    rounds = [tetris.Setup(tetris.MODERN, seed=seed, gravity=1000) for seed in (3000, 3001)]
    games["modern versus"] = [bot_game(setup, mode="versus") for setup in rounds]
    return games


def openers(path):
    """Review published openers, whose T is fired, or wasted beside the slot."""
    entries = json.loads(Path(path).read_text(encoding="utf-8"))
    for kind in "fired", "wasted", "stopped":
        results = [mistakes_in(entry[kind].encode())[0] for entry in entries]
        last_spared = OPENERS_T if kind == "fired" else OPENERS_T - 1
        spared = sum(all(number > last_spared for number in named) for named in results)
        yield share(f"openers, {kind}: the opener is spared", spared, len(results))
        if kind != "fired":
            found = sum(OPENERS_T in named for named in results)
            yield share(f"openers, {kind}: the T is named", found, len(results))


def blunders():
    """Plant blunders in the games of two tidy players, and count those that are named."""
    for name, alike in setups(GAMES, first_seed=1000):
        found = planted = 0
        for setup in alike:
            for player in "lesson", "bot5":
                replay, numbers = tidy_game(setup, player, blunders=BLUNDERS)
                named, _ = mistakes_in(replay)
                found += len(named.intersection(numbers))
                planted += len(numbers)
        yield share(f"{name}: blunders found", found, planted)


def losses():
    """Spoil each attack of bot7's games, and each piece of its digs, and count those named."""
    plantings = [
        ("modern marathon", "lost attacks", lost_attacks),
        ("modern ultra", "lost attacks", lost_attacks),
        ("modern versus", "lost attacks", lost_attacks),
        ("modern dig", "buried holes", buried_holes),
        ("classic dig", "buried holes", buried_holes),
    ]
    for name, kind, choose in plantings:
        found = [
            number in mistakes_in(spoilt)[0]
            for replay in bot7_games()[name]
            for spoilt, number in spoil(replay, choose, random.Random(name))
        ]
        yield share(f"{name}: {kind} found", sum(found), len(found))


def alarms():
    """Count what is called a mistake in the strongest bot's own games."""
    all_named = all_pieces = 0
    for name, replays in bot7_games().items():
        results = [mistakes_in(replay) for replay in replays]
        named = sum(len(numbers) for numbers, _ in results)
        pieces = sum(length for _, length in results)
        yield f"{name}: bot7's mistakes", f"{named} in {pieces} pieces", True
        all_named += named
        all_pieces += pieces
    figure = f"{all_named} in {all_pieces:,} pieces"
    yield "bot7's mistakes in all", figure, 300 * all_named <= all_pieces


def speed():
    """Time the two halves of a review, and then find the most memory that it ever has."""
    setup = tetris.Setup(tetris.MODERN, seed=1, gravity=1000)
    games = {"a sloppy sprint": sloppy_sprint()}
    for pieces in 100, 1000:
        replay, _ = tidy_game(setup, pieces=pieces, blunders=BLUNDERS)
        games[f"{tetris.run_replay(replay).locked:,} pieces"] = replay
    games["100 pieces by a beginner"] = bot_game(setup, "bot2")
    for name, replay in games.items():
        start = time.perf_counter()
        review = review_of(replay, name)
        shown = time.perf_counter()
        finish(review.search.steps)
        first, second = shown - start, time.perf_counter() - shown
        is_long = len(review.pieces) > 200
        yield f"{name}: time and finesse", f"{first:.2f} s", is_long or first < 0.3
        yield f"{name}: mistakes", f"{second:.2f} s", second < (15 if is_long else 2)
        tracemalloc.start()
        mistakes_in(replay)
        yield f"{name}: memory", f"{tracemalloc.get_traced_memory()[1] / 2**20:.1f} MiB", True
        tracemalloc.stop()


def run_jobs(jobs, names):
    """Do the named jobs, or all. Print each figure as it is measured, and give the exit status."""
    status = 0
    for name in names or jobs:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TETRIS_HOME"] = folder
            for label, figure, is_met in jobs[name]():
                print(f"{label:55} {figure}", "" if is_met else "MISSED", flush=True)
                if not is_met:
                    status = 1
    return status


def main(names):
    jobs = {job.__name__: job for job in (blunders, losses, alarms, speed)}
    jobs |= {name: partial(openers, name) for name in names if Path(name).is_file()}
    if not set(names) <= set(jobs):
        sys.exit(__doc__)
    return run_jobs(jobs, names)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
