"""Measure the coach: python tools/coach_benchmark.py [blunders] [alarms] [speed] [progress]

With no word it measures all four. The exit status is 1 if a target is missed. docs/speed.md
explains each figure.
"""

import os
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "classroom"), str(ROOT / "tests" / "coach")]

# ruff: noqa: E402
import tetris
from made_up_games import keep_games, sloppy_sprint, tidy_game
from tetris_bots.position import finish
from tetris_coach.history.survey import Survey
from tetris_coach.history.trends import list_trends
from tetris_coach.judging.review import Review

GAMES = 5  # For each player, rule set and mode.
BLUNDERS = 3  # In each game.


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
    review = Review(replay, "the benchmark's game")
    finish(review.hunt.steps)
    return {mistake.number for mistake in review.hunt.mistakes}, len(review.pieces)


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
        yield f"{name}: blunders found", f"{found} of {planted}", found >= 0.9 * planted


def alarms():
    """Count what is called a mistake in the strongest bot's own games."""
    for name, alike in setups(2, first_seed=2000):
        results = [mistakes_in(tidy_game(setup, "bot7")[0]) for setup in alike]
        named = sum(len(numbers) for numbers, _ in results)
        pieces = sum(length for _, length in results)
        yield f"{name}: bot7's mistakes", f"{named} in {pieces} pieces", named <= 1


def speed():
    """Time the two halves of a review, and then find the most memory that it ever has."""
    setup = tetris.Setup(tetris.MODERN, seed=1, gravity=1000)
    games = {"a sloppy sprint": sloppy_sprint()}
    for pieces in 100, 1000:
        replay, _ = tidy_game(setup, pieces=pieces, blunders=BLUNDERS)
        games[f"{tetris.run_replay(replay).locked:,} pieces"] = replay
    for name, replay in games.items():
        start = time.perf_counter()
        review = Review(replay, name)
        shown = time.perf_counter()
        finish(review.hunt.steps)
        first, second = shown - start, time.perf_counter() - shown
        is_long = len(review.pieces) > 200  # The targets are for a sprint's length.
        yield f"{name}: time and finesse", f"{first:.2f} s", is_long or first < 0.3
        yield f"{name}: mistakes", f"{second:.2f} s", is_long or second < 5
        tracemalloc.start()
        mistakes_in(replay)
        yield f"{name}: memory", f"{tracemalloc.get_traced_memory()[1] / 2**20:.1f} MiB", True
        tracemalloc.stop()


def progress():
    """Time the first look at 1,000 sprints, and the second."""
    keep_games([sloppy_sprint(seed) for seed in range(20)] * 50)
    for look, limit in ("first", float("inf")), ("second", 1):
        start = time.perf_counter()
        survey = Survey()
        finish(survey.steps)
        [trend] = list_trends(survey.entries())
        seconds = time.perf_counter() - start
        name = f"progress on {len(trend.entries):,} games, the {look} time"
        yield name, f"{seconds:.2f} s", seconds < limit


def main(names):
    """Print each figure as it is measured, and return the exit status."""
    jobs = {job.__name__: job for job in (blunders, alarms, speed, progress)}
    if not set(names) <= set(jobs):
        sys.exit(__doc__)
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TETRIS_HOME"] = folder
        for name in names or jobs:
            for label, figure, is_met in jobs[name]():
                print(f"{label:50} {figure}", "" if is_met else "MISSED", flush=True)
                if not is_met:
                    status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
