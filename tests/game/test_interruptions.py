"""Keys and bytes that come in the middle of something else."""

from pathlib import Path

import pytest

import tetris
from helpers import replay
from player import Player


def test_ctrl_c_quits_while_a_number_is_being_typed():
    player = Player().do("m").choose("Settings").type("9")
    assert "9_" in player.text
    assert player.do("ctrl-c").app.done


def test_arrows_whose_reads_all_end_inside_the_next_one_are_not_given_up():
    """A slow link can cut a held key's bytes so, for longer than one sequence may take."""
    decoder, keys = tetris.Decoder(), []
    for number, data in enumerate([b"\x1b[", *[b"D\x1b["] * 9, b"D"]):
        now = 0.2 * number
        assert now < decoder.deadline
        keys += decoder.feed(data, now)
    assert [key.name for key in keys] == ["left"] * 10


@pytest.mark.parametrize("moves", ["", "; 50 left", "; 50 left; 60 left"])
def test_a_step_back_in_the_viewer_passes_a_lock_and_its_one_grey_row_together(moves):
    Path("a.txt").write_bytes(replay(f"pieces O{moves}; 100 drop; 100 garbage 2; 200 left"))
    player = Player("--replay a.txt --no-color").type("p n")
    assert "%%" in player.text
    assert "%%" not in player.do("left").text
    assert player.game.locked == 0
