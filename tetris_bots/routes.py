"""The keys that take a block to its places, while it goes on falling.

Every key is tried on a copy of the real game, so gravity and the lock delay are the engine's.
"""

import copy
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Optional

from tetris import (
    FULL_SPIN,
    MINI_SPIN,
    RUNNING,
    Game,
    block_cells,
    drop_distance,
    find_spin,
    move_block,
    next_due,
    play,
)

from .choosing.places import find_places
from .position import Place, Steps, see

SINK = "sink"  # A soft drop to the floor: as many `down` as it takes, all in one millisecond.
DROPS = ("rotate", "rotate-back", "left", "right")
TUCKS = (*DROPS, SINK)
ANYWHERE = (*TUCKS, "down")

Keys = list[tuple[int, str]]


class Route(NamedTuple):
    """A place, and the events after which a drop would put the block there."""

    place: Place
    keys: Keys


class Trial(NamedTuple):
    """A copy of a game after some keys. All the copies share one board, since none ever locks."""

    game: Game
    keys: Keys
    fall: int  # The rows that the block could still fall.


def press(trial: Trial, time: int, move: str) -> Optional[Trial]:
    """Make a move on a copy of a trial, unless the block locks first or the move is blocked."""
    game, fall = copy.copy(trial.game), trial.fall
    while next_due(game) <= time:
        if not fall:
            return None
        play(game, int(next_due(game)))
        fall -= 1
    if move in (SINK, "down") and not fall:
        return None
    if move == SINK:
        play(game, time)
        move_block(game, fall, 0)  # It comes to the same as each `down` in turn, and is quicker.
        return Trial(game, trial.keys + [(time, "down")] * fall, 0)
    before = game.row, game.column, game.turn
    play(game, time, move)
    if game.state != RUNNING or (move in DROPS and before == (game.row, game.column, game.turn)):
        return None
    return Trial(game, trial.keys + [(time, move)], drop_distance(game))


def first_trials(game: Game, start: int, hold: bool) -> Iterator[Trial]:
    """Give the game as it is, and as it would be after a hold."""
    trial = Trial(game, [], drop_distance(game))
    yield trial
    if hold and game.rules.hold and game.may_hold and (game.held or game.queue):
        spare = copy.copy(game)  # A first hold deals a piece, which the real game must not miss.
        spare.setup = game.setup._replace(pieces=game.piece)
        spare.queue = list(game.queue)
        swapped = press(trial._replace(game=spare), start, "hold")
        if swapped and swapped.game.piece != game.piece:
            yield swapped


def place_of(trial: Trial) -> Place:
    """Give the place in which a drop would put the block."""
    game = trial.game
    cells = tuple((row + trial.fall, column) for row, column in block_cells(game))
    spin = "" if trial.fall else find_spin(game)
    has_held = bool(trial.keys) and trial.keys[0][1] == "hold"
    return Place(game.piece, cells, spin, has_held)


def explore(game: Game, start: int, gap: int, hold: bool, reach: Sequence[str]) -> Iterator[Route]:
    """Give a route to each state of the block, those with fewest keys first.

    Several states end in one place. But each takes only a moment, so a caller can pause after any.
    """
    pending = deque(first_trials(game, start, hold))
    states = set()
    while pending:
        trial = pending.popleft()
        place = place_of(trial)
        # Higher up in the same shaft is as good, unless the block is to stop half way down.
        height = trial.fall if "down" in reach else min(trial.fall, 1)
        state = place, trial.game.turn, height
        if state in states:
            continue
        states.add(state)
        yield Route(place, trial.keys)
        time = trial.keys[-1][0] + gap if trial.keys else start
        for move in reach:
            if later := press(trial, time, move):
                pending.append(later)


def find_routes(
    game: Game, start: int, gap: int, hold: bool = True, reach: Sequence[str] = TUCKS
) -> Iterator[Route]:
    """Give the shortest route to each place that the moves in `reach` lead to.

    The first key comes at `start`, and each of the others a gap after the one before.
    """
    places = set()
    for route in explore(game, start, gap, hold, reach):
        if route.place not in places:
            places.add(route.place)
            yield route


def find_route(game: Game, wanted: Sequence[Place], start: int, gap: int) -> Steps[Optional[Route]]:
    """Find the way to the first of some places that keys can reach, with its spin if they can."""
    possible = set(find_places(see(game)))
    if all(place.hold for place in possible):  # Garbage has lifted the block above its spawn.
        possible = {route.place for route in find_routes(game, start, gap)}
    choices = list(stand_ins(wanted, possible))
    found: dict[Place, Route] = {}
    quick = explore(game, start, gap, hold=True, reach=TUCKS)
    thorough = explore(game, start, gap, hold=True, reach=ANYWHERE)
    for route in chain(quick, thorough):
        found.setdefault(route.place, route)
        if not choices or choices[0] in found:
            break
        yield
    return next((found[place] for place in choices if place in found), None)


def stand_ins(wanted: Sequence[Place], possible: set[Place]) -> Iterator[Place]:
    """Give each wanted place that is possible, and after it the same cells with other spins."""
    for place in wanted:
        for spin in place.spin, "", MINI_SPIN, FULL_SPIN:
            if place._replace(spin=spin) in possible:
                yield place._replace(spin=spin)
