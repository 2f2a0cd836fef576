"""Summing up all of a player's games, and the cache that makes it quick."""

import json
import os
import shutil
from pathlib import Path

import pytest

import tetris
from helpers import SAMPLES
from made_up_games import keep_games, typed
from tetris_bots.position import finish
from tetris_coach.history import scan as scanning
from tetris_coach.history.cache import CACHE, heading
from tetris_coach.history.drill_targets import common_targets, weigh_targets
from tetris_coach.history.scan import HistoryScan
from tetris_coach.history.trends import ALWAYS, EARLIER, LATELY, list_trends


def short_ultra(soft_drops):
    """An ultra that scores more with each soft drop. Its first piece has a finesse fault."""
    return typed(
        "rules modern; mode ultra; 1 left; 2 right; " + "3 down; " * soft_drops + "120000 end"
    )


def scanned():
    scan = HistoryScan()
    finish(scan.steps)
    return scan


def trends():
    return {trend.name: trend for trend in list_trends(scanned().summaries())}


def test_the_last_ten_stand_beside_the_ten_before_and_records_are_in_order():
    keep_games([short_ultra(1)] * 3 + [short_ultra(2)] * 10 + [short_ultra(5), short_ultra(3)] * 5)
    trend = trends()["modern ultra"]
    assert [trend.figures(span).result for span in (LATELY, EARLIER)] == [4, 2]
    assert trend.records() == [0, 3, 13]
    assert 0 < trend.figures(ALWAYS).faults < 1


def test_in_a_race_a_record_is_a_shorter_time(home):
    home.mkdir()
    lines = [f"tetris-score 1 modern sprint 9 40 {time} 100 2026-01-0{day}\n"
             for day, time in enumerate([9000, 9500, 7000, 7000], start=1)]  # fmt: skip
    (home / "scores.txt").write_text("".join(lines))
    assert trends()["modern sprint"].records() == [0, 2]


def test_games_that_were_given_up_count_as_not_finished_and_have_no_result():
    keep_games([short_ultra(4)])
    keep_games([typed("rules modern; mode ultra; 5 drop")] * 3, tetris.RESTARTED)
    figures = trends()["modern ultra"].figures(ALWAYS)
    assert (figures.successes, figures.games) == (1, 4)
    assert figures.result == 4


def test_a_game_counts_once_whether_or_not_its_replay_is_still_there():
    [path] = keep_games([short_ultra(4)])
    tetris.add_score(tetris.make_score(tetris.run_replay(path.read_bytes()), str(path)))
    assert len(scanned().summaries()) == 1
    path.unlink()
    assert [summary.result for summary in scanned().summaries()] == [4]


def test_practice_and_chosen_setups_are_left_out():
    [path, _] = keep_games([short_ultra(4), typed("pieces O; 1 drop")])
    path.rename(path.with_name("2026-01-01-120000-abc-copy.txt"))
    scan = scanned()
    assert scan.summaries() == []
    assert scan.left_out() == 2


def test_unreadable_games_are_passed_over_and_counted_each_time():
    paths = keep_games(
        [short_ultra(1), b"", b"\x00\xff", typed("5 jump"), typed("1 drop", version=9)]
    )
    paths[0].with_name("folder.txt").mkdir()
    for _ in range(2):
        scan = scanned()
        assert len(scan.problems) == 4  # An empty file is a game that is only just begun.
        assert len(scan.summaries()) == 1


def test_a_game_that_has_been_seen_is_not_played_again_until_it_changes(monkeypatch):
    paths = keep_games([short_ultra(1), short_ultra(2)])
    first = scanned().summaries()
    with monkeypatch.context() as patch:
        patch.delattr(scanning, "sum_up_game")
        assert scanned().summaries() == first
    paths[0].write_bytes(short_ultra(7))
    assert [summary.result for summary in scanned().summaries()] == [7, 2]


