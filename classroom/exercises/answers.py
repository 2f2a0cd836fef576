"""A second answer to each exercise, written apart from the model answer in tetris.py.

The marker never imports this file. It takes one function's text, and runs that inside a copy of
tetris.py: in the project's, to see that the model answer has not been changed; in a student's,
to see that the rest of that file still works; and with the slips of mistakes.py, to find a hint.
So each function must stand alone, and use only names that every release has.
"""

from __future__ import annotations

import random
from collections.abc import Sequence

from tetris import BLANK, HIDDEN_ROWS, Frame, Game, Key, Spot, lock_block, move_block, name_key


def get_score(game: Game, cleared: int) -> int:
    points = game.rules.points
    if cleared >= len(points):
        return points[-1]
    return points[cleared]


def draw_from_bag(bag: list[str], pieces: Sequence[str], chance: random.Random) -> str:
    if len(bag) == 0:
        bag += pieces
    index = int(chance.random() * len(bag))
    piece = bag[index]
    del bag[index]
    return piece


def rotate_clockwise(shape: tuple[str, ...]) -> tuple[str, ...]:
    turned = []
    for column in range(len(shape[0])):
        downward = "".join(row[column] for row in shape)
        turned.append(downward[::-1])
    return tuple(turned)


def hard_drop(game: Game) -> None:
    rows = 0
    while move_block(game, 1, 0):
        rows += 1
    game.score += rows * game.rules.drop_points
    lock_block(game)


def check_collision(game: Game, shape: tuple[str, ...], top: int, left: int) -> bool:
    cells = [(i, j) for i, line in enumerate(shape) for j, mark in enumerate(line) if mark == "#"]
    for i, j in cells:
        row, column = top + i, left + j
        if row < -HIDDEN_ROWS or row >= game.height:
            return True
        if column < 0 or column >= game.width:
            return True
        if game.board[row][column] != ".":
            return True
    return False


def clear_lines(game: Game) -> int:
    top, cleared = -HIDDEN_ROWS, 0
    row = game.height - 1
    while row >= top:
        if "." in game.board[row]:
            row -= 1
            continue
        for above in range(row, top, -1):
            game.board[above] = game.board[above - 1]
        game.board[top] = "." * game.width
        cleared += 1
    return cleared


def rotate_with_kick(
    game: Game, shape: tuple[str, ...], kicks: Sequence[tuple[int, int]]
) -> int | None:
    for index in range(len(kicks)):
        rows, columns = kicks[index]
        top, left = game.row + rows, game.column + columns
        if check_collision(game, shape, top, left):
            continue
        game.row, game.column = top, left
        game.shape = shape
        return index
    return None


def decode_getch(data: bytes) -> list[Key]:
    arrows = {72: "up", 80: "down", 75: "left", 77: "right"}
    keys, special = [], False
    for code in data:
        name = arrows.get(code, "") if special else name_key(code)
        special = not special and code in (0, 224)
        if name and not special:
            keys.append(Key(name))
    return keys


def changed_spots(old: Frame, new: Frame) -> dict[tuple[int, int], Spot]:
    def places(frame: Frame) -> dict[tuple[int, int], Spot]:
        found = {}
        for row, lines in enumerate(frame):
            for column, spot in enumerate(spot for line in lines for spot in line):
                found[row, column] = spot
        return found

    before, after = places(old), places(new)
    changed = {}
    for place in before.keys() | after.keys():
        was, now = before.get(place, BLANK), after.get(place, BLANK)
        if was != now:
            changed[place] = now
    return changed
