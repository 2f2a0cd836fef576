"""The game as it stands after each step of the course, made by undoing original.py step by step.

These are the answers, so the handout never holds them.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

CLASSROOM = Path(__file__).resolve().parent.parent
MODEL_ANSWER = CLASSROOM / "original.py"
STARTING_FILE = CLASSROOM / "starter" / "game.py"
LAST_STAGE = 12

HEADING = r'(?s)\A""".*?"""\n'
LAYER = r"(?ms)^# ---- The platform layer.*?(?=^# ----)"
TIMER_IN_A_PAUSE = """\
    if state == "running":  # In a pause, time stands still.
        fall_timer -= milliseconds
        if fall_timer <= 0:
            fall_timer = fall_time()
            if not move_block(1, 0):
                lock_block()
"""
TIMER = re.sub(r"(?m)^    ", "", TIMER_IN_A_PAUSE.partition("\n")[2])

# What undoes each step: a text is a statement to take out, and a pair is a text and its forerunner.
UNDO: dict[int, list[str | tuple[str, str]]] = {
    12: [
        "kernel32.SetConsoleCursorInfo", "kernel32.SetConsoleTextAttribute", "style =", "facts =",
        "kernel32.GetConsoleScreenBufferInfo", "plain =", "if color != 0", r'write("\x1b[0m',
        (r"\x1b[?25l", ""), (", and hide the cursor", ""), (", color: int = 0", ""),
        ('"[]", cell)', '"[]")'), (" * (next_piece + 1)", ""),
        ("# ---- The data", "# ---- Your game ----\n# ---- The data"),
        ("def main(", "# ---- This starts your game. Keep it last. ----\ndef main("),
    ],
    11: [('in ["q", "esc"]', '== "q"')],
    10: [
        "def debug_text", "def debug_log", "debug_log(", "draw_text(12", 'elif key == "d"',
        "debug = False", "NAMES =", ("NAMES and ", ""), ("state, debug", "state"),
    ],
    9: [
        'elif key == "p"', 'elif state == "paused"', "draw_text(2", "draw_text(4",
        ("for i in range(4):\n        gotoxy", "PREVIEW\n        gotoxy"), "PREVIEW",
        "level = 1 +", (", level = 0, 0, 1", " = 0, 0"), ("lines, level", "lines"),
        ("max(150, 1000 - 80 * (level - 1))", "1000"), ('"paused": "PAUSED", ', ""),
        (TIMER_IN_A_PAUSE, TIMER), (' if state == "running" else 1000', ""), ('"paused", or ', ""),
    ],
    8: [
        "def clear_lines", "def get_score", "POINTS =", "cleared =", "lines +=", "score +=",
        "score, lines =", "draw_text(0", "draw_text(1,", (", score, lines", ""),
    ],
    7: ["def rotate_", 'elif key in ["up"', (", as it is turned now", "")],
    6: [
        "def merge_block_to_board", "def lock_block", "def hard_drop", 'elif key == " "',
        "def draw_text", "draw_text(", "BANNERS =", "return not check_collision",
        ("if not move_block(1, 0):\n            lock_block()", "move_block(1, 0)"),
        ("handle_input()\n    draw_game()", "handle_input()"),
        ("spawn_block() -> bool", "spawn_block() -> None"),
        (" Return False if it has no room.", ""), (", and a locked cell is piece + 1", ""),
    ],
    5: [
        "def fall_time", "def pass_time", "fall_timer =", "pass_time(", "before =", "now =",
        (", fall_timer", ""), ("key_waiting(fall_timer)", "key_waiting(1000)"),
    ],
    4: ["def check_collision", "if check_collision", '"""Test the new place'],
    3: [
        "def move_block", "def handle_input", "state =", (", state\n", "\n"),
        ('while state != "over":', "draw_game()\n    LOOP"), "LOOP",
        (", the falling block and the state", " and the falling block"),
    ],
    2: [
        "import random", "SHAPES =", "def spawn_block", "spawn_block()", "def cell_at", "piece =",
        "next_piece =", "shape =", "block_row =", (", next_piece", ""),
        ("cell_at(row, column)", "board[row][column]"), (" and the falling block", ""),
    ],
}  # fmt: skip


@cache
def stage(number: int) -> str:
    """Give game.py's text when this many steps are done."""
    if number in (0, LAST_STAGE):
        return (MODEL_ANSWER if number else STARTING_FILE).read_text(encoding="utf-8")
    text = stage(number + 1)
    if number == 11:
        text = change(text, part_of(text, HEADING), part_of(stage(0), HEADING))
    if number == 10:
        text = change(text, part_of(text, LAYER), part_of(stage(0), LAYER))
    for edit in UNDO[number + 1]:
        text = remove(text, edit) if isinstance(edit, str) else change(text, *edit)
    return close_gaps(text)


def part_of(text: str, pattern: str) -> str:
    return str(re.findall(pattern, text)[0])


def change(text: str, old: str, new: str) -> str:
    if old not in text:
        raise ValueError(f"the game has no {old!r} to change")
    return text.replace(old, new)


def remove(text: str, start: str) -> str:
    """Take out every statement that starts so, with all that is indented under it."""
    pattern = rf"(?m)^( *){re.escape(start)}.*\n(?:\n*\1 .*\n)*(?:\]\n)?"
    text, count = re.subn(pattern, "", text)
    if not count:
        raise ValueError(f"the game has no {start!r} to take out")
    return text


def close_gaps(text: str) -> str:
    """Drop the blank lines that are left where functions were."""
    return re.sub(r"(?<=----\n)\n+", "", re.sub(r"\n{4,}", "\n\n\n", text))
