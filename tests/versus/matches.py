"""Short ways to set up a round, shared by these tests."""

import contextlib
import io
import json

import tetris
from player import Player
from tetris_versus.command import Screen, main
from tetris_versus.match.rules import Round, Terms
from tetris_versus.options import parse_options

LITTER = ("X.........",)  # Keeps a clear from emptying the board.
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
        self.screen = Screen(parse_options(["--listen", "127.0.0.1", *flags.split()]))
        show = tetris.Command("tetris-versus").show
        super().__init__(lambda: show(self.screen.options.given, self.screen.begin), **options)

    def begin(self, preferences, begin, program):
        super().begin(preferences, begin)

    @property
    def match(self):
        return self.screen.menu.match

    @property
    def round(self):
        return self.match.referee.round

    @property
    def words(self):
        """The screen's text without its layout, and without the wells on either side of a list."""
        frame = [row[2:3] if len(row) == 4 else row for row in self.app.draw()]
        return " ".join(tetris.frame_text(frame).replace("|", " ").split())

    def actions_of(self, index):
        return [action for _, action in self.round.sides[index].events if action != "end"]

    def lose(self, key="space"):
        """Sit out any countdown, pile pieces up, and wait until the results take keys."""
        return self.do(3001, [key] * 30, 1100)


DUO = "--right human --seed 1"
COUNTDOWN = 3001


def playing(flags=DUO, **options):
    return Versus(flags, **options).do(COUNTDOWN)


def write_keys(home, text):
    home.mkdir(exist_ok=True)
    (home / "versus.txt").write_bytes(text.encode())
