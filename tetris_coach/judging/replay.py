"""A replay, which is played from its text each time, so that a long one takes no more memory."""

import math
import re
from collections.abc import Iterator
from functools import cached_property

from tetris import (
    RUNNING,
    BadInput,
    Event,
    Game,
    init_game,
    next_due,
    play_checked,
    read_events,
    run_replay,
)
from tetris_bots.position import Steps
from tetris_bots.round_files import MatchNotes

from .presses import mark_first_repeats

HALF_TURN = rb"(?i)[\r\n][ \t]*\d+\s+rotate-half"  # An event, and not a comment that tells of one.


class Replay:
    """A game's setup and events, and what the comments of a match add to them."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name
        self.setup, _ = read_events(data, name)
        self.notes = MatchNotes(data)
        self.is_match = self.notes.is_match
        # Nobody is blamed for not using a key that they may not know of.
        self.has_half_turn = b"half" in data.lower() and bool(re.search(HALF_TURN, data))

    @cached_property
    def game(self) -> Game:
        """Give the game at its end. That takes no time once the replay has been followed."""
        return run_replay(self.data, self.name)

    def waiting(self, time: int) -> int:
        """Count the rows that waited to rise at some moment of a match."""
        return self.notes.rows_waiting(time)

    def events(self) -> Iterator[Event]:
        """Read the events one by one."""
        _, events = read_events(self.data, self.name)
        return events

    def follow(self) -> Iterator[tuple[Game, str]]:
        """Play the game, and stop at its start, after each fall, and after each event.

        Each stop gives the game itself, and the action that was just done, if any.
        """
        game = init_game(self.setup)
        yield game, ""
        try:
            for number, (time, action) in enumerate(mark_first_repeats(self.events()), start=1):
                while falls_before(game, time):
                    fall = max(game.time + 1, math.ceil(next_due(game)))
                    play_checked(game, (fall, "end"), number)
                    yield game, ""
                if game.state == RUNNING:
                    play_checked(game, (time, action), number)
                    yield game, action
        except BadInput as error:
            # We had read ahead, to tell a held key. Playing it plainly names the very line.
            run_replay(self.data, self.name)
            raise BadInput(f"{self.name}: {error}") from None
        self.game = game

    def play_through(self) -> Steps[Game]:
        """Come to the game's end a step at a time."""
        for _ in self.follow():
            yield
        return self.game


def falls_before(game: Game, time: int) -> bool:
    """Will the block fall or lock by itself before an event at some time?"""
    soonest_lock = game.time + game.rules.lock_delay - game.rested
    if time < game.next_fall and time < soonest_lock:  # As for most events, and it is quick to see.
        return False
    return game.state == RUNNING and game.time < time and next_due(game) <= time
