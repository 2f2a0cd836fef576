"""The questions for each step of the course. They are examples, with the results written out.

A check passes from its own step to the last, so it leaves open what a later step will change.
"""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

from collections.abc import Sequence
from typing import Any, NamedTuple

from course_checker.cases import ANYTHING, OLD_LOG, Case, Check, Facts
from course_checker.examples import (
    A_PIECE, DEALT, ENDED, FULL, GAP, MID_AIR, NEW_T, OPEN, PANEL, PAUSED, PICTURES,
    RESULT, TURNED_T, UPRIGHT_I, WELL, Rows, at_once, between, block, board_of, floor, lacks,
    matrix_of, on, one_cell, pressed, says, well_of,
)  # fmt: skip
from course_checker.layer import COLOUR_CHECKS, KEYBOARD_CHECKS
from course_checker.sights import LEFTOVERS, SEPARATE, SHARED, TIME_PASSED


class Step(NamedTuple):
    """One page of the course."""

    name: str
    checks: list[Check]
    sign: str  # A pattern that is first found in a file when its author begins this step.


# ---- 1. The well ----

ONE_LIST = {"Multiplying a list of rows repeats one row. Make each row afresh.": {
    "the board's rows": SHARED,
}}  # fmt: skip
ON_ITS_SIDE = {"Rows and columns are swapped: the outer list holds the rows.": {
    "board": [[0] * 20] * 10,
}}  # fmt: skip
NEW_BOARD = {"board": board_of({}), "the board's rows": SEPARATE}
# From step 2 on, draw_game shows a block too. So the block gets no cells, or, if the student's code
# cannot bear that, lies just where the board is filled.
NO_BLOCK, HIDDEN_BLOCK = {"shape": matrix_of("..../..../..../....")}, block("O", 17, -1)
SQUARE = floor("22", "22")

WELL_CHECKS = [
    Check("init_game makes an empty board", [
        Case("init_game()", None, NEW_BOARD, {**ONE_LIST, **ON_ITS_SIDE}),
        Case("init_game()", on(floor(GAP)), {**OPEN, **NEW_BOARD}, {**ONE_LIST, **ON_ITS_SIDE}),
    ]),
    Check("draw_game shows the board between walls", [
        Case("draw_game()", on(rows, **NO_BLOCK), {WELL: well_of(rows)},
             {"Nothing reached the screen. Draw with write.": {WELL: []}}, spare=HIDDEN_BLOCK)
        for rows in [SQUARE, {0: "3........5", 7: "..2", **floor("224.5.6.71", "2234567.12")}]
    ]),
    Check("draw_game writes over the old picture", [
        Case("draw_game()\nboard[19][5] = 0\ndraw_game()",
             on(floor("22", "22...1"), **NO_BLOCK),
             {**on(SQUARE), WELL: well_of(SQUARE), "times the screen was cleared": 0},
             spare=HIDDEN_BLOCK),
    ]),
]  # fmt: skip


# ---- 2. The block ----


def all_seven(call: str, variable: str) -> Case:
    code = f"seen = set()\nfor _ in range(200):\n    {call}\n    seen.add({variable})\nsorted(seen)"
    hint = "init_game does not pick the global next_piece. Is that in its `global` line?"
    slips = {hint: {RESULT: [0]}} if "init_game" in call else {}
    return Case(code, {}, {**OPEN, RESULT: list(range(7))}, slips)


BLOCK_CHECKS = [
    Check("SHAPES holds the seven pieces", [
        Case("len(SHAPES)", None, {RESULT: 7}),
        *(Case(f"SHAPES[{number}]  # {name}", None, {RESULT: matrix_of(picture)})
          for number, (name, picture) in enumerate(PICTURES.items())),
    ]),
    Check("spawn_block puts the next piece at the top", [
        Case("spawn_block()", {"next_piece": number}, {**block(name, 0, 3), **DEALT})
        for number, name in enumerate(PICTURES)
    ]),
    Check("any of the seven pieces can come", [
        all_seven("spawn_block()", "next_piece"),
        all_seven("next_piece = 0\n    init_game()", "piece"),
    ]),
    Check("init_game spawns the first block", [
        Case("init_game()\nshape == SHAPES[piece]", given,
             {**OPEN, RESULT: True, "block_row": 0, "block_column": 3, "next_piece": A_PIECE})
        for given in [None, block("T", 5, 6)]
    ]),
    Check("draw_game shows the block, and leaves the board alone", [
        Case("draw_game()", {**on(rows), **given}, {WELL: well_of({**rows, **shown})})
        for rows, given, shown in [
            ({}, block("T", 0, 3), {0: "....3", 1: "...333"}),
            ({}, block("I", 18, 6), floor("......1111")),
            ({}, block("I", 16, -2, UPRIGHT_I), floor("1", "1", "1", "1")),
            ({}, block("Z", 9, 5), {9: ".....55", 10: "......55"}),
            ({}, block("I", 3, 2, "...#/...#/...#/...#"), dict.fromkeys(range(3, 7), ".....1")),
            (floor("4..4", GAP), block("O", 16, 0), {17: ".22", 18: "4224"}),
        ]
    ]),
]  # fmt: skip


