"""Walks through a replay, and tells how each piece came and where it went."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from copy import copy
from typing import NamedTuple, Optional

from tetris import GARBAGE, HELD, Event, Game, Lock, copy_game, play
from tetris_bots.position import Place, Steps

from .replay import Replay

MOST_EVENTS = 5000  # That are kept of one piece. That is minutes of moving it to and fro.
EVENTS_A_STEP = 200

Copier = Callable[[Game], Game]


class Placement(NamedTuple):
    """One piece, from the lock before it to its own."""

    start: Game  # As the piece came, before any hold.
    spawn: Game  # As the piece that locked came. Without a hold, it is the same game.
    events: list[Event]  # Since that spawn; or the last MOST_EVENTS of them.
    lock: Lock
    pause: int  # The longest time for which the player did nothing with it.
    after_fall: bool = False  # Whether the piece before it locked by itself.
    disturbed: bool = False  # Whether garbage rose while it was in the air.

    @property
    def number(self) -> int:
        """Count the locks from 1."""
        return self.start.locked + 1

    @property
    def has_held(self) -> bool:
        """Did the player swap the piece that came for another?"""
        return self.spawn is not self.start

    @property
    def place(self) -> Place:
        """Give where the piece went, as the bots would say it."""
        return Place(self.lock.piece, self.lock.cells, self.lock.spin, self.has_held)


class Flight:
    """A piece that has not locked yet, and what has happened to it so far."""

    def __init__(self, game: Game, copier: Copier, after_fall: bool) -> None:
        self.copier = copier
        self.after_fall = after_fall
        self.start = self.spawn = copier(game)
        self.events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self.disturbed = False
        self.pause = 0
        self.last_key = game.time

    def note_garbage(self, game: Game, action: str) -> None:
        """Raise a row in the copies too, so that they have the well in which the piece lands."""
        self.disturbed = self.disturbed or game.time > self.start.time
        play(self.start, self.start.time, action)
        if self.spawn is not self.start:
            play(self.spawn, self.spawn.time, action)

    def note_key(self, game: Game, action: str) -> None:
        """Keep a key's event. To wait for a held key to repeat is not to pause."""
        pause = game.time - self.last_key
        if pause > self.pause and not action.endswith(HELD):
            self.pause = pause
        self.last_key = game.time
        if action == "hold" and self.spawn.may_hold and not game.may_hold:
            self.spawn = self.copier(game)
            self.events.clear()
        else:
            self.events.append((game.time, action))

    def land(self, lock: Lock) -> Placement:
        """Sum the piece up."""
        pause = max(self.pause, lock.time - self.last_key)
        events = list(self.events)
        return Placement(
            self.start, self.spawn, events, lock, pause, self.after_fall, self.disturbed
        )


def walk(replay: Replay) -> Iterator[Placement]:
    """Give the placements of a replay one by one, and keep none of them."""
    return filter(None, walk_in_steps(replay))


def walk_in_steps(replay: Replay, copier: Copier = copy_game) -> Iterator[Optional[Placement]]:
    """Do as `walk` does, but give None now and then, so that no piece keeps a page waiting."""
    stops = replay.follow()
    game, _ = next(stops)
    flight = Flight(game, copier, after_fall=False)
    for count, (game, action) in enumerate(stops, start=1):
        if action.startswith(GARBAGE):
            flight.note_garbage(game, action)
        elif action not in ("", "end"):
            flight.note_key(game, action)
        if game.locked > flight.start.locked:
            placement = flight.land(game.locks[flight.start.locked])
            flight = Flight(game, copier, after_fall=not was_dropped(placement))
            yield placement
        elif count % EVENTS_A_STEP == 0:
            yield None


def find_starts(replay: Replay, numbers: Collection[int]) -> Steps[dict[int, Game]]:
    """Give the game as each of some pieces came, by its number."""
    starts: dict[int, Game] = {}
    for placement in walk_in_steps(replay):
        if len(starts) == len(numbers):
            break
        if placement and placement.number in numbers:
            starts[placement.number] = placement.start
        yield
    return starts


def copy_well(game: Game) -> Game:
    """Copy only the well and its block. That is quick, but no piece may lock in such a copy."""
    twin = copy(game)
    twin.board = game.board.copy()
    return twin


def was_dropped(placement: Placement) -> bool:
    """Did the player lock this piece with a key, and so know just when the next would come?"""
    return (placement.lock.time, "drop") in placement.events
