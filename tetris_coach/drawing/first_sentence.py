"""The sentence with which a review begins: the one thing that would help most.

Each kind of loss is priced in milliseconds, at the player's own speed, and the dearest is named.
"""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tetris import OVER, RACES, counted, name_keys

from ..judging.faults import LONG_WAY_ROUND, SPINNING, STRAYING, TAPPING, WAVERING
from ..judging.mistakes.reasons import ATTACK, DIGGING, STACKING
from ..judging.pace import hesitations, slow_holds, usual_pause, usual_time
from ..judging.pieces import Piece
from ..judging.review import Review
from .key_names import KeyNames
from .round_sentence import tell_first_cause

USUAL_PRESS = 150  # Milliseconds, for a player who never pressed two keys for one piece.
PIECES_FOR_A_HOLE = 2.5  # It spoils a row, and that many pieces make a new one.
QUICK_THOUGHT = 500  # Milliseconds. A player who pauses no longer than this has little to gain.
ENOUGH_LINES = 8  # To tell a habit of small clears.
SPARE_PIECES = 2  # Beyond the bot's. A dig within so many is as good as it gets.
LONG_DIG = 1.5  # Times the bot's pieces. In such a dig, no speed of hand is worth speaking of.
COUNTED_WITH = {  # The sentences for these habits speak of all the needless turns, or moves.
    SPINNING: [SPINNING, LONG_WAY_ROUND],
    STRAYING: [STRAYING, TAPPING, WAVERING],
}
LESSONS = {  # For each topic of a mistake.
    ATTACK: "Look for the bigger clear.",
    DIGGING: "Keep the next hole open.",
    STACKING: "Look before you drop.",
}


class Advice(NamedTuple):
    """A sentence, and the milliseconds that heeding it would have saved."""

    saving: float
    text: str
    line: tuple[str, int] = ("", 0)  # The part of the review and its line, if one tells more.


def advise(review: Review, names: KeyNames) -> Advice:
    """Say what would help most, as far as is known by now."""
    pieces = review.pieces
    if not pieces:
        return Advice(0, "No piece locked in this game, so there is nothing to review.")
    if not review.game.presses:
        keys = f"{names.name('left')} and {names.name('right')}"
        return Advice(0, f"No key was pressed. Move each piece with {keys}, to fill whole rows.")
    on_mistakes = advise_on_digging(review) or advise_on_mistakes(review)
    on_clears = advise_on_clears(review)
    on_finesse = advise_on_finesse(review, names)
    is_timed = review.replay.is_match or review.game.setup.mode != "marathon"
    if review.game.state == OVER or not is_timed:  # To stay alive comes before speed.
        advice = on_mistakes or on_clears + on_finesse
    else:
        on_time = advise_on_hesitating(pieces) + advise_on_waiting(pieces, names)
        advice = on_mistakes + on_clears + on_finesse + on_time
    if advice:
        return max(advice)
    if not review.search.is_done:
        return Advice(0, "Looking at where each piece went...")
    return Advice(0, "Nothing stands out. To go faster, plan each piece before it comes.")


def advise_on_mistakes(review: Review) -> list[Advice]:
    """Price the mistakes by the pieces that it takes to mend them."""
    mistakes = review.search.mistakes
    if not mistakes:
        return []
    holes = sum(min(mistake.verdict.loss, 4) for mistake in mistakes)
    saving = holes * PIECES_FOR_A_HOLE * usual_time(review.pieces)
    named = review.search.first_cause or mistakes[0]
    text = f"{LESSONS[named.verdict.reason.topic]} {tell_mistake(review)}"
    return [Advice(saving, text, ("mistake", mistakes.index(named)))]


def tell_mistake(review: Review) -> str:
    """Name the slip that lost the game, or else the one that cost most."""
    if review.search.first_cause:
        return tell_first_cause(review.search.first_cause)
    worst = review.search.mistakes[0]
    return f"Piece {worst.number} cost most: it {worst.verdict.reason.harm}."


def advise_on_digging(review: Review) -> list[Advice]:
    """Price the pieces of a dig beyond those that the bot needs."""
    game, search = review.game, review.search
    if search.par is None or game.locked <= search.par + SPARE_PIECES:
        return []
    saving = (game.locked - search.par) * usual_time(review.pieces)
    if game.locked >= LONG_DIG * search.par:
        saving = math.inf
    used = f"You used {counted(game.locked, 'piece')}"
    text = f"{used}, and the bot needs {search.par}."
    if left := game.locks[-1].rows_left:
        text = f"{used} and left {counted(left, 'row')}. The bot finishes in {search.par}."
    if on_mistakes := advise_on_mistakes(review):
        return [Advice(saving, f"{text} {tell_mistake(review)}", on_mistakes[0].line)]
    return [Advice(saving, f"{text} Stay low, and keep the next hole open.")]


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
    count = f"{sum(small):,} of your {game.lines:,} lines went in smaller clears."
    return [Advice(saving, f"Four rows at once pay best: keep a column open. {count}")]


def advise_on_finesse(review: Review, names: KeyNames) -> list[Advice]:
    """Price all the wasted presses, and name the habit that wasted most."""
    habits, habit = review.faults.habits, review.faults.main_habit()
    if not habit:
        return []
    wasted = sum(habits[kind] for kind in COUNTED_WITH.get(habit, [habit]))
    cost = "1 press" if wasted == 1 else f"{wasted:,} presses"
    turns = f"{names.name('rotate')} and {names.name('rotate-back')}"
    keys = wall_keys(names)
    to_wall = f"use {keys}" if keys and not names.holds_arrows else "keep the arrow down"
    texts = {
        TAPPING: f"Go to the wall in one press: {to_wall}. Tapping wasted {cost}.",
        WAVERING: f"Choose the place before you move. Going back and forth wasted {cost}.",
        LONG_WAY_ROUND: f"Turn both ways, with {turns}. Three turns for one wasted {cost}.",
        SPINNING: f"Choose which way up before you turn. Needless turns wasted {cost}.",
        STRAYING: f"Drill the short ways to each place. Needless moves wasted {cost}.",
    }
    saving = sum(habits.values()) * press_time(review.pieces)
    examples = [fault.example for fault in review.faults.worst()]
    return [Advice(saving, texts[habit], ("fault", examples.index(review.faults.example())))]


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
    usual = usual_pause(pieces)
    advice = []
    if usual > QUICK_THOUGHT:
        thought = sum(piece.pause for piece in pieces if piece.pause > piece.falling)
        saving = (thought - QUICK_THOUGHT * len(pieces)) / 2  # Nobody saves it all at once.
        text = f"You pause {seconds(usual)} over a usual piece."
        advice.append(Advice(saving, f"Decide sooner. {text}"))
    if slow := hesitations(pieces):
        lost = sum(piece.pause - usual for piece in slow)
        who = f"piece {slow[0].number}" if len(slow) == 1 else f"{len(slow):,} pieces"
        text = f"Hesitating over {who} cost you {seconds(lost)}."
        advice.append(Advice(lost, f"Decide sooner. {text}", ("hesitation", 0)))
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
