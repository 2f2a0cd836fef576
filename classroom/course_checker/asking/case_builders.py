"""Short ways to write a case: boards and shapes as text, and the values that cases start from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from course_checker.asking.cases import ANYTHING, Case, Facts, Wanted
from course_checker.asking.observations import ASLEEP, KEY_DELAY, LEFTOVERS
from course_checker.pretend.computer import CTRL_C

Rows = dict[int, str]  # A board's rows by number, with a digit for a locked cell. Others are empty.
PICTURES = {
    "I": "..../####/..../....", "O": "..../.##./.##./....", "T": ".#../###./..../....",
    "S": ".##./##../..../....", "Z": "##../.##./..../....", "J": ".#../.###/..../....",
    "L": "..#./###./..../....",
}  # fmt: skip
UPRIGHT_I = "..#./..#./..#./..#."
TURNED_T = "..#./..##/..#./...."
GAP, FULL = "1234567.12", "7654321765"


def matrix_of(picture: str) -> list[list[int]]:
    return [[int(mark in "#!") for mark in row] for row in picture.split("/")]


def one_cell(place: int, mark: str = "#") -> str:
    """Give the picture of a box with one mark, at a place from 0 to 15."""
    return "/".join(re.findall("....", ("." * place + mark).ljust(16, ".")))


def board_of(rows: Rows) -> list[list[int]]:
    return [list(map(int, rows.get(row, "").ljust(10, ".").replace(".", "0"))) for row in range(20)]


def well_of(rows: Rows) -> list[str]:
    cells = [rows.get(row, "").ljust(10, ".").replace(".", " .") for row in range(20)]
    return ["##" + re.sub(r"\d", "[]", line) + "##" for line in cells] + ["#" * 24]


def floor(*rows: str) -> Rows:
    return dict(enumerate(rows, start=20 - len(rows)))


def block(name: str, row: int, column: int, picture: str = "") -> Facts:
    return {
        "piece": list(PICTURES).index(name), "shape": matrix_of(picture or PICTURES[name]),
        "block_row": row, "block_column": column,
    }  # fmt: skip


def on(rows: Rows, **variables: Any) -> Facts:
    return {"board": board_of(rows), **variables}


def at_once(*keys: str) -> list[tuple[int, str]]:
    return [(0, key) for key in keys]


def pressed(keys: Sequence[str], given: Facts, **expected: Any) -> Case:
    """That a key leaves the timer alone is asked in step 5, and not again for each key."""
    return Case("handle_input()", given, {"fall_timer": ANYTHING, **expected}, keys=at_once(*keys))


def played(keys: Sequence[tuple[int, str]], end: int, expected: Facts, **given: Any) -> Case:
    """Let the loop run with a T in mid-air. Ctrl-C ends it, so that a slip with Q is no matter."""
    start = {**MID_AIR, "fall_timer": 1000, **given}
    keys = [*keys, (end, CTRL_C)]
    return Case("game_loop()", start, {**ENDED, **expected}, keys=keys, own_look={})


def redrawn(before: Facts, change: str, **after: Any) -> Case:
    expected = {**after, LEFTOVERS: []}
    return Case(f"draw_game()\n{change}\ndraw_game()", before, expected)


def between(low: float, high: float) -> Wanted:
    return Wanted(f"from {low} to {high}", lambda value: low <= value <= high)


def lines_matching(pattern: str, lines: list[str]) -> set[int]:
    return {y for y, line in enumerate(lines) if re.search(pattern, line)}


def says(*texts: str) -> Wanted:
    """Capitals, spacing, a colon and zeros before a number are all up to the student."""
    patterns = []
    for text in texts:
        words = [f"0*{word}" if word.isdigit() else word for word in re.findall(r"\w+|=", text)]
        patterns.append(r"(?i)\b" + r"[\s:.=]*".join(words) + r"\b(?!\.\d)")

    def test(lines: list[str]) -> bool:
        places = [lines_matching(pattern, lines) for pattern in patterns]
        return all(places) and len(set().union(*places)) >= len(texts)

    apart = ",\neach on a line of its own" if len(texts) > 1 else ""
    return Wanted("it says " + " and ".join(texts) + apart, test)


def says_exactly(text: str) -> Wanted:
    return Wanted(text, lambda lines: any(re.search(rf"{text}(?!\w)", line) for line in lines))


def lacks(*texts: str) -> Wanted:
    """A line of help may have the same words in small letters, among others."""
    words = "|".join(texts)
    pattern = rf"(?m)\b({words})|^\W*(?i:{words})\W*$"
    wanted = "it does not say " + " or ".join(texts)
    return Wanted(wanted, lambda lines: not re.search(pattern, "\n".join(lines)))


def in_panel(given: Facts, wanted: Wanted) -> Case:
    return Case("draw_game()", given, {PANEL: wanted}, own_look={})


# Cases begin from each of these in turn, so that `=` cannot pass for `+=`, nor a number for a name.
STARTS = [
    {**on({}, next_piece=5, fall_timer=640, score=70, lines=2), **block("S", 7, 4)},
    {**on({}, next_piece=0, fall_timer=310, score=0, lines=0), **block("L", 2, 1)},
    {**on({}, next_piece=3, fall_timer=905, score=1230, lines=3), **block("O", 11, 6)},
]
for start_values in STARTS:
    start_values.update(state="running", level=1, debug=False)

RESULT, WELL, PANEL = "the result", "the well", "the panel"
SHOWN = "the well before the last key"
WAKEFUL = {KEY_DELAY: between(0, 120), ASLEEP: between(80, 1700)}
OPEN = dict.fromkeys(STARTS[0], ANYTHING)  # For a case that leaves every other variable open.
A_PIECE = Wanted("a number from 0 to 6", lambda value: value in range(7))
DEALT = {"next_piece": A_PIECE, "fall_timer": ANYTHING}
NEW_T = {**block("T", 0, 3), **DEALT}  # After next_piece = 2.
FALL_TIMES = {
    1: 1000, 2: 920, 3: 840, 4: 760, 5: 680, 6: 600, 7: 520, 8: 440, 9: 360, 10: 280, 11: 200,
    12: 150, 13: 150, 30: 150,
}  # fmt: skip
ENDED = {"state": ANYTHING, "fall_timer": ANYTHING}  # By Ctrl-C.
MID_AIR = block("T", 5, 3)
PAUSED = {**MID_AIR, "state": "paused"}
# From step 2 on, draw_game shows a block too. So the block gets no cells, or, if the student's code
# cannot bear that, lies just where the board is filled.
NO_BLOCK, HIDDEN_BLOCK = {"shape": matrix_of("..../..../..../....")}, block("O", 17, -1)
SQUARE = floor("22", "22")
