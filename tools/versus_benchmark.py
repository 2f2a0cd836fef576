"""Measure the computer's players. docs/speed.md explains each figure.

The exit status is 1 if a target is missed. Each round's result goes to standard error as it ends.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import tetris  # noqa: E402
from tetris_bots.levels import LEVELS  # noqa: E402
from tetris_bots.round_files import REPLAYS  # noqa: E402
from tetris_versus.computer.players import play_until, seat_bot  # noqa: E402
from tetris_versus.match.kept_rounds import Keeper  # noqa: E402
from tetris_versus.match.referee import Referee  # noqa: E402
from tetris_versus.match.rules import LEFT, TIME_LIMIT, Round, Terms  # noqa: E402

SEEDS = range(1, 21)  # Tune on other seeds than these.
ALONE_SEEDS, ALONE_PIECES = range(1, 5), 250
SAME_PACE = 2  # Pieces a second.
RECORDED_ROUNDS = 200
MATCHES, PIECES, MOVES = 10, 2, 50  # For timing keys. After more locks, bot7 would have won.
PAPERS = {"default", "1c1c1c", "4e4e4e"}  # As pyte names the sky, the well and its floor.


class Tally:
    """What one player has done, over some rounds."""

    def __init__(self, player):
        self.player = player
        self.name = player
        self.wins = self.sent = self.pieces = self.time = 0

    def add(self, bot):
        self.name = bot.name or self.player
        self.sent += bot.side.sent
        self.pieces += bot.side.game.locked
        self.time += bot.round.time
        if bot.round.verdict and bot.round.verdict.winner == bot.index:
            self.wins += 1

    def rows_a_piece(self):
        return self.sent / self.pieces


def children_cpu():
    """Give the seconds that ended processes have used. Windows does not tell."""
    times = os.times()
    return times.children_user + times.children_system


def play_rounds(first, second, pace=0):
    """Play a round on each seed, with the first player on the left in every other."""
    tallies = Tally(first), Tally(second)
    for seed in SEEDS:
        seated = tallies if seed % 2 else tallies[::-1]
        round = Round(Terms(tetris.Setup(tetris.MODERN, seed=seed)))
        with ExitStack() as undo:
            bots = [
                undo.enter_context(closing(seat_bot(tally.player, round, index, pace, wait=True)))
                for index, tally in enumerate(seated)
            ]
            play_until(round, bots, TIME_LIMIT)
        for tally, bot in zip(seated, bots):
            tally.add(bot)
        score = " v ".join(f"{tally.name} {tally.wins}" for tally in tallies)
        ending = f"{round.verdict.cause} at {tetris.format_time(round.time)}"
        print(f"seed {seed}: {ending}; {score}", file=sys.stderr, flush=True)
    return tallies


def play_alone(player):
    """Have a player attack a well in which nothing moves, so that no garbage comes back."""
    tally = Tally(player)
    for seed in ALONE_SEEDS:
        round = Round(Terms(tetris.Setup(tetris.MODERN, seed=seed, gravity=tetris.NO_GRAVITY)))
        with closing(seat_bot(player, round, LEFT, wait=True)) as bot:
            while bot.side.game.locked < ALONE_PIECES and not round.verdict:
                play_until(round, [bot], round.time + 100)
        tally.add(bot)
    return tally


def alone(outside):
    """Count the rows that the strong bots send from an empty well, and their CPU time."""
    for player in "bot5", "bot6", "bot7", *outside:
        clock = time.process_time if player in LEVELS else children_cpu
        start = clock()
        tally = play_alone(player)
        rows, cpu = tally.rows_a_piece(), 1000 * (clock() - start) / tally.pieces
        yield f"{tally.name} alone: pieces", tally.pieces, True
        yield f"{tally.name} alone: rows a piece", rows, player != "bot7" or rows >= 0.75
        yield f"{tally.name} alone: CPU a piece, ms", cpu, player != "bot7" or cpu <= 150


def ladder(outside):
    """Have bot2 to bot5 play the level below, each at its own pace."""
    names = list(LEVELS)[:5]
    for lower, higher in zip(names, names[1:]):
        tally, _ = play_rounds(higher, lower)
        yield f"{higher} beats {lower}, of {len(SEEDS)}", tally.wins, tally.wins >= 14
        yield f"{higher}: pieces a second", 1000 * tally.pieces / tally.time, True
        yield f"{higher}: rows a piece", tally.rows_a_piece(), True


def strong(outside):
    """Have bot6 and bot7 play the level below, at one pace."""
    for higher, lower, target in ("bot6", "bot5", 18), ("bot7", "bot6", 14):
        yield from describe(play_rounds(higher, lower, SAME_PACE), target)


def rival(outside):
    """Have bot7 play the first outside bot, at bot7's pace."""
    if outside:
        our_start, their_start = time.process_time(), children_cpu()
        tallies = play_rounds("bot7", outside[0])
        seconds = time.process_time() - our_start, children_cpu() - their_start
        yield from describe(tallies, target=0)
        for tally, cpu in zip(tallies, seconds):
            yield f"{tally.name} in them: CPU a piece, ms", 1000 * cpu / tally.pieces, True


