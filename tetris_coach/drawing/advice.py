"""The sentence with which a review begins: the one thing that would help most.

Each kind of loss is priced in milliseconds, at the player's own speed, and the dearest is named.
"""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tetris import OVER, name_keys

from ..judging.faults import LONG_WAY_ROUND, SPINNING, STRAYING, TAPPING, WAVERING, count_habits
from ..judging.pace import slow_holds, usual_time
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
        on_time = advise_on_hesitating(review.pieces) + advise_on_waiting(review.pieces, names)
        advice = on_mistakes + on_finesse + on_time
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
    keys = wall_keys(names)
    to_wall = f"use {keys}" if keys and not names.holds_arrows else "keep the key down"
    texts = {
        TAPPING: f"Go to the wall in one press: {to_wall}. Tapping wasted {cost}.",
        WAVERING: f"Choose the place before you move. Going back and forth wasted {cost}.",
        LONG_WAY_ROUND: f"Turn both ways, with {turns}. Three turns for one wasted {cost}.",
        SPINNING: f"Choose which way up before you turn. Needless turns wasted {cost}.",
        STRAYING: f"Drill the short ways to each place. Needless moves wasted {cost}.",
    }
    return [Advice(sum(habits.values()) * press_time(pieces), texts[habit])]


def wall_keys(names: KeyNames) -> str:
    """Name the two wall keys, if the player has them."""
    left, right = name_keys(names.keys, "far-left"), name_keys(names.keys, "far-right")
    return f"{left[0]} and {right[0]}" if left and right else ""


def press_time(pieces: Sequence[Piece]) -> float:
    """Give the milliseconds from one press to the next, as this player usually takes."""
    gaps = []
    for piece in pieces:
        times = [press.time for press in piece.presses or []]
        gaps += [later - earlier for earlier, later in zip(times, times[1:])]
    return median(gaps) if gaps else USUAL_PRESS


def advise_on_hesitating(pieces: Sequence[Piece]) -> list[Advice]:
    """Price the pieces over which the player thought far longer than usual."""
    thinking = {piece.number: piece.hesitation - piece.falling for piece in pieces}
    usual = median(thinking.values())
    limit = max(HESITATION * usual, usual + 1000)
    slow = [number for number, time in thinking.items() if time > limit]
    if not slow:
        return []
    lost = sum(thinking[number] - usual for number in slow)
    who = f"piece {slow[0]}" if len(slow) == 1 else f"{len(slow)} pieces"
    return [Advice(lost, f"Decide sooner. Hesitating over {who} cost you {seconds(lost)}.")]


def advise_on_waiting(pieces: Sequence[Piece], names: KeyNames) -> list[Advice]:
    """Price the waits for pieces to fall, and for held keys to repeat."""
    advice = []
    falling = sum(piece.falling for piece in pieces)
    if falling >= 1000:
        cost = f"Waiting for pieces to land cost you {seconds(falling)}."
        advice.append(Advice(falling, f"Drop each piece with {names.name('drop')}. {cost}"))
    holding = sum(slow_holds(pieces))
    if holding >= 1000 and (keys := wall_keys(names)):
        cost = f"Waiting for held keys cost you {seconds(holding)}."
        advice.append(Advice(holding, f"Go to the walls with {keys}. {cost}"))
    return advice


def seconds(time: float) -> str:
    """Write some milliseconds as "1.5 s"."""
    return f"{time / 1000:.1f} s"
