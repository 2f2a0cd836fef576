"""The whole game on a real console, alike on every system."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tetris
from consoles.evidence import kept_moves, printed_score
from consoles.stand_ins import game_after, let_pass
from helpers import GAME, actions_in, command, replay, with_prelude

FLOOR = "#" * 24  # Of the classic well, which has a roof just like it.


def test_the_file_alone_plays_from_the_first_piece_to_game_over_and_again(launch):
    Path("alone").mkdir()
    screen = launch("--pieces IOTSZJL", script=shutil.copy(GAME, "alone"))
    screen.wait_for(FLOOR, "SCORE", "NEXT", "[][][][]")
    screen.press(*["space"] * 20)
    screen.wait_for("GAME OVER")
    screen.press("r")
    screen.wait_without("GAME OVER")
    screen.quit()
    assert "Score 0, lines 0, level 1" in screen.text()
    assert [path.name for path in Path("alone").iterdir()] == ["tetris.py"]


@pytest.mark.parametrize(
    "rules, keys, actions, mark",
    [
        ("classic", "a z left right down space", "rotate rotate-back left right down drop", "[]"),
        ("ascii", "w a d s space", "rotate left right down drop", "[LEVEL: 1 | SCORE: 0]"),
        ("tiny", "W A D S space", "rotate left right down drop", "TTTTTT"),
        ("csharp", "space up enter", "rotate rotate drop", "Press Esc to quit"),
        ("modern", "x c z space", "rotate hold rotate-back drop", "HOLD"),
    ],
)
def test_each_rule_set_plays_by_its_own_keys(launch, timeless, rules, keys, actions, mark):
    screen = launch(f"--rules {rules} --pieces T --record game.txt", timeless, first=mark)
    screen.press(*keys.split(), *keys.split()[-1:] * 25)
    screen.wait_for("GAME OVER")
    screen.quit()
    assert actions_in("game.txt")[: len(actions.split())] == actions.split()
    game = tetris.run_replay(Path("game.txt").read_bytes())
    assert (game.rules.name, game.state, game.score) == (rules, "over", printed_score(screen))


def test_pieces_are_drawn_on_coloured_paper(launch, timeless):
    """Windows tells a reader of only 16 shades, in which two of the seven may be one."""
    screen = launch("--pieces IOTSZJL", timeless)
    screen.press(*["space"] * 6)
    screen.catch_up()
    colors = screen.backgrounds("[") - screen.backgrounds("#")
    assert len(colors) >= (5 if sys.platform == "win32" else 7)


def test_without_colour_every_piece_has_its_own_glyph(launch, timeless, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = launch("--pieces IOTSZJL", timeless)
    screen.press(*["space"] * 7)
    text = screen.catch_up()
    assert [piece for piece in "IOTSZJL" if piece * 4 not in text] == []
    assert len({spot.paper for row in screen.spots() for spot in row}) == 1


# ---- Giving the console back ----


@pytest.mark.parametrize("key", ["q", "esc", "ctrl-c"])
def test_quitting_gives_the_console_back(launch, key):
    screen = launch()
    assert screen.modes() != screen.modes_before
    screen.press(key)
    assert screen.wait_for_exit() == 0
    assert screen.modes() == screen.modes_before
    old, result = screen.text().strip().splitlines()
    assert old.startswith("old text") and result.startswith("Score 0")


def test_a_crash_gives_the_console_back_and_says_where_it_was(launch, home):
    screen = launch(script=with_prelude("def broken(game): 1 / 0\ntetris.ACTIONS['left'] = broken"))
    screen.press("space", "left")
    assert screen.wait_for_exit() == 1
    assert screen.modes() == screen.modes_before
    assert "crashed in broken" in screen.text() and "Traceback" not in screen.text()
    assert "(calledbyplay,perform,handle_input)" in "".join(screen.text().split())
    assert kept_moves(home) == ["drop"]


def test_ctrl_c_ends_even_a_students_endless_loop_and_says_where_it_was(launch):
    stuck = "def stuck(game):\n open('in', 'w').close()\n while True: abs(1)\n"
    screen = launch(script=with_prelude(stuck + "tetris.ACTIONS['left'] = stuck"))
    screen.press("left")
    screen.wait_until(lambda text: Path("in").exists())
    screen.press("ctrl-c")
    assert screen.wait_for_exit() == 130
    assert screen.modes() == screen.modes_before and "in stuck" in screen.text()


@pytest.mark.parametrize("flags", ["--level 0", "--record taken.txt", "--log no/such", "--resume"])
def test_bad_input_is_refused_before_the_screen_is_touched(launch, flags):
    Path("taken.txt").write_text("mine")
    screen = launch(flags, first="tetris: ")
    assert screen.wait_for_exit() == 2
    assert screen.text().startswith("old text") and screen.modes() == screen.modes_before
    assert Path("taken.txt").read_text() == "mine"


# ---- When the input or the output is not the console ----


def in_a_shell(console, line):
    """Run a line that means the same to sh and to cmd, with {} for Python."""
    shutil.copy(GAME, "tetris.py")
    if sys.platform != "win32":
        return console("sh", "-c", line.format('"$0"'), sys.executable)
    line = line.replace("cat ", "type ").replace("/dev/null", "NUL")
    Path("line.cmd").write_text("@" + line.format(subprocess.list2cmdline([sys.executable])))
    return console("cmd", "/c", "line.cmd", driver=console.ansi_driver)


@pytest.mark.parametrize("line", ["cat tetris.py | {} -", "{} tetris.py < /dev/null"])
def test_with_its_input_taken_it_finds_the_keyboard_and_plays(console, home, line):
    screen = in_a_shell(console, line)
    screen.wait_for("Q quit")
    screen.press("left", "space")
    screen.quit()
    assert kept_moves(home) == ["left", "drop"]
    if sys.platform != "win32":  # The real cmd leaves modes of its own behind.
        assert screen.modes() == screen.modes_before


@pytest.mark.parametrize("target", ["/dev/null", "output.txt"])
def test_with_its_output_taken_it_refuses(console, target):
    screen = in_a_shell(console, "{} tetris.py > " + target)
    assert screen.wait_for_exit() == 2
    assert "needs a terminal" in screen.text()


# ---- Time ----


def test_a_block_falls_by_itself(launch):
    screen = launch("--level 12 --size 10x6 --record game.txt")
    screen.wait_for("GAME OVER")
    screen.quit()
    assert actions_in("game.txt") == []
    assert json.loads(command("--check", "game.txt").stdout)["state"] == "over"


def test_during_a_pause_no_time_passes_and_no_key_plays(launch, timeless):
    screen = launch("--record game.txt", timeless)
    screen.press("p", "left", "space")
    screen.wait_for("PAUSED")
    let_pass(5000)
    screen.catch_up()
    screen.press("p", "right")
    screen.quit()
    assert actions_in("game.txt") == ["right"] and "time 0:00.00" in screen.text()


def test_an_hour_for_which_the_machine_slept_is_not_played(launch, timeless):
    screen = launch(script=timeless)
    let_pass(3_600_000)
    screen.quit()
    assert re.search(r"time 0:0[12]\.", screen.text())


def test_it_sleeps_through_a_pause_even_after_a_key_that_means_nothing(launch):
    screen = launch(script=game_after("note_sleeps()"))
    screen.press("p", "f1")
    screen.wait_for("PAUSED")
    screen.wait_until_read()
    looks = []

    def stays_asleep(text):
        looks.append(Path("sleeps").read_text())
        return looks[-20:] == looks[-1:] * 20 and looks[-1].endswith("for ever\n")

    screen.wait_until(stays_asleep)
    screen.quit()
    assert Path("sleeps").read_text().count("awake") > looks[-1].count("awake")


# ---- Keys and the window ----


def test_keys_that_mean_nothing_do_nothing(launch):
    screen = launch("--rules ascii --record game.txt")
    screen.press("f1", "中", "à", "é", "7", "left")
    screen.quit()
    assert actions_in("game.txt") == ["left"]


def test_losing_the_focus_pauses(launch):
    screen = launch("--record game.txt")
    screen.look_away()
    screen.wait_for("PAUSED")
    screen.press("space", "p", "left")
    screen.quit()
    assert actions_in("game.txt") == ["left"]


def test_a_small_window_pauses_and_names_the_size_that_then_works(launch):
    screen = launch(window=(40, 12), first="Need")
    text = screen.wait_until(lambda text: re.search(r"Need \d\dx\d\d", text))
    screen.resize(*map(int, re.search(r"Need (\d+)x(\d+)", text).groups()))
    screen.wait_for(FLOOR, "PAUSED")
    screen.press("p")
    screen.wait_until(lambda text: text.count(FLOOR) == 2 and "Need" not in text)


def test_a_resize_in_mid_game_moves_the_well_and_loses_nothing(launch, timeless, home):
    screen = launch("--pieces O", timeless)
    screen.press("left", "space")
    before = well_in(screen.catch_up(), left=28)
    screen.resize(100, 30)
    screen.wait_until(lambda text: well_in(text, left=38) == before and text.count(FLOOR) == 2)
    screen.press("right")
    screen.quit()
    assert len(before) == 22 and kept_moves(home) == ["left", "drop", "right"]


def well_in(text, left):
    return [line[left : left + 24] for line in text.splitlines() if line[left : left + 2] == "##"]


# ---- The other pages ----


def test_the_menu_starts_another_game(launch):
    screen = launch()
    screen.press("m")
    screen.wait_for("New game")
    screen.press("esc")
    screen.wait_without("New game")
    screen.press("m", "down", "down", "right", "down", "right", "up", "up", "enter")
    screen.wait_for("modern sprint", "READY")


def test_a_replay_can_be_paused_stepped_and_hurried(launch):
    Path("game.txt").write_bytes(replay("pieces O; 0 right; 40000 left; 40000 left; 60000 end"))
    screen = launch("--replay game.txt --debug", first="column: 4")
    screen.press("p", "right", "right")
    screen.wait_for("PAUSED", "0:40")
    screen.press("p", *["up"] * 6)
    screen.wait_for("Speed: x64", "THE END")
    screen.quit()
    assert "time 1:00.00" in screen.text()


def test_ctrl_l_wipes_out_what_another_program_has_written(launch):
    scribbling = 'tetris.Menu.new_game = lambda page: print("Broadcast message", flush=True)'
    screen = launch("", game_after("import tetris", scribbling))
    screen.press("m", "down")
    screen.wait_for("> New game")  # Or the menu's first frame may cover the message.
    screen.press("enter")
    screen.wait_for("Broadcast")
    screen.press("ctrl-l")
    screen.wait_until(lambda text: "Broadcast" not in text and "> New game" in text)


def test_the_page_of_keys_refuses_those_that_cannot_be_bound(launch):
    screen = launch()
    screen.press("?")
    for key, following in ("f1", "Move right"), ("e acute", "To the left wall"):
        screen.press("enter")
        screen.wait_for("Press the key")
        screen.press(key)
        screen.wait_for("cannot be bound")
        screen.press("down")
        screen.wait_for(f"> {following}")
