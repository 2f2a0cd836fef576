"""A student starts an exercise, checks it and plays it."""

import shutil
import sys
import textwrap
from pathlib import Path

import pytest

import exercise
from common import walls
from common.commands import run_command
from course_checker.stages import stage
from exercises.tasks import EXERCISES
from handing_in import write
from helpers import GAME, command, command_unread
from students import ANSWERS, EXERCISE, hand_in, run, with_trust

pytestmark = pytest.mark.slow

# ---- Playing it ----------------------------------------------------------------------------------


def test_a_crash_elsewhere_in_the_game_names_the_students_function():
    path = hand_in("collision", "return top > 30")  # So the block locks far below the floor.
    Path("drop.txt").write_text("tetris-replay 1\n10 drop\n")
    result = command("--check", "drop.txt", script=path)
    crash, advice = result.stderr.splitlines()
    assert result.returncode == 1 and "stamp" in crash
    assert advice.startswith("You wrote check_collision: look there first")
    Path("quiet.txt").write_text("tetris-replay 1\n")
    result = command("--check", "quiet.txt", script=path)
    assert result.returncode == 0 and not result.stderr


def test_a_crash_while_the_game_loads_names_the_students_function():
    result = command("--version", script=hand_in("turning", "return shape + 1"))
    *crash, advice = result.stderr.splitlines()
    assert "TypeError" in crash[-1] and advice.startswith("You wrote rotate_clockwise")


@pytest.mark.parametrize("name, function", [("drop", "hard_drop"), ("bag", "draw_from_bag")])
def test_ctrl_c_in_an_endless_loop_says_where_it_was(console, name, function):
    """The bag is drawn from before the game takes over the console, and a drop comes after."""
    path = hand_in(name, "open('looping', 'w').close()\nwhile True: pass")
    screen = console(sys.executable, path, *EXERCISES[name].flags.split(), *console.flags)
    if name == "drop":
        screen.wait_for("quit")
        screen.press("space")
    screen.wait_until(lambda text: Path("looping").exists())
    screen.press("ctrl-c")
    assert screen.wait_for_exit() == 130 and screen.modes() == screen.modes_before
    assert f"interrupted in {function}, line" in screen.text()
    assert f"You wrote {function}" in screen.text()


@pytest.mark.parametrize("name", EXERCISES)
def test_the_flags_to_play_with_really_run_the_students_code(console, name):
    if name == "arrows" and sys.platform != "win32":
        pytest.skip("only Windows calls decode_getch, as the advice says")
    real = textwrap.dedent(ANSWERS[name]).replace("print(", "str(")
    path = hand_in(name, f"open('called', 'w').close(){real}")
    screen = console(sys.executable, path, *EXERCISES[name].flags.split(), *console.flags)
    screen.wait_until(lambda text: "score" in text.lower())
    screen.press("up", "space")
    screen.wait_until(lambda text: Path("called").exists())
    screen.quit()


def test_the_students_function_is_not_called_for_a_key_that_has_not_come(console):
    path = hand_in("kicks", "raise NotImplementedError")
    screen = console(sys.executable, path, *EXERCISES["kicks"].flags.split(), *console.flags)
    screen.wait_for("quit")
    screen.press("p")
    screen.wait_for("PAUSED")
    screen.press("p", "up")
    assert screen.wait_for_exit() == 1 and "crashed in rotate_with_kick" in screen.text()


# ---- The command line ----------------------------------------------------------------------------


def test_the_list_has_a_line_for_each_name_first():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == ["build", *ANSWERS]


@pytest.mark.parametrize("arguments, status", [("list", 0), ("check bag a b", 1)])
def test_a_reader_that_has_left_changes_nothing(arguments, status):
    result = command_unread(*with_trust(*arguments.split()), script=EXERCISE)
    assert (result.returncode, result.stderr) == (status, b"")


def test_a_student_starts_fails_passes_and_is_told_how_to_play():
    started = run("start", "BAG", "my work")
    assert started.returncode == 0 and "Write draw_from_bag, at line" in started.stdout
    result = run("check", "bag", "my work")
    assert result.returncode == 1 and result.stdout.startswith("bag: not written")
    shutil.copy(GAME, "my work")
    result = run("check", "bag", "my work")
    assert result.returncode == 0 and "--randomizer bag" in result.stdout


@pytest.mark.parametrize("name, file", [("bag", "tetris.py"), ("build", "game.py")])
def test_start_never_overwrites_and_check_needs_a_file(name, file):
    Path("work").mkdir()
    result = run("check", name, "work")
    assert result.returncode == 2 and f"start {name} work" in result.stderr
    Path("work", file).write_text("mine")
    result = run("start", name, "work")
    assert result.returncode == 2 and "already exists" in result.stderr
    assert Path("work", file).read_text() == "mine"


def test_a_class_gets_a_table():
    hand_in("bag", ANSWERS["bag"], "s1")
    hand_in("bag", "pass", "s2")
    Path("s3").mkdir()
    result = run("check", "bag", "s?")
    rows = [line.split(maxsplit=1) for line in result.stdout.splitlines()[1:]]
    assert rows == [["s1", "pass"], ["s2", "wrong"], ["s3", "no tetris.py"], ["1", "of 3 pass"]]
    assert result.returncode == 1


def test_check_with_steps_is_about_those_steps_alone():
    write({"ann/game.py": stage(3), "bo/game.py": stage(2)})
    assert run("check", "build", "ann", "--steps", "3").returncode == 0
    result = run("check", "build", "ann", "bo", "--steps", "2-3")
    assert result.returncode == 1
    assert result.stdout.splitlines()[1:] == ["ann     pass", "bo      1 of 2 steps", "1 of 2 pass"]


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("check bag ann --steps 1", "only `build` has steps"),
        ("check bag ann --week 1", "leave out --week"),
        ("check build ann --week 0", "the number of a week"),
        ("grade bag ann", "give --csv"),
        ("upload --gradebook .", "give the sheet of marks"),
        ("pack a.zip --week 1", "--week goes with --gradescope"),
        ("grade build ann --csv a.csv --steps 3-1", "as 4 or 1-3"),
        ("grade build ann --csv a.csv --column a", "give that too"),
        ("grade build ann --csv a.csv --gradebook absent.csv", "absent.csv"),
        ("check build ann bo --json a.json", "one student's work"),
        ("pack a.zip --steps 1", "goes with --gradescope"),
    ],
)
def test_flags_that_cannot_be_obeyed_are_refused(monkeypatch, capsys, arguments, words):
    monkeypatch.setattr(sys, "argv", ["exercise.py", *with_trust(*arguments.split())])
    monkeypatch.setattr(walls, "chosen", None)  # So that later tests are not trusted too.
    with pytest.raises(SystemExit) as end:
        sys.exit(run_command(exercise.main))
    assert end.value.code == 2 and words in capsys.readouterr().err
    assert list(Path().iterdir()) == []
