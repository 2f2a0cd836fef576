"""A driver for each system, which runs a program on a real console and reads the screen."""

import time

PATIENCE = 30  # Seconds. Only a failing test waits this long.


class Driver:
    """Each system supplies press, text, backgrounds, modes, status, kill and close."""

    FLAGS = ()  # What the game needs in order to draw on this console.

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            text = self.text()
            if condition(text):
                return text
            assert time.monotonic() < deadline, f"still waiting, and the screen shows:\n{text}"
            time.sleep(0.01)

    def wait_for(self, wanted):
        return self.wait_until(lambda text: wanted in text)

    def wait_without(self, unwanted):
        return self.wait_until(lambda text: unwanted not in text)

    def wait_for_exit(self):
        self.wait_until(lambda text: self.status() is not None)
        self.text()
        return self.status()

    def quit(self):
        self.press("q")
        assert self.wait_for_exit() == 0
