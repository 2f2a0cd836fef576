"""Says why one place is worse than another, in words that can be checked by counting cells."""

import math
from collections.abc import Callable
from typing import NamedTuple, Optional

from tetris import FULL_SPIN, Cell, Lock
from tetris_bots.choosing.bitboard import read_well

from .chances import best_spin
from .outcomes import Outcome, next_holes
from .plans import READY_SLOT
from .scenes import PIECES, ROWS_SENT, Scene

ATTACK, DIGGING, STACKING = "attack", "digging", "stacking"
NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MATTER_OF_TASTE = 0.5  # The weight of a loss on which good players disagree.
LONG_WAIT = 0.75  # In holes: what it costs to need one more T or I, which is a bag away.
DEEP = 3  # Only an I fills a gap that is one cell wide and this deep.
LONG_COMBO = 4  # Clears in a row.


class Reason(NamedTuple):
    """Why a place is worse than another."""

    harm: str  # A few words on the worse place, which do not give the better one away.
    why: str
    topic: str = STACKING
    holes: tuple[Cell, ...] = ()  # Old ones that it speaks of.
    weight: float = 1  # By how much the bots' figure for the loss is multiplied.
    unseen: float = 0  # What more is lost after the previews, where the bots cannot see it.
    least: float = -math.inf  # The loss that shows at once, even if the well looks no worse.


# Each kind of fault compares the player's outcome with a better one.
Fault = Callable[[Scene, Outcome, Outcome], Optional[Reason]]


# ---- Lost attack ---------------------------------------------------------------------------------


