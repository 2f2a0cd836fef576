"""The questions for steps 1 to 3: the well, the block and the keys."""

from __future__ import annotations  # noqa: I001 (Sorting would give each name a line.)

from collections.abc import Callable, Sequence
from typing import Any

from course_checker.asking.cases import ANYTHING, Case, Check, Facts, Wanted
from course_checker.asking.case_builders import (
    DEALT, GAP, HIDDEN_BLOCK, MID_AIR, NO_BLOCK, OPEN, PICTURES, RESULT, SHOWN, SQUARE,
    UPRIGHT_I, WAKEFUL, WELL, Rows, at_once, between, block, board_of, floor, matrix_of, on,
    pressed, well_of,
)  # fmt: skip
from course_checker.asking.observations import (
    FLICKER, OPENINGS, ORDER, SEPARATE, SHARED, SHARES, SPILT, TWO_RUNS, UNSEEN,
)  # fmt: skip

# ---- 1. The well ----

ONE_LIST = {"Multiplying a list of rows repeats one row. Make each row afresh.": {
    "the board's rows": SHARED,
}}  # fmt: skip
ON_ITS_SIDE = {"Rows and columns are swapped: the outer list holds the rows.": {
    "board": [[0] * 20] * 10,
}}  # fmt: skip
NEW_BOARD = {"board": board_of({}), "the board's rows": SEPARATE}
MOVED = floor("22", "22.....1")


def drawn(rows: Rows) -> Case:
    slips: dict[str, Facts] = {"Nothing reached the screen. Draw with write.": {WELL: []}}
    given = on(rows, **NO_BLOCK)
    return Case("draw_game()", given, {WELL: well_of(rows)}, slips, spare=HIDDEN_BLOCK)


WELL_CHECKS = [
    Check("init_game makes an empty board", [
        Case("init_game()", None, NEW_BOARD, {**ONE_LIST, **ON_ITS_SIDE}),
        Case("init_game()", on(floor(GAP)), {**OPEN, **NEW_BOARD}, {**ONE_LIST, **ON_ITS_SIDE}),
    ]),
    Check("draw_game shows the board between walls", [
        drawn(SQUARE),
        drawn({0: "3........5", 7: "..2", **floor("224.5.6.71", "2234567.12")}),
        Case("draw_game()", {}, {SPILT: []}, until=6),
    ]),
    Check("draw_game writes over the old picture", [
        # The cell moves, and does not go, so that cells of the wrong width leave nothing behind.
        Case("draw_game()\nboard[19][5] = 0\nboard[19][7] = 1\ndraw_game()",
             on(floor("22", "22...1"), **NO_BLOCK),
             {**on(MOVED), WELL: well_of(MOVED), FLICKER: 0}, spare=HIDDEN_BLOCK, own_look={}),
    ]),
]  # fmt: skip


# ---- 2. The block ----


def is_unforeseeable(order: str) -> bool:
    """A bag passes too: after any piece, most of the others can come."""
    pieces = order.split()
    pairs = set(zip(pieces, pieces[1:]))
    return all(sum(first == piece for first, _ in pairs) >= 5 for piece in set(pieces))


def is_even(counts: dict[object, int]) -> bool:
    return len(counts) == 7 and all(85 <= count <= 200 for count in counts.values())


def deals(call: str, sight: str, words: str, test: Callable[[Any], object]) -> Case:
    return Case(call, {}, {**OPEN, sight: Wanted(words, test)})


def shows(rows: Rows, given: Facts, shown: Rows) -> Case:
    """The block must look as it would if its cells were in the board."""
    both = {**rows, **shown}
    look = on(both, **NO_BLOCK)
    return Case("draw_game()", {**on(rows), **given}, {WELL: well_of(both)}, own_look=look)


FIRST_BLOCK = {"shape is SHAPES[piece]": True, "block_row": 0, "block_column": 3, **DEALT}
NEVER_PICKED = {"init_game does not pick the global next_piece. Is that in its `global` line?": {
    OPENINGS: " ".join("0" * 100),
}}  # fmt: skip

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
    Check("the pieces come by chance", [
        deals("spawn_block()", SHARES, "0 to 6, each about 143 times", is_even),
        deals("spawn_block()", ORDER, "in no fixed order", is_unforeseeable),
        deals("init_game()", OPENINGS, "any of 0 to 6",
              lambda pieces: set(pieces.split()) == set("0123456"))._replace(slips=NEVER_PICKED),
        deals("spawn_block()", TWO_RUNS, "other pieces each time", lambda runs: runs[0] != runs[1]),
    ]),
    Check("init_game spawns the first block", [
        Case("init_game()", given, {**OPEN, **FIRST_BLOCK})
        for given in [None, block("T", 5, 6)]
    ]),
    Check("draw_game shows the block, and leaves the board alone", [
        shows(rows, given, shown)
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


def looped(keys: Sequence[tuple[int, str]], expected: Facts) -> Case:
    """From step 5 on, the block falls meanwhile."""
    given = {**MID_AIR, "fall_timer": 1000}
    ended = {"state": "over", "block_row": ANYTHING}
    return Case("game_loop()", given, {**ended, **expected}, keys=keys, own_look={})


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
        *(pressed([key], MID_AIR) for key in ["v", "", "7", "u"]),
        pressed(["up"], MID_AIR, shape=ANYTHING)._replace(until=7),
        Case("handle_input()", {}, {"milliseconds taken": between(0, 30)}),
    ]),
    Check("handle_input obeys every key that waits, until the game is over", [
        queued(["left", "left"], 5, 1, 2),
        queued(["right", "v", "down", "right", "down"], 7, 5, 4),
        pressed(["q", "left"], MID_AIR, state="over"),
        pressed(["left"], {**MID_AIR, "state": "over"}),
    ]),
    Check("game_loop draws and obeys keys until Q", [
        looped([(200, "q")], {SHOWN: well_of({5: "....3", 6: "...333"}), UNSEEN: False}),
        looped([(100, "right"), (400, "q")], {
            SHOWN: well_of({5: ".....3", 6: "....333"}), "block_column": 4,
        }),
        looped([(100, "left"), (300, "left"), (2700, "q")], {
            SHOWN: well_of({5: "..3", 6: ".333"}), "block_column": 1, FLICKER: 0,
        }),
        looped([(30, "left"), (1310, "right"), (1570, "q")], WAKEFUL)._replace(until=5),
        # Until step 4 nothing stops the block, and it must be safe to draw outside the well.
        looped([*at_once(*["right"] * 8, *["down"] * 16), (200, "q")], {"block_column": ANYTHING})
        ._replace(until=4),
    ]),
]  # fmt: skip
