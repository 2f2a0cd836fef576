"""The last lesson: a bot that plays through the game's public names, by real actions.

For each block it tries every place that a turn, a slide and a drop can reach, rates the board that
would be left, and plays the best. The rating is Pierre Dellacherie's.

classroom/bot.py runs it, and a student's rating gets this file by `import bot`.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import tetris


class Outcome(NamedTuple):
    """What dropping the block in one place would lead to."""

    rows: list[str]  # The well after any clear, top row first. "." is an empty cell.
    landing_height: float  # Of the block's middle, where the bottom row is 1.
    cleared: int  # Rows.
    cells_cleared: int  # How many of the block's own cells went with those rows.


Rating = Callable[[Outcome], float]

# ---- Rating a board ------------------------------------------------------------------------------


def rate(outcome: Outcome) -> float:
    """Weigh Dellacherie's six features. Higher is better."""
    rows = [row_bits(row) for row in outcome.rows]
    width = len(outcome.rows[0])
    return (
        -outcome.landing_height
        + outcome.cleared * outcome.cells_cleared
        - row_transitions(rows, width)
        - column_transitions(rows, width)
        - 4 * holes(rows)
        - well_depths(rows, width)
    )


@lru_cache(maxsize=4096)
def row_bits(row: str) -> int:
    """Turn "TT.." into 0b1100, so that one operation can look at every column."""
    return int("".join("0" if mark == "." else "1" for mark in row), 2)


@lru_cache(maxsize=4096)
def ones(bits: int) -> int:
    """Count the bits that are set."""
    return bin(bits).count("1")


def row_transitions(rows: list[int], width: int) -> int:
    """Count where filled meets empty along the rows. The walls are filled."""
    left_wall, right_wall = 1 << width, 1
    return sum([ones((left_wall | row) ^ (row << 1 | right_wall)) for row in rows])


def column_transitions(rows: list[int], width: int) -> int:
    """Count where filled meets empty down the columns. The floor is filled."""
    floor = (1 << width) - 1
    return sum([ones(upper ^ lower) for upper, lower in zip([0, *rows], [*rows, floor])])


def holes(rows: list[int]) -> int:
    """Count the empty cells that have a filled one somewhere above."""
    total = covered = 0
    for row in rows:
        total += ones(covered & ~row)
        covered |= row
    return total


def well_depths(rows: list[int], width: int) -> int:
    """Add up the shafts that are one cell wide: one that is three deep costs 1 + 2 + 3."""
    total = 0
    shafts: list[int] = []  # The columns whose shaft is by now at least 1 deep, 2 deep, and so on.
    for row in rows:
        walled_in = ~row & (row >> 1 | 1 << (width - 1)) & (row << 1 | 1) & ((1 << width) - 1)
        if walled_in:
            shafts = [walled_in, *(shaft & walled_in for shaft in shafts)]
            total += sum(map(ones, shafts))
        else:
            shafts = []
    return total


# ---- Choosing a place ----------------------------------------------------------------------------

TURNS: list[list[str]] = [[], ["rotate"], ["rotate-back"], ["rotate", "rotate"]]


def reachable(game: tetris.Game) -> Iterator[tuple[list[str], tetris.Game]]:
    """Give each list of actions worth trying, with a trial game in which they have been played."""
    seen = set()
    for turns in TURNS:
        turned = copy.copy(game)  # Shallow is enough: turns and slides never touch the board.
        for action in turns:
            tetris.play(turned, turned.time, action)
        cells = tetris.block_cells(turned)
        outline = tuple((row - cells[0][0], column - cells[0][1]) for row, column in cells)
        if outline in seen:  # Such as an S that is upside down.
            continue
        seen.add(outline)
        yield turns, turned
        for slide, step in ("left", -1), ("right", 1):
            trial, actions = copy.copy(turned), turns
            while tetris.move_block(trial, 0, step):
                actions = [*actions, slide]
                yield actions, trial


def foresee(game: tetris.Game) -> Outcome | None:
    """Work out what a drop would do now, or give None if the block would stick out of the top."""
    fall = tetris.drop_distance(game)
    cells = [(row + fall, column) for row, column in tetris.block_cells(game)]
    return None if cells[0][0] < 0 else outcome_of(game, cells)


def outcome_of(game: tetris.Game, cells: Sequence[tuple[int, int]]) -> Outcome:
    """Work out what the block would do if it locked on some cells, which are sorted."""
    rows = [game.board[row] for row in range(game.height)]
    for row, column in cells:
        rows[row] = rows[row][:column] + game.piece + rows[row][column + 1 :]
    kept = [row for row in rows if "." in row]
    cleared = game.height - len(kept)
    return Outcome(
        rows=["." * game.width] * cleared + kept,
        landing_height=game.height - (cells[0][0] + cells[-1][0]) / 2,
        cleared=cleared,
        cells_cleared=sum("." not in rows[row] for row, _ in cells),
    )


def plan(game: tetris.Game, rating: Rating) -> list[str]:
    """Choose the actions for this block."""
    best, best_actions = float("-inf"), []
    for actions, trial in reachable(game):
        outcome = foresee(trial)
        if outcome and (value := rating(outcome)) > best:
            best, best_actions = value, actions
    return [*best_actions, "drop"]


PACE = 60  # Milliseconds between actions, when there is that much time.


def play_game(game: tetris.Game, lines: float, rating: Rating = rate) -> Iterator[tuple[int, str]]:
    """Play until enough lines are cleared or the game ends, and give each event as it is played."""
    while game.state == "running" and game.lines < lines:
        actions = plan(game, rating)
        # The plan holds only until the block first falls or locks, so finish before that.
        time_left = min(game.rules.fall_time(game.level), game.rules.lock_delay or 1000) - 1
        gap = min(PACE, time_left // len(actions))
        for action in actions:
            time = game.time + gap
            tetris.play(game, time, action)
            yield time, action
