"""Walks through a replay, and tells how each piece came and where it went."""

from collections.abc import Iterator
from typing import NamedTuple, Optional

from tetris import GARBAGE, Event, Game, Lock, Playback, copy_game, play

from .presses import mark_first_repeats
from .replay import Replay


class Placement(NamedTuple):
    """One piece, from the lock before it to its own."""

    start: Game  # As the piece came, before any hold.
    spawn: Game  # As the piece that locked came. Without a hold, it is the same game.
    events: list[Event]  # Since that spawn.
    lock: Lock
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
    return Placement(start, spawn, events, game.locks[start.locked], disturbed=disturbed)


def was_dropped(placement: Placement) -> bool:
    """Did the player lock this piece with a key, and so know just when the next would come?"""
    return (placement.lock.time, "drop") in placement.events
