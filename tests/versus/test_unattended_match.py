"""What a match does with nobody at the keys."""

import pytest

import disks
from matches import playing
from test_network_pages import pair  # noqa: F401 (A fixture.)

# ruff: noqa: F811


def wakes_in_ten_seconds(versus):
    before = versus.wakes
    return versus.do(10_000).wakes - before


def test_the_results_wake_to_try_a_full_disk_again_and_then_sleep(monkeypatch):
    full = disks.that_fills(monkeypatch)
    versus = playing().do("space", 500)
    full.add("versus")
    versus.lose().do(5000)
    assert wakes_in_ten_seconds(versus) >= 3
    full.clear()
    assert "cannot" not in versus.do(5000).words
    assert wakes_in_ten_seconds(versus) == 0


def test_ctrl_c_quits_results_that_still_take_no_other_key():
    versus = playing().do(["space"] * 30, 1, "enter")
    assert "Rematch" in versus.words
    assert versus.do("ctrl-c").app.done


@pytest.mark.system
@pytest.mark.parametrize("flag", ["--left", "--right"])
def test_a_bot_that_either_flag_names_plays_for_the_host(pair, flag):
    pair.join(f"{flag} bot3").until_play()
    assert pair.run_for(8000).guest.actions_of(0).count("drop") >= 2


def test_a_window_that_gets_too_low_says_that_the_round_goes_on(pair):
    pair.join().until_play()
    pair.guest.window = 80, 20
    assert "74x23" in pair.until_shown("THE ROUND GOES ON", pair.guest).guest.text
