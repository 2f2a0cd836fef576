"""A round's outcome: the line of JSON that --headless prints, and that is kept beside the round."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Optional

from tetris import BadInput, read_file

from .players import HUMAN, YOU, clean_name
from .rules import LEFT, SIDE_NAMES, Round, Side

FORMAT = 1


def describe(
    round: Round, number: int, names: Sequence[str], seats: Sequence[str] = ("computer",) * 2
) -> dict[str, Any]:
    """Give the outcome of a round that has ended."""
    verdict = round.verdict
    assert verdict
    left, right = round.sides
    return {
        "format": FORMAT,
        "round": number,
        "rules": left.game.rules.name,
        "seed": left.game.setup.seed,
        "winner": None if verdict.winner is None else SIDE_NAMES[verdict.winner],
        "time_ms": verdict.time,
        "cause": verdict.cause,
        "finished": verdict.finished,
        "players": list(names),
        "seats": list(seats),
        "left": count_up(left),
        "right": count_up(right),
    }


def count_up(side: Side) -> dict[str, int]:
    """Give one side's figures."""
    locks = side.game.locks
    longest_run = max((lock.combo for lock in locks), default=0)
    return {
        "pieces": len(locks),
        "lines": side.game.lines,
        "sent": side.sent,
        "received": side.received,
        "cancelled": side.cancelled,
        "t_spins": sum(1 for lock in locks if lock.spin),
        "best_combo": max(0, longest_run - 1),  # As on the screen, two clears in a row are combo 1.
    }


class Summary(NamedTuple):
    """What the pages need of an outcome. A round that was killed has none, and gets these."""

    names: Sequence[str] = ("Left", "Right")
    winner: Optional[int] = None
    seats: Sequence[str] = ("", "")

    def own_side(self) -> int:
        """Give the side that a human played here. If both did, or neither, it is the left."""
        return self.seats.index(HUMAN) if HUMAN in self.seats else LEFT


def summarize_outcome(outcome: dict[str, Any]) -> Summary:
    """Pick out what the pages need."""
    left, right = (clean_name(str(name)) for name in outcome["players"])
    winner = SIDE_NAMES.index(outcome["winner"]) if outcome["winner"] else None
    left_seat, right_seat = outcome.get("seats") or (guess_seat(left), guess_seat(right))
    return Summary((left, right), winner, (left_seat, right_seat))


def guess_seat(name: str) -> str:
    """Tell what sat at a well, in an outcome of 1.2.0, where nobody could choose a name."""
    if name in (YOU, "Left", "Right"):
        return HUMAN
    return "remote" if name in ("Host", "Guest") else "computer"


def read_summary(path: str) -> Summary:
    """Read an outcome's file, if there is one that we understand."""
    with suppress(BadInput, ValueError, LookupError, TypeError):
        outcome = json.loads(read_file(path))
        if outcome["format"] == FORMAT:
            return summarize_outcome(outcome)
    return Summary()
