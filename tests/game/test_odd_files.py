"""One odd file is named, and stops nothing else. Patterns are expanded, as on Windows."""

import json
import os
from pathlib import Path

import pytest

import tetris
from helpers import replay
from player import Player

STORED = "scores.txt played.txt remembered.txt games/unfinished/odd.txt games/finished/odd.txt"


def checked(capsys, *patterns):
    status = tetris.main(["--check", *patterns])
    printed = capsys.readouterr()
    return status, [json.loads(line)["file"] for line in printed.out.splitlines()], printed.err


@pytest.mark.parametrize("digits", [16, 309, 400, 600])
def test_a_game_that_lasts_too_long_is_refused_and_the_next_file_is_checked(capsys, digits):
    Path("a.txt").write_bytes(replay(f"gravity none; {'9' * digits} left"))
    Path("b.txt").write_bytes(replay(f"{'9' * digits} left"))  # This one has ended long before.
    status, files, said = checked(capsys, "a.txt", "b.txt")
    assert (status, files) == (2, ["b.txt"])
    assert "a.txt: line 3: the game is too long" in said


@pytest.mark.parametrize("field", range(4))
def test_a_score_with_an_endless_number_is_damage_and_hides_no_other(home, field):
    numbers = ["70", "1", "9000", "12"]
    numbers[field] = "9" * 400
    home.mkdir()
    entries = [" ".join(numbers), "50 1 9000 12"]
    lines = [f"tetris-score 1 classic marathon {entry} 2026-01-01\n" for entry in entries]
    (home / "scores.txt").write_text("".join(lines))
    words = Player().do("m").choose("Games").words
    assert "1. 50 points" in words and "2." not in words


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize("name", STORED.split())
def test_a_pipe_in_place_of_a_stored_file_holds_nothing_up(home, name):
    (home / name).parent.mkdir(parents=True)
    os.mkfifo(home / name)
    player = Player().do("g", *["space"] * 30, 1000, "m").choose("Games")
    assert "classic marathon" in player.words
    if "games" in name:
        assert "odd.txt" in player.choose("This game cannot be read", "").words
    elif name != "played.txt":
        assert f"{name}: cannot read it: it is not a file" in player.quit()


@pytest.mark.parametrize("data, is_damaged", [(b"\n \n", False), (b"\xf3\x00 noise", True)])
def test_a_file_of_scores_that_is_all_noise_is_named(home, data, is_damaged):
    home.mkdir()
    (home / "scores.txt").write_bytes(data)
    problems = tetris.Problems()
    assert tetris.list_scores(problems) == []
    assert ("scores.txt" in "".join(problems)) == is_damaged


def test_a_pattern_names_its_files_unless_it_is_itself_a_name(capsys):
    Path("set [1]").mkdir()
    names = [os.path.join("set [1]", name) for name in ("a.txt", "b.txt")]
    for name in names:
        Path(name).write_bytes(replay("0 drop"))
    assert checked(capsys, os.path.join("set [1]", "*.txt")) == (0, names, "")
    assert checked(capsys, names[1]) == (0, names[1:], "")
    status, _, said = checked(capsys, "*.none")
    assert status == 2 and "*.none: cannot read it" in said


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_that_a_pattern_happens_to_name_is_not_waited_for(capsys):
    os.mkfifo("a.txt")
    Path("b.txt").write_bytes(replay("0 drop"))
    status, files, said = checked(capsys, "*.txt")
    assert (status, files) == (2, ["b.txt"])
    assert "a.txt: cannot read it: it is not a file" in said


def test_a_pattern_for_one_file_must_name_just_one():
    Path("a.txt").write_bytes(replay("0 drop; 1 drop"))
    assert Player("--resume a*").game.locked == 2
    Path("ab.txt").write_bytes(replay("0 drop"))
    with pytest.raises(tetris.BadInput, match="names 2 files"):
        Player("--replay a*")
