"""Read what a game has left in the player's folder, or on the screen."""

import re
from pathlib import Path

import tetris
from helpers import actions_in, replay


def kept_files(home):
    return sorted(home.glob("games/*/*.txt"))


def kept_moves(home):
    """Give the actions of the one game that is kept."""
    (path,) = kept_files(home)
    return actions_in(path)


def kept_game(home):
    (path,) = kept_files(home)
    return tetris.run_replay(path.read_bytes())


def score_entries(home):
    path = home / "scores.txt"
    return path.read_text().splitlines() if path.exists() else []


def printed_score(screen):
    """Give the score in the line that the game prints as it ends."""
    return int(re.findall(r"Score (\d+), lines", screen.text())[-1])


def said(screen):
    """Give the screen's text as one line, since a long message breaks at the window's edge."""
    return screen.text().replace("\n", "")


def wait_until_played(screen):
    """Wait until a game that notes its sleeps has read all that was typed, and sleeps again."""
    screen.wait_until_read()
    screen.wait_until(lambda text: not Path("sleeps").read_text().endswith("awake\n"))


def check_that_pieces_differ(launch, script, name, flags="", **options):
    """Stack up stripes of every piece. Each must look unlike the rest, the ghost and the well."""
    rules = tetris.RULES[name]
    width, pieces = rules.size[0], "".join(rules.shapes)
    stripes = f"; row {pieces.ljust(width, '.')}" * 5
    Path("stripes.txt").write_bytes(replay(f"rules {name}{stripes}"))
    screen = launch(f"--replay stripes.txt --ghost yes {flags}", script, **options)
    screen.catch_up()
    left = 40 - width  # The well is in the middle of 80 columns, and a cell takes two.
    rows = [row[left : left + 2 * width] for row in screen.spots()[8:18]]
    looks = {(seen(row[i]), seen(row[i + 1])) for row in rows for i in range(0, len(row), 2)}
    assert len(looks) == len(pieces) + 2, screen.text()
    return screen


def seen(spot):
    """Give what the eye gets from a spot: only the paper, if the ink is of the same colour."""
    return spot.paper if spot.character == " " or spot.ink == spot.paper else spot


def unreadable(screen):
    """List the characters that are drawn in the colour of their paper."""
    spots = [spot for row in screen.spots() for spot in row]
    return [spot for spot in spots if spot.character != " " and spot.ink == spot.paper]
