"""What the keys do during a round."""

import re

import pytest

import tetris
from helpers import ROOT
from matches import COUNTDOWN, DUO, Versus, playing, write_keys
from tetris_versus.match.rules import LEFT, RIGHT


def test_each_players_keys_play_in_their_own_well():
    versus = playing().type("a left d right s down w up e . c , space enter")
    moves = ["left", "right", "down", "rotate", "rotate-back", "hold", "drop"]
    assert versus.actions_of(LEFT) == versus.actions_of(RIGHT) == moves


def test_both_can_hold_a_key_at_once():
    versus = playing().do("a press", 50, "right press", 100, "up press", "up release", 600)
    left, right = (tetris.block_cells(side.game) for side in versus.round.sides)
    assert min(column for _, column in left) == 0
    assert max(column for _, column in right) == 9


def test_a_held_key_with_no_delay_ends_with_the_round():
    versus = playing(f"{DUO} --das 0 --arr 0").do([*["enter"] * 30, "a press"], 1)
    assert "Left wins the match" in versus.text


def test_a_lone_human_has_the_keys_of_the_solo_game_but_no_restart_or_undo():
    versus = playing("--left bot1 --right human --bind h=left").type("h x z a c space r u tab")
    moves = ["left", "rotate", "rotate-back", "rotate-half", "hold", "drop"]
    assert versus.actions_of(RIGHT) == moves
    assert versus.actions_of(LEFT) == []
    assert "bot1" in versus.text
    assert "You" in versus.text
    with_ghost = versus.page.draw()
    assert versus.do("g").page.draw() != with_ghost


def test_versus_txt_rebinds_and_a_key_has_one_owner(home):
    write_keys(home, "\ufefftetris-versus 1\r\nLEFT Q = left # AZERTY\r\nright bind space=hold\r\n")
    versus = Versus(DUO)
    assert re.search(r"Move left +Q ", versus.text)
    versus.do(COUNTDOWN, "q", "space")
    assert (versus.actions_of(LEFT), versus.actions_of(RIGHT)) == (["left"], ["hold"])
    assert "Esc quit" in versus.text


def test_the_manuals_example_of_versus_txt_is_read(home):
    manual = (ROOT / "docs" / "versus-reference.md").read_text()
    write_keys(home, re.search(r"```text\n(tetris-versus 1.*?)```", manual, re.DOTALL)[1])
    assert playing().type("f").actions_of(LEFT) == ["drop"]


@pytest.mark.parametrize("text, cause", [
    ("tetris-versus 2", "line 1: .*version '2'"), ("\nmiddle a=left", "line 2: unknown side"),
    ("left a", "KEY=ACTION"), ("left a=restart", "unknown action"), ("left esc=drop", "Esc"),
    ("left f=hard-drop", "hold, pause, none$"), ("left f5=hold", "letter, digit"),
    ("right #=drop", "write hash"), ("right bind # = drop", "write hash"),
])  # fmt: skip
def test_a_bad_line_in_versus_txt_is_named(home, text, cause):
    write_keys(home, text)
    with pytest.raises(tetris.BadInput, match=f"versus.txt: .*{cause}"):
        Versus(DUO)


@pytest.mark.parametrize("key", ["p", tetris.FOCUS_LOST, tetris.CONTINUED])
def test_a_pause_stops_both_wells_and_the_bot(key):
    versus = playing("--right bot5").do(1000, key)
    before = versus.text
    assert before.count("PAUSED") == 2
    assert versus.do(5000, "space").text == before
    assert versus.do("p", 1000).round.time in range(1990, 2010)


def test_q_asks_first_and_the_round_stands_still():
    versus = playing().do("q", 5000, "a", "enter")
    assert "Leave this round?" in versus.text
    assert not versus.app.done
    assert versus.round.time < 10
    assert versus.actions_of(LEFT) == []
    assert "Leave" not in versus.do("n").text
    assert versus.do("esc", "y").app.done
    assert playing().do("ctrl-c").app.done
    assert "VERSUS" in playing().do("q", "m").text


def test_q_again_quits_only_for_a_lone_human_who_means_it():
    assert playing("--right bot1").do("q", 900, "q").app.done
    assert not playing("--right bot1").do("q", 150, "q", 300, "q", 300, "q", 300).app.done
    assert not playing().do("q", 900, "q", 900).app.done


def test_esc_closes_the_list_of_keys():
    text = playing().do("?", "esc").text
    assert "Hard drop" not in text
    assert "Leave" not in text


def test_a_drop_that_comes_just_after_its_block_has_locked_by_itself_is_ignored():
    versus = playing("--right bot1 --level 20 --seed 1")
    game = versus.round.sides[LEFT].game
    while not game.locked:
        versus.do(50)
    versus.do("space")
    assert game.locked == 1
    versus.do(150, "space")
    assert game.locked == 2


def test_a_key_to_the_wall_costs_one_press():
    actions = playing("--right bot1").do("[").actions_of(LEFT)
    assert actions[0] == "left"
    assert set(actions[1:]) == {"left held"}


def test_a_key_that_is_held_from_the_results_into_the_next_round_works():
    versus = Versus("--right bot1 --rounds 2").lose()
    versus.do("right press", "enter press", "enter release", COUNTDOWN, 600)
    columns = [column for _, column in tetris.block_cells(versus.round.sides[LEFT].game)]
    assert max(columns) == 9


def test_a_drop_that_is_held_from_the_results_drops_nothing():
    versus = Versus("--right bot1 --rounds 2").lose()
    versus.do("space", 400, "space", 40, "space", 40)
    versus.match.get_ready()  # As when the other machine is the last to be ready.
    versus.do(0, *["space", 40] * 110)
    assert versus.round.time > 1000
    assert versus.actions_of(LEFT) == []


def test_a_versus_txt_that_leaves_a_player_with_no_drop_is_warned_of(home):
    write_keys(home, "right space=hold")
    versus = Versus(DUO)
    warning = "versus.txt leaves the left player with no key to drop"
    assert warning in versus.text
    assert warning in versus.quit()
