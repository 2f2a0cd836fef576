"""The whole game on a real console, alike on every system."""

import json
import shutil
import time
from pathlib import Path

import pytest

import tetris
from helpers import GAME, actions_in, command, replay, with_prelude


def test_the_file_alone_plays_from_the_first_piece_to_game_over_and_again(launch):
    screen = launch("--pieces IOTSZJL", script=shutil.copy(GAME, "tetris.py"))
    text = screen.wait_for("#" * 24)
    assert all(word in text for word in ("Score: 0", "Level: 1", "Lines: 0", "Next", "[][][][]"))
    screen.press(*["space"] * 20)
    screen.wait_for("Best scores")
    screen.wait_for("GAME OVER")
    screen.wait_until(lambda text: len(screen.backgrounds("[")) == 7)
    screen.press("r")
    screen.wait_without("GAME OVER")
    screen.quit()
    assert "Score 0, lines 0, level 1" in screen.text()
    assert [path.name for path in Path().iterdir()] == ["tetris.py"]


@pytest.mark.parametrize(
    "rules, keys, actions, mark",
    [
        ("classic", "a z left right down space", "rotate rotate-back left right down drop", "[]"),
        ("ascii", "w a d s space", "rotate left right down drop", "[LEVEL: 1 | SCORE: 0]"),
        ("tiny", "W A D S space", "rotate left right down drop", "TTTTTT"),
        ("csharp", "space up enter", "rotate rotate drop", "Press Esc to quit"),
        ("modern", "x c z space", "rotate hold rotate-back drop", "Hold"),
    ],
)
def test_each_rule_set_plays_by_its_own_keys(launch, rules, keys, actions, mark):
    screen = launch(f"--rules {rules} --pieces T --record game.txt")
    screen.wait_for(mark)
    screen.press(*keys.split())
    screen.press(*keys.split()[-1:] * 25)
    screen.wait_for("GAME OVER")
    screen.quit()
    assert actions_in("game.txt")[: len(actions.split())] == actions.split()
    result = json.loads(command("--check", "game.txt").stdout)
    assert (result["rules"], result["state"]) == (rules, "over")
    assert f"Score {result['score']}," in screen.text()


@pytest.mark.parametrize("key", ["q", "Q", "esc", "ctrl-c"])
def test_quitting_gives_the_console_back(launch, key):
    screen = launch()
    assert screen.modes() != screen.modes_before
    screen.press(key)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    assert "Score 0" in screen.text() and "Next" not in screen.text()


def test_a_crash_gives_the_console_back_and_says_where_it_was(launch, home):
    screen = launch(script=with_prelude("def broken(game): 1 / 0\ntetris.ACTIONS['left'] = broken"))
    screen.press("space", "left")
    assert screen.wait_for_exit() == 1
    assert screen.modes() == screen.modes_before
    assert "crashed in broken" in screen.text() and "Traceback" not in screen.text()
    assert actions_in(home / "saved-game.txt") == ["drop"]


def test_ctrl_c_ends_even_a_students_endless_loop(launch):
    stuck = "def stuck(game):\n open('in', 'w').close()\n while True: pass\n"
    screen = launch(script=with_prelude(stuck + "tetris.ACTIONS['left'] = stuck"))
    screen.press("left")
    screen.wait_until(lambda text: Path("in").exists())
    screen.press("ctrl-c")
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before


def test_a_block_falls_by_itself_but_not_during_a_pause(launch):
    screen = launch("--debug --level 8 --pieces O")
    screen.wait_without("row: 0")
    screen.press("p")
    screen.wait_for("PAUSED")
    before = screen.wait_for("state: paused")
    screen.press("left", "space")
    time.sleep(1)
    assert screen.text() == before
    screen.press("p")
    screen.wait_without("PAUSED")


def test_an_hour_for_which_the_machine_slept_is_not_played(launch):
    sleepy = """
import time
lost = [0]
tetris.perf_counter = lambda: time.perf_counter() + lost[0]
tetris.ACTIONS["left"] = lambda game: lost.insert(0, 3600)"""
    screen = launch("--debug", script=with_prelude(sleepy))
    screen.press("left")
    screen.wait_without("row: 0")
    assert "state: running" in screen.wait_for("state: ")


