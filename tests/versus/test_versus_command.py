"""The command line of versus, --headless and --record."""

import json
import os
from pathlib import Path
from unittest.mock import patch

import pytest

import tetris
from helpers import ROOT, command, command_unread
from matches import Versus, headless, replayed
from tetris_versus.command import main
from tetris_versus.match.referee import Referee


@pytest.mark.parametrize("rules", tetris.RULES)
def test_recorded_rounds_replay_to_their_outcomes(rules, home):
    outcomes = headless(
        f"--left bot1 --handicap left=9 --rules {rules} --rounds 2 --seed 9 --record out"
    )
    assert [outcome["seed"] for outcome in outcomes] == list(range(9, 9 + len(outcomes)))
    assert len(os.listdir("out")) == 3 * len(outcomes)
    assert not home.exists()
    for number, outcome in enumerate(outcomes, start=1):
        for side in "left", "right":
            game, told = replayed(f"out/{number}-{side}.txt"), outcome[side]
            assert (game["locked"], game["lines"]) == (told["pieces"], told["lines"])
            assert (game["rules"], game["time_ms"]) == (rules, outcome["time_ms"])
            assert game["state"] == ("running" if outcome["winner"] == side else "over")


@pytest.mark.slow
@pytest.mark.system
def test_the_command_runs_from_a_clone_and_check_reads_its_records(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    flags = "tetris_versus", "--headless", "--left", "bot1", "--handicap", "left=15"
    outcome = json.loads(command(*flags, "--record", "two words", script="-m").stdout)
    checked = json.loads(command("--check", "two words/1-right.txt").stdout)
    assert checked["locked"] == outcome["right"]["pieces"] > 0
    unread = command_unread(*flags, script="-m")
    assert (unread.returncode, unread.stderr) == (0, b"")
    assert "run: python -m tetris_versus" in command("tetris_versus", script="-m").stderr


@pytest.mark.parametrize("flags, cause", [
    ("--headless", "plays two bots"),
    ("--headless --left bot1 host", "plays two bots"),
    ("--left bot9", "there is no file 'bot9'"),
    ("--handicap 4", "as in left=4"),
    ("--handicap top=4", "unknown side 'top'"),
    ("--handicap left=11 --rules ascii", "from 0 to 10"),
    ("--name a --name b --name c", "twice at most"),
    ("--name " + "x" * 41, "40 characters at most"),
    ("--rounds 0", "rounds must be"),
    ("--port 70000", "the port must be"),
    ("join 127.0.0.1", "join ADDRESS CODE"),
    ("hots", "unknown command 'hots'"),
    ("--mode=sprint", "unrecognized"),
    ("--headless --left bot1 --record taken", "already exists"),
    ("--headless --left bot1 --record taken/2-right.txt", "cannot record in it: it is a file"),
])  # fmt: skip
def test_a_bad_command_line_is_refused_in_one_line(flags, cause, capsys):
    Path("taken").mkdir()
    Path("taken/2-right.txt").write_text("mine")
    assert main(["--listen", "127.0.0.1", *flags.split()]) == 2
    printed = capsys.readouterr()
    assert printed.err.startswith("tetris-versus: ")
    assert printed.err.count("\n") == 1
    assert cause in printed.err
    assert not printed.out
    assert [path.read_text() for path in Path("taken").iterdir()] == ["mine"]


@pytest.mark.parametrize("error, status, message", [
    (KeyboardInterrupt(), 130, "interrupted\n"), (ValueError("a bug"), 1, "crashed in "),
])  # fmt: skip
def test_whatever_stops_it_is_told_under_its_own_name(error, status, message, capsys):
    with patch.object(Referee, "play_until", side_effect=error):
        assert main(["--headless", "--left", "bot1"]) == status
    assert capsys.readouterr().err.startswith(f"tetris-versus: {message}")


def test_both_sides_can_have_a_handicap():
    headless("--left bot1 --level 20 --handicap LEFT=4 --handicap right=2 --record out")
    texts = [Path(f"out/1-{side}.txt").read_text() for side in ("left", "right")]
    assert [text.count("\n0 garbage") for text in texts] == [4, 2]


SOLO_VALUES = {
    "rules": "tiny", "mode": "sprint", "level": "5", "size": "8x8", "randomizer": "bag",
    "seed": "7", "pieces": "IO", "gravity": "none", "bind": "h=left", "das": "90", "arr": "0",
    "soft-drop": "5", "ghost": "no", "hint": "no", "record": "out", "log": "log.txt", "debug": "",
    "no-color": "", "legacy-console": "", "config": "mine.txt",
}  # fmt: skip
OF_ITS_OWN = {"rules", "level", "seed", "record"}  # Versus has these, for a match.


@pytest.mark.parametrize("name", {**tetris.FLAGS, **tetris.COMMON_FLAGS})
def test_each_flag_of_the_solo_game_works_or_is_refused_in_one_line(name, capsys):
    Path("mine.txt").write_text("das 55")
    flag = f"--{name} {SOLO_VALUES[name]}"
    if name not in {*tetris.COMMON_FLAGS, *OF_ITS_OWN}:
        assert main(["--headless", "--left", "bot1", *flag.split()]) == 2
        assert f"--{name}" in capsys.readouterr().err
        return
    versus = Versus(f"--right bot1 {flag}").lose()
    assert "bot1 wins the match" in versus.text
    if name in tetris.COMMON_FLAGS:
        solo = tetris.Preferences(tetris.parse_command_line(flag.split()))
        assert versus.app.settings == solo.settings != tetris.Settings()
