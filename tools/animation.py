"""Remake the README's animation from what the game really writes: python tools/animation.py

The bot's keys go through the real loop, and pyte, which this needs, draws what comes out.
"""

import os
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "classroom"), str(ROOT / "tests" / "shared")]

from player import Player  # noqa: E402
from tetris_bots import lesson_bot as bot  # noqa: E402

COLUMNS, ROWS, CELL_WIDTH, CELL_HEIGHT = 80, 24, 9, 18
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
BEAT = 130  # Milliseconds from one picture to the next.
KEYS = {"rotate": "up", "rotate-back": "z", "drop": "space"}
NAMED = {"default": "d8dee9", "black": "000"}


class Film:
    """A game, and a picture of its screen at every beat."""

    def __init__(self, player):
        self.player, self.screen = player, pyte.Screen(COLUMNS, ROWS)
        self.pictures = []

    def press(self, *keys, beats=1):
        self.player.do(*keys)
        for _ in range(beats):
            pyte.Stream(self.screen).feed("".join(self.player.written))
            self.player.written.clear()
            self.pictures.append([draw_row(self.screen, row) for row in range(ROWS)])
            self.player.do(BEAT)

    def play(self, rating, until):
        """Let the bot place pieces until so many have locked."""
        while self.player.game.locked < until:
            self.press("down")
            for action in bot.plan(self.player.game, rating):
                self.press(KEYS.get(action, action))


def saving_for_a_tetris(outcome):
    """Keep the right-hand column open until four rows can go at once."""
    if outcome.cleared == 4:
        return 1000
    in_the_way = sum(row[-1] != "." for row in outcome.rows)
    narrower = outcome._replace(rows=[row[:-1] for row in outcome.rows])
    return bot.rate(narrower) - 40 * in_the_way - 60 * outcome.cleared


def shoot():
    film = Film(Player("--rules modern --seed 9 --hint no"))
    film.press("c")
    film.play(saving_for_a_tetris, until=11)
    film.pictures.clear()  # Begin with a stack, since the first picture also stands alone.
    film.play(saving_for_a_tetris, until=14)
    film.press("down", beats=2)
    film.press("space", beats=7)  # A slip, which U takes back.
    film.press("u", beats=9)
    film.play(saving_for_a_tetris, until=24)
    film.press(beats=5)
    for key in "m", "down", "down", "left":  # Rules goes from modern back to classic.
        film.press(key, beats=6)
    film.press("enter", beats=4)
    film.play(bot.rate, until=9)
    film.press(beats=5)
    return film.pictures


def draw_row(screen, row):
    """Draw one row of the terminal as SVG: the papers, and then the words."""
    cells = [(column, screen.buffer[row][column]) for column in range(COLUMNS)]
    top, parts = row * CELL_HEIGHT, []
    for paper, run in groupby(cells, lambda it: it[1].bg):
        columns = [column for column, _ in run]
        if paper != "default":
            left, right = columns[0] * CELL_WIDTH, (columns[-1] + 1) * CELL_WIDTH
            parts.append(f'<path d="M{left} {top}H{right}v{CELL_HEIGHT}H{left}" fill="#{paper}"/>')
    inked = [(column, cell) for column, cell in cells if cell.data != " "]
    for (ink, bold), run in groupby(inked, lambda it: (it[1].fg, it[1].bold)):
        columns, letters = zip(*((column, cell.data) for column, cell in run))
        places = " ".join(str(column * CELL_WIDTH) for column in columns)  # Whatever the font.
        style = f'fill="#{NAMED.get(ink, ink)}"' + ' font-weight="bold"' * bold
        parts.append(f'<text x="{places}" y="{top + 14}" {style}>{escape("".join(letters))}</text>')
    return tuple(parts)


def make_svg(pictures):
    """Draw each shape once, and say at which beats it shows."""
    beats = {}
    for beat, picture in enumerate(pictures):
        for row in picture:
            for shape in row:
                beats.setdefault(shape, set()).add(beat)
    font = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'
    box = f'width="{WIDTH}" height="{HEIGHT + 24}" viewBox="0 -12 {WIDTH} {HEIGHT + 24}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {box} {font} shape-rendering="crispEdges">',
        '<rect y="-12" width="100%" height="100%" rx="8" fill="#14161b"/>',
    ]
    for layer in "<path", "<text":  # Words go on top.
        together = {}
        for shape, shown in beats.items():
            if shape.startswith(layer):
                together.setdefault(frozenset(shown), []).append(shape)
        parts += [animate(shapes, shown, len(pictures)) for shown, shapes in together.items()]
    return "\n".join([*parts, "</svg>\n"])


def animate(shapes, shown, length):
    """Make a group of shapes come and go."""
    turns = [beat for beat in range(length) if beat == 0 or (beat in shown) != (beat - 1 in shown)]
    values = ["1" if beat in shown else "0" for beat in turns]
    times = ";".join(f"{beat / length:.3g}" for beat in turns)
    return (
        f'<g opacity="{values[0]}"><animate attributeName="opacity" values="{";".join(values)}" '
        f'keyTimes="{times}" dur="{length * BEAT}ms" calcMode="discrete" repeatCount="indefinite"/>'
        f'{"".join(shapes)}</g>'
    )


def write_film(name, shoot):
    """Shoot a film, away from the user's own games and settings, and write it among the docs."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TETRIS_HOME"] = folder
        os.environ.pop("NO_COLOR", None)
        pictures = shoot()
    path = ROOT / "docs" / name
    path.write_bytes(make_svg(pictures).encode())
    print(f"{path.name}: {len(pictures)} pictures, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    write_film("animation.svg", shoot)
