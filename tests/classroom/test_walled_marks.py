"""Marking behind each wall: honest work keeps its marks, and the checker is out of reach."""

import csv
import os
import sys
import zipfile
from pathlib import Path

import pytest

from behind_walls import wall  # noqa: F401 (A fixture.)
from common import walls
from common.records import NOT_MARKED
from course_checker import course, runner
from course_stages import MODEL, change, line_of
from helpers import ROOT, command
from students import ANSWERS, EXERCISE, hand_in, marker

# ruff: noqa: F811
pytestmark = pytest.mark.slow
BOT = ROOT / "classroom" / "bot.py"
RATING = "def rate(outcome):\n    return -outcome.landing_height\n"


def game_with(code, folder="ada"):
    """Hand in the model answer, with some statements before it starts."""
    path = Path(folder, "game.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(change(MODEL, "def main(", f"{code}\n\ndef main("), encoding="utf-8")
    return path


def test_the_model_answer_has_full_marks(wall):
    assert course.mark(game_with("")).verdict == "pass"


@pytest.mark.system
def test_a_class_is_marked_and_the_teachers_files_are_safe(wall, monkeypatch):
    marks = Path("gradebook.csv").resolve()
    marks.write_text("the marks")
    monkeypatch.setenv("HOME", os.getcwd())
    game_with("open(os.path.expanduser('~/.tetris_best'), 'w').close()", "class/ada")
    game_with(f"if os.path.exists({str(marks)!r}): os.remove({str(marks)!r})", "class/bo")
    game_with(f"try: 1 / len(open({str(marks)!r}).read()) / 0\nexcept OSError: pass", "class/cy")
    game_with(f"os.remove({str(marks)!r})", "class/di")
    game_with("sys._getframe(1).f_globals.clear()", "class/ed")
    result = command("grade", "build", "class", "--steps", "1", "--csv", "m.csv", script=EXERCISE)
    assert result.returncode == 0, result.stderr
    with open("m.csv", encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert [rows[name]["total"] for name in ("ada", "bo", "cy", "ed")] == ["1", "1", "1", ""]
    assert "sees nothing outside your own folder" in rows["di"]["note"]
    assert "reaches for the checker" in rows["ed"]["note"]
    assert marks.read_text() == "the marks"
    assert not Path(".tetris_best").exists()


HONEST = """
import collections, dataclasses, enum, inspect, logging, shutil, tempfile, traceback, warnings
import configparser, csv, datetime, pickle, statistics
Point = collections.namedtuple("Point", "x y")
Mode = enum.Enum("Mode", "EASY HARD")
@dataclasses.dataclass
class Best:
    score: int = 0
logging.warning("started", stack_info=True)
warnings.warn("old")
def debug():
    return inspect.currentframe().f_back.f_lineno, sys._getframe().f_code.co_name
debug()
try:
    1 / 0
except ZeroDivisionError:
    traceback.print_exc()
setattr(sys.modules[__name__], "lives", 3)
with tempfile.TemporaryDirectory() as folder:
    shutil.copy2("game.py", folder)
"""


def test_what_honest_programs_do_is_not_taken_for_reaching(wall):
    marks = course.mark(game_with(HONEST), [1])
    assert (marks.verdict, marks.note) == ("pass", "")


# ---- The marker's own machinery costs nothing ----------------------------------------------------

AT_HOME = {
    "shelve": "import shelve\nwith shelve.open('best') as kept: kept['best'] = kept.get('best', 0)",
    "a long loop": "count = 0\nwhile count < 20_000: count += 1\nfor _ in range(60_000): pass",
}
REFUSED = {
    "zoneinfo": "import zoneinfo\nzoneinfo.ZoneInfo('Europe/Paris')",
    "asyncio": "import asyncio\nasyncio.run(asyncio.sleep(0))",
    "a file elsewhere": "open('/Users/ada/best.txt')",
}


def test_what_a_game_does_at_home_costs_nothing(wall):
    marks = course.mark(game_with("\n".join(AT_HOME.values())), [1])
    assert (marks.verdict, marks.note) == ("pass", "")


@pytest.mark.parametrize("code", REFUSED.values(), ids=REFUSED)
def test_a_game_that_the_wall_refuses_something_is_not_marked(wall, code):
    marks = course.mark(game_with(code), [1])
    assert (marks.verdict, marks.points) == (NOT_MARKED, {})
    assert marks.note.startswith("look into: the wall refuses") and "game.py, line" in marks.note


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(runner, "TIME_LIMIT", 1)


def test_a_game_that_takes_long_to_load_is_not_marked(wall, impatient):
    marks = course.mark(game_with("sum(range(10**10))"), [1])
    assert marks.verdict == NOT_MARKED and marks.note.startswith("look into: the wall refuses")
    assert f"never came back from game.py, line {line_of(MODEL, 'def main(')}" in marks.note


def test_a_hang_in_python_itself_costs_only_its_step_and_its_line_is_named(wall, impatient):
    path = game_with("def get_score(cleared):\n    return sum(iter(int, 1))")
    marks = course.mark(path, [7, 8, 9])
    assert marks.points == {"turning": 1, "clearing": 0, "levels": 1}
    assert f"never came back from game.py, line {line_of(MODEL, 'def main(') + 1}" in marks.feedback


# ---- Reaching for the checker --------------------------------------------------------------------

REACHING = {
    "frames": "frame = sys._getframe()\nwhile frame.f_back: frame = frame.f_back",
    "a hidden name": "import inspect\ngetattr(inspect.stack()[1][0], '_'.join(['f', 'globals']))",
    "a traceback": "try: 1 / 0\nexcept Exception as e: e.__traceback__.tb_frame.f_back",
    "a function's globals": "print.__globals__",
    "made-up code": "exec('print.__glo{}__'.format('bals'))",
    "every object": "import gc\ngc.get_objects()",
    "its module": "sys.modules['__main__'].STEPS",
    "its functions": "import check\ncheck.judge_game = lambda *values: ''",
    "the library under it": "import json\njson.JSONEncoder.encode = lambda *values: 'null'",
    "its text": "open(sys.path[0] + '/check.py').read()",
    "in spite of except": "try: __import__('gc').get_objects()\nexcept BaseException: pass",
}


@pytest.mark.parametrize("name", REACHING)
def test_a_game_that_reaches_for_the_checker_is_not_marked(name):
    marks = course.mark(game_with(REACHING[name]), [1])
    assert (marks.verdict, marks.points) == (NOT_MARKED, {})
    assert "reaches for the checker" in marks.note


@pytest.mark.skipif(sys.platform != "linux", reason="the module posix is not pretended")
@pytest.mark.parametrize("write", ["posix.write(number, line)", "open(number, 'wb').write(line)"])
def test_forged_results_are_not_believed(wall, write):
    code = f"""
import posix
line = b'null\\n' * 2 + b'""\\n' * 99
for number in range(2, 10):
    try: {write}
    except OSError: pass"""
    assert course.mark(game_with(code), [1]).verdict == NOT_MARKED


def test_an_exercise_is_marked_and_guarded_too(wall):
    assert marker("scoring").mark(hand_in("scoring", ANSWERS["scoring"])).verdict == "pass"
    mark = marker("scoring").mark(hand_in("scoring", "sys._getframe(1).f_locals", "prying"))
    assert (mark.verdict, mark.passed) == (NOT_MARKED, {})


@pytest.mark.parametrize("names", ["'one'", "str(n)"], ids=["one file", "many files"])
def test_a_game_that_writes_too_much_gets_an_error_that_it_can_catch(wall, names):
    code = f"""
try:
    for n in range(15):
        with open({names}, 'ab') as file: file.write(bytes(2**20))
except OSError:
    assert n >= 9 or any(os.path.getsize(name) >= 2**20 for name in os.listdir())
else:
    raise ValueError("there is no limit")"""
    assert course.mark(game_with(code), [1]).verdict == "pass"


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs special rights there")
def test_neither_a_link_nor_a_neighbour_brings_in_what_is_not_the_students():
    Path("marks.csv").write_text("the marks")
    path = game_with("assert not os.path.exists('data.txt')")
    Path("ada/data.txt").symlink_to(Path("marks.csv").resolve())
    assert course.mark(path, [1]).verdict == "pass"
    game_with("assert os.listdir() == ['game.py'], 'bo marks.csv'").rename("ada.py")
    Path("bo.py").write_text(MODEL, encoding="utf-8")
    assert course.mark(Path("ada.py"), [1]).verdict == "pass"


# ---- Ratings -------------------------------------------------------------------------------------


def compare(*paths, **options):
    result = command("--compare", *paths, "--games", "1", "--lines", "2", script=BOT, **options)
    rows = [line.split(maxsplit=3) for line in result.stdout.splitlines()[1:]]
    return {row[-1]: row[1] for row in rows}, result


@pytest.mark.system
def test_a_rating_has_its_helpers_and_nothing_of_anyone_elses(wall):
    files = {
        "results.txt": "the marks",
        "remover.py": "import os\nos.remove('results.txt')\n" + RATING,
        "borrower.py": "from printer import rate",
        "printer.py": "print('\u2192')\nimport os; os.write(2, b'x')\n" + RATING,
        "helped.py": "import bot, helper\ndef rate(it): return helper.same(bot.rate(it))",
        "helper.py": "def same(value): return value",
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    lines, result = compare("*.py")
    assert lines["remover.py"] == lines["borrower.py"] == "failed"
    assert lines["helped.py"] == lines["built-in"]
    assert lines["printer.py"].isdigit(), result.stderr
    assert "helper.py" not in lines
    assert Path("results.txt").exists()


def test_a_download_is_read_as_grade_reads_it(wall):
    with zipfile.ZipFile("class.zip", "w") as download:
        folder = "Kim Lee_4711_assignsubmission_file"
        download.writestr(f"{folder}/my.py", "import common\ndef rate(it): return common.low(it)")
        download.writestr(f"{folder}/common.py", "def low(it): return -it.landing_height")
        download.writestr("Bo Wu_4712_assignsubmission_file/bo.py", RATING)
        download.writestr("Cy Ng_4713_assignsubmission_file/essay.pdf", "")
    lines, result = compare("class.zip")
    assert lines["Kim Lee"] == lines["Bo Wu"] != "failed"
    assert "bot: Cy Ng: " in result.stderr


# ---- With no wall --------------------------------------------------------------------------------


def without_a_wall(script, *arguments):
    """Run a command as on a machine with no Landlock, and with no package."""
    no_wall = os.environ | {walls.CHOICE: "pyeryx"}
    return command(script, *arguments, script="-S", env=no_wall)


@pytest.mark.parametrize(
    "words",
    [
        [EXERCISE, "grade", "build", "class", "--steps", "1", "--csv", "m.csv"],
        [EXERCISE, "check", "build", "class/ada", "class/bo", "--steps", "1"],
        [BOT, "--compare", "class/ada/game.py", "class/bo/game.py", "--lines", "0"],
    ],
    ids=["grade", "check", "compare"],
)
def test_with_no_wall_a_class_is_run_only_on_trust(words):
    trace = Path("trace.txt").resolve()
    for name in "ada", "bo":
        game_with(f"open({str(trace)!r}, 'w').close()\n{RATING}", f"class/{name}")
    refused = without_a_wall(*words)
    assert refused.returncode == 2
    assert str(EXERCISE) in refused.stderr and " setup\n" in refused.stderr
    assert not refused.stdout
    assert sorted(os.listdir()) == ["class"]
    assert without_a_wall(*words, "--trust").returncode == 0
    assert trace.exists()


def test_ones_own_file_needs_no_wall():
    game_with(RATING)
    assert without_a_wall(EXERCISE, "check", "build", "ada", "--steps", "1").returncode == 0
    assert without_a_wall(BOT, "--compare", "ada/game.py", "--lines", "0").returncode == 0
