"""Stand-ins for the parts of a game that other steps build on, for when the student's are wrong.

A later step's part is only switched off. An earlier one's is made from the examples.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from course_checker.cases import Case
from course_checker.examples import FALL_TIMES, PICTURES, matrix_of
from course_checker.playing import Game
from course_checker.program import Program
from course_checker.sources import reached_from
from course_checker.trials import Mend


class Helper(NamedTuple):
    """One part, and the step that answers for it."""

    name: str
    step: int
    shown_by: str  # The part is wrong if a case of that step fails, which has this in its call.
    make: Callable[[Game], object]
    only_earlier: bool = False  # The later steps need it to work, so it serves only those before.
    needs: str = ""  # A name that the student's part must use.

    def serves(self, step: int, case: Case, program: Program) -> bool:
        if step == self.step or self.name not in program.names:
            return False
        if step > self.step and (self.only_earlier or case.subject == self.name):
            return False
        return not self.needs or self.needs in reached_from([self.name], program.files)

    @property
    def mend(self) -> Mend:
        return lambda game: game.replace(self.name, self.make(game))


def places_in(grid: Any, corner: tuple[int, int] = (0, 0)) -> set[tuple[int, int]]:
    """Give the places of all that is not 0."""
    rows = enumerate(grid, start=corner[0])
    return {(y, x) for y, row in rows for x, mark in enumerate(row, start=corner[1]) if mark}


def collisions(game: Game) -> Callable[..., bool]:
    def lacks_room(top: int, left: int, matrix: Any) -> bool:
        room = set(product(range(20), range(10))) - places_in(game["board"])
        return not places_in(matrix, (top, left)) <= room

    return lacks_room


def merging(game: Game) -> Callable[..., None]:
    def paint() -> None:
        for y, x in places_in(game["shape"], (game["block_row"], game["block_column"])):
            game["board"][y][x] = game["piece"] + 1

    return paint


def fall_times(game: Game) -> Callable[..., int]:
    return lambda: FALL_TIMES.get(game.get("level", 1), min(FALL_TIMES.values()))


def switched_off(game: Game) -> Callable[..., int]:
    return lambda *values: 0


HELPERS = [
    Helper("SHAPES", 2, "SHAPES", lambda game: list(map(matrix_of, PICTURES.values()))),
    Helper("check_collision", 4, "check_collision", collisions),
    Helper("fall_time", 5, "fall_time()", fall_times),
    Helper("pass_time", 5, "", switched_off, only_earlier=True),
    Helper("merge_block_to_board", 6, "merge_block_to_board", merging),
    Helper("rotate_block", 7, "handle_input", switched_off),
    Helper("clear_lines", 8, "clear_lines", switched_off, only_earlier=True),
    Helper("get_score", 8, "get_score", switched_off, only_earlier=True),
    Helper("fall_time", 9, "fall_time()", fall_times, needs="level"),
    Helper("debug_log", 10, "debug_log", switched_off, only_earlier=True),
]
