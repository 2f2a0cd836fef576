"""Measure tetris.py beside two peers, each from outside and in the same way.

    apt-get install vitetris
    python tools/benchmark.py [an earlier tetris.py, to measure in the same run]

It needs Linux, for /proc. It installs the game and tetris-tui 1.0.0 in a scratch environment, and
runs both there. The exit status is 1 if a figure is over its limit. docs/speed.md explains each.
"""

import fcntl
import os
import random
import select
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import time
import venv
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
LEFT, RIGHT, UP, DROP = b"\x1b[D", b"\x1b[C", b"\x1b[A", b" "
USUAL, DOUBLED, KEPT = (100, 30), (160, 48), (0, 1000, 10_000)
ROUNDS, STARTS, PIECES, MOVES, TURNS, IDLE_SECONDS = 3, 21, 5, 4, 4, 3
RULE_SETS = "classic", "modern"
QUIET = 0.004  # Output that follows within this many seconds belongs to the same frame.
PATIENCE = 60  # Seconds, after which a word that has not come never will.
KINDS = {LEFT: "move", RIGHT: "move", UP: "turn", DROP: "drop"}
KEY_COLUMNS = {
    "move": "move, ms", "turn": "turn, ms", "drop": "drop, ms",
    "move cpu": "move, CPU ms", "turn cpu": "turn, CPU ms", "drop cpu": "drop, CPU ms",
}  # fmt: skip
COLUMNS = {
    "move size": "bytes a move", "wakeups": "wake-ups/s", "paused": "paused",
    "start": "start, ms", "memory": "peak MiB",
}  # fmt: skip
KEPT_COLUMNS = {"start": "start, ms", "menu": "menu, ms", "games": "games, ms", "memory": "MiB"}
RATIOS = [  # A figure, whose it is, against whose, and at most.
    *((key, name, "vitetris", 3.5) for key in ("move", "turn", "drop") for name in RULE_SETS),
    ("move size", "classic", "vitetris", 0.6),
    ("move size", "modern", "vitetris", 1),
    ("start", "installed", "tetris-tui", 0.8),
    ("memory", "installed", "tetris-tui", 0.9),
    ("start", "classic", "tetris-tui", 1.9),
    ("memory", "classic", "tetris-tui", 1.7),
    ("start", "1,000 kept", "0 kept", 1.25),
    ("start", "10,000 kept", "0 kept", 1.25),
]


