"""Plays a game beside a right one, on the same keys and clock, to see what a player would notice.

It uses the checker's pretend computer, and none of its checks.
"""

import random
import re
from bisect import bisect
from contextlib import suppress
from functools import cache

from course_checker.loading.game_run import Game
from course_checker.loading.sources import MAIN, Source
from course_checker.loading.working_folder import left_as_found, log_lines, own_paths
from course_checker.pretend.computer import CTRL_C, LINUX, WINDOWS
from course_checker.pretend.screen import WELL_WIDTH

MOMENT = 80  # Milliseconds by which a frame may be early or late, unnoticed.
# The keys that each step brings, the commoner ones several times.
KEYS = {
    3: ["left", "right", "down"] * 3 + ["v"], 6: [" "] * 2, 7: ["up", "up", "a"], 9: ["p"],
    10: ["d"], 11: ["F1", "A"],
}  # fmt: skip
GAPS = [0, 0, 0, 150, 150, 400, 700, 1300, 2600]
SCRIPTS = [("", 1), ("", 2), ("", 3), ("", 4), (LINUX, 5), (WINDOWS, 6)]  # A system and a seed.


def script(step, seed):
    """Give keys with their times. A pause is soon ended, and the game is lost or given up."""
    chance, keys, now = random.Random(seed), [], 170
    choices = [key for first, names in KEYS.items() if first <= step for key in names]
    for _ in range(45):
        key = chance.choice(choices)
        for name in ["p", chance.choice(choices[:-3]), "p", "v"] if key == "p" else [key]:
            keys += [(now, name)] * (chance.choice([1, 1, 5]) if name in ("left", "right") else 1)
            now += chance.choice(GAPS)
    ending = [" "] * 25 if seed % 2 and step >= 6 else ["esc" if step >= 11 else "q"]
    return [*keys, *((now, key) for key in [*ending, "p", "left", "v"]), (now + 1500, CTRL_C)]


def set_scene(game, step, seed):
    """Rows that are full, or nearly, bring clears and a new level without any skill."""
    chance = random.Random(seed)
    if step >= 8:
        for row in range(12, 20):
            gaps = [] if row in (12 + seed, 13 + seed, 19) else chance.choice([[4], [3, 4, 5]])
            game["board"][row][:] = [0 if column in gaps else 1 + row % 7 for column in range(10)]
        game["lines"] = 4


def as_seen(screen):
    """The pages leave the panel's layout and the shades of the colours to the student."""
    lines = screen.lines()
    well = [line[:WELL_WIDTH] for line in lines]
    panel = sorted(filter(None, (line[WELL_WIDTH:].replace(" .", "  ").strip() for line in lines)))
    shades = {0: 0}
    spots = sorted((x >= WELL_WIDTH, y, x, *spot) for (y, x), spot in screen.spots.items())
    papers = [(mark, shades.setdefault(paper, len(shades))) for *_, mark, paper in spots if paper]
    return "\n".join(well).rstrip(), panel, papers, screen.cursor_shown


class Recording:
    """One game: its frames, each with the time at which it came to rest, and how it ended."""

    def __init__(self, source, step, system, seed):
        self.game = Game({MAIN: Source("game.py", source.encode())}, system)
        self.times, self.frames, self.scene = [], [], (step, seed)
        computer = self.game.computer
        self.spend, computer.spend = computer.spend, self.watch
        computer.expect(script(step, seed), title=False)
        random.seed(seed)
        with left_as_found(own_paths()), self.game.running():
            self.ending = [self.play(), as_seen(computer.screen), self.game.system.modes[:4]]
            self.ending += [line for line in log_lines() if not re.match("key.*paused", line)]

    def play(self):
        try:
            with suppress(KeyboardInterrupt, SystemExit):
                self.game.load()
                self.game.start()
        except BaseException as error:
            return type(error).__name__
        return ""

    def watch(self, milliseconds):
        if milliseconds > 2:
            if not self.times:
                set_scene(self.game, *self.scene)
            screen = self.game.computer.screen
            if not self.times or screen.spots != self.last_spots:
                self.last_spots = dict(screen.spots)
                self.times.append(self.game.computer.now)
                self.frames.append(as_seen(screen))
        self.spend(milliseconds if milliseconds >= 1 else 0)  # Drawing takes no time here.

    def frames_around(self, time):
        first = max(bisect(self.times, time - MOMENT) - 1, 0)
        return self.frames[first : bisect(self.times, time + MOMENT)]

    def differs_from(self, other):
        shown = zip(self.times, self.frames)
        return any(frame not in other.frames_around(time) for time, frame in shown)


right_recording = cache(Recording)


def plays_differently(source, right_source, step):
    for system, seed in SCRIPTS if step >= 11 else SCRIPTS[:4]:
        game = Recording(source, step, system, seed)
        right = right_recording(right_source, step, system, seed)
        if game.ending != right.ending or game.differs_from(right) or right.differs_from(game):
            return True
    return False
