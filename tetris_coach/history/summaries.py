"""Sums up a game, an old score or a round of a match in one record of the player's history."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, Optional

from tetris import (
    RACES,
    RULES,
    RUNNING,
    WON,
    Listed,
    Problems,
    Score,
    list_scores,
    make_score,
    why_incomparable,
)
from tetris_bots.position import Steps
from tetris_bots.round_files import read_outcome

from ..judging.pieces import list_pieces
from .kept_files import replay_of

VERSUS = "versus"


class Summary(NamedTuple):
    """One game or round."""

    name: str  # Of its file. It begins with the day, if that is known.
    rules: str
    mode: str  # One of the game's, or VERSUS.
    result: float  # Milliseconds, points or lines; or in a match, rows sent a minute.
    success: bool  # Whether the game was finished, or the round won.
    time: int
    locked: int
    judged: int = 0  # Pieces, for their finesse.
    faults: int = 0


def counts_lines(rules: str) -> bool:
    """Is this a rule set that has no points?"""
    return rules in RULES and not any(RULES[rules].points)


def sum_up_score(score: Score, name: str) -> Summary:
    """Make a summary of all that a score tells."""
    result = score.lines if counts_lines(score.rules) else score.score
    is_finished = score.state != RUNNING
    if score.mode in RACES:
        result = score.time
        is_finished = score.state == WON
    return Summary(name, score.rules, score.mode, result, is_finished, score.time, score.locked)


def sum_up_game(file: Listed) -> Steps[Optional[Summary]]:
    """Play a kept game through, and sum it up, unless it cannot be compared with the others."""
    replay = replay_of(file)
    pieces = yield from list_pieces(replay)
    game = replay.game
    if why_incomparable(game, file.name):
        return None
    return sum_up_score(make_score(game), file.name)._replace(
        judged=sum(piece.is_judged for piece in pieces),
        faults=sum(piece.wasted > 0 for piece in pieces),
    )


def sum_up_bare_scores(kept_names: Collection[str], problems: Problems) -> Iterator[Summary]:
    """Make a summary of each score whose replay was deleted, or was never kept."""
    for score in list_scores(problems):
        if score.path not in kept_names:
            yield sum_up_score(score, score.path if score.path[:1].isdigit() else score.date)


def sum_up_round(file: Listed) -> Optional[Summary]:
    """Sum up a round's outcome, if it was played to its end by one person at this machine."""
    outcome = read_outcome(file.path)
    humans = outcome.humans()
    if len(humans) != 1 or not outcome.finished:
        return None
    side = humans[0]
    sent = 60_000 * outcome.sent[side] / max(1, outcome.time)
    has_won = outcome.winner == side
    locked = outcome.pieces[side]
    return Summary(file.name, outcome.rules, VERSUS, sent, has_won, outcome.time, locked)
