"""Says why one place is worse than another, in words that can be checked by counting cells."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import NamedTuple, Optional

from tetris import EMPTY, Cell, Game, clear_lines, spawn_block, stamp
from tetris_bots.position import Place

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MATTER_OF_TASTE = 0.5  # The weight of a loss on which good players disagree.
LONG_WAIT = 1.5  # That of a need for one more I, whose cost lies beyond the previews.
DEEP = 3  # Only an I fills a gap that is one cell wide and this deep.


class Outcome(NamedTuple):
    """What anyone can see of a place. Its cells are counted before any row is cleared."""

    rows: int  # That it clears.
    covered: list[Cell]  # Empty cells that were open to the sky, and no longer are.
    buried: list[Cell]  # The highest holes, where it adds to the pile above them.
    piled: int  # How many cells it adds there.
    heights: list[int]  # Of each column, afterwards.
    is_fatal: bool


class Reason(NamedTuple):
    """Why a place is worse than another."""

    harm: str  # A few words on the worse place, which do not give the better one away.
    why: str
    holes: tuple[Cell, ...] = ()  # Old ones that it speaks of.
    is_grave: bool = False  # An ending and a new hole are. The others may be part of a style.
    weight: float = 1  # By how much the bots' figure for the loss is multiplied.


def foresee(game: Game, place: Place) -> Outcome:
    """Look at the well as it would be with a piece in some place."""
    after = copy(game)
    after.board = game.board.copy()
    stamp(after.board, place.cells, place.piece)
    lasting = {row: line for row, line in after.board.items() if EMPTY in line}
    old_holes = find_holes(game.board)
    holes = find_holes(lasting)
    highest = [hole for hole in old_holes if hole[0] == old_holes[0][0] and hole in holes]
    pile = [cell for cell in place.cells if cell[0] in lasting and any_below(cell, highest)]
    rows = clear_lines(after)
    return Outcome(
        rows=rows,
        covered=[hole for hole in holes if hole not in old_holes],
        buried=[hole for hole in highest if any(any_below(cell, [hole]) for cell in pile)],
        piled=len(pile),
        heights=column_heights(after),
        is_fatal=all(row < 0 for row, _ in place.cells) or blocks_the_next(after, place),
    )


def find_holes(board: dict[int, str]) -> list[Cell]:
    """List the empty cells that have a filled one somewhere above them, highest first."""
    holes = []
    roofed = set()
    for row, line in board.items():
        for column, mark in enumerate(line):
            if mark != EMPTY:
                roofed.add(column)
            elif column in roofed:
                holes.append((row, column))
    return holes


def any_below(cell: Cell, others: Iterable[Cell]) -> bool:
    """Is one of some cells straight below this one?"""
    return any(column == cell[1] and row > cell[0] for row, column in others)


def column_heights(game: Game) -> list[int]:
    """Count the rows from the floor to the top of each column."""
    heights = []
    for column in range(game.width):
        filled = (row for row, line in game.board.items() if line[column] != EMPTY)
        heights.append(game.height - next(filled, game.height))
    return heights


def blocks_the_next(after: Game, place: Place) -> bool:
    """Would the next piece have no room? Only a piece that the player could see counts."""
    coming = after.queue[1:] if place.hold and not after.held else after.queue
    return bool(coming) and not spawn_block(copy(after), coming[0])


# ---- Each kind of reason compares the player's outcome with a better one. ------------------------


def ending(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The game is over."""
    if yours.is_fatal and not better.is_fatal:
        return Reason("ends the game", "Yours ends the game. This does not.", is_grave=True)
    return None


def covering(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """There are new holes."""
    if len(yours.covered) <= len(better.covered):
        return None
    harm = f"covers {spell(len(yours.covered), 'cell')}"
    why = f"Yours {harm}. This covers {spell(len(better.covered))}"
    if better.rows > yours.rows:
        why += f", and clears {spell(better.rows, 'row')}"
    return Reason(harm, f"{why}.", is_grave=True)


def missing(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Rows that were ready stay."""
    if better.rows < yours.rows + 2:
        return None
    why = f"This clears {spell(better.rows, 'row')}. Yours clears {spell(yours.rows)}."
    return Reason("misses a clear", why, weight=MATTER_OF_TASTE)


def burying(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """An old hole is harder to dig out."""
    if yours.piled < better.piled + 2:
        return None
    pile = f"{spell(yours.piled, 'cell')} above the highest hole"
    why = f"Yours piles {pile}. This piles {spell(better.piled)}."
    return Reason("buries a hole", why, tuple(yours.buried), weight=MATTER_OF_TASTE)


def towering(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The stack is much higher."""
    high, low = max(yours.heights), max(better.heights)
    if min(high - low, high + yours.rows - low - better.rows) < 3:  # Not just for want of a clear.
        return None
    why = f"After yours the stack is {high} rows high. After this it is {low}."
    return Reason("builds a tower", why)


def narrowing(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """The well waits for more I pieces than it need."""
    many, few = count_shafts(yours.heights), count_shafts(better.heights)
    if many <= max(1, few):  # One shaft is how four rows are cleared at once.
        return None
    why = f"Yours leaves {spell(many, 'deep gap')} that only an I can fill."
    return Reason("leaves a deep gap", f"{why} This leaves {spell(few)}.", weight=LONG_WAIT)


def roughening(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Fewer pieces fit on the stack."""
    rough, smooth = count_steps(yours.heights), count_steps(better.heights)
    if rough < smooth + 6:
        return None
    why = f"Walk along the top: after yours you go up and down {rough} rows, after this {smooth}."
    return Reason("leaves a rough top", why, weight=MATTER_OF_TASTE)


Comparison = Callable[[Outcome, Outcome], Optional[Reason]]
LESSER_REASONS: tuple[Comparison, ...] = missing, towering, narrowing, burying, roughening


def find_reason(yours: Outcome, better: Outcome) -> Optional[Reason]:
    """Give the plainest reason, if there is one that a beginner could not answer back to."""
    if better.is_fatal:
        return None
    reasons = [ending(yours, better), covering(yours, better)]
    if len(better.covered) <= len(yours.covered):
        reasons += [compare(yours, better) for compare in LESSER_REASONS]
    return next(filter(None, reasons), None)


def count_shafts(heights: list[int]) -> int:
    """Count the columns that lie deep between both their neighbours, or one and a wall."""
    wall = max(heights) + DEEP
    sides = zip([wall, *heights], heights, [*heights[1:], wall])
    return sum(min(left, right) - middle >= DEEP for left, middle, right in sides)


def count_steps(heights: list[int]) -> int:
    """Add up the differences between neighbouring columns."""
    return sum(abs(left - right) for left, right in zip(heights, heights[1:]))


def spell(number: int, unit: str = "") -> str:
    """Write "two cells", "one cell" or "12 cells"; or with no unit, "two" or "none"."""
    word = NUMBERS[number] if number < len(NUMBERS) else str(number)
    if not unit:
        return word
    return f"{word} {unit}" if number == 1 else f"{word} {unit}s"
