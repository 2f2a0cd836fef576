"""What players of versus stored with each release. Add to these samples, and never change them."""

import json
import shutil

import pytest

import tetris
from helpers import SAMPLES
from matches import Versus, replayed

ENDINGS = json.loads((SAMPLES / "home-1.2.0-versus.json").read_text())
WON, BROKEN_OFF = "2026-12-29-055341-64990a", "2026-12-29-055342-fd6201"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(SAMPLES / "home-1.2.0-versus", home)


@pytest.mark.parametrize("name", ENDINGS)
def test_each_side_replays_to_the_board_that_it_ended_on(home, name):
    assert ENDINGS[name].items() <= replayed(home / "versus" / name).items()


def test_the_rounds_are_listed_with_their_outcomes():
    versus = Versus().choose("Watch a round")
    assert "You lost to bot5" in versus.text
    assert "Left v Right" in versus.text


@pytest.mark.parametrize("name, last_word", [(WON, "WINNER"), (BROKEN_OFF, "THE END")])
def test_a_round_is_watched_to_its_end(home, name, last_word):
    shutil.copytree(home / "versus", "rounds")
    viewer = Versus(f"watch rounds/{name}-left.txt").do(30_000)
    assert last_word in viewer.text
    for track, side in zip(viewer.page.tracks, ["left", "right"]):
        ending = ENDINGS[f"{name}-{side}.txt"]
        assert ending.items() <= tetris.summarize(track.playback.game).items()


def test_the_keys_of_versus_txt_play():
    versus = Versus("--right human").do(3001).type("space f")
    assert versus.actions_of(0) == ["drop"]


def test_a_round_of_version_1_3_is_listed_and_its_opponent_is_remembered(home):
    shutil.rmtree(home)
    shutil.copytree(SAMPLES / "home-1.3.0-versus", home)
    endings = json.loads((SAMPLES / "home-1.3.0-versus.json").read_text())
    for name, ending in endings.items():
        assert ending.items() <= replayed(home / "versus" / name).items()
    versus = Versus()
    assert "Right bot5" in versus.words
    assert "You lost to bot5" in versus.choose("Watch a round").text
