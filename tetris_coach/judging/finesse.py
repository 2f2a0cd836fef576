"""Finds the fewest presses that put a piece in its place, by a search through the engine.

    keys       some presses, in order                    ("far-left", "rotate")
    footprint  a place's cells, whatever its height      ((0, 0), (1, 0), (1, 1), (2, 0))

A false fault is worse than a missed one. So keys count against a player only when they have been
seen to work in that player's own well, at that player's own pace.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from typing import NamedTuple, Optional

from tetris import (
    ACTIONS,
    EMPTY,
    TO_THE_WALL,
    TURNS,
    Cell,
    Game,
    Rules,
    Setup,
    block_cells,
    drop_distance,
    fall_time,
    init_game,
)

from .placements import Placement
from .presses import Press

Keys = tuple[str, ...]
Cells = tuple[Cell, ...]
Pose = tuple[int, int, int]

USUAL_KEYS = (*TO_THE_WALL, "left", "right", "rotate", "rotate-back")
MOST_WAYS = 12  # To one pose. In a very wide well, its taps and turns can come in countless orders.
DEEPEST_KICK = 2  # The rows by which a turn can push a piece down.

# How slow a hand may be, in milliseconds.
STEP_TIME = 100  # From one column or turn to the next.
WALL_TIME = 500  # Before a held key begins to repeat.
REACTION_TIME = 300  # Until it notices that a piece has locked by itself.


class Reached(NamedTuple):
    """A copy of a game with its block in some pose, and the shortest ways to that pose."""

    game: Game
    ways: list[Keys]


class Pull(NamedTuple):
    """How many rows gravity takes from a piece while some keys are pressed."""

    before: int
    each_step: int


NO_PULL = Pull(0, 0)


def find_fewest(placement: Placement, presses: Sequence[Press], half: bool) -> Optional[Keys]:
    """Give the fewest keys for a placement, or None if it cannot be judged fairly."""
    spawn, cells = placement.spawn, tuple(sorted(placement.lock.cells))
    if placement.lock.spin or has_roof(spawn, cells):
        return None
    for keys in shortest_keys(spawn, cells, half):
        if len(presses) <= len(keys):
            return keys
        if was_startled(placement, presses):
            return None
        if leads_to(cells, spawn, keys, pull_on(spawn, keys, presses)):
            return keys
    return None


def has_roof(game: Game, cells: Cells) -> bool:
    """Does the stack hang over a place, so that it takes a slide or a spin to get there?"""
    top = stack_top(game)
    for row, column in cells:
        for above in range(top, row):
            if game.board[above][column] != EMPTY:
                return True
    return False


def stack_top(game: Game) -> int:
    """Give the highest row that has anything in it, or the floor's."""
    air = EMPTY * game.width
    for row, line in game.board.items():
        if line != air:
            return row
    return game.height


def was_startled(placement: Placement, presses: Sequence[Press]) -> bool:
    """Might a press have been meant for the piece before, or for a stack that has since risen?"""
    is_early = presses[0].time < placement.start.time + REACTION_TIME
    return placement.disturbed or (placement.after_fall and is_early)


