"""Walks through a replay, and tells how each piece came and where it went."""

from collections.abc import Iterator
from typing import NamedTuple, Optional

from tetris import GARBAGE, HELD, Event, Game, Lock, Playback, copy_game, play
from tetris_bots.position import Place

from .presses import is_key, mark_first_repeats
from .replay import Replay


class Placement(NamedTuple):
    """One piece, from the lock before it to its own."""

    start: Game  # As the piece came, before any hold.
    spawn: Game  # As the piece that locked came. Without a hold, it is the same game.
    events: list[Event]  # Since that spawn.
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


def walk(replay: Replay) -> Iterator[Placement]:
    """Give the placements of a replay one by one, and keep none of them."""
    playback = Playback(replay.setup, mark_first_repeats(replay.events))
    after_fall = False
    while playback.has_more():
        if placement := follow_piece(playback):
            yield placement._replace(after_fall=after_fall)
            after_fall = not was_dropped(placement)


def follow_piece(playback: Playback) -> Optional[Placement]:
    """Play on to the next lock, and give its placement, unless the replay ends first."""
    game = playback.game
    start = spawn = copy_game(game)
    events: list[Event] = []
    disturbed = False
    first_event = playback.position
    while playback.has_more() and game.locked == start.locked:
        action = playback.advance()
        if action.startswith(GARBAGE):
            disturbed = disturbed or game.time > start.time
            play(start, start.time, action)
            if spawn is not start:
                play(spawn, spawn.time, action)
        elif action == "hold" and spawn.may_hold and not game.may_hold:
            spawn = copy_game(game)
            events = []
        elif action:
            events.append((game.time, action))
    if game.locked == start.locked:
        return None
    lock = game.locks[start.locked]
    pause = longest_pause(start.time, playback.events[first_event : playback.position], lock.time)
    return Placement(start, spawn, events, lock, pause, disturbed=disturbed)


def longest_pause(began: int, events: list[Event], ended: int) -> int:
    """Find the longest time between two keys. To wait for a held key to repeat is not to pause."""
    longest = 0
    for time, action in [*filter(is_key, events), (ended, "")]:
        if not action.endswith(HELD):
            longest = max(longest, time - began)
        began = time
    return longest


def was_dropped(placement: Placement) -> bool:
    """Did the player lock this piece with a key, and so know just when the next would come?"""
    return (placement.lock.time, "drop") in placement.events
