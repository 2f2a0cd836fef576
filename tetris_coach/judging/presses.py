"""Tells which of a replay's events cost the player a press of a key."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Optional

from tetris import ECHO_GAP, GARBAGE, HELD, LONGEST_DELAY, SHORTEST_DELAY, TURNS, Event

SIDEWAYS = ("left", "right")


class Press(NamedTuple):
    """One press that moved or turned a piece, or tried to."""

    time: int
    move: str  # An action, or "far-left" or "far-right".
    held_for: int = 0  # The milliseconds until its last repeat, if it stayed down.


def list_presses(events: Iterable[Event]) -> list[Press]:
    """List the presses among some events. Drops, `down` and `hold` are free."""
    presses: list[Press] = []
    for time, action in events:
        if action in SIDEWAYS or action in TURNS:
            presses.append(Press(time, action))
        elif presses and action == presses[-1].move + HELD:
            presses[-1] = lengthen(presses[-1], time)
    return presses


def lengthen(press: Press, time: int) -> Press:
    """Add a repeat to a press. Only a wall key repeats within the same millisecond."""
    if time == press.time and press.move in SIDEWAYS:
        return press._replace(move=f"far-{press.move}")
    return press._replace(held_for=time - press.time)


def mark_first_repeats(events: Iterable[Event]) -> Iterator[Event]:
    """Add the word `held` to each repeat that passed for a press.

    A terminal that reports no releases sends a held key once, again after a long delay, and then
    quickly. The game takes the second arrival for a press, and only the third shows it up:

        100 left    600 left    633 left held     is one press, and not two
    """
    before: Optional[Event] = None  # The key before the latest one.
    pending: list[Event] = []  # The latest key, and the locks and garbage since then.
    for event in events:
        if pending and not is_key(event):
            pending.append(event)
            continue
        if pending:
            time, action = latest = pending[0]
            if before and is_first_repeat(before, latest, event):
                pending[0] = time, action + HELD
            before = latest
        yield from pending
        pending = [event]
    yield from pending


def is_key(event: Event) -> bool:
    """Did a key cause this event?"""
    _, action = event
    return action != "end" and not action.startswith(GARBAGE)


def is_first_repeat(before: Event, event: Event, after: Event) -> bool:
    """Does an event stand where a held key's first repeat would?"""
    time, action = event
    time_before, action_before = before
    time_after, action_after = after
    if action_after != action + HELD or not 0 < time_after - time <= ECHO_GAP:
        return False
    if action_before == action + HELD:  # A slow line can hold up a later repeat just as long.
        return time - time_before >= ECHO_GAP - 1
    # Events are timed in whole milliseconds, so a gap may read one more or less than it was.
    return action_before == action and SHORTEST_DELAY - 1 <= time - time_before <= LONGEST_DELAY + 1