# ---- 3. Keys ----


def moved(rows: int, columns: int, row: int, column: int) -> Case:
    swapped = {"block_row": 5 + columns, "block_column": 3 + rows}
    expected = {RESULT: True, "block_row": row, "block_column": column}
    slips = {"Rows and columns are swapped: the first number is the rows.": swapped}
    return Case(f"move_block({rows}, {columns})", MID_AIR, expected, slips)


def queued(keys: Sequence[str], row: int, column: int, column_after_one: int) -> Case:
    after_one = {"block_row": 5, "block_column": column_after_one}
    case = pressed(keys, MID_AIR, block_row=row, block_column=column)
    return case._replace(slips={"Only the first key was read. Go on while one waits.": after_one})


KEYS_CHECKS = [
    Check("move_block moves the box", [
        moved(0, 1, 5, 4), moved(0, -1, 5, 2), moved(1, 0, 6, 3), moved(3, -2, 8, 1),
    ]),
    Check("init_game sets the state to running", [
        Case("init_game()", given, {**OPEN, "state": "running"})
        for given in [None, {"state": "over"}]
    ]),
    Check("handle_input obeys the arrows and Q", [
        pressed(["left"], MID_AIR, block_column=2),
        pressed(["right"], MID_AIR, block_column=4),
        pressed(["down"], MID_AIR, block_row=6),
        pressed(["q"], {}, state="over"),
        *(pressed([key], MID_AIR) for key in ["x", "", "7"]),
        Case("handle_input()", {}, {"milliseconds taken": between(0, 30)}),
    ]),
    Check("handle_input obeys every key that waits, until the game is over", [
        queued(["left", "left"], 5, 1, 2),
        queued(["right", "x", "down", "right", "down"], 7, 5, 4),
        pressed(["q", "left"], MID_AIR, state="over"),
    ]),
    Check("game_loop draws and obeys keys until Q", [
        Case("game_loop()", {**MID_AIR, "fall_timer": 1000},
             {"the well before the last key": well_of(shown), "block_column": column, **ENDED},
             keys=keys)
        for keys, column, shown in [
            ([(200, "q")], 3, {5: "....3", 6: "...333"}),
            ([(100, "left"), (300, "left"), (500, "q")], 1, {5: "..3", 6: ".333"}),
        ]
    ]),
]  # fmt: skip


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
        {RESULT: "!" in picture}, {hint: {RESULT: it} for hint, it in slips.items()}, marks=marks,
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
    ]),
]  # fmt: skip


# ---- 5. Falling ----


def waited(milliseconds: float, timer: float, given: Facts = MID_AIR, **expected: Any) -> Case:
    return Case(f"pass_time({milliseconds})", {**given, "fall_timer": timer}, expected)


def played(keys: Sequence[tuple[int, str]], expected: Facts, timer: float = 1000) -> Case:
    given = {**MID_AIR, "fall_timer": timer}
    return Case("game_loop()", given, {**expected, **ENDED}, keys=keys)


CLOCK_SLIPS = {
    "Those are seconds. Multiply by 1000.": {TIME_PASSED: between(0.19, 0.35)},
    "That is negative. Subtract the older reading from the newer.": {
        TIME_PASSED: between(-350, -190),
    },
    "Each turn is measured from the first reading. Keep each new one for the next turn.": {
        TIME_PASSED: between(590, 650),
    },
}

