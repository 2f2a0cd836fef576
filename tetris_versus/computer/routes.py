"""Where a block can be taken by real keys, while it goes on falling."""

import copy
import random
from collections.abc import Iterator
from typing import NamedTuple

from tetris import RUNNING, Game, block_cells, drop_distance, next_due, play

TURNS: list[list[str]] = [[], ["rotate"], ["rotate-back"], ["rotate", "rotate"]]
Cells = tuple[tuple[int, int], ...]


class Route(NamedTuple):
    """Some actions, and the cells on which a drop after them would put the block."""

    actions: list[str]
    cells: Cells


def sight(game: Game) -> Game:
    """Copy a game as a player sees it: with no way to know the pieces after the previews."""
    seen = copy.copy(game)
    seen.setup = game.setup._replace(seed=0, pieces="")
    seen.random, seen.bag, seen.queue = random.Random(0), [], list(game.queue)
    return seen


def try_action(trial: Game, time: int, action: str) -> bool:
    """Play an action on a copy of a game, unless the block would lock first.

    The copies share one board, which is safe as long as none of them locks.
    """
    while next_due(trial) <= time:
        if not drop_distance(trial):
            return False
        play(trial, next_due(trial))
    play(trial, time, action)
    return trial.state == RUNNING


def landing(trial: Game) -> Cells:
    """Give the cells on which the block would come to rest, top row first."""
    fall = drop_distance(trial)
    return tuple((row + fall, column) for row, column in block_cells(trial))


def find_routes(game: Game, start: int, gap: int) -> Iterator[Route]:
    """Try each turn and then each slide, with the first key at a time and a gap after each."""
    waited, outlines = copy.copy(game), set()
    if not try_action(waited, start, "end"):
        return
    for turns in TURNS:
        turned = copy.copy(waited)
        if not all(try_action(turned, start + gap * n, turn) for n, turn in enumerate(turns)):
            continue
        cells = landing(turned)
        outline = tuple((row - cells[0][0], column - cells[0][1]) for row, column in cells)
        if outline not in outlines:  # An S that is upside down is nothing new.
            outlines.add(outline)
            yield Route(turns, cells)
            for slide in "left", "right":
                yield from find_slides(turned, turns, slide, start, gap)


def find_slides(game: Game, before: list[str], slide: str, start: int, gap: int) -> Iterator[Route]:
    """Go on from some actions by sliding one way, until the block is stopped."""
    trial, actions = copy.copy(game), before
    while True:
        column = trial.column
        if not try_action(trial, start + gap * len(actions), slide) or trial.column == column:
            return
        actions = [*actions, slide]
        yield Route(actions, landing(trial))
