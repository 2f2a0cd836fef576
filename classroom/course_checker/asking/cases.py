"""What a question to a student's game is made of, and when an answer agrees with it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from course_checker.loading.names import GAME_FUNCTIONS, LAYER_NAMES

Facts = dict[str, Any]  # Values of the game's variables, and of the SIGHTS.
RUN_FILE = "python game.py"
WHOLE_GAMES = (RUN_FILE, "game_loop()")


class Wanted(NamedTuple):
    """Stands for a value where more than one is right."""

    words: str
    test: Callable[[Any], object]


ANYTHING = Wanted("anything", lambda value: True)


class Case(NamedTuple):
    """Set the variables, run some code, and see. What is not `expected` must stay as it was."""

    call: str
    given: Facts | None  # With None, the file is as it loaded, and only `expected` is compared.
    expected: Facts
    slips: dict[str, Facts] = {}  # A hint, and how that mistake's result would differ here.
    keys: Sequence[tuple[int, str]] = ()  # Each with its time in milliseconds.
    system: str = ""  # To use the student's own platform layer, on this system.
    marks: dict[tuple[int, int], str] = {}  # Drawn over the board in a report.
    spare: Facts = {}  # More to give in a second try, if the first ends in an error.
    # The well may also look as the student's own draw_game shows it, with these variables changed.
    own_look: Facts | None = None
    until: int = 0  # This step asks it again. Once that is begun and marked, only that does.
    rests_on: str = ""  # If an earlier step finds this function wrong, the case tells nothing new.

    @property
    def subject(self) -> str:
        """The function or the table that is asked."""
        return subject_of(self.call)

    @property
    def key_names(self) -> set[str]:
        return {key for _, key in self.keys}


class Check(NamedTuple):
    """Some cases, smallest first, under a name that a beginner understands."""

    name: str
    cases: list[Case]


@cache
def subject_of(call: str) -> str:
    names = {*GAME_FUNCTIONS, *LAYER_NAMES, "write", "SHAPES"}
    return next((word for word in re.findall(r"\w+", call) if word in names), "game_loop")


def plain(value: Any) -> Any:
    """Copy a value, with lists for tuples, since either will do."""
    if not isinstance(value, (list, tuple)):
        return round(value, 3) if isinstance(value, float) else value
    if is_grid_of_cells(value):  # As most are, and this saves much time.
        return list(map(list, value))
    return list(map(plain, value))


def is_grid_of_cells(rows: Sequence[Any]) -> bool:
    are_rows = set(map(type, rows)) == {list}
    return are_rows and set(map(type, chain.from_iterable(rows))) == {int}


def agrees(wanted: object, seen: object) -> bool:
    if isinstance(wanted, Wanted):
        try:
            return bool(wanted.test(seen))
        except TypeError:  # It is not even the right kind of value.
            return False
    if wanted is False and seen is None:  # A function that just ends plays the same.
        return True
    return wanted == seen