FALLING_CHECKS = [
    Check("a new block has a full fall_timer", [
        Case("fall_time()", {}, {RESULT: 1000}),
        Case("spawn_block()", {"next_piece": 2, "fall_timer": 120}, NEW_T),
        Case("init_game()", None, {"fall_timer": 1000}),
    ]),
    Check("pass_time counts down, and makes the block fall", [
        waited(300, 1000, fall_timer=700),
        waited(0, 450),
        waited(249.5, 250, fall_timer=0.5),
        waited(250, 250, block_row=6, fall_timer=1000),
        waited(130, 100, block_row=6, fall_timer=1000),
    ]),
    Check("game_loop tells pass_time how long each turn took", [
        played([(100, "x"), (200, "x"), (300, "q")], {TIME_PASSED: between(190, 350)})
        ._replace(slips=CLOCK_SLIPS),
    ]),
    Check("game_loop makes the block fall once a second", [
        played([(900, "q")], {}),
        played([(1100, "q")], {
            "block_row": 6, "the well before the last key": well_of({6: "....3", 7: "...333"}),
        }),
        played([(2900, "q")], {"block_row": 7}),
        played([(3200, "q")], {"block_row": 8}),
        played([(300, "left"), (600, "right"), (900, "left"), (1100, "q")], {
            "block_row": 6, "block_column": 2,
            "the well before the last key": well_of({6: "...3", 7: "..333"}),
        }),
        played([(300, "left"), (600, "right"), (950, "q")], {}),
    ]),
    Check("game_loop sleeps, but wakes for a key", [
        played([(230, "left"), (1310, "right"), (1570, "q")], {
            "block_row": 6, "milliseconds that a key had to wait": between(0, 120),
            "milliseconds asleep": between(80, 1700),
        }),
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


LANDING_CHECKS = [
    Check("merge_block_to_board copies the block in", [merges(*it) for it in LANDINGS]),
    Check("spawn_block says whether the new block fits", [
        spawns({}, True), spawns({1: "....6"}, False), spawns({2: FULL[1:]}, True),
    ]),
    Check("lock_block merges and spawns", [locks("lock_block()", *it) for it in LANDINGS]),
    Check("a blocked fall locks the block, and Down does not", [
        locks("pass_time(1000)", *LANDINGS[0]),
        waited(50, 50, block("T", 17, 3), block_row=18, fall_timer=1000),
        waited(50, 400, block("T", 18, 3), fall_timer=350),
        pressed(["down"], block("T", 18, 3)),
    ]),
    Check("hard_drop and Space drop the block and lock it", [
        locks("hard_drop()", block("T", 0, 3), *LANDINGS[0][1:]),
        locks("hard_drop()", block("T", 17, 3), *LANDINGS[0][1:]),
        locks("hard_drop()", *LANDINGS[0]),
        locks("hard_drop()", block("O", 2, 0), {9: ".4"}, {7: ".22", 8: ".22", 9: ".4"}),
        locks("handle_input()", block("Z", 3, 7), *LANDINGS[3][1:], keys=at_once(" ")),
    ]),
    Check("the game is over when a new block has no room", [
        Case("lock_block()", {**on(TOWER, next_piece=2), **block("O", 17, -1)},
             {**on({**TOWER, **floor("22..6", "22..6")}), **NEW_T, "state": "over"}),
        Case("draw_game()", {"state": "over"}, {PANEL: says("GAME OVER")}),
        Case("draw_game()", {"state": "running"}, {PANEL: lacks("GAME OVER")}),
    ]),
    Check("a whole game ends with GAME OVER on the screen", [
        Case("main()", None, {"state": "over", "the panel at the end": says("GAME OVER")},
             keys=[(50 * press, " ") for press in range(30)]),
    ]),
]  # fmt: skip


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
    ]),
    Check("Up and A turn the block, and never SHAPES", [
        pressed(["up"], MID_AIR, shape=matrix_of(TURNED_T)),
        pressed(["a"], MID_AIR, shape=matrix_of(TURNED_T)),
        Case("spawn_block()\nrotate_block()\nnext_piece = 2\nspawn_block()",
             {"next_piece": 2}, NEW_T),
    ]),
]  # fmt: skip


# ---- 8. Clearing ----

SKIPS = "Of two full rows that touch, one is skipped. Test the row that fell in as well."


