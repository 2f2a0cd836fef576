"""Stand-ins for the parts of a game that other steps build on, for when the student's are wrong.

A later step's part is only switched off. An earlier one's is made from the examples.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from course_checker.asking.case_builders import FALL_TIMES, PICTURES, matrix_of
from course_checker.asking.cases import Case
from course_checker.loading.game_run import Game
from course_checker.loading.program import Program
from course_checker.loading.sources import reached_from


class Part(NamedTuple):
    """A part of the game, and the step that answers for it."""

    name: str
    step: int
    shown_by: str  # The part is wrong if a case of that step fails, which has this in its call.
    stand_in: Callable[[Game], object]
    only_earlier: bool = False  # The later steps need it to work, so it serves only those before.
    needs: str = ""  # A name that the student's part must use.

    def serves(self, step: int, case: Case, program: Program) -> bool:
        if step == self.step or self.name not in program.names:
            return False
        if self.name == "write" and not case.system:  # Then ours is in its place already.
            return False
        if step > self.step and (self.only_earlier or case.subject == self.name):
            return False
        return not self.needs or self.needs in reached_from([self.name], program.files)

    def mend(self, game: Game) -> None:
        game.replace(self.name, self.stand_in(game))


def resized(game: Game) -> object:
    """Put right the constants, such as ROWS, that gave the board another size."""
    board = game.get("board")
    if isinstance(board, list) and board and isinstance(board[0], list):
        sizes = {len(board): 20, len(board[0]): 10}
        for name, value in game.names.items():
            if name.isupper() and isinstance(value, int):
                game.names[name] = sizes.get(value, value)
    return board


def places_in(grid: Any, corner: tuple[int, int] = (0, 0)) -> set[tuple[int, int]]:
    """Give the places of all that is not 0."""
    rows = enumerate(grid, start=corner[0])
    return {(y, x) for y, row in rows for x, mark in enumerate(row, start=corner[1]) if mark}


def lacks_room(game: Game, top: int, left: int, matrix: Any) -> bool:
    room = set(product(range(20), range(10))) - places_in(game["board"])
    return not places_in(matrix, (top, left)) <= room


def paint(game: Game) -> None:
    for y, x in places_in(game["shape"], (game["block_row"], game["block_column"])):
        game["board"][y][x] = game["piece"] + 1


def look_up_fall_time(game: Game) -> int:
    return FALL_TIMES.get(game.get("level", 1), min(FALL_TIMES.values()))


def calling(function: Callable[..., object]) -> Callable[[Game], object]:
    """Make a stand-in of a function that takes the game first."""
    return lambda game: partial(function, game)


def plain_write(game: Game) -> object:
    return game.system.platform_layer()["write"]


SWITCHED_OFF = calling(lambda *values: 0)
TURNING = Part("rotate_block", 7, "handle_input", SWITCHED_OFF)
PARTS = [
    Part("board", 1, "init_game", resized),
    Part("SHAPES", 2, "SHAPES", lambda game: list(map(matrix_of, PICTURES.values()))),
    Part("check_collision", 4, "check_collision", calling(lacks_room)),
    Part("fall_time", 5, "fall_time()", calling(look_up_fall_time)),
    Part("pass_time", 5, "", SWITCHED_OFF, only_earlier=True),
    Part("merge_block_to_board", 6, "merge_block_to_board", calling(paint)),
    TURNING,
    Part("clear_lines", 8, "clear_lines", SWITCHED_OFF, only_earlier=True),
    Part("get_score", 8, "get_score", SWITCHED_OFF, only_earlier=True),
    Part("fall_time", 9, "fall_time()", calling(look_up_fall_time), needs="level"),
    Part("debug_log", 10, "debug_log", SWITCHED_OFF, only_earlier=True),
    Part("write", 12, "write(", plain_write, only_earlier=True),
]