def describe(tallies, target):
    first, second = tallies
    yield f"{first.name} beats {second.name}, of {len(SEEDS)}", first.wins, first.wins >= target
    yield f"{second.name} beats {first.name}", second.wins, True
    for tally in tallies:
        yield f"{tally.name} in them: pieces a second", 1000 * tally.pieces / tally.time, True
        yield f"{tally.name} in them: rows a piece", tally.rows_a_piece(), True


def record_round(players, rules, seed, folder):
    terms = Terms(tetris.Setup(rules, seed=seed))
    referee = Referee(terms, players, Keeper(folder, keep=False), wait=True)
    referee.play_flat_out()
    return referee.round


def replays(outside):
    """Record rounds of every rule set and level, and see where --check ends them."""
    chance, agreed = random.Random(0), 0
    for seed in range(RECORDED_ROUNDS):
        players = chance.choice(list(LEVELS)), chance.choice(list(LEVELS)[:3])
        with tempfile.TemporaryDirectory() as folder:
            round = record_round(players, tetris.OUR_RULES[seed % 5], seed, folder)
            paths = [str(Path(folder, "1" + ending)) for ending in REPLAYS]
            lines = subprocess.check_output([sys.executable, ROOT / "tetris.py", "--check", *paths])
        games = [side.game for side in round.sides]
        ends = [{"file": path} | tetris.summarize(game) for path, game in zip(paths, games)]
        agreed += [json.loads(line) for line in lines.splitlines()] == ends
    figure = f"rounds that replay to their boards, of {RECORDED_ROUNDS}"
    yield figure, agreed, agreed == RECORDED_ROUNDS


def keys(outside):
    """Play against bot7 on a pty, and time each key until the left well shows it."""
    for window in (80, 24), (160, 48):
        delays = sorted(delay for seed in range(MATCHES) for delay in time_keys(window, seed))
        name = "{} keys at {}x{}".format(len(delays), *window)
        slow = delays[len(delays) * 99 // 100]
        yield f"{name}: median, ms", delays[len(delays) // 2], True
        yield f"{name}: 99th percentile, ms", slow, slow <= 10


def time_keys(window, seed):
    """Give each key's delay. A key that never shows counts as infinitely late."""
    import benchmark

    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import tetris_versus.command as it; "
    command = [sys.executable, "-c", start + "it.main()", "--right", "bot7", "--seed", str(seed)]
    one_piece = [benchmark.LEFT, benchmark.RIGHT] * (MOVES // 2) + [benchmark.DROP]
    taps, chance = [], random.Random(seed)
    with tempfile.TemporaryDirectory() as home, benchmark.Run(command, window, home) as run:
        run.listen(4)  # The countdown.
        for key in one_piece * PIECES:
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
        rows = screen.buffer.values()
        now = [sum(row[column].bg not in PAPERS for row in rows) for column in columns]
        if now != last:
            yield moment
        last = now


JOBS = {job.__name__: job for job in (alone, ladder, strong, rival, replays, keys)}


def main():
    jobs = "\n".join(f"  {name:8} {job.__doc__}" for name, job in JOBS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"jobs:\n{jobs}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("jobs", nargs="*", help="all, if none is named; keys needs Linux and pyte")
    parser.add_argument("--outside", action="append", default=[], metavar="tbp:COMMAND")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"unknown job {min(unknown)!r}")
    print("| figure | measured | |\n|---|---|---|")
    missed = False
    for name in options.jobs or JOBS:
        for figure, value, is_met in JOBS[name](options.outside):
            print(f"| {figure} | {value:.4g} | {'' if is_met else 'MISSED'} |", flush=True)
            missed = missed or not is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
