"""Summing up all of a player's games, and the cache that makes it quick."""

import json
import shutil
from pathlib import Path

import pytest

import tetris
from helpers import SAMPLES
from made_up_games import keep_games, typed
from tetris_bots.position import finish
from tetris_coach.history import survey as surveying
from tetris_coach.history.cache import CACHE
from tetris_coach.history.survey import Survey
from tetris_coach.history.targets import common_targets, weigh_targets
from tetris_coach.history.trends import ALWAYS, EARLIER, LATELY, list_trends


def short_ultra(soft_drops):
    """An ultra that scores more with each soft drop. Its first piece has a finesse fault."""
    return typed(
        "rules modern; mode ultra; 1 left; 2 right; " + "3 down; " * soft_drops + "120000 end"
    )


def surveyed():
    survey = Survey()
    finish(survey.steps)
    return survey


def trends():
    return {trend.name: trend for trend in list_trends(surveyed().entries())}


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
    assert len(surveyed().entries()) == 1
    path.unlink()
    assert [entry.result for entry in surveyed().entries()] == [4]


def test_practice_and_chosen_setups_are_left_out():
    [path, _] = keep_games([short_ultra(4), typed("pieces O; 1 drop")])
    path.rename(path.with_name("2026-01-01-120000-abc-copy.txt"))
    survey = surveyed()
    assert survey.entries() == []
    assert survey.left_out() == 2


def test_unreadable_games_are_passed_over_and_counted_each_time():
    paths = keep_games(
        [short_ultra(1), b"", b"\x00\xff", typed("5 jump"), typed("1 drop", version=9)]
    )
    paths[0].with_name("folder.txt").mkdir()
    for _ in range(2):
        survey = surveyed()
        assert survey.unreadable == 4  # An empty file is a game that is only just begun.
        assert len(survey.entries()) == 1


def test_a_game_that_has_been_seen_is_not_played_again_until_it_changes(monkeypatch):
    paths = keep_games([short_ultra(1), short_ultra(2)])
    first = surveyed().entries()
    with monkeypatch.context() as patch:
        patch.delattr(surveying, "enter_game")
        assert surveyed().entries() == first
    paths[0].write_bytes(short_ultra(7))
    assert [entry.result for entry in surveyed().entries()] == [7, 2]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-9],
    "one digit": lambda data: data.replace(b'"ultra", 2,', b'"ultra", 9,'),
    "not text": lambda data: bytes(range(256)),
    "a later format": lambda data: data.replace(b"cache 1", b"cache 2"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_loses_nothing(home, damage):
    keep_games([short_ultra(2)])
    first = surveyed().entries()
    whole = (home / CACHE).read_bytes()
    assert DAMAGE[damage](whole) != whole
    (home / CACHE).write_bytes(DAMAGE[damage](whole))
    assert surveyed().entries() == first
    assert (home / CACHE).read_bytes() == whole


def test_a_cache_that_cannot_be_written_loses_nothing(home):
    keep_games([short_ultra(2)])
    (home / CACHE).mkdir()
    assert len(surveyed().entries()) == 1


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
    assert [(entry.result, entry.success) for entry in trend.results] == [(10, True), (40, False)]
    assert surveyed().unreadable == 1


@pytest.mark.parametrize(
    "sample", ["home-1.0.0", "home-1.1.0", "home-1.2.0-versus", "home-1.3.0-versus"]
)
def test_what_earlier_releases_kept_is_read(home, sample):
    shutil.copytree(SAMPLES / sample, home)
    survey = surveyed()
    assert survey.entries()
    assert survey.unreadable == 0
    assert all(entry.judged == 0 for entry in survey.entries())


def test_a_newcomer_drills_common_places_and_others_mostly_their_own_faults():
    assert weigh_targets(tetris.MODERN).keys() == common_targets(tetris.MODERN).keys()
    keep_games([typed("rules modern; pieces O; 1 left; 2 left; 3 left; 4 drop")])
    chances = weigh_targets(tetris.MODERN)
    assert chances["O", ((0, 1), (0, 2), (1, 1), (1, 2))] >= 0.75
    assert sum(chances.values()) == pytest.approx(1)
