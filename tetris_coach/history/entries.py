"""Sums up a game, an old score or a round of a match as one entry of the player's history."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from os.path import basename
from typing import Any, NamedTuple, Optional

from tetris import (
    RACES,
    RULES,
    RUNNING,
    SCORE_ENTRY,
    SCORES,
    WON,
    BadInput,
    KeptGame,
    Score,
    make_score,
    parse_score,
    read_file,
    stored_path,
)

from ..judging.pieces import list_pieces
from ..judging.replay import Replay
from .kept_files import File, read_kept

VERSUS = "versus"
SIDES = ("left", "right")


class Entry(NamedTuple):
    """One game or round."""

    moment: str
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


def enter_score(score: Score, moment: str) -> Entry:
    """Make an entry of all that a score tells."""
    result = score.lines if counts_lines(score.rules) else score.score
    is_finished = score.state != RUNNING
    if score.mode in RACES:
        result = score.time
        is_finished = score.state == WON
    return Entry(moment, score.rules, score.mode, result, is_finished, score.time, score.locked)


def enter_game(file: File) -> Optional[Entry]:
    """Play a kept game through, and sum it up, unless it cannot be compared with the others."""
    replay = Replay(read_kept(file.path), file.path)
    game = replay.game
    if not could_rank(replay, basename(file.path)):
        return None
    pieces = list_pieces(replay) if game.setup.version > 1 else []
    return enter_score(make_score(game), file.moment)._replace(
        judged=sum(piece.is_judged for piece in pieces),
        faults=sum(piece.wasted > 0 for piece in pieces),
    )


def could_rank(replay: Replay, name: str) -> bool:
    """Would this game rank, had it been played to its goal?"""
    completed = replay.playback.copy()
    completed.game.state = WON
    return not KeptGame(completed, b"", name).why_unranked()


def enter_bare_scores(kept_names: Collection[str]) -> Iterator[Entry]:
    """Make an entry of each score whose replay was deleted, or was never kept."""
    with suppress(BadInput):
        text = read_file(stored_path(SCORES)).decode(errors="replace")
        for line in text.splitlines():
            for *fields, name in re.findall(SCORE_ENTRY, line):
                if name not in kept_names:
                    score = parse_score(fields, name)
                    yield enter_score(score, name if name[:1].isdigit() else score.date)


def enter_round(file: File) -> Optional[Entry]:
    """Sum up a round's outcome, if it was played to its end by one person at this machine."""
    try:
        outcome = json.loads(read_kept(file.path))
        if outcome["format"] != 1:
            raise ValueError("a later format")
        humans = find_humans(outcome)
        if len(humans) != 1 or not outcome["finished"]:
            return None
        side = outcome[humans[0]]
        time = int(outcome["time_ms"])
        sent = 60_000 * int(side["sent"]) / max(1, time)
        has_won = outcome["winner"] == humans[0]
        locked = int(side["pieces"])
        return Entry(file.moment, str(outcome["rules"]), VERSUS, sent, has_won, time, locked)
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise BadInput(f"{file.path}: this is not the outcome of a round") from error


def find_humans(outcome: dict[str, Any]) -> list[str]:
    """List the sides that were played at this machine. An older outcome tells that by a name."""
    if "seats" in outcome:
        return [side for side, seat in zip(SIDES, outcome["seats"]) if seat == "human"]
    return [side for side, name in zip(SIDES, outcome["players"]) if name == "You"]
