"""A round's outcome: the line of JSON that --headless prints, and that is kept beside the round."""

from collections.abc import Sequence
from typing import Any

from tetris_bots.round_files import OUTCOME_FORMAT

from .rules import SIDE_NAMES, Round, Side


def describe(
    round: Round, number: int, names: Sequence[str], seats: Sequence[str]
) -> dict[str, Any]:
    """Give the outcome of a round that has ended."""
    verdict = round.verdict
    assert verdict
    left, right = round.sides
    return {
        "format": OUTCOME_FORMAT,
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
