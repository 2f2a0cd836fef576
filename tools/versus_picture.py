"""Remake docs/versus.svg from what a real match writes: python tools/versus_picture.py

It needs pyte, as the README's animation does, and is drawn in the same way.
"""

import sys

from animation import BEAT, ROOT, Film, write_film

sys.path.append(str(ROOT / "tests" / "versus"))

from matches import Versus  # noqa: E402

FLAGS, START, BEATS = "--left bot4 --right bot5 --rounds 2 --seed 3", 29_000, 70


def shoot() -> list[list[tuple[str, ...]]]:
    """Film a stretch of a round. It begins at an attack, as the first picture also stands alone."""
    versus = Versus(FLAGS).do(START)
    while max(side.rows_waiting() for side in versus.round.sides) < 4:
        versus.do(BEAT)
    film = Film(versus)
    film.press(beats=BEATS)
    return film.pictures


if __name__ == "__main__":
    write_film("versus.svg", shoot)
