"""The command: JSON for scripts, bad input, and the pages on a real console."""

import json
import sys
from pathlib import Path

import pytest

import tetris
from helpers import ROOT
from made_up_games import typed
from tetris_coach.command import main

GAME = typed("pieces OT; row XXXXX.....; row XXXXX.....; 640 drop; 700 left; 800 right; 900 drop")


def test_json_tells_every_piece_and_every_mistake(capsys):
    Path("a.txt").write_bytes(GAME)
    assert main(["--json", "a.txt"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["format"], report["file"]) == (1, "a.txt")
    assert report["pieces"] == [
        {"number": 1, "piece": "O", "time_ms": 640, "presses": 0, "fewest": 0, "fewest_keys": []},
        {"number": 2, "piece": "T", "time_ms": 260, "presses": 2, "fewest": 0, "fewest_keys": []},
    ]
    [mistake] = [mistake for mistake in report["mistakes"] if mistake["number"] == 1]
    assert mistake["why"] == "Yours covers two cells. This covers none."
    assert {row for row, _ in mistake["better"]} == {18, 19}


def test_the_presses_of_version_1_are_null(capsys):
    Path("old.txt").write_bytes(typed("100 left; 200 drop", version=1))
    main(["--json", "old.txt"])
    assert json.loads(capsys.readouterr().out)["pieces"][0]["presses"] is None


@pytest.mark.parametrize("lines", ["100 jump", f"gravity none; {10**20} left; {10**21} left"])
def test_a_bad_file_is_reported_as_check_reports_it_and_the_others_are_reviewed(capsys, lines):
    Path("bad.txt").write_bytes(typed(lines))
    Path("good.txt").write_bytes(b"\xef\xbb\xbf" + GAME.replace(b"\n", b"\r\n"))
    names = ["bad.txt", "missing.txt", "good.txt"]
    assert tetris.main(["--check", *names]) == 2
    expected = capsys.readouterr().err.replace("tetris:", "tetris-coach:")
    assert main(["--json", *names]) == 2
    printed = capsys.readouterr()
    assert printed.err == expected
    assert json.loads(printed.out)["file"] == "good.txt"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--json", "--json needs at least one FILE"),
        ("a.txt b.txt", "one FILE at a time"),
        ("missing.txt", "missing.txt: cannot read it"),
        ("--das soon", "das must be a whole number"),
        ("", "needs a terminal"),
    ],
)
def test_a_bad_command_gets_one_line(capsys, arguments, cause):
    assert main(arguments.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_review_and_a_second_try_on_a_real_console(console, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("a.txt").write_bytes(GAME)
    screen = console(sys.executable, "-m", "tetris_coach", "a.txt", driver=console.ansi_driver)
    screen.wait_for("O covers two cells")
    screen.wait_for("Enter try again")
    screen.press("enter")
    screen.wait_for("Find a better place")
    screen.press("?")
    screen.wait_for("BETTER")
    screen.press("q")
    assert screen.wait_for_exit() == 0
