"""Ranking, and the file of scores."""

import shutil
import subprocess
import sys

import pytest

import tetris
from helpers import ROOT, SAMPLES, best_scores, replay
from player import Player


def finished(setup):
    player = Player(game=setup).do("left", 500, *["space"] * 40)
    assert player.game.state == "over"
    return player


def add(rules="tiny", mode="marathon", score=0, lines=0, time=1000):
    tetris.add_score(tetris.Score(rules, mode, score, lines, time, 10, "2026-01-02"))


def table(rules="tiny", mode="marathon"):
    return best_scores().get((rules, mode), [])


def test_a_finished_game_is_ranked():
    game = finished("rules modern; seed 4").game
    [score] = table("modern")
    assert score[2:6] == (game.score, 0, 500, game.locked)


@pytest.mark.parametrize(
    "setup, reason",
    [
        ("pieces O", "its pieces"), ("size 10x10", "its well's size"),
        ("row X.........", "it began with rows"), ("0 garbage 2", "it had garbage"),
        ("mode sprint", "a sprint must be"), ("mode dig", "a dig must be"),
    ],
)  # fmt: skip
def test_a_game_that_cannot_be_compared_does_not_rank_and_says_why(setup, reason):
    assert f"unranked: {reason}" in finished(setup).listed and best_scores() == {}


@pytest.mark.parametrize("points", [0, -7, 10**40])
def test_any_score_ranks_but_only_one_above_0_is_a_record(monkeypatch, points):
    rules = tetris.Rules("mine", tetris.CLASSIC.shapes, points=(points,))
    monkeypatch.setitem(tetris.RULES, "mine", rules)
    player = finished("rules mine")
    assert [score.score for score in table("mine")] == [points * player.game.locked]
    assert ("New record" in player.text) == (points > 0)


def test_the_tables_on_the_page_number_their_rows():
    for lines in 3, 9, 5:
        add(lines=lines)
    words = Player().do("m").choose("Games").words.replace("2026-01-02 ", "")
    assert "1. 9 lines 2. 5 lines 3. 3 lines" in words


def test_the_menu_sees_a_score_from_another_window_and_a_file_that_was_cut_down(home):
    player = Player("--rules tiny")
    add(lines=777)
    assert "777" in player.do("m").choose("Rules", "").text
    (home / "scores.txt").write_text("")
    assert "777" not in player.type("esc m").choose("Rules", "").text


@pytest.mark.parametrize(
    "rivals, verdict",
    [([], "New record"), ([1], "New record, beating 1 point"), ([1, 9999], "Number 2. Your best")],
)
def test_the_results_say_new_record_only_when_it_is_one(rivals, verdict):
    for score in rivals:
        add("modern", score=score)
    assert verdict in finished("rules modern").text


def test_a_tie_is_no_record():
    assert ["New record" in finished("rules modern").text for _ in range(2)] == [True, False]


def test_the_panel_and_the_menu_show_the_best_for_their_rules_and_mode():
    add("ascii", score=4321)
    add("classic", "sprint", time=65_250)
    assert "1:05.25" in Player("--mode sprint").text and "4,321" in Player("--rules ascii").text
    player = Player()
    assert "BEST" not in player.text and "4,321" not in player.do("m").choose("Rules", "").text
    assert "4,321" in player.do("right", "right").text


def test_the_ten_best_go_by_score_and_then_lines_and_races_by_time():
    for lines in range(12):
        add(lines=lines)
    add("ascii", lines=99)
    add(score=1)
    assert [score.lines for score in table()] == [0, *range(11, 2, -1)]
    for mode in "sprint", "dig":
        add(mode=mode, time=9, score=5)
        add(mode=mode, time=8)
        assert [score.time for score in table(mode=mode)] == [8, 9]


def test_damage_loses_no_readable_entry_and_nothing_is_overwritten(home):
    for lines in (1, 2, 3):
        add(lines=lines)
    first, second, third = (home / "scores.txt").read_bytes().splitlines(keepends=True)
    damaged = b"\xff\xfe\0\0" + first + b"tetris-score 2 future\n" + second + third[:-5]
    (home / "scores.txt").write_bytes(damaged)
    add(lines=4)
    assert [score.lines for score in table()] == [4, 2, 1]
    assert (home / "scores.txt").read_bytes().startswith(damaged)


@pytest.mark.slow
def test_games_that_end_at_the_same_moment_all_keep_their_scores(home):
    code = "import tetris\nprint(flush=True)\ninput()\nfor n in range(100):\n"
    code += " tetris.add_score(tetris.Score('tiny', 'ultra', n, 0, 0, 0, '2026-01-02'))"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    writers = [subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, **pipes) for _ in range(4)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    assert [writer.communicate()[0] for writer in writers] == [b""] * 4
    lines = (home / "scores.txt").read_text().splitlines()
    assert sorted(int(line.split()[4]) for line in lines) == sorted([*range(100)] * 4)


def test_scores_of_version_1_are_read(home, capsys):
    assert tetris.main(["--scores"]) == 0 and "No scores yet" in capsys.readouterr().out
    home.mkdir()
    shutil.copy(SAMPLES / "scores-1.txt", home / "scores.txt")
    assert tetris.main(["--scores"]) == 0
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()] == [
        "classic marathon",
        "1 420 31 lines 4:11.20 0.39 pieces/s 2026-12-25",
        "2 120 10 lines 1:35.00 0.47 pieces/s 2026-12-24",
        "modern sprint",
        "1 1:23.45 40 lines 1.25 pieces/s 2026-12-25",
    ]


def test_below_the_ten_best_a_game_has_no_number():
    for _ in range(10):
        add("modern", score=9999)
    words = finished("rules modern").listed
    assert "Your best is 9,999 points" in words and "Number" not in words


def games_page():
    return Player(window=(80, 40)).do("m").choose("Games")


def test_a_game_has_one_date_and_hour_in_every_list(home):
    finished = home / "games" / "finished"
    finished.mkdir(parents=True)
    name = "2026-03-04-181502-3fa9c1.txt"
    (finished / name).write_bytes(replay("0 drop; " * 20 + "0 end"))  # Copied here today.
    (home / "scores.txt").write_text(f"tetris-score 1 classic marathon 0 0 0 11 2026-03-04 {name}")
    assert games_page().text.count("0 lines 2026-03-04 18:15") == 2


@pytest.mark.parametrize("drops", [1, 20], ids=["left", "lost"])
def test_a_dig_that_was_not_completed_is_listed_by_its_rows_left(drops):
    Player("--mode dig --seed 1").do(*["space"] * drops).quit()
    assert "classic dig 10 rows left" in games_page().words


def test_a_best_of_nothing_is_not_shown():
    Player().do(*["space"] * 20).quit()
    assert "BEST" not in Player().text
