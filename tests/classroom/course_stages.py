"""The game as it stands after each step of the course, made by undoing original.py step by step."""

import re
from functools import cache

from course_checker.runner import read_program, report_on
from course_checker.steps import CHECKS, STEPS
from helpers import ROOT

ORIGINAL = ROOT / "classroom" / "original.py"
STARTER = ROOT / "classroom" / "starter" / "game.py"


def change(text, old, new):
    assert old in text, f"there is no {old!r}"
    return text.replace(old, new)


def remove(text, start):
    """Take out every statement that starts so, with all that is indented under it."""
    pattern = rf"(?m)^( *){re.escape(start)}.*\n(?:\n*\1 .*\n)*(?:\]\n)?"
    text, count = re.subn(pattern, "", text)
    assert count, f"there is no {start!r}"
    return text


def layer_of(text):
    return re.search(r"(?ms)^if sys.platform.*?(?=^# ----)", text)[0]


# What undoes each step: a text is a statement to take out, and a pair is a text and its forerunner.
UNDO = {
    12: [
        "kernel32.SetConsoleCursorInfo", "kernel32.SetConsoleTextAttribute", "style =", "facts =",
        "kernel32.GetConsoleScreenBufferInfo", "plain =", "if color != 0", r'write("\x1b[0m',
        (r"\x1b[?25l", ""), (", color: int = 0", ""), ('"[]", cell)', '"[]")'),
    ],
    11: [('in ["q", "esc"]', '== "q"')],
    10: [
        "def debug_text", "def debug_log", "debug_log(", "draw_text(12", 'elif key == "d"',
        "debug = False", "NAMES =", ("state, debug", "state"),
    ],
    9: [
        'elif key == "p"', 'elif state == "paused"', "draw_text(2", "draw_text(4",
        ("for i in range(4):\n        gotoxy", "PREVIEW\n        gotoxy"), "PREVIEW",
        "level = 1 +", (", level = 0, 0, 1", " = 0, 0"), ("lines, level", "lines"),
        ("max(150, 1000 - 80 * (level - 1))", "1000"), ('"paused": "PAUSED", ', ""),
        ('if state == "running":', "if True:"), (' if state == "running" else 1000', ""),
    ],
    8: [
        "def clear_lines", "def get_score", "POINTS =", "cleared =", "lines +=", "score +=",
        "score, lines =", "draw_text(0", "draw_text(1,", (", score, lines", ""),
    ],
    7: ["def rotate_", 'elif key in ["up"'],
    6: [
        "def merge_block_to_board", "def lock_block", "def hard_drop", 'elif key == " "',
        "def draw_text", "draw_text(", "BANNERS =", "return not check_collision",
        ("if not move_block(1, 0):\n                lock_block()", "move_block(1, 0)"),
        ("handle_input()\n    draw_game()", "handle_input()"),
    ],
    5: [
        "def fall_time", "def pass_time", "fall_timer =", "pass_time(", "before =", "now =",
        (", fall_timer", ""), ("key_waiting(fall_timer)", "key_waiting(1000)"),
    ],
    4: ["def check_collision", "if check_collision"],
    3: [
        "def move_block", "def handle_input", "state =", (", state\n", "\n"),
        ('while state != "over":', "draw_game()\n    LOOP"), "LOOP",
    ],
    2: [
        "import random", "SHAPES =", "def spawn_block", "spawn_block()", "def cell_at", "piece =",
        "next_piece =", "shape =", "block_row =", (", next_piece", ""),
        ("cell_at(row, column)", "board[row][column]"),
    ],
}  # fmt: skip


@cache
def stage(number):
    """Give game.py's text when this many steps are done."""
    if number == 12:
        return ORIGINAL.read_text(encoding="utf-8")
    if number == 0:
        return STARTER.read_text(encoding="utf-8")
    text = stage(number + 1)
    if number == 10:
        text = change(text, layer_of(text), layer_of(stage(0)))
    for edit in UNDO[number + 1]:
        text = remove(text, edit) if isinstance(edit, str) else change(text, *edit)
    return text


MODEL = stage(12)


def rewritten(*functions, source=MODEL):
    """Give the model answer with other code in place of some functions."""
    for name in re.findall(r"(?m)^def (\w+\()", "\n".join(functions)):
        source = remove(source, f"def {name}") if f"def {name}" in source else source
    return change(source, "def main(", "\n".join(functions) + "\n\ndef main(")


def failures(source, step=1):
    """Give the report of each check that fails, from one step on."""
    program, first = read_program(source.encode()), CHECKS.index(STEPS[step - 1].checks[0])
    reports = (report_on(program, number) for number in range(first, len(CHECKS)))
    return (report for report in reports if report)


def first_failure(source, step=1):
    return next(failures(source, step))


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1
