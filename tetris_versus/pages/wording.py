"""What more than one page says about a match."""

import os

from tetris import counted
from tetris_bots.round_files import FOLDER

from ..match.live_match import AWAY, WINDOW
from ..match.referee import Referee
from ..match.rules import LEFT, RIGHT, SIDE_NAMES, Match
from ..network.remote_match import RemoteMatch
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
    if match.is_line_down():
        return "Waiting for the line to come back."
    if match.waits[match.other] == WINDOW:
        return f"Waiting for {name} to enlarge the window."
    return f"Waiting for {name}."


def tell_prospects(match: RemoteMatch) -> str:
    """Say how a round stands that is waiting."""
    round = match.round
    name = plain_letters(match.referee.names()[match.other])
    if not round.losses:
        return "Both games have stopped, and nothing is lost."
    if match.own not in round.losses:
        return f"{name} is out. If you leave now, you win."
    if round.is_certain():
        return "You were out first, so this round is lost."
    return f"You are out. If {name} is not heard from, this machine keeps no winner."


def tell_stakes(match: RemoteMatch) -> str:
    """Say what it means to leave a round."""
    if match.round.losses:
        return tell_prospects(match)
    if match.is_line_down():
        return "The line is down, so to leave is no loss."
    if match.is_stopped():
        return "To leave is to lose it. If you wait in vain, nobody wins."
    return "It is not paused, and to leave is to lose it."


def shorten_problem(problem: str) -> str:
    """Leave the folder out of a problem with a kept round's file, so that its name fits a page."""
    return problem.rpartition(os.sep + FOLDER + os.sep)[2]
