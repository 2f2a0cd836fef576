"""The levels, alone in a well. tools/versus_benchmark.py measures them against each other."""

import pytest

import tetris
from tetris_bots.attack import rows_sent
from tetris_bots.levels import LEVELS, at_pace
from tetris_bots.solo import play_alone

QUICK = LEVELS["bot6"]._replace(beam=3, previews=1)


def play(bot, pieces, rules=tetris.MODERN, purpose="", **setup):
    """Give a game after some pieces, and its events."""
    game = tetris.init_game(tetris.Setup(rules, **setup))
    events = []
    for event in play_alone(game, bot, purpose):
        events.append(event)
        if game.locked >= pieces:
            break
    return game, events


def test_bot6_spins_back_to_back():
    game, _ = play(LEVELS["bot6"], 70, purpose="versus", seed=1)
    spins = [lock for lock in game.locks if lock.spin == tetris.FULL_SPIN and lock.rows]
    assert len(spins) >= 5
    assert any(lock.back_to_back for lock in spins)
    assert sum(map(rows_sent, game.locks)) >= 35


@pytest.mark.system
def test_a_seed_gives_the_same_game_on_every_python_and_system():
    game, events = play(LEVELS["bot7"], 10, purpose="versus", seed=2)
    assert (game.score, game.time, len(events)) == (1519, 3339, 81)


@pytest.mark.parametrize("rules", tetris.OUR_RULES, ids=lambda rules: rules.name)
def test_every_rule_set_is_played_well_and_the_events_replay(rules):
    game, events = play(LEVELS["bot6"], 50, rules, seed=4)
    assert game.state == tetris.RUNNING
    assert game.lines >= 50 * 4 // game.width - 7
    lines = [tetris.format_event(*event) for event in events]
    text = tetris.format_setup(game.setup) + "".join(lines)
    assert tetris.summarize(tetris.run_replay(text.encode())) == tetris.summarize(game)


@pytest.mark.parametrize("size, pieces", [((4, 4), 1), ((6, 12), 20), ((24, 100), 4)])
@pytest.mark.parametrize("rules", [tetris.MODERN, tetris.CLASSIC], ids=lambda rules: rules.name)
def test_any_size_of_well_can_be_played(rules, size, pieces):
    game, _ = play(LEVELS["bot6"], pieces, rules, size=size)
    assert game.locked == pieces


def test_a_sprint_and_a_dig_take_few_pieces():
    sprint, _ = play(QUICK, 106, mode="sprint")
    assert sprint.state == tetris.WON
    dig, _ = play(QUICK, 35, mode="dig")
    assert dig.state == tetris.WON


def test_a_bot_plays_on_where_a_block_falls_at_once():
    game, _ = play(LEVELS["bot6"], 40, level=20)
    assert game.state == tetris.RUNNING
    assert game.lines >= 8


@pytest.mark.parametrize("pace", [0.5, 2, 10])
def test_the_hands_keep_a_pace_and_a_gap_between_keys(pace):
    level = at_pace(LEVELS["bot4"], pace)
    game, events = play(level, 30)
    assert 1000 * game.locked / game.time == pytest.approx(pace, rel=0.1)
    times = [time for time, _ in events]
    assert min(later - time for time, later in zip(times, times[1:])) >= level.gap


def test_the_weaker_levels_keep_to_their_skills():
    _, events = play(LEVELS["bot3"], 30)
    assert {action for _, action in events} == {"left", "right", "rotate", "rotate-back", "drop"}
