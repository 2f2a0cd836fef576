"""A course is one task after another, which grow harder as the player succeeds."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tetris import counted
from tetris_bots.position import Steps

from .openers import OPENERS, Opener, deal_opener
from .puzzles import KINDS, LONGEST, Kind, make_lesson, make_puzzle
from .tasks import Task

SUCCESSES_FOR_A_LEVEL = 3


class Course(NamedTuple):
    """Where tasks come from."""

    name: str  # Under which its successes are stored. With none, they are not.
    title: str
    about: str
    levels: tuple[str, ...]  # What each is called.
    make: Callable[[int, int], Steps[Task]]  # Given the successes so far, and a seed.

    def level(self, successes: int) -> int:
        """Tell which level some successes lead to, from 0."""
        return min(successes // SUCCESSES_FOR_A_LEVEL, len(self.levels) - 1)


def next_puzzle(kind: Kind, successes: int, seed: int) -> Steps[Task]:
    """Make a puzzle that has a piece more at each level."""
    if kind is KINDS["t-spin"] and not successes:
        return (yield from make_lesson())
    length = min(1 + successes // SUCCESSES_FOR_A_LEVEL, LONGEST)
    return (yield from make_puzzle(kind, length, seed))


def next_opening(opener: Opener, successes: int, seed: int) -> Steps[Task]:
    """Deal an opener's bags. Only its first level has the ghosts."""
    task = yield from deal_opener(opener, seed)
    return task._replace(has_ghosts=successes < SUCCESSES_FOR_A_LEVEL)


def puzzle_course(name: str, kind: Kind) -> Course:
    """Make the course for a kind of puzzle."""
    levels = tuple(counted(length, "piece") for length in range(1, LONGEST + 1))
    return Course(name, kind.title, kind.about, levels, partial(next_puzzle, kind))


def opener_course(name: str, opener: Opener) -> Course:
    """Make the course for an opener."""
    levels = "with ghosts", "from memory"
    return Course(name, opener.title, opener.about, levels, partial(next_opening, opener))


PUZZLE_COURSES = [puzzle_course(f"puzzle-{name}", kind) for name, kind in KINDS.items()]
OPENER_COURSES = [opener_course(f"opener-{name}", opener) for name, opener in OPENERS.items()]