def pull_on(spawn: Game, keys: Keys, presses: Sequence[Press]) -> Pull:
    """Work out how far a piece would have fallen, had the player's first presses been these."""
    time = presses[len(keys) - 1].time - spawn.time if keys else 0
    if count_walls(keys):
        time += WALL_TIME
    time_a_row = fall_time(spawn)
    return Pull(int(time // time_a_row), int(STEP_TIME // time_a_row))


def shortest_keys(spawn: Game, cells: Cells, half: bool) -> Iterator[Keys]:
    """Give the shortest ways to some cells, in a well that may have a stack in the way."""
    usual = open_well_keys(spawn.rules, spawn.width, spawn.piece, half).get(footprint(cells), [])
    are_blocked = bool(usual)
    for keys in usual:
        if leads_to(cells, spawn, keys):
            are_blocked = False
            yield keys
    if are_blocked:
        # A stack may also stop a slide in just the right column, but nobody need have seen that.
        ways = search(spawn, half).get(cells, [])
        yield from (keys for keys in ways if len(keys) >= len(usual[0]))


def leads_to(cells: Cells, spawn: Game, keys: Keys, pull: Pull = NO_PULL) -> bool:
    """Do some keys still reach a place with no roof, as they would in an empty well?"""
    lowest_row = spawn.row + len(spawn.shape) + most_sinking(keys, pull, spawn.width)
    return lowest_row < stack_top(spawn) or landing(spawn, keys, pull) == cells


@lru_cache(maxsize=1024)
def most_sinking(keys: Keys, pull: Pull, width: int) -> int:
    """Count the rows that a piece could come down during some keys, at most."""
    slides = len(keys) + width * count_walls(keys)
    return pull.before + slides * pull.each_step + DEEPEST_KICK * count_turns(keys)


@cache
def open_well_keys(rules: Rules, width: int, piece: str, half: bool) -> dict[Cells, list[Keys]]:
    """Find the shortest ways to each footprint of a piece, where only the walls are in the way."""
    game = init_game(Setup(rules, size=(width, 20), pieces=piece))
    return {footprint(cells): ways for cells, ways in search(game, half).items()}


def search(spawn: Game, half: bool) -> dict[Cells, list[Keys]]:
    """Try one key, then two, and so on. Give the shortest ways to each straight drop."""
    moves = (*USUAL_KEYS, "rotate-half") if half else USUAL_KEYS
    found: dict[Cells, list[Keys]] = {}
    seen: set[Pose] = set()
    latest = {pose(spawn): Reached(spawn, [()])}
    while latest:
        seen.update(latest)
        for game, ways in latest.values():
            shortest = found.setdefault(landing(game, ()), [])
            if not shortest or len(shortest[0]) == len(ways[0]):
                shortest += ways
        latest = press_one_more(latest.values(), moves, seen)
    return {cells: sorted(ways, key=count_walls) for cells, ways in found.items()}


def press_one_more(latest: Iterable[Reached], moves: Keys, seen: set[Pose]) -> dict[Pose, Reached]:
    """Find the new poses that one more key leads to."""
    new: dict[Pose, Reached] = {}
    for game, ways in latest:
        for move in moves:
            moved = pressing(game, [move])
            if pose(moved) not in seen:
                reached = new.setdefault(pose(moved), Reached(moved, []))
                reached.ways.extend((*keys, move) for keys in ways)
                del reached.ways[MOST_WAYS:]
    return new


def pose(game: Game) -> Pose:
    """Tell where the block is, and which way up."""
    return game.turn, game.row, game.column


def count_walls(keys: Keys) -> int:
    """Count the moves to a wall. Where taps are just as few, they are easier to learn."""
    return sum(key in TO_THE_WALL for key in keys)


def count_turns(keys: Iterable[str]) -> int:
    """Count the turns among some keys."""
    return sum(key in TURNS for key in keys)


def footprint(cells: Iterable[Cell]) -> Cells:
    """Lift some cells until the highest is in row 0."""
    cells = sorted(cells)
    top, _ = cells[0]
    return tuple([(row - top, column) for row, column in cells])


def landing(spawn: Game, keys: Keys, pull: Pull = NO_PULL) -> Cells:
    """Give the cells that a straight drop would fill, after some keys."""
    game = pressing(spawn, keys, pull)
    rows = drop_distance(game)
    return tuple((row + rows, column) for row, column in block_cells(game))


def pressing(spawn: Game, keys: Iterable[str], pull: Pull = NO_PULL) -> Game:
    """Press some keys in a copy of a game. Nothing locks, so the copy can share the board."""
    game = copy(spawn)
    sink(game, pull.before)
    for key in keys:
        if key in TO_THE_WALL:
            while ACTIONS[TO_THE_WALL[key]](game):
                sink(game, pull.each_step)
        else:
            ACTIONS[key](game)
            sink(game, pull.each_step)
    return game


def sink(game: Game, rows: int) -> None:
    """Let the block fall some rows, or as far as it can."""
    if rows:
        game.row += min(rows, drop_distance(game))
