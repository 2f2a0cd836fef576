"""Kept games, where it takes real processes: a kill, two windows, and nowhere to write."""

import json
import shutil
from pathlib import Path

import tetris
from consoles.evidence import kept_files, kept_game, kept_moves, printed_score, said, score_entries
from helpers import SAMPLES, actions_in


def leave_a_game(launch):
    screen = launch("--pieces O")
    screen.press("left", "space", "right")
    screen.quit()
    assert "--resume" in screen.text()


def test_a_killed_game_goes_on_paused_where_it_was(launch, home):
    screen = launch("--pieces O --record game.txt")
    screen.press("left", "space", "right", "right")
    screen.catch_up()
    screen.kill()
    assert screen.wait_for_exit() != 0
    assert actions_in("game.txt") == kept_moves(home) == ["left", "drop", "right", "right"]
    screen = launch("--resume --debug")
    screen.wait_for("PAUSED", "column: 5")
    screen.press("p", "space")
    screen.quit()
    assert kept_moves(home) == ["left", "drop", "right", "right", "drop"]


def test_a_game_that_is_open_in_one_window_is_not_taken_up_in_another(launch, home):
    leave_a_game(launch)
    menu = launch()
    menu.press("m")
    menu.wait_for("> Continue", "1 piece")  # It offers the game, which is still free.
    first = launch("--resume")
    late = launch("--resume", first="open in another window")
    assert late.wait_for_exit() == 2
    menu.press("enter")
    menu.wait_without("1 piece")
    menu.press("p", "space")
    menu.quit()
    first.press("p", "down")
    first.quit()
    assert kept_moves(home) == ["left", "drop", "right", "down"]


def test_of_windows_that_start_together_no_two_take_up_one_game(launch, home):
    leave_a_game(launch)
    windows = [launch("--resume", first="") for _ in range(3)]
    for window in windows:
        window.wait_until(lambda text: "PAUSED" in text or "another window" in text)
    playing = [window for window in windows if "PAUSED" in window.text()]
    assert len(playing) <= 1
    for window in playing:
        window.quit()
    assert kept_moves(home) == ["left", "drop", "right"]


def test_two_windows_keep_a_game_each(launch, home):
    one, other = launch(), launch()
    one.press("left", "space")
    other.press("right", "space")
    one.quit()
    other.quit()
    assert sorted(map(actions_in, kept_files(home))) == [["left", "drop"], ["right", "drop"]]


def test_ctrl_c_just_after_the_last_drop_still_ranks_among_10000_scores(launch, timeless, home):
    home.mkdir()
    entries = (f"tetris-score 1 modern marathon {n} 0 9000 12 2026-01-01\n" for n in range(10_000))
    (home / "scores.txt").write_text("".join(entries))
    game = tetris.init_game(tetris.Setup(tetris.RULES["modern"], seed=1))
    while game.state == "running":
        tetris.play(game, 0, "drop")
    screen = launch("--rules modern --seed 1", timeless)
    screen.press(*["space"] * (game.locked - 1))
    screen.catch_up()
    screen.press("space")
    screen.wait_until_read()  # Ctrl-C throws away what has not been read.
    screen.press("ctrl-c")
    assert screen.wait_for_exit() == 0
    assert kept_game(home).score == printed_score(screen) == game.score
    (new_entry,) = score_entries(home)[10_000:]
    assert f"modern marathon {game.score} " in new_entry


def test_with_nowhere_to_write_the_screen_says_so_at_once_and_play_goes_on(launch, home):
    home.write_text("a file, where the folder should be")
    screen = launch(first="not being kept")
    screen.press(*["space"] * 25)
    screen.wait_for("GAME OVER", "not being kept")
    screen.quit()
    assert "cannot make it" in said(screen)


def test_the_game_that_version_1_0_saved_goes_on_and_its_scores_stay(launch, timeless, home):
    shutil.copytree(SAMPLES / "home-1.0.0", home)
    saved = json.loads((SAMPLES / "home-1.0.0.json").read_text())
    moves, entries = actions_in(home / "saved-game.txt"), score_entries(home)
    screen = launch("--resume", timeless)
    screen.wait_for("PAUSED", "modern marathon", " 446 ")  # That is the best of its scores.
    screen.press("p", "right")
    screen.quit()
    assert printed_score(screen) == saved["score"]
    assert kept_moves(home) == [*moves, "right"] and score_entries(home) == entries
    assert tetris.summarize(kept_game(home))["board"] == saved["board"]


def test_a_record_in_the_settings_file_takes_the_next_free_name(launch, home):
    home.mkdir()
    (home / "settings.txt").write_text("record game.txt")
    Path("game.txt").write_text("mine")
    screen = launch()
    screen.press("space")
    screen.quit()
    assert Path("game.txt").read_text() == "mine" and actions_in("game-2.txt") == ["drop"]
