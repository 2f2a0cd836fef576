"""Redraws the pictures in the course's pages: python tools/course_pictures.py

Each is the screen of that step's own stage, played with set pieces and keys.
"""

from __future__ import annotations

import re
import sys
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "classroom"))

from course_checker.handout import PAGES  # noqa: E402
from course_checker.loading.game_run import Game  # noqa: E402
from course_checker.loading.sources import MAIN, Source  # noqa: E402
from course_checker.pretend.computer import LINUX  # noqa: E402
from course_checker.pretend.screen import Screen  # noqa: E402
from course_checker.report import page_of  # noqa: E402
from course_checker.stages import LAST_STAGE, stage  # noqa: E402

KEYS = {"<": "left", ">": "right", "v": "down", "^": "up", "_": " ", "!": "F1"}
PICTURE = r"(?ms)^```screen\n.*?^```"
# A terminal's papers 41 to 47, in the usual shades.
PAPERS = ["#e5534b", "#57ab5a", "#daaa3f", "#539bf5", "#b083f0", "#39c5cf", "#d8dee4"]
INK, BACKGROUND = "#d8dee4", "#14171c"
WIDTH, HEIGHT = 9, 19  # Of one character, in pixels.


class Scene(NamedTuple):
    """A short game, of which the last screen is the picture."""

    pieces: str
    keys: str = ""  # A character for each, as in KEYS.
    wait: int = 0  # Milliseconds after the last of them.


STACK = "<<<_ >_ >>>>_ <<<_ <_ ^>>_"  # With the pieces IIOLSJ, this clears one row.
SCENES = {
    1: Scene(""),
    2: Scene("T"),
    3: Scene("T", "vvv<<<<"),
    4: Scene("T", "<" * 5 + "v" * 20),
    5: Scene("T", wait=5200),
    6: Scene("TOSILZJOTOLZ", "_" * 12),
    7: Scene("ILT", "^<<<<<_ ^<<_ vvv^^"),
    8: Scene("IIOLSJT", STACK + "vvv"),
    9: Scene("IIOLSJTZ", STACK + "vvv p"),
    10: Scene("OT", "dvv<<<<<"),
    11: Scene("TS", "vvvD!P"),
    12: Scene("IIOLSJZITL", STACK + "<<<_ ^>>>>_ vvv"),
}


def screen_after(number: int) -> Screen:
    """Play a stage's scene on the checker's pretend computer."""
    scene = SCENES[number]
    pieces = ["IOTSZJL".index(name) for name in scene.pieces * 2]
    text = stage(number).replace("random.randrange(len(SHAPES))", "PIECES.pop(0)")
    text = text.replace('"debug.log"', "os.devnull")
    keys = [(0, KEYS.get(key, key)) for key in scene.keys.replace(" ", "")]
    game = Game({MAIN: Source("game.py", text.encode())}, LINUX)
    game.builtins["PIECES"], computer = pieces, game.computer
    computer.expect([*keys, (scene.wait + 500, "q")], title=False)
    with game.running():
        game.load()
        game.start()
    return computer.before_last_key if computer.before_last_key.spots else computer.screen


def as_svg(screen: Screen) -> str:
    """Draw a screen in colour. Each character has a place of its own, so that any font lines up."""
    lines = screen.lines()
    size = f'width="{(max(map(len, lines)) + 4) * WIDTH}" height="{(len(lines) + 2) * HEIGHT}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="15">',
        f'<rect {size} rx="6" fill="{BACKGROUND}"/>',
    ]
    spots = [(y, paper, x, it) for (y, x), (it, paper) in sorted(screen.spots.items()) if it != " "]
    for (y, paper), run in groupby(spots, lambda spot: spot[:2]):
        characters = {(x + 2) * WIDTH: character for _, _, x, character in run}
        top, places = (y + 1) * HEIGHT, " ".join(map(str, characters))
        if paper:
            boxes = "".join(f"M{left} {top}h{WIDTH}v{HEIGHT}h-{WIDTH}z" for left in characters)
            parts.append(f'<path d="{boxes}" fill="{PAPERS[paper - 41]}"/>')
        text, ink = "".join(characters.values()), BACKGROUND if paper else INK
        parts.append(f'<text x="{places}" y="{top + 14}" fill="{ink}">{text}</text>')
    return "\n".join([*parts, "</svg>\n"])


def pictured_files() -> dict[Path, str]:
    """Give what each page and picture should hold."""
    files = {PAGES / "12-colour.svg": as_svg(screen_after(LAST_STAGE))}
    for number in range(1, LAST_STAGE):
        path = PAGES / page_of(number)
        picture = "\n".join(["```screen", *screen_after(number).lines(), "```"])
        files[path] = re.sub(PICTURE, picture, path.read_text(encoding="utf-8"))
    return files


if __name__ == "__main__":
    for path, text in pictured_files().items():
        path.write_bytes(text.encode())
