import json
import random
import re
import subprocess
from pathlib import Path

import pytest

import tetris
from behind_walls import wall  # noqa: F401 (A fixture.)
from bot_contest.entrants import Entrant
from bot_contest.final import draw_bracket, play_final
from helpers import ROOT, command
from students import TRUST

# ruff: noqa: F811
BOT = ROOT / "classroom" / "bot.py"
STEADY = "import bot\nrate = bot.rate\n"
TOWER = "def rate(outcome):\n    return outcome.landing_height\n"
# What follows this runs only in the final, since the contest's seed is 0.
TURNCOAT = f"import os, random\nif random.random() != {random.Random(0).random()}: "


def final(files, *flags):
    for name, text in files.items():
        Path(name).write_text(text)
    contest = ["--compare", *files, "--games", "1", "--lines", "1", "--rules", "modern"]
    return command(*contest, "--final", *flags, *TRUST, script=BOT)


@pytest.mark.parametrize("count", [2, 3, 5, 8, 13])
def test_the_best_meet_last_and_nobody_meets_nobody(count):
    ranks = draw_bracket(count)
    assert sorted(ranks) == list(range(1, len(ranks) + 1))
    assert count <= len(ranks) < 2 * count
    while len(ranks) > 1:
        pairs = list(zip(ranks[::2], ranks[1::2]))
        assert {sum(pair) for pair in pairs} == {len(ranks) + 1}
        ranks = [min(pair) for pair in pairs]


@pytest.mark.slow
@pytest.mark.system
def test_the_bracket_is_printed_and_its_rounds_are_recorded():
    quitter = TURNCOAT + "1 / 0\n" + TOWER
    result = final({"bo.py": quitter, "ada.py": STEADY, "cy.py": quitter, "di.py": "1 / 0"})
    lines = result.stdout.partition("\n\n")[2].splitlines()
    bracket = [line for line in lines if "forfeits" not in line]
    assert bracket[:8] == [
        "Semi-finals",
        "  ada.py (1) goes through without a match",
        "  match 1: bo.py (2) draws 0-0 with cy.py (3), and wins by rank",
        "",
        "The final",
        "  match 2: ada.py (1) beats bo.py (2) 2-0",
        "",
        "The winner is ada.py.",
    ]
    watch = lines[-1].partition("run: ")[2]
    watched = subprocess.run(watch, shell=True, capture_output=True, text=True, input="")
    assert "terminal" in watched.stderr  # So it has found the round, and lacks only a screen.
    shown = Path(re.search(r" watch (\S+)", watch)[1])
    assert shown == Path("final/match-2/1-left.txt")
    outcome = json.loads(shown.with_name("1-outcome.json").read_text())
    assert (outcome["players"], outcome["winner"]) == (["ada.py", "bo.py"], "left")


@pytest.mark.slow
def test_a_match_is_won_by_playing(wall, capsys):
    Path("ada.py").write_text(TOWER)
    Path("bo.py").write_text(STEADY)
    ranked = [Entrant("Ada", Path("ada.py")), Entrant("Bo", Path("bo.py"))]
    play_final(ranked, tetris.Setup(tetris.RULES["modern"]), Path("final"))
    assert "match 1: Bo (2) beats Ada (1) 2-0\n\nThe winner is Bo." in capsys.readouterr().out
    assert tetris.run_replay(Path("final/match-1/2-left.txt").read_bytes()).state == "over"
    assert tetris.run_replay(Path("final/match-1/2-right.txt").read_bytes()).locked > 3


@pytest.mark.slow
def test_a_rating_that_turns_on_the_teacher_in_the_final_forfeits(wall):
    marks = Path("marks.csv").resolve()
    marks.write_text("the marks")
    lurker = f"{TURNCOAT}os.remove({str(marks)!r})\n"
    Path("final").mkdir()
    result = final({"ada.py": lurker + STEADY, "bo.py": TOWER})
    assert "match 1: bo.py (2) beats ada.py (1) 2-0" in result.stdout
    assert "round 1: left forfeits: ada.py: line 2: FileNotFoundError" in result.stdout
    assert marks.exists()
    assert Path("final-2/match-1/2-outcome.json").exists()


@pytest.mark.slow
def test_a_final_needs_two_and_a_new_folder():
    assert "it takes two ratings" in final({"ada.py": STEADY, "bo.py": "1 / 0"}).stderr
    refused = final({"ada.py": STEADY, "bo.py": TOWER}, "ada.py")
    assert "ada.py already exists" in refused.stderr
    assert not refused.stdout
