"""The pages of a match, whole, against the text files in screens/."""

import pytest

import tetris
from matches import DUO, FOUR_READY, LITTER, Versus, playing
from snapshots import assert_as_it_was


def attacked(flags="", **options):
    """The left has cleared four rows, which wait beside the right's well."""
    versus = playing(f"{DUO} {flags}", **options).do("enter", 700)
    game = versus.round.sides[0].game
    tetris.set_board(game, [*LITTER, *FOUR_READY])
    tetris.spawn_block(game, "I")
    return versus.do("w", "space", 600)


def lost(flags="", **options):
    return playing(f"{DUO} {flags}", **options).do("enter", 2000).lose()


SCREENS = {
    "menu": lambda: Versus().choose("Rules", key=None),
    "join": lambda: Versus().choose("Join a match"),
    "ready": lambda: Versus(f"{DUO} --handicap left=3 --rounds 2 --no-color").do(1200),
    "attack": attacked,
    "attack-wide": lambda: attacked("--no-color", window=(120, 30)),
    "attack-doubled": lambda: attacked("--no-color", window=(160, 48)),
    "classic": lambda: playing(f"{DUO} --rules classic --ghost yes").do("space", 500, "enter"),
    "too-low": lambda: attacked(window=(80, 20)),
    "quit": lambda: attacked("--no-color").do("q"),
    "results": lost,
    "results-undecided": lambda: lost("--rounds 2 --no-color", window=(120, 30)),
    "viewer": lambda: lost("--no-color").choose("Watch it").do(1500),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    assert_as_it_was(SCREENS[name](), name, beside=__file__)
