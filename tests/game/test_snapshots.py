"""Every page and layout, whole, against the text files in screens/.

After a change that is meant, run the tests with UPDATE_SCREENS=1 and read the difference in git.
"""

import os
import re
import string
from pathlib import Path

import pytest

import tetris
from player import Player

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


def map_of_styles(frame):
    """Draw the frame again with a letter for each style, and list what the letters mean."""
    styles = sorted({style for row in frame for line in row for _, style in line} - {""})
    letters = dict(zip(styles, string.ascii_letters))
    rows = ["".join(letters.get(style, " ") for _, style in sum(row, ())) for row in frame]
    key = [f"{letter} = {style}" for style, letter in letters.items()]
    return ["", *(row.rstrip() for row in rows), "", *key] if styles else []


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen_is_as_it_was(name):
    player, path = SCREENS[name](), Path(__file__).parent / "screens" / f"{name}.txt"
    text = re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", player.text)
    text = re.sub(r"(YYYY-MM-DD[\s|]+)\d\d:\d\d", r"\1HH:MM", text)
    text = "\n".join([text, *map_of_styles(player.app.draw())]) + "\n"
    if os.environ.get("UPDATE_SCREENS"):
        path.write_bytes(text.encode())
    assert text == path.read_text()
    lines = player.text.split("\n")
    assert max(map(len, lines)) <= player.window[0] and len(lines) <= player.window[1]
