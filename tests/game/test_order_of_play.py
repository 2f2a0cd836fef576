"""Which game is the latest does not depend on the clock's zone, or on the files' times."""

import os
import random
import shutil

import pytest

import tetris
from consoles.evidence import kept_files
from helpers import SAMPLES
from player import Player


@pytest.fixture
def set_clock(monkeypatch):
    """Give a function that sets the hour with which new games are named."""
    real = tetris.strftime

    def set_hour(hour):
        moment = 2027, 1, 2, hour, 0, 0, 5, 2, 0
        monkeypatch.setattr(tetris, "strftime", lambda form, *_: real(form, moment))

    return set_hour


def shuffle_times(home, chance):
    """Do to the files' times what a copy may."""
    for path in home.rglob("*.txt"):
        os.utime(path, (chance.uniform(1e9, 2e9),) * 2)


def leave_game(pieces, flags=""):
    Player(flags).do(*["space", 900] * pieces).quit()


@pytest.mark.parametrize("seed", range(5))
def test_resume_takes_the_last_game_whatever_the_clock_and_the_files_say(home, set_clock, seed):
    chance = random.Random(seed)
    for pieces in 1, 2, 3, 4:
        set_clock(chance.randrange(24))
        leave_game(pieces)
    shuffle_times(home, chance)
    assert [file.score().locked for file in tetris.list_games()] == [4, 3, 2, 1]
    assert Player("--resume").game.locked == 4


def test_an_older_game_that_was_continued_is_the_latest(home):
    leave_game(3)
    leave_game(1)
    Player().do("m").choose("Games").do("enter").choose("Continue").do("p", "space").quit()
    shuffle_times(home, random.Random(1))
    assert Player("--resume").game.locked == 4


def test_a_game_that_was_killed_after_the_others_ended_is_the_latest(set_clock):
    set_clock(20)
    leave_game(1)
    set_clock(3)
    Player().do("space", 900, "space").crash()
    Player().quit()  # This files the killed game.
    assert Player("--resume").game.locked == 2


def test_games_of_an_earlier_release_go_by_their_names(home):
    shutil.copytree(SAMPLES / "home-1.2.0", home)
    shutil.rmtree(home / "games" / "playing")
    shuffle_times(home, random.Random(2))
    leave_game(1)
    newest, *older = [file.name for file in tetris.list_games()]
    begun = [name[:17] for name in older]
    assert begun == sorted(begun, reverse=True)
    assert not list((SAMPLES / "home-1.2.0").rglob(newest))


@pytest.mark.parametrize("damage", [b"", b"\xff\x00\n", b"tetris-played 9 x\n", b"tetris-pla"])
def test_damage_to_the_order_loses_no_game(home, damage):
    leave_game(1)
    (home / "played.txt").write_bytes(damage)
    leave_game(2)
    assert len(tetris.list_games()) == len(kept_files(home)) == 2
    assert Player("--resume").game.locked == 2
