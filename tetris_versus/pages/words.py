"""What more than one page says about a match."""

from tetris import counted

from ..match.live_match import AWAY, WINDOW
from ..match.referee import Referee
from ..match.rules import LEFT, RIGHT, SIDE_NAMES, Match
from ..network.remote_match import LINE, RemoteMatch
from .drawing.scene import plain_letters


def tell_tally(match: Match) -> str:
    """Write the wins of both sides."""
    return f"{match.wins(LEFT)} - {match.wins(RIGHT)}"


def tell_goal(wins: int) -> str:
    """Write how long a match is."""
    return f"first to {counted(wins, 'win')}"


def tell_handicap(handicap: tuple[int, int]) -> str:
    """Write who starts on garbage."""
    parts = [f"{name} {rows}" for name, rows in zip(SIDE_NAMES, handicap) if rows]
    return ", ".join(parts) or "none"


def tell_end(referee: Referee) -> str:
    """Say how the latest round ended, by the players' names."""
    verdict = referee.round.verdict
    if verdict and not (verdict.finished and referee.round.losers()):
        return verdict.cause[0].upper() + verdict.cause[1:]
    return referee.round.tell_end(referee.names())


def tell_wait(match: RemoteMatch) -> str:
    """Say what a match across a network is waiting for."""
    name = plain_letters(match.referee.names()[match.other])
    if match.waits[match.other] == AWAY:  # That is why the line is silent.
        return f"{name} is looking at the round again."
    if LINE in match.waits:
        return "Waiting for the line to come back."
    if match.waits[match.other] == WINDOW:
        return f"Waiting for {name} to enlarge the window."
    return f"Waiting for {name}."