def test_keys_that_mean_nothing_do_nothing(launch):
    screen = launch("--rules ascii --record game.txt")
    screen.press("f1", "中", "à", "é", "7", "left")
    screen.quit()
    assert actions_in("game.txt") == ["left"]


def test_a_small_window_pauses_and_names_the_size_that_then_works(launch):
    screen = launch(window=(40, 12), first="Need 68x23")
    screen.resize(68, 23)
    screen.press("f1")  # Wine reports no resize, so there it takes a key to wake the game.
    screen.wait_for("Quit")
    assert "too small" not in screen.wait_for("PAUSED")
    screen.press("p")
    screen.wait_without("PAUSED")


def test_a_killed_game_keeps_every_move(launch):
    screen = launch("--record game.txt --debug --pieces O")
    screen.press("left", "space", "right", "right")
    screen.wait_for("column: 5")
    screen.kill()
    assert screen.wait_for_exit() != 0
    assert actions_in("game.txt") == ["left", "drop", "right", "right"]


def test_a_quit_game_resumes_paused_where_it_was(launch):
    screen = launch("--rules modern --debug")
    screen.press("space", "left", "left")
    screen.quit()
    assert "--resume" in screen.text()
    screen = launch("--resume --debug", first="state: paused")
    assert "column: 1" in screen.text() and "modern marathon" in screen.text()


def test_a_record_in_the_settings_file_takes_the_next_free_name(launch, home):
    home.mkdir()
    (home / "settings.txt").write_text("record game.txt")
    for key in "space", "left":
        screen = launch()
        screen.press(key)
        screen.quit()
    assert (actions_in("game.txt"), actions_in("game-2.txt")) == (["drop"], ["left"])
    launch(first="Saved game")


def test_the_menu_starts_another_game(launch):
    screen = launch()
    screen.press("m")
    screen.wait_for("Continue saved game")
    screen.press("esc")
    screen.wait_without("Continue saved game")
    screen.press("m", "left", "down", "right", "down", "right", "enter")
    screen.wait_for("modern sprint")
    screen.wait_for("Level: 2")
    screen.wait_for("Time: 0:01")


def test_a_replay_can_be_paused_stepped_and_hurried(launch):
    Path("game.txt").write_bytes(replay("pieces O; size 10x20; 9000 left; 9000 left; 60000 end"))
    screen = launch("--replay game.txt --debug")
    screen.press("p", "right")
    screen.wait_for("column: 2")
    assert "PAUSED" in screen.text()
    screen.press("p", *["up"] * 6)
    screen.wait_for("Speed: x64")
    screen.wait_for("THE END")
    screen.quit()
    assert "time 1:00.00" in screen.text()


@pytest.mark.parametrize("flags", ["--level 0", "--record taken.txt", "--log no/such", "--resume"])
def test_bad_input_is_refused_before_the_screen_is_touched(launch, flags):
    Path("taken.txt").write_text("mine")
    screen = launch(flags, first="tetris: ")
    assert screen.wait_for_exit() == 2
    assert screen.text().startswith("old text") and screen.modes() == screen.modes_before
    assert Path("taken.txt").read_text() == "mine"


def test_with_nowhere_to_save_it_plays_and_says_so_at_the_end(launch, home):
    home.write_text("a file, where the folder should be")
    screen = launch()
    screen.press(*["space"] * 25)
    screen.wait_for("GAME OVER")
    screen.quit()
    assert "cannot save the score" in screen.text().replace("\n", "")


def test_without_colour_every_piece_has_its_own_glyph(launch, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = launch("--pieces IOTSZJL")
    screen.press(*["space"] * 7)
    screen.wait_until(lambda text: all(piece * 4 in text for piece in tetris.CLASSIC.shapes))
    assert len(screen.backgrounds(" ")) == 1
