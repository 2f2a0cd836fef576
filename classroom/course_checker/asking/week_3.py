"""The questions for steps 7 to 9: turning, clearing and levels."""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

from collections.abc import Sequence
from typing import Any

from course_checker.asking.cases import ANYTHING, Case, Check, Facts, Wanted
from course_checker.asking.case_builders import (
    FALL_TIMES, FULL, GAP, MID_AIR, NEW_T, OPEN, PANEL, PAUSED, PICTURES, RESULT, TURNED_T,
    UPRIGHT_I, Rows, at_once, between, block, floor, in_panel, lacks, matrix_of, on, one_cell,
    played, pressed, redrawn, says,
)  # fmt: skip
from course_checker.asking.observations import ASLEEP, SPILT

# ---- 7. Turning ----


def turns(picture: str, clockwise: str, other_way: str, transposed: str) -> Case:
    slips = {
        "That is a turn the other way.": {RESULT: matrix_of(other_way)},
        "Rows became columns, but were not mirrored.": {RESULT: matrix_of(transposed)},
    }
    given = {"matrix": matrix_of(picture)}
    return Case("rotate_clockwise(matrix)", given, {RESULT: matrix_of(clockwise)}, slips)


def kicked(floor_row: str, column: int, column_if_right_first: int) -> Case:
    given = {**on(floor(floor_row)), **block("I", 16, 3)}
    slips = {"Right is tried before left.": {"block_column": column_if_right_first}}
    return Case("rotate_block()", given, block("I", 16, column, UPRIGHT_I), slips)


TURNED = {
    "I": UPRIGHT_I, "O": PICTURES["O"], "S": "..#./..##/...#/....", "Z": "...#/..##/..#./....",
    "J": "..../..##/..#./..#.", "L": "..#./..#./..##/....",
}  # fmt: skip

