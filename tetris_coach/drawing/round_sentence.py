"""The sentence with which the review of a round begins: why it was won or lost."""

from typing import Optional

from tetris import counted, format_pace

from ..judging.mistakes.causes import Mistake
from ..judging.rounds import Round, Side

OWN_FAULT = 1 / 3  # A stack with less than this share of garbage was the player's own doing.
OUTGUNNED = 1.5  # Times the loser's rows.
FASTER = 1.25  # Times the loser's pieces.
BURST_ROWS, BURST_SECONDS = 8, 10


def explain_round(round: Round, first_cause: Optional[Mistake]) -> str:
    """Say how the round was decided, and in a lost one, where it began to go wrong."""
    own, other = round.own, round.other
    if round.has_won is None:
        return tell_undecided(round)
    if not round.has_won:
        text = f"You lost {tell_defeat(round, own, other)}"
        return f"{text} {tell_first_cause(first_cause)}" if first_cause else text
    if other:
        return f"You won {tell_defeat(round, other, own)}"
    return f"You won, and sent {counted(own.sent(), 'row')}."


def tell_first_cause(mistake: Mistake) -> str:
    """Name the slip that began a collapse."""
    return f"It began to go wrong at piece {mistake.number}: it {mistake.verdict.reason.harm}."


def tell_undecided(round: Round) -> str:
    """Say what there is to say of a round with no winner, or none that is known."""
    own, other = round.own, round.other
    sent = f"You sent {counted(own.sent(), 'row')}"
    if other:
        return f"Nobody won this round. {sent}, and {other.name} sent {other.sent()}."
    end = "topped out" if own.has_topped_out else "did not top out"
    return f"{sent}, and {end}."


def tell_defeat(round: Round, loser: Side, winner: Optional[Side]) -> str:
    """Say what filled the loser's well."""
    who = call(round, loser)
    if not loser.has_topped_out:
        return f"by forfeit: {who} had not topped out."
    end, height = loser.heights[-1]
    if loser.grey < OWN_FAULT * height:
        whose = "your" if loser is round.own else f"{loser.name}'s"
        garbage = f"only {counted(loser.grey, 'row')} of garbage" if loser.grey else "no garbage"
        return f"because {whose} own stack topped out, with {garbage} in the well."
    if attack := tell_attack(round, loser, winner):
        return f"on attack: {attack}."
    taken, dug = garbage_since(loser, end - 1000 * BURST_SECONDS)
    if taken - dug >= BURST_ROWS:
        text = f"on a burst: {tell_last_stretch(who, loser, BURST_SECONDS)}."
    else:
        seconds = (end - loser.clean_until) // 1000 + 1
        text = f"on digging: {tell_last_stretch(who, loser, seconds)}."
    if winner and winner.game.locked >= FASTER * max(1, loser.game.locked):
        faster = "You were" if winner is round.own else f"{winner.name} was"
        return f"{text} {faster} faster, {compare_pace(round, winner, loser)}."
    return text


def garbage_since(side: Side, time: int) -> tuple[int, int]:
    """Count the rows of garbage that rose after a time, and those that were dug."""
    return sum(rise > time for rise in side.rises), sum(dig > time for dig in side.digs)


def tell_last_stretch(who: str, side: Side, seconds: int) -> str:
    """Say how garbage gained on a side at its end."""
    since = side.game.time - 1000 * seconds
    taken, dug = garbage_since(side, since)
    height = side.height_at(since)
    under = f" under a stack of {height}" if height else ""
    garbage = f"{counted(taken, 'row')} of garbage{under}"
    return f"in the last {seconds} s, {who} took {garbage}, and dug {dug or 'none'}"


def tell_attack(round: Round, loser: Side, winner: Optional[Side]) -> str:
    """Say how much more the winner sent, if it was far more, and how that was done."""
    fewer = loser.sent()
    sent = winner.sent() if winner else sum(rows for _, rows in loser.arrivals())
    if sent <= OUTGUNNED * fewer:
        return ""
    if not winner:
        return f"you received {counted(sent, 'row')}, and sent {fewer or 'none'}"
    pieces, their_pieces = max(1, winner.game.locked), max(1, loser.game.locked)
    text = f"{call(round, winner)} sent {counted(sent, 'row')} against {fewer}"
    speed = pieces / their_pieces  # The rest of the lead comes from the rows for each piece.
    if speed * speed * fewer > sent:
        return f"{text}, {compare_pace(round, winner, loser)}"
    return f"{text}, or {sent / pieces:.2f} a piece against {fewer / their_pieces:.2f}"


def compare_pace(round: Round, winner: Side, loser: Side) -> str:
    """Set two sides' pieces a second beside each other."""
    faster, slower = (format_pace(side.game.locked, round.time) for side in (winner, loser))
    return f"at {faster} pieces a second against {slower}"


def call(round: Round, side: Side) -> str:
    """Name a side within a sentence."""
    return "you" if side is round.own else side.name
