"""Time the coach's pages: python tools/coach_pages_benchmark.py [pages] [progress] [memory]

With no word it measures all three. The exit status is 1 if a target is missed. docs/speed.md
explains each figure.
"""

import gc
import sys
import tracemalloc
from pathlib import Path
from time import process_time

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "tests" / "shared"), str(ROOT / "tests" / "coach")]

# ruff: noqa: E402
import tetris
from coach_benchmark import run_jobs
from coached import Coached
from made_up_games import keep_games, sloppy_sprint, tidy_game, typed
from tetris_coach.judging.review import review_of

LONG_GAME = 7800  # Pieces.
MOST_WORK = 3  # Seconds of a page's work that are watched. The search for mistakes goes on longer.
PAGES = {  # The rows that lead to each.
    "the list of games": ["Review a game"],
    "the review": ["Review a game", "modern"],
    "the finesse drill": ["Drill finesse"],
    "the list of mistakes": ["Drill mistakes"],
    "progress": ["Progress"],
}


def time_page(rows, most_work):
    """Open a page and let it work. Give the longest wait for the keys, and the time in all."""
    gc.collect()  # What the page before left behind is no part of this one's wait.
    coached = Coached()
    for label in rows[:-1]:
        coached.choose(label).think()
    coached.choose(rows[-1], key="")
    began = last = process_time()
    coached.app.command(tetris.Key("enter"))
    longest = 0
    is_working = True
    while is_working and last < began + most_work:
        coached.app.draw()
        is_working = coached.app.work()
        now = process_time()
        longest, last = max(longest, now - last), now
    return longest, last - began


def pages():
    """Time each page for a player with one sprint, and for one with a very long game."""
    setup = tetris.Setup(tetris.MODERN, seed=1, gravity=1000)
    for replay in sloppy_sprint(), tidy_game(setup, pieces=LONG_GAME)[0]:
        keep_games([replay])
        pieces = tetris.run_replay(replay).locked
        for name, rows in PAGES.items():
            longest, _ = time_page(rows, MOST_WORK)
            yield f"{pieces:,} pieces: longest wait in {name}", f"{longest:.2f} s", longest < 0.2


def progress():
    """Time the first look at 1,000 sprints, and the second."""
    keep_games([sloppy_sprint(seed) for seed in range(20)] * 50)
    for look, limit in ("first", 8), ("second", 0.2):
        longest, seconds = time_page(["Progress"], float("inf"))
        yield f"progress on 1,000 games, the {look} time", f"{seconds:.2f} s", seconds < limit
        yield "  its longest wait", f"{longest:.2f} s", longest < 0.2


def memory():
    """Find the most memory that the review of a million moves on one piece has."""
    replay = typed("gravity none; " + "1 left; 1 right; " * 500_000 + "2 drop")
    tracemalloc.start()
    review_of(replay, "a million moves")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield "a million moves on one piece", f"{peak / 2**20:.1f} MiB", peak < 10 * 2**20


def main(names):
    jobs = {job.__name__: job for job in (pages, progress, memory)}
    if not set(names) <= set(jobs):
        sys.exit(__doc__)
    return run_jobs(jobs, names)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