def clears(before: Rows, count: int, after: Rows, skipping: Facts | None = None) -> Case:
    return Case("clear_lines()", on(before), {RESULT: count, **on(after)}, {SKIPS: skipping or {}})


def scores(full_rows: int, before: Facts, **after: Any) -> Case:
    """Lock an upright I in a gap at the left, which completes some rows."""
    rows = floor(*[".234567123"] * full_rows)
    given = {**on(rows, next_piece=2, **before), **block("I", 16, -2, UPRIGHT_I)}
    left_over = on(floor(*["1"] * (4 - full_rows)))
    open_until_later = {"level": ANYTHING, "fall_timer": ANYTHING}
    return Case("lock_block()", given, {**left_over, **NEW_T, **open_until_later, **after})


def redrawn(before: Facts, change: str, **after: Any) -> Case:
    expected = {**after, LEFTOVERS: []}
    return Case(f"draw_game()\n{change}\ndraw_game()", before, expected)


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
        Case("lock_block()",
             {**on({1: "....6", 19: "....567123"}, next_piece=2, score=0, lines=0),
              **block("I", 18, 0)},
             {**on({2: "....6"}, score=10, lines=1), **NEW_T}),
    ]),
    Check("the score and the lines start at 0, and are shown", [
        *(Case("init_game()", given, {**OPEN, "score": 0, "lines": 0})
          for given in [None, {"score": 90, "lines": 4}]),
        Case("draw_game()", {"score": 130, "lines": 4}, {PANEL: says("Score: 130", "Lines: 4")}),
        Case("draw_game()", {"score": 0, "lines": 0}, {PANEL: says("Score: 0", "Lines: 0")}),
    ]),
]  # fmt: skip


# ---- 9. Levels, the preview and the pause ----

PREVIEWS = [
    ["[][][][]"], ["[][]", "[][]"], ["  []", "[][][]"], ["  [][]", "[][]"], ["[][]", "  [][]"],
    ["[]", "[][][]"], ["    []", "[][][]"],
]  # fmt: skip

LEVELS_CHECKS = [
    Check("the level goes up every five lines, and is shown", [
        *(Case("init_game()", given, {**OPEN, "level": 1, "fall_timer": 1000})
          for given in [None, {"level": 4}]),
        scores(1, {"score": 30, "lines": 3}, score=40, lines=4, level=1, fall_timer=1000),
        scores(1, {"score": 40, "lines": 4}, score=50, lines=5, level=2, fall_timer=920),
        scores(3, {"score": 90, "lines": 9, "level": 2}, score=150, lines=12, level=3),
        scores(0, {"score": 900, "lines": 35, "level": 8}, level=8, fall_timer=440),
        Case("draw_game()", {"level": 12}, {PANEL: says("Level: 12")}),
    ]),
    Check("blocks fall faster at each level", [
        *(Case("fall_time()", {"level": level}, {RESULT: time})
          for level, time in {1: 1000, 2: 920, 3: 840, 11: 200, 12: 150, 30: 150}.items()),
        waited(90, 90, {**MID_AIR, "level": 3}, block_row=6, fall_timer=840),
    ]),
    Check("draw_game shows the next piece", [
        *(Case("draw_game()", {"next_piece": number}, {"the preview": cells, PANEL: says("Next")})
          for number, cells in enumerate(PREVIEWS)),
        redrawn({"next_piece": 0}, "next_piece = 4", next_piece=4),
    ]),
    Check("P pauses, and then the block cannot be moved", [
        pressed(["p"], {"state": "running"}, state="paused"),
        pressed(["p"], PAUSED, state="running"),
        *(pressed([key], PAUSED) for key in ["left", "right", "down", "up", "a", " "]),
        pressed(["left", "p", "right"], PAUSED, state="running", block_column=4),
        pressed(["q"], PAUSED, state="over"),
        Case("draw_game()", PAUSED, {PANEL: says("PAUSED")}),
        Case("draw_game()", {"state": "running"}, {PANEL: lacks("PAUSED")}),
        redrawn({"state": "paused"}, "state = 'running'", state="running"),
    ]),
    Check("time stands still in a pause", [
        waited(700, 300, PAUSED),
        played([(400, "p"), (2700, "p"), (3150, "q")], {}),
        played([(400, "p"), (2700, "p"), (3450, "q")], {"block_row": 6}),
        Case("game_loop()", {**PAUSED, "fall_timer": 0.1},
             {"milliseconds asleep": between(80, 1700), **ENDED}, keys=[(1500, "q")]),
    ]),
]  # fmt: skip


