"""When the keys of a match are pressed, by a bot and by a finger that stays down."""

from matches import new_round, playing
from seats import think_until
from tetris_bots.levels import LEVELS
from tetris_versus.computer.players import play_until, seat_bot
from tetris_versus.match.rules import LEFT


def test_a_slow_bot_seems_to_think_before_its_first_key():
    bot = seat_bot("bot2", new_round(pieces="O"), LEFT)
    think_until(bot, lambda: bot.keys)
    (first_time, first_action), *_ = bot.keys
    assert first_action != "drop" and first_time >= LEVELS["bot2"].pace // 3


def test_a_late_bot_that_misses_its_place_still_steers_to_another():
    round = new_round(pieces="O", rows=("..X.......",) * 8 + ("..XXXXXXXX",) * 2)
    bot = seat_bot("bot5", round, LEFT)
    play_until(round, [bot], 12_000)
    think_until(bot, lambda: bot.keys)
    assert "right" in [action for _, action in bot.keys]


def test_a_key_that_is_held_against_the_wall_presses_no_more():
    versus = playing("--right bot1 --seed 1").do("left press", 700)
    at_the_wall = versus.actions_of(LEFT)
    assert len(at_the_wall) >= 3
    assert versus.do(700).actions_of(LEFT) == at_the_wall
