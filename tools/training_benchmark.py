"""Time the making of puzzles and the dealing of openers: python tools/training_benchmark.py [SEEDS]

The exit status is 1 if any took over a second. docs/speed.md explains the figures.
"""

import statistics
import sys
import time
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

# ruff: noqa: E402
from tetris_coach.training.openers import OPENERS, deal_opener
from tetris_coach.training.puzzles import KINDS, LONGEST, make_puzzle

FIRST_SEED = 1000  # The tests have those below it.
TARGET = 1.0  # Seconds.


def measure(make, seeds):
    """Give the seconds that each seed took, and the longest step, for which a key would wait."""
    times = []
    longest_step = 0.0
    for seed in range(FIRST_SEED, FIRST_SEED + seeds):
        began = before = time.process_time()
        for _ in make(seed):
            now = time.process_time()
            longest_step = max(longest_step, now - before)
            before = now
        times.append(time.process_time() - began)
    return times, longest_step


def main():
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    makers = {
        f"{kind.title}, {length}": partial(make_puzzle, kind, length)
        for kind in KINDS.values()
        for length in range(1, LONGEST + 1)
    }
    makers |= {opener.title: partial(deal_opener, opener) for opener in OPENERS.values()}
    print(f"{'Milliseconds':18}{'median':>8}{'slowest':>9}{'longest step':>14}")
    slowest = 0.0
    for name, make in makers.items():
        times, step = measure(make, seeds)
        median = statistics.median(times)
        print(f"{name:18}{1000 * median:8.0f}{1000 * max(times):9.0f}{1000 * step:14.0f}")
        slowest = max(slowest, *times)
    return int(slowest > TARGET)


if __name__ == "__main__":
    sys.exit(main())
