import io
import sys
from pathlib import Path

import pytest

import tetris
from helpers import command, command_unread, replay


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("--level 0", "level must be a whole number from 1 to 99"),
        ("--level", "--level"),
        ("--size 10", "WIDTHxHEIGHT"),
        ("--seed -1", "0 or more"),
        ("--rules nes", "choose from classic, modern, ascii, tiny, csharp"),
        ("--rules ascii --pieces S", "ascii has no piece 'S'"),
        ("--randomizer dice", "uniform, bag"),
        ("--das soon", "das must be"),
        ("--ghost maybe", "yes, no"),
        ("--soft-drop fast", "soft-drop must be"),
        ("--bind h", "KEY=ACTION"),
        ("--bind f13=left", "unknown key"),
        ("--bind h=end", "unknown action"),
        ("--config gone.txt", "gone.txt: cannot read it"),
        ("--replay gone.txt", "gone.txt: cannot read it"),
        ("--replay a --record b", "cannot go with"),
        ("--replay a --resume", "not allowed with"),
        ("--resume", "no saved game"),
        ("--lev 3", "unrecognized"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(flags, cause, capfd):
    assert tetris.main(flags.split()) == 2
    output, errors = capfd.readouterr()
    [line] = errors.splitlines()
    assert cause in line and not output


@pytest.mark.slow
def test_without_a_terminal_no_file_is_made(tmp_path):
    assert command("--record", "game.txt", "--log", "log.txt").returncode == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("stream", [None, io.StringIO()], ids=["pythonw", "IDLE"])
def test_streams_that_are_not_files_are_told_how_to_get_a_terminal(monkeypatch, capsys, stream):
    monkeypatch.setattr(sys, "stdout", stream)
    assert tetris.main([]) == 2
    assert "winpty" in capsys.readouterr().err


def test_help_and_version_return_a_status(capsys):
    assert tetris.main(["--help"]) == 0
    text = capsys.readouterr().out
    assert all(f"--{name}" in text for name in [*tetris.FLAGS, "resume", "replay", "check"])
    assert tetris.main(["--version"]) == 0 and capsys.readouterr().out == "tetris 1.4.0\n"


@pytest.mark.parametrize("flags", ["--check a", "--scores", "--help", "--version"])
def test_a_reader_that_has_left_causes_no_complaint(flags):
    Path("a").write_bytes(replay(""))
    result = command_unread(*flags.split())
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_seed_may_have_600_digits_which_every_python_can_convert():
    assert tetris.parse_command_line(["--seed", "9" * 600]) == {"seed": 10**600 - 1}
    with pytest.raises(tetris.BadInput, match="601 digits: the limit is 600"):
        tetris.parse_command_line(["--seed", "9" * 601])
