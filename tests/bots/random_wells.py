"""Ragged wells, full of overhangs, on which the bots' bit tricks are held to the plain engine."""

import random

import tetris

SIZES = [None, None, None, (4, 6), (7, 11), (31, 9)]


def random_game(seed, rules=tetris.MODERN, **setup):
    """Give a running game with no full row. Some stacks are low, and some reach the top."""
    chance = random.Random(seed)
    size = chance.choice(SIZES) or rules.size
    while True:
        rows = random_rows(chance, *size)
        game = tetris.init_game(tetris.Setup(rules, size=size, seed=seed, rows=rows, **setup))
        if game.state == tetris.RUNNING:
            return game


def random_rows(chance, width, height):
    tallest = chance.choice([4, 6, height - 2, height])
    tops = [chance.randint(max(0, tallest - 5), tallest) for _ in range(width)]
    rows = []
    for level in range(tallest):
        marks = ["X" if level < top and chance.random() < 0.75 else "." for top in tops]
        marks[chance.randrange(width)] = "."
        rows.insert(0, "".join(marks))
    return tuple(rows)


def filled(game):
    """Give the filled cells of a game's board, sorted."""
    return tuple(
        (row, column)
        for row, line in game.board.items()
        for column, mark in enumerate(line)
        if mark != tetris.EMPTY
    )


def modern_game(picture, pieces, **setup):
    """Give a game of `modern` on some rows, which are parted by spaces."""
    rows = tuple(picture.split())
    return tetris.init_game(tetris.Setup(tetris.MODERN, pieces=pieces, rows=rows, **setup))


def lock_by(game, keys):
    """Play some events and a drop on a copy of a game, and give the lock that they make."""
    twin = tetris.copy_game(game)
    for time, action in keys:
        tetris.play(twin, time, action)
    tetris.play(twin, twin.time, "drop")
    assert twin.locked == game.locked + 1
    return twin.locks[-1]
