"""A student's rating file as a player."""

import json
import os
import re
import runpy
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import tetris
from helpers import ROOT, command
from matches import headless, new_round
from seats import think_until, wait_until
from tetris_bots import lesson_bot as bot
from tetris_bots.processes.launching import Launch
from tetris_bots.processes.rating_bot import RatingChooser, in_lesson_order, launch_rating
from tetris_bots.routes import DROPS, find_routes
from tetris_versus.computer.players import Bot, play_until, seat_bot
from tetris_versus.match.rules import LEFT, RIGHT

pytestmark = pytest.mark.slow

NOISE = r"""import os, sys
print("h\u00e9llo \u4e16\u754c \udc80" * 100_000)
print("\u4e16\udc80" * 100_000, file=sys.stderr)
os.write(1, b'{"type": "error"}\n')
"""


def against(text, flags="--right bot1"):
    Path("mine.py").write_text(text, encoding="utf-8")
    return headless(f"--left mine.py --seed 1 {flags}")[0]


def lessons_outcomes(game):
    outcomes = [bot.foresee(trial) for _, trial in bot.reachable(game)]
    return [outcome for outcome in outcomes if outcome]


@pytest.mark.parametrize("rules", tetris.RULES)
def test_the_outcomes_are_those_of_the_lesson(rules):
    game = tetris.init_game(tetris.Setup(tetris.RULES[rules], "dig", seed=1))
    for _, action in bot.play_game(game, lines=6):
        if action == "drop":
            routes = find_routes(game, game.time, 0, hold=False, reach=DROPS)
            in_the_well = [place for place, _ in routes if place.cells[0][0] >= 0]
            places = in_lesson_order(game, in_the_well)
            outcomes = [bot.outcome_of(game, place.cells) for place in places]
            in_the_lesson = lessons_outcomes(game)
            assert [outcome for outcome in outcomes if outcome in in_the_lesson] == in_the_lesson
    assert game.lines >= 6


@pytest.mark.system
def test_the_file_gets_them_whole_and_may_build_on_the_lesson():
    text = """import bot, json
def rate(outcome):
    with open(__file__ + ".seen", "a") as file:
        print(json.dumps(outcome._asdict()), file=file)
    return bot.rate(outcome)
"""
    outcome = against(text, "--right bot1 --handicap right=15")
    expected = lessons_outcomes(tetris.init_game(tetris.Setup(tetris.MODERN, seed=1)))
    seen = [json.loads(line) for line in Path("mine.py.seen").read_text().splitlines()]
    assert seen[: len(expected)] == [outcome._asdict() for outcome in expected]
    assert outcome["winner"] == "left"
    assert outcome["players"] == ["mine.py", "bot1"]


@pytest.mark.system
def test_the_lessons_example_stacks_as_it_does_there_whatever_it_prints(capfd):
    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "bot.md").read_text())[1]
    against("\ufeff" + NOISE + example, "--right bot1 --record out")
    assert capfd.readouterr() == ("", "")
    drops = Path("out/1-left.txt").read_text().split(" drop\n")
    ours = tetris.run_replay("".join(piece + " drop\n" for piece in drops[:15]).encode())
    Path("quiet.py").write_text(example)
    theirs, rating = tetris.init_game(ours.setup), runpy.run_path("quiet.py")["rate"]
    for _ in range(15):
        for action in bot.plan(theirs, rating):
            tetris.play(theirs, 0, action)
    assert ours.board == theirs.board


@pytest.mark.parametrize("text, cause", [
    ("def rate(outcome):\n    return 1 / 0", "line 2: ZeroDivisionError: division by zero"),
    ("\ndef rate(outcome)", "line 2: SyntaxError"),
    ("score = 1", "it must define a function rate(outcome)"),
    ("def rate(outcome): pass", "line 1: rate must return a number, not None"),
    ("def rate(outcome): return float('nan')", "line 1: rate must return a number, not nan"),
    ("def rate(outcome): input()", "line 1: EOFError"),
    ("open('mine.py')", "line 1: 'mine.py' is beside the rating file, which runs elsewhere"),
    ("raise ValueError('\\x1b[2J')", "line 1: ValueError: \\x1b[2J"),
    ("raise SystemExit", "line 1: SystemExit"),
    pytest.param("import os; os._exit(0)", "it ended with status 0", marks=pytest.mark.system),
])  # fmt: skip
def test_a_file_that_fails_forfeits_with_the_cause(text, cause):
    outcome = against(text)
    assert outcome["winner"] == "right"
    assert outcome["cause"].startswith(f"left forfeits: mine.py: {cause}")


def test_a_file_saved_as_utf_16_is_told_how_to_save_it():
    Path("mine.py").write_text("def rate(outcome): return 0", encoding="utf-16")
    assert "save it as UTF-8" in headless("--left mine.py")[0]["cause"]


def test_a_pattern_that_the_shell_has_passed_on_names_the_file():
    Path("mine.py").write_text("")
    assert headless("--left m*.py")[0]["players"][LEFT] == "mine.py"


