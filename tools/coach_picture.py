"""Remake docs/coach.svg from what a real review writes: python tools/coach_picture.py

It needs pyte, as the README's animation does, and is drawn in the same way.
"""

import sys

from animation import ROOT, Film, write_film

sys.path.append(str(ROOT / "tests" / "coach"))

import tetris  # noqa: E402
from coached import Coached  # noqa: E402
from made_up_games import keep_games, sloppy_sprint  # noqa: E402


def shoot() -> list[list[tuple[str, ...]]]:
    """Review a sloppy sprint by a player who has a better one, with the cursor on a mistake."""
    [best] = keep_games([sloppy_sprint(seed=5, key_gap=85)])
    tetris.add_score(tetris.make_score(tetris.run_replay(best.read_bytes()), str(best)))
    coached = Coached(sloppy_sprint(seed=3, key_gap=100, slow_piece=47, blunders=(28, 61, 70)))
    worst = coached.think().page.review.search.mistakes[0]
    film = Film(coached.choose(f"Piece {worst.number} ", key=""))
    film.press()
    return film.pictures


if __name__ == "__main__":
    write_film("coach.svg", shoot)
