"""Short ways to set up a round, shared by these tests."""

import contextlib
import io
import json

import tetris
from tetris_versus.command import main
from tetris_versus.rules import Round, Terms

FOUR_READY = ("XXXXX.XXXX",) * 4  # An I that is turned once, and dropped, clears these.


def new_round(rules="modern", handicap=(0, 0), **setup):
    return Round(Terms(tetris.Setup(tetris.RULES[rules], **setup), handicap=handicap))


def press(round, index, time, actions):
    for action in actions.split():
        round.play(index, time, action)


def garbage(side):
    """List the time and the hole of each row that has risen."""
    return [(time, int(it.split()[1])) for time, it in side.events if it.startswith("garbage")]


def headless(flags):
    """Give the outcomes that --headless prints."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main(["--headless", *flags.split()]) == 0
    return [json.loads(line) for line in output.getvalue().splitlines()]


def replayed(path):
    return tetris.summarize(tetris.run_replay(tetris.read_file(str(path))))