def test_two_files_of_one_name_are_told_apart_by_their_folders():
    for folder in "ada", "bo":
        Path(folder).mkdir()
        Path(folder, "mine.py").write_text("")
    outcome = headless("--left ada/mine.py --right bo/mine.py")[0]
    assert outcome["players"] == ["ada/mine.py", "bo/mine.py"]


@pytest.mark.system
def test_a_file_runs_in_a_scratch_folder_which_goes_with_it():
    text = "import os\nopen('litter', 'w').close()\nopen(__file__ + '.at', 'w').write(os.getcwd())"
    against(text)
    assert sorted(os.listdir()) == ["mine.py", "mine.py.at"]
    assert not os.path.exists(Path("mine.py.at").read_text())


@pytest.mark.system
def test_the_scratch_folder_goes_even_if_the_game_is_killed():
    litter = "import os, time\nopen('litter', 'w').close()\ntime.sleep(60)"
    Path("mine.py").write_text(litter)
    temporary = Path("temporary").absolute()
    temporary.mkdir()
    words = [sys.executable, ROOT / "tetris_versus", "--headless", "--left", "mine.py"]
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(temporary)}) as game:
        wait_until(lambda: list(temporary.glob("*/litter")))
        game.kill()
    wait_until(lambda: not os.listdir(temporary))


def test_its_helpers_come_before_the_lessons_modules_and_ours_and_pythons():
    names = "common", "bot", "tetris", "queue", "json"
    Path("ada").mkdir()
    for name in names:
        Path("ada", f"{name}.py").write_text("WHOSE = 'Ada'")
    imports = "".join(f"from {name} import WHOSE\n" for name in names)
    Path("ada/mine.py").write_text(imports + "def rate(outcome): return 0")
    assert "topped out" in headless("--left ada/mine.py --right bot1")[0]["cause"]
    assert not Path("ada/__pycache__").exists()


def test_the_lesson_works_beside_files_that_have_the_names_of_its_own():
    for name in "common", "teacher", "random":
        Path(f"{name}.py").write_text("raise SystemExit")
    Path("bot.py").write_text("import bot\ndef rate(outcome): return -bot.rate(outcome)")
    assert "topped out" in headless("--left bot.py --right bot1")[0]["cause"]


def test_a_file_that_rolls_dice_plays_the_same_match_again():
    text = "import random\ndef rate(outcome): return random.random() + hash(outcome.rows[-1]) % 2"
    assert against(text) == against(text)


def test_on_the_screen_its_block_falls_while_it_thinks():
    Path("mine.py").write_text("import time; time.sleep(60)")
    round = new_round()
    with closing(seat_bot("mine.py", round, LEFT)) as slow:
        think_until(slow, lambda: slow.is_waiting)
        play_until(round, [slow], 9000)
    assert not round.verdict
    assert round.sides[LEFT].game.row > 5


def cause_of_forfeit(launch):
    round = new_round()
    with closing(Bot(round, LEFT, RatingChooser("Ada", launch, seed=0), wait=True)) as seated:
        play_until(round, [seated], 5000)
    assert round.verdict.winner == RIGHT
    return round.verdict.cause


def test_the_time_that_python_takes_to_start_is_not_the_files():
    Path("mine.py").write_text("import time; time.sleep(60)")
    launch = launch_rating("mine.py")
    python, flag, code, path = launch.command
    slowly = f"import time; time.sleep(0.5); open({str(Path('up').absolute())!r}, 'w'); {code}"
    cause_of_forfeit(launch._replace(command=[python, flag, slowly, path], patience=0.01))
    assert Path("up").exists()


@pytest.mark.system
def test_a_file_builds_on_the_lesson_when_the_game_is_an_archive():
    with zipfile.ZipFile("the game.pyz", "w") as archive:
        archive.writestr("__main__.py", "from tetris_versus.command import main; main()")
        for source in [ROOT / "tetris.py", *ROOT.glob("tetris_*/**/*.py")]:
            archive.write(source, source.relative_to(ROOT))
    Path("mine.py").write_text("import bot\ndef rate(outcome): return -bot.rate(outcome)")
    outcome = json.loads(command("--headless", "--left", "mine.py", script="the game.pyz").stdout)
    assert outcome["cause"] == "left topped out"


def test_a_file_is_waited_for_only_so_long():
    Path("mine.py").write_text("import time; time.sleep(60)")
    launch = launch_rating("mine.py")._replace(patience=0.2)
    assert cause_of_forfeit(launch) == "left forfeits: Ada: it gave no answer for 0.2 seconds"


@pytest.mark.parametrize("order", [None, [0, "1"], [-1], [99]])
def test_a_forged_ranking_forfeits(order):
    lines = json.dumps({"type": "ready"}) + "\n" + json.dumps({"type": "ranking", "order": order})
    launch = Launch([sys.executable, "-c", f"print({lines!r})"])
    assert "ranks other places than were offered" in cause_of_forfeit(launch)
