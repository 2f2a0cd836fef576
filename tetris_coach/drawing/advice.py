"""The sentence with which a review begins: the one thing that would help most.

Each kind of loss is priced in milliseconds, at the player's own speed, and the dearest is named.
"""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tetris import OVER, RACES, name_keys

from ..judging.faults import LONG_WAY_ROUND, SPINNING, STRAYING, TAPPING, WAVERING, count_habits
from ..judging.pace import slow_holds, usual_time
from ..judging.pieces import Piece
from ..judging.presses import is_key
from ..judging.review import Review
from .key_names import KeyNames

USUAL_PRESS = 150  # Milliseconds, for a player who never pressed two keys for one piece.
PIECES_FOR_A_HOLE = 2.5  # It spoils a row, and that many pieces make a new one.
QUICK_THOUGHT = 500  # Milliseconds. A player who pauses no longer than this has little to gain.
LAST_STRETCH = 60  # Pieces. An earlier mistake is too long ago to be blamed for a game over.
ENOUGH_LINES = 8  # To tell a habit of small clears.
HESITATION = 3  # A piece that takes so many times the usual is one, if that is a second more.


class Advice(NamedTuple):
    """A sentence, and the milliseconds that heeding it would have saved."""

    saving: float
    text: str
    line: tuple[str, int] = ("time", 0)  # The part of the review, and its line, that tells more.


def advise(review: Review, names: KeyNames) -> Advice:
    """Say what would help most, as far as is known by now."""
    pieces = review.pieces
    if not pieces:
        return Advice(0, "No piece locked in this game, so there is nothing to review.")
    if not any(is_key(event) for event in review.replay.events):
        keys = f"{names.name('left')} and {names.name('right')}"
        return Advice(0, f"No key was pressed. Move each piece with {keys}, to fill whole rows.")
    on_mistakes = advise_on_mistakes(review)
    on_clears = advise_on_clears(review)
    on_finesse = advise_on_finesse(pieces, names)
    is_timed = review.replay.is_match or review.game.setup.mode != "marathon"
    if review.game.state == OVER or not is_timed:  # To stay alive comes before speed.
        advice = on_mistakes or on_clears + on_finesse
    else:
        on_time = advise_on_hesitating(pieces) + advise_on_waiting(pieces, names)
        advice = on_mistakes + on_clears + on_finesse + on_time
    if advice:
        return max(advice)
    if not review.hunt.is_done:
        return Advice(0, "Looking at where each piece went...")
    return Advice(0, "Nothing stands out. To go faster, plan each piece before it comes.")


def advise_on_mistakes(review: Review) -> list[Advice]:
    """Price the mistakes by the pieces that it takes to mend them."""
    mistakes = review.hunt.mistakes
    if not mistakes:
        return []
    holes = sum(min(mistake.verdict.loss, 4) for mistake in mistakes)
    saving = holes * PIECES_FOR_A_HOLE * usual_time(review.pieces)
    named = mistakes[0]
    text = f"Piece {named.number} cost most"
    lately = [it for it in mistakes if it.number > review.game.locked - LAST_STRETCH]
    if review.game.state == OVER and lately:
        named = min(lately, key=lambda mistake: mistake.number)
        text = f"It began to go wrong at piece {named.number}"
    text = f"Look before you drop. {text}: it {named.verdict.reason.harm}."
    return [Advice(saving, text, ("mistake", mistakes.index(named)))]


def advise_on_clears(review: Review) -> list[Advice]:
    """Price the small clears of a game for points, by the time that bigger ones would be worth."""
    game = review.game
    points = game.rules.points
    is_for_points = game.setup.mode not in RACES and not review.replay.is_match
    small = [lock.rows for lock in game.locks if 0 < lock.rows < 4 and not lock.spin]
    if not is_for_points or len(points) < 5 or sum(small) < max(ENOUGH_LINES, game.lines * 2 / 3):
        return []
    lost = sum(rows * points[4] / 4 - points[rows] for rows in small)
    if lost <= 0:
        return []
    saving = game.time * lost / (game.lines * points[4] / 4)
    count = f"{sum(small)} of your {game.lines} lines went in smaller clears."
    return [Advice(saving, f"Four rows at once pay best: keep a column open. {count}")]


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
    return [Advice(sum(habits.values()) * press_time(pieces), texts[habit], ("fault", 0))]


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
    """Price the thinking over every piece, and that over the few which took far longer."""
    # A pause that only ended when the piece landed was a wait, and is priced as one.
    thinking = [0 if it.falling >= it.hesitation else it.hesitation for it in pieces]
    usual = median(thinking)
    advice = []
    if usual > QUICK_THOUGHT:
        text = (
            f"You pause {seconds(usual)} over a usual piece, and {seconds(sum(thinking))} in all."
        )
        saving = (sum(thinking) - QUICK_THOUGHT * len(pieces)) / 2  # Nobody saves it all at once.
        advice.append(Advice(saving, f"Decide sooner. {text}"))
    limit = max(HESITATION * usual, usual + 1000)
    slow = {piece.number: time for piece, time in zip(pieces, thinking) if time > limit}
    if slow:
        lost = sum(slow.values()) - usual * len(slow)
        who = f"piece {min(slow)}" if len(slow) == 1 else f"{len(slow)} pieces"
        text = f"Hesitating over {who} cost you {seconds(lost)}."
        advice.append(Advice(lost, f"Decide sooner. {text}"))
    return advice


def advise_on_waiting(pieces: Sequence[Piece], names: KeyNames) -> list[Advice]:
    """Price the waits for pieces to fall, and for held keys to repeat."""
    advice = []
    falling = sum(piece.falling for piece in pieces)
    if falling >= 1000:
        cost = f"Bringing them down slowly cost you {seconds(falling)}."
        advice.append(Advice(falling, f"Drop each piece with {names.name('drop')}. {cost}"))
    holding = sum(slow_holds(pieces))
    if holding >= 1000 and (keys := wall_keys(names)):
        cost = f"Waiting for held keys cost you {seconds(holding)}."
        advice.append(Advice(holding, f"Go to the walls with {keys}. {cost}"))
    return advice


def seconds(time: float) -> str:
    """Write some milliseconds as "1.5 s"."""
    return f"{time / 1000:.1f} s"
