"""The results of a round, and going from round to round."""

import pytest

import tetris
from matches import DUO, FOUR_READY, LITTER, Versus, headless, playing, write_keys
from player import Player
from tetris_versus.match.rules import LEFT, RIGHT
from tetris_versus.pages import results


def test_a_match_keeps_its_tally_and_enter_is_a_rematch():
    versus = Versus(f"{DUO} --rounds 2").lose("enter")
    assert "Left wins round 1" in versus.text
    assert "WINNER" in versus.text
    assert "1 - 0" in versus.do("enter").text
    assert "2 to win" in versus.text
    assert "Right wins round 2" in versus.lose("space").text
    assert "Left wins the match" in versus.do("enter").lose("enter").text
    assert "Wins 2 1" in versus.words
    assert "0 - 0" in versus.do("enter").text
    assert versus.round.sides[LEFT].game.setup.seed == 4


def test_names_that_are_cut_to_the_same_letters_give_way_to_the_sides():
    versus = Versus(f"{DUO} --name Alexander --name Alexandra", window=(74, 23)).lose()
    assert "Left Right Wins" in versus.words


def test_the_tally_is_printed_at_the_end():
    assert Versus("--right bot1").lose().quit() == "You 0 - 1 bot1: You topped out.\n"


def test_the_results_count_rows_spins_and_the_best_combo():
    versus = playing()
    left, right = (side.game for side in versus.round.sides)
    tetris.set_board(left, [*LITTER, *FOUR_READY * 2])
    for _ in range(2):
        tetris.spawn_block(left, "I")
        versus.do("w", "space")
    tetris.set_board(right, ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"])
    tetris.spawn_block(right, "T")
    versus.do(["up", *["down"] * 20, "up", "enter"]).lose()
    for row in "Sent 9 4", "Received 0 9", "Cancelled 0 4", "T-spins 0 1", "Best combo 1 0":
        assert row in versus.words


def test_the_screen_plays_the_match_that_headless_does_and_gives_its_rates():
    flags = "--left bot1 --right bot3 --seed 2 --handicap left=14"
    (outcome,) = headless(flags)
    versus = Versus(flags).do(60_000)
    assert versus.match.referee.outcome() == outcome
    seconds, left, right = outcome["time_ms"] / 1000, outcome["left"], outcome["right"]
    assert f"/s {left['pieces'] / seconds:.2f} {right['pieces'] / seconds:.2f}" in versus.words
    assert f"Sent/min 0.0 {60 * right['sent'] / seconds:.1f}" in versus.words


def test_a_drop_that_is_still_being_hammered_begins_no_rematch():
    versus = playing().do(["enter"] * 30, 1, "enter", 900, "down", "enter", 50)
    assert "> Rematch" in versus.text
    assert "> Rematch" in versus.do(*["enter", 350] * 5).text
    assert "READY" in versus.do(900, "enter", 100).text


def test_enter_that_is_pressed_on_and_on_begins_a_rematch_at_last():
    versus = playing().do(["enter"] * 30, 1, *["enter", 350] * 11)
    assert "READY" in versus.text


@pytest.mark.parametrize("key", ["q", "m"])
@pytest.mark.parametrize("side", ["left", "right"])
def test_a_key_that_was_played_with_never_leaves_the_results(home, side, key):
    write_keys(home, f"{side} {key}=left")
    versus = Versus(DUO).lose().do(key, 1000, key, 1000)
    assert "Rematch" in versus.text
    assert not versus.app.done


@pytest.mark.parametrize("key", ["q", "esc"])
def test_nor_does_one_of_a_lone_player(key):
    versus = Versus(f"--right bot1 --bind {key}=hold").lose().do(key, 1000)
    assert "Rematch" in versus.text
    assert not versus.app.done


def undecided():
    return Versus("--right bot1 --rounds 2").lose()


@pytest.mark.parametrize("leave, quits", [
    (lambda versus: versus.do("q"), True),
    (lambda versus: versus.do("esc"), False),
    (lambda versus: versus.choose("Quit"), True),
    (lambda versus: versus.choose("Menu"), False),
    (lambda versus: versus.choose("Watch it").do("q"), True),
    (lambda versus: versus.choose("Watch it").do(1000, "enter"), False),
], ids=["q", "esc", "quit", "menu", "q in the viewer", "playing on"])  # fmt: skip
def test_leaving_an_undecided_match_asks_first(leave, quits):
    versus = undecided()
    assert "Leave this match?" in leave(versus).text
    assert "> Next round" in versus.do(1000, "enter", 1000).text
    leave(versus).do("y")
    assert versus.app.done == quits
    if not quits:
        assert "Leave" not in versus.text
        assert "Next round" not in versus.text


def test_ctrl_c_and_a_decided_match_ask_nothing():
    assert undecided().do("ctrl-c").app.done
    assert Versus("--right bot1").lose().do("q").app.done


@pytest.mark.parametrize("flags, keys, side", [
    ("--left bot1 --right human", [], RIGHT), (DUO, [], LEFT), (DUO, ["right"], RIGHT),
])  # fmt: skip
def test_review_it_is_given_the_round_as_a_humans_side_saw_it(monkeypatch, flags, keys, side):
    reviewed = []

    def coach_rows(app, label, *details):
        return [tetris.Row(label, "", lambda: reviewed.extend(details))]

    monkeypatch.setattr(results, "companion_rows", coach_rows)
    versus = Versus(flags).lose().choose("Review it", "").do(*keys, "enter")
    own, other, outcome, own_side = reviewed
    assert (own, other) == (versus.round.sides[side].replay, versus.round.sides[1 - side].replay)
    assert (outcome.winner, own_side) == (versus.round.verdict.winner, side)


def test_review_and_watch_stand_as_they_do_on_a_solo_games_results():
    def choices(player):
        return [row.label for row in player.page.rows() if row.choose]

    solo = Player().do(["space"] * 30, 3000)
    assert choices(Versus(DUO).lose())[1:3] == choices(solo)[1:3] == ["Review it", "Watch it"]