# ---- 10. Debugging ----


def logs(call: str, given: Facts, *lines: str, keys: Sequence[str] = ()) -> Case:
    slips = {'Mode "w" empties the file. Mode "a" adds to it.': {"debug.log": list(lines[-1:])}}
    expected = {**OPEN, "debug.log": [OLD_LOG, *lines]}
    return Case(call, {"debug": True, **given}, expected, slips if lines else {}, at_once(*keys))


DEBUGGING_CHECKS = [
    Check("D switches the debug panel on and off", [
        Case("init_game()", None, {"debug": False}),
        pressed(["d"], {"debug": False}, debug=True),
        pressed(["d"], {"debug": True}, debug=False),
        pressed(["d"], {**PAUSED, "debug": False}, debug=True),
    ]),
    Check("the debug panel says where the block is", [
        *(Case("draw_game()", {**block(name, 2 * number, 6 - number), "debug": True},
               {PANEL: says(f"piece={name}", f"row={2 * number}", f"column={6 - number}")})
          for number, name in enumerate(PICTURES)),
        Case("draw_game()", {**PAUSED, "debug": True}, {PANEL: says("state=paused")}),
        Case("draw_game()", {"debug": False}, {PANEL: lacks("piece=", "row=", "state=")}),
        redrawn({**block("I", 12, -2, UPRIGHT_I), "debug": True}, "debug = False", debug=False),
    ]),
    Check("debug_log adds a line to debug.log while the panel shows", [
        logs("debug_log('hello')", MID_AIR, "hello piece=T row=5 column=3 state=running"),
        logs("debug_log('hello')", {"debug": False}),
    ]),
    Check("keys, falls and locks are logged", [
        logs("handle_input()", MID_AIR, "key 'left' piece=T row=5 column=2 state=running",
             "key 'p' piece=T row=5 column=2 state=paused", keys=["left", "p"]),
        logs("pass_time(1000)", MID_AIR, "fall piece=T row=6 column=3 state=running"),
        logs("pass_time(10)", MID_AIR),
        logs("lock_block()", {**block("T", 18, 3), "next_piece": 0},
             "lock piece=I row=0 column=3 state=running"),
    ]),
]  # fmt: skip


STEPS = [
    Step("well", WELL_CHECKS, r"\bboard\b"),
    Step("block", BLOCK_CHECKS, "SHAPES|spawn_block"),
    Step("keys", KEYS_CHECKS, "move_block|handle_input"),
    Step("walls", WALLS_CHECKS, "check_collision"),
    Step("falling", FALLING_CHECKS, "fall_time|pass_time"),
    Step("landing", LANDING_CHECKS, "merge_block|lock_block|hard_drop"),
    Step("turning", TURNING_CHECKS, "rotate_"),
    Step("clearing", CLEARING_CHECKS, "clear_lines|get_score"),
    Step("levels", LEVELS_CHECKS, "level|paused"),
    Step("debugging", DEBUGGING_CHECKS, "debug"),
    Step("keyboard", KEYBOARD_CHECKS, r"\besc\b|IXON"),
    Step("colour", COLOUR_CHECKS, r"def write\(.*,"),
]
CHECKS = [check for step in STEPS for check in step.checks]
STEP_OF = [number for number, step in enumerate(STEPS, start=1) for _ in step.checks]  # Each check.
ALL_STEPS = tuple(range(1, len(STEPS) + 1))


def read_steps(text: str) -> tuple[int, ...]:
    """Turn "4", "1-3" or "1-3,7" into steps' numbers, or raise ValueError."""
    chosen: set[int] = set()
    for part in text.replace("\N{EN DASH}", "-").split(","):
        ends = [int(it) if it.strip().isdecimal() else 0 for it in part.split("-", 1)]
        if not 1 <= ends[0] <= ends[-1] <= len(STEPS):
            raise ValueError(f"expected steps from 1 to {len(STEPS)}, as 4 or 1-3, not {text!r}")
        chosen.update(range(ends[0], ends[-1] + 1))
    return tuple(sorted(chosen))
