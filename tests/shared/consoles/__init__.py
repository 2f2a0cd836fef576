"""A driver for each system, which runs a program on a real console and reads the screen.

A look at the screen can come in the middle of a frame, and a frame is not written from top to
bottom. So a test waits for all that it wants to see, and asserts only once nothing is being drawn.
"""

import time
from typing import NamedTuple

PATIENCE = 30  # Seconds. Only a failing test waits this long.


class Spot(NamedTuple):
    """One character on the screen. Each driver has its own names for the colours."""

    character: str
    ink: object
    paper: object


class Driver:
    """Each system supplies press, resize, text, spots, modes, unread, status, kill and close."""

    FLAGS = ()  # What the game needs in order to draw on this console.

    def wait_until(self, condition):
        start = time.monotonic()
        while True:
            text = self.text()
            if condition(text):
                return text
            waited = time.monotonic() - start
            assert waited < PATIENCE, f"still waiting, and the screen shows:\n{text}"
            time.sleep(min(0.002 + waited / 10, 0.02))  # Each look takes time from the program.

    def wait_for(self, *wanted):
        return self.wait_until(lambda text: all(words in text for words in wanted))

    def wait_without(self, unwanted):
        return self.wait_until(lambda text: unwanted not in text)

    def wait_until_read(self):
        """Wait until the program has taken all that was typed."""
        self.wait_until(lambda text: not self.unread())

    def catch_up(self):
        """Open and close the debug panel. By then all earlier keys are played, and drawn whole."""
        self.press("7", "tab")  # 7 means nothing, but shows that Tab is not being held down.
        self.wait_for("state: ")
        self.press("7", "tab")
        return self.wait_without("state: ")

    def wait_for_exit(self):
        self.wait_until(lambda text: self.status() is not None)
        self.text()
        return self.status()

    def quit(self):
        self.press("q")
        assert self.wait_for_exit() == 0, self.text()

    def given_back_after_cls(self):
        """Are the modes as they were, but for what the system's own `cls` or `clear` changes?"""
        return self.modes() == self.modes_before

    def backgrounds(self, character):
        """Give the colours on which a character is drawn."""
        return {spot.paper for row in self.spots() for spot in row if spot.character == character}
