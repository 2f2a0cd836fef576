"""Remake docs/versus.svg from what a real match writes: python tools/versus_picture.py

It needs pyte, as the README's animation does, and is drawn in the same way.
"""

import os
import sys
import tempfile

import pyte

from animation import BEAT, COLUMNS, ROOT, ROWS, draw_row, make_svg

sys.path.append(str(ROOT / "tests" / "versus"))

from matches import Versus  # noqa: E402

FLAGS, START, BEATS = "--left bot4 --right bot5 --rounds 2 --seed 3", 29_000, 70


def shoot() -> list[list[tuple[str, ...]]]:
    """Film a stretch of a round. It begins at an attack, as the first picture also stands alone."""
    versus, screen, pictures = Versus(FLAGS).do(START), pyte.Screen(COLUMNS, ROWS), []
    while max(side.rows_waiting() for side in versus.round.sides) < 4:
        versus.do(BEAT)
    for _ in range(BEATS):
        pyte.Stream(screen).feed("".join(versus.written))
        versus.written.clear()
        pictures.append([draw_row(screen, row) for row in range(ROWS)])
        versus.do(BEAT)
    return pictures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TETRIS_HOME"] = folder
        os.environ.pop("NO_COLOR", None)
        pictures = shoot()
    path = ROOT / "docs" / "versus.svg"
    path.write_bytes(make_svg(pictures).encode())
    print(f"{path.name}: {len(pictures)} pictures, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
