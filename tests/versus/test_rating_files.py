"""A student's rating file as a player."""

import json
import re
from pathlib import Path

import pytest

import bot
import tetris
from helpers import ROOT
from matches import headless, new_round
from tetris_versus.computer import student
from tetris_versus.computer.bots import play_until
from tetris_versus.computer.rater import Outcome
from tetris_versus.computer.routes import find_routes
from tetris_versus.match.rules import LEFT, RIGHT

pytestmark = pytest.mark.slow


def against(text, flags="--right bot1"):
    Path("mine.py").write_text(text, encoding="utf-8")
    return headless(f"--left mine.py --seed 1 {flags}")[0]


def lessons_outcomes(game):
    outcomes = [bot.foresee(trial) for _, trial in bot.reachable(game)]
    return [outcome for outcome in outcomes if outcome]


@pytest.mark.parametrize("rules", tetris.RULES)
def test_the_outcomes_are_those_of_the_lesson(rules):
    assert Outcome.__annotations__.keys() == bot.Outcome.__annotations__.keys()
    game = tetris.init_game(tetris.Setup(tetris.RULES[rules], "dig", seed=1))
    for _, action in bot.play_game(game, lines=6):
        if action == "drop":
            routes = [it for it in find_routes(game, game.time, 0) if it.cells[0][0] >= 0]
            assert [student.foresee(game, it.cells) for it in routes] == lessons_outcomes(game)
    assert game.lines >= 6


@pytest.mark.system
def test_the_file_gets_them_whole_and_may_build_on_the_lesson():
    text = """import bot, json
def rate(outcome):
    with open("seen", "a") as file:
        print(json.dumps(outcome._asdict()), file=file)
    return bot.rate(outcome)
"""
    outcome = against(text, "--right bot1 --handicap right=15")
    expected = lessons_outcomes(tetris.init_game(tetris.Setup(tetris.MODERN, seed=1)))
    seen = [json.loads(line) for line in Path("seen").read_text().splitlines()]
    assert seen[: len(expected)] == [it._asdict() for it in expected]
    assert outcome["winner"] == "left" and outcome["players"] == ["mine.py", "bot1"]


def test_the_lessons_example_stacks_as_it_does_there_whatever_it_prints(capfd):
    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "bot.md").read_text())[1]
    against("\ufeffprint('h\u00e9llo')\n" + example, "--right bot1 --record out")
    assert capfd.readouterr() == ("", "")
    drops = Path("out/1-left.txt").read_text().split(" drop\n")
    ours = tetris.run_replay("".join(it + " drop\n" for it in drops[:15]).encode())
    theirs, rating = tetris.init_game(ours.setup), bot.load_rating("mine.py")
    for _ in range(15):
        for action in bot.plan(theirs, rating):
            tetris.play(theirs, 0, action)
    assert ours.board == theirs.board


@pytest.mark.parametrize("text, cause", [
    ("def rate(outcome):\n    return 1 / 0", "line 2: ZeroDivisionError: division by zero"),
    ("\ndef rate(outcome)", "line 2: SyntaxError"),
    ("score = 1", "it must define a function rate(outcome)"),
    ("def rate(outcome): pass", "rate must return a number, not None"),
    ("def rate(outcome): return float('nan')", "rate must return a number, not nan"),
    ("def rate(outcome): input()", "line 1: EOFError"),
    ("raise SystemExit", "line 1: SystemExit"),
    pytest.param("import os; os._exit(0)", "it ended Python", marks=pytest.mark.system),
])  # fmt: skip
def test_a_file_that_fails_forfeits_with_the_cause(text, cause):
    outcome = against(text)
    assert outcome["winner"] == "right"
    assert outcome["cause"].startswith(f"left forfeits: mine.py: {cause}")


def test_a_file_saved_as_utf_16_is_told_how_to_save_it():
    Path("mine.py").write_text("def rate(outcome): return 0", encoding="utf-16")
    assert "save it as UTF-8" in headless("--left mine.py")[0]["cause"]


def test_two_files_of_one_name_are_told_apart_by_their_folders():
    for folder in "ada", "bo":
        Path(folder).mkdir()
        Path(folder, "mine.py").write_text("")
    outcome = headless("--left ada/mine.py --right bo/mine.py")[0]
    assert outcome["players"] == ["ada/mine.py", "bo/mine.py"]


@pytest.mark.system
def test_a_file_that_thinks_too_long_forfeits_and_its_block_falls_meanwhile(monkeypatch):
    monkeypatch.setattr(student, "perf_counter", lambda: round.time / 1000)
    Path("mine.py").write_text("import time; time.sleep(60)")
    round = new_round()
    slow = student.StudentBot(round, LEFT, "mine.py", wait=False)
    try:
        play_until(round, [slow], 9000)
        assert not round.verdict and round.sides[LEFT].game.row > 5
        play_until(round, [slow], 11_000)
    finally:
        slow.close()
    assert round.verdict.winner == RIGHT and "thought for 10 seconds" in round.verdict.cause
    assert slow.rater.process.poll() is not None


def test_headless_waits_for_a_file_only_so_long(monkeypatch):
    monkeypatch.setattr(student, "PATIENCE", 0.2)
    assert "it thought for" in against("import time; time.sleep(60)")["cause"]
