"""The questions for steps 4 to 6: walls, falling and landing."""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

from typing import Any

from course_checker.asking.cases import RUN_FILE, Case, Check, Facts, Wanted
from course_checker.asking.case_builders import (
    FULL, MID_AIR, NEW_T, OPEN, PANEL, RESULT, SHOWN, UPRIGHT_I, WAKEFUL, Rows, at_once, between,
    block, floor, lacks, matrix_of, on, one_cell, played, pressed, says, well_of,
)  # fmt: skip
from course_checker.asking.observations import PASSED_FIRST, SPILT, TIME_PASSED

# ---- 4. Walls ----


def collides(picture: str, top: int, left: int, rows: Rows, slips: dict[str, bool]) -> Case:
    """In the picture, ! is a cell of the matrix that hits something."""
    slips = {
        "Only the box's first cell is tested. Is `return False` inside a loop?": picture[0] == "!",
        "Only the box's first row is tested. Is `return False` inside a loop?": "!" in picture[:4],
        "Only the first filled cell is tested. Is `return False` inside a loop?":
            picture.strip("./")[:1] == "!",
        **slips,
    }  # fmt: skip
    marks = {
        (top + place // 5, left + place % 5): mark.replace("#", "@")
        for place, mark in enumerate(picture)
        if mark in "#!"
    }
    return Case(
        f"check_collision({top}, {left}, matrix)", on(rows, matrix=matrix_of(picture)),
        {RESULT: "!" in picture}, {hint: {RESULT: hit} for hint, hit in slips.items()}, marks=marks,
    )  # fmt: skip


WRAPS = {"The left wall is not tested. In Python, column -1 is the last column.": False}
UNMOVED = "The board is read at the box's own i and j. Add the corner's row and column."
ONLY_ONES = "Your code sees only a 1 in the board as filled. Any number but 0 is."
WHOLE_BOX = "Your code tests the empty cells of the box too. Skip those that are 0."


def on_stack(picture: str, rows: Rows) -> Case:
    locked = "".join(rows.values()).strip(".")
    hits = "!" in picture
    slips = {UNMOVED: 0 in rows, ONLY_ONES: hits and "1" in locked, WHOLE_BOX: 0 not in rows}
    return collides(picture, 16, 3, rows, slips)


def blocked(call: str, given: Facts) -> Case:
    return Case(call, given, {RESULT: False})


WALLS_CHECKS = [
    Check("check_collision finds the walls and the floor", [
        collides(".#../###./..../....", 5, 0, {}, {}),
        collides(".#../!##./..../....", 5, -1, {}, WRAPS),
        collides("!#../.##./..../....", 5, -1, {}, WRAPS),
        collides(".#../###./..../....", 5, 7, {}, {}),
        collides(".#../##!./..../....", 5, 8, {}, {}),
        collides(".#../###./..../....", 18, 3, {}, {}),
        collides(".#../!!!./..../....", 19, 3, {}, {}),
        collides("#!../.!../..../....", 5, 9, {}, {}),
        collides(".!../.!##/..../....", 5, -2, {}, WRAPS),
        collides("..../!!##/..../....", 5, -2, {}, WRAPS),
        collides("..#./..#./..#./..#.", 16, -2, {}, {}),
        collides("..#./..#./..#./..!.", 17, 7, {}, {}),
        collides("..../###!/..../....", 0, 7, {}, {}),
        collides("##../.##./..../....", 0, 0, {}, {}),
    ]),
    Check("check_collision finds filled cells of the board", [
        on_stack(".#../#!#./..../....", {17: "....1"}),
        on_stack(".#../###./..../....", {18: "....1"}),
        on_stack(".!../###./..../....", {16: "....6"}),
        on_stack("#!../.##./..../....", {16: "....2"}),
        on_stack(".#../###./..../....", {0: "1111", 1: "1111", 2: "1111", 3: "1111"}),
        *(on_stack(one_cell(place, "!"), {16 + place // 4: "." * (3 + place % 4) + FULL[place % 7]})
          for place in range(16)),
        on_stack("..../.##./.##./....", floor("...3333", "...3..3", "...3..3", "...3333")),
    ]),
    Check("move_block tests before it moves", [
        blocked("move_block(0, -1)", block("T", 5, 0)),
        blocked("move_block(0, 1)", block("T", 5, 7)),
        blocked("move_block(1, 0)", block("T", 18, 3)),
        blocked("move_block(1, 0)", {**on(floor("...5")), **block("T", 17, 3)}),
        blocked("move_block(0, 1)", {**on(floor("......2")), **block("T", 18, 3)}),
        blocked("move_block(1, 0)", block("I", 16, 3, UPRIGHT_I)),
        Case("move_block(0, -1)", block("I", 4, -1, UPRIGHT_I), {RESULT: True, "block_column": -2}),
        Case("move_block(1, 0)", block("T", 17, 3), {RESULT: True, "block_row": 18}),
        Case("move_block(0, 1)", block("T", 18, 3), {RESULT: True, "block_column": 4}),
        Case("move_block(1, 0)", block("T", 5, 0), {RESULT: True, "block_row": 6}),
        Case("move_block(1, 0)", block("T", 5, 7), {RESULT: True, "block_row": 6}),
        Case("move_block(0, -1)", block("T", 18, 3), {RESULT: True, "block_column": 2}),
        blocked("move_block(0, -1)", {**on(floor("..2")), **block("T", 18, 3)}),
        pressed(["left"], block("T", 5, 0), block_column=0),
        pressed(["right"], block("T", 5, 7), block_column=7),
        pressed(["down"], block("T", 18, 3))._replace(until=6),
    ]),
]  # fmt: skip


# ---- 5. Falling ----


def waited(milliseconds: float, timer: float, given: Facts = MID_AIR, **expected: Any) -> Case:
    return Case(f"pass_time({milliseconds})", {**given, "fall_timer": timer}, expected)


CLOCK_SLIPS = {
    "Those are seconds. Multiply by 1000.": {TIME_PASSED: between(0.19, 0.5)},
    "That is negative. Subtract the older reading from the newer.": {
        TIME_PASSED: between(-500, -190),
    },
    "Each turn is measured from the first reading. Keep each new one for the next turn.": {
        TIME_PASSED: between(590, 1500),
    },
}

FALLING_CHECKS = [
    Check("a new block has a full fall_timer", [
        Case("fall_time()", {}, {RESULT: 1000}),
        Case("spawn_block()", {"fall_timer": 120}, {**OPEN, "fall_timer": 1000}),
        Case("init_game()\nfall_timer == fall_time()", None, {RESULT: True}, rests_on="init_game"),
    ]),
    Check("pass_time counts down, and makes the block fall", [
        waited(300, 1000, fall_timer=700),
        waited(0, 450),
        waited(249.5, 250, fall_timer=0.5),
        waited(250, 250, block_row=6, fall_timer=1000),
        waited(130, 100, block_row=6, fall_timer=1000),
        waited(90, 90, block("T", 18, 3), **{**OPEN, "block_row": between(0, 18)})
        ._replace(until=6),
        *(pressed([key], {**MID_AIR, "fall_timer": 400}, **{**OPEN, "fall_timer": 400})
          for key in ["left", "down", "v"]),
    ]),
    Check("game_loop tells pass_time how long each turn took", [
        played([(100, "v"), (200, "v"), (300, "v")], 340, {TIME_PASSED: between(190, 500)})
        ._replace(slips=CLOCK_SLIPS),
    ]),
    Check("game_loop makes the block fall once a second", [
        played([], 900, {}),
        played([], 1100, {"block_row": 6, SHOWN: well_of({6: "....3", 7: "...333"})}),
        played([], 2900, {"block_row": 7}),
        played([], 3200, {"block_row": 8}),
        played([(300, "left"), (600, "right"), (900, "left")], 1100, {
            "block_row": 6, "block_column": 2, SHOWN: well_of({6: "...3", 7: "..333"}),
        }),
        played([(300, "left"), (600, "right")], 950, {"block_column": 3}),
        played([(50 * press, "v") for press in range(1, 16)], 790,
               {TIME_PASSED: between(670, 1000)}),
        # Or a block that the key brings would be given the time of the block before it.
        played([(700, "v")], 740, {PASSED_FIRST: between(580, 1000)}),
    ]),
    Check("game_loop sleeps, but wakes for a key", [
        played([(30, "v"), (1310, "v")], 1570, {"block_row": 6, **WAKEFUL}),
    ]),
]  # fmt: skip


# ---- 6. Landing ----

LANDINGS = [  # A block at rest, and the board before and after it is merged.
    (block("T", 18, 3), {}, floor("....3", "...333")),
    (block("I", 18, 6), {}, floor("......1111")),
    (block("I", 16, -2, UPRIGHT_I), {}, floor("1", "1", "1", "1")),
    (block("Z", 18, 7), floor(".......4"), floor(".......55", ".......455")),
    (block("O", 17, 0), floor("6..7", "6..7"), floor("6227", "6227")),
]
TOWER = dict.fromkeys(range(1, 20), "....6")
IN_BOUNDS = "it says GAME OVER, from x = 26\non, in a line from 0 to 20"
SIDE_TOWER = dict.fromkeys(range(20), ".........6")


def locks(call: str, given: Facts, before: Rows, after: Rows, **options: Any) -> Case:
    return Case(call, {**on(before), **given, "next_piece": 2}, {**on(after), **NEW_T}, **options)


def merges(given: Facts, before: Rows, after: Rows) -> Case:
    mark = str(given["piece"] + 1)
    slips = {
        hint: on({row: line.replace(mark, str(instead)) for row, line in after.items()})
        for hint, instead in [
            ("A locked cell is piece + 1, since 0 means empty.", given["piece"]),
            ("The 1 of the matrix was copied. A locked cell is piece + 1.", 1),
        ]
    }
    return Case("merge_block_to_board()", {**on(before), **given}, on(after), slips)


def spawns(rows: Rows, fits: bool) -> Case:
    slips = {"That is the opposite: check_collision gives True for no room.": {RESULT: not fits}}
    return Case("spawn_block()", on(rows, next_piece=2), {RESULT: fits, **NEW_T}, slips)


def says_game_over(panel: list[str]) -> object:
    """What is seen of the panel begins at the well's wall, and goes down to the screen's foot."""
    return says("GAME OVER").test([line[2:] for line in panel[:21]])


def tops_out(call: str) -> Case:
    case = locks(call, block("O", 17, -1), TOWER, {**TOWER, **floor("22..6", "22..6")})
    return case._replace(expected={**case.expected, "state": "over"})


LANDING_CHECKS = [
    Check("merge_block_to_board copies the block in", [merges(*landing) for landing in LANDINGS]),
    Check("spawn_block says whether the new block fits", [
        spawns({}, True),
        spawns({1: "....6", 2: "....6"}, False),
        spawns({1: ".....6", 2: ".....6"}, False),
        spawns({0: "6........6", 1: "6........6", 3: FULL[1:]}, True),
    ]),
    Check("lock_block merges and spawns", [
        locks("lock_block()", *landing) for landing in LANDINGS
    ]),
    Check("a blocked fall locks the block, and Down does not", [
        locks("pass_time(1000)", *LANDINGS[0]),
        locks("pass_time(1000)", *LANDINGS[4]),
        locks("pass_time(1000)", block("O", 6, 0), {9: ".4"}, {7: ".22", 8: ".22", 9: ".4"}),
        waited(50, 50, block("T", 17, 3), block_row=18, fall_timer=1000),
        waited(50, 400, block("T", 18, 3), fall_timer=350),
        pressed(["down"], block("T", 18, 3)),
    ]),
    Check("hard_drop and Space drop the block and lock it", [
        locks("hard_drop()", block("T", 0, 3), *LANDINGS[0][1:]),
        locks("hard_drop()", block("T", 17, 3), *LANDINGS[0][1:]),
        locks("hard_drop()", *LANDINGS[0]),
        locks("hard_drop()", block("I", 0, -2, UPRIGHT_I), *LANDINGS[2][1:]),
        locks("hard_drop()", block("O", 2, 0), {9: ".4"}, {7: ".22", 8: ".22", 9: ".4"}),
        locks("handle_input()", block("Z", 3, 7), *LANDINGS[3][1:], keys=at_once(" ")),
    ]),
    Check("the game is over when a new block has no room", [
        tops_out("lock_block()"),
        tops_out("hard_drop()"),
        tops_out("pass_time(1000)"),
        locks("lock_block()", block("O", 17, -1), SIDE_TOWER,
              {**SIDE_TOWER, **floor("22.......6", "22.......6")}),
        Case("draw_game()", {"state": "over"}, {PANEL: Wanted(IN_BOUNDS, says_game_over)}),
        Case("draw_game()", {"state": "over"}, {SPILT: []}, until=9),
        Case("draw_game()", {"state": "running"}, {PANEL: lacks("GAME OVER")}),
    ]),
    Check("a whole game ends with GAME OVER on the screen", [
        Case(RUN_FILE, None, {"state": "over", "the screen at the end": says("GAME OVER")},
             keys=[(50 * press, " ") for press in range(30)]),
        Case("game_loop()", {**on(TOWER, next_piece=2, fall_timer=100), **block("O", 17, -1)},
             {**OPEN, "state": "over", "the screen at the end": says("GAME OVER")}),
    ]),
]  # fmt: skip
