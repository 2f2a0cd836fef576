"""Short ways to set up a round, shared by these tests."""

import contextlib
import io
import json
from functools import partial

import tetris
from player import Player
from tetris_versus.command import begin, main
from tetris_versus.match.rules import Round, Terms
from tetris_versus.options import parse_options
from tetris_versus.pages.current_match import CurrentMatch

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


class Versus(Player):
    """The command's real pages, on a console and a clock that a test moves by hand."""

    def __init__(self, flags="", **options):
        self.current = CurrentMatch(parse_options(["--listen", "127.0.0.1", *flags.split()]))
        preferences = tetris.Preferences(self.current.options.game_flags())
        super().__init__(lambda: self.begin(preferences, partial(begin, self.current)), **options)

    @property
    def round(self):
        return self.current.referee.round

    def actions_of(self, index):
        return [action for _, action in self.round.sides[index].events if action != "end"]

    def lose(self, key="space"):
        """Sit out any countdown, pile pieces up, and wait until the results take keys."""
        return self.do(3001, [key] * 30, 1100)
