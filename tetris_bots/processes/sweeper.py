"""A process that removes a bot's scratch folder when the game ends, even if that is by a kill."""

import os
import shutil
import sys
from time import sleep

TRIES = 50
GAP = 0.1  # Seconds between tries. The bot may still be at work in the folder, for a moment.


def main(folder: str) -> None:
    """Wait for the game's end of our input to close, and then remove the folder."""
    sys.stdin.buffer.read()
    for _ in range(TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not os.path.exists(folder):
            return
        sleep(GAP)
