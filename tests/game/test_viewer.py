"""Watching a replay, forward and back."""

import itertools
import random
from pathlib import Path

import pytest

import tetris
from helpers import SAMPLES, replay
from player import Player


def watching(text, flags=""):
    Path("a.txt").write_bytes(text if isinstance(text, bytes) else replay(text))
    return Player(f"--replay a.txt {flags}")


def fed(events, pace=0):
    return Player(lambda: tetris.watch(tetris.Setup(pieces="O"), events, pace))


@pytest.mark.parametrize("keys, wait", [("", 100), ("up", 50), ("+ +", 25), ("down", 200)])
def test_events_come_at_their_time_and_at_the_chosen_speed(keys, wait):
    player = watching("pieces O; 100 left; 2500 left").type(keys)
    assert player.do(wait - 1).game.column == 3 and player.do(1).game.column == 2
    assert f"Speed: x{100 / wait:g}" in player.text


def test_it_shows_where_it_is_and_stops_at_the_end():
    player = watching("0 drop; 30000 drop; 65000 end").do(13_500)
    assert "Pieces: 1/" in player.text and "Time: 0:13/1:05" in player.text
    assert "##--------" in player.text
    assert "THE END" in player.do(99_999).text and player.game.time == 65_000


def test_a_step_plays_one_event_even_among_those_of_one_moment_and_goes_back_too():
    player = watching("pieces O; " + "5 left; " * 3).do(".", "right", 1000)
    assert player.game.column == 1 and "PAUSED" in player.text
    assert [player.do(key).game.column for key in [",", "left", "left"]] == [2, 3, 3]


def test_it_seeks_by_piece_by_ten_seconds_and_to_the_start():
    player = watching("size 10x20; " + "".join(f"{n}000 left; {n}500 drop; " for n in (1, 12, 23)))
    assert [player.do(key).game.locked for key in "nnnbb"] == [1, 2, 3, 2, 1]
    assert [player.do(key).game.time for key in "llj"] == [11_500, 21_500, 11_500]
    assert player.do("r").game.time == 0 and player.game.locked == 0


def test_opened_from_a_page_it_pauses_in_a_window_that_is_too_small():
    player = Player(game="pieces O; " + "9000 drop; " * 10).do(600).choose("Watch it").do(1000)
    player.window = 30, 10
    assert "too small" in player.do(5000).text
    player.window = 80, 24
    assert "PAUSED" in player.do().text and "Time: 0:01/0:09" in player.text


def test_it_goes_back_from_a_game_that_has_ended():
    player = watching("pieces O; " + "5 drop; " * 10).do(10)
    assert "GAME OVER" in player.text and "GAME OVER" not in player.do("left").text


def test_wherever_seeking_leads_the_game_is_the_one_that_was_played():
    data = (SAMPLES / "replay-1-modern.txt").read_bytes()
    player, chance = watching(data).type("p" + " l" * 30), random.Random(1)
    lines = data.splitlines(keepends=True)
    header = next(index for index, line in enumerate(lines) if line[:1].isdigit())
    for key in chance.choices(["left", "right", "n", "b", "b", "l", "j"], k=40):
        game = player.do(key).game
        direct = tetris.run_replay(b"".join(lines[: header + player.page.playback.position]))
        tetris.play(direct, game.time)
        assert tetris.summarize(game) == tetris.summarize(direct)


def test_each_step_back_in_a_long_replay_shows_the_block_where_it_was():
    player = watching("".join(f"0 {move}; " for move in ["left", "right"] * 500), "--debug").do(1)
    for _ in range(130):  # Past a copy of the game that going back starts from.
        assert "column: 2" in player.do("left").text
        assert "column: 3" in player.do("left").text


def test_bindings_hold_in_a_replay():
    player = watching("pieces O; 5 left; 5 left", "--bind k=right --bind x=pause --bind q=none")
    assert "PAUSED" in player.do("x").text and player.do("k").game.column == 2
    assert not player.do("q").app.done and player.do("esc").app.done


def test_an_endless_iterator_has_no_total_and_can_go_back():
    moves = itertools.cycle(["left", "right"])
    player = fed((time, next(moves)) for time in itertools.count(0, 500)).do(12_000)
    assert "Time: 0:12" in player.text and "/" not in player.text
    assert player.do("j").game.time == 2000


def test_a_pace_spreads_the_events_of_one_moment():
    assert fed([(0, "left")] * 3, pace=60).do(61).game.column == 1


def test_it_returns_to_the_page_that_it_came_from_and_keeps_nothing(home):
    player = Player("--pieces O").do(*["space"] * 10, 500)
    results = player.choose("Watch", key=None).text
    files = sorted(home.rglob("*"))
    assert "Speed" in player.do("enter").text
    assert player.do(5000, "esc").text == results
    assert sorted(home.rglob("*")) == files
