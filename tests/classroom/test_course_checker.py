"""The course's checker fails what is wrong, and passes what is right."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from course_checker import course
from course_checker.steps import ALL_STEPS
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

pytestmark = pytest.mark.slow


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
        "dies.py": "import os\nos.abort()\n" + MODEL,
    }
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(files, pool.map(marked, files.values(), files, [ALL_STEPS] * 3)))
    totals = [round(sum(shares.values()), 2) for shares, _ in results.values()]
    assert totals == [12, 5.71, 0] and tuple(results["half.py"][0]) == course.STEP_NAMES
    assert "ended Python" in results["dies.py"][1]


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
    shares, report = marked(rewritten(function))
    assert shares == {"turning": 0, "clearing": 1} or "wall" in report
