"""Stand-ins for the parts of a game that later steps build on, for when the student's are wrong.

They are made from the examples, and do only what a later step's checks need.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from course_checker.asking.case_builders import FALL_TIMES, PICTURES, board_of, matrix_of, well_of
from course_checker.asking.trials import Mend
from course_checker.loading.game_run import Game

ARROW_STEPS = {"left": (0, -1), "right": (0, 1), "down": (1, 0)}
STATE_AFTER = {("running", "p"): "paused", ("paused", "p"): "running"}


def places_in(grid: Any, corner: tuple[int, int] = (0, 0)) -> set[tuple[int, int]]:
    """Give the places of all that is not 0."""
    rows = enumerate(grid, start=corner[0])
    return {(y, x) for y, row in rows for x, mark in enumerate(row, start=corner[1]) if mark}


def covered(game: Game) -> set[tuple[int, int]]:
    return places_in(game["shape"], (game["block_row"], game["block_column"]))


def room_in(game: Game) -> set[tuple[int, int]]:
    return set(product(range(20), range(10))) - places_in(game["board"])


def lacks_room(game: Game, top: int, left: int, matrix: Any) -> bool:
    return not places_in(matrix, (top, left)) <= room_in(game)


def shift(game: Game, down: int, right: int) -> bool:
    has_room = {(y + down, x + right) for y, x in covered(game)} <= room_in(game)
    game["block_row"] += down * has_room
    game["block_column"] += right * has_room
    return has_room


def bring_next(game: Game) -> bool:
    number = game.get("next_piece", 0)
    new = {
        "piece": number, "shape": matrix_of([*PICTURES.values()][number]), "block_row": 0,
        "block_column": 3, "next_piece": (number + 1) % 7,
        "fall_timer": game.get("fall_time", lambda: 1000)(),
    }  # fmt: skip
    for name, value in new.items():
        game[name] = value
    return covered(game) <= room_in(game)


def paint(game: Game) -> None:
    for y, x in covered(game):
        game["board"][y][x] = game["piece"] + 1


def look_up_fall_time(game: Game) -> int:
    return FALL_TIMES.get(game.get("level", 1), min(FALL_TIMES.values()))


def take_keys(game: Game) -> None:
    while game["state"] != "over" and game["key_waiting"](0):
        key, state = game["read_key"](), game["state"]
        game["state"] = "over" if key in ("q", "esc") else STATE_AFTER.get((state, key), state)
        if state == "running" and key in ARROW_STEPS:
            shift(game, *ARROW_STEPS[key])
        if state == "running" and key == " " and game.get("hard_drop"):
            game["hard_drop"]()


def show_well(game: Game) -> None:
    filled = places_in(game["board"]) | covered(game)
    rows = {y: "".join(".1"[(y, x) in filled] for x in range(10)) for y in range(20)}
    word = {"over": "GAME OVER", "paused": "PAUSED"}.get(game.get("state"), "")
    for y, line in enumerate(well_of(rows)):
        game["gotoxy"](0, y)
        game["write"](line if y else f"{line}  {word:9}")


def switched_off(game: Game, *values: object) -> int:
    return 0


def put_in(name: str, function: Callable[..., object], game: Game) -> None:
    game.replace(name, partial(function, game))


def mend_shapes(game: Game) -> None:
    game.replace("SHAPES", list(map(matrix_of, PICTURES.values())))


def mend_board(game: Game) -> None:
    """Put right the board, and the constants, such as ROWS, that gave it another size."""
    board = game.get("board")
    if isinstance(board, list) and board and isinstance(board[0], list):
        sizes = {len(board): 20, len(board[0]): 10}
        for name, value in game.names.items():
            if name.isupper() and isinstance(value, int):
                game.names[name] = sizes.get(value, value)
    game["board"] = board_of({})


def plain_write(game: Game) -> None:
    """Write as before step 12."""
    game.replace("write", game.system.platform_layer()["write"])


STAND_INS: dict[str, Callable[..., object]] = {
    "draw_game": show_well, "spawn_block": bring_next, "move_block": shift,
    "handle_input": take_keys, "check_collision": lacks_room, "fall_time": look_up_fall_time,
    "merge_block_to_board": paint, "rotate_block": switched_off, "rotate_clockwise": switched_off,
    "rotate_with_kick": switched_off, "clear_lines": switched_off, "get_score": switched_off,
    "debug_log": switched_off,
}  # fmt: skip
MENDS: dict[str, Mend] = {
    "board": mend_board, "SHAPES": mend_shapes,
    **{name: partial(put_in, name, function) for name, function in STAND_INS.items()},
}  # fmt: skip
