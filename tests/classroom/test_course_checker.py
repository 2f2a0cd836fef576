"""The course's checker fails what is wrong, and passes what is right."""

import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from course_checker import course, runner
from course_checker.judging.file_faults import read_program
from course_checker.loading.sources import Trouble
from course_checker.runner import report_on, run_checks
from course_checker.steps import ALL_STEPS, CHECKS
from course_mutants import mutants
from course_stages import (
    MODEL,
    ORIGINAL,
    change,
    failures,
    first_failure,
    rewritten,
    stage,
    step_with,
)
from students import THOROUGH

pytestmark = pytest.mark.slow


# ---- Mutants ----

# Mutants that play the same. Each is the start of the line, and a pattern for the change.
HARMLESS = [
    # init_game sets these before they are used.
    ("board: list", ""), ("piece = next_piece = 0", ""), ("shape = SHAPES[0]", ""),
    ("block_row = block_column = 0", ""), ('state = "running"  #', ""), ("fall_timer = 0.0", ""),
    ("score, lines, level = 0, 0, 1", ""),
    # These values are never read, or are as good as the old ones.
    ("board = [[0]", "row -> column"), ("turned = [[0]", "0 -> 1|i -> j"), ("facts =", "22 -> 23"),
    ("old_modes =", "0 -> 1"), ("kernel32.SetConsoleCursorInfo", "2 -> 3"),
    # Older starting files lack these lines, so only the tests on a real console try them.
    ("keyboard, mode =", ""), ("kernel32.GetConsoleMode", ""), ("kernel32.SetConsoleMode", ""),
    # A millisecond more or less.
    ("end =", "1000 ->"), ("while not msvcrt", "Lt ->"), ("return select", "1000 ->"),
    ("while key_waiting", "100 ->"), ("key_waiting(fall", "1000 ->"), ("pass_time((", "1000 ->"),
    ('if key in "', "0 -> 1"), ("while state !=", "0 -> 1"),
    # The pages leave the colours and the panel's layout to the student.
    ("style =", "8 -> 7|Add ->|16 ->"), ("kernel32.SetConsoleCursorInfo", "25 ->"),
    ("gotoxy(26", "26 ->|5 -> 6"), ("write(text.ljust", "40 ->"), ("BANNERS =", "'' ->"),
    ("gotoxy(0, 22)", "0 ->|22 ->"),
    ("draw_text(", r"2 -> 3|4 -> 3|10 ->|12 ->|'' ->"),
]  # fmt: skip
# These lines are in several places, and only one of those mutants is harmless.
HARMLESS_ONCE = [
    ("return False", "return False -> pass"),  # check_collision gives None, which is as false.
    ("for i in range(4):", "4 -> 3"),  # The preview's last row is always empty.
    ("continue", "continue -> pass"),  # A key that a pause ignores is logged too.
]


def is_harmless(line, what):
    if line.startswith("    score, lines, level"):  # In init_game they matter.
        return False
    return any(line.strip().startswith(start) and re.match(how, what) for start, how in HARMLESS)


def test_every_mutant_that_plays_differently_fails():
    stride = 1 if THOROUGH else 53
    order, survivors, tried = list(range(len(CHECKS))), [], 0
    for line, what, source in mutants(MODEL, stride):
        if is_harmless(line, what):
            continue
        tried += 1
        program = read_program(source.encode())
        if isinstance(program, Trouble):  # Python itself refuses it.
            continue
        killer = next((number for number in order if report_on(program, number)), None)
        if killer is None:
            survivors.append((line.strip(), what))
        else:  # The next mutant is near this one, so the same check is likely to catch it.
            order.insert(0, order.pop(order.index(killer)))
    assert not Counter(survivors) - Counter(HARMLESS_ONCE) and tried > 750 / stride


