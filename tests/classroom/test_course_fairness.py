"""A right game passes however it is written, and a wrong one is told what it can act on."""

import re
import sys
from pathlib import Path

import pytest

from common.records import NOT_MARKED
from course_checker import course
from course_checker.judging.file_faults import read_program, why_unplayable
from course_checker.judging.judge import Judge
from course_checker.loading.sources import Trouble
from course_checker.steps import STEPS
from course_stages import (
    MODEL,
    change,
    changed,
    first_failure,
    judged,
    line_of,
    losses,
    remove,
    stage,
)
from helpers import GAME, command

pytestmark = pytest.mark.slow

GUARD = 'if __name__ == "__main__":\n    main()\n'
SHAPES = re.search(r"(?ms)^SHAPES = .*?^\]\n", MODEL)[0]
LAYER = re.search(r"(?ms)^if sys.platform.*?(?=^# ----)", MODEL)[0]
LAST_LINE_DRAWN = '    draw_text(12, debug_text() if debug else "")\n'
LOOP_START = "    before = time.perf_counter()\n"
LAST_FRAME = "        handle_input()\n    draw_game()\n"


def put(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def assert_passes(source, about=""):
    """Try the checks whose names match a pattern, which saves the time of the others."""
    program = read_program(source.encode())
    assert not isinstance(program, Trouble) and why_unplayable(program) is None
    judge = Judge(program, len(STEPS))
    checks = [(number, check) for number, step in enumerate(STEPS, 1) for check in step.checks]
    reports = [judge.report_on(*pair) for pair in checks if re.search(about, pair[1].name)]
    assert set(reports) == {""} and not judge.handed_on and not judge.loose_crashes


def trouble_with(source):
    program = read_program(source if isinstance(source, bytes) else source.encode())
    return program if isinstance(program, Trouble) else why_unplayable(program)


def marks_for(source, steps, **others):
    put({"ada/game.py": source, **{f"ada/{name}.py": text for name, text in others.items()}})
    return course.mark(Path("ada/game.py"), steps)


# ---- It passes under the checker as it does under `python game.py` ----

MODERN_PYTHON = """\
from __future__ import annotations
import atexit, enum, io, os.path, platform, shutil, sys
from ctypes import wintypes
from dataclasses import dataclass, field
from typing import ClassVar

@dataclass
class Options:
    most: ClassVar[int] = 3
    names: list[str] = field(default_factory=list)

Kind = enum.Enum("Kind", "I O")
me = sys.modules[__name__]
sys.stdout.reconfigure(encoding="utf-8")
sys.stdin.reconfigure(errors="replace")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding=sys.stdout.encoding)
assert os.get_terminal_size().columns == shutil.get_terminal_size()[0] == 80
"""


def test_what_python_allows_the_checker_allows():
    source = changed(
        "import os\n", MODERN_PYTHON, 'sys.platform == "win32"', 'platform.system() == "Windows"',
        "color: int = 0", "colour=0, bold=False", "if color", "if colour", "+ color", "+ colour",
        '"[]", cell)', '"[]", bold=True, colour=cell)', "key_waiting(0):", "key_waiting():",
        "waiting(milliseconds: float)", "waiting(milliseconds=0)",
        "    draw_text(4,", "    gotoxy(70, 0); write(score)\n    draw_text(4,",
        "time.perf_counter()", "(time.monotonic_ns() / 1e9)",
        "    open_console()\n", "    open_console()\n    atexit.register(close_console)\n",
        "too.\n        close_console()", "too.\n        pass", GUARD, "main()\n",
    )  # fmt: skip
    assert_passes(source, "draw_game|once a second|Linux|Windows|Esc|open_console")


STRUCTURES = """\
    class Place(ctypes.Structure):
        _fields_ = [("X", ctypes.c_short), ("Y", ctypes.c_short)]
    class Cursor(ctypes.Structure):
        _fields_ = [("size", ctypes.c_ulong), ("shown", ctypes.c_bool)]
    kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel32.SetConsoleTitleW("Tetris")
    import winsound
"""


def test_a_windows_layer_may_follow_microsofts_pages():
    source = changed(
        "    kernel32 = ctypes.windll.kernel32\n", STRUCTURES, "y * 65536 + x", "Place(x, y)",
        "(ctypes.c_int * 2)(25, 0)", "ctypes.byref(Cursor(25, False))",
    )  # fmt: skip
    assert_passes(source, "Windows|cursor|both")


@pytest.mark.parametrize(
    "files, edits",
    [
        ({"shapes.py": SHAPES}, [SHAPES, "from shapes import *\n"]),
        ({"shapes.py": SHAPES}, [SHAPES, "import shapes\n", "SHAPES", "shapes.SHAPES"]),
        ({"data/a.py": "from .b import SHAPES", "data/b.py": SHAPES},
         [SHAPES, "from data import a\nSHAPES = a.SHAPES\n"]),
        ({"queue.py": SHAPES, "code.py": "1 / 0", "notes.py": "def ("},
         [SHAPES, "from queue import SHAPES\n"]),
        ({"console.py": f"import os, sys, time\n{LAYER}"}, [LAYER, "from console import *\n"]),
        ({"stats.py": "fall_timer = 0"},
         ["fall_timer = 0.0", "import stats", ", fall_timer", "", "    global fall_timer\n", "",
          "fall_timer", "stats.fall_timer"]),
    ],
    ids=["star", "dotted", "package", "library's name", "layer", "variable"],
)  # fmt: skip
def test_a_game_may_be_in_several_files(files, edits):
    put(files)
    assert_passes(changed(*edits), "SHAPES|puts the next|next piece|once a second|Esc")


@pytest.mark.system
def test_the_files_beside_a_game_are_used_and_never_changed():
    put({"ada/best.txt": "7", "ada/art/title.txt": "TETRIS"})
    files = "open('best.txt', 'a').write(open(os.path.dirname(__file__) + '/art/title.txt').read())"
    source = changed(SHAPES, f"from shapes import SHAPES\n{files}\n")
    marks = marks_for(source, [2], shapes=SHAPES)
    assert (marks.verdict, marks.note, Path("ada/best.txt").read_text()) == ("pass", "", "7")


@pytest.mark.parametrize(
    "path", ['"name.txt"', 'r"art\\NAME.txt"', 'os.path.join("art", "name.txt")', '"name" + ".txt"']
)
def test_a_file_is_found_and_read_as_on_windows(path):
    Path("Art").mkdir()
    for name in "Name.txt", "Art/Name.txt":
        Path(name).write_bytes("Zo\xeb".encode("cp1252"))
    reading = f"assert os.path.exists({path}) and open({path}).read().startswith('Zo')\n"
    assert_passes(changed(SHAPES, SHAPES + reading), "SHAPES holds")


# ---- Extras ----

EXTRAS = '''\
    global frames
    frames += 1
    gotoxy(0, 22)
    write("arrow=move, [] is a cell, P pauses; play this GAME until it is OVER # have fun", 2)
    for y, text in [(3, "#" * 12), (9, "#" * 12), (14, f"Frame #{frames}"), (16, "Hold: [][]")]:
        gotoxy(26, y)
        write(text, 5)
    write("\\a\\x1b]0;Tetris\\a")
    gotoxy(0, 23)
    write("\\x1b[J")
'''


def test_the_screen_may_hold_more_than_the_pages_ask_for():
    source = changed(
        LAST_LINE_DRAWN, LAST_LINE_DRAWN + EXTRAS, "debug = False", "debug, frames = False, 0",
        "Score: {score}", "SCORE {score:06}", "0, 22)", "0, 23)",
        "gotoxy(0, 23)\n    write(\"arrow", "gotoxy(0, 21)\n    write(\"arrow",
    )  # fmt: skip
    assert_passes(source, "draw_game|shown|P pauses|panel|over|OVER|cursor|until Q")


def test_a_game_may_draw_with_print():
    source = changed("gotoxy(0, ROWS)\n    write(", "gotoxy(0, ROWS)\n    print(")
    assert_passes(source, "draw_game|until Q")


WAITS = {
    "any key": "read_key()",
    "a poll": "while not key_waiting(50): pass",
    "one key": "while read_key() != ' ': pass",
    "Enter": "input('Press Enter')",
    "a count": "for n in range(10): time.sleep(1)",
    "a drain": "time.sleep(5)\n    while key_waiting(0): read_key()\n    key_waiting(60000)",
}
PLACES = ["    open_console()\n", LOOP_START, "    board = [[0]", "def main("]


@pytest.mark.parametrize("wait, place", [*zip(WAITS.values(), PLACES[1:] + PLACES)], ids=WAITS)
def test_a_title_and_a_farewell_may_wait(wait, place):
    page = f'def page():\n    write("\\x1b[2J\\x1b[HTETRIS")\n    {wait}\n    write("\\x1b[2J")\n'
    call = "page()\n" if place.startswith("def") else "    page()\n"
    source = changed(
        place, place + call if "console" in place else call + place,
        LAST_FRAME, f"{LAST_FRAME}    {wait}\n    page()\n    sys.exit()\n",
        "# ---- The data", f"{page}# ---- The data",
    )  # fmt: skip
    assert_passes(source, "game_loop|whole game|stands still|Esc|open_console|empty board")


def test_a_title_may_come_after_the_first_reading_of_the_clock():
    assert_passes(changed(LOOP_START, f"{LOOP_START}    time.sleep(3)\n"), "game_loop")


def test_a_title_hides_no_mistake():
    source = changed(LOOP_START, f"    read_key()\n{LOOP_START}", ") * 1000", ")")
    assert "given to pass_time" in first_failure(source, 5)
    endless = changed('while state != "over":', "while True:")
    assert "while True:\nThe game is over, and this loop goes on." in first_failure(endless, 3)


# ---- A game that cannot be played ----


@pytest.mark.parametrize("name", ["random", "select", "termios", "bisect"])
def test_a_file_that_hides_a_module_is_named(name):
    put({f"{name}.py": "import random\nprint(random.randrange(6))"})
    trouble = trouble_with(MODEL)
    assert f"{name}.py hides" in trouble.note and f"Rename it, say to my_{name}" in trouble.report


@pytest.mark.system
def test_check_py_itself_runs_beside_such_files():
    put({"check.py": course.checker_text(), "game.py": MODEL, "random.py": "", "json.py": "1 / 0"})
    run = command("--steps", "2", script="check.py")
    assert run.stdout.startswith("Your game cannot be played: your random.py,") and run.returncode


def moved_to_the_end(start, source=MODEL):
    return remove(source, start) + re.search(rf"(?ms)^{start}.*?\n\n", source)[0]


@pytest.mark.parametrize(
    "source, words",
    [
        (moved_to_the_end("def get_score"), "get_score is on line"),
        (moved_to_the_end("POINTS ="), "POINTS is on line"),
        (stage(0) + "def draw_game():\n    pass", "draw_game is on line"),
        (changed("import os\n", "import os, numpy_2\n"), "line 7: ModuleNotFoundError"),
        (changed("import os\n", "import os\nfrom time import slep\n"), "line 8: ImportError"),
        (changed(GUARD, ""), "it shows nothing"),
        (changed('"__main__"', '"main"'), "it shows nothing"),
        (changed("        init_game()", "        init_gam()"), "NameError"),
        (changed("# ---- The data", "while True: pass\n#"), "it shows nothing"),
    ],
    ids=range(9),
)
def test_a_game_that_cannot_be_played_is_called_that(source, words):
    trouble = trouble_with(source)
    assert trouble.note.startswith("cannot be played") and words in trouble.note
    assert trouble.report.startswith("Your game cannot be played") and not trouble.unmarked


def test_spare_code_at_the_end_and_half_a_layer_do_no_harm():
    assert trouble_with(changed("return select.select(", "return None and (")) is None
    assert trouble_with(MODEL + "def spare():\n    pass") is None
    assert trouble_with(changed("termios.TCSANOW", "termios.NOW")) is None


def test_such_a_game_loses_the_first_step_that_is_marked_and_the_teacher_is_told():
    marks = marks_for(changed("import os\n", "import os, shapes\n"), [4], shapes="x = 1\n1 / 0")
    assert marks.points == {"walls": 0} and marks.verdict == "0 of 1 steps"
    assert marks.note.startswith("cannot be played: shapes.py, line 2: ZeroDivisionError")
    assert marks.feedback.startswith("Your game cannot be played")
    assert "so step 4 earns nothing" in marks.feedback


# ---- A file that cannot be marked ----


@pytest.mark.parametrize(
    "step, old, new",
    [
        (6, "def hard_drop() -> None:", "def hard_drop()"),
        (7, '["up", "a"]:', '["up", "a"]'),
        (8, "    lines += cleared", "      lines += cleared"),
        (8, "get_score(cleared)\n", "get_score(cleared\n"),
        (10, 'NAMES = "IOTSZJL"', 'NAMES = "IOTSZJL'),
    ],
    ids=range(5),
)
def test_a_line_that_python_cannot_read_costs_its_step(step, old, new):
    outcome = judged(changed(old, new))
    assert losses(outcome) == {step: 1}
    assert outcome.trouble.note.startswith("syntax error in game.py, line ")


def test_a_syntax_error_that_spoils_the_whole_file_gives_blank_marks_and_its_line():
    marks = marks_for(changed("def main() -> None:", "def main()"), [1])
    line = line_of(MODEL, "def main")
    assert (marks.points, marks.verdict) == ({}, NOT_MARKED)
    assert marks.note.startswith(f"syntax error in game.py, line {line}: ")
    assert f"line {line}: def main()\nSyntaxError" in marks.feedback


@pytest.mark.parametrize(
    "source, words",
    [
        (MODEL + "return 1\n" * 9, f"syntax error in game.py, line {MODEL.count(chr(10)) + 1}"),
        (changed("import os\n", "import os, shapes\n"), "syntax error in shapes.py, line 2"),
        (MODEL.encode("utf-16"), "not plain text in UTF-8"),
        (changed("import os", "import os # caf\xe9").encode("cp1252"), "UTF-8, at line 7"),
        ("", "starting file"),
        ("print 'hello'", "starting file"),
        ("import pygame\ndef init_game(): 0\ndef draw_game(): 0\ndef game_loop(): 0", "starting"),
        (GAME.read_bytes(), "starting file"),
    ],
    ids=range(8),
)
def test_what_cannot_be_marked_says_why(source, words):
    put({"shapes.py": "x = 1\n  y = 2"})
    trouble = trouble_with(source)
    assert trouble.unmarked and words in trouble.note
    assert ("unpack the handout" in trouble.report) == ("starting" in words)


# ---- The line at fault ----


@pytest.mark.parametrize(
    "step, old, new, line, words",
    [
        (3, "global block_row, block_column", "global block_row, block_colum", None, "you mean"),
        (3, '            state = "over"', '            stat = "over"', None, "mean `state`"),
        (3, '            state = "over"', '            state == "over"', None, "one `=`"),
        (3, "key = read_key()", "key = read_key", None, "brackets"),
        (3, "block_row += rows", "block_row =+ rows", None, "`+=`"),
        (2, "block_column", "block_col", "block_row = block_col =", "be `block_column`"),
        (4, "def check_collision", "def checkCollision", None, "be `check_collision`"),
        (8, "    score += get", "    scroe += get", None, "mean `score`"),
        (7, 'key in ["up", "a"]', 'key == "up" or "a"', None, "`'a'` is a question"),
        (7, 'key in ["up", "a"]', 'key == ("up" or "a")', None, "just one of those"),
        (4, "column < 0 or column >= COLUMNS", "column == -1 or 10", None, "`10` is a question"),
        (1, "def game_loop", "def draw_game(): pass\ndef game_loop", "def draw_game(): ", "also"),
    ],
    ids=range(12),
)
def test_the_line_at_fault_is_named(step, old, new, line, words):
    source = change(stage(step), old, new)
    report = first_failure(source)
    assert f"line {line_of(source, line or new)}: " in report and words in report


def test_an_odd_line_costs_nothing_by_itself():
    assert_passes(changed("def main(", "def main(): pass\ndef main("), "whole game")


def test_marks_account_for_every_step_that_was_begun():
    source = changed(" or column < 0", "", "    return 1000", "    return 999", source=stage(5))
    feedback = marks_for(source, [4, 5, 6]).feedback
    assert "Step 4, next check" in feedback and "Step 4 also lost: move_block" in feedback
    assert "Step 5 also lost" in feedback and "999" in feedback and "Step 6" not in feedback


@pytest.mark.parametrize(
    "old, new",
    [
        ("key_waiting(0):\n        key = read", "key_waiting():\n        key = read"),
        ("gotoxy(0, row)", "gotoxy(row)"),
        ("gotoxy(0, row)", "gotoxy(0, row); sys.stdout.wrte('')"),
        ("gotoxy(0, row)", "gotoxy(0, row); time.sleep()"),
        ("gotoxy(0, row)", "print('\\x1b[2J', read_key, print); gotoxy(1, row)"),
        ("piece = next_piece\n", "piece = next_piece; read_key.lower()\n"),
        ("state = \"running\"\n", "state = read_key\n"),
        ("termios.IXON", "termios.IXOM"),
        ("msvcrt.kbhit())", "msvcrt.kbhit(1))"),
        ('"esc" if tail == ""', 'key if tail == ""'),
        ("len(tail) > 1 and ", ""),
        ('"\\x00\\xe0" and', '"" and'),
    ],
    ids=range(12),
)
def test_no_report_shows_the_checkers_insides_or_a_raw_escape(old, new):
    report = first_failure(change(MODEL, old, new), 11 if old in LAYER else 1)
    ours = "|".join(re.findall(r"(?m)^class (\w+)", course.checker_text()))
    own_words = re.sub(r"(?m)^  game.py, line.*", "", report)
    assert not re.findall(rf"\b(?:{ours})\b|lambda|locals|Namespace|0x|\\x|\x1b", own_words)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux obeys the limit")
def test_memory_that_fills_bit_by_bit_is_called_that():
    hoard = "while cleared == 3: POINTS.append(bytes(2**18))\n    return POINTS["
    marks = marks_for(changed("return POINTS[", hoard), [8])
    assert "ran out of memory" in marks.feedback and marks.points == {"clearing": 2 / 4}