TURNING_CHECKS = [
    Check("rotate_clockwise makes a turned copy", [
        turns(PICTURES["T"], TURNED_T, "..../.#../##../.#..", ".#../##../.#../...."),
        turns(PICTURES["I"], UPRIGHT_I, ".#../.#../.#../.#..", ".#../.#../.#../.#.."),
        *(turns(*map(one_cell, places)) for places in zip(
            range(16),
            [3, 7, 11, 15, 2, 6, 10, 14, 1, 5, 9, 13, 0, 4, 8, 12],
            [12, 8, 4, 0, 13, 9, 5, 1, 14, 10, 6, 2, 15, 11, 7, 3],
            [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
        )),
    ]),
    Check("rotate_block turns the block, if it fits", [
        Case("rotate_block()", MID_AIR, {"shape": matrix_of(TURNED_T)}),
        Case("rotate_block()", block("T", 5, 3, TURNED_T),
             {"shape": matrix_of("..../..../.###/..#.")}),
        *(Case("rotate_block()", block(name, 5, 3), {"shape": matrix_of(picture)})
          for name, picture in TURNED.items()),
        Case("rotate_block()", block("I", 17, 3), {},
             {"The turn is kept, though it does not fit.": {"shape": matrix_of(UPRIGHT_I)}}),
    ]),
    Check("a turn with no room is kicked sideways", [
        kicked("111.....11", 3, 3),
        kicked("111..1..11", 2, 4),
        kicked("111.11..11", 4, 4),
        kicked("111.111.11", 1, 5),
        kicked("1111.11111", 2, 2),
        kicked("111.111111", 1, 1),
        kicked("1111111.11", 5, 5),
        Case("rotate_block()", {**on(floor("11.11111.1")), **block("I", 16, 3)}, {}),
        Case("rotate_block()", block("I", 5, -2, UPRIGHT_I),
             block("I", 5, 0, "..../..../####/....")),
        Case("rotate_block()", block("I", 5, 7, UPRIGHT_I),
             block("I", 5, 6, "..../..../####/....")),
        Case("rotate_with_kick(matrix)", {**block("I", 5, 0), "matrix": matrix_of(UPRIGHT_I)},
             {"shape": matrix_of(UPRIGHT_I)}),
    ]),
    Check("only Up and A turn the block, and they never turn SHAPES", [
        pressed(["up"], MID_AIR, shape=matrix_of(TURNED_T)),
        pressed(["a"], MID_AIR, shape=matrix_of(TURNED_T)),
        *(pressed([key], MID_AIR, block_row=ANYTHING, block_column=ANYTHING)
          for key in ["v", "", "u", "down"]),
        pressed([" "], {**MID_AIR, "next_piece": 2}, **{**OPEN, "shape": MID_AIR["shape"]}),
        pressed(["up", "v"], {**MID_AIR, "fall_timer": 400}, shape=ANYTHING, fall_timer=400),
        Case("spawn_block()\nrotate_block()", {"next_piece": 2}, OPEN),
    ]),
]  # fmt: skip


# ---- 8. Clearing ----

LOCK = "lock_block()"
SKIPS = "Of two full rows that touch, one is skipped. Test the row that fell in as well."


def clears(before: Rows, count: int, after: Rows, skipping: Facts | None = None) -> Case:
    return Case("clear_lines()", on(before), {RESULT: count, **on(after)}, {SKIPS: skipping or {}})


def scores(full_rows: int, before: Facts, call: str = LOCK, **after: Any) -> Case:
    """Lock an upright I in a gap at the left, which completes some rows."""
    rows = floor(*[".234567123"] * full_rows)
    given = {**on(rows, next_piece=2, **before), **block("I", 16, -2, UPRIGHT_I)}
    expected = {**on(floor(*["1"] * (4 - full_rows))), **NEW_T, **after}
    return Case(call, given, expected, rests_on="" if LOCK in call else call.partition("(")[0])


def keeps_score(call: str, *keys: str) -> Case:
    """Only rows bring points. What else the call does has its checks elsewhere."""
    given = {**MID_AIR, "score": 40, "lines": 3}
    expected = {**OPEN, "score": 40, "lines": 3}
    return Case(call, given, expected, keys=at_once(*keys), rests_on="hard_drop")


ALMOST_FULL = [floor(FULL[:gap] + "." + FULL[gap + 1 :]) for gap in range(10)]
CLEARING_CHECKS = [
    Check("clear_lines removes full rows, and counts them", [
        clears({}, 0, {}),
        clears(floor(FULL), 1, {}),
        clears(floor("..3", FULL), 1, floor("..3")),
        clears(floor("1", FULL, GAP), 1, floor("1", GAP)),
        clears(floor("2", FULL, FULL), 2, floor("2"), {RESULT: 1, **on(floor("2", FULL))}),
        clears(floor("2", FULL, ".5", FULL), 2, floor("2", ".5")),
        clears(floor("6", *[FULL] * 4), 4, floor("6"), {RESULT: 2, **on(floor("6", FULL, FULL))}),
        *(clears(rows, 0, rows) for rows in ALMOST_FULL),
        clears({0: "4", 1: ".5", 19: FULL}, 1, {1: "4", 2: ".5"}),
        clears({0: FULL, **floor(GAP)}, 1, floor(GAP)),
    ]),
    Check("get_score gives the points", [
        Case(f"get_score({count})", {}, {RESULT: points})
        for count, points in {0: 0, 1: 10, 2: 30, 3: 60, 4: 100}.items()
    ]),
    Check("lock_block clears, then scores, then spawns", [
        scores(1, {"score": 0, "lines": 0}, score=10, lines=1),
        scores(2, {"score": 70, "lines": 2}, score=100, lines=4),
        scores(4, {"score": 250, "lines": 13, "level": 3}, score=350, lines=17),
        scores(0, {"score": 40, "lines": 3}),
        scores(3, {"score": 10, "lines": 1}, "hard_drop()", score=70, lines=4),
        scores(1, {"score": 10, "lines": 1}, "pass_time(1000)", score=20, lines=2),
        keeps_score("hard_drop()"),
        keeps_score("pass_time(1000)"),
        *(keeps_score("handle_input()", key) for key in ["down", " "]),
        Case(LOCK,
             {**on({1: "....6", **floor(*[".234567123"] * 4)}, next_piece=2, score=0, lines=0),
              **block("I", 16, -2, UPRIGHT_I)},
             {**on({5: "....6"}, score=100, lines=4), **NEW_T}),
    ]),
    Check("the score and the lines start at 0, and are shown", [
        *(Case("init_game()", given, {**OPEN, "score": 0, "lines": 0})
          for given in [None, {"score": 90, "lines": 4}]),
        in_panel({"score": 130, "lines": 4}, says("Score: 130", "Lines: 4")),
        in_panel({"score": 0, "lines": 0}, says("Score: 0", "Lines: 0")),
        in_panel({"score": 12340, "lines": 567, "state": "over"},
                 says("Score: 12340", "Lines: 567")),
    ]),
]  # fmt: skip


# ---- 9. Levels, the preview and the pause ----

PREVIEWS = [
    ["[][][][]"], ["[][]", "[][]"], ["  []", "[][][]"], ["  [][]", "[][]"], ["[][]", "  [][]"],
    ["[]", "[][][]"], ["    []", "[][][]"],
]  # fmt: skip


def levels_up(full_rows: int, lines: int, levels: Sequence[int], call: str = LOCK) -> Case:
    """`levels` are before and after. The new one is held to the student's own count of lines."""
    before = {"lines": lines, "level": levels[0]}
    wanted = Wanted(f"[{lines + full_rows}, {levels[1]}]", lambda pair: is_level_of(*pair))
    case = scores(full_rows, before, f"{call}\n[lines, level]")
    return case._replace(expected={**OPEN, RESULT: wanted})


def is_level_of(lines: int, level: int) -> bool:
    return isinstance(level, int) and lines in range(5 * level - 5, 5 * level)


def paused(key: str) -> Case:
    return pressed([key], PAUSED, **{"the codes left unread": []})


TOPPING_OUT = {**on(dict.fromkeys(range(1, 20), "....6"), next_piece=2), **block("O", 17, -1)}
LOST_FOR_GOOD = [
    pressed(["p"], {"state": "over"}),
    pressed(["q", "p"], {}, state="over"),
    pressed([" ", "p"], TOPPING_OUT, **{**OPEN, "state": "over"}),
]
CLOCK_IN_A_PAUSE = [
    played([(400, "p"), (2700, "p")], 3450, {"block_row": 6}),
    played([(400, "p"), (2700, "p"), (2750, "v")], 3100, {}),
    played([(100, "p"), (950, "p"), (1000, "v")], 1500, {}),
    played([(800, "p"), (1500, "p")], 2000, {"block_row": 6}),
    played([], 1500, {ASLEEP: between(80, 1700)}, state="paused", fall_timer=0.1),
]

LEVELS_CHECKS = [
    Check("the level goes up every five lines, and is shown", [
        *(Case("init_game()", given, {**OPEN, "level": 1}) for given in [None, {"level": 4}]),
        Case("init_game()\nfall_timer == fall_time()", {"level": 4}, {**OPEN, RESULT: True},
             rests_on="init_game"),
        levels_up(1, 3, (1, 1)),
        levels_up(1, 4, (1, 2)),
        levels_up(3, 9, (2, 3)),
        levels_up(0, 35, (8, 8)),
        levels_up(0, 0, (1, 1)),
        levels_up(1, 14, (3, 4), "hard_drop()"),
        levels_up(2, 104, (21, 22), "pass_time(1000)"),
        scores(1, {"lines": 4}, "lock_block()\nfall_timer == fall_time()")
        ._replace(expected={**OPEN, RESULT: True}),
        in_panel({"level": 12}, says("Level: 12")),
    ]),
    Check("blocks fall faster at each level", [
        *(Case("fall_time()", {"level": level}, {RESULT: FALL_TIMES[level]})
          for level in [1, 2, 3, 7, 11, 12, 30]),
        Case("pass_time(90)", {**MID_AIR, "level": 3, "fall_timer": 90},
             {"block_row": 6, "fall_timer": 840}),
        played([], 700, {"block_row": between(7, 8)}, level=11, fall_timer=200),
    ]),
    Check("draw_game shows the next piece", [
        *(Case("draw_game()", {"next_piece": number}, {"the preview": cells, PANEL: says("Next")},
               own_look={})
          for number, cells in enumerate(PREVIEWS)),
        redrawn({"next_piece": 0}, "next_piece = 4", next_piece=4)._replace(own_look={}),
    ]),
    Check("P pauses, and then the block cannot be moved", [
        pressed(["p"], {"state": "running"}, state="paused"),
        pressed(["p"], PAUSED, state="running"),
        *map(paused, ["left", "right", "down", "up", "a", " "]),
        pressed(["q"], PAUSED, state="over"),
        *(case._replace(rests_on="handle_input") for case in LOST_FOR_GOOD),
        Case("draw_game()", PAUSED, {PANEL: says("PAUSED"), SPILT: []}, own_look={}),
        Case("draw_game()", {"state": "running"}, {PANEL: lacks("PAUSED")}),
        Case("draw_game()", {"state": "over"}, {PANEL: lacks("PAUSED"), SPILT: []}),
        redrawn({"state": "paused"}, "state = 'running'", state="running"),
        played([(100, "p")], 2300,
               {"the screen before the last key": says("PAUSED"), "block_row": ANYTHING}),
    ]),
    Check("time stands still in a pause", [
        Case("pass_time(700)", {**PAUSED, "fall_timer": 300}, {}),
        Case("pass_time(700)", {**MID_AIR, "state": "over", "fall_timer": 300}, {}),
        played([(400, "p")], 2700, {"state": "paused"}),
        *(case._replace(rests_on="game_loop") for case in CLOCK_IN_A_PAUSE),
    ]),
]  # fmt: skip