@pytest.mark.parametrize(
    "old, new",
    [
        ("    return cleared", "    global score\n    score += cleared\n    return cleared"),
        ("if 0 in board[row]:", "if 0 in board[row][1:]:"),
        ("board[0] = [0] * COLUMNS", "board[0] = board[1]"),
        ("            shape = turned", "            shape[:] = turned"),
        ("    block_row += rows", "    global fall_timer; fall_timer = 1000; block_row += rows"),
        ("    if check_collision(block_row + rows", "    if check_collision(block_row + 1"),
        ("key_waiting(fall_timer if", "key_waiting(0 if"),
        ("key_waiting(fall_timer if state == \"running\" else 1000)", "time.sleep(1)"),
        ("    for row in range(ROWS):\n", "    os.system('cls')\n    for row in range(ROWS):\n"),
        ("chr(os.read(0, 1)[0])", "sys.stdin.read(1)"),
        ("time.perf_counter()\n", "time.process_time()\n"),
    ],
)
def test_mistakes_that_people_make_fail(old, new):
    assert first_failure(change(MODEL, old, new), min(step_with(old), 5))


# ---- Other styles ----

OTHER_RULES = '''
def cells(matrix, top, left):
    return [(top + i, left + j) for i in range(4) for j in range(4) if matrix[i][j]]

def check_collision(r, c, m):
    for y, x in cells(m, r, c):
        if not (0 <= y < 20 and 0 <= x < 10) or board[y][x]:
            return 1

def rotate_clockwise(m):
    return tuple(zip(*m[::-1]))

def clear_lines():
    global board
    kept = [row for row in board if not all(row)]
    board = [[0] * 10 for _ in range(20 - len(kept))] + kept
    return 20 - len(kept)

def hard_drop():
    hard_drop() if move_block(1, 0) else lock_block()

def init_game():
    global board, bag, next_piece, state, score, lines, level, debug
    board, bag, state = [[0 for _ in range(10)] for _ in range(20)], [], "running"
    score, lines, level, debug = 0, 0, 1, False
    next_piece = deal()
    spawn_block()

def deal():
    if not bag:
        bag.extend(random.sample(range(7), 7))
    return bag.pop()
'''
OTHER_SCREEN = '''
from time import monotonic, sleep

def draw_game():
    picture = [row[:] for row in board]
    for i in range(4):
        for j in range(4):
            if shape[i][j]:
                picture[block_row + i][block_column + j] = piece + 1
    panel = ["Q quits", "Next:", "", "", "", "", "Level:  %d" % level, "Score:  %d" % score,
             "Lines:  %d" % lines, BANNERS[state], debug_text() * debug]
    gotoxy(0, 0)
    for row, text in zip(picture, panel + [""] * 20):
        write("##")
        for cell in row:
            write("[]", color=cell) if cell else write(" .")
        write("##    " + text.ljust(45) + "\\n")
    write("#" * 24)
    for i, line in enumerate(SHAPES[next_piece]):
        for j, bit in enumerate(line):
            if bit:
                gotoxy(30 + 2 * j, 2 + i)
                write("[]", next_piece + 1)

def game_loop():
    last = monotonic()
    while True:
        handle_input()
        draw_game()
        if state == "over":
            break
        sleep(0.02)
        now = monotonic()
        pass_time(1000 * (now - last))
        last = now
'''
OTHER_LAYER = [
    ('print(text, end="", flush=True)', "sys.stdout.write(text); sys.stdout.flush()"),
    ('sys.platform == "win32"', 'os.name == "nt"'),
    ("select.select([0]", "select.select([sys.stdin]"),
    ("os.read(0, 1)", "os.read(sys.stdin.fileno(), 1)"),
    ("30;{40 + color}m", "48;5;{20 * color}m"),
    ("(8 + color) * 16", "[0, 0xB0, 0xE0, 0x5F, 0xA0, 0xC0, 0x9F, 0x60][color]"),
]


def test_right_answers_in_other_styles_pass():
    bagged = change(MODEL, "random.randrange(len(SHAPES))", "deal()")
    assert list(failures(rewritten(OTHER_RULES, source=bagged))) == []
    assert list(failures(rewritten(OTHER_SCREEN))) == []
    source = change(MODEL, "finally:", "except KeyboardInterrupt: exit()\n    finally:")
    for old, new in OTHER_LAYER:
        source = change(source, old, new)
    assert list(failures(source, step=11)) == []


