"""A pretend computer, so that a game is checked alike on every system, and with no waiting.

A case's keys are for the play itself. A student may put a title before the play and a farewell
after it, so in those two phases time is free, and whatever waits for a key is offered one.
A title can be written in many ways. It is over when the arrows among those keys move the block.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence

from common.loops import Stuck
from course_checker.pretend.screen import Screen

LINUX, WINDOWS = "linux", "win32"
TITLE, PLAY, FAREWELL = "title", "play", "farewell"
PATIENCE = 3000  # Pretend milliseconds that a call may go on for, after the last key.
LONGEST_SHOW = 120_000  # The same for one wait in a title or a farewell.
LONG_WAIT = 200  # A player notices it.
CTRL_C = "Ctrl-C"

# What each system sends for the keys that are more than their own character.
KEY_CODES = {
    LINUX: {
        "left": "\x1b[D", "right": "\x1b[C", "up": "\x1b[A", "down": "\x1b[B", "esc": "\x1b",
        "F1": "\x1bOP", "F5": "\x1b[15~", "Delete": "\x1b[3~", "Ctrl-Left": "\x1b[1;5D",
        "left, the other way": "\x1bOD", "right, the other way": "\x1bOC",
        "up, the other way": "\x1bOA", "down, the other way": "\x1bOB",
        "enter": "\n", "space": " ",
    },
    WINDOWS: {
        "left": "\xe0K", "right": "\xe0M", "up": "\xe0H", "down": "\xe0P", "esc": "\x1b",
        "F1": "\x00;", "F10": "\x00D", "Insert": "\xe0R", "keypad left": "\x00K",
        "keypad right": "\x00M", "keypad up": "\x00H", "keypad down": "\x00P",
        "a letter of another language": "\xe0", "enter": "\r", "space": " ",
    },
}  # fmt: skip
# Offered in turn until one does the trick: the likeliest first, and for a title none that quits.
TITLE_KEYS = [" ", "\n", "\r", "enter", "space", *"s1py", "down", "up", *"abcefghijklmortuvwxz23nd"]
OFFERED_KEYS = {
    TITLE: [key for other in TITLE_KEYS for key in ["left", "right", "left", other]],
    FAREWELL: ["q", "n", "\n", "\r", " ", "enter", "space", "esc", *"xe"],
}
OFFERED_LINES = {TITLE: ["1", "y", "", "Ada"], FAREWELL: ["n", "q", "", "no"]}  # For input().


class Overdue(Stuck):
    """Time ran out bit by bit. So a loop is at fault, and not the line that was running."""


def interrupt() -> None:
    raise KeyboardInterrupt


class Title:
    """Watches a game that has been started, to say when its play begins."""

    def __init__(self, block_column: Callable[[], object], then: Callable[[], None]) -> None:
        self.block_column, self.then = block_column, then
        self.columns: list[object] = []

    def is_over(self) -> bool:
        """Wait for a second move, since the first may be init_game's."""
        column = self.block_column()
        if self.columns[-1:] != [column]:
            self.columns.append(column)
        return len(self.columns) > 2


