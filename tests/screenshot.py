"""Remake docs/screenshot.svg from what the game really writes: python tests/screenshot.py

It needs pyte, and Linux or macOS. The bot plays a few pieces, and the game resumes from there.
"""

import os
import sys
import tempfile
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT), str(ROOT / "classroom")]

import bot  # noqa: E402
import tetris  # noqa: E402
from consoles.posix import PtyConsole  # noqa: E402

CELL_WIDTH, CELL_HEIGHT = 9, 18
NAMED = {"default": "d8dee9", "black": "000000"}


def saving_for_a_tetris(outcome):
    """Keep the right-hand column open, which makes for a fuller picture."""
    in_the_way = sum(row[-1] != "." for row in outcome.rows)
    return bot.rate(outcome) - 40 * in_the_way - 60 * outcome.cleared


def capture(folder):
    setup = tetris.Setup(tetris.MODERN, seed=11)
    game, text = tetris.init_game(setup), tetris.format_setup(setup) + "0 hold\n"
    tetris.play(game, 0, "hold")
    for event in bot.play_game(game, 99, saving_for_a_tetris):
        text += tetris.format_event(*event)
        if game.locked == 17:
            break
    Path(folder, "game.txt").write_text(text)
    os.environ["TETRIS_HOME"] = folder
    console = PtyConsole([sys.executable, ROOT / "tetris.py", "--resume", Path(folder, "game.txt")])
    console.wait_for("PAUSED")
    console.press("p", *["down"] * 4)
    console.wait_without("PAUSED")
    console.close()
    return console.screen


def shapes(screen):
    for row in range(screen.lines):
        for column, cell in sorted(screen.buffer[row].items()):
            x, y = column * CELL_WIDTH, row * CELL_HEIGHT
            if cell.bg != "default":
                size = f'width="{CELL_WIDTH}" height="{CELL_HEIGHT}"'
                yield f'<rect x="{x}" y="{y}" {size} fill="#{cell.bg}"/>'
            if cell.data != " ":
                style = f'fill="#{NAMED.get(cell.fg, cell.fg)}"' + ' font-weight="bold"' * cell.bold
                yield f'<text x="{x}" y="{y + 14}" {style}>{escape(cell.data)}</text>'


def main():
    with tempfile.TemporaryDirectory() as folder:
        screen = capture(folder)
    size = f'width="{screen.columns * CELL_WIDTH}" height="{screen.lines * CELL_HEIGHT + 12}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} shape-rendering="crispEdges">',
        f'<rect {size} rx="8" fill="#14161b"/>',
        *shapes(screen),
        "</svg>\n",
    ]
    (ROOT / "docs" / "screenshot.svg").write_text("".join(parts))


if __name__ == "__main__":
    main()
