"""The coach's pages, whole, against the text files in screens/."""

from functools import cache

import pytest

import tetris
from coached import Coached
from made_up_games import keep_games, sloppy_sprint, typed
from snapshots import assert_as_it_was

# An O across a step, which covers two cells; then a T that is tapped to the wall.
BLUNDER = typed(
    "rules modern; pieces OT; row XXXXX.....; row XXXXX.....; 100 drop; "
    "200 left; 300 left; 400 left; 500 drop"
)
sprint = cache(sloppy_sprint)


def keep_sprints():
    for path in keep_games([sprint(key_gap=gap) for gap in (140, 60, 100)]):
        tetris.add_score(tetris.make_score(tetris.run_replay(path.read_bytes()), str(path), 0))


def review(flags="", **options):
    keep_sprints()
    return Coached(sprint(slow_piece=17), flags, **options).think()


def from_the_menu(label, flags="", **options):
    keep_sprints()
    return Coached(flags=flags, **options).choose(label).think()


def retry(flags="", **options):
    return Coached(BLUNDER, flags, **options).think().choose("Piece 1    O")


SCREENS = {
    "menu": Coached,
    "games": lambda: from_the_menu("Review a game", "--no-color"),
    "progress": lambda: from_the_menu("Progress"),
    "progress-tall": lambda: from_the_menu("Progress", "--no-color", window=(100, 40)),
    "review": review,
    "review-large": lambda: review("--no-color", window=(120, 40)),
    "review-small": lambda: review("--no-color", window=(50, 23)).tap("up up up"),
    "mistake": lambda: Coached(BLUNDER).think(),
    "retry": lambda: retry("--no-color"),
    "answer": lambda: retry().tap("space"),
    "answer-small": lambda: retry("--no-color", window=(50, 23)).tap("?"),
    "drill": lambda: Coached(BLUNDER).think().choose("T ").tap("left left left space"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    assert_as_it_was(SCREENS[name](), name, beside=__file__)