DEEP = b"[" * 200_000 + b"\n"
DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-9],
    "one digit": lambda data: data.replace(b'"ultra", 2,', b'"ultra", 9,'),
    "not text": lambda data: bytes(range(256)),
    "deep, with a true sum": lambda data: heading(DEEP) + b"\n" + DEEP,
    "a later format": lambda data: data.replace(b"cache 2", b"cache 3"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_loses_nothing(home, damage):
    keep_games([short_ultra(2)])
    first = scanned().summaries()
    whole = (home / CACHE).read_bytes()
    assert DAMAGE[damage](whole) != whole
    (home / CACHE).write_bytes(DAMAGE[damage](whole))
    scan = scanned()
    assert scan.summaries() == first
    assert (CACHE in str(scan.problems)) == (damage != "a later format")
    assert (home / CACHE).read_bytes() == whole


def test_a_cache_that_cannot_be_written_loses_nothing(home):
    keep_games([short_ultra(2)])
    (home / CACHE).mkdir()
    assert len(scanned().summaries()) == 1


def test_the_latest_are_read_first_and_a_killed_look_keeps_what_it_learnt(monkeypatch):
    paths = keep_games([short_ultra(drops) for drops in (1, 2, 3, 4)])
    monkeypatch.setattr(scanning, "BYTES_TO_REMEMBER", paths[-1].stat().st_size + 1)
    scan = HistoryScan()
    while len(scan.unread) > 1:
        next(scan.steps)
    assert [summary.result for summary in HistoryScan().summaries()] == [3, 4]


def test_the_order_of_play_holds_whatever_the_zone_and_the_files_times():
    first, second, third = keep_games([short_ultra(drops) for drops in (5, 3, 4)])
    westward = second.rename(second.with_name("2025-12-31-230000-abc.txt"))
    for age, path in enumerate([first, westward, third]):
        tetris.note_played(str(path))
        os.utime(path, (10**9 - age, 10**9 - age))
    for _ in "played", "remembered":
        trend = trends()["modern ultra"]
        assert [summary.result for summary in trend.results] == [5, 3, 4]
        assert trend.records() == [0]


def keep_round(name, **changes):
    outcome = {
        "format": 1, "rules": "modern", "winner": "left", "time_ms": 30_000, "finished": True,
        "players": ["You", "bot3"], "seats": ["human", "computer"],
        "left": {"pieces": 30, "sent": 5}, "right": {"pieces": 60, "sent": 20},
    }  # fmt: skip
    path = Path(tetris.stored_path("versus"), f"2026-01-01-12000{name}-outcome.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(outcome | changes) + "\n")


def test_versus_counts_the_side_of_the_one_person_at_this_machine():
    keep_round(1)
    keep_round(2, seats=["remote", "human"])
    keep_round(3, seats=["computer", "computer"])
    keep_round(4, seats=["human", "human"])
    keep_round(5, finished=False)
    keep_round(6, left="nonsense")
    trend = trends()["modern versus"]
    results = [(summary.result, summary.success) for summary in trend.results]
    assert results == [(10, True), (40, False)]
    assert len(scanned().problems) == 1


@pytest.mark.parametrize(
    "sample", ["home-1.0.0", "home-1.1.0", "home-1.2.0-versus", "home-1.3.0-versus"]
)
def test_what_earlier_releases_kept_is_read(home, sample):
    shutil.copytree(SAMPLES / sample, home)
    scan = scanned()
    assert scan.summaries()
    assert not scan.problems
    assert all(summary.judged == 0 for summary in scan.summaries())


def targets():
    return finish(weigh_targets(tetris.MODERN, tetris.Problems()))


def test_a_newcomer_drills_common_places_and_others_mostly_their_own_faults():
    assert targets().keys() == finish(common_targets(tetris.MODERN)).keys()
    keep_games([typed("rules modern; pieces O; 1 left; 2 left; 3 left; 4 drop")])
    chances = targets()
    assert chances["O", ((0, 1), (0, 2), (1, 1), (1, 2))] >= 0.75
    assert sum(chances.values()) == pytest.approx(1)
