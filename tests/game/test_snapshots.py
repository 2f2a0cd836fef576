"""Every page and layout, whole, against the text files in screens/."""

import pytest

import tetris
from player import Player
from snapshots import assert_as_it_was

OPENING = "c left left left space right right right right space up space z left left"


def playing(rules, mode="marathon", flags="--no-color", **options):
    player = Player(f"--rules {rules} --mode {mode} --seed 5 {flags}", **options)
    keys = OPENING.replace("space", "enter") if rules == "csharp" else OPENING
    return player.do(*[step for key in keys.split() for step in (key, 170)])


def finished(**options):
    return playing("modern", **options).do(*["space"] * 15, 600)


def with_games(**options):
    player = finished(**options).do("r", "space", "left", "space", "r", "space")
    return player.do("m").choose("Games")


def dug():
    player = Player("--no-color --rules classic --mode dig --seed 1")
    player.game.board.update(dict.fromkeys(range(19), "." * 10) | {19: "XXX....XXX"})
    player.game.piece, player.game.shape = "I", tetris.CLASSIC.shapes["I"][0]
    return player.do("down", 4560, "space")


SCREENS = {
    **{rules: lambda rules=rules: playing(rules) for rules in tetris.RULES},
    **{
        f"{rules}-50x23": lambda rules=rules: playing(rules, "sprint", window=(50, 23))
        for rules in tetris.RULES
    },
    "modern-tmux": lambda: playing("modern", "ultra", window=(80, 23)),
    "modern-doubled": lambda: playing("modern", window=(160, 48)),
    "classic-doubled": lambda: playing("classic", window=(160, 48)),
    "modern-colour": lambda: playing("modern", flags=""),
    "classic-colour": lambda: playing("classic", flags=""),
    "modern-8-colours": lambda: playing("modern", flags="", palette=8),
    "too-small": lambda: playing("modern", window=(40, 12)),
    "ready": lambda: Player("--rules modern --mode dig --seed 5 --no-color"),
    "paused": lambda: playing("classic").do("d", "p"),
    "flash": lambda: Player("--no-color", "pieces I; row X.........; row XXX....XXX").do("space"),
    "menu": lambda: playing("modern").type("m down down"),
    "menu-colour": lambda: playing("modern", flags="").type("m down down"),
    "keys": lambda: playing("modern", window=(50, 23)).do("?"),
    "settings": lambda: playing("modern", window=(50, 23)).do("m").choose("Settings"),
    "game-over": lambda: finished(window=(50, 23)),
    "finished": dug,
    "games": lambda: with_games(window=(50, 23)),
    "games-wide": with_games,
    "one-game": lambda: with_games(window=(50, 23)).do("enter"),
    "viewer": lambda: finished().choose("Watch").do(1500),
    "viewer-50x23": lambda: finished(window=(50, 23)).choose("Watch").do(1500),
    "viewer-keys": lambda: finished(window=(50, 23)).choose("Watch").do("?"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    assert_as_it_was(SCREENS[name](), name, beside=__file__)
