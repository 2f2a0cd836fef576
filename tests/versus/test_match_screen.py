"""What the screen shows during a round."""

import os
import re
from pathlib import Path

import pytest

import tetris
from matches import COUNTDOWN, DUO, FOUR_READY, LITTER, Versus, playing
from tetris_versus.match.rules import LEFT
from tetris_versus.pages.drawing.scene import NEWS_TIME

WINDOWS = [(78, 23), (80, 24), (100, 23), (111, 30), (160, 48), (40, 10)]


def send_four(versus):
    """Have the left of two humans clear four rows."""
    game = versus.round.sides[LEFT].game
    tetris.set_board(game, [*LITTER, *FOUR_READY])
    tetris.spawn_block(game, "I")
    return versus.do("w", "space")


@pytest.mark.parametrize("rules", tetris.RULES)
@pytest.mark.parametrize("window", WINDOWS)
def test_every_page_fits_the_window(rules, window):
    width, height = window
    versus = Versus(f"{DUO} --rules {rules} --handicap left=9", window=window)
    for script in [], [COUNTDOWN], ["q"], ["n", ["space"] * 30, 1]:
        lines = versus.do(*script).text.split("\n")
        assert len(lines) <= height
        assert max(map(len, lines)) < width  # An old console scrolls at its very last spot.
    assert ("Rematch" if width > 40 else "Window too small") in versus.text


@pytest.mark.parametrize("window, scale", [((74, 23), 1), ((160, 48), 2), ((240, 70), 3)])
def test_both_wells_grow_with_the_window(window, scale):
    text = playing(window=window, palette=0).text
    floors = re.findall(r"\+-+ \w+ -+\+", text)
    assert [len(floor) for floor in floors] == [20 * scale + 2] * 2
    assert text.count("NEXT") == text.count("HOLD") == 2
    assert "Q quit" in text


@pytest.mark.parametrize("window", [(100, 24), (120, 30), (160, 48)])
def test_with_room_hold_is_left_of_each_well_and_next_right_of_it(window):
    text = playing(window=window, palette=0).text
    assert re.search(r"HOLD-* +\|.*\| +-*NEXT.*HOLD-* +\|.*\| +-*NEXT", text)


@pytest.mark.parametrize("window", [(74, 23), (80, 24)])
def test_in_a_narrow_window_hold_stands_over_next_so_that_it_is_no_sixth_preview(window):
    text = playing(window=window, palette=0).text
    assert re.findall("HOLD|NEXT", text) == ["HOLD", "HOLD", "NEXT", "NEXT"]


def test_a_window_that_is_too_small_pauses_both_wells():
    versus = playing()
    versus.window = 60, 20
    assert "74x23" in versus.do(1, 5000).text
    assert versus.round.time < 1000
    versus.window = 80, 24
    assert versus.do(1, 1).text.count("PAUSED") == 2


def test_even_a_window_of_one_spot_loses_no_match():
    versus = playing().do("q")
    versus.window = 1, 1
    versus.do(1, 1)
    versus.window = 80, 24
    assert "Leave this round?" in versus.do(1, 1).text


def test_the_countdown_shows_each_players_keys_and_takes_no_move():
    versus = Versus(DUO, palette=0)
    assert re.search(r"Move left +A .*Move left +Left", versus.text)
    assert re.search(r"Hard drop +Space .*Hard drop +Enter", versus.text)
    assert versus.text.count("READY") == 2
    screens = {versus.do(step, "space").text for step in (0, 1000, 1000)}
    assert len(screens) == 3
    assert "Hard drop" not in versus.do(1001).text
    assert versus.actions_of(LEFT) == []
    assert "Hard drop" in versus.do("?").text
    assert "PAUSED" in versus.text


@pytest.mark.parametrize("flags, keys, told", [
    (DUO, [], True), (DUO, [tetris.KEYS_LOST], False), (DUO, ["a press"], False),
    ("--right bot1", [], False),
])  # fmt: skip
def test_two_humans_are_told_when_no_releases_are_reported(flags, keys, told):
    text = Versus(flags).do(keys, 1).text
    assert ("one player's key ends the other's repeat" in text) == told


@pytest.mark.parametrize("window", [(80, 24), (120, 30)])
def test_a_clear_shows_what_it_sent_and_both_rates(window):
    versus = send_four(playing(window=window).do(2000))
    assert ">> 4 >>" in versus.text
    assert "TETRIS" in versus.text
    assert re.search(r"(?s)PIECES/S.* 0\.50 .*SENT/MIN.* 1(19\.9|20\.0) ", versus.text)
    assert ">> 4" not in versus.do(NEWS_TIME + 1).text


def test_the_bar_is_a_cell_wide_beside_the_well_and_shows_when_its_rows_are_ready():
    versus = send_four(playing(palette=0))
    assert versus.text.count("|::") == 4
    assert versus.do(498).text.count("|::") == 4
    wakes = versus.wakes
    assert versus.do(3).text.count("|!!") == 4
    assert versus.wakes > wakes
    assert "!" not in versus.do("enter").text
    assert versus.text.count("%%") >= 4 * 9


def test_an_idle_match_wakes_only_when_something_changes():
    versus = playing()
    before = versus.wakes
    assert versus.do(10_000).wakes - before <= 12


def test_a_files_name_stays_text():
    Path("a\x1b[2Jb.py" if os.name != "nt" else "a\u202eb.py").write_text("")
    versus = Versus(f"--right {os.listdir()[0]}")
    assert "a\\" in versus.text
    assert versus.quit().strip().isprintable()


def test_two_humans_can_have_names_and_accents_are_not_question_marks():
    versus = playing(f"{DUO} --name Zo\u00eb --name Bo")
    assert re.search("Zoe .* Bo", versus.text)
    assert "Bo wins the match" in versus.lose().text
    assert "Zoe topped out" in versus.words
    assert versus.quit() == "Zo\u00eb 0 - 1 Bo: Zo\u00eb topped out.\n"