class Run:
    """One game on a pty of its own."""

    def __init__(self, command, window, home):
        self.window, self.chunks = window, []
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", window[1], window[0], 0, 0))
        env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PATH": os.defpath}
        env |= {"HOME": home, "TETRIS_HOME": home}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=env, start_new_session=True
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def listen(self, seconds):
        """Keep what the game writes, with the time at which it came."""
        end = time.perf_counter() + seconds
        while select.select([self.master], [], [], max(0, end - time.perf_counter()))[0]:
            data = os.read(self.master, 65536)
            self.chunks.append((time.perf_counter(), data))

    def first_frame(self):
        return self.wait_for(b"score", self.started)

    def wait_for(self, word, since):
        """Give the milliseconds from a moment until a word was written."""
        while word not in b"".join(data for at, data in self.chunks if at > since).lower():
            if time.perf_counter() > since + PATIENCE:
                sys.exit(f"{self.process.args} never wrote {word!r}")
            self.listen(0.001)
        return 1000 * (self.chunks[-1][0] - since)

    def time_keys(self, keys, word):
        self.listen(0.9)  # Longer than a key repeat's delay.
        since = time.perf_counter()
        os.write(self.master, keys)
        return self.wait_for(word, since)

    def status(self, field):
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field))

    def wakeups(self):
        self.listen(0.3)
        before = self.status("voluntary_ctxt_switches")
        self.listen(IDLE_SECONDS)
        return (self.status("voluntary_ctxt_switches") - before) / IDLE_SECONDS

    def cpu_time(self):
        """Give the milliseconds for which all of the game's threads have run so far."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e6

    def moves(self):
        """Move several pieces, and give the figures of each key's first changed frame."""
        keys = [DROP, *[LEFT, RIGHT] * (MOVES // 2), *[UP] * TURNS] * PIECES
        taps = [self.tap(key, number) for number, key in enumerate(keys)]
        changes = list(changed_frames(self.chunks, self.window))
        for kind, tap, following, cpu in taps:
            for moment, size in changes:
                if tap < moment < following:
                    yield {kind: 1000 * (moment - tap), f"{kind} size": size, f"{kind} cpu": cpu}
                    break

    def tap(self, key, number):
        """Tap a key. Give its kind, when it began and ended, and the CPU time between."""
        cpu, tap = self.cpu_time(), time.perf_counter()
        os.write(self.master, key)  # From the first drop on, each key goes to the disk too.
        self.listen(0.11 + number % 7 * 0.003)  # Uneven, or it keeps step with a 60 Hz loop.
        figures = KINDS[key], tap, time.perf_counter(), self.cpu_time() - cpu
        self.listen(0.3 if key == DROP else 0)
        return figures


def changed_frames(chunks, window):
    """Give the end time and size of each burst of output that changes more than a number."""
    import pyte

    screen = pyte.Screen(*window)
    stream, last, size = pyte.ByteStream(screen), {}, 0
    for (moment, data), (following, _) in zip(chunks, [*chunks[1:], (float("inf"), b"")]):
        stream.feed(data)
        size += len(data)
        if following - moment > QUIET:
            rows = {row: artwork(screen.buffer[row]) for row in screen.dirty}
            if any(last.get(row) != cells for row, cells in rows.items()):
                yield moment, size
            last.update(rows)
            screen.dirty.clear()
            size = 0


def artwork(row):
    return {column: cell for column, cell in row.items() if not cell.data.isdigit()}


def measure(games, home):
    """Take turns among the games, so that a busy moment on the machine falls on all alike."""
    samples = {name: {} for name in games}

    def note(name, **values):
        for key, value in values.items():
            samples[name].setdefault(key, []).append(value)

    for _ in range(STARTS):
        for name, (command, window) in random.sample(list(games.items()), len(games)):
            with Run(command, window, home) as run:
                note(name, start=run.first_frame())
    for _ in range(ROUNDS):
        for name, (command, window) in games.items():
            with Run(command, window, home) as run:
                run.first_frame()
                run.listen(4 if name == "vitetris" else 0.5)  # It counts down before it plays.
                for figures in run.moves():
                    note(name, **figures)
                note(name, wakeups=run.wakeups())
                os.write(run.master, b"p")
                note(name, paused=run.wakeups(), memory=run.status("VmHWM") / 1024)
    return {
        name: {key: median(values) for key, values in sample.items()}
        for name, sample in samples.items()
    }


def measure_kept(game, folder):
    """Time the first frame and the pages, and weigh the game, in ever fuller folders."""
    homes = {count: fill_home(Path(folder, f"kept-{count}"), count) for count in KEPT}
    samples = {count: [] for count in KEPT}
    for _ in range(STARTS):
        for count, home in homes.items():
            with Run(game, USUAL, home) as run:
                samples[count].append(run.first_frame())
    results = {}
    for count, home in homes.items():
        with Run(game, USUAL, home) as run:
            run.first_frame()
            results[f"{count:,} kept"] = {
                "start": median(samples[count]),
                "menu": run.time_keys(b"m", b"continue"),
                "games": run.time_keys(UP * 3 + b"\r", b"latest" if count else b"yet"),
                "memory": run.status("VmHWM") / 1024,
            }
    return results


def fill_home(home, count):
    """Have the game itself keep a tenth of so many games unfinished, and rank the others."""
    sys.path.insert(0, str(ROOT))
    import tetris

    os.environ["TETRIS_HOME"] = str(home)
    for number in range(count):
        setup = tetris.Setup(tetris.OUR_RULES[number % 5], seed=number)
        replay = tetris.format_setup(setup) + "0 drop\n" * (40 if number % 10 else 3)
        kept = tetris.open_replay(replay.encode(), tetris.new_name())
        kept.close(tetris.UNFINISHED)
        kept.save()
        tetris.note_played(kept.path)
    return str(home)


def print_table(results, columns):
    print("\n| |", " | ".join(columns.values()), "|\n|" + "---|" * (len(columns) + 1))
    for name, result in results.items():
        print(f"| {name} |", " | ".join(f"{result[key]:.4g}" for key in columns), "|")


def list_targets(results):
    """Give each target's name, what was measured, and its limit."""
    for figure, name, peer, limit in RATIOS:
        yield f"{figure}: {name} / {peer}", results[name][figure] / results[peer][figure], limit
    for name in RULE_SETS:
        yield f"wake-ups a second: {name}", results[name]["wakeups"], 1
        yield f"wake-ups a second, paused: {name}", results[name]["paused"], 0
    for name in "1,000 kept", "10,000 kept":
        kept = results[name]
        yield f"slowest page, ms: {name}", max(kept["menu"], kept["games"]), 200
        yield f"more memory, MiB: {name}", kept["memory"] - results["0 kept"]["memory"], 5


def report(results):
    """Print the targets, and return whether all were met."""
    targets = list(list_targets(results))
    print("\n| target | measured | at most | |\n|---|---|---|---|")
    for name, value, limit in targets:
        print(f"| {name} | {value:.2f} | {limit} | {'' if value <= limit else 'OVER'} |")
    return all(value <= limit for _, value, limit in targets)


def bots_game(folder, rules, lines):
    replay = Path(folder, f"{rules}-{lines}.txt")
    flags = f"--headless --rules {rules} --seed 1 --lines {lines} --record".split()
    bot = [sys.executable, ROOT / "classroom" / "bot.py", *flags, replay]
    subprocess.run(bot, check=True, capture_output=True)
    return replay


def time_undo(game, folder):
    """Time U, from the key until the screen says READY, late in the bot's games."""
    print("\n| undo | ms |\n|---|---|")
    for rules in RULE_SETS:
        for lines in (200, 2000):
            command, times = [*game, "--resume", bots_game(folder, rules, lines)], []
            for _ in range(5):
                with Run(command, USUAL, folder) as run:
                    run.first_frame()
                    times.append(run.time_keys(b"u", b"ready"))
            print(f"| {rules}, {lines:,} lines | {median(times):.0f} |")


def time_first_keys(game, folder):
    """Time the first keys. The very first comes while 10,000 scores are being read."""
    home = Path(folder, "heavy")
    home.mkdir()
    entry = "tetris-score 1 classic marathon {0} 0 9000 12 2026-01-01 2026-01-01-120000-{0}.txt\n"
    scores = random.sample(range(10_000), 10_000)
    Path(home, "scores.txt").write_text("".join(map(entry.format, scores)))
    delays = []
    for _ in range(5):
        with Run(game, USUAL, str(home)) as run:
            run.first_frame()
            since = time.perf_counter()
            os.write(run.master, b"p")
            delays.append(run.wait_for(b"paused", since))
    print(f"\nThe first key, with 10,000 scores: {median(delays):.0f} ms")


def time_check(game, folder):
    """Time --check on a game by the bot, and on one that is ten times as long."""
    print("\n| --check | events | seconds | events a second |\n|---|---|---|---|")
    for rules in RULE_SETS:
        for lines in (500, 5000):
            replay = bots_game(folder, rules, lines)
            events = sum(line[0].isdigit() for line in replay.read_text().splitlines())
            seconds = median(time_command([*game, "--check", replay]) for _ in range(5))
            print(f"| {rules} | {events:,} | {seconds:.2f} | {events / seconds:,.0f} |")


def time_command(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def benchmark(folder, earlier=None):
    """Run inside the scratch environment."""
    game = [sys.executable, shutil.copy(ROOT / "tetris.py", folder)]
    modern, programs = [*game, "--rules", "modern"], Path(sys.executable).parent
    games = {
        "classic": (game, USUAL),
        "modern": (modern, USUAL),
        "classic, doubled": (game, DOUBLED),
        "modern, doubled": (modern, DOUBLED),
        "installed": ([programs / "tetris"], USUAL),
        "tetris.pyz": ([sys.executable, make_archive(folder)], USUAL),
        "vitetris": ([find_vitetris(), "-nomenu"], USUAL),
        "tetris-tui": ([programs / "terminal-tetris"], USUAL),
    }
    if earlier:
        games["earlier classic"] = [sys.executable, earlier], USUAL
        games["earlier modern"] = [sys.executable, earlier, "--rules", "modern"], USUAL
    played, kept = measure(games, folder), measure_kept(game, folder)
    print_table(played, KEY_COLUMNS)
    print_table(played, COLUMNS)
    print_table(kept, KEPT_COLUMNS)
    met = report(played | kept)
    time_first_keys(game, folder)
    time_undo(game, folder)
    time_check(game, folder)
    return 0 if met else 1


def make_archive(folder):
    maker = [sys.executable, ROOT / "tools" / "make_pyz.py"]
    subprocess.run(maker, cwd=folder, check=True, capture_output=True)
    return Path(folder, "tetris.pyz")


def find_vitetris():
    path = shutil.which("vitetris") or shutil.which("vitetris", path="/usr/games")
    return path or sys.exit("The benchmark needs vitetris: apt-get install vitetris")


def main():
    if sys.argv[1:2] == ["--inside"]:
        return benchmark(*sys.argv[2:])
    find_vitetris()
    with tempfile.TemporaryDirectory() as folder:
        venv.create(Path(folder, "env"), with_pip=True, symlinks=True)
        python = Path(folder, "env", "bin", "python")
        source = shutil.copytree(ROOT, Path(folder, "source"), ignore=shutil.ignore_patterns(".*"))
        packages = "tetris-tui==1.0.0", "pyte", source  # A copy, since building leaves litter.
        subprocess.check_call([python, "-m", "pip", "install", "-q", *packages])
        return subprocess.call([python, __file__, "--inside", folder, *sys.argv[1:2]])


if __name__ == "__main__":
    sys.exit(main())
