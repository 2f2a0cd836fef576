"""The computer's levels at a well: their keys, their pace, and answers that come late."""

from contextlib import closing
from unittest.mock import patch

import pytest

import tetris
from matches import headless, new_round
from seats import think_until
from tetris_bots import choosers
from tetris_versus.computer.players import parse_pace, play_until, seat_bot
from tetris_versus.match.rules import LEFT, RIGHT, TIME_LIMIT


def seat(round, *names):
    return [seat_bot(name, round, index, wait=True) for index, name in enumerate(names)]


def test_bot1_tops_out_by_itself_within_three_minutes():
    round = new_round(seed=1)
    round.sides[RIGHT].game.next_fall = TIME_LIMIT  # An opponent who does nothing at all.
    play_until(round, seat(round, "bot1"), 180_000)
    assert round.verdict.winner == RIGHT


def test_bot5_digs_holds_and_clears_fours_at_a_human_pace():
    round = new_round(seed=2, handicap=(10, 0))
    round.sides[RIGHT].game.next_fall = TIME_LIMIT
    play_until(round, seat(round, "bot5"), 60_000)
    side = round.sides[LEFT]
    assert sum("X" in row for row in side.game.board.values()) < 5
    assert 4 in [lock.rows for lock in side.game.locks]
    keys = [(time, action) for time, action in side.events if action in tetris.ACTIONS]
    assert "hold" in dict(keys).values()
    assert side.game.locked < 2 * 60
    assert min(later - time for (time, _), (later, _) in zip(keys, keys[1:])) >= 60


def test_a_bot_cannot_see_past_the_previews():
    def first_moves(hidden):
        round = new_round("classic", pieces="TS" + hidden)
        play_until(round, seat(round, "bot5"), 400)
        return round.sides[LEFT].events

    assert first_moves("I") == first_moves("O") == first_moves("Z") != []


def test_a_bot_is_told_of_the_rows_that_wait_for_it():
    round = new_round()
    round.sides[LEFT].receive(0, 3)
    round.sides[RIGHT].receive(0, 5)
    with patch.object(choosers, "choose", wraps=choosers.choose) as choose:
        play_until(round, seat(round, "bot2", "bot2"), 0)
    assert [call.args[0].waiting for call in choose.call_args_list] == [3, 5]


def test_two_alike_do_not_mirror_each_other():
    round = new_round(seed=1)
    play_until(round, seat(round, "bot2", "bot2"), 20_000)
    assert round.sides[LEFT].game.board != round.sides[RIGHT].game.board


def test_frames_change_nothing():
    flat_out, in_frames = new_round(seed=4), new_round(seed=4)
    play_until(flat_out, seat(flat_out, "bot4", "bot3"), 10_000)
    bots = seat(in_frames, "bot4", "bot3")
    for time in range(0, 10_001, 16):
        play_until(in_frames, bots, time)
    assert [side.events for side in flat_out.sides] == [side.events for side in in_frames.sides]


@pytest.mark.slow
@pytest.mark.system
@pytest.mark.parametrize("name, has_own_process", [("bot4", False), ("bot7", True)])
def test_on_the_screen_a_level_that_is_in_time_plays_as_it_does_headless(name, has_own_process):
    live, flat_out = new_round(seed=4), new_round(seed=4)
    with closing(seat_bot(name, live, LEFT)) as bot:
        for _ in range(4):
            think_until(bot, lambda: bot.keys)
            play_until(live, [bot], bot.keys[-1][0])
    play_until(flat_out, seat(flat_out, name), live.time)
    assert live.sides[LEFT].events == flat_out.sides[LEFT].events
    assert live.sides[LEFT].game.locked == 4
    assert hasattr(bot.chooser, "process") == has_own_process


def test_on_the_screen_the_round_never_waits_for_a_bot():
    round = new_round(seed=4)
    bot = seat_bot("bot5", round, LEFT)
    play_until(round, [bot], 5000)
    assert round.time == 5000
    assert round.sides[LEFT].events == []
    think_until(bot, lambda: bot.keys)
    assert 5000 <= bot.keys[0][0] < 5100


@pytest.mark.parametrize("lateness, gets_over", [(0, True), (3000, True), (15_000, False)])
def test_a_late_bot_heads_for_a_place_only_if_its_block_can_still_get_there(lateness, gets_over):
    fence = ("..X.......",) * 8
    round = new_round(pieces="O", rows=fence + ("..XXXXXXXX",) * 2)
    bot = seat_bot("bot5", round, LEFT)
    play_until(round, [bot], lateness)
    think_until(bot, lambda: bot.keys)
    actions = [action for _, action in bot.keys]
    assert (actions.count("left") == 4) == gets_over


def test_an_answer_about_a_block_that_has_locked_meanwhile_is_not_played():
    round = new_round(pieces="IO")
    bot = seat_bot("bot2", round, LEFT)
    play_until(round, [bot], 25_000)
    assert round.sides[LEFT].game.piece == "O"
    while bot.is_busy:
        bot.think()
    assert bot.keys == []
    think_until(bot, lambda: bot.keys)


@pytest.mark.parametrize("name, pace", [("bot1", 3), ("bot5", 0.5), ("bot6", 6)])
def test_a_pace_sets_the_pieces_a_second(name, pace):
    round = new_round(seed=1)
    play_until(round, [seat_bot(name, round, LEFT, pace, wait=True)], int(20_000 / pace))
    assert 18 <= round.sides[LEFT].game.locked <= 21


@pytest.mark.parametrize("text", ["0", "-1", "21", "nan", "inf", "fast", ""])
def test_a_pace_that_is_none_is_refused(text):
    with pytest.raises(tetris.BadInput, match="from 0.1 to 20 pieces a second"):
        parse_pace(text)


def test_a_pace_may_have_a_point_or_a_comma():
    assert parse_pace("1.5") == parse_pace(" 1,5") == 1.5


@pytest.mark.system
def test_a_seed_gives_the_same_match_on_every_system():
    (outcome,) = headless("--left bot6 --right bot3 --seed 5")
    assert (outcome["winner"], outcome["time_ms"]) == ("left", 23773)
    assert (outcome["left"]["pieces"], outcome["left"]["sent"]) == (48, 31)
    assert (outcome["right"]["pieces"], outcome["right"]["sent"]) == (21, 5)
