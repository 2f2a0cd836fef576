"""Measure the computer's players: python tools/versus_benchmark.py [strength] [replays] [keys]

With no word it measures all three; `keys` needs Linux and pyte. The exit status is 1 if a target
is missed. docs/versus.md explains each figure.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import tetris  # noqa: E402
from tetris_bots.levels import LEVELS  # noqa: E402
from tetris_versus.match.kept_rounds import REPLAYS, Keeper  # noqa: E402
from tetris_versus.match.referee import Referee  # noqa: E402
from tetris_versus.match.rules import TIME_LIMIT, Terms  # noqa: E402

SEEDS, ROUNDS, MATCHES, PIECES, MOVES = range(1, 21), 200, 10, 4, 24
PAPERS = {"default", "1c1c1c", "4e4e4e"}  # As pyte names the sky, the well and its floor.


def play_round(players, rules, seed, record=""):
    terms = Terms(tetris.Setup(rules, seed=seed))
    with closing(Referee(terms, players, Keeper(record, keep=False))) as referee:
        referee.begin()
        referee.play_until(TIME_LIMIT)
    return referee.round


def strength():
    """Have each level play the one below it, from the left on odd seeds and the right on even."""
    for lower, higher in zip(LEVELS, list(LEVELS)[1:]):
        wins = sent = pieces = time_played = 0
        for seed in SEEDS:
            players = (higher, lower) if seed % 2 else (lower, higher)
            round, index = play_round(players, tetris.MODERN, seed), players.index(higher)
            wins += round.verdict.winner == index
            sent += round.sides[index].sent
            pieces += round.sides[index].game.locked
            time_played += round.verdict.time
        yield f"{higher} beats {lower}, of {len(SEEDS)}", wins, wins >= 14
        yield f"{higher}: pieces a second", 1000 * pieces / time_played, True
        yield f"{higher}: rows a piece", sent / pieces, higher != "bot5" or sent / pieces >= 0.35


def replays():
    """Record rounds of every rule set and level, and see where --check ends them."""
    chance, agreed = random.Random(0), 0
    for seed in range(ROUNDS):
        players = chance.choice(list(LEVELS)), chance.choice(list(LEVELS)[:3])
        with tempfile.TemporaryDirectory() as folder:
            round = play_round(players, tetris.OUR_RULES[seed % 5], seed, folder)
            paths = [str(Path(folder, "1" + ending)) for ending in REPLAYS]
            lines = subprocess.check_output([sys.executable, ROOT / "tetris.py", "--check", *paths])
        ends = [{"file": path} | tetris.summarize(it.game) for path, it in zip(paths, round.sides)]
        agreed += [json.loads(line) for line in lines.splitlines()] == ends
    yield f"rounds that replay to their boards, of {ROUNDS}", agreed, agreed == ROUNDS


def keys():
    """Play against bot5 on a pty, and time each key until the left well shows it."""
    for window in (80, 24), (160, 48):
        delays = sorted(delay for seed in range(MATCHES) for delay in time_keys(window, seed))
        name = "{} keys at {}x{}".format(len(delays), *window)
        slow = delays[len(delays) * 99 // 100]
        yield f"{name}: median, ms", delays[len(delays) // 2], True
        yield f"{name}: 99th percentile, ms", slow, slow <= 10


def time_keys(window, seed):
    """Give each key's delay. A key that never shows counts as infinitely late."""
    from benchmark import DROP, LEFT, RIGHT, Run

    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import tetris_versus.command as it; "
    command = [sys.executable, "-c", start + "it.main()", "--right", "bot5", "--seed", str(seed)]
    taps, chance = [], random.Random(seed)
    with tempfile.TemporaryDirectory() as home, Run(command, window, home) as run:
        run.listen(4)  # The countdown.
        for key in [*[LEFT, RIGHT] * (MOVES // 2), DROP] * PIECES:
            taps.append(time.perf_counter())
            os.write(run.master, key)
            run.listen(chance.uniform(0.06, 0.16))  # Unevenly, to meet the bot at every stage.
    changes = list(changes_on_the_left(run.chunks, window))
    for tap, following in zip(taps, [*taps[1:], math.inf]):
        yield min((1000 * (at - tap) for at in changes if tap < at < following), default=math.inf)


def changes_on_the_left(chunks, window):
    """Give each moment at which the left well's block moved sideways, or a new one came.

    A fall leaves as many coloured spots in each column, so it is not taken for a key.
    """
    import pyte

    screen, last = pyte.Screen(*window), None
    stream, columns = pyte.ByteStream(screen), range(window[0] * 3 // 80, window[0] * 23 // 80)
    for moment, data in chunks:
        stream.feed(data)
        now = [sum(row[it].bg not in PAPERS for row in screen.buffer.values()) for it in columns]
        if now != last:
            yield moment
        last = now


def main():
    jobs = {job.__name__: job for job in (strength, replays, keys)}
    if set(sys.argv[1:]) - set(jobs):
        return __doc__
    print("| figure | measured | |\n|---|---|---|")
    missed = False
    for name in sys.argv[1:] or jobs:
        for figure, value, is_met in jobs[name]():
            print(f"| {figure} | {value:.3g} | {'' if is_met else 'MISSED'} |", flush=True)
            missed = missed or not is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
