"""Each puzzle can be solved from the keyboard, as its comment says."""

import shutil

import pytest

from helpers import ROOT
from player import Player

PUZZLES = ROOT / "classroom" / "puzzles"
SOLUTIONS = {  # The keys, how many pieces they lock, and the last feat.
    "1-first-clear": ("right " * 3 + "space", 1, "SINGLE"),
    "2-tetris": ("z" + " left" * 4 + " space", 1, "TETRIS"),
    "3-hold": ("c space c" + " left" * 4 + " space", 2, "DOUBLE"),
    "4-tuck": ("down " * 19 + "left " * 3 + "space right space", 2, "SINGLE"),
    "5-t-spin-double": ("up" + " down" * 18 + " up space", 1, "T-SPIN"),
}


def opened(name):
    return Player(f"--resume {shutil.copy(PUZZLES / f'{name}.txt', 'puzzle.txt')}")


@pytest.mark.parametrize("name", [path.stem for path in sorted(PUZZLES.glob("*.txt"))])
def test_it_is_solved_and_unranked(name):
    keys, pieces, feat = SOLUTIONS[name]
    player = opened(name)
    assert "READY" in player.text
    assert "FINISHED" in player.type(keys).text and "unranked" in player.text
    assert player.game.locked == pieces and feat in player.game.awards


def test_r_sets_the_puzzle_up_again():
    player = opened("2-tetris")
    start = player.text
    assert player.do("space").text != start and player.do("r").text == start
