import json
import sys
from pathlib import Path

import pytest

import bot
import tetris
from helpers import ROOT, command

BOT = ROOT / "classroom" / "bot.py"


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_it_clears_lines_at_top_speed_and_check_confirms_its_replay(rules):
    flags = f"--headless --rules {rules} --seed 1 --lines 250 --record game.txt".split()
    result = command(*flags, script=BOT)
    checked = json.loads(command("--check", "game.txt").stdout)
    assert checked["lines"] >= 250 and checked["level"] > 20 and "100 lines" in result.stderr
    summary = "{lines} lines, {locked} pieces, score {score}, running\n"
    assert result.stdout == summary.format(**checked)
    again = command(*flags, script=BOT)
    assert again.returncode == 2 and "game.txt" in again.stderr
    assert json.loads(command("--check", "game.txt").stdout) == checked


@pytest.mark.parametrize("rules", tetris.RULES.values(), ids=tetris.RULES)
def test_it_plays_every_rule_set(rules):
    game = tetris.init_game(tetris.Setup(rules, seed=2))
    assert list(bot.play_game(game, 20))[-1][1] == "drop"
    assert game.lines >= 20


def test_the_features_agree_with_a_count_by_eye():
    rows = [bot.row_bits(row) for row in ("X.X.", "X.XX", ".XX.")]
    assert bot.row_transitions(rows, 4) == 4 + 2 + 4
    assert bot.column_transitions(rows, 4) == 3 + 1 + 1 + 3
    assert bot.holes(rows) == 2
    assert bot.well_depths(rows, 4) == 1 + (1 + 2) + (1 + 1)


def test_it_uses_only_public_names():
    words = BOT.read_text().replace("tetris.py", "").split("tetris.")[1:]
    assert all(word.startswith(tuple(tetris.__all__)) for word in words)


def test_a_students_rating_is_compared_over_the_same_seeds():
    Path("mine.py").write_text("def rate(outcome):\n    return outcome.landing_height\n")
    result = command("--compare", "mine.py", "--games", "2", "--lines", "10", script=BOT)
    rows = [line.split() for line in result.stdout.splitlines()[1:]]
    assert [row[0] for row in rows] == ["0", "1", "total"]
    assert int(rows[-1][1]) >= 20 and rows[-1][2] == "0"


@pytest.mark.parametrize(
    "source, words",
    [("(", "SyntaxError"), ("", "must define"), ("def rate(it): pass", "must return a number")],
)
def test_a_broken_rating_gets_a_plain_message(source, words):
    Path("mine.py").write_text(source)
    result = command("--headless", "--rating", "mine.py", script=BOT)
    assert result.returncode == 2 and words in result.stderr and "Traceback" not in result.stderr


def test_by_default_you_watch_it(console, home):
    home.mkdir()
    (home / "settings.txt").write_text("legacy-console" if console.flags else "")
    screen = console(sys.executable, BOT, "--rules", "modern", "--lines", "2")
    screen.wait_for("Speed: x1")
    screen.wait_for("THE END")
    screen.quit()
    assert screen.modes() == screen.modes_before and "lines 0" not in screen.text()