class Computer:
    """A screen, a clock that moves only when it is used, and keys that come at set times."""

    def __init__(self, system: str) -> None:
        """With no system, keys come whole. With one, they come as that system's codes."""
        self.system, self.screen = system, Screen()
        self.now = self.last_read = self.reading = 0.0
        self.is_watched = True  # Drawing takes most of the checker's time, so it can be left out.
        self.waited_unseen = False  # Has it waited long for a key, with nothing on the screen yet?
        self.is_over: Callable[[], bool] = lambda: False
        self.on_ctrl_c: Callable[[], object] = interrupt
        self.expect([], title=True)

    def expect(self, keys: Sequence[tuple[int, str]], title: bool, to_end: bool = False) -> None:
        """Begin a case. With `to_end`, the player lets go of these keys once the game is over."""
        self.to_end, self.cut_short = to_end, False
        self.keys = [(self.now + when, code) for when, key in keys for code in self.codes(key)]
        self.origin, self.last_key = self.now, self.now + max([0, *(when for when, _ in keys)])
        self.slept = self.longest_delay = self.longest_nap = 0.0
        self.screen.clears = 0
        self.before_last_key = Screen()
        self.last_frames: list[Screen] = []  # The screen at each wait of the farewell.
        self.clears_at_keys: list[int] = []
        self.title: Title | None = None
        self.enter(TITLE if title else PLAY)

    # ---- The three phases ----

    def enter(self, phase: str) -> None:
        self.phase, self.deadline = phase, max(self.now, self.last_key) + PATIENCE
        self.offered_keys = itertools.cycle(OFFERED_KEYS.get(phase, []))
        self.offered_lines = itertools.cycle(OFFERED_LINES.get(phase, []))

    def begin_farewell(self) -> None:
        self.cut_short = bool(self.keys)
        self.keys = [] if self.to_end else self.keys
        self.enter(FAREWELL)

    def follow_the_game(self) -> None:
        """Notice that the play has begun or ended, and outside it have a key on its way."""
        if self.title and self.title.is_over():
            self.title.then()
        if self.phase == PLAY and self.is_over():
            self.begin_farewell()
        if self.phase != PLAY and not self.keys:
            self.keys = [(self.now + 20, code) for code in self.codes(next(self.offered_keys))]

    def codes(self, key: str) -> Sequence[str]:
        return KEY_CODES[self.system].get(key, key) if self.system and key != CTRL_C else [key]

    # ---- Time ----

    def spend(self, milliseconds: float) -> None:
        if self.now < self.last_key <= self.now + milliseconds:
            self.before_last_key = self.screen.snapshot()
        self.now += milliseconds
        if self.now > self.deadline:
            raise self.too_late(milliseconds)

    def skip_minutes(self, minutes: int) -> None:
        """Move the clock on between two games, since it may be what seeds the dice."""
        self.reading += minutes * 61_234.5
        self.deadline = max(self.deadline, self.now + PATIENCE)

    def nap(self, seconds: float) -> None:
        """Be time.sleep, which no key can cut short."""
        self.sleep(seconds * 1000)
        if self.phase == PLAY:
            self.longest_nap = max(self.longest_nap, seconds * 1000)

    def too_late(self, last_wait: float) -> Stuck:
        if last_wait > PATIENCE:
            return Stuck(f"This waits for {last_wait / 1000:g} seconds.")
        if self.phase == FAREWELL:
            return Overdue("The game is over, and this loop goes on.")
        if self.title:
            return Overdue("This loop goes on, and neither Left nor Right ever moves the block.")
        if self.phase == PLAY and self.keys and self.keys[0][1].isprintable():
            return Overdue(f"This loop goes on, and the key {self.keys[0][1]!r} is never read.")
        seconds = (self.now - self.origin) // 1000
        return Overdue(f"This loop was still going after {seconds:g} seconds.")

    def sleep(self, milliseconds: float) -> None:
        if milliseconds < 0:
            raise ValueError("a time to wait must not be negative")
        self.follow_the_game()
        if self.phase == PLAY:
            self.slept += milliseconds
        elif 2 < milliseconds <= LONGEST_SHOW:
            self.deadline += milliseconds - 2  # Not quite free, or an endless show would hang us.
        if self.phase == FAREWELL and milliseconds:
            self.last_frames.append(self.screen.snapshot())
        self.spend(milliseconds)

    def clock(self) -> float:
        self.spend(1)  # Or a loop that only watches the clock would never end.
        gap, self.last_read = self.now - self.last_read, self.now
        # A student may have read the clock before the title, and that time is not the block's.
        self.reading += min(gap, 30) if self.phase == TITLE else gap
        return 5000 + self.reading / 1000

    # ---- The screen and the keyboard ----

    def write(self, text: object, color: int = 0) -> None:
        self.spend(0.05)
        if self.is_watched:
            self.screen.paper = color
            self.screen.write(str(text))

    def key_waiting(self, milliseconds: float) -> bool:
        self.waited_unseen |= LONG_WAIT <= milliseconds < math.inf and not self.screen.used
        self.follow_the_game()
        self.spend(1)
        until_key = self.keys[0][0] - self.now if self.keys else math.inf
        self.sleep(min(milliseconds, max(until_key, 0)))
        if until_key <= milliseconds and self.keys[0][1] == CTRL_C:
            self.keys.pop(0)
            self.begin_farewell()
            self.on_ctrl_c()
        return until_key <= milliseconds

    def read_key(self) -> str:
        self.follow_the_game()
        if not self.keys:
            raise Stuck("It waits for a key, and none is coming.")
        self.key_waiting(math.inf)
        when, key = self.keys.pop(0)
        if self.phase == PLAY:
            self.longest_delay = max(self.longest_delay, self.now - when)
            self.clears_at_keys.append(self.screen.clears)
        return key

    def read_line(self, prompt: object = "") -> str:
        self.sleep(20)
        if self.phase == PLAY:
            raise Stuck("It calls input(), which would wait for Enter.")
        return next(self.offered_lines)
