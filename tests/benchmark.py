"""Measure the copied tetris.py beside two peers, each from outside and in the same way.

    apt-get install vitetris
    python tests/benchmark.py

It needs Linux, for /proc. It makes a scratch environment with tetris-tui 1.0.0, and runs both
Python games in it. The exit status is 1 if a target is missed. docs/speed.md explains each figure.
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
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
ROUNDS, STARTS, MOVES, IDLE_SECONDS = 3, 61, 40, 5
QUIET = 0.004  # Output that follows within this many seconds belongs to the same frame.


class Run:
    """One game on a pty of its own."""

    def __init__(self, command, window, home):
        self.window, self.chunks = window, []
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", window[1], window[0], 0, 0))
        env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": home, "PATH": os.defpath}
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
        while b"score" not in b"".join(data for _, data in self.chunks).lower():
            self.listen(0.001)
        return 1000 * (self.chunks[-1][0] - self.started)

    def status(self, field):
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field))

    def wakeups(self):
        self.listen(0.3)
        before = self.status("voluntary_ctxt_switches")
        self.listen(IDLE_SECONDS)
        return (self.status("voluntary_ctxt_switches") - before) / IDLE_SECONDS

    def moves(self):
        """Tap left and right, and give the delay and the size of each first changed frame."""
        taps = []
        for number in range(MOVES):
            taps.append(time.perf_counter())
            os.write(self.master, RIGHT if number % 2 else LEFT)
            self.listen(0.11 + number % 7 * 0.003)  # Uneven, or it keeps step with a 60 Hz loop.
        changes = list(changed_frames(self.chunks, self.window))
        for tap, following in zip(taps, taps[1:]):
            for moment, size in changes:
                if tap < moment < following:
                    yield 1000 * (moment - tap), size
                    break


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
                for delay, size in run.moves():
                    note(name, delay=delay, size=size)
                note(name, wakeups=run.wakeups())
                os.write(run.master, b"p")
                note(name, paused=run.wakeups(), memory=run.status("VmHWM") / 1024)
    return {
        name: {key: median(values) for key, values in sample.items()}
        for name, sample in samples.items()
    }


def report(results):
    """Print the figures and the targets, and return whether all were met."""
    columns = {
        "delay": "key to frame, ms", "size": "bytes a move", "wakeups": "wake-ups/s",
        "paused": "paused", "start": "start, ms", "memory": "peak MiB",
    }  # fmt: skip
    print("| game |", " | ".join(columns.values()), "|\n|" + "---|" * (len(columns) + 1))
    for name, result in results.items():
        print(f"| {name} |", " | ".join(f"{result[key]:.4g}" for key in columns), "|")
    ours, vitetris, tui = results["classic"], results["vitetris"], results["tetris-tui"]
    targets = [
        ("key to frame / vitetris", ours["delay"] / vitetris["delay"], 3),
        ("key to frame / tetris-tui", ours["delay"] / tui["delay"], 0.1),
        ("bytes a move / vitetris", ours["size"] / vitetris["size"], 0.75),
        ("wake-ups a second, idle", ours["wakeups"], 3),
        ("wake-ups a second, paused", ours["paused"], 0),
        ("start / tetris-tui", ours["start"] / tui["start"], 1.25),
        ("peak memory / tetris-tui", ours["memory"] / tui["memory"], 1.25),
    ]
    print("\n| target | measured | at most | |\n|---|---|---|---|")
    for name, value, limit in targets:
        print(f"| {name} | {value:.2f} | {limit} | {'met' if value <= limit else 'MISSED'} |")
    return all(value <= limit for _, value, limit in targets)


def time_check(game, folder):
    """Time --check on a game by the bot, and on one that is ten times as long."""
    print("\n| --check | events | seconds | events a second |\n|---|---|---|---|")
    for rules in ("classic", "modern"):
        for lines in (500, 5000):
            replay = Path(folder, f"{rules}-{lines}.txt")
            flags = f"--headless --rules {rules} --seed 1 --lines {lines} --record".split()
            bot = [sys.executable, ROOT / "classroom" / "bot.py", *flags, replay]
            subprocess.run(bot, check=True, capture_output=True)
            events = sum(line[0].isdigit() for line in replay.read_text().splitlines())
            seconds = median(time_command([*game, "--check", replay]) for _ in range(5))
            print(f"| {rules} | {events:,} | {seconds:.2f} | {events / seconds:,.0f} |")


def time_command(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def benchmark(folder):
    """Run inside the scratch environment."""
    game = [sys.executable, shutil.copy(ROOT / "tetris.py", folder)]
    usual = (100, 30)
    games = {
        "classic": (game, usual),
        "vitetris": ([find_vitetris(), "-nomenu"], usual),
        "tetris-tui": ([Path(sys.executable).with_name("terminal-tetris")], usual),
        "classic, with a flag": ([*game, "--level", "1"], usual),
        "modern": ([*game, "--rules", "modern"], usual),
        "classic, 100x100": ([*game, "--size", "100x100"], (260, 110)),
    }
    met = report(measure(games, folder))
    time_check(game, folder)
    return 0 if met else 1


def find_vitetris():
    path = shutil.which("vitetris") or shutil.which("vitetris", path="/usr/games")
    return path or sys.exit("The benchmark needs vitetris: apt-get install vitetris")


def main():
    if sys.argv[1:2] == ["--inside"]:
        return benchmark(sys.argv[2])
    find_vitetris()
    with tempfile.TemporaryDirectory() as folder:
        venv.create(Path(folder, "env"), with_pip=True, symlinks=True)
        python = Path(folder, "env", "bin", "python")
        subprocess.check_call([python, "-m", "pip", "install", "-q", "tetris-tui==1.0.0", "pyte"])
        return subprocess.call([python, __file__, "--inside", folder])


if __name__ == "__main__":
    sys.exit(main())