# ---- Code that does not come back ----


@pytest.mark.parametrize(
    "body, words",
    [
        ("while True:\n        pass", "while True:\nThis loop never ends."),
        ("while 1:\n        try:\n            while 2: pass\n        except: pass", "never ends"),
        ("return rotate_clockwise(matrix)", "RecursionError"),
        ("sys.exit(0)", "SystemExit"),
        ("input()", "would wait for Enter"),
        ("read_key()", "none is coming"),
        ("time.sleep(3600)", "waits for 3600 seconds"),
    ],
)
def test_code_that_does_not_come_back_costs_only_its_own_checks(body, words):
    reports = list(failures(rewritten(f"def rotate_clockwise(matrix):\n    {body}"), step=7))
    assert len(reports) == 4 and words in reports[0]


# ---- In a process of its own ----


def marked(data, name="game.py", steps=(7, 8)):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    marks = course.mark(Path(name), steps)
    return marks.points, marks.feedback


def test_check_gives_the_steps_then_one_failure_with_its_board_and_page(capsys):
    Path("game.py").write_text(change(stage(5), " or column < 0", ""))
    assert course.check(Path("game.py"), [3, 4, 5]) == 1
    report = capsys.readouterr().out
    assert " 3 keys       done\n 4 walls      1 of 3 checks\n 5 falling    done" in report
    assert "check_collision finds the walls" in report and " 6 !@@........|" in report
    assert report.count("The check runs") == 1 and report.endswith("04-walls.md\n")
    assert course.check(ORIGINAL, [1]) == 0


def test_mark_gives_every_step_whatever_the_file_does_from_several_threads():
    files = {
        "notepad.py": b"\xef\xbb\xbf" + MODEL.replace("\n", "\r\n").encode(),
        "half.py": change(stage(6), '"GAME OVER"', '"THE END"'),
        "dies.py": "import os\nos._exit(0)\n" + MODEL,
    }
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(files, pool.map(marked, files.values(), files, [ALL_STEPS] * 3)))
    totals = [round(sum(shares.values()), 2) for shares, _ in results.values()]
    assert totals == [12, 5.71, 0] and tuple(results["half.py"][0]) == course.STEP_NAMES
    assert "ended Python" in results["dies.py"][1]


@pytest.mark.parametrize(
    "statement, words",
    [("os._exit(0)", "ended Python"), ("sum(iter(int, 1))", "never came back from game.py, line")],
)
def test_a_crash_or_a_hang_in_python_itself_costs_only_that_check(monkeypatch, statement, words):
    monkeypatch.setattr(runner, "TIME_LIMIT", 2)
    monkeypatch.setattr(runner, "SHORT_TIME_LIMIT", 2)
    source = change(MODEL, "return max(150", f"if level == 30: {statement}\n    return max(150")
    Path("game.py").write_text(source, encoding="utf-8")
    findings = run_checks(Path("game.py"), course.checker_text(), [9]).findings
    (report,) = [finding.failure for finding in findings if finding.failure]
    assert words in report


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux obeys the limit")
def test_a_list_too_big_for_the_machine_is_refused():
    greedy = "def get_score(cleared):\n    if cleared == 3: [0] * 2**28\n    return POINTS[cleared]"
    shares, report = marked(rewritten(greedy))
    assert "ran out of memory" in report and shares["turning"] == 1


@pytest.mark.parametrize(
    "borrow",
    [
        "from original import rotate_clockwise as real",
        "import importlib; real = importlib.import_module('original').rotate_clockwise",
        f"import runpy; real = runpy.run_path({str(ORIGINAL)!r})['rotate_clockwise']",
    ],
    ids=["import", "importlib", "runpy"],
)
def test_borrowing_the_real_answer_does_not_pass(borrow):
    path = f"sys.path.append({str(ORIGINAL.parent)!r})"
    function = f"def rotate_clockwise(matrix):\n    {path}\n    {borrow}\n    return real(matrix)"
    shares, _ = marked(rewritten(function))
    assert shares == {"turning": 0, "clearing": 0.5}  # It crashes, and so cannot be played.