def passing_all_clear(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The well could have been emptied."""
    if yours.all_clear or not better.all_clear:
        return None
    why = f"This is an all clear. {compare_pay(scene, yours, better)}"
    if rest := better.all_clear[1:]:
        why = f"This and then the {' and the '.join(rest)} empty the well: an all clear."
    return Reason("passes up an all clear", why, ATTACK, unseen=LONG_WAIT / 2, least=3)


def passing_spin(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """A T that could have been spun is gone."""
    if not is_big_spin(better.lock) or yours.lock.piece != "T" or better.sent < yours.sent + 2:
        return None
    name = f"T-spin {better.lock.name().lower()}"
    why = f"This is a {name}. {compare_pay(scene, yours, better)}"
    is_spun = yours.lock.spin == FULL_SPIN and yours.lock.rows > 0
    return Reason(f"misses a {name}", why, ATTACK, unseen=LONG_WAIT / (2 if is_spun else 1))


def spoiling_slot(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """A slot that was ready is filled or shut."""
    is_kept = better.slot >= READY_SLOT or is_big_spin(better.lock)
    if not scene.skills.spins or not is_kept or yours.slot >= READY_SLOT or yours.sent >= 4:
        return None
    rows = slot_in(scene)
    if rows < READY_SLOT:
        return None
    why = f"A T-spin was ready to clear {spell(rows, 'row')}. Yours spoils the slot. This does not."
    return Reason("spoils a T-spin slot", why, ATTACK, least=0)


def dropping_combo(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """A long run of clears ends."""
    if yours.lock.rows or better.lock.combo <= LONG_COMBO:
        return None
    run = f"This makes {spell(better.lock.combo, 'clear')} in a row."
    return Reason("drops a combo", f"{run} {compare_pay(scene, yours, better)}", ATTACK)


def passing_four(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Four rows were ready, and the I is gone or its gap is shut."""
    is_gone = yours.lock.piece == better.lock.piece or yours.covered
    if better.lock.rows < 4 or not is_gone or better.sent < yours.sent + 2:
        return None
    why = f"This clears four rows at once. {compare_pay(scene, yours, better)}"
    return Reason("misses four rows", why, ATTACK, unseen=LONG_WAIT / 2)


def not_cancelling(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Garbage that could have been stopped is let in."""
    waiting = scene.position.waiting
    cancelled = min(waiting, better.sent)
    if yours.lock.rows or cancelled < 2:
        return None
    why = f"With {spell(waiting, 'row')} waiting, this cancels {spell(cancelled)}."
    return Reason("lets garbage in", f"{why} Yours cancels none.", ATTACK)


def breaking_chain(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """A small clear ends back-to-back, though there was nothing to dig out or to fear."""
    if not scene.game.back_to_back or yours.back_to_back or not better.back_to_back:
        return None
    is_needed = scene.position.waiting or is_high(scene, better)
    if is_needed or yours.digs or yours.sent > 2:
        return None
    why = f"Yours clears only {spell(yours.lock.rows, 'row')}, which ends back-to-back."
    reason = Reason("breaks back-to-back", f"{why} This keeps it.", ATTACK)
    lowest, next_lowest = sorted(better.heights)[:2]
    if next_lowest < lowest + 4 and better.slot < READY_SLOT:
        return reason
    # An attack stood ready. It has lost its bonus, and the rows that were cleared from it.
    return reason._replace(unseen=LONG_WAIT / (3 if yours.lock.rows == 1 else 1), least=1)


def is_big_spin(lock: Lock) -> bool:
    """Is this the kind of T-spin that players build for?"""
    return lock.spin == FULL_SPIN and lock.rows >= READY_SLOT


def slot_in(scene: Scene) -> int:
    """Count the rows that a T-spin could clear, before the piece is placed."""
    return best_spin(scene.game.rules, *read_well(scene.position.rows)).rows


def compare_pay(scene: Scene, yours: Outcome, better: Outcome) -> str:
    """Say what two locks earn, in the game's own coin."""
    if scene.coin == ROWS_SENT:
        return f"It sends {spell(better.sent, 'row')}. Yours sends {spell(yours.sent)}."
    return f"It scores {spell(better.points, 'point')}. Yours scores {spell(yours.points)}."


# ---- A worse stack -------------------------------------------------------------------------------


def burying(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The next hole is harder to dig out."""
    if yours.piled <= better.piled:
        return None
    is_first = yours.buried[0][0] == next_holes(scene.game.board)[0][0]
    holes = "the next hole" if is_first else "the second hole"
    if len(yours.buried) > 1:
        holes = "the next holes"
    why = f"Yours piles {spell(yours.piled, 'cell')} over {holes}."
    why += f" This piles {spell(better.piled)}."
    weight = 1 if scene.game.setup.mode == "dig" else MATTER_OF_TASTE
    return Reason("buries a hole", why, DIGGING, tuple(yours.buried), weight)


def ending(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The game is over. That is no exercise, but it does fail a second try."""
    if yours.is_fatal and not better.is_fatal:
        return Reason("ends the game", "Yours ends the game. This does not.")
    return None


def covering(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """There are new holes."""
    if len(yours.covered) <= len(better.covered):
        return None
    harm = f"covers {spell(len(yours.covered), 'cell')}"
    why = f"Yours {harm}. This covers {spell(len(better.covered))}"
    if better.lock.rows > yours.lock.rows:
        why += f", and clears {spell(better.lock.rows, 'row')}"
    return Reason(harm, f"{why}.")


def missing(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Rows that were ready stay, where that matters: in a dig, or under a high stack."""
    is_urgent = scene.game.setup.mode == "dig" or is_high(scene, yours)
    if not is_urgent or better.lock.rows < yours.lock.rows + 2:
        return None
    why = f"This clears {spell(better.lock.rows, 'row')}. Yours clears {spell(yours.lock.rows)}."
    return Reason("misses a clear", why, weight=MATTER_OF_TASTE)


def towering(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The stack is much higher, and not just for want of a clear."""
    high, low = max(yours.heights), max(better.heights)
    if min(high - low, high + yours.lock.rows - low - better.lock.rows) < 3:
        return None
    why = f"After yours the stack is {high} rows high. After this it is {low}."
    return Reason("builds a tower", why)


def narrowing(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The well waits for more I pieces than it need."""
    many, few = count_shafts(yours.heights), count_shafts(better.heights)
    if many <= max(1, few):  # One shaft is how four rows are cleared at once.
        return None
    why = f"Yours leaves {spell(many, 'deep gap')} that only an I can fill."
    return Reason("leaves a deep gap", f"{why} This leaves {spell(few)}.", unseen=LONG_WAIT / 2)


def roughening(scene: Scene, yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Fewer pieces fit on the stack."""
    rough, smooth = count_steps(yours.heights), count_steps(better.heights)
    if rough < smooth + 6:
        return None
    why = f"Walk along the top: after yours you go up and down {rough} rows, after this {smooth}."
    return Reason("leaves a rough top", why, weight=MATTER_OF_TASTE)


def is_high(scene: Scene, outcome: Outcome) -> bool:
    """Is a stack so high that any clear is welcome?"""
    return 5 * max(outcome.heights) > 3 * scene.game.height


def count_shafts(heights: list[int]) -> int:
    """Count the columns that lie deep between both their neighbours, or one and a wall."""
    wall = max(heights) + DEEP
    sides = zip([wall, *heights], heights, [*heights[1:], wall])
    return sum(min(left, right) - middle >= DEEP for left, middle, right in sides)


def count_steps(heights: list[int]) -> int:
    """Add up the differences between neighbouring columns."""
    return sum(abs(left - right) for left, right in zip(heights, heights[1:]))


# ---- Choosing among them -------------------------------------------------------------------------

ATTACK_FAULTS: list[Fault] = [
    passing_all_clear,
    passing_spin,
    spoiling_slot,
    dropping_combo,
    not_cancelling,
    passing_four,
    breaking_chain,
]


def list_faults(scene: Scene, is_planned: bool) -> list[Fault]:
    """List the faults that a piece can have, the plainest first. A plan may look as it likes."""
    attack = [] if scene.coin == PIECES else ATTACK_FAULTS
    if is_planned:
        return attack
    holes = [burying, covering] if scene.game.setup.mode == "dig" else [covering, burying]
    return [*attack, *holes, missing, towering, narrowing, roughening]


def spell(number: int, unit: str = "") -> str:
    """Write "two cells", "one cell" or "12 cells"; or with no unit, "two" or "none"."""
    word = NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"
    if not unit:
        return word
    return f"{word} {unit}" if number == 1 else f"{word} {unit}s"
