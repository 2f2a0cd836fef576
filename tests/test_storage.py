"""Scores, the saved game, the settings file and the menu that reaches them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tetris
from helpers import ROOT, SAMPLES, actions_in, command, let_pass, send, session, shown


def finished(setup):
    playing = session(setup)
    let_pass(playing, 500)
    send(playing, *["space"] * 40)
    assert playing.game.state == "over"
    return playing


def entry(rules="tiny", mode="marathon", score=0, lines=0, time=1000):
    return tetris.Score(rules, mode, score, lines, time, 10, "2026-01-02")


def test_a_finished_game_shows_its_rank_time_and_pace(home):
    playing = finished("seed 4")
    [score] = tetris.read_scores()
    assert score[:6] == ("classic", "marathon", 0, 0, 500, playing.game.locked)
    text = shown(playing)
    assert "> 1 " in text and "Time: 0:00.50" in text and f"Pieces/s: {2 * score.locked}.00" in text


@pytest.mark.parametrize("setup", ["pieces O", "size 10x10", "row X.........", "mode sprint"])
def test_a_game_that_cannot_be_compared_does_not_rank(setup):
    assert "unranked" in shown(finished(setup))
    assert tetris.read_scores() == []


def test_ranking():
    scores = [entry(lines=lines) for lines in range(12)] + [entry("ascii", lines=99)]
    best = tetris.best_scores([*scores, entry(score=1)], "tiny", "marathon")
    assert [score.lines for score in best] == [0, *range(11, 2, -1)]
    sprints = [entry(mode="sprint", time=9, score=5), entry(mode="sprint", time=8)]
    assert tetris.best_scores(sprints, "tiny", "sprint") == sprints[::-1]


def test_damage_loses_no_readable_entry_and_nothing_is_overwritten(home):
    for lines in (1, 2, 3):
        tetris.add_score(entry(lines=lines))
    first, second, third = (home / "scores.txt").read_bytes().splitlines(keepends=True)
    damaged = b"\xff\xfe\0\0" + first + b"tetris-score 2 future\n" + second + third[:-4]
    (home / "scores.txt").write_bytes(damaged)
    tetris.add_score(entry(lines=4))
    assert [score.lines for score in tetris.read_scores()] == [1, 2, 4]
    assert (home / "scores.txt").read_bytes().startswith(damaged)


def test_games_that_end_at_the_same_moment_all_keep_their_scores():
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
    assert sorted(score.score for score in tetris.read_scores()) == sorted([*range(100)] * 4)


def test_scores_of_version_1_are_read(home):
    assert "No scores yet" in command("--scores").stdout
    home.mkdir()
    shutil.copy(SAMPLES / "scores-1.txt", home / "scores.txt")
    assert [" ".join(line.split()) for line in command("--scores").stdout.splitlines()] == [
        "classic marathon",
        "1 420 31 lines 4:11.20 0.39 pieces/s 2026-12-25",
        "2 120 10 lines 1:35.00 0.47 pieces/s 2026-12-24",
        "modern sprint",
        "1 1:23.45 40 lines 1:23.45 1.25 pieces/s 2026-12-25",
    ]


def test_a_game_with_no_lock_never_replaces_the_saved_one(home):
    assert "--resume" in session("0 drop").close()
    assert "--resume" not in session("0 left").close()
    assert actions_in(home / "saved-game.txt") == ["drop"]
    assert [path.name for path in home.iterdir()] == ["saved-game.txt"]


def continued(home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "saved-game-1.txt", home / "saved-game.txt")
    playing = session("")
    send(playing, "m", "up", "enter")
    return playing


def test_a_saved_game_of_version_1_goes_on_from_the_menu(home):
    playing = continued(home)
    game = playing.game
    assert playing.state() == "paused"
    assert (game.rules.name, game.time, game.locked) == ("modern", 2600, 2)


def test_the_saved_game_is_forgotten_when_it_ends_but_not_when_another_does(home):
    playing = continued(home)
    finished("")
    assert (home / "saved-game.txt").exists()
    send(playing, "p", *["space"] * 40)
    playing.close()
    assert not (home / "saved-game.txt").exists() and len(tetris.read_scores()) == 2


def test_resuming_a_finished_replay_does_not_rank_it_again():
    playing = session("0 drop; " * 40)
    let_pass(playing, 1000)
    playing.close()
    assert tetris.read_scores() == []


def test_the_menu_says_why_it_cannot_continue(home):
    playing = session("")
    send(playing, "m", "up", "enter")
    assert "No game is saved" in shown(playing)
    home.mkdir()
    (home / "saved-game.txt").write_text("tetris-replay 2")
    send(playing, "enter")
    assert "cannot be read" in shown(playing) and "version" in playing.problems[0]


def test_a_restart_keeps_the_ghost_but_other_rules_bring_their_own():
    playing = session("rules modern")
    send(playing, "g", "p", "r")
    assert not playing.ghost
    send(playing, "g", "m", "left", "enter")
    assert not playing.ghost


def test_the_menu_shows_the_scores_for_its_choice_and_drops_pieces_that_the_rules_lack():
    tetris.add_score(entry("ascii", score=4321))
    playing = session("pieces S")
    send(playing, "m")
    assert "4321" not in shown(playing)
    send(playing, "right")
    assert "4321" in shown(playing)
    send(playing, "enter")
    assert (playing.game.rules.name, playing.state()) == ("ascii", "running")


def test_restart_works_only_when_paused_or_over_and_keeps_only_a_chosen_seed():
    playing = session("seed 1000000000; 0 drop")
    send(playing, "r")
    assert playing.game.locked == 1
    send(playing, "p", "r")
    assert playing.game.locked == 0 and playing.game.setup.seed != 1000000000
    playing = session("seed 0", seed=0)
    send(playing, "p", "r")
    assert playing.game.setup.seed == 0


def test_settings_of_version_1_are_read_and_flags_win(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings-1.txt", home / "settings.txt")
    settings = tetris.load_settings(tetris.parse_command_line(["--level", "9", "--bind", "J=Down"]))
    assert settings == {
        "rules": tetris.MODERN, "mode": "sprint", "level": 9, "das": 120, "arr": 0, "debug": False,
        "no-color": True, "legacy-console": False, "log": "My Games/Log.txt",
        "bind": [("h", "left"), ("=", "right"), ("enter", "drop"), ("j", "down")],
    }  # fmt: skip


@pytest.mark.parametrize(
    "text, cause",
    [
        ("level 3\n\nlevel 4", "line 3: level is repeated"),
        ("colour red", "line 1: unknown setting 'colour'"),
        ("# mine\nbind h=jump", "line 2: unknown action 'jump'"),
        ("debug maybe", "line 1: unknown value 'maybe'"),
        ("tetris-settings 2", "line 1: this game reads format version 1"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, cause):
    Path("mine.txt").write_text(text)
    result = command("--config", "mine.txt")
    assert result.returncode == 2 and f"mine.txt: {cause}" in result.stderr
