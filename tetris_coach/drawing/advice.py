"""The sentence with which a review begins: the one thing that would help most.

Each kind of loss is priced in milliseconds, at the player's own speed, and the dearest is named.
"""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tetris import OVER, name_keys

from ..judging.faults import LONG_WAY_ROUND, SPINNING, STRAYING, TAPPING, WAVERING, count_habits
from ..judging.pace import usual_time
from ..judging.pieces import Piece
from ..judging.review import Review
from .key_names import KeyNames

USUAL_PRESS = 150  # Milliseconds, for a player who never pressed two keys for one piece.
PIECES_FOR_A_HOLE = 2.5  # It spoils a row, and that many pieces make a new one.
HESITATION = 3  # A piece that takes so many times the usual is one, if that is a second more.


class Advice(NamedTuple):
    """A sentence, and the milliseconds that heeding it would have saved."""

    saving: float
    text: str


def advise(review: Review, names: KeyNames) -> str:
    """Say what would help most, as far as is known by now."""
    if not review.pieces:
        return "No piece locked in this game, so there is nothing to review."
    on_mistakes = advise_on_mistakes(review)
    on_finesse = advise_on_finesse(review.pieces, names)
    is_timed = review.replay.is_match or review.game.setup.mode != "marathon"
    if review.game.state == OVER or not is_timed:  # To stay alive comes before speed.
        advice = on_mistakes or on_finesse
    else:
        advice = on_mistakes + on_finesse + advise_on_time(review.pieces)
    if advice:
        return max(advice).text
    if not review.hunt.is_done:
        return "Looking at where each piece went..."
    return "Nothing stands out. To go faster, plan the next piece while you place this one."


def advise_on_mistakes(review: Review) -> list[Advice]:
    """Price the mistakes by the pieces that it takes to mend them."""
    mistakes = review.hunt.mistakes
    if not mistakes:
        return []
    holes = sum(min(mistake.verdict.loss, 4) for mistake in mistakes)
    saving = holes * PIECES_FOR_A_HOLE * usual_time(review.pieces)
    worst = mistakes[0]
    harm = worst.verdict.reason.harm
    return [Advice(saving, f"Look before you drop. Piece {worst.number} cost most: it {harm}.")]


def advise_on_finesse(pieces: Sequence[Piece], names: KeyNames) -> list[Advice]:
    """Price all the wasted presses, and name the habit that wasted most."""
    habits = +count_habits(pieces)  # The + drops those that wasted none.
    if not habits:
        return []
    [(habit, wasted)] = habits.most_common(1)
    cost = "1 press" if wasted == 1 else f"{wasted:,} presses"
    turns = f"{names.name('rotate')} and {names.name('rotate-back')}"
    texts = {
        TAPPING: f"Go to the wall in one press: {wall_keys(names)}. Tapping wasted {cost}.",
        WAVERING: f"Choose the place before you move. Going back and forth wasted {cost}.",
        LONG_WAY_ROUND: f"Turn both ways, with {turns}. Three turns for one wasted {cost}.",
        SPINNING: f"Choose which way up before you turn. Needless turns wasted {cost}.",
        STRAYING: f"Drill the short ways to each place. Needless moves wasted {cost}.",
    }
    return [Advice(sum(habits.values()) * press_time(pieces), texts[habit])]


def wall_keys(names: KeyNames) -> str:
    """Say how this player can get to a wall."""
    left, right = name_keys(names.keys, "far-left"), name_keys(names.keys, "far-right")
    if left and right and not names.holds_arrows:
        return f"use {left[0]} and {right[0]}"
    return "keep the key down"


def press_time(pieces: Sequence[Piece]) -> float:
    """Give the milliseconds from one press to the next, as this player usually takes."""
    gaps = []
    for piece in pieces:
        times = [press.time for press in piece.presses or []]
        gaps += [later - earlier for earlier, later in zip(times, times[1:])]
    return median(gaps) if gaps else USUAL_PRESS


def advise_on_time(pieces: Sequence[Piece]) -> list[Advice]:
    """Price the pieces that took far longer than usual."""
    usual = usual_time(pieces)
    slow = [piece for piece in pieces if piece.time > max(HESITATION * usual, usual + 1000)]
    if not slow:
        return []
    lost = sum(piece.time - usual for piece in slow)
    who = f"piece {slow[0].number}" if len(slow) == 1 else f"{len(slow)} pieces"
    return [Advice(lost, f"Decide sooner. Hesitating over {who} cost you {lost / 1000:.1f} s.")]
